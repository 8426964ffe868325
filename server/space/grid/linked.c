#include "space/grid/linked.h"

#include "space/grid/smooth.h"

enum { MOST_STOPS = 16 };

// Where a link leaves a body. The first stop is the start, and has no link. Costs are in cells.
typedef struct {
    Hop hop;
    Cell foot, head;
    float toll, cost, least_left;
    uint32_t before;
    bool closed;
} Stop;

typedef struct {
    PathJob *job;
    Stop stops[MOST_STOPS];
    uint32_t count, last; // the stop from which the best way so far walks to the goal
    float best;
} Journey;

static float least_between(Cell a, Cell b) {
    float across = (float)abs(a.x - b.x), down = (float)abs(a.y - b.y);
    return maths_max(across, down) + 0.41421356f * maths_min(across, down);
}

// INFINITY unless it is less than `most`.
static float walk_between(const PathJob *job, Cell from, Cell to, float most) {
    Jps *jps = &job->search->jps;
    jps->most_cells = most;
    return least_between(from, to) < most && jps_search(jps, job->room, from, to) == JPS_FOUND &&
                   jps_length(jps) < most
               ? (float)jps_length(jps)
               : INFINITY;
}

static bool find_stops(Journey *journey) {
    const PathJob *job = journey->job;
    float per_m = (float)job->grid->per_m;
    for (size_t i = 0; i < job->space->hops.count; i++) {
        Stop stop = {job->space->hops.items[i], .cost = INFINITY};
        Hop *hop = &stop.hop;
        float least_m = vec3_distance(job->route->from, hop->from) +
                        link_cost_m(hop->type, hop->from, hop->to) +
                        vec3_distance(hop->to, job->route->to);
        if (least_m * per_m >= journey->best || !link_permits(&job->route->agility, hop) ||
            !job_fit_end(job, &hop->from, &stop.foot) || !job_fit_end(job, &hop->to, &stop.head))
            continue;
        if (journey->count == MOST_STOPS)
            return false;
        stop.toll = link_cost_m(hop->type, hop->from, hop->to) * per_m;
        stop.least_left = least_between(stop.head, job->goal);
        journey->stops[journey->count++] = stop;
    }
    return true;
}

static void expand(Journey *journey, uint32_t index) {
    const PathJob *job = journey->job;
    Stop *from = &journey->stops[index];
    from->closed = true;
    float whole =
        index ? from->cost + walk_between(job, from->head, job->goal, journey->best - from->cost)
              : INFINITY;
    if (whole < journey->best) {
        journey->best = whole;
        journey->last = index;
    }
    for (Stop *to = journey->stops; to != journey->stops + journey->count; to++) {
        float paid = from->cost + to->toll,
              most = maths_min(to->cost, journey->best - to->least_left) - paid;
        float cost = to->closed ? INFINITY : paid + walk_between(job, from->head, to->foot, most);
        if (cost < to->cost) {
            to->cost = cost;
            to->before = index;
        }
    }
}

// 0 if none is left that could lead to a better way.
static uint32_t next_stop(const Journey *journey) {
    uint32_t next = 0;
    float least = journey->best;
    for (uint32_t i = 1; i < journey->count; i++) {
        const Stop *stop = &journey->stops[i];
        if (!stop->closed && stop->cost + stop->least_left < least) {
            least = stop->cost + stop->least_left;
            next = i;
        }
    }
    return next;
}

// Once a path has been cut, only its length and its end go on.
static void add_corner(SpacePath *path, Vec3 at, const Hop *by) {
    if (!path->cut)
        path_add_corner(path, at, by);
}

// Adds the way to a stop, and the walk on from there. False if the work runs out.
static bool add_way(const Journey *journey, uint32_t index, Cell goal, GridPoint to,
                    SpacePath *path) {
    const Stop *stop = &journey->stops[index];
    PathJob job = *journey->job;
    if (index) {
        if (!add_way(journey, stop->before, stop->foot, grid_from_world(job.grid, stop->hop.from),
                     path))
            return false;
        job.from = grid_from_world(job.grid, stop->hop.to);
    }
    job.goal = goal;
    job.to = to;
    if (isinf(walk_between(&job, stop->head, goal, journey->best + 1)))
        return false;
    SpacePath walk = {0};
    smooth_way(&job, &walk);
    float length_m = path->length_m + vec3_distance(stop->hop.from, stop->hop.to) + walk.length_m;
    if (index)
        add_corner(path, stop->hop.to, &stop->hop);
    for (uint32_t i = 0; i < walk.count; i++)
        add_corner(path, walk.corners[i], NULL);
    path->cut |= walk.cut;
    path->length_m = length_m;
    path->end = walk.end;
    return true;
}

bool linked_improve(PathJob *job, SpacePath *path) {
    const Jps *jps = &job->search->jps;
    Journey journey = {job, {{.head = job->start}}, 1, 0, (float)jps_length(jps)};
    if (!find_stops(&journey))
        return false;
    uint32_t next = 0;
    do
        expand(&journey, next);
    while ((next = next_stop(&journey)));
    bool in_budget = jps->work <= jps->most_work;
    if (in_budget && !journey.last)
        return true;
    *path = (SpacePath){SPACE_PATH_FOUND, .end = job->route->from};
    if (!in_budget || !add_way(&journey, journey.last, job->goal, job->to, path))
        *path = (SpacePath){SPACE_PATH_OUT_OF_STEPS, .end = job->route->from};
    return true;
}
