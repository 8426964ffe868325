#include "space/mesh/plan.h"

#include <xxhash.h>

enum {
    BAKE_REVISION = 3,     // raise it when a change to the bake should leave cached ones unused
    USUAL_CELLS = 1 << 24, // a larger level is baked more coarsely, unless it says otherwise
    MAX_CELLS = 1 << 28,
};

uint64_t mesh_plan_hash(const MeshPlan *plan) {
    const Agility *reach = &plan->reach;
    float settings[] = {plan->cell_m,  (float)plan->glass_count, reach->up_m,
                        reach->down_m, reach->across_m,          reach->vaults};
    size_t count = plan->opaque_count + plan->glass_count;
    uint64_t hash = XXH3_64bits_withSeed(settings, sizeof settings, BAKE_REVISION);
    hash = XXH3_64bits_withSeed(&plan->walker, sizeof(MeshWalker), hash);
    hash = XXH3_64bits_withSeed(plan->sizes, plan->size_count * sizeof(MeshWalker), hash);
    hash = XXH3_64bits_withSeed(plan->triangles, count * sizeof(Triangle), hash);
    return XXH3_64bits_withSeed(plan->openings, plan->opening_count * sizeof(TurnedBox), hash);
}

static void set_cell(BakePlan *bake, float cell_m) {
    bake->cell_m = cell_m;
    bake->rise_m = maths_max(maths_min(cell_m, bake->walker.height_m / 8) / 2,
                             (bake->bounds.high.z - bake->bounds.low.z) / BAKE_MAX_LEVELS);
    // Whether a cell is a perch depends on the floor for over two radii round it.
    bake->border = 4 + maths_floor(2 * bake->walker.radius_m / cell_m);
}

BakePlan mesh_plan_size(BakePlan usual, MeshWalker walker) {
    usual.walker = walker;
    set_cell(&usual, maths_max(usual.cell_m, walker.radius_m / 8));
    return usual;
}

static double cell_count(Box bounds, float cell_m) {
    return ((bounds.high.x - bounds.low.x) / (double)cell_m + BAKE_TILE_CELLS) *
           ((bounds.high.y - bounds.low.y) / (double)cell_m + BAKE_TILE_CELLS);
}

bool mesh_refuse_floorless(const MeshPlan *plan, Box bounds, const char *hint, Error *error) {
    Vec3 size = vec3_sub(bounds.high, bounds.low);
    return error_set(error,
                     "there is no walkable floor for a body %g m wide and %g m tall; the level is "
                     "%.4g by %.4g m, and %.4g m high; %s",
                     2 * plan->walker.radius_m, plan->walker.height_m, size.x, size.y, size.z,
                     hint);
}

static bool survey(const MeshPlan *plan, Box *bounds, Error *error) {
    const float most = MESH_MAX_REACH_M;
    size_t count = plan->opaque_count + plan->glass_count;
    if (!count)
        return error_set(error, "there are no triangles, so there is no walkable floor");
    if (count > MESH_MAX_TRIANGLES)
        return error_set(error, "there are more than %d triangles", MESH_MAX_TRIANGLES);
    Box reach = {{-most, -most, -most}, {most, most, most}};
    double up_m2 = 0, down_m2 = 0;
    float least_up = maths_cos(plan->walker.slope_deg) - 1e-4f;
    *bounds = BOX_EMPTY;
    for (const Triangle *triangle = plan->triangles; count--; triangle++) {
        if (!box_holds(reach, triangle->a) || !box_holds(reach, triangle->b) ||
            !box_holds(reach, triangle->c))
            return error_set(error,
                             "a vertex is not a number, or is over %g m from the origin; "
                             "check `scale`",
                             most);
        *bounds = box_union(*bounds, triangle_box(*triangle));
        Vec3 normal = triangle_normal(*triangle);
        if (fabsf(normal.z) > least_up * vec3_length(normal))
            *(normal.z > 0 ? &up_m2 : &down_m2) += fabsf(normal.z) / 2;
    }
    if (up_m2 > 0)
        return true;
    return mesh_refuse_floorless(plan, *bounds,
                                 down_m2 > 0
                                     ? "its level faces all point down, so flip their normals"
                                     : "no face is level enough, so check `up`",
                                 error);
}

bool mesh_plan_bake(const MeshPlan *plan, BakePlan *bake, Error *error) {
    *bake = (BakePlan){.walker = plan->walker};
    if (!survey(plan, &bake->bounds, error))
        return false;
    Vec3 size = vec3_sub(bake->bounds.high, bake->bounds.low);
    float radius_m = plan->walker.radius_m, cell_m = plan->cell_m > 0 ? plan->cell_m : radius_m / 4;
    for (int parts = 3; parts && plan->cell_m <= 0; parts--)
        if (cell_count(bake->bounds, cell_m) > USUAL_CELLS)
            cell_m = radius_m / (float)parts;
    if (cell_count(bake->bounds, cell_m) > MAX_CELLS)
        return error_set(error,
                         "the level is %.0f by %.0f m, which is more than %d cells of %g m; check "
                         "`scale`, ignore any skybox, or give a larger `cell`",
                         size.x, size.y, MAX_CELLS, cell_m);
    if (radius_m > 32 * cell_m)
        return error_set(error, "`cell` must be at least a 32nd of the agents' radius");
    set_cell(bake, cell_m);
    return true;
}

bool mesh_join(const BakePlan *bake, Floor *floor) {
    // Two floors over one place are at least a body's height apart.
    float rise_m = maths_max(0.6f * bake->walker.height_m, bake->walker.climb_m);
    return floor_join(floor, BAKE_TILE_CELLS * bake->cell_m / 4, rise_m);
}
