#include "session/write/queue.h"

#include "base/assert.h"

#include <signal.h>
#include <uv.h>

#define MS UINT64_C(1000000)

enum {
    COMMIT_MS = 250,
    FLUSH_MS = 500,        // that a reader waits
    STALL_MS = 5000,       // at the close, for a disk that makes no progress
    WAIT_BYTES = 16 << 20, // the backlog at which a clockless run waits, so a kill loses little
    // Enough for that backlog. With fewer, a busy run keeps paying the system for fresh pages.
    SPARE_CHUNKS = WAIT_BYTES / CHUNK_BYTES + 2,
};

struct WriteQueue {
    size_t queue_bytes;
    bool wait;
    uv_thread_t thread;
    bool abandoned; // its thread has stalled, and keeps it to the end of the process

    Output output; // the writing thread's own
    bool whole;
    Error unwhole;

    // The lock is never held during I/O.
    uv_mutex_t lock;
    uv_cond_t work, progress;
    Chunk *first, *last, *spares;
    size_t spare_count;
    size_t backlog, last_size; // last_size is how much of the backlog is in `last`
    uint32_t queued_tick;
    LIST(OutputPart) parts;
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
    error_set(&queue->warning, "the recording in %s ends at tick %u: %s",
              queue->parts.items[queue->parts.count - 1].path, tick, cause);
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

static void note_progress(WriteQueue *queue) {
    const Output *output = &queue->output;
    uv_mutex_lock(&queue->lock);
    if (queue->parts.count < output->part_number)
        LIST_PUSH(queue->parts, output->part);
    if (*output->ending.message)
        end_recording(queue, output->last_tick, output->ending.message);
    uv_mutex_unlock(&queue->lock);
}

static void write_chunks(WriteQueue *queue, Chunk *chunk) {
    while (chunk) {
        const Chunk *rest = output_write(&queue->output, chunk, COMMIT_MS * MS);
        note_progress(queue);
        for (Chunk *next; chunk && chunk != rest; chunk = next) {
            next = chunk->next;
            recycle(queue, chunk);
        }
    }
}

// For SQLite, while it makes a long copy, which is then not taken for a stall.
static int show_life(void *context) {
    WriteQueue *queue = context;
    uv_cond_broadcast(&queue->progress);
    return 0;
}

static void write_until_closed(void *context) {
    WriteQueue *queue = context;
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
        if (last_round || ended)
            output_end(&queue->output, ended ? queue->cause.message : "stopped");
        else
            output_checkpoint(&queue->output);
        if (last_round)
            queue->whole = output_make_whole(&queue->output, show_life, queue, &queue->unwhole);
        uv_mutex_lock(&queue->lock);
    }
    queue->finished = true;
    uv_cond_broadcast(&queue->progress);
    uv_mutex_unlock(&queue->lock);
}

static void write_queue_free(WriteQueue *queue) {
    discard(queue->spares);
    output_free(&queue->output);
    LIST_FREE(queue->parts);
    uv_cond_destroy(&queue->work);
    uv_cond_destroy(&queue->progress);
    uv_mutex_destroy(&queue->lock);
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
    queue->queue_bytes = options->queue_bytes ? options->queue_bytes : RECORDER_QUEUE_BYTES;
    queue->wait = options->wait;
    queue->queued_tick = first->first_tick;
    if (output_open(&queue->output, options, world, bundle, first, error)) {
        note_progress(queue);
        if (uv_thread_create(&queue->thread, write_until_closed, queue) == 0)
            return queue;
        error_set(error, "cannot start the recorder's thread");
    }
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
        return error_set(error, "%s lacks the end of the run: the disk is stalled",
                         write_queue_path(queue));
    uv_thread_join(&queue->thread);
    if (!queue->whole)
        return error_set(error, "%s", queue->unwhole.message);
    return queue->output.as_asked || !write_queue_take_warning(queue, error);
}

bool write_queue_close(WriteQueue *queue, Error *error) {
    bool whole = write_queue_finish(queue, error);
    if (!queue->abandoned)
        write_queue_free(queue);
    return whole;
}

const char *write_queue_path(WriteQueue *queue) {
    uv_mutex_lock(&queue->lock);
    const char *path = queue->parts.items[queue->parts.count - 1].path;
    uv_mutex_unlock(&queue->lock);
    return path;
}

bool write_queue_part(WriteQueue *queue, size_t index, OutputPart *part) {
    uv_mutex_lock(&queue->lock);
    bool exists = index < queue->parts.count;
    if (exists)
        *part = queue->parts.items[index];
    uv_mutex_unlock(&queue->lock);
    return exists;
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
