#include "session/write/ring.h"

#include "base/assert.h"
#include "session/write/chunk.h"

#include <string.h>
#include <uv.h>

// A keyframe, and the records of the ticks that follow it.
typedef struct {
    uint32_t tick, world;
    Bytes snapshot, records;
    LIST(size_t) ends; // of each record
    int users;         // the ring, and each reader that is restoring it
} Segment;

typedef struct {
    uint32_t number;
    const Defs *defs;
} RingWorld;

struct Ring {
    uv_mutex_t lock;
    LIST(Segment *) segments;
    LIST(RingWorld) worlds;
    LIST(Mark) marks;
    size_t bytes;
};

// The size is a difference of addresses, so that it works for a list of any type.
#define DROP_FIRST(list) \
    memmove((list).items, (list).items + 1, \
            (size_t)((char *)&(list).items[--(list).count] - (char *)(list).items))

Ring *ring_new(void) {
    Ring *ring = memory_new(1, sizeof *ring);
    if (uv_mutex_init(&ring->lock))
        abort();
    return ring;
}

static void release(Segment *segment) {
    ASSERT(segment->users > 0);
    if (--segment->users)
        return;
    bytes_free(&segment->snapshot);
    bytes_free(&segment->records);
    LIST_FREE(segment->ends);
    free(segment);
}

void ring_free(Ring *ring) {
    if (!ring)
        return;
    for (size_t i = 0; i < ring->segments.count; i++)
        release(ring->segments.items[i]);
    for (size_t i = 0; i < ring->worlds.count; i++)
        defs_release(ring->worlds.items[i].defs);
    for (size_t i = 0; i < ring->marks.count; i++)
        free(ring->marks.items[i].text);
    LIST_FREE(ring->segments);
    LIST_FREE(ring->worlds);
    LIST_FREE(ring->marks);
    uv_mutex_destroy(&ring->lock);
    free(ring);
}

void ring_add_world(Ring *ring, uint32_t number, const Defs *defs) {
    uv_mutex_lock(&ring->lock);
    LIST_PUSH(ring->worlds, (RingWorld){number, defs_retain(defs)});
    uv_mutex_unlock(&ring->lock);
}

void ring_add_tick(Ring *ring, Span record) {
    uv_mutex_lock(&ring->lock);
    ASSERT(ring->segments.count); // a keyframe comes first
    Segment *segment = ring->segments.items[ring->segments.count - 1];
    bytes_add(&segment->records, record.data, record.size);
    LIST_PUSH(segment->ends, segment->records.size);
    ring->bytes += record.size;
    uv_mutex_unlock(&ring->lock);
}

static void drop_oldest(Ring *ring, Bytes *spare) {
    Segment *oldest = ring->segments.items[0];
    DROP_FIRST(ring->segments);
    ring->bytes -= oldest->snapshot.size + oldest->records.size;
    if (oldest->users == 1 && !spare->data) {
        *spare = oldest->snapshot;
        spare->size = 0;
        oldest->snapshot = (Bytes){0};
    }
    release(oldest);
    while (ring->worlds.items[0].number < ring->segments.items[0]->world) {
        defs_release(ring->worlds.items[0].defs);
        DROP_FIRST(ring->worlds);
    }
}

void ring_add_keyframe(Ring *ring, uint32_t tick, uint32_t world, Bytes *snapshot) {
    Segment *segment = memory_new(1, sizeof *segment);
    *segment = (Segment){.tick = tick, .world = world, .snapshot = *snapshot, .users = 1};
    *snapshot = (Bytes){0};
    uv_mutex_lock(&ring->lock);
    LIST_PUSH(ring->segments, segment);
    ring->bytes += segment->snapshot.size;
    // Two always stay, since an explanation starts from before the tick in question.
    while (ring->segments.count > RING_KEYFRAMES ||
           (ring->segments.count > 2 && ring->bytes > RING_BYTES))
        drop_oldest(ring, snapshot);
    uv_mutex_unlock(&ring->lock);
}

void ring_add_mark(Ring *ring, uint32_t tick, uint32_t agent, const char *text) {
    uv_mutex_lock(&ring->lock);
    if (ring->marks.count == RING_MARKS) {
        free(ring->marks.items[0].text);
        DROP_FIRST(ring->marks);
    }
    LIST_PUSH(ring->marks, mark_new(tick, agent, text));
    uv_mutex_unlock(&ring->lock);
}

void ring_remove_marks(Ring *ring, uint32_t tick, const char *text) {
    uv_mutex_lock(&ring->lock);
    size_t kept = 0;
    for (size_t i = 0; i < ring->marks.count; i++) {
        Mark mark = ring->marks.items[i];
        if (mark.tick == tick && strcmp(mark.text, text) == 0)
            free(mark.text);
        else
            ring->marks.items[kept++] = mark;
    }
    ring->marks.count = kept;
    uv_mutex_unlock(&ring->lock);
}

// These two need the lock.
static Segment *segment_before(const Ring *ring, uint32_t tick) {
    size_t i = ring->segments.count - 1;
    while (i && ring->segments.items[i]->tick > tick)
        i--;
    return ring->segments.items[i];
}

static const Defs *retain_world(const Ring *ring, uint32_t number) {
    for (size_t i = 0; i < ring->worlds.count; i++)
        if (ring->worlds.items[i].number == number)
            return defs_retain(ring->worlds.items[i].defs);
    return NULL;
}

static bool forgotten(uint32_t tick, Error *error) {
    return error_set(error, "tick %u is no longer in memory", tick);
}

static uint32_t keyframe_before(void *source, uint32_t tick) {
    Ring *ring = source;
    uv_mutex_lock(&ring->lock);
    uint32_t keyframe = segment_before(ring, tick)->tick;
    uv_mutex_unlock(&ring->lock);
    return keyframe;
}

static World *restore(void *source, uint32_t keyframe, int threads, Error *error) {
    Ring *ring = source;
    uv_mutex_lock(&ring->lock);
    Segment *segment = segment_before(ring, keyframe);
    const Defs *defs = retain_world(ring, segment->world);
    segment->users++;
    uv_mutex_unlock(&ring->lock);
    World *world = NULL;
    if (segment->tick == keyframe)
        world = sim_restore(defs, bytes_span(&segment->snapshot), threads, error);
    else
        forgotten(keyframe, error);
    defs_release(defs);
    uv_mutex_lock(&ring->lock);
    release(segment);
    uv_mutex_unlock(&ring->lock);
    return world;
}

static bool read_record(void *source, uint32_t tick, Bytes *record, Error *error) {
    Ring *ring = source;
    uv_mutex_lock(&ring->lock);
    const Segment *segment = segment_before(ring, tick - 1);
    size_t index = tick - 1 - segment->tick;
    bool held = tick > segment->tick && index < segment->ends.count;
    record->size = 0;
    if (held) {
        size_t start = index ? segment->ends.items[index - 1] : 0;
        bytes_add(record, segment->records.data + start, segment->ends.items[index] - start);
    }
    uv_mutex_unlock(&ring->lock);
    return held || forgotten(tick, error);
}

static const Defs *world_defs(void *source, uint32_t world, Error *error) {
    Ring *ring = source;
    uv_mutex_lock(&ring->lock);
    const Defs *defs = retain_world(ring, world);
    uv_mutex_unlock(&ring->lock);
    if (!defs)
        error_set(error, "that version of the world is no longer in memory");
    return defs;
}

InputLog ring_input_log(Ring *ring) {
    return (InputLog){ring, keyframe_before, restore, read_record, world_defs, NULL};
}

void ring_range(Ring *ring, uint32_t *first_tick, uint32_t *last_tick) {
    uv_mutex_lock(&ring->lock);
    const Segment *last = ring->segments.items[ring->segments.count - 1];
    *first_tick = ring->segments.items[0]->tick;
    *last_tick = last->tick + (uint32_t)last->ends.count;
    uv_mutex_unlock(&ring->lock);
}

void ring_list_marks(Ring *ring, Doc *list) {
    uv_mutex_lock(&ring->lock);
    for (size_t i = 0; i < ring->marks.count; i++) {
        const Mark *mark = &ring->marks.items[i];
        Doc *item = doc_add_map(list, NULL);
        doc_add_int(item, "tick", mark->tick);
        if (mark->agent)
            doc_add_int(item, "agent", mark->agent);
        doc_add_text(item, "text", mark->text);
    }
    uv_mutex_unlock(&ring->lock);
}
