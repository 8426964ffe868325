// What has moved since an earlier report. Runs are paired by seed, and a difference counts only if
// chance does not explain it. Many things are compared at once, so by Holm's method the chance of
// any false alarm among them is held to 5%.
#include "base/list.h"
#include "base/sort.h"
#include "soak/coverage.h"
#include "soak/report.h"

#include <string.h>

static const double FALSE_ALARMS = 0.05;

typedef struct {
    double p;
    const char *text;
} Difference;

typedef struct {
    const Doc *reports[2]; // the baseline, then the new one
    Arena *arena;
    LIST(Difference) differences;
} Comparison;

// One number of a run: a member of one of its maps, an item of `held`, or whether it failed.
typedef struct {
    const char *group, *name;
    size_t indices[2];
} Figure;

static double figure_of(const Figure *figure, const Doc *run, int side) {
    const Doc *group = doc_get(run, figure->group);
    if (strcmp(figure->group, "failures") == 0)
        return report_count(run, "failures") > 0;
    if (strcmp(figure->group, "held") == 0) {
        const Doc *held = doc_at(group, figure->indices[side]);
        return doc_is(held, DOC_BOOL) ? held->number : NAN;
    }
    return doc_number(doc_get(group, figure->name),
                      group && strcmp(figure->group, "events") == 0 ? 0 : NAN);
}

// Gives each side's sample. Pairs are used if most runs have one; both lists are in order of seed.
static double compare(const Comparison *comparison, Figure figure, Sample sides[2]) {
    Sample pairs[2] = {{0}}, differences = {0};
    double rose = 0, fell = 0;
    for (int side = 0; side < 2; side++) {
        sides[side] = (Sample){0};
        DOC_EACH(run, doc_get(comparison->reports[side], "runs"))
            sample_add(&sides[side], figure_of(&figure, run, side));
    }
    const Doc *old = doc_first(doc_get(comparison->reports[0], "runs"));
    DOC_EACH(run, doc_get(comparison->reports[1], "runs")) {
        while (old && report_number(old, "seed") < report_number(run, "seed"))
            old = old->next;
        if (!old || report_number(old, "seed") != report_number(run, "seed"))
            continue;
        double was = figure_of(&figure, old, 0), now = figure_of(&figure, run, 1);
        if (isnan(now - was))
            continue;
        sample_add(&differences, now - was);
        sample_add(&pairs[0], was);
        sample_add(&pairs[1], now);
        rose += now > was;
        fell += now < was;
    }
    bool graded = sides[0].graded || sides[1].graded;
    if (2 * differences.count > fmin(sides[0].count, sides[1].count)) {
        memcpy(sides, pairs, sizeof pairs);
        return graded ? paired_p(&differences) : sign_p(rose, fell);
    }
    return graded ? welch_p(&sides[0], &sides[1])
                  : fisher_p(round(sides[0].mean * sides[0].count), sides[0].count,
                             round(sides[1].mean * sides[1].count), sides[1].count);
}

// What is the same on both sides could raise no alarm, so it does not count among the tests.
static void add(Comparison *comparison, double p, const char *text) {
    if (p < 1)
        LIST_PUSH_IN(comparison->arena, comparison->differences, (Difference){p, text});
}

static void compare_share(Comparison *comparison, Figure figure, const char *what) {
    Sample sides[2];
    double p = compare(comparison, figure, sides);
    add(comparison, p,
        arena_printf(comparison->arena, "%s in %.0f%% of runs, from %.0f%%", what,
                     sides[1].mean * 100, sides[0].mean * 100));
}

static void compare_mean(Comparison *comparison, const char *group, const char *name) {
    Sample sides[2];
    double p = compare(comparison, (Figure){group, name}, sides);
    bool events = strcmp(group, "events") == 0;
    add(comparison, p,
        arena_printf(comparison->arena, "%s%s: %.4g%s, from %.4g", name, events ? " events" : "",
                     sides[1].mean, events ? " a run" : "", sides[0].mean));
}

static void compare_expectations(Comparison *comparison) {
    size_t now_at = 0;
    DOC_EACH(now, doc_get(comparison->reports[1], "expectations")) {
        size_t old_at = 0;
        DOC_EACH(old, doc_get(comparison->reports[0], "expectations")) {
            if (strcmp(report_text(old, "text"), report_text(now, "text")) == 0)
                compare_share(
                    comparison, (Figure){"held", NULL, {old_at, now_at}},
                    arena_printf(comparison->arena, "%s: held", report_text(now, "text")));
            old_at++;
        }
        now_at++;
    }
}

// Items may share a name, as two transitions between the same states do. The busiest stands for
// all.
static double runs_with(const Doc *report, const Doc *like) {
    static const char *const keys[] = {"name", "kind", "sort"};
    double most = 0;
    DOC_EACH(item, doc_get(report, "coverage")) {
        size_t same = 0;
        while (same < COUNT_OF(keys) &&
               !strcmp(report_text(item, keys[same]), report_text(like, keys[same])))
            same++;
        if (same == COUNT_OF(keys))
            most = fmax(most, coverage_runs(item));
    }
    return fmin(most, report_count(report, "runs"));
}

static void compare_coverage(Comparison *comparison) {
    const Doc *const *reports = comparison->reports;
    DOC_EACH(item, doc_get(reports[1], "coverage")) {
        double was = runs_with(reports[0], item), now = runs_with(reports[1], item);
        if ((was > 0) != (now > 0))
            add(comparison,
                fisher_p(was, report_count(reports[0], "runs"), now,
                         report_count(reports[1], "runs")),
                arena_printf(comparison->arena, "%s %s", report_item_words(comparison->arena, item),
                             now > 0 ? "now runs" : "no longer runs"));
    }
}

static bool surer(const void *a, const void *b, const void *context) {
    (void)context;
    return ((const Difference *)a)->p < ((const Difference *)b)->p;
}

void report_compare(Doc *report, const Doc *baseline) {
    Comparison comparison = {{baseline, report}, report->arena};
    compare_share(&comparison, (Figure){"failures"}, "a check failed");
    compare_expectations(&comparison);
    DOC_EACH(measure, doc_get(report, "measures"))
        if (measure->key)
            compare_mean(&comparison, "measures", measure->key);
    DOC_EACH(spread, doc_get(report, "outcomes"))
        compare_mean(&comparison, "events", spread->key);
    DOC_EACH(spread, doc_get(baseline, "outcomes"))
        if (spread->key && !doc_get(doc_get(report, "outcomes"), spread->key))
            compare_mean(&comparison, "events", spread->key);
    compare_coverage(&comparison);

    Doc *changes = doc_add_list(report, "changes");
    if (report_number(doc_get(report, "plan"), "ticks") !=
        report_number(doc_get(baseline, "plan"), "ticks"))
        doc_add_text(changes, NULL, "the runs are of another length, so counts will differ");
    Difference *all = comparison.differences.items;
    size_t count = comparison.differences.count, sure = 0;
    SORT(all, count, surer, NULL);
    for (; sure < count && all[sure].p * (double)(count - sure) <= FALSE_ALARMS; sure++)
        doc_add_text(changes, NULL, all[sure].text);
    report_set_number(report, "within_chance", (double)(count - sure));
}
