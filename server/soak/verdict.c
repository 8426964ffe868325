// Judging a report: what its runs come to, taken together.
#include "base/sort.h"
#include "soak/failure.h"
#include "soak/report.h"

enum { MOST_SEEDS_ADVISED = 100000 };

static void order_runs(Doc *report) {
    const Doc *runs = report_list(report, "runs");
    Sorted *order = ARENA_NEW(report->arena, Sorted, runs->count);
    const Doc **all = ARENA_NEW(report->arena, const Doc *, runs->count);
    size_t count = 0;
    DOC_EACH(run, runs) {
        order[count] = (Sorted){(uint64_t)fmin(fmax(report_number(run, "seed"), 0), 1e18), count};
        all[count++] = run;
    }
    sort_by_key(order, count);
    doc_remove(report, "runs");
    Doc *ordered = doc_add_list(report, "runs");
    for (size_t i = 0; i < count; i++)
        doc_add_copy(ordered, NULL, all[order[i].item]);
}

void report_set_number(Doc *map, const char *key, double value) {
    doc_remove(map, key);
    if (!isfinite(value))
        doc_add_nil(map, key);
    else if (value == floor(value) && fabs(value) < 1e15)
        doc_add_int(map, key, (int64_t)value);
    else
        doc_add_float(map, key, value);
}

static const char *rate_verdict(Interval found, Interval wanted) {
    return found.high < wanted.low || found.low > wanted.high     ? "failed"
           : found.low >= wanted.low && found.high <= wanted.high ? "met"
                                                                  : "undecided";
}

// How many seeds would settle it, if the share stayed as it is; 0 if no sensible number would.
static double seeds_needed(double share, double judged, Interval wanted) {
    for (int count = (int)judged + 1; count < MOST_SEEDS_ADVISED; count += count / 10 + 1)
        if (strcmp(rate_verdict(wilson_interval(share * count, count), wanted), "undecided") != 0)
            return count;
    return 0;
}

// The first seed in which an expectation held, or did not. NULL if there is none.
static const Doc *first_seed(const Doc *report, size_t index, bool held) {
    DOC_EACH(run, doc_get(report, "runs"))
        if (doc_bool(doc_at(doc_get(run, "held"), index), !held) == held)
            return doc_get(run, "seed");
    return NULL;
}

static void judge_rate(Doc *report, Doc *entry, const char *check, size_t index, double held,
                       double judged) {
    const Doc *rate = doc_get(entry, "rate");
    Interval wanted = {doc_number(doc_at(rate, 0), 0), doc_number(doc_at(rate, 1), 1)};
    Interval found = wilson_interval(held, judged);
    const char *verdict = rate_verdict(found, wanted);
    report_set_number(entry, "low", found.low);
    report_set_number(entry, "high", found.high);
    doc_add_text(entry, "verdict", verdict);
    if (strcmp(verdict, "undecided") == 0)
        report_set_number(entry, "seeds_needed", seeds_needed(held / judged, judged, wanted));
    if (strcmp(verdict, "failed") != 0)
        return;
    bool too_often = found.low > wanted.high;
    double seed = doc_number(first_seed(report, index, too_often), 0);
    Doc *failure = failure_add(
        report_list(report, "failures"), check, NULL, HANDLE_NONE,
        "%s held in %.0f of %.0f runs (%.0f%% to %.0f%%), not in %g%% to %g%%; it %s in seed %.0f",
        report_text(entry, "text"), held, judged, found.low * 100, found.high * 100,
        wanted.low * 100, wanted.high * 100, too_often ? "held" : "did not hold", seed);
    if (failure)
        report_set_number(failure, "example", seed);
}

static void judge_expectations(Doc *report) {
    bool partial =
        report_number(report, "shard") > 0 && report_number(doc_get(report, "plan"), "shards") > 1;
    size_t index = 0;
    for (Doc *entry = report_list(report, "expectations")->first; entry; entry = entry->next) {
        const char *check = arena_printf(report->arena, "expect %zu", index + 1);
        double held = 0, judged = 0, ended = 0, blamed = 0;
        DOC_EACH(run, doc_get(report, "runs")) {
            const Doc *result = doc_at(doc_get(run, "held"), index);
            ended += result != NULL;
            judged += doc_is(result, DOC_BOOL);
            held += doc_bool(result, false);
            DOC_EACH(failure, doc_get(run, "failures"))
                blamed += strcmp(report_text(failure, "check"), check) == 0;
        }
        index++;
        report_set_number(entry, "held", held);
        report_set_number(entry, "of", judged);
        doc_remove(entry, "verdict");
        if (!partial && ended > 0 && judged == 0 && blamed == 0)
            failure_add(report_list(report, "failures"), check, NULL, HANDLE_NONE,
                        "%s (never judged: no run had whom or what it is about)",
                        report_text(entry, "text"));
        if (!partial && judged > 0 && doc_get(entry, "rate"))
            judge_rate(report, entry, check, index - 1, held, judged);
    }
}

const char *report_rate_words(Arena *arena, const Doc *entry) {
    if (!doc_get(entry, "verdict"))
        return "";
    const char *interval =
        arena_printf(arena, "%.0f%% to %.0f%%", report_number(entry, "low") * 100,
                     report_number(entry, "high") * 100);
    if (strcmp(report_text(entry, "verdict"), "undecided") != 0)
        return interval;
    double needed = report_number(entry, "seeds_needed");
    return arena_printf(arena, "%s: too few seeds to tell%s", interval,
                        needed > 0 ? arena_printf(arena, "; about %.0f would do", needed) : "");
}

void report_add_spread(Doc *spread, const Sample *sample) {
    report_set_number(spread, "min", sample->count > 0 ? sample->least : NAN);
    report_set_number(spread, "mean", sample->count > 0 ? sample->mean : NAN);
    report_set_number(spread, "max", sample->count > 0 ? sample->most : NAN);
    report_set_number(spread, "sd", sample->count > 0 ? sample_deviation(sample) : NAN);
}

void report_add_measure(Doc *measure, const Sample *sample, bool may_be_share) {
    Interval interval = sample_interval(sample, may_be_share && !sample->graded);
    report_add_spread(measure, sample);
    report_set_number(measure, "low", sample->count > 0 ? interval.low : NAN);
    report_set_number(measure, "high", sample->count > 0 ? interval.high : NAN);
    report_set_number(measure, "runs", sample->count);
}

const char *report_measure_words(Arena *arena, const Doc *measure, double of) {
    double runs = report_number(measure, "runs");
    if (runs == 0)
        return "no run gave it a value";
    const char *interval = doc_get(measure, "low") ? arena_printf(arena, " (95%%: %.4g to %.4g)",
                                                                  report_number(measure, "low"),
                                                                  report_number(measure, "high"))
                                                   : "";
    return arena_printf(
        arena, "%.4g%s; single runs from %.4g to %.4g, sd %.3g%s", report_number(measure, "mean"),
        interval, report_number(measure, "min"), report_number(measure, "max"),
        report_number(measure, "sd"),
        runs < of ? arena_printf(arena, "; only %.0f of %.0f runs had a value", runs, of) : "");
}

// `missing` stands for a name that a run does not list.
static Sample sample_of(const Doc *report, const char *group, const char *name, double missing) {
    Sample sample = {0};
    DOC_EACH(run, doc_get(report, "runs"))
        if (doc_get(run, group))
            sample_add(&sample, doc_number(doc_get(doc_get(run, group), name), missing));
    return sample;
}

void report_judge(Doc *report) {
    order_runs(report);
    judge_expectations(report);
    const Doc *measures = doc_get(report, "measures");
    for (Doc *measure = doc_is(measures, DOC_MAP) ? measures->first : NULL; measure;
         measure = measure->next) {
        Sample sample = sample_of(report, "measures", measure->key, NAN);
        if (measure->type == DOC_MAP)
            report_add_measure(measure, &sample, !strcmp(report_text(measure, "sort"), "value"));
    }
    doc_remove(report, "outcomes");
    Doc *outcomes = doc_add_map(report, "outcomes");
    int failed = 0;
    DOC_EACH(run, doc_get(report, "runs")) {
        failed += report_count(run, "failures") > 0;
        DOC_EACH(count, doc_get(run, "events")) {
            if (!count->key || doc_get(outcomes, count->key))
                continue;
            Sample sample = sample_of(report, "events", count->key, 0);
            report_add_spread(doc_add_map(outcomes, count->key), &sample);
        }
    }
    report_set_number(report, "failed_runs", failed);
    doc_remove(report, "passed");
    doc_add_bool(report, "passed", !failed && !report_list(report, "failures")->count);
}
