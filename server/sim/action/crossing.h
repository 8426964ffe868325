// A body on a link, as clients meet it. The crowd moves it. Meanwhile its legs' intent is shown as
// an animation that ends at the far end, which a game that has the body carries out and finishes.
#pragma once

#include "sim/state/world.h"

// Serial: it has just set off.
void crossing_announce(Self *self);
// The id of the intent that stands for the link that it is on; 0 if it is on none.
static inline uint32_t crossing_intent(const Walker *walker) {
    return walker->link_type ? walker->link_intent : 0;
}
// The game's word that the animation is over, or with a `failure` that it could not be done.
void crossing_finish(Self *self, const char *failure);

// Fills in an `action` for the link that it is on.
void crossing_describe(const Self *self, Doc *out);
// Adds a link to a list.
void crossing_add_link(Doc *list, LinkType type, Vec3 from, Vec3 to);
