// One step of the whole crowd: its phases, its budget for searches, and who is whose neighbour.
#include "space/crowd/inner.h"

#define NEIGHBOUR_CELL_M 4.0f
#define NEIGHBOUR_REACH_S 1.0f // neighbours are those that it could reach in this time

enum {
    GRAIN = 128,
    FIRST_GRANT = 2000, // steps; each retry has four times as many, and the last has no limit
    MOST_RETRIES = 7,
    BASE_BUDGET = 20000,
    BUDGET_A_SLOT = 2,
    MOST_ROUNDS = 16,
};

typedef struct {
    Tick asked_at;
    uint32_t slot, steps; // granted, and then spent
    uint64_t id;
} Request;

struct Crowd {
    const Space *space;
    Jobs *jobs;
    const CrowdTick *tick;
    SpaceSearch *searches[JOBS_MAX_WORKERS];
    LIST(Mover) movers;
    LIST(Request) requests; // a heap, with the oldest first
    LIST(Request) granted;
    Points points;
    float widest_m;
};

Crowd *crowd_new(const Space *space, Jobs *jobs) {
    Crowd *crowd = memory_new(1, sizeof *crowd);
    crowd->space = space;
    crowd->jobs = jobs;
    for (int i = 0; i < jobs_workers(jobs); i++) {
        crowd->searches[i] = space_search_new(space);
    }
    return crowd;
}

void crowd_free(Crowd *crowd) {
    if (!crowd) {
        return;
    }
    for (int i = 0; i < JOBS_MAX_WORKERS; i++) {
        space_search_free(crowd->searches[i]);
    }
    LIST_FREE(crowd->movers);
    LIST_FREE(crowd->requests);
    LIST_FREE(crowd->granted);
    points_free(&crowd->points);
    free(crowd);
}

static CrowdSelf self_of(const Crowd *crowd, uint32_t slot) {
    const CrowdTick *tick = crowd->tick;
    return (CrowdSelf){crowd->space,         tick,
                       &tick->bodies[slot],  &tick->poses[slot],
                       &tick->walkers[slot], &crowd->movers.items[slot]};
}

static void tend_paths(void *context, uint32_t begin, uint32_t end, int worker) {
    (void)worker;
    for (uint32_t slot = begin; slot < end; slot++) {
        CrowdSelf self = self_of(context, slot);
        if (self.body->role == CROWD_ABSENT) {
            self.mover->mode = MOVER_NONE;
            continue;
        }
        if (self.body->role != CROWD_FIXED) {
            route_tend(&self);
        }
        route_publish(&self);
    }
}

static bool comes_first(Request a, Request b) {
    if (a.asked_at != b.asked_at) {
        return a.asked_at < b.asked_at;
    }
    return a.id != b.id ? a.id < b.id : a.slot < b.slot;
}

static void sink(Request *heap, size_t count, size_t at) {
    Request request = heap[at];
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && comes_first(heap[child + 1], heap[child]);
        if (!comes_first(heap[child], request)) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = request;
}

static void gather(Crowd *crowd) {
    const CrowdTick *tick = crowd->tick;
    crowd->requests.count = 0;
    crowd->widest_m = 0;
    points_clear(&crowd->points);
    for (uint32_t slot = 0; slot < tick->count; slot++) {
        const Mover *mover = &crowd->movers.items[slot];
        if (mover->mode == MOVER_WALKING && tick->walkers[slot].asked_at) {
            crowd->requests.items[crowd->requests.count++] =
                (Request){tick->walkers[slot].asked_at, slot, 0, tick->bodies[slot].id};
        }
        if (mover->mode != MOVER_NONE && tick->bodies[slot].role != CROWD_ALONE) {
            points_add(&crowd->points, mover->at, slot);
            crowd->widest_m = maths_max(crowd->widest_m, mover->radius_m);
        }
    }
    points_sort(&crowd->points, NEIGHBOUR_CELL_M);
    for (size_t i = crowd->requests.count / 2; i-- > 0;) {
        sink(crowd->requests.items, crowd->requests.count, i);
    }
}

static void search_paths(void *context, uint32_t begin, uint32_t end, int worker) {
    Crowd *crowd = context;
    for (uint32_t i = begin; i < end; i++) {
        Request *request = &crowd->granted.items[i];
        CrowdSelf self = self_of(crowd, request->slot);
        request->steps = route_search(&self, crowd->searches[worker], request->steps);
        route_publish(&self);
    }
}

// The oldest request of a tick is granted whatever it needs, so that none waits for ever.
static void grant(Crowd *crowd, int64_t budget, bool first_round) {
    Request *heap = crowd->requests.items;
    crowd->granted.count = 0;
    while (crowd->requests.count) {
        Request request = heap[0];
        int retries = crowd->tick->walkers[request.slot].retries;
        request.steps = retries < MOST_RETRIES ? (uint32_t)FIRST_GRANT << 2 * retries : UINT32_MAX;
        budget -= request.steps;
        if (budget < 0 && (crowd->granted.count || !first_round)) {
            break;
        }
        crowd->granted.items[crowd->granted.count++] = request;
        heap[0] = heap[--crowd->requests.count];
        sink(heap, crowd->requests.count, 0);
    }
}

// Most searches spend little of their grant, so what is left over is granted again.
static void serve_requests(Crowd *crowd, CrowdStats *stats) {
    const CrowdTick *tick = crowd->tick;
    int64_t budget =
        tick->path_steps ? tick->path_steps : BASE_BUDGET + BUDGET_A_SLOT * (int64_t)tick->count;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        grant(crowd, budget - (int64_t)stats->path_steps, round == 0);
        if (crowd->granted.count == 0) {
            break;
        }
        jobs_for(crowd->jobs, (uint32_t)crowd->granted.count, 4, search_paths, crowd);
        for (size_t i = 0; i < crowd->granted.count; i++) {
            stats->path_steps += crowd->granted.items[i].steps;
        }
        stats->searches += (uint32_t)crowd->granted.count;
    }
    stats->waiting = (uint32_t)crowd->requests.count;
}

static bool is_nearer(Neighbour a, Neighbour b) {
    return a.distance_m < b.distance_m || (a.distance_m == b.distance_m && a.mover < b.mover);
}

static void add_neighbour(CrowdSelf *self, const Mover *other, float reach_m) {
    const Mover *me = self->mover;
    Neighbour found = {other, vec3_toward(me->at, other->at), 0, me->radius_m + other->radius_m};
    found.distance_m = vec2_length(found.offset);
    if (found.distance_m > found.touch_m + reach_m || other->at.z > me->at.z + me->height_m ||
        me->at.z > other->at.z + other->height_m) {
        return;
    }
    if (found.distance_m < 0.001f) { // two on one spot must agree on which way to part
        Vec2 way = vec2_heading((float)(labs(other - me) % 360 * 137));
        found.distance_m = 0.001f;
        found.offset = vec2_scale(way, other > me ? 0.001f : -0.001f);
    }
    int at = self->neighbour_count;
    for (; at > 0 && is_nearer(found, self->neighbours[at - 1]); at--) {
        self->neighbours[at] = self->neighbours[at - 1];
    }
    self->neighbours[at] = found;
    self->neighbour_count += self->neighbour_count < CROWD_NEIGHBOURS;
}

static void find_neighbours(const Crowd *crowd, CrowdSelf *self, uint32_t slot) {
    const Mover *me = self->mover;
    float reach_m = maths_clamp(NEIGHBOUR_REACH_S * me->speed_mps, 1.5f, 8);
    float range_m = reach_m + me->radius_m + crowd->widest_m + 0.01f;
    POINTS_EACH(point, &crowd->points, me->at, range_m) {
        Vec2 offset = vec3_toward(me->at, point->at);
        if (vec2_dot(offset, offset) <= range_m * range_m && point->item != slot) {
            add_neighbour(self, &crowd->movers.items[point->item], reach_m);
        }
    }
}

static void move_bodies(void *context, uint32_t begin, uint32_t end, int worker) {
    (void)worker;
    Neighbour neighbours[CROWD_NEIGHBOURS + 1]; // the last is where the furthest drops off
    for (uint32_t slot = begin; slot < end; slot++) {
        CrowdSelf self = self_of(context, slot);
        if (self.mover->mode == MOVER_NONE) {
            continue;
        }
        self.neighbours = neighbours;
        if (self.body->role == CROWD_YIELDS || self.body->role == CROWD_FIRM) {
            find_neighbours(context, &self, slot);
        }
        move_body(&self);
    }
}

CrowdStats crowd_step(Crowd *crowd, const CrowdTick *tick) {
    CrowdStats stats = {0};
    crowd->tick = tick;
    LIST_RESERVE(crowd->movers, tick->count + 1);
    LIST_RESERVE(crowd->requests, tick->count + 1);
    LIST_RESERVE(crowd->granted, tick->count + 1);
    jobs_for(crowd->jobs, tick->count, GRAIN, tend_paths, crowd);
    gather(crowd);
    serve_requests(crowd, &stats);
    jobs_for(crowd->jobs, tick->count, GRAIN, move_bodies, crowd);
    for (uint32_t slot = 0; slot < tick->count; slot++) {
        Vec2 velocity = tick->poses[slot].velocity;
        stats.moved +=
            tick->bodies[slot].role != CROWD_ABSENT && (velocity.x != 0 || velocity.y != 0);
    }
    crowd->tick = NULL;
    return stats;
}
