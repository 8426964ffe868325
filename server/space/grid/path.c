// A route into a smoothed path. The shortest way on foot is found first, since that is quick, and
// it stands unless a link or a price could make another better.
#include "space/grid/path.h"
#include "space/grid/feet.h"
#include "space/grid/overlay.h"

#include "space/grid/hops.h"
#include "space/grid/weighted.h"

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
    grid_view_free(&own->sound.view);
    weighted_free(&own->weighted);
    LIST_FREE(own->turns);
    free(own);
}

static const BitGrid *view_for(const Space *space, GridSearch *search, int span,
                               const SpaceRoute *route) {
    if (span == 1 && !route->sound && !(route->gates && space->obstacles.gate_count)) {
        return grid_solid(space);
    }
    RouteView *kept = route->sound ? &search->sound : &search->views[span - 1];
    uint64_t revision = ((const GridSpace *)space)->revision;
    if (kept->revision != revision || kept->route.gates != route->gates ||
        memcmp(kept->route.shunned, route->shunned, sizeof route->shunned) != 0) {
        grid_view_update(&kept->view, space, span, route);
        kept->revision = revision;
        kept->route = *route;
    }
    return &kept->view.bits;
}

// A body that stands somewhere too narrow for it is taken to be as slim as that place needs.
static bool find_start(PathJob *job, const Space *space, const SpaceRoute *route) {
    for (; job->body.span > 0; job->body.span--) {
        job->room = view_for(space, job->search, job->body.span, route);
        job->offset = job->body.span / 2.0;
        job->body.radius = grid_min(job->body.radius, 0.9 * job->offset);
        if (job_square_at(job, job->from, &job->start)) {
            return true;
        }
    }
    return false;
}

// Searches to whichever of the equally near cells is nearest on foot.
static JpsResult search_ties(PathJob *job, const Reach *reach) {
    Jps *jps = &job->search->jps;
    JpsResult result = JPS_NO_WAY;
    bool found = false;
    jps->work += reach->work;
    for (int i = 0; i < reach->tie_count && result != JPS_OUT_OF_WORK; i++) {
        result = jps_search(jps, job->room, job->start, reach->ties[i]);
        if (result == JPS_FOUND) {
            found = true;
            job->goal = reach->ties[i];
            jps->most_cells = maths_max((float)jps_length(jps) - 0.01f, 0.01f);
        } else if (!found) {
            break; // obstacles are in the way, and only a flood can tell which cells they leave
        }
    }
    jps->most_cells = 0;
    return found && result == JPS_NO_WAY ? jps_search(jps, job->room, job->start, job->goal)
                                         : result;
}

static bool on_one_island(const PathJob *job) {
    return job->space->bridges || job->route->sound ||
           grid_island(job->grid, job->goal.x, job->goal.y) ==
               grid_island(job->grid, job->start.x, job->start.y);
}

static SpacePathStatus find_way(PathJob *job) {
    Jps *jps = &job->search->jps;
    const double longer = 1.083; // than a straight line, at worst, by straight and diagonal moves
    bool bounded = job->route->max_length_m > 0;
    bool aimed = job_square_at(job, job->to, &job->goal) && on_one_island(job);
    jps->most_cells =
        bounded ? (float)(job->route->max_length_m * job->grid->per_m * longer + 2) : 0;
    JpsResult result = aimed ? jps_search(jps, job->room, job->start, job->goal) : JPS_NO_WAY;
    if (result != JPS_NO_WAY) {
        return result == JPS_FOUND ? SPACE_PATH_FOUND : SPACE_PATH_OUT_OF_STEPS;
    }
    if (bounded) {
        return SPACE_PATH_TOO_FAR;
    }
    Reach reach = {job->space, job->room, job->to, job->offset, .start = job->start};
    if (!aimed && !job->space->bridges) {
        reach_on_islands(&reach, NULL);
        result = search_ties(job, &reach);
    }
    if (result == JPS_NO_WAY) {
        reach_by_flood(&reach, &job->search->flood);
        result = search_ties(job, &reach);
    }
    return result == JPS_FOUND ? SPACE_PATH_PARTIAL : SPACE_PATH_OUT_OF_STEPS;
}

// How far from `seen` towards `hidden` a body at `eye` can still go straight, to within a cell.
static GridPoint last_in_view(const PathJob *job, GridPoint eye, GridPoint seen, GridPoint hidden) {
    while (grid_distance2(seen, hidden) > 1.1) {
        GridPoint middle = grid_between(seen, hidden, 0.5);
        *(job_is_open(job, eye, middle) ? &seen : &hidden) = middle;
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
        while (left > 0 && job_is_open(job, eye, turns[left - 1])) {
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
        if (job_is_open(job, before, corners[i + 1])) {
            memmove(&corners[i], &corners[i + 1], (--count - i) * sizeof *corners);
        } else {
            corners[i] = last_in_view(job, corners[i + 1], corners[i], before);
        }
    }
    return count;
}

static void smooth(const PathJob *job, SpacePath *path) {
    GridPoints *turns = &job->search->turns;
    GridPoint end = job_end(job), corners[SPACE_MAX_CORNERS + 1] = {end};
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

// Whether a path crosses any floor that costs more than its length.
static bool is_dear(const Space *space, const SpaceRoute *route, const SpacePath *path) {
    float cost_m = path->cut ? INFINITY : 0;
    for (uint32_t i = 0; i < path->count; i++) {
        cost_m += space_line_cost(space, i ? path->corners[i - 1] : route->from, path->corners[i],
                                  route->prices);
    }
    return cost_m > 1.001f * path->length_m + 0.01f;
}

static bool walks_within(PathJob *job, Cell from, Cell to, float most_cells) {
    Jps *jps = &job->search->jps;
    jps->most_cells = most_cells;
    return most_cells > 0 && jps_search(jps, job->room, from, to) != JPS_NO_WAY;
}

// A way with links begins with a walk to one, and ends with a walk from one. Where straight lines
// cannot show that these are too long, searches for them are still far quicker than weighted.c's.
static bool may_walk_to_links(PathJob *job, float to_beat_cells) {
    const SpaceRoute *route = job->route;
    bool to_one = false, from_one = false;
    for (size_t i = 0; i < job->space->hops.count && !(to_one && from_one); i++) {
        const Hop *hop = &job->space->hops.items[i];
        float per_m = (float)job->grid->per_m,
              before = vec3_distance(route->from, hop->from) * per_m,
              after = vec3_distance(hop->to, route->to) * per_m,
              left = to_beat_cells - link_cost_m(hop->type, hop->from, hop->to) * per_m;
        Cell foot, head;
        if (before + after >= left || !link_permits(&route->agility, hop) ||
            !job_square_at(job, grid_from_world(job->grid, hop->from), &foot) ||
            !job_square_at(job, grid_from_world(job->grid, hop->to), &head))
            continue;
        to_one = to_one || walks_within(job, job->start, foot, left - after + 1);
        from_one = from_one || walks_within(job, head, job->goal, left - before + 1);
    }
    return to_one && from_one;
}

// Finds the shortest way on foot, and returns whether nothing could be better.
static bool walk_is_best(PathJob *job, SpacePath *path) {
    const Space *space = &job->space->space;
    const SpaceRoute *route = job->route;
    bool priced = route->prices && job->space->marks;
    if (priced && price_least(route->prices) < 1) {
        return false;
    }
    path->status = find_way(job);
    bool walks = path->status == SPACE_PATH_FOUND || path->status == SPACE_PATH_PARTIAL;
    if (walks) {
        smooth(job, path);
    }
    if (path->cut && route->gates && space->obstacles.gate_count) {
        path->gate = first_gate(space, job, *route);
    }
    float to_beat_m = path->status == SPACE_PATH_FOUND     ? path->length_m
                      : path->status == SPACE_PATH_TOO_FAR ? route->max_length_m
                                                           : INFINITY;
    if (path->status == SPACE_PATH_OUT_OF_STEPS)
        return true;
    if ((walks && priced && is_dear(space, route, path)) ||
        grid_vaults_may_help(job->space, route, to_beat_m))
        return false;
    return !grid_links_may_help(job->space, route, to_beat_m) ||
           (path->status == SPACE_PATH_FOUND &&
            !may_walk_to_links(job, (float)jps_length(&job->search->jps)));
}

void grid_path(const Space *space, SpaceSearch *search, const SpaceRoute *route, SpacePath *path) {
    const GridLevel *grid = grid_of(space);
    GridSearch *own = (GridSearch *)search;
    PathJob job = {(const GridSpace *)space,
                   route,
                   grid,
                   own,
                   view_for(space, own, 1, route),
                   .body = grid_body(grid, route->radius_m),
                   .from = grid_from_world(grid, route->from),
                   .to = grid_from_world(grid, route->to)};
    own->jps.work = 0;
    own->jps.most_work =
        route->max_steps ? (uint64_t)route->max_steps * JPS_WORK_A_STEP : UINT64_MAX;
    path->end = route->from;
    if (!find_start(&job, space, route)) {
        path->status = SPACE_PATH_BAD_START;
    } else if (!walk_is_best(&job, path)) {
        *path = (SpacePath){.end = route->from};
        weighted_path(&job, path);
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
    jps->most_cells = 0;
    return jps_search(jps, bits, start, goal) == JPS_FOUND ? jps_length(jps) : -1;
}
