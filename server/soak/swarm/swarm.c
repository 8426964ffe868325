// One seed's run, from starting the daemon to judging its session.
#include "base/text.h"
#include "platform/file.h"
#include "session/write/files.h"
#include "sim/state/ground.h"
#include "sim/state/runtime.h"
#include "soak/failure.h"
#include "soak/report.h"
#include "soak/seed_run.h"
#include "soak/swarm/monitor.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

enum { TURN_MS = 10, START_S = 600, PLACE_TRIES = 100000, STATUS_BAD_INPUT = 2, MAX_WORDS = 16 };

typedef enum { STARTING, VISITING, LEAVING, DRAINING, STOPPING } Phase;

typedef struct {
    Swarm swarm;
    const SoakOptions *soak;
    const SwarmOptions *options;
    uint64_t seed;
    const char *session, *token_file;
    Monitor monitor;
    LIST(GoodClient *) good_clients;
    LIST(BadClient *) bad_clients;
    uv_timer_t timer;
    uv_signal_t signals[2];
    Phase phase;
    double phase_began_s;
    bool killed, interrupted;
} Run;

static double planned_s(const Run *run) {
    return (double)run->soak->ticks / defs_rate(run->swarm.defs);
}

static bool find_places(Swarm *swarm, uint64_t seed, Error *error) {
    const Level *level = swarm->defs->level;
    Space *space = space_new(level);
    Random random = random_stream(seed, UINT64_MAX);
    size_t found = 0;
    for (int i = 0; i < PLACE_TRIES && found < SWARM_PLACES; i++) {
        Vec3 at = world_random_in(swarm->defs, &random, level_bounds(level));
        if (space_floor(space, at, true, &at))
            swarm->places[found++] = at;
    }
    space_free(space);
    for (size_t i = found; found && i < SWARM_PLACES; i++)
        swarm->places[i] = swarm->places[i % found];
    return found || error_set(error, "no floor was found for a client's player to stand on");
}

// Tokens are not made from the seed, since any program on the machine can reach the ports. No
// client gets the admin's.
static bool write_tokens(Run *run, Error *error) {
    Bytes lines = {0};
    bool drawn = true;
    // Those who misbehave share a token, whose quotas are what keeps them from the rest.
    static const char *const terms[SWARM_TOKENS] = {[TOKEN_OBSERVER] = "observer",
                                                    [TOKEN_GAME] = "game",
                                                    [TOKEN_MISBEHAVING] =
                                                        "game agents=200 calls=1000 events=64"};
    for (int i = 0; i < SWARM_TOKENS; i++) {
        uint64_t bits[2] = {0};
        drawn &= uv_random(NULL, NULL, bits, sizeof bits, 0, NULL) == 0;
        snprintf(run->swarm.tokens[i], sizeof run->swarm.tokens[i], "%016" PRIx64 "%016" PRIx64,
                 bits[0], bits[1]);
        bytes_printf(&lines, "%s %s\n", run->swarm.tokens[i], terms[i]);
    }
    bool written = drawn ? file_write(run->token_file, bytes_span(&lines), error)
                         : error_set(error, "the system has no random bytes to make a token from");
    bytes_free(&lines);
    return written;
}

static void remove_tokens(Run *run) {
    uv_fs_t request;
    uv_fs_unlink(NULL, &request, run->token_file, NULL);
    uv_fs_req_cleanup(&request);
}

static const char *world_word(const Run *run, Arena *arena) {
    return arena_printf(arena, "%s%s", *run->soak->world == '-' ? "./" : "", run->soak->world);
}

static bool start_daemon(Run *run, Arena *arena, Error *error) {
    char program[4096];
    size_t size = sizeof program;
    if (!run->options->server && uv_exepath(program, &size) != 0)
        return error_set(error, "cannot find this program, to start it again");
    // A client that has gone may still be counted for a moment after it is back.
    const char *words[MAX_WORDS] = {
        run->options->server ? run->options->server : program,
        "serve",
        world_word(run, arena),
        "--until-stdin-closes",
        "--port=0",
        "--http-port=0",
        "--log-level=warning",
        arena_printf(arena, "--seed=%" PRIu64, run->seed),
        arena_printf(arena, "--record=%s", run->session),
        arena_printf(arena, "--token-file=%s", run->token_file),
        arena_printf(arena, "--max-connections=%u", 4 * run->options->clients + 100),
        arena_printf(arena, "--max-stall=%g", run->swarm.max_stall_s)};
    return server_process_start(&run->swarm.daemon, &run->swarm.loop,
                                (char **)soak_with_settings(arena, run->soak, words), error);
}

static void enter(Run *run, Phase phase) {
    run->phase = phase;
    run->phase_began_s = swarm_now_s();
}

static uint32_t bad_count(const SwarmOptions *options) {
    return (uint32_t)lround(options->clients * options->misbehaving);
}

static void admit_clients(Run *run) {
    remove_tokens(run);
    monitor_start(&run->monitor);
    for (uint32_t i = 0; i < run->options->clients; i++) {
        if (i < bad_count(run->options))
            LIST_PUSH(run->bad_clients, bad_client_new(&run->swarm, run->seed, i));
        else
            LIST_PUSH(run->good_clients, good_client_new(&run->swarm, run->seed, i));
    }
    enter(run, VISITING);
}

// Whether any is connected.
static bool turn_clients(Run *run, double now_s) {
    bool connected = false;
    for (size_t i = 0; i < run->good_clients.count + run->bad_clients.count; i++) {
        arena_reset(&run->swarm.scratch);
        connected |=
            i < run->good_clients.count
                ? good_client_turn(run->good_clients.items[i], now_s)
                : bad_client_turn(run->bad_clients.items[i - run->good_clients.count], now_s);
    }
    return connected;
}

static void dismiss_clients(Run *run) {
    monitor_stop(&run->monitor);
    for (size_t i = 0; i < run->good_clients.count; i++)
        good_client_free(run->good_clients.items[i]);
    for (size_t i = 0; i < run->bad_clients.count; i++)
        bad_client_free(run->bad_clients.items[i]);
    LIST_FREE(run->good_clients);
    LIST_FREE(run->bad_clients);
}

static void stop_daemon(Run *run) {
    dismiss_clients(run);
    server_process_stop(&run->swarm.daemon);
    enter(run, STOPPING);
}

static void kill_daemon(Run *run, const char *what, int seconds) {
    swarm_fail(&run->swarm, "hang", "the server did not %s within %d s", what, seconds);
    run->killed = true;
    dismiss_clients(run);
    server_process_kill(&run->swarm.daemon);
    enter(run, STOPPING);
}

static void turn_swarm(Run *run, double now_s) {
    Swarm *swarm = &run->swarm;
    Monitor *monitor = &run->monitor;
    double phase_s = now_s - run->phase_began_s;
    monitor_turn(monitor, now_s);
    bool connected = turn_clients(run, now_s);
    if (monitor->hung) {
        kill_daemon(run, "answer", SWARM_PATIENCE_S);
    } else if (run->phase == VISITING) {
        swarm->leaving = swarm->tick >= run->soak->ticks || !monitor->link ||
                         swarm->out_of_sockets || (monitor->starved && phase_s > planned_s(run));
        run->soak->progress.report(run->soak->progress.context, "soaking",
                                   swarm->leaving ? 1
                                                  : (float)swarm->tick / (float)run->soak->ticks);
        if (swarm->leaving)
            enter(run, LEAVING);
    } else if (run->phase == LEAVING) {
        if (!connected)
            enter(run, DRAINING);
    } else if (!monitor->clients || !monitor->link) {
        stop_daemon(run);
    } else if (phase_s > SWARM_PATIENCE_S) {
        swarm_fail(swarm, "lingering", "%u connections are open %d s after the last client left",
                   monitor->clients, SWARM_PATIENCE_S);
        stop_daemon(run);
    }
}

static void close_handles(Run *run) {
    uv_close((uv_handle_t *)&run->timer, NULL);
    for (size_t i = 0; i < COUNT_OF(run->signals); i++)
        uv_close((uv_handle_t *)&run->signals[i], NULL);
}

static void on_turn(uv_timer_t *timer) {
    Run *run = timer->data;
    double now_s = swarm_now_s(), phase_s = now_s - run->phase_began_s;
    if (!run->swarm.daemon.running) {
        dismiss_clients(run);
        close_handles(run);
    } else if (run->phase == STOPPING) {
        if (phase_s > SWARM_PATIENCE_S)
            kill_daemon(run, "stop", SWARM_PATIENCE_S);
    } else if (run->phase != STARTING) {
        turn_swarm(run, now_s);
    } else if (run->swarm.daemon.http_port) {
        admit_clients(run);
    } else if (phase_s > START_S) {
        kill_daemon(run, "start", START_S);
    }
}

static void on_signal(uv_signal_t *handle, int number) {
    Run *run = handle->data;
    (void)number;
    run->interrupted = true;
    server_process_kill(&run->swarm.daemon);
}

static bool drive(Run *run, Arena *arena, Error *error) {
    Swarm *swarm = &run->swarm;
    if (uv_loop_init(&swarm->loop) != 0)
        return error_set(error, "cannot start the event loop");
    uv_timer_init(&swarm->loop, &run->timer);
    run->timer.data = run;
    for (size_t i = 0; i < COUNT_OF(run->signals); i++) {
        uv_signal_init(&swarm->loop, &run->signals[i]);
        run->signals[i].data = run;
        uv_signal_start(&run->signals[i], on_signal, i ? SIGTERM : SIGINT);
    }
    bool started = write_tokens(run, error) && start_daemon(run, arena, error);
    enter(run, STARTING);
    uv_timer_start(&run->timer, on_turn, TURN_MS, TURN_MS);
    uv_run(&swarm->loop, UV_RUN_DEFAULT);
    uv_loop_close(&swarm->loop);
    remove_tokens(run);
    if (run->interrupted)
        return error_set(error, "the soak was stopped");
    if (swarm->out_of_sockets)
        return error_set(error, "this process may not open %u sockets; see `ulimit -n`",
                         run->options->clients);
    if (started && run->phase == STARTING && swarm->daemon.status == STATUS_BAD_INPUT)
        return error_set(error, "the server did not start: %s", bytes_text(&swarm->daemon.log));
    return started;
}

// A server that has died or hung explains every complaint of its clients, so it is listed alone.
static void judge_ending(Run *run, Doc *failures) {
    const ServerProcess *daemon = &run->swarm.daemon;
    bool crashed = !run->killed && (run->phase != STOPPING || daemon->status || daemon->signal);
    if (crashed)
        swarm_fail(&run->swarm, "crash", "the server ended with %s %d",
                   daemon->signal ? "signal" : "status",
                   daemon->signal ? daemon->signal : (int)daemon->status);
    DOC_EACH(failure, run->swarm.failures) {
        const char *check = report_text(failure, "check");
        if ((!crashed && !run->killed) || text_same(check, crashed ? "crash" : "hang"))
            doc_add_copy(failures, NULL, failure);
    }
}

static void judge_session(Run *run, Doc *result, Doc *failures) {
    Error error;
    Session *session = session_open(run->session, &error);
    if (!session || !deliveries_judge(run->swarm.deliveries, session, failures,
                                      doc_add_map(result, "events"), &error))
        failure_add(failures, "replay", NULL, HANDLE_NONE, "%s", error.message);
    else if (session->last_tick < run->swarm.tick)
        failure_add(failures, "replay", NULL, HANDLE_NONE,
                    "the recording ends at tick %u of %u, so later events are unchecked",
                    session->last_tick, run->swarm.tick);
    session_close(session);
    soak_verify(run->session, failures);
}

static void add_figures(const Run *run, Doc *figures) {
    const SwarmCounts *counts = &run->swarm.counts;
    const Monitor *monitor = &run->monitor;
    doc_add_int(figures, "well_behaved", run->options->clients - bad_count(run->options));
    doc_add_int(figures, "visits", (int64_t)counts->visits);
    doc_add_int(figures, "calls", (int64_t)counts->calls);
    doc_add_int(figures, "pauses", (int64_t)counts->pauses);
    doc_add_int(figures, "frames", (int64_t)counts->frames);
    doc_add_int(figures, "events", (int64_t)counts->events);
    doc_add_int(figures, "slowest_reply_ms", lround(counts->slowest_reply_s * 1000));
    doc_add_int(figures, "misbehaving", bad_count(run->options));
    doc_add_int(figures, "misbehaving_visits", (int64_t)counts->bad_visits);
    doc_add_int(figures, "misbehaving_bytes", (int64_t)counts->bad_bytes);
    doc_add_int(figures, "most_connections", monitor->most_clients);
    doc_add_int(figures, "most_agents", monitor->most_agents);
    doc_add_int(figures, "most_memory", (int64_t)monitor->most_memory_bytes);
    doc_add_float(figures, "worst_pace", round(monitor->worst_pace * 1000) / 1000);
    if (monitor->stats)
        doc_add_copy(figures, "stats", monitor->stats);
}

static void add_commands(Run *run, Doc *result) {
    Arena *arena = result->arena;
    const SwarmOptions *options = run->options;
    const char *words[MAX_WORDS] = {
        "soak",
        world_word(run, arena),
        arena_printf(arena, "--seeds=%" PRIu64, run->seed),
        arena_printf(arena, "--ticks=%u", run->soak->ticks),
        arena_printf(arena, "--clients=%u", options->clients),
        arena_printf(arena, "--misbehaving=%g", options->misbehaving),
        arena_printf(arena, "--min-pace=%g", options->least_pace),
        arena_printf(arena, "--out=%s", run->soak->folder),
        options->server ? arena_printf(arena, "--server=%s", options->server) : NULL};
    soak_add_commands(result, soak_with_settings(arena, run->soak, words), run->session);
    char *log = arena_text(arena, bytes_text(&run->swarm.daemon.log));
    text_mend_utf8(log);
    doc_add_text(doc_get(result, "failures")->first, "log", log);
}

static void judge(Run *run, Doc *result) {
    doc_add_int(result, "seed", (int64_t)run->seed);
    doc_add_int(result, "ticks", run->swarm.tick);
    Doc *failures = doc_add_list(result, "failures");
    judge_ending(run, failures);
    const ServerProcess *daemon = &run->swarm.daemon;
    if (run->phase == STOPPING && !daemon->status && !daemon->signal)
        judge_session(run, result, failures);
    add_figures(run, doc_add_map(result, "clients"));
    if (failures->count)
        add_commands(run, result);
    else
        session_file_remove(run->session);
}

static bool run_seed(Run *run, Doc *report, Error *error) {
    Arena arena = {0};
    Swarm *swarm = &run->swarm;
    double began_s = swarm_now_s();
    run->session = soak_clear_session(&arena, run->soak->folder, run->seed);
    run->token_file = arena_printf(&arena, "%s.tokens", run->session);
    run->monitor = (Monitor){swarm, run->options->least_pace};
    // Even a short run sees clients come and go.
    swarm->longest_visit_s = fmin(planned_s(run) / 2, 60);
    swarm->max_stall_s = fmin(fmax(planned_s(run) / 4, 10), 20);
    swarm->deliveries = deliveries_new();
    swarm->failures = doc_new(&arena, DOC_LIST);
    bool ran = find_places(swarm, run->seed, error) && drive(run, &arena, error);
    if (ran) {
        Doc *result = doc_new(&arena, DOC_MAP);
        judge(run, result);
        doc_add_float(result, "seconds", round((swarm_now_s() - began_s) * 1000) / 1000);
        report_add_run(report, result);
    }
    monitor_free(&run->monitor);
    server_process_free(&swarm->daemon);
    deliveries_free(swarm->deliveries);
    bytes_free(&swarm->out);
    arena_free(&swarm->scratch);
    arena_free(&arena);
    return ran;
}

bool swarm_soak(const SoakOptions *soak, const SwarmOptions *options, const Defs *defs, Doc *report,
                Error *error) {
#ifdef SIGPIPE
    signal(SIGPIPE, SIG_IGN);
#endif
    Schema *schema = schema_new(schema_files, error);
    bool ran = schema != NULL;
    for (size_t i = 0; ran && i < soak->seed_count; i++) {
        Run run = {{defs, schema}, soak, options, soak->seeds[i]};
        ran = run_seed(&run, report, error);
    }
    schema_free(schema);
    return ran;
}
