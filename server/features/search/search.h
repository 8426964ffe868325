// Searching together. Those of a faction who have lost the same subject share one map (map.h), and
// each is given a goal on it. docs/searching.md is the manual.
#pragma once

#include "base/sort.h"
#include "features/features.h"
#include "features/search/map.h"

typedef struct {
    const Expr *subject, *speed;
    float after_s, spacing_m;
    uint32_t offset; // of its Searcher
    Where where;
} SearchKind;

#define SEARCHER_STATE(FIELD, ARRAY) \
    FIELD(handle, subject, 0) /* these two as of its last think */ \
    FIELD(f32, speed_mps, 0) \
    FIELD(u32, map, 0)                     /* 1 + its row of the world's pool, or 0 */ \
    FIELD(tick, joined_at, 0)              /* when it was last given that map */ \
    FIELD(u16, goal, SEARCH_MAX_NODES + 1) /* 1 + a node, or 0 */ \
    FIELD(vec3, at, 0)                     /* of that node */ \
    FIELD(tick, gives_up_at, 0)
STATE_STRUCT(Searcher, SEARCHER_STATE);

// NULL for a kind that does not search.
static inline Searcher *searcher_of(const Beliefs *self) {
    const SearchKind *rules = self->kind->features[FEATURE_search];
    return rules ? ROW_AT(Searcher, self->mind.row, rules->offset) : NULL;
}

// Those of one faction who have the same subject in mind, whether or not they have lost it, and
// who share one map. Where there are more than a map holds, they make several parties.
typedef struct {
    Handle subject;
    uint8_t faction;
    uint16_t part;
    const Sorted *members; // their slots, in id order
    uint32_t count;
    const Percept *latest; // the freshest sighting, in this party or in the others for its subject
    uint32_t map;          // as in Searcher
} Muster;

typedef LIST(Muster) Musters;

// muster.c. Serial: the parties as they are now, with the maps that they have. Lasts for the tick.
Musters search_muster(World *world);
// Gives a map to each party in which someone has lost the subject, and frees all the others.
void search_share_maps(World *world, Musters musters);
// Whether a searcher has gone without perceiving its subject for long enough since a sighting.
bool search_has_lost(const Self *self, const Percept *sighting);

// party.c. Serial: brings the maps, and the searchers' goals, up to date.
void search_update(World *world);
