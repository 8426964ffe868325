#include "space/grid/linked.h"

#include "space/grid/smooth.h"

enum { MOST_STOPS = 16 };

// Where a link leaves a body. The first stop has no link: its head is the start and its foot the
// goal. Costs are in cells.
typedef struct {
    Hop hop;
    Cell foot, head;
    float toll, cost, least_left;
    uint32_t before;
    uint32_t searched; // a bit for each stop to which the walk from this one has been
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

// A walk from one stop to the foot of another's link or, if `to` is 0, to the goal.
typedef struct {
    uint32_t from, to;
} Leg;

// Of the legs not yet searched, the one that promises the best whole way. False if none beats it.
static bool next_leg(const Journey *journey, Leg *leg) {
    float least = journey->best;
    for (uint32_t i = 0; i < journey->count; i++) {
        const Stop *from = &journey->stops[i];
        for (uint32_t j = 0; j < journey->count && from->cost < least; j++) {
            const Stop *to = &journey->stops[j];
            float cost = from->cost + least_between(from->head, to->foot) + to->toll;
            if (!(from->searched >> j & 1) && (!j || cost < to->cost) &&
                cost + to->least_left < least) {
                least = cost + to->least_left;
                *leg = (Leg){i, j};
            }
        }
    }
    return least < journey->best;
}

static void search_leg(Journey *journey, Leg leg) {
    Stop *from = &journey->stops[leg.from], *to = &journey->stops[leg.to];
    float paid = from->cost + to->toll,
          most = maths_min(leg.to ? to->cost : INFINITY, journey->best - to->least_left);
    float cost = paid + walk_between(journey->job, from->head, to->foot, most - paid);
    from->searched |= 1u << leg.to;
    if (cost >= most)
        return;
    if (leg.to) {
        to->cost = cost;
        to->before = leg.from;
        to->searched = 0;
    } else {
        journey->best = cost;
        journey->last = leg.from;
    }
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
    Journey journey = {job,
                       {{.foot = job->goal, .head = job->start, .searched = 1}},
                       1,
                       0,
                       (float)jps_length(jps)};
    if (!find_stops(&journey))
        return false;
    for (Leg leg = {0}; jps->work <= jps->most_work && next_leg(&journey, &leg);)
        search_leg(&journey, leg);
    bool in_budget = jps->work <= jps->most_work;
    if (in_budget && !journey.last)
        return true;
    *path = (SpacePath){SPACE_PATH_FOUND, .end = job->route->from};
    if (!in_budget || !add_way(&journey, journey.last, job->goal, job->to, path))
        *path = (SpacePath){SPACE_PATH_OUT_OF_STEPS, .end = job->route->from};
    return true;
}
