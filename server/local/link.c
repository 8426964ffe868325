// The calls by which a game and its world pass bytes.
#include "local/local.h"

#include "platform/thread.h"

// Call it with `mail`.
static void prod(MenaceLocal *local) {
    local->prodded = true;
    pthread_cond_broadcast(&local->changed);
}

// Does the world's work on the game's thread, unless it has one of its own.
static double work_here(MenaceLocal *local, bool ticking) {
    if (local->has_thread)
        return INFINITY;
    TurnOutcome outcome = local_turn(local, ticking);
    while (outcome.more)
        outcome = local_turn(local, false);
    return outcome.idle_s;
}

typedef struct {
    Bytes *inbox;
    Span bytes;
} Letter;

static void post(void *context) {
    const Letter *letter = context;
    bytes_add(letter->inbox, letter->bytes.data, letter->bytes.size);
}

void menace_local_send(MenaceLocal *local, const void *bytes, size_t size) {
    pthread_mutex_lock(&local->mail);
    if (!local->ended)
        scope_run(&local->scope, post, &(Letter){&local->inbox, {bytes, size}});
    prod(local);
    pthread_mutex_unlock(&local->mail);
    work_here(local, false);
}

// Notes that the game is here, and lets the world work. Returns with `mail` held,
// and gives the seconds until there may be more to do.
static double look(MenaceLocal *local, bool waits) {
    pthread_mutex_lock(&local->mail);
    bool empty = local->received == local->outbox.size, ticking = waits || !local->draining;
    // A first turn in the game's absence stops the clock, so that nothing is caught up on.
    bool was_absent = thread_now_ns() - local->looked_ns >= LOCAL_ABSENT_NS;
    pthread_mutex_unlock(&local->mail);
    if (was_absent)
        work_here(local, false);
    pthread_mutex_lock(&local->mail);
    local->looked_ns = thread_now_ns();
    if (was_absent)
        prod(local);
    pthread_mutex_unlock(&local->mail);
    double idle_s = empty || ticking ? work_here(local, ticking) : 0;
    pthread_mutex_lock(&local->mail);
    local->draining |= local->received < local->outbox.size;
    return idle_s;
}

// Ticks run only at the start of each round of receiving. If ticks are slower than the clock, the
// game would otherwise never be told that nothing waits.
size_t menace_local_receive(MenaceLocal *local, void *bytes, size_t room) {
    look(local, false);
    size_t left = local->outbox.size - local->received, size = left < room ? left : room;
    if (size)
        memcpy(bytes, local->outbox.data + local->received, size);
    local->received += size;
    local->draining = size;
    if (size && size == left)
        prod(local); // it may have been holding back
    pthread_mutex_unlock(&local->mail);
    return size;
}

bool menace_local_wait(MenaceLocal *local, double seconds) {
    uint64_t start_ns = thread_now_ns();
    for (;;) {
        double idle_s = look(local, true);
        double left_s = seconds - (double)(thread_now_ns() - start_ns) / 1e9;
        bool ready = local->received < local->outbox.size || local->ended;
        if (!ready)
            thread_wait(&local->changed, &local->mail,
                        fmin(fmin(idle_s, left_s), LOCAL_ABSENT_NS / 2e9));
        pthread_mutex_unlock(&local->mail);
        if (ready || !(left_s > 0))
            return ready;
    }
}

const char *menace_local_error(MenaceLocal *local) {
    pthread_mutex_lock(&local->mail);
    const char *cause = local->received == local->outbox.size ? local->ended : NULL;
    pthread_mutex_unlock(&local->mail);
    return cause;
}

typedef struct {
    const LocalWorld *world;
    void *bytes;
    size_t room, size;
} LogCopy;

static void copy_log(void *context) {
    LogCopy *copy = context;
    const PlayLog *log = &copy->world->log;
    Bytes file = {0};
    for (size_t first = 0; first < log->stretches.count && !copy->size; first++) {
        file.size = 0;
        play_log_write(log, first, copy->world->world, &file);
        if (file.size <= copy->room)
            memcpy(copy->bytes, file.data, copy->size = file.size);
    }
    bytes_free(&file);
}

size_t menace_local_log(MenaceLocal *local, void *bytes, size_t room) {
    LogCopy copy = {&local->shell.world, bytes, room};
    pthread_mutex_lock(&local->running);
    scope_run(&local->scope, copy_log, &copy);
    pthread_mutex_unlock(&local->running);
    return copy.size;
}
