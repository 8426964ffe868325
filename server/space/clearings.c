#include "space/clearings.h"

#include "base/arena.h"

#include <stdlib.h>

// A large level is summed in blocks of cells, so that the table stays in the cache.
static int block_side(int width, int height) {
    enum { FEW_CELLS = 100000 };
    return width * height > 4 * FEW_CELLS ? 4 : width * height > FEW_CELLS ? 2 : 1;
}

static bool is_floor(const uint8_t *cells, int width, int side) {
    uint8_t any = 0;
    for (int y = 0; y < side; y++, cells += width)
        for (int x = 0; x < side; x++)
            any |= cells[x];
    return !any;
}

Clearings clearings_new(const uint8_t *cells, int width, int height, Vec2 origin, float cell_m) {
    int side = block_side(width, height), columns = width / side, rows = height / side;
    size_t stride = (size_t)columns + 1;
    uint16_t *sums = memory_new(stride * ((size_t)rows + 1), sizeof *sums), *row = sums;
    for (int y = 0; y < rows; y++, row += stride) {
        uint16_t along = 0;
        for (int x = 0; x < columns; x++) {
            along += !is_floor(cells + ((size_t)y * (size_t)width + (size_t)x) * (size_t)side,
                               width, side);
            row[stride + (size_t)x + 1] = (uint16_t)(row[x + 1] + along);
        }
    }
    return (Clearings){sums,
                       (int)stride,
                       vec2_scale(origin, 1 / (float)side),
                       {(float)columns, (float)rows},
                       1 / (cell_m * (float)side)};
}

void clearings_free(Clearings *clearings) {
    free(clearings->sums);
    *clearings = (Clearings){0};
}
