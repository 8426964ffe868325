// The tick, phase by phase; and a world's beginning and end.
#include "sim/core/game.h"
#include "sim/mail.h"
#include "sim/phases.h"
#include "sim/runtime.h"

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
    world_hear(world);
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

const char *const sim_phase_names[SIM_PHASES] = {"inputs", "sense", "think", "act",
                                                 "merge",  "hear",  "move",  "publish"};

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

static void run_phase(World *world, SimPhase phase) {
    phases_run(world, phase);
    end_phase(world->runtime, phase);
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
    if (world->settled)
        return;
    world->settled = true;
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
    world_hear(world);
    end_phase(world->runtime, SIM_INPUTS);

    run_phase(world, SIM_SENSE);
    FOR_MODULES(before_think);
    mail_deliver(world);
    run_phase(world, SIM_THINK);
    run_phase(world, SIM_ACT);

    world_merge(world);
    FOR_MODULES(merge);
    world_renew(world);
    world_merge(world);
    end_phase(world->runtime, SIM_MERGE);
    world_hear(world);
    world_merge(world);
    end_phase(world->runtime, SIM_HEAR);

    world_move(world);
    end_phase(world->runtime, SIM_MOVE);
    world_publish(world);
    end_phase(world->runtime, SIM_PUBLISH);
}
