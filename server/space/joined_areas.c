// Adds to the areas' neighbours those that links lead to.
#include "base/sort.h"
#include "space/backend.h"

typedef LIST(Sorted) Pairs; // each key is an area over one of its neighbours

static void add_hop(const Level *level, Pairs *pairs, Hop hop) {
    int32_t from = level_area_at(level, hop.from), to = level_area_at(level, hop.to);
    if (from >= 0 && to >= 0 && from != to)
        LIST_PUSH(*pairs, (Sorted){(uint64_t)from << 32 | (uint32_t)to});
}

void level_join_areas(Level *level, const SpaceLink *links, size_t count, const Agility *agility) {
    Pairs pairs = {0};
    for (size_t i = 0; i < count; i++)
        for (int back = 0; back <= !links[i].one_way; back++)
            add_hop(level, &pairs, link_hop(&links[i], back));
    for (size_t i = 0; i < level->hops.count; i++)
        if (link_permits(agility, &level->hops.items[i]))
            add_hop(level, &pairs, level->hops.items[i]);
    if (!pairs.count)
        return;
    for (uint32_t i = 0; i < level->area_count; i++) {
        for (uint32_t j = 0; j < level->areas[i].neighbour_count; j++)
            LIST_PUSH(pairs, (Sorted){(uint64_t)i << 32 | level->areas[i].neighbours[j]});
        level->areas[i].neighbour_count = 0;
    }
    sort_by_key(pairs.items, pairs.count);
    free(level->joined_neighbours);
    uint32_t *next = level->joined_neighbours = memory_new(pairs.count, sizeof *next);
    for (size_t i = 0; i < pairs.count; i++) {
        if (i && pairs.items[i].key == pairs.items[i - 1].key)
            continue;
        LevelArea *area = &level->areas[pairs.items[i].key >> 32];
        area->neighbours = area->neighbour_count++ ? area->neighbours : next;
        *next++ = (uint32_t)pairs.items[i].key;
    }
    LIST_FREE(pairs);
}
