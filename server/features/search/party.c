// Who shares which map, and who goes where on it. The work is spread over the ticks of a period: in
// one a map is brought up to date, and in each a few searchers look, and one is given a goal.
#include "features/search/search.h"
#include "sim/perception/beliefs.h"

static const float UPDATE_EVERY_S = 0.2f;
static const float GIVE_UP_S = 8, GIVE_UP_S_PER_M = 2, GIVEN_UP_M = 3;
static const float GOAL_CLEARED = 0.02f;

// NULL unless it is alive, and remembers the subject that it would search for.
static const Percept *sighting_of(const Self *self) {
    const Searcher *searcher = searcher_of(&self->beliefs);
    return searcher && self_alive(self) ? memory_find(&self->beliefs, searcher->subject) : NULL;
}

static bool has_lost(const Self *self, const Percept *sighting) {
    const SearchKind *rules = self->kind->features[FEATURE_search];
    return sighting && world_age_s(self->world, sighting->sensed_at) >= rules->after_s;
}

// 1 + the index of the faction's map for that subject, or else of a free one; 0 if all are in use.
static uint8_t find_map(SearchMap *maps, int32_t count, const Self *self, Handle subject) {
    int32_t free = -1;
    for (int32_t i = 0; i < count; i++) {
        if (maps[i].subject == subject && maps[i].faction == self->kind->faction)
            return (uint8_t)(i + 1);
        free = free < 0 && !maps[i].subject ? i : free;
    }
    if (free >= 0) {
        maps[free].subject = subject;
        maps[free].faction = self->kind->faction;
    }
    return (uint8_t)(free + 1);
}

static void restart(SearchMap *map, const SearchParty *party, const Percept *sighting) {
    const Self *first = &party->searchers[0];
    map->sighted_at = sighting->sensed_at;
    map->heading =
        vec2_length(sighting->velocity) > 0.3f ? vec2_unit(sighting->velocity) : (Vec2){0, 0};
    map->spacing_m = ((const SearchKind *)first->kind->features[FEATURE_search])->spacing_m;
    search_begin(map, first->space, sighting->at);
    for (uint32_t i = 0; i < party->count; i++)
        searcher_of(&party->searchers[i].beliefs)->goal = 0;
}

// A goal that it cannot get to, as behind a locked door, is crossed off for everyone.
static bool keeps_goal(SearchMap *map, const Self *self, const Searcher *searcher) {
    if (searcher->goal && self->mind.now >= searcher->gives_up_at)
        search_clear_round(map, searcher->at, GIVEN_UP_M);
    return searcher->goal && searcher->goal <= map->reached &&
           map->chance[searcher->goal - 1] > GOAL_CLEARED * map->carried[searcher->goal - 1];
}

// False if that one of the party has gone, or has stopped searching since it was gathered.
static bool find_member(World *world, const SearchMap *map, uint32_t index, Self *self) {
    if (!world_presence(world, map->party[index]))
        return false;
    *self = world_self(world, handle_slot(map->party[index]));
    return searcher_of(&self->beliefs) && self_alive(self);
}

static void give_goal(World *world, SearchMap *map, Self *self) {
    Vec3 goals[SEARCH_MAX_PARTY];
    uint32_t count = 0;
    for (uint32_t i = 0; i < map->party_size; i++) {
        const Presence *other = world_presence(world, map->party[i]);
        const SearchKind *rules = other ? other->kind->features[FEATURE_search] : NULL;
        const Searcher *searcher =
            rules ? ROW_AT(Searcher, world->rows[handle_slot(other->handle)], rules->offset) : NULL;
        if (searcher && searcher->goal && other->handle != self->handle)
            goals[count++] = searcher->at;
    }
    Searcher *searcher = searcher_of(&self->beliefs);
    int32_t node = search_pick(map, &self->beliefs, goals, count);
    searcher->goal = (uint16_t)(node + 1);
    if (node < 0)
        return;
    searcher->at = map->at[node];
    searcher->gives_up_at = world_after(
        world, GIVE_UP_S + GIVE_UP_S_PER_M * vec3_distance(self->pose->at, searcher->at));
}

// Until his turn comes, one whose goal has been cleared walks on towards it.
static void work_on(World *world, SearchMap *map, uint32_t period) {
    Self self;
    for (uint32_t i = (uint32_t)world->clock.now % period; i < map->party_size; i += period) {
        const Kind *subject =
            find_member(world, map, i, &self) ? beliefs_kind(&self.beliefs, map->subject) : NULL;
        if (subject)
            search_look(map, &self, subject);
    }
    for (uint32_t tries = 0; tries < map->party_size; tries++) {
        map->next_pick = (uint8_t)((map->next_pick + 1u) % map->party_size);
        if (find_member(world, map, map->next_pick, &self) && searcher_of(&self.beliefs)->map &&
            !keeps_goal(map, &self, searcher_of(&self.beliefs))) {
            give_goal(world, map, &self);
            return;
        }
    }
}

// While one of them has the subject, there is nothing to map, and the rest make for it.
static void converge(SearchMap *map, const SearchParty *party, Vec3 at) {
    map->count = map->reached = 0;
    map->sighted_at = 0;
    for (uint32_t i = 0; i < party->count; i++) {
        Searcher *searcher = searcher_of(&party->searchers[i].beliefs);
        searcher->goal = 1;
        searcher->at = at;
    }
}

// The party is everyone of the faction who has the subject in mind, whether or not they have lost
// it.
static void update_map(World *world, SearchMap *map, float elapsed_s) {
    SearchParty party = {0};
    const Percept *latest = NULL;
    AGENT_EACH(slot, world) {
        const Kind *kind = world->presences[slot].kind;
        if (!kind->features[FEATURE_search] || kind->faction != map->faction ||
            party.count == SEARCH_MAX_PARTY)
            continue;
        Self self = world_self(world, slot);
        const Percept *sighting = sighting_of(&self);
        if (!sighting || sighting->subject != map->subject)
            continue;
        if (!party.searchers)
            party.searchers = ARENA_NEW(self_scratch(&self), Self, SEARCH_MAX_PARTY);
        map->party[party.count] = self.handle;
        party.searchers[party.count++] = self;
        latest = !latest || sighting->sensed_at > latest->sensed_at ? sighting : latest;
    }
    map->party_size = (uint8_t)party.count;
    party.subject = latest ? beliefs_kind(&party.searchers[0].beliefs, map->subject) : NULL;
    if (!party.subject)
        return;
    if (!has_lost(&party.searchers[0], latest)) {
        converge(map, &party, latest->at);
        return;
    }
    if (latest->sensed_at > map->sighted_at)
        restart(map, &party, latest);
    search_spread(map, &party,
                  searcher_of(&party.searchers[0].beliefs)->speed_mps *
                      world_age_s(world, map->sighted_at),
                  elapsed_s);
}

static void join(Self *self, SearchMap *maps, int32_t count) {
    Searcher *searcher = searcher_of(&self->beliefs);
    uint8_t map =
        has_lost(self, sighting_of(self)) ? find_map(maps, count, self, searcher->subject) : 0;
    searcher->goal = map == searcher->map ? searcher->goal : 0;
    searcher->map = map;
    if (map)
        maps[map - 1].used_at = self->mind.now;
}

static void gather_searchers(World *world, SearchMap *maps, int32_t count) {
    AGENT_EACH(slot, world) {
        if (!world->presences[slot].kind->features[FEATURE_search])
            continue;
        Self self = world_self(world, slot);
        join(&self, maps, count);
    }
    for (SearchMap *map = maps; map != maps + count; map++)
        if (map->subject && map->used_at != world->clock.now)
            memset(map, 0, sizeof *map);
}

void search_update(World *world) {
    const SearchMaps *all = world->defs->features[FEATURE_search];
    if (!all)
        return;
    SearchMap *maps = ROW_AT(SearchMap, world->row, all->offset);
    Tick period = defs_ticks(world->defs, UPDATE_EVERY_S),
         phase = period > 1 ? world->clock.now % period : 0;
    if (!phase)
        gather_searchers(world, maps, all->count);
    for (int32_t i = 0; i < all->count; i++) {
        if (maps[i].subject && (period <= 1 || i % period == phase))
            update_map(world, &maps[i], (float)period / (float)world->defs->rate);
        if (maps[i].reached)
            work_on(world, &maps[i], period > 1 ? (uint32_t)period : 1);
    }
}
