// Hands a run's Scenes to the thread that writes them. The thread that ticks only copies what has
// changed, as it lies in memory, so the copies point into the definitions and mean nothing
// elsewhere.
#pragma once

#include "base/list.h"
#include "sim/view/scene.h"

// A copy is this, then any ids, the changes, the director and the events.
typedef struct {
    uint32_t count, changes;
    size_t events_size;
    bool has_ids, has_director;
} CopyHeader;

enum {
    COPY_STATUS = 1,
    COPY_DECISION = 2,
    COPY_PERCEPTS = 4,
    COPY_PATH = 8,
    COPY_POSE = 16,
    COPY_WHOLE = 31
};

// An agent that has changed. Each of its `parts` but the pose follows, after its size.
typedef struct {
    uint32_t index;
    int32_t at_cm[3];
    uint16_t facing_deg, parts;
} CopyChange;

// Zero to start.
typedef struct {
    LIST(uint32_t) ids;
    uint32_t serial;
} SceneCopier;

// The first copy must be full, and so must the first after a change of definitions.
void scene_copy(SceneCopier *copier, const Scene *scene, bool full, Bytes *out);
void scene_copier_free(SceneCopier *copier);
