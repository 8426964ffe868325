// Smooth motion between ticks: each agent's recent poses, and the clock to draw them by.
#pragma once

#include "menace/mirror.h"

enum { TRACK_POSES = 8 };

// Both are zero to start.
typedef struct {
    struct {
        uint32_t tick;
        MenacePose pose;
    } samples[TRACK_POSES]; // newest first
    int count;
} Track;

typedef struct {
    double tick, target, newest;
    double rate, pace; // ticks a second: the world's own, and as it runs now
    double waited;     // seconds since the last frame
    bool lockstep, stepped;
} DrawClock;

// Into the range from 0 up to 360.
double menace_wrap_degrees(double degrees);
// Frames leave out an agent that is still, so it was still until `previous_tick`.
void menace_track_add(Track *track, uint32_t previous_tick, uint32_t tick, MenacePose pose);
MenacePose menace_track_at(const Track *track, double tick);
void menace_clock_on_frame(DrawClock *clock, uint32_t tick, bool full);
// `fields` are those of `hello` or of the `clock` notification.
void menace_clock_set(DrawClock *clock, const MenaceValue *fields);
void menace_clock_advance(DrawClock *clock, double seconds);
