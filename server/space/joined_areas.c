// Adds to the areas' neighbours those that links and walkable boxes lead to. What the bake found is
// the level's. What can change is the space's, which copies only the areas that it adds to.
#include "base/sort.h"
#include "space/backend.h"

enum { MOST_SHORES = 64 }; // the areas that one run of walkable boxes can join
#define SHORE_M 0.6f       // beyond a box's side, where the floor that it joins is looked for
#define SHORE_SPACING_M 1.0f
#define STEP_M 0.5f

typedef LIST(Sorted) Pairs; // each key is an area over one of its neighbours

static void add_pair(Pairs *pairs, int32_t from, int32_t to) {
    if (from >= 0 && to >= 0 && from != to)
        LIST_PUSH(*pairs, (Sorted){(uint64_t)from << 32 | (uint32_t)to});
}

static void add_hop(const Level *level, Pairs *pairs, Hop hop) {
    add_pair(pairs, level_area_at(level, hop.from), level_area_at(level, hop.to));
}

static void join(const Level *level, Pairs *pairs, JoinedAreas *joined) {
    joined->areas.count = joined->indices.count = 0;
    sort_by_key(pairs->items, pairs->count);
    for (size_t i = 0, count = pairs->count; i < count; i++) {
        uint32_t index = (uint32_t)(pairs->items[i].key >> 32);
        if (i && pairs->items[i - 1].key >> 32 == index)
            continue;
        for (uint32_t j = 0; j < level->areas[index].neighbour_count; j++)
            add_pair(pairs, (int32_t)index, (int32_t)level->areas[index].neighbours[j]);
    }
    sort_by_key(pairs->items, pairs->count);
    uint32_t *next = LIST_RESERVE(joined->neighbours, pairs->count + 1);
    for (size_t i = 0; i < pairs->count; i++) {
        uint32_t index = (uint32_t)(pairs->items[i].key >> 32);
        if (i && pairs->items[i].key == pairs->items[i - 1].key)
            continue;
        if (!i || pairs->items[i - 1].key >> 32 != index) {
            LevelArea area = level->areas[index];
            area.neighbours = next;
            area.neighbour_count = 0;
            LIST_PUSH(joined->indices, index);
            LIST_PUSH(joined->areas, area);
        }
        joined->areas.items[joined->areas.count - 1].neighbour_count++;
        *next++ = (uint32_t)pairs->items[i].key;
    }
    LIST_FREE(*pairs);
}

void joined_areas_free(JoinedAreas *joined) {
    LIST_FREE(joined->areas);
    LIST_FREE(joined->indices);
    LIST_FREE(joined->neighbours);
}

void level_join_areas(Level *level, const Agility *agility) {
    ASSERT(!level->joined.areas.count);
    Pairs pairs = {0};
    level->agility = *agility;
    for (size_t i = 0; i < level->hops.count; i++)
        if (link_permits(agility, &level->hops.items[i]))
            add_hop(level, &pairs, level->hops.items[i]);
    join(level, &pairs, &level->joined);
    for (size_t i = 0; i < level->joined.areas.count; i++)
        level->areas[level->joined.indices.items[i]] = level->joined.areas.items[i];
}

// The boxes that lead one to another, and the areas round them.
typedef struct {
    const Space *space;
    Agility agility;
    int32_t shores[MOST_SHORES];
    uint32_t count;
} Bridge;

static void add_shore(Bridge *bridge, Vec3 edge, Vec3 at) {
    const Space *space = bridge->space;
    int32_t area = level_area_at(space->level, at);
    for (uint32_t i = 0; i < bridge->count; i++)
        area = bridge->shores[i] == area ? -1 : area;
    if (area < 0 || bridge->count == MOST_SHORES)
        return;
    Vec3 floor;
    if (!space->level->has_storeys ||
        (space_floor(space, at, false, &floor) &&
         fabsf(floor.z - at.z) <= maths_max(STEP_M, bridge->agility.up_m) &&
         space->level->backend->sight(space->level, vec3_raise(edge, 1.5f), vec3_raise(floor, 1.5f),
                                      NULL)))
        bridge->shores[bridge->count++] = area;
}

static void add_shores(Bridge *bridge, const Obstacle *deck) {
    Box box = deck->footprint;
    const Vec2 corners[] = {{box.low.x, box.low.y},
                            {box.high.x, box.low.y},
                            {box.high.x, box.high.y},
                            {box.low.x, box.high.y}};
    for (int side = 0; side < 4; side++) {
        Vec2 way = vec2_sub(corners[(side + 1) % 4], corners[side]);
        Vec2 out = vec2_unit((Vec2){way.y, -way.x});
        int count = 1 + maths_floor(maths_min(vec2_length(way) / SHORE_SPACING_M, MOST_SHORES));
        for (int i = 0; i < count * (bridge->agility.across_m > SHORE_M ? 2 : 1); i++) {
            Vec3 edge = vec3_shift((Vec3){corners[side].x, corners[side].y, box.high.z},
                                   vec2_scale(way, ((float)(i % count) + 0.5f) / (float)count));
            Vec3 at =
                vec3_shift(edge, vec2_scale(out, i < count ? SHORE_M : bridge->agility.across_m));
            add_shore(bridge, obstacle_turn(deck, edge, 1), obstacle_turn(deck, at, 1));
        }
    }
}

static void add_bridges(const Space *space, Pairs *pairs) {
    const Obstacles *obstacles = &space->obstacles;
    const Obstacle *all = obstacles->all.items;
    bool *met = memory_new(obstacles->all.count, sizeof *met);
    uint32_t *waiting = memory_new(obstacles->all.count, sizeof *waiting);
    for (uint32_t first = 0; first < obstacles->all.count; first++) {
        if (!all[first].given.walkable || met[first])
            continue;
        Bridge bridge = {space, space->level->has_storeys ? space->level->agility : (Agility){0}};
        met[waiting[0] = first] = true;
        for (size_t count = 1; count;) {
            const Obstacle *deck = &all[waiting[--count]];
            Box near = box_widened(deck->extent, maths_max(bridge.agility.across_m, SHORE_M / 2));
            add_shores(&bridge, deck);
            ObstacleWalk walk = obstacles_near(obstacles, near.low, near.high, 0);
            for (const Obstacle *other; (other = obstacles_next(&walk));)
                if (other->given.walkable && !met[other - all] &&
                    boxes_touch(near, other->extent) &&
                    (!space->level->has_storeys || fabsf(other->extent.high.z - near.high.z) <=
                                                       maths_max(STEP_M, bridge.agility.up_m)))
                    met[waiting[count++] = (uint32_t)(other - all)] = true;
        }
        for (uint32_t i = 0; i < bridge.count * bridge.count; i++)
            add_pair(pairs, bridge.shores[i / bridge.count], bridge.shores[i % bridge.count]);
    }
    free(met);
    free(waiting);
}

void space_join_areas(Space *space) {
    Pairs pairs = {0};
    for (size_t i = 0; i < space->links.count; i++)
        for (int back = 0; back <= !space->links.items[i].one_way; back++)
            add_hop(space->level, &pairs, link_hop(&space->links.items[i], back));
    if (space->obstacles.top_count)
        add_bridges(space, &pairs);
    join(space->level, &pairs, &space->joined);
}

const LevelArea *space_area(const Space *space, uint32_t index) {
    const uint32_t *indices = space->joined.indices.items;
    size_t low = 0, high = space->joined.indices.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (indices[middle] == index)
            return &space->joined.areas.items[middle];
        if (indices[middle] < index)
            low = middle + 1;
        else
            high = middle;
    }
    return level_area(space->level, index);
}
