// The floor that walkable boxes add, with no bake. A box's top, less a body's radius all round, is
// one polygon. More polygons, its aprons, span the strips between that and the edges of other floor
// that is within a step of it.
#pragma once

#include "space/mesh/level.h"

// Makes the polygons of `space->view` after the baked ones afresh.
void mesh_lay_decks(MeshSpace *space);
// Frees what the view has of its own.
void mesh_free_decks(MeshSpace *space);
// The part of a walkable box that a body's centre may be over, before it is turned.
Box mesh_deck_top(const MeshLevel *level, const Obstacle *deck);
// How far from its box an apron can reach.
static inline float mesh_apron_m(const MeshLevel *level) {
    return level->margin_m + level->walker.radius_m;
}

// The id of the box whose top a polygon is; 0 for baked floor and aprons.
static inline uint32_t mesh_deck_of(const MeshSpace *space, uint32_t base) {
    return space->view.floor.grounds.items[base].deck;
}
