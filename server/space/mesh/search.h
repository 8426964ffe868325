// A* over a space's polygons and hops. It crosses each portal where a straight line to the goal
// would, so its costs are close to those of the path once that is pulled tight.
#pragma once

#include "space/frontier.h"
#include "space/mesh/level.h"

// How a polygon was reached.
typedef struct {
    uint32_t poly, parent; // the start is visit 0
    Vec3 at;
    float cost_m, estimate_m;
    const Hop *by; // NULL on foot
    bool closed;
} Visit;

// Scratch. Zero to start.
typedef struct {
    LIST(Visit) visits;
    // By polygon. It is never cleared: an entry counts only if that visit names the polygon.
    LIST(uint32_t) visit_of;
    Frontier frontier;
} Visits;

typedef struct {
    const MeshSpace *space;
    const SpaceRoute *route;
    SpaceSearch *owner;
    FloorPlace start;
    FloorPlace goal; // it becomes where the search ends
    // If not, `goal` is only the nearest place to the route's, and any as near will do.
    bool whole;
    const uint8_t *islands; // their flags, or NULL if they have not been surveyed yet
    uint32_t steps, last;   // spent, and the visit that it ends in
} FloorSearch;

// Never SPACE_PATH_BAD_START.
SpacePathStatus mesh_search(Visits *scratch, FloorSearch *search);
void mesh_visits_free(Visits *scratch);
