// A diagonal run makes no nodes of its own: what its straight scans find is linked directly to the
// node that the run left. So every node is reached by a diagonal and then a straight run.
// A long diagonal is paused, and waits its turn as a node, or a short search in the open would scan
// to the edges of the map.
#include "space/grid/jps.h"

#include <limits.h>

// Their ratio is within 2e-12 of the root of two, so whole-number costs order paths exactly.
enum { STRAIGHT = 470832, DIAGONAL = 665857 };
enum { CELLS_LEFT_BITS = 15, PLACE_BITS = 5, LONGEST_DIAGONAL = 10 };
// A search of up to NEAR cells first looks only for a way that is DETOUR cells longer, at most.
enum { NEAR = 48, DETOUR = 5 };

#define HOT static inline __attribute__((always_inline))

void jps_init(Jps *jps, const GridPlan *plan) {
    *jps = (Jps){.node_of_cell =
                     memory_new((size_t)plan->width * (size_t)plan->height, sizeof(uint32_t))};
}

void jps_free(Jps *jps) {
    free(jps->node_of_cell);
    LIST_FREE(jps->nodes);
    LIST_FREE(jps->open);
}

HOT void sift_up(JpsEntry *heap, size_t at, JpsEntry entry) {
    while (at > 0 && entry.key < heap[(at - 1) / 2].key) {
        heap[at] = heap[(at - 1) / 2];
        at = (at - 1) / 2;
    }
    heap[at] = entry;
}

// Sinks the gap to the bottom without a branch, then lets the last entry rise from there.
static uint32_t take_best(Jps *jps) {
    JpsEntry *heap = jps->open.items;
    uint32_t best = heap[0].node;
    size_t count = --jps->open.count, at = 0;
    for (size_t child = 1; child < count; child = 2 * at + 1) {
        child += heap[child + 1].key < heap[child].key;
        heap[at] = heap[child];
        at = child;
    }
    sift_up(heap, at, heap[count]);
    return best;
}

// The least that a way by this cell could cost in all.
HOT uint64_t estimate(const Jps *jps, int x, int y, uint64_t cost) {
    uint64_t across = (uint64_t)abs(x - jps->goal.x), down = (uint64_t)abs(y - jps->goal.y);
    uint64_t less = across < down ? across : down, more = across + down - less;
    return cost + more * STRAIGHT + less * (DIAGONAL - STRAIGHT);
}

HOT void add_open(Jps *jps, uint32_t index, int x, int y, uint64_t cost) {
    uint64_t cells_left = (uint64_t)abs(x - jps->goal.x) + (uint64_t)abs(y - jps->goal.y);
    LIST_RESERVE(jps->open, jps->open.count + 1);
    // Of equals, the one nearest to the goal comes first. Then its place decides, and not the state
    // of the heap, so that a bound does not change which of two equal ways is found.
    uint64_t key = estimate(jps, x, y, cost) << CELLS_LEFT_BITS | cells_left;
    sift_up(jps->open.items, jps->open.count++,
            (JpsEntry){key << PLACE_BITS | (uint64_t)(x * 6 + y) % (1 << PLACE_BITS), index});
}

static void offer(Jps *jps, uint32_t parent, int x, int y, int dx, int dy, uint64_t cost) {
    if (estimate(jps, x, y, cost) > jps->most_cost) {
        return;
    }
    uint32_t *index = &jps->node_of_cell[y * jps->bits->rows.length + x];
    const JpsNode *known = *index < jps->nodes.count ? &jps->nodes.items[*index] : NULL;
    if (known && known->x == x && known->y == y && !(known->dx && known->dy)) {
        if (known->cost <= cost) {
            return;
        }
    } else {
        LIST_RESERVE(jps->nodes, jps->nodes.count + 1);
        *index = (uint32_t)jps->nodes.count++;
    }
    jps->nodes.items[*index] =
        (JpsNode){cost, parent, (int16_t)x, (int16_t)y, (int8_t)dx, (int8_t)dy, false};

    add_open(jps, *index, x, y, cost);
}

// It is not entered in `node_of_cell`, since it stands for one direction only.
static void pause_diagonal(Jps *jps, uint32_t parent, int x, int y, int dx, int dy, uint64_t cost) {
    LIST_PUSH(jps->nodes, (JpsNode){cost, parent, (int16_t)x, (int16_t)y, (int8_t)dx, (int8_t)dy});
    add_open(jps, (uint32_t)jps->nodes.count - 1, x, y, cost);
}

// How far along a line the next jump point is: the goal, or a cell beside which a wall has just
// ended. 0 if a wall comes first, or none is within `most`. `to_goal` is the goal's distance along
// it, or not positive.
HOT int scan(const Bits *bits, int at, int line, int step, int to_goal, int most) {
    const uint8_t *here = bits_line(bits, line);
    for (int gone = 0; gone <= most; gone += BITS_READ) {
        uint64_t walls, stops;
        if (step > 0) {
            uint64_t left = bits_from(here - bits->stride, at + gone);
            uint64_t right = bits_from(here + bits->stride, at + gone);
            walls = bits_from(here, at + gone);
            stops = (walls | (left << 1 & ~left) | (right << 1 & ~right)) << 7 >> 7;
        } else {
            uint64_t left = bits_until(here - bits->stride, at - gone);
            uint64_t right = bits_until(here + bits->stride, at - gone);
            walls = bits_until(here, at - gone);
            stops = (walls | (left >> 1 & ~left) | (right >> 1 & ~right)) >> 7 << 7;
        }
        if (stops) {
            int run = step > 0 ? __builtin_ctzll(stops) : __builtin_clzll(stops);
            if ((unsigned)(to_goal - 1) < (unsigned)(gone + run)) {
                return to_goal;
            }
            return (step > 0 ? walls >> run & 1 : walls << run >> 63) ? 0 : gone + run;
        }
    }
    return to_goal > 0 && to_goal <= most ? to_goal : 0;
}

HOT void run_across(Jps *jps, uint32_t from, int x, int y, int dx, uint64_t cost) {
    int run = scan(&jps->bits->rows, x, y, dx, y == jps->goal.y ? (jps->goal.x - x) * dx : 0,
                   jps->longest_run);
    if (run) {
        offer(jps, from, x + run * dx, y, dx, 0, cost + (uint64_t)run * STRAIGHT);
    }
}

HOT void run_down(Jps *jps, uint32_t from, int x, int y, int dy, uint64_t cost) {
    int run = scan(&jps->bits->columns, y, x, dy, x == jps->goal.x ? (jps->goal.y - y) * dy : 0,
                   jps->longest_run);
    if (run) {
        offer(jps, from, x, y + run * dy, 0, dy, cost + (uint64_t)run * STRAIGHT);
    }
}

HOT void run_diagonally(Jps *jps, uint32_t from, int x, int y, int dx, int dy, uint64_t cost) {
    const Bits rows = jps->bits->rows;
    int first_x = x, left = dx > 0 ? 0 : -1;
    while (!(
        (bits_from(bits_line(&rows, y), x + left) | bits_from(bits_line(&rows, y + dy), x + left)) &
        3)) {
        x += dx;
        y += dy;
        cost += DIAGONAL;
        if (jps->longest_run < INT_MAX && estimate(jps, x, y, cost) > jps->most_cost) {
            break;
        }
        if (x == jps->goal.x && y == jps->goal.y) {
            offer(jps, from, x, y, dx, 0, cost);
            break;
        }
        run_across(jps, from, x, y, dx, cost);
        run_down(jps, from, x, y, dy, cost);
        if (abs(x - first_x) == LONGEST_DIAGONAL) {
            pause_diagonal(jps, from, x, y, dx, dy, cost);
            break;
        }
    }
    jps->work += 2 * (uint64_t)abs(x - first_x);
}

// Each direction gets its own copy of the loop, with no tests of direction left in it.
static void run_diagonal(Jps *jps, uint32_t from, JpsNode node, int dx, int dy) {
    if (dx > 0 && dy > 0) {
        run_diagonally(jps, from, node.x, node.y, 1, 1, node.cost);
    } else if (dx > 0) {
        run_diagonally(jps, from, node.x, node.y, 1, -1, node.cost);
    } else if (dy > 0) {
        run_diagonally(jps, from, node.x, node.y, -1, 1, node.cost);
    } else {
        run_diagonally(jps, from, node.x, node.y, -1, -1, node.cost);
    }
}

static void expand_start(Jps *jps, JpsNode node) {
    for (int way = -1; way <= 1; way += 2) {
        run_across(jps, 0, node.x, node.y, way, 0);
        run_down(jps, 0, node.x, node.y, way, 0);
        run_diagonal(jps, 0, node, way, -1);
        run_diagonal(jps, 0, node, way, 1);
    }
}

// Goes on straight, and round each wall that has just ended beside the way.
static void expand(Jps *jps, uint32_t index, JpsNode node) {
    const Bits *rows = &jps->bits->rows;
    int x = node.x, y = node.y;
    if (node.dx) {
        run_across(jps, index, x, y, node.dx, node.cost);
        for (int side = -1; side <= 1; side += 2) {
            if (bits_get(rows, x - node.dx, y + side) && !bits_get(rows, x, y + side)) {
                run_down(jps, index, x, y, side, node.cost);
                run_diagonal(jps, index, node, node.dx, side);
            }
        }
        return;
    }
    run_down(jps, index, x, y, node.dy, node.cost);
    for (int side = -1; side <= 1; side += 2) {
        if (bits_get(rows, x + side, y - node.dy) && !bits_get(rows, x + side, y)) {
            run_across(jps, index, x, y, side, node.cost);
            run_diagonal(jps, index, node, side, node.dy);
        }
    }
}

static JpsResult search_within(Jps *jps, Cell start, uint64_t most_cost) {
    Cell goal = jps->goal;
    jps->most_cost = most_cost;
    jps->longest_run = most_cost < UINT64_MAX ? (int)(most_cost / STRAIGHT) : INT_MAX;
    jps->nodes.count = jps->open.count = 0;
    offer(jps, 0, start.x, start.y, 0, 0, 0);
    while (jps->open.count) {
        uint32_t index = take_best(jps);
        JpsNode node = jps->nodes.items[index];
        if (node.closed) {
            continue;
        }
        if (node.x == goal.x && node.y == goal.y) {
            jps->found = index;
            return JPS_FOUND;
        }
        if (jps->work > jps->most_work) {
            return JPS_OUT_OF_WORK;
        }
        jps->work += 6;
        jps->nodes.items[index].closed = true;
        if (index == 0) {
            expand_start(jps, node);
        } else if (node.dx && node.dy) {
            run_diagonal(jps, index, node, node.dx, node.dy);
        } else {
            expand(jps, index, node);
        }
    }
    return JPS_NO_WAY;
}

JpsResult jps_search(Jps *jps, const BitGrid *bits, Cell start, Cell goal) {
    ASSERT(!bits_blocked(&bits->rows, start.x, start.y));
    jps->bits = bits;
    jps->goal = goal;
    uint64_t most_cost = jps->most_cells > 0 && jps->most_cells < 1e7f
                             ? (uint64_t)((double)jps->most_cells * STRAIGHT)
                             : UINT64_MAX;
    uint64_t hoped = estimate(jps, start.x, start.y, (uint64_t)DETOUR * STRAIGHT);
    bool hopes = hoped < (uint64_t)(NEAR + DETOUR) * STRAIGHT && hoped < most_cost;
    JpsResult result = hopes ? search_within(jps, start, hoped) : JPS_NO_WAY;
    return result == JPS_NO_WAY ? search_within(jps, start, most_cost) : result;
}

double jps_length(const Jps *jps) {
    return (double)jps->nodes.items[jps->found].cost / STRAIGHT;
}

void jps_trace(const Jps *jps, double offset, GridPoints *points) {
    const JpsNode *nodes = jps->nodes.items, *node = &nodes[jps->found];
    for (; node != nodes; node = &nodes[node->parent]) {
        const JpsNode *parent = &nodes[node->parent];
        int dx = node->x - parent->x, dy = node->y - parent->y;
        int diagonal = abs(dx) < abs(dy) ? abs(dx) : abs(dy);
        LIST_PUSH(*points, (GridPoint){node->x + offset, node->y + offset});
        if (diagonal && abs(dx) != abs(dy)) {
            LIST_PUSH(*points, (GridPoint){parent->x + (dx > 0 ? diagonal : -diagonal) + offset,
                                           parent->y + (dy > 0 ? diagonal : -diagonal) + offset});
        }
    }
    LIST_PUSH(*points, (GridPoint){node->x + offset, node->y + offset});
}
