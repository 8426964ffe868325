#include "sim/state/ground.h"

// Enough for any path through a large level, and a bound on what one question can cost.
enum { QUERY_PATH_STEPS = 20000, RANDOM_TRIES = 12 };

bool world_floor(const World *world, Vec3 at, int numbers, Vec3 *floor) {
    return space_floor(world->space, at, numbers < 3, floor);
}

static void search_path(Beliefs *self, Vec3 from, Vec3 to, SpacePath *path) {
    SpaceSearch **search = self->search;
    if (!*search)
        *search = space_search_new(self->space);
    SpaceRoute route = {.from = from,
                        .to = to,
                        .radius_m = self->kind->body.radius_m,
                        .gates = self->kind->body.opens_doors ? SPACE_GATE_DOOR : 0,
                        .max_steps = QUERY_PATH_STEPS};
    for (int i = 0; i < SPACE_MAX_SHUNNED; i++)
        route.shunned[i] = self->walker->shunned[i];
    space_path(self->space, *search, &route, path);
}

void self_path(Beliefs *self, Vec3 from, Vec3 to, SpacePath *path) {
    PathMemo *memo = self->mind.memo;
    if (!memo) {
        search_path(self, from, to, path);
        return;
    }
    if (!point_is_set(memo->to) || vec3_distance(memo->to, to) > 0 ||
        vec3_distance(memo->from, from) > 0) {
        search_path(self, from, to, &memo->path);
        memo->from = from;
        memo->to = to;
        memo->steps += memo->path.steps;
    }
    *path = memo->path;
}

static bool stands_near(const Beliefs *self, Vec3 wanted, Vec3 *found) {
    const Level *level = self->defs->level;
    uint32_t island = level_island(level, self->pose->at);
    return space_nearest(self->space, wanted, self->kind->body.radius_m, 1.5f, found) &&
           (!island || level_island(level, *found) == island);
}

Vec3 self_random_point(Beliefs *self, Vec3 centre, float radius_m) {
    bool storeys = level_has_storeys(self->defs->level);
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
        if (stands_near(self, wanted, &found))
            return found;
    }
    return point_none();
}

Vec3 self_random_point_in(Beliefs *self, Box box) {
    for (int i = 0; i < RANDOM_TRIES * 2; i++) {
        Vec3 wanted = world_random_in(self->defs, self->mind.random, box), found;
        if (space_floor(self->space, wanted, false, &wanted) && stands_near(self, wanted, &found) &&
            box_holds(box, found))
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
