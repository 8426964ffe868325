#include "space/mesh/islands.h"

#include "space/mesh/locate.h"
#include "space/mesh/sight.h"

#define SKY_M 1000.0f
#define NEAR_M 6.0f

static Vec3 middle_of(const MeshLevel *level, size_t index) {
    const NavPoly *poly = &level->floor.nav.polys.items[index];
    return mesh_settle(level, poly, nav_middle(poly));
}

// How likely a square metre of a polygon is to be played on: most under a ceiling, and least under
// the sky with another island below, as a roof is.
static float weight_of(const MeshLevel *level, size_t index) {
    const Floor *floor = &level->floor;
    Vec3 at = middle_of(level, index);
    BvhHit hit;
    if (mesh_first_solid(level, vec3_raise(at, level->walker.height_m / 2), vec3_raise(at, SKY_M),
                         &hit))
        return 3;
    FloorWalk walk = floor_near(floor, (Box){at, at});
    for (uint32_t base; (base = floor_next(floor, &walk)) != NAV_NONE;) {
        const NavGround *other = &floor->grounds.items[base];
        if (other->island != floor->grounds.items[index].island && other->box.high.z < at.z &&
            boxes_touch(other->box, (Box){at, at}))
            return 0.1f;
    }
    return 1;
}

// The floor of each island, perches aside, in square metres or by weight. The caller frees it.
static float *sum_islands(const MeshLevel *level, bool weighted) {
    float *sums = memory_new(level->facts.islands + 1, sizeof *sums);
    for (size_t i = 0; i < level->floor.grounds.count; i++) {
        const NavGround *ground = &level->floor.grounds.items[i];
        if (!ground->perch)
            sums[ground->island] += ground->floor_m2 * (weighted ? weight_of(level, i) : 1);
    }
    return sums;
}

static uint32_t greatest(const float *sums, uint32_t islands) {
    uint32_t best = 0;
    for (uint32_t island = 1; island <= islands; island++)
        best = sums[island] > sums[best] ? island : best;
    return best;
}

// The middle of an island's largest polygon.
static Vec3 point_on(const MeshLevel *level, uint32_t island) {
    const NavGround *grounds = level->floor.grounds.items;
    size_t best = 0;
    for (size_t i = 0; i < level->floor.grounds.count; i++)
        if (grounds[i].island == island &&
            (grounds[best].island != island || grounds[i].floor_m2 > grounds[best].floor_m2))
            best = i;
    return middle_of(level, best);
}

void mesh_measure_islands(MeshLevel *level) {
    MeshFacts *facts = &level->facts;
    float *sizes = sum_islands(level, false), *weights = sum_islands(level, facts->islands > 1);
    uint32_t largest = greatest(sizes, facts->islands);
    facts->polygons = (uint32_t)level->floor.grounds.count;
    for (uint32_t island = 1; island <= facts->islands; island++)
        facts->floor_m2 += sizes[island];
    facts->largest_m2 = sizes[largest];
    facts->largest_at = point_on(level, largest);
    level->level.main_island = greatest(weights, facts->islands);
    free(sizes);
    free(weights);
}

// The search for where one island is most nearly joined to a larger one.
typedef struct {
    const MeshLevel *level;
    const uint8_t *others; // ISLAND_ROUND_TRIP for each island that counts
    uint32_t poly;
    LevelIsland *found;
    float least;
} Seam;

// Says what lies between two edges of floor, and returns how far from joined they are.
static float judge(const MeshLevel *level, LevelIsland *seam) {
    const MeshWalker *body = &level->walker;
    Vec3 a = seam->at, b = seam->across;
    float rise_m = fabsf(a.z - b.z), apart_m = vec2_length(vec3_toward(a, b));
    float top_z = maths_max(a.z, b.z), missing_m = 0, headroom_m = INFINITY, z;
    a.z = b.z = top_z + body->climb_m + 0.05f;
    BvhHit hit;
    if (mesh_first_solid(level, a, b, &hit) ||
        mesh_first_solid(level, vec3_raise(seam->at, 0.1f), a, &hit) ||
        mesh_first_solid(level, vec3_raise(seam->across, 0.1f), b, &hit)) {
        seam->cut = LEVEL_CUT_WALL;
        return 100 + apart_m + rise_m;
    }
    enum { PROBES = 40 };
    for (int i = 0; i < PROBES; i++) {
        Vec3 at = vec3_add(a, vec3_scale(vec3_sub(b, a), ((float)i + 0.5f) / PROBES));
        if (!mesh_drop(&level->level, at, rise_m + 2 * body->climb_m + 0.1f, &z))
            missing_m += apart_m / PROBES;
        else if (mesh_first_solid(level, at, vec3_raise(at, body->height_m), &hit))
            headroom_m = maths_min(headroom_m, at.z + hit.fraction * body->height_m - z);
    }
    bool low = headroom_m < body->height_m + level->facts.cell_m;
    seam->cut = missing_m > 0.1f                                   ? LEVEL_CUT_GAP
                : rise_m > body->climb_m - level->facts.cell_m / 2 ? LEVEL_CUT_STEP
                : low                                              ? LEVEL_CUT_CEILING
                                                                   : LEVEL_CUT_NARROW;
    seam->size_m = seam->cut == LEVEL_CUT_GAP       ? missing_m
                   : seam->cut == LEVEL_CUT_STEP    ? rise_m
                   : seam->cut == LEVEL_CUT_CEILING ? headroom_m
                                                    : 0;
    return apart_m + rise_m;
}

// Looks for other floor a little way out from each stretch of wall, and then further.
static void look_across(void *context, Vec2 start, Vec2 along, float length_m) {
    Seam *seam = context;
    const MeshLevel *level = seam->level;
    const Nav *nav = &level->floor.nav;
    int count = 1 + maths_floor(2 * length_m);
    for (int i = 0; i < 2 * count; i++) {
        Vec2 at = vec2_add(
            start, vec2_scale(along, length_m * ((float)(i % count) + 0.5f) / (float)count));
        LevelIsland tried = *seam->found;
        tried.at = mesh_settle(level, &nav->polys.items[seam->poly], at);
        Vec3 out = vec3_shift(
            tried.at, vec2_scale((Vec2){along.y, -along.x}, i < count ? 0 : level->margin_m));
        FloorPlace place;
        if (!mesh_find(level, nav, (FloorQuery){out, NEAR_M, .islands = seam->others}, &place) ||
            vec3_distance(tried.at, place.at) > seam->least)
            continue;
        tried.across = mesh_settle(level, &nav->polys.items[place.poly], vec3_flat(place.at));
        tried.near = true;
        float remoteness = judge(level, &tried);
        if (remoteness < seam->least) {
            seam->least = remoteness;
            *seam->found = tried;
        }
    }
}

size_t mesh_cut_off(const Level *base, LevelIsland *islands, size_t most) {
    const MeshLevel *level = (const MeshLevel *)base;
    float *sizes = sum_islands(level, false);
    uint8_t *others = memory_new(level->facts.islands + 1, 1);
    others[base->main_island] = ISLAND_ROUND_TRIP;
    sizes[base->main_island] = 0;
    size_t count = 0;
    for (uint32_t island; count < most && (island = greatest(sizes, level->facts.islands));
         count++) {
        islands[count] = (LevelIsland){island, sizes[island], point_on(level, island)};
        Seam seam = {level, others, 0, &islands[count], INFINITY};
        for (; seam.poly < level->floor.grounds.count; seam.poly++)
            if (level->floor.grounds.items[seam.poly].island == island)
                nav_each_wall(&level->floor.nav, seam.poly, look_across, &seam);
        others[island] = ISLAND_ROUND_TRIP;
        sizes[island] = 0;
    }
    free(sizes);
    free(others);
    return count;
}
