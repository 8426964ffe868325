// A scene as every stream needs it: who stands where, and its events and percepts as MessagePack.
// Each of those is worked out at most once for a scene, and only if some stream asks.
#pragma once

#include "api/held_events.h"
#include "base/list.h"
#include "sim/view/scene.h"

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

typedef enum {
    OVERVIEW_STATUS,
    OVERVIEW_DECISION,
    OVERVIEW_PERCEPTS,
    OVERVIEW_PATH,
    OVERVIEW_PARTS
} OverviewPart;

// Where the overview keeps one agent's item of one of a frame's lists.
typedef struct {
    uint32_t start, size;
} OverviewPiece;

// Call it with the agents still to be framed, for each in turn. They lie far apart, so it starts to
// load what has changed since the serial `sent` in those that come soon.
void overview_fetch(Overview *overview, const uint32_t *indices, size_t count, uint32_t sent);
OverviewPiece overview_piece(Overview *overview, uint32_t index, OverviewPart part);
void overview_add_pieces(const Overview *overview, const OverviewPiece *pieces, size_t count,
                         Bytes *out);

// All the scene's events.
EventBatch *overview_events(Overview *overview);

// What decides whom an event concerns.
typedef struct {
    Vec2 at, agent_at; // infinitely far if it has no place, or its agent is not there
    float radius_m;
    uint32_t agent, client; // or 0
    uint32_t end;           // of its bytes in the batch
} EventPlace;

const EventPlace *overview_event_places(Overview *overview, size_t *count);

typedef struct {
    Vec2 centre;
    float radius_m;
    uint32_t client;
    // Whether it was last told of an agent that has since gone.
    bool (*knows)(const void *context, uint32_t id);
    const void *context;
} OverviewWatcher;

bool overview_concerns(const EventPlace *place, const OverviewWatcher *watcher);
// Appends those that concern a circle or its client, in order, and returns how many.
uint32_t overview_add_events(Overview *overview, const OverviewWatcher *watcher, Bytes *out);
