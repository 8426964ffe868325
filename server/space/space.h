// Where things can stand, see and walk: one interface, with a grid or a mesh behind it.
//
// A Level is the fixed geometry, shared by any number of worlds. A Space is one world's view of
// it, with that world's obstacles, links and marked floor laid over. Everything here is
// deterministic, and all but the space_set_ functions may be called from many threads at once.
// Positions are at floor height.
#pragma once

#include "base/doc.h"
#include "space/links.h"
#include "space/prices.h"

typedef struct Level Level;
typedef struct Space Space;
typedef struct SpaceSearch SpaceSearch; // one thread's scratch for path searches

void level_free(Level *level);
Box level_bounds(const Level *level);
// Whether floors can lie above each other. If not, every z is 0.
bool level_has_storeys(const Level *level);
// How many classes of size have a floor of their own.
uint32_t level_size_count(const Level *level);
// The geometry, for a client to draw.
Doc *level_describe(const Level *level, Arena *arena);
// The light where no lamp shines, from 0 (dark) to 1.
float level_light(const Level *level, Vec3 at);
// Points with one island number are joined by floor, obstacles aside. 0 is off the floor.
uint32_t level_island(const Level *level, Vec3 at);
// The island that is played in. At first it is the largest, with roofs counting for little.
uint32_t level_main_island(const Level *level);
// For the loader, before the level is shared: makes it the island of this point, if it has one.
void level_set_main_island(Level *level, Vec3 at);
// Also for the loader: makes neighbours of the areas that the level's own jumps and drops join, for
// a body this agile.
void level_join_areas(Level *level, const Agility *agility);
// The jumps, drops and vaults that the bake found for the usual size of body.
const Hop *level_hops(const Level *level, uint32_t *count);

// What parts an island from the main one, or from another that is nearer to it.
typedef enum {
    LEVEL_CUT_STEP,
    LEVEL_CUT_GAP,
    LEVEL_CUT_CEILING,
    LEVEL_CUT_NARROW,
    LEVEL_CUT_WALL
} LevelCut;

typedef struct {
    uint32_t island;
    float floor_m2;
    Vec3 at, across; // its edge, and the other floor's, where they come nearest
    bool near;       // if not, there is no other floor within a few metres, and the rest is unset
    LevelCut cut;
    float size_m; // the step's height, the gap's width, or the headroom
} LevelIsland;

// The largest islands but the main one, largest first. Returns how many, which is at most `most`.
// On a grid, where only walls cut floor off, there are none.
size_t level_cut_off(const Level *level, LevelIsland *islands, size_t most);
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

// Which of the floor in a patch's box gets its marks.
typedef enum {
    SPACE_PATCH_ALL,
    SPACE_PATCH_LAMP,    // the circle inside it, where that is in sight of its centre
    SPACE_PATCH_AMBIENT, // what level_light makes at least half lit
} SpacePatch;

// A closed door, a crate, a bridge, or a patch of marked floor. On a grid it takes up every cell
// that it overlaps by more than a sliver.
typedef struct {
    uint32_t id; // the caller's, never 0
    Box box;
    bool stops_feet, stops_sight, muffles;
    SpaceGate gate;   // a path may be planned through a gate, though feet stop at it
    float turn_deg;   // of the box, about the upright line through its centre
    bool walkable;    // its top is floor; on a grid, so is every cell under it
    FloorMarks marks; // only for a patch
    SpacePatch patch;
} SpaceObstacle;

Space *space_new(const Level *level);
void space_free(Space *space);
const Level *space_level(const Space *space);
// Each replaces a whole list. Later results depend on that list alone, never on earlier ones. Keep
// ids rising: on a mesh, a change then costs only the polygons that it touches.
void space_set_obstacles(Space *space, const SpaceObstacle *obstacles, size_t count);
void space_set_patches(Space *space, const SpaceObstacle *patches, size_t count);
// Ids must rise. A link with an end over SPACE_LINK_REACH_M from any floor is left unused.
void space_set_links(Space *space, const SpaceLink *links, size_t count);
#define SPACE_LINK_REACH_M 1.5f
// NULL if there is none.
const SpaceLink *space_link(const Space *space, uint16_t id);
// level_area, with the neighbours that this space's links and walkable boxes add. It lasts until
// they change.
const LevelArea *space_area(const Space *space, uint32_t index);

// A mesh has a floor for each class of size. This gives the space as a body of one size meets it,
// for use with any function below. Those that take a radius choose for themselves, if given the
// world's own space, but they can only assume the usual height.
const Space *space_for_size(const Space *space, float radius_m, float height_m);
// A body squeezes and stoops to these shares of its width and height.
#define SPACE_SQUEEZE 0.8f
#define SPACE_STOOP 0.75f

// The floor under a point: the one nearest to its z or, if `lowest`, the lowest. False in a wall,
// in an obstacle, or off the level.
bool space_floor(const Space *space, Vec3 at, bool lowest, Vec3 *floor);
// The nearest place within `range_m` where a body of that radius can stand.
bool space_nearest(const Space *space, Vec3 at, float radius_m, float range_m, Vec3 *found);
// Whether a body can walk the straight line.
bool space_straight(const Space *space, Vec3 from, Vec3 to, float radius_m);
// Where a body ends up that tries to move by `step`, sliding along what it meets. Never in a wall.
Vec3 space_slide(const Space *space, Vec3 from, Vec2 step, float radius_m);

// What a straight walk costs at these prices, in metres of plain floor. INFINITY if it enters
// forbidden floor. It does not look for walls.
float space_line_cost(const Space *space, Vec3 from, Vec3 to, const float *prices);
bool space_forbids(const Space *space, Vec3 at, const float *prices);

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

enum { SPACE_MAX_CORNERS = 16, SPACE_MAX_SHUNNED = 16 };

typedef struct {
    Vec3 from, to;
    float radius_m;
    uint32_t gates;                      // the SpaceGate bits that it may pass
    uint32_t shunned[SPACE_MAX_SHUNNED]; // gates known not to open, by id; 0 for none
    uint32_t max_steps;                  // 0 for no limit
    float height_m;                      // 0 for the usual
    Agility agility;
    const float *prices; // SPACE_MAX_MARKS of them, or NULL to go by length alone
    float max_length_m;  // if not 0, only a whole path that costs about this or less is wanted
    bool sound;          // the way of a noise, which on a grid only what muffles can stop
} SpaceRoute;

typedef enum {
    SPACE_PATH_FOUND,
    SPACE_PATH_PARTIAL,      // the goal cannot be reached; this ends at the nearest point that can
    SPACE_PATH_OUT_OF_STEPS, // ask again with more
    SPACE_PATH_BAD_START,    // `from` is in a wall
    SPACE_PATH_TOO_FAR,      // there is no whole path within `max_length_m`
} SpacePathStatus;

typedef struct {
    SpacePathStatus status;
    Vec3 corners[SPACE_MAX_CORNERS]; // smoothed, without the start
    // How each corner is reached from the one before: a LinkType, and a placed link's id or 0.
    // The first is always reached on foot.
    uint8_t link_types[SPACE_MAX_CORNERS];
    uint16_t link_ids[SPACE_MAX_CORNERS];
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

// Whether links could take a body from one point's island to another's, obstacles aside. It is far
// cheaper than a path, and true if in doubt.
bool space_joined(const Space *space, SpaceSearch *search, const SpaceRoute *route);
// Whether there is sure to be a way on foot. It takes no search, and is false if in doubt.
bool space_plainly_joined(const Space *space, const SpaceRoute *route);

// The way that a sound takes through openings, as its hearer meets it.
typedef struct {
    float length_m;
    Vec3 opening; // the last corner that it comes round; the source itself if there is none
} SpaceSound;

#define SPACE_AT_OPENING_M 2.0f // a hearer this near to an opening can tell what lies beyond it

// False if no way is as short as `most_m`, or none is found within a small budget of steps.
bool space_sound_way(const Space *space, SpaceSearch *search, Vec3 hearer, Vec3 source,
                     float most_m, SpaceSound *way);

// Changes when the obstacles that stop feet do, and depends on them alone. 0 if there are none.
uint32_t space_feet_hash(const Space *space);
// The same for links, patches and walkable boxes.
uint32_t space_ways_hash(const Space *space);

typedef struct {
    uint32_t obstacle; // its id
    bool passable;     // it is a gate that the route may be planned through
    float distance_m;  // how far the body gets before it touches
} SpaceBlock;

// The first obstacle that a body meets on the straight line of a route; false if there is none.
// With `through_gates`, gates that the route may pass are ignored. The level itself always is.
bool space_blocker(const Space *space, const SpaceRoute *route, bool through_gates,
                   SpaceBlock *block);
