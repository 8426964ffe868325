// Lines through a grid, for sight and sound. Ends are rounded to a fine lattice and the rest is
// whole numbers, so a line is the same from either end. Most lines are settled a row at a time on
// packed bits; the few that graze a corner or meet low cover are walked cell by cell.
#include "space/grid/sight.h"

enum { FINE_BITS = 12, FINE = 1 << FINE_BITS };

typedef struct {
    int64_t x0, y0, x1, y1;
} Line;

static inline Line line_between(const GridLevel *grid, Vec3 from, Vec3 to) {
    GridPoint a = grid_from_world(grid, from), b = grid_from_world(grid, to);
    return (Line){(int64_t)((a.x + 1) * FINE) - FINE, (int64_t)((a.y + 1) * FINE) - FINE,
                  (int64_t)((b.x + 1) * FINE) - FINE, (int64_t)((b.y + 1) * FINE) - FINE};
}

// The same, for points that are known to be over the grid.
static inline Line line_over(const GridLevel *grid, Vec3 from, Vec3 to) {
    double column = grid->plan.first_column, row = grid->plan.first_row, per_m = grid->per_m;
    return (Line){(int64_t)((from.x * per_m - column + 1) * FINE) - FINE,
                  (int64_t)((from.y * per_m - row + 1) * FINE) - FINE,
                  (int64_t)((to.x * per_m - column + 1) * FINE) - FINE,
                  (int64_t)((to.y * per_m - row + 1) * FINE) - FINE};
}

// Places along a row are in 2^-32 of a cell here. Rounding stays well within this margin.
#define MARGIN (INT64_C(1) << 17)
enum { UNSURE = -1 };

// A line as the span that it covers in each row of bits, from left to right.
typedef struct {
    const uint8_t *row;
    ptrdiff_t stride;
    int64_t x, next, step, end;
    int rows_after;
} Spans;

// It lies along the rows or the columns, whichever it crosses fewer of. Which that is, and which
// way it runs, are worked out without branches, since each would be mispredicted half the time.
static inline __attribute__((always_inline)) Spans spans_of(const BitGrid *grid, Line line) {
    const int64_t scale = INT64_C(1) << (32 - FINE_BITS);
    int64_t tall = -(int64_t)(llabs(line.x1 - line.x0) < llabs(line.y1 - line.y0));
    int64_t first = (line.x0 ^ line.y0) & tall, second = (line.x1 ^ line.y1) & tall;
    line = (Line){line.x0 ^ first, line.y0 ^ first, line.x1 ^ second, line.y1 ^ second};
    int64_t leftward = -(int64_t)(line.x1 < line.x0);
    first = (line.x0 ^ line.x1) & leftward;
    second = (line.y0 ^ line.y1) & leftward;
    line = (Line){line.x0 ^ first, line.y0 ^ second, line.x1 ^ first, line.y1 ^ second};

    const Bits *bits = (const Bits *[]){&grid->rows, &grid->columns}[-tall];
    int64_t up = -(int64_t)(line.y1 < line.y0), into = line.y0 & (FINE - 1);
    int64_t rise = llabs(line.y1 - line.y0), to_edge = (into & up) | ((FINE - into) & ~up);
    int rows_after = (int)llabs((line.y1 >> FINE_BITS) - (line.y0 >> FINE_BITS));
    double slope = (double)((line.x1 - line.x0) * scale) / (double)(rows_after ? rise : FINE);
    return (Spans){.row = bits_line(bits, (int)(line.y0 >> FINE_BITS)),
                   .stride = (bits->stride ^ up) - up,
                   .x = line.x0 * scale,
                   .next = line.x0 * scale + (int64_t)(slope * (double)to_edge),
                   .step = (int64_t)(slope * (rows_after > 1 ? FINE : 0)),
                   .end = line.x1 * scale,
                   .rows_after = rows_after};
}

static inline void spans_advance(Spans *spans) {
    spans->x = spans->next;
    spans->next += spans->step;
    spans->row += spans->stride;
    spans->rows_after--;
}

// Moves on to the first span that may hold a set cell, and gives its cells. False if there is none.
static inline __attribute__((always_inline)) bool spans_find(Spans *spans, int *first, int *last) {
    for (; spans->rows_after >= 0; spans_advance(spans)) {
        spans->next = spans->rows_after ? spans->next : spans->end;
        *first = (int)((spans->x - MARGIN) >> 32);
        *last = (int)((spans->next + MARGIN) >> 32);
        if (*last - *first < BITS_READ
                ? bits_from(spans->row, *first) << (63 - (*last - *first)) != 0
                : bits_find(spans->row, *first, *last) <= *last) {
            return true;
        }
    }
    return false;
}

// 1 if the line meets a set cell, 0 if not, or UNSURE.
static inline __attribute__((always_inline)) int meets_any(const BitGrid *grid, Line line) {
    Spans spans = spans_of(grid, line);
    int first, last, verdict = 0;
    for (; spans_find(&spans, &first, &last); spans_advance(&spans)) {
        int surely_last = (int)((spans.next - MARGIN) >> 32);
        if (bits_find(spans.row, (int)((spans.x + MARGIN) >> 32), surely_last) <= surely_last) {
            return 1;
        }
        verdict = UNSURE;
    }
    return verdict;
}

// How many unbroken stretches of set cells it passes through, or UNSURE.
static inline int count_stretches(const BitGrid *grid, Line line, int most) {
    Spans spans = spans_of(grid, line);
    int first, last, count = 0, joined_at = -1; // the span that would continue the last stretch
    for (; count < most && spans_find(&spans, &first, &last); spans_advance(&spans)) {
        if (last - first >= BITS_READ || (spans.x + MARGIN) >> 32 != first ||
            (spans.next - MARGIN) >> 32 != last) {
            return UNSURE;
        }
        uint64_t cells = bits_from(spans.row, first) & (((uint64_t)2 << (last - first)) - 1);
        uint64_t starts = cells & ~(cells << 1 | (joined_at == spans.rows_after));
        for (; starts; starts &= starts - 1) {
            count++;
        }
        joined_at = cells >> (last - first) ? spans.rows_after - 1 : -1;
    }
    return count < most ? count : most;
}

// The cells along a line. Distances along it are whole numbers out of `length`.
typedef struct {
    Cell cell, step, left;
    int64_t length, enters, next_x, next_y, each_x, each_y;
    bool by_corner; // the cell was entered exactly through its corner
} Walk;

static inline Walk walk_start(Line line) {
    int64_t dx = llabs(line.x1 - line.x0), dy = llabs(line.y1 - line.y0);
    int64_t per_x = dy ? dy : 1, per_y = dx ? dx : 1;
    int64_t into_x = line.x0 & (FINE - 1), into_y = line.y0 & (FINE - 1);
    Walk walk = {.cell = {(int)(line.x0 >> FINE_BITS), (int)(line.y0 >> FINE_BITS)},
                 .step = {line.x1 > line.x0 ? 1 : -1, line.y1 > line.y0 ? 1 : -1},
                 .length = per_x * per_y,
                 .each_x = FINE * per_x,
                 .each_y = FINE * per_y};
    walk.left = (Cell){abs((int)(line.x1 >> FINE_BITS) - walk.cell.x),
                       abs((int)(line.y1 >> FINE_BITS) - walk.cell.y)};
    walk.next_x = walk.left.x ? (walk.step.x > 0 ? FINE - into_x : into_x) * per_x : INT64_MAX;
    walk.next_y = walk.left.y ? (walk.step.y > 0 ? FINE - into_y : into_y) * per_y : INT64_MAX;
    return walk;
}

static int64_t walk_leaves(const Walk *walk) {
    int64_t next = walk->next_x < walk->next_y ? walk->next_x : walk->next_y;
    return next < walk->length ? next : walk->length;
}

// Without branches, since which way it steps is as good as random.
static inline bool walk_on(Walk *walk) {
    if (!(walk->left.x | walk->left.y)) {
        return false;
    }
    walk->enters = walk_leaves(walk);
    walk->by_corner = walk->next_x == walk->next_y;
    int across = -(walk->next_x == walk->enters), down = -(walk->next_y == walk->enters);
    walk->cell =
        (Cell){walk->cell.x + (walk->step.x & across), walk->cell.y + (walk->step.y & down)};
    walk->left = (Cell){walk->left.x + across, walk->left.y + down};
    walk->next_x = (walk->next_x + (walk->each_x & across)) | (INT64_MAX & -(int64_t)!walk->left.x);
    walk->next_y = (walk->next_y + (walk->each_y & down)) | (INT64_MAX & -(int64_t)!walk->left.y);
    return true;
}

// Whether the walk came in between two cells that are both of these kinds.
static bool pinched(const GridPlan *plan, const Walk *walk, unsigned kinds) {
    return walk->by_corner &&
           (kinds >> grid_kind(plan, walk->cell.x - walk->step.x, walk->cell.y) & 1) &&
           (kinds >> grid_kind(plan, walk->cell.x, walk->cell.y - walk->step.y) & 1);
}

static bool runs_low(const Walk *walk, int64_t along, Vec3 from, Vec3 to) {
    return from.z * (double)(walk->length - along) + to.z * (double)along <
           SPACE_LOW_COVER_M * (double)walk->length;
}

static bool stop_at(SpaceHit *hit, Vec3 from, Vec3 to, double fraction, const char *what) {
    if (hit) {
        *hit = (SpaceHit){vec3_add(from, vec3_scale(vec3_sub(to, from), (float)fraction)), what, 0};
    }
    return false;
}

static bool walk_sight(const GridLevel *grid, Vec3 from, Vec3 to, SpaceHit *hit) {
    const GridPlan *plan = &grid->plan;
    Walk walk = walk_start(line_between(grid, from, to));
    do {
        GridCell kind = grid_kind(plan, walk.cell.x, walk.cell.y);
        if (kind == GRID_FLOOR && !walk.by_corner) {
            continue;
        }
        double fraction = (double)walk.enters / (double)walk.length;
        if (kind == GRID_WALL || pinched(plan, &walk, 1u << GRID_WALL)) {
            return stop_at(hit, from, to, fraction, "a wall");
        }
        if ((kind == GRID_LOW_COVER ||
             pinched(plan, &walk, 1u << GRID_WALL | 1u << GRID_LOW_COVER)) &&
            runs_low(&walk, walk.enters, from, to)) {
            return stop_at(hit, from, to, fraction, "low cover");
        }
        if (kind == GRID_LOW_COVER && runs_low(&walk, walk_leaves(&walk), from, to)) {
            fraction = (from.z - SPACE_LOW_COVER_M) / (from.z - to.z); // it comes down on the top
            return stop_at(hit, from, to, grid_clamp(fraction, 0, 1), "low cover");
        }
    } while (walk_on(&walk));
    return true;
}

static inline bool over_grid(const GridLevel *grid, Vec3 at) {
    const Box *bounds = &grid->level.bounds;
    return at.x >= bounds->low.x && at.x <= bounds->high.x && at.y >= bounds->low.y &&
           at.y <= bounds->high.y;
}

static double share_within(double low, double high, double from, double to) {
    return to > high ? (high - from) / (to - from) : to < low ? (low - from) / (to - from) : 1;
}

// Draws an end that is off the grid back along its line, to just outside the edge.
static Vec3 drawn_back(const GridLevel *grid, Vec3 inside, Vec3 end) {
    Box box = grid->level.bounds;
    double margin = grid->plan.cell_m / 2;
    double share = grid_min(share_within(box.low.x - margin, box.high.x + margin, inside.x, end.x),
                            share_within(box.low.y - margin, box.high.y + margin, inside.y, end.y));
    return (Vec3){(float)(inside.x + share * ((double)end.x - inside.x)),
                  (float)(inside.y + share * ((double)end.y - inside.y)),
                  (float)(inside.z + share * ((double)end.z - inside.z))};
}

static void clip(const GridLevel *grid, Vec3 *from, Vec3 *to) {
    bool from_over = over_grid(grid, *from), to_over = over_grid(grid, *to);
    if (from_over && !to_over) {
        *to = drawn_back(grid, *from, *to);
    } else if (to_over && !from_over) {
        *from = drawn_back(grid, *to, *from);
    }
}

static __attribute__((noinline)) bool sight_by_cells(const GridLevel *grid, Vec3 from, Vec3 to,
                                                     SpaceHit *hit) {
    clip(grid, &from, &to);
    return walk_sight(grid, from, to, hit);
}

bool grid_sight(const Level *level, Vec3 from, Vec3 to, SpaceHit *hit) {
    const GridLevel *grid = (const GridLevel *)level;
    if (over_grid(grid, from) && over_grid(grid, to)) {
        bool low = grid->has_low_cover && maths_min(from.z, to.z) < SPACE_LOW_COVER_M;
        int meets = meets_any(low ? &grid->screens : &grid->walls, line_over(grid, from, to));
        if (!meets || (meets != UNSURE && !low && !hit)) {
            return !meets;
        }
    }
    return sight_by_cells(grid, from, to, hit);
}

static __attribute__((noinline)) int barriers_by_cells(const GridLevel *grid, Vec3 from, Vec3 to,
                                                       int most) {
    const unsigned kinds = 1u << GRID_WALL | 1u << GRID_GLASS;
    clip(grid, &from, &to);
    Walk walk = walk_start(line_between(grid, from, to));
    int count = 0;
    bool was_inside = false;
    do {
        bool inside = kinds >> grid_kind(&grid->plan, walk.cell.x, walk.cell.y) & 1;
        count += (!was_inside) & (inside | pinched(&grid->plan, &walk, kinds));
        was_inside = inside;
    } while (count < most && walk_on(&walk));
    return count;
}

// An unbroken stretch of wall or glass is one barrier, however thick.
int grid_barriers(const Level *level, Vec3 from, Vec3 to, int most) {
    const GridLevel *grid = (const GridLevel *)level;
    if (most <= 0) {
        return 0;
    }
    int count = over_grid(grid, from) && over_grid(grid, to)
                    ? count_stretches(grid->has_low_cover ? &grid->mufflers : &grid->solid,
                                      line_over(grid, from, to), most)
                    : UNSURE;
    return count == UNSURE ? barriers_by_cells(grid, from, to, most) : count;
}
