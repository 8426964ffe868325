// The short answer of `why`: a few lines of {part, text, tick, rule}.
#pragma once

#include "sim/state/watch.h"
#include "sim/state/world.h"

// `decision` is what agent_view_decision gave, and `watch` is NULL if it saw no think. If that
// think made no decision, nothing is said of what changed, and the grounds are those that hold now.
void answer_add(Self *self, const Doc *decision, const Watch *watch, Doc *answer);
// Why the agent is not doing a goal, state, action or node. False, with the nearest right name in
// the error, if its brains have none of that name.
bool answer_instead(Self *self, const Watch *watch, const char *name, Doc *answer, Error *error);

// `rule` is "file:line", or NULL.
Doc *answer_line(Doc *answer, const char *part, const char *rule, const char *text);
// `was` may be empty.
const char *answer_headline(Arena *arena, const char *who, const char *was, const char *doing);
