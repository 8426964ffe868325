// A body as a disc among blocked cells: where it fits, where it can go straight, and how it slides.
#include "space/grid/feet.h"

#define MOST_RADIUS 0.45  // of its span, so that it has some play in the narrowest gap
#define LEAST_RADIUS 0.02 // in cells: more than a float can round away
#define TOLERANCE 1e-6
#define SAME_ROOM_CELLS 32 // how far, at least, a way out on the same side of the walls is sought

GridBody grid_body(const GridLevel *grid, float radius_m) {
    double radius = grid_clamp(radius_m * grid->per_m, LEAST_RADIUS, GRID_MAX_SIDE);
    int span = (int)(2 * SPACE_SQUEEZE * radius + 0.999);
    return (GridBody){span, grid_min(radius, MOST_RADIUS * span)};
}

static inline GridPoint nearest_in_cell(GridPoint point, int x, int y) {
    return (GridPoint){grid_clamp(point.x, x, x + 1), grid_clamp(point.y, y, y + 1)};
}

static inline int clamp_line(const Bits *bits, double line) {
    return (int)grid_clamp(line + 1, 0, bits->lines + 1) - 1;
}

static inline int clamp_place(const Bits *bits, double at) {
    return (int)grid_clamp(at + 1, 0, bits->length + 1) - 1;
}

// The squared distance from a segment to a cell that it does not start in.
static double gap2_to_cell(GridPoint from, GridPoint to, int x, int y) {
    double dx = to.x - from.x, dy = to.y - from.y, length2 = dx * dx + dy * dy;
    double cx = x + 0.5 - from.x, cy = y + 0.5 - from.y;
    if (fabs(cx * dy - cy * dx) <= 0.5 * (fabs(dx) + fabs(dy)) &&
        fabs(cx - dx / 2) <= 0.5 + fabs(dx) / 2 && fabs(cy - dy / 2) <= 0.5 + fabs(dy) / 2) {
        return 0;
    }
    double gap2 = grid_min(grid_distance2(from, nearest_in_cell(from, x, y)),
                           grid_distance2(to, nearest_in_cell(to, x, y)));
    // Between its ends, a segment is nearest to the corner that leans towards it.
    double side = cx * dy - cy * dx > 0 ? 0.5 : -0.5;
    cx -= dy > 0 ? side : -side;
    cy += dx > 0 ? side : -side;
    double along = cx * dx + cy * dy, across = cx * dy - cy * dx;
    return along > 0 && along < length2 ? grid_min(gap2, across * across / length2) : gap2;
}

static bool cell_stops(GridPoint from, GridPoint to, double radius, int x, int y) {
    double start2 = grid_distance2(from, nearest_in_cell(from, x, y));
    if (start2 == 0) {
        // It starts on the cell's very edge, so what counts is whether it heads inside.
        Cell next = grid_cell(grid_between(from, to, 1e-7));
        return next.x == x && next.y == y;
    }
    // The margin lets a body that has slid along a wall go on along it.
    return gap2_to_cell(from, to, x, y) < 0.94 * grid_min(radius * radius, start2);
}

// Goes line by line from the start, since what stops a sweep is most often near.
static bool sweep_lines(const Bits *bits, GridPoint from, GridPoint to, double radius) {
    double low_y = grid_min(from.y, to.y), high_y = grid_max(from.y, to.y);
    double slope = high_y - low_y > 1e-9 ? (to.x - from.x) / (to.y - from.y) : 0;
    double low_x = grid_min(from.x, to.x), high_x = grid_max(from.x, to.x);
    double reach = slope != 0 ? fabs(slope) * (0.5 + radius) : high_x - low_x;
    int step = to.y < from.y ? -1 : 1;
    int line = clamp_line(bits, from.y - step * radius);
    int end = clamp_line(bits, to.y + step * radius) + step;
    for (; line != end; line += step) {
        double middle = from.x + (line + 0.5 - from.y) * slope;
        int first = clamp_place(bits, grid_max(middle - reach, low_x) - radius);
        int last = clamp_place(bits, grid_min(middle + reach, high_x) + radius);
        const uint8_t *bytes = bits_line(bits, line);
        for (; (first = bits_find(bytes, first, last)) <= last; first++) {
            if (cell_stops(from, to, radius, first, line)) {
                return false;
            }
        }
    }
    return true;
}

bool grid_sweep(const BitGrid *bits, GridPoint from, GridPoint to, double radius) {
    if (fabs(to.x - from.x) >= fabs(to.y - from.y)) {
        return sweep_lines(&bits->rows, from, to, radius);
    }
    return sweep_lines(&bits->columns, (GridPoint){from.y, from.x}, (GridPoint){to.y, to.x},
                       radius);
}

bool grid_straight(const Space *space, Vec3 from, Vec3 to, float radius_m) {
    const GridLevel *grid = grid_of(space);
    const BitGrid *bits = grid_solid(space);
    GridPoint start = grid_from_world(grid, from);
    Cell cell = grid_cell(start);
    return !bits_get(&bits->rows, cell.x, cell.y) &&
           grid_sweep(bits, start, grid_from_world(grid, to), grid_body(grid, radius_m).radius);
}

// The distance to the nearest blocked cell, up to `radius`, and the way out from it.
static double clearance(const Bits *bits, GridPoint point, double radius, GridPoint *away) {
    double least2 = radius * radius;
    bool found = false;
    int last = clamp_place(bits, point.x + radius), last_line = clamp_line(bits, point.y + radius);
    for (int y = clamp_line(bits, point.y - radius); y <= last_line; y++) {
        int x = clamp_place(bits, point.x - radius);
        for (; (x = bits_find(bits_line(bits, y), x, last)) <= last; x++) {
            GridPoint touch = nearest_in_cell(point, x, y);
            double gap2 = grid_distance2(point, touch);
            if (gap2 < least2) {
                least2 = gap2;
                found = true;
                *away = (GridPoint){point.x - touch.x, point.y - touch.y};
            }
        }
    }
    return found ? sqrt(least2) : radius;
}

bool grid_make_room(const BitGrid *bits, GridPoint *point, double radius) {
    Cell cell = grid_cell(*point);
    if (bits_blocked(&bits->rows, cell.x, cell.y)) {
        return false;
    }
    GridPoint at = *point;
    for (int tries = 0; tries < 6; tries++) {
        GridPoint away = {0, 0};
        double gap = clearance(&bits->rows, at, radius, &away);
        if (gap >= radius - TOLERANCE) {
            *point = at;
            return true;
        }
        if (gap < TOLERANCE) { // on an edge, which shows no way out
            at = grid_between(at, (GridPoint){cell.x + 0.5, cell.y + 0.5}, 0.01);
        } else {
            at =
                (GridPoint){at.x + away.x * (radius / gap - 1), at.y + away.y * (radius / gap - 1)};
        }
    }
    return false;
}

static bool all_free(const Bits *bits, GridPoint from, GridPoint to, double radius) {
    int first = clamp_place(bits, grid_min(from.x, to.x) - radius);
    int last = clamp_place(bits, grid_max(from.x, to.x) + radius);
    int last_line = clamp_line(bits, grid_max(from.y, to.y) + radius);
    for (int y = clamp_line(bits, grid_min(from.y, to.y) - radius); y <= last_line; y++) {
        if (bits_find(bits_line(bits, y), first, last) <= last) {
            return false;
        }
    }
    return true;
}

// A body that is too near a wall regains its distance as it goes, or at least keeps what it has.
// It gives up a little to get through a gap, since grid_sweep allows as much.
static bool slide_once(const BitGrid *bits, GridPoint *at, GridPoint step, double length,
                       double radius) {
    GridPoint away, next = {at->x + step.x, at->y + step.y};
    double gap = clearance(&bits->rows, *at, radius, &away);
    if (grid_make_room(bits, &next, grid_min(radius, gap + length / 2)) ||
        grid_make_room(bits, &next, grid_min(gap, 0.95 * radius))) {
        *at = next;
        return true;
    }
    return false;
}

Vec3 grid_slide(const Space *space, Vec3 from, Vec2 step, float radius_m) {
    const GridLevel *grid = grid_of(space);
    const BitGrid *bits = grid_solid(space);
    double radius = grid_body(grid, radius_m).radius;
    Vec3 wanted = {from.x + step.x, from.y + step.y, 0};
    GridPoint at = grid_from_world(grid, from), away;
    if (all_free(&bits->rows, at, grid_from_world(grid, wanted), radius)) {
        return wanted;
    }
    double length = vec2_length(step) * grid->per_m;
    if (!(length > 0 && length < 1e9) ||
        (clearance(&bits->rows, at, LEAST_RADIUS / 2, &away) < LEAST_RADIUS / 2 &&
         !grid_make_room(bits, &at, LEAST_RADIUS))) {
        return from;
    }
    GridPoint way = {step.x * grid->per_m / length, step.y * grid->per_m / length};
    length = grid_min(length, grid->plan.width + grid->plan.height);
    // No piece is as long as the gap to the nearest wall, so none can jump over a corner.
    for (int pieces = 0; length > 0 && pieces < 2 * GRID_MAX_SIDE; pieces++) {
        double piece = grid_min(length, 0.7 * clearance(&bits->rows, at, radius + 0.5, &away));
        GridPoint before = at;
        if (!slide_once(bits, &at, (GridPoint){way.x * piece, way.y * piece}, piece, radius) ||
            grid_distance2(before, at) < 1e-12) {
            break;
        }
        length -= piece;
    }
    return grid_to_world(grid, at);
}

typedef struct {
    const GridLevel *grid;
    const BitGrid *bits;
    GridPoint from, best;
    double radius, best2;
    bool found, same_side; // whether no wall of the level may lie between
} Nearest;

static void try_cell(Nearest *nearest, Cell cell) {
    if (bits_blocked(&nearest->bits->rows, cell.x, cell.y)) {
        return;
    }
    GridPoint point = {grid_clamp(nearest->from.x, cell.x + 0.01, cell.x + 0.99),
                       grid_clamp(nearest->from.y, cell.y + 0.01, cell.y + 0.99)};
    if (grid_distance2(point, nearest->from) > nearest->best2 ||
        !grid_make_room(nearest->bits, &point, nearest->radius)) {
        return;
    }
    double distance2 = grid_distance2(point, nearest->from);
    if ((distance2 < nearest->best2 || (distance2 == nearest->best2 && !nearest->found)) &&
        (!nearest->same_side ||
         grid_sweep(&nearest->grid->solid, nearest->from, point, LEAST_RADIUS))) {
        nearest->best = point;
        nearest->best2 = distance2;
        nearest->found = true;
    }
}

// Making room moves a wide body a long way, so it need not be tried in every cell.
static void try_rings(Nearest *nearest, Cell centre, int most) {
    int stride = 1 + (int)(nearest->radius / 8);
    for (int ring = 0; ring * stride <= most; ring++) {
        double inner = (ring - 1.0) * stride;
        if (ring >= 2 && inner * inner > nearest->best2) {
            break;
        }
        for (int i = 0; i < grid_ring_size(ring); i++) {
            Cell step = grid_ring_cell((Cell){0, 0}, ring, i);
            try_cell(nearest, (Cell){centre.x + step.x * stride, centre.y + step.y * stride});
        }
    }
}

bool grid_nearest(const Space *space, Vec3 at, float radius_m, float range_m, Vec3 *found) {
    const GridLevel *grid = grid_of(space);
    const GridPlan *plan = &grid->plan;
    GridPoint inside = grid_from_world(grid, at);
    double radius = grid_body(grid, radius_m).radius, range = grid_max(range_m * grid->per_m, 0);
    if (all_free(&grid_solid(space)->rows, inside, inside, radius)) {
        *found = (Vec3){at.x, at.y, 0};
        return true;
    }
    GridPoint from = grid_from_far(grid, at);
    Cell centre = grid_cell(inside);
    Nearest nearest = {grid, grid_solid(space), from, .radius = radius, .best2 = range * range};
    if (!isfinite(from.x + from.y)) {
        return false;
    }
    // A body under a crate should come out in the same room, not through the wall behind it.
    if (grid_kind(plan, centre.x, centre.y) == GRID_FLOOR) {
        nearest.same_side = true;
        try_rings(&nearest, centre, (int)grid_max(4 * radius, SAME_ROOM_CELLS));
        nearest.same_side = false;
    }
    if (!nearest.found) {
        try_rings(&nearest, centre, (plan->width > plan->height ? plan->width : plan->height) + 1);
    }
    if (nearest.found) {
        *found = grid_to_world(grid, nearest.best);
    }
    return nearest.found;
}
