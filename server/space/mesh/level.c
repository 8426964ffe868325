// Puts a mesh level together, from a plan and a bake.
#include "space/mesh/level.h"
#include "space/mesh/areas.h"
#include "space/mesh/bake.h"
#include "space/mesh/carve.h"
#include "space/mesh/cover.h"
#include "space/mesh/describe.h"
#include "space/mesh/floor_bytes.h"
#include "space/mesh/locate.h"
#include "space/mesh/path.h"
#include "space/mesh/sight.h"
#include "space/mesh/walk.h"

#include <xxhash.h>

// Raise it when a change to the bake or its bytes should leave cached ones unused.
enum { BAKE_REVISION = 1 };

static void mesh_level_free(Level *base) {
    MeshLevel *level = (MeshLevel *)base;
    bvh_free(&level->opaque);
    bvh_free(&level->glass);
    floor_free(&level->floor);
    LIST_FREE(level->walls);
    LIST_FREE(level->dark);
    free(level->neighbours);
    free(base->areas);
    free(base->cover);
    free(level);
}

static const SpaceBackend backend = {
    .level_free = mesh_level_free,
    .describe = mesh_describe,
    .light = mesh_light,
    .island = mesh_island,
    .area_at = mesh_area_at,
    .sight = mesh_sight,
    .barriers = mesh_barriers,
    .space_new = mesh_space_new,
    .space_free = mesh_space_free,
    .obstacles_changed = mesh_carve,
    .floor = mesh_floor,
    .nearest = mesh_nearest,
    .straight = mesh_straight,
    .slide = mesh_slide,
    .search_new = mesh_search_new,
    .search_free = mesh_search_free,
    .path = mesh_path,
};

uint64_t mesh_plan_hash(const MeshPlan *plan) {
    const MeshWalker *walker = &plan->walker;
    float settings[] = {walker->radius_m,  walker->height_m, walker->climb_m,
                        walker->slope_deg, plan->cell_m,     (float)plan->glass_count};
    size_t count = plan->opaque_count + plan->glass_count;
    uint64_t hash = XXH3_64bits_withSeed(settings, sizeof settings, BAKE_REVISION);
    hash = XXH3_64bits_withSeed(plan->triangles, count * sizeof(Triangle), hash);
    return XXH3_64bits_withSeed(plan->openings, plan->opening_count * sizeof(Box), hash);
}

MeshFacts mesh_facts(const Level *level) {
    return ((const MeshLevel *)level)->facts;
}

static bool read_floor(MeshLevel *level, const RecastPlan *recast, uint64_t key, Span baked) {
    float tile_m = RECAST_TILE_CELLS * recast->cell_m;
    Vec3 pad = {tile_m, tile_m, tile_m + 4 * recast->rise_m};
    Box reach = {vec3_sub(recast->bounds.low, pad), vec3_add(recast->bounds.high, pad)};
    if (floor_read(&level->floor, baked, key, reach, 1.1f * tile_m) && level->floor.grounds.count &&
        mesh_join(recast, &level->floor))
        return true;
    floor_free(&level->floor);
    return false;
}

static void measure_islands(MeshLevel *level) {
    const Floor *floor = &level->floor;
    MeshFacts *facts = &level->facts;
    facts->polygons = (uint32_t)floor->grounds.count;
    facts->islands = floor_find_islands(&level->floor);
    float *sizes = memory_new(facts->islands + 1, sizeof *sizes), widest = 0;
    for (size_t i = 0; i < floor->grounds.count; i++)
        sizes[floor->grounds.items[i].island] += floor->grounds.items[i].floor_m2;
    for (uint32_t island = 1; island <= facts->islands; island++) {
        facts->floor_m2 += sizes[island];
        if (sizes[island] > facts->largest_m2) {
            facts->largest_m2 = sizes[island];
            level->level.largest_island = island;
        }
    }
    free(sizes);
    for (size_t i = 0; i < floor->grounds.count; i++) {
        const NavGround *ground = &floor->grounds.items[i];
        const NavPoly *poly = &floor->nav.polys.items[i];
        if (ground->island == level->level.largest_island && ground->floor_m2 > widest) {
            widest = ground->floor_m2;
            facts->largest_at = mesh_settle(level, poly, nav_middle(poly));
        }
    }
}

Level *mesh_level_new(const MeshPlan *plan, Span baked, Bytes *fresh, MeshProgress progress,
                      Error *error) {
    RecastPlan recast;
    if (!mesh_plan_bake(plan, &recast, error))
        return NULL;
    MeshLevel *level = memory_new(1, sizeof *level);
    level->level = (Level){.backend = &backend, .bounds = recast.bounds, .has_storeys = true};
    level->walker = plan->walker;
    level->facts.cell_m = recast.cell_m;
    level->margin_m = 1.2f * plan->walker.radius_m + 4 * recast.cell_m;
    level->light = plan->light;
    level->dark_light = maths_min(plan->light, plan->dark_light);
    for (size_t i = 0; i < plan->dark_count; i++)
        LIST_PUSH(level->dark, plan->dark[i]);
    bvh_build(&level->opaque, plan->triangles, plan->opaque_count);
    bvh_build(&level->glass, plan->triangles + plan->opaque_count, plan->glass_count);

    // A fresh bake is read back like any other, so that a cached run cannot differ from the first.
    uint64_t key = mesh_plan_hash(plan);
    size_t start = fresh->size;
    bool ok = read_floor(level, &recast, key, baked);
    if (!ok && mesh_bake(level, plan, recast, progress, fresh, error))
        ok = read_floor(level, &recast, key, (Span){fresh->data + start, fresh->size - start}) ||
             error_set(error, "the baked floor is too intricate; try a larger `cell`");
    if (!ok) {
        mesh_level_free(&level->level);
        return NULL;
    }
    measure_islands(level);
    mesh_find_areas(level);
    mesh_find_cover(level);
    mesh_find_walls(level, plan);
    return &level->level;
}
