// What is found through an index is what a plain scan finds, and a throng hides nothing that
// matters.
#include "sim/perception/known.h"
#include "sim/perception/memory.h"
#include "sim/state/scenery.h"
#include "tests/unit/sim/trial.h"

#include <stdio.h>
#include <string.h>

static Vec3 anywhere(Random *random) {
    float x = random_between(random, -5, 45);
    return (Vec3){x, random_between(random, -5, 25), 1};
}

static void compare_fixtures(Trial *trial, Random *random, const char *aspect, float range_m) {
    const World *world = trial->world;
    Self self = trial_agent(trial, "asker");
    Sought sought = {names_find(world->defs->names, aspect), anywhere(random), range_m};
    Handle nearest = HANDLE_NONE;
    uint32_t count = 0;
    float nearest_m = INFINITY;
    AGENT_EACH(slot, world) {
        const Presence *it = &world->presences[slot];
        float distance_m = vec3_distance(it->at, sought.centre);
        if (!it->fixture || distance_m > range_m ||
            !defs_has_aspect(world->defs, self.kind, it->kind, it->tags, sought.aspect))
            continue;
        count++;
        nearest = distance_m < nearest_m ? it->handle : nearest;
        nearest_m = maths_min(distance_m, nearest_m);
    }
    ck_assert_uint_eq(known_nearest(&self.beliefs, &sought).handle, nearest);
    ck_assert_uint_eq(known_count(&self.beliefs, &sought), count);
}

TEST(indexed_fixtures_are_those_that_a_scan_finds) {
    Trial *trial = trial_new("%skinds: {asker: {memory: {size: 4}}}\nspawn:\n"
                             "  - {kind: asker, name: asker, at: [2.5, 2.5]}\n"
                             "  - {kind: desk, name: desk, count: 80, area: [1, 1, 39, 20]}\n"
                             "  - {kind: locker, count: 50, at: [20, 10]}\n"
                             "  - {kind: light, name: light, count: 30, area: [1, 1, 39, 20]}\n",
                             trial_field());
    Random random = random_stream(1, 0);
    const char *const aspects[] = {"desk", "usable", "hiding_place", "off"};
    for (int round = 1; round <= 12; round++) {
        for (int i = 0; i < 16; i++)
            compare_fixtures(trial, &random, aspects[i % 4], i < 8 ? SIM_FAR : 9);
        if (round % 3 == 0)
            trial_call(trial, "despawn", "name: desk_%d", round);
        else if (round % 3 == 1)
            trial_call(trial, "spawn", "kind: light, at: [%d, 4], tags: ['off']", 3 * round);
        else
            trial_call(trial, "move", "name: desk_%d, to: [%d, 17]", round, 3 * round);
        trial_run(trial, 1);
    }
    trial_free(trial);
}

TEST(indexed_smoke_dims_as_all_of_it_does) {
    Trial *trial = trial_new("%skinds: {haze: {extends: smoke, smoke: {density: 0.05}}}\nspawn:\n"
                             "  - {kind: haze, count: 40, area: [1, 1, 39, 20]}\n"
                             "  - {kind: haze, at: [8, 8], size: [14, 2]}\n",
                             trial_field());
    const World *world = trial->world;
    Random random = random_stream(2, 0);
    int dimmed = 0;
    for (int i = 0; i < 200; i++) {
        Vec3 from = anywhere(&random), to = anywhere(&random);
        to = i % 2 ? to : vec3_shift(from, vec2_scale(vec3_toward(from, to), 0.1f));
        float depth = 0, before, after;
        AGENT_EACH(slot, world)
            if (box_meets(world_box(world, slot), from, to, &before) &&
                box_meets(world_box(world, slot), to, from, &after))
                depth += 0.05f * (1 - before - after) * vec3_distance(from, to);
        ck_assert_float_eq_tol(scenery_clearness(world, from, to), maths_exp(-depth), 1e-3f);
        dimmed += depth > 0.05f;
    }
    ck_assert_int_gt(dimmed, 50);
    trial_free(trial);
}

static void compare_names(const World *world, int names) {
    for (int i = 0; i < names; i++) {
        char name[16];
        snprintf(name, sizeof name, "n%d", i);
        Handle holder = HANDLE_NONE;
        AGENT_EACH(slot, world)
            if (strcmp(world->agents[slot].name, name) == 0)
                holder = world->presences[slot].handle;
        if (world_find_named(world, name) != holder)
            ck_abort_msg("the wrong agent is found as %s", name);
    }
}

TEST(names_are_found_through_births_removals_and_a_restore) {
    enum { NAMES = 150 };
    Trial *trial = trial_new("%sspawn: [{kind: desk}]\n", trial_field());
    Random random = random_stream(3, 0);
    for (int i = 0; i < 600; i++) {
        char name[16];
        snprintf(name, sizeof name, "n%u", random_below(&random, NAMES));
        if (world_find_named(trial->world, name))
            trial_call(trial, "despawn", "name: %s", name);
        else
            trial_call(trial, "spawn", "kind: desk, at: [5, 5], name: %s", name);
        trial_run(trial, 1);
        if (i % 20 == 0)
            compare_names(trial->world, NAMES);
    }
    Bytes saved = {0};
    sim_snapshot(trial->world, &saved);
    World *restored = sim_restore(trial->world->defs, bytes_span(&saved), 1, NULL);
    compare_names(restored, NAMES);
    sim_free(restored);
    bytes_free(&saved);
    trial_free(trial);
}

TEST(a_throng_of_friends_does_not_hide_an_enemy) {
    Trial *trial = trial_new(
        "%skinds: {one: {faction: soldiers, senses: {eyes: {type: sight, notices: [enemy, friend], "
        "cones: [{angle: 360, range: 30}]}}}}\n"
        "spawn: [{kind: one, name: one, count: 400, at: [8, 10]}, "
        "{kind: player, name: you, at: [28, 10]}]\n",
        trial_field());
    trial_run(trial, 8);
    ck_assert(trial->world->creatures.packed);
    ck_assert(trial_percept(trial, "one_1", "you").visible);
    ck_assert(trial_percept(trial, "one_400", "you").visible);
    trial_free(trial);
}

TEST(a_cry_reaches_a_whole_throng_and_its_echoes_only_the_nearest) {
    Trial *trial =
        trial_new("%skinds: {one: {machines: {m: {states: {a: {enter: {send: {name: cry, range: "
                  "30}}}}}}}}\nspawn: [{kind: one, count: 300, at: [8, 10]}]\n",
                  trial_field());
    trial_run(trial, 2);
    int cries = 0;
    DOC_EACH(event, trial->events) {
        if (strcmp(doc_text(doc_get(event, "type"), ""), "message") != 0)
            continue;
        int hearers = 0;
        DOC_EACH(hearer, doc_get(event, "heard"))
            hearers++;
        ck_assert(cries++ ? hearers == 31 || hearers == 32 : hearers == 299);
    }
    ck_assert_int_eq(cries, 300);
    trial_free(trial);
}

TEST(a_hearer_takes_only_the_clearest_of_very_many_noises) {
    Trial *trial = trial_new("%skinds: {one: {senses: {ears: {type: hearing}}}}\n"
                             "spawn: [{kind: one, at: [2.5, 10.5]}]\n",
                             trial_field());
    for (int x = 36; x > 6; x--)
        trial_call(trial, "noise", "at: [%d, 10.5], radius: 40", x);
    trial_run(trial, 1);
    int noises = 0;
    DOC_EACH(event, trial->events)
        if (strcmp(doc_text(doc_get(event, "type"), ""), "noise") == 0)
            ck_assert_int_eq(doc_first(doc_get(event, "heard")) != NULL, noises++ >= 30 - 16);
    ck_assert_int_eq(noises, 30);
    trial_free(trial);
}

TEST(a_throng_is_the_same_on_two_threads_after_a_restore) {
    Trial *trial = trial_new("%sspawn: [{kind: soldier, count: 170, at: [12, 10]}, "
                             "{kind: wolf, count: 170, at: [16, 10]}]\n",
                             trial_field());
    trial_run(trial, 20);
    Bytes saved = {0};
    sim_snapshot(trial->world, &saved);
    World *restored = sim_restore(trial->world->defs, bytes_span(&saved), 2, NULL);
    for (int i = 0; i < 30; i++) {
        sim_step(trial->world);
        sim_step(restored);
    }
    ck_assert(restored->creatures.packed);
    ck_assert_uint_eq(sim_hash(restored), sim_hash(trial->world));
    sim_free(restored);
    bytes_free(&saved);
    trial_free(trial);
}
