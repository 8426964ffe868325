// Parts the floor into rooms, and finds which are joined. The floor is cut wherever a narrow run of
// cells opens into a much wider one, large pieces are cut into even tiles, and scraps are given to
// a neighbour.
#include "space/grid/areas.h"

#define WIDEST_DOOR_M 3.0
#define WIDEST_CORNER_DOOR_M 2.0 // one that opens to one side only
#define LONGEST_ROOM_M 16.0
#define SMALLEST_ROOM_M2 6.0

enum { JOINS_LEFT = 1, JOINS_UP = 2 };

typedef struct {
    GridLevel *grid;
    int width, height;
    uint8_t *joins;
    uint32_t *labels;
    uint32_t count;
} Parts;

typedef struct {
    CellRect rect;
    uint32_t cells;
    double sum_x, sum_y;
} Extent;

static uint32_t find_root(uint32_t *parents, uint32_t item) {
    while (parents[item] != item) {
        parents[item] = parents[parents[item]];
        item = parents[item];
    }
    return item;
}

// The lower root stays, so every item's parent comes before it. Returns that root.
static uint32_t unite(uint32_t *parents, uint32_t a, uint32_t b) {
    a = find_root(parents, a);
    b = find_root(parents, b);
    parents[a < b ? b : a] = a < b ? a : b;
    return a < b ? a : b;
}

// Replaces each parent by its set's number, and returns how many sets there are.
static uint32_t number_sets(uint32_t *parents, uint32_t count) {
    uint32_t sets = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (parents[i] != GRID_NO_AREA) {
            parents[i] = parents[i] == i ? sets++ : parents[parents[i]];
        }
    }
    return sets;
}

static uint32_t *separate_sets(uint32_t count) {
    uint32_t *parents = memory_new(count + 1, sizeof *parents);
    for (uint32_t i = 0; i < count; i++) {
        parents[i] = i;
    }
    return parents;
}

// How many free cells there are from a place on, up to `most`.
static int free_cells(const Bits *bits, int at, int line, int step, int most) {
    int count = 0;
    while (count < most && !bits_get(bits, at + count * step, line)) {
        count++;
    }
    return count;
}

static bool opens_out(const GridLevel *grid, const Bits *bits, int first, int length, int line) {
    int metre = (int)grid_max(grid->per_m, 1);
    if (free_cells(bits, first, line, 1, length) < length) {
        return false;
    }
    int before = free_cells(bits, first - 1, line, -1, 2 * metre);
    int after = free_cells(bits, first + length, line, 1, 2 * metre);
    return (before >= metre && after >= metre) ||
           (before + after >= 2 * metre &&
            length <= grid_max(WIDEST_CORNER_DOOR_M * grid->per_m, 1));
}

static void cut_doorways(Parts *parts, const Bits *bits, bool rotated) {
    for (int line = 0; line < bits->lines; line++) {
        for (int first = 0; first < bits->length; first++) {
            int length = bits_find(bits_line(bits, line), first, bits->length) - first;
            bool narrow = length && length <= grid_max(WIDEST_DOOR_M * parts->grid->per_m, 1);
            for (int below = 0; narrow && below <= 1; below++) {
                if (!opens_out(parts->grid, bits, first, length, line + 2 * below - 1)) {
                    continue;
                }
                for (int at = first; at < first + length; at++) {
                    int x = rotated ? line + below : at, y = rotated ? at : line + below;
                    parts->joins[y * parts->width + x] &= rotated ? JOINS_UP : JOINS_LEFT;
                }
            }
            first += length;
        }
    }
}

static void label_cells(Parts *parts) {
    const uint8_t *cells = parts->grid->plan.cells;
    uint32_t width = (uint32_t)parts->width, count = width * (uint32_t)parts->height;
    uint32_t *labels = parts->labels;
    for (uint32_t i = 0; i < count; i++) {
        labels[i] = cells[i] == GRID_FLOOR ? i : GRID_NO_AREA;
        if (labels[i] == GRID_NO_AREA) {
            continue;
        }
        if (parts->joins[i] & JOINS_LEFT && i % width && labels[i - 1] != GRID_NO_AREA) {
            labels[i] = labels[i - 1];
        }
        if (parts->joins[i] & JOINS_UP && i >= width && labels[i - width] != GRID_NO_AREA &&
            labels[i - width] != labels[i]) {
            unite(labels, i, i - width);
        }
    }
    parts->count = number_sets(labels, count);
}

static Extent *measure(const Parts *parts) {
    Extent *extents = memory_new(parts->count + 1, sizeof *extents);
    const uint32_t *label = parts->labels;
    for (int y = 0; y < parts->height; y++) {
        for (int x = 0; x < parts->width; x++, label++) {
            if (*label == GRID_NO_AREA) {
                continue;
            }
            Extent *extent = &extents[*label];
            CellRect rect = extent->cells++ ? extent->rect : (CellRect){x, y, x, y};
            extent->rect = (CellRect){x < rect.x0 ? x : rect.x0, rect.y0,
                                      x < rect.x1 ? rect.x1 : x + 1, y + 1};
            extent->sum_x += x + 0.5;
            extent->sum_y += y + 0.5;
        }
    }
    return extents;
}

static bool starts_tile(int at, int first, int end, int longest) {
    int size = end - first, tiles = (size + longest - 1) / longest;
    return (at - first) * tiles % size < tiles;
}

static void cut_tiles(Parts *parts) {
    Extent *extents = measure(parts);
    int longest = (int)grid_max(LONGEST_ROOM_M * parts->grid->per_m, 2);
    for (int y = 0, i = 0; y < parts->height; y++) {
        for (int x = 0; x < parts->width; x++, i++) {
            if (parts->labels[i] != GRID_NO_AREA) {
                CellRect rect = extents[parts->labels[i]].rect;
                parts->joins[i] &= (starts_tile(x, rect.x0, rect.x1, longest) ? 0 : JOINS_LEFT) |
                                   (starts_tile(y, rect.y0, rect.y1, longest) ? 0 : JOINS_UP);
            }
        }
    }
    free(extents);
}

// Two areas that touch: the first in the high half.
typedef LIST(uint64_t) Borders;

static int compare_borders(const void *a, const void *b) {
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

// Each border is listed from both sides, in order, and once for each cell's length of it.
static Borders find_borders(const Parts *parts) {
    Borders borders = {0};
    const uint32_t *label = parts->labels;
    for (int y = 0; y < parts->height; y++) {
        for (int x = 0; x < parts->width; x++, label++) {
            uint32_t beside[] = {x ? label[-1] : *label, y ? label[-parts->width] : *label};
            for (int i = 0; i < 2 && *label != GRID_NO_AREA; i++) {
                if (beside[i] != *label && beside[i] != GRID_NO_AREA) {
                    LIST_PUSH(borders, (uint64_t)*label << 32 | beside[i]);
                    LIST_PUSH(borders, (uint64_t)beside[i] << 32 | *label);
                }
            }
        }
    }
    if (borders.count) {
        qsort(borders.items, borders.count, sizeof *borders.items, compare_borders);
    }
    return borders;
}

// The area that shares most border with this one and is not yet part of it; itself if none is.
static uint32_t closest_neighbour(const Borders *borders, size_t *next, uint32_t *parents,
                                  uint32_t area) {
    uint32_t own = find_root(parents, area), best = own;
    size_t longest = 0;
    for (size_t first = *next; *next < borders->count && borders->items[*next] >> 32 == area;) {
        first = borders->items[*next] == borders->items[first] ? first : *next;
        uint32_t other = find_root(parents, (uint32_t)borders->items[(*next)++]);
        if (other != own && *next - first > longest) {
            longest = *next - first;
            best = other;
        }
    }
    return best;
}

static void merge_scraps(Parts *parts) {
    Extent *extents = measure(parts);
    Borders borders = find_borders(parts);
    uint32_t *parents = separate_sets(parts->count);
    double least = SMALLEST_ROOM_M2 * parts->grid->per_m * parts->grid->per_m;
    size_t next = 0;
    for (uint32_t area = 0; area < parts->count; area++) {
        uint32_t other = closest_neighbour(&borders, &next, parents, area);
        uint32_t own = find_root(parents, area), cells = extents[own].cells;
        if (other != own && cells < least) {
            cells += extents[other].cells;
            extents[unite(parents, own, other)].cells = cells;
        }
    }
    parts->count = number_sets(parents, parts->count);
    for (int i = 0; i < parts->width * parts->height; i++) {
        if (parts->labels[i] != GRID_NO_AREA) {
            parts->labels[i] = parents[parts->labels[i]];
        }
    }
    free(parents);
    free(extents);
    LIST_FREE(borders);
}

// The area's cell that is nearest to its middle, and clear of walls if any is.
static GridPoint centre_of(const Parts *parts, uint32_t area, const Extent *extent) {
    const Bits *solid = &parts->grid->solid.rows;
    GridPoint middle = {extent->sum_x / extent->cells, extent->sum_y / extent->cells},
              best = middle;
    double least = INFINITY;
    for (int y = extent->rect.y0; y < extent->rect.y1; y++) {
        for (int x = extent->rect.x0; x < extent->rect.x1; x++) {
            GridPoint point = {x + 0.5, y + 0.5};
            double score = grid_distance2(point, middle);
            if (score >= least || parts->labels[y * parts->width + x] != area) {
                continue;
            }
            for (int line = y - 1; line <= y + 1; line++) {
                score += bits_from(bits_line(solid, line), x - 1) & 7 ? 4 : 0;
            }
            best = score < least ? point : best;
            least = grid_min(score, least);
        }
    }
    return best;
}

static void describe_areas(const Parts *parts) {
    GridLevel *grid = parts->grid;
    Extent *extents = measure(parts);
    grid->level.area_count = parts->count;
    grid->level.areas = memory_new(parts->count + 1, sizeof(LevelArea));
    for (uint32_t i = 0; i < parts->count; i++) {
        CellRect rect = extents[i].rect;
        grid->level.areas[i] =
            (LevelArea){grid_to_world(grid, centre_of(parts, i, &extents[i])),
                        {grid_to_world(grid, (GridPoint){rect.x0, rect.y0}),
                         grid_to_world(grid, (GridPoint){rect.x1, rect.y1})},
                        (float)extents[i].cells * grid->plan.cell_m * grid->plan.cell_m};
    }
    free(extents);
}

static void link_areas(const Parts *parts) {
    GridLevel *grid = parts->grid;
    Borders borders = find_borders(parts);
    uint32_t *next = grid->neighbours = memory_new(borders.count + 1, sizeof *next);
    grid->island_of_area = separate_sets(parts->count);
    for (size_t i = 0; i < borders.count; i++) {
        if (i == 0 || borders.items[i] != borders.items[i - 1]) {
            uint32_t index = (uint32_t)(borders.items[i] >> 32);
            LevelArea *area = &grid->level.areas[index];
            area->neighbours = area->neighbour_count++ ? area->neighbours : next;
            *next = (uint32_t)borders.items[i];
            unite(grid->island_of_area, index, *next++);
        }
    }
    LIST_FREE(borders);
}

static void number_islands(GridLevel *grid) {
    Level *level = &grid->level;
    uint32_t count = number_sets(grid->island_of_area, level->area_count);
    double *floor_m2 = memory_new(count + 1, sizeof *floor_m2);
    for (uint32_t i = 0; i < level->area_count; i++) {
        floor_m2[++grid->island_of_area[i]] += level->areas[i].floor_m2;
    }
    for (uint32_t island = 1; island <= count; island++) {
        if (floor_m2[island] > floor_m2[level->main_island]) {
            level->main_island = island;
        }
    }
    free(floor_m2);
}

void grid_find_areas(GridLevel *grid) {
    size_t count = (size_t)grid->plan.width * (size_t)grid->plan.height;
    grid->area_of_cell = memory_new(count, sizeof(uint32_t));
    Parts parts = {grid, grid->plan.width, grid->plan.height, memory_new(count, 1),
                   grid->area_of_cell};
    memset(parts.joins, JOINS_LEFT | JOINS_UP, count);
    cut_doorways(&parts, &grid->solid.rows, false);
    cut_doorways(&parts, &grid->solid.columns, true);
    label_cells(&parts);
    cut_tiles(&parts);
    label_cells(&parts);
    free(parts.joins);
    merge_scraps(&parts);
    describe_areas(&parts);
    link_areas(&parts);
    number_islands(grid);
}
