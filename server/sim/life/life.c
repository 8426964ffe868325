#include "sim/life/life.h"

#include "base/text.h"
#include "sim/action/action.h"
#include "sim/feature.h"
#include "sim/state/departures.h"
#include "sim/state/presence.h"
#include "sim/state/roll.h"
#include "sim/state/runtime.h"

#include <stdio.h>
#include <string.h>

// Always the lowest, so that the choice follows from the state alone.
static uint32_t take_slot(World *world) {
    while (world->first_free < world->slots && world->agents[world->first_free].id)
        world->first_free++;
    if (world->first_free == world->slots)
        world_reserve(world, ++world->slots);
    return world->first_free;
}

static void enrol(World *world, uint32_t slot) {
    size_t at = world_order_of(world, world->agents[slot].id);
    LIST_RESERVE(world->order, world->order.count + 1);
    memmove(world->order.items + at + 1, world->order.items + at,
            (world->order.count++ - at) * sizeof(uint32_t));
    world->order.items[at] = slot;
    roll_add(world, slot);
    world_refresh(world, slot);
}

static void fill_blackboard(Self *self, const Birth *birth) {
    for (uint32_t i = 0; i < birth->setting_count; i++)
        slot_write(birth->settings[i].slot, self->mind.row, birth->settings[i].value);
    for (size_t i = 0; i < self->kind->drives.count; i++) {
        const Drive *drive = &self->kind->drives.items[i];
        bool given = false;
        for (uint32_t j = 0; j < birth->setting_count; j++)
            given |= birth->settings[j].slot == drive->slot;
        if (drive->start && !given)
            slot_write(drive->slot, self->mind.row, expr_run(drive->start, &self->mind));
    }
}

static Agent new_agent(const World *world, const Birth *birth, uint32_t id,
                       uint16_t last_generation) {
    const Kind *kind = birth->kind;
    float lifetime_s = birth->lifetime_s > 0 ? birth->lifetime_s : kind->body.lifetime_s;
    Tags tags = (kind->tags | birth->tags) & ~TAG(changed);
    Agent agent = {
        .id = id,
        .generation = (uint16_t)(last_generation % (HANDLE_GENERATIONS - 1) + 1),
        .kind = (uint16_t)(kind->index + 1),
        .tags = tags,
        .first_tags = tags,
        .health = tags & TAG(dead) ? 0 : kind->body.health,
        .gait = GAIT_WALK,
        .expires_at = lifetime_s > 0 ? world_after(world, lifetime_s) : 0,
        .born_at = world->clock.now,
        .visibility = -1,
        .random = random_stream(world->clock.seed, id),
        .route = birth->route,
        .size = birth->size.x > 0 ? birth->size : kind->body.size,
        .home = birth->at,
        .home_deg = maths_wrap(birth->facing_deg),
    };
    if (!(agent.size.z > 0))
        agent.size.z = kind->body.size.z;
    snprintf(agent.name, sizeof agent.name, "%s", birth->name ? birth->name : "");
    text_mend_utf8(agent.name);
    return agent;
}

Handle world_spawn(World *world, const Birth *birth, uint32_t id, Handle maker) {
    if (world->order.count >= WORLD_MAX_AGENTS || (!id && world->clock.next_id >= FIRST_CLIENT_ID))
        return HANDLE_NONE;
    uint32_t slot = take_slot(world);
    Agent *agent = &world->agents[slot];
    *agent = new_agent(world, birth, id ? id : world->clock.next_id++, agent->generation);
    agent->maker = maker;
    if (agent->expires_at)
        world->expiry_from = 0;
    world->poses[slot] = (Pose){.at = birth->at, .facing_deg = agent->home_deg};
    world->paces[slot] = (Pace){.woken = true};
    world->rows[slot] = world_new_row(world, birth->kind);
    enrol(world, slot);

    Self self = world_self(world, slot);
    Doc *event = world_emit(world, "spawn", self.handle);
    doc_add_text(event, "kind", birth->kind->text);
    doc_add_point(event, "at", birth->at);
    if (*agent->name)
        doc_add_text(event, "name", agent->name);
    world_add_id(world, event, "by", maker);
    fill_blackboard(&self, birth);
    Handle handle = self.handle;
    FEATURES_CALL(&self, spawned, &self);
    return handle;
}

typedef struct {
    Birth birth;
    Handle maker;
} QueuedBirth;

static void apply_spawn(World *world, const void *data) {
    const QueuedBirth *queued = data;
    world_spawn(world, &queued->birth, 0, queued->maker);
}

void self_spawn(Self *self, const Birth *birth) {
    self_queue(self, apply_spawn, &(QueuedBirth){*birth, self->handle}, sizeof(QueuedBirth));
}

static void end_life(Self *self, const char *reason) {
    for (uint32_t i = 0; i < self->kind->brain_count; i++)
        self->kind->brains[i].type->stop(self->kind->brains[i].def, &self->mind, reason);
    action_halt(self);
    body_release(self);
    FEATURES_CALL(self, ended, self);
}

void world_remove(World *world, Handle agent, const char *cause) {
    if (!world_presence(world, agent))
        return;
    uint32_t slot = handle_slot(agent);
    Self self = world_self(world, slot);
    if (self_alive(&self))
        end_life(&self, cause);
    doc_add_text(world_emit(world, "despawn", agent), "cause", cause);
    departures_add(world, slot);

    size_t at = world_order_of(world, world->agents[slot].id);
    memmove(world->order.items + at, world->order.items + at + 1,
            (--world->order.count - at) * sizeof(uint32_t));
    world_free_row(world, self.kind, world->rows[slot]);
    world->rows[slot] = NULL;
    world->agents[slot] = (Agent){.generation = world->agents[slot].generation};
    world->poses[slot] = (Pose){0};
    world->paces[slot] = (Pace){0};
    world->walkers[slot] = (Walker){0};
    world->acts[slot] = world->hands[slot] = (Act){0};
    world->first_free = slot < world->first_free ? slot : world->first_free;
    world_refresh(world, slot);
}

void world_kill(World *world, Handle victim, Handle by, Name cause) {
    if (!world_presence(world, victim) || world->agents[handle_slot(victim)].tags & TAG(dead))
        return;
    Self self = world_self(world, handle_slot(victim));
    Doc *event = world_emit(world, "death", victim);
    doc_add_text(event, "cause", defs_text(self.defs, cause));
    doc_add_text(event, "kind", self.kind->text);
    doc_add_point(event, "at", self.pose->at);
    world_add_id(world, event, "by", by);
    self.agent->health = 0;
    self.agent->tags |= TAG(dead);
    end_life(&self, "died");

    self = world_self(world, handle_slot(victim));
    self.mind.host->decide(&self.mind, WORD_dead, cause, NAME_NONE);
    // One that dies in the air, or on a ladder, lies at the lower end.
    if (self.walker->link_type && !self.agent->driver)
        self.pose->at = self.walker->link_from.z < self.walker->link_to.z ? self.walker->link_from
                                                                          : self.walker->link_to;
    *self.walker = (Walker){0};
    *self.pace = (Pace){0};
    self.pose->velocity = (Vec2){0, 0};
    // A client's agent is the client's to remove.
    self.agent->expires_at = self.agent->owner ? 0 : world_after(world, self.kind->body.corpse_s);
    world->expiry_from = 0;
    world_refresh(world, self.slot);
}
