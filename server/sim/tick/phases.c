// No result depends on the order in which agents take their turns, so it is chosen for speed.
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

enum { BATCH = 256, FETCH_AHEAD = 3, LOTS = 8 };
// Hashing every row costs several ticks. A prime meets every beat of thinking and sensing in turn.
enum { GUARD_EVERY_TICKS = 13 };

typedef struct {
    World *world;
    SimPhase name;
    RowGuard *guard; // NULL if this phase is not checked
} Phase;

// These err on the side of yes, and have no branches, so that their cache misses overlap.
static inline bool may_be_due(const World *world, SimPhase phase, uint32_t slot) {
    const Presence *agent = &world->presences[slot];
    const Kind *kind = agent->kind;
    unsigned alive = !(agent->tags & TAG(dead));
    const Pace *pace = &world->paces[slot];
    if (phase == SIM_SENSE)
        return alive & (kind->sense_count != 0) &
               pace_on_beat(world->clock.now, agent->id,
                            (uint32_t)kind->sense_ticks * (pace->slower + !pace->slower));
    if (phase == SIM_THINK)
        return alive & (pace->woken | (pace->slower != 0) |
                        pace_on_beat(world->clock.now, agent->id, (uint32_t)kind->think_ticks));
    return alive &
           ((world->acts[slot].action != 0) | world->acts[slot].hands_busy | (kind->actors != 0));
}

// Like kinds are put together, since they take like branches.
static uint32_t list_due(const Phase *phase, uint32_t first, uint32_t end, uint32_t due[BATCH]) {
    const World *world = phase->world;
    size_t horizon = world_horizon(world);
    uint32_t lots[LOTS][BATCH], counts[LOTS] = {0}, count = 0;
    for (uint32_t i = first; i < end; i++) {
        // Actions seldom look at others, so they go in the order of their own memory.
        uint32_t slot = phase->name == SIM_ACT ? world->order.items[i] : world_nth(world, i)->item;
        if (!pace_has_turn(&world->paces[slot]))
            continue;
        if (phase->name != SIM_ACT)
            world_look_ahead(world, i + horizon);
        uint32_t lot = world->presences[slot].kind->lot % LOTS;
        lots[lot][counts[lot]] = slot;
        counts[lot] += may_be_due(world, phase->name, slot);
    }
    for (uint32_t lot = 0; lot < LOTS; count += counts[lot++])
        memcpy(due + count, lots[lot], counts[lot] * sizeof *due);
    return count;
}

static inline void fetch(const World *world, SimPhase phase, uint32_t slot) {
    const Kind *kind = world->presences[slot].kind;
    const uint8_t *row = world->rows[slot];
    size_t percepts_size = (size_t)kind->memory.size * sizeof(Percept);
    fetch_line(&world->poses[slot]);
    if (phase == SIM_THINK) {
        fetch_bytes(&world->agents[slot], offsetof(Agent, name));
        fetch_bytes(row, kind->layout.size < 2048 ? kind->layout.size : 2048);
        fetch_bytes(&world->acts[slot], offsetof(Act, phase));
        return;
    }
    fetch_bytes(&world->agents[slot], offsetof(Agent, leaves_at));
    if (phase == SIM_SENSE) {
        fetch_bytes(row, kind->memory.percepts + percepts_size);
        return;
    }
    fetch_bytes(&world->acts[slot].to, offsetof(Act, ability) - offsetof(Act, to));
    fetch_line(&world->walkers[slot]);
}

// Once the action's arguments have arrived: most that name an agent look it up in memory.
static inline void fetch_subject(const World *world, uint32_t slot) {
    const Act *act = &world->acts[slot];
    const MemoryDef *memory = &world->presences[slot].kind->memory;
    if (act->arg_types[0] != VALUE_AGENT || handle_slot(act->arg_ids[0]) >= world->slots)
        return;
    fetch_bytes(&world->presences[handle_slot(act->arg_ids[0])], sizeof(Presence));
    fetch_bytes(world->rows[slot] + memory->percepts, (size_t)memory->size * sizeof(Percept));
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
    if (phase == SIM_THINK && self->pace->slower && !self->pace->woken && !pace_thinks(self))
        return false;
    if (self->pace->slower)
        senses_track(self);
    if (phase == SIM_THINK) {
        think_run(self);
        return true;
    }
    action_advance(self);
    for (uint64_t left = self->kind->actors; left; left &= left - 1)
        features[__builtin_ctzll(left)]->act(self);
    return true;
}

static void run_batches(void *context, uint32_t first, uint32_t end, int worker) {
    const Phase *phase = context;
    World *world = phase->world;
    SimProfile *profile = world->runtime->profile;
    bool timed = profile && profile->kind_ns;
    Self self;
    self_begin(&self, world, worker);
    for (uint32_t due[BATCH]; first < end; first += BATCH) {
        uint32_t count = list_due(phase, first, end - first < BATCH ? end : first + BATCH, due);
        for (uint32_t i = 0; i < count; i++) {
            if (i + FETCH_AHEAD < count)
                fetch(world, phase->name, due[i + FETCH_AHEAD]);
            if (phase->name == SIM_ACT && i + 1 < count)
                fetch_subject(world, due[i + 1]);
            self_become(&self, due[i]);
            uint64_t start_ns = timed ? profile->now_ns() : 0;
            ASSERT(!phase->guard || row_guard_untouched(phase->guard, world, self.slot));
            self.worker->runs += take_turn(&self, phase->name);
            if (ASSERTING && phase->guard)
                row_guard_accept(phase->guard, world, self.slot);
            if (timed)
                profile->kind_ns[self.kind->index][phase->name] += profile->now_ns() - start_ns;
        }
    }
}

void phases_run(World *world, SimPhase phase) {
    Runtime *runtime = world->runtime;
    scenery_update(world);
    world_index(world);
    bool guarded = ASSERTING && world->tick % GUARD_EVERY_TICKS == 0;
    RowGuard guard = guarded ? row_guard_begin(world) : (RowGuard){0};
    world_share(world, (uint32_t)world->order.count, BATCH, run_batches,
                &(Phase){world, phase, guarded ? &guard : NULL});
    ASSERT(!guarded || row_guard_end(&guard, world));
    for (int i = 0; i < jobs_workers(runtime->jobs); i++) {
        if (runtime->profile && phase != SIM_ACT)
            *(phase == SIM_SENSE ? &runtime->profile->sensed : &runtime->profile->thought) +=
                runtime->workers[i].runs;
        runtime->workers[i].runs = 0;
    }
}
