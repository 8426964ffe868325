#include "daemon/web/metrics.h"

#include "base/text.h"
#include "daemon/server_state.h"

#include <inttypes.h>

void metrics_add_stats(Service *service, Doc *result) {
    Server *server = (Server *)service;
    Source *source = server->service.source;
    doc_add_int(result, "clients", server->open_connections);
    doc_add_float(result, "uptime", server_now_s() - server->started_s);
    TimingsSummary cost = timings_summary(&server->timings);
    Doc *tick_ms = doc_add_map(result, "tick_ms");
    doc_add_float(tick_ms, "mean", cost.mean);
    doc_add_float(tick_ms, "p50", cost.p50);
    doc_add_float(tick_ms, "p99", cost.p99);
    doc_add_float(tick_ms, "max", cost.max);
    doc_add_float(result, "pace", server->pace.share);
    doc_add_int(result, "overruns", (int64_t)server->clock.overruns);
    doc_add_int(result, "ticks_lost", (int64_t)server->clock.ticks_lost);
    doc_add_int(result, "frames_skipped", (int64_t)server->frames_skipped);
    doc_add_int(result, "bytes_sent", (int64_t)server->bytes_sent);
    doc_add_int(result, "clients_dropped", (int64_t)server->clients_dropped);
    size_t memory;
    if (uv_resident_set_memory(&memory) == 0)
        doc_add_int(result, "memory", (int64_t)memory);
    uv_rusage_t usage;
    if (uv_getrusage(&usage) == 0)
        doc_add_float(result, "cpu_seconds",
                      (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                          (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6);
    if (source->class->stats)
        source->class->stats(source, result);
    Doc *phases = doc_remove(result, "phase_seconds");
    phases = doc_add(result, "phase_seconds", phases ? phases : doc_new(result->arena, DOC_MAP));
    doc_add_float(phases, "frames", server->frames_s);
}

static void write_heading(Bytes *out, const char *name, const char *type, const char *help) {
    bytes_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void write_histogram(const Timings *timings, Bytes *out) {
    write_heading(out, "menace_tick_duration_seconds", "histogram",
                  "What a tick costs, with recording and frames.");
    uint64_t below = 0;
    for (int i = 0; i < TIMINGS_BUCKETS; i++) {
        below += timings->buckets[i];
        bytes_printf(out, "menace_tick_duration_seconds_bucket{le=\"%g\"} %" PRIu64 "\n",
                     timings_bucket_s(i), below);
    }
    bytes_printf(out,
                 "menace_tick_duration_seconds_bucket{le=\"+Inf\"} %" PRIu64 "\n"
                 "menace_tick_duration_seconds_sum %.15g\n"
                 "menace_tick_duration_seconds_count %" PRIu64 "\n",
                 timings->count, timings->total_s, timings->count);
}

void metrics_write(Server *server, Bytes *out) {
    static const struct {
        const char *stat, *name, *help;
    } metrics[] = {
        {"tick", "menace_tick", "The last finished tick."},
        {"agents", "menace_agents", "Agents in the world."},
        {"clients", "menace_clients", "Open connections."},
        {"paused", "menace_paused", "1 while the clock is stopped."},
        {"uptime", "menace_uptime_seconds", "Time since the server started."},
        {"pace", "menace_pace", "The share of its rate that the clock keeps up."},
        {"overruns", "menace_overruns_total", "Ticks that ended after the next was due."},
        {"ticks_lost", "menace_ticks_lost_total", "Ticks that the clock gave up catching up on."},
        {"calls", "menace_calls_total", "Calls answered, notifications included."},
        {"calls_failed", "menace_calls_failed_total", "Calls that ended in an error."},
        {"frames_sent", "menace_frames_sent_total", "Frames sent."},
        {"frames_skipped", "menace_frames_skipped_total", "Frames left out for slow readers."},
        {"bytes_sent", "menace_sent_bytes_total", "Bytes sent to clients."},
        {"clients_dropped", "menace_clients_dropped_total", "Clients that broke a limit."},
        {"recorder_backlog", "menace_recorder_backlog_bytes", "What waits for the disk."},
        {"memory", "process_resident_memory_bytes", "Resident memory."},
        {"cpu_seconds", "process_cpu_seconds_total", "CPU time, of all threads."},
    };
    Arena arena = {0};
    Doc *stats = doc_new(&arena, DOC_MAP);
    service_add_stats(&server->service, stats);
    for (size_t i = 0; i < COUNT_OF(metrics); i++) {
        const Doc *value = doc_get(stats, metrics[i].stat);
        if (!value)
            continue;
        bool counter = text_ends_with(metrics[i].name, "_total");
        write_heading(out, metrics[i].name, counter ? "counter" : "gauge", metrics[i].help);
        bytes_printf(out, "%s %.15g\n", metrics[i].name, value->number);
    }
    write_heading(out, "menace_recording", "gauge", "1 while a session file is being written.");
    bytes_printf(out, "menace_recording %d\n", doc_get(stats, "recording") != NULL);
    write_heading(out, "menace_phase_seconds_total", "counter", "Time in each phase of the tick.");
    DOC_EACH(phase, doc_get(stats, "phase_seconds"))
        bytes_printf(out, "menace_phase_seconds_total{phase=\"%s\"} %.15g\n", phase->key,
                     phase->number);
    write_histogram(&server->timings, out);
    arena_free(&arena);
}
