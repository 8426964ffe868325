#include "space/grid/prices.h"

// The share of a line that is gone when it leaves a row or a column.
static double leaves_at(double from, double way, int cell) {
    return way == 0 ? INFINITY : (cell + (way > 0) - from) / way;
}

double grid_line_price(const GridSpace *space, GridPoint from, GridPoint to, const float *prices) {
    GridPoint way = {to.x - from.x, to.y - from.y};
    Cell cell = grid_cell(from);
    float before = grid_price(space, prices, cell.x, cell.y);
    double sum = 0;
    for (double gone = 0; gone < 1;) {
        double across = leaves_at(from.x, way.x, cell.x), down = leaves_at(from.y, way.y, cell.y);
        double until = grid_min(grid_min(across, down), 1);
        float price = grid_price(space, prices, cell.x, cell.y);
        if (price_forbids(before, price))
            return INFINITY;
        sum += (until - gone) * price;
        before = price;
        gone = until;
        if (across < down)
            cell.x += way.x > 0 ? 1 : -1;
        else
            cell.y += way.y > 0 ? 1 : -1;
    }
    return sum * sqrt(grid_distance2(from, to));
}

float grid_line_cost(const Space *space, Vec3 from, Vec3 to, const float *prices) {
    const GridLevel *grid = grid_of(space);
    return (float)(grid_line_price((const GridSpace *)space, grid_from_world(grid, from),
                                   grid_from_world(grid, to), prices) *
                   grid->plan.cell_m);
}
