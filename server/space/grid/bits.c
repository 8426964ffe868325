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

// The bits from `at`, which may lie anywhere past the grid's start.
static uint64_t read_beyond(const Bits *bits, int at, int line) {
    return at < bits->length && line < bits->lines ? bits_from(bits_line(bits, line), at)
                                                   : UINT64_MAX;
}

// Each cell stands for a square of some size, and afterwards for one `by` cells larger. That is
// four of the old squares, so `by` is at most their size.
static void widen_squares(Bits *bits, int by) {
    for (int line = 0; line < bits->lines; line++) {
        for (int at = 0; at < bits->length; at += BITS_READ) {
            uint64_t word = read_beyond(bits, at, line) | read_beyond(bits, at + by, line) |
                            read_beyond(bits, at, line + by) |
                            read_beyond(bits, at + by, line + by);
            memcpy(bits_line(bits, line) + at / 8, &word, BITS_READ / 8);
        }
    }
}

static void erode(Bits *bits, const Bits *from, int span) {
    bits_init(bits, from->length, from->lines, false);
    memcpy(bits->memory, from->memory, size_of(bits));
    for (int size = 1; size < span; size *= 2) {
        widen_squares(bits, size < span - size ? size : span - size);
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

void bitgrid_restore(BitGrid *grid, CellRect rect, const BitGrid *from) {
    for (int y = rect.y0; y < rect.y1; y++) {
        for (int x = rect.x0; x < rect.x1; x++) {
            if (!bits_get(&from->rows, x, y)) {
                clear_cell(grid, x, y);
            }
        }
    }
}

int bits_widest_square(const Bits *bits, int at, int line, int most, int *sides) {
    int first = at < most ? 0 : at - most + 1, widest = 0;
    int end = at + most < bits->length ? at + most : bits->length;
    // For each place in the last line, the side of the largest free square that ends there.
    memset(sides, 0, (size_t)(end - first) * sizeof *sides);
    for (int y = line < most ? 0 : line - most + 1; y < line + most && y < bits->lines; y++) {
        for (int x = first, diagonal = 0, left = 0; x < end; x++) {
            int above = sides[x - first], least = above < left ? above : left;
            least = diagonal < least ? diagonal : least;
            left = sides[x - first] = bits_get(bits, x, y) ? 0 : least + (least < most);
            diagonal = above;
            if (left > widest && x >= at && y >= line && x - at < left && y - line < left) {
                widest = left;
            }
        }
    }
    return widest;
}
