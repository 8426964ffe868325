// Varies numbers of a world, to bring its measures to a designer's aims or only to see what they
// do.
#pragma once

#include "base/list.h"
#include "load/loader.h"
#include "soak/statistics.h"

enum { TUNE_MAX_NUMBERS = 6 };

typedef struct {
    const char *path;
    Interval range;
    bool whole;
} TuneNumber;

typedef struct {
    size_t measure;  // its index among the world's
    Interval wanted; // its ends are equal for an exact aim
} TuneAim;

// One set of values, and what it gave. A value of NAN leaves that number as the world has it.
typedef struct {
    double values[TUNE_MAX_NUMBERS];
    Sample *samples; // for each of the world's measures
} TunePoint;

typedef struct {
    uint64_t first;
    uint32_t count;
} SeedRange;

typedef struct {
    // What is asked.
    Arena *arena;
    Bundle *bundle; // tuning changes its settings
    size_t measure_count;
    LIST(TuneNumber) numbers;
    LIST(TuneAim) aims;
    SeedRange seeds; // of a sweep, or of a search's first round
    uint32_t fresh_seeds, ticks, steps;
    int jobs;
    LoadProgress progress;

    // What is found.
    LIST(TunePoint) points;
    TunePoint answer; // on seeds that the search never used
    SeedRange answer_seeds;
    int attempts;
    bool met, reachable; // the latter is the search's own view
    uint64_t runs;
} Tuning;

// Finds which numbers must be whole. False, with the report, if the world refuses a range.
bool tune_check_numbers(Tuning *tuning, Report *report);
// Runs each of the points on the same seeds, and fills in their samples.
bool tune_run_points(Tuning *tuning, TunePoint *points, size_t count, SeedRange seeds,
                     const char *task, Error *error);
// A value as it would be typed: within its range, and with no more digits than can matter.
double tune_value_at(const TuneNumber *number, double share);

// Moves one number at a time through its range, with the others as the world has them.
bool tune_sweep(Tuning *tuning, Error *error);
bool tune_search(Tuning *tuning, Error *error);
bool tune_aim_is_met(const Tuning *tuning, const TuneAim *aim);

// A page that plots each measure against each number, from what `menace tune --json` prints.
void tune_write_html(const Doc *result, Bytes *out);
