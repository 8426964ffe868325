// Doors, blocks, smart objects and messages.
#include "tests/unit/sim/stage.h"

// A near door and, the long way round, a gap.
static Stage *rooms(const char *door_tags, const char *kinds, const char *spawns) {
    return stage_new("level:\n  rows: ['###############', '#......#......#', '#.............#', '#......#......#', '#......#......#',"
                     " '#......#......#', '#......#......#', '#.............#', '###############']\n"
                     "kinds:\n  walker: {extends: human, machines: {m: {states: {idle: {}}}}}\n%s"
                     "spawn: [{kind: walker, name: walker, at: [2.5, 2.5]}, {kind: door, name: door, at: [7.5, 2.5], tags: [%s]}, %s]\n", kinds, door_tags, spawns);
}

// Returns how far down the level it went on the way.
static float cross(Stage *stage, const char *args, bool arrives) {
    stage_call(stage, "order", "name: walker, action: go_to, args: {to: [12.5, 2.5], %s}", args);
    float deepest = 0;
    int ticks = 0;
    for (; stage_until(stage, "type: order_done", 1) < 0 && ticks < 900; ticks++)
        deepest = maths_max(deepest, stage_agent(stage, "walker").pose->at.y);
    ck_assert_int_eq(stage_count(stage, arrives ? "type: order_done, ok: true" : "type: order_done, ok: false"), 1);
    ck_assert(arrives == (stage_agent(stage, "walker").pose->at.x > 12));
    return deepest;
}

TEST(a_walker_opens_a_door_and_goes_round_a_locked_one) {
    Stage *stage = rooms("", "", "");
    ck_assert_float_lt(cross(stage, "", true), 3);
    ck_assert_int_eq(stage_count(stage, "type: tags, added: [open], by: 1"), 1);
    stage_free(stage);
    stage = rooms("locked", "", "");
    ck_assert_float_gt(cross(stage, "", true), 7);
    ck_assert_int_eq(stage_count(stage, "type: tags"), 0);
    stage_free(stage);
    stage = rooms("", "", "");
    ck_assert_float_gt(cross(stage, "doors: avoid", true), 7);
    stage_free(stage);
    stage = rooms("", "", "");
    cross(stage, "doors: stop", false);
    ck_assert_uint_eq(stage_agent(stage, "walker").agent->blocker, stage_agent(stage, "door").handle);
    stage_free(stage);
}

TEST(a_goal_that_cannot_be_reached_gives_the_nearest_point_and_says_so) {
    Stage *stage = rooms("open", "", "{kind: block, at: [10.5, 4.5], size: [1, 7]}");
    cross(stage, "", false);
    ck_assert_int_eq(stage_count(stage, "type: unreachable, goal: [12.5, 2.5, 0]"), 1);
    ck_assert_float_lt(vec3_distance(stage_agent(stage, "walker").pose->at, (Vec3){9.5f, 2.5f, 0}), 0.6f);
    stage_free(stage);
}

TEST(a_path_that_is_blocked_is_left_at_once) {
    Stage *stage = rooms("open", "", "");
    stage_call(stage, "order", "name: walker, action: go_to, args: {to: [12.5, 2.5]}");
    stage_run(stage, 20);
    ck_assert_uint_eq(stage_agent(stage, "walker").walker->count, 1);
    stage_call(stage, "spawn", "kind: block, at: [7.5, 2.5]");
    stage_run(stage, 1);
    const Walker *walker = stage_agent(stage, "walker").walker;
    ck_assert(walker->status == WALK_WAITING || walker->corners[walker->next].y > 6);
    ck_assert_int_gt(stage_until(stage, "type: order_done, ok: true", 600), 0);
    stage_free(stage);
}

#define SENTRY "  sentry: {senses: {eyes: {type: sight, notices: [walker], cones: [{angle: 360, range: 20}]}}}\n"

TEST(a_clients_change_counts_in_its_tick_and_an_agents_in_the_next) {
    Stage *stage = rooms("", SENTRY, "{kind: sentry, at: [12.5, 2.5]}");
    stage_run(stage, 3);
    stage_call(stage, "tag", "name: door, add: [open]");
    ck_assert_int_eq(stage_until(stage, "type: notice", 5), 1);
    stage_free(stage);

    stage = rooms("", SENTRY "  porter: {machines: {m: {states: {a: {transitions: {b: time > 0.2}}, b: {enter: {tag: {tag: open, who: named(door)}}}}}}}\n",
                  "{kind: sentry, at: [12.5, 2.5]}, {kind: porter, at: [2.5, 6.5]}");
    ck_assert_int_gt(stage_until(stage, "type: tags", 30), 0);
    ck_assert_int_eq(stage_count(stage, "type: notice"), 0);
    ck_assert_int_eq(stage_until(stage, "type: notice", 5), 1);
    stage_free(stage);
}

TEST(a_smart_object_has_one_user_at_a_time_and_gives_its_effects) {
    Stage *stage = rooms("", "  bed: {body: {type: fixture}, usable: {animation: sleep, seconds: 2, grants: [crouching], gives: {rested: true}, effects: {signal: slept}}}\n"
                             "  sleeper:\n    blackboard: {rested: false}\n"
                             "    machines: {m: {states: {tired: {repeat: true, execute: {use: nearest_free(bed)}, transitions: {up: rested}}, up: {execute: {go_to: home}}}}}\n",
                         "{kind: bed, at: [4.5, 5.5]}, {kind: sleeper, name: a, at: [1.5, 5.5]}, {kind: sleeper, name: b, at: [5.5, 7.5]}");
    int sleeping = 0;
    for (int tick = 0; tick < 600; tick++) {
        stage_run(stage, 1);
        Tags a = stage_agent(stage, "a").agent->tags, b = stage_agent(stage, "b").agent->tags;
        ck_assert(!(a & b & TAG(crouching)));
        sleeping += ((a | b) & TAG(crouching)) != 0;
    }
    ck_assert_int_eq(stage_count(stage, "type: signal, name: slept"), 2);
    ck_assert_int_eq(stage_count(stage, "type: state, to: up"), 2);
    ck_assert_int_ge(sleeping, 2 * 58);
    ck_assert_int_le(sleeping, 2 * 60);
    stage_free(stage);
}

TEST(a_player_uses_and_wedges_a_door) {
    Stage *stage = rooms("", "", "{kind: player, name: you, at: [9, 2.5]}");
    stage_call(stage, "act", "name: you, ability: use");
    ck_assert_int_gt(stage_until(stage, "type: tags, added: [open], by: 3", 60), 0);
    stage_call(stage, "act", "name: you, ability: block");
    stage_run(stage, 1);
    ck_assert(stage_agent(stage, "door").agent->tags == TAG(blocked));
    ck_assert_float_gt(cross(stage, "", true), 7);
    stage_free(stage);
}

TEST(a_message_has_a_range_an_audience_a_delay_and_a_payload) {
    Stage *stage = stage_new("%skinds:\n"
                             "  hearer: {faction: wolves, machines: {m: {states: {a: {}}, on_message: {alarm: {signal: {name: got, value: message.value + message.about.at.x}}}}}}\n"
                             "  stranger: {extends: hearer, faction: deer}\n"
                             "  crier:\n    faction: wolves\n    senses: {radar: {type: radar, notices: [player]}}\n"
                             "    machines: {m: {states: {a: {enter: {send: {name: alarm, about: nearest(player), range: 10, audience: friend, value: 100, delay: 1}}}}}}\n"
                             "spawn: [{kind: crier, at: [5, 5]}, {kind: hearer, at: [14, 5]}, {kind: hearer, at: [16, 5]}, {kind: stranger, at: [7, 5]}, {kind: player, at: [3, 9]}]\n", stage_field());
    ck_assert_int_eq(stage_until(stage, "type: message, name: alarm, agent: 1, heard: [2], place: [3, 9, 0]", 60), 31);
    ck_assert_int_eq(stage_count(stage, "type: signal"), 1);
    ck_assert_int_eq(stage_count(stage, "type: signal, agent: 2, value: 103"), 1);
    stage_free(stage);
}
