// What the files of the crowd share. A step has two halves. In the first, each walker tends its
// path and publishes a Mover. In the second, each reads its neighbours' Movers and moves itself.
#pragma once

#include "base/assert.h"
#include "space/crowd.h"
#include "space/point_filter.h"

enum { CROWD_NEIGHBOURS = 6 };

#define CROWD_STOPPING_S 0.15f // from full speed to a halt
#define CROWD_STALLED_S 0.25f  // with no headway for this long, something is in the way
// Manners can go round in circles. A walker that has got no nearer for this long gives way no more,
// and pushes through. If even that fails, as against a player, its walk ends.
#define CROWD_PATIENCE_S 5.0f
#define CROWD_DESPAIR_S 15.0f

typedef enum {
    MOVER_NONE,    // takes no part in this step
    MOVER_FIXED,   // never gives way, and is never squeezed past
    MOVER_FIRM,    // stands, and does not give way
    MOVER_IDLE,    // stands, or is coming to a halt
    MOVER_DRIVEN,  // by a velocity
    MOVER_WALKING, // has somewhere to go
    MOVER_EASING,  // out of an obstacle
} MoverMode;

// What others may know of a body.
typedef struct {
    Vec3 at;
    Vec2 velocity;
    Vec2 way; // where it wants to go, as a unit vector; zero if nowhere
    Vec2 goal;
    Vec2 bend;       // the next corner of its path, if `bends`
    float speed_mps; // along `way`
    float radius_m, height_m, squeeze, stalled_s;
    uint8_t mode;
    bool yielding, settled, bends;
    bool wedged;   // it stands, and has long overlapped another
    uint64_t rank; // its right of way
} Mover;

typedef struct {
    const Mover *mover;
    Vec2 offset; // from the one whose neighbour it is
    float distance_m;
    float touch_m; // the sum of their radii
} Neighbour;

// One body, while it is worked on.
typedef struct {
    const Space *space; // for its size
    const CrowdTick *tick;
    const CrowdBody *body;
    Pose *pose;
    Walker *walker;
    Mover *mover;
    Neighbour *neighbours; // nearest first
    uint32_t ways_hash;
    int neighbour_count;
    bool any_close, any_pressing; // crowd_is_close and crowd_may_press, of any neighbour
} CrowdSelf;

static inline bool walker_under_way(const Walker *walker) {
    return walker->status >= WALK_WAITING && walker->status <= WALK_AT_GATE;
}

static inline bool walker_is_impatient(const Walker *walker) {
    return walker->baulked_s > CROWD_PATIENCE_S || walker->stalled_s > 0.7f * CROWD_PATIENCE_S;
}

static inline float crowd_flat_distance(Vec3 a, Vec3 b) {
    return vec2_length(vec3_toward(a, b));
}

static inline Vec2 vec2_left(Vec2 a) {
    return (Vec2){-a.y, a.x};
}

// Near enough for manners to matter.
static inline bool crowd_is_close(const Mover *me, const Neighbour *neighbour) {
    float speed_mps = maths_max(me->speed_mps, neighbour->mover->speed_mps);
    return neighbour->distance_m < neighbour->touch_m + 0.5f + 0.3f * speed_mps;
}

// Whether one of the two is in trouble, without which neither gives way.
static inline bool crowd_may_press(const Mover *me, const Mover *other) {
    return me->yielding | other->yielding | (other->stalled_s > CROWD_STALLED_S);
}

// Whether no wall parts a body from its neighbour.
static inline bool crowd_in_touch(const CrowdSelf *self, const Neighbour *neighbour) {
    return space_straight(self->space, self->pose->at, neighbour->mover->at, 0);
}
