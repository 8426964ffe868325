// The nodes of a search's map, and the walks between them. It is Dijkstra's algorithm, run only as
// far as the front has got, and an area gets its nodes when the front comes next to it.
#include "features/search/map.h"
#include "features/spots/doorways.h"
#include "space/near_hops.h"

enum { MAX_CELLS_ACROSS = 64, MAX_HOPS = 16 };
static const float KNEE_M = 0.6f, BODY_M = 0.3f;
static const float STEP_SPACINGS = 1.6f; // a little over a diagonal
static const float DETOUR = 3;           // round something that stands within one area

static void add_node(SearchMap *map, Vec3 at) {
    if (map->count == SEARCH_MAX_NODES)
        return;
    map->at[map->count] = at;
    map->parent[map->count] = 0;
    map->walk_m[map->count++] = SIM_FAR;
}

// Its middle or, so that no corridor falls between cells, one of its quarters.
static void add_cell(SearchMap *map, const Space *space, Vec3 middle, uint32_t area) {
    static const Vec2 tries[] = {{0, 0}, {-1, -1}, {1, 1}, {-1, 1}, {1, -1}};
    for (size_t i = 0; i < COUNT_OF(tries); i++) {
        Vec3 at = vec3_shift(middle, vec2_scale(tries[i], map->spacing_m / 4));
        if (space_nearest(space, at, BODY_M, BODY_M / 2, &at) &&
            level_area_at(space_level(space), at) == (int32_t)area) {
            add_node(map, at);
            return;
        }
    }
}

static bool is_among(const uint32_t *items, uint32_t count, uint32_t item) {
    for (uint32_t i = 0; i < count; i++)
        if (items[i] == item)
            return true;
    return false;
}

static void add_area(SearchMap *map, const Space *space, uint32_t index) {
    if (map->count == SEARCH_MAX_NODES || map->area_count == SEARCH_MAX_AREAS ||
        is_among(map->areas, map->area_count, index))
        return;
    map->areas[map->area_count++] = index;
    const LevelArea *area = space_area(space, index);
    Doorway doorways[MAX_DOORWAYS];
    uint32_t steps = 0, count = doorways_find(space, area->centre, doorways, &steps);
    for (uint32_t i = 0; i < count; i++)
        add_node(map, vec3_shift(doorways[i].at,
                                 vec2_scale(vec2_heading(doorways[i].facing_deg), -0.2f)));
    Vec3 size = vec3_sub(area->bounds.high, area->bounds.low);
    int32_t columns = maths_round(maths_clamp(size.x / map->spacing_m, 1, MAX_CELLS_ACROSS));
    int32_t rows = maths_round(maths_clamp(size.y / map->spacing_m, 1, MAX_CELLS_ACROSS));
    for (int32_t row = 0; row < rows; row++)
        for (int32_t column = 0; column < columns; column++)
            add_cell(map, space,
                     (Vec3){area->bounds.low.x + size.x * ((float)column + 0.5f) / (float)columns,
                            area->bounds.low.y + size.y * ((float)row + 0.5f) / (float)rows,
                            area->centre.z},
                     index);
}

// The walk between two points that lie close together; SIM_FAR if there is none. Doors do not stop
// it.
static float step_m(const Space *space, Vec3 from, Vec3 to) {
    const Level *level = space_level(space);
    int32_t here = level_area_at(level, from), there = level_area_at(level, to);
    if (here < 0 || there < 0)
        return SIM_FAR;
    const LevelArea *area = space_area(space, (uint32_t)here);
    // Areas that only a link joins are neighbours too, and may be in sight of each other.
    if (here != there && (!is_among(area->neighbours, area->neighbour_count, (uint32_t)there) ||
                          (level_island(level, from) != level_island(level, to) &&
                           !space_straight(space, from, to, 0))))
        return SIM_FAR;
    SpaceHit hit;
    if (space_sight(space, vec3_raise(from, KNEE_M), vec3_raise(to, KNEE_M), &hit) || hit.obstacle)
        return vec3_distance(from, to);
    return here == there ? vec3_distance(from, to) * DETOUR : SIM_FAR;
}

// Offers the open nodes round a point, which is so far from the sighting by way of `parent`.
static void offer_round(SearchMap *map, const Space *space, uint32_t parent, Vec3 at,
                        float walk_m) {
    float longest_m = STEP_SPACINGS * map->spacing_m;
    for (uint32_t node = map->reached; node < map->count; node++) {
        Vec3 apart = vec3_sub(at, map->at[node]);
        if (vec3_dot(apart, apart) > longest_m * longest_m ||
            walk_m + vec3_length(apart) >= map->walk_m[node])
            continue;
        float through_m = walk_m + step_m(space, at, map->at[node]);
        if (through_m < map->walk_m[node]) {
            map->walk_m[node] = through_m;
            map->parent[node] = (uint16_t)parent;
        }
    }
}

static void offer_links(SearchMap *map, const Space *space, const Agility *agility, uint32_t node) {
    Hop hops[MAX_HOPS];
    size_t count = space_hops_near(space, map->at[node], map->spacing_m, agility, hops, MAX_HOPS);
    for (Hop *hop = hops; hop != hops + count; hop++) {
        space_nearest(space, hop->from, BODY_M, SPACE_LINK_REACH_M, &hop->from);
        space_nearest(space, hop->to, BODY_M, SPACE_LINK_REACH_M, &hop->to);
        float walk_m = map->walk_m[node] + step_m(space, map->at[node], hop->from) +
                       link_cost_m(hop->type, hop->from, hop->to);
        int32_t area = level_area_at(space_level(space), hop->to);
        if (area < 0 || walk_m >= SIM_FAR)
            continue;
        add_area(map, space, (uint32_t)area);
        offer_round(map, space, node, hop->to, walk_m);
    }
}

void search_begin(SearchMap *map, const Space *space, Vec3 origin) {
    space_nearest(space, origin, BODY_M, 4, &origin);
    map->count = map->reached = map->area_count = 0;
    if (level_area_at(space_level(space), origin) < 0)
        return;
    add_node(map, origin);
    map->walk_m[0] = 0;
}

static void swap_nodes(SearchMap *map, uint32_t a, uint32_t b) {
    Vec3 at = map->at[a];
    float walk_m = map->walk_m[a];
    uint16_t parent = map->parent[a];
    map->at[a] = map->at[b];
    map->walk_m[a] = map->walk_m[b];
    map->parent[a] = map->parent[b];
    map->at[b] = at;
    map->walk_m[b] = walk_m;
    map->parent[b] = parent;
}

bool search_reach_next(SearchMap *map, const Space *space, const Agility *agility, float front_m) {
    uint32_t node = map->reached, nearest = node;
    for (uint32_t other = node; other < map->count; other++)
        nearest = map->walk_m[other] < map->walk_m[nearest] ? other : nearest;
    if (node >= map->count || map->walk_m[nearest] > front_m || map->walk_m[nearest] >= SIM_FAR)
        return false;
    swap_nodes(map, map->reached++, nearest);
    int32_t index = level_area_at(space_level(space), map->at[node]);
    if (index < 0)
        return true;
    const LevelArea *area = space_area(space, (uint32_t)index);
    add_area(map, space, (uint32_t)index);
    for (uint32_t i = 0; i < area->neighbour_count; i++)
        add_area(map, space, area->neighbours[i]);
    offer_round(map, space, node, map->at[node], map->walk_m[node]);
    offer_links(map, space, agility, node);
    return true;
}
