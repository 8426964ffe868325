// Soaks a real `menace serve` over loopback and in real time, with a swarm of clients, some of
// which misbehave. A seed fixes what each one tries; the clock decides how their calls interleave.
#pragma once

#include "sim/sim.h"
#include "soak/soak.h"

enum { SWARM_MAX_CLIENTS = 10000 };

typedef struct {
    uint32_t clients;
    double misbehaving; // their share
    double least_pace;  // the share of the world's rate that the ticks must keep
    const char *server; // the program to soak; NULL for this one
} SwarmOptions;

// Runs the seeds one after another, and adds each to the report. False if they could not be run.
bool swarm_soak(const SoakOptions *soak, const SwarmOptions *options, const Defs *defs, Doc *report,
                Error *error);
