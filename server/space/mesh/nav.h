// A floor as convex polygons joined by portals. The bake has already shrunk it by the walker's
// radius, so a body is a point on it. All its geometry is seen from above.
#pragma once

#include "base/list.h"
#include "space/mesh.h"

enum { NAV_MAX_CORNERS = 6 };
#define NAV_TOUCH_M 0.005f // things this near each other touch
#define NAV_NONE UINT32_MAX

// The stretch of an edge that another polygon shares, in the edge's own direction.
typedef struct {
    uint32_t to, edge;
    Vec2 a, b;
} NavPortal;

typedef struct {
    Vec3 corners[NAV_MAX_CORNERS]; // from +x towards +y; their heights are rough
    uint32_t count;
    uint32_t base; // the baked polygon that it is, or is a piece of
    uint32_t first_portal, portal_count;
    bool carved; // obstacles have cut it up, and these pieces stand in for it:
    uint32_t first_piece, piece_count;
    uint32_t gate_id; // for a piece that lies under a gate
    SpaceGate gate;
} NavPoly;

typedef struct {
    LIST(NavPoly) polys;
    LIST(NavPortal) portals;
} Nav;

// What is known of a baked polygon, and so of all its pieces.
typedef struct {
    Box box;
    float floor_m2;
    uint32_t first_triangle, triangle_count; // its surface, in detail
    uint32_t island, area;
} NavGround;

typedef struct {
    Nav nav;
    LIST(NavGround) grounds;
    LIST(Triangle) surface;

    // Squares, each with the polygons whose boxes meet it.
    Vec2 origin;
    float per_m;
    int columns, rows;
    uint32_t *starts, *members;
} Floor;

typedef struct {
    int first_column, first_row, last_column, last_row, column, row;
    uint32_t next, end;
} FloorWalk;

// nav.c
Box nav_box(const NavPoly *poly);
float nav_area(const NavPoly *poly);
Vec2 nav_middle(const NavPoly *poly);
Vec2 nav_segment_nearest(Vec2 a, Vec2 b, Vec2 at);
// `at` itself, if it is inside.
Vec2 nav_nearest(const NavPoly *poly, Vec2 at);
// Whether two polygons share a stretch of edge. Fills in all of the first's portal but `to`.
bool nav_shared_edge(const NavPoly *first, const NavPoly *second, NavPortal *portal);

static inline float nav_apart(Vec2 a, Vec2 b) {
    return vec2_length(vec2_sub(a, b));
}

static inline Vec3 nav_lift(Vec2 at, float z) {
    return (Vec3){at.x, at.y, z};
}

// floor.c. Adds a polygon, either way round, unless it is not convex or has no area.
bool floor_add(Floor *floor, const Vec3 *corners, uint32_t count, const Triangle *surface,
               uint32_t triangle_count);
// Once all are added: indexes and joins them. `rise_m` is the most that joined edges differ by.
// False if absurdly many lie over each other.
bool floor_join(Floor *floor, float bucket_m, float rise_m);
// Numbers the islands from 1, and returns how many there are.
uint32_t floor_find_islands(Floor *floor);
void floor_free(Floor *floor);
// The baked height, which is within a step of the true one.
float floor_height(const Floor *floor, uint32_t base, Vec2 at);
// Visits the baked polygons that may meet a box, some more than once, until it gives NAV_NONE.
FloorWalk floor_near(const Floor *floor, Box box);
uint32_t floor_next(const Floor *floor, FloorWalk *walk);

// floor_bytes.c. `key` is the plan's hash. Reading refuses polygons outside `bounds`, or wider than
// `widest_m`, and leaves what it has added for floor_free.
void floor_write(const Floor *floor, const bool *kept_islands, uint64_t key, Bytes *out);
bool floor_read(Floor *floor, Span bytes, uint64_t key, Box bounds, float widest_m);
