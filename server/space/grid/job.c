#include "space/grid/job.h"

#include "space/grid/feet.h"

#define CORNER_MARGIN 0.1 // in cells: a path gives corners this much more room than it must

bool job_square_at(const PathJob *job, GridPoint point, Cell *found) {
    Cell cell = grid_cell(point);
    double least2 = INFINITY;
    int span = job->body.span;
    for (int y = cell.y < span ? 0 : cell.y - span + 1; y <= cell.y; y++) {
        for (int x = cell.x < span ? 0 : cell.x - span + 1; x <= cell.x; x++) {
            double distance2 = grid_distance2(job_middle(job, (Cell){x, y}), point);
            if (distance2 < least2 && !bits_blocked(&job->room->rows, x, y)) {
                least2 = distance2;
                *found = (Cell){x, y};
            }
        }
    }
    return least2 < INFINITY;
}

GridPoint job_end(const PathJob *job) {
    GridPoint middle = job_middle(job, job->goal);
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

bool job_is_open(const PathJob *job, GridPoint from, GridPoint to) {
    double across = fabs(to.x - from.x), down = fabs(to.y - from.y);
    job->search->jps.work += 4 + (uint64_t)grid_min(across, down) / 2;
    return grid_sweep(job->floor, from, to,
                      grid_min(job->body.radius + CORNER_MARGIN, 0.98 * job->offset));
}

bool job_fit_end(const PathJob *job, Vec3 *end, Cell *square) {
    PathJob there = *job;
    there.to = grid_from_world(job->grid, *end);
    if (!job_square_at(job, there.to, &there.goal))
        return false;
    *square = there.goal;
    *end = grid_to_world(job->grid, job_end(&there));
    return true;
}
