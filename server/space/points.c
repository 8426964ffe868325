#include "space/points.h"

#include "space/nearest.h"

#include <string.h>

static void choose_cells(Points *points, float cell_m) {
    Vec2 low = vec3_flat(points->added.items[0].at), high = low;
    for (size_t i = 1; i < points->added.count; i++) {
        Vec3 at = points->added.items[i].at;
        low = (Vec2){maths_min(at.x, low.x), maths_min(at.y, low.y)};
        high = (Vec2){maths_max(at.x, high.x), maths_max(at.y, high.y)};
    }
    float width = maths_clamp(high.x - low.x, 0, 1e9f);
    float height = maths_clamp(high.y - low.y, 0, 1e9f);
    float most = 4 * (float)points->added.count + 256;
    cell_m = maths_clamp(cell_m, 0.01f, 1e9f);
    while ((width / cell_m + 1) * (height / cell_m + 1) > most) {
        cell_m *= 1.25f;
    }
    points->origin = low;
    points->per_m = 1 / cell_m;
    points->columns = (int)(width / cell_m) + 1;
    points->rows = (int)(height / cell_m) + 1;
}

static inline size_t cell_of(const Points *points, Vec3 at) {
    int column = points_cell(at.x - points->origin.x, points->per_m, points->columns);
    int row = points_cell(at.y - points->origin.y, points->per_m, points->rows);
    return (size_t)row * (size_t)points->columns + (size_t)column;
}

void points_sort(Points *points, float cell_m) {
    size_t count = points->added.count;
    points->sorted.count = count;
    points->packed = false;
    if (count == 0) {
        return;
    }
    choose_cells(points, cell_m);
    size_t cells = (size_t)points->columns * (size_t)points->rows;
    LIST_RESERVE(points->sorted, count);
    LIST_RESERVE(points->starts, 4 * count + 512 > cells ? 4 * count + 513 : cells + 1);
    uint32_t *starts = points->starts.items;
    const Point *added = points->added.items;
    memset(starts, 0, (cells + 1) * sizeof *starts);
    uint32_t *homes = LIST_RESERVE(points->cells, count);
    const Points layout = *points; // a copy, which the stores cannot alias
    for (size_t i = 0; i < count; i++) {
        homes[i] = (uint32_t)cell_of(&layout, added[i].at);
        starts[homes[i]]++;
    }
    uint32_t total = 0, fullest = 0;
    for (size_t i = 0; i <= cells; i++) {
        fullest = starts[i] > fullest ? starts[i] : fullest;
        total += starts[i];
        starts[i] = total;
    }
    // Each cell fills from its end, which leaves its start behind.
    for (size_t i = count; i-- > 0;) {
        points->sorted.items[--starts[homes[i]]] = added[i];
    }
    points->packed = fullest > NEAREST_PACKED;
    for (size_t i = 0; points->packed && i < cells; i++) {
        nearest_lay_out(points->sorted.items + starts[i], starts[i + 1] - starts[i]);
    }
}

void points_free(Points *points) {
    LIST_FREE(points->added);
    LIST_FREE(points->sorted);
    LIST_FREE(points->starts);
    LIST_FREE(points->cells);
}
