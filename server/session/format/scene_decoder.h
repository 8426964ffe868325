// Turns a session's frames back into Scenes.
#pragma once

#include "base/names.h"
#include "session/format/agent_table.h"
#include "session/format/scene_codec.h"

// Zero to start.
typedef struct {
    Scene scene;
    AgentTable held;
    LIST(SceneAgent) agents;
    LIST(const char *) senses;
    Names *names;
    Bytes director, scratch;
    Span events;
    Arena arena;
    uint32_t checked; // the serial up to which parts are known to be sound
    PerceptGuesses guesses;
    bool started, guessing;
} SceneDecoder;

// Applies one frame from bytes that nobody trusts. After a failure, only a full frame will do.
bool scene_decode(SceneDecoder *decoder, uint32_t tick, Reader *poses, Reader *minds);
// The scene so far, with its events; NULL if a part of it is not a sound MessagePack map.
// The bytes last given to scene_decode must still be there.
const Scene *scene_decoded(SceneDecoder *decoder);
void scene_decoder_free(SceneDecoder *decoder);
