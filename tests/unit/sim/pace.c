// Agents far from every player rest between turns, and nobody can tell by looking.
#include "tests/unit/sim/trial.h"

#define FAR "detail: {bands: [{beyond: 5, slower: 10}]}\n"
#define WALL_WITH_A_DOOR \
    "level: {rows: ['..........#.........', '..........#.........', '....................', " \
    "'..........#.........', '..........#.........']}\n"

static Trial *errand(const char *detail) {
    return trial_new(
        WALL_WITH_A_DOOR
        "%skinds:\n  walker:\n    extends: human\n    machines: {m: {execute: [{wait: 0.7}, "
        "{go_to: [18.5, 0.5]}, {animate: {name: wave, seconds: 1.1}}, {signal: done}]}}\n"
        "spawn: [{kind: walker, name: w, at: [1.5, 4.5]}, {kind: door, at: [10.5, 2.5]}]\n",
        detail);
}

TEST(a_far_errand_takes_as_long_as_a_near_one) {
    Trial *near = errand(""), *far = errand(FAR);
    int near_ticks = trial_until(near, "type: signal", 900),
        far_ticks = trial_until(far, "type: signal", 900);
    ck_assert_int_gt(near_ticks, 0);
    ck_assert_int_le(abs(far_ticks - near_ticks), near_ticks / 20);
    ck_assert_int_eq(trial_count(far, "type: tags, added: [open]"), 1);
    trial_free(near);
    trial_free(far);
}

TEST(a_far_body_never_jumps_or_enters_a_wall) {
    Trial *trial = errand(FAR);
    int rested = 0, ticks = 0;
    for (; !trial_count(trial, "type: signal") && ticks < 900; ticks++) {
        Pose before = *trial_agent(trial, "w").pose;
        trial_run(trial, 1);
        Self w = trial_agent(trial, "w");
        Vec3 floor;
        ck_assert_float_le(vec3_distance(before.at, w.pose->at),
                           1.01f * w.kind->body.speed_mps[GAIT_WALK] / 30);
        ck_assert_float_le(fabsf(maths_turn(before.facing_deg, w.pose->facing_deg)),
                           1.01f * w.kind->body.turn_dps / 30);
        ck_assert(space_floor(trial->world->space, w.pose->at, false, &floor));
        rested += w.pace->rested > 0;
    }
    ck_assert_int_gt(rested, ticks * 2 / 3);
    trial_free(trial);
}

TEST(a_sleeper_wakes_at_once_for_a_noise_or_a_message) {
    static const char *const calls[][2] = {{"noise", "at: [8, 5], radius: 20"},
                                           {"send", "message: poke, to: 1"}};
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        Trial *trial =
            trial_new("%s" FAR "kinds:\n  sleeper:\n    senses: {ears: {type: hearing, rate: 3}}\n"
                      "    machines: {m: {states: {asleep: {execute: {wait: 100}, transitions: "
                      "{up: noise.age < 1 or message.name == poke}}, up: {}}}}\n"
                      "spawn: [{kind: sleeper, name: s, at: [5, 5]}]\n",
                      trial_field());
        trial_run(trial, 35);
        ck_assert_int_gt(trial_agent(trial, "s").pace->rests, 15);
        trial_call(trial, calls[i][0], "%s", calls[i][1]);
        ck_assert_int_eq(trial_until(trial, "type: state, to: up", 30), 1);
        trial_free(trial);
    }
}

TEST(a_snapshot_taken_while_agents_rest_goes_on_exactly) {
    Trial *trial = trial_new("%s" FAR "spawn: [{kind: player, at: [2, 2]}, {kind: wolf, count: 6}, "
                             "{kind: deer, count: 12}, {kind: soldier, count: 4}]\n",
                             trial_field());
    for (int round = 0; round < 8; round++) {
        Bytes snapshot = {0};
        sim_snapshot(trial->world, &snapshot);
        World *twin = sim_restore(trial->world->defs, bytes_span(&snapshot), 2, NULL);
        for (int tick = 0; tick < 47; tick++) {
            sim_step(trial->world);
            sim_step(twin);
        }
        ck_assert_uint_eq(sim_hash(twin), sim_hash(trial->world));
        sim_free(twin);
        bytes_free(&snapshot);
    }
    trial_free(trial);
}

TEST(scattered_fixtures_rest_until_something_is_done_to_them) {
    Trial *trial = trial_new("%sspawn: [{kind: crate, name: c, count: 2}]\n", trial_field());
    trial_run(trial, 5);
    ck_assert_float_gt(
        vec3_distance(trial_agent(trial, "c_1").pose->at, trial_agent(trial, "c_2").pose->at), 0);
    ck_assert_int_gt(trial_agent(trial, "c_1").pace->rests, 0);
    trial_call(trial, "order", "name: c_1, action: wait, args: {seconds: 0.2}");
    ck_assert_int_eq(trial_until(trial, "type: order_done, ok: true", 30), 6);
    trial_free(trial);
}
