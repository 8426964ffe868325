#include "session/write/recorder.h"
#include "load/load.h"
#include "session/rerun/verify.h"
#include "tests/unit/unit.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char field[] = "format: 1\n"
                            "level: {rows: ['........', '........', '........']}\n"
                            "kinds: {ant: {machines: {life: {repeat: true, execute: wander}}}}\n"
                            "spawn: [{kind: ant, count: 5, area: [0, 0, 8, 3]}]\n";

// Another connection's write lock stands in for a disk that has stopped.
TEST(a_stalled_disk_overflows_the_queue_and_loses_nothing_before_that) {
    char folder[] = "/tmp/menace-XXXXXX", path[64];
    ck_assert_ptr_nonnull(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/stalled.db", folder);
    Bundle *bundle = bundle_from_text(field);
    Report report = {0};
    const Defs *defs = load_world(bundle, NULL, &report);
    ck_assert_msg(defs, "%s", report.notes[0].text.message);
    Error error = {""}, warning = {""};
    World *world = sim_new(defs, 1, 1, &error);
    RecorderOptions options = {.path = path, .queue_bytes = 200000};
    Recorder *recorder = recorder_new(&options, world, bundle, &error);
    ck_assert_msg(recorder, "%s", error.message);

    Db *rival = db_open(path, "mode=rw");
    sqlite3_busy_timeout(rival->sqlite, 60000);
    db_script(rival, "BEGIN IMMEDIATE");
    ck_assert(db_finish(rival, NULL));
    while (!recorder_take_warning(recorder, &warning) && sim_tick(world) < 100000) {
        sim_step(world);
        recorder_tick(recorder, world);
    }
    ck_assert_ptr_nonnull(strstr(warning.message, "the disk did not keep up"));
    ck_assert(!recorder_is_writing(recorder));
    ck_assert_uint_lt(recorder_backlog(recorder), 2 * options.queue_bytes);
    db_close(rival);
    ck_assert(recorder_close(recorder, world, &error));

    Arena arena = {0};
    Doc *result = doc_new(&arena, DOC_MAP);
    Session *session = session_open(path, &error);
    ck_assert_msg(session && verify_session(session, 1, (LoadProgress){0}, result, &error), "%s",
                  error.message);
    ck_assert(doc_bool(doc_get(result, "same"), false));
    ck_assert_uint_eq(session->last_tick, sim_tick(world) - 1);
    ck_assert_str_eq(session->ended, "the disk did not keep up");
    session_close(session);
    arena_free(&arena);
    sim_free(world);
    defs_release(defs);
    report_free(&report);
    bundle_free(bundle);
    ck_assert_int_eq(unlink(path) + rmdir(folder), 0);
}

static _Atomic double free_mb = 1000;

static DiskRoom room_of_a_small_disk(const char *path) {
    (void)path;
    return (DiskRoom){.free_bytes = free_mb * 1e6, .all_bytes = 2000e6};
}

TEST(a_recording_ends_whole_before_the_disk_is_full) {
    char folder[] = "/tmp/menace-XXXXXX", path[64];
    ck_assert_ptr_nonnull(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/full.db", folder);
    Bundle *bundle = bundle_from_text(field);
    Report report = {0};
    const Defs *defs = load_world(bundle, NULL, &report);
    Error error = {""}, warning = {""};
    World *world = sim_new(defs, 1, 1, &error);
    RecorderOptions options = {.path = path, .wait = true, .room = room_of_a_small_disk};
    Recorder *recorder = recorder_new(&options, world, bundle, &error);
    ck_assert_msg(recorder, "%s", error.message);
    while (!recorder_take_warning(recorder, &warning)) {
        free_mb = sim_tick(world) < 300 ? 1000 : 90;
        sim_step(world);
        recorder_tick(recorder, world);
    }
    ck_assert_ptr_nonnull(strstr(warning.message, "the disk is nearly full"));
    ck_assert_uint_ge(sim_tick(world), 300);
    recorder_close(recorder, world, &error);

    Session *session = session_open(path, &error);
    ck_assert_msg(session, "%s", error.message);
    ck_assert_ptr_nonnull(strstr(session->ended, "the disk is nearly full"));
    session_close(session);
    sim_free(world);
    defs_release(defs);
    report_free(&report);
    bundle_free(bundle);
    ck_assert_int_eq(unlink(path) + rmdir(folder), 0);
}
