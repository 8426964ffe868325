#include "space/grid/weighted.h"

#include "space/grid/hops.h"
#include "space/grid/prices.h"
#include "space/grid/trail.h"

#define ROOT_TWO 1.41421356f
#define NO_NODE UINT32_MAX

enum { WORK_A_NODE = 10 };

typedef struct {
    PathJob *job;
    Weighted *own;
    const uint8_t *islands; // their flags
    Reach ends;             // the cells that it may end in
    float least_price;
} Hunt;

void weighted_free(Weighted *weighted) {
    LIST_FREE(weighted->nodes);
    LIST_FREE(weighted->moves);
    LIST_FREE(weighted->trail);
    LIST_FREE(weighted->frontier.heap);
}

// It borrows jump point search's table, where an entry counts only if its node names the cell.
static uint32_t node_at(const Hunt *hunt, Cell cell) {
    Weighted *own = hunt->own;
    uint32_t *index =
        &hunt->job->search->jps.node_of_cell[cell.y * hunt->job->grid->plan.width + cell.x];
    if (*index >= own->nodes.count || own->nodes.items[*index].x != cell.x ||
        own->nodes.items[*index].y != cell.y) {
        *index = (uint32_t)own->nodes.count;
        LIST_PUSH(own->nodes, (WeightedNode){INFINITY, .x = (int16_t)cell.x, .y = (int16_t)cell.y});
    }
    return *index;
}

static float price_at(const Hunt *hunt, int x, int y) {
    const PathJob *job = hunt->job;
    return grid_price(job->space, job->route->prices, x + (int)job->offset, y + (int)job->offset);
}

static bool may_enter(const Hunt *hunt, float from_price, int x, int y) {
    return !bits_blocked(&hunt->job->room->rows, x, y) &&
           !price_forbids(from_price, price_at(hunt, x, y));
}

static float least_left(const Hunt *hunt, Cell cell) {
    float least = INFINITY;
    for (int i = 0; i < hunt->ends.tie_count; i++) {
        float across = (float)abs(cell.x - hunt->ends.ties[i].x),
              down = (float)abs(cell.y - hunt->ends.ties[i].y);
        least =
            maths_min(least, maths_max(across, down) + (ROOT_TWO - 1) * maths_min(across, down));
    }
    // A little too much, so that of the many ways that tie in the open only one is followed up.
    return least * hunt->least_price * 1.001f;
}

static bool offer(const Hunt *hunt, uint32_t parent, Cell cell, float cost, uint32_t by) {
    uint32_t index = node_at(hunt, cell);
    WeightedNode *node = &hunt->own->nodes.items[index];
    if (node->closed || cost >= node->cost)
        return false;
    node->cost = cost;
    node->parent = parent;
    node->by = by;
    frontier_add(&hunt->own->frontier, cost + least_left(hunt, cell), index);
    return true;
}

static float hop_cost(const Hunt *hunt, const Hop *hop) {
    return (float)(link_cost_m(hop->type, hop->from, hop->to) * hunt->job->grid->per_m);
}

// Whether a square holds nothing taller than low cover, and if so whether it holds any of that.
static bool is_low(const PathJob *job, Cell cell, bool *cover) {
    for (int y = cell.y; y < cell.y + job->body.span; y++) {
        for (int x = cell.x; x < cell.x + job->body.span; x++) {
            GridCell kind = grid_kind(&job->grid->plan, x, y);
            if (kind != GRID_FLOOR && kind != GRID_LOW_COVER)
                return false;
            *cover |= kind == GRID_LOW_COVER;
        }
    }
    return true;
}

static void try_vault(const Hunt *hunt, uint32_t index, Cell from, int dx, int dy) {
    const PathJob *job = hunt->job;
    int most = job->body.span + (int)grid_max(LINK_VAULT_WIDE_M * job->grid->per_m, 1);
    bool cover = false;
    Cell to = {from.x + dx, from.y + dy};
    for (; bits_blocked(&job->room->rows, to.x, to.y); to = (Cell){to.x + dx, to.y + dy})
        if (--most == 0 || !is_low(job, to, &cover))
            return;
    Hop hop = {grid_to_world(job->grid, job_middle(job, from)),
               grid_to_world(job->grid, job_middle(job, to)), .type = LINK_VAULT};
    if (cover && may_enter(hunt, price_at(hunt, from.x, from.y), to.x, to.y) &&
        !space_hop_is_blocked(&job->space->space, &hop) &&
        offer(hunt, index, to, hunt->own->nodes.items[index].cost + hop_cost(hunt, &hop),
              (uint32_t)hunt->own->moves.count + 1))
        LIST_PUSH(hunt->own->moves, (WeightedMove){hop, to});
}

static void expand(const Hunt *hunt, uint32_t index) {
    WeightedNode node = hunt->own->nodes.items[index];
    float price = price_at(hunt, node.x, node.y);
    bool open[3][3];
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            open[dy + 1][dx + 1] = (dx || dy) && may_enter(hunt, price, node.x + dx, node.y + dy);
    bool vaults = hunt->job->route->agility.vaults && hunt->job->grid->has_low_cover;
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            Cell to = {node.x + dx, node.y + dy};
            bool diagonal = dx && dy;
            if (open[dy + 1][dx + 1] && (!diagonal || (open[1][dx + 1] && open[dy + 1][1])))
                offer(hunt, index, to,
                      node.cost +
                          (diagonal ? ROOT_TWO : 1) * (price + price_at(hunt, to.x, to.y)) / 2,
                      0);
            else if (vaults && !diagonal && (dx || dy))
                try_vault(hunt, index, (Cell){node.x, node.y}, dx, dy);
        }
    }
    for (uint32_t at = node.first_move; at; at = hunt->own->moves.items[at - 1].next) {
        const WeightedMove *move = &hunt->own->moves.items[at - 1];
        if (may_enter(hunt, price, move->to.x, move->to.y))
            offer(hunt, index, move->to, node.cost + hop_cost(hunt, &move->hop), at);
    }
}

static void add_placed_links(const Hunt *hunt) {
    const PathJob *job = hunt->job;
    for (size_t i = 0; i < job->space->hops.count; i++) {
        WeightedMove move = {job->space->hops.items[i]};
        Cell from;
        if (!link_permits(&job->route->agility, &move.hop) ||
            !job_fit_end(job, &move.hop.from, &from) || !job_fit_end(job, &move.hop.to, &move.to))
            continue;
        uint32_t index = node_at(hunt, from);
        move.next = hunt->own->nodes.items[index].first_move;
        LIST_PUSH(hunt->own->moves, move);
        hunt->own->nodes.items[index].first_move = (uint32_t)hunt->own->moves.count;
        job->search->jps.work += WORK_A_NODE;
    }
}

// Aims at the goal's own square, and returns true; or else at the nearest that will do.
static bool choose_ends(Hunt *hunt) {
    PathJob *job = hunt->job;
    Cell goal;
    hunt->ends =
        (Reach){job->space, job->room, job->to, job->offset, job->route->prices, job->start};
    if (job_square_at(job, job->to, &goal) &&
        hunt->islands[grid_island(job->grid, goal.x, goal.y)] & ISLAND_REACHED &&
        may_enter(hunt, price_at(hunt, job->start.x, job->start.y), goal.x, goal.y)) {
        hunt->ends.ties[hunt->ends.tie_count++] = goal;
        return true;
    }
    reach_on_islands(&hunt->ends, hunt->islands);
    job->search->jps.work += hunt->ends.work;
    return false;
}

// After a search that has been everywhere: the nearest node, and of equals the cheapest.
static uint32_t nearest_node(const Hunt *hunt) {
    const WeightedNode *nodes = hunt->own->nodes.items;
    const PathJob *job = hunt->job;
    uint32_t best = 0;
    double least = INFINITY;
    for (uint32_t i = 0; i < hunt->own->nodes.count; i++) {
        double away =
            sqrt(grid_distance2(job_middle(job, (Cell){nodes[i].x, nodes[i].y}), job->to));
        if (nodes[i].closed &&
            (away < least - REACH_TIE_CELLS ||
             (away < least + REACH_TIE_CELLS && nodes[i].cost < nodes[best].cost)) &&
            hunt->islands[grid_island(job->grid, nodes[i].x, nodes[i].y)] == ISLAND_ROUND_TRIP) {
            best = i;
            least = grid_min(least, away);
        }
    }
    return best;
}

// The node that it ends in; NO_NODE if it can get to no end, or runs out of work.
static uint32_t run(const Hunt *hunt) {
    Jps *budget = &hunt->job->search->jps;
    float most = (float)(hunt->job->route->max_length_m * hunt->job->grid->per_m);
    while (hunt->own->frontier.heap.count && budget->work <= budget->most_work) {
        uint32_t index = frontier_take(&hunt->own->frontier);
        WeightedNode *node = &hunt->own->nodes.items[index];
        if (node->closed)
            continue;
        float left = least_left(hunt, (Cell){node->x, node->y});
        if (most > 0 && node->cost + left > 1.09f * most + 2)
            break;
        if (left == 0)
            return index;
        node->closed = true;
        budget->work += WORK_A_NODE;
        expand(hunt, index);
    }
    return NO_NODE;
}

void weighted_path(PathJob *job, SpacePath *path) {
    Weighted *own = &job->search->weighted;
    const Jps *budget = &job->search->jps;
    Hunt hunt = {job, own,
                 grid_survey(job->space, &job->search->search, &job->route->agility,
                             grid_island(job->grid, job->start.x, job->start.y)),
                 .least_price = job->space->marks ? price_least(job->route->prices) : 1};
    bool whole = choose_ends(&hunt), bounded = job->route->max_length_m > 0;
    own->nodes.count = own->moves.count = 0;
    frontier_clear(&own->frontier);
    offer(&hunt, 0, job->start, 0, 0);
    add_placed_links(&hunt);
    uint32_t last = whole || !bounded ? run(&hunt) : NO_NODE;
    if (last == NO_NODE && (bounded || budget->work > budget->most_work)) {
        path->status =
            budget->work > budget->most_work ? SPACE_PATH_OUT_OF_STEPS : SPACE_PATH_TOO_FAR;
        return;
    }
    path->status = whole && last != NO_NODE ? SPACE_PATH_FOUND : SPACE_PATH_PARTIAL;
    trail_smooth(job, last == NO_NODE ? nearest_node(&hunt) : last, path);
}
