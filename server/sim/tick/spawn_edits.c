#include "sim/tick/spawn_edits.h"

#include "sim/life/life.h"
#include "sim/life/population.h"
#include "sim/state/presence.h"
#include "sim/state/snapshot_notes.h"
#include "sim/tick/spawn_match.h"
#include "sim/tick/think.h"

// One of today's entries.
typedef struct {
    const SpawnRecord *old; // NULL if it is new
    uint32_t living;
} Entry;

static const char *entry_words(const Spawn *spawn, uint32_t count, Arena *arena) {
    const Birth *birth = &spawn->birth;
    const char *what =
        count == 1 ? birth->kind->text : arena_printf(arena, "%u %s", count, birth->kind->text);
    return birth->name      ? arena_printf(arena, "%s (%s)", birth->name, what)
           : spawn->in_area ? arena_printf(arena, "%s, of line %d", what, spawn->where.line)
                            : arena_printf(arena, "%s at [%g, %g]", what, birth->at.x, birth->at.y);
}

static void drop(World *world, uint32_t slot, SnapshotEdits *edits) {
    Self self = world_self(world, slot);
    snapshot_note(edits, "dropped", "%s at [%.1f, %.1f]",
                  world_label(world, self.handle, &edits->arena), self.pose->at.x, self.pose->at.y);
    if (self.agent->carried)
        think_carry_over(&self);
    world_remove(world, self.handle, "despawned");
}

// The dead stay where they fell, and whoever is in a locker or a vent stays in it.
static void relocate(Self *self, size_t entry) {
    Agent *agent = self->agent;
    if (!population_place(self->world, entry, &agent->home))
        agent->home = self->pose->at;
    if (self->kind->body.type == BODY_CREATURE &&
        agent->tags & (TAG(dead) | TAG(hidden) | TAG(away)))
        return;
    self->pose->at = agent->home;
    self->pose->velocity = (Vec2){0, 0};
    crowd_stop(self->walker);
    agent->carried = true;
}

// Parameters go back to the kind's own first, in case the entry no longer sets one.
static void set_anew(Self *self, const Birth *birth) {
    for (size_t i = 0; i < self->kind->scope.slots.count; i++) {
        const Slot *slot = self->kind->scope.slots.items[i];
        if (slot->parameter)
            slot_write(slot, self->mind.row, slot_read(slot, self->kind->layout.defaults));
    }
    for (uint32_t i = 0; i < birth->setting_count; i++)
        slot_write(birth->settings[i].slot, self->mind.row, birth->settings[i].value);
}

static bool is_edited(const SpawnRecord *old, const SpawnRecord *now) {
    return spawn_has_moved(old, now) || old->route != now->route || old->tags != now->tags ||
           old->settings != now->settings || old->facing_deg != now->facing_deg ||
           vec3_distance(old->size, now->size) > 0;
}

static void edit(Self *self, size_t entry, const SpawnRecord *old, const SpawnRecord *now) {
    const Birth *birth = &self->defs->spawns.items[entry].birth;
    Agent *agent = self->agent;
    if (spawn_has_moved(old, now))
        relocate(self, entry);
    if (old->facing_deg != now->facing_deg)
        self->pose->facing_deg = agent->home_deg = maths_wrap(now->facing_deg);
    if (vec3_distance(old->size, now->size) > 0)
        agent->size = (Vec3){now->size.x, now->size.y,
                             now->size.z > 0 ? now->size.z : self->kind->body.size.z};
    if (old->route != now->route) {
        agent->route = birth->route;
        agent->route_next = 0;
    }
    if (old->settings != now->settings)
        set_anew(self, birth);
    Tags differing = (old->tags ^ now->tags) & ~(TAG(dead) | TAG(changed) | self->kind->tags);
    agent->tags = (agent->tags & ~differing) | (now->tags & differing);
    agent->first_tags = (agent->first_tags & ~differing) | (now->tags & differing);
    world_refresh(self->world, self->slot);
    self->world->obstacles_changed = true;
}

// From the oldest, so that a smaller `count` keeps those.
static void follow_agents(World *world, SnapshotEdits *edits, const uint16_t *becomes,
                          const SpawnRecord *now, Entry *entries) {
    for (size_t i = 0; i < world->order.count;) {
        uint32_t slot = world->order.items[i];
        Self self = world_self(world, slot);
        size_t was = slot < edits->origin_count ? edits->origins[slot] : 0;
        was = was <= edits->spawn_count ? was : 0;
        size_t entry = self.agent->origin = was ? becomes[was - 1] : 0;
        const SpawnRecord *old = was ? &edits->spawns[was - 1] : NULL;
        bool surplus =
            entry && self_alive(&self) && ++entries[entry - 1].living > now[entry - 1].count;
        // One that began dead, or is to, is not the same agent.
        if (old && (!entry || surplus || (old->tags ^ now[entry - 1].tags) & TAG(dead))) {
            drop(world, slot, edits);
            continue;
        }
        if (old && is_edited(old, &now[entry - 1]))
            edit(&self, entry - 1, old, &now[entry - 1]);
        i++;
    }
}

static void follow_entry(World *world, SnapshotEdits *edits, size_t index, const SpawnRecord *old,
                         const SpawnRecord *now) {
    const Spawn *spawn = &world->defs->spawns.items[index];
    uint32_t had = old && !((old->tags ^ now->tags) & TAG(dead)) ? old->count : 0, added = 0;
    if (had && now->count && is_edited(old, now))
        snapshot_note(edits, "edited", "%s", entry_words(spawn, now->count, &edits->arena));
    while (had + added < now->count && population_add(world, index))
        added++;
    if (added)
        snapshot_note(edits, "added", "%s", entry_words(spawn, added, &edits->arena));
    if (had + added < now->count)
        snapshot_note(edits, "dropped", "%s, for want of room",
                      entry_words(spawn, now->count - had - added, &edits->arena));
}

void spawn_edits_follow(World *world, SnapshotEdits *edits) {
    if (!edits->spawns || !edits->origins)
        return;
    size_t count = world->defs->spawns.count;
    SpawnRecord *now = ARENA_NEW(&edits->arena, SpawnRecord, count);
    for (size_t i = 0; i < count; i++)
        now[i] = spawn_record_of(world->defs, &world->defs->spawns.items[i]);
    const uint16_t *becomes =
        spawn_match(&edits->arena, edits->spawns, edits->spawn_count, now, count);
    Entry *entries = ARENA_NEW(&edits->arena, Entry, count);
    for (size_t i = 0; i < edits->spawn_count; i++)
        if (becomes[i])
            entries[becomes[i] - 1].old = &edits->spawns[i];
    follow_agents(world, edits, becomes, now, entries);
    // So that the newcomers find the doors where they now are.
    world_merge(world);
    world_publish(world);
    for (size_t i = 0; i < count; i++)
        follow_entry(world, edits, i, entries[i].old, &now[i]);
    world_merge(world);
    world_publish(world);
}

void spawn_edits_follow_quietly(World *world, SnapshotEdits *edits) {
    Doc *events = world->runtime->events;
    world->runtime->events = doc_new(&edits->arena, DOC_LIST);
    spawn_edits_follow(world, edits);
    world->runtime->events = events;
}
