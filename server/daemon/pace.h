// How much of its rate the clock keeps up. An overloaded server slows its world, and says so.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Times are seconds on any steady clock.
typedef struct {
    double since_s;
    uint64_t ticks; // since then
    double share;   // of the ticks that were due in the last while, those that ran
    double told;    // what clients were last told that it is
} Pace;

// When the clock starts, stops or changes speed.
Pace pace_start(double now_s);
// Call it several times a second. True if clients should be told of a new `told`.
bool pace_measure(Pace *pace, double now_s, double period_s);
