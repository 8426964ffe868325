// The mesh back end's level and space, shared by its files.
#pragma once

#include "base/sort.h"
#include "space/backend.h"
#include "space/mesh/bvh.h"
#include "space/mesh/plan.h"

#define MESH_ROOMY_M2 1.0f // an island with less, perches aside, is kept only if a hop leads to it

// A steep face from above, for drawing.
typedef struct {
    Vec2 a, b;
    float low_z, high_z;
    bool glass;
} MeshWall;

// A level for one size of body. Its other sizes borrow its triangles and its dark boxes.
typedef struct {
    Level level;
    bool borrows;
    BakePlan bake; // with no triangles or openings
    MeshWalker walker;
    Agility reach; // the most that any body can jump, drop and vault
    MeshFacts facts;
    float margin_m; // the most that the baked floor stops short of a wall
    Bvh opaque, glass;
    Bvh decks; // the tops of walkable boxes, in a space's view
    Floor floor;
    uint32_t *neighbours; // of all the areas
    LIST(MeshWall) walls;
    LIST(Box) dark;
    float light, dark_light;
} MeshLevel;

// A hop that was found from the top of a box.
typedef struct {
    uint32_t deck; // its id
    Box extent;    // and where it is
    Hop hop;
    Hop fitted;            // to the floor, as it was numbered then
    uint32_t end_decks[2]; // the boxes whose tops its ends were on, or 0
} DeckHop;

typedef struct {
    Space space;
    // A copy of the level that shares all its memory, until walkable boxes add to its floor.
    MeshLevel view;
    bool owns_floor;
    Nav nav; // the view's polygons, in `most_bases` places, and then the pieces that they are cut
             // into
    uint32_t most_bases;
    size_t most_parts;       // polygons and portals, before the unused ones are cleared away
    LIST(Hop) placed;        // of the space's links and of `deck_hops`, sorted
    LIST(DeckHop) deck_hops; // by rising id
    LIST(Crossing) walkways; // between the islands of boxes and those that they may join on foot

    // Scratch for carving.
    LIST(uint8_t) stale;    // by polygon of the view
    LIST(uint32_t) touched; // those that are stale
    LIST(Sorted) cuts;
    LIST(NavPoly) pieces[2];
} MeshSpace;

// A place on the floor. Its height is the baked one.
typedef struct {
    uint32_t poly;
    Vec3 at;
    float away_m; // from what was asked for, seen from above
} FloorPlace;

static inline const MeshLevel *mesh_of(const Space *space) {
    return &((const MeshSpace *)space)->view;
}

// The most that two floors can differ by and still be one walk, given that baked heights are rough.
static inline float mesh_step_m(const MeshLevel *level) {
    return level->walker.climb_m + level->facts.cell_m / 2;
}

// Whether feet, or with a route its plan, may enter a polygon.
static inline bool mesh_may_enter(const NavPoly *poly, const SpaceRoute *route) {
    SpaceObstacle gate = {.id = poly->gate_id, .gate = poly->gate};
    return !poly->gate || (route && obstacle_lets_pass(&gate, route));
}
