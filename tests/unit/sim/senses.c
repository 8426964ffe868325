// The senses other than sight; rates, delays and knock-outs; memory and targets.
#include "sim/perception/memory.h"
#include "tests/unit/sim/trial.h"

static Trial *sense(const char *keys, const char *spawns) {
    return trial_new("%skinds: {watcher: {faction: soldiers, %s}}\n"
                     "spawn: [{kind: watcher, name: watcher, at: [5.5, 10.5]}, %s]\n",
                     trial_field(), keys, spawns);
}

#define EARS "senses: {ears: {type: hearing}}"
#define EYES "eyes: {type: sight, cones: [{angle: 360, range: 30}]"
#define WALL "{kind: block, at: [7.5, 10.5], size: [1, 19]}"

static bool notices_walker(const char *keys, const char *others, float x, const char *gait) {
    Trial *trial = sense(keys, others);
    trial_call(trial, "spawn", "kind: player, name: you, at: [%f, 10.3]", x);
    if (gait)
        trial_call(trial, "move", "name: you, velocity: [0, 1], gait: %s", gait);
    bool noticed = trial_until(trial, "type: notice", 12) > 0;
    trial_free(trial);
    return noticed;
}

TEST(three_gaits_carry_three_distances) {
    const char *const gaits[] = {"sneak", "walk", "run"};
    const float carries_m[] = {1.5f, 6, 14};
    for (int i = 0; i < 3; i++) {
        ck_assert(notices_walker(EARS, "", 5.5f + carries_m[i] - 0.2f, gaits[i]));
        ck_assert(!notices_walker(EARS, "", 5.5f + carries_m[i] + 0.2f, gaits[i]));
    }
    ck_assert(!notices_walker(EARS, "", 6.5f, NULL));
}

TEST(walls_and_shut_doors_halve_a_sound) {
    ck_assert(notices_walker(EARS, WALL, 12, "run"));
    ck_assert(!notices_walker(EARS, WALL, 13, "run"));
    ck_assert(!notices_walker(EARS, "{kind: door, at: [7.5, 10.5], size: [1, 19]}", 13, "run"));
    ck_assert(notices_walker(EARS, "{kind: door, at: [7.5, 10.5], size: [1, 19], tags: [open]}", 13,
                             "run"));
}

TEST(a_noise_is_heard_within_its_radius_and_a_loud_one_alarms_faster) {
    Trial *trial = sense(EARS, "");
    Self watcher = trial_agent(trial, "watcher");
    trial_call(trial, "noise", "at: [15.5, 10.5], radius: 9.9");
    trial_run(trial, 1);
    ck_assert(!memory_recalls_noise(&watcher.beliefs));
    trial_call(trial, "noise", "at: [15.5, 10.5], radius: 20, alarm: 0.2");
    trial_run(trial, 1);
    ck_assert_float_eq_tol(memory_noise_level(&watcher.beliefs), 0.15f, 0.001f);
    trial_call(trial, "noise", "at: [15.5, 10.5], radius: 20, alarm: 0.8");
    trial_run(trial, 1);
    const Doc *percept =
        doc_first(doc_get(trial_call(trial, "inspect", "name: watcher"), "percepts"));
    ck_assert_double_eq_tol(doc_number(doc_get(percept, "level"), 0), 0.75, 0.001);
    ck_assert_double_eq(doc_number(doc_first(doc_get(percept, "at")), 0), 15.5);
    ck_assert_str_eq(doc_text(doc_get(percept, "sense"), ""), "ears");
    ck_assert_int_eq(trial_count(trial, "type: noise, heard: [1]"), 2);
    trial_free(trial);
}

TEST(touch_motion_and_radar) {
    const char *touch = "senses: {skin: {type: touch}}",
               *motion = "senses: {tracker: {type: motion, range: 10}}",
               *radar = "senses: {radar: {type: radar, range: 10}}";
    ck_assert(notices_walker(touch, "", 6.25f, NULL));
    ck_assert(!notices_walker(touch, "", 6.5f, NULL));
    ck_assert(notices_walker(motion, WALL, 14, "sneak"));
    ck_assert(!notices_walker(motion, WALL, 14, NULL));
    ck_assert(!notices_walker(motion, "", 16, "run"));
    ck_assert(notices_walker(radar, WALL, 14, NULL));
    ck_assert(!notices_walker(radar, "", 16, NULL));
}

static int ticks_to_see(const char *keys) {
    Trial *trial = sense(keys, "{kind: player, at: [10.5, 10.5]}");
    int ticks = trial_until(trial, "type: notice, awareness: seen", 300);
    trial_free(trial);
    return ticks;
}

TEST(signals_from_several_senses_add_up_within_their_limits) {
    ck_assert_int_eq(ticks_to_see("senses: {a: {type: radar, gain: 0.41}}"), 59);
    ck_assert_int_eq(
        ticks_to_see("senses: {a: {type: radar, gain: 0.41}, b: {type: radar, gain: 0.41}}"), 30);
    ck_assert_int_eq(ticks_to_see("senses: {a: {type: radar, gain: 5, limit: 0.7}}"), -1);
}

TEST(a_sense_has_its_own_rate_and_delay) {
    ck_assert_int_eq(ticks_to_see("senses: {a: {type: radar, delay: 2}}"), 61);
    ck_assert_int_eq(ticks_to_see("senses: {a: {type: radar, rate: 1}}"),
                     29); // staggered by its id, 1
    ck_assert_int_eq(ticks_to_see("senses: {a: {type: radar, rate: 5, gain: 0.41}}"), 59);
}

TEST(a_sense_can_be_knocked_out) {
    Trial *trial = sense("senses: {" EYES "}, ears: {type: hearing}}",
                         "{kind: player, name: you, at: [10.5, 10.5]}");
    trial_call(trial, "knock_out", "name: watcher, sense: sight, seconds: 2");
    trial_call(trial, "noise", "at: [6, 10], radius: 5");
    ck_assert_int_eq(trial_until(trial, "type: notice", 100), 61);
    ck_assert_int_eq(trial_count(trial, "type: noise, heard: [1]"), 1);
    trial_free(trial);
}

TEST(corpses_and_changed_things_are_noticed) {
    Trial *trial = sense("senses: {" EYES ", notices: [dead, changed]}}",
                         "{kind: player, name: you, at: [10.5, 10.5]}, {kind: door, name: door, "
                         "at: [8.5, 5.5]}, {kind: watcher, name: friend, at: [30, 3]}");
    trial_call(trial, "tag", "name: door, add: [open], by: 4");
    ck_assert_int_eq(trial_until(trial, "type: notice, agent: 1", 10), -1);
    trial_call(trial, "tag", "name: door, remove: [open]");
    trial_call(trial, "tag", "name: door, add: [open], by: 2");
    ck_assert_int_eq(trial_until(trial, "type: notice, agent: 1, subject: 3", 10), 1);
    trial_call(trial, "damage", "name: you, amount: 1000");
    ck_assert_int_eq(trial_until(trial, "type: notice, agent: 1, subject: 2", 10), 1);
    trial_free(trial);
}

static uint32_t target_of(Trial *trial) {
    return (uint32_t)doc_number(
        doc_get(doc_get(trial_call(trial, "inspect", "name: watcher"), "blackboard"), "foe"), 0);
}

#define PICKER "targets: {foe: {when: it.is(enemy)}}, machines: {m: {states: {a: {}}}}"
#define CHOOSER "senses: {" EYES "}}, " PICKER

TEST(a_target_does_not_flicker_and_goes_when_it_dies_or_leaves) {
    Trial *trial = sense(CHOOSER, "{kind: player, name: a, at: [15.5, 10.5]}, {kind: player, name: "
                                  "b, at: [15.6, 12.5]}, {kind: player, name: c, at: [30, 10]}");
    trial_run(trial, 40);
    for (int i = 0; i < 20; i++) {
        trial_call(trial, "move", "name: b, to: [%f, 12.5]", i % 2 ? 16.5 : 14.0);
        trial_run(trial, 10);
        ck_assert_uint_eq(target_of(trial), 2);
    }
    trial_call(trial, "move", "name: b, to: [10, 12.5]");
    trial_run(trial, 3);
    ck_assert_uint_eq(target_of(trial), 3);
    trial_call(trial, "damage", "name: b, amount: 1000");
    trial_run(trial, 3);
    ck_assert_uint_eq(target_of(trial), 2);
    trial_call(trial, "despawn", "name: a");
    trial_run(trial, 3);
    ck_assert_uint_eq(target_of(trial), 4);
    ck_assert_uint_eq(doc_get(trial_call(trial, "inspect", "name: watcher"), "percepts")->count, 1);
    trial_free(trial);
}

TEST(one_who_dies_unseen_is_believed_alive_until_the_body_is_found) {
    for (int minds_bodies = 0; minds_bodies < 2; minds_bodies++) {
        Trial *trial =
            sense(minds_bodies ? "senses: {" EYES ", notices: [enemy, dead]}}, " PICKER : CHOOSER,
                  "{kind: player, name: a, at: [15.5, 10.5]}");
        trial_run(trial, 10);
        trial_call(trial, "spawn", "kind: block, name: wall, at: [7.5, 10.5], size: [1, 19]");
        trial_run(trial, 10);
        trial_call(trial, "damage", "name: a, amount: 1000");
        trial_run(trial, 30);
        ck_assert_uint_eq(target_of(trial), 2);
        ck_assert_uint_eq(trial_percept(trial, "watcher", "a").tags & TAG(dead), 0);
        trial_call(trial, "despawn", "name: wall");
        trial_run(trial, 10);
        ck_assert_uint_eq(target_of(trial), 0);
        Percept body = trial_percept(trial, "watcher", "a");
        ck_assert_int_eq(body.subject != HANDLE_NONE, minds_bodies);
        ck_assert_int_eq((body.tags & TAG(dead)) != 0, minds_bodies);
        trial_free(trial);
    }
}

TEST(a_full_memory_keeps_enemies_before_friends) {
    Trial *trial = sense("memory: {size: 2}, senses: {" EYES "}}",
                         "{kind: watcher, count: 6, area: [7, 2, 12, 8]}");
    trial_run(trial, 2);
    trial_call(trial, "spawn", "kind: player, name: you, at: [30, 15]");
    trial_run(trial, 1);
    ck_assert(trial_percept(trial, "watcher", "you").visible);
    trial_call(trial, "move", "name: you, to: [38, 19]");
    trial_run(trial, 30);
    ck_assert_float_eq(trial_percept(trial, "watcher", "you").at.x, 30);
    trial_free(trial);
}

TEST(a_brain_knows_only_what_it_has_perceived) {
    Trial *trial = sense("blackboard: {gap: 0}, machines: {m: {states: {a: {execute: {set: 'gap = "
                         "distance(named(you))'}, repeat: true}}}}",
                         "{kind: player, name: you, at: [10.5, 10.5]}");
    trial_run(trial, 5);
    ck_assert_double_eq(
        doc_number(
            doc_get(doc_get(trial_call(trial, "inspect", "name: watcher"), "blackboard"), "gap"),
            0),
        SIM_FAR);
    trial_call(trial, "stimulus", "name: watcher, subject: 2, at: [8.5, 10.5]");
    trial_run(trial, 5);
    ck_assert_double_eq(
        doc_number(
            doc_get(doc_get(trial_call(trial, "inspect", "name: watcher"), "blackboard"), "gap"),
            0),
        3);
    trial_free(trial);
}

TEST(a_full_memory_is_not_churned_by_noises_from_further_off) {
    Trial *trial = sense(EARS ", memory: {size: 1}", "{kind: player, name: near, at: [10.5, 10.5]},"
                                                     "{kind: player, name: far, at: [20.5, 10.5]}");
    uint32_t near = trial_agent(trial, "near").agent->id, far = trial_agent(trial, "far").agent->id;
    for (int round = 0; round < 5; round++) {
        trial_call(trial, "noise", "at: [10.5, 10.5], radius: 30, by: %u", near);
        trial_call(trial, "noise", "at: [20.5, 10.5], radius: 30, by: %u", far);
        trial_run(trial, 10);
    }
    ck_assert_int_eq(trial_count(trial, "type: notice"), 1);
    trial_run(trial, 60);
    trial_call(trial, "noise", "at: [20.5, 10.5], radius: 30, by: %u", far);
    trial_run(trial, 1);
    ck_assert(trial_percept(trial, "watcher", "far").subject);
    trial_free(trial);
}
