#include "space/mesh/corners.h"

#include "space/mesh/locate.h"
#include "space/mesh/walk.h"

enum { STEPS_PER_CORNER = 10 };

typedef struct {
    Corner corner;
    size_t stage; // of the corridor
} Side;

// The portal into a stage of the corridor. The goal stands in for one after the last.
static NavPortal portal_into(const Nav *nav, const Corridor *corridor, size_t stage, Vec2 goal) {
    size_t count = corridor->polys.count;
    if (stage < count) {
        const NavPoly *poly = &nav->polys.items[corridor->polys.items[stage - 1]];
        for (uint32_t i = 0; i < poly->portal_count; i++)
            if (nav->portals.items[poly->first_portal + i].to == corridor->polys.items[stage])
                return nav->portals.items[poly->first_portal + i];
    }
    return (NavPortal){corridor->polys.items[count - 1], 0, goal, goal};
}

// The funnel algorithm. Side 0 follows the portals' first ends, and side 1 their second.
static void pull_string(const Nav *nav, Corridor *corridor, Corner goal) {
    Corner apex = corridor->corners.items[0];
    Side sides[2] = {{apex, 0}, {apex, 0}};
    for (size_t stage = 1; stage <= corridor->polys.count; stage++) {
        NavPortal portal = portal_into(nav, corridor, stage, goal.at);
        // A portal that the apex lies on holds the string no further.
        if (nav_apart(nav_segment_nearest(portal.a, portal.b, apex.at), apex.at) <= NAV_TOUCH_M) {
            sides[0] = sides[1] = (Side){apex, stage};
            continue;
        }
        for (int side = 0; side < 2; side++) {
            Vec2 end = side ? portal.b : portal.a, way = vec2_sub(end, apex.at);
            float inward = side ? -1 : 1;
            if (inward * vec2_cross(vec2_sub(sides[side].corner.at, apex.at), way) < 0)
                continue;
            if (inward * vec2_cross(vec2_sub(sides[!side].corner.at, apex.at), way) <= 0) {
                sides[side] = (Side){{portal.to, end}, stage};
                continue;
            }
            sides[side] = sides[!side];
            apex = sides[side].corner;
            stage = sides[side].stage;
            LIST_PUSH(corridor->corners, apex);
            break;
        }
    }
    LIST_PUSH(corridor->corners, goal);
}

bool mesh_in_view(const MeshSpace *space, Corner from, Corner to, const SpaceRoute *route) {
    const Nav *nav = &space->nav;
    const MeshLevel *level = mesh_of(&space->space);
    uint32_t end = nav_cross(nav, from.poly, from.at, to.at, route);
    if (end == NAV_NONE || end == to.poly)
        return end == to.poly;
    return fabsf(floor_height(&level->floor, nav->polys.items[end].base, to.at) -
                 floor_height(&level->floor, nav->polys.items[to.poly].base, to.at)) <
           0.6f * level->walker.height_m;
}

static float leg_cost(const MeshSpace *space, const SpaceRoute *route, Corner from, Corner to) {
    return nav_apart(from.at, to.at) *
           nav_line_price(&space->nav, from.poly, from.at, to.at, route->prices);
}

// Whether to go from the first corner to the third costs no more than by the second.
static bool is_no_dearer(const MeshSpace *space, const SpaceRoute *route, const Corner *three) {
    if (!route->prices)
        return true;
    float direct = leg_cost(space, route, three[0], three[2]);
    return direct < INFINITY && direct <= 1.001f * (leg_cost(space, route, three[0], three[1]) +
                                                    leg_cost(space, route, three[1], three[2]));
}

// A search enters each polygon by one portal only, so its corridor can bend where nothing is in the
// way. Only the corners that will be handed out are worth the work.
static void drop_needless(const MeshSpace *space, const SpaceRoute *route, Corridor *corridor) {
    Corner *corners = corridor->corners.items;
    size_t kept = 1;
    for (size_t i = 1; i < corridor->corners.count; i++) {
        corners[kept++] = corners[i];
        while (kept > 2 && kept <= SPACE_MAX_CORNERS + 3 &&
               mesh_in_view(space, corners[kept - 3], corners[kept - 1], NULL) &&
               is_no_dearer(space, route, &corners[kept - 3])) {
            corners[kept - 2] = corners[kept - 1];
            kept--;
        }
    }
    corridor->corners.count = kept;
}

// A body that aims at a wall's very corner scrapes it. One wider than the bake keeps further off.
static void ease(const MeshSpace *space, const SpaceRoute *route, Corner *corner) {
    float baked_m = mesh_of(&space->space)->walker.radius_m;
    Vec2 out = vec2_unit(vec2_add(vec2_unit(vec2_sub(corner->at, corner[-1].at)),
                                  vec2_unit(vec2_sub(corner->at, corner[1].at))));
    float by_m = baked_m / 4 + maths_clamp(route->radius_m - baked_m, 0, baked_m);
    Corner eased = {0, vec2_add(corner->at, vec2_scale(out, by_m))};
    eased.poly = nav_cross(&space->nav, corner->poly, corner->at, eased.at, NULL);
    if (eased.poly == NAV_NONE)
        return;
    eased.at = nav_nearest(&space->nav.polys.items[eased.poly], eased.at);
    if (mesh_in_view(space, corner[-1], eased, route) &&
        mesh_in_view(space, eased, corner[1], route) &&
        (!route->prices ||
         leg_cost(space, route, corner[-1], eased) + leg_cost(space, route, eased, corner[1]) <
             INFINITY))
        *corner = eased;
}

void mesh_add_corners(const MeshSpace *space, Corridor *corridor, const SpaceRoute *route,
                      Corner start, Corner end, SpacePath *path) {
    corridor->corners.count = 0;
    LIST_PUSH(corridor->corners, start);
    pull_string(&space->nav, corridor, end);
    drop_needless(space, route, corridor);
    Corner *corners = corridor->corners.items;
    for (size_t i = 1; i < corridor->corners.count; i++) {
        if (path->count < SPACE_MAX_CORNERS && i + 1 < corridor->corners.count)
            ease(space, route, &corners[i]);
        path->steps += path->cut ? 0 : STEPS_PER_CORNER;
        path_add_corner(
            path,
            mesh_settle(&space->view, &space->nav.polys.items[corners[i].poly], corners[i].at),
            NULL);
    }
}
