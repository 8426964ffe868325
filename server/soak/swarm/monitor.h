// The one client of a swarm that only asks for `stats`, to see that the daemon keeps its pace.
#pragma once

#include "soak/swarm/state.h"

enum { MONITOR_SAMPLES = 64 };

typedef struct {
    double uptime_s, cpu_s, tick;
} MonitorSample;

// Set the first two, and zero the rest.
typedef struct {
    Swarm *swarm;
    double least_pace;

    bool hung, starved;
    double worst_pace;
    uint32_t clients, most_clients, most_agents; // the monitor is not counted
    double most_memory_bytes;
    const Doc *stats; // the latest, or NULL

    SwarmSocket *link;
    Arena arena;
    double asked_s, next_s;
    MonitorSample samples[MONITOR_SAMPLES]; // a ring
    size_t sampled;
} Monitor;

void monitor_start(Monitor *monitor);
void monitor_turn(Monitor *monitor, double now_s);
// Hangs up, having judged a run that was too short for a whole window. Its figures stay.
void monitor_stop(Monitor *monitor);
void monitor_free(Monitor *monitor);
