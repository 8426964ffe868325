// Points in sets that are indexed apart, so that a search for one sort never meets the others.
#pragma once

#include "space/points.h"

typedef struct {
    uint32_t key;   // the caller's
    uint64_t marks; // all that its points were added with
    Points points;
} PointSet;

// Zero to start. The sets are in order of key, and some may be empty.
typedef LIST(PointSet) PointSets;

void point_sets_clear(PointSets *sets);
// Makes the set if there is none.
PointSet *point_sets_get(PointSets *sets, uint32_t key);
void point_sets_add(PointSets *sets, uint32_t key, uint64_t marks, Vec3 at, uint32_t item);
void point_sets_sort(PointSets *sets, float cell_m);
void point_sets_free(PointSets *sets);
