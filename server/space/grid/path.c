// A route into a smoothed path. The shortest way on foot is found first, since that is quick, and
// it stands unless a link or a price could make another better.
#include "space/grid/path.h"
#include "space/grid/feet.h"
#include "space/grid/overlay.h"

#include "space/grid/hops.h"
#include "space/grid/linked.h"
#include "space/grid/smooth.h"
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
    for (int i = 0; i < GRID_KEPT_VIEWS; i++) {
        grid_view_free(&own->views[i].view);
    }
    grid_view_free(&own->sound.view);
    weighted_free(&own->weighted);
    LIST_FREE(own->sides);
    LIST_FREE(own->turns);
    free(own);
}

// A span that has no view takes the one that has been idle longest.
static RouteView *view_of_span(GridSearch *search, int span) {
    int chosen = 0;
    for (int i = 1; i < GRID_KEPT_VIEWS && search->views[chosen].span != span; i++) {
        if (search->views[i].span == span ||
            search->views_used_at[i] < search->views_used_at[chosen]) {
            chosen = i;
        }
    }
    RouteView *kept = &search->views[chosen];
    if (kept->span != span) {
        grid_view_free(&kept->view);
        *kept = (RouteView){.span = span};
    }
    search->views_used_at[chosen] = ++search->view_uses;
    return kept;
}

static const BitGrid *view_for(const Space *space, GridSearch *search, int span,
                               const SpaceRoute *route) {
    if (span == 1 && !route->sound && !(route->gates && space->obstacles.gate_count)) {
        return grid_solid(space);
    }
    RouteView *kept = route->sound ? &search->sound : view_of_span(search, span);
    uint64_t revision = ((const GridSpace *)space)->revision;
    if (kept->revision != revision || kept->route.gates != route->gates ||
        memcmp(kept->route.shunned, route->shunned, sizeof route->shunned) != 0) {
        grid_view_update(&kept->view, space, span, route);
        kept->revision = revision;
        kept->route = *route;
    }
    return &kept->view.bits;
}

static bool starts_with_span(PathJob *job, int span) {
    job->room = view_for(&job->space->space, job->search, span, job->route);
    job->offset = span / 2.0;
    job->body = (GridBody){span, grid_min(job->body.radius, 0.9 * job->offset)};
    return job_square_at(job, job->from, &job->start);
}

// A body that stands somewhere too narrow for it is taken to be as slim as that place needs.
static bool find_start(PathJob *job) {
    if (starts_with_span(job, job->body.span)) {
        return true;
    }
    Cell cell = grid_cell(job->from);
    int *sides = LIST_RESERVE(job->search->sides, 2 * (size_t)job->body.span);
    int span = bits_widest_square(&job->floor->rows, cell.x, cell.y, job->body.span, sides);
    return span && starts_with_span(job, span);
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

// Finds the shortest way by walks and placed links, and returns whether nothing could be better.
static bool shortest_is_best(PathJob *job, SpacePath *path) {
    const Space *space = &job->space->space;
    const SpaceRoute *route = job->route;
    bool priced = route->prices && job->space->marks;
    if (priced && price_least(route->prices) < 1) {
        return false;
    }
    path->status = find_way(job);
    bool walks = path->status == SPACE_PATH_FOUND || path->status == SPACE_PATH_PARTIAL;
    if (walks) {
        smooth_way(job, path);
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
           (path->status == SPACE_PATH_FOUND && !priced && linked_improve(job, path));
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
    if (!find_start(&job)) {
        path->status = SPACE_PATH_BAD_START;
    } else if (!shortest_is_best(&job, path)) {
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
