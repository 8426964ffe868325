// Doors, blocks, smart objects and messages.
#include "tests/unit/sim/trial.h"

// A near door and, the long way round, a gap.
static Trial *rooms(const char *door_tags, const char *kinds, const char *spawns) {
    return trial_new(
        "level:\n  rows: ['###############', '#......#......#', '#.............#', "
        "'#......#......#', '#......#......#',"
        " '#......#......#', '#......#......#', '#.............#', '###############']\n"
        "kinds:\n  walker: {extends: human, machines: {m: {states: {idle: {}}}}}\n%s"
        "spawn: [{kind: walker, name: walker, at: [2.5, 2.5]}, {kind: door, name: door, at: [7.5, "
        "2.5], tags: [%s]}, %s]\n",
        kinds, door_tags, spawns);
}

// Returns how far down the level it went on the way.
static float cross(Trial *trial, const char *args, bool arrives) {
    trial_call(trial, "order", "name: walker, action: go_to, args: {to: [12.5, 2.5], %s}", args);
    float deepest = 0;
    int ticks = 0;
    for (; trial_until(trial, "type: order_done", 1) < 0 && ticks < 900; ticks++)
        deepest = maths_max(deepest, trial_agent(trial, "walker").pose->at.y);
    ck_assert_int_eq(
        trial_count(trial, arrives ? "type: order_done, ok: true" : "type: order_done, ok: false"),
        1);
    ck_assert(arrives == (trial_agent(trial, "walker").pose->at.x > 12));
    return deepest;
}

TEST(a_walker_opens_a_door_and_goes_round_a_locked_one) {
    Trial *trial = rooms("", "", "");
    ck_assert_float_lt(cross(trial, "", true), 3);
    ck_assert_int_eq(trial_count(trial, "type: tags, added: [open], by: 1"), 1);
    trial_free(trial);
    trial = rooms("locked", "", "");
    ck_assert_float_gt(cross(trial, "", true), 7);
    ck_assert_int_eq(trial_count(trial, "type: tags"), 0);
    trial_free(trial);
    trial = rooms("", "", "");
    ck_assert_float_gt(cross(trial, "doors: avoid", true), 7);
    trial_free(trial);
    trial = rooms("", "", "");
    cross(trial, "doors: stop", false);
    ck_assert_uint_eq(trial_agent(trial, "walker").agent->blocker,
                      trial_agent(trial, "door").handle);
    trial_free(trial);
}

TEST(a_goal_that_cannot_be_reached_gives_the_nearest_point_and_says_so) {
    Trial *trial = rooms("open", "", "{kind: block, at: [10.5, 4.5], size: [1, 7]}");
    cross(trial, "", false);
    ck_assert_int_eq(trial_count(trial, "type: unreachable, goal: [12.5, 2.5, 0]"), 1);
    ck_assert_float_lt(vec3_distance(trial_agent(trial, "walker").pose->at, (Vec3){9.5f, 2.5f, 0}),
                       0.6f);
    trial_free(trial);
}

TEST(a_path_that_is_blocked_is_left_at_once) {
    Trial *trial = rooms("open", "", "");
    trial_call(trial, "order", "name: walker, action: go_to, args: {to: [12.5, 2.5]}");
    trial_run(trial, 20);
    ck_assert_uint_eq(trial_agent(trial, "walker").walker->count, 1);
    trial_call(trial, "spawn", "kind: block, at: [7.5, 2.5]");
    trial_run(trial, 1);
    const Walker *walker = trial_agent(trial, "walker").walker;
    ck_assert(walker->status == WALK_WAITING || walker->corners[walker->next].y > 6);
    ck_assert_int_gt(trial_until(trial, "type: order_done, ok: true", 600), 0);
    trial_free(trial);
}

#define SENTRY \
    "  sentry: {senses: {eyes: {type: sight, notices: [walker], cones: [{angle: 360, range: " \
    "20}]}}}\n"

TEST(a_clients_change_counts_in_its_tick_and_an_agents_in_the_next) {
    Trial *trial = rooms("", SENTRY, "{kind: sentry, at: [12.5, 2.5]}");
    trial_run(trial, 3);
    trial_call(trial, "tag", "name: door, add: [open]");
    ck_assert_int_eq(trial_until(trial, "type: notice", 5), 1);
    trial_free(trial);

    trial = rooms("",
                  SENTRY "  porter: {machines: {m: {states: {a: {transitions: {b: time > 0.2}}, b: "
                         "{enter: {tag: {tag: open, who: named(door)}}}}}}}\n",
                  "{kind: sentry, at: [12.5, 2.5]}, {kind: porter, at: [2.5, 6.5]}");
    ck_assert_int_gt(trial_until(trial, "type: tags", 30), 0);
    ck_assert_int_eq(trial_count(trial, "type: notice"), 0);
    ck_assert_int_eq(trial_until(trial, "type: notice", 5), 1);
    trial_free(trial);
}

TEST(a_smart_object_has_one_user_at_a_time_and_gives_its_effects) {
    Trial *trial =
        rooms("",
              "  bed: {body: {type: fixture}, usable: {animation: sleep, seconds: 2, grants: "
              "[crouching], gives: {rested: true}, effects: {signal: slept}}}\n"
              "  sleeper:\n    blackboard: {rested: false}\n"
              "    machines: {m: {states: {tired: {repeat: true, execute: {use: "
              "nearest_free(bed)}, transitions: {up: rested}}, up: {execute: {go_to: home}}}}}\n",
              "{kind: bed, at: [4.5, 5.5]}, {kind: sleeper, name: a, at: [1.5, 5.5]}, {kind: "
              "sleeper, name: b, at: [5.5, 7.5]}");
    int sleeping = 0;
    for (int tick = 0; tick < 600; tick++) {
        trial_run(trial, 1);
        Tags a = trial_agent(trial, "a").agent->tags, b = trial_agent(trial, "b").agent->tags;
        ck_assert(!(a & b & TAG(crouching)));
        sleeping += ((a | b) & TAG(crouching)) != 0;
    }
    ck_assert_int_eq(trial_count(trial, "type: signal, name: slept"), 2);
    ck_assert_int_eq(trial_count(trial, "type: state, to: up"), 2);
    ck_assert_int_ge(sleeping, 2 * 58);
    ck_assert_int_le(sleeping, 2 * 60);
    trial_free(trial);
}

TEST(a_player_uses_and_wedges_a_door) {
    Trial *trial = rooms("", "", "{kind: player, name: you, at: [9, 2.5]}");
    trial_call(trial, "act", "name: you, ability: use");
    ck_assert_int_gt(trial_until(trial, "type: tags, added: [open], by: 3", 60), 0);
    trial_call(trial, "act", "name: you, ability: block");
    trial_run(trial, 1);
    ck_assert(trial_agent(trial, "door").agent->tags == TAG(blocked));
    ck_assert_float_gt(cross(trial, "", true), 7);
    trial_free(trial);
}

TEST(a_message_has_a_range_an_audience_a_delay_and_a_payload) {
    Trial *trial = trial_new(
        "%skinds:\n"
        "  hearer: {faction: wolves, machines: {m: {states: {a: {}}, on_message: {alarm: {signal: "
        "{name: got, value: message.value + message.about.at.x}}}}}}\n"
        "  stranger: {extends: hearer, faction: deer}\n"
        "  crier:\n    faction: wolves\n    senses: {radar: {type: radar, notices: [player]}}\n"
        "    machines: {m: {states: {a: {enter: {send: {name: alarm, about: nearest(player), "
        "range: 10, audience: friend, value: 100, delay: 1}}}}}}\n"
        "spawn: [{kind: crier, at: [5, 5]}, {kind: hearer, at: [14, 5]}, {kind: hearer, at: [16, "
        "5]}, {kind: stranger, at: [7, 5]}, {kind: player, at: [3, 9]}]\n",
        trial_field());
    ck_assert_int_eq(
        trial_until(trial, "type: message, name: alarm, agent: 1, heard: [2], place: [3, 9, 0]",
                    60),
        31);
    ck_assert_int_eq(trial_count(trial, "type: signal"), 1);
    ck_assert_int_eq(trial_count(trial, "type: signal, agent: 2, value: 103"), 1);
    trial_free(trial);
}

TEST(a_player_placed_a_little_into_a_wall_is_eased_out) {
    Trial *trial = rooms("", "", "{kind: player, name: you, at: [9, 2.5]}");
    trial_call(trial, "move", "name: you, to: [7.9, 4.5]");
    trial_run(trial, 1);
    ck_assert_float_lt(vec3_distance(trial_agent(trial, "you").pose->at, (Vec3){8.05f, 4.5f, 0}),
                       0.02f);
    trial_free(trial);
}
