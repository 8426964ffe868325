#include "local/shell.h"

#include "api/frames.h"
#include "api/steps.h"
#include "local/scope.h"
#include "platform/thread.h"

enum {
    HOLD_CALLS_BYTES = 4 << 20, // unreceived, past which calls wait
    BACKLOG_BYTES = 64 << 20,
    SLICE_NS = 2000000,
};

static void read_game_clock(void *now_s) {
    const MenaceLocalOptions *options = &scope_current()->options;
    *(double *)now_s = options->seconds(options->context);
}

double shell_now_s(void) {
    double now_s = (double)thread_now_ns() / 1e9;
    if (scope_current()->options.seconds)
        scope_call_out(read_game_clock, &now_s);
    return now_s;
}

static size_t unsent(const Peer *peer) {
    return peer->out.size + ((const LocalShell *)peer->service)->unreceived;
}

static void drop(Peer *peer, const char *reason) {
    error_set(&((LocalShell *)peer->service)->dropped, "the world has closed its link: %s", reason);
    peer_close(peer);
}

// There is no other client to be mistaken for, and no coming back.
static bool greet(Peer *peer, Call *call) {
    (void)peer;
    doc_add_text(call->result, "key", "local");
    doc_add_bool(call->result, "rejoined", false);
    return true;
}

static void add_stats(Service *service, Doc *result) {
    const LocalShell *shell = (LocalShell *)service;
    doc_add_int(result, "clients", 1);
    doc_add_float(result, "uptime", shell_now_s() - shell->started_s);
    TimingsSummary cost = timings_summary(&shell->timings);
    Doc *tick_ms = doc_add_map(result, "tick_ms");
    doc_add_float(tick_ms, "mean", cost.mean);
    doc_add_float(tick_ms, "p50", cost.p50);
    doc_add_float(tick_ms, "p99", cost.p99);
    doc_add_float(tick_ms, "max", cost.max);
    doc_add_int(result, "overruns", (int64_t)shell->clock.overruns);
    doc_add_int(result, "ticks_lost", (int64_t)shell->clock.ticks_lost);
    doc_add_int(result, "frames_skipped", (int64_t)shell->frames_skipped);
    doc_add_int(result, "bytes_sent", (int64_t)shell->bytes_sent);
    doc_add_int(result, "clients_dropped", 0);
    Doc *phases = doc_add_map(result, "phase_seconds");
    for (int i = 0; i < SIM_PHASES; i++)
        doc_add_float(phases, sim_phase_names[i], (double)shell->world.profile.phase_ns[i] / 1e9);
}

static void restart_clock(Service *service, bool was_paused) {
    (void)was_paused;
    tick_clock_start(&((LocalShell *)service)->clock, shell_now_s(), service_period_s(service));
}

bool shell_open(LocalShell *shell, const char *world, Error *error) {
    static const Shell class = {.unsent = unsent,
                                .drop = drop,
                                .greet = greet,
                                .stats = add_stats,
                                .clock_changed = restart_clock};
    bool lockstep = scope_current()->options.ticking == MENACE_TICK_ON_STEP;
    shell->service = (Service){.shell = &class,
                               .lockstep = lockstep,
                               .max_backlog_bytes = BACKLOG_BYTES,
                               .waits_for_game = !lockstep};
    if (!local_world_open(&shell->world, &shell->service, world, error) ||
        !service_start(&shell->service, error))
        return false;
    peer_open(&shell->peer, &shell->service);
    shell->started_s = shell_now_s();
    return true;
}

void shell_set_watched(LocalShell *shell, bool watched) {
    if (watched && !shell->service.game_is_alive)
        restart_clock(&shell->service, false);
    shell->service.game_is_alive = watched;
}

static void run_tick(LocalShell *shell) {
    uint64_t start_ns = thread_now_ns();
    Service *service = &shell->service;
    service->source->class->advance(service->source);
    frames_note_tick(service);
    if (shell->peer.stream && shell->peer.owes_frame) {
        if (frames_have_room(&shell->peer))
            frames_send(&shell->peer);
        else
            shell->frames_skipped++;
    }
    timings_add(&shell->timings, (double)(thread_now_ns() - start_ns) / 1e9);
    service_check_until(service);
}

bool shell_serve(LocalShell *shell) {
    Peer *peer = &shell->peer;
    for (uint64_t end_ns = thread_now_ns() + SLICE_NS; thread_now_ns() < end_ns;) {
        if (steps_next(&shell->service)) {
            run_tick(shell);
            steps_count(peer, true);
        } else if (peer->closed || peer->awaited || unsent(peer) > HOLD_CALLS_BYTES ||
                   !peer_serve(peer)) {
            return frames_catch_up(peer);
        }
    }
    return true;
}

void shell_tick(LocalShell *shell) {
    Service *service = &shell->service;
    uint64_t end_ns = thread_now_ns() + (uint64_t)1e9 / (uint64_t)service->source->rate;
    double now_s = shell_now_s();
    while (service_on_clock(service) && !shell->peer.closed && now_s >= shell->clock.due_s) {
        run_tick(shell);
        shell->clock.period_s = service_period_s(service);
        tick_clock_ticked(&shell->clock, now_s);
        if (thread_now_ns() > end_ns)
            break;
    }
}

double shell_idle_s(const LocalShell *shell) {
    return service_on_clock(&shell->service) && !shell->peer.closed
               ? shell->clock.due_s - shell_now_s()
               : INFINITY;
}
