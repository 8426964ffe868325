// The daemon's part of `hello`: tokens, and the keys by which a client comes back.
#pragma once

#include "api/peer.h"

// The Shell's `greet`.
bool hello_judge(Peer *peer, Call *call);
