#pragma once

#include "base/bytes.h"

// The memory behind a SceneAgent of a scene that has been read back.
typedef struct {
    Bytes status, decision, percepts, path;
} AgentParts;

static inline void agent_parts_free(AgentParts *parts) {
    bytes_free(&parts->status);
    bytes_free(&parts->decision);
    bytes_free(&parts->percepts);
    bytes_free(&parts->path);
}
