// A log's file: the simulation's revision, the seed, the world's hash and name, a keyframe, and
// three counted lists: each tick's record, the hashes, and the marks.
#include "session/format/play_log.h"

enum { MAX_TICKS = 1 << 18 }; // two minutes at the highest rate, and to spare

const Container play_log_container = {
    .mark = "\x89Menace log", .name = "play log", .format = 1, .max_bytes = 512 << 20, .level = 3};

static void add_hash(Bytes *out, PlayHash hash) {
    bytes_add_varint(out, hash.tick);
    container_add_hash(out, hash.hash);
}

static void add_ticks(const PlayStretch *first, const PlayStretch *end, const World *world,
                      Bytes *out) {
    size_t hashes = 1;
    bytes_add_varint(out, sim_tick(world) - first->tick);
    for (const PlayStretch *stretch = first; stretch < end; stretch++) {
        for (size_t i = 0; i < stretch->ends.count; i++)
            container_add_span(out, play_log_record(stretch, i));
        hashes += stretch->hashes.count;
    }
    bytes_add_varint(out, hashes);
    for (const PlayStretch *stretch = first; stretch < end; stretch++)
        for (size_t i = 0; i < stretch->hashes.count; i++)
            add_hash(out, stretch->hashes.items[i]);
    add_hash(out, (PlayHash){sim_tick(world), sim_hash(world)});
}

void play_log_write(const PlayLog *log, size_t first_stretch, const World *world, Bytes *out) {
    const PlayStretch *first = &log->stretches.items[first_stretch];
    Bytes contents = {0};
    bytes_add_varint(&contents, SIM_REVISION);
    bytes_add_varint(&contents, log->seed);
    container_add_hash(&contents, log->files_hash);
    bytes_add_text(&contents, defs_name(log->defs));
    bytes_add_varint(&contents, first->tick);
    container_add_span(&contents, bytes_span(&first->snapshot));
    add_ticks(first, log->stretches.items + log->stretches.count, world, &contents);
    bytes_add_varint(&contents, log->marks.count);
    for (size_t i = 0; i < log->marks.count; i++) {
        bytes_add_varint(&contents, log->marks.items[i].tick);
        bytes_add_varint(&contents, log->marks.items[i].agent);
        bytes_add_text(&contents, log->marks.items[i].text);
    }
    container_write(&play_log_container, bytes_span(&contents), out);
    bytes_free(&contents);
}

static uint32_t take_number(Reader *reader, uint32_t most) {
    uint64_t number = reader_varint(reader);
    reader->failed |= number > most;
    return reader->failed ? 0 : (uint32_t)number;
}

static void take_span(Reader *reader, Bytes *out) {
    Span bytes = reader_text(reader);
    bytes_add(out, bytes.data, bytes.size);
}

static void take_stretch(Reader *reader, PlayStretch *stretch) {
    stretch->tick = take_number(reader, INT32_MAX - MAX_TICKS);
    take_span(reader, &stretch->snapshot);
    for (uint32_t left = take_number(reader, MAX_TICKS); left && !reader->failed; left--) {
        size_t before = stretch->records.size;
        take_span(reader, &stretch->records);
        reader->failed |= stretch->records.size == before;
        LIST_PUSH(stretch->ends, stretch->records.size);
    }
    for (uint32_t left = take_number(reader, MAX_TICKS); left && !reader->failed; left--) {
        uint32_t tick = take_number(reader, INT32_MAX);
        LIST_PUSH(stretch->hashes, (PlayHash){tick, container_take_hash(reader)});
    }
}

static void take_marks(Reader *reader, PlayLog *log) {
    Bytes text = {0};
    for (uint32_t left = take_number(reader, PLAY_LOG_MARKS); left && !reader->failed; left--) {
        uint32_t tick = take_number(reader, INT32_MAX), agent = take_number(reader, UINT32_MAX);
        text.size = 0;
        take_span(reader, &text);
        play_log_add_mark(log, tick, agent, bytes_text(&text));
    }
    bytes_free(&text);
}

static bool read_contents(PlayLog *log, Span contents, Bytes *name, Error *error) {
    Reader reader = {contents};
    uint32_t revision = take_number(&reader, UINT32_MAX);
    if (!reader.failed && revision != SIM_REVISION)
        return error_set(
            error,
            "this log is of simulation revision %u, and this release runs revision %d; "
            "use the menace that came with the game's library",
            revision, SIM_REVISION);
    log->seed = reader_varint(&reader);
    log->files_hash = container_take_hash(&reader);
    take_span(&reader, name);
    LIST_PUSH(log->stretches, (PlayStretch){0});
    take_stretch(&reader, &log->stretches.items[0]);
    take_marks(&reader, log);
    return (!reader.failed && !reader.rest.size) || error_set(error, "this play log is damaged");
}

bool play_log_read(PlayLog *log, Span file, Bytes *name, Error *error) {
    Bytes contents = {0};
    bool read = container_read(&play_log_container, file, &contents, error) &&
                read_contents(log, bytes_span(&contents), name, error);
    bytes_free(&contents);
    return read;
}
