// What a back end of space.h provides. It embeds Level, Space and SpaceSearch as the first member
// of its own structs, and space.c does the rest: it keeps the obstacles and lays them over sight
// and sound, so a back end needs them only for feet.
#pragma once

#include "base/assert.h"
#include "space/clearings.h"
#include "space/obstacles.h"

// Each entry does what the function of that name in space.h says, unless noted.
typedef struct {
    void (*level_free)(Level *level); // all of it, with `areas` and `cover`
    Doc *(*describe)(const Level *level, Arena *arena);
    float (*light)(const Level *level, Vec3 at);
    uint32_t (*island)(const Level *level, Vec3 at);
    int32_t (*area_at)(const Level *level, Vec3 at);
    // The level alone. `hit` may be NULL; otherwise it gets the first hit from `from`.
    bool (*sight)(const Level *level, Vec3 from, Vec3 to, SpaceHit *hit);
    int (*barriers)(const Level *level, Vec3 from, Vec3 to, int most);
    // The box that an obstacle keeps feet out of; low.x >= high.x for none. NULL for its own box.
    Box (*footprint)(const Level *level, Box box);

    Space *(*space_new)(const Level *level); // zeroed; space.c fills in the Space
    void (*space_free)(Space *space);
    // `space->obstacles` has been replaced, and those that stop feet are not the same as before.
    void (*obstacles_changed)(Space *space);
    bool (*floor)(const Space *space, Vec3 at, bool lowest, Vec3 *floor);
    bool (*nearest)(const Space *space, Vec3 at, float radius_m, float range_m, Vec3 *found);
    bool (*straight)(const Space *space, Vec3 from, Vec3 to, float radius_m);
    Vec3 (*slide)(const Space *space, Vec3 from, Vec2 step, float radius_m);

    SpaceSearch *(*search_new)(const Space *space); // space.c fills in the SpaceSearch
    void (*search_free)(SpaceSearch *search);
    // `path` comes zeroed. Its `gate` may be left 0: space.c then looks along the corners.
    // A step should cost about a tenth of a microsecond, since budgets count them.
    void (*path)(const Space *space, SpaceSearch *search, const SpaceRoute *route, SpacePath *path);
} SpaceBackend;

struct Level {
    const SpaceBackend *backend;
    Box bounds;
    Clearings clearings;
    bool has_storeys;
    uint32_t largest_island;
    LevelArea *areas;
    uint32_t area_count;
    LevelCover *cover;
    uint32_t cover_count;
};

struct Space {
    const Level *level;
    Obstacles obstacles;
};

struct SpaceSearch {
    const SpaceBackend *backend;
};
