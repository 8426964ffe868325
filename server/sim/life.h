// Birth, harm, death and tags. The world_ calls are serial; the self_ calls queue them.
#pragma once

#include "sim/world.h"

// `id` is 0 for the world's next. Returns none if the world is full.
Handle world_spawn(World *world, const Birth *birth, uint32_t id, Handle maker);
void self_spawn(Self *self, const Birth *birth);
void world_remove(World *world, Handle agent, const char *cause);
// Makes the agents of the world's `spawn`; and, each tick, expires and replenishes.
bool world_populate(World *world, Error *error);
void world_renew(World *world);

typedef struct {
    Handle victim, by;
    float amount;
    Name cause;
    Vec3 from; // point_none() for where `by` stands
} Damage;

// The victim learns of the attacker, and gets the message `hurt`.
void world_damage(World *world, const Damage *damage);
// A blow or a bullet that has met its mark: a `hit` event, then the damage, unless a game has said
// that it resolves hits itself.
void world_hit(World *world, const Damage *damage);
void self_hit(Self *self, const Damage *damage);
bool world_game_resolves_hits(const World *world);
void world_kill(World *world, Handle victim, Handle by, Name cause);

// Others see the change from the next tick. Only death sets `dead`.
void world_tag(World *world, Handle agent, Tags add, Tags remove, Handle by);
// At once for the agent itself; queued for another.
void self_tag(Self *self, Handle agent, Tags add, Tags remove);

// Its brains think at the next chance.
static inline void self_wake(Self *self) {
    self->agent->woken = true;
}
