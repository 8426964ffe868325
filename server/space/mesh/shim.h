// Recast and Detour, as C. Recast bakes one tile at a time. Detour searches a copy of a Nav, which
// is handed to it in blocks, so that an obstacle costs only the blocks that it touches.
#pragma once

#include "space/mesh/floor.h"

enum { RECAST_TILE_CELLS = 64, RECAST_MAX_LEVELS = 8000 };

typedef struct {
    const Triangle *triangles;
    const MeshOpening *openings;
    size_t opening_count;
    MeshWalker walker;
    Box bounds;           // tile (0, 0) starts at the low corner
    float cell_m, rise_m; // a voxel's side and height
    int border;           // cells that a tile looks beyond itself
} RecastPlan;

// Adds a tile's polygons to `floor`. `near` lists the triangles that reach it or its border.
// Safe on many threads at once, with a floor each.
bool recast_bake_tile(const RecastPlan *plan, int column, int row, const uint32_t *near,
                      size_t near_count, Floor *floor);

enum { DETOUR_BLOCK = 256, DETOUR_MAX_VISITS = 65535 };

typedef struct Detour Detour;
typedef struct DetourSearch DetourSearch;

Detour *detour_new(uint32_t max_blocks);
void detour_free(Detour *detour);
// Copies the DETOUR_BLOCK polygons from `block * DETOUR_BLOCK` on, or as many as there are.
void detour_set_block(Detour *detour, const Nav *nav, uint32_t block);
// Keeps searches out of a polygon, or lets them in again.
void detour_bar(Detour *detour, const Nav *nav, uint32_t poly, bool barred);

typedef struct {
    uint32_t from_poly, to_poly; // not the same
    Vec3 from, to;
    uint32_t gates;
    int max_rounds;
} DetourRoute;

typedef enum { DETOUR_REACHED, DETOUR_UNREACHED, DETOUR_OUT_OF_ROUNDS } DetourOutcome;

DetourSearch *detour_search_new(void);
void detour_search_free(DetourSearch *search);
DetourOutcome detour_search(DetourSearch *search, const Detour *detour, const DetourRoute *route,
                            int *rounds);
// The last search's visits, from 1 to the count: each one's polygon, and the visit that led to it
// (0 for the start).
uint32_t detour_visit_count(const DetourSearch *search);
uint32_t detour_visit(const DetourSearch *search, uint32_t visit, uint32_t *previous);
