// Finds cover along the floor's edges, by looking outwards from them at two heights.
#include "space/mesh/cover.h"

#include "space/mesh/locate.h"
#include "space/mesh/walk.h"

#define CROUCHED_M 0.8f
#define STANDING_M 1.6f
#define SPACING_M 1.5f
#define SHORTEST_EDGE_M 0.45f // shorter ones are the bevels round corners

typedef struct {
    MeshLevel *level;
    LIST(LevelCover) found;
    uint32_t poly;
    Vec2 along, out;
} Survey;

static bool look_out(const Survey *survey, Vec3 floor, float height_m, float reach_m, BvhHit *hit) {
    Vec3 eye = vec3_raise(floor, height_m), end = vec3_shift(eye, vec2_scale(survey->out, reach_m));
    return bvh_first(&survey->level->opaque, eye, end, hit);
}

static bool is_open(const Survey *survey, Vec3 floor) {
    BvhHit hit;
    return !look_out(survey, floor, STANDING_M, survey->level->margin_m + 2, &hit);
}

// A shelter stands close and square on: a slope is none, nor is a wall that runs away to one side.
static bool is_shielded(const Survey *survey, Vec3 floor, float height_m) {
    BvhHit hit;
    return look_out(survey, floor, height_m, survey->level->margin_m + 0.1f, &hit) &&
           fabsf(vec2_dot(vec3_flat(hit.normal), survey->out)) > 0.75f * vec3_length(hit.normal);
}

static bool find_peek(const Survey *survey, Vec2 at, float way, Vec3 *peek) {
    const MeshLevel *level = survey->level;
    const Nav *nav = &level->floor.nav;
    for (int tries = 0; tries < 2; tries++) {
        Vec2 to = vec2_add(at, vec2_scale(survey->along, way * (1 + 0.5f * (float)tries)));
        uint32_t end = nav_cross(nav, survey->poly, at, to, NULL);
        if (end == NAV_NONE)
            return false;
        *peek = mesh_settle(level, &nav->polys.items[end], to);
        if (is_open(survey, *peek))
            return true;
    }
    return false;
}

// Of two that look out from one place, the one with the shorter step is kept.
static void add_cover(Survey *survey, LevelCover cover) {
    enum { RECENT = 256 }; // polygons come tile by tile, so near ones are recent
    for (size_t i = survey->found.count, seen = 0; i-- && seen < RECENT; seen++) {
        LevelCover *other = &survey->found.items[i];
        if (vec3_distance(other->peek, cover.peek) < 0.6f * SPACING_M && other->low == cover.low &&
            vec2_dot(vec3_toward(other->at, other->peek), vec3_toward(cover.at, cover.peek)) >= 0 &&
            fabsf(maths_turn(other->facing_deg, cover.facing_deg)) < 45) {
            if (vec3_distance(cover.at, cover.peek) < vec3_distance(other->at, other->peek))
                *other = cover;
            return;
        }
    }
    LIST_PUSH(survey->found, cover);
}

// `way` is towards the end of the edge that the place is near: -1, 1, or 0 for neither.
static bool try_place(Survey *survey, Vec2 edge, float way) {
    const MeshLevel *level = survey->level;
    const NavPoly *poly = &level->floor.nav.polys.items[survey->poly];
    Vec2 at = nav_nearest(poly, vec2_sub(edge, vec2_scale(survey->out, 0.1f)));
    LevelCover cover = {mesh_settle(level, poly, at), vec2_angle(survey->out)};
    cover.peek = cover.at;
    // Both shoulders too: a post or the end of a wall hides nobody.
    for (int side = -1; side <= 1; side++) {
        Vec3 part = vec3_shift(cover.at, vec2_scale(survey->along, 0.2f * (float)side));
        if (!is_shielded(survey, part, CROUCHED_M))
            return false;
    }
    cover.low = is_open(survey, cover.at);
    bool useful = way == 0 ? cover.low
                           : is_shielded(survey, cover.at, STANDING_M) &&
                                 find_peek(survey, at, way, &cover.peek);
    if (useful)
        add_cover(survey, cover);
    return useful;
}

static void survey_wall(void *context, Vec2 a, Vec2 along, float length) {
    Survey *survey = context;
    survey->along = along;
    survey->out = (Vec2){along.y, -along.x};
    if (length < SHORTEST_EDGE_M)
        return;
    int count = 1 + maths_floor(length / SPACING_M - 0.5f);
    count = count ? count : 1;
    for (int i = 0; i < count; i++)
        try_place(survey,
                  vec2_add(a, vec2_scale(survey->along, length * ((float)i + 0.5f) / (float)count)),
                  0);
    for (int way = -1; way <= 1; way += 2) {
        // The baked edge can run a little past the wall's end.
        bool found = false;
        for (int tries = 1; tries <= 2 && !found; tries++) {
            float in_m = maths_min(0.4f * (float)tries, length);
            found = try_place(
                survey, vec2_add(a, vec2_scale(survey->along, way < 0 ? in_m : length - in_m)),
                (float)way);
        }
    }
}

void mesh_find_cover(MeshLevel *level) {
    Survey survey = {level};
    for (; survey.poly < level->floor.nav.polys.count; survey.poly++)
        if (!level->floor.grounds.items[survey.poly].perch)
            nav_each_wall(&level->floor.nav, survey.poly, survey_wall, &survey);
    level->level.cover = survey.found.items;
    level->level.cover_count = (uint32_t)survey.found.count;
}
