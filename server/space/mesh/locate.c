// From a point to its place on the floor.
#include "space/mesh/locate.h"

#include "space/mesh/sight.h"

static Box around(Vec3 at, float reach_m) {
    return (Box){{at.x - reach_m, at.y - reach_m}, {at.x + reach_m, at.y + reach_m}};
}

static Vec3 box_nearest(Box box, Vec3 at) {
    return (Vec3){maths_clamp(at.x, box.low.x, box.high.x),
                  maths_clamp(at.y, box.low.y, box.high.y),
                  maths_clamp(at.z, box.low.z, box.high.z)};
}

// A point in the air belongs to the floor under it, so a floor overhead counts as further.
float mesh_remoteness(const MeshLevel *level, Vec3 floor, Vec3 at) {
    Vec2 gap = vec3_toward(floor, at);
    float rise = maths_max(fabsf(floor.z - at.z) - level->walker.climb_m, 0);
    rise *= floor.z > at.z ? 3 : 1;
    return vec2_dot(gap, gap) + rise * rise;
}

FloorPlace mesh_place_in(const MeshLevel *level, const Nav *nav, uint32_t index, Vec3 at) {
    const NavPoly *poly = &nav->polys.items[index];
    Vec2 near = nav_nearest(poly, vec3_flat(at));
    return (FloorPlace){index, nav_lift(near, floor_height(&level->floor, poly->base, near)),
                        nav_apart(near, vec3_flat(at))};
}

static bool wall_between(const MeshLevel *level, Vec3 a, Vec3 b) {
    BvhHit hit;
    float knee_m = level->walker.climb_m + 0.1f;
    return mesh_first_solid(level, vec3_raise(a, knee_m), vec3_raise(b, knee_m), &hit);
}

typedef struct {
    const MeshLevel *level;
    const Nav *nav;
    FloorQuery wanted;
    FloorPlace *best;
    float least;
} Finder;

static void consider(Finder *finder, uint32_t index) {
    const MeshLevel *level = finder->level;
    Vec3 at = finder->wanted.at;
    const NavPoly *poly = &finder->nav->polys.items[index];
    if (!mesh_may_enter(poly, finder->wanted.route) ||
        price_of(finder->wanted.prices, poly->marks) == SPACE_ESCAPE_PRICE)
        return;
    FloorPlace place = mesh_place_in(level, finder->nav, index, at);
    float cost = mesh_remoteness(level, place.at, at), range_m = finder->wanted.range_m;
    if (cost >= finder->least || place.away_m > range_m + NAV_TOUCH_M ||
        fabsf(place.at.z - at.z) > range_m + level->walker.height_m)
        return;
    // Against a thin wall, the floor on its far side can be the nearer.
    if (place.away_m > level->walker.radius_m / 2 && place.away_m < 2 * level->margin_m &&
        wall_between(level, place.at, at))
        cost += level->margin_m * level->margin_m;
    if (cost < finder->least) {
        finder->least = cost;
        *finder->best = place;
    }
}

static void scan(Finder *finder, float reach_m) {
    const Floor *floor = &finder->level->floor;
    Vec3 at = finder->wanted.at;
    FloorWalk walk = floor_near_wide(floor, around(at, reach_m));
    for (uint32_t base; finder->least > 0 && (base = floor_next(floor, &walk)) != NAV_NONE;) {
        const NavGround *ground = &floor->grounds.items[base];
        Vec3 corner = box_nearest(ground->box, at);
        if ((finder->wanted.island && base < floor->indexed &&
             ground->island != finder->wanted.island) ||
            (finder->wanted.islands &&
             finder->wanted.islands[ground->island] != ISLAND_ROUND_TRIP) ||
            nav_apart(vec3_flat(corner), vec3_flat(at)) > reach_m + NAV_TOUCH_M ||
            mesh_remoteness(finder->level, corner, at) >= finder->least)
            continue;
        for (NavPieces pieces = nav_pieces(finder->nav, base); pieces.first < pieces.end;)
            consider(finder, pieces.first++);
    }
}

bool mesh_find(const MeshLevel *level, const Nav *nav, FloorQuery wanted, FloorPlace *place) {
    const float furthest_m = 1e7f;
    *place = (FloorPlace){0};
    Finder finder = {level, nav, wanted, place, INFINITY};
    float most_m = maths_clamp(wanted.range_m, 0, furthest_m);
    if (!(vec3_length(wanted.at) < furthest_m))
        return false;
    for (float reach_m = NAV_TOUCH_M;;) {
        scan(&finder, maths_min(reach_m, most_m));
        if (finder.least <= reach_m * reach_m || reach_m >= most_m)
            return finder.least < INFINITY;
        reach_m = maths_min(maths_max(4 * reach_m, 1), sqrtf(finder.least) * 1.01f);
    }
}

void mesh_leave_forbidden(const MeshLevel *level, const Nav *nav, const float *prices,
                          FloorPlace *place) {
    FloorPlace beside;
    if (price_of(prices, nav->polys.items[place->poly].marks) == SPACE_ESCAPE_PRICE &&
        mesh_find(level, nav, (FloorQuery){place->at, 2 * NAV_TOUCH_M, .prices = prices}, &beside))
        *place = beside;
}

Vec3 mesh_settle(const MeshLevel *level, const NavPoly *poly, Vec2 at) {
    Vec3 floor = nav_lift(at, floor_height(&level->floor, poly->base, at));
    float slack_m =
        maths_min(level->walker.climb_m + level->facts.cell_m, level->walker.height_m / 2);
    mesh_drop(&level->level, vec3_raise(floor, slack_m), 2.5f * slack_m, &floor.z);
    return floor;
}

// Moves a place on the baked floor's edge out to a point beside it, if that is floor too.
static bool reach_out(const MeshLevel *level, Vec3 at, FloorPlace *place) {
    float slack_m = level->walker.climb_m + level->facts.cell_m;
    Vec3 edge = place->at;
    place->at = (Vec3){at.x, at.y, edge.z};
    return mesh_drop(&level->level, vec3_raise(place->at, slack_m), 2 * slack_m, &place->at.z) &&
           !wall_between(level, edge, place->at);
}

// Within a storey the baked floor itself is best, and then the nearest edge of it.
static bool is_better(const MeshLevel *level, FloorPlace place, FloorPlace best, Vec3 at,
                      bool lowest) {
    if (fabsf(place.at.z - best.at.z) < 0.6f * level->walker.height_m)
        return place.away_m < best.away_m;
    if (lowest)
        return place.at.z < best.at.z;
    return mesh_remoteness(level, (Vec3){at.x, at.y, place.at.z}, at) <
           mesh_remoteness(level, (Vec3){at.x, at.y, best.at.z}, at);
}

bool mesh_real_floor(const MeshLevel *level, Vec3 at, bool lowest, FloorPlace *best) {
    const Floor *floor = &level->floor;
    *best = (FloorPlace){0};
    if (!(vec3_length(at) < 1e7f))
        return false;
    bool found = !lowest && mesh_find(level, &floor->nav, (FloorQuery){at}, best) &&
                 fabsf(best->at.z - at.z) <= level->walker.climb_m;
    FloorWalk walk = floor_near(floor, around(at, level->margin_m));
    for (uint32_t base, sure = found; !sure && (base = floor_next(floor, &walk)) != NAV_NONE;) {
        Vec3 corner = box_nearest(floor->grounds.items[base].box, at);
        if (nav_apart(vec3_flat(corner), vec3_flat(at)) > level->margin_m)
            continue;
        FloorPlace place = mesh_place_in(level, &floor->nav, base, at);
        if (place.away_m <= level->margin_m &&
            (!found || is_better(level, place, *best, at, lowest)) &&
            (place.away_m <= NAV_TOUCH_M || reach_out(level, at, &place))) {
            *best = place;
            found = true;
        }
    }
    return found;
}

uint32_t mesh_island(const Level *base, Vec3 at) {
    const MeshLevel *level = (const MeshLevel *)base;
    FloorPlace place;
    return mesh_real_floor(level, at, false, &place) ? level->floor.grounds.items[place.poly].island
                                                     : 0;
}

int32_t mesh_area_at(const Level *base, Vec3 at) {
    const MeshLevel *level = (const MeshLevel *)base;
    FloorPlace place;
    if (!mesh_real_floor(level, at, false, &place))
        return -1;
    return (int32_t)level->floor.grounds.items[place.poly].area;
}

// A tall door on the storey below may reach this floor, but not far above it.
bool mesh_in_the_way(const MeshLevel *level, Box box, float floor_z) {
    float ankle_m = maths_min(0.25f, (box.high.z - box.low.z) / 2 - level->facts.cell_m);
    return box.high.z >= floor_z + ankle_m && box.low.z < floor_z + level->walker.height_m;
}

bool mesh_floor(const Space *space, Vec3 at, bool lowest, Vec3 *floor) {
    const MeshLevel *level = mesh_of(space);
    FloorPlace place;
    if (!mesh_real_floor(level, at, lowest, &place))
        return false;
    if (place.away_m <= NAV_TOUCH_M)
        place.at = mesh_settle(level, &level->floor.nav.polys.items[place.poly], vec3_flat(at));
    ObstacleWalk walk = obstacles_near(&space->obstacles, at, at, 0);
    for (const Obstacle *obstacle; (obstacle = obstacles_next(&walk));) {
        Box box = obstacle->footprint;
        if (!obstacle->hash ||
            !box_holds(box, obstacle_local(obstacle, (Vec3){at.x, at.y, box.low.z})) ||
            !mesh_in_the_way(level, box, place.at.z))
            continue;
        if (!obstacle->given.walkable)
            return false;
        place.at.z = box.high.z;
    }
    *floor = place.at;
    return true;
}

bool mesh_nearest(const Space *space, Vec3 at, float radius_m, float range_m, Vec3 *found) {
    (void)radius_m; // space.c has chosen the floor by it
    const Nav *nav = &((const MeshSpace *)space)->nav;
    FloorPlace place;
    if (!mesh_find(mesh_of(space), nav, (FloorQuery){at, range_m}, &place))
        return false;
    *found = mesh_settle(mesh_of(space), &nav->polys.items[place.poly], vec3_flat(place.at));
    return true;
}
