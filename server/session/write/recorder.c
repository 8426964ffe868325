#include "session/write/recorder.h"

#include "base/assert.h"
#include "session/format/parts.h"
#include "session/format/version.h"
#include "session/write/queue.h"
#include "session/write/ring.h"

#include <string.h>
#include <xxhash.h>

struct Recorder {
    const World *world;
    Ring *ring;
    WriteQueue *queue;
    SceneCopier copier;
    Bytes record; // of the coming tick: so far, its reloads
    Bytes snapshot;
    uint32_t world_number, keyframe_tick, last_client;
    LIST(uint64_t) marks; // a hash of each in the file
};

static void add_hash(Chunk *chunk, const World *world) {
    LIST_PUSH(chunk->hashes, (TickHash){sim_tick(world), sim_hash(world)});
}

static void add_tick(Recorder *recorder, Chunk *chunk, World *world, bool full, bool keyframe) {
    chunk_add_frame(chunk, &recorder->copier, world, full);
    bytes_add_varint(&chunk->inputs, recorder->record.size);
    bytes_add(&chunk->inputs, recorder->record.data, recorder->record.size);
    chunk->last_client = recorder->last_client;
    if (keyframe) {
        chunk_add_keyframe(chunk, world, recorder->world_number, bytes_span(&recorder->snapshot));
        recorder->keyframe_tick = sim_tick(world);
    }
    if (keyframe || sim_tick(world) % (uint32_t)defs_rate(sim_defs(world)) == 0)
        add_hash(chunk, world);
}

static void take_snapshot(Recorder *recorder, const World *world) {
    recorder->snapshot.size = 0;
    sim_snapshot(world, &recorder->snapshot);
}

static void free_recorder(Recorder *recorder) {
    ring_free(recorder->ring);
    scene_copier_free(&recorder->copier);
    bytes_free(&recorder->record);
    bytes_free(&recorder->snapshot);
    LIST_FREE(recorder->marks);
    free(recorder);
}

Recorder *recorder_new(const RecorderOptions *options, World *world, const Bundle *bundle,
                       Error *error) {
    Recorder *recorder = memory_new(1, sizeof *recorder);
    recorder->world = world;
    recorder->world_number = 1;
    recorder->last_client = options->last_client;
    take_snapshot(recorder, world);
    if (options->path || options->folder) {
        Chunk first = {0};
        ChunkWorld start = {1, sim_tick(world), "start", sim_defs(world), NULL};
        input_log_add_inputs(&recorder->record, NULL);
        add_tick(recorder, &first, world, true, true);
        recorder->record.size = 0;
        recorder->queue = write_queue_new(options, &start, bundle, &first, error);
        chunk_free(&first);
        if (!recorder->queue) {
            free_recorder(recorder);
            return NULL;
        }
    }
    if (options->ring) {
        recorder->ring = ring_new();
        ring_add_world(recorder->ring, 1, sim_defs(world));
        ring_add_keyframe(recorder->ring, sim_tick(world), 1, &recorder->snapshot);
    }
    return recorder;
}

static Chunk *lock_chunk(Recorder *recorder, bool fresh) {
    return recorder->queue ? write_queue_lock(recorder->queue, fresh) : NULL;
}

void recorder_tick(Recorder *recorder, World *world) {
    uint32_t interval = FORMAT_KEYFRAME_S * (uint32_t)defs_rate(sim_defs(world));
    bool reloaded = recorder->record.size > 0;
    bool keyframe = reloaded || sim_tick(world) % interval == 0;
    ASSERT(world == recorder->world);
    const Doc *inputs = sim_inputs(world);
    input_log_add_inputs(&recorder->record, inputs);
    DOC_EACH(input, inputs) {
        uint32_t client = part_u32(input, "client");
        if (client > recorder->last_client)
            recorder->last_client = client;
    }
    if (keyframe && (recorder->ring || recorder_is_writing(recorder)))
        take_snapshot(recorder, world);
    Chunk *chunk = lock_chunk(recorder, keyframe);
    if (chunk) {
        // A large world's keyframes would be a third of its file, so that gets every other one.
        bool spared = recorder->snapshot.size > FORMAT_LARGE_STATE_BYTES && !reloaded &&
                      sim_tick(world) / interval % 2;
        add_tick(recorder, chunk, world, keyframe, keyframe && !spared);
        write_queue_unlock(recorder->queue);
    }
    if (recorder->ring)
        ring_add_tick(recorder->ring, bytes_span(&recorder->record));
    if (recorder->ring && keyframe)
        ring_add_keyframe(recorder->ring, sim_tick(world), recorder->world_number,
                          &recorder->snapshot);
    recorder->record.size = 0;
}

void recorder_reload(Recorder *recorder, const World *world, const char *method, Bundle *bundle) {
    Reload reload = {++recorder->world_number, strcmp(method, "load_world") == 0};
    input_log_add_reload(&recorder->record, reload);
    if (recorder->ring)
        ring_add_world(recorder->ring, reload.world, sim_defs(world));
    Chunk *chunk = lock_chunk(recorder, false);
    if (!chunk) {
        bundle_free(bundle);
        return;
    }
    LIST_PUSH(chunk->worlds,
              (ChunkWorld){reload.world, sim_tick(world) + 1, input_log_reload_method(reload),
                           defs_retain(sim_defs(world)), bundle});
    write_queue_unlock(recorder->queue);
}

const World *recorder_world(const Recorder *recorder) {
    return recorder->world;
}

static uint64_t mark_hash(uint32_t tick, const char *text) {
    return XXH3_64bits_withSeed(text, strlen(text), tick);
}

bool recorder_mark(Recorder *recorder, uint32_t tick, uint32_t agent, const char *text) {
    if (recorder->marks.count == FORMAT_MAX_MARKS && recorder_is_writing(recorder))
        return false;
    if (recorder->ring)
        ring_add_mark(recorder->ring, tick, agent, text);
    Chunk *chunk = lock_chunk(recorder, false);
    if (chunk) {
        LIST_PUSH(chunk->marks, mark_new(tick, agent, text));
        write_queue_unlock(recorder->queue);
        LIST_PUSH(recorder->marks, mark_hash(tick, text));
    }
    return true;
}

void recorder_unmark(Recorder *recorder, uint32_t tick, const char *text) {
    if (recorder->ring)
        ring_remove_marks(recorder->ring, tick, text);
    size_t before = recorder->marks.count;
    uint64_t hash = mark_hash(tick, text);
    for (size_t i = before; i-- > 0;)
        if (recorder->marks.items[i] == hash)
            recorder->marks.items[i] = recorder->marks.items[--recorder->marks.count];
    Chunk *chunk = recorder->marks.count < before ? lock_chunk(recorder, false) : NULL;
    if (chunk) {
        Mark mark = mark_new(tick, 0, text);
        mark.removed = true;
        LIST_PUSH(chunk->marks, mark);
        write_queue_unlock(recorder->queue);
    }
}

void recorder_add_key(Recorder *recorder, const ClientKey *key) {
    Chunk *chunk = lock_chunk(recorder, false);
    if (chunk) {
        LIST_PUSH(chunk->keys, *key);
        write_queue_unlock(recorder->queue);
    }
}

bool recorder_take_warning(Recorder *recorder, Error *warning) {
    return recorder->queue && write_queue_take_warning(recorder->queue, warning);
}

const char *recorder_path(const Recorder *recorder) {
    return recorder->queue ? write_queue_path(recorder->queue) : NULL;
}

bool recorder_is_writing(Recorder *recorder) {
    return recorder->queue && write_queue_is_open(recorder->queue);
}

size_t recorder_backlog(Recorder *recorder) {
    return recorder->queue ? write_queue_backlog(recorder->queue) : 0;
}

Ring *recorder_ring(const Recorder *recorder) {
    return recorder->ring;
}

WriteQueue *recorder_queue(const Recorder *recorder) {
    return recorder->queue;
}

// With a keyframe at the last tick, even a release that cannot run the inputs again can resume from
// the very end.
static void add_last_keyframe(Recorder *recorder, const World *world) {
    // After a reload or a `load` that no tick followed, the state is no longer that of the last
    // tick.
    if (recorder->record.size || sim_is_preview(world) ||
        recorder->keyframe_tick == sim_tick(world))
        return;
    Chunk *chunk = lock_chunk(recorder, true);
    if (!chunk)
        return;
    take_snapshot(recorder, world);
    chunk_add_keyframe(chunk, world, recorder->world_number, bytes_span(&recorder->snapshot));
    recorder->keyframe_tick = sim_tick(world);
    add_hash(chunk, world);
    write_queue_unlock(recorder->queue);
}

bool recorder_finish(Recorder *recorder, const World *world, Error *error) {
    add_last_keyframe(recorder, world);
    return !recorder->queue || write_queue_finish(recorder->queue, error);
}

bool recorder_close(Recorder *recorder, World *world, Error *error) {
    if (!recorder)
        return true;
    add_last_keyframe(recorder, world);
    bool whole = !recorder->queue || write_queue_close(recorder->queue, error);
    free_recorder(recorder);
    return whole;
}
