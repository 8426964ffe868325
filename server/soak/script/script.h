// Plays a world's `script`. Its calls go in as inputs, as a client's do, so a session has them.
#pragma once

#include "sim/sim.h"

typedef struct Script Script;

// The script's time begins at the world's present tick.
Script *script_new(World *world);
// Before every step. False, with the call's place and the cause, if one was refused or a walk could
// not go on. The script carries on all the same.
bool script_play(Script *script, Error *error);
void script_free(Script *script);
