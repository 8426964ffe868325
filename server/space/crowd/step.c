// One step of the whole crowd: its phases, its budget for searches, and who is whose neighbour.
#include "base/fetch.h"
#include "base/sort.h"
#include "space/crowd/crossing.h"
#include "space/crowd/move.h"
#include "space/crowd/route.h"
#include "space/crowd/stride.h"
#include "space/nearest.h"

#define NEIGHBOUR_CELL_M 6.0f
#define NEIGHBOUR_REACH_S 1.0f // neighbours are those that it could reach in this time

enum {
    GRAIN = 256,
    FETCH_AHEAD = 4,
    FIRST_GRANT = 2000, // steps; each retry has four times as many, and the last has no limit
    MOST_RETRIES = 7,
    BASE_BUDGET = 20000,
    BUDGET_A_SLOT = 2,
    MOST_ROUNDS = 16,
    THRONG = 128, // among more bodies than this, a search of the tree beats a sweep
};

typedef struct {
    Tick asked_at;
    uint32_t slot, steps; // granted, and then spent
    uint64_t id;
} PathRequest;

typedef struct {
    SpaceSearch *search;
    LIST(uint32_t) found;
    LIST(uint32_t) askers;   // slots that want a search
    LIST(uint32_t) climbers; // slots on a ladder, or in its queue
    LIST(uint32_t) began;    // slots that have just begun a link
    uint32_t moved;
    char apart[64]; // keeps workers off each other's cache lines
} CrowdScratch;

struct Crowd {
    const Space *space;
    Jobs *jobs;
    const CrowdTick *tick;
    CrowdScratch *scratch; // for each worker
    int workers;
    LIST(Mover) movers;
    LIST(PathRequest) requests; // a heap, with the oldest first
    LIST(PathRequest) granted;
    Points points; // of those that others avoid
    PointFilter filter;
    LIST(uint32_t) loners; // the slots of the rest
    float widest_m;
    uint32_t ways_hash;
    bool one_size;
};

Crowd *crowd_new(const Space *space, Jobs *jobs) {
    Crowd *crowd = memory_new(1, sizeof *crowd);
    crowd->space = space;
    crowd->jobs = jobs;
    crowd->one_size = level_size_count(space_level(space)) == 1;
    crowd->workers = jobs_workers(jobs);
    crowd->scratch = memory_new((size_t)crowd->workers, sizeof(CrowdScratch));
    for (int i = 0; i < crowd->workers; i++) {
        crowd->scratch[i].search = space_search_new(space);
    }
    return crowd;
}

void crowd_free(Crowd *crowd) {
    if (!crowd) {
        return;
    }
    for (int i = 0; i < crowd->workers; i++) {
        space_search_free(crowd->scratch[i].search);
        LIST_FREE(crowd->scratch[i].found);
        LIST_FREE(crowd->scratch[i].askers);
        LIST_FREE(crowd->scratch[i].climbers);
        LIST_FREE(crowd->scratch[i].began);
    }
    free(crowd->scratch);
    point_filter_free(&crowd->filter);
    LIST_FREE(crowd->loners);
    LIST_FREE(crowd->movers);
    LIST_FREE(crowd->requests);
    LIST_FREE(crowd->granted);
    points_free(&crowd->points);
    free(crowd);
}

static inline CrowdSelf self_of(const Crowd *crowd, uint32_t slot) {
    const CrowdTick *tick = crowd->tick;
    const CrowdBody *body = &tick->bodies[slot];
    const Space *space = crowd->one_size
                             ? crowd->space
                             : space_for_size(crowd->space, body->radius_m, body->height_m);
    return (CrowdSelf){space,
                       tick,
                       body,
                       &tick->poses[slot],
                       &tick->walkers[slot],
                       &crowd->movers.items[slot],
                       .ways_hash = crowd->ways_hash};
}

static inline void fetch_walker(const Walker *walker) {
    fetch_bytes(walker, offsetof(Walker, corners) + 2 * sizeof(Vec3));
}

static inline uint32_t active_slot(const CrowdTick *tick, uint32_t index) {
    return tick->active ? tick->active[index] : index;
}

static inline uint32_t active_count(const CrowdTick *tick) {
    return tick->active ? tick->active_count : tick->count;
}

static void tend_paths(void *context, uint32_t begin, uint32_t end, int worker) {
    CrowdScratch *scratch = &((Crowd *)context)->scratch[worker];
    const CrowdTick *tick = ((Crowd *)context)->tick;
    for (uint32_t i = begin; i < end; i++) {
        uint32_t slot = active_slot(tick, i);
        CrowdSelf self = self_of(context, slot);
        if (i + FETCH_AHEAD < end) {
            CrowdSelf next = self_of(context, active_slot(tick, i + FETCH_AHEAD));
            fetch_walker(next.walker);
            fetch_bytes(next.mover, sizeof(Mover));
        }
        if (self.body->role == CROWD_ABSENT) {
            self.mover->mode = MOVER_NONE;
            continue;
        }
        if (self.body->role != CROWD_FIXED) {
            route_tend(&self);
        }
        route_publish(&self);
        if ((self.walker->turn | self.walker->link_type) && crossing_ladder(&self)) {
            LIST_PUSH(scratch->climbers, slot);
        }
        if (self.walker->asked_at && self.mover->mode == MOVER_WALKING) {
            scratch->askers.items[scratch->askers.count++] = slot;
        }
    }
}

static bool comes_first(PathRequest a, PathRequest b) {
    if (a.asked_at != b.asked_at) {
        return a.asked_at < b.asked_at;
    }
    return a.id != b.id ? a.id < b.id : a.slot < b.slot;
}

static void sink(PathRequest *heap, size_t count, size_t at) {
    PathRequest request = heap[at];
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && comes_first(heap[child + 1], heap[child]);
        if (!comes_first(heap[child], request)) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = request;
}

static void gather_requests(Crowd *crowd) {
    const CrowdTick *tick = crowd->tick;
    crowd->requests.count = 0;
    for (CrowdScratch *scratch = crowd->scratch; scratch != crowd->scratch + crowd->workers;
         scratch++) {
        while (scratch->askers.count) {
            uint32_t slot = scratch->askers.items[--scratch->askers.count];
            crowd->requests.items[crowd->requests.count++] =
                (PathRequest){tick->walkers[slot].asked_at, slot, 0, tick->bodies[slot].id};
        }
    }
    for (size_t i = crowd->requests.count / 2; i-- > 0;) {
        sink(crowd->requests.items, crowd->requests.count, i);
    }
}

// Before the paths are tended, since that moves a body which rides a platform.
static void list_bodies(Crowd *crowd) {
    const CrowdTick *tick = crowd->tick;
    float widest_m = 0;
    crowd->loners.count = 0;
    points_clear(&crowd->points);
    for (uint32_t i = 0; i < active_count(tick); i++) {
        uint32_t slot = active_slot(tick, i);
        const CrowdBody *body = &tick->bodies[slot];
        if (body->role == CROWD_ALONE) {
            crowd->loners.items[crowd->loners.count++] = slot;
        } else if (body->role != CROWD_ABSENT) {
            points_add(&crowd->points, tick->poses[slot].at, slot);
            widest_m = maths_max(widest_m, body->radius_m);
        }
    }
    crowd->widest_m = widest_m;
}

static void index_bodies(Crowd *crowd) {
    const CrowdTick *tick = crowd->tick;
    points_sort(&crowd->points, NEIGHBOUR_CELL_M);
    point_filter_resize(&crowd->filter, crowd->points.sorted.count);
    for (size_t i = 0; i < crowd->points.sorted.count; i++) {
        const Point *point = &crowd->points.sorted.items[i];
        point_filter_set(&crowd->filter, i, point->at, tick->bodies[point->item].radius_m, 1);
    }
}

// The index does not depend on the paths, so one worker makes it while the rest tend those.
static void index_and_tend(void *context, uint32_t begin, uint32_t end, int worker) {
    if (begin == 0) {
        index_bodies(context);
    }
    tend_paths(context, begin, end, worker);
}

static void search_paths(void *context, uint32_t begin, uint32_t end, int worker) {
    Crowd *crowd = context;
    for (uint32_t i = begin; i < end; i++) {
        PathRequest *request = &crowd->granted.items[i];
        CrowdSelf self = self_of(crowd, request->slot);
        request->steps = route_search(&self, crowd->scratch[worker].search, request->steps);
        route_publish(&self);
    }
}

// The oldest request of a tick is granted whatever it needs, so that none waits for ever.
static void grant(Crowd *crowd, int64_t budget, bool first_round) {
    PathRequest *heap = crowd->requests.items;
    crowd->granted.count = 0;
    while (crowd->requests.count) {
        PathRequest request = heap[0];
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

// Nearer first, and then by slot. The bits of a positive float rise with its value.
static inline uint64_t nearness(float distance_m, uint32_t slot) {
    return (uint64_t)maths_bits(distance_m) << 32 | slot;
}

static inline Neighbour neighbour_of(const Mover *me, const Mover *other, float distance_m) {
    Neighbour found = {other, vec3_toward(me->at, other->at), distance_m,
                       me->radius_m + other->radius_m};
    // Two on one spot must agree on which way to part.
    if (distance_m <= 0.001f && vec2_length(found.offset) < 0.001f) {
        Vec2 way = vec2_heading((float)((other > me ? other - me : me - other) % 360 * 137));
        found.offset = vec2_scale(way, other > me ? 0.001f : -0.001f);
    }
    return found;
}

// Keeps the nearest few in order. Every one passes through every place, which needs no branch.
static inline void keep_nearest(uint64_t nearest[CROWD_NEIGHBOURS], uint64_t key) {
#pragma GCC unroll 8
    for (int i = 0; i < CROWD_NEIGHBOURS; i++) {
        uint64_t held = nearest[i];
        nearest[i] = key < held ? key : held;
        key = key < held ? held : key;
    }
}

// The nearest bodies so far that could come to matter to one.
typedef struct {
    const Mover *movers, *me;
    float reach_m;
    int within;
    uint64_t nearest[CROWD_NEIGHBOURS];
} Shortlist;

static inline void shortlist(Shortlist *list, uint32_t slot) {
    const Mover *me = list->me, *other = &list->movers[slot];
    float distance_m = crowd_flat_distance(me->at, other->at);
    bool counts = (distance_m <= me->radius_m + other->radius_m + list->reach_m) &
                  (other->at.z <= me->at.z + me->height_m) &
                  (me->at.z <= other->at.z + other->height_m) & (other != me);
    // One that does not count gets a key of all ones, which is never kept.
    keep_nearest(list->nearest,
                 nearness(maths_max(distance_m, 0.001f), slot) | ((uint64_t)counts - 1));
    list->within += counts;
}

static float shortlist_run(void *context, const Point *begin, const Point *end) {
    Shortlist list = *(Shortlist *)context; // a copy, which can stay in registers
    for (const Point *point = begin; point != end; point++) {
        shortlist(&list, point->item);
    }
    *(Shortlist *)context = list;
    if (list.within < CROWD_NEIGHBOURS) {
        return INFINITY;
    }
    // Of very many on one spot, any six will do.
    float furthest_m = maths_from_bits((uint32_t)(list.nearest[CROWD_NEIGHBOURS - 1] >> 32));
    return furthest_m > 0.001f ? furthest_m * furthest_m : 0;
}

static void find_neighbours(const Crowd *crowd, CrowdSelf *self, uint32_t own, uint32_t *found) {
    const Mover *me = self->mover;
    float reach_m = maths_clamp(NEIGHBOUR_REACH_S * me->speed_mps, 1.5f, 8);
    PointFilterQuery query = {.centre = me->at,
                              .range_m = reach_m + me->radius_m + crowd->widest_m,
                              .base_m = reach_m + me->radius_m,
                              .per_reach = 1,
                              .groups = 1};
    Shortlist list = {crowd->movers.items, me, reach_m};
    memset(list.nearest, 0xff, sizeof list.nearest);
    if (points_throng(&crowd->points, me->at, query.range_m, THRONG)) {
        Shortlist lent = list;
        points_outwards(&crowd->points, me->at, query.range_m, shortlist_run, &lent);
        list = lent;
    } else {
        uint32_t count = point_filter_find(&crowd->filter, &crowd->points, &query, found);
        // `found` rises and holds the body itself, so from there on the next entry is read.
        for (uint32_t i = 0; i + 1 < count; i++) {
            shortlist(&list, crowd->points.sorted.items[found[i + (found[i] >= own)]].item);
        }
    }
    uint64_t nearest[CROWD_NEIGHBOURS];
    memcpy(nearest, list.nearest, sizeof nearest);
    self->neighbour_count = list.within < CROWD_NEIGHBOURS ? list.within : CROWD_NEIGHBOURS;
    bool close = false, pressing = false;
    for (int i = 0; i < self->neighbour_count; i++) {
        self->neighbours[i] = neighbour_of(me, &crowd->movers.items[(uint32_t)nearest[i]],
                                           maths_from_bits((uint32_t)(nearest[i] >> 32)));
        close |= crowd_is_close(me, &self->neighbours[i]);
        pressing |= crowd_may_press(me, self->neighbours[i].mover);
    }
    self->any_close = close;
    self->any_pressing = pressing;
}

static inline uint32_t nth_mover(const Crowd *crowd, uint32_t index) {
    size_t indexed = crowd->points.sorted.count;
    return index < indexed ? crowd->points.sorted.items[index].item
                           : crowd->loners.items[index - indexed];
}

// In the order of the index, so that each body's neighbours are already in the cache.
static void move_bodies(void *context, uint32_t begin, uint32_t end, int worker) {
    Crowd *crowd = context;
    CrowdScratch *scratch = &crowd->scratch[worker];
    const Point *sorted = crowd->points.sorted.items;
    size_t indexed = crowd->points.sorted.count, horizon = points_in_rows(&crowd->points, 2);
    Neighbour neighbours[CROWD_NEIGHBOURS];
    for (uint32_t i = begin; i < end; i++) {
        if (i + horizon < indexed) {
            fetch_bytes(&crowd->movers.items[sorted[i + horizon].item], sizeof(Mover));
        }
        if (i + FETCH_AHEAD < end) {
            CrowdSelf next = self_of(crowd, nth_mover(crowd, i + FETCH_AHEAD));
            fetch_walker(next.walker);
            fetch_line(next.pose);
            fetch_line(next.body);
            fetch_bytes(next.mover, sizeof(Mover));
        }
        CrowdSelf self = self_of(crowd, nth_mover(crowd, i));
        self.neighbours = neighbours;
        if (self.body->role == CROWD_YIELDS || self.body->role == CROWD_FIRM) {
            find_neighbours(crowd, &self, i, scratch->found.items);
        }
        if (self.walker->link_type && self.walker->link_gone_s == 0) {
            LIST_PUSH(scratch->began, (uint32_t)(self.body - crowd->tick->bodies));
        }
        CrowdStride *stride = crowd->tick->strides
                                  ? &crowd->tick->strides[self.body - crowd->tick->bodies]
                                  : &(CrowdStride){0};
        if (!stride->ticks || !stride_body(&self, stride)) {
            stride->ticks = 0;
            move_body(&self);
        }
        scratch->moved += (self.pose->velocity.x != 0) | (self.pose->velocity.y != 0);
    }
}

static bool has_lower_id(const void *a, const void *b, const void *context) {
    const CrowdBody *bodies = context;
    return bodies[*(const uint32_t *)a].id < bodies[*(const uint32_t *)b].id;
}

// The first worker's list takes in the others'.
#define GATHER(crowd, list) \
    for (int worker = 1; worker < (crowd)->workers; worker++) \
        while ((crowd)->scratch[worker].list.count) \
    LIST_PUSH((crowd)->scratch->list, \
              (crowd)->scratch[worker].list.items[--(crowd)->scratch[worker].list.count])

CrowdStats crowd_step(Crowd *crowd, const CrowdTick *tick) {
    CrowdStats stats = {0};
    crowd->tick = tick;
    crowd->ways_hash = space_ways_hash(crowd->space);
    crowd->scratch->climbers.count = crowd->scratch->began.count = 0;
    LIST_RESERVE(crowd->movers, tick->count + 1);
    LIST_RESERVE(crowd->requests, tick->count + 1);
    LIST_RESERVE(crowd->granted, tick->count + 1);
    LIST_RESERVE(crowd->loners, tick->count + 1);
    for (int i = 0; i < crowd->workers; i++) {
        LIST_RESERVE(crowd->scratch[i].found, tick->count + POINT_FILTER_SPARE);
        LIST_RESERVE(crowd->scratch[i].askers, tick->count + 1);
        crowd->scratch[i].moved = 0;
    }
    ASSERT(tick->tick_s > 0);
    if (active_count(tick)) {
        list_bodies(crowd);
        jobs_for(crowd->jobs, active_count(tick), GRAIN, index_and_tend, crowd);
        GATHER(crowd, climbers);
        crossing_grant_ladders(tick, crowd->scratch->climbers.items,
                               crowd->scratch->climbers.count);
        gather_requests(crowd);
        serve_requests(crowd, &stats);
        jobs_for(crowd->jobs, (uint32_t)(crowd->points.sorted.count + crowd->loners.count), GRAIN,
                 move_bodies, crowd);
    }
    for (int i = 0; i < crowd->workers; i++) {
        stats.moved += crowd->scratch[i].moved;
    }
    GATHER(crowd, began);
    SORT(crowd->scratch->began.items, crowd->scratch->began.count, has_lower_id, tick->bodies);
    stats.began = crowd->scratch->began.items;
    stats.began_count = crowd->scratch->began.count;
    crowd->tick = NULL;
    return stats;
}
