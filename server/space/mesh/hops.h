// Links on a mesh. A hop's `ends` are the polygons, before any cutting, that it leaves and lands
// on.
#pragma once

#include "space/mesh/level.h"

// Puts both ends of a hop on the floor; false if either has none within `range_m`.
bool mesh_fit_hop(const MeshLevel *level, Hop *hop, float range_m);
// A crossing that any body can make.
static inline Crossing mesh_walkway(uint32_t from, uint32_t to) {
    return (Crossing){{from, to}, {.type = LINK_LIFT}};
}
// Sorts hops by the polygon that they leave, as mesh_hops_from needs.
void mesh_sort_hops(Hop *hops, size_t count);
// The first of sorted hops that leaves this polygon or a later one.
const Hop *mesh_hops_from(const Hop *hops, size_t count, uint32_t base);

// The mesh's side of backend.h.
void mesh_links_changed(Space *base);
bool mesh_joined(const Space *space, SpaceSearch *search, const SpaceRoute *route);

// The flags of each island, as islands_survey gives them. Adds to `steps`.
const uint8_t *mesh_survey(const Space *space, SpaceSearch *search, const Agility *agility,
                           uint32_t island, uint32_t *steps);
