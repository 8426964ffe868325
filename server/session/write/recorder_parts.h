// What a History reads of a recorder. Each is NULL if the recorder has none.
#pragma once

#include "session/write/ring.h"
#include "session/write/spool.h"

Ring *recorder_ring(const Recorder *recorder);
Spool *recorder_spool(const Recorder *recorder);
