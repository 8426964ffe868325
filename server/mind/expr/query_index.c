#include "mind/expr/query_index.h"

static uint32_t bucket_of(const char *name) {
    uint32_t hash = 0;
    for (; *name; name++)
        hash = hash * 31 + ((uint8_t)*name | ('a' ^ 'A'));
    return hash % QUERY_INDEX_BUCKETS;
}

const QueryIndex *query_index_new(Arena *arena, const QueryDef *const *queries, size_t count) {
    QueryIndex *index = arena_alloc(arena, sizeof *index + count * sizeof *index->next);
    index->queries = queries;
    for (size_t i = 0; i < QUERY_INDEX_BUCKETS; i++)
        index->first[i] = (uint32_t)count;
    for (uint32_t i = (uint32_t)count; i-- > 0;) {
        uint32_t *first = &index->first[bucket_of(queries[i]->name)];
        index->next[i] = *first;
        *first = i;
    }
    return index;
}

uint32_t query_index_first(const QueryIndex *index, const char *name) {
    return index->first[bucket_of(name)];
}
