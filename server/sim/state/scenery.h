// What things do to the level: obstacles, lamps and smoke.
#pragma once

#include "sim/state/world.h"

// A thing's extent.
Box world_box(const World *world, uint32_t slot);
// Lays the obstacles over the space, if any has changed.
void scenery_update(World *world);
// From 0 to 1.
float scenery_light(const World *world, Vec3 at);
// The same, from fixtures and only those other lamps whose bearers count.
typedef bool (*SceneryCounts)(const void *context, Handle bearer);
float scenery_light_of(const World *world, Vec3 at, SceneryCounts counts, const void *context);
// The share of light that smoke lets through, along a line.
float scenery_clearness(const World *world, Vec3 from, Vec3 to);
// Whether a line passes every opaque body, but for those of `a` and `b`. `hit` may be NULL.
bool scenery_past_bodies(const World *world, Vec3 from, Vec3 to, Handle a, Handle b, SpaceHit *hit);
// The same, and past the level and its obstacles.
static inline bool scenery_sight(const World *world, Vec3 from, Vec3 to, Handle a, Handle b,
                                 SpaceHit *hit) {
    return space_sight(world->space, from, to, hit) &&
           (!world->screens.sorted.count || scenery_past_bodies(world, from, to, a, b, hit));
}
