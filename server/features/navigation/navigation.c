// The calls that let a game ask about the level: for a way, a sight line, or a place to stand.
#include "features/features.h"
#include "sim/action/crossing.h"
#include "sim/state/footing.h"
#include "sim/state/runtime.h"
#include "sim/tick/inputs.h"

// A body for a path that names no kind.
static const BodyDef PERSON = {.radius_m = 0.35f, .opens_doors = true};
// Bounds on one call's cost: steps for each search, and searches for a path with many corners.
enum { MOST_STEPS = 2000000, MOST_SEARCHES = 256 };

static SimResult read_place(const Request *request, const char *key, float radius_m, Vec3 *place) {
    const Space *space = request->world->space;
    Vec3 at;
    SimResult result = request_point(request, doc_get(request->args, key), false, &at);
    if (result)
        return result;
    Box bounds = level_bounds(space_level(space));
    float anywhere_m = vec3_distance(at, bounds.low) + vec3_distance(bounds.low, bounds.high);
    if (footing_near(space, at, radius_m, 1, place) ||
        space_nearest(space, at, radius_m, anywhere_m, place))
        return SIM_OK;
    return request_fail(request, SIM_BAD_ARGUMENT, "`%s`: there is no floor near [%g, %g]", key,
                        at.x, at.y);
}

// A search gives a few corners at a time, so a long path is searched again from the last of them.
static void add_path(World *world, SpaceRoute route, Doc *out) {
    if (!world->searches[0])
        world->searches[0] = space_search_new(world->space);
    Doc *points = doc_add_list(out, "points"), *links = doc_add_list(out, "links");
    doc_add_point(points, NULL, route.from);
    float length_m = 0;
    SpacePath path = {.cut = true};
    for (int i = 0; i < MOST_SEARCHES && path.cut; i++) {
        space_path(world->space, world->searches[0], &route, &path);
        if (path.status != SPACE_PATH_FOUND && path.status != SPACE_PATH_PARTIAL)
            break;
        for (uint32_t corner = 0; corner < path.count; corner++) {
            if (path.link_types[corner])
                crossing_add_link(links, path.link_types[corner], route.from, path.corners[corner]);
            length_m += vec3_distance(route.from, path.corners[corner]);
            doc_add_point(points, NULL, route.from = path.corners[corner]);
        }
    }
    doc_add_bool(out, "reached", path.status == SPACE_PATH_FOUND && !path.cut);
    doc_add_bool(out, "cut", path.cut || path.status == SPACE_PATH_OUT_OF_STEPS);
    doc_add_float(out, "length", length_m);
}

static SimResult answer_path(const Request *request, Self *unused) {
    (void)unused;
    World *world = request->world;
    const Doc *named = doc_get(request->args, "kind");
    const Kind *kind = named ? defs_kind(world->defs, doc_text(named, ""), request->error) : NULL;
    if (named && !kind)
        return SIM_BAD_ARGUMENT;
    const BodyDef *body = kind ? &kind->body : &PERSON;
    SpaceRoute route = body_route(body);
    route.max_steps = MOST_STEPS;
    route.prices = kind ? body_prices(&kind->body, kind->layout.defaults) : NULL;
    SimResult result = read_place(request, "from", body->radius_m, &route.from);
    result =
        result ? result : request_point(request, doc_get(request->args, "to"), false, &route.to);
    if (result)
        return result;
    footing_beneath(world->space, route.to, &route.to);
    add_path(world, route, request->result);
    return SIM_OK;
}

// A point with no height is at a standing person's eyes, since a line along the floor means little.
static SimResult read_line_end(const Request *request, const char *key, Vec3 *end) {
    const float eyes_m = 1.6f;
    const Doc *given = doc_get(request->args, key);
    SimResult result = request_point(request, given, false, end);
    if (!result && given->count < 3)
        end->z += eyes_m;
    return result;
}

static SimResult answer_line(const Request *request, Self *unused) {
    (void)unused;
    Vec3 from, to;
    SimResult result = read_line_end(request, "from", &from);
    result = result ? result : read_line_end(request, "to", &to);
    if (result)
        return result;
    SpaceHit hit;
    bool clear = space_sight(request->world->space, from, to, &hit);
    doc_add_bool(request->result, "clear", clear);
    if (!clear)
        doc_add_point(request->result, "at", hit.at);
    return SIM_OK;
}

static SimResult answer_floor(const Request *request, Self *unused) {
    (void)unused;
    Vec3 floor;
    SimResult result = read_place(request, "at", PERSON.radius_m, &floor);
    if (!result)
        doc_add_point(request->result, "at", floor);
    return result;
}

static const ViewDef views[] = {{"path", false, answer_path},
                                {"line", false, answer_line},
                                {"floor", false, answer_floor},
                                {0}};

const Feature navigation_feature = {.name = "navigation", .views = views};
