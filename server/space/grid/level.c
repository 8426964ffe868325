// Builds a grid level, and answers what needs no search.
#include "space/grid/overlay.h"

#include "space/grid/areas.h"
#include "space/grid/cover.h"
#include "space/grid/feet.h"
#include "space/grid/hops.h"
#include "space/grid/path.h"
#include "space/grid/prices.h"
#include "space/grid/sight.h"

#include <stdio.h>

enum { MOST_CELLS_FROM_ORIGIN = 65536 };

static void free_level(Level *level) {
    GridLevel *grid = (GridLevel *)level;
    bitgrid_free(&grid->solid);
    bitgrid_free(&grid->walls);
    bitgrid_free(&grid->screens);
    bitgrid_free(&grid->mufflers);
    clearings_free(&level->clearings);
    free((void *)grid->plan.cells);
    free((void *)grid->plan.light);
    free(grid->area_of_cell);
    free(grid->island_of_area);
    free(grid->neighbours);
    free(level->areas);
    free(level->cover);
    free(grid);
}

// Writes runs as text such as "12#.3#": each is a letter, after its length if that is not 1.
static void add_runs(Doc *doc, const char *key, const uint8_t *values, size_t count,
                     const char *letters, int shift) {
    char *text = memory_new(count + 16, 1), *end = text;
    for (size_t first = 0, next = 0; first < count; first = next) {
        while (next < count && values[next] >> shift == values[first] >> shift) {
            next++;
        }
        if (next - first > 1) {
            end += snprintf(end, 16, "%u", (unsigned)(next - first));
        }
        *end++ = letters[values[first] >> shift];
    }
    *end = '\0';
    doc_add_text(doc, key, text);
    free(text);
}

static Doc *describe(const Level *level, Arena *arena) {
    const GridPlan *plan = grid_plan(level);
    size_t count = (size_t)plan->width * (size_t)plan->height;
    Doc *doc = doc_new(arena, DOC_MAP);
    doc_add_text(doc, "type", "grid");
    Doc *bounds = doc_add_list(doc, "bounds");
    doc_add_point(bounds, NULL, level->bounds.low);
    doc_add_point(bounds, NULL, level->bounds.high);
    doc_add_int(doc, "width", plan->width);
    doc_add_int(doc, "height", plan->height);
    doc_add_float(doc, "cell", plan->cell_m);
    add_runs(doc, "cells", plan->cells, count, ".#=%", 0);
    if (plan->light) {
        add_runs(doc, "light", plan->light, count, "abcdefghijklmnop", 4);
    }
    return doc;
}

static float light_at(const Level *level, Vec3 at) {
    const GridLevel *grid = (const GridLevel *)level;
    if (!grid->plan.light) {
        return 1;
    }
    GridPoint point = grid_from_world(grid, at);
    int x = (int)grid_clamp(point.x, 0, grid->plan.width - 1);
    int y = (int)grid_clamp(point.y, 0, grid->plan.height - 1);
    return (float)grid->plan.light[y * grid->plan.width + x] / 255;
}

static uint32_t island_at(const Level *level, Vec3 at) {
    const GridLevel *grid = (const GridLevel *)level;
    Cell cell = grid_cell(grid_from_world(grid, at));
    if (grid->one_island) { // the bits are far more often in the cache than the areas are
        return bits_get(&grid->solid.rows, cell.x, cell.y) ? 0 : level->main_island;
    }
    return grid_island(grid, cell.x, cell.y);
}

static int32_t area_at(const Level *level, Vec3 at) {
    const GridLevel *grid = (const GridLevel *)level;
    Cell cell = grid_cell(grid_from_world(grid, at));
    if (grid_kind(&grid->plan, cell.x, cell.y) != GRID_FLOOR) {
        return -1;
    }
    return (int32_t)grid->area_of_cell[cell.y * grid->plan.width + cell.x];
}

static bool floor_at(const Space *space, Vec3 at, bool lowest, Vec3 *floor) {
    (void)lowest;
    Cell cell = grid_cell(grid_from_world(grid_of(space), at));
    if (bits_get(&grid_solid(space)->rows, cell.x, cell.y)) {
        return false;
    }
    if (floor) {
        *floor = (Vec3){at.x, at.y, 0};
    }
    return true;
}

static const SpaceBackend grid_backend = {
    .level_free = free_level,
    .describe = describe,
    .light = light_at,
    .island = island_at,
    .area_at = area_at,
    .sight = grid_sight,
    .barriers = grid_barriers,
    .footprint = grid_footprint,
    .space_new = grid_space_new,
    .space_free = grid_space_free,
    .obstacles_changed = grid_obstacles_changed,
    .patches_changed = grid_patches_changed,
    .links_changed = grid_links_changed,
    .line_cost = grid_line_cost,
    .joined = grid_joined,
    .floor = floor_at,
    .nearest = grid_nearest,
    .straight = grid_straight,
    .slide = grid_slide,
    .search_new = grid_search_new,
    .search_free = grid_search_free,
    .path = grid_path,
};

static bool within_reach(int first, int count) {
    return first >= -MOST_CELLS_FROM_ORIGIN && first <= MOST_CELLS_FROM_ORIGIN - count;
}

static bool check_plan(const GridPlan *plan, Error *error) {
    if (plan->width < 1 || plan->height < 1) {
        return error_set(error, "the level has no cells");
    }
    if (plan->width > GRID_MAX_SIDE || plan->height > GRID_MAX_SIDE ||
        plan->width * plan->height > GRID_MAX_CELLS) {
        return error_set(error, "the level is %d by %d cells; the limit is %d a side and %d in all",
                         plan->width, plan->height, GRID_MAX_SIDE, GRID_MAX_CELLS);
    }
    if (!(plan->cell_m >= 0.01f && plan->cell_m <= 1000)) {
        return error_set(error, "a cell must be from 0.01 to 1000 m wide, not %g", plan->cell_m);
    }
    if (!within_reach(plan->first_column, plan->width) ||
        !within_reach(plan->first_row, plan->height)) {
        return error_set(error, "the level reaches more than %d cells from the origin",
                         MOST_CELLS_FROM_ORIGIN);
    }
    for (int i = 0; i < plan->width * plan->height; i++) {
        if (plan->cells[i] > GRID_LOW_COVER) {
            return error_set(error, "the cell in column %d, row %d is of no known type",
                             i % plan->width, i / plan->width);
        }
    }
    return true;
}

static uint8_t *copy_of(const uint8_t *bytes, size_t count) {
    return bytes ? memcpy(memory_new(count, 1), bytes, count) : NULL;
}

Level *grid_level_new(const GridPlan *plan, Error *error) {
    if (!check_plan(plan, error)) {
        return NULL;
    }
    int width = plan->width, height = plan->height;
    size_t count = (size_t)width * (size_t)height;
    GridLevel *grid = memory_new(1, sizeof *grid);
    grid->level.backend = &grid_backend;
    grid->plan = *plan;
    grid->plan.cells = copy_of(plan->cells, count);
    grid->plan.light = copy_of(plan->light, count);
    grid->per_m = 1 / (double)plan->cell_m;
    grid->level.bounds = (Box){grid_to_world(grid, (GridPoint){0, 0}),
                               grid_to_world(grid, (GridPoint){width, height})};
    grid->has_low_cover = memchr(plan->cells, GRID_LOW_COVER, count) != NULL;
    bitgrid_from_cells(&grid->solid, plan->cells, width, height, ~(1u << GRID_FLOOR));
    bitgrid_from_cells(&grid->walls, plan->cells, width, height, 1u << GRID_WALL);
    if (grid->has_low_cover) {
        bitgrid_from_cells(&grid->screens, plan->cells, width, height,
                           1u << GRID_WALL | 1u << GRID_LOW_COVER);
        bitgrid_from_cells(&grid->mufflers, plan->cells, width, height,
                           1u << GRID_WALL | 1u << GRID_GLASS);
    }
    _Static_assert(GRID_FLOOR == 0, "clearings take 0 for floor");
    grid->level.clearings =
        clearings_new(plan->cells, width, height,
                      (Vec2){(float)plan->first_column, (float)plan->first_row}, plan->cell_m);
    grid->level.slim_m = plan->cell_m / (2 * SPACE_SQUEEZE);
    grid_find_areas(grid);
    grid->one_island = true;
    for (uint32_t i = 0; i < grid->level.area_count; i++) {
        grid->one_island &= grid->island_of_area[i] == grid->level.main_island;
    }
    grid_find_cover(grid);
    return &grid->level;
}

const GridPlan *grid_plan(const Level *level) {
    return level->backend == &grid_backend ? &((const GridLevel *)level)->plan : NULL;
}
