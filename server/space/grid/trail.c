#include "space/grid/trail.h"

#include "space/grid/prices.h"

// Past this many cells a leg is ended, since each further cell means testing all of it again.
enum { LONGEST_LEG = 96 };

static double price_of_leg(const PathJob *job, GridPoint from, GridPoint to) {
    return grid_line_price(job->space, from, to, job->route->prices);
}

// Whether a short cut is open and costs no more than the way that it replaces. Both its sides are
// tried, so that it does not graze forbidden floor.
static bool is_short_cut(const PathJob *job, GridPoint from, GridPoint to, double cost) {
    if (!job_is_open(job, from, to))
        return false;
    if (!job->route->prices || !job->space->marks)
        return true;
    double aside = 0.2 / grid_max(sqrt(grid_distance2(from, to)), 0.2);
    GridPoint by = {(from.y - to.y) * aside, (to.x - from.x) * aside};
    job->search->jps.work += (uint64_t)(fabs(to.x - from.x) + fabs(to.y - from.y)) / 2;
    for (int side = -1; side <= 1; side += 2)
        if (isinf(price_of_leg(job, (GridPoint){from.x + side * by.x, from.y + side * by.y},
                               (GridPoint){to.x + side * by.x, to.y + side * by.y})))
            return false;
    return price_of_leg(job, from, to) <= cost * 1.0001;
}

// Adds the corners of a walk through the search's `turns`, pulled tight.
static void add_walk(const PathJob *job, SpacePath *path) {
    const GridPoints *turns = &job->search->turns;
    GridPoint eye = turns->items[0];
    double cost = 0;
    for (size_t i = 1, first = 0; i < turns->count; i++) {
        GridPoint before = turns->items[i - 1], at = turns->items[i];
        double step = price_of_leg(job, before, at);
        if (i > first + 1 &&
            (i > first + LONGEST_LEG || !is_short_cut(job, eye, at, cost + step))) {
            path_add_corner(path, grid_to_world(job->grid, eye = before), NULL);
            first = i - 1;
        }
        cost = price_of_leg(job, eye, at);
    }
    path_add_corner(path, grid_to_world(job->grid, turns->items[turns->count - 1]), NULL);
}

void trail_smooth(PathJob *job, uint32_t last, SpacePath *path) {
    Weighted *own = &job->search->weighted;
    const WeightedNode *nodes = own->nodes.items;
    GridPoints *turns = &job->search->turns;
    own->trail.count = turns->count = 0;
    for (uint32_t at = last; at; at = nodes[at].parent)
        LIST_PUSH(own->trail, at);
    LIST_PUSH(*turns, job->from);
    LIST_PUSH(*turns, job_middle(job, job->start));
    while (own->trail.count) {
        const WeightedNode *node = &nodes[own->trail.items[--own->trail.count]];
        if (node->by) {
            const Hop *hop = &own->moves.items[node->by - 1].hop;
            LIST_PUSH(*turns, grid_from_world(job->grid, hop->from));
            add_walk(job, path);
            path_add_corner(path, hop->to, hop);
            turns->count = 0;
            LIST_PUSH(*turns, grid_from_world(job->grid, hop->to));
        }
        LIST_PUSH(*turns, job_middle(job, (Cell){node->x, node->y}));
    }
    job->goal = (Cell){nodes[last].x, nodes[last].y};
    // It stops a little short of forbidden floor that its goal is on.
    GridPoint middle = job_middle(job, job->goal);
    LIST_PUSH(*turns, grid_between(job_end(job), middle,
                                   isinf(price_of_leg(job, middle, job->to)) ? 0.25 : 0));
    add_walk(job, path);
}
