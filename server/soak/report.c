#include "soak/report.h"

#include "base/doc_json.h"
#include "base/sort.h"
#include "platform/file.h"
#include "sim/defs/defs.h"
#include "soak/coverage.h"
#include "soak/expectations.h"
#include "soak/failure.h"

#include <string.h>

enum { FLOOR_CELLS = 120, MAX_REPORT_BYTES = 256 << 20, MAX_SHARDS = 100000 };
// A mean count has moved if it is this many standard errors from where it was.
static const double MOVED_ERRORS = 2;

static Doc *list_of(Doc *map, const char *key) {
    if (!doc_is(doc_get(map, key), DOC_LIST)) {
        doc_remove(map, key);
        doc_add_list(map, key);
    }
    return (Doc *)doc_get(map, key);
}

// A coarse picture of the level, for the heat maps.
static void add_floor(Doc *floor, const Defs *defs) {
    Box box = level_bounds(defs->level);
    Vec3 size = vec3_sub(box.high, box.low);
    float longest_m = maths_max(size.x, size.y);
    float cell_m = longest_m > FLOOR_CELLS / 2.0f ? ceilf(longest_m / FLOOR_CELLS) : 0.5f;
    doc_add_point(floor, "origin", box.low);
    doc_add_float(floor, "cell", cell_m);
    Doc *rows = doc_add_list(floor, "rows");
    Space *space = space_new(defs->level);
    for (int y = 0; y < FLOOR_CELLS && (float)y * cell_m < size.y; y++) {
        char row[FLOOR_CELLS + 1] = "";
        for (int x = 0; x < FLOOR_CELLS && (float)x * cell_m < size.x; x++) {
            Vec3 at =
                vec3_shift(box.low, (Vec2){((float)x + 0.5f) * cell_m, ((float)y + 0.5f) * cell_m});
            row[x] = space_floor(space, at, true, &at) ? '.' : '#';
        }
        doc_add_text(rows, NULL, row);
    }
    space_free(space);
}

Doc *report_new(Arena *arena, const Defs *defs, const Bundle *bundle, const Doc *plan, int shard,
                int shards) {
    Doc *report = doc_new(arena, DOC_MAP);
    doc_add_int(report, "soak_format", REPORT_FORMAT);
    doc_add_text(report, "world", defs_name(defs));
    Doc *agreed = doc_add_copy(report, "plan", plan);
    doc_add_printf(agreed, "files", "%016llx", (unsigned long long)bundle_hash(bundle));
    doc_add_int(agreed, "revision", SIM_REVISION);
    doc_add_int(agreed, "shards", shards);
    doc_add_int(report, "shard", shard);
    expectations_describe(defs, doc_add_list(report, "expectations"));
    add_floor(doc_add_map(report, "floor"), defs);
    return report;
}

void report_add_run(Doc *report, Doc *run) {
    const Doc *coverage = doc_remove(run, "coverage");
    if (coverage)
        coverage_merge(list_of(report, "coverage"), coverage);
    doc_add_copy(list_of(report, "runs"), NULL, run);
}

Doc *report_read(Arena *arena, const char *path, Error *error) {
    if (file_type(path) == FILE_FOLDER)
        path = arena_printf(arena, "%s/report.json", path);
    Span json;
    Doc *report = file_read(arena, path, MAX_REPORT_BYTES, &json, error)
                      ? doc_from_json(arena, json, path, error)
                      : NULL;
    if (!report)
        return NULL;
    double shards = report_number(doc_get(report, "plan"), "shards");
    bool sound = report_number(report, "soak_format") == REPORT_FORMAT && shards >= 1 &&
                 shards <= MAX_SHARDS && report_number(report, "shard") >= 0 &&
                 report_number(report, "shard") <= shards;
    static const char *const lists[] = {"runs", "expectations", "coverage"};
    for (size_t i = 0; sound && i < COUNT_OF(lists); i++)
        DOC_EACH(item, list_of(report, lists[i]))
            sound &= item->type == DOC_MAP;
    if (!sound)
        error_set(error, "%s is not a soak report that this release can read", path);
    return sound ? report : NULL;
}

Doc *report_merge(const Doc *folders, Error *error) {
    Arena *arena = folders->arena;
    Doc *merged = NULL;
    bool *present = ARENA_NEW(arena, bool, MAX_SHARDS + 1);
    DOC_EACH(folder, folders) {
        Doc *shard = report_read(arena, folder->text, error);
        if (!shard)
            return NULL;
        int index = (int)report_number(shard, "shard");
        const char *fault = !index           ? "is itself a merge"
                            : present[index] ? "repeats a shard"
                            : merged && !doc_equal(doc_get(merged, "plan"), doc_get(shard, "plan"))
                                ? "is of another soak: its world, seeds, ticks or bots differ"
                                : NULL;
        if (fault) {
            error_set(error, "%s %s", folder->text, fault);
            return NULL;
        }
        present[index] = true;
        if (!merged) {
            merged = shard;
            continue;
        }
        coverage_merge(list_of(merged, "coverage"), doc_get(shard, "coverage"));
        DOC_EACH(run, doc_get(shard, "runs"))
            doc_add_copy(list_of(merged, "runs"), NULL, run);
    }
    if (!merged)
        return NULL;
    static const char *const of_one_shard[] = {"failures", "shard", "changes"};
    for (size_t i = 0; i < COUNT_OF(of_one_shard); i++)
        doc_remove(merged, of_one_shard[i]);
    doc_add_int(merged, "shard", 0);
    int shards = (int)report_number(doc_get(merged, "plan"), "shards");
    for (int i = 1; i <= shards && report_count(merged, "failures") < 100; i++)
        if (!present[i])
            failure_add(list_of(merged, "failures"), arena_printf(arena, "shard %d/%d", i, shards),
                        NULL, HANDLE_NONE, "it is missing");
    return merged;
}

static void order_runs(Doc *report) {
    const Doc *runs = list_of(report, "runs");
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

static void set_number(Doc *map, const char *key, double value) {
    doc_remove(map, key);
    if (value == floor(value) && fabs(value) < 1e15)
        doc_add_int(map, key, (int64_t)value);
    else
        doc_add_float(map, key, value);
}

static void judge_rates(Doc *report) {
    bool partial =
        report_number(report, "shard") > 0 && report_number(doc_get(report, "plan"), "shards") > 1;
    size_t index = 0;
    for (Doc *entry = list_of(report, "expectations")->first; entry; entry = entry->next, index++) {
        double held = 0, judged = 0;
        DOC_EACH(run, doc_get(report, "runs")) {
            judged += doc_at(doc_get(run, "held"), index) != NULL;
            held += doc_bool(doc_at(doc_get(run, "held"), index), false);
        }
        set_number(entry, "held", held);
        set_number(entry, "of", judged);
        const Doc *rate = doc_get(entry, "rate");
        double least = doc_number(doc_at(rate, 0), 0), most = doc_number(doc_at(rate, 1), 1);
        if (!partial && judged > 0 && (held / judged < least - 1e-6 || held / judged > most + 1e-6))
            failure_add(list_of(report, "failures"),
                        arena_printf(report->arena, "expect %zu", index + 1), NULL, HANDLE_NONE,
                        "%s held in %.0f of %.0f runs (%.0f%%), not in %g%% to %g%%",
                        report_text(entry, "text"), held, judged, held / judged * 100, least * 100,
                        most * 100);
    }
}

static void add_spread(Doc *spread, const Doc *runs, const char *type) {
    double least = INFINITY, most = 0, sum = 0, squares = 0, count = 0;
    DOC_EACH(run, runs) {
        double value = report_number(doc_get(run, "events"), type);
        if (!doc_get(run, "events"))
            continue;
        least = fmin(least, value);
        most = fmax(most, value);
        sum += value;
        squares += value * value;
        count++;
    }
    set_number(spread, "min", least);
    set_number(spread, "mean", sum / count);
    set_number(spread, "max", most);
    set_number(spread, "sd", sqrt(fmax(squares - sum * sum / count, 0) / fmax(count - 1, 1)));
}

void report_judge(Doc *report) {
    order_runs(report);
    judge_rates(report);
    doc_remove(report, "outcomes");
    Doc *outcomes = doc_add_map(report, "outcomes");
    int failed = 0;
    DOC_EACH(run, doc_get(report, "runs")) {
        failed += report_count(run, "failures") > 0;
        DOC_EACH(count, doc_get(run, "events"))
            if (count->key && !doc_get(outcomes, count->key))
                add_spread(doc_add_map(outcomes, count->key), doc_get(report, "runs"), count->key);
    }
    set_number(report, "failed_runs", failed);
    doc_remove(report, "passed");
    doc_add_bool(report, "passed", !failed && !list_of(report, "failures")->count);
}

const char *report_item_words(Arena *arena, const Doc *item) {
    return arena_printf(arena, "%s: %s %s (%s:%.0f)", report_text(item, "kind"),
                        report_text(item, "sort"), report_text(item, "name"),
                        report_text(item, "file"), report_number(item, "line"));
}

// `keys` ends with NULL.
static const Doc *find_like(const Doc *list, const Doc *wanted, const char *const *keys) {
    DOC_EACH(item, list) {
        const char *const *key = keys;
        while (*key && strcmp(report_text(item, *key), report_text(wanted, *key)) == 0)
            key++;
        if (!*key)
            return item;
    }
    return NULL;
}

static void compare_outcome(Doc *changes, const char *type, const Doc *const reports[2]) {
    double means[2], variance = 0;
    for (int i = 0; i < 2; i++) {
        const Doc *spread = doc_get(doc_get(reports[i], "outcomes"), type);
        means[i] = report_number(spread, "mean");
        variance += pow(report_number(spread, "sd"), 2) / fmax(report_count(reports[i], "runs"), 1);
    }
    if (fabs(means[1] - means[0]) > MOVED_ERRORS * sqrt(variance))
        doc_add_printf(changes, NULL, "%s events: %.1f a run, from %.1f", type, means[1], means[0]);
}

// Items may share a name, as two transitions between the same states do. If one ran, all count.
static bool any_ran(const Doc *coverage, const Doc *like) {
    static const char *const keys[] = {"kind", "sort", "name", NULL};
    Doc rest = {.first = coverage ? coverage->first : NULL};
    for (const Doc *item; (item = find_like(&rest, like, keys)); rest.first = item->next)
        if (doc_bool(doc_get(item, "ran"), false))
            return true;
    return false;
}

void report_compare(Doc *report, const Doc *baseline) {
    Doc *changes = doc_add_list(report, "changes");
    if (report_number(doc_get(report, "plan"), "ticks") !=
        report_number(doc_get(baseline, "plan"), "ticks"))
        doc_add_text(changes, NULL, "the runs are of another length, so counts will differ");
    if (report_number(report, "failed_runs") != report_number(baseline, "failed_runs"))
        doc_add_printf(changes, NULL, "failed runs: %.0f, from %.0f",
                       report_number(report, "failed_runs"),
                       report_number(baseline, "failed_runs"));
    DOC_EACH(now, doc_get(report, "expectations")) {
        const Doc *old =
            find_like(doc_get(baseline, "expectations"), now, (const char *[]){"text", NULL});
        double share = report_number(now, "held") / fmax(report_number(now, "of"), 1);
        double was = report_number(old, "held") / fmax(report_number(old, "of"), 1);
        if (old && share != was)
            doc_add_printf(changes, NULL, "%s: held in %.0f%% of runs, from %.0f%%",
                           report_text(now, "text"), share * 100, was * 100);
    }
    const Doc *const reports[] = {baseline, report};
    DOC_EACH(spread, doc_get(report, "outcomes"))
        compare_outcome(changes, spread->key, reports);
    DOC_EACH(spread, doc_get(baseline, "outcomes"))
        if (spread->key && !doc_get(doc_get(report, "outcomes"), spread->key))
            compare_outcome(changes, spread->key, reports);
    DOC_EACH(item, doc_get(report, "coverage")) {
        bool ran = any_ran(doc_get(report, "coverage"), item);
        if (ran != any_ran(doc_get(baseline, "coverage"), item))
            doc_add_printf(changes, NULL, "%s %s", report_item_words(report->arena, item),
                           ran ? "now runs" : "no longer runs");
    }
}
