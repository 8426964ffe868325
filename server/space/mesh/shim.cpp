// Recast's y is up, so Menace's (x, y, z) is its (x, z, y). Detour is used only to search, and only
// measures distances, so it takes points as they are.
#include <recastnavigation/DetourAlloc.h>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/DetourNode.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <vector>

extern "C" {
#include "space/mesh/shim.h"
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

// One tile on its way through Recast's stages.
struct TileBake {
    const RecastPlan &plan;
    int first_x, first_y; // its first cell, without the border
    rcContext context{false};
    int side = RECAST_TILE_CELLS + 2 * plan.border;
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
        Vec3 high = point(side - plan.border, side - plan.border, RECAST_MAX_LEVELS + 100);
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
            for (int y = edge(at.y - half.y); y < edge(at.y + half.y); y++)
                for (int x = edge(at.x - half.x); x < edge(at.x + half.x); x++)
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
            !rcErodeWalkableArea(&context, radius, *open))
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
        const int least_region = 16, merge_below = 400, longest_edge = 0;
        float straying = radius > 1 ? 1.2f : 0.8f; // in cells; less than the way to a wall
        return rcBuildDistanceField(&context, *open) &&
               rcBuildRegions(&context, *open, plan.border, least_region, merge_below) &&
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
        floor_add(floor, corners, count, surface.data(), part[3]);
    }
};

enum : unsigned short { FLAG_OPEN = 0x8000 }; // the other flags are the SpaceGate bits
enum : unsigned char { AREA_OPEN, AREA_GATE };

unsigned short flags_of(const NavPoly &poly) {
    return poly.gate ? (unsigned short)poly.gate : (unsigned short)FLAG_OPEN;
}

} // namespace

bool recast_bake_tile(const RecastPlan *plan, int column, int row, const uint32_t *near,
                      size_t near_count, Floor *floor) {
    TileBake bake{*plan, column * RECAST_TILE_CELLS, row * RECAST_TILE_CELLS};
    if (!bake.rasterise(near, near_count))
        return false;
    bake.cut_sills();
    if (!bake.find_floor() || (bake.open->spanCount && !bake.make_polygons()))
        return false;
    for (int i = 0; i < bake.detail->nmeshes; i++)
        bake.add_polygon(i, floor);
    return true;
}

struct Detour {
    dtNavMesh mesh;

    dtPolyRef reference(uint32_t poly) const {
        return mesh.encodePolyId(1, poly / DETOUR_BLOCK, poly % DETOUR_BLOCK);
    }

    // A block is a tile. They are set apart in Detour's own grid, so that it never joins them
    // itself: it can join edges only where they match or lie on a tile's side.
    const dtMeshTile *add_tile(uint32_t block, int polys, int links) {
        dtMeshHeader header{};
        header.magic = DT_NAVMESH_MAGIC;
        header.version = DT_NAVMESH_VERSION;
        header.x = 2 * int(block);
        header.polyCount = header.offMeshBase = polys;
        header.vertCount = polys * NAV_MAX_CORNERS;
        header.maxLinkCount = links + 1;
        size_t size = sizeof header + sizeof(Vec3) * header.vertCount + sizeof(dtPoly) * polys +
                      sizeof(dtLink) * header.maxLinkCount;
        auto *data = static_cast<unsigned char *>(must(dtAlloc(size, DT_ALLOC_PERM)));
        std::memset(data, 0, size);
        std::memcpy(data, &header, sizeof header);
        dtTileRef tile = reference(block * DETOUR_BLOCK);
        if (mesh.getTileAt(header.x, 0, 0))
            mesh.removeTile(tile, nullptr, nullptr);
        mesh.addTile(data, int(size), DT_TILE_FREE_DATA, tile, nullptr);
        return must(mesh.getTileAt(header.x, 0, 0));
    }

    dtLink link(const NavPoly &poly, const NavPortal &portal, unsigned next) const {
        Vec2 a = vec3_flat(poly.corners[portal.edge]);
        float length = nav_apart(a, vec3_flat(poly.corners[(portal.edge + 1) % poly.count]));
        auto share = [&](Vec2 at) {
            return (unsigned char)maths_clamp(255 * nav_apart(a, at) / length + 0.5f, 0, 255);
        };
        return {reference(portal.to), next,           (unsigned char)portal.edge, 0,
                share(portal.a),      share(portal.b)};
    }
};

Detour *detour_new(uint32_t max_blocks) {
    auto *detour = new Detour;
    dtNavMeshParams params{{0, 0, 0}, 1, 1, int(max_blocks), DETOUR_BLOCK};
    if (dtStatusFailed(detour->mesh.init(&params)))
        std::abort();
    return detour;
}

void detour_free(Detour *detour) {
    delete detour;
}

void detour_set_block(Detour *detour, const Nav *nav, uint32_t block) {
    const NavPoly *polys = nav->polys.items + size_t(block) * DETOUR_BLOCK;
    int count =
        int(std::min<size_t>(DETOUR_BLOCK, nav->polys.count - size_t(block) * DETOUR_BLOCK));
    unsigned links = 0;
    for (int i = 0; i < count; i++)
        links += polys[i].portal_count;
    const dtMeshTile *tile = detour->add_tile(block, count, int(links));
    for (int i = 0; i < count; i++) {
        dtPoly &copy = tile->polys[i];
        std::memcpy(&tile->verts[3 * i * NAV_MAX_CORNERS], polys[i].corners, sizeof polys->corners);
        for (int corner = 0; corner < NAV_MAX_CORNERS; corner++)
            copy.verts[corner] = (unsigned short)(i * NAV_MAX_CORNERS + corner);
        copy.vertCount = (unsigned char)polys[i].count;
        copy.flags = flags_of(polys[i]);
        copy.setArea(polys[i].gate ? AREA_GATE : AREA_OPEN);
        for (uint32_t j = 0; j < polys[i].portal_count; j++) {
            const NavPortal &portal = nav->portals.items[polys[i].first_portal + j];
            tile->links[--links] = detour->link(polys[i], portal, copy.firstLink);
            copy.firstLink = links;
        }
    }
}

void detour_bar(Detour *detour, const Nav *nav, uint32_t poly, bool barred) {
    detour->mesh.setPolyFlags(detour->reference(poly),
                              barred ? 0 : flags_of(nav->polys.items[poly]));
}

struct DetourSearch {
    dtNavMeshQuery query;
    dtQueryFilter filter;
};

DetourSearch *detour_search_new(void) {
    auto *search = new DetourSearch;
    // Dear enough that a path goes through a gate rather than brushing past it.
    search->filter.setAreaCost(AREA_GATE, 3);
    return search;
}

void detour_search_free(DetourSearch *search) {
    delete search;
}

DetourOutcome detour_search(DetourSearch *search, const Detour *detour, const DetourRoute *route,
                            int *rounds) {
    if (dtStatusFailed(search->query.init(&detour->mesh, DETOUR_MAX_VISITS)))
        std::abort();
    search->filter.setIncludeFlags((unsigned short)(FLAG_OPEN | route->gates));
    const float from[] = {route->from.x, route->from.y, route->from.z};
    const float to[] = {route->to.x, route->to.y, route->to.z};
    *rounds = 0;
    search->query.initSlicedFindPath(detour->reference(route->from_poly),
                                     detour->reference(route->to_poly), from, to, &search->filter);
    dtStatus status = search->query.updateSlicedFindPath(route->max_rounds, rounds);
    if (dtStatusInProgress(status))
        return DETOUR_OUT_OF_ROUNDS;
    bool reached = search->query.getNodePool()->findNode(detour->reference(route->to_poly), 0);
    return reached ? DETOUR_REACHED : DETOUR_UNREACHED;
}

uint32_t detour_visit_count(const DetourSearch *search) {
    return uint32_t(search->query.getNodePool()->getNodeCount());
}

uint32_t detour_visit(const DetourSearch *search, uint32_t visit, uint32_t *previous) {
    const dtNode *node = search->query.getNodePool()->getNodeAtIdx(visit);
    const dtNavMesh *mesh = search->query.getAttachedNavMesh();
    *previous = node->pidx;
    return mesh->decodePolyIdTile(node->id) * DETOUR_BLOCK + mesh->decodePolyIdPoly(node->id);
}
