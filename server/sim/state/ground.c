#include "sim/state/ground.h"

// What a question may cost, unless floor and links lead all the way to its goal.
enum { QUERY_PATH_STEPS = 100000, RANDOM_TRIES = 12 };

bool world_floor(const World *world, Vec3 at, int numbers, Vec3 *floor) {
    return space_floor(world->space, at, numbers < 3, floor);
}

SpaceSearch *self_search(const Beliefs *self) {
    if (!*self->search)
        *self->search = space_search_new(self->space);
    return *self->search;
}

// One that is on a link sets out from where it will land.
static SpaceRoute own_route(const Beliefs *self, Vec3 from, Vec3 to) {
    SpaceRoute route = body_route(&self->kind->body);
    route.from = self->walker->link_type && vec3_distance(from, self->pose->at) == 0
                     ? self->walker->link_to
                     : from;
    route.to = to;
    return route;
}

static SpaceRoute priced_route(const Beliefs *self, Vec3 from, Vec3 to) {
    SpaceRoute route = own_route(self, from, to);
    route.prices = body_prices(&self->kind->body, self->mind.row);
    return route;
}

bool self_plainly_reaches(const Beliefs *self, Vec3 to) {
    SpaceRoute route = priced_route(self, self->pose->at, to);
    return space_plainly_joined(self->space, &route);
}

static void search_path(Beliefs *self, Vec3 from, Vec3 to, SpacePath *path) {
    SpaceRoute route = priced_route(self, from, to);
    if (!route.prices && !level_has_storeys(self->defs->level) &&
        space_straight(self->space, route.from, to, route.radius_m)) {
        Vec3 end = {to.x, to.y, 0};
        *path = (SpacePath){.status = SPACE_PATH_FOUND,
                            .count = 1,
                            .corners = {end},
                            .end = end,
                            .length_m = vec2_length(vec3_toward(route.from, end)),
                            .steps = EFFORT_SIGHT};
        return;
    }
    route.max_steps = QUERY_PATH_STEPS;
    for (int i = 0; i < SPACE_MAX_SHUNNED; i++)
        route.shunned[i] = self->walker->shunned[i];
    space_path(self->space, self_search(self), &route, path);
    if (path->status != SPACE_PATH_OUT_OF_STEPS ||
        !space_joined(self->space, self_search(self), &route))
        return;
    route.max_steps = 0;
    space_path(self->space, self_search(self), &route, path);
}

// No way is shorter than one beside it by more than the walk between them. Paths are not quite the
// shortest, and one that goes by prices need not be short at all.
static float least_length_m(const Beliefs *self, const PathMemo *memo, Vec3 from, Vec3 to) {
    const float shortest = 0.97f;
    float least_m = vec3_distance(from, to);
    if (memo->guess == PATH_STRAIGHT || body_prices(&self->kind->body, self->mind.row))
        return least_m;
    for (uint32_t i = 0; i < COUNT_OF(memo->lengths) && i < memo->searches; i++) {
        bool same_start = vec3_distance(memo->lengths[i].from, from) == 0;
        Vec3 end = same_start ? to : from,
             other = same_start ? memo->lengths[i].to : memo->lengths[i].from;
        float bound_m = shortest * memo->lengths[i].length_m - vec3_distance(end, other);
        if (bound_m > least_m + 0.25f &&
            (same_start || vec3_distance(memo->lengths[i].to, to) == 0) &&
            space_straight(self->space, end, other, self->kind->body.radius_m))
            least_m = bound_m;
    }
    return least_m;
}

void self_path(Beliefs *self, Vec3 from, Vec3 to, SpacePath *path) {
    PathMemo *memo = self->mind.memo;
    if (!memo) {
        search_path(self, from, to, path);
        return;
    }
    if (memo->guess) {
        path->status = SPACE_PATH_FOUND;
        path->count = 0;
        path->length_m = least_length_m(self, memo, from, to);
        return;
    }
    for (uint32_t i = 0; i < COUNT_OF(memo->last) && i < memo->searches; i++) {
        if (vec3_distance(memo->last[i].to, to) == 0 &&
            vec3_distance(memo->last[i].from, from) == 0) {
            *path = memo->last[i].path;
            return;
        }
    }
    search_path(self, from, to, path);
    memo->steps += path->steps;
    uint32_t oldest = memo->searches % COUNT_OF(memo->lengths);
    memo->lengths[oldest].from = from;
    memo->lengths[oldest].to = to;
    memo->lengths[oldest].length_m = path->status == SPACE_PATH_FOUND ? path->length_m : 0;
    oldest = memo->searches++ % COUNT_OF(memo->last);
    memo->last[oldest].from = from;
    memo->last[oldest].to = to;
    memo->last[oldest].path = *path;
}

bool self_can_roam_to(const Beliefs *self, Vec3 to) {
    const Level *level = self->defs->level;
    SpaceRoute there = own_route(self, self->pose->at, to), back = there;
    back.from = to;
    back.to = there.from;
    return space_joined(self->space, self_search(self), &there) &&
           (level_island(level, to) == level_main_island(level) ||
            space_joined(self->space, self_search(self), &back));
}

// With no `island`, any that it can roam to will do.
static bool stands_near(const Beliefs *self, Vec3 wanted, uint32_t island, Vec3 *found) {
    const BodyDef *body = &self->kind->body;
    const Space *space = space_for_size(self->space, body->radius_m, body->height_m);
    const float *prices = body_prices(&self->kind->body, self->mind.row);
    return space_nearest(space, wanted, body->radius_m, 1.5f, found) &&
           (!island || level_island(self->defs->level, *found) == island) &&
           self_can_roam_to(self, *found) && !space_forbids(space, *found, prices);
}

Vec3 self_random_point(Beliefs *self, Vec3 centre, float radius_m) {
    bool storeys = level_has_storeys(self->defs->level);
    // A stroll keeps to the floor that it is centred on, and does not hop onto every crate.
    uint32_t island = point_is_set(centre) && self_can_roam_to(self, centre)
                          ? level_island(self->defs->level, centre)
                          : 0;
    island = island ? island : level_island(self->defs->level, self->pose->at);
    for (int i = 0; i < RANDOM_TRIES && point_is_set(centre); i++) {
        // Later tries come closer, so that a small room in a large circle is still found.
        float reach_m =
            i < RANDOM_TRIES / 2 ? radius_m : radius_m / (float)(1 << (i - RANDOM_TRIES / 2));
        Vec2 way = vec2_heading(random_between(self->mind.random, 0, 360));
        Vec3 wanted = vec3_shift(centre,
                                 vec2_scale(way, reach_m * sqrtf(random_unit(self->mind.random)))),
             found;
        if (storeys)
            space_floor(
                self->space,
                vec3_raise(wanted, random_between(self->mind.random, -reach_m, reach_m) / 2), false,
                &wanted);
        if (stands_near(self, wanted, island, &found))
            return found;
    }
    return point_none();
}

Vec3 self_random_point_in(Beliefs *self, Box box) {
    for (int i = 0; i < RANDOM_TRIES * 2; i++) {
        Vec3 wanted = world_random_in(self->defs, self->mind.random, box), found;
        if (space_floor(self->space, wanted, false, &wanted) &&
            stands_near(self, wanted, 0, &found) && box_holds(box, found))
            return found;
    }
    return point_none();
}

Vec3 world_random_in(const Defs *defs, Random *random, Box box) {
    Box level = level_bounds(defs->level);
    Vec3 at;
    at.x = random_between(random, maths_max(box.low.x, level.low.x),
                          maths_min(box.high.x, level.high.x));
    at.y = random_between(random, maths_max(box.low.y, level.low.y),
                          maths_min(box.high.y, level.high.y));
    at.z = random_between(random, maths_max(box.low.z, level.low.z),
                          maths_min(box.high.z, level.high.z));
    return at;
}
