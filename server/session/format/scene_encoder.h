// Turns a run's Scenes into the frames of a session.
#pragma once

#include "session/format/agent_table.h"
#include "session/format/scene_codec.h"

// Zero to start.
typedef struct {
    AgentTable tracks, percepts;
    LIST(const char *) senses;
    PerceptGuesses guesses;
    uint32_t serial;
    Bytes events;
} SceneEncoder;

// Appends a frame. The first must be full, and so must the first after a change of definitions.
// A decoder can start at any full frame.
void scene_encode(SceneEncoder *encoder, const Scene *scene, bool full, Bytes *poses, Bytes *minds);
void scene_encoder_free(SceneEncoder *encoder);
