// The three body states that lasting actions are made of: go to, animate and use.
#pragma once

#include "sim/state/world.h"

// Call one of the next three at each step. Each is streamed as the body's intent, with an id. Where
// a game has taken the body, it is the game that carries it out and says when it is done.
typedef enum {
    DOORS_OPEN,  // open them on the way, if the kind can, and go round any that will not open
    DOORS_STOP,  // plan through them, but fail at a shut one, which becomes the `blocker`
    DOORS_AVOID, // treat shut ones as walls
} Doors;

typedef struct {
    Vec3 to;
    float within_m;
    Gait gait;
    Handle target; // whom it follows, for clients to know
    Doors doors;
    bool windows;     // as DOORS_STOP, for windows
    bool near_enough; // the nearest point to a goal that cannot be reached is a success
    bool to_touch; // the goal is `target` itself, so it will do to stand within reach of his perch
} Walk;

Status body_go_to(Self *self, const Walk *walk);
// Stands, unless a client is driving it. Another animation starts a new intent.
Status body_animate(Self *self, Name animation, float seconds, Handle target);
Status body_use(Self *self, Handle thing, Name animation, float seconds);
// The same as body_animate, but always timed by the server, and the walk is left to the caller.
Status body_show(Self *self, Name animation, float seconds, Handle target);
// Stops the walk, and lets go of any thing that it has claimed.
void body_release(Self *self);
// Between its own body, were it at `from`, and another's at `at`. Both are upright, so one who is
// on a crate or in a jump is as near as his legs are.
float body_gap_m(const Beliefs *self, Vec3 from, Handle other, Vec3 at);
// Whether nothing comes between its hand and the other. It reaches up to one who stands above it.
bool body_has_clear_reach(const Self *self, Vec3 from, Vec3 at);
// Whether a game moves this body.
static inline bool body_is_driven(const Self *self) {
    return self->agent->driver && !self->agent->absent_until;
}
// Turns towards a point, and keeps facing that way until the action ends. Returns the degrees to
// go.
float body_face(Self *self, Vec3 point);
// The server is to walk a body that a client has been placing: it comes down to the floor.
void body_land(Self *self);
// Puts the body somewhere at once, walls or no, unless a game moves it.
void body_place(Self *self, Vec3 at);

static inline Gait gait_of(Name word) {
    return word >= WORD_sneak && word <= WORD_run ? (Gait)(word - WORD_sneak) : GAIT_WALK;
}
