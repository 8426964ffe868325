// Messages into values. A value and all that it holds live in one buffer, until that is reused.
#pragma once

#include "buffer.h"
#include "menace/events.h"
#include "proto/wire.h"

extern const MenaceValue menace_nil;

// Both are NULL if memory has run out. `scan` is that of the whole message at `data`.
const MenaceValue *menace_decode(Buffer *into, const uint8_t *data, const WireScan *scan);
const MenaceValue *menace_copy(Buffer *into, const MenaceValue *value);
void menace_read_event(const MenaceValue *fields, MenaceEvent *event);
