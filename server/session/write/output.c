#include "session/write/output.h"

#include "platform/file.h"
#include "platform/folder.h"
#include "session/format/part_names.h"
#include "session/write/files.h"
#include "session/write/sealing.h"

#include <uv.h>

#define MB 1048576.0

enum { CHECKPOINT_MS = 1000 };
// A recording leaves this share of its disk to others, within these bounds.
static const double SPARED_SHARE = 0.05, LEAST_SPARED_MB = 2, MOST_SPARED_MB = 512;

static double size_of(Db *db) {
    return (double)db_run(db, "PRAGMA page_count", "") * (double)db_run(db, "PRAGMA page_size", "");
}

// Waits for ever for another program's lock: the recording ends anyway once the queue is full.
static int wait_for_lock(void *context, int tries) {
    (void)context, (void)tries;
    uv_sleep(10);
    return 1;
}

// What a new part starts with: a world and its files, or else those of the part before.
typedef struct {
    const ChunkWorld *world;
    const Bundle *bundle;
    const Chunk *chunk;
    const char *origin;
} Opening;

static bool write_draft(const Output *output, Writer *writer, const char *draft, Opening opening,
                        Error *error) {
    Db *db = writer->db = db_open(draft, "mode=rw");
    db_script(db, "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
    if (!opening.world)
        db_run(db, "ATTACH ? AS earlier", "t",
               sqlite3_db_filename(output->writer.db->sqlite, "main"));
    db_script(db, "BEGIN");
    writer_start(writer, opening.chunk->first_tick, output->options.seed, opening.origin);
    if (opening.world)
        writer_add_world(writer, opening.world, opening.bundle);
    else
        writer_carry_over(writer, &output->writer, opening.chunk);
    writer_add(writer, opening.chunk);
    db_script(db, "COMMIT; PRAGMA main.journal_mode = WAL");
    bool fine = db_finish(db, error);
    db_close(db);
    writer->db = NULL;
    return fine;
}

// Leaves the file open in `writer`, and returns its path.
static const char *make_part(Output *output, Writer *writer, const RecorderOptions *naming,
                             Opening opening, Error *error) {
    const char *draft = session_file_draft(&output->arena, naming, error), *path = NULL;
    if (!draft)
        return NULL;
    Error cause;
    if (write_draft(output, writer, draft, opening, &cause))
        path = session_file_publish(&output->arena, naming, draft,
                                    opening.world ? defs_name(opening.world->defs) : "", error);
    else
        error_set(error, "cannot record to %s: %s", naming->path ? naming->path : naming->folder,
                  cause.message);
    session_file_remove(draft);
    if (!path)
        return NULL;
    Db *db = writer->db = db_open(path, "mode=rw");
    sqlite3_busy_handler(db->sqlite, wait_for_lock, NULL);
    db_script(db, "PRAGMA synchronous = NORMAL; PRAGMA temp_store = MEMORY;"
                  "PRAGMA cache_size = -16384; PRAGMA journal_size_limit = 16777216;"
                  "PRAGMA wal_autocheckpoint = 0");
    return db_finish(db, &cause) || error_set(error, "cannot record to %s: %s", path, cause.message)
               ? path
               : NULL;
}

static void enter_part(Output *output, const char *path, const Chunk *first) {
    output->part = (OutputPart){path, first->first_tick};
    output->part_number++;
    output->last_tick = first->first_tick + first->ticks - 1;
    output->keyframe_bytes = size_of(output->writer.db);
    output->checkpoint_ns = uv_hrtime();
    const RecorderOptions *options = &output->options;
    if (options->keep_mb > 0)
        session_files_trim(path, !options->path, (options->keep_mb - options->part_mb) * MB);
}

bool output_open(Output *output, const RecorderOptions *options, const ChunkWorld *world,
                 const Bundle *bundle, const Chunk *first, Error *error) {
    RecorderOptions *own = &output->options;
    *own = *options;
    own->origin = arena_text(&output->arena, options->origin ? options->origin : "");
    if (!(own->part_mb > 0))
        own->part_mb = own->limit_mb > 0 ? INFINITY : RECORDER_PART_MB;
    // Sessions are deleted whole, so one of them must be a small share of what is kept.
    if (own->keep_mb > 0)
        own->part_mb = fmin(own->part_mb, own->keep_mb / 4);
    const char *second = options->path ? part_name_after(&output->arena, options->path) : NULL;
    if (second && file_type(second) != FILE_MISSING)
        return error_set(error, "cannot record to %s: %s, where it would go on, is already there",
                         options->path, second);
    const char *path = make_part(output, &output->writer, options,
                                 (Opening){world, bundle, first, own->origin}, error);
    if (path)
        enter_part(output, path, first);
    return path;
}

void output_end(Output *output, const char *why) {
    Db *db = output->writer.db;
    if (db && !sealing_close(db, why))
        LIST_PUSH_IN(&output->arena, output->held, (HeldPart){output->part.path, db});
    output->writer.db = NULL;
}

static bool is_keyframe(const Chunk *chunk) {
    return chunk->ticks && chunk->full && chunk->keyframe_world;
}

// A part can start only at a keyframe, so it ends at the last one that is likely to fit.
static bool starts_part(const Output *output, const Chunk *chunk, double size) {
    return is_keyframe(chunk) &&
           size + 1.5 * (size - output->keyframe_bytes) > output->options.part_mb * MB;
}

static void go_on_in_next_part(Output *output, const Chunk *chunk) {
    Arena *arena = &output->arena;
    RecorderOptions naming = {.path = part_name_after(arena, output->part.path)};
    Opening opening = {.chunk = chunk,
                       .origin = arena_printf(arena, "%s; part %u", output->options.origin,
                                              output->part_number + 1)};
    Writer next = {0};
    const char *path = make_part(output, &next, &naming, opening, &output->ending);
    if (!path) {
        db_close(next.db);
        writer_free(&next);
        return;
    }
    output->earlier_bytes += size_of(output->writer.db);
    output_end(output, arena_printf(arena, PART_ENDING "%s", path));
    writer_free(&output->writer);
    output->writer = next;
    enter_part(output, path, chunk);
}

// False, with the chunk left out, if it would take the recording past its limit.
static bool add_within_limit(Output *output, const Chunk *chunk, double *size) {
    Db *db = output->writer.db;
    if (is_keyframe(chunk))
        output->keyframe_bytes = *size;
    db_run(db, "SAVEPOINT chunk", "");
    writer_add(&output->writer, chunk);
    *size = size_of(db);
    double limit_mb = output->options.limit_mb;
    bool fits = !(limit_mb > 0) || output->earlier_bytes + *size <= limit_mb * MB;
    if (!fits)
        db_run(db, "ROLLBACK TO chunk", "");
    db_run(db, "RELEASE chunk", "");
    return fits;
}

// In one transaction. It stops before a chunk that starts a part.
static const Chunk *commit_some(Output *output, const Chunk *chunk, double size, uint64_t time_ns) {
    Db *db = output->writer.db;
    uint64_t deadline_ns = uv_hrtime() + time_ns;
    uint32_t last_tick = output->last_tick;
    bool fits;
    db_run(db, "BEGIN IMMEDIATE", "");
    do {
        fits = add_within_limit(output, chunk, &size);
        if (fits && chunk->ticks)
            last_tick = chunk->first_tick + chunk->ticks - 1;
        chunk = chunk->next;
    } while (chunk && fits && uv_hrtime() < deadline_ns && !starts_part(output, chunk, size));
    db_run(db, "COMMIT", "");
    Error error;
    if (!db_finish(db, &error)) {
        db_run(db, "ROLLBACK", "");
        db_finish(db, NULL);
        error_set(&output->ending, "the file could not be written (%s)", error.message);
        return NULL;
    }
    output->last_tick = last_tick;
    output->as_asked = !fits;
    if (!fits)
        error_set(&output->ending, "it reached its size limit of %g MB", output->options.limit_mb);
    return chunk;
}

static bool has_room(Output *output) {
    DiskRoom room = (output->options.room ? output->options.room : folder_room)(output->part.path);
    double spared =
        fmin(fmax(room.all_bytes * SPARED_SHARE, LEAST_SPARED_MB * MB), MOST_SPARED_MB * MB);
    return room.free_bytes >= spared ||
           error_set(&output->ending, "the disk is nearly full, with %.0f MB left",
                     room.free_bytes / MB);
}

const Chunk *output_write(Output *output, const Chunk *chunk, uint64_t time_ns) {
    if (*output->ending.message || !has_room(output))
        return NULL;
    double size = size_of(output->writer.db), limit_mb = output->options.limit_mb;
    // A new part is written whole, and so could not be taken back if it passed the limit.
    bool near_limit = limit_mb > 0 && output->earlier_bytes + 2 * size > limit_mb * MB;
    if (near_limit || !starts_part(output, chunk, size))
        return commit_some(output, chunk, size, time_ns);
    go_on_in_next_part(output, chunk);
    return chunk->next;
}

void output_checkpoint(Output *output) {
    if (uv_hrtime() - output->checkpoint_ns < CHECKPOINT_MS * UINT64_C(1000000))
        return;
    sqlite3_wal_checkpoint_v2(output->writer.db->sqlite, NULL, SQLITE_CHECKPOINT_PASSIVE, NULL,
                              NULL);
    output->checkpoint_ns = uv_hrtime();
}

bool output_make_whole(Output *output, int (*progress)(void *context), void *context,
                       Error *error) {
    bool whole = true;
    for (size_t i = 0; i < output->held.count; i++)
        whole &= sealing_force(output->held.items[i].db, output->held.items[i].path, progress,
                               context, error);
    output->held.count = 0;
    return whole;
}

void output_free(Output *output) {
    db_close(output->writer.db);
    writer_free(&output->writer);
    arena_free(&output->arena);
}
