// A kind's `senses` and `memory`. An offset is into an agent's row.
#pragma once

#include "mind/call.h"
#include "sim/defs/words.h"

enum { KIND_MAX_SENSES = 16, SENSE_MAX_CONES = 64, SENSE_MAX_ACUITY = 4, KIND_MAX_MEMORY = 64 };

typedef struct SenseType SenseType; // sim/perception/sense_types.h

typedef struct {
    const char *name;
    float angle_deg, vertical_deg, range_m, offset_deg;
    float gain; // signal a second; 0 detects at once
    bool follows_look;
    float cos_half, cos_half_vertical;
    Where where;
} Cone;

typedef struct {
    Name name;
    const SenseType *type;
    float rate_hz, delay_s, range_m, gain;
    float limit; // the most that it can raise a signal to
    int32_t period_ticks;
    bool notices_things;
    Tags tags;         // it notices whatever has one of these,
    const bool *kinds; // and the living of these kinds, by index
    uint32_t groups;   // a bit for each group of those, to rule most others out: senses_groups
    float hidden;      // scales the gain for a hidden subject
    float muffle, acuity, pinpoints_m, least_speed_mps;
    struct {
        float distance, light, smoke, stance, motion, torch;
    } weights;
    const Cone *cones;
    uint32_t cone_count;
    uint32_t offset; // of the Tick until which it is knocked out
    Where where;
} Sense;

// Folds a kind and tags into one word, so that a PointFilter can rule out most subjects with one
// AND. Several kinds share each bit, so a match must still be checked.
enum { SENSES_KIND_GROUPS = 30 };
static inline uint32_t senses_groups(uint32_t kind, Tags tags) {
    return 1u << kind % SENSES_KIND_GROUPS | (uint32_t)((tags & TAG(dead)) != 0) << 30 |
           (uint32_t)((tags & ~TAG(dead)) != 0) << 31;
}

typedef struct {
    int32_t size;
    float keep_s, decay, suspicious, seen;
    uint32_t percepts, attention; // offsets
} MemoryDef;
