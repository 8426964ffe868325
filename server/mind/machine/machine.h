// State machines, as definitions that load/machine/ builds and the files here run.
// docs/state-machines.md gives their meaning.
//
// A machine is a tree of states whose root is the machine itself. An agent is in one state and all
// its ancestors; an outer machine that is in no state is in its root.
#pragma once

#include "mind/brain.h"
#include "mind/call.h"

enum {
    MACHINES_MAX = 16,
    MACHINE_MAX_STATES = 512,
    MACHINE_MAX_DEPTH = 8, // levels, the root's included
    MACHINE_MAX_RULES = 2048,
    MACHINE_MAX_OPTIONS = 64, // of one fuzzy rule
    MACHINE_MAX_STEPS = 1024, // in one list
    MACHINE_MAX_CHAIN = 16,   // transitions in one think, before it counts as a runaway
};

typedef struct Machine Machine;
typedef struct MachineState MachineState;

// Why a transition is made, and where it is written.
typedef struct {
    Name reason, rule; // the rule is "file:line"
    Where where;
} MachineCause;

typedef enum { MACHINE_CALL, MACHINE_CHANGE, MACHINE_IF, MACHINE_SKIP } MachineStepType;

typedef struct {
    MachineStepType type;
    bool lasts, optional;
    uint16_t skip_to; // always forwards; an `if` goes there when its condition fails
    const Call *call;
    const Expr *condition;  // of an `if`, or a call's `until`
    const MachineState *to; // NULL for the previous state
    MachineCause cause;
} MachineStep;

typedef LIST(MachineStep) MachineSteps;

typedef struct {
    const MachineState *to; // NULL for the previous state
    const Expr *weight;     // NULL unless the rule is fuzzy
} MachineOption;

typedef struct {
    const char *name;
    const MachineState *owner; // in whose table it is written
    const MachineState *from;  // the owner, or a state within it
    LIST(const MachineState *) except;
    Name message;
    const Expr *when; // NULL always holds
    LIST(MachineOption) options;
    MachineSteps effects;
    float priority;
    MachineCause cause;
} MachineRule;

typedef LIST(const MachineRule *) MachineRules;

typedef struct {
    Name message;
    MachineSteps steps;
} MachineHandler;

typedef struct {
    const Slot *slot;
    const Expr *value;
} MachineParam;

struct MachineState {
    const char *text;
    Name name;
    uint16_t index, depth; // both 0 for the root
    const Machine *machine;
    const MachineState *path[MACHINE_MAX_DEPTH]; // from the root to itself
    const MachineState *start;                   // NULL if an agent can rest in this state
    bool nests, repeat, takes_over, external;
    bool suspends; // it or an ancestor takes over
    MachineSteps enter, execute, exit;
    LIST(MachineHandler) handlers;
    LIST(MachineParam) params;
    // For a state without `start`: every rule that applies in it, in the order they are tried.
    MachineRules rules, message_rules;
    Where where;
};

struct Machine {
    const char *text;
    bool outer;
    bool passive; // outer, and it leaves the body alone, so it runs on through a takeover
    bool leads;   // its state is what the agent is said to be doing
    LIST(MachineState *) states;  // the root, then the rest as written
    MachineRules rules;           // all of them, outer tables first
    uint32_t run, action, levels; // offsets in the row
    uint32_t level_count;
    MachineCause started, resumed, ordered, released;
};

// A blackboard entry that some state's `params` change.
typedef struct {
    const Slot *slot;
    Slot usual;    // its value without them
    uint32_t held; // the offset of a flag: `usual` is in use
} MachineOverlay;

typedef struct {
    LIST(Machine *) machines; // in the order in which they think
    LIST(MachineOverlay) overlays;
} Machines;

extern const BrainType machines_brain;

// Whether `state` is `ancestor` or is inside it.
static inline bool machine_within(const MachineState *state, const MachineState *ancestor) {
    return state->depth >= ancestor->depth && state->path[ancestor->depth] == ancestor;
}

// "previous" for NULL, and "none" for the root.
const char *machine_target_text(const MachineState *state);
// The innermost state that entering `state` leads to.
const MachineState *machine_landing(const MachineState *state);
// Whether a rule is written for this state, leaving aside where it leads.
bool machine_rule_covers(const MachineRule *rule, const MachineState *state);
// Whether a rule for many states leads to the one that the agent is in, and so has nothing to do.
bool machine_rule_is_met(const MachineRule *rule, const MachineState *state);

// For the loader, in this order. Once the states are in place: adds the machine's state to the row,
// and `NAME.state` and `NAME.STATE` to the scope.
void machine_lay_out(Machine *machine, Scope *scope);
// Adds `done`, `failed` and `time_in_state`. For the root, they are of the innermost state.
void machine_add_readings(const MachineState *state, Scope *scope);
// Once every rule is compiled.
void machines_link(Machines *machines, Scope *scope);
// Warns of states that cannot be reached.
void machine_check_reach(const Machine *machine, Report *report);

// Asks a machine to go to a state at its next think, for that long if `ticks` is not 0.
void machine_order(const MachineState *state, uint8_t *row, Tick ticks);
// Asks it to leave that state, if it is in it or about to be: an outer machine for none, any other
// for its start.
void machine_release(const MachineState *state, uint8_t *row);
