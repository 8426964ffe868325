// Paths: where a route starts and ends on the floor, and its walks and links in order.
#include "space/mesh/path.h"

#include "space/mesh/corners.h"
#include "space/mesh/hops.h"
#include "space/mesh/locate.h"
#include "space/mesh/search.h"
#include "space/mesh/walk.h"

enum { STEPS_TO_START = 20 };

typedef struct {
    SpaceSearch search;
    Visits visits;
    LIST(uint32_t) trail; // of visits, from the end back to the start
    Corridor corridor;
} MeshSearch;

SpaceSearch *mesh_search_new(const Space *space) {
    (void)space;
    MeshSearch *search = memory_new(1, sizeof *search);
    return &search->search;
}

void mesh_search_free(SpaceSearch *base) {
    MeshSearch *search = (MeshSearch *)base;
    mesh_visits_free(&search->visits);
    LIST_FREE(search->trail);
    LIST_FREE(search->corridor.polys);
    LIST_FREE(search->corridor.corners);
    free(search);
}

static Corner corner_of(FloorPlace place) {
    return (Corner){place.poly, vec3_flat(place.at)};
}

static void follow_trail(MeshSearch *scratch, const FloorSearch *search, SpacePath *path) {
    const MeshSpace *space = search->space;
    const Visit *visits = scratch->visits.visits.items;
    Corridor *corridor = &scratch->corridor;
    scratch->trail.count = 0;
    for (uint32_t at = search->last; at; at = visits[at].parent)
        LIST_PUSH(scratch->trail, at);
    Corner start = corner_of(search->start);
    LIST_PUSH(corridor->polys, start.poly);
    while (scratch->trail.count) {
        const Visit *visit = &visits[scratch->trail.items[--scratch->trail.count]];
        const NavPoly *poly = &space->nav.polys.items[visit->poly];
        if (visit->by) {
            mesh_add_corners(space, corridor, search->route, start,
                             (Corner){visits[visit->parent].poly, vec3_flat(visit->by->from)},
                             path);
            path_add_corner(path, visit->by->to, visit->by);
            start = (Corner){visit->poly, vec3_flat(visit->by->to)};
            corridor->polys.count = 0;
        }
        LIST_PUSH(corridor->polys, visit->poly);
        if (poly->gate && !path->gate)
            path->gate = poly->gate_id;
    }
    mesh_add_corners(space, corridor, search->route, start, corner_of(search->goal), path);
}

static uint32_t island_of(const MeshSpace *space, FloorPlace place) {
    return space->view.floor.grounds.items[space->nav.polys.items[place.poly].base].island;
}

// Whether the search's goal is as near to the floor that was meant as a body can stand, and not
// just the best that can be had: the side of a crate, or the edge of a fire.
static bool arrives(const FloorSearch *search, FloorPlace meant, const float *prices) {
    const MeshLevel *level = &search->space->view;
    const Space *space = &search->space->space;
    FloorPlace goal = search->goal;
    Vec3 floor;
    // The floor beside a table is not the table.
    bool joined = island_of(search->space, goal) == level->floor.grounds.items[meant.poly].island;
    return goal.away_m <= level->margin_m &&
           fabsf(meant.at.z - goal.at.z) <
               (joined ? 0.6f * level->walker.height_m : mesh_step_m(level)) &&
           (goal.away_m <= NAV_TOUCH_M ||
            (mesh_floor(space, meant.at, false, &floor) &&
             (!prices || mesh_line_cost(space, goal.at, meant.at, prices) < INFINITY)));
}

static const uint8_t *survey(FloorSearch *search) {
    if (!search->islands)
        search->islands = mesh_survey(&search->space->space, search->owner, &search->route->agility,
                                      island_of(search->space, search->start), &search->steps);
    return search->islands;
}

static bool may_reach(FloorSearch *search, uint32_t island) {
    return island == island_of(search->space, search->start) ||
           survey(search)[island] & ISLAND_REACHED;
}

// The goal's own place if that may be within reach, and otherwise the nearest that is.
static void choose_goal(FloorSearch *search) {
    const MeshSpace *space = search->space;
    const SpaceRoute *route = search->route;
    const MeshLevel *level = &space->view;
    bool escapes = price_of(route->prices, space->nav.polys.items[search->start.poly].marks) ==
                   SPACE_ESCAPE_PRICE;
    FloorQuery query = {
        .range_m = INFINITY, .route = route, .prices = escapes ? NULL : route->prices};
    // A goal in the air, or by a ledge, belongs to the floor that it is over.
    FloorPlace meant;
    bool on_floor = mesh_real_floor(level, route->to, false, &meant);
    query.at = meant.at;
    search->whole = on_floor && may_reach(search, level->floor.grounds.items[meant.poly].island) &&
                    mesh_find(level, &space->nav, query, &search->goal) &&
                    arrives(search, meant, query.prices) &&
                    may_reach(search, island_of(space, search->goal));
    if (search->whole)
        return;
    // A gate is no place to end up by default: it may be the only thing near a goal behind it.
    query = (FloorQuery){route->to, INFINITY, .islands = survey(search), .prices = query.prices};
    if (mesh_find(level, &space->nav, query, &search->goal))
        search->whole = on_floor && arrives(search, meant, query.prices);
    else
        search->goal = search->start;
}

// Whether the goal is in plain view, over floor that is as cheap as any.
static bool is_straight(const FloorSearch *search) {
    Corner start = corner_of(search->start), goal = corner_of(search->goal);
    const float *prices = search->route->prices;
    return search->whole &&
           (start.poly == goal.poly ||
            (mesh_in_view(search->space, start, goal, NULL) &&
             (!prices || nav_line_price(&search->space->nav, start.poly, start.at, goal.at,
                                        prices) <= 1.001f * price_least(prices))));
}

void mesh_path(const Space *base, SpaceSearch *scratch, const SpaceRoute *route, SpacePath *path) {
    const float rescue_m = 8;
    const MeshSpace *space = (const MeshSpace *)base;
    const MeshLevel *level = &space->view;
    MeshSearch *own = (MeshSearch *)scratch;
    FloorSearch search = {space, route, scratch};
    FloorPlace under;
    path->steps = STEPS_TO_START;
    path->end = route->from;
    path->status = SPACE_PATH_BAD_START;
    if (!mesh_real_floor(level, route->from, false, &under) ||
        !mesh_find(level, &space->nav,
                   (FloorQuery){under.at, rescue_m,
                                under.poly < level->floor.indexed
                                    ? level->floor.grounds.items[under.poly].island
                                    : 0},
                   &search.start))
        return;
    mesh_leave_forbidden(level, &space->nav, route->prices, &search.start);
    choose_goal(&search);
    own->corridor.polys.count = 0;
    if (is_straight(&search)) {
        path->status = SPACE_PATH_FOUND;
        mesh_add_corners(space, &own->corridor, route, corner_of(search.start),
                         corner_of(search.goal), path);
    } else {
        path->status = route->max_length_m > 0 && !search.whole
                           ? SPACE_PATH_TOO_FAR
                           : mesh_search(&own->visits, &search);
        if (path->status == SPACE_PATH_FOUND || path->status == SPACE_PATH_PARTIAL)
            follow_trail(own, &search, path);
    }
    path->steps += search.steps;
}
