#include "motion.h"

#include <math.h>
#include <string.h>

// Anything faster is a jump, and is not drawn as a slide.
static const double JUMP_M_PER_TICK = 3;
// A pause counts as a few periods, and a burst of steps as no more than the fastest pace.
static const double SAMPLE_WEIGHT = 0.2, LONGEST_SAMPLE = 4, FASTEST_PACE = 1000;

double menace_wrap_degrees(double degrees) {
    return fmod(fmod(degrees, 360) + 360, 360);
}

static void push_sample(Track *track, uint32_t tick, MenacePose pose) {
    memmove(track->samples + 1, track->samples, (TRACK_POSES - 1) * sizeof track->samples[0]);
    track->samples[0].tick = tick;
    track->samples[0].pose = pose;
    track->count += track->count < TRACK_POSES;
}

void menace_track_add(Track *track, uint32_t previous_tick, uint32_t tick, MenacePose pose) {
    if (track->count && track->samples[0].tick < previous_tick)
        push_sample(track, previous_tick, track->samples[0].pose);
    push_sample(track, tick, pose);
}

MenacePose menace_track_at(const Track *track, double tick) {
    int i = 0;
    while (i < track->count - 1 && track->samples[i].tick > tick)
        i++;
    MenacePose from = track->samples[i].pose;
    double start = track->samples[i].tick;
    if (i == 0 || tick < start)
        return from;
    MenacePose to = track->samples[i - 1].pose;
    double ticks = track->samples[i - 1].tick - start, share = (tick - start) / ticks;
    double x = to.at.x - from.at.x, y = to.at.y - from.at.y, z = to.at.z - from.at.z;
    if (sqrt(x * x + y * y + z * z) > JUMP_M_PER_TICK * ticks)
        return from;
    double turn = menace_wrap_degrees(to.facing - from.facing + 180) - 180;
    return (MenacePose){{from.at.x + x * share, from.at.y + y * share, from.at.z + z * share},
                        menace_wrap_degrees(from.facing + turn * share)};
}

void menace_clock_set(DrawClock *clock, const MenaceValue *fields) {
    double rate = menace_float(menace_get(fields, "rate"));
    double speed = menace_float(menace_get(fields, "speed"));
    if (rate > 0) {
        clock->rate = rate;
        clock->lockstep = menace_bool(menace_get(fields, "lockstep"));
    }
    clock->pace = clock->rate * (speed > 0 ? speed : 1);
    clock->stepped = clock->lockstep || menace_bool(menace_get(fields, "paused"));
}

// A game that steps the world sets its pace, so only the frames can tell it.
static void measure_pace(DrawClock *clock, double gap) {
    double period = 1 / clock->pace, sample = fmin(clock->waited / gap, LONGEST_SAMPLE * period);
    clock->pace = fmin(FASTEST_PACE, 1 / (period + SAMPLE_WEIGHT * (sample - period)));
}

void menace_clock_on_frame(DrawClock *clock, uint32_t tick, bool full) {
    double gap = full ? 1 : fmax(1, tick - clock->newest);
    if (clock->stepped && clock->pace > 0 && !full)
        measure_pace(clock, gap);
    clock->waited = 0;
    clock->newest = tick;
    clock->target = tick - gap - 1;
    clock->tick = full ? clock->target : fmax(clock->tick, tick - 4 * gap);
}

void menace_clock_advance(DrawClock *clock, double seconds) {
    // Easing towards the target absorbs the network's jitter.
    double drift = (clock->target - clock->tick) * fmin(1, 2 * seconds);
    clock->waited += seconds;
    clock->target += seconds * clock->pace;
    clock->tick = fmin(clock->newest, clock->tick + fmax(0, seconds * clock->pace + drift));
}
