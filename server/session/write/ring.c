#include "session/write/ring.h"

#include "session/write/chunk.h"

#include <string.h>
#include <uv.h>

// A keyframe, and the records of the ticks that follow it.
typedef struct {
    uint32_t tick, world;
    Bytes snapshot, records;
    LIST(size_t) ends; // of each record
    int users;         // the ring, and each reader that is restoring it
} Stretch;

typedef struct {
    uint32_t number;
    const Defs *defs;
} RingWorld;

struct Ring {
    uv_mutex_t lock;
    LIST(Stretch *) stretches;
    LIST(RingWorld) worlds;
    LIST(Mark) marks;
    size_t bytes;
};

#define DROP_FIRST(list) \
    memmove((list).items, (list).items + 1, \
            (size_t)((char *)&(list).items[--(list).count] - (char *)(list).items))

Ring *ring_new(void) {
    Ring *ring = memory_new(1, sizeof *ring);
    if (uv_mutex_init(&ring->lock))
        abort();
    return ring;
}

static void release(Stretch *stretch) {
    if (--stretch->users)
        return;
    bytes_free(&stretch->snapshot);
    bytes_free(&stretch->records);
    LIST_FREE(stretch->ends);
    free(stretch);
}

void ring_free(Ring *ring) {
    if (!ring)
        return;
    for (size_t i = 0; i < ring->stretches.count; i++)
        release(ring->stretches.items[i]);
    for (size_t i = 0; i < ring->worlds.count; i++)
        defs_release(ring->worlds.items[i].defs);
    for (size_t i = 0; i < ring->marks.count; i++)
        free(ring->marks.items[i].text);
    LIST_FREE(ring->stretches);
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
    Stretch *stretch = ring->stretches.items[ring->stretches.count - 1];
    bytes_add(&stretch->records, record.data, record.size);
    LIST_PUSH(stretch->ends, stretch->records.size);
    ring->bytes += record.size;
    uv_mutex_unlock(&ring->lock);
}

static void drop_oldest(Ring *ring, Bytes *spare) {
    Stretch *oldest = ring->stretches.items[0];
    DROP_FIRST(ring->stretches);
    ring->bytes -= oldest->snapshot.size + oldest->records.size;
    if (oldest->users == 1 && !spare->data) {
        *spare = oldest->snapshot;
        spare->size = 0;
        oldest->snapshot = (Bytes){0};
    }
    release(oldest);
    while (ring->worlds.items[0].number < ring->stretches.items[0]->world) {
        defs_release(ring->worlds.items[0].defs);
        DROP_FIRST(ring->worlds);
    }
}

void ring_add_keyframe(Ring *ring, uint32_t tick, uint32_t world, Bytes *snapshot) {
    Stretch *stretch = memory_new(1, sizeof *stretch);
    *stretch = (Stretch){.tick = tick, .world = world, .snapshot = *snapshot, .users = 1};
    *snapshot = (Bytes){0};
    uv_mutex_lock(&ring->lock);
    LIST_PUSH(ring->stretches, stretch);
    ring->bytes += stretch->snapshot.size;
    // Two always stay, since an explanation starts from before the tick in question.
    while (ring->stretches.count > RING_KEYFRAMES ||
           (ring->stretches.count > 2 && ring->bytes > RING_BYTES))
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

// These two need the lock.
static Stretch *stretch_before(const Ring *ring, uint32_t tick) {
    size_t i = ring->stretches.count - 1;
    while (i && ring->stretches.items[i]->tick > tick)
        i--;
    return ring->stretches.items[i];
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
    uint32_t keyframe = stretch_before(ring, tick)->tick;
    uv_mutex_unlock(&ring->lock);
    return keyframe;
}

static World *restore(void *source, uint32_t keyframe, int threads, Error *error) {
    Ring *ring = source;
    uv_mutex_lock(&ring->lock);
    Stretch *stretch = stretch_before(ring, keyframe);
    const Defs *defs = retain_world(ring, stretch->world);
    stretch->users++;
    uv_mutex_unlock(&ring->lock);
    World *world = NULL;
    if (stretch->tick == keyframe)
        world = sim_restore(defs, bytes_span(&stretch->snapshot), threads, error);
    else
        forgotten(keyframe, error);
    defs_release(defs);
    uv_mutex_lock(&ring->lock);
    release(stretch);
    uv_mutex_unlock(&ring->lock);
    return world;
}

static bool read_record(void *source, uint32_t tick, Bytes *record, Error *error) {
    Ring *ring = source;
    uv_mutex_lock(&ring->lock);
    const Stretch *stretch = stretch_before(ring, tick - 1);
    size_t index = tick - 1 - stretch->tick;
    bool held = tick > stretch->tick && index < stretch->ends.count;
    record->size = 0;
    if (held) {
        size_t start = index ? stretch->ends.items[index - 1] : 0;
        bytes_add(record, stretch->records.data + start, stretch->ends.items[index] - start);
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

Causes ring_causes(Ring *ring) {
    return (Causes){ring, keyframe_before, restore, read_record, world_defs, NULL};
}

void ring_range(Ring *ring, uint32_t *first_tick, uint32_t *last_tick) {
    uv_mutex_lock(&ring->lock);
    const Stretch *last = ring->stretches.items[ring->stretches.count - 1];
    *first_tick = ring->stretches.items[0]->tick;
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
