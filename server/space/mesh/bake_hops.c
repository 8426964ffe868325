// Each is found from its higher end, since the floor under a balcony has no edge there, and is then
// kept in both directions.
#include "space/mesh/bake_hops.h"

#include "space/mesh/floor_bytes.h"
#include "space/mesh/locate.h"
#include "space/mesh/sight.h"

#define SPACING_M 1.5f
#define SHORTEST_EDGE_M 0.3f
#define STRIDE_M 0.2f // between the landing places that are tried
#define PROBE_M 0.05f

enum { ARC_PARTS = 6, MOST_LANDINGS = 4 };

typedef struct {
    const MeshLevel *level;
    const Agility *reach;
    Space *space;
    SpaceSearch *search;
    Bytes *out;
    uint32_t poly, count;
} Scout;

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
    SpaceRoute route = {hop->from, hop->to,
                        .max_length_m = link_cost_m(hop->type, hop->from, hop->to) + 1};
    SpacePath path = {0};
    scout->level->level.backend->path(scout->space, scout->search, &route, &path);
    return path.status == SPACE_PATH_FOUND && path.length_m <= route.max_length_m &&
           vec3_distance(path.end, hop->to) < 0.1f;
}

static void keep(Scout *scout, Hop hop) {
    if (link_permits(scout->reach, &hop) && scout->count++ < MESH_MAX_HOPS)
        hop_write(&hop, scout->out);
}

// Returns whether that floor needs no further try.
static bool try_hop(Scout *scout, Vec3 from, Vec3 to, Vec2 way) {
    const MeshLevel *level = scout->level;
    bool falls = from.z - to.z > level->walker.climb_m;
    Hop hop = {from, to, .type = falls ? LINK_DROP : LINK_JUMP};
    float length_m = vec2_length(vec3_toward(from, to));
    if (!arc_is_clear(level, &hop)) {
        hop.type = LINK_VAULT;
        if (!scout->reach->vaults || length_m > LINK_VAULT_WIDE_M + 2 * level->margin_m ||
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
    const Agility *reach = scout->reach;
    float most_m =
        maths_max(reach->across_m, reach->vaults ? LINK_VAULT_WIDE_M : 0) + 2 * level->margin_m;
    float deepest_m = maths_max(maths_max(reach->up_m, reach->down_m), level->walker.climb_m) +
                      level->walker.climb_m;
    // Most edges lie along a wall, which this one ray settles.
    Vec3 eye =
        vec3_raise(from, reach->vaults ? LINK_VAULT_HIGH_M + 0.25f : 0.9f * level->walker.height_m);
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
            if (nav_apart(nav_nearest(poly, at), at) > 0)
                continue;
            Vec3 to = mesh_settle(level, poly, at);
            bool wanted = to.z <= from.z + level->walker.climb_m && to.z >= from.z - deepest_m;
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
    int count = length_m < SHORTEST_EDGE_M ? 0 : 1 + maths_floor(length_m / SPACING_M);
    for (int i = 0; i < count; i++) {
        Vec2 at = vec2_add(start, vec2_scale(along, length_m * ((float)i + 0.5f) / (float)count));
        at = nav_nearest(poly, vec2_sub(at, vec2_scale(out, PROBE_M)));
        look_out(scout, mesh_settle(scout->level, poly, at), out);
    }
}

bool mesh_bake_hops(const MeshLevel *level, const Agility *reach, Bytes *out) {
    ASSERT(!level->level.hops.count);
    Scout scout = {level, reach, space_new(&level->level), .out = out};
    scout.search = space_search_new(scout.space);
    bool any = reach->up_m + reach->down_m + reach->across_m > 0 || reach->vaults;
    for (; any && scout.poly < level->floor.nav.polys.count; scout.poly++)
        nav_each_wall(&level->floor.nav, scout.poly, survey_wall, &scout);
    bytes_add_varint(out, 0);
    space_search_free(scout.search);
    space_free(scout.space);
    return scout.count <= MESH_MAX_HOPS;
}
