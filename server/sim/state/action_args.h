// A running action's arguments, kept in its Act as typed fields so that they can be saved.
#pragma once

#include "sim/state/world.h"

void action_keep_args(Act *act, const ActionDef *action, const Value *args);
void action_args(const Self *self, Value args[MIND_MAX_PARAMS]);
// Whether the running action, if any, could have been given those that are kept for it.
bool action_args_are_sound(const Defs *defs, const Act *act);
// Wherever the action was given the first point, it now has the second.
void action_args_replace_point(Act *act, Vec3 from, Vec3 to);
