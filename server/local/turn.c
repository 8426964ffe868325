#include "local/local.h"

#include "platform/thread.h"

typedef struct {
    MenaceLocal *local;
    bool ticking, watched;
    TurnOutcome outcome;
} Turn;

static void take_inbox(void *context) {
    MenaceLocal *local = context;
    if (local->inbox.size && !local->shell.peer.closed)
        peer_receive(&local->shell.peer, bytes_span(&local->inbox));
    bytes_empty(&local->inbox, 0);
    local->shell.unreceived = local->outbox.size - local->received;
}

static void work(void *context) {
    Turn *turn = context;
    LocalShell *shell = &turn->local->shell;
    shell_set_watched(shell, turn->watched);
    turn->outcome.more = shell_serve(shell);
    if (turn->ticking)
        shell_tick(shell);
    turn->outcome.idle_s = shell_idle_s(shell);
}

// The peer's `out` holds whole messages only now, so a world that fails never sends half of one.
static void fill_outbox(void *context) {
    MenaceLocal *local = context;
    Bytes *out = &local->shell.peer.out, *box = &local->outbox;
    if (local->received) {
        memmove(box->data, box->data + local->received, box->size -= local->received);
        local->received = 0;
    }
    local->shell.bytes_sent += out->size;
    if (!box->size)
        bytes_empty(box, out->size);
    bytes_add(box, out->data, out->size);
    bytes_empty(out, out->size);
    if (local->shell.peer.closed)
        local->ended = local->shell.dropped.message;
}

TurnOutcome local_turn(MenaceLocal *local, bool ticking) {
    Turn turn = {local, ticking, .outcome = {.idle_s = INFINITY}};
    pthread_mutex_lock(&local->running);
    pthread_mutex_lock(&local->mail);
    // In the game's own loop, a clock that it has lent is the only judge of time.
    bool always = local->scope.options.seconds && !local->has_thread;
    turn.watched =
        local->looked_ns && (always || thread_now_ns() - local->looked_ns < LOCAL_ABSENT_NS);
    scope_run(&local->scope, take_inbox, local);
    pthread_mutex_unlock(&local->mail);

    scope_run(&local->scope, work, &turn);

    pthread_mutex_lock(&local->mail);
    if (!scope_run(&local->scope, fill_outbox, local)) {
        local->ended = local->scope.failure;
        turn.outcome = (TurnOutcome){.idle_s = INFINITY};
    }
    pthread_cond_broadcast(&local->changed);
    pthread_mutex_unlock(&local->mail);
    pthread_mutex_unlock(&local->running);
    return turn.outcome;
}

void *local_run(void *context) {
    MenaceLocal *local = context;
    for (bool stopping = false; !stopping;) {
        TurnOutcome outcome = local_turn(local, true);
        pthread_mutex_lock(&local->mail);
        if (!outcome.more && !local->prodded && !local->stopping)
            thread_wait(&local->changed, &local->mail, outcome.idle_s);
        local->prodded = false;
        stopping = local->stopping;
        pthread_mutex_unlock(&local->mail);
    }
    return NULL;
}
