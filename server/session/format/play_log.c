#include "session/format/play_log.h"

static PlayStretch *newest(const PlayLog *log) {
    return &log->stretches.items[log->stretches.count - 1];
}

static void free_stretch(PlayStretch *stretch) {
    bytes_free(&stretch->snapshot);
    bytes_free(&stretch->records);
    LIST_FREE(stretch->ends);
    LIST_FREE(stretch->hashes);
}

static size_t records_size(const PlayStretch *stretch) {
    return stretch->records.capacity + stretch->ends.capacity * sizeof(size_t);
}

static void forget_oldest(PlayLog *log) {
    PlayStretch *all = log->stretches.items;
    size_t bytes = 0, first = log->stretches.count;
    while (first && log->stretches.count - first < PLAY_LOG_KEYFRAMES &&
           (bytes += all[first - 1].snapshot.capacity + records_size(&all[first - 1])) <=
               log->most_bytes)
        first--;
    first -= first == log->stretches.count;
    for (size_t i = 0; i < first; i++)
        free_stretch(&all[i]);
    log->stretches.count -= first;
    memmove(all, all + first, log->stretches.count * sizeof *all);
}

// True if the stretch is now long enough.
static bool add_record(PlayLog *log, const World *world) {
    PlayStretch *stretch = newest(log);
    uint32_t rate = (uint32_t)defs_rate(log->defs);
    input_log_add_inputs(&stretch->records, sim_inputs(world));
    LIST_PUSH(stretch->ends, stretch->records.size);
    if (sim_tick(world) % rate == 0)
        LIST_PUSH(stretch->hashes, (PlayHash){sim_tick(world), sim_hash(world)});
    return stretch->ends.count >= (size_t)PLAY_LOG_KEYFRAME_S * rate ||
           records_size(stretch) > log->most_bytes / 4;
}

void play_log_add_tick(PlayLog *log, const World *world) {
    if (!log->stretches.count || add_record(log, world)) {
        LIST_PUSH(log->stretches, (PlayStretch){sim_tick(world)});
        Bytes *snapshot = &newest(log)->snapshot;
        sim_snapshot(world, snapshot);
        snapshot->data = memory_resize(snapshot->data, snapshot->capacity = snapshot->size, 1);
    }
    forget_oldest(log);
}

void play_log_add_mark(PlayLog *log, uint32_t tick, uint32_t agent, const char *text) {
    PlayMark *marks = log->marks.items;
    if (log->marks.count == PLAY_LOG_MARKS) {
        free(marks[0].text);
        memmove(marks, marks + 1, --log->marks.count * sizeof *marks);
    }
    size_t length = strlen(text);
    char *copy = memcpy(memory_new(length + 1, 1), text, length + 1);
    LIST_PUSH(log->marks, (PlayMark){tick, agent, copy});
}

void play_log_clear(PlayLog *log) {
    for (size_t i = 0; i < log->stretches.count; i++)
        free_stretch(&log->stretches.items[i]);
    for (size_t i = 0; i < log->marks.count; i++)
        free(log->marks.items[i].text);
    LIST_FREE(log->stretches);
    LIST_FREE(log->marks);
}

static const PlayStretch *stretch_before(const PlayLog *log, uint32_t tick) {
    const PlayStretch *stretch = newest(log);
    while (stretch > log->stretches.items && stretch->tick > tick)
        stretch--;
    return stretch;
}

static uint32_t keyframe_before(void *log, uint32_t tick) {
    return stretch_before(log, tick)->tick;
}

static World *restore(void *source, uint32_t keyframe, int threads, Error *error) {
    const PlayLog *log = source;
    return sim_restore(log->defs, bytes_span(&stretch_before(log, keyframe)->snapshot), threads,
                       error);
}

Span play_log_record(const PlayStretch *stretch, size_t index) {
    size_t start = index ? stretch->ends.items[index - 1] : 0;
    return (Span){stretch->records.data + start, stretch->ends.items[index] - start};
}

static bool read_record(void *log, uint32_t tick, Bytes *record, Error *error) {
    const PlayStretch *stretch = stretch_before(log, tick - 1);
    if (tick <= stretch->tick || tick - stretch->tick > stretch->ends.count)
        return error_set(error, "tick %u is not in the log", tick);
    Span bytes = play_log_record(stretch, tick - stretch->tick - 1);
    record->size = 0;
    bytes_add(record, bytes.data, bytes.size);
    return true;
}

// A log starts afresh at each change of world.
static const Defs *refuse_defs(void *log, uint32_t world, Error *error) {
    (void)log, (void)world;
    error_set(error, "the log's inputs are damaged");
    return NULL;
}

InputLog play_log_inputs(PlayLog *log) {
    return (InputLog){log, keyframe_before, restore, read_record, refuse_defs};
}
