// One bit for each cell of a grid, set where it is blocked. A rotated copy lets a column be read a
// word at a time, just as a row is. A blocked border spares scans from checking bounds.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// A read starts within a byte, so only this many of its bits are sure to be cells.
enum { BITS_READ = 56, BITS_BORDER = 64 };

// Lines -1 to `lines` and places -BITS_BORDER to `length` + BITS_BORDER may be read.
typedef struct {
    uint8_t *memory;
    uint8_t *origin; // of line 0, place 0
    ptrdiff_t stride;
    int length, lines;
} Bits;

typedef struct {
    Bits rows, columns;
} BitGrid;

// From `x0` up to but not including `x1`, and the same for y.
typedef struct {
    int x0, y0, x1, y1;
} CellRect;

// Bit 0 is place `at`, and higher bits follow it.
static inline uint64_t bits_from(const uint8_t *line, int at) {
    uint64_t word;
    memcpy(&word, line + (at >> 3), sizeof word);
    return word >> (at & 7);
}

// Bit 63 is place `at`, and lower bits come before it.
static inline uint64_t bits_until(const uint8_t *line, int at) {
    uint64_t word;
    memcpy(&word, line + (at >> 3) - 7, sizeof word);
    return word << (7 - (at & 7));
}

static inline uint8_t *bits_line(const Bits *bits, int line) {
    return bits->origin + line * bits->stride;
}

static inline bool bits_get(const Bits *bits, int at, int line) {
    return bits_line(bits, line)[at >> 3] >> (at & 7) & 1;
}

// Safe for any cell: all outside is blocked.
static inline bool bits_blocked(const Bits *bits, int at, int line) {
    return (unsigned)at >= (unsigned)bits->length || (unsigned)line >= (unsigned)bits->lines ||
           bits_get(bits, at, line);
}

// The first set place from `first` to `last`; more than `last` if there is none.
static inline int bits_find(const uint8_t *line, int first, int last) {
    for (; first <= last; first += BITS_READ) {
        uint64_t word = bits_from(line, first);
        if (word) {
            return first + __builtin_ctzll(word);
        }
    }
    return first;
}

void bits_init(Bits *bits, int length, int lines, bool set);
void bits_free(Bits *bits);
void bits_fill(Bits *bits, int first, int last, int line, bool set);
// The side, up to `most`, of the largest free square that holds a place; 0 if that is set. The
// place may be one outside the grid. `sides` is room to work in, for twice `most`.
int bits_widest_square(const Bits *bits, int at, int line, int most, int *sides);

// A bit is set for each cell whose value's bit is set in `kinds`.
void bitgrid_from_cells(BitGrid *grid, const uint8_t *cells, int width, int height, unsigned kinds);
// A copy in which a cell is blocked unless the square of `span` cells a side that it starts is
// free.
void bitgrid_erode(BitGrid *grid, const BitGrid *from, int span);
void bitgrid_free(BitGrid *grid);
// The rectangle must lie inside the grid.
void bitgrid_fill(BitGrid *grid, CellRect rect, bool blocked);
// Undoes blocking it, given the grid as it was.
void bitgrid_restore(BitGrid *grid, CellRect rect, const BitGrid *from);
