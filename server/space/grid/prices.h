// What a grid's marked cells cost to cross.
#pragma once

#include "space/grid/cells.h"

// Safe for any cell, and with no prices.
static inline float grid_price(const GridSpace *space, const float *prices, int x, int y) {
    const GridPlan *plan = &grid_of(&space->space)->plan;
    return prices && space->marks && grid_holds(plan, x, y)
               ? price_of(prices, space->marks[y * plan->width + x])
               : 1;
}

// In cells, or INFINITY if the line enters a forbidden one.
double grid_line_price(const GridSpace *space, GridPoint from, GridPoint to, const float *prices);
// The grid's side of space_line_cost.
float grid_line_cost(const Space *space, Vec3 from, Vec3 to, const float *prices);
