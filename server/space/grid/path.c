// A route into a smoothed path. A body that spans several cells is searched for on a copy of the
// grid in which a cell stands for the square of that size that it starts.
#include "space/grid/path.h"
#include "space/grid/feet.h"
#include "space/grid/level.h"

#include "space/grid/jps.h"
#include "space/grid/reach.h"

#define CORNER_MARGIN 0.1 // in cells: a path gives corners this much more room than it must

typedef struct {
    GridView view;
    uint64_t revision;
    SpaceRoute route; // whose gates it was stamped for
} RouteView;

typedef struct {
    SpaceSearch search;
    Jps jps;
    Flood flood;
    RouteView views[GRID_MAX_SPAN];
    GridPoints turns; // from the end back to the start
} GridSearch;

// One request, as it is worked out.
typedef struct {
    const GridLevel *grid;
    GridSearch *search;
    const BitGrid *floor; // for single cells
    const BitGrid *room;  // for the body's span
    GridBody body;
    double offset; // from a cell's corner to the middle of its square
    GridPoint from, to;
    Cell start, goal;
} PathJob;

SpaceSearch *grid_search_new(const Space *space) {
    GridSearch *search = memory_new(1, sizeof *search);
    jps_init(&search->jps, &grid_of(space)->plan);
    return &search->search;
}

void grid_search_free(SpaceSearch *search) {
    GridSearch *own = (GridSearch *)search;
    jps_free(&own->jps);
    flood_free(&own->flood);
    for (int i = 0; i < GRID_MAX_SPAN; i++) {
        grid_view_free(&own->views[i].view);
    }
    LIST_FREE(own->turns);
    free(own);
}

static const BitGrid *view_for(const Space *space, GridSearch *search, int span,
                               const SpaceRoute *route) {
    if (span == 1 && !(route->gates && space->obstacles.gate_count)) {
        return grid_solid(space);
    }
    RouteView *kept = &search->views[span - 1];
    uint64_t revision = ((const GridSpace *)space)->revision;
    if (kept->revision != revision || kept->route.gates != route->gates ||
        memcmp(kept->route.shunned, route->shunned, sizeof route->shunned) != 0) {
        grid_view_update(&kept->view, space, span, route);
        kept->revision = revision;
        kept->route = *route;
    }
    return &kept->view.bits;
}

static GridPoint middle_of(const PathJob *job, Cell cell) {
    return (GridPoint){cell.x + job->offset, cell.y + job->offset};
}

// The nearest free square that holds a point's cell.
static bool square_at(const PathJob *job, GridPoint point, Cell *found) {
    Cell cell = grid_cell(point);
    double least2 = INFINITY;
    for (int y = cell.y - job->body.span + 1; y <= cell.y; y++) {
        for (int x = cell.x - job->body.span + 1; x <= cell.x; x++) {
            double distance2 = grid_distance2(middle_of(job, (Cell){x, y}), point);
            if (distance2 < least2 && !bits_blocked(&job->room->rows, x, y)) {
                least2 = distance2;
                *found = (Cell){x, y};
            }
        }
    }
    return least2 < INFINITY;
}

// A body that stands somewhere too narrow for it is taken to be as slim as that place needs.
static bool find_start(PathJob *job, const Space *space, const SpaceRoute *route) {
    for (; job->body.span > 0; job->body.span--) {
        job->room = view_for(space, job->search, job->body.span, route);
        job->offset = job->body.span / 2.0;
        job->body.radius = grid_min(job->body.radius, 0.9 * job->offset);
        if (square_at(job, job->from, &job->start)) {
            return true;
        }
    }
    return false;
}

static SpacePathStatus find_way(PathJob *job) {
    Jps *jps = &job->search->jps;
    const GridLevel *grid = job->grid;
    Reach reach = {job->room, job->to, job->offset, job->start, 0};
    bool whole =
        square_at(job, job->to, &job->goal) && grid_island(grid, job->goal.x, job->goal.y) ==
                                                   grid_island(grid, job->start.x, job->start.y);
    if (!whole) {
        reach_on_island(&reach, grid);
        jps->work += reach.work;
        job->goal = reach.best;
    }
    JpsResult result = jps_search(jps, job->room, job->start, job->goal);
    if (result == JPS_NO_WAY) {
        whole = false;
        reach.best = job->start;
        reach.work = 0;
        reach_by_flood(&reach, &job->search->flood);
        jps->work += reach.work;
        job->goal = reach.best;
        result = jps_search(jps, job->room, job->start, job->goal);
    }
    if (result != JPS_FOUND) {
        return SPACE_PATH_OUT_OF_STEPS;
    }
    return whole ? SPACE_PATH_FOUND : SPACE_PATH_PARTIAL;
}

// The place in the last square that is nearest to the goal, and where the body fits.
static GridPoint find_end(const PathJob *job) {
    GridPoint middle = middle_of(job, job->goal);
    double play = job->offset - 0.01;
    GridPoint end = {grid_clamp(job->to.x, middle.x - play, middle.x + play),
                     grid_clamp(job->to.y, middle.y - play, middle.y + play)};
    GridPoint exact = job->to;
    if (grid_distance2(end, exact) < 0.001 &&
        grid_make_room(job->floor, &exact, job->body.radius) &&
        grid_sweep(job->floor, middle, exact, job->body.radius)) {
        return exact;
    }
    for (int tries = 0; tries < 4; tries++) { // a wide body may not fit into the square's corner
        GridPoint eased = grid_between(end, middle, tries / 4.0);
        if (grid_make_room(job->floor, &eased, job->body.radius) &&
            grid_sweep(job->floor, middle, eased, job->body.radius)) {
            return eased;
        }
    }
    return middle;
}

static bool is_open(const PathJob *job, GridPoint from, GridPoint to) {
    double across = fabs(to.x - from.x), down = fabs(to.y - from.y);
    job->search->jps.work += 4 + (uint64_t)grid_min(across, down) / 2;
    return grid_sweep(job->floor, from, to,
                      grid_min(job->body.radius + CORNER_MARGIN, 0.98 * job->offset));
}

// How far from `seen` towards `hidden` a body at `eye` can still go straight, to within a cell.
static GridPoint last_in_view(const PathJob *job, GridPoint eye, GridPoint seen, GridPoint hidden) {
    while (grid_distance2(seen, hidden) > 1.1) {
        GridPoint middle = grid_between(seen, hidden, 0.5);
        *(is_open(job, eye, middle) ? &seen : &hidden) = middle;
    }
    return seen;
}

// Pulls the path tight from its start, until it ends or there are corners enough. Each corner is
// put as far along the path as can be seen. Returns how many turns are left over.
static size_t pull_forward(const PathJob *job, GridPoint *corners, uint32_t *count) {
    const GridPoint *turns = job->search->turns.items;
    size_t left = job->search->turns.count;
    GridPoint eye = job->from;
    while (left > 0 && *count <= SPACE_MAX_CORNERS) {
        GridPoint seen = turns[--left];
        while (left > 0 && is_open(job, eye, turns[left - 1])) {
            seen = turns[--left];
        }
        eye = left > 0 ? last_in_view(job, eye, seen, turns[left - 1]) : seen;
        corners[(*count)++] = eye;
    }
    return left;
}

// That leaves corners beyond the walls that they bend round, so each is drawn back again.
static uint32_t pull_back(const PathJob *job, GridPoint *corners, uint32_t count) {
    for (uint32_t i = count - 1; i-- > 0;) {
        GridPoint before = i ? corners[i - 1] : job->from;
        if (is_open(job, before, corners[i + 1])) {
            memmove(&corners[i], &corners[i + 1], (--count - i) * sizeof *corners);
        } else {
            corners[i] = last_in_view(job, corners[i + 1], corners[i], before);
        }
    }
    return count;
}

static void smooth(const PathJob *job, SpacePath *path) {
    GridPoints *turns = &job->search->turns;
    GridPoint end = find_end(job), corners[SPACE_MAX_CORNERS + 1] = {end};
    turns->count = 0;
    LIST_PUSH(*turns, end);
    jps_trace(&job->search->jps, job->offset, turns);
    uint32_t count = 0;
    size_t left = pull_forward(job, corners, &count);
    count = pull_back(job, corners, count);

    double length = 0;
    GridPoint at = job->from;
    for (size_t i = 0; i < count + left; i++) {
        GridPoint next = i < count ? corners[i] : turns->items[count + left - 1 - i];
        length += sqrt(grid_distance2(at, next));
        at = next;
    }
    path->cut = left > 0 || count > SPACE_MAX_CORNERS;
    path->count = count < SPACE_MAX_CORNERS ? count : SPACE_MAX_CORNERS;
    for (uint32_t i = 0; i < path->count; i++) {
        path->corners[i] = grid_to_world(job->grid, corners[i]);
    }
    path->end = grid_to_world(job->grid, end);
    path->length_m = (float)(length * job->grid->plan.cell_m);
}

// Finds a gate that lies beyond the corners that were kept.
static uint32_t first_gate(const Space *space, const PathJob *job, SpaceRoute leg) {
    const GridPoints *turns = &job->search->turns;
    leg.radius_m = 0;
    for (size_t i = turns->count; i-- > 0; leg.from = leg.to) {
        SpaceBlock block;
        leg.to = grid_to_world(job->grid, turns->items[i]);
        if (space_blocker(space, &leg, false, &block) && block.passable) {
            return block.obstacle;
        }
    }
    return 0;
}

void grid_path(const Space *space, SpaceSearch *search, const SpaceRoute *route, SpacePath *path) {
    const GridLevel *grid = grid_of(space);
    GridSearch *own = (GridSearch *)search;
    PathJob job = {grid,
                   own,
                   view_for(space, own, 1, route),
                   .body = grid_body(grid, route->radius_m),
                   .from = grid_from_world(grid, route->from),
                   .to = grid_from_world(grid, route->to)};
    own->jps.work = 0;
    own->jps.most_work =
        route->max_steps ? (uint64_t)route->max_steps * JPS_WORK_A_STEP : UINT64_MAX;
    path->end = route->from;
    path->status = find_start(&job, space, route) ? find_way(&job) : SPACE_PATH_BAD_START;
    if (path->status == SPACE_PATH_FOUND || path->status == SPACE_PATH_PARTIAL) {
        smooth(&job, path);
    }
    if (path->cut && route->gates && space->obstacles.gate_count) {
        path->gate = first_gate(space, &job, *route);
    }
    path->steps = (uint32_t)(own->jps.work / JPS_WORK_A_STEP) + 1;
}

double grid_octile_length(const Space *space, SpaceSearch *search, Vec3 from, Vec3 to) {
    const GridLevel *grid = grid_of(space);
    const BitGrid *bits = grid_solid(space);
    Jps *jps = &((GridSearch *)search)->jps;
    Cell start = grid_cell(grid_from_world(grid, from)),
         goal = grid_cell(grid_from_world(grid, to));
    if (bits_get(&bits->rows, start.x, start.y) || bits_get(&bits->rows, goal.x, goal.y) ||
        grid_island(grid, start.x, start.y) != grid_island(grid, goal.x, goal.y)) {
        return -1;
    }
    jps->most_work = UINT64_MAX;
    return jps_search(jps, bits, start, goal) == JPS_FOUND ? jps_length(jps) : -1;
}
