#include "space/mesh/hops.h"

#include "space/mesh/locate.h"

// A box that lies on the floor takes its place, and the last to be laid is uppermost.
static void prefer_deck(const MeshLevel *level, FloorPlace *place) {
    const Floor *floor = &level->floor;
    Vec2 at = vec3_flat(place->at);
    FloorWalk walk = floor_near(floor, (Box){place->at, place->at});
    for (uint32_t base; floor->added && (base = floor_next(floor, &walk)) != NAV_NONE;) {
        const NavGround *ground = &floor->grounds.items[base];
        if (ground->deck && fabsf(ground->box.high.z - place->at.z) <= mesh_step_m(level) &&
            nav_apart(nav_nearest(&floor->nav.polys.items[base], at), at) == 0)
            place->poly = base;
    }
}

bool mesh_fit_hop(const MeshLevel *level, Hop *hop, float range_m) {
    Vec3 *ends[] = {&hop->from, &hop->to};
    for (int i = 0; i < 2; i++) {
        FloorPlace place;
        if (!mesh_find(level, &level->floor.nav, (FloorQuery){*ends[i], range_m}, &place) ||
            fabsf(place.at.z - ends[i]->z) > SPACE_LINK_REACH_M)
            return false;
        prefer_deck(level, &place);
        hop->ends[i] = place.poly;
        *ends[i] =
            mesh_settle(level, &level->floor.nav.polys.items[place.poly], vec3_flat(place.at));
    }
    return true;
}

void mesh_sort_hops(Hop *hops, size_t count) {
    Sorted *order = memory_new(count + 1, sizeof *order);
    Hop *given = memory_new(count + 1, sizeof *given);
    for (size_t i = 0; i < count; i++) {
        order[i] = (Sorted){(uint64_t)hops[i].ends[0] << 32 | i, i};
        given[i] = hops[i];
    }
    sort_by_key(order, count);
    for (size_t i = 0; i < count; i++)
        hops[i] = given[order[i].item];
    free(order);
    free(given);
}

const Hop *mesh_hops_from(const Hop *hops, size_t count, uint32_t base) {
    while (count) {
        size_t half = count / 2;
        bool later = hops[half].ends[0] < base;
        hops += later ? half + 1 : 0;
        count = later ? count - half - 1 : half;
    }
    return hops;
}

static void add_crossings(MeshSpace *space, const Hop *hops, size_t count) {
    const NavGround *grounds = space->view.floor.grounds.items;
    for (size_t i = 0; i < count; i++) {
        Crossing crossing = {{grounds[hops[i].ends[0]].island, grounds[hops[i].ends[1]].island},
                             hops[i]};
        if (crossing.islands[0] != crossing.islands[1])
            LIST_PUSH(space->space.islands.crossings, crossing);
    }
}

void mesh_links_changed(Space *base) {
    MeshSpace *space = (MeshSpace *)base;
    const MeshLevel *level = &space->view;
    space->placed.count = base->islands.crossings.count = 0;
    for (size_t i = 0; i < base->links.count; i++) {
        for (int back = 0; back <= !base->links.items[i].one_way; back++) {
            Hop hop = link_hop(&base->links.items[i], back);
            if (mesh_fit_hop(level, &hop, maths_max(SPACE_LINK_REACH_M, level->margin_m)))
                LIST_PUSH(space->placed, hop);
        }
    }
    for (size_t i = 0; i < space->deck_hops.count; i++)
        if (space->deck_hops.items[i].fitted.type)
            LIST_PUSH(space->placed, space->deck_hops.items[i].fitted);
    mesh_sort_hops(space->placed.items, space->placed.count);
    for (size_t i = 0; i < space->walkways.count; i++)
        LIST_PUSH(base->islands.crossings, space->walkways.items[i]);
    add_crossings(space, space->placed.items, space->placed.count);
    add_crossings(space, level->level.hops.items, level->level.hops.count);
    islands_index(&base->islands, level->facts.islands + base->obstacles.top_count + 1);
}

const uint8_t *mesh_survey(const Space *space, SpaceSearch *search, const Agility *agility,
                           uint32_t island, uint32_t *steps) {
    *steps += islands_survey(&space->islands, agility, island, &search->survey);
    return search->survey.flags.items;
}

bool mesh_joined(const Space *space, SpaceSearch *search, const SpaceRoute *route) {
    const Level *view = &mesh_of(space)->level;
    uint32_t from = mesh_island(view, route->from), to = mesh_island(view, route->to), steps = 0;
    return from == to || !from ||
           mesh_survey(space, search, &route->agility, from, &steps)[to] & ISLAND_REACHED;
}
