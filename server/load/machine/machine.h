// What the files that load state machines share.
#pragma once

#include "load/brains.h"
#include "mind/machine/machine.h"

typedef struct {
    Loader *loader;
    Scope *scope;
    Machine *machine;
} MachineLoad;

extern const Key machine_rule_keys[], machine_step_keys[];

// Finds the state that a text names; reports, and returns NULL, if there is none.
const MachineState *machine_load_state(MachineLoad *load, const char *name, Where where);
// The same for where a transition leads, which may be `previous` (NULL) or `none` (the root).
bool machine_load_target(MachineLoad *load, const char *name, Where where,
                         const MachineState **out);
MachineCause machine_load_cause(MachineLoad *load, const char *reason, Where where);

// `doc` is a list of steps or one alone. `refusal` says why none may last, or is NULL if they may.
// `reason` is that of a `change_to` which gives none.
MachineSteps machine_load_steps(MachineLoad *load, const Doc *doc, const char *refusal,
                                const char *reason);
void machine_load_rules(MachineLoad *load, const MachineState *owner, const Doc *table);
// Once the machines are linked: warns of each transition that an earlier one always beats.
void machine_check_beaten(const Machine *machine, Report *report);
