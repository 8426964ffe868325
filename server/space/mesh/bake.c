// Bakes the floor: tiles through Recast, on every core, and then a cull of what nobody can stand
// on.
#include "space/mesh/bake.h"

#include "base/jobs.h"
#include "base/services.h"
#include "space/mesh/floor_bytes.h"
#include "space/mesh/recast.h"
#include "space/mesh/sight.h"

enum {
    MAX_TILE_TRIANGLES = 1 << 26, // summed over the tiles
    BATCH_TILES = 64,
};

typedef struct {
    const BakePlan *plan;
    int columns, rows;
    uint32_t *starts, *triangles; // for each tile, those that reach it
    uint32_t first;               // of the batch
    Floor floors[BATCH_TILES];
    bool baked[BATCH_TILES];
    Error errors[BATCH_TILES];
} Tiles;

static int tile_of(const BakePlan *plan, float offset_m, int border, int count) {
    float tile = (offset_m / plan->cell_m + (float)border) / BAKE_TILE_CELLS;
    return (int)maths_clamp(tile, 0, (float)count - 1);
}

// Counts each tile's triangles or, once there is room, lists them.
static bool share_out(Tiles *tiles, size_t count) {
    const BakePlan *plan = tiles->plan;
    size_t total = 0;
    while (count-- && total <= MAX_TILE_TRIANGLES) {
        Box box = triangle_box(plan->triangles[count]);
        Vec2 low = vec3_toward(plan->bounds.low, box.low);
        Vec2 high = vec3_toward(plan->bounds.low, box.high);
        int first = tile_of(plan, low.x, -plan->border - 1, tiles->columns);
        int last = tile_of(plan, high.x, plan->border + 1, tiles->columns);
        int last_row = tile_of(plan, high.y, plan->border + 1, tiles->rows);
        for (int row = tile_of(plan, low.y, -plan->border - 1, tiles->rows); row <= last_row; row++)
            for (int column = first; column <= last; column++, total++) {
                uint32_t *start = &tiles->starts[row * tiles->columns + column];
                if (tiles->triangles)
                    tiles->triangles[--*start] = (uint32_t)count;
                else
                    ++*start;
            }
    }
    return total <= MAX_TILE_TRIANGLES;
}

static void bake_some(void *context, uint32_t begin, uint32_t end, int worker) {
    (void)worker;
    Tiles *tiles = context;
    for (uint32_t i = begin; i < end; i++) {
        int tile = (int)(tiles->first + i);
        uint32_t start = tiles->starts[tile], count = tiles->starts[tile + 1] - start;
        tiles->baked[i] =
            !count ||
            recast_bake_tile(tiles->plan, tile % tiles->columns, tile / tiles->columns,
                             tiles->triangles + start, count, &tiles->floors[i], &tiles->errors[i]);
    }
}

static bool gather(Tiles *tiles, uint32_t count, Floor *floor, Error *error) {
    bool ok = true;
    for (uint32_t i = 0; i < count; i++) {
        Floor *part = &tiles->floors[i];
        if (ok && !tiles->baked[i])
            ok = error_set(error, "%s", tiles->errors[i].message);
        for (size_t j = 0; j < part->grounds.count; j++) {
            const NavGround *ground = &part->grounds.items[j];
            floor_add(floor, part->nav.polys.items[j].corners, part->nav.polys.items[j].count,
                      ground->triangle_count ? part->surface.items + ground->first_triangle : NULL,
                      ground->triangle_count, ground->perch);
        }
        floor_free(part);
    }
    return ok && floor->grounds.count <= MESH_MAX_POLYGONS;
}

static bool bake_tiles(const BakePlan *plan, size_t triangles, MeshProgress progress, Floor *floor,
                       Error *error) {
    Vec2 size = vec3_toward(plan->bounds.low, plan->bounds.high);
    Tiles tiles = {plan, 1 + tile_of(plan, size.x, 0, 1 << 24),
                   1 + tile_of(plan, size.y, 0, 1 << 24)};
    uint32_t count = (uint32_t)(tiles.columns * tiles.rows);
    tiles.starts = memory_new(count + 1, sizeof *tiles.starts);
    bool ok = share_out(&tiles, triangles);
    if (ok) {
        for (uint32_t i = 0; i < count; i++)
            tiles.starts[i + 1] += tiles.starts[i];
        tiles.triangles = memory_new(tiles.starts[count] + 1, sizeof *tiles.triangles);
        share_out(&tiles, triangles);
    }
    int cores = services_current()->cores;
    Jobs *jobs = jobs_new(cores < 16 ? cores : 16);
    for (; ok && tiles.first < count; tiles.first += BATCH_TILES) {
        if (progress.report)
            progress.report(progress.context, "baking the level",
                            (float)tiles.first / (float)count);
        uint32_t batch = count - tiles.first < BATCH_TILES ? count - tiles.first : BATCH_TILES;
        jobs_for(jobs, batch, 1, bake_some, &tiles);
        ok = gather(&tiles, batch, floor, error);
    }
    if (progress.report)
        progress.report(progress.context, "baking the level", 1);
    jobs_free(jobs);
    free(tiles.starts);
    free(tiles.triangles);
    return ok;
}

// Recast sees only surfaces, so it finds floor inside any solid that is tall enough.
static bool is_buried(const MeshLevel *level, Vec3 at, float height_m) {
    static const Vec3 ways[] = {
        {0, 0, 1}, {1, 0.1f, 0}, {-0.1f, 1, 0}, {-1, -0.1f, 0}, {0.1f, -1, 0}};
    int inside = 0;
    at = vec3_raise(at, height_m / 2);
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        BvhHit hit;
        if (!mesh_first_solid(level, at, vec3_add(at, vec3_scale(ways[i], 500)), &hit))
            return false;
        inside += vec3_dot(hit.normal, ways[i]) > 0;
    }
    // Where solids touch, a neighbour's face may be met first.
    return inside >= 3;
}

// Whether to keep each island. The caller frees the answers.
static bool *choose_islands(const MeshLevel *level, Floor *floor, float height_m, bool *any) {
    uint32_t islands = floor_find_islands(floor), largest = 0;
    float *sizes = memory_new(islands + 1, sizeof *sizes);
    bool *kept = memory_new(islands + 1, sizeof *kept);
    for (uint32_t i = 0; i < floor->grounds.count; i++) {
        const NavGround *ground = &floor->grounds.items[i];
        Vec2 middle = nav_middle(&floor->nav.polys.items[i]);
        sizes[ground->island] += ground->perch ? 0 : ground->floor_m2;
        kept[ground->island] =
            kept[ground->island] ||
            !is_buried(level, nav_lift(middle, floor_height(floor, i, middle)), height_m);
    }
    for (uint32_t island = 1; island <= islands; island++)
        largest = sizes[island] > sizes[largest] ? island : largest;
    // A whole level can be inside walls that face outwards.
    *any = kept[largest] = sizes[largest] >= MESH_ROOMY_M2;
    free(sizes);
    return kept;
}

static bool lets_through(Box opening, const MeshWalker *walker) {
    Vec3 size = vec3_sub(opening.high, opening.low);
    return (walker->radius_m <= MESH_USUAL_RADIUS_M ||
            2 * walker->radius_m <= maths_max(size.x, size.y)) &&
           (walker->height_m <= MESH_USUAL_HEIGHT_M || walker->height_m <= size.z);
}

// The doors and windows that have floor at one height on both sides. The caller frees them.
static MeshOpening *find_openings(const MeshLevel *level, const MeshPlan *plan,
                                  const MeshWalker *other, size_t *count) {
    const float highest_sill_m = 1.5f, beside_m = 0.6f;
    MeshOpening *openings = memory_new(plan->opening_count + 1, sizeof *openings);
    for (size_t i = 0; i < plan->opening_count; i++) {
        const Box *box = &plan->openings[i].box;
        float turn_deg = plan->openings[i].turn_deg;
        Vec2 axis = turn_deg != 0 ? vec2_heading(turn_deg) : (Vec2){1, 0};
        Vec2 half = vec2_scale(vec3_toward(box->low, box->high), 0.5f);
        Vec3 middle = vec3_raise(vec3_shift(box->low, half), plan->walker.climb_m);
        Vec3 out = half.x < half.y ? (Vec3){half.x + beside_m, 0} : (Vec3){0, half.y + beside_m};
        Vec2 step = vec3_flat(vec3_turned(out, axis));
        float front, back, most_m = plan->walker.climb_m + highest_sill_m;
        if ((!other || lets_through(*box, other)) &&
            mesh_drop(&level->level, vec3_shift(middle, step), most_m, &front) &&
            mesh_drop(&level->level, vec3_shift(middle, vec2_scale(step, -1)), most_m, &back) &&
            fabsf(front - back) <= plan->walker.climb_m)
            openings[(*count)++] = (MeshOpening){*box, axis, maths_max(front, back)};
    }
    return openings;
}

bool mesh_bake_floor(const MeshLevel *level, const MeshPlan *plan, BakePlan bake, bool usual,
                     MeshProgress progress, Bytes *out, Error *error) {
    MeshOpening *openings =
        find_openings(level, plan, usual ? NULL : &bake.walker, &bake.opening_count);
    bake.openings = openings;
    bake.triangles = plan->triangles;
    Floor floor = {0};
    Error cause;
    error_set(&cause,
              "the level is too intricate to bake with cells of %g m (the limit is %d polygons); "
              "try a larger `cell`",
              bake.cell_m, MESH_MAX_POLYGONS);
    bool any = false;
    bool ok =
        (bake_tiles(&bake, plan->opaque_count + plan->glass_count, progress, &floor, &cause) &&
         mesh_join(&bake, &floor)) ||
        error_set(error, "%s", cause.message);
    if (ok) {
        bool *kept = choose_islands(level, &floor, bake.walker.height_m, &any);
        floor_write(&floor, kept, out);
        free(kept);
        ok = any || !usual ||
             mesh_refuse_floorless(plan, bake.bounds, "check `scale`, `up` and `agent`", error);
    }
    floor_free(&floor);
    free(openings);
    return ok;
}
