// A scene as every stream needs it: who stands where, and its events and percepts as MessagePack.
// Each of those is worked out at most once for a scene, and only if some stream asks.
#pragma once

#include "base/list.h"
#include "sim/scene.h"

typedef struct Overview Overview;

Overview *overview_new(void);
void overview_free(Overview *overview);
// The calls below are about this scene, and what they give lasts until one with another serial.
void overview_show(Overview *overview, const Scene *scene);

static inline Vec2 overview_place(const SceneAgent *agent) {
    return (Vec2){(float)agent->at_cm[0] * 0.01f, (float)agent->at_cm[1] * 0.01f};
}

static inline bool overview_is_within(Vec2 at, Vec2 centre, float radius_m) {
    Vec2 offset = vec2_sub(at, centre);
    return vec2_dot(offset, offset) <= radius_m * radius_m;
}

// NULL if it is not there.
const SceneAgent *overview_find(const Overview *overview, uint32_t id);
// The indices of the agents in a circle, rising. Valid until the next such call.
const uint32_t *overview_near(Overview *overview, Vec2 centre, float radius_m, size_t *count);

// One agent's items of a frame's `percepts` and `paths`. Valid until the next such call.
Span overview_percepts(Overview *overview, uint32_t index);
Span overview_path(Overview *overview, uint32_t index);

typedef struct {
    Vec2 at, agent_at; // either is infinitely far if it has none
    float radius_m;
    uint32_t client;       // 0 if it has none
    uint32_t absent_agent; // its agent, if that is no longer in the scene
    bool placeless;        // it has neither a place nor an agent
    size_t end;            // in the bytes, where the next one starts
} OverviewEvent;

typedef struct {
    LIST(OverviewEvent) each;
    Bytes bytes;
} OverviewEvents;

const OverviewEvents *overview_events(Overview *overview);
