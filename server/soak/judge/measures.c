#include "soak/judge/measures.h"

#include "sim/state/world.h"

typedef struct {
    const Measure *measure;
    Observed subject, since, until;
    bool begun, ended;
    double begun_s, value;
} Taking;

struct Measures {
    const Observer *observer;
    LIST(Taking) all;
};

static void begin(Taking *it, double now_s) {
    it->begun = true;
    it->begun_s = now_s;
    if (it->measure->sort == MEASURE_WHILE || it->measure->sort == MEASURE_COUNT)
        it->value = 0;
}

Measures *measures_new(const Observer *observer) {
    Measures *measures = memory_new(1, sizeof *measures);
    measures->observer = observer;
    const Scenario *scenario = scenario_of(observer->world->defs);
    for (size_t i = 0; i < scenario->measures.count; i++) {
        const Measure *measure = &scenario->measures.items[i];
        Taking it = {measure, {measure->subject}, {measure->since}, {measure->until}, .value = NAN};
        if (!measure->since)
            begin(&it, 0);
        LIST_PUSH(measures->all, it);
    }
    return measures;
}

static bool comes(const Observer *observer, Observed *observed) {
    if (observed->condition)
        observer_look(observer, observed);
    return observed_now(observed);
}

static void end(const Observer *observer, Taking *it) {
    it->ended = true;
    if (it->measure->sort == MEASURE_VALUE &&
        !condition_value(observer->world, it->measure->subject, &it->value))
        it->value = NAN;
    // Zero would pass for a result, where there was nobody to measure.
    if (it->measure->sort != MEASURE_VALUE && !it->subject.judged)
        it->value = NAN;
}

static void observe(const Observer *observer, Taking *it) {
    MeasureSort sort = it->measure->sort;
    if (!it->begun && comes(observer, &it->since))
        begin(it, observer_seconds(observer));
    if (!it->begun)
        return;
    bool now = sort != MEASURE_VALUE && comes(observer, &it->subject);
    if (now && sort == MEASURE_FIRST)
        it->value = observer_seconds(observer) - it->begun_s;
    else if (now && sort == MEASURE_WHILE)
        it->value += 1.0 / observer->world->defs->rate;
    else if (sort == MEASURE_COUNT)
        it->value += (double)it->subject.occurrences.count;
    if ((now && sort == MEASURE_FIRST) || comes(observer, &it->until))
        end(observer, it);
}

bool measures_observe(Measures *measures) {
    bool open = false;
    for (size_t i = 0; i < measures->all.count; i++) {
        Taking *it = &measures->all.items[i];
        if (!it->ended)
            observe(measures->observer, it);
        open |= !it->ended;
    }
    return open;
}

void measures_finish(Measures *measures, double *values) {
    for (size_t i = 0; i < measures->all.count; i++) {
        Taking *it = &measures->all.items[i];
        if (it->begun && !it->ended)
            end(measures->observer, it);
        values[i] = it->value;
        LIST_FREE(it->subject.occurrences);
        LIST_FREE(it->since.occurrences);
        LIST_FREE(it->until.occurrences);
    }
    LIST_FREE(measures->all);
    free(measures);
}
