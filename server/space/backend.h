// What a back end of space.h provides. It embeds Level, Space and SpaceSearch as the first member
// of its own structs, and space.c does the rest: it keeps the obstacles and lays them over sight
// and sound, so a back end needs them only for feet.
#pragma once

#include "base/assert.h"
#include "space/clearings.h"
#include "space/islands.h"
#include "space/obstacles.h"

// Each entry does what the function of that name in space.h says, unless noted.
typedef struct {
    void (*level_free)(Level *level); // all of it, with `areas` and `cover`
    Doc *(*describe)(const Level *level, Arena *arena);
    float (*light)(const Level *level, Vec3 at);
    uint32_t (*island)(const Level *level, Vec3 at);
    int32_t (*area_at)(const Level *level, Vec3 at);
    size_t (*cut_off)(const Level *level, LevelIsland *islands, size_t most); // may be NULL
    // The level alone. `hit` may be NULL; otherwise it gets the first hit from `from`.
    bool (*sight)(const Level *level, Vec3 from, Vec3 to, SpaceHit *hit);
    int (*barriers)(const Level *level, Vec3 from, Vec3 to, int most);
    // Fits an obstacle's `footprint` and `extent` to the level; false if it covers no floor. It may
    // also set `has_top`. The result must depend on the level and `given` alone.
    bool (*footprint)(const Level *level, Obstacle *obstacle);

    Space *(*space_new)(const Level *level); // zeroed; space.c fills in the Space
    void (*space_free)(Space *space);
    // One of the space's lists has been replaced. For the first two, see `space->changed`.
    void (*obstacles_changed)(Space *space);
    void (*patches_changed)(Space *space);
    void (*links_changed)(Space *space);
    float (*line_cost)(const Space *space, Vec3 from, Vec3 to, const float *prices);
    bool (*joined)(const Space *space, SpaceSearch *search, const SpaceRoute *route);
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

enum { LEVEL_MAX_SIZES = 5 };

// Copies of the areas that have gained neighbours, by rising index.
typedef struct {
    LIST(LevelArea) areas;
    LIST(uint32_t) indices, neighbours;
} JoinedAreas;

void joined_areas_free(JoinedAreas *joined);

struct Level {
    const SpaceBackend *backend;
    Box bounds;
    Clearings clearings;
    bool has_storeys;
    float slim_m; // a body of at most this radius can walk to all of its island
    uint32_t main_island;
    LevelArea *areas;
    uint32_t area_count;
    JoinedAreas joined; // by level_join_areas,
    Agility agility;    // for a body this agile
    LevelCover *cover;
    uint32_t cover_count;
    LIST(Hop) hops;

    // The same level for other sizes of body. Those have no areas, cover or sizes of their own.
    Level *sizes[LEVEL_MAX_SIZES];
    uint32_t size_count;
    float most_radius_m, most_height_m; // of the bodies that fit, when they squeeze and stoop
};

struct Space {
    const Level *level;
    Obstacles obstacles, patches;
    LIST(SpaceLink) links;
    uint64_t links_hash;
    JoinedAreas joined;
    Islands islands; // the back end fills them in
    Space *sizes[LEVEL_MAX_SIZES];
    // Those that matter to feet and have just come, gone or moved; a move is listed as both.
    LIST(Obstacle) changed;
    LIST(Obstacle) fresh; // scratch
};

struct SpaceSearch {
    const SpaceBackend *backend;
    IslandSurvey survey;
};

// After its links or walkable boxes have changed.
void space_join_areas(Space *space);
// Whether an obstacle stands in the way of a jump or vault that was found in the bare level.
bool space_hop_is_blocked(const Space *space, const Hop *hop);

// Appends a corner, or notes that there is no room for it. Keeps `end` and `length_m` true.
static inline void path_add_corner(SpacePath *path, Vec3 at, const Hop *by) {
    path->length_m += vec3_distance(path->end, at);
    path->end = at;
    path->cut = path->count == SPACE_MAX_CORNERS;
    if (path->cut)
        return;
    ASSERT(!by || path->count > 0);
    path->link_types[path->count] = by ? by->type : LINK_NONE;
    path->link_ids[path->count] = by ? by->id : 0;
    path->corners[path->count++] = at;
}
