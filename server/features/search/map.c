#include "features/search/map.h"

#include "base/sort.h"
#include "features/spots/islands.h"
#include "sim/perception/sense_types.h"
#include "sim/perception/senses_judge.h"
#include "sim/state/ground.h"

static const float HALVES_EVERY_M = 30; // of the walk from the sighting
static const float SLIPS_PAST = 0.5f;   // the share that gets across a stretch in plain view
static const float ONWARD = 0.4f;       // the bias towards the way that it was going
static const float RETURNS_S = 300;     // about how long a cleared node takes to be as likely again
static const float LEAST_WORTH = 0.05f; // of what the front carried there
static const float AT_HAND_M = 1, SET_OUT_M = 6, NEIGHBOURS_M = 4, SPREAD_M = 14;
enum { SHORTLIST = 4 };
enum { MOST_REACHED = 64 }; // in one update: a map of an old sighting takes a few to catch up

static float sight_range_m(const Kind *kind) {
    float range_m = AT_HAND_M;
    for (const Sense *sense = kind->senses; sense != kind->senses + kind->sense_count; sense++)
        range_m = maths_max(range_m, sense->type->hears ? 0 : sense->range_m);
    return range_m;
}

// Whether someone crouching there would be seen, by the searcher's own senses.
static bool sees(const Self *searcher, const Kind *subject, Vec3 at, float range_m) {
    Presence imagined = {
        .kind = subject, .at = at, .top_m = subject->body.crouch_m * 0.9f, .visibility = -1};
    float distance_m = vec3_distance(searcher->pose->at, at);
    return distance_m < AT_HAND_M || (distance_m <= range_m && senses_glimpse(searcher, &imagined));
}

static bool is_looked_at(const SearchParty *party, Vec3 at) {
    for (const Self *searcher = party->searchers; searcher != party->searchers + party->count;
         searcher++)
        if (sees(searcher, party->subject, at, sight_range_m(searcher->kind)))
            return true;
    return false;
}

static bool is_worth_a_look(const SearchMap *map, uint32_t node) {
    return map->chance[node] > LEAST_WORTH * map->carried[node];
}

static void reach(SearchMap *map, const SearchParty *party, uint32_t node) {
    uint32_t parent = map->parent[node];
    float fading = maths_pow(0.5f, (map->walk_m[node] - map->walk_m[parent]) / HALVES_EVERY_M);
    bool watched = is_looked_at(party, map->at[node]);
    bool comes_into_view = watched && node && is_worth_a_look(map, parent);
    map->carried[node] =
        node ? map->carried[parent] * fading * (comes_into_view ? SLIPS_PAST : 1) : 1;
    Vec2 way = vec2_unit(vec3_toward(map->at[0], map->at[node]));
    map->chance[node] =
        watched ? 0 : map->carried[node] * (1 + ONWARD * vec2_dot(way, map->heading));
}

void search_spread(SearchMap *map, const SearchParty *party, float front_m, float elapsed_s) {
    for (uint32_t node = 0; node < map->reached; node++)
        map->chance[node] +=
            maths_max(map->carried[node] - map->chance[node], 0) * elapsed_s / RETURNS_S;
    const Space *space = party->searchers[0].space;
    for (int i = 0;
         i < MOST_REACHED && search_reach_next(map, space, &party->subject->body.agility, front_m);
         i++)
        reach(map, party, map->reached - 1u);
}

void search_look(SearchMap *map, const Self *searcher, const Kind *subject) {
    float range_m = sight_range_m(searcher->kind);
    for (uint32_t node = 0; node < map->reached; node++)
        if (is_worth_a_look(map, node) && sees(searcher, subject, map->at[node], range_m))
            map->chance[node] = 0;
}

void search_clear_round(SearchMap *map, Vec3 at, float radius_m) {
    for (uint32_t node = 0; node < map->reached; node++)
        if (vec3_distance(map->at[node], at) <= radius_m)
            map->chance[node] = 0;
}

// What a look there is worth, before the walk: less the nearer it is to where another is going.
static float worth(const SearchMap *map, uint32_t node, const Vec3 *goals, uint32_t goal_count) {
    float value = map->chance[node];
    for (uint32_t i = 0; i < goal_count; i++) {
        Vec3 apart = vec3_sub(goals[i], map->at[node]);
        value *= maths_min(vec3_dot(apart, apart) / (SPREAD_M * SPREAD_M), 1);
    }
    return value;
}

// One look clears a node's neighbours too, so a room counts for more than a corner.
static float company(const SearchMap *map, uint32_t node) {
    float sum = 0;
    for (uint32_t other = 0; other < map->reached; other++)
        sum += vec3_distance(map->at[node], map->at[other]) < NEIGHBOURS_M ? map->chance[other] : 0;
    return sqrtf(sum / map->chance[node]);
}

int32_t search_pick(const SearchMap *map, Beliefs *searcher, const Vec3 *goals,
                    uint32_t goal_count) {
    Sorted order[SEARCH_MAX_NODES];
    Vec3 from = searcher->pose->at, tried[SHORTLIST];
    uint32_t count = 0, tries = 0;
    KnownIslands islands = {level_island(searcher->defs->level, from)};
    for (uint32_t node = 0; node < map->reached; node++)
        if (is_worth_a_look(map, node))
            order[count++] = (Sorted){
                sort_float_key(-value_finite(worth(map, node, goals, goal_count) /
                                             (SET_OUT_M + vec3_distance(from, map->at[node]))),
                               node),
                node};
    sort_by_key(order, count);
    int32_t best = -1;
    float most = 0;
    // Paths are dear, so only a few are searched, and no two of those to the same corner.
    for (uint32_t i = 0; i < count && tries < SHORTLIST; i++) {
        uint32_t node = (uint32_t)order[i].item, near = 0;
        while (near < tries && vec3_distance(tried[near], map->at[node]) >= NEIGHBOURS_M)
            near++;
        if (near < tries || islands_cut_off(searcher, &islands, map->at[node]))
            continue;
        tried[tries++] = map->at[node];
        float gain = worth(map, node, goals, goal_count) * company(map, node);
        if (gain / (SET_OUT_M + vec3_distance(from, map->at[node])) <= most)
            continue;
        SpacePath path;
        self_path(searcher, from, map->at[node], &path);
        float value =
            gain / (SET_OUT_M + (path.status == SPACE_PATH_FOUND ? path.length_m : SIM_FAR));
        best = value > most ? (int32_t)node : best;
        most = maths_max(most, value);
    }
    return best;
}
