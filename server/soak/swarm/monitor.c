#include "soak/swarm/monitor.h"

#include "base/doc_pack.h"
#include "proto/wire.h"
#include "soak/report.h"

enum { WINDOW_S = 5, HELLO = 1, STATS = 2 };
static const double ASK_EVERY_S = 0.1;

static const MonitorSample *sample(const Monitor *monitor, size_t back) {
    return &monitor->samples[(monitor->sampled - 1 - back) % MONITOR_SAMPLES];
}

// By the daemon's own clock, over the shortest stretch that ends now and fills a window.
static void judge_pace(Monitor *monitor, bool even_if_short) {
    const MonitorSample *now = sample(monitor, 0), *then = now;
    for (size_t back = 1; back < monitor->sampled && back < MONITOR_SAMPLES &&
                          now->uptime_s - then->uptime_s < WINDOW_S;
         back++)
        then = sample(monitor, back);
    double seconds = now->uptime_s - then->uptime_s;
    if (seconds <= 0 || (seconds < WINDOW_S && !even_if_short))
        return;
    // One tick more, since the samples fall anywhere between two.
    double ticks = now->tick - then->tick, due = seconds * defs_rate(monitor->swarm->defs);
    monitor->worst_pace = fmin(monitor->worst_pace, (ticks + 1) / due);
    if ((ticks + 1) / due >= monitor->least_pace)
        return;
    monitor->starved = true;
    swarm_fail(monitor->swarm, "starved",
               "%.0f of %.0f ticks ran in %.1f s, in which the server used %.0f%% of a core", ticks,
               due, seconds, (now->cpu_s - then->cpu_s) / seconds * 100);
}

static void on_message(void *context, Span message) {
    Monitor *monitor = context;
    arena_reset(&monitor->swarm->scratch);
    const Doc *reply = doc_unpack(&monitor->swarm->scratch, message, NULL);
    if (doc_number(doc_at(reply, 0), 0) != WIRE_REPLY || doc_number(doc_at(reply, 1), 0) != STATS ||
        !doc_is(doc_at(reply, 3), DOC_MAP))
        return;
    arena_reset(&monitor->arena);
    const Doc *stats = monitor->stats = doc_copy(&monitor->arena, doc_at(reply, 3));
    monitor->asked_s = 0;
    monitor->next_s = swarm_now_s() + ASK_EVERY_S;
    monitor->swarm->tick = (uint32_t)report_number(stats, "tick");
    monitor->clients = (uint32_t)fmax(report_number(stats, "clients") - 1, 0);
    monitor->most_clients = (uint32_t)fmax(monitor->most_clients, monitor->clients);
    monitor->most_agents = (uint32_t)fmax(monitor->most_agents, report_number(stats, "agents"));
    monitor->most_memory_bytes = fmax(monitor->most_memory_bytes, report_number(stats, "memory"));
    monitor->samples[monitor->sampled++ % MONITOR_SAMPLES] = (MonitorSample){
        report_number(stats, "uptime"), report_number(stats, "cpu_seconds"), monitor->swarm->tick};
    judge_pace(monitor, false);
}

static void on_lost(void *context, const char *why) {
    Monitor *monitor = context;
    monitor->link = NULL;
    swarm_fail(monitor->swarm, "dropped", "the client that asks for `stats` was cut off: %s", why);
}

void monitor_start(Monitor *monitor) {
    Swarm *swarm = monitor->swarm;
    monitor->worst_pace = 1;
    monitor->link = swarm_connect(
        swarm,
        (SwarmSocketOptions){.on_message = on_message, .on_lost = on_lost, .context = monitor},
        false);
    if (!monitor->link)
        return;
    Doc *args = swarm_args(swarm);
    doc_add_text(args, "token", swarm->tokens[TOKEN_OBSERVER]);
    swarm_pack(swarm, HELLO, "hello", args);
    swarm_send(swarm, monitor->link);
}

void monitor_turn(Monitor *monitor, double now_s) {
    monitor->hung = monitor->asked_s && now_s - monitor->asked_s > SWARM_PATIENCE_S;
    if (!monitor->link || monitor->asked_s || now_s < monitor->next_s)
        return;
    monitor->asked_s = now_s;
    swarm_pack(monitor->swarm, STATS, "stats", NULL);
    swarm_send(monitor->swarm, monitor->link);
}

void monitor_stop(Monitor *monitor) {
    if (monitor->sampled)
        judge_pace(monitor, true);
    if (monitor->link)
        swarm_socket_close(monitor->link, false);
    monitor->link = NULL;
}

void monitor_free(Monitor *monitor) {
    arena_free(&monitor->arena);
}
