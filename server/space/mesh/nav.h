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
