// The crowd scene: a square floor with 25 square metres for each body and a 2 m pillar every 20 m.
// In its walking form, bodies of radius 0.6 m walk at 3.5 m/s to goals 25 to 40 m away.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define PLAZA_RADIUS_M 0.6f
#define PLAZA_SPEED_MPS 3.5f
enum { PLAZA_RATE = 30, PLAZA_WARM_TICKS = 5 * PLAZA_RATE, PLAZA_TICKS = 15 * PLAZA_RATE };

int plaza_side_m(uint32_t bodies);
bool plaza_is_pillar(int column, int row);
// With the standard kinds in it, which cannot be hurt. The caller releases it.
const struct Defs *plaza_world(uint32_t agents);

// Of one tick, after the warm-up; arrivals are over the whole run.
typedef struct {
    double median_ms, p99_ms, overlaps, arrivals;
} PlazaWalk;

// DetourCrowd's, for 10,000 bodies: measured on first use.
PlazaWalk plaza_detour(void);
