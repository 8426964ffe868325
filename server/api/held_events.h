// The packed events that one subscriber is owed. Those who take every event share each tick's
// bytes, so a burst costs its size once, however many are behind.
#pragma once

#include "base/bytes.h"
#include "base/list.h"

typedef struct EventBatch EventBatch;

// A copy of one tick's events, which the caller holds.
EventBatch *event_batch_new(Span packed, uint32_t count);
EventBatch *event_batch_retain(EventBatch *batch);
const uint8_t *event_batch_bytes(const EventBatch *batch);
// May be NULL.
void event_batch_release(EventBatch *batch);

// Zero to start.
typedef struct {
    LIST(EventBatch *) shared;
    size_t shared_bytes;
    Bytes own;      // which come after those; append to it, and add to `count`
    uint32_t count; // of both
} HeldEvents;

static inline size_t held_events_bytes(const HeldEvents *held) {
    return held->shared_bytes + held->own.size;
}

void held_events_share(HeldEvents *held, EventBatch *batch);
// Appends them all in order, and holds them no longer.
void held_events_take(HeldEvents *held, Bytes *out);
void held_events_free(HeldEvents *held);
