#include "space/mesh/search.h"

#include "space/mesh/hops.h"
#include "space/mesh/locate.h"

enum { STEPS_PER_VISIT = 2 };
#define GATE_PRICE 3 // dear enough that a path goes through a gate, and does not just brush past it

typedef struct {
    Visits *scratch;
    FloorSearch *search;
    const Nav *nav;
    Vec3 aim;
    float least_price;
} Hunt;

void mesh_visits_free(Visits *scratch) {
    LIST_FREE(scratch->visits);
    LIST_FREE(scratch->visit_of);
    LIST_FREE(scratch->frontier.heap);
}

static Visit *visit_to(const Visits *scratch, uint32_t poly) {
    uint32_t index = scratch->visit_of.items[poly];
    return index < scratch->visits.count && scratch->visits.items[index].poly == poly
               ? &scratch->visits.items[index]
               : NULL;
}

// Two ways into a polygon end in different places, so they are compared by their estimates.
static void offer(const Hunt *hunt, Visit visit) {
    Visits *scratch = hunt->scratch;
    visit.estimate_m = visit.cost_m + hunt->least_price * vec3_distance(visit.at, hunt->aim);
    Visit *known = visit_to(scratch, visit.poly);
    if (known && (known->closed || known->estimate_m <= visit.estimate_m))
        return;
    if (known) {
        *known = visit;
    } else {
        scratch->visit_of.items[visit.poly] = (uint32_t)scratch->visits.count;
        LIST_PUSH(scratch->visits, visit);
    }
    frontier_add(&scratch->frontier, visit.estimate_m, scratch->visit_of.items[visit.poly]);
}

// The point of a portal that makes the way from `from` to `to` through it shortest.
static Vec3 crossing(const NavPoly *poly, const NavPortal *portal, Vec3 from, Vec3 to) {
    Vec2 way = vec2_sub(portal->b, portal->a);
    Vec2 near = vec2_sub(vec3_flat(from), portal->a), far = vec2_sub(vec3_flat(to), portal->a);
    float before = fabsf(vec2_cross(way, near)), after = fabsf(vec2_cross(way, far)) + 1e-6f;
    float share = (vec2_dot(way, near) * after + vec2_dot(way, far) * before) /
                  ((before + after) * vec2_dot(way, way));
    uint32_t next = portal->edge + 1 == poly->count ? 0 : portal->edge + 1;
    return nav_lift(vec2_add(portal->a, vec2_scale(way, maths_clamp(share, 0, 1))),
                    (poly->corners[portal->edge].z + poly->corners[next].z) / 2);
}

static bool may_enter(const Hunt *hunt, float from_price, uint32_t index) {
    const NavPoly *poly = &hunt->nav->polys.items[index];
    const SpaceRoute *route = hunt->search->route;
    return mesh_may_enter(poly, route) &&
           !price_forbids(from_price, price_of(route->prices, poly->marks));
}

static void take_hops(const Hunt *hunt, uint32_t index, float price, const Hop *hops,
                      size_t count) {
    Visit from = hunt->scratch->visits.items[index];
    uint32_t base = hunt->nav->polys.items[from.poly].base;
    for (const Hop *hop = mesh_hops_from(hops, count, base);
         hop < hops + count && hop->ends[0] == base; hop++) {
        if (!link_permits(&hunt->search->route->agility, hop) ||
            nav_piece_at(hunt->nav, base, vec3_flat(hop->from)) != from.poly)
            continue;
        uint32_t to = nav_piece_at(hunt->nav, hop->ends[1], vec3_flat(hop->to));
        if (to == NAV_NONE || !may_enter(hunt, price, to))
            continue;
        const Visit *known = visit_to(hunt->scratch, to);
        if ((known && known->closed) || space_hop_is_blocked(&hunt->search->space->space, hop))
            continue;
        hunt->search->steps++;
        offer(hunt, (Visit){to, index, hop->to,
                            from.cost_m + price * vec3_distance(from.at, hop->from) +
                                link_cost_m(hop->type, hop->from, hop->to),
                            .by = hop});
    }
}

static void expand(const Hunt *hunt, uint32_t index) {
    const MeshSpace *space = hunt->search->space;
    Visit from = hunt->scratch->visits.items[index];
    const NavPoly *poly = &hunt->nav->polys.items[from.poly];
    float price = price_of(hunt->search->route->prices, poly->marks);
    float per_m = poly->gate ? GATE_PRICE * price : price;
    for (uint32_t i = 0; i < poly->portal_count; i++) {
        const NavPortal *portal = &hunt->nav->portals.items[poly->first_portal + i];
        const Visit *known = visit_to(hunt->scratch, portal->to);
        if ((known && known->closed) || !may_enter(hunt, price, portal->to))
            continue;
        Vec3 at = crossing(poly, portal, from.at, hunt->aim);
        offer(hunt,
              (Visit){portal->to, index, at, from.cost_m + per_m * vec3_distance(from.at, at)});
    }
    if (space->view.level.hops.count)
        take_hops(hunt, index, price, space->view.level.hops.items, space->view.level.hops.count);
    if (space->placed.count)
        take_hops(hunt, index, price, space->placed.items, space->placed.count);
}

// How near to the route's goal a walk that ends in this polygon gets; INFINITY if none should.
static float nearness_m(const Hunt *hunt, uint32_t index, FloorPlace *place) {
    const FloorSearch *search = hunt->search;
    const MeshLevel *level = &search->space->view;
    const NavPoly *poly = &hunt->nav->polys.items[index];
    *place = mesh_place_in(level, hunt->nav, index, search->route->to);
    // It does not drop into a pit for the sake of a goal that it cannot reach anyway.
    bool traps =
        search->islands[level->floor.grounds.items[poly->base].island] != ISLAND_ROUND_TRIP;
    return poly->gate || traps ? INFINITY
                               : sqrtf(mesh_remoteness(level, place->at, search->route->to));
}

// The bake places a wall only to within a cell, so places that differ by less are equally near.
static float tie_m(const Hunt *hunt) {
    return 1.5f * hunt->search->space->view.facts.cell_m;
}

// After a search that has been everywhere: the nearest place, and of equals the nearest on foot.
static void settle_for_nearest(const Hunt *hunt) {
    const Visits *scratch = hunt->scratch;
    FloorSearch *search = hunt->search;
    FloorPlace place;
    float nearest_m = INFINITY, least_m = INFINITY;
    uint32_t base = hunt->nav->polys.items[search->start.poly].base;
    if (!search->islands)
        search->islands =
            mesh_survey(&search->space->space, search->owner, &search->route->agility,
                        search->space->view.floor.grounds.items[base].island, &search->steps);
    for (size_t i = 0; i < scratch->visits.count; i++)
        nearest_m = maths_min(nearest_m, nearness_m(hunt, scratch->visits.items[i].poly, &place));
    search->goal = search->start;
    search->last = 0;
    for (uint32_t i = 0; i < scratch->visits.count && nearest_m < INFINITY; i++) {
        const Visit *visit = &scratch->visits.items[i];
        float near_m = nearness_m(hunt, visit->poly, &place);
        float cost_m = visit->cost_m + vec3_distance(visit->at, place.at);
        if (near_m <= nearest_m + tie_m(hunt) && cost_m < least_m) {
            least_m = cost_m;
            search->goal = place;
            search->last = i;
        }
    }
    search->steps += (uint32_t)scratch->visits.count;
}

SpacePathStatus mesh_search(Visits *scratch, FloorSearch *search) {
    const SpaceRoute *route = search->route;
    const Nav *nav = &search->space->nav;
    Hunt hunt = {scratch, search, nav, search->whole ? search->goal.at : route->to,
                 search->space->space.patches.all.count ? price_least(route->prices) : 1};
    FloorPlace place;
    float enough_m =
        sqrtf(mesh_remoteness(&search->space->view, search->goal.at, route->to)) + tie_m(&hunt);
    while (scratch->visit_of.count < nav->polys.count)
        LIST_PUSH(scratch->visit_of, 0);
    scratch->visits.count = 0;
    frontier_clear(&scratch->frontier);
    offer(&hunt, (Visit){search->start.poly, 0, search->start.at});
    while (scratch->frontier.heap.count) {
        search->last = frontier_take(&scratch->frontier);
        Visit *visit = &scratch->visits.items[search->last];
        if (visit->closed)
            continue;
        if (route->max_length_m > 0 && visit->estimate_m > 1.2f * route->max_length_m + 1)
            break;
        if (search->whole && visit->poly == search->goal.poly)
            return SPACE_PATH_FOUND;
        if (!search->whole && nearness_m(&hunt, visit->poly, &place) <= enough_m) {
            search->goal = place;
            return SPACE_PATH_PARTIAL;
        }
        if (route->max_steps && search->steps > route->max_steps)
            return SPACE_PATH_OUT_OF_STEPS;
        search->steps += STEPS_PER_VISIT;
        visit->closed = true;
        expand(&hunt, search->last);
    }
    if (route->max_length_m > 0)
        return SPACE_PATH_TOO_FAR;
    settle_for_nearest(&hunt);
    return SPACE_PATH_PARTIAL;
}
