// Finds the queries that may have a name, in any letter case, without a walk through them all.
#pragma once

#include "mind/host.h"

enum { QUERY_INDEX_BUCKETS = 2048 };

// Chains of positions in `queries`, in rising order. Each ends with the count of the queries.
typedef struct QueryIndex {
    const QueryDef *const *queries;
    uint32_t first[QUERY_INDEX_BUCKETS], next[];
} QueryIndex;

const QueryIndex *query_index_new(Arena *arena, const QueryDef *const *queries, size_t count);
uint32_t query_index_first(const QueryIndex *index, const char *name);
