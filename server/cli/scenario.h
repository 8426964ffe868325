// Moving AI's .scen files: trips between cells of a grid.
#pragma once

#include "base/list.h"
#include "space/grid.h"

typedef struct {
    Vec3 from, to;
} Trip;
typedef LIST(Trip) Trips;

// The trips are in the arena. Each row is checked against the grid.
bool scenario_read(Arena *arena, const char *file, const GridPlan *plan, Trips *trips,
                   Error *error);
