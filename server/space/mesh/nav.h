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
    FloorMarks marks;
    Box box; // of its corners
} NavPoly;

typedef struct {
    LIST(NavPoly) polys;
    LIST(NavPortal) portals;
} Nav;

Box nav_box(const NavPoly *poly);
float nav_area(const NavPoly *poly);
Vec2 nav_middle(const NavPoly *poly);
Vec2 nav_segment_nearest(Vec2 a, Vec2 b, Vec2 at);
// `at` itself, if it is inside.
Vec2 nav_nearest(const NavPoly *poly, Vec2 at);
// Whether two polygons share a stretch of edge. Fills in all of the first's portal but `to`.
bool nav_shared_edge(const NavPoly *first, const NavPoly *second, NavPortal *portal);

// Calls `visit` for each stretch of a polygon's edges that no portal covers. The outside is on the
// side that (along.y, -along.x) points to. `visit` may add polygons.
typedef void NavWallVisitor(void *context, Vec2 start, Vec2 along, float length_m);
void nav_each_wall(const Nav *nav, uint32_t index, NavWallVisitor *visit, void *context);

// What has become of a baked polygon: itself, or its pieces.
typedef struct {
    uint32_t first, end;
} NavPieces;

static inline NavPieces nav_pieces(const Nav *nav, uint32_t base) {
    const NavPoly *poly = &nav->polys.items[base];
    return poly->carved ? (NavPieces){poly->first_piece, poly->first_piece + poly->piece_count}
                        : (NavPieces){base, base + 1};
}

// Which of those holds a point of the baked polygon; NAV_NONE if it has been cut away.
uint32_t nav_piece_at(const Nav *nav, uint32_t base, Vec2 at);

static inline float nav_apart(Vec2 a, Vec2 b) {
    return vec2_length(vec2_sub(a, b));
}

static inline Vec3 nav_lift(Vec2 at, float z) {
    return (Vec3){at.x, at.y, z};
}
