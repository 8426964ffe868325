#include "space/point_sets.h"

#include <string.h>

void point_sets_clear(PointSets *sets) {
    for (size_t i = 0; i < sets->count; i++) {
        sets->items[i].marks = 0;
        points_clear(&sets->items[i].points);
    }
}

PointSet *point_sets_get(PointSets *sets, uint32_t key) {
    size_t at = 0;
    while (at < sets->count && sets->items[at].key < key)
        at++;
    if (at == sets->count || sets->items[at].key != key) {
        PointSet *all = LIST_RESERVE(*sets, sets->count + 1);
        memmove(all + at + 1, all + at, (sets->count++ - at) * sizeof *all);
        all[at] = (PointSet){key};
    }
    return &sets->items[at];
}

void point_sets_add(PointSets *sets, uint32_t key, uint64_t marks, Vec3 at, uint32_t item) {
    PointSet *set = point_sets_get(sets, key);
    set->marks |= marks;
    points_add(&set->points, at, item);
}

void point_sets_sort(PointSets *sets, float cell_m) {
    for (size_t i = 0; i < sets->count; i++)
        points_sort(&sets->items[i].points, cell_m);
}

void point_sets_free(PointSets *sets) {
    for (size_t i = 0; i < sets->count; i++)
        points_free(&sets->items[i].points);
    LIST_FREE(*sets);
}
