// Puts a mesh level together, from a plan and a bake.
#include "space/mesh/areas.h"
#include "space/mesh/carve.h"
#include "space/mesh/cover.h"
#include "space/mesh/deck_hops.h"
#include "space/mesh/describe.h"
#include "space/mesh/floor_bytes.h"
#include "space/mesh/hops.h"
#include "space/mesh/islands.h"
#include "space/mesh/load.h"

#include "space/mesh/locate.h"
#include "space/mesh/path.h"
#include "space/mesh/sight.h"
#include "space/mesh/walk.h"

#include <xxhash.h>

static void mesh_level_free(Level *base) {
    MeshLevel *level = (MeshLevel *)base;
    if (!level->borrows) {
        bvh_free(&level->opaque);
        bvh_free(&level->glass);
        LIST_FREE(level->dark);
    }
    floor_free(&level->floor);
    LIST_FREE(level->walls);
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
    .cut_off = mesh_cut_off,
    .sight = mesh_sight,
    .barriers = mesh_barriers,
    .footprint = mesh_find_top,
    .space_new = mesh_space_new,
    .space_free = mesh_space_free,
    .obstacles_changed = mesh_carve,
    .patches_changed = mesh_carve,
    .links_changed = mesh_links_changed,
    .line_cost = mesh_line_cost,
    .joined = mesh_joined,
    .floor = mesh_floor,
    .nearest = mesh_nearest,
    .straight = mesh_straight,
    .slide = mesh_slide,
    .search_new = mesh_search_new,
    .search_free = mesh_search_free,
    .path = mesh_path,
};

MeshFacts mesh_facts(const Level *level) {
    return ((const MeshLevel *)level)->facts;
}

static void fit_to(MeshLevel *level, BakePlan bake) {
    level->bake = bake;
    level->walker = bake.walker;
    level->facts.cell_m = bake.cell_m;
    level->margin_m = 1.2f * bake.walker.radius_m + 4 * bake.cell_m;
    level->level.most_radius_m =
        maths_max(bake.walker.radius_m, level->borrows ? 0 : MESH_USUAL_RADIUS_M);
    level->level.most_height_m =
        maths_max(bake.walker.height_m, level->borrows ? 0 : MESH_USUAL_HEIGHT_M);
}

MeshLevel *mesh_open(const MeshPlan *plan, Error *error) {
    _Static_assert((int)MESH_MAX_SIZES == (int)LEVEL_MAX_SIZES, "each size is a level");
    ASSERT(plan->size_count <= MESH_MAX_SIZES);
    BakePlan bake;
    if (!mesh_plan_bake(plan, &bake, error))
        return NULL;
    MeshLevel *level = memory_new(1, sizeof *level);
    level->level = (Level){.backend = &backend, .bounds = bake.bounds, .has_storeys = true};
    level->reach = plan->reach;
    level->light = plan->light;
    level->dark_light = maths_min(plan->light, plan->dark_light);
    for (size_t i = 0; i < plan->dark_count; i++)
        LIST_PUSH(level->dark, plan->dark[i]);
    bvh_build(&level->opaque, plan->triangles, plan->opaque_count);
    bvh_build(&level->glass, plan->triangles + plan->opaque_count, plan->glass_count);
    fit_to(level, bake);
    MeshLevel alone = *level;
    for (size_t i = 0; i < plan->size_count; i++) {
        MeshLevel *size = memory_new(1, sizeof *size);
        *size = alone;
        size->borrows = true;
        fit_to(size, mesh_plan_size(bake, plan->sizes[i]));
        level->level.sizes[level->level.size_count++] = &size->level;
    }
    return level;
}

// Nothing in a sound bake lies outside this.
static Box reach_of(const BakePlan *bake) {
    float tile_m = BAKE_TILE_CELLS * bake->cell_m;
    Vec3 pad = {tile_m, tile_m, tile_m + 4 * bake->rise_m};
    return (Box){vec3_sub(bake->bounds.low, pad), vec3_add(bake->bounds.high, pad)};
}

static void forget_floor(MeshLevel *size) {
    floor_free(&size->floor);
    LIST_FREE(size->level.hops);
}

bool mesh_read_floor(MeshLevel *size, Reader *reader) {
    forget_floor(size);
    if (!floor_read(&size->floor, reader, reach_of(&size->bake),
                    1.1f * BAKE_TILE_CELLS * size->bake.cell_m) ||
        !mesh_join(&size->bake, &size->floor))
        return false;
    size->facts.islands = floor_find_islands(&size->floor);
    return size->borrows || size->floor.grounds.count;
}

static bool read_hops(MeshLevel *size, Reader *reader) {
    for (Hop hop; hop_read(&hop, reader, reach_of(&size->bake));) {
        if (size->level.hops.count == MESH_MAX_HOPS)
            return false;
        if (mesh_fit_hop(size, &hop, size->margin_m))
            LIST_PUSH(size->level.hops, hop);
    }
    mesh_sort_hops(size->level.hops.items, size->level.hops.count);
    return !reader->failed;
}

bool mesh_read_bake(MeshLevel *level, const MeshPlan *plan, Span baked) {
    Reader reader = {baked};
    bool ok = baked.size && reader_varint(&reader) == mesh_plan_hash(plan);
    for (uint32_t i = 0; ok && i <= level->level.size_count; i++)
        ok = mesh_read_floor(mesh_nth_size(level, i), &reader) &&
             read_hops(mesh_nth_size(level, i), &reader);
    uint64_t hash = ok ? XXH3_64bits(baked.data, baked.size - reader.rest.size) : 0;
    if (!ok || reader_varint(&reader) != hash || reader.failed || reader.rest.size) {
        for (uint32_t i = 0; i <= level->level.size_count; i++)
            forget_floor(mesh_nth_size(level, i));
        return false;
    }
    mesh_measure_islands(level);
    mesh_find_areas(level);
    mesh_find_cover(level);
    mesh_find_walls(level, plan);
    return true;
}

Level *mesh_level_load(const MeshPlan *plan, Span baked, Error *error) {
    MeshLevel *level = mesh_open(plan, error);
    if (!level)
        return NULL;
    if (mesh_read_bake(level, plan, baked))
        return &level->level;
    error_set(error,
              "the baked floor is damaged, or is from another release; pack the world again");
    level_free(&level->level);
    return NULL;
}
