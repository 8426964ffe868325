// Recast's y is up, so Menace's (x, y, z) is its (x, z, y).
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <vector>

extern "C" {
#include "space/mesh/recast.h"
#include "space/mesh/recast_erode.h"
}

namespace {

template <typename T> using Owned = std::unique_ptr<T, void (*)(T *)>;

// As everywhere else in the server, running out of memory is the end.
template <typename T> T *must(T *memory) {
    if (!memory)
        std::abort();
    return memory;
}

int cells(float metres, float cell_m) {
    return maths_floor(metres / cell_m + 1e-3f);
}

int cells_up(float metres, float cell_m) {
    return -maths_floor(1e-3f - metres / cell_m);
}

// Keeps the first thing that Recast logs which means that floor was lost.
struct Log : rcContext {
    Error first{};

    void doLog(const rcLogCategory category, const char *text, const int length) override {
        bool loses_floor = category == RC_LOG_ERROR || std::strstr(text, "Bad triangulation") ||
                           std::strstr(text, "mergeHoles");
        if (loses_floor && !*first.message)
            error_set(&first, "%.*s", length, text);
    }
};

// How a tile's floor is divided into regions. Watershed gives the best polygons, but fails where a
// floor winds over itself. A monotone sweep never does.
enum class Partition { watershed, monotone };

// One tile on its way through Recast's stages.
struct TileBake {
    const BakePlan &plan;
    int first_x, first_y; // its first cell, without the border
    Partition partition;
    Log context{};
    int side = BAKE_TILE_CELLS + 2 * plan.border;
    int headroom = std::max(3, cells_up(plan.walker.height_m, plan.rise_m));
    int climb = cells(plan.walker.climb_m, plan.rise_m);
    int radius = cells_up(plan.walker.radius_m, plan.cell_m);
    Owned<rcHeightfield> solid{must(rcAllocHeightfield()), rcFreeHeightField};
    Owned<rcCompactHeightfield> open{must(rcAllocCompactHeightfield()), rcFreeCompactHeightfield};
    Owned<rcContourSet> contours{must(rcAllocContourSet()), rcFreeContourSet};
    Owned<rcPolyMesh> polygons{must(rcAllocPolyMesh()), rcFreePolyMesh};
    Owned<rcPolyMeshDetail> detail{must(rcAllocPolyMeshDetail()), rcFreePolyMeshDetail};

    // Counted from the whole level's corner, so that tiles agree to the bit on where they meet.
    Vec3 point(int x, int y, int level) const {
        return {plan.bounds.low.x + float(first_x + x) * plan.cell_m,
                plan.bounds.low.y + float(first_y + y) * plan.cell_m,
                plan.bounds.low.z + float(level) * plan.rise_m};
    }

    bool rasterise(const uint32_t *near, size_t count) {
        Vec3 low = point(-plan.border, -plan.border, 0);
        Vec3 high = point(side - plan.border, side - plan.border, BAKE_MAX_LEVELS + 100);
        const float from[] = {low.x, low.z, low.y}, to[] = {high.x, high.z, high.y};
        if (!rcCreateHeightfield(&context, *solid, side, side, from, to, plan.cell_m, plan.rise_m))
            return false;
        float least_up = maths_cos(plan.walker.slope_deg) - 1e-4f;
        for (size_t i = 0; i < count; i++) {
            const Triangle &t = plan.triangles[near[i]];
            const float a[] = {t.a.x, t.a.z, t.a.y}, b[] = {t.b.x, t.b.z, t.b.y},
                        c[] = {t.c.x, t.c.z, t.c.y};
            Vec3 normal = triangle_normal(t);
            bool walkable = normal.z > least_up * vec3_length(normal);
            if (!rcRasterizeTriangle(&context, a, b, c, walkable ? RC_WALKABLE_AREA : RC_NULL_AREA,
                                     *solid, climb))
                return false;
        }
        return true;
    }

    // Calls `visit(x, y, floor)` for the cells in front of, in and behind each opening: over its
    // whole width, or along its middle.
    template <typename Visit> void each_opening_cell(bool middle, Visit visit) const {
        const float wall_m = 0.5f; // how far a wall may stand out from what is set in it
        Vec3 corner = point(-plan.border, -plan.border, 0);
        for (size_t i = 0; i < plan.opening_count; i++) {
            const MeshOpening &opening = plan.openings[i];
            if (!middle && opening.box.low.z - opening.floor_z < plan.walker.climb_m / 2)
                continue;
            Vec2 half = vec2_scale(vec3_toward(opening.box.low, opening.box.high), 0.5f);
            Vec2 at = vec2_add(vec3_toward(corner, opening.box.low), half);
            float &through = half.x < half.y ? half.x : half.y;
            float &across = half.x < half.y ? half.y : half.x;
            through += wall_m + (middle ? plan.walker.radius_m : 0);
            across = middle ? 1.5f * plan.cell_m : across;
            auto edge = [&](float metres) {
                return std::clamp(maths_round(metres / plan.cell_m), 0, side);
            };
            int floor = std::max(1, cells_up(opening.floor_z - corner.z, plan.rise_m));
            Vec2 axis = opening.axis;
            Vec2 reach = {fabsf(axis.x) * half.x + fabsf(axis.y) * half.y,
                          fabsf(axis.y) * half.x + fabsf(axis.x) * half.y};
            auto within = [&](int x, int y) {
                Vec2 out = {(float(x) + 0.5f) * plan.cell_m - at.x,
                            (float(y) + 0.5f) * plan.cell_m - at.y};
                return axis.y == 0 || (fabsf(vec2_dot(axis, out)) <= half.x &&
                                       fabsf(vec2_cross(axis, out)) <= half.y);
            };
            for (int y = edge(at.y - reach.y); y < edge(at.y + reach.y); y++)
                for (int x = edge(at.x - reach.x); x < edge(at.x + reach.x); x++)
                    if (within(x, y))
                        visit(x, y, floor);
        }
    }

    void cut_sills() {
        std::vector<rcSpan> spans;
        each_opening_cell(false, [&](int x, int y, int floor) {
            spans.clear();
            for (const rcSpan *span = solid->spans[x + y * side]; span; span = span->next)
                spans.push_back(*span);
            solid->spans[x + y * side] = nullptr;
            auto add = [&](int low, int high, unsigned area) {
                if (low < high)
                    rcAddSpan(&context, *solid, x, y, (unsigned short)low, (unsigned short)high,
                              (unsigned char)area, climb);
            };
            for (const rcSpan &span : spans) {
                add(span.smin, std::min<int>(span.smax, floor), span.area);
                add(std::max<int>(span.smin, floor + headroom + climb + 1), span.smax, span.area);
            }
            add(floor - 1, floor, RC_WALKABLE_AREA);
        });
    }

    bool find_floor() {
        rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
        rcFilterLedgeSpans(&context, headroom, climb, *solid);
        rcFilterWalkableLowHeightSpans(&context, headroom, *solid);
        if (!rcBuildCompactHeightfield(&context, headroom, climb, *solid, *open) ||
            !recast_erode(&context, solid.get(), open.get(), radius))
            return false;
        each_opening_cell(true, [&](int x, int y, int floor) {
            const rcCompactCell &cell = open->cells[x + y * side];
            for (int i = cell.index; i < cell.index + cell.count; i++)
                if (std::abs(open->spans[i].y - floor) <= climb + 1)
                    open->areas[i] = RC_WALKABLE_AREA;
        });
        return true;
    }

    bool make_polygons() {
        const int least_region = 4, merge_below = 400, longest_edge = 0;
        float straying = radius > 1 ? 1.2f : 0.8f; // in cells; less than the way to a wall
        bool divided =
            partition == Partition::monotone
                ? rcBuildRegionsMonotone(&context, *open, plan.border, least_region, merge_below)
                : rcBuildDistanceField(&context, *open) &&
                      rcBuildRegions(&context, *open, plan.border, least_region, merge_below);
        return divided && !*context.first.message &&
               rcBuildContours(&context, *open, straying, longest_edge, *contours) &&
               (!contours->nconts ||
                (rcBuildPolyMesh(&context, *contours, NAV_MAX_CORNERS, *polygons) &&
                 rcBuildPolyMeshDetail(&context, *polygons, *open, 6 * plan.cell_m, 2 * plan.rise_m,
                                       *detail)));
    }

    void add_polygon(int index, Floor *floor) const {
        Vec3 corners[NAV_MAX_CORNERS];
        uint32_t count = 0;
        const unsigned short *indices = &polygons->polys[index * 2 * NAV_MAX_CORNERS];
        for (; count < NAV_MAX_CORNERS && indices[count] != RC_MESH_NULL_IDX; count++) {
            const unsigned short *vertex = &polygons->verts[3 * indices[count]];
            corners[count] = point(vertex[0], vertex[2], vertex[1]);
        }
        const unsigned *part = &detail->meshes[4 * index];
        auto corner = [&](unsigned triangle, int which) {
            unsigned vertex = part[0] + detail->tris[4 * (part[2] + triangle) + which];
            const float *at = &detail->verts[3 * vertex];
            return Vec3{at[0], at[2], at[1] - plan.rise_m}; // Recast lifts it by a voxel
        };
        std::vector<Triangle> surface;
        for (unsigned i = 0; i < part[3]; i++)
            surface.push_back({corner(i, 0), corner(i, 1), corner(i, 2)});
        floor_add(floor, corners, count, surface.data(), part[3],
                  polygons->areas[index] == RECAST_PERCH_AREA);
    }
};

} // namespace

bool recast_bake_tile(const BakePlan *plan, int column, int row, const uint32_t *near,
                      size_t near_count, Floor *floor, Error *error) {
    for (Partition partition : {Partition::watershed, Partition::monotone}) {
        TileBake bake{*plan, column * BAKE_TILE_CELLS, row * BAKE_TILE_CELLS, partition};
        bool ok = bake.rasterise(near, near_count);
        if (ok)
            bake.cut_sills();
        if (ok && bake.find_floor() && (!bake.open->spanCount || bake.make_polygons()) &&
            !*bake.context.first.message) {
            for (int i = 0; i < bake.detail->nmeshes; i++)
                bake.add_polygon(i, floor);
            return true;
        }
        Vec3 low = bake.point(0, 0, 0), high = bake.point(BAKE_TILE_CELLS, BAKE_TILE_CELLS, 0);
        const char *cause = bake.context.first.message;
        error_set(error,
                  "the floor from [%.1f, %.1f] to [%.1f, %.1f] cannot be baked: %s (Recast says "
                  "\"%.200s\")",
                  low.x, low.y, high.x, high.y,
                  std::strstr(cause, "too many layers")
                      ? "more than 62 floors lie over each other there"
                      : "simplify the geometry there, or try another `cell`",
                  cause);
    }
    return false;
}
