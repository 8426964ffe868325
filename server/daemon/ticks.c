#include "daemon/ticks.h"

#include "daemon/frames.h"
#include "daemon/limits/budget.h"
#include "daemon/server_state.h"

#include <inttypes.h>

enum { OVERRUNS_TOLD_EVERY_S = 10 };

bool ticks_on_clock(const Server *server) {
    return !server->paused && !server->options.lockstep;
}

double ticks_deadline_s(const Server *server) {
    return ticks_on_clock(server) && server->speed <= 1 ? server->clock.due_s : INFINITY;
}

static double period_s(const Server *server) {
    return 1 / (server->source->rate * server->speed);
}

void ticks_set_clock(Server *server, bool paused, double speed, const char *cause) {
    if (paused == server->paused && speed == server->speed)
        return;
    server->inputs_are_free |= server->paused;
    server->paused = paused;
    server->speed = speed;
    if (paused)
        server->until = NULL;
    tick_clock_start(&server->clock, server_now_s(), period_s(server));
    for (size_t i = 0; i < server->connections.count; i++)
        frames_catch_up(server->connections.items[i]);

    Arena arena = {0};
    Doc *fields = doc_new(&arena, DOC_MAP);
    doc_add_int(fields, "tick", server->source->class->tick(server->source));
    doc_add_bool(fields, "paused", paused);
    doc_add_float(fields, "speed", speed);
    doc_add_text(fields, "cause", cause);
    server_announce(server, "clock", fields, false);
    arena_free(&arena);
}

static bool awaited_event_came(Server *server) {
    const Doc *agent = doc_get(server->until, "agent");
    DOC_EACH(event, server->source->class->scene(server->source, 0)->events) {
        if (agent && !doc_equal(agent, doc_get(event, "agent")))
            continue;
        DOC_EACH(type, doc_get(server->until, "until")) {
            if (doc_equal(type, doc_get(event, "type")))
                return true;
        }
    }
    return false;
}

// False at the end of the source.
static bool run_tick(Server *server) {
    double start_s = server_now_s();
    if (!server->source->class->advance(server->source))
        return false;
    double advanced_s = server_now_s();
    FramesOutcome frames = frames_after_tick(server);
    double end_s = server_now_s();
    server->frames_s += end_s - advanced_s;
    timings_add(&server->timings, end_s - start_s);
    load_add_tick(&server->load, end_s - start_s + frames.put_off_s, frames.event_bytes);
    budget_renew(server);
    if (server->until && awaited_event_came(server))
        ticks_set_clock(server, true, server->speed, "event");
    return true;
}

static void tell_of_overruns(Server *server, double now_s) {
    // Above real time, a late tick means only that the server is at its top speed.
    if (server->speed > 1 ||
        (server->overruns_told && now_s - server->overrun_told_s < OVERRUNS_TOLD_EVERY_S))
        return;
    TimingsSummary cost = timings_summary(&server->timings);
    log_line(LOG_WARNING,
             "%" PRIu64 " more ticks overran their %.1f ms, by tick %u; a tick takes "
             "%.1f ms, and at worst %.1f; %" PRIu64 " ticks have been lost",
             server->clock.overruns - server->overruns_told, server->clock.period_s * 1000,
             server->source->class->tick(server->source), cost.mean, cost.max,
             server->clock.ticks_lost);
    server->overruns_told = server->clock.overruns;
    server->overrun_told_s = now_s;
}

static bool is_due(const Server *server) {
    return ticks_on_clock(server) && server_now_s() >= server->clock.due_s;
}

static void run_due_tick(Server *server) {
    if (!run_tick(server)) {
        ticks_set_clock(server, true, server->speed, "end");
        return;
    }
    double now_s = server_now_s();
    server->clock.period_s = period_s(server);
    if (ticks_on_clock(server) && tick_clock_ticked(&server->clock, now_s))
        tell_of_overruns(server, now_s);
}

void ticks_end_step(OpenCall *request) {
    Connection *connection = request->connection;
    Source *source = connection->server->source;
    connection->steps_left = 0;
    if (connection->ticks_unsent || connection->owes_frame)
        frames_send(connection);
    uint64_t hash;
    doc_add_int(request->call.result, "tick", source->class->tick(source));
    if (request->number.size && source->class->hash(source, &hash))
        doc_add_printf(request->call.result, "hash", "%016" PRIx64, hash);
    call_end(&request->call);
}

// A client's own steps wait for it to read, rather than outrun it and have it dropped.
static bool can_step(const Connection *connection) {
    if (!connection->steps_left || !connection->stream)
        return connection->steps_left;
    return stream_held_bytes(connection->stream) <=
           connection->server->options.max_backlog_bytes / 2;
}

// Clients that are stepping take turns, a tick each.
static Connection *next_stepper(Server *server) {
    size_t count = server->connections.count;
    for (size_t i = 1; i <= count; i++) {
        size_t at = (server->next_stepped + i) % count;
        if (can_step(server->connections.items[at])) {
            server->next_stepped = at;
            return server->connections.items[at];
        }
    }
    return NULL;
}

static void run_step(Server *server, Connection *stepper) {
    bool moved = run_tick(server);
    if (stepper->steps_left && (!moved || --stepper->steps_left == 0))
        ticks_end_step(stepper->awaited);
}

bool ticks_run(Server *server, double slice_s) {
    double end_s = server_now_s() + slice_s;
    bool ran = false;
    do {
        Connection *stepper = next_stepper(server);
        server->stepping = stepper;
        if (stepper)
            run_step(server, stepper);
        else if (is_due(server))
            run_due_tick(server);
        else
            return ran;
        ran = true;
    } while (server_now_s() < end_s);
    return true;
}
