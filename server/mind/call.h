// An action with expressions for its arguments: the unit of doing in every kind of brain.
#pragma once

#include "mind/expr.h"

typedef struct Call Call;

// From `stop`, `{wait: 2}` (the first parameter), `{go_to: {to: prey, gait: run}}`, or
// `{set: "hunger = 0"}` (a script). Reports to the scope and returns NULL on a mistake.
const Call *call_compile(Scope *scope, const Doc *doc);
// From a known action and a map of arguments, which may be NULL.
const Call *call_bind(Scope *scope, const ActionDef *action, const Doc *args, Where where);

const char *call_name(const Call *call);
Where call_where(const Call *call);
bool call_lasts(const Call *call);
// Evaluates the arguments and starts the action. Poll and halt `ticket` through the mind's host.
Status call_start(const Call *call, Mind *mind, Ticket *ticket);
// The call as it was written, on one line: "go_to(prey, gait: run)".
const char *call_text(const Call *call);
