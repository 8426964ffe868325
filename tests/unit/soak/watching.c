// Coverage and assertions, which watch a real world's minds from outside.
#include "features/expect/scenario.h"
#include "load/load.h"
#include "soak/coverage.h"
#include "tests/unit/unit.h"

static Report report;

static const Defs *try_load(const char *yaml) {
    Arena arena = {0};
    Bundle *bundle = bundle_from_text(arena_printf(
        &arena, "level: {rows: ['............', '............', '............']}\n%s", yaml));
    const Defs *defs = load_world(bundle, NULL, &report);
    bundle_free(bundle);
    arena_free(&arena);
    return defs;
}

static const Defs *load(const char *yaml) {
    const Defs *defs = try_load(yaml);
    ck_assert_msg(defs, "%s", report.notes[0].text.message);
    return defs;
}

static Doc *cover(Arena *arena, const Defs *defs, int ticks) {
    World *world = sim_new(defs, 1, 1, NULL);
    Coverage *coverage = coverage_new(defs);
    for (int i = 0; i < ticks; i++) {
        sim_step(world);
        coverage_observe(coverage, world, sim_events(world));
    }
    Doc *list = coverage_doc(coverage, arena);
    coverage_free(coverage);
    sim_free(world);
    return list;
}

static const char *names_of(const Doc *list, const char *sort, bool ran) {
    const char *text = "";
    DOC_EACH(item, list) {
        if (doc_bool(doc_get(item, "ran"), !ran) == ran &&
            strcmp(doc_get(item, "sort")->text, sort) == 0)
            text = arena_printf(list->arena, "%s%s;", text, doc_get(item, "name")->text);
    }
    return text;
}

TEST(coverage_knows_which_states_and_transitions_never_ran) {
    const Defs *defs =
        load("spawn: [{kind: k, at: [1, 1]}]\n"
             "kinds: {k: {extends: human, machines: {m: {states: {\n"
             "  a: {transitions: {passing: true}},\n"
             "  passing: {enter: {change_to: late}},\n"
             "  outer: {states: {early: {}, late: {transitions: {\n"
             "    early: health < 0, next: {when: time > 1, choose: {gone: 1, early: 0}}}}}},\n"
             "  gone: {enter: vanish}}}}}}");
    Arena arena = {0};
    Doc *brief = cover(&arena, defs, 5), *longer = cover(&arena, defs, 60);
    ck_assert_str_eq(names_of(brief, "state", false), "m.early;m.gone;");
    coverage_merge(brief, longer);
    ck_assert_uint_eq(brief->count, longer->count);
    ck_assert_str_eq(names_of(brief, "state", false), "m.early;");
    ck_assert_str_eq(names_of(brief, "transition", false),
                     "m: late to early (health < 0);m: late to early (time > 1);");
    arena_free(&arena);
    defs_release(defs);
}

TEST(coverage_follows_trees_and_planners) {
    const Defs *defs = load("spawn: [{kind: rat, at: [1, 1]}, {kind: android, at: [10, 1]}]");
    Arena arena = {0};
    const Doc *list = cover(&arena, defs, 300);
    ck_assert_ptr_nonnull(strstr(names_of(list, "goal", true), "patrol;"));
    ck_assert_ptr_nonnull(strstr(names_of(list, "goal", false), "kill"));
    ck_assert_str_ne(names_of(list, "action", true), "");
    ck_assert_ptr_nonnull(strstr(names_of(list, "node", true), "(node 0)"));
    ck_assert_str_ne(names_of(list, "node", false), "");
    arena_free(&arena);
    defs_release(defs);
}

TEST(assertions_are_decided_at_the_right_tick_and_change_nothing) {
    const Defs *defs =
        load("kinds: {k: {extends: human, params: {span: 9}, machines: {m: {states: {\n"
             "  young: {transitions: {old: time >= span}}, old: {execute: [{wait: 1}, die]}}}}}}\n"
             "spawn: [{kind: k, name: ann, at: [1, 1]}, {kind: k, name: bob, at: [5, 1], set: "
             "{span: 1}}]\n"
             "expect:\n"
             "- {always: alive(bob)}\n"
             "- {never: m.old, kind: k}\n"
             "- {eventually: m.old, agent: ann}\n"
             "- {always: population(k) + population(dead) == 2}\n"
             "- {always: random < 1, kind: k}\n"
             "- {event: death, at_most: 1}\n");
    World *judged = sim_new(defs, 1, 1, NULL), *left_alone = sim_new(defs, 1, 1, NULL);
    int decided_at[5] = {0};
    ConditionFinding findings[5];
    const Expectation *all = scenario_of(defs)->expectations.items;
    for (int tick = 1; tick <= 120; tick++) {
        sim_step(judged);
        sim_step(left_alone);
        for (size_t i = 0; i < 5; i++)
            if (!decided_at[i] && condition_find(judged, all[i].conditions.items[0],
                                                 all[i].sort != EXPECT_ALWAYS, &findings[i]))
                decided_at[i] = tick;
    }
    ck_assert(sim_hash(judged) == sim_hash(left_alone));
    ck_assert_float_eq_tol(decided_at[0], 62, 4);
    ck_assert_str_eq(findings[0].values, "alive(bob) is false");
    ck_assert_float_eq_tol(decided_at[1], 31, 2);
    ck_assert_uint_eq(findings[1].agent, 2);
    ck_assert_int_eq(decided_at[2] + decided_at[3] + decided_at[4], 0);
    ck_assert_ptr_null(all[5].conditions.items[0]->expr);
    sim_free(judged);
    sim_free(left_alone);
    defs_release(defs);
}

TEST(an_assertion_about_the_world_cannot_ask_what_only_an_agent_knows) {
    ck_assert_ptr_null(try_load("expect: [{always: health > 0}, {never: population(wlof) == 0}]"));
    ck_assert_ptr_nonnull(strstr(report.notes[0].text.message, ":2:19: unknown name 'health'"));
    ck_assert_ptr_nonnull(strstr(report.notes[1].text.message, "did you mean 'wolf'"));
}
