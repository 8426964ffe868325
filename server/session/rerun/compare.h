// How an agent differs between a recording and a second run of the same tick.
#pragma once

#include "sim/view/scene.h"

// Each gives the difference in words, or NULL if there is none. Wording that changes no result,
// such as a reason or a rule's line, is no difference.

// What it is doing, the states or nodes in force, and its action's name and target.
const char *compare_choice(Arena *arena, const SceneAgent *recorded, const SceneAgent *now);
// That, and its pose, health, tags, destination and percepts.
const char *compare_agents(Arena *arena, const SceneAgent *recorded, const SceneAgent *now);

// Whether it is doing the same for the same reason, whatever its action has come to.
bool compare_is_same_decision(Arena *arena, const SceneAgent *recorded, const SceneAgent *now);
