// Sorting by a key, in place. qsort may call malloc, and orders ties differently on each system.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key; // make it unique
    uint64_t item;
} Sorted;

void sort_by_key(Sorted *items, size_t count);
