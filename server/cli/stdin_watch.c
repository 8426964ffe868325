#include "cli/stdin_watch.h"

#include "cli/cli.h"
#include "daemon/log.h"

#include <stdlib.h>

#ifndef _WIN32
#include <unistd.h>
#endif

enum {
    LOOK_EVERY_MS = 20,
    WORK_IN_HAND_MS = 300, // a `why` or a reload can take seconds, and nobody waits for its answer
    LAST_RESORT_MS = 10000,
    MOST_INHERITED_FILES = 4096,
};

typedef enum { LOADING, HELD, RELEASED } Stage;

// There is one standard input, so there is one of these.
static struct {
    uv_thread_t watcher;
    uv_mutex_t lock;
    Stage stage;
    Server *server;
    uv_async_t cut;
    uv_timer_t patience;
    Recorder *recorder;
    const World *world;
} lifeline;

#ifdef _WIN32
// A read that waits on a pipe would block every other use of it, such as a DLL's when it loads.
static bool input_would_block(void) {
    DWORD waiting;
    return PeekNamedPipe(GetStdHandle(STD_INPUT_HANDLE), NULL, 0, NULL, &waiting, NULL) && !waiting;
}

static void part_from_game(void) {}
#else
static bool input_would_block(void) {
    return false;
}

// A signal to the game's process group must not cut a recording short. And some engines leave their
// pipes open in a child, where another sidecar's input would then never close.
static void part_from_game(void) {
    if (!isatty(STDIN_FILENO))
        setsid();
    for (int file = STDERR_FILENO + 1; file < MOST_INHERITED_FILES; file++)
        close(file);
}
#endif

static void await_end_of_input(void) {
    char ignored[256];
    uv_buf_t buffer = uv_buf_init(ignored, sizeof ignored);
    for (int result = 1; result > 0 || result == UV_EAGAIN || result == UV_EINTR;) {
        uv_fs_t request = {0};
        result =
            input_would_block() ? UV_EAGAIN : uv_fs_read(NULL, &request, 0, &buffer, 1, -1, NULL);
        if (result < 0)
            uv_sleep(LOOK_EVERY_MS);
    }
}

static void watch(void *unused) {
    (void)unused;
    await_end_of_input();
    uv_mutex_lock(&lifeline.lock);
    if (lifeline.stage == LOADING) {
        log_line(LOG_INFO, "stopped before serving: standard input has closed");
        _Exit(EXIT_FINE);
    }
    if (lifeline.stage == HELD)
        uv_async_send(&lifeline.cut);
    uv_mutex_unlock(&lifeline.lock);
    // Whatever has stalled, a session file still opens, as it does after a crash.
    uv_sleep(LAST_RESORT_MS);
    _Exit(EXIT_BAD_INPUT);
}

bool stdin_watch_start(Error *error) {
    part_from_game();
    return (uv_mutex_init(&lifeline.lock) == 0 &&
            uv_thread_create(&lifeline.watcher, watch, NULL) == 0) ||
           error_set(error, "cannot start the thread that watches standard input");
}

// Other threads are still using the recorder and the world, so nothing is freed.
static void on_patience_ended(uv_timer_t *timer) {
    (void)timer;
    Error error;
    if (!recorder_finish(lifeline.recorder, lifeline.world, &error))
        log_line(LOG_WARNING, "%s", error.message);
    log_line(LOG_INFO, "stopped at tick %u, with work in hand", sim_tick(lifeline.world));
    _Exit(EXIT_FINE);
}

static void on_cut(uv_async_t *cut) {
    uv_update_time(cut->loop);
    uv_timer_start(&lifeline.patience, on_patience_ended, WORK_IN_HAND_MS, 0);
    server_stop(lifeline.server);
}

static void enter(Stage stage) {
    uv_mutex_lock(&lifeline.lock);
    lifeline.stage = stage;
    uv_mutex_unlock(&lifeline.lock);
}

void stdin_watch_hold(Server *server) {
    lifeline.server = server;
    if (uv_async_init(server_loop(server), &lifeline.cut, on_cut) != 0)
        abort();
    uv_timer_init(server_loop(server), &lifeline.patience);
    uv_unref((uv_handle_t *)&lifeline.cut);
    uv_unref((uv_handle_t *)&lifeline.patience);
    enter(HELD);
}

void stdin_watch_guard(Recorder *recorder, const World *world) {
    lifeline.recorder = recorder;
    lifeline.world = world;
}

void stdin_watch_release(void) {
    if (!lifeline.server)
        return;
    enter(RELEASED);
    uv_close((uv_handle_t *)&lifeline.cut, NULL);
    uv_close((uv_handle_t *)&lifeline.patience, NULL);
    lifeline.server = NULL;
}
