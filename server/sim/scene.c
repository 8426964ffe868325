// Keeps the Scene in step with the world. Each part of an agent has a small key, made of the state
// that the part shows, and is encoded again only when its key differs.
#include "sim/scene.h"

#include "base/doc_pack.h"
#include "sim/action.h"
#include "sim/memory.h"
#include "sim/portrait.h"
#include "sim/runtime.h"

#include <string.h>
#include <xxhash.h>

typedef struct {
    uint32_t words[12];
} PartKey;

typedef struct {
    SceneAgent agent;
    PartKey status_key, decision_key;
    Tick thought_at;
    uint32_t active_hash;
    Bytes status, decision;
    LIST(ScenePercept) percepts;
    int32_t (*path_cm)[3];
} Entry;

struct SceneCache {
    Scene scene;
    LIST(Entry) entries; // by slot
    LIST(SceneAgent) agents;
    Arena arena;
    Bytes director, packed;
    uint32_t state_changes, defs_changes;
};

static void to_cm(Vec3 at, int32_t cm[3]) {
    cm[0] = maths_round(at.x * 100);
    cm[1] = maths_round(at.y * 100);
    cm[2] = maths_round(at.z * 100);
}

static uint32_t bits_of(float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static uint32_t mix_point(Vec3 at) {
    return bits_of(at.x) * 0x9e3779b1u + bits_of(at.y) * 0x85ebca77u + bits_of(at.z);
}

// Returns whether the bytes differ from those kept.
static bool repack(SceneCache *cache, const Doc *doc, Bytes *kept) {
    cache->packed.size = 0;
    if (doc->count)
        doc_pack(doc, &cache->packed);
    arena_reset(&cache->arena);
    if (kept->size == cache->packed.size &&
        (!kept->size || memcmp(kept->data, cache->packed.data, kept->size) == 0))
        return false;
    kept->size = 0;
    bytes_add(kept, cache->packed.data, cache->packed.size);
    return true;
}

static void update_pose(SceneAgent *agent, const Pose *pose, uint32_t serial) {
    int32_t cm[3];
    to_cm(pose->at, cm);
    uint16_t facing_deg = (uint16_t)(maths_round(maths_wrap(pose->facing_deg)) % 360);
    if (memcmp(cm, agent->at_cm, sizeof cm) != 0 || facing_deg != agent->facing_deg)
        agent->pose_changed = serial;
    memcpy(agent->at_cm, cm, sizeof cm);
    agent->facing_deg = facing_deg;
}

static void update_status(SceneCache *cache, Entry *entry, const Self *self, bool redo) {
    const Agent *agent = self->agent;
    PartKey key = {{(uint32_t)agent->tags, (uint32_t)(agent->tags >> 32), bits_of(agent->health),
                    agent->gait, agent->owner, body_is_driven(self) ? agent->driver : 0,
                    self->mind.now < agent->look_until ? mix_point(agent->look) | 1 : 0,
                    self->kind->lamp
                        ? bits_of(*ROW_AT(float, self->mind.row, self->kind->lamp->range_m))
                        : 0}};
    if (!redo && memcmp(&key, &entry->status_key, sizeof key) == 0)
        return;
    entry->status_key = key;
    Doc *doc = doc_new(&cache->arena, DOC_MAP);
    portrait_status(self, doc);
    if (repack(cache, doc, &entry->status))
        entry->agent.status_changed = cache->scene.serial;
    entry->agent.status = bytes_span(&entry->status);
}

static void update_decision(SceneCache *cache, Entry *entry, const Self *self, bool redo) {
    const Agent *agent = self->agent;
    const Act *act = self->act;
    // A client may have changed a brain's state between thinks, but that wakes it as well.
    if (redo || entry->thought_at != agent->thought_at || !self_alive(self)) {
        Name active[PORTRAIT_MAX_ACTIVE];
        size_t count = portrait_active(self, active);
        entry->active_hash = (uint32_t)XXH3_64bits(active, count * sizeof(Name));
        entry->thought_at = agent->thought_at;
    }
    bool driven = body_is_driven(self);
    PartKey key = {{agent->doing, agent->reason, agent->rule, (uint32_t)agent->decided_at,
                    entry->active_hash, act->intent_id,
                    (uint32_t)act->action << 16 | (uint32_t)act->intent << 8 |
                        (uint32_t)agent->gait << 1 | act->ordered,
                    mix_point(act->to), world_id(self->world, act->target),
                    driven ? entry->agent.path_changed + 1 : 0, agent->carried}};
    if (!redo && !driven && memcmp(&key, &entry->decision_key, sizeof key) == 0)
        return;
    entry->decision_key = key;
    Doc *doc = doc_new(&cache->arena, DOC_MAP);
    if (self->kind->brain_count || act->action)
        portrait_decision(self, doc);
    if (repack(cache, doc, &entry->decision))
        entry->agent.decision_changed = cache->scene.serial;
    entry->agent.decision = bytes_span(&entry->decision);
}

static void update_percepts(Entry *entry, const Self *self, uint32_t serial, bool redo) {
    Percept percepts[KIND_MAX_MEMORY + 1];
    size_t count = memory_list(self, percepts);
    bool changed = count != entry->agent.percept_count || (redo && count);
    if (count > entry->percepts.capacity)
        LIST_RESERVE(entry->percepts, (size_t)self->kind->memory.size + 1);
    for (size_t i = 0; i < count; i++) {
        ScenePercept *kept = &entry->percepts.items[i];
        ScenePercept shown = {.id = world_id(self->world, percepts[i].subject),
                              .sense = defs_text(self->defs, percepts[i].sense),
                              .level =
                                  (uint8_t)maths_round(maths_clamp(percepts[i].level, 0, 1) * 100),
                              .visible = percepts[i].visible};
        to_cm(percepts[i].at, shown.at_cm);
        changed = changed || kept->id != shown.id || kept->sense != shown.sense ||
                  kept->level != shown.level || kept->visible != shown.visible ||
                  memcmp(kept->at_cm, shown.at_cm, sizeof shown.at_cm) != 0;
        *kept = shown;
    }
    entry->agent.percepts = entry->percepts.items;
    entry->agent.percept_count = (uint16_t)count;
    if (changed)
        entry->agent.percepts_changed = serial;
}

static void update_path(Entry *entry, const Walker *walker, uint32_t serial) {
    bool under_way = walker->status == WALK_WALKING || walker->status == WALK_AT_GATE;
    uint16_t count = under_way && walker->count > walker->next ? walker->count - walker->next : 0;
    bool changed = count != entry->agent.path_count;
    if (count && !entry->path_cm)
        entry->path_cm = memory_new(SPACE_MAX_CORNERS, sizeof *entry->path_cm);
    for (uint16_t i = 0; i < count; i++) {
        int32_t cm[3];
        to_cm(walker->corners[walker->next + i], cm);
        changed = changed || memcmp(cm, entry->path_cm[i], sizeof cm) != 0;
        memcpy(entry->path_cm[i], cm, sizeof cm);
    }
    entry->agent.path_cm = (const int32_t(*)[3])entry->path_cm;
    entry->agent.path_count = count;
    if (changed)
        entry->agent.path_changed = serial;
}

static void update_agent(SceneCache *cache, World *world, uint32_t slot, bool redo) {
    Entry *entry = &cache->entries.items[slot];
    Self self = world_self(world, slot);
    uint32_t serial = cache->scene.serial;
    if (redo || entry->agent.id != self.agent->id) {
        entry->agent = (SceneAgent){.id = self.agent->id,
                                    .pose_changed = serial,
                                    .status_changed = serial,
                                    .decision_changed = serial,
                                    .percepts_changed = serial,
                                    .path_changed = serial};
        redo = true;
    }
    update_pose(&entry->agent, self.pose, serial);
    update_path(entry, self.walker, serial);
    update_status(cache, entry, &self, redo);
    update_decision(cache, entry, &self, redo);
    update_percepts(entry, &self, serial, redo);
}

static void update_director(SceneCache *cache, World *world) {
    Doc *doc = doc_new(&cache->arena, DOC_MAP);
    for (int i = 0; i < MODULE_COUNT; i++)
        if (sim_modules[i]->director)
            sim_modules[i]->director(world, doc);
    if (repack(cache, doc, &cache->director))
        cache->scene.director_changed = cache->scene.serial;
    cache->scene.director = bytes_span(&cache->director);
}

const Scene *sim_scene(World *world) {
    Runtime *runtime = world->runtime;
    if (!runtime->scene)
        runtime->scene = memory_new(1, sizeof(SceneCache));
    SceneCache *cache = runtime->scene;
    Scene *scene = &cache->scene;
    bool redo = !scene->serial || cache->state_changes != runtime->state_changes;
    if (!redo && scene->tick == world->tick)
        return scene;
    scene->serial++;
    scene->tick = world->tick;
    scene->events = runtime->events;
    if (cache->defs_changes != runtime->defs_changes)
        scene->defs_changed = scene->serial;
    cache->state_changes = runtime->state_changes;
    cache->defs_changes = runtime->defs_changes;

    while (cache->entries.count < world->slots)
        LIST_PUSH(cache->entries, (Entry){0});
    scene->agents = LIST_RESERVE(cache->agents, world->order.count);
    scene->count = 0;
    AGENT_EACH(slot, world) {
        update_agent(cache, world, slot, redo);
        cache->agents.items[scene->count++] = cache->entries.items[slot].agent;
    }
    update_director(cache, world);
    return scene;
}

void scene_free(SceneCache *cache) {
    if (!cache)
        return;
    for (size_t i = 0; i < cache->entries.count; i++) {
        Entry *entry = &cache->entries.items[i];
        bytes_free(&entry->status);
        bytes_free(&entry->decision);
        LIST_FREE(entry->percepts);
        free(entry->path_cm);
    }
    LIST_FREE(cache->entries);
    LIST_FREE(cache->agents);
    arena_free(&cache->arena);
    bytes_free(&cache->director);
    bytes_free(&cache->packed);
    free(cache);
}
