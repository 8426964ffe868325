// Whether an edit leaves running actions their meaning. A FIELD_EXACT holds indices into a world's
// outline: its level, its actions, and the order of its senses, steps, nodes and goals. Numbers,
// conditions, transitions and new states are no part of that.
#pragma once

#include "sim/defs/defs.h"

bool edits_spare_actions(const Defs *before, const Defs *after);
