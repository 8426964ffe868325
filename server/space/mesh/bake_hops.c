#include "space/mesh/bake_hops.h"

#include "space/mesh/floor_bytes.h"
#include "space/mesh/hops.h"
#include "space/mesh/scout.h"

// Makes perches of all the polygons on an island that has no room, and leads from island 0 to the
// others.
static void start_from_roomy(MeshLevel *level, Islands *islands) {
    NavGround *grounds = level->floor.grounds.items;
    float *room_m2 = memory_new(level->facts.islands + 1, sizeof *room_m2);
    for (size_t i = 0; i < level->floor.grounds.count; i++)
        room_m2[grounds[i].island] += grounds[i].perch ? 0 : grounds[i].floor_m2;
    for (size_t i = 0; i < level->floor.grounds.count; i++)
        grounds[i].perch |= room_m2[grounds[i].island] < MESH_ROOMY_M2;
    for (uint32_t island = 1; island <= level->facts.islands; island++)
        if (room_m2[island] >= MESH_ROOMY_M2)
            LIST_PUSH(islands->crossings, mesh_walkway(0, island));
    free(room_m2);
}

static void find_hops(const MeshLevel *level, Scout *scout) {
    scout->space = space_new(&level->level);
    scout->search = space_search_new(scout->space);
    for (uint32_t poly = 0; poly < level->floor.nav.polys.count; poly++)
        scout_polygon(scout, poly);
    space_search_free(scout->search);
    space_free(scout->space);
}

bool mesh_bake_hops(MeshLevel *level, Bytes *out) {
    ASSERT(!level->level.hops.count);
    const NavGround *grounds = level->floor.grounds.items;
    Islands islands = {0};
    IslandSurvey survey = {0};
    Scout scout = {level};
    start_from_roomy(level, &islands);
    find_hops(level, &scout);
    size_t first = islands.crossings.count;
    for (size_t i = 0; i < scout.found.count; i++) {
        Hop hop = scout.found.items[i];
        if (mesh_fit_hop(level, &hop, level->margin_m))
            LIST_PUSH(islands.crossings,
                      (Crossing){{grounds[hop.ends[0]].island, grounds[hop.ends[1]].island},
                                 scout.found.items[i]});
    }
    islands_index(&islands, level->facts.islands + 1);
    islands_survey(&islands, &level->reach, 0, &survey);
    bool *kept = memory_new(islands.count, sizeof *kept), ok = scout.found.count <= MESH_MAX_HOPS;
    for (uint32_t island = 0; island < islands.count; island++)
        kept[island] = survey.flags.items[island] & ISLAND_REACHED;
    floor_write(&level->floor, kept, out);
    for (size_t i = first; i < islands.crossings.count; i++)
        if (kept[islands.crossings.items[i].islands[0]])
            hop_write(&islands.crossings.items[i].hop, out);
    bytes_add_varint(out, 0);
    free(kept);
    islands_survey_free(&survey);
    islands_free(&islands);
    LIST_FREE(scout.found);
    return ok;
}
