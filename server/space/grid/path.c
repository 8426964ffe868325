// A route into a smoothed path. A body that spans several cells is searched for on a copy of the
// grid in which a cell stands for the square of that size that it starts.
#include "space/grid/jump.h"
#include "space/grid/reach.h"

#define CORNER_MARGIN 0.1 // in cells: a path gives corners this much more room than it must

typedef struct {
    GridView view;
    uint64_t revision;
    SpaceRoute route; // whose gates it was stamped for
} RouteView;

typedef struct {
    SpaceSearch search;
    Jump jump;
    Flood flood;
    RouteView views[GRID_MAX_SPAN];
    Spots turns; // from the end back to the start
} GridSearch;

// One request, as it is worked out.
typedef struct {
    const GridLevel *grid;
    GridSearch *search;
    const BitGrid *floor; // for single cells
    const BitGrid *room;  // for the body's span
    GridBody body;
    double offset; // from a cell's corner to the middle of its square
    Spot from, to;
    Cell start, goal;
} Query;

SpaceSearch *grid_search_new(const Space *space) {
    GridSearch *search = memory_new(1, sizeof *search);
    jump_init(&search->jump, &grid_of(space)->plan);
    return &search->search;
}

void grid_search_free(SpaceSearch *search) {
    GridSearch *own = (GridSearch *)search;
    jump_free(&own->jump);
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

static Spot middle_of(const Query *query, Cell cell) {
    return (Spot){cell.x + query->offset, cell.y + query->offset};
}

// The nearest free square that holds a spot's cell.
static bool square_at(const Query *query, Spot spot, Cell *found) {
    Cell cell = grid_cell(spot);
    double least2 = INFINITY;
    for (int y = cell.y - query->body.span + 1; y <= cell.y; y++) {
        for (int x = cell.x - query->body.span + 1; x <= cell.x; x++) {
            double distance2 = spot_distance2(middle_of(query, (Cell){x, y}), spot);
            if (distance2 < least2 && !bits_blocked(&query->room->rows, x, y)) {
                least2 = distance2;
                *found = (Cell){x, y};
            }
        }
    }
    return least2 < INFINITY;
}

// A body that stands somewhere too narrow for it is taken to be as slim as that place needs.
static bool find_start(Query *query, const Space *space, const SpaceRoute *route) {
    for (; query->body.span > 0; query->body.span--) {
        query->room = view_for(space, query->search, query->body.span, route);
        query->offset = query->body.span / 2.0;
        query->body.radius = grid_min(query->body.radius, 0.9 * query->offset);
        if (square_at(query, query->from, &query->start)) {
            return true;
        }
    }
    return false;
}

static SpacePathStatus find_way(Query *query) {
    Jump *jump = &query->search->jump;
    const GridLevel *grid = query->grid;
    Reach reach = {query->room, query->to, query->offset, query->start, 0};
    bool whole = square_at(query, query->to, &query->goal) &&
                 grid_island(grid, query->goal.x, query->goal.y) ==
                     grid_island(grid, query->start.x, query->start.y);
    if (!whole) {
        reach_on_island(&reach, grid);
        jump->work += reach.work;
        query->goal = reach.best;
    }
    JumpResult result = jump_search(jump, query->room, query->start, query->goal);
    if (result == JUMP_NO_WAY) {
        whole = false;
        reach.best = query->start;
        reach.work = 0;
        reach_by_flood(&reach, &query->search->flood);
        jump->work += reach.work;
        query->goal = reach.best;
        result = jump_search(jump, query->room, query->start, query->goal);
    }
    if (result != JUMP_FOUND) {
        return SPACE_PATH_OUT_OF_STEPS;
    }
    return whole ? SPACE_PATH_FOUND : SPACE_PATH_PARTIAL;
}

// The place in the last square that is nearest to the goal, and where the body fits.
static Spot find_end(const Query *query) {
    Spot middle = middle_of(query, query->goal);
    double play = query->offset - 0.01;
    Spot end = {grid_clamp(query->to.x, middle.x - play, middle.x + play),
                grid_clamp(query->to.y, middle.y - play, middle.y + play)};
    Spot exact = query->to;
    if (spot_distance2(end, exact) < 0.001 &&
        grid_make_room(query->floor, &exact, query->body.radius) &&
        grid_sweep(query->floor, middle, exact, query->body.radius)) {
        return exact;
    }
    for (int tries = 0; tries < 4; tries++) { // a wide body may not fit into the square's corner
        Spot eased = spot_between(end, middle, tries / 4.0);
        if (grid_make_room(query->floor, &eased, query->body.radius) &&
            grid_sweep(query->floor, middle, eased, query->body.radius)) {
            return eased;
        }
    }
    return middle;
}

static bool is_open(const Query *query, Spot from, Spot to) {
    double across = fabs(to.x - from.x), down = fabs(to.y - from.y);
    query->search->jump.work += 4 + (uint64_t)grid_min(across, down) / 2;
    return grid_sweep(query->floor, from, to,
                      grid_min(query->body.radius + CORNER_MARGIN, 0.98 * query->offset));
}

// How far from `seen` towards `hidden` a body at `eye` can still go straight, to within a cell.
static Spot last_in_view(const Query *query, Spot eye, Spot seen, Spot hidden) {
    while (spot_distance2(seen, hidden) > 1.1) {
        Spot middle = spot_between(seen, hidden, 0.5);
        *(is_open(query, eye, middle) ? &seen : &hidden) = middle;
    }
    return seen;
}

// Pulls the path tight from its start, until it ends or there are corners enough. Each corner is
// put as far along the path as can be seen. Returns how many turns are left over.
static size_t pull_forward(const Query *query, Spot *corners, uint32_t *count) {
    const Spot *turns = query->search->turns.items;
    size_t left = query->search->turns.count;
    Spot eye = query->from;
    while (left > 0 && *count <= SPACE_MAX_CORNERS) {
        Spot seen = turns[--left];
        while (left > 0 && is_open(query, eye, turns[left - 1])) {
            seen = turns[--left];
        }
        eye = left > 0 ? last_in_view(query, eye, seen, turns[left - 1]) : seen;
        corners[(*count)++] = eye;
    }
    return left;
}

// That leaves corners beyond the walls that they bend round, so each is drawn back again.
static uint32_t pull_back(const Query *query, Spot *corners, uint32_t count) {
    for (uint32_t i = count - 1; i-- > 0;) {
        Spot before = i ? corners[i - 1] : query->from;
        if (is_open(query, before, corners[i + 1])) {
            memmove(&corners[i], &corners[i + 1], (--count - i) * sizeof *corners);
        } else {
            corners[i] = last_in_view(query, corners[i + 1], corners[i], before);
        }
    }
    return count;
}

static void smooth(const Query *query, SpacePath *path) {
    Spots *turns = &query->search->turns;
    Spot end = find_end(query), corners[SPACE_MAX_CORNERS + 1] = {end};
    turns->count = 0;
    LIST_PUSH(*turns, end);
    jump_trace(&query->search->jump, query->offset, turns);
    uint32_t count = 0;
    size_t left = pull_forward(query, corners, &count);
    count = pull_back(query, corners, count);

    double length = 0;
    Spot at = query->from;
    for (size_t i = 0; i < count + left; i++) {
        Spot next = i < count ? corners[i] : turns->items[count + left - 1 - i];
        length += sqrt(spot_distance2(at, next));
        at = next;
    }
    path->cut = left > 0 || count > SPACE_MAX_CORNERS;
    path->count = count < SPACE_MAX_CORNERS ? count : SPACE_MAX_CORNERS;
    for (uint32_t i = 0; i < path->count; i++) {
        path->corners[i] = grid_point(query->grid, corners[i]);
    }
    path->end = grid_point(query->grid, end);
    path->length_m = (float)(length * query->grid->plan.cell_m);
}

// Finds a gate that lies beyond the corners that were kept.
static uint32_t first_gate(const Space *space, const Query *query, SpaceRoute leg) {
    const Spots *turns = &query->search->turns;
    leg.radius_m = 0;
    for (size_t i = turns->count; i-- > 0; leg.from = leg.to) {
        SpaceBlock block;
        leg.to = grid_point(query->grid, turns->items[i]);
        if (space_blocker(space, &leg, false, &block) && block.passable) {
            return block.obstacle;
        }
    }
    return 0;
}

void grid_path(const Space *space, SpaceSearch *search, const SpaceRoute *route, SpacePath *path) {
    const GridLevel *grid = grid_of(space);
    GridSearch *own = (GridSearch *)search;
    Query query = {grid,
                   own,
                   view_for(space, own, 1, route),
                   .body = grid_body(grid, route->radius_m),
                   .from = grid_spot(grid, route->from),
                   .to = grid_spot(grid, route->to)};
    own->jump.work = 0;
    own->jump.most_work =
        route->max_steps ? (uint64_t)route->max_steps * JUMP_WORK_A_STEP : UINT64_MAX;
    path->end = route->from;
    path->status = find_start(&query, space, route) ? find_way(&query) : SPACE_PATH_BAD_START;
    if (path->status == SPACE_PATH_FOUND || path->status == SPACE_PATH_PARTIAL) {
        smooth(&query, path);
    }
    if (path->cut && route->gates && space->obstacles.gate_count) {
        path->gate = first_gate(space, &query, *route);
    }
    path->steps = (uint32_t)(own->jump.work / JUMP_WORK_A_STEP) + 1;
}

double grid_octile_length(const Space *space, SpaceSearch *search, Vec3 from, Vec3 to) {
    const GridLevel *grid = grid_of(space);
    const BitGrid *bits = grid_solid(space);
    Jump *jump = &((GridSearch *)search)->jump;
    Cell start = grid_cell(grid_spot(grid, from)), goal = grid_cell(grid_spot(grid, to));
    if (bits_get(&bits->rows, start.x, start.y) || bits_get(&bits->rows, goal.x, goal.y) ||
        grid_island(grid, start.x, start.y) != grid_island(grid, goal.x, goal.y)) {
        return -1;
    }
    jump->most_work = UINT64_MAX;
    return jump_search(jump, bits, start, goal) == JUMP_FOUND ? jump_length(jump) : -1;
}
