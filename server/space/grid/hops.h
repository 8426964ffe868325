// Links on a grid: those that are placed, and vaults over low cover.
#pragma once

#include "space/grid/cells.h"

// The grid's side of backend.h.
void grid_links_changed(Space *space);
bool grid_joined(const Space *space, SpaceSearch *search, const SpaceRoute *route);

// Whether a route that vaults, or one that uses a placed link, could be shorter than this.
bool grid_vaults_may_help(const GridSpace *space, const SpaceRoute *route, float length_m);
bool grid_links_may_help(const GridSpace *space, const SpaceRoute *route, float length_m);
// The flags of each island, as islands_survey gives them. Vaults and walkable boxes are not
// surveyed: where there are any, every island is taken to be a round trip away.
const uint8_t *grid_survey(const GridSpace *space, SpaceSearch *search, const Agility *agility,
                           uint32_t island);
