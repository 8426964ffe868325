// The faults that no world file can cause, planted in the state.
#include "features/cover/cover.h"
#include "load/load.h"
#include "soak/report.h"
#include "soak/seed_run.h"
#include "tests/unit/unit.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char hall[] = "format: 1\n"
                           "level: {rows: ['#########', '#...###.#', '#...###.#', '#...###.#', "
                           "'#.......#', '#########']}\n"
                           "kinds: {post: {blackboard: {count: 0}}}\n"
                           "spawn:\n"
                           "  - {kind: post, name: pole, at: [1.5, 1.5]}\n"
                           "  - {kind: soldier, name: a, at: [2.5, 2.5]}\n"
                           "  - {kind: soldier, name: b, at: [2.5, 4.5]}\n";

// The first one; all are empty if there should be none.
static void expect_finding(void (*tamper)(World *world), const char *check, const char *name,
                           int tick) {
    char folder[] = "/tmp/menace-XXXXXX", path[64];
    ck_assert_ptr_nonnull(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/trial.db", folder);
    Bundle *bundle = bundle_from_text(hall);
    Report report = {0};
    const Defs *defs = load_world(bundle, NULL, &report);
    ck_assert_msg(defs, "%s", report.notes[0].text.message);
    Arena arena = {0};
    Doc *result = doc_new(&arena, DOC_MAP);
    Error error = {""};
    SeedRunOptions options = {defs, bundle, 1, 150, .session = path, .tamper = tamper};
    ck_assert_msg(soak_run_seed(&options, result, &error), "%s", error.message);
    const Doc *first = doc_first(doc_get(result, "failures"));
    ck_assert_str_eq(report_text(first, "check"), check);
    ck_assert_str_eq(report_text(first, "name"), name);
    ck_assert_int_eq((int)report_number(first, "tick"), tick);
    arena_free(&arena);
    defs_release(defs);
    report_free(&report);
    bundle_free(bundle);
    ck_assert_int_eq(unlink(path) + rmdir(folder), 0);
}

static Self named(World *world, const char *name) {
    return world_self(world, handle_slot(world_find_named(world, name)));
}

static void bury(World *world) {
    named(world, "pole").pose->at = (Vec3){-20, -20, 0};
}

static void spoil_a_number(World *world) {
    named(world, "pole").agent->home_deg = INFINITY;
}

static void share_cover(World *world) {
    Self a = named(world, "a"), b = named(world, "b");
    ck_assert_uint_gt(defs_covers(world->defs)->count, 0);
    if (world->tick < 40)
        return;
    cover_state(&a.beliefs)->point = cover_state(&b.beliefs)->point = 1;
    a.act->ordered = b.act->ordered = true;
}

// A change that is no input, and that shows in nothing but a hash.
static void meddle(World *world) {
    if (world->tick == 100)
        named(world, "pole").agent->random++;
}

TEST(a_sound_run_has_no_finding) {
    expect_finding(NULL, "", "", 0);
}

TEST(an_agent_off_the_floor_is_found) {
    expect_finding(bury, "in_wall", "pole", 90);
}

TEST(a_number_that_is_not_finite_is_found) {
    expect_finding(spoil_a_number, "not_finite", "pole", 30);
}

TEST(two_agents_on_one_cover_point_are_found) {
    expect_finding(share_cover, "shared_cover", "b", 41);
}

TEST(a_replay_that_differs_is_found_with_its_agent) {
    expect_finding(meddle, "replay", "pole", 120);
}
