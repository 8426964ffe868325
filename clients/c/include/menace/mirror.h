// A copy of the world, kept from the server's frames. An agent's address is good until the poll
// after its MENACE_REMOVED; the texts and lists that it points to, until the next poll.
#pragma once

#include "value.h"

#ifdef __cplusplus
extern "C" {
#endif

// `facing` is in degrees: 0 is +x, and 90 is +y.
typedef struct {
    MenacePoint at;
    double facing;
} MenacePose;

typedef struct {
    MenaceId id;
    const char *sense;
    double level; // from 0 to 1
    bool visible;
    MenacePoint at; // where the subject was last perceived
} MenacePercept;

// What an agent's body is to do. `id` is 0 if there is nothing.
typedef struct {
    uint64_t id;
    const char *name;
    const char *body; // "go_to", "animate" or "use"
    const char *animation, *gait;
    MenaceId target;
    MenacePoint to;
    bool carries; // the animation must leave the body at `ends_at`
    MenacePoint ends_at;
    double seconds;            // what the server would give an animation
    const MenaceValue *path;   // for a body that you hold: the points ahead
    const MenaceValue *fields; // all of them, known or not
} MenaceAction;

// No text or value here is ever NULL.
typedef struct {
    MenaceId id;
    void *user; // yours; NULL at first
    MenacePoint at;
    double facing;

    const char *kind, *name, *gait;
    bool alive;
    double health;
    uint32_t owner, driver; // the clients that spawned it and that hold its body, or 0
    const MenaceValue *status;

    const char *doing, *reason;
    MenaceAction action;
    MenaceAction hands; // what they do meanwhile, such as shooting
    const MenaceValue *decision;

    const MenacePercept *percepts;
    const MenacePoint *path; // the corners ahead
    size_t percept_count, path_count;
} MenaceAgent;

typedef struct {
    uint32_t tick;
    double draw_tick;           // runs evenly, one frame and one tick behind `tick`
    MenaceAgent *const *agents; // in id order
    size_t count;
    const MenaceValue *director;
} MenaceMirror;

// Both are NULL if there is none.
MenaceAgent *menace_agent(const MenaceMirror *mirror, MenaceId id);
MenaceAgent *menace_agent_named(const MenaceMirror *mirror, const char *name);
bool menace_has_tag(const MenaceAgent *agent, const char *tag);
// Its pose at a recent tick, which may lie between frames. To draw it, pass `draw_tick`.
MenacePose menace_pose_at(const MenaceAgent *agent, double tick);

#ifdef __cplusplus
}
#endif
