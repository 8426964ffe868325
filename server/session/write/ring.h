// The last minutes of a live run's keyframes and inputs, in memory. One thread adds to it, and any
// may read it without holding that one up.
#pragma once

#include "session/format/input_log.h"

enum { RING_KEYFRAMES = 25, RING_BYTES = 128 << 20, RING_MARKS = 1000 };

typedef struct Ring Ring;

Ring *ring_new(void);
void ring_free(Ring *ring);
// Retains the definitions for as long as a tick in the ring needs them.
void ring_add_world(Ring *ring, uint32_t number, const Defs *defs);
// The record of the tick after the last.
void ring_add_tick(Ring *ring, Span record);
// The state after the last tick added. It takes the bytes, and leaves a spare buffer.
void ring_add_keyframe(Ring *ring, uint32_t tick, uint32_t world, Bytes *snapshot);
void ring_add_mark(Ring *ring, uint32_t tick, uint32_t agent, const char *text);
void ring_remove_marks(Ring *ring, uint32_t tick, const char *text);

InputLog ring_input_log(Ring *ring);
void ring_range(Ring *ring, uint32_t *first_tick, uint32_t *last_tick);
// Appends {tick, agent, text} for each mark.
void ring_list_marks(Ring *ring, Doc *list);
