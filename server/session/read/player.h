// Plays a session's first layer as Scenes. It runs no simulation, so any revision's file will do.
#pragma once

#include "session/read/session.h"
#include "sim/view/scene.h"

typedef struct Player Player;

// The session must outlive it.
Player *player_new(Session *session);
void player_free(Player *player);
// The scene after any tick of the session, valid until the next call. The next tick is the cheapest
// to reach. NULL if the file is damaged there.
const Scene *player_seek(Player *player, uint32_t tick, Error *error);
