#include "session/write/spool.h"

#include "session/write/spool_file.h"
#include "session/write/writer.h"

#include <signal.h>
#include <uv.h>

#define MS UINT64_C(1000000)

enum {
    COMMIT_MS = 250,
    FOLD_MS = 1000,        // between copies of SQLite's log into the file itself
    FLUSH_MS = 500,        // that a reader waits
    PATIENCE_MS = 5000,    // at the close, for a disk that makes no progress
    WAIT_BYTES = 16 << 20, // a run that can wait does so here, so that a kill loses little
    SPARE_CHUNKS = 3,
};

struct Spool {
    Arena arena;
    const char *path;
    double limit_bytes;
    size_t queue_bytes;
    bool wait;
    uv_thread_t thread;
    bool abandoned; // its thread has stalled, and keeps it to the end of the process

    // The writing thread's own.
    Writer writer;
    uint64_t folded_ns;
    uint32_t last_tick;
    bool broken;

    // The lock is never held during I/O.
    uv_mutex_t lock;
    uv_cond_t work, progress;
    Chunk *first, *last, *spares;
    size_t spare_count;
    size_t backlog, last_size; // last_size is how much of the backlog is in `last`
    uint32_t queued_tick;
    uint64_t rounds_begun, rounds_done;
    bool hurry, closing, finished, ended, warned;
    Error warning, cause;
};

// With the lock held. The first cause stands.
static void end_recording(Spool *spool, uint32_t tick, const char *cause) {
    if (spool->ended)
        return;
    spool->ended = true;
    error_set(&spool->cause, "%s", cause);
    error_set(&spool->warning, "the recording in %s ends at tick %u: %s", spool->path, tick, cause);
}

static void give_up(Spool *spool, const char *cause) {
    spool->broken = true;
    uv_mutex_lock(&spool->lock);
    end_recording(spool, spool->last_tick, cause);
    uv_mutex_unlock(&spool->lock);
}

// Another program's lock is a stall like any other: the queue's bound is what ends it.
static int wait_for_lock(void *context, int tries) {
    (void)context, (void)tries;
    uv_sleep(10);
    return 1;
}

// False, with the chunk left out, if it would take the file past its limit.
static bool add_within_limit(Spool *spool, const Chunk *chunk) {
    Db *db = spool->writer.db;
    db_run(db, "SAVEPOINT chunk", "");
    writer_add(&spool->writer, chunk);
    int64_t size = db_run(db, "PRAGMA page_count", "") * db_run(db, "PRAGMA page_size", "");
    bool fits = (double)size <= spool->limit_bytes;
    if (!fits)
        db_run(db, "ROLLBACK TO chunk", "");
    db_run(db, "RELEASE chunk", "");
    return fits;
}

// Writes chunks for a short while, in one transaction, and returns the first that it did not.
static Chunk *commit_some(Spool *spool, Chunk *chunk) {
    Db *db = spool->writer.db;
    uint64_t deadline = uv_hrtime() + COMMIT_MS * MS;
    uint32_t last_tick = spool->last_tick;
    bool fits = true;
    db_run(db, "BEGIN IMMEDIATE", "");
    do {
        fits = add_within_limit(spool, chunk);
        if (fits && chunk->ticks)
            last_tick = chunk->first_tick + chunk->ticks - 1;
        chunk = chunk->next;
    } while (chunk && fits && uv_hrtime() < deadline);
    db_run(db, "COMMIT", "");
    Error error, cause;
    if (!db_finish(db, &error)) {
        db_run(db, "ROLLBACK", "");
        db_finish(db, NULL);
        error_set(&cause, "the file could not be written (%s)", error.message);
        give_up(spool, cause.message);
        return NULL;
    }
    spool->last_tick = last_tick;
    if (!fits) {
        error_set(&cause, "it reached its size limit of %g MB", spool->limit_bytes / (1 << 20));
        give_up(spool, cause.message);
    }
    return chunk;
}

static void discard(Chunk *chunk) {
    for (Chunk *next; chunk; chunk = next) {
        next = chunk->next;
        chunk_free(chunk);
        free(chunk);
    }
}

// Keeps a few, so that the thread that ticks seldom allocates.
static void recycle(Spool *spool, Chunk *chunk) {
    size_t size = chunk_size(chunk);
    chunk_clear(chunk);
    uv_mutex_lock(&spool->lock);
    spool->backlog -= size;
    if (spool->spare_count < SPARE_CHUNKS) {
        spool->spare_count++;
        chunk->next = spool->spares;
        spool->spares = chunk;
        chunk = NULL;
    }
    uv_cond_broadcast(&spool->progress);
    uv_mutex_unlock(&spool->lock);
    discard(chunk);
}

static void write_chunks(Spool *spool, Chunk *chunk) {
    while (chunk) {
        const Chunk *rest = spool->broken ? NULL : commit_some(spool, chunk);
        for (Chunk *next; chunk && chunk != rest; chunk = next) {
            next = chunk->next;
            recycle(spool, chunk);
        }
    }
}

// So that a copy of the file alone, made while it grows or after a crash, lacks little.
static void fold_log(Spool *spool) {
    if (uv_hrtime() - spool->folded_ns < FOLD_MS * MS)
        return;
    sqlite3_wal_checkpoint_v2(spool->writer.db->sqlite, NULL, SQLITE_CHECKPOINT_PASSIVE, NULL,
                              NULL);
    spool->folded_ns = uv_hrtime();
}

// Leaving WAL mode makes it one file that opens anywhere. A reader may prevent that, harmlessly.
static void finish_file(Spool *spool, const char *ending) {
    Db *db = spool->writer.db;
    sqlite3_busy_timeout(db->sqlite, FLUSH_MS);
    db_run(db, "UPDATE session SET ended = ?", "t", ending);
    db_finish(db, NULL);
    db_script(db, "PRAGMA wal_checkpoint(TRUNCATE); PRAGMA journal_mode = DELETE");
    db_finish(db, NULL);
}

static void write_until_closed(void *context) {
    Spool *spool = context;
    bool noted = false;
    uv_mutex_lock(&spool->lock);
    for (bool last_round = false; !last_round;) {
        if (!spool->hurry && !spool->closing)
            (void)uv_cond_timedwait(&spool->work, &spool->lock, COMMIT_MS * MS);
        Chunk *chunks = spool->first;
        spool->first = spool->last = NULL;
        spool->hurry = false;
        spool->rounds_begun++;
        last_round = spool->closing;
        uv_mutex_unlock(&spool->lock);
        write_chunks(spool, chunks);
        uv_mutex_lock(&spool->lock);
        spool->rounds_done++;
        uv_cond_broadcast(&spool->progress);
        bool ended = spool->ended && !spool->first;
        uv_mutex_unlock(&spool->lock);
        if (last_round || (ended && !noted))
            finish_file(spool, ended ? spool->cause.message : "stopped");
        else if (!ended)
            fold_log(spool);
        noted = ended;
        uv_mutex_lock(&spool->lock);
    }
    spool->finished = true;
    uv_cond_broadcast(&spool->progress);
    uv_mutex_unlock(&spool->lock);
}

static bool write_draft(Spool *spool, const char *draft, const RecorderOptions *options,
                        const ChunkWorld *world, const Bundle *bundle, const Chunk *first,
                        Error *error) {
    Db *db = spool->writer.db = db_open(draft, "mode=rw");
    db_script(db, "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN");
    writer_start(&spool->writer, first->first_tick, options->seed, options->origin);
    writer_add_world(&spool->writer, world, bundle);
    writer_add(&spool->writer, first);
    db_script(db, "COMMIT; PRAGMA journal_mode = WAL");
    Error cause;
    bool fine = db_finish(db, &cause);
    db_close(db);
    spool->writer.db = NULL;
    return fine || error_set(error, "cannot record to %s: %s",
                             options->path ? options->path : options->folder, cause.message);
}

static bool start_thread(Spool *spool, Error *error) {
    Db *db = spool->writer.db = db_open(spool->path, "mode=rw");
    sqlite3_busy_handler(db->sqlite, wait_for_lock, NULL);
    db_script(db, "PRAGMA synchronous = NORMAL; PRAGMA temp_store = MEMORY;"
                  "PRAGMA cache_size = -16384; PRAGMA journal_size_limit = 16777216;"
                  "PRAGMA wal_autocheckpoint = 0");
    Error cause;
    if (!db_finish(db, &cause))
        return error_set(error, "cannot record to %s: %s", spool->path, cause.message);
    return uv_thread_create(&spool->thread, write_until_closed, spool) == 0 ||
           error_set(error, "cannot start the recorder's thread");
}

static void spool_free(Spool *spool) {
    discard(spool->spares);
    db_close(spool->writer.db);
    writer_free(&spool->writer);
    uv_cond_destroy(&spool->work);
    uv_cond_destroy(&spool->progress);
    uv_mutex_destroy(&spool->lock);
    arena_free(&spool->arena);
    free(spool);
}

Spool *spool_new(const RecorderOptions *options, const ChunkWorld *world, const Bundle *bundle,
                 const Chunk *first, Error *error) {
#ifdef SIGXFSZ
    signal(SIGXFSZ, SIG_IGN); // a limit on file sizes is then a full disk, not the process's end
#endif
    Spool *spool = memory_new(1, sizeof *spool);
    if (uv_mutex_init(&spool->lock) || uv_cond_init(&spool->work) || uv_cond_init(&spool->progress))
        abort();
    double limit_mb = options->limit_mb > 0 ? options->limit_mb : RECORDER_DEFAULT_LIMIT_MB;
    spool->limit_bytes = limit_mb * (1 << 20);
    spool->queue_bytes = options->queue_bytes ? options->queue_bytes : RECORDER_QUEUE_BYTES;
    spool->wait = options->wait;
    spool->last_tick = spool->queued_tick = first->first_tick;
    spool->folded_ns = uv_hrtime();
    const char *draft = spool_file_draft(&spool->arena, options, error);
    if (draft && write_draft(spool, draft, options, world, bundle, first, error))
        spool->path =
            spool_file_publish(&spool->arena, options, draft, defs_name(world->defs), error);
    if (draft)
        spool_file_remove(draft);
    if (spool->path && start_thread(spool, error))
        return spool;
    spool_free(spool);
    return NULL;
}

static void hurry(Spool *spool) {
    spool->hurry = true;
    uv_cond_signal(&spool->work);
}

static void open_chunk(Spool *spool) {
    Chunk *chunk = spool->spares;
    if (chunk) {
        spool->spares = chunk->next;
        spool->spare_count--;
        chunk->next = NULL;
    } else {
        chunk = memory_new(1, sizeof *chunk);
    }
    *(spool->last ? &spool->last->next : &spool->first) = chunk;
    spool->last = chunk;
    spool->last_size = 0;
}

Chunk *spool_lock(Spool *spool, bool fresh) {
    uv_mutex_lock(&spool->lock);
    while (spool->wait && spool->backlog > WAIT_BYTES && !spool->ended) {
        hurry(spool);
        uv_cond_wait(&spool->progress, &spool->lock);
    }
    if (!spool->wait && spool->backlog > spool->queue_bytes)
        end_recording(spool, spool->queued_tick, "the disk did not keep up");
    if (spool->ended) {
        uv_mutex_unlock(&spool->lock);
        return NULL;
    }
    if (spool->backlog > CHUNK_BYTES && !spool->hurry)
        hurry(spool);
    if (fresh || !spool->last || spool->last_size > CHUNK_BYTES)
        open_chunk(spool);
    return spool->last;
}

void spool_unlock(Spool *spool) {
    const Chunk *chunk = spool->last;
    size_t size = chunk_size(chunk);
    spool->backlog += size - spool->last_size;
    spool->last_size = size;
    if (chunk->ticks)
        spool->queued_tick = chunk->first_tick + chunk->ticks - 1;
    uv_mutex_unlock(&spool->lock);
}

bool spool_finish(Spool *spool, Error *error) {
    uv_mutex_lock(&spool->lock);
    spool->closing = true;
    hurry(spool);
    bool stalled = false;
    while (!spool->finished && !stalled)
        stalled =
            uv_cond_timedwait(&spool->progress, &spool->lock, PATIENCE_MS * MS) && !spool->wait;
    uv_mutex_unlock(&spool->lock);
    spool->abandoned = stalled;
    if (stalled)
        return error_set(error, "%s lacks the end of the run: the disk is stalled", spool->path);
    uv_thread_join(&spool->thread);
    return !spool_take_warning(spool, error);
}

bool spool_close(Spool *spool, Error *error) {
    bool whole = spool_finish(spool, error);
    if (!spool->abandoned)
        spool_free(spool);
    return whole;
}

const char *spool_path(const Spool *spool) {
    return spool->path;
}

bool spool_is_open(Spool *spool) {
    uv_mutex_lock(&spool->lock);
    bool open = !spool->ended;
    uv_mutex_unlock(&spool->lock);
    return open;
}

size_t spool_backlog(Spool *spool) {
    uv_mutex_lock(&spool->lock);
    size_t backlog = spool->backlog;
    uv_mutex_unlock(&spool->lock);
    return backlog;
}

bool spool_take_warning(Spool *spool, Error *warning) {
    uv_mutex_lock(&spool->lock);
    bool fresh = spool->ended && !spool->warned;
    spool->warned = spool->ended;
    if (fresh)
        error_set(warning, "%s", spool->warning.message);
    uv_mutex_unlock(&spool->lock);
    return fresh;
}

void spool_flush(Spool *spool) {
    uv_mutex_lock(&spool->lock);
    uint64_t round = spool->rounds_begun + (spool->first != NULL);
    uint64_t deadline = uv_hrtime() + FLUSH_MS * MS;
    if (spool->first)
        hurry(spool);
    for (uint64_t now; spool->rounds_done < round && (now = uv_hrtime()) < deadline;)
        (void)uv_cond_timedwait(&spool->progress, &spool->lock, deadline - now);
    uv_mutex_unlock(&spool->lock);
}
