// Short walks over the floor. Both kinds spread through every portal that they touch, rather than
// follow one ray, so that grazing a corner or running along an edge needs no special case.
#include "space/mesh/walk.h"

#include "space/mesh/locate.h"

enum { FRONT = 64, MAX_POLYS = 8192 };

typedef struct {
    uint32_t polys[FRONT]; // the latest found, as a ring
    uint32_t next, count;
} Front;

static void offer(Front *front, uint32_t poly) {
    for (uint32_t i = 0; i < front->count && i < FRONT; i++)
        if (front->polys[i] == poly)
            return;
    if (front->count - front->next < FRONT)
        front->polys[front->count++ % FRONT] = poly;
}

static bool is_near(Vec2 a, Vec2 b, Vec2 at, float within_m) {
    Vec2 gap = vec2_sub(nav_segment_nearest(a, b, at), at);
    return vec2_dot(gap, gap) <= within_m * within_m;
}

static bool straddles(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    Vec2 way = vec2_sub(b, a);
    float first = vec2_cross(way, vec2_sub(c, a)), second = vec2_cross(way, vec2_sub(d, a));
    return (first < 0 && second > 0) || (first > 0 && second < 0);
}

// Whether c and d are both well to one side of the line through a and b.
static bool stay_aside(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    Vec2 way = vec2_sub(b, a);
    float first = vec2_cross(way, vec2_sub(c, a)), second = vec2_cross(way, vec2_sub(d, a));
    float least = 2 * NAV_TOUCH_M * (fabsf(way.x) + fabsf(way.y));
    return maths_min(first, second) > least || maths_max(first, second) < -least;
}

static bool touches(const NavPortal *portal, Vec2 from, Vec2 to) {
    if (stay_aside(from, to, portal->a, portal->b)) // as most do
        return false;
    return (straddles(from, to, portal->a, portal->b) &&
            straddles(portal->a, portal->b, from, to)) ||
           is_near(from, to, portal->a, NAV_TOUCH_M) || is_near(from, to, portal->b, NAV_TOUCH_M) ||
           is_near(portal->a, portal->b, from, NAV_TOUCH_M) ||
           is_near(portal->a, portal->b, to, NAV_TOUCH_M);
}

uint32_t nav_cross(const Nav *nav, uint32_t start, Vec2 from, Vec2 to, const SpaceRoute *route) {
    Box goal = box_widened((Box){nav_lift(to, 0), nav_lift(to, 0)}, 2 * NAV_TOUCH_M);
    Front front;
    front.next = front.count = 0;
    offer(&front, start);
    while (front.next < front.count && front.next < MAX_POLYS) {
        uint32_t index = front.polys[front.next++ % FRONT];
        const NavPoly *poly = &nav->polys.items[index];
        if (boxes_touch(goal, poly->box) && nav_apart(nav_nearest(poly, to), to) <= NAV_TOUCH_M)
            return index;
        for (uint32_t i = 0; i < poly->portal_count; i++) {
            const NavPortal *portal = &nav->portals.items[poly->first_portal + i];
            if (touches(portal, from, to) && mesh_may_enter(&nav->polys.items[portal->to], route))
                offer(&front, portal->to);
        }
    }
    return NAV_NONE;
}

// The share of a line that lies in a polygon, which is grown by a hair or shrunk by one.
static float share_in(const NavPoly *poly, Vec2 from, Vec2 to, float grown_m) {
    float first = 0, last = 1;
    for (uint32_t i = 0, before = poly->count - 1; i < poly->count; before = i++) {
        Vec2 a = vec3_flat(poly->corners[before]),
             way = vec2_unit(vec3_toward(poly->corners[before], poly->corners[i]));
        float start = vec2_cross(way, vec2_sub(from, a)) + grown_m,
              end = vec2_cross(way, vec2_sub(to, a)) + grown_m;
        if (start < 0 && end < 0)
            return 0;
        first = start < 0 ? maths_max(first, start / (start - end)) : first;
        last = end < 0 ? maths_min(last, start / (start - end)) : last;
    }
    return maths_max(last - first, 0);
}

float nav_line_price(const Nav *nav, uint32_t start, Vec2 from, Vec2 to, const float *prices) {
    float first = price_of(prices, nav->polys.items[start].marks);
    float sum = 0, shares = 0;
    Front front;
    front.next = front.count = 0;
    offer(&front, start);
    while (front.next < front.count && front.next < MAX_POLYS) {
        const NavPoly *poly = &nav->polys.items[front.polys[front.next++ % FRONT]];
        float share = share_in(poly, from, to, NAV_TOUCH_M / 5),
              price = price_of(prices, poly->marks);
        if (!price_forbids(first, price)) {
            sum += share * price;
            shares += share;
        } else if (share_in(poly, from, to, -NAV_TOUCH_M) > 0) {
            return INFINITY;
        }
        for (uint32_t i = 0; i < poly->portal_count; i++)
            if (touches(&nav->portals.items[poly->first_portal + i], from, to))
                offer(&front, nav->portals.items[poly->first_portal + i].to);
    }
    // A line along an edge lies in both polygons, so the shares can add up to more than one.
    return shares > 0 ? sum / shares : first;
}

float mesh_line_cost(const Space *space, Vec3 from, Vec3 to, const float *prices) {
    const Nav *nav = &((const MeshSpace *)space)->nav;
    const MeshLevel *level = mesh_of(space);
    FloorPlace start;
    if (!mesh_find(level, nav, (FloorQuery){from, level->margin_m}, &start))
        return vec3_distance(from, to);
    mesh_leave_forbidden(level, nav, prices, &start);
    return vec3_distance(from, to) *
           nav_line_price(nav, start.poly, vec3_flat(start.at), vec3_flat(to), prices);
}

void nav_slide(const Nav *nav, uint32_t *start, Vec2 *at, Vec2 to) {
    Vec2 middle = vec2_scale(vec2_add(*at, to), 0.5f);
    float least = nav_apart(*at, to), reach_m = least / 2 + NAV_TOUCH_M;
    Front front;
    front.next = front.count = 0;
    offer(&front, *start);
    while (front.next < front.count && front.next < FRONT && least > 0) {
        uint32_t index = front.polys[front.next++];
        const NavPoly *poly = &nav->polys.items[index];
        Vec2 near = nav_nearest(poly, to);
        // Beyond the circle on the step lie points that are further away than a step.
        if (nav_apart(near, to) < least && nav_apart(near, middle) <= reach_m) {
            least = nav_apart(near, to);
            *start = index;
            *at = near;
        }
        for (uint32_t i = 0; i < poly->portal_count && least > 0 && front.count < FRONT; i++) {
            const NavPortal *portal = &nav->portals.items[poly->first_portal + i];
            if (is_near(portal->a, portal->b, middle, reach_m) &&
                mesh_may_enter(&nav->polys.items[portal->to], NULL))
                offer(&front, portal->to);
        }
    }
}

bool mesh_straight(const Space *space, Vec3 from, Vec3 to, float radius_m) {
    (void)radius_m; // space.c has chosen the floor by it
    const MeshLevel *level = mesh_of(space);
    const Nav *nav = &((const MeshSpace *)space)->nav;
    FloorPlace start, meant;
    if (!(vec3_length(to) < 1e7f) ||
        !mesh_find(level, nav, (FloorQuery){from, level->margin_m}, &start))
        return false;
    uint32_t end = nav_cross(nav, start.poly, vec3_flat(start.at), vec3_flat(to), NULL);
    if (end == NAV_NONE)
        return false;
    // The walk may have ended over or under `to`.
    float z = floor_height(&level->floor, nav->polys.items[end].base, vec3_flat(to));
    return fabsf(z - to.z) <= level->walker.climb_m || !mesh_real_floor(level, to, false, &meant) ||
           fabsf(z - meant.at.z) < 0.6f * level->walker.height_m;
}

Vec3 mesh_slide(const Space *space, Vec3 from, Vec2 step, float radius_m) {
    (void)radius_m;
    const float rescue_m = 8, longest_m = 1000;
    const MeshLevel *level = mesh_of(space);
    const Nav *nav = &((const MeshSpace *)space)->nav;
    float length = vec2_length(step);
    FloorPlace place;
    if (!(length > 0 && length < longest_m) ||
        !mesh_find(level, nav, (FloorQuery){from, rescue_m}, &place))
        return from;
    // One that was put too near a wall, or had a door shut on it, first walks back onto the floor.
    if (place.away_m > length + NAV_TOUCH_M) {
        Vec3 to = vec3_shift(from, vec2_scale(vec3_toward(from, place.at), length / place.away_m));
        float slack_m = level->walker.climb_m + level->facts.cell_m;
        mesh_drop(&level->level, vec3_raise(to, slack_m), 2 * slack_m, &to.z);
        return to;
    }
    // No part is long enough to get round the end of a wall.
    int parts = 1 + maths_floor(length / level->walker.radius_m);
    Vec2 at = vec3_flat(place.at);
    step = vec2_scale(step, (1 - maths_min(place.away_m / length, 1)) / (float)parts);
    for (int i = 0; i < parts; i++)
        nav_slide(nav, &place.poly, &at, vec2_add(at, step));
    return mesh_settle(level, &nav->polys.items[place.poly], at);
}
