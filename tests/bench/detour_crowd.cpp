// The mesh is tiled, and the crowd is set up as Recast's demo sets up its default agents.
#include "tests/bench/detour_crowd.h"

#include <cstdlib>
#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

struct DetourPeer {
    dtNavMesh *mesh;
    dtCrowd *crowd;
    dtCrowdAgentParams agent;
};

namespace {

const float CELL_M = 0.3f;
const int TILE_CELLS = 128, BORDER_CELLS = 5;

void need(bool worked) {
    if (!worked)
        abort();
}

void lay_floor(rcContext &context, rcHeightfield &field, int side_m, bool (*is_wall)(int, int)) {
    for (int z = 0; z < field.height; z++) {
        for (int x = 0; x < field.width; x++) {
            float east = field.bmin[0] + (x + 0.5f) * CELL_M,
                  south = field.bmin[2] + (z + 0.5f) * CELL_M;
            if (east >= 0 && south >= 0 && east < side_m && south < side_m &&
                !is_wall((int)east, (int)south))
                rcAddSpan(&context, field, x, z, 0, 1, RC_WALKABLE_AREA, 1);
        }
    }
}

void add_tile(dtNavMesh *mesh, int column, int row, rcPolyMesh &polygons, float radius_m) {
    for (int i = 0; i < polygons.npolys; i++)
        polygons.flags[i] = 1;
    dtNavMeshCreateParams tile = {};
    tile.verts = polygons.verts;
    tile.vertCount = polygons.nverts;
    tile.polys = polygons.polys;
    tile.polyAreas = polygons.areas;
    tile.polyFlags = polygons.flags;
    tile.polyCount = polygons.npolys;
    tile.nvp = polygons.nvp;
    tile.walkableHeight = 2;
    tile.walkableRadius = radius_m;
    tile.walkableClimb = 0.9f;
    tile.tileX = column;
    tile.tileY = row;
    rcVcopy(tile.bmin, polygons.bmin);
    rcVcopy(tile.bmax, polygons.bmax);
    tile.cs = tile.ch = CELL_M;
    tile.buildBvTree = true;
    unsigned char *data;
    int size;
    if (polygons.npolys && dtCreateNavMeshData(&tile, &data, &size))
        need(dtStatusSucceed(mesh->addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)));
}

void bake_tile(dtNavMesh *mesh, int column, int row, int side_m, bool (*is_wall)(int, int),
               float radius_m) {
    rcContext context(false);
    int cells = TILE_CELLS + 2 * BORDER_CELLS;
    float low[] = {(column * TILE_CELLS - BORDER_CELLS) * CELL_M, -CELL_M,
                   (row * TILE_CELLS - BORDER_CELLS) * CELL_M};
    float high[] = {low[0] + cells * CELL_M, 3, low[2] + cells * CELL_M};
    rcHeightfield *field = rcAllocHeightfield();
    rcCompactHeightfield *compact = rcAllocCompactHeightfield();
    rcContourSet *contours = rcAllocContourSet();
    rcPolyMesh *polygons = rcAllocPolyMesh();
    need(rcCreateHeightfield(&context, *field, cells, cells, low, high, CELL_M, CELL_M));
    lay_floor(context, *field, side_m, is_wall);
    need(rcBuildCompactHeightfield(&context, 6, 3, *field, *compact) &&
         rcErodeWalkableArea(&context, (int)(radius_m / CELL_M + 0.5f), *compact) &&
         rcBuildDistanceField(&context, *compact) &&
         rcBuildRegions(&context, *compact, BORDER_CELLS, 64, 400) &&
         rcBuildContours(&context, *compact, 1.3f, 40, *contours) &&
         rcBuildPolyMesh(&context, *contours, 6, *polygons));
    add_tile(mesh, column, row, *polygons, radius_m);
    rcFreePolyMesh(polygons);
    rcFreeContourSet(contours);
    rcFreeCompactHeightfield(compact);
    rcFreeHeightField(field);
}

} // namespace

DetourPeer *detour_peer_new(int side_m, bool (*is_wall)(int, int), int bodies, float radius_m,
                            float speed_mps) {
    auto *peer = new DetourPeer{dtAllocNavMesh(), dtAllocCrowd(), {}};
    int tiles = (int)(side_m / (TILE_CELLS * CELL_M)) + 1;
    dtNavMeshParams layout = {
        {0, 0, 0}, TILE_CELLS * CELL_M, TILE_CELLS * CELL_M, tiles * tiles, 1024};
    need(dtStatusSucceed(peer->mesh->init(&layout)));
    for (int tile = 0; tile < tiles * tiles; tile++)
        bake_tile(peer->mesh, tile % tiles, tile / tiles, side_m, is_wall, radius_m);
    need(peer->crowd->init(bodies, radius_m, peer->mesh));
    dtObstacleAvoidanceParams avoidance = *peer->crowd->getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5f;
    avoidance.adaptiveDivs = 7;
    avoidance.adaptiveRings = avoidance.adaptiveDepth = 3;
    peer->crowd->setObstacleAvoidanceParams(0, &avoidance);
    peer->agent.radius = radius_m;
    peer->agent.height = 2;
    peer->agent.maxAcceleration = 8;
    peer->agent.maxSpeed = speed_mps;
    peer->agent.collisionQueryRange = radius_m * 12;
    peer->agent.pathOptimizationRange = radius_m * 30;
    peer->agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS |
                              DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE;
    return peer;
}

void detour_peer_free(DetourPeer *peer) {
    dtFreeCrowd(peer->crowd);
    dtFreeNavMesh(peer->mesh);
    delete peer;
}

void detour_peer_add(DetourPeer *peer, float x, float y) {
    const float at[] = {x, 0, y};
    need(peer->crowd->addAgent(at, &peer->agent) >= 0);
}

void detour_peer_go(DetourPeer *peer, int body, float x, float y) {
    const float goal[] = {x, 0, y};
    float nearest[3];
    dtPolyRef polygon = 0;
    peer->crowd->getNavMeshQuery()->findNearestPoly(goal, peer->crowd->getQueryExtents(),
                                                    peer->crowd->getFilter(0), &polygon, nearest);
    need(peer->crowd->requestMoveTarget(body, polygon, nearest));
}

void detour_peer_step(DetourPeer *peer, float seconds) {
    peer->crowd->update(seconds, nullptr);
}

void detour_peer_where(const DetourPeer *peer, int body, float *x, float *y) {
    const float *at = peer->crowd->getAgent(body)->npos;
    *x = at[0];
    *y = at[2];
}
