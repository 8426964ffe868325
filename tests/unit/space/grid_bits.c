#include "base/random.h"
#include "space/grid/bits.h"
#include "tests/unit/unit.h"

enum { WIDTH = 150, HEIGHT = 75 };

static BitGrid random_grid(Random *random, int blocked) {
    uint8_t cells[WIDTH * HEIGHT] = {0};
    for (int i = 0; i < blocked; i++) {
        cells[random_below(random, WIDTH * HEIGHT)] = 1;
    }
    BitGrid grid;
    bitgrid_from_cells(&grid, cells, WIDTH, HEIGHT, 1u << 1);
    return grid;
}

static bool is_free(const Bits *bits, int x, int y, int side) {
    bool free = x >= 0 && y >= 0 && x + side <= bits->length && y + side <= bits->lines;
    for (int line = y; free && line < y + side; line++) {
        free = bits_find(bits_line(bits, line), x, x + side - 1) >= x + side;
    }
    return free;
}

TEST(erosion_leaves_the_cells_that_start_a_free_square) {
    Random random = random_stream(1, 0);
    for (int span = 1; span <= HEIGHT + 1; span += 1 + span / 8) {
        BitGrid grid = random_grid(&random, 200 / (span * span) + 1), eroded;
        bitgrid_erode(&eroded, &grid, span);
        int wrong = 0;
        for (int y = -1; y <= HEIGHT; y++) {
            for (int x = -1; x <= WIDTH; x++) {
                bool blocked = !is_free(&grid.rows, x, y, span);
                wrong += bits_get(&eroded.rows, x, y) != blocked ||
                         bits_get(&eroded.columns, y, x) != blocked;
            }
        }
        ck_assert_int_eq(wrong, 0);
        bitgrid_free(&eroded);
        bitgrid_free(&grid);
    }
}

static bool some_square_holds(const Bits *bits, int x, int y, int side) {
    for (int i = 0; i < side * side; i++) {
        if (is_free(bits, x - i % side, y - i / side, side)) {
            return true;
        }
    }
    return false;
}

TEST(the_widest_square_holds_the_cell_and_no_wider_one_does) {
    Random random = random_stream(2, 0);
    for (int round = 0; round < 300; round++) {
        BitGrid grid = random_grid(&random, 1 << round % 12);
        int x = (int)random_below(&random, WIDTH + 2) - 1;
        int y = (int)random_below(&random, HEIGHT + 2) - 1;
        int most = 1 + (int)random_below(&random, HEIGHT + 10);
        int side = bits_widest_square(&grid.rows, x, y, most, (int[2 * (HEIGHT + 10)]){0});
        ck_assert(side <= most && (!side || some_square_holds(&grid.rows, x, y, side)));
        ck_assert(side == most || !some_square_holds(&grid.rows, x, y, side + 1));
        bitgrid_free(&grid);
    }
}
