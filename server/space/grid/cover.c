// Derives cover from a grid: a place behind each metre of low cover, and one just inside each
// corner of a wall, with the place to step out to.
#include "space/grid/cover.h"

#include "space/grid/feet.h"

#define STANDOFF_M 0.5 // from the shelter's face, and from its corner
#define BODY_RADIUS_M 0.3

typedef struct {
    const GridLevel *grid;
    LIST(LevelCover) found;
} Survey;

static const Cell ways[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

static GridPoint moved(GridPoint point, Cell way, double by) {
    return (GridPoint){point.x + way.x * by, point.y + way.y * by};
}

static bool has_room(const GridLevel *grid, GridPoint point) {
    GridPoint eased = point;
    return grid_make_room(&grid->solid, &eased, BODY_RADIUS_M * grid_min(grid->per_m, 1.6)) &&
           grid_distance2(eased, point) == 0;
}

static void add(Survey *survey, GridPoint at, GridPoint peek, int facing, bool low) {
    const GridLevel *grid = survey->grid;
    if (has_room(grid, at) && has_room(grid, peek)) {
        LevelCover cover = {grid_to_world(grid, at), 90 * (float)facing, low,
                            grid_to_world(grid, peek)};
        LIST_PUSH(survey->found, cover);
    }
}

// Whether there is anything to face: a metre or two of open view from the cell onwards.
static bool has_view(const GridLevel *grid, Cell cell, Cell way) {
    for (int i = 1; i <= (int)grid_max(2 * grid->per_m, 2); i++) {
        if (grid_kind(&grid->plan, cell.x + i * way.x, cell.y + i * way.y) == GRID_WALL) {
            return false;
        }
    }
    return true;
}

static void survey_side(Survey *survey, Cell cell, int facing) {
    const GridLevel *grid = survey->grid;
    Cell way = ways[facing];
    GridCell shelter = grid_kind(&grid->plan, cell.x + way.x, cell.y + way.y);
    double standoff = STANDOFF_M * grid->per_m;
    GridPoint at = moved((GridPoint){cell.x + 0.5, cell.y + 0.5}, way, 0.5 - standoff);
    int cells_a_metre = (int)grid_max(grid->per_m, 1);
    if (shelter == GRID_LOW_COVER && (way.x ? cell.y : cell.x) % cells_a_metre == 0 &&
        has_view(grid, cell, way)) {
        add(survey, at, at, facing, true);
    }
    for (int turn = 1; shelter == GRID_WALL && turn <= 3; turn += 2) {
        Cell side = ways[(facing + turn) % 4], out = {cell.x + side.x, cell.y + side.y};
        if (grid_kind(&grid->plan, out.x, out.y) == GRID_FLOOR && has_view(grid, out, way)) {
            add(survey, moved(at, side, 0.5 - standoff), moved(at, side, 0.5 + standoff), facing,
                false);
        }
    }
}

void grid_find_cover(GridLevel *grid) {
    Survey survey = {grid};
    const Bits *solid = &grid->solid.rows;
    for (int y = 0; y < solid->lines; y++) {
        for (int x = 0; x < solid->length; x++) {
            for (int facing = 0; facing < 4 && !bits_get(solid, x, y); facing++) {
                if (bits_get(solid, x + ways[facing].x, y + ways[facing].y)) {
                    survey_side(&survey, (Cell){x, y}, facing);
                }
            }
        }
    }
    grid->level.cover = survey.found.items;
    grid->level.cover_count = (uint32_t)survey.found.count;
}
