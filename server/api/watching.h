// What a person who watches or plays asks of the server. Each lasts as long as the connection, so a
// page that is closed leaves nothing behind.
#pragma once

#include "api/peer.h"

// The calls `pause_on` and `play`.
void watching_pause_on(Call *call, Peer *peer);
void watching_play(Call *call, Peer *peer);
