#include "sim/action/motion.h"

#include "sim/action/action.h"
#include "sim/action/crossing.h"
#include "sim/action/pace.h"
#include "sim/state/footing.h"
#include "sim/state/runtime.h"

enum { SLOTS_EACH_JOB = 1024 };
static const float CROUCH_SPEED_SHARE = 0.6f;
// A placed body that has not been placed again for this long is standing still.
static const float PLACEMENT_LASTS_S = 0.3f;

static CrowdRole crowd_role(const Self *self) {
    const Kind *kind = self->kind;
    if (kind->body.type != BODY_CREATURE ||
        self->agent->tags & (TAG(dead) | TAG(hidden) | TAG(away)))
        return CROWD_ABSENT;
    // A driven body still needs its path.
    if (self->agent->placed_at &&
        !(body_is_driven(self) && self->act->intent == INTENT_GO_TO && !self->agent->navigates))
        return kind->body.solid ? CROWD_FIXED : CROWD_ABSENT;
    if (!kind->body.solid)
        return CROWD_ALONE;
    return !kind->brain_count || self->act->intent == INTENT_USE ? CROWD_FIRM : CROWD_YIELDS;
}

// The crowd knows only floors. A body in the air finds its path from the floor beneath it, and is
// in nobody's way once it is above their heads.
static void hold(Self *self, CrowdBody *body) {
    LIST_PUSH(self->worker->held, (HeldPose){self->slot, *self->pose});
    Vec3 *at = &self->pose->at, floor;
    bool walks = body->role != CROWD_FIXED;
    if (body->role == CROWD_ABSENT || (!walks && level_has_storeys(self->defs->level)) ||
        !footing_beneath(self->world->space, *at, &floor))
        return;
    if (at->z - floor.z > body->height_m)
        body->role = walks ? CROWD_ALONE : CROWD_ABSENT;
    *at = floor;
}

static inline void ready_body(World *world, uint32_t slot, int worker) {
    Self self;
    self_begin(&self, world, worker);
    self_become(&self, slot);
    world->touched[slot] = true;
    uint8_t rest_ticks = pace_end_turn(&self);
    const BodyDef *def = &self.kind->body;
    CrowdRole role = crowd_role(&self);
    float scale = maths_clamp(*ROW_AT(float, self.mind.row, self.kind->speed_scale), 0, 100);
    if (self.agent->tags & TAG(crouching))
        scale *= CROUCH_SPEED_SHARE;
    world->bodies[slot] = (CrowdBody){.id = self.agent->id,
                                      .radius_m = def->radius_m,
                                      .height_m = def->height_m,
                                      .speed_mps = def->speed_mps[self.agent->gait] * scale,
                                      .turn_dps = def->turn_dps,
                                      .role = role,
                                      .carried = self.agent->placed_at || body_is_driven(&self),
                                      .timed = self.agent->timed,
                                      .agility = &def->agility,
                                      .prices = body_prices(&self.kind->body, self.mind.row)};
    // The crowd will not bring these to a halt, and their last steps would be heard for ever.
    if ((self.agent->tags & (TAG(hidden) | TAG(away))) == TAG(hidden) ||
        (self.agent->placed_at && world_age_s(world, self.agent->placed_at) > PLACEMENT_LASTS_S))
        self.pose->velocity = (Vec2){0, 0};
    // The crowd moves every body, so those that are not its to move are put back afterwards.
    if (self.agent->placed_at || body_is_driven(&self) || self.agent->tags & TAG(away))
        hold(&self, &world->bodies[slot]);
    else if (rest_ticks && (role != CROWD_ABSENT || vec2_length(self.pose->velocity) == 0))
        world->strides[slot] = (CrowdStride){rest_ticks};
    if (world->strides[slot].ticks && role != CROWD_ABSENT)
        world->bodies[slot].role = CROWD_ALONE;
}

static void ready_bodies(void *context, uint32_t first, uint32_t end, int worker) {
    World *world = context;
    for (uint32_t i = first; i < end; i++) {
        uint32_t slot = world->movers.items[i];
        world->strides[slot].ticks = 0;
        if (world->presences[slot].id)
            ready_body(world, slot, worker);
        else
            world->bodies[slot].role = CROWD_ABSENT;
    }
}

static void list_movers(World *world) {
    uint32_t *movers = LIST_RESERVE(world->movers, world->slots + 1), count = 0;
    for (uint32_t slot = 0; slot < world->slots; slot++) {
        movers[count] = slot;
        count += pace_has_turn(&world->paces[slot]);
    }
    world->movers.count = count;
}

static void coast(void *context, uint32_t first, uint32_t end, int worker) {
    World *world = context;
    world->runtime->workers[worker].turns[SIM_MOVE] += pace_coast(world, first, end);
}

// Where the game puts a body, it stays. One without a brain may still be turned, to aim.
static void put_back(World *world, Worker *worker) {
    for (size_t i = 0; i < worker->held.count; i++) {
        HeldPose held = worker->held.items[i];
        if (!world->agents[held.slot].driver)
            held.pose.facing_deg = world->poses[held.slot].facing_deg;
        world->poses[held.slot] = held.pose;
    }
    worker->held.count = 0;
}

void world_move(World *world) {
    Runtime *runtime = world->runtime;
    list_movers(world);
    jobs_for(runtime->jobs, (uint32_t)world->movers.count, SLOTS_EACH_JOB / 2, ready_bodies, world);
    CrowdStats stats =
        crowd_step(world->crowd, &(CrowdTick){.poses = world->poses,
                                              .walkers = world->walkers,
                                              .bodies = world->bodies,
                                              .count = world->slots,
                                              .active = world->movers.items,
                                              .active_count = (uint32_t)world->movers.count,
                                              .strides = world->strides,
                                              .tick = world->clock.now,
                                              .tick_s = 1 / (float)world->defs->rate});
    jobs_for(runtime->jobs, world->slots, 4 * SLOTS_EACH_JOB, coast, world);
    for (int i = 0; i < jobs_workers(runtime->jobs); i++) {
        put_back(world, &runtime->workers[i]);
        stats.moved += runtime->workers[i].turns[SIM_MOVE];
        runtime->workers[i].turns[SIM_MOVE] = 0;
    }
    if (runtime->profile)
        runtime->profile->moved += stats.moved;
    for (size_t i = 0; i < stats.began_count; i++) {
        Self self = world_self(world, stats.began[i]);
        crossing_announce(&self);
    }
}
