// The tick, phase by phase; and a world's beginning and end.
#include "sim/action.h"
#include "sim/core/game.h"
#include "sim/mail.h"
#include "sim/runtime.h"
#include "sim/scenery.h"
#include "sim/senses.h"

enum { AGENTS_EACH_JOB = 128 };
static const float CROUCH_SPEED_SHARE = 0.6f;
// A placed body that has not been placed again for this long is standing still.
static const float PLACEMENT_LASTS_S = 0.3f;

static bool begin(World *world, uint64_t seed, Error *error) {
    world->clock.seed = seed;
    world->clock.random = random_stream(seed, 0);
    // Whatever beginning emits belongs to no tick.
    Doc *events = world->runtime->events;
    world->runtime->events = doc_new(events->arena, DOC_LIST);
    bool populated = world_populate(world, error);
    for (int i = 0; populated && i < MODULE_COUNT; i++)
        if (sim_modules[i]->begin)
            sim_modules[i]->begin(world);
    world_merge(world);
    world_publish(world);
    world->runtime->events = events;
    return populated;
}

World *sim_new(const Defs *defs, uint64_t seed, int threads, Error *error) {
    World *world = world_new(defs, runtime_new(threads));
    if (begin(world, seed, error))
        return world;
    sim_free(world);
    return NULL;
}

bool sim_load_world(World *world, const Defs *defs, Error *error) {
    World *next = world_new(defs, world->runtime);
    next->clock.next_id = world->clock.next_id;
    game_carry_holds(world, next);
    if (!begin(next, world->clock.seed, error)) {
        world_free(next);
        return false;
    }
    world_adopt(world, next);
    return true;
}

void sim_free(World *world) {
    if (!world)
        return;
    Runtime *runtime = world->runtime;
    world_free(world);
    runtime_free(runtime);
}

const Defs *sim_defs(const World *world) {
    return world->defs;
}

uint32_t sim_tick(const World *world) {
    return world->tick;
}

uint32_t sim_agent_count(const World *world) {
    return (uint32_t)world->order.count;
}

const Doc *sim_events(const World *world) {
    return world->runtime->events;
}

const char *const sim_phase_names[SIM_PHASES] = {"inputs", "sense", "think",  "act",
                                                 "merge",  "move",  "publish"};

void sim_profile(World *world, SimProfile *profile) {
    world->runtime->profile = profile;
}

static void end_phase(Runtime *runtime, SimPhase phase) {
    if (!runtime->profile)
        return;
    uint64_t now_ns = runtime->profile->now_ns();
    runtime->profile->phase_ns[phase] += now_ns - runtime->lap_ns;
    runtime->lap_ns = now_ns;
}

static void act(Self *self) {
    action_advance(self);
    MODULES_CALL(self, act, self);
}

static bool has_work(const World *world, uint32_t slot) {
    return world->acts[slot].action || world->presences[slot].kind->acts_each_tick;
}

typedef struct {
    World *world;
    SimPhase name;
    bool (*is_due)(const World *world, uint32_t slot);
    void (*run)(Self *self);
} Phase;

static void run_slots(void *context, uint32_t first, uint32_t end, int worker) {
    const Phase *phase = context;
    World *world = phase->world;
    SimProfile *profile = world->runtime->profile;
    bool timed = profile && profile->kind_ns;
    for (uint32_t slot = first; slot < end; slot++) {
        const Presence *presence = &world->presences[slot];
        if (!presence->id || presence->tags & TAG(dead) || !phase->is_due(world, slot))
            continue;
        Self self = world_self_on(world, slot, worker);
        if (self.agent->absent_until && game_freezes(&self))
            continue;
        uint64_t start_ns = timed ? profile->now_ns() : 0;
        phase->run(&self);
        self.worker->runs++;
        if (timed)
            profile->kind_ns[self.kind->index][phase->name] += profile->now_ns() - start_ns;
    }
}

static void for_the_living(Phase phase) {
    World *world = phase.world;
    Runtime *runtime = world->runtime;
    scenery_update(world);
    world_index(world);
    runtime->phase++;
    runtime->parallel = true;
    jobs_for(runtime->jobs, world->slots, AGENTS_EACH_JOB, run_slots, &phase);
    runtime->parallel = false;
    runtime->phase++;
    for (int i = 0; i < jobs_workers(runtime->jobs); i++) {
        if (runtime->profile && phase.name != SIM_ACT)
            *(phase.name == SIM_SENSE ? &runtime->profile->sensed : &runtime->profile->thought) +=
                runtime->workers[i].runs;
        runtime->workers[i].runs = 0;
    }
    end_phase(runtime, phase.name);
}

static CrowdRole crowd_role(const Self *self) {
    const Kind *kind = self->kind;
    if (kind->body.type != BODY_CREATURE ||
        self->agent->tags & (TAG(dead) | TAG(hidden) | TAG(away)))
        return CROWD_ABSENT;
    // A driven body still needs its path.
    if (self->agent->placed_at && !(body_is_driven(self) && self->act->intent == INTENT_GO_TO))
        return kind->body.solid ? CROWD_FIXED : CROWD_ABSENT;
    if (!kind->body.solid)
        return CROWD_ALONE;
    return !kind->brain_count || self->act->intent == INTENT_USE ? CROWD_FIRM : CROWD_YIELDS;
}

static void ready_body(World *world, uint32_t slot) {
    Self self = world_self(world, slot);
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
                                      .role = role};
    if (self.agent->placed_at && world_age_s(world, self.agent->placed_at) > PLACEMENT_LASTS_S)
        self.pose->velocity = (Vec2){0, 0};
    if (self.agent->placed_at || body_is_driven(&self) || self.agent->tags & TAG(away))
        LIST_PUSH(world->runtime->held, (HeldPose){slot, *self.pose});
}

static void move(World *world) {
    Runtime *runtime = world->runtime;
    runtime->held.count = 0;
    for (uint32_t slot = 0; slot < world->slots; slot++) {
        if (world->presences[slot].id)
            ready_body(world, slot);
        else
            world->bodies[slot].role = CROWD_ABSENT;
    }
    CrowdStats stats =
        crowd_step(world->crowd, &(CrowdTick){.poses = world->poses,
                                              .walkers = world->walkers,
                                              .bodies = world->bodies,
                                              .count = world->slots,
                                              .tick = world->clock.now,
                                              .tick_s = 1 / (float)world->defs->rate});
    if (runtime->profile)
        runtime->profile->moved += stats.moved;
    // Where the game puts a body, it stays. One without a brain may still be turned, to aim.
    for (size_t i = 0; i < runtime->held.count; i++) {
        HeldPose held = runtime->held.items[i];
        if (!world->agents[held.slot].driver)
            held.pose.facing_deg = world->poses[held.slot].facing_deg;
        world->poses[held.slot] = held.pose;
    }
}

static void open_tick(World *world) {
    Runtime *runtime = world->runtime;
    for (int i = 0; i < jobs_workers(runtime->jobs); i++)
        arena_reset(&runtime->workers[i].arena);
    runtime->events = doc_new(&runtime->workers[0].arena, DOC_LIST);
    runtime->phase = 0;
    runtime->lap_ns = runtime->profile ? runtime->profile->now_ns() : 0;
    world->tick++;
    world->clock.now++;
}

static void settle_carried(World *world) {
    for (size_t i = 0; i < world->order.count; i++) {
        if (!world->agents[world->order.items[i]].carried)
            continue;
        Self self = world_self(world, world->order.items[i]);
        think_carry_over(&self);
    }
    world_merge(world);
}

#define FOR_MODULES(hook) \
    for (int i = 0; i < MODULE_COUNT; i++) \
        if (sim_modules[i]->hook) \
    sim_modules[i]->hook(world)

void sim_step(World *world) {
    open_tick(world);
    settle_carried(world);
    uint32_t state_changes = world->runtime->state_changes;
    inputs_apply(world);
    if (world->runtime->state_changes != state_changes)
        settle_carried(world);

    end_phase(world->runtime, SIM_INPUTS);
    for_the_living((Phase){world, SIM_SENSE, senses_are_due, senses_run});
    FOR_MODULES(before_think);
    mail_deliver(world);
    for_the_living((Phase){world, SIM_THINK, think_is_due, think_run});
    for_the_living((Phase){world, SIM_ACT, has_work, act});

    world_merge(world);
    FOR_MODULES(merge);
    world_renew(world);
    world_merge(world);
    end_phase(world->runtime, SIM_MERGE);

    move(world);
    end_phase(world->runtime, SIM_MOVE);
    world_publish(world);
    end_phase(world->runtime, SIM_PUBLISH);
}
