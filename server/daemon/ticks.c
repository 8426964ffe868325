#include "daemon/ticks.h"

#include "api/steps.h"
#include "daemon/frames.h"
#include "daemon/server_state.h"

#include <inttypes.h>

enum { OVERRUNS_TOLD_EVERY_S = 10 };
static const double LATE_S = 0.1, TICK_SMOOTHING = 0.125;
// How far the world runs on after its game has stalled. Longer than any playable frame.
static const double GAME_LEAD_S = 0.25;

bool ticks_on_clock(const Server *server) {
    return service_on_clock(&server->service);
}

double ticks_deadline_s(const Server *server) {
    return ticks_on_clock(server) && server->service.speed <= 1 ? server->clock.due_s : INFINITY;
}

void ticks_restart_clock(Service *service, bool was_paused) {
    (void)was_paused;
    Server *server = (Server *)service;
    server->pace = pace_start(server_now_s());
    tick_clock_start(&server->clock, server_now_s(), service_period_s(service));
}

// Above real time, a late tick means only that the server is at its top speed.
bool ticks_are_late(const Server *server) {
    return server_now_s() - ticks_deadline_s(server) > LATE_S;
}

void ticks_tell_pace(Server *server) {
    Service *service = &server->service;
    if (isinf(ticks_deadline_s(server)))
        server->pace = pace_start(server_now_s());
    if (!pace_measure(&server->pace, server_now_s(), service_period_s(service)))
        return;
    if (server->pace.told < 1)
        log_line(LOG_WARNING,
                 "the world has slowed to %.0f%% of its rate, since a tick takes %.1f ms",
                 server->pace.told * 100, server->usual_tick_s * 1000);
    else
        log_line(LOG_INFO, "the world is back at its full rate");
    service_announce_clock(service, "load", server->pace.told);
}

// False at the end of the source.
static bool run_tick(Server *server) {
    double start_s = server_now_s();
    if (!server->service.source->class->advance(server->service.source))
        return false;
    double advanced_s = server_now_s();
    frames_after_tick(server);
    double end_s = server_now_s();
    server->frames_s += end_s - advanced_s;
    timings_add(&server->timings, end_s - start_s);
    server->usual_tick_s += (end_s - start_s - server->usual_tick_s) * TICK_SMOOTHING;
    server->pace.ticks++;
    service_check_until(&server->service);
    return true;
}

static void tell_of_overruns(Server *server, double now_s) {
    // Above real time, a late tick means only that the server is at its top speed.
    if (server->service.speed > 1 ||
        (server->overruns_told && now_s - server->overrun_told_s < OVERRUNS_TOLD_EVERY_S))
        return;
    TimingsSummary cost = timings_summary(&server->timings);
    log_line(LOG_WARNING,
             "%" PRIu64 " more ticks overran their %.1f ms, by tick %u; a tick takes "
             "%.1f ms, and at worst %.1f; %" PRIu64 " ticks have been lost",
             server->clock.overruns - server->overruns_told, server->clock.period_s * 1000,
             server->service.source->class->tick(server->service.source), cost.mean, cost.max,
             server->clock.ticks_lost);
    server->overruns_told = server->clock.overruns;
    server->overrun_told_s = now_s;
}

static bool is_due(const Server *server) {
    return ticks_on_clock(server) && server_now_s() >= server->clock.due_s;
}

static void run_due_tick(Server *server) {
    if (!run_tick(server)) {
        service_set_clock(&server->service, true, server->service.speed, "end");
        return;
    }
    double now_s = server_now_s();
    server->clock.period_s = service_period_s(&server->service);
    if (ticks_on_clock(server) && tick_clock_ticked(&server->clock, now_s))
        tell_of_overruns(server, now_s);
}

static void watch_game(Server *server) {
    Service *service = &server->service;
    double now_s = server_now_s();
    if (service->game_has_called)
        server->game_called_s = now_s;
    service->game_has_called = false;
    service->game_is_alive &= now_s - server->game_called_s <= GAME_LEAD_S;
}

bool ticks_run(Server *server, double slice_s) {
    double end_s = server_now_s() + slice_s;
    bool ran = false;
    do {
        watch_game(server);
        Peer *stepper = steps_next(&server->service);
        if (stepper)
            steps_count(stepper, run_tick(server));
        else if (is_due(server))
            run_due_tick(server);
        else
            return ran;
        ran = true;
    } while (server_now_s() < end_s);
    return true;
}
