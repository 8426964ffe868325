// The Scenes of a run, made again from their copies (scene_copy.h).
#pragma once

#include "session/format/agent_table.h"

// Zero to start, at any full copy.
typedef struct {
    Scene scene;
    AgentTable held;
    LIST(SceneAgent) agents;
    Bytes director;
} SceneMirror;

// Applies the next copy. The events are unpacked into the arena.
const Scene *scene_mirror_follow(SceneMirror *mirror, uint32_t tick, Reader *copies, Arena *arena);
void scene_mirror_free(SceneMirror *mirror);
