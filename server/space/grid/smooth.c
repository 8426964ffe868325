#include "space/grid/smooth.h"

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

void smooth_way(const PathJob *job, SpacePath *path) {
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
