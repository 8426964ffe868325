// The world as it will be once the calls that wait for the next tick are applied. A save holds
// that, and a `load` shows it at once.
//
// Inputs take effect only in a tick, or a session could not repeat them. So a preview is a copy
// that stands in for the world until the next step, which puts the world back and applies them in
// earnest.
#pragma once

#include "sim/state/world.h"

// Appends a snapshot of it.
void preview_snapshot(const World *world, Bytes *out);
// Puts it in the world's place.
void preview_begin(World *world);
// Puts the world itself back. False if there was no preview.
bool preview_end(World *world);
