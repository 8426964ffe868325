// Lines through a grid, for sight and sound. Ends are rounded to a fine lattice and the rest is
// whole numbers, so a line is the same from either end. Most lines are settled a row at a time on
// packed bits; the few that graze a corner or meet low cover are walked cell by cell.
#include "space/grid/inner.h"

enum { FINE_BITS = 12, FINE = 1 << FINE_BITS };

typedef struct {
    int64_t x0, y0, x1, y1;
} Line;

static inline Line line_between(const GridLevel *grid, Vec3 from, Vec3 to) {
    Spot a = grid_spot(grid, from), b = grid_spot(grid, to);
    return (Line){(int64_t)((a.x + 1) * FINE) - FINE, (int64_t)((a.y + 1) * FINE) - FINE,
                  (int64_t)((b.x + 1) * FINE) - FINE, (int64_t)((b.y + 1) * FINE) - FINE};
}

typedef enum { LINE_CLEAR, LINE_BLOCKED, LINE_UNSURE } Verdict;

// Places along a row are in 2^-32 of a cell here. Rounding stays well within this margin.
#define MARGIN (INT64_C(1) << 17)

static inline Verdict scan_span(const uint8_t *row, int64_t a, int64_t b) {
    int64_t low = a < b ? a : b, high = a < b ? b : a;
    int last = (int)((high + MARGIN) >> 32);
    int found = bits_find(row, (int)((low - MARGIN) >> 32), last);
    if (found > last) {
        return LINE_CLEAR;
    }
    bool inside = found >= (low + MARGIN) >> 32 && found <= (high - MARGIN) >> 32;
    return inside ? LINE_BLOCKED : LINE_UNSURE;
}

static inline Verdict scan_rows(const Bits *bits, Line line) {
    const int64_t scale = INT64_C(1) << (32 - FINE_BITS);
    int first = (int)(line.y0 >> FINE_BITS), last = (int)(line.y1 >> FINE_BITS);
    const uint8_t *row = bits_line(bits, first);
    int64_t x = line.x0 * scale;
    if (first != last) {
        bool down = last > first;
        double slope = (double)((line.x1 - line.x0) * scale) / (double)llabs(line.y1 - line.y0);
        int64_t into = line.y0 & (FINE - 1);
        int64_t next = x + (int64_t)(slope * (double)(down ? FINE - into : into));
        int64_t step = (int64_t)(slope * FINE);
        ptrdiff_t stride = down ? bits->stride : -bits->stride;
        for (int rows = abs(last - first); rows > 0; rows--) {
            Verdict verdict = scan_span(row, x, next);
            if (verdict != LINE_CLEAR) {
                return verdict;
            }
            x = next;
            next += step;
            row += stride;
        }
    }
    return scan_span(row, x, line.x1 * scale);
}

static inline Verdict scan(const BitGrid *bits, Line line) {
    bool wide = llabs(line.x1 - line.x0) >= llabs(line.y1 - line.y0);
    // Indexing, since a branch here would be mispredicted half the time.
    const Bits *rows = (const Bits *[]){&bits->columns, &bits->rows}[wide];
    const int64_t from[] = {line.y0, line.x0}, to[] = {line.y1, line.x1};
    line = (Line){from[wide], from[!wide], to[wide], to[!wide]};
    return scan_rows(rows, line);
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

static inline void clip(const GridLevel *grid, Vec3 *from, Vec3 *to) {
    bool from_over = over_grid(grid, *from), to_over = over_grid(grid, *to);
    if (from_over && !to_over) {
        *to = drawn_back(grid, *from, *to);
    } else if (to_over && !from_over) {
        *from = drawn_back(grid, *to, *from);
    }
}

bool grid_sight(const Level *level, Vec3 from, Vec3 to, SpaceHit *hit) {
    const GridLevel *grid = (const GridLevel *)level;
    clip(grid, &from, &to);
    bool low = grid->has_low_cover && maths_min(from.z, to.z) < SPACE_LOW_COVER_M;
    Verdict verdict = scan(low ? &grid->screens : &grid->walls, line_between(grid, from, to));
    if (verdict == LINE_CLEAR || (verdict == LINE_BLOCKED && !low && !hit)) {
        return verdict == LINE_CLEAR;
    }
    return walk_sight(grid, from, to, hit);
}

// An unbroken stretch of wall or glass is one barrier, however thick.
int grid_barriers(const Level *level, Vec3 from, Vec3 to, int most) {
    const GridLevel *grid = (const GridLevel *)level;
    const unsigned kinds = 1u << GRID_WALL | 1u << GRID_GLASS;
    clip(grid, &from, &to);
    Line line = line_between(grid, from, to);
    if (most <= 0 || scan(&grid->solid, line) == LINE_CLEAR) {
        return 0;
    }
    Walk walk = walk_start(line);
    int count = 0;
    bool was_inside = false;
    do {
        bool inside = kinds >> grid_kind(&grid->plan, walk.cell.x, walk.cell.y) & 1;
        count += (!was_inside) & (inside | pinched(&grid->plan, &walk, kinds));
        was_inside = inside;
    } while (count < most && walk_on(&walk));
    return count;
}
