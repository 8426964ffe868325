#include "soak/report.h"

#include "base/doc_json.h"
#include "platform/file.h"
#include "sim/defs/defs.h"
#include "soak/coverage.h"
#include "soak/failure.h"
#include "soak/heat_map.h"
#include "soak/judge/expectations.h"

#include <string.h>

enum { FLOOR_CELLS = 120, MAX_REPORT_BYTES = 256 << 20, MAX_SHARDS = 100000 };

Doc *report_list(Doc *map, const char *key) {
    if (!doc_is(doc_get(map, key), DOC_LIST)) {
        doc_remove(map, key);
        doc_add_list(map, key);
    }
    return (Doc *)doc_get(map, key);
}

void report_add_floor(Doc *floor, const Defs *defs) {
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
    static const char *const sorts[] = {"value", "first", "while", "count"};
    Doc *measures = doc_add_map(report, "measures");
    for (size_t i = 0; i < scenario_of(defs)->measures.count; i++) {
        const Measure *measure = &scenario_of(defs)->measures.items[i];
        doc_add_text(doc_add_map(measures, arena_text(arena, measure->name)), "sort",
                     sorts[measure->sort]);
    }
    Doc *floor = doc_add_map(report, "floor");
    report_add_floor(floor, defs);
    heat_map_add_storeys(floor, defs);
    return report;
}

void report_add_run(Doc *report, Doc *run) {
    const Doc *coverage = doc_remove(run, "coverage");
    if (coverage)
        coverage_merge(report_list(report, "coverage"), coverage);
    doc_add_copy(report_list(report, "runs"), NULL, run);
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
        DOC_EACH(item, report_list(report, lists[i]))
            sound &= item->type == DOC_MAP;
    sound &= !doc_get(report, "measures") || doc_is(doc_get(report, "measures"), DOC_MAP);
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
        coverage_merge(report_list(merged, "coverage"), doc_get(shard, "coverage"));
        DOC_EACH(run, doc_get(shard, "runs"))
            doc_add_copy(report_list(merged, "runs"), NULL, run);
    }
    if (!merged)
        return NULL;
    static const char *const of_one_shard[] = {"failures", "shard", "changes", "within_chance"};
    for (size_t i = 0; i < COUNT_OF(of_one_shard); i++)
        doc_remove(merged, of_one_shard[i]);
    doc_add_int(merged, "shard", 0);
    int shards = (int)report_number(doc_get(merged, "plan"), "shards");
    for (int i = 1; i <= shards && report_count(merged, "failures") < 100; i++)
        if (!present[i])
            failure_add(report_list(merged, "failures"),
                        arena_printf(arena, "shard %d/%d", i, shards), NULL, HANDLE_NONE,
                        "it is missing");
    return merged;
}

const char *report_item_words(Arena *arena, const Doc *item) {
    return arena_printf(arena, "%s: %s %s (%s:%.0f)", report_text(item, "kind"),
                        report_text(item, "sort"), report_text(item, "name"),
                        report_text(item, "file"), report_number(item, "line"));
}
