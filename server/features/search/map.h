// A map of where a lost subject could have got to. It is made from the level and one sighting, and
// cleared by what searchers look at, so it holds nothing but their beliefs.
//
// Its nodes lie on a lattice round the sighting. A front moves out at the subject's speed, and
// those that it has reached are in order of the walk from there, each with the node before it on
// that walk as its parent. The front carries a likelihood from parent to child; less of it gets
// past a node that is being watched.
#pragma once

#include "sim/state/world.h"

enum { SEARCH_MAX_NODES = 768, SEARCH_MAX_AREAS = 256, SEARCH_MAX_PARTY = 64 };

#define SEARCH_MAP_STATE(FIELD, ARRAY) \
    FIELD(handle, subject, 0) /* none if the map is free */ \
    FIELD(u8, faction, 0) \
    FIELD(u16, part, 0) /* which of the faction's parties for that subject it serves */ \
    FIELD(tick, sighted_at, 0) \
    FIELD(tick, used_at, 0) \
    FIELD(vec2, heading, 0) /* of the subject at the sighting; zero if it stood still */ \
    FIELD(f32, spacing_m, 0) \
    FIELD(u8, party_size, SEARCH_MAX_PARTY + 1) \
    FIELD(u8, next_pick, SEARCH_MAX_PARTY) /* who is next to be asked whether he needs a goal */ \
    ARRAY(handle, party, SEARCH_MAX_PARTY, 0) \
    FIELD(u16, area_count, SEARCH_MAX_AREAS + 1) \
    ARRAY(u32, areas, SEARCH_MAX_AREAS, 0) /* those that have been given their nodes */ \
    FIELD(u16, count, SEARCH_MAX_NODES + 1) \
    FIELD(u16, reached, SEARCH_MAX_NODES + 1) /* how many nodes the front has passed */ \
    ARRAY(vec3, at, SEARCH_MAX_NODES, 0) \
    ARRAY(f32, walk_m, SEARCH_MAX_NODES, 0) \
    ARRAY(f32, carried, SEARCH_MAX_NODES, 0) \
    ARRAY(f32, chance, SEARCH_MAX_NODES, 0) \
    ARRAY(u16, parent, SEARCH_MAX_NODES, SEARCH_MAX_NODES)
STATE_STRUCT(SearchMap, SEARCH_MAP_STATE);

// Those who share a map, for one update.
typedef struct {
    Self *searchers;
    uint32_t count;
    const Kind *subject;
} SearchParty;

// Leaves the map with one node, which has yet to be reached.
void search_begin(SearchMap *map, const Space *space, Vec3 origin);
// Makes the nearest open node the last of those reached. False if none is within `front_m`.
bool search_reach_next(SearchMap *map, const Space *space, const Agility *agility, float front_m);
// Moves the front out to that distance, and lets what was cleared grow likely again.
void search_spread(SearchMap *map, const SearchParty *party, float front_m, float elapsed_s);
// Clears what one searcher sees.
void search_look(SearchMap *map, const Self *searcher, const Kind *subject);
void search_clear_round(SearchMap *map, Vec3 at, float radius_m);
// The node that is most worth this one's walk, away from the others' goals; -1 if there is none.
int32_t search_pick(const SearchMap *map, Beliefs *searcher, const Vec3 *goals,
                    uint32_t goal_count);
