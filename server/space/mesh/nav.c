// The geometry of single polygons.
#include "space/mesh/nav.h"

Box nav_box(const NavPoly *poly) {
    Box box = BOX_EMPTY;
    for (uint32_t i = 0; i < poly->count; i++)
        box = box_with(box, poly->corners[i]);
    return box;
}

float nav_area(const NavPoly *poly) {
    float twice = 0;
    for (uint32_t i = 2; i < poly->count; i++)
        twice += vec2_cross(vec3_toward(poly->corners[0], poly->corners[i - 1]),
                            vec3_toward(poly->corners[0], poly->corners[i]));
    return twice / 2;
}

Vec2 nav_middle(const NavPoly *poly) {
    Vec2 sum = {0, 0};
    for (uint32_t i = 0; i < poly->count; i++)
        sum = vec2_add(sum, vec3_flat(poly->corners[i]));
    return vec2_scale(sum, 1 / (float)poly->count);
}

Vec2 nav_segment_nearest(Vec2 a, Vec2 b, Vec2 at) {
    Vec2 way = vec2_sub(b, a);
    float along = vec2_dot(vec2_sub(at, a), way), whole = vec2_dot(way, way);
    return along <= 0 ? a : along >= whole ? b : vec2_add(a, vec2_scale(way, along / whole));
}

Vec2 nav_nearest(const NavPoly *poly, Vec2 at) {
    Vec2 best = at, a = vec3_flat(poly->corners[poly->count - 1]);
    float least = INFINITY;
    for (uint32_t i = 0; i < poly->count; i++) {
        Vec2 b = vec3_flat(poly->corners[i]);
        if (vec2_cross(vec2_sub(b, a), vec2_sub(at, a)) < 0) {
            Vec2 near = nav_segment_nearest(a, b, at), gap = vec2_sub(near, at);
            if (vec2_dot(gap, gap) < least) {
                least = vec2_dot(gap, gap);
                best = near;
            }
        }
        a = b;
    }
    return best;
}

// Whether c and d lie on the line through a and b.
static bool in_line(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    Vec2 way = vec2_sub(b, a);
    float most = NAV_TOUCH_M * NAV_TOUCH_M * vec2_dot(way, way);
    float first = vec2_cross(way, vec2_sub(c, a)), second = vec2_cross(way, vec2_sub(d, a));
    return first * first <= most && second * second <= most;
}

static bool overlap(Vec2 a, Vec2 b, Vec2 c, Vec2 d, NavPortal *portal) {
    Vec2 way = vec2_sub(b, a), other = vec2_sub(d, c);
    if (vec2_dot(way, other) >= 0)
        return false;
    // The longer edge's direction is the surer one.
    if (!(vec2_dot(way, way) >= vec2_dot(other, other) ? in_line(a, b, c, d) : in_line(c, d, a, b)))
        return false;
    portal->a = nav_segment_nearest(a, b, d);
    portal->b = nav_segment_nearest(a, b, c);
    return nav_apart(portal->a, portal->b) > NAV_TOUCH_M;
}

bool nav_shared_edge(const NavPoly *first, const NavPoly *second, NavPortal *portal) {
    bool found = false;
    for (uint32_t i = 0; i < first->count; i++) {
        Vec2 a = vec3_flat(first->corners[i]),
             b = vec3_flat(first->corners[(i + 1) % first->count]);
        for (uint32_t j = 0, last = second->count - 1; j < second->count; last = j++) {
            NavPortal part = {.edge = i};
            if (overlap(a, b, vec3_flat(second->corners[last]), vec3_flat(second->corners[j]),
                        &part) &&
                (!found || nav_apart(part.a, part.b) > nav_apart(portal->a, portal->b))) {
                *portal = part;
                found = true;
            }
        }
    }
    return found;
}

void nav_each_wall(const Nav *nav, uint32_t index, NavWallVisitor *visit, void *context) {
    NavPoly poly = nav->polys.items[index];
    for (uint32_t edge = 0; edge < poly.count; edge++) {
        Vec2 a = vec3_flat(poly.corners[edge]),
             b = vec3_flat(poly.corners[(edge + 1) % poly.count]);
        Vec2 along = vec2_unit(vec2_sub(b, a));
        for (float length = nav_apart(a, b), done = 0; done < length;) {
            float start = length, end = length;
            for (uint32_t i = 0; i < poly.portal_count; i++) {
                const NavPortal *portal = &nav->portals.items[poly.first_portal + i];
                if (portal->edge == edge && nav_apart(a, portal->b) > done &&
                    nav_apart(a, portal->a) < start) {
                    start = nav_apart(a, portal->a);
                    end = nav_apart(a, portal->b);
                }
            }
            if (start > done + NAV_TOUCH_M)
                visit(context, vec2_add(a, vec2_scale(along, done)), along, start - done);
            done = end;
        }
    }
}

uint32_t nav_piece_at(const Nav *nav, uint32_t base, Vec2 at) {
    if (!nav->polys.items[base].carved)
        return base;
    for (NavPieces pieces = nav_pieces(nav, base); pieces.first < pieces.end; pieces.first++)
        if (nav_apart(nav_nearest(&nav->polys.items[pieces.first], at), at) <= NAV_TOUCH_M)
            return pieces.first;
    return NAV_NONE;
}
