// Where things can stand, see and walk: one interface, with a grid or a mesh behind it.
//
// A Level is the fixed geometry, shared by any number of worlds. A Space is one world's view of
// it, with that world's obstacles laid over. Everything here is deterministic, and all but
// space_set_obstacles may be called from many threads at once. Positions are at floor height.
#pragma once

#include "base/doc.h"

typedef struct Level Level;
typedef struct Space Space;
typedef struct SpaceSearch SpaceSearch; // one thread's scratch for path searches

void level_free(Level *level);
Box level_bounds(const Level *level);
// Whether floors can lie above each other. If not, every z is 0.
bool level_has_storeys(const Level *level);
// The geometry, for a client to draw.
Doc *level_describe(const Level *level, Arena *arena);
// The light where no lamp shines, from 0 (dark) to 1.
float level_light(const Level *level, Vec3 at);
// Points with one island number are joined by floor, obstacles aside. 0 is off the floor.
uint32_t level_island(const Level *level, Vec3 at);
uint32_t level_largest_island(const Level *level);

// A fixed partition of the floor into connected areas the size of a room, split at doorways.
typedef struct {
    Vec3 centre; // on the floor, inside the area
    Box bounds;
    float floor_m2;
    const uint32_t *neighbours;
    uint32_t neighbour_count;
} LevelArea;

uint32_t level_area_count(const Level *level);
const LevelArea *level_area(const Level *level, uint32_t index);
// -1 off the floor.
int32_t level_area_at(const Level *level, Vec3 at);

// A place to shelter, derived from the geometry: behind low cover, or just inside a wall's corner.
typedef struct {
    Vec3 at;
    float facing_deg; // towards what shelters it
    bool low;         // shoot over it; otherwise step out to `peek`
    Vec3 peek;
} LevelCover;

const LevelCover *level_cover(const Level *level, uint32_t *count);

typedef enum {
    SPACE_GATE_NONE = 0,
    SPACE_GATE_DOOR = 1,
    SPACE_GATE_WINDOW = 2,
} SpaceGate;

// A closed door, a crate, a blocked cell. On a grid, feet are kept out of every cell that it
// overlaps by more than a sliver.
typedef struct {
    uint32_t id; // the caller's, never 0
    Box box;
    bool stops_feet, stops_sight, muffles;
    SpaceGate gate; // a path may be planned through a gate, though feet stop at it
} SpaceObstacle;

Space *space_new(const Level *level);
void space_free(Space *space);
const Level *space_level(const Space *space);
// Replaces them all. Later results depend on this list alone, never on earlier ones.
void space_set_obstacles(Space *space, const SpaceObstacle *obstacles, size_t count);

// The floor under a point: the one nearest to its z or, if `lowest`, the lowest. False in a wall,
// in an obstacle, or off the level.
bool space_floor(const Space *space, Vec3 at, bool lowest, Vec3 *floor);
// The nearest place within `range_m` where a body of that radius can stand.
bool space_nearest(const Space *space, Vec3 at, float radius_m, float range_m, Vec3 *found);
// Whether a body can walk the straight line.
bool space_straight(const Space *space, Vec3 from, Vec3 to, float radius_m);
// Where a body ends up that tries to move by `step`, sliding along what it meets. Never in a wall.
Vec3 space_slide(const Space *space, Vec3 from, Vec2 step, float radius_m);

typedef struct {
    Vec3 at;
    const char *what;  // "a wall", "low cover"
    uint32_t obstacle; // its id, or 0 for the level itself
} SpaceHit;

// Whether nothing opaque lies between two points in the air. Glass does not block; low cover
// (SPACE_LOW_COVER_M high on a grid) blocks a line that dips below its top; two walls that touch
// at a corner block. Obstacles that hold either end are ignored, so a door can itself be seen.
// `hit` may be NULL.
bool space_sight(const Space *space, Vec3 from, Vec3 to, SpaceHit *hit);
#define SPACE_LOW_COVER_M 1.2f
// How many walls, ceilings and muffling obstacles lie between two points in the air, up to `most`.
int space_barriers(const Space *space, Vec3 from, Vec3 to, int most);

enum { SPACE_MAX_CORNERS = 16, SPACE_MAX_SHUNNED = 4 };

typedef struct {
    Vec3 from, to;
    float radius_m;
    uint32_t gates;                      // the SpaceGate bits that it may pass
    uint32_t shunned[SPACE_MAX_SHUNNED]; // gates known not to open, by id; 0 for none
    uint32_t max_steps;                  // 0 for no limit
} SpaceRoute;

typedef enum {
    SPACE_PATH_FOUND,
    SPACE_PATH_PARTIAL,      // the goal cannot be reached; this ends at the nearest point that can
    SPACE_PATH_OUT_OF_STEPS, // ask again with more
    SPACE_PATH_BAD_START,    // `from` is in a wall
} SpacePathStatus;

typedef struct {
    SpacePathStatus status;
    Vec3 corners[SPACE_MAX_CORNERS]; // smoothed, without the start
    uint32_t count;
    bool cut; // there were more corners: search again from the last of these
    Vec3 end;
    float length_m; // all the way to `end`
    uint32_t gate;  // the first gate on the way, or 0
    uint32_t steps; // spent
} SpacePath;

SpaceSearch *space_search_new(const Space *space);
void space_search_free(SpaceSearch *search);
// Does not call malloc once warm. The result does not depend on which `search` is used.
void space_path(const Space *space, SpaceSearch *search, const SpaceRoute *route, SpacePath *path);

// Changes when the obstacles that stop feet do, and depends on them alone. 0 if there are none.
uint32_t space_feet_hash(const Space *space);

typedef struct {
    uint32_t obstacle; // its id
    bool passable;     // it is a gate that the route may be planned through
    float distance_m;  // how far the body gets before it touches
} SpaceBlock;

// The first obstacle that a body meets on the straight line of a route; false if there is none.
// With `through_gates`, gates that the route may pass are ignored. The level itself always is.
bool space_blocker(const Space *space, const SpaceRoute *route, bool through_gates,
                   SpaceBlock *block);
