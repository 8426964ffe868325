// Plays a session's frames as Scenes. It runs no simulation, so any revision's file will do.
#pragma once

#include "session/read/session.h"
#include "sim/view/scene.h"

typedef struct Playback Playback;

// The session must outlive it.
Playback *playback_new(Session *session);
void playback_free(Playback *playback);
// The scene after any tick of the session, valid until the next call. The next tick is the cheapest
// to reach. NULL if the file is damaged there.
const Scene *playback_seek(Playback *playback, uint32_t tick, Error *error);
