#include "space/grid/reach.h"
#include "space/grid/overlay.h"
#include "space/grid/prices.h"

enum { NEAR_RINGS = 12 };

static double distance2(const Reach *reach, Cell cell) {
    return grid_distance2((GridPoint){cell.x + reach->offset, cell.y + reach->offset}, reach->goal);
}

static void offer(Reach *reach, Cell cell) {
    double away2 = distance2(reach, cell);
    if (away2 > reach->most2) {
        return;
    }
    reach->least = grid_min(reach->least, sqrt(away2));
    reach->most2 = (reach->least + REACH_TIE_CELLS) * (reach->least + REACH_TIE_CELLS);
    int kept = 0;
    for (int i = 0; i < reach->tie_count; i++) {
        Cell tie = reach->ties[i];
        if (distance2(reach, tie) <= reach->most2 && (tie.x != cell.x || tie.y != cell.y)) {
            reach->ties[kept++] = tie;
        }
    }
    kept -= kept == REACH_MAX_TIES;
    reach->ties[kept] = cell;
    reach->tie_count = kept + 1;
}

static void begin(Reach *reach) {
    reach->tie_count = 0;
    reach->least = reach->most2 = INFINITY;
    reach->work = 0;
    offer(reach, reach->start);
}

static bool is_wanted(const Reach *reach, const uint8_t *flags, uint32_t island) {
    return flags ? flags[island] == ISLAND_ROUND_TRIP
                 : island ==
                       grid_island(grid_of(&reach->space->space), reach->start.x, reach->start.y);
}

static void consider(Reach *reach, const uint8_t *flags, Cell cell) {
    if (!bits_blocked(&reach->bits->rows, cell.x, cell.y) &&
        distance2(reach, cell) <= reach->most2 &&
        is_wanted(reach, flags, grid_island(grid_of(&reach->space->space), cell.x, cell.y)) &&
        grid_price(reach->space, reach->prices, cell.x + (int)reach->offset,
                   cell.y + (int)reach->offset) != SPACE_ESCAPE_PRICE) {
        offer(reach, cell);
    }
}

static Cell nearest_in(const Reach *reach, CellRect rect) {
    return (Cell){(int)grid_clamp(reach->goal.x - reach->offset + 0.5, rect.x0, rect.x1 - 1),
                  (int)grid_clamp(reach->goal.y - reach->offset + 0.5, rect.y0, rect.y1 - 1)};
}

// Looks into the areas that could hold a cell within the square root of `limit2`, and returns the
// least such figure for the rest.
static double consider_areas(Reach *reach, const uint8_t *flags, double limit2) {
    const GridLevel *grid = grid_of(&reach->space->space);
    double least2 = INFINITY;
    for (uint32_t i = 0; i < grid->level.area_count; i++) {
        if (!is_wanted(reach, flags, grid->island_of_area[i])) {
            continue;
        }
        CellRect rect = grid_rect(grid, grid->level.areas[i].bounds);
        double bound2 = distance2(reach, nearest_in(reach, rect));
        if (bound2 > limit2) {
            least2 = grid_min(least2, bound2);
        } else if (bound2 <= reach->most2) {
            for (int y = rect.y0; y < rect.y1; y++) {
                for (int x = rect.x0; x < rect.x1; x++) {
                    consider(reach, flags, (Cell){x, y});
                }
            }
            reach->work += (uint64_t)((rect.x1 - rect.x0) * (rect.y1 - rect.y0) / 4);
        }
    }
    reach->work += grid->level.area_count / 2;
    return least2;
}

void reach_on_islands(Reach *reach, const uint8_t *flags) {
    const GridLevel *grid = grid_of(&reach->space->space);
    begin(reach);
    Cell centre = nearest_in(reach, (CellRect){0, 0, grid->plan.width, grid->plan.height});
    for (int ring = 0; ring <= NEAR_RINGS; ring++) {
        for (int i = 0; i < grid_ring_size(ring); i++) {
            consider(reach, flags, grid_ring_cell(centre, ring, i));
        }
        reach->work += 2 * (uint64_t)ring;
        if (reach->most2 <= (ring + 0.5) * (ring + 0.5)) {
            return;
        }
    }
    // The most promising area goes first, so that what it holds rules out nearly all the others.
    consider_areas(reach, flags, consider_areas(reach, flags, -1));
    consider_areas(reach, flags, INFINITY);
}

// Adds the run of free cells that holds this one, unless it is known. Returns its last cell.
static int add_run(Reach *reach, Flood *flood, int x, int y) {
    const uint8_t *line = bits_line(&reach->bits->rows, y);
    FloodRun run = {x, bits_find(line, x, reach->bits->rows.length) - 1, y};
    if (bits_get(&flood->seen, x, y)) {
        return run.last;
    }
    while (!bits_until(line, run.first)) {
        run.first -= BITS_READ;
    }
    run.first -= __builtin_clzll(bits_until(line, run.first)) - 1;
    bits_fill(&flood->seen, run.first, run.last, y, true);
    LIST_PUSH(flood->runs, run);
    offer(reach, nearest_in(reach, (CellRect){run.first, y, run.last + 1, y + 1}));
    return run.last;
}

static void add_runs_beside(Reach *reach, Flood *flood, FloodRun run, int y) {
    const uint8_t *line = bits_line(&reach->bits->rows, y);
    for (int x = run.first; x <= run.last;) {
        int walls = __builtin_ctzll(~bits_from(line, x) | UINT64_C(1) << BITS_READ);
        x = walls ? x + walls : add_run(reach, flood, x, y) + 1;
    }
}

void reach_by_flood(Reach *reach, Flood *flood) {
    if (!flood->seen.memory) {
        bits_init(&flood->seen, reach->bits->rows.length, reach->bits->rows.lines, false);
    }
    flood->runs.count = 0;
    begin(reach);
    add_run(reach, flood, reach->start.x, reach->start.y);
    for (size_t i = 0; i < flood->runs.count; i++) {
        FloodRun run = flood->runs.items[i];
        add_runs_beside(reach, flood, run, run.y - 1);
        add_runs_beside(reach, flood, run, run.y + 1);
    }
    for (size_t i = 0; i < flood->runs.count; i++) {
        FloodRun run = flood->runs.items[i];
        bits_fill(&flood->seen, run.first, run.last, run.y, false);
    }
    reach->work += 4 * flood->runs.count;
}

void flood_free(Flood *flood) {
    bits_free(&flood->seen);
    LIST_FREE(flood->runs);
}
