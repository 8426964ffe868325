#include "space/grid/bits.h"

#include "base/arena.h"

#include <stdlib.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "bits.h reads bytes as little-endian words"
#endif

enum { BORDER_BYTES = BITS_BORDER / 8 + 8 };

static size_t size_of(const Bits *bits) {
    return (size_t)bits->stride * (size_t)(bits->lines + 2) + BORDER_BYTES;
}

void bits_init(Bits *bits, int length, int lines, bool set) {
    // The border after one line is also the border before the next.
    *bits = (Bits){.stride = (length + 7) / 8 + BORDER_BYTES, .length = length, .lines = lines};
    bits->memory = memory_new(size_of(bits), 1);
    bits->origin = bits->memory + bits->stride + BORDER_BYTES;
    if (set) {
        memset(bits->memory, 0xff, size_of(bits));
    }
}

void bits_free(Bits *bits) {
    free(bits->memory);
    *bits = (Bits){0};
}

void bits_fill(Bits *bits, int first, int last, int line, bool set) {
    uint8_t *bytes = bits_line(bits, line);
    for (int i = first >> 3; i <= last >> 3; i++) {
        unsigned mask = i == first >> 3 ? 0xffu << (first & 7) : 0xffu;
        mask &= i == last >> 3 ? 0xffu >> (7 - (last & 7)) : 0xffu;
        bytes[i] = (uint8_t)(set ? bytes[i] | mask : bytes[i] & ~mask);
    }
}

static inline void clear_cell(BitGrid *grid, int x, int y) {
    bits_line(&grid->rows, y)[x >> 3] &= (uint8_t) ~(1u << (x & 7));
    bits_line(&grid->columns, x)[y >> 3] &= (uint8_t) ~(1u << (y & 7));
}

void bitgrid_from_cells(BitGrid *grid, const uint8_t *cells, int width, int height,
                        unsigned kinds) {
    bits_init(&grid->rows, width, height, true);
    bits_init(&grid->columns, height, width, true);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            if (!(kinds >> *cells++ & 1)) {
                clear_cell(grid, x, y);
            }
        }
    }
}

// The places from `at` whose squares are blocked. A span of up to 32 leaves 24 of them right.
static uint64_t eroded(const Bits *from, int at, int line, int span) {
    if (line + span > from->lines) {
        return UINT64_MAX;
    }
    uint64_t across = 0, square = 0;
    for (int i = 0; i < span; i++) {
        across |= bits_from(bits_line(from, line + i), at);
    }
    for (int i = 0; i < span; i++) {
        square |= across >> i;
    }
    return square;
}

static void erode(Bits *bits, const Bits *from, int span) {
    bits_init(bits, from->length, from->lines, true);
    for (int line = 0; line < from->lines; line++) {
        for (int at = 0; at < from->length; at += 24) {
            uint64_t word = eroded(from, at, line, span);
            memcpy(bits_line(bits, line) + at / 8, &word, 3);
        }
    }
}

void bitgrid_erode(BitGrid *grid, const BitGrid *from, int span) {
    erode(&grid->rows, &from->rows, span);
    erode(&grid->columns, &from->columns, span);
}

void bitgrid_free(BitGrid *grid) {
    bits_free(&grid->rows);
    bits_free(&grid->columns);
}

void bitgrid_fill(BitGrid *grid, CellRect rect, bool blocked) {
    if (rect.x0 >= rect.x1 || rect.y0 >= rect.y1) {
        return;
    }
    for (int y = rect.y0; y < rect.y1; y++) {
        bits_fill(&grid->rows, rect.x0, rect.x1 - 1, y, blocked);
    }
    for (int x = rect.x0; x < rect.x1; x++) {
        bits_fill(&grid->columns, rect.y0, rect.y1 - 1, x, blocked);
    }
}

void bitgrid_restore(BitGrid *grid, CellRect rect, const BitGrid *from, int span) {
    for (int y = rect.y0; y < rect.y1; y++) {
        for (int x = rect.x0; x < rect.x1; x++) {
            if (!(eroded(&from->rows, x, y, span) & 1)) {
                clear_cell(grid, x, y);
            }
        }
    }
}
