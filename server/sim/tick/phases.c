// No result depends on the order in which agents take their turns, so it is chosen for speed. A
// batch of neighbours goes through all three phases while its memory is in the cache.
#include "sim/tick/phases.h"

#include "sim/action/action.h"
#include "sim/action/pace.h"
#include "sim/feature.h"
#include "sim/perception/senses.h"
#include "sim/state/presence.h"
#include "sim/state/row_guard.h"
#include "sim/state/runtime.h"
#include "sim/state/scenery.h"
#include "sim/tick/think.h"

enum { AGENTS_EACH_JOB = 256, BATCH = 128, FETCH_AHEAD = 3, LOTS = 8 };
// Hashing every row costs several ticks. A prime meets every beat of thinking and sensing in turn.
enum { GUARD_EVERY_TICKS = 13 };

typedef struct {
    World *world;
    RowGuard *guard; // NULL if this tick is not checked
} Phases;

typedef struct {
    uint32_t slots[BATCH + 1], count;
} Batch;

// Takes the next living agents that have a turn. Like kinds are put together, since they take like
// branches.
static uint32_t fill_batch(const World *world, uint32_t next, uint32_t end, Batch *batch) {
    size_t horizon = world_horizon(world);
    uint32_t lots[LOTS][BATCH], counts[LOTS] = {0};
    for (uint32_t taken = 0; next < end && taken < BATCH; next++) {
        uint32_t slot = world_nth(world, next)->item;
        world_look_ahead(world, next + horizon);
        if (!pace_has_turn(&world->paces[slot]) || world->presences[slot].tags & TAG(dead))
            continue;
        uint32_t lot = world->presences[slot].kind->lot % LOTS;
        lots[lot][counts[lot]++] = slot;
        taken++;
    }
    batch->count = 0;
    for (uint32_t lot = 0; lot < LOTS; batch->count += counts[lot++])
        memcpy(batch->slots + batch->count, lots[lot], counts[lot] * sizeof *batch->slots);
    return next;
}

// These err on the side of yes.
static inline bool may_be_due(const World *world, SimPhase phase, uint32_t slot) {
    const Presence *agent = &world->presences[slot];
    const Kind *kind = agent->kind;
    const Pace *pace = &world->paces[slot];
    if (phase == SIM_SENSE)
        return (kind->sense_count != 0) &
               pace_on_beat(world->clock.now, agent->id,
                            (uint32_t)kind->sense_ticks * (pace->slower + !pace->slower));
    if (phase == SIM_THINK)
        return pace->woken | (pace->slower != 0) |
               pace_on_beat(world->clock.now, agent->id, (uint32_t)kind->think_ticks);
    return true;
}

static inline void fetch(const World *world, SimPhase phase, uint32_t slot) {
    const Kind *kind = world->presences[slot].kind;
    const uint8_t *row = world->rows[slot];
    fetch_line(&world->poses[slot]);
    if (phase == SIM_THINK) {
        fetch_bytes(&world->agents[slot], offsetof(Agent, name));
        fetch_bytes(row, kind->layout.size < 2048 ? kind->layout.size : 2048);
        fetch_bytes(&world->acts[slot], offsetof(Act, phase));
        return;
    }
    fetch_bytes(&world->agents[slot], offsetof(Agent, leaves_at));
    if (phase == SIM_SENSE || world->acts[slot].arg_types[0] == VALUE_AGENT)
        fetch_bytes(row, kind->memory.percepts + (size_t)kind->memory.size * sizeof(Percept));
    if (phase == SIM_ACT)
        fetch_line(&world->walkers[slot]);
}

static bool is_frozen(const Self *self) {
    for (int i = 0; i < feature_count; i++)
        if (features[i]->freezes && features[i]->freezes(self))
            return true;
    return false;
}

// False if it had nothing to do after all.
static inline bool take_turn(Self *self, SimPhase phase) {
    if (self->agent->absent_until && is_frozen(self))
        return false;
    if (phase == SIM_SENSE)
        return senses_run(self);
    if (phase == SIM_THINK) {
        if (self->pace->slower)
            senses_track(self);
        if (self->pace->slower && !self->pace->woken && !pace_thinks(self))
            return false;
        think_run(self);
        return true;
    }
    action_advance(self);
    for (uint64_t left = self->kind->actors; left; left &= left - 1)
        features[__builtin_ctzll(left)]->act(self);
    return true;
}

static inline __attribute__((always_inline)) void run_phase(const Phases *phases, Self *self,
                                                            const Batch *batch, SimPhase phase) {
    World *world = phases->world;
    SimProfile *profile = world->runtime->profile;
    bool timed = profile && profile->kind_ns;
    Batch due;
    due.count = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        due.slots[due.count] = batch->slots[i];
        due.count += may_be_due(world, phase, batch->slots[i]);
        if (phase == SIM_THINK)
            fetch_bytes(&world->acts[batch->slots[i]], offsetof(Act, ability));
    }
    for (uint32_t i = 0; i < due.count + FETCH_AHEAD; i++) {
        if (i < due.count)
            fetch(world, phase, due.slots[i]);
        if (i < FETCH_AHEAD)
            continue;
        self_become(self, due.slots[i - FETCH_AHEAD]);
        uint64_t start_ns = timed ? profile->now_ns() : 0;
        ASSERT(!phases->guard || row_guard_untouched(phases->guard, world, self->slot));
        self->worker->turns[phase] += take_turn(self, phase);
        if (ASSERTING && phases->guard)
            row_guard_accept(phases->guard, world, self->slot);
        if (timed)
            profile->kind_ns[self->kind->index][phase] += profile->now_ns() - start_ns;
    }
    uint64_t now_ns = profile ? profile->now_ns() : 0;
    self->worker->phase_ns[phase] += now_ns - self->worker->lap_ns;
    self->worker->lap_ns = now_ns;
}

static void run_batches(void *context, uint32_t first, uint32_t end, int worker) {
    const Phases *phases = context;
    Self self;
    self_begin(&self, phases->world, worker);
    const SimProfile *profile = phases->world->runtime->profile;
    self.worker->lap_ns = profile ? profile->now_ns() : 0;
    for (Batch batch; first < end;) {
        first = fill_batch(phases->world, first, end, &batch);
        run_phase(phases, &self, &batch, SIM_SENSE);
        run_phase(phases, &self, &batch, SIM_THINK);
        run_phase(phases, &self, &batch, SIM_ACT);
    }
}

// The time since the profile's last lap is shared out as the workers spent theirs.
static void add_to_profile(Runtime *runtime) {
    SimProfile *profile = runtime->profile;
    double spent_ns[SIM_PHASES] = {0}, all_ns = 0;
    for (Worker *worker = runtime->workers;
         worker != runtime->workers + jobs_workers(runtime->jobs); worker++) {
        for (int phase = SIM_SENSE; phase <= SIM_ACT; phase++) {
            spent_ns[phase] += (double)worker->phase_ns[phase];
            all_ns += (double)worker->phase_ns[phase];
        }
        if (profile) {
            profile->sensed += worker->turns[SIM_SENSE];
            profile->thought += worker->turns[SIM_THINK];
        }
        memset(worker->turns, 0, sizeof worker->turns);
        memset(worker->phase_ns, 0, sizeof worker->phase_ns);
    }
    if (!profile || all_ns == 0)
        return;
    uint64_t now_ns = profile->now_ns();
    for (int phase = SIM_SENSE; phase <= SIM_ACT; phase++)
        profile->phase_ns[phase] +=
            (uint64_t)((double)(now_ns - runtime->lap_ns) * spent_ns[phase] / all_ns);
    runtime->lap_ns = now_ns;
}

void phases_run(World *world) {
    scenery_update(world);
    world_index(world);
    bool guarded = ASSERTING && world->tick % GUARD_EVERY_TICKS == 0;
    RowGuard guard = guarded ? row_guard_begin(world) : (RowGuard){0};
    // Far agents seldom have a turn, so it takes more of them to fill a batch.
    uint32_t grain = AGENTS_EACH_JOB * (world->defs->slower ? 4 : 1);
    world_share(world, (uint32_t)world->order.count, grain, run_batches,
                &(Phases){world, guarded ? &guard : NULL});
    ASSERT(!guarded || row_guard_end(&guard, world));
    add_to_profile(world->runtime);
}
