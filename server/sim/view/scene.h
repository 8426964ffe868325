// What can be seen of a world after a tick. Streams and recordings are made from a Scene, and a
// replay makes one from its file, so neither needs to know what is in a status or a decision.
#pragma once

#include "sim/sim.h"

typedef struct {
    int32_t level;    // its signal, in hundredths of full
    int32_t at_cm[3]; // where the subject was last perceived
    uint32_t id;
    bool visible;
    const char *sense; // the name of the sense that last perceived it
} ScenePercept;

// Each part has the Scene's `serial` at its last change.
typedef struct {
    uint32_t id;
    int32_t at_cm[3];
    uint16_t facing_deg; // 0 to 359
    uint32_t pose_changed, status_changed, decision_changed, percepts_changed, path_changed;
    // A MessagePack map: {kind, name, alive, health, gait, tags, size, owner}.
    Span status;
    // A MessagePack map: {doing, reason, rule, since, active: [NAME...], action: {id, name, body,
    // target, to, animation, gait, path}}, where `body` is go_to, animate or use. Empty if it has
    // neither a brain nor an action.
    Span decision;
    const ScenePercept *percepts;
    const int32_t (*path_cm)[3]; // the corners still ahead
    uint16_t percept_count, path_count;
} SceneAgent;

typedef struct {
    uint32_t tick;
    uint32_t serial;          // rises with each update, even when a replay's tick goes back
    const SceneAgent *agents; // in id order
    uint32_t count;
    const Doc *events; // this tick's, as sim_events gives them
    Span director;     // a MessagePack map; empty if the world has no director
    uint32_t director_changed;
    uint32_t defs_changed; // a reload: what defs_describe gave is out of date
} Scene;

// Brings the world's scene up to date, at a cost that follows what has changed. It may be called
// after any tick, or none, and never affects the simulation. Valid until the next step.
const Scene *sim_scene(World *world);

// Ids, poses and events are always there.
typedef enum {
    SCENE_STATUS = 1,
    SCENE_DECISIONS = 2,
    SCENE_PERCEPTS = 4,
    SCENE_PATHS = 8,
    SCENE_DIRECTOR = 16,
    SCENE_ALL = 31,
} SceneParts;

// The same, but the parts that are not asked for may be out of date, and must not be read.
const Scene *sim_scene_with(World *world, uint32_t parts);
