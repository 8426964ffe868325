#include "space/grid/hops.h"

void grid_links_changed(Space *space) {
    GridSpace *own = (GridSpace *)space;
    const GridLevel *grid = grid_of(space);
    uint32_t count = 1;
    for (uint32_t i = 0; i < grid->level.area_count; i++)
        count = grid->island_of_area[i] < count ? count : grid->island_of_area[i] + 1;
    own->hops.count = space->islands.crossings.count = 0;
    for (size_t i = 0; i < space->links.count; i++) {
        SpaceLink link = space->links.items[i];
        link.from.z = link.to.z = 0;
        for (int back = 0; back <= !link.one_way; back++) {
            Hop hop = link_hop(&link, back);
            Crossing crossing = {
                {level_island(space->level, hop.from), level_island(space->level, hop.to)}, hop};
            LIST_PUSH(own->hops, hop);
            if (crossing.islands[0] != crossing.islands[1])
                LIST_PUSH(space->islands.crossings, crossing);
        }
    }
    islands_index(&space->islands, count);
}

static bool vaults(const GridSpace *space, const Agility *agility) {
    return agility->vaults && grid_of(&space->space)->has_low_cover;
}

bool grid_vaults_may_help(const GridSpace *space, const SpaceRoute *route, float length_m) {
    const Vec3 here = {0, 0, 0};
    return !route->sound && vaults(space, &route->agility) &&
           vec3_distance(route->from, route->to) + link_cost_m(LINK_VAULT, here, here) < length_m;
}

bool grid_links_may_help(const GridSpace *space, const SpaceRoute *route, float length_m) {
    for (size_t i = 0; !route->sound && i < space->hops.count; i++) {
        const Hop *hop = &space->hops.items[i];
        if (link_permits(&route->agility, hop) &&
            vec3_distance(route->from, hop->from) + link_cost_m(hop->type, hop->from, hop->to) +
                    vec3_distance(hop->to, route->to) <
                length_m)
            return true;
    }
    return false;
}

const uint8_t *grid_survey(const GridSpace *space, SpaceSearch *search, const Agility *agility,
                           uint32_t island) {
    islands_survey(&space->space.islands, agility, island, &search->survey);
    if (space->bridges || vaults(space, agility))
        memset(search->survey.flags.items, ISLAND_ROUND_TRIP, space->space.islands.count);
    return search->survey.flags.items;
}

bool grid_joined(const Space *space, SpaceSearch *search, const SpaceRoute *route) {
    uint32_t from = level_island(space->level, route->from),
             to = level_island(space->level, route->to);
    return from == to || !from ||
           grid_survey((const GridSpace *)space, search, &route->agility, from)[to] &
               ISLAND_REACHED;
}
