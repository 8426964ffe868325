// The sense phase: each sense that is due sweeps for subjects, and writes to its agent's memory.
#pragma once

#include "sim/state/world.h"

// On load: works out the masks and the common period that the tick needs.
void senses_finish(const Defs *defs, Kind *kind);
// Runs the senses that are due; false if none is.
bool senses_run(Self *self);
// For one whose sweeps are slowed: follows the targets that a sense has hold of, so that a chase
// does not run to where its quarry was a second ago.
void senses_track(Self *self);
// `which` is a sense's name or type; none for all.
bool senses_is(const Defs *defs, const Sense *sense, const char *which);
void senses_knock_out(Self *self, const char *which, float seconds);
