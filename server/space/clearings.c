#include "space/clearings.h"

#include "base/arena.h"

#include <stdlib.h>

Clearings clearings_new(const uint8_t *cells, int width, int height, Vec2 origin, float cell_m) {
    size_t stride = (size_t)width + 1;
    uint16_t *sums = memory_new(stride * ((size_t)height + 1), sizeof *sums);
    for (uint16_t *row = sums + stride; row <= sums + stride * (size_t)height; row += stride) {
        uint16_t along = 0;
        for (int x = 1; x <= width; x++) {
            along += *cells++ != 0;
            row[x] = (uint16_t)((row - stride)[x] + along);
        }
    }
    return (Clearings){sums, (int)stride, origin, {(float)width, (float)height}, 1 / cell_m};
}

void clearings_free(Clearings *clearings) {
    free(clearings->sums);
    *clearings = (Clearings){0};
}
