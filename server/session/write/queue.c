#include "session/write/queue.h"

#include "base/assert.h"
#include "session/write/files.h"
#include "session/write/writer.h"

#include <signal.h>
#include <uv.h>

#define MS UINT64_C(1000000)

enum {
    COMMIT_MS = 250,
    CHECKPOINT_MS = 1000,  // between copies of SQLite's log into the file itself
    FLUSH_MS = 500,        // that a reader waits
    STALL_MS = 5000,       // at the close, for a disk that makes no progress
    WAIT_BYTES = 16 << 20, // the backlog at which a clockless run waits, so a kill loses little
    SPARE_CHUNKS = 3,
};

struct WriteQueue {
    Arena arena;
    const char *path;
    double limit_bytes;
    size_t queue_bytes;
    bool wait;
    uv_thread_t thread;
    bool abandoned; // its thread has stalled, and keeps it to the end of the process

    // The writing thread's own.
    Writer writer;
    uint64_t checkpoint_ns;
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

// Call it with the lock held. Only the first cause is kept.
static void end_recording(WriteQueue *queue, uint32_t tick, const char *cause) {
    if (queue->ended)
        return;
    queue->ended = true;
    error_set(&queue->cause, "%s", cause);
    error_set(&queue->warning, "the recording in %s ends at tick %u: %s", queue->path, tick, cause);
}

static void give_up(WriteQueue *queue, const char *cause) {
    queue->broken = true;
    uv_mutex_lock(&queue->lock);
    end_recording(queue, queue->last_tick, cause);
    uv_mutex_unlock(&queue->lock);
}

// Waits for ever for another program's lock: the recording ends anyway once the queue is full.
static int wait_for_lock(void *context, int tries) {
    (void)context, (void)tries;
    uv_sleep(10);
    return 1;
}

// False, with the chunk left out, if it would take the file past its limit.
static bool add_within_limit(WriteQueue *queue, const Chunk *chunk) {
    Db *db = queue->writer.db;
    db_run(db, "SAVEPOINT chunk", "");
    writer_add(&queue->writer, chunk);
    int64_t size = db_run(db, "PRAGMA page_count", "") * db_run(db, "PRAGMA page_size", "");
    bool fits = (double)size <= queue->limit_bytes;
    if (!fits)
        db_run(db, "ROLLBACK TO chunk", "");
    db_run(db, "RELEASE chunk", "");
    return fits;
}

// Writes chunks for a short while, in one transaction, and returns the first that it did not.
static Chunk *commit_some(WriteQueue *queue, Chunk *chunk) {
    Db *db = queue->writer.db;
    uint64_t deadline = uv_hrtime() + COMMIT_MS * MS;
    uint32_t last_tick = queue->last_tick;
    bool fits = true;
    db_run(db, "BEGIN IMMEDIATE", "");
    do {
        fits = add_within_limit(queue, chunk);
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
        give_up(queue, cause.message);
        return NULL;
    }
    queue->last_tick = last_tick;
    if (!fits) {
        error_set(&cause, "it reached its size limit of %g MB", queue->limit_bytes / (1 << 20));
        give_up(queue, cause.message);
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
static void recycle(WriteQueue *queue, Chunk *chunk) {
    size_t size = chunk_size(chunk);
    chunk_clear(chunk);
    uv_mutex_lock(&queue->lock);
    ASSERT(queue->backlog >= size);
    queue->backlog -= size;
    if (queue->spare_count < SPARE_CHUNKS) {
        queue->spare_count++;
        chunk->next = queue->spares;
        queue->spares = chunk;
        chunk = NULL;
    }
    uv_cond_broadcast(&queue->progress);
    uv_mutex_unlock(&queue->lock);
    discard(chunk);
}

static void write_chunks(WriteQueue *queue, Chunk *chunk) {
    while (chunk) {
        const Chunk *rest = queue->broken ? NULL : commit_some(queue, chunk);
        for (Chunk *next; chunk && chunk != rest; chunk = next) {
            next = chunk->next;
            recycle(queue, chunk);
        }
    }
}

// So that a copy of the file alone, made while it grows or after a crash, lacks little.
static void checkpoint(WriteQueue *queue) {
    if (uv_hrtime() - queue->checkpoint_ns < CHECKPOINT_MS * MS)
        return;
    sqlite3_wal_checkpoint_v2(queue->writer.db->sqlite, NULL, SQLITE_CHECKPOINT_PASSIVE, NULL,
                              NULL);
    queue->checkpoint_ns = uv_hrtime();
}

// Leaving WAL mode makes it one file that opens anywhere. A reader may prevent that, harmlessly.
static void finish_file(WriteQueue *queue, const char *ending) {
    Db *db = queue->writer.db;
    sqlite3_busy_timeout(db->sqlite, FLUSH_MS);
    db_run(db, "UPDATE session SET ended = ?", "t", ending);
    db_finish(db, NULL);
    db_script(db, "PRAGMA wal_checkpoint(TRUNCATE); PRAGMA journal_mode = DELETE");
    db_finish(db, NULL);
}

static void write_until_closed(void *context) {
    WriteQueue *queue = context;
    bool noted = false;
    uv_mutex_lock(&queue->lock);
    for (bool last_round = false; !last_round;) {
        if (!queue->hurry && !queue->closing)
            (void)uv_cond_timedwait(&queue->work, &queue->lock, COMMIT_MS * MS);
        Chunk *chunks = queue->first;
        queue->first = queue->last = NULL;
        queue->hurry = false;
        queue->rounds_begun++;
        last_round = queue->closing;
        uv_mutex_unlock(&queue->lock);
        write_chunks(queue, chunks);
        uv_mutex_lock(&queue->lock);
        queue->rounds_done++;
        uv_cond_broadcast(&queue->progress);
        bool ended = queue->ended && !queue->first;
        uv_mutex_unlock(&queue->lock);
        if (last_round || (ended && !noted))
            finish_file(queue, ended ? queue->cause.message : "stopped");
        else if (!ended)
            checkpoint(queue);
        noted = ended;
        uv_mutex_lock(&queue->lock);
    }
    queue->finished = true;
    uv_cond_broadcast(&queue->progress);
    uv_mutex_unlock(&queue->lock);
}

static bool write_draft(WriteQueue *queue, const char *draft, const RecorderOptions *options,
                        const ChunkWorld *world, const Bundle *bundle, const Chunk *first,
                        Error *error) {
    Db *db = queue->writer.db = db_open(draft, "mode=rw");
    db_script(db, "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN");
    writer_start(&queue->writer, first->first_tick, options->seed, options->origin);
    writer_add_world(&queue->writer, world, bundle);
    writer_add(&queue->writer, first);
    db_script(db, "COMMIT; PRAGMA journal_mode = WAL");
    Error cause;
    bool fine = db_finish(db, &cause);
    db_close(db);
    queue->writer.db = NULL;
    return fine || error_set(error, "cannot record to %s: %s",
                             options->path ? options->path : options->folder, cause.message);
}

static bool start_thread(WriteQueue *queue, Error *error) {
    Db *db = queue->writer.db = db_open(queue->path, "mode=rw");
    sqlite3_busy_handler(db->sqlite, wait_for_lock, NULL);
    db_script(db, "PRAGMA synchronous = NORMAL; PRAGMA temp_store = MEMORY;"
                  "PRAGMA cache_size = -16384; PRAGMA journal_size_limit = 16777216;"
                  "PRAGMA wal_autocheckpoint = 0");
    Error cause;
    if (!db_finish(db, &cause))
        return error_set(error, "cannot record to %s: %s", queue->path, cause.message);
    return uv_thread_create(&queue->thread, write_until_closed, queue) == 0 ||
           error_set(error, "cannot start the recorder's thread");
}

static void write_queue_free(WriteQueue *queue) {
    discard(queue->spares);
    db_close(queue->writer.db);
    writer_free(&queue->writer);
    uv_cond_destroy(&queue->work);
    uv_cond_destroy(&queue->progress);
    uv_mutex_destroy(&queue->lock);
    arena_free(&queue->arena);
    free(queue);
}

WriteQueue *write_queue_new(const RecorderOptions *options, const ChunkWorld *world,
                            const Bundle *bundle, const Chunk *first, Error *error) {
#ifdef SIGXFSZ
    signal(SIGXFSZ, SIG_IGN); // a limit on file sizes is then a full disk, not the process's end
#endif
    WriteQueue *queue = memory_new(1, sizeof *queue);
    if (uv_mutex_init(&queue->lock) || uv_cond_init(&queue->work) || uv_cond_init(&queue->progress))
        abort();
    double limit_mb = options->limit_mb > 0 ? options->limit_mb : RECORDER_DEFAULT_LIMIT_MB;
    queue->limit_bytes = limit_mb * (1 << 20);
    queue->queue_bytes = options->queue_bytes ? options->queue_bytes : RECORDER_QUEUE_BYTES;
    queue->wait = options->wait;
    queue->last_tick = queue->queued_tick = first->first_tick;
    queue->checkpoint_ns = uv_hrtime();
    const char *draft = session_file_draft(&queue->arena, options, error);
    if (draft && write_draft(queue, draft, options, world, bundle, first, error))
        queue->path =
            session_file_publish(&queue->arena, options, draft, defs_name(world->defs), error);
    if (draft)
        session_file_remove(draft);
    if (queue->path && start_thread(queue, error))
        return queue;
    write_queue_free(queue);
    return NULL;
}

static void hurry(WriteQueue *queue) {
    queue->hurry = true;
    uv_cond_signal(&queue->work);
}

static void open_chunk(WriteQueue *queue) {
    Chunk *chunk = queue->spares;
    if (chunk) {
        queue->spares = chunk->next;
        queue->spare_count--;
        chunk->next = NULL;
    } else {
        chunk = memory_new(1, sizeof *chunk);
    }
    *(queue->last ? &queue->last->next : &queue->first) = chunk;
    queue->last = chunk;
    queue->last_size = 0;
}

Chunk *write_queue_lock(WriteQueue *queue, bool fresh) {
    uv_mutex_lock(&queue->lock);
    while (queue->wait && queue->backlog > WAIT_BYTES && !queue->ended) {
        hurry(queue);
        uv_cond_wait(&queue->progress, &queue->lock);
    }
    if (!queue->wait && queue->backlog > queue->queue_bytes)
        end_recording(queue, queue->queued_tick, "the disk did not keep up");
    if (queue->ended) {
        uv_mutex_unlock(&queue->lock);
        return NULL;
    }
    if (queue->backlog > CHUNK_BYTES && !queue->hurry)
        hurry(queue);
    if (fresh || !queue->last || queue->last_size > CHUNK_BYTES)
        open_chunk(queue);
    return queue->last;
}

void write_queue_unlock(WriteQueue *queue) {
    const Chunk *chunk = queue->last;
    size_t size = chunk_size(chunk);
    queue->backlog += size - queue->last_size;
    queue->last_size = size;
    if (chunk->ticks)
        queue->queued_tick = chunk->first_tick + chunk->ticks - 1;
    uv_mutex_unlock(&queue->lock);
}

bool write_queue_finish(WriteQueue *queue, Error *error) {
    uv_mutex_lock(&queue->lock);
    queue->closing = true;
    hurry(queue);
    bool stalled = false;
    while (!queue->finished && !stalled)
        stalled = uv_cond_timedwait(&queue->progress, &queue->lock, STALL_MS * MS) && !queue->wait;
    uv_mutex_unlock(&queue->lock);
    queue->abandoned = stalled;
    if (stalled)
        return error_set(error, "%s lacks the end of the run: the disk is stalled", queue->path);
    uv_thread_join(&queue->thread);
    return !write_queue_take_warning(queue, error);
}

bool write_queue_close(WriteQueue *queue, Error *error) {
    bool whole = write_queue_finish(queue, error);
    if (!queue->abandoned)
        write_queue_free(queue);
    return whole;
}

const char *write_queue_path(const WriteQueue *queue) {
    return queue->path;
}

bool write_queue_is_open(WriteQueue *queue) {
    uv_mutex_lock(&queue->lock);
    bool open = !queue->ended;
    uv_mutex_unlock(&queue->lock);
    return open;
}

size_t write_queue_backlog(WriteQueue *queue) {
    uv_mutex_lock(&queue->lock);
    size_t backlog = queue->backlog;
    uv_mutex_unlock(&queue->lock);
    return backlog;
}

bool write_queue_take_warning(WriteQueue *queue, Error *warning) {
    uv_mutex_lock(&queue->lock);
    bool fresh = queue->ended && !queue->warned;
    queue->warned = queue->ended;
    if (fresh)
        error_set(warning, "%s", queue->warning.message);
    uv_mutex_unlock(&queue->lock);
    return fresh;
}

void write_queue_flush(WriteQueue *queue) {
    uv_mutex_lock(&queue->lock);
    uint64_t round = queue->rounds_begun + (queue->first != NULL);
    uint64_t deadline = uv_hrtime() + FLUSH_MS * MS;
    if (queue->first)
        hurry(queue);
    for (uint64_t now; queue->rounds_done < round && (now = uv_hrtime()) < deadline;)
        (void)uv_cond_timedwait(&queue->progress, &queue->lock, deadline - now);
    uv_mutex_unlock(&queue->lock);
}
