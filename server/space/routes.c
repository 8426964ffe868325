// Routes: paths, the obstacles on a straight line, and the ways that sounds take.
#include "space/backend.h"

enum { SOUND_STEPS = 1500 };
#define SOUND_STRAIGHT 1.08f
#define DOORWAY_M 2.5f
#define EAR_M (SPACE_LOW_COVER_M + 0.1f)

// Where the feet of a body that touches the box can be: under its top, and within a body's height
// of its bottom.
static Box grown(Box box, float by_m) {
    return (Box){{box.low.x - by_m, box.low.y - by_m, box.low.z - 1.5f},
                 {box.high.x + by_m, box.high.y + by_m, box.high.z - 0.1f}};
}

static bool body_meets(const Obstacle *obstacle, const SpaceRoute *route, float *fraction) {
    Box reach = grown(obstacle->footprint, route->radius_m);
    Vec3 from = obstacle_local(obstacle, route->from), to = obstacle_local(obstacle, route->to);
    if (!boxes_touch(reach, box_with((Box){from, from}, to)) ||
        !box_meets(reach, from, to, fraction)) {
        return false;
    }
    // One that touches already is free to leave.
    return *fraction > 0 || box_meets(grown(obstacle->footprint, 0), from, to, NULL);
}

bool space_blocker(const Space *space, const SpaceRoute *route, bool through_gates,
                   SpaceBlock *block) {
    if (space->obstacles.feet_count == 0) {
        return false;
    }
    const SpaceObstacle *first = NULL;
    float nearest = 0;
    ObstacleWalk walk = obstacles_near(&space->obstacles, route->from, route->to, route->radius_m);
    for (const Obstacle *obstacle; (obstacle = obstacles_next(&walk));) {
        const SpaceObstacle *given = &obstacle->given;
        float fraction;
        if (given->stops_feet && !(through_gates && obstacle_lets_pass(given, route)) &&
            body_meets(obstacle, route, &fraction) &&
            (!first || fraction < nearest || (fraction == nearest && given->id < first->id))) {
            first = given;
            nearest = fraction;
        }
    }
    if (first) {
        *block = (SpaceBlock){first->id, obstacle_lets_pass(first, route),
                              nearest * vec3_distance(route->from, route->to)};
    }
    return first != NULL;
}

bool space_hop_is_blocked(const Space *space, const Hop *hop) {
    SpaceBlock block;
    float top_z = maths_max(hop->from.z, hop->to.z);
    SpaceRoute over = {{hop->from.x, hop->from.y, top_z}, {hop->to.x, hop->to.y, top_z}, 0.1f};
    return !hop->id && space_blocker(space, &over, false, &block);
}

SpaceSearch *space_search_new(const Space *space) {
    SpaceSearch *search = space->level->backend->search_new(space);
    search->backend = space->level->backend;
    return search;
}

void space_search_free(SpaceSearch *search) {
    if (search) {
        islands_survey_free(&search->survey);
        search->backend->search_free(search);
    }
}

void space_path(const Space *space, SpaceSearch *search, const SpaceRoute *route, SpacePath *path) {
    ASSERT(search->backend == space->level->backend);
    memset(path, 0, sizeof *path);
    space = space_for_size(space, route->radius_m, route->height_m);
    space->level->backend->path(space, search, route, path);
    ASSERT(path->count <= SPACE_MAX_CORNERS);
    if (!route->gates || !space->obstacles.gate_count) {
        return;
    }
    SpaceRoute leg = *route;
    leg.radius_m = 0;
    for (uint32_t i = 0; i < path->count && !path->gate; i++) {
        SpaceBlock block;
        leg.to = path->corners[i];
        if (!path->link_types[i] && space_blocker(space, &leg, false, &block) && block.passable) {
            path->gate = block.obstacle;
        }
        leg.from = leg.to;
    }
}

bool space_joined(const Space *space, SpaceSearch *search, const SpaceRoute *route) {
    return space->level->backend->joined(space_for_size(space, route->radius_m, route->height_m),
                                         search, route);
}

bool space_plainly_joined(const Space *space, const SpaceRoute *route) {
    const Level *level = space->level;
    if (space->obstacles.feet_count || route->prices || route->radius_m > level->slim_m ||
        level->has_storeys)
        return false;
    uint32_t island = level_island(level, route->from);
    return island && island == level_island(level, route->to);
}

// Most of what is in a sound's way is small. This tries a slight bend to either side, at a few
// places, which costs a tenth of a search. Returns the length of the first that is clear, or 0.
static float slight_bend_m(const Space *space, Vec3 hearer, Vec3 source) {
    static const Vec2 bends[] = {{0.5f, 0.15f}, {0.15f, 0.11f}, {0.85f, 0.11f}}; // along, and aside
    Vec3 from = vec3_raise(hearer, EAR_M), to = vec3_raise(source, EAR_M), way = vec3_sub(to, from);
    for (size_t i = 0; i < 2 * COUNT_OF(bends); i++) {
        Vec2 bend = bends[i / 2],
             aside = vec2_scale((Vec2){-way.y, way.x}, i % 2 ? bend.y : -bend.y);
        Vec3 by = vec3_shift(vec3_add(from, vec3_scale(way, bend.x)), aside);
        // A line that ends in a wall or a door may pass for clear, so the bend must be over floor.
        if (!space_barriers(space, from, by, 1) && !space_barriers(space, by, to, 1) &&
            space_floor(space, by, false, &(Vec3){0}))
            return vec3_distance(from, by) + vec3_distance(by, to);
    }
    return 0;
}

bool space_sound_way(const Space *space, SpaceSearch *search, Vec3 hearer, Vec3 source,
                     float most_m, SpaceSound *way) {
    float slight_m = slight_bend_m(space, hearer, source);
    *way = (SpaceSound){slight_m, source};
    if (slight_m > 0)
        return slight_m <= most_m;
    // On a mesh it follows the floor, and goes wherever any body could jump.
    SpaceRoute route = {.from = hearer,
                        .to = source,
                        .radius_m = 0.02f,
                        .max_steps = SOUND_STEPS,
                        .agility = {1e6f, 1e6f, 1e6f, true, true},
                        .max_length_m = most_m,
                        .sound = true};
    SpacePath path;
    space_path(space, search, &route, &path);
    if (path.status != SPACE_PATH_FOUND || path.length_m > most_m)
        return false;
    // The hearer is at any corner that is near, and one in plain earshot is not the last.

    uint32_t last = 0;
    while (last + 1 < path.count &&
           (vec3_distance(hearer, path.corners[last]) <= SPACE_AT_OPENING_M ||
            !space_barriers(space, vec3_raise(hearer, EAR_M),
                            vec3_raise(path.corners[last + 1], EAR_M), 1)))
        last++;
    // A doorway has a corner on each side of its wall, and is one opening.
    for (Vec3 first = path.corners[last];
         last + 2 < path.count && vec3_distance(first, path.corners[last + 1]) < DOORWAY_M;)
        last++;
    // A pillar or the edge of a doorway hardly bends a sound, and misleads nobody.
    bool bent = path.length_m > SOUND_STRAIGHT * vec3_distance(hearer, source);
    *way = (SpaceSound){path.length_m, bent && last + 1 < path.count ? path.corners[last] : source};
    return true;
}
