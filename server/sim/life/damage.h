// Hits and wounds. The world_ calls are serial; the self_ calls queue them.
#pragma once

#include "sim/state/world.h"

typedef struct Damage {
    Handle victim, by;
    float amount;
    Name cause;
    Vec3 from;   // point_none() for where `by` stands
    bool remote; // done by a thing of his, such as a bomb, which tells nothing of where he is
} Damage;

// The victim learns of the attacker, and gets the message `hurt`.
void world_damage(World *world, const Damage *damage);
// A blow or a bullet that has met its mark: a `hit` event, then the damage, unless a game has said
// that it resolves hits itself.
void world_hit(World *world, const Damage *blow);
void self_hit(Self *self, const Damage *damage);
