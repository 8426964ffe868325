// A level made of square cells: the grid back end of space.h.
#pragma once

#include "space/space.h"

enum { GRID_MAX_SIDE = 16384, GRID_MAX_CELLS = 1 << 25 };

typedef enum {
    GRID_FLOOR,
    GRID_WALL,
    GRID_GLASS,     // stops feet and muffles, but not eyes
    GRID_LOW_COVER, // stops feet, and sight lines that dip below SPACE_LOW_COVER_M
} GridCell;

// Cell (column, row) is at [row * width + column], and covers one cell from
// ((first_column + column) * cell_m, (first_row + row) * cell_m). All outside is wall.
typedef struct {
    int width, height;
    int first_column, first_row;
    float cell_m;
    const uint8_t *cells; // each a GridCell
    const uint8_t *light; // from 0 (dark) to 255; NULL for 255 everywhere
} GridPlan;

// Copies the plan. NULL if it is empty, past the limits above, has a cell size outside 0.01 to
// 1000 m, or reaches further than 65536 cells from the origin.
Level *grid_level_new(const GridPlan *plan, Error *error);
// The plan that a level was made from; NULL if it is not a grid.
const GridPlan *grid_plan(const Level *level);

// The length in cells of the shortest way between the cells that hold two points, by straight and
// diagonal moves that cut no corner, before any smoothing. Negative if there is none.
double grid_octile_length(const Space *space, SpaceSearch *search, Vec3 from, Vec3 to);
