#include "soak/process_pool.h"

#include "base/list.h"

#include <signal.h>
#include <uv.h>

enum { MAX_OUTPUT_BYTES = 64 << 20, PARTS = 4 };

typedef struct Pool Pool;

typedef struct {
    Pool *pool;
    size_t job;
    uv_process_t process;
    uv_timer_t timer;
    uv_pipe_t pipes[2];
    Bytes printed[2];
    int open; // of the handles above
    bool running, started;
    uint64_t start_ns;
    ProcessPoolOutcome outcome;
    char buffer[1 << 14];
} Child;

struct Pool {
    const ProcessPoolOptions *options;
    uv_loop_t loop;
    uv_signal_t signals[2];
    Child *children;
    char program[4096];
    size_t next_job;
    bool stopped, failed;
    Error *error;
};

static void start_next(Child *child);

static void on_closed(uv_handle_t *handle) {
    Child *child = handle->data;
    Pool *pool = child->pool;
    if (--child->open)
        return;
    bytes_text(&child->printed[1]);
    child->outcome.out = bytes_span(&child->printed[0]);
    child->outcome.err = bytes_span(&child->printed[1]);
    if (child->started && !pool->failed)
        pool->stopped |= !pool->options->done(pool->options->context, child->job, &child->outcome);
    bytes_free(&child->printed[0]);
    bytes_free(&child->printed[1]);
    start_next(child);
}

static void on_alloc(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer) {
    (void)wanted;
    Child *child = handle->data;
    *buffer = uv_buf_init(child->buffer, sizeof child->buffer);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer) {
    Child *child = stream->data;
    Bytes *printed = &child->printed[stream == (uv_stream_t *)&child->pipes[1]];
    if (size < 0)
        uv_close((uv_handle_t *)stream, on_closed);
    else if (printed->size < MAX_OUTPUT_BYTES)
        bytes_add(printed, buffer->base, (size_t)size);
}

static void on_ended(uv_process_t *process, int64_t status, int signal_number) {
    Child *child = process->data;
    child->running = false;
    child->outcome.status = status;
    child->outcome.signal = signal_number;
    child->outcome.seconds = (double)(uv_hrtime() - child->start_ns) / 1e9;
    uv_close((uv_handle_t *)process, on_closed);
    uv_close((uv_handle_t *)&child->timer, on_closed);
}

static void on_timeout(uv_timer_t *timer) {
    Child *child = timer->data;
    child->outcome.timed_out = true;
    uv_process_kill(&child->process, SIGKILL);
}

static void start_next(Child *child) {
    Pool *pool = child->pool;
    if (pool->stopped || pool->failed || pool->next_job == pool->options->jobs)
        return;
    *child = (Child){.pool = pool, .job = pool->next_job++, .open = PARTS, .start_ns = uv_hrtime()};
    uv_stdio_container_t stdio[3] = {{UV_IGNORE}};
    for (int i = 0; i < 2; i++) {
        uv_pipe_init(&pool->loop, &child->pipes[i], 0);
        child->pipes[i].data = child;
        stdio[i + 1].flags = UV_CREATE_PIPE | UV_WRITABLE_PIPE;
        stdio[i + 1].data.stream = (uv_stream_t *)&child->pipes[i];
    }
    uv_timer_init(&pool->loop, &child->timer);
    Arena arena = {0};
    char **words = pool->options->command(pool->options->context, child->job, &arena);
    words[0] = pool->program;
    uv_process_options_t options = {
        .exit_cb = on_ended, .file = words[0], .args = words, .stdio_count = 3, .stdio = stdio};
    int code = uv_spawn(&pool->loop, &child->process, &options);
    arena_free(&arena);
    child->process.data = child->timer.data = child;
    child->started = child->running = code == 0;
    for (int i = 0; i < 2; i++)
        if (code || uv_read_start((uv_stream_t *)&child->pipes[i], on_alloc, on_read))
            uv_close((uv_handle_t *)&child->pipes[i], on_closed);
    if (code) {
        pool->failed =
            !error_set(pool->error, "cannot start %s: %s", pool->program, uv_strerror(code));
        on_ended(&child->process, 0, 0);
        return;
    }
    uv_update_time(&pool->loop);
    uv_timer_start(&child->timer, on_timeout, (uint64_t)(pool->options->timeout_s * 1000), 0);
}

static bool signalled;

bool process_pool_was_stopped(void) {
    return signalled;
}

static void on_signal(uv_signal_t *handle, int number) {
    (void)number;
    signalled = true;
    Pool *pool = handle->data;
    pool->failed = !error_set(pool->error, "the soak was stopped");
    for (size_t i = 0; i < pool->options->at_once; i++)
        if (pool->children[i].running)
            uv_process_kill(&pool->children[i].process, SIGKILL);
}

bool process_pool_run(const ProcessPoolOptions *options, Error *error) {
    Pool pool = {.options = options, .error = error};
    size_t size = sizeof pool.program;
    if (uv_exepath(pool.program, &size) || uv_loop_init(&pool.loop))
        return error_set(error, "cannot find this program, to start it again");
    pool.children = memory_new(options->at_once, sizeof *pool.children);
    for (int i = 0; i < 2; i++) {
        uv_signal_init(&pool.loop, &pool.signals[i]);
        pool.signals[i].data = &pool;
        uv_signal_start(&pool.signals[i], on_signal, i ? SIGTERM : SIGINT);
        uv_unref((uv_handle_t *)&pool.signals[i]);
    }
    for (size_t i = 0; i < options->at_once; i++) {
        pool.children[i].pool = &pool;
        start_next(&pool.children[i]);
    }
    uv_run(&pool.loop, UV_RUN_DEFAULT);
    for (int i = 0; i < 2; i++)
        uv_close((uv_handle_t *)&pool.signals[i], NULL);
    uv_run(&pool.loop, UV_RUN_DEFAULT);
    uv_loop_close(&pool.loop);
    free(pool.children);
    return !pool.failed;
}
