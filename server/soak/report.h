// A soak's report: one Doc, which is saved as JSON and drawn as HTML and JUnit XML. docs/soak.md
// lists its fields. One that was read from a file may lack any of them.
#pragma once

#include "load/bundle.h"
#include "sim/sim.h"
#include "soak/statistics.h"

enum { REPORT_FORMAT = 1 };

// With no runs yet. `plan` has what every shard of one soak must agree on, beside the world.
Doc *report_new(Arena *arena, const Defs *defs, const Bundle *bundle, const Doc *plan, int shard,
                int shards);
// Takes the result of soak_run_seed. Its coverage joins the report's.
void report_add_run(Doc *report, Doc *run);
// Reads a report.json, or the one in a folder.
Doc *report_read(Arena *arena, const char *path, Error *error);
// Joins the shards in the folders named. A missing one becomes a failure of the report's.
Doc *report_merge(const Doc *folders, Error *error);
// Orders the runs, and adds the rates, the spread of outcomes and the verdict. A shard leaves the
// rates to be judged by the merge.
void report_judge(Doc *report);
// Adds `changes`, a list of text: what has moved since an earlier, judged report.
void report_compare(Doc *report, const Doc *baseline);

void report_write_html(const Doc *report, Bytes *out);
void report_write_junit(const Doc *report, Bytes *out);
// JUnit XML of any list of cases, each with its `failures` and perhaps its `seconds`.
void report_write_cases(const Doc *cases, const char *name_key, const char *suite, Bytes *out);

static inline const char *report_text(const Doc *map, const char *key) {
    return doc_text(doc_get(map, key), "");
}
static inline double report_number(const Doc *map, const char *key) {
    return doc_number(doc_get(map, key), 0);
}
static inline uint32_t report_count(const Doc *map, const char *key) {
    return doc_is(doc_get(map, key), DOC_LIST) ? doc_get(map, key)->count : 0;
}
// "wolf: state hunt (wolf.yaml:12)".
const char *report_item_words(Arena *arena, const Doc *coverage_item);
// The interval of a judged expectation's rate, and whether that settles it; "" if it has no rate.
const char *report_rate_words(Arena *arena, const Doc *entry);
// A measure's mean, interval and spread, out of so many runs.
const char *report_measure_words(Arena *arena, const Doc *measure, double of);

// The list under a key, which is made if it is not one.
Doc *report_list(Doc *map, const char *key);
// In place of any earlier value; nil if it is not finite.
void report_set_number(Doc *map, const char *key, double value);
// Sets {min, mean, max, sd}.
void report_add_spread(Doc *spread, const Sample *sample);
// Sets those, and {low, high, runs}. Values that are all 0 or 1 may be taken for a share.
void report_add_measure(Doc *measure, const Sample *sample, bool may_be_share);
// Adds {origin, cell, rows}: a coarse picture of the level, for maps.
void report_add_floor(Doc *floor, const Defs *defs);
