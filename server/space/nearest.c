// The search halves the block of cells until one is left, and then that cell's own tree. It takes
// the nearer half first, and the other only if that is still in range.
#include "space/nearest.h"

#include "base/assert.h"

enum { LEAF = 12 };
static const float SLACK_M = 0.01f, SLACK_SHARE = 1e-6f; // a cell's edge is known only so well

static inline float along(Vec3 at, int axis) {
    return axis ? at.y : at.x;
}

// Hoare's selection.
static void place_median(Point *points, int count, int axis) {
    for (int low = 0, high = count - 1, middle = count / 2; low < high;) {
        float pivot = along(points[middle].at, axis);
        int i = low, j = high;
        while (i <= j) {
            while (along(points[i].at, axis) < pivot)
                i++;
            while (pivot < along(points[j].at, axis))
                j--;
            if (i > j)
                break;
            Point held = points[i];
            points[i++] = points[j];
            points[j--] = held;
        }
        low = j < middle ? i : low;
        high = middle < i ? j : high;
    }
}

static void lay_out(Point *points, uint32_t count, int axis) {
    if (count <= LEAF)
        return;
    place_median(points, (int)count, axis);
    lay_out(points, count / 2, !axis);
    lay_out(points + count / 2 + 1, count - count / 2 - 1, !axis);
}

void nearest_lay_out(Point *cell, uint32_t count) {
    if (count > NEAREST_PACKED)
        lay_out(cell, count, 0);
}

typedef struct {
    const Points *points;
    Vec3 centre;
    float limit_m2;
    PointsVisit visit;
    void *context;
} Walk;

// `gap` is how far the centre lies outside a part, along each axis. This is the gap to its far
// half.
static inline Vec2 beyond(Vec2 gap, int axis, float offset_m) {
    return axis ? (Vec2){gap.x, maths_max(gap.y, offset_m)}
                : (Vec2){maths_max(gap.x, offset_m), gap.y};
}

static inline bool in_reach(const Walk *walk, Vec2 gap) {
    return vec2_dot(gap, gap) < walk->limit_m2;
}

static inline void offer(Walk *walk, const Point *first, uint32_t count) {
    walk->limit_m2 = maths_min(walk->limit_m2, walk->visit(walk->context, first, first + count));
}

static void walk_tree(Walk *walk, const Point *first, uint32_t count, int axis, Vec2 gap) {
    if (count <= LEAF) {
        offer(walk, first, count);
        return;
    }
    const Point *median = first + count / 2, *halves[] = {first, median + 1};
    const uint32_t counts[] = {count / 2, count - count / 2 - 1};
    float offset_m = along(walk->centre, axis) - along(median->at, axis);
    int side = offset_m > 0;
    walk_tree(walk, halves[side], counts[side], !axis, gap);
    gap = beyond(gap, axis, fabsf(offset_m));
    if (!in_reach(walk, gap))
        return;
    offer(walk, median, 1);
    walk_tree(walk, halves[!side], counts[!side], !axis, gap);
}

typedef struct {
    int first[2], last[2]; // columns, and rows
} Block;

static void walk_cell(Walk *walk, int column, int row, Vec2 gap) {
    const Points *points = walk->points;
    const uint32_t *start = points->starts.items + (size_t)row * (size_t)points->columns + column;
    uint32_t count = start[1] - start[0];
    if (count > NEAREST_PACKED)
        walk_tree(walk, points->sorted.items + start[0], count, 0, gap);
    else if (count)
        offer(walk, points->sorted.items + start[0], count);
}

static void walk_block(Walk *walk, Block block, Vec2 gap) {
    int axis = block.last[1] - block.first[1] > block.last[0] - block.first[0];
    if (block.first[axis] == block.last[axis]) {
        walk_cell(walk, block.first[0], block.first[1], gap);
        return;
    }
    const Points *points = walk->points;
    int split = (block.first[axis] + block.last[axis] + 1) / 2;
    Block halves[] = {block, block};
    halves[0].last[axis] = split - 1;
    halves[1].first[axis] = split;
    float edge_m = (float)split / points->per_m;
    float offset_m =
        along(walk->centre, axis) - (axis ? points->origin.y : points->origin.x) - edge_m;
    walk_block(walk, halves[offset_m >= 0], gap);
    gap = beyond(gap, axis, fabsf(offset_m) - SLACK_M - SLACK_SHARE * edge_m);
    if (in_reach(walk, gap))
        walk_block(walk, halves[!(offset_m >= 0)], gap);
}

void points_outwards(const Points *points, Vec3 centre, float range_m, PointsVisit visit,
                     void *context) {
    PointRuns runs = points_near(points, centre, range_m);
    if (runs.row > runs.last_row || runs.first_column > runs.last_column)
        return;
    float reach_m = range_m * 1.001f + SLACK_M;
    walk_block(&(Walk){points, centre, reach_m * reach_m, visit, context},
               (Block){{runs.first_column, runs.row}, {runs.last_column, runs.last_row}},
               (Vec2){0, 0});
}

// The nearest so far, in a heap with the furthest on top. A key is the bits of the squared
// distance, which sort as it does, and then the place in `sorted`.
typedef struct {
    const Point *sorted;
    Vec3 centre;
    uint32_t most;
    uint64_t heap[NEAREST_MOST + 1];
} Keeper;

static float keep_nearer(void *context, const Point *begin, const Point *end) {
    Keeper *keeper = context;
    uint64_t *heap = keeper->heap;
    for (const Point *point = begin; point != end; point++) {
        Vec2 offset = vec3_toward(keeper->centre, point->at);
        uint64_t key = (uint64_t)maths_bits(vec2_dot(offset, offset)) << 32 |
                       (uint32_t)(point - keeper->sorted);
        if (key >= heap[0])
            continue;
        uint32_t at = 0;
        for (uint32_t child; (child = 2 * at + 1) < keeper->most; at = child) {
            child += heap[child + 1] > heap[child];
            if (heap[child] <= key)
                break;
            heap[at] = heap[child];
        }
        heap[at] = key;
    }
    // Until the heap is full, those at the very edge of the range are wanted too.
    return (uint32_t)heap[0] == UINT32_MAX ? INFINITY : maths_from_bits((uint32_t)(heap[0] >> 32));
}

uint32_t points_nearest(const Points *points, Vec3 centre, float range_m, uint32_t most,
                        uint32_t *found) {
    ASSERT(most > 0 && most <= NEAREST_MOST);
    Keeper keeper;
    keeper.sorted = points->sorted.items;
    keeper.centre = centre;
    keeper.most = most;
    for (uint32_t i = 0; i < most; i++)
        keeper.heap[i] = (uint64_t)maths_bits(range_m * range_m) << 32 | UINT32_MAX;
    keeper.heap[most] = 0; // a last parent's missing child
    points_outwards(points, centre, range_m, keep_nearer, &keeper);
    uint32_t count = 0;
    for (uint32_t i = 0; i < most; i++)
        if ((uint32_t)keeper.heap[i] != UINT32_MAX)
            found[count++] = (uint32_t)keeper.heap[i];
    return count;
}

Neighbourhood *neighbourhood_begin(Neighbourhood *near, const Points *points, Vec3 centre,
                                   float range_m) {
    near->runs = points_near(points, centre, range_m);
    near->waiting = 0;
    if (points_throng(points, centre, range_m, NEAREST_THRONG)) {
        near->runs = (PointRuns){points, .last_row = -1};
        near->waiting = points_nearest(points, centre, range_m, NEAREST_MOST, near->nearest);
    }
    return near;
}

bool neighbourhood_next_run(Neighbourhood *near) {
    if (!near->waiting)
        return points_next_run(&near->runs);
    near->runs.begin = near->runs.points->sorted.items + near->nearest[--near->waiting];
    near->runs.end = near->runs.begin + 1;
    return true;
}
