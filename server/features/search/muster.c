// Who shares which map. The maps are the rows of the world's pool, so there is one for every
// search.
#include "features/search/search.h"
#include "sim/perception/beliefs.h"
#include "sim/state/effects.h"

enum { RANK_BITS = 24 };
_Static_assert(WORLD_MAX_AGENTS < 1 << RANK_BITS, "a key has room for any agent's rank");

// NULL unless it is alive, and remembers the subject that it would search for.
static const Percept *sighting_of(const Self *self) {
    return self_alive(self) ? memory_find(&self->beliefs, searcher_of(&self->beliefs)->subject)
                            : NULL;
}

bool search_has_lost(const Self *self, const Percept *sighting) {
    const SearchKind *rules = self->kind->features[FEATURE_search];
    return world_age_s(self->world, sighting->sensed_at) >= rules->after_s;
}

static Searcher *searcher_in(const World *world, uint32_t slot) {
    const SearchKind *rules = world->presences[slot].kind->features[FEATURE_search];
    return rules ? ROW_AT(Searcher, world->rows[slot], rules->offset) : NULL;
}

static uint64_t key_of(uint8_t faction, Handle subject, uint32_t rank) {
    return ((uint64_t)faction << 32 | subject) << RANK_BITS | rank;
}

// Adds the parties of those at the head of `members` who have one faction and subject, and returns
// how many those are.
static size_t add_parties(World *world, Musters *musters, const Sorted *members, size_t most) {
    Self first = world_self(world, (uint32_t)members->item);
    const Percept *latest = sighting_of(&first);
    size_t count = 1;
    for (; count < most && members[count].key >> RANK_BITS == members->key >> RANK_BITS; count++) {
        Self self = world_self(world, (uint32_t)members[count].item);
        const Percept *sighting = sighting_of(&self);
        latest = sighting->sensed_at > latest->sensed_at ? sighting : latest;
    }
    for (size_t at = 0; at < count; at += SEARCH_MAX_PARTY) {
        size_t size = count - at < SEARCH_MAX_PARTY ? count - at : SEARCH_MAX_PARTY;
        LIST_PUSH_IN(self_scratch(&first), *musters,
                     (Muster){latest->subject, first.kind->faction,
                              (uint16_t)(at / SEARCH_MAX_PARTY), members + at, (uint32_t)size,
                              latest});
    }
    return count;
}

// The musters are in order of these keys. NULL if the map's party is no more.
static Muster *find_muster(Musters musters, const SearchMap *map) {
    uint64_t wanted = key_of(map->faction, map->subject, map->part);
    for (size_t low = 0, high = musters.count; low < high;) {
        Muster *middle = &musters.items[(low + high) / 2];
        uint64_t key = key_of(middle->faction, middle->subject, middle->part);
        if (key == wanted)
            return middle;
        if (key < wanted)
            low = (low + high) / 2 + 1;
        else
            high = (low + high) / 2;
    }
    return NULL;
}

Musters search_muster(World *world) {
    LIST(Sorted) members = {0};
    AGENT_EACH(slot, world) {
        const Searcher *searcher = searcher_in(world, slot);
        if (!searcher || !searcher->subject)
            continue;
        Self self = world_self(world, slot);
        uint64_t key = key_of(self.kind->faction, searcher->subject, (uint32_t)members.count);
        if (sighting_of(&self))
            LIST_PUSH_IN(self_scratch(&self), members, (Sorted){key, slot});
    }
    sort_by_key(members.items, members.count);
    Musters musters = {0};
    for (size_t at = 0; at < members.count;)
        at += add_parties(world, &musters, members.items + at, members.count - at);
    const SearchMap *maps = world->pool.rows;
    for (uint32_t i = 0; i < world->pool.count; i++) {
        Muster *muster = find_muster(musters, &maps[i]);
        if (muster)
            muster->map = i + 1;
    }
    return musters;
}

// `passed` counts the rows that are known to be in use.
static uint32_t take_map(RowPool *pool, const Muster *muster, uint32_t *passed) {
    while (*passed < pool->count && ((const SearchMap *)pool->rows)[*passed].subject)
        ++*passed;
    if (*passed == pool->count)
        pool_resize(pool, pool->count + 1, sizeof(SearchMap));
    SearchMap *map = (SearchMap *)pool->rows + *passed;
    map->subject = muster->subject;
    map->faction = muster->faction;
    map->part = muster->part;
    return ++*passed;
}

static void join(World *world, Muster *muster, uint32_t slot, uint32_t *passed) {
    Self self = world_self(world, slot);
    if (!search_has_lost(&self, sighting_of(&self)))
        return;
    muster->map = muster->map ? muster->map : take_map(&world->pool, muster, passed);
    ((SearchMap *)world->pool.rows)[muster->map - 1].used_at = world->clock.now;
    Searcher *searcher = searcher_of(&self.beliefs);
    searcher->goal = searcher->map == muster->map ? searcher->goal : 0;
    searcher->map = muster->map;
    searcher->joined_at = world->clock.now;
}

static void free_unused(World *world) {
    AGENT_EACH(slot, world) {
        Searcher *searcher = searcher_in(world, slot);
        if (searcher && searcher->map && searcher->joined_at != world->clock.now)
            searcher->map = searcher->goal = 0;
    }
    SearchMap *maps = world->pool.rows;
    size_t kept = 0;
    for (size_t i = 0; i < world->pool.count; i++) {
        if (maps[i].subject && maps[i].used_at != world->clock.now)
            memset(&maps[i], 0, sizeof *maps);
        kept = maps[i].subject ? i + 1 : kept;
    }
    pool_resize(&world->pool, kept, sizeof *maps);
}

void search_share_maps(World *world, Musters musters) {
    uint32_t passed = 0;
    for (size_t i = 0; i < musters.count; i++)
        for (uint32_t member = 0; member < musters.items[i].count; member++)
            join(world, &musters.items[i], (uint32_t)musters.items[i].members[member].item,
                 &passed);
    free_unused(world);
    const SearchMap *maps = world->pool.rows;
    for (size_t i = 0; i < musters.count; i++) {
        uint32_t map = musters.items[i].map;
        musters.items[i].map = map && map <= world->pool.count && maps[map - 1].subject ? map : 0;
    }
}
