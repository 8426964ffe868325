#include "features/directing/routes.h"

static const float WALL_M = 25; // what a wall between counts for
static const float EYE_M = 1.6f;

const Route *route_named(const Defs *defs, Name name) {
    for (size_t i = 0; i < defs->routes.count; i++)
        if (defs->routes.items[i].name == name)
            return &defs->routes.items[i];
    return NULL;
}

float route_length_m(const Route *route) {
    float length_m = 0;
    for (uint32_t i = 1; i < route->count; i++)
        length_m += vec3_distance(route->points[i - 1], route->points[i]);
    return length_m;
}

Vec3 route_point(const Route *route, float along_m) {
    along_m = maths_max(along_m, 0);
    for (uint32_t i = 1; i < route->count; i++) {
        Vec3 leg = vec3_sub(route->points[i], route->points[i - 1]);
        if (along_m < vec3_length(leg))
            return vec3_add(route->points[i - 1], vec3_scale(leg, along_m / vec3_length(leg)));
        along_m -= vec3_length(leg);
    }
    return route->points[route->count - 1];
}

float route_progress_m(const Route *route, const Space *space, Vec3 at) {
    float passed_m = 0, best_m = 0, least_m = INFINITY;
    for (uint32_t i = 1; i < route->count; i++) {
        Vec3 from = route->points[i - 1], leg = vec3_sub(route->points[i], from);
        float leg_m = maths_max(vec3_length(leg), 1e-3f);
        float along_m = maths_clamp(vec3_dot(vec3_sub(at, from), leg) / leg_m, 0, leg_m);
        Vec3 foot = vec3_add(from, vec3_scale(leg, along_m / leg_m));
        float off_m = vec3_distance(at, foot);
        SpaceHit hit;
        if (off_m < least_m &&
            !space_sight(space, vec3_raise(at, EYE_M), vec3_raise(foot, EYE_M), &hit) &&
            !hit.obstacle)
            off_m += WALL_M;
        if (off_m < least_m) {
            least_m = off_m;
            best_m = passed_m + along_m;
        }
        passed_m += leg_m;
    }
    return best_m;
}
