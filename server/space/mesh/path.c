// Paths: Detour finds the polygons, a string is pulled tight through their portals, and its corners
// are eased off the walls.
#include "space/mesh/path.h"

#include "space/mesh/locate.h"
#include "space/mesh/walk.h"

// What each stage costs, in a budget's steps.
enum { STEPS_TO_START = 20, STEPS_PER_ROUND = 2, STEPS_PER_CORNER = 10 };

typedef struct {
    uint32_t poly;
    Vec2 at;
} Corner;

typedef struct {
    SpaceSearch search;
    DetourSearch *detour;
    LIST(uint32_t) corridor; // from the end back to the start
    LIST(Corner) corners;    // with the start
} MeshSearch;

SpaceSearch *mesh_search_new(const Space *space) {
    (void)space;
    MeshSearch *search = memory_new(1, sizeof *search);
    search->detour = detour_search_new();
    return &search->search;
}

void mesh_search_free(SpaceSearch *base) {
    MeshSearch *search = (MeshSearch *)base;
    detour_search_free(search->detour);
    LIST_FREE(search->corridor);
    LIST_FREE(search->corners);
    free(search);
}

static void bar_shunned(const MeshSpace *space, const SpaceRoute *route, bool barred) {
    const Nav *nav = &space->nav;
    for (size_t i = mesh_of(&space->space)->floor.grounds.count; i < nav->polys.count; i++)
        if (!mesh_may_enter(&nav->polys.items[i], route))
            detour_bar(space->detour, nav, (uint32_t)i, barred);
}

static DetourOutcome search_floor(const MeshSpace *space, MeshSearch *search,
                                  const SpaceRoute *route, const DetourRoute *ask, int *rounds) {
    bool shuns = false;
    for (int i = 0; i < SPACE_MAX_SHUNNED; i++)
        shuns |= route->shunned[i] && route->gates;
    for (int others = 0;
         !atomic_compare_exchange_weak(space->searching, &others, shuns ? -1 : others + 1);)
        others = shuns || others < 0 ? 0 : others;
    if (shuns)
        bar_shunned(space, route, true);
    DetourOutcome outcome = detour_search(search->detour, space->detour, ask, rounds);
    if (shuns)
        bar_shunned(space, route, false);
    atomic_fetch_add(space->searching, shuns ? 1 : -1);
    return outcome;
}

// The visit to the goal or, failing that, the one that came nearest; which then becomes the goal.
static uint32_t last_visit(const MeshSpace *space, const MeshSearch *search, bool reached, Vec3 to,
                           FloorPlace *goal) {
    const MeshLevel *level = mesh_of(&space->space);
    uint32_t best = 0, previous;
    float least = INFINITY;
    for (uint32_t visit = detour_visit_count(search->detour); visit; visit--) {
        uint32_t index = detour_visit(search->detour, visit, &previous);
        if (reached && index == goal->poly)
            return visit;
        if (reached)
            continue;
        const NavPoly *poly = &space->nav.polys.items[index];
        Vec2 near = nav_nearest(poly, vec3_flat(to));
        Vec3 at = nav_lift(near, floor_height(&level->floor, poly->base, near));
        float cost = mesh_remoteness(level, at, to);
        if (cost <= least && !poly->gate) {
            least = cost;
            best = visit;
            *goal = (FloorPlace){index, at, nav_apart(near, vec3_flat(to))};
        }
    }
    return best;
}

typedef struct {
    Corner corner;
    size_t stage; // of the corridor
} Side;

// The portal into a stage of the corridor. The goal stands in for one after the last.
static NavPortal portal_into(const Nav *nav, const MeshSearch *search, size_t stage, Vec2 goal) {
    size_t count = search->corridor.count;
    if (stage < count) {
        const NavPoly *poly = &nav->polys.items[search->corridor.items[count - stage]];
        for (uint32_t i = 0; i < poly->portal_count; i++)
            if (nav->portals.items[poly->first_portal + i].to ==
                search->corridor.items[count - stage - 1])
                return nav->portals.items[poly->first_portal + i];
    }
    return (NavPortal){search->corridor.items[0], 0, goal, goal};
}

// The funnel algorithm. Side 0 follows the portals' first ends, and side 1 their second.
static void pull_string(const Nav *nav, MeshSearch *search, Corner goal) {
    Corner apex = search->corners.items[0];
    Side sides[2] = {{apex, 0}, {apex, 0}};
    for (size_t stage = 1; stage <= search->corridor.count; stage++) {
        NavPortal portal = portal_into(nav, search, stage, goal.at);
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
            if (inward * vec2_cross(vec2_sub(sides[!side].corner.at, apex.at), way) <= 0 ||
                sides[!side].stage == stage) {
                sides[side] = (Side){{portal.to, end}, stage};
                continue;
            }
            sides[side] = sides[!side];
            apex = sides[side].corner;
            stage = sides[side].stage;
            LIST_PUSH(search->corners, apex);
            break;
        }
    }
    LIST_PUSH(search->corners, goal);
}

static bool in_view(const MeshSpace *space, Corner from, Corner to, const SpaceRoute *route) {
    const Nav *nav = &space->nav;
    const MeshLevel *level = mesh_of(&space->space);
    uint32_t end = nav_cross(nav, from.poly, from.at, to.at, route);
    if (end == NAV_NONE || end == to.poly)
        return end == to.poly;
    return fabsf(floor_height(&level->floor, nav->polys.items[end].base, to.at) -
                 floor_height(&level->floor, nav->polys.items[to.poly].base, to.at)) <
           0.6f * level->walker.height_m;
}

// Detour measures between the middles of portals, so its corridor can bend where nothing is in the
// way. Only the corners that will be handed out are worth the work.
static void drop_needless(const MeshSpace *space, MeshSearch *search) {
    Corner *corners = search->corners.items;
    size_t kept = 1;
    for (size_t i = 1; i < search->corners.count; i++) {
        corners[kept++] = corners[i];
        while (kept > 2 && kept <= SPACE_MAX_CORNERS + 3 &&
               in_view(space, corners[kept - 3], corners[kept - 1], NULL)) {
            corners[kept - 2] = corners[kept - 1];
            kept--;
        }
    }
    search->corners.count = kept;
}

// A body that aims at a wall's very corner scrapes it. One wider than the bake keeps further off.
static void ease(const MeshSpace *space, const SpaceRoute *route, Corner *corner) {
    float baked_m = mesh_of(&space->space)->walker.radius_m;
    Vec2 out = vec2_unit(vec2_add(vec2_unit(vec2_sub(corner->at, corner[-1].at)),
                                  vec2_unit(vec2_sub(corner->at, corner[1].at))));
    float by_m = baked_m / 4 + maths_clamp(route->radius_m - baked_m, 0, baked_m);
    Corner eased = {0, vec2_add(corner->at, vec2_scale(out, by_m))};
    eased.poly = nav_cross(&space->nav, corner->poly, corner->at, eased.at, NULL);
    if (eased.poly != NAV_NONE && in_view(space, corner[-1], eased, route) &&
        in_view(space, eased, corner[1], route))
        *corner = eased;
}

static void hand_out(const MeshSpace *space, MeshSearch *search, const SpaceRoute *route,
                     SpacePath *path) {
    Corner *corners = search->corners.items;
    path->end = route->from;
    for (size_t i = 1; i < search->corners.count; i++) {
        if (i <= SPACE_MAX_CORNERS && i + 1 < search->corners.count)
            ease(space, route, &corners[i]);
        Vec3 at = mesh_settle(mesh_of(&space->space), &space->nav.polys.items[corners[i].poly],
                              corners[i].at);
        path->length_m += vec3_distance(path->end, at);
        path->end = at;
        path->cut = path->count == SPACE_MAX_CORNERS;
        if (!path->cut)
            path->corners[path->count++] = at;
    }
    path->steps += STEPS_PER_CORNER * path->count;
}

// Fills in the corners after the first. False if the budget ran out.
static bool find_corners(const MeshSpace *space, MeshSearch *search, const SpaceRoute *route,
                         FloorPlace start, FloorPlace goal, SpacePath *path) {
    Corner end = {goal.poly, vec3_flat(goal.at)};
    if (start.poly == goal.poly || in_view(space, search->corners.items[0], end, NULL)) {
        LIST_PUSH(search->corners, end);
        return true;
    }
    uint32_t allowed = route->max_steps ? 1 + route->max_steps / STEPS_PER_ROUND : INT32_MAX;
    DetourRoute ask = {start.poly, goal.poly,    start.at,
                       goal.at,    route->gates, allowed < INT32_MAX ? (int)allowed : INT32_MAX};
    int rounds;
    DetourOutcome outcome = search_floor(space, search, route, &ask, &rounds);
    path->steps += STEPS_PER_ROUND * (uint32_t)rounds;
    if (outcome == DETOUR_OUT_OF_ROUNDS)
        return false;
    if (outcome == DETOUR_UNREACHED)
        path->status = SPACE_PATH_PARTIAL;
    search->corridor.count = 0;
    uint32_t visit = last_visit(space, search, outcome == DETOUR_REACHED, route->to, &goal);
    while (visit && search->corridor.count < DETOUR_MAX_VISITS) {
        uint32_t index = detour_visit(search->detour, visit, &visit);
        LIST_PUSH(search->corridor, index);
        if (space->nav.polys.items[index].gate)
            path->gate = space->nav.polys.items[index].gate_id;
    }
    pull_string(&space->nav, search, (Corner){goal.poly, vec3_flat(goal.at)});
    drop_needless(space, search);
    return true;
}

// Whether a place is as near to a point as a body can stand, and not just the best that can be had.
static bool arrives(const Space *space, FloorPlace goal, Vec3 to) {
    const MeshLevel *level = mesh_of(space);
    FloorPlace meant;
    Vec3 floor;
    return goal.away_m <= level->margin_m && mesh_real_floor(level, to, false, &meant) &&
           fabsf(meant.at.z - goal.at.z) < 0.6f * level->walker.height_m &&
           (goal.away_m <= NAV_TOUCH_M || mesh_floor(space, to, false, &floor));
}

void mesh_path(const Space *base, SpaceSearch *scratch, const SpaceRoute *route, SpacePath *path) {
    const float rescue_m = 8;
    const MeshSpace *space = (const MeshSpace *)base;
    const MeshLevel *level = mesh_of(base);
    MeshSearch *search = (MeshSearch *)scratch;
    FloorPlace under, start, goal;
    path->steps = STEPS_TO_START;
    path->end = route->from;
    path->status = SPACE_PATH_BAD_START;
    if (!mesh_real_floor(level, route->from, false, &under))
        return;
    uint32_t island = level->floor.grounds.items[under.poly].island;
    if (!mesh_find(level, &space->nav, (FloorQuery){under.at, rescue_m, island}, &start))
        return;
    bool aimed =
        mesh_find(level, &space->nav, (FloorQuery){route->to, INFINITY, island, route}, &goal);
    // A gate is no place to end up by default: it may be the only thing near a goal behind it.
    if (aimed && goal.away_m > level->margin_m && space->nav.polys.items[goal.poly].gate)
        mesh_find(level, &space->nav, (FloorQuery){route->to, INFINITY, island}, &goal);
    goal = aimed ? goal : start;
    path->status = aimed && arrives(base, goal, route->to) ? SPACE_PATH_FOUND : SPACE_PATH_PARTIAL;
    search->corners.count = 0;
    LIST_PUSH(search->corners, (Corner){start.poly, vec3_flat(start.at)});
    if (find_corners(space, search, route, start, goal, path))
        hand_out(space, search, route, path);
    else
        path->status = SPACE_PATH_OUT_OF_STEPS;
}
