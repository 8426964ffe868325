// The tick, phase by phase.
#include "sim/tick/tick.h"
#include "sim/action/motion.h"
#include "sim/feature.h"
#include "sim/life/population.h"
#include "sim/perception/mail.h"
#include "sim/perception/noise.h"
#include "sim/state/presence.h"
#include "sim/state/runtime.h"
#include "sim/tick/inputs.h"
#include "sim/tick/phases.h"
#include "sim/tick/preview.h"
#include "sim/tick/think.h"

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

#define FOR_FEATURES(hook) \
    for (int i = 0; i < feature_count; i++) \
        if (features[i]->hook) \
    features[i]->hook(world)

void tick_apply_inputs(World *world) {
    settle_carried(world);
    uint32_t state_changes = world->runtime->state_changes;
    inputs_apply(world);
    if (world->runtime->state_changes != state_changes)
        settle_carried(world);
    world_hear(world);
}

void sim_step(World *world) {
    preview_end(world);
    open_tick(world);
    tick_apply_inputs(world);
    FOR_FEATURES(before_think);
    mail_deliver(world);
    end_phase(world->runtime, SIM_INPUTS);

    phases_run(world);

    world_merge(world);
    FOR_FEATURES(merge);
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
