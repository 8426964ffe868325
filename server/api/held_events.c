#include "api/held_events.h"

#include "base/arena.h"

#include <string.h>

struct EventBatch {
    size_t holders, size;
    uint32_t count;
    uint8_t bytes[];
};

EventBatch *event_batch_new(Span packed, uint32_t count) {
    EventBatch *batch = memory_new(1, sizeof *batch + packed.size);
    *batch = (EventBatch){1, packed.size, count};
    if (packed.size)
        memcpy(batch->bytes, packed.data, packed.size);
    return batch;
}

EventBatch *event_batch_retain(EventBatch *batch) {
    batch->holders++;
    return batch;
}

const uint8_t *event_batch_bytes(const EventBatch *batch) {
    return batch->bytes;
}

void event_batch_release(EventBatch *batch) {
    if (batch && --batch->holders == 0)
        free(batch);
}

void held_events_share(HeldEvents *held, EventBatch *batch) {
    held->count += batch->count;
    // After a change of filter, a copy keeps them in order.
    if (held->own.size) {
        bytes_add(&held->own, batch->bytes, batch->size);
    } else if (batch->count) {
        batch->holders++;
        held->shared_bytes += batch->size;
        LIST_PUSH(held->shared, batch);
    }
}

static void release_shared(HeldEvents *held) {
    for (size_t i = 0; i < held->shared.count; i++)
        event_batch_release(held->shared.items[i]);
    held->shared.count = held->shared_bytes = 0;
}

void held_events_take(HeldEvents *held, Bytes *out) {
    for (size_t i = 0; i < held->shared.count; i++)
        bytes_add(out, held->shared.items[i]->bytes, held->shared.items[i]->size);
    bytes_add(out, held->own.data, held->own.size);
    release_shared(held);
    bytes_empty(&held->own, held->own.size);
    held->count = 0;
}

void held_events_free(HeldEvents *held) {
    release_shared(held);
    LIST_FREE(held->shared);
    bytes_free(&held->own);
}
