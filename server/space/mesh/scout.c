// Each is found from its higher end, since the floor under a balcony has no edge there, and is then
// kept in both directions.
#include "space/mesh/scout.h"

#include "space/mesh/locate.h"
#include "space/mesh/sight.h"

#define SPACING_M 1.5f
#define SHORTEST_EDGE_M 0.3f
#define STRIDE_M 0.2f // between the landing places that are tried
#define PROBE_M 0.05f

enum { ARC_PARTS = 6, MOST_LANDINGS = 4, MOST_AIMS = 16 };

float scout_range_m(const MeshLevel *level) {
    return maths_max(level->reach.across_m, level->reach.vaults ? LINK_VAULT_WIDE_M : 0) +
           2 * level->margin_m;
}

static float deepest_m(const MeshLevel *level) {
    float climb_m = level->walker.climb_m;
    return maths_max(maths_max(level->reach.up_m, level->reach.down_m), climb_m) + climb_m;
}

static bool is_apron(const MeshLevel *level, uint32_t base) {
    return base >= level->floor.indexed && !level->floor.grounds.items[base].deck;
}

static bool is_clear(const MeshLevel *level, Vec3 from, Vec3 to) {
    BvhHit hit;
    return !mesh_first_solid(level, from, to, &hit);
}

// Follows the feet, both sides of the waist, and the head. In the air a body tucks its legs in.
static bool arc_is_clear(const MeshLevel *level, const Hop *hop) {
    const MeshWalker *body = &level->walker;
    Vec2 way = vec2_unit(vec3_toward(hop->from, hop->to));
    Vec2 side = vec2_scale((Vec2){-way.y, way.x}, 0.9f * body->radius_m);
    float top_z = maths_max(hop->from.z, hop->to.z);
    Vec3 before[4];
    for (int part = 0; part <= ARC_PARTS; part++) {
        Vec3 at = link_point(hop->type, hop->from, hop->to, (float)part / ARC_PARTS);
        Vec3 waist = vec3_raise(at, 0.35f * body->height_m);
        float head_z = maths_max(at.z + 0.5f * body->height_m,
                                 maths_min(at.z, top_z) + 0.95f * body->height_m);
        const Vec3 now[] = {vec3_raise(at, 0.05f),
                            vec3_shift(waist, side),
                            vec3_shift(waist, vec2_scale(side, -1)),
                            {at.x, at.y, head_z}};
        for (int i = 0; i < 4; before[i] = now[i], i++)
            if (part && !is_clear(level, before[i], now[i]))
                return false;
    }
    return true;
}

// How far the real floor goes on from a place on the baked one, before it falls away or meets a
// wall.
static float floor_beyond(const MeshLevel *level, Vec3 from, Vec2 way, float most_m) {
    float climb_m = level->walker.climb_m + PROBE_M;
    Vec3 at = vec3_raise(from, climb_m);
    for (int probes = 0; (float)probes * PROBE_M < most_m; probes++) {
        float gone_m = (float)probes * PROBE_M, z;
        Vec3 next = vec3_shift(at, vec2_scale(way, PROBE_M));
        if (!mesh_drop(&level->level, next, 2 * climb_m, &z) ||
            !is_clear(level, vec3_raise(from, climb_m),
                      vec3_shift(next, vec2_scale(way, PROBE_M / 4))))
            return gone_m + PROBE_M / 2;
        at = next;
    }
    return most_m;
}

static bool is_a_short_walk(const Scout *scout, const Hop *hop) {
    if (!scout->space)
        return false;
    SpaceRoute route = {hop->from, hop->to,
                        .max_length_m = link_cost_m(hop->type, hop->from, hop->to) + 1};
    SpacePath path = {0};
    scout->level->level.backend->path(scout->space, scout->search, &route, &path);
    return path.status == SPACE_PATH_FOUND && path.length_m <= route.max_length_m &&
           vec3_distance(path.end, hop->to) < 0.1f;
}

static void keep(Scout *scout, Hop hop) {
    if (link_permits(&scout->level->reach, &hop) && scout->found.count <= MESH_MAX_HOPS)
        LIST_PUSH(scout->found, hop);
}

// Returns whether that floor needs no further try.
static bool try_hop(Scout *scout, Vec3 from, Vec3 to, Vec2 way) {
    const MeshLevel *level = scout->level;
    bool falls = from.z - to.z > level->walker.climb_m;
    Hop hop = {from, to, .type = falls ? LINK_DROP : LINK_JUMP};
    float length_m = vec2_length(vec3_toward(from, to));
    if (!arc_is_clear(level, &hop)) {
        hop.type = LINK_VAULT;
        if (!level->reach.vaults || length_m > LINK_VAULT_WIDE_M + 2 * level->margin_m ||
            !arc_is_clear(level, &hop))
            return false;
    }
    hop.gap_m = length_m - floor_beyond(level, from, way, length_m) -
                floor_beyond(level, to, vec2_scale(way, -1), length_m);
    // Unbroken floor that is too narrow or too low to walk is no better for being jumped along.
    if ((!falls && hop.gap_m < -2 * PROBE_M) || is_a_short_walk(scout, &hop) ||
        (hop.type == LINK_VAULT && hop.gap_m > LINK_VAULT_WIDE_M))
        return true;
    hop.gap_m = maths_max(hop.gap_m - PROBE_M, 0);
    keep(scout, hop);
    keep(scout,
         (Hop){to, from, hop.gap_m, .type = hop.type == LINK_VAULT ? LINK_VAULT : LINK_JUMP});
    return true;
}

static void look_out(Scout *scout, Vec3 from, Vec2 way) {
    const MeshLevel *level = scout->level;
    const Floor *floor = &level->floor;
    float most_m = scout_range_m(level);
    // Most edges lie along a wall, which this one ray settles.
    Vec3 eye = vec3_raise(from, level->reach.vaults ? LINK_VAULT_HIGH_M + 0.25f
                                                    : 0.9f * level->walker.height_m);
    BvhHit hit;
    if (mesh_first_solid(level, eye, vec3_shift(eye, vec2_scale(way, most_m)), &hit))
        most_m *= hit.fraction;
    float landed_z[MOST_LANDINGS], first_m = 2 * level->walker.radius_m + 2 * level->facts.cell_m;
    int landings = 0;
    for (int stride = 0; first_m + STRIDE_M * (float)stride < most_m; stride++) {
        Vec3 over = vec3_shift(from, vec2_scale(way, first_m + STRIDE_M * (float)stride));
        Vec2 at = vec3_flat(over);
        FloorWalk walk = floor_near(floor, (Box){over, over});
        for (uint32_t base;
             landings < MOST_LANDINGS && (base = floor_next(floor, &walk)) != NAV_NONE;) {
            const NavPoly *poly = &floor->nav.polys.items[base];
            if (is_apron(level, base) || nav_apart(nav_nearest(poly, at), at) > 0)
                continue;
            Vec3 to = mesh_settle(level, poly, at);
            bool wanted =
                to.z <= from.z + level->walker.climb_m && to.z >= from.z - deepest_m(level);
            for (int i = 0; i < landings; i++)
                wanted &= fabsf(to.z - landed_z[i]) > level->walker.climb_m;
            if (wanted && try_hop(scout, from, to, way))
                landed_z[landings++] = to.z;
        }
    }
}

static void survey_wall(void *context, Vec2 start, Vec2 along, float length_m) {
    Scout *scout = context;
    const NavPoly *poly = &scout->level->floor.nav.polys.items[scout->poly];
    Vec2 out = {along.y, -along.x};
    // A small top has only short edges.
    float least_m = maths_min(SHORTEST_EDGE_M, sqrtf(nav_area(poly)) / 2);
    bool perch = scout->level->floor.grounds.items[scout->poly].perch;
    int count =
        length_m < (perch ? least_m : SHORTEST_EDGE_M) ? 0 : 1 + maths_floor(length_m / SPACING_M);
    for (int i = 0; i < count; i++) {
        Vec2 at = vec2_add(start, vec2_scale(along, length_m * ((float)i + 0.5f) / (float)count));
        at = nav_nearest(poly, vec2_sub(at, vec2_scale(out, PROBE_M)));
        look_out(scout, mesh_settle(scout->level, poly, at), out);
    }
}

// The nearest point of some floor that is as high as a top, or is itself a top.
typedef struct {
    uint32_t island;
    Vec3 from, to;
    float apart_m;
} Aim;

static void add_aim(const Scout *scout, uint32_t base, Aim *aims, size_t *count) {
    const MeshLevel *level = scout->level;
    const NavPoly *own = &level->floor.nav.polys.items[scout->poly],
                  *other = &level->floor.nav.polys.items[base];
    const NavGround *ground = &level->floor.grounds.items[base];
    if (ground->island == level->floor.grounds.items[scout->poly].island || is_apron(level, base))
        return;
    Vec2 to = nav_nearest(other, nav_middle(own)), from = nav_nearest(own, to);
    // A little way in, so that rounding leaves each end on its own polygon.
    to = vec2_add(to, vec2_scale(vec2_unit(vec2_sub(nav_middle(other), to)), PROBE_M / 2));
    from = vec2_add(from, vec2_scale(vec2_unit(vec2_sub(nav_middle(own), from)), PROBE_M / 2));
    if (nav_apart(from, to) > scout_range_m(level) || nav_apart(from, to) < STRIDE_M)
        return;
    Aim aim = {ground->island, mesh_settle(level, own, from), mesh_settle(level, other, to),
               nav_apart(from, to)};
    float rise_m = aim.to.z - aim.from.z;
    if (fabsf(rise_m) > deepest_m(level) || (rise_m < -level->walker.climb_m && !ground->perch))
        return;
    size_t at = 0;
    while (at < *count && (aims[at].island != aim.island ||
                           fabsf(aims[at].to.z - aim.to.z) > level->walker.climb_m))
        at++;
    if (at < *count ? aim.apart_m < aims[at].apart_m : at < MOST_AIMS) {
        aims[at] = aim;
        *count += at == *count;
    }
}

// Lines that run straight out from other edges would mostly miss a small top, and do not know of a
// box's. So a top looks for those places itself.
static void aim_from_top(Scout *scout) {
    const Floor *floor = &scout->level->floor;
    Aim aims[MOST_AIMS];
    size_t count = 0;
    FloorWalk walk = floor_near(
        floor, box_widened(floor->grounds.items[scout->poly].box, scout_range_m(scout->level)));
    for (uint32_t base; (base = floor_next(floor, &walk)) != NAV_NONE;)
        add_aim(scout, base, aims, &count);
    for (const Aim *aim = aims; aim < aims + count; aim++) {
        bool rises = aim->to.z > aim->from.z;
        Vec3 high = rises ? aim->to : aim->from, low = rises ? aim->from : aim->to;
        try_hop(scout, high, low, vec2_unit(vec3_toward(high, low)));
    }
}

void scout_polygon(Scout *scout, uint32_t poly) {
    if (!link_any(&scout->level->reach))
        return;
    scout->poly = poly;
    nav_each_wall(&scout->level->floor.nav, poly, survey_wall, scout);
    if (scout->level->floor.grounds.items[poly].perch)
        aim_from_top(scout);
}
