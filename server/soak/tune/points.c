// Loads the world with a point's values, and takes its measures.
#include "base/jobs.h"
#include "load/load.h"
#include "load/settings.h"
#include "soak/judge/measures.h"
#include "soak/script/script.h"
#include "soak/start.h"
#include "soak/tune/tune.h"

#include <stdatomic.h>

typedef struct {
    const Tuning *tuning;
    const char *task;
    const Defs **defs; // for each point
    SeedRange seeds;
    uint32_t runs;
    double *values; // for each run, then each measure
    atomic_uint done;
    atomic_bool failed;
    Error *error;
} Batch;

double tune_value_at(const TuneNumber *number, double share) {
    double span = number->range.high - number->range.low;
    double value = number->range.low + span * share;
    double scale = number->whole ? 1 : pow(10, -floor(log10(span / 1000)));
    return fmin(fmax(round(value * scale) / scale, number->range.low), number->range.high);
}

static const Defs *load_point(const Tuning *tuning, const double *values, Report *report) {
    Arena arena = {0};
    Bundle *bundle = tuning->bundle;
    const Doc *given = settings_list(&arena, bundle);
    for (size_t i = 0; i < tuning->numbers.count; i++)
        if (!isnan(values[i]))
            settings_add(bundle,
                         arena_printf(&arena, "%s=%.10g", tuning->numbers.items[i].path, values[i]),
                         NULL);
    const Defs *defs = load_world(bundle, NULL, report);
    settings_replace(bundle, given);
    arena_free(&arena);
    return defs;
}

static bool loads_with(const Tuning *tuning, size_t number, double value, Report *report) {
    double values[TUNE_MAX_NUMBERS];
    for (size_t i = 0; i < TUNE_MAX_NUMBERS; i++)
        values[i] = i == number ? value : NAN;
    const Defs *defs = load_point(tuning, values, report);
    defs_release(defs);
    return defs != NULL;
}

bool tune_check_numbers(Tuning *tuning, Report *report) {
    for (size_t i = 0; i < tuning->numbers.count; i++) {
        Interval range = tuning->numbers.items[i].range;
        if (!loads_with(tuning, i, range.low, report) || !loads_with(tuning, i, range.high, report))
            return false;
        Report unwanted = {0};
        tuning->numbers.items[i].whole = range.low == floor(range.low) &&
                                         range.high == floor(range.high) &&
                                         !loads_with(tuning, i, range.low + 0.5, &unwanted);
        report_free(&unwanted);
    }
    return true;
}

// It stops as soon as every measure has its value.
static bool measure_run(const Batch *batch, const Defs *defs, uint64_t seed, double *values,
                        Error *error) {
    World *world = start_world(defs, batch->tuning->bundle, seed, 1, error);
    if (!world)
        return false;
    Observer observer;
    observer_start(&observer, world);
    Script *script = script_new(world);
    Measures *measures = measures_new(&observer);
    bool played = true;
    for (uint32_t tick = 0; tick < batch->tuning->ticks && (played = script_play(script, error));
         tick++) {
        sim_step(world);
        if (!measures_observe(measures))
            break;
        observer_end_tick(&observer);
    }
    measures_finish(measures, values);
    script_free(script);
    observer_free(&observer);
    sim_free(world);
    return played;
}

static void work(void *context, uint32_t begin, uint32_t end, int worker) {
    Batch *batch = context;
    const Tuning *tuning = batch->tuning;
    for (uint32_t run = begin; run < end && !batch->failed; run++) {
        Error error;
        uint64_t seed = batch->seeds.first + run % batch->seeds.count;
        if (!measure_run(batch, batch->defs[run / batch->seeds.count], seed,
                         batch->values + run * tuning->measure_count, &error) &&
            !atomic_exchange(&batch->failed, true))
            error_set(batch->error, "seed %llu: %s", (unsigned long long)seed, error.message);
        float done = (float)++batch->done / (float)(batch->runs + 1);
        if (worker == 0)
            tuning->progress.report(tuning->progress.context, batch->task, done);
    }
}

static bool load_points(Batch *batch, const TunePoint *points, size_t count) {
    Report report = {0};
    for (size_t i = 0; i < count && !report.errors; i++)
        batch->defs[i] = load_point(batch->tuning, points[i].values, &report);
    for (size_t i = 0; i < report.count; i++)
        if (!report.notes[i].warning)
            *batch->error = report.notes[i].text;
    bool loaded = !report.errors;
    report_free(&report);
    return loaded;
}

bool tune_run_points(Tuning *tuning, TunePoint *points, size_t count, SeedRange seeds,
                     const char *task, Error *error) {
    size_t measures = tuning->measure_count;
    Batch batch = {tuning,
                   task,
                   memory_new(count, sizeof(const Defs *)),
                   seeds,
                   (uint32_t)count * seeds.count,
                   .error = error};
    batch.values = memory_new(batch.runs * measures, sizeof *batch.values);
    batch.failed = !load_points(&batch, points, count);
    Jobs *jobs = jobs_new(tuning->jobs < JOBS_MAX_WORKERS ? tuning->jobs : JOBS_MAX_WORKERS);
    jobs_for(jobs, batch.runs, 1, work, &batch);
    jobs_free(jobs);
    tuning->progress.report(tuning->progress.context, task, 1);
    tuning->runs += batch.runs;
    // In order of seed, so that the result is the same for any number of jobs.
    for (size_t i = 0; i < count; i++) {
        points[i].samples = ARENA_NEW(tuning->arena, Sample, measures);
        for (size_t at = 0; at < seeds.count * measures; at++)
            sample_add(&points[i].samples[at % measures],
                       batch.values[i * seeds.count * measures + at]);
        defs_release(batch.defs[i]);
    }
    free(batch.values);
    free(batch.defs);
    return !batch.failed;
}

bool tune_sweep(Tuning *tuning, Error *error) {
    for (size_t i = 0; i < tuning->numbers.count; i++) {
        size_t first = tuning->points.count;
        for (uint32_t step = 0; step < tuning->steps; step++) {
            TunePoint point = {{NAN, NAN, NAN, NAN, NAN, NAN}};
            point.values[i] =
                tune_value_at(&tuning->numbers.items[i], step / (tuning->steps - 1.0));
            if (!step ||
                point.values[i] != tuning->points.items[tuning->points.count - 1].values[i])
                LIST_PUSH_IN(tuning->arena, tuning->points, point);
        }
        if (!tune_run_points(tuning, tuning->points.items + first, tuning->points.count - first,
                             tuning->seeds, tuning->numbers.items[i].path, error))
            return false;
    }
    return true;
}
