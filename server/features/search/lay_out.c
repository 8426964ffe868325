// The nodes of a search's map, and the walks between them.
#include "features/search/map.h"
#include "features/spots/doorways.h"

enum { MAX_AREAS = 256, MAX_CELLS_ACROSS = 64 };
static const float KNEE_M = 0.6f, BODY_M = 0.3f;
static const float LINK_SPACINGS = 1.6f; // a little over a diagonal
static const float DETOUR = 3;           // round something that stands within one area

typedef struct {
    const Space *space;
    const Level *level;
    float spacing_m;
    Vec3 at[SEARCH_MAX_NODES];
    uint32_t areas[SEARCH_MAX_NODES];
    uint32_t count;
} Nodes;

static void add_node(Nodes *nodes, Vec3 at, uint32_t area) {
    if (nodes->count == SEARCH_MAX_NODES)
        return;
    nodes->at[nodes->count] = at;
    nodes->areas[nodes->count++] = area;
}

// Its middle or, so that no corridor falls between cells, one of its quarters.
static void add_cell(Nodes *nodes, Vec3 middle, uint32_t area) {
    static const Vec2 tries[] = {{0, 0}, {-1, -1}, {1, 1}, {-1, 1}, {1, -1}};
    for (size_t i = 0; i < COUNT_OF(tries); i++) {
        Vec3 at = vec3_shift(middle, vec2_scale(tries[i], nodes->spacing_m / 4));
        if (space_nearest(nodes->space, at, BODY_M, BODY_M / 2, &at) &&
            level_area_at(nodes->level, at) == (int32_t)area) {
            add_node(nodes, at, area);
            return;
        }
    }
}

static void add_area(Nodes *nodes, uint32_t index) {
    const LevelArea *area = level_area(nodes->level, index);
    Doorway doorways[MAX_DOORWAYS];
    uint32_t steps = 0, count = doorways_find(nodes->space, area->centre, doorways, &steps);
    for (uint32_t i = 0; i < count; i++)
        add_node(
            nodes,
            vec3_shift(doorways[i].at, vec2_scale(vec2_heading(doorways[i].facing_deg), -0.2f)),
            index);
    Vec3 size = vec3_sub(area->bounds.high, area->bounds.low);
    int32_t columns = maths_round(maths_clamp(size.x / nodes->spacing_m, 1, MAX_CELLS_ACROSS));
    int32_t rows = maths_round(maths_clamp(size.y / nodes->spacing_m, 1, MAX_CELLS_ACROSS));
    for (int32_t row = 0; row < rows; row++)
        for (int32_t column = 0; column < columns; column++)
            add_cell(nodes,
                     (Vec3){area->bounds.low.x + size.x * ((float)column + 0.5f) / (float)columns,
                            area->bounds.low.y + size.y * ((float)row + 0.5f) / (float)rows,
                            area->centre.z},
                     index);
}

static bool is_among(const uint32_t *items, uint32_t count, uint32_t item) {
    for (uint32_t i = 0; i < count; i++)
        if (items[i] == item)
            return true;
    return false;
}

// Area by area, outwards, until there is no more room.
static void add_areas(Nodes *nodes, uint32_t first) {
    uint32_t queue[MAX_AREAS] = {first}, count = 1;
    for (uint32_t next = 0; next < count && nodes->count < SEARCH_MAX_NODES; next++) {
        const LevelArea *area = space_area(nodes->space, queue[next]);
        add_area(nodes, queue[next]);
        for (uint32_t i = 0; i < area->neighbour_count && count < MAX_AREAS; i++)
            if (!is_among(queue, count, area->neighbours[i]))
                queue[count++] = area->neighbours[i];
    }
}

// The walk between two nodes that lie close together; SIM_FAR if there is none. Doors do not stop
// it.
static float link_m(const Nodes *nodes, uint32_t a, uint32_t b, float straight_m) {
    const LevelArea *area = space_area(nodes->space, nodes->areas[a]);
    bool same = nodes->areas[a] == nodes->areas[b];
    if (!same && !is_among(area->neighbours, area->neighbour_count, nodes->areas[b]))
        return SIM_FAR;
    SpaceHit hit;
    if (space_sight(nodes->space, vec3_raise(nodes->at[a], KNEE_M),
                    vec3_raise(nodes->at[b], KNEE_M), &hit) ||
        hit.obstacle)
        return straight_m;
    return same ? straight_m * DETOUR : SIM_FAR;
}

// Dijkstra's algorithm, which settles the nodes in just the order that the map wants.
static void settle(SearchMap *map, const Nodes *nodes) {
    float walk_m[SEARCH_MAX_NODES], longest_m = LINK_SPACINGS * nodes->spacing_m;
    uint16_t parents[SEARCH_MAX_NODES] = {0}, open[SEARCH_MAX_NODES];
    uint32_t left = nodes->count;
    for (uint32_t i = 0; i < left; i++) {
        walk_m[i] = i ? SIM_FAR : 0;
        open[i] = (uint16_t)i;
    }
    for (uint32_t nearest = 0; left && walk_m[open[nearest]] < SIM_FAR; map->count++) {
        uint32_t node = open[nearest];
        open[nearest] = open[--left];
        map->at[map->count] = nodes->at[node];
        map->walk_m[map->count] = walk_m[node];
        map->parent[map->count] = parents[node];
        nearest = 0;
        for (uint32_t i = 0; i < left; i++) {
            uint32_t other = open[i];
            Vec3 apart = vec3_sub(nodes->at[node], nodes->at[other]);
            bool promising = vec3_dot(apart, apart) <= longest_m * longest_m &&
                             walk_m[node] + vec3_length(apart) < walk_m[other];
            float through_m =
                promising ? walk_m[node] + link_m(nodes, node, other, vec3_length(apart)) : SIM_FAR;
            if (through_m < walk_m[other]) {
                walk_m[other] = through_m;
                parents[other] = map->count;
            }
            nearest = walk_m[other] < walk_m[open[nearest]] ? i : nearest;
        }
    }
}

void search_lay_out(SearchMap *map, const Space *space, Vec3 origin) {
    Nodes nodes = {space, space_level(space), map->spacing_m};
    space_nearest(space, origin, BODY_M, 4, &origin);
    int32_t area = level_area_at(nodes.level, origin);
    map->count = 0;
    if (area < 0)
        return;
    add_node(&nodes, origin, (uint32_t)area);
    add_areas(&nodes, (uint32_t)area);
    settle(map, &nodes);
}
