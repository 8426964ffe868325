// Searching together. Those of a faction who have lost the same subject share one map (map.h), and
// each is given a goal on it. docs/searching.md is the manual.
#pragma once

#include "features/features.h"
#include "features/search/map.h"

enum { SEARCH_MAX_MAPS = 64 };

typedef struct {
    const Expr *subject, *speed;
    float after_s, spacing_m;
    uint32_t offset; // of its Searcher
    Where where;
} SearchKind;

// NULL in a world where no kind searches.
typedef struct {
    int32_t count;
    uint32_t offset; // of the maps, in the world's row
} SearchMaps;

#define SEARCHER_STATE(FIELD, ARRAY) \
    FIELD(handle, subject, 0) /* these two as of its last think */ \
    FIELD(f32, speed_mps, 0) \
    FIELD(u8, map, 0)                      /* 1 + its index, or 0 */ \
    FIELD(u16, goal, SEARCH_MAX_NODES + 1) /* 1 + a node, or 0 */ \
    FIELD(vec3, at, 0)                     /* of that node */ \
    FIELD(tick, gives_up_at, 0)
STATE_STRUCT(Searcher, SEARCHER_STATE);

// NULL for a kind that does not search.
static inline Searcher *searcher_of(const Beliefs *self) {
    const SearchKind *rules = self->kind->features[FEATURE_search];
    return rules ? ROW_AT(Searcher, self->mind.row, rules->offset) : NULL;
}

// Serial: brings the maps, and the searchers' goals, up to date.
void search_update(World *world);
