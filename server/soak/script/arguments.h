// Turns what a designer wrote in a `script` into the arguments that a client would have sent.
#pragma once

#include "api/schema.h"
#include "features/expect/scenario.h"

// The protocol's schema, compiled once for the process.
const Schema *script_schema(void);

// The call's arguments, checked, with ids for names. Those of a `walk` are {name, gait, route}, the
// last as a list of points. With no `world`, each agent's name is added to `names` and taken on
// trust. NULL on a mistake.
Doc *script_arguments(Arena *arena, const Defs *defs, const World *world, const ScriptCall *call,
                      Doc *names, Error *error);
