// A diagonal run makes no nodes of its own: what its straight scans find is linked directly to the
// node that the run left. So every node is reached by a diagonal and then a straight run.
#include "space/grid/jump.h"

// Their ratio is within 2e-12 of the root of two, so whole-number costs order paths exactly.
enum { STRAIGHT = 470832, DIAGONAL = 665857 };
enum { TIE_BITS = 16 };

#define HOT static inline __attribute__((always_inline))

void jump_init(Jump *jump, const GridPlan *plan) {
    *jump = (Jump){.node_of_cell =
                       memory_new((size_t)plan->width * (size_t)plan->height, sizeof(uint32_t))};
}

void jump_free(Jump *jump) {
    free(jump->node_of_cell);
    LIST_FREE(jump->nodes);
    LIST_FREE(jump->open);
}

HOT void sift_up(JumpEntry *heap, size_t at, JumpEntry entry) {
    while (at > 0 && entry.key < heap[(at - 1) / 2].key) {
        heap[at] = heap[(at - 1) / 2];
        at = (at - 1) / 2;
    }
    heap[at] = entry;
}

// Sinks the gap to the bottom without a branch, then lets the last entry rise from there.
static uint32_t take_best(Jump *jump) {
    JumpEntry *heap = jump->open.items;
    uint32_t best = heap[0].node;
    size_t count = --jump->open.count, at = 0;
    for (size_t child = 1; child < count; child = 2 * at + 1) {
        child += heap[child + 1].key < heap[child].key;
        heap[at] = heap[child];
        at = child;
    }
    sift_up(heap, at, heap[count]);
    return best;
}

static void offer(Jump *jump, uint32_t parent, int x, int y, int dx, int dy, uint64_t cost) {
    uint32_t *index = &jump->node_of_cell[y * jump->bits->rows.length + x];
    const JumpNode *known = *index < jump->nodes.count ? &jump->nodes.items[*index] : NULL;
    if (known && known->x == x && known->y == y) {
        if (known->cost <= cost) {
            return;
        }
    } else {
        if (jump->nodes.count == jump->nodes.capacity) {
            LIST_RESERVE(jump->nodes, jump->nodes.count + 1);
        }
        *index = (uint32_t)jump->nodes.count++;
    }
    jump->nodes.items[*index] =
        (JumpNode){cost, parent, (int16_t)x, (int16_t)y, (int8_t)dx, (int8_t)dy, false};

    uint64_t across = (uint64_t)abs(x - jump->goal.x), down = (uint64_t)abs(y - jump->goal.y);
    uint64_t less = across < down ? across : down, more = across + down - less;
    uint64_t estimate = cost + more * STRAIGHT + less * (DIAGONAL - STRAIGHT);
    if (jump->open.count == jump->open.capacity) {
        LIST_RESERVE(jump->open, jump->open.count + 1);
    }
    // Of equals, the one nearest to the goal comes first.
    sift_up(jump->open.items, jump->open.count++,
            (JumpEntry){estimate << TIE_BITS | (across + down), *index});
}

// How far along a line the next jump point is: the goal, or a cell beside which a wall has just
// ended. 0 if a wall comes first. `to_goal` is the goal's distance along it, or not positive.
HOT int scan(const Bits *bits, int at, int line, int step, int to_goal) {
    const uint8_t *here = bits_line(bits, line);
    for (int gone = 0;; gone += BITS_READ) {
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
}

HOT void run_across(Jump *jump, uint32_t from, int x, int y, int dx, uint64_t cost) {
    int run = scan(&jump->bits->rows, x, y, dx, y == jump->goal.y ? (jump->goal.x - x) * dx : 0);
    if (run) {
        offer(jump, from, x + run * dx, y, dx, 0, cost + (uint64_t)run * STRAIGHT);
    }
}

HOT void run_down(Jump *jump, uint32_t from, int x, int y, int dy, uint64_t cost) {
    int run = scan(&jump->bits->columns, y, x, dy, x == jump->goal.x ? (jump->goal.y - y) * dy : 0);
    if (run) {
        offer(jump, from, x, y + run * dy, 0, dy, cost + (uint64_t)run * STRAIGHT);
    }
}

HOT void run_diagonally(Jump *jump, uint32_t from, int x, int y, int dx, int dy, uint64_t cost) {
    const Bits rows = jump->bits->rows;
    int first_x = x, left = dx > 0 ? 0 : -1;
    while (!(
        (bits_from(bits_line(&rows, y), x + left) | bits_from(bits_line(&rows, y + dy), x + left)) &
        3)) {
        x += dx;
        y += dy;
        cost += DIAGONAL;
        if (x == jump->goal.x && y == jump->goal.y) {
            offer(jump, from, x, y, dx, 0, cost);
            break;
        }
        run_across(jump, from, x, y, dx, cost);
        run_down(jump, from, x, y, dy, cost);
    }
    jump->work += 2 * (uint64_t)abs(x - first_x);
}

// Each direction gets its own copy of the loop, with no tests of direction left in it.
static void run_diagonal(Jump *jump, uint32_t from, JumpNode node, int dx, int dy) {
    if (dx > 0 && dy > 0) {
        run_diagonally(jump, from, node.x, node.y, 1, 1, node.cost);
    } else if (dx > 0) {
        run_diagonally(jump, from, node.x, node.y, 1, -1, node.cost);
    } else if (dy > 0) {
        run_diagonally(jump, from, node.x, node.y, -1, 1, node.cost);
    } else {
        run_diagonally(jump, from, node.x, node.y, -1, -1, node.cost);
    }
}

static void expand_start(Jump *jump, JumpNode node) {
    for (int way = -1; way <= 1; way += 2) {
        run_across(jump, 0, node.x, node.y, way, 0);
        run_down(jump, 0, node.x, node.y, way, 0);
        run_diagonal(jump, 0, node, way, -1);
        run_diagonal(jump, 0, node, way, 1);
    }
}

// Goes on straight, and round each wall that has just ended beside the way.
static void expand(Jump *jump, uint32_t index, JumpNode node) {
    const Bits *rows = &jump->bits->rows;
    int x = node.x, y = node.y;
    if (node.dx) {
        run_across(jump, index, x, y, node.dx, node.cost);
        for (int side = -1; side <= 1; side += 2) {
            if (bits_get(rows, x - node.dx, y + side) && !bits_get(rows, x, y + side)) {
                run_down(jump, index, x, y, side, node.cost);
                run_diagonal(jump, index, node, node.dx, side);
            }
        }
        return;
    }
    run_down(jump, index, x, y, node.dy, node.cost);
    for (int side = -1; side <= 1; side += 2) {
        if (bits_get(rows, x + side, y - node.dy) && !bits_get(rows, x + side, y)) {
            run_across(jump, index, x, y, side, node.cost);
            run_diagonal(jump, index, node, side, node.dy);
        }
    }
}

JumpResult jump_search(Jump *jump, const BitGrid *bits, Cell start, Cell goal) {
    jump->bits = bits;
    jump->goal = goal;
    jump->nodes.count = jump->open.count = 0;
    offer(jump, 0, start.x, start.y, 0, 0, 0);
    while (jump->open.count) {
        uint32_t index = take_best(jump);
        JumpNode node = jump->nodes.items[index];
        if (node.closed) {
            continue;
        }
        if (node.x == goal.x && node.y == goal.y) {
            jump->found = index;
            return JUMP_FOUND;
        }
        if (jump->work > jump->most_work) {
            return JUMP_OUT_OF_WORK;
        }
        jump->work += 6;
        jump->nodes.items[index].closed = true;
        if (index == 0) {
            expand_start(jump, node);
        } else {
            expand(jump, index, node);
        }
    }
    return JUMP_NO_WAY;
}

double jump_length(const Jump *jump) {
    return (double)jump->nodes.items[jump->found].cost / STRAIGHT;
}

void jump_trace(const Jump *jump, double offset, Spots *spots) {
    const JumpNode *nodes = jump->nodes.items, *node = &nodes[jump->found];
    for (; node != nodes; node = &nodes[node->parent]) {
        const JumpNode *parent = &nodes[node->parent];
        int dx = node->x - parent->x, dy = node->y - parent->y;
        int diagonal = abs(dx) < abs(dy) ? abs(dx) : abs(dy);
        LIST_PUSH(*spots, (Spot){node->x + offset, node->y + offset});
        if (diagonal && abs(dx) != abs(dy)) {
            LIST_PUSH(*spots, (Spot){parent->x + (dx > 0 ? diagonal : -diagonal) + offset,
                                     parent->y + (dy > 0 ? diagonal : -diagonal) + offset});
        }
    }
    LIST_PUSH(*spots, (Spot){node->x + offset, node->y + offset});
}
