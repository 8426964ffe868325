// Queries about the level: distances, ways, light, and what designers have marked on it.
#include "features/features.h"
#include "sim/perception/memory.h"
#include "sim/state/ground.h"

static float distance_m(Vec3 a, Vec3 b) {
    return point_is_set(a) && point_is_set(b) ? maths_min(vec3_distance(a, b), SIM_FAR) : SIM_FAR;
}

static float path_length_m(Beliefs *self, Vec3 to) {
    SpacePath path;
    if (!point_is_set(to))
        return SIM_FAR;
    self_path(self, self->pose->at, to, &path);
    return path.status == SPACE_PATH_FOUND ? path.length_m : SIM_FAR;
}

static const Zone *find_zone(const Defs *defs, Name name) {
    for (size_t i = 0; i < defs->zones.count; i++)
        if (defs->zones.items[i].name == name)
            return &defs->zones.items[i];
    return NULL;
}

static Cell is_inside(const Beliefs *self, Vec3 at, Name name) {
    const Zone *zone = find_zone(self->defs, name);
    return cell_bool(zone && zone_holds(zone, at));
}

QUERY(ask_home) {
    return cell_point(self->agent->home);
}
QUERY(ask_home_facing) {
    return cell_number(self->agent->home_deg);
}
QUERY(ask_has_route) {
    return cell_bool(self->agent->route != 0);
}
QUERY(ask_distance) {
    return cell_number(distance_m(self->pose->at, args[0].point));
}
QUERY(ask_distance_to) {
    Percept scratch;
    const Percept *belief = memory_believed(self, args[0].agent, &scratch);
    return cell_number(belief ? distance_m(self->pose->at, belief->at) : SIM_FAR);
}
QUERY(ask_distance_between) {
    return cell_number(distance_m(args[0].point, args[1].point));
}
QUERY(ask_path_length) {
    return cell_number(path_length_m(self, args[0].point));
}
QUERY(ask_reachable) {
    return cell_bool(point_is_set(args[0].point) && (self_plainly_reaches(self, args[0].point) ||
                                                     path_length_m(self, args[0].point) < SIM_FAR));
}
QUERY(ask_own_light) {
    return cell_number(beliefs_own_light(self));
}
QUERY(ask_light) {
    return cell_number(point_is_set(args[0].point) ? beliefs_light(self, args[0].point) : 0);
}
QUERY(ask_area) {
    return cell_number(
        point_is_set(args[0].point) ? (float)level_area_at(self->defs->level, args[0].point) : -1);
}
QUERY(ask_own_inside) {
    return is_inside(self, self->pose->at, args[0].symbol);
}
QUERY(ask_inside) {
    return is_inside(self, args[0].point, args[1].symbol);
}
QUERY(ask_random_point) {
    return cell_point(
        self_random_point(self, args[0].point, maths_clamp(args[1].number, 0, 10000)));
}

QUERY(ask_blocker) {
    Percept gate;
    bool shut =
        memory_belief(self, self->agent->blocker, &gate) && !(gate.tags & (TAG(open) | TAG(dead)));
    return cell_agent(shut ? self->agent->blocker : HANDLE_NONE);
}

QUERY(ask_bearing) {
    Vec2 way = vec3_toward(self->pose->at, args[0].point);
    return cell_number(point_is_set(args[0].point)
                           ? fabsf(maths_turn(self->pose->facing_deg, vec2_angle(way)))
                           : 180);
}

QUERY(ask_toward) {
    if (!point_is_set(args[0].point))
        return cell_point(point_none());
    Vec2 way = vec2_unit(vec3_toward(self->pose->at, args[0].point));
    return cell_point(vec3_shift(self->pose->at,
                                 vec2_scale(way, maths_clamp(args[1].number, -SIM_FAR, SIM_FAR))));
}

QUERY(ask_clear) {
    float eye_m = beliefs_eye_m(self);
    return cell_bool(point_is_set(args[0].point) &&
                     space_sight(self->space, vec3_raise(self->pose->at, eye_m),
                                 vec3_raise(args[0].point, eye_m), NULL));
}

QUERY(ask_straight) {
    return cell_bool(
        point_is_set(args[0].point) &&
        space_straight(self->space, self->pose->at, args[0].point, self->kind->body.radius_m));
}

QUERY(ask_place) {
    for (size_t i = 0; i < self->defs->places.count && args[0].symbol; i++)
        if (self->defs->places.items[i].name == args[0].symbol)
            return cell_point(self->defs->places.items[i].at);
    return cell_point(point_none());
}

QUERY(ask_nearest_place) {
    Vec3 best = point_none();
    for (size_t i = 0; i < self->defs->places.count; i++) {
        const Place *place = &self->defs->places.items[i];
        if (place->type == args[0].symbol &&
            distance_m(self->pose->at, place->at) < distance_m(self->pose->at, best))
            best = place->at;
    }
    return cell_point(best);
}

QUERY(ask_random_place) {
    Vec3 chosen = point_none();
    uint32_t met = 0;
    for (size_t i = 0; i < self->defs->places.count; i++)
        if (self->defs->places.items[i].type == args[0].symbol &&
            random_below(self->mind.random, ++met) == 0)
            chosen = self->defs->places.items[i].at;
    return cell_point(chosen);
}

static Vec3 random_point_in(Beliefs *self, const Zone *zone) {
    enum { TRIES = 24 };
    if (!zone->outline.count)
        return self_random_point_in(self, zone->box);
    Vec3 at = {0, 0, 0};
    for (int i = 0; i < TRIES && polygon_draw(zone->outline, zone->box, self->mind.random, &at);
         i++) {
        Box column = {{at.x, at.y, zone->box.low.z}, {at.x, at.y, zone->box.high.z}};
        Vec3 found = self_random_point_in(self, box_widened(column, 0.25f));
        if (point_is_set(found) && zone_holds(zone, found))
            return found;
    }
    return point_none();
}

QUERY(ask_random_in) {
    const Zone *zone = find_zone(self->defs, args[0].symbol);
    return cell_point(zone ? random_point_in(self, zone) : point_none());
}

static const QueryDef queries[] = {
    {"home",
     VALUE_POINT,
     {0},
     ask_home,
     "Where it was spawned.",
     .words = "its home is at #|it has no home|its home"},
    {"home_facing",
     VALUE_NUMBER,
     {0},
     ask_home_facing,
     "Which way it faced when it was spawned, in degrees.",
     .words = "at home it faced # degrees"},
    {"has_route",
     VALUE_BOOL,
     {0},
     ask_has_route,
     "Whether its spawn gave it a route.",
     .words = "it has a route|it has no route"},
    {"blocker",
     VALUE_AGENT,
     {0},
     ask_blocker,
     "The door or window that last stopped it, while that stays shut.",
     .words = "# is in its way|no door or window is in its way"},
    {"distance",
     VALUE_NUMBER,
     {VALUE_POINT},
     ask_distance,
     "Metres to a point, in a straight line; a million to `none`.",
     "point",
     .words = "$1 is # m away|it does not know where $1 is"},
    {"distance",
     VALUE_NUMBER,
     {VALUE_AGENT},
     ask_distance_to,
     "Metres in a straight line to where it last perceived an agent.",
     "agent",
     .words = "$1 is # m away|it does not know where $1 is"},
    {"distance",
     VALUE_NUMBER,
     {VALUE_POINT, VALUE_POINT},
     ask_distance_between,
     "Metres between two points.",
     "from, to",
     .words = "$1 is # m from $2|it does not know how far $1 is from $2"},
    {"bearing",
     VALUE_NUMBER,
     {VALUE_POINT},
     ask_bearing,
     "Degrees that it would have to turn to face a point, from 0 to 180.",
     "point",
     .words = "$1 is # degrees off its facing",
     .range = {0, 180}},
    {"toward",
     VALUE_POINT,
     {VALUE_POINT, VALUE_NUMBER},
     ask_toward,
     "A point that far from itself towards another; a negative distance leads away.",
     "point, metres",
     .words =
         "there is a point $2 m towards $1|it does not know where $1 is|a point $2 m towards $1"},
    {"path_length",
     VALUE_NUMBER,
     {VALUE_POINT},
     ask_path_length,
     "Metres to walk to a point; a million if it finds no way. It takes a search, unless the way "
     "is a straight line on a level with one floor.",
     "point",
     .words = "$1 is a walk of # m|it finds no way to $1",
     .effort = EFFORT_PATH},
    {"reachable",
     VALUE_BOOL,
     {VALUE_POINT},
     ask_reachable,
     "Whether it has a way to a point. It takes a search, unless open floor plainly joins the two.",
     "point",
     .words = "it can get to $1|it finds no way to $1",
     .effort = EFFORT_PATH},
    {"clear",
     VALUE_BOOL,
     {VALUE_POINT},
     ask_clear,
     "Whether it has a sight line to a point, at its own eye height.",
     "point",
     .words = "it has a sight line to $1|it has no sight line to $1",
     .effort = EFFORT_SIGHT},
    {"straight",
     VALUE_BOOL,
     {VALUE_POINT},
     ask_straight,
     "Whether it could walk to a point in a straight line.",
     "point",
     .words = "it can walk straight to $1|it cannot walk straight to $1",
     .effort = EFFORT_SIGHT},
    {"light",
     VALUE_NUMBER,
     {0},
     ask_own_light,
     "The light where it stands, from 0 to 1.",
     .words = "the light on it is #",
     .range = {0, 1}},
    {"light",
     VALUE_NUMBER,
     {VALUE_POINT},
     ask_light,
     "The light at a point.",
     "point",
     .words = "the light at $1 is #",
     .effort = EFFORT_SIGHT,
     .range = {0, 1}},
    {"area",
     VALUE_NUMBER,
     {VALUE_POINT},
     ask_area,
     "The number of the room-sized area that holds a point; -1 off the floor.",
     "point",
     .words = "$1 is in area #"},
    {"inside",
     VALUE_BOOL,
     {VALUE_SYMBOL},
     ask_own_inside,
     "Whether it is in a zone.",
     "zone",
     .symbols = "zone",
     .words = "it is in the zone '$1'|it is not in the zone '$1'"},
    {"inside",
     VALUE_BOOL,
     {VALUE_POINT, VALUE_SYMBOL},
     ask_inside,
     "Whether a point is in a zone.",
     "point, zone",
     .symbols = "zone",
     .words = "$1 is in the zone '$2'|$1 is not in the zone '$2'"},
    {"place",
     VALUE_POINT,
     {VALUE_SYMBOL},
     ask_place,
     "The place with a name.",
     "name",
     .symbols = "place",
     .words = "there is a place called '$1'|there is no place called '$1'|the place '$1'"},
    {"nearest_place",
     VALUE_POINT,
     {VALUE_SYMBOL},
     ask_nearest_place,
     "The nearest place of a type; `none` if the level has none.",
     "type",
     .symbols = "place_type",
     .words =
         "the level has a place of type '$1'|the level has no place of type '$1'|the nearest $1"},
    {"random_place",
     VALUE_POINT,
     {VALUE_SYMBOL},
     ask_random_place,
     "Any place of a type.",
     "type",
     true,
     "place_type",
     .words = "the level has a place of type '$1'|the level has no place of type '$1'|a $1"},
    {"random_point",
     VALUE_POINT,
     {VALUE_POINT, VALUE_NUMBER},
     ask_random_point,
     "A random point of floor near another, joined to where it stands.",
     "centre, metres",
     true,
     .words = "it found a point near $1|it found no floor within $2 m of $1|a point near $1"},
    {"random_in",
     VALUE_POINT,
     {VALUE_SYMBOL},
     ask_random_in,
     "A random point of floor in a zone.",
     "zone",
     true,
     "zone",
     .words = "it found a point in the zone '$1'|it found no floor in the zone '$1'|a point in the "
              "zone '$1'"},
    {0},
};

const Feature geography_feature = {.name = "geography", .queries = queries};
