// Links as they are now: the world's own, and what clients have added, moved and closed.
#pragma once

#include "features/ways/ways.h"
#include "sim/tick/inputs.h"

// Hands them to the space, if they have changed.
// Whether a link can end there. An obstacle that stands in its way may make it seem that one
// cannot.
bool links_end_stands(const Space *space, Vec3 at);
void links_lay(World *world);
// The world's own, for `world`.
void links_describe(const Defs *defs, Doc *out);

SimResult links_check_link(const Request *request);
void links_apply_link(const Request *request, Self *unused);
SimResult links_check_unlink(const Request *request);
void links_apply_unlink(const Request *request, Self *unused);
SimResult links_answer(const Request *request, Self *unused);
