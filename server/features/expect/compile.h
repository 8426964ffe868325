// Compiles the parts of a scenario.
#pragma once

#include "features/expect/scenario.h"
#include "load/section.h"

extern const Key condition_keys[], expectation_keys[], measure_keys[];

// `doc` is an expression, or a map with `condition_keys`. Unless it has its own `kind` or `agent`,
// it takes those of `outer`, the entry that it is in. NULL after a report.
const Condition *condition_compile(WorldLoad *load, Scenario *scenario, const Doc *doc,
                                   const Doc *outer, ValueType type);
// The same for an entry whose own `event` and `with` are the condition.
const Condition *condition_of_event(WorldLoad *load, Scenario *scenario, const Doc *entry);

void expectation_compile(WorldLoad *load, Scenario *scenario, const Doc *doc);
void measure_compile(WorldLoad *load, Scenario *scenario, const Doc *doc);
