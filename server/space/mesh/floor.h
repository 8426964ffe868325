// The baked polygons with their surface, and an index that finds those near a place. Zero a Floor,
// add its polygons, and join them. After that any number of threads may read it.
#pragma once

#include "space/mesh/nav.h"

// What is known of a baked polygon, and so of all its pieces.
typedef struct {
    Box box;
    float floor_m2;
    uint32_t first_triangle, triangle_count; // its surface, in detail
    uint32_t island, area; // one that a box adds has that box's own island, and no area
    uint32_t deck;         // the id of the walkable box whose top it is, or 0
    bool perch; // a place to step on, with no room to do more: a plank, a table, a box's top
} NavGround;

// Squares, each with the polygons whose boxes meet it.
typedef struct {
    float per_m;
    int columns, rows;
    uint32_t *starts, *members;
} FloorBuckets;

typedef struct {
    Nav nav;
    LIST(NavGround) grounds;
    LIST(Triangle) surface;

    // The first `indexed` polygons are the baked ones. The `added` after them have coarser buckets
    // of their own, and any more are tried one by one.
    Vec2 origin;
    FloorBuckets baked, later;
    uint32_t indexed, added;
} Floor;

typedef struct {
    const FloorBuckets *buckets;
    int first_column, first_row, last_column, last_row, column, row;
    uint32_t next, end;
    Box box;
    uint32_t late; // the next to try of those that are not indexed
} FloorWalk;

// Adds a polygon, either way round, unless it is not convex or has no area.
bool floor_add(Floor *floor, const Vec3 *corners, uint32_t count, const Triangle *surface,
               uint32_t triangle_count, bool perch);
// Once all are added: indexes and joins them. `rise_m` is the most that joined edges differ by.
// False if absurdly many lie over each other.
bool floor_join(Floor *floor, float bucket_m, float rise_m);
// Indexes afresh all that have been added since. Undo it before removing any, or freeing a copy.
void floor_index_added(Floor *floor);
void floor_forget_added(Floor *floor);
// Numbers the islands from 1, and returns how many there are.
uint32_t floor_find_islands(Floor *floor);
void floor_free(Floor *floor);
// The baked height, which is within a step of the true one.
float floor_height(const Floor *floor, uint32_t base, Vec2 at);
// Visits the baked polygons that may meet a box, some more than once, until it gives NAV_NONE.
FloorWalk floor_near(const Floor *floor, Box box);
// The same for a box that may cover much of the level, where it is quicker to try every polygon.
FloorWalk floor_near_wide(const Floor *floor, Box box);
uint32_t floor_next(const Floor *floor, FloorWalk *walk);
