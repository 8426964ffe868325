// Who goes where on a map. The work is spread over the ticks of a period: in
// one a map is brought up to date, and in each a few searchers look, and one is given a goal.
#include "features/search/search.h"
#include "sim/perception/beliefs.h"

static const float UPDATE_EVERY_S = 0.2f;
static const float GIVE_UP_S = 8, GIVE_UP_S_PER_M = 2, GIVEN_UP_M = 3;
static const float GOAL_CLEARED = 0.02f;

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
static void work_on(World *world, SearchMap *map, uint32_t number, uint32_t period) {
    Self self;
    for (uint32_t i = (uint32_t)world->clock.now % period; i < map->party_size; i += period) {
        const Kind *subject =
            find_member(world, map, i, &self) ? beliefs_kind(&self.beliefs, map->subject) : NULL;
        if (subject)
            search_look(map, &self, subject);
    }
    for (uint32_t tries = 0; tries < map->party_size; tries++) {
        map->next_pick = (uint8_t)((map->next_pick + 1u) % map->party_size);
        if (find_member(world, map, map->next_pick, &self) &&
            searcher_of(&self.beliefs)->map == number &&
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

static void update_map(World *world, const Muster *muster, float elapsed_s) {
    SearchMap *map = (SearchMap *)world->pool.rows + muster->map - 1;
    Self first = world_self(world, (uint32_t)muster->members->item);
    SearchParty party = {ARENA_NEW(self_scratch(&first), Self, muster->count), muster->count,
                         beliefs_kind(&first.beliefs, map->subject)};
    for (uint32_t i = 0; i < party.count; i++) {
        party.searchers[i] = world_self(world, (uint32_t)muster->members[i].item);
        map->party[i] = party.searchers[i].handle;
    }
    map->party_size = (uint8_t)party.count;
    if (!party.subject)
        return;
    if (!search_has_lost(&first, muster->latest)) {
        converge(map, &party, muster->latest->at);
        return;
    }
    if (muster->latest->sensed_at > map->sighted_at)
        restart(map, &party, muster->latest);
    search_spread(map, &party,
                  searcher_of(&first.beliefs)->speed_mps * world_age_s(world, map->sighted_at),
                  elapsed_s);
}

void search_update(World *world) {
    if (!world->defs->features[FEATURE_search])
        return;
    Tick ticks = defs_ticks(world->defs, UPDATE_EVERY_S);
    uint32_t period = ticks > 1 ? (uint32_t)ticks : 1, phase = (uint32_t)world->clock.now % period;
    Musters musters = !phase || phase < world->pool.count ? search_muster(world) : (Musters){0};
    if (!phase)
        search_share_maps(world, musters);
    for (size_t i = 0; i < musters.count; i++)
        if (musters.items[i].map && (musters.items[i].map - 1) % period == phase)
            update_map(world, &musters.items[i], (float)period / (float)world->defs->rate);
    SearchMap *maps = world->pool.rows;
    for (uint32_t i = 0; i < world->pool.count; i++)
        if (maps[i].reached)
            work_on(world, &maps[i], i + 1, period);
}
