// Who is owed a frame, and when. A slow reader's frames are left out before they are encoded.
#pragma once

#include "api/peer.h"

// After each tick: keeps its events for every subscriber, and marks those that are owed a frame.
// The shell then sends those, as it has time.
void frames_note_tick(Service *service);
// Whether it has taken enough of what it was sent to be given another frame.
bool frames_have_room(const Peer *peer);
// For a new subscription that takes events: if the client took them on an earlier connection, its
// next frame has those since. It is told of any that are no longer kept.
void frames_add_missed_events(Peer *peer);
// Sends a frame now, however slow the reader is.
void frames_send(Peer *peer);
// Sends a frame if one is owed and there is room for it. True if it did.
bool frames_catch_up(Peer *peer);
// Sends frames for a scene that has changed between ticks.
void frames_publish(Service *service);
