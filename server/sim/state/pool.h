// State of which the world needs more as it gets busier: rows that are laid out by the definitions'
// `pool_layout`. The searches keep their maps here. Its rows mean something only while running
// actions do, so an edited world starts with none.
#pragma once

#include "base/list.h"

#include <string.h>

typedef struct {
    void *rows;
    size_t count, capacity;
} RowPool;

// New rows are zeroed. It may move them all, so it is for serial code.
static inline void pool_resize(RowPool *pool, size_t count, size_t row_size) {
    if (count > pool->count) {
        pool->rows = list_reserve(NULL, pool->rows, &pool->capacity, count, row_size);
        memset((uint8_t *)pool->rows + pool->count * row_size, 0, (count - pool->count) * row_size);
    }
    pool->count = count;
}
