// One agent's place in a machine, and what the files that run machines share.
#pragma once

#include "mind/machine/machine.h"
#include "mind/trace.h"

typedef enum { PHASE_NEW, PHASE_RUNNING, PHASE_STOPPED, PHASE_COUNT } MachinePhase;
typedef enum { ORDER_NONE, ORDER_ENTER, ORDER_RELEASE, ORDER_COUNT } MachineOrder;

// A choice is a state's index, so the root and a state that an edit has removed are both 0.
#define MACHINE_RUN_STATE(FIELD, ARRAY) \
    FIELD(choice, state, 0) \
    FIELD(choice, previous, 0) \
    FIELD(u8, phase, PHASE_COUNT) \
    FIELD(u8, order, ORDER_COUNT) \
    FIELD(choice, ordered, 0) \
    FIELD(i32, order_ticks, 0) \
    FIELD(tick, release_at, 0) \
    FIELD(tick, paused_at, 0)   /* while another machine has taken over */ \
    FIELD(tick, stuck_until, 0) /* after a runaway */ \
    FIELD(choice, last_from, 0) \
    FIELD(name, last_reason, 0) \
    FIELD(name, last_rule, 0)
STATE_STRUCT(MachineRun, MACHINE_RUN_STATE);

// How far the innermost state's `execute` has come.
#define MACHINE_ACTION_STATE(FIELD, ARRAY) \
    FIELD(u16, step, 0) \
    FIELD(u32, ticket, 0) \
    FIELD(flag, mended, 0) /* false in an edited world, until the rest has been fitted to it */
STATE_STRUCT(MachineAction, MACHINE_ACTION_STATE);

// One for each depth.
#define MACHINE_LEVEL_STATE(FIELD, ARRAY) \
    FIELD(tick, entered_at, 0) \
    FIELD(choice, state, 0) \
    FIELD(u8, result, STATUS_FAILURE + 1) /* of its `execute` */
STATE_STRUCT(MachineLevel, MACHINE_LEVEL_STATE);

static inline MachineRun *machine_run(const Machine *machine, const uint8_t *row) {
    return (MachineRun *)(void *)(row + machine->run);
}
static inline MachineAction *machine_action(const Machine *machine, const uint8_t *row) {
    return (MachineAction *)(void *)(row + machine->action);
}
static inline MachineLevel *machine_levels(const Machine *machine, const uint8_t *row) {
    return (MachineLevel *)(void *)(row + machine->levels);
}
static inline const MachineState *machine_state(const Machine *machine, const uint8_t *row) {
    return machine->states.items[machine_run(machine, row)->state];
}

// Not counting the time for which the machine was taken over.
float machine_seconds_in(const MachineState *state, const Mind *mind);

typedef struct {
    const MachineState *to; // NULL for the previous state
    const MachineCause *cause;
    const MachineSteps *effects; // may be NULL
} Transition;

// One machine's turn in a think.
typedef struct {
    const Machines *all;
    const Machine *machine;
    Mind *mind;
    MachineRun *run;
    MachineAction *action;
    MachineLevel *levels;
    const MachineState *state; // the innermost
    // Those before `taken` are the trail so far, and the rest wait their turn.
    Transition chain[MACHINE_MAX_CHAIN + 1];
    size_t taken, raised;
} MachineTurn;

// transition.c
void turn_begin(MachineTurn *turn, const Machines *all, const Machine *machine, Mind *mind);
void turn_raise(MachineTurn *turn, Transition transition);
// Makes the queued transitions, and any that they raise. False if the chain ran away.
bool turn_settle(MachineTurn *turn);
void turn_start(MachineTurn *turn);
void turn_stop(MachineTurn *turn, const char *reason);
void turn_halt_action(MachineTurn *turn);
// Says that the agent is doing this machine's state, if that is the machine's to say.
void turn_decide(const MachineTurn *turn, const MachineCause *cause);

// steps.c
// Runs a list in which nothing lasts, past any failure.
void turn_run_list(MachineTurn *turn, const MachineState *state, const char *part,
                   const MachineSteps *steps);
// Runs the `execute` of each state around the innermost.
void turn_execute_outer(MachineTurn *turn);
// Carries the innermost `execute` on, up to its end or an action that lasts; without `may_last`,
// that action is not yet started.
void turn_execute(MachineTurn *turn, bool may_last);

// rules.c
// Raises the first rule that holds, for a message or for none. False if there is none.
bool turn_try_rules(MachineTurn *turn, Name message);

// overlay.c
// Gives the blackboard the `params` of the states that are active, and no others.
void machines_apply_params(const Machines *all, Mind *mind);

// describe.c
void machines_describe(const void *def, const Names *names, Doc *out);
void machines_inspect(const void *def, Mind *mind, Doc *out);
