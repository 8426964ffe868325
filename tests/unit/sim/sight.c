// Sight: what blocks it, and how long each cone and modifier takes to detect.
#include "tests/unit/sim/trial.h"

// The watcher stands at [5.5, 10.5], facing +x. With a gain of 0.4 and no weights, the signal
// takes 2 s to reach the `seen` threshold of 0.8.
#define PLAIN "distance: 0, light: 0, smoke: 0, stance: 0, motion: 0"
#define CONE "{angle: 90, range: 20, gain: 0.4}"

static Trial *watch(const char *level, const char *weights, const char *cones, const char *spawns) {
    return trial_new(
        "%s%s\n"
        "kinds:\n"
        "  watcher:\n"
        "    senses: {eyes: {type: sight, notices: [player], weights: {%s}, cones: [%s]}}\n"
        "  ox: {body: {opaque: true, radius: 0.5}}\n"
        "spawn: [{kind: watcher, name: watcher, at: [5.5, 10.5]}, %s]\n",
        trial_field(), level, weights, cones, spawns);
}

// Negative for never.
static float seconds_to_see(Trial *trial) {
    int ticks = trial_until(trial, "type: notice, awareness: seen", 900);
    trial_free(trial);
    return (float)ticks / 30;
}

#define AHEAD "{kind: player, name: you, at: [15.5, 10.5]"
#define TAKES(trial, seconds) ck_assert_float_eq_tol(seconds_to_see(trial), seconds, 0.05f)
#define NEVER(trial) ck_assert_float_lt(seconds_to_see(trial), 0)

TEST(a_signal_builds_at_its_gain) {
    TAKES(watch("", PLAIN, CONE, AHEAD "}"), 2);
    TAKES(watch("", PLAIN, "{angle: 90, range: 20}", AHEAD "}"), 1.0f / 30);
}

TEST(each_cone_has_its_own_time) {
    const char *cones = "{angle: 20, range: 30, gain: 1.6}, {angle: 90, range: 15, gain: 0.8},"
                        "{angle: 200, range: 8, gain: 0.2}, {angle: 360, range: 2}";
    TAKES(watch("", PLAIN, cones, "{kind: player, at: [30.5, 10.5]}"), 0.5f);
    TAKES(watch("", PLAIN, cones, "{kind: player, at: [10.5, 10.5]}"), 0.5f);
    TAKES(watch("", PLAIN, cones, "{kind: player, at: [13.5, 15.5]}"), 1);
    TAKES(watch("", PLAIN, cones, "{kind: player, at: [5.5, 16.5]}"), 4);
    TAKES(watch("", PLAIN, cones, "{kind: player, at: [4, 10.5]}"), 1.0f / 30);
    NEVER(watch("", PLAIN, cones, "{kind: player, at: [2.5, 10.5]}"));
    NEVER(watch("", PLAIN, cones, "{kind: player, at: [25.5, 18.5]}"));
    NEVER(watch("", PLAIN, cones, "{kind: player, at: [36.5, 10.5]}"));
}

TEST(a_cone_has_a_vertical_angle_and_an_offset) {
    // A crouching head is 0.72 m below the eyes: 20 degrees down at 2 m, and 4 at 10 m.
    const char *flat = "{angle: 90, vertical: 20, range: 20, gain: 0.4}";
    NEVER(watch("", PLAIN, flat, "{kind: player, at: [7.5, 10.5], tags: [crouching]}"));
    TAKES(watch("", PLAIN, flat, AHEAD ", tags: [crouching]}"), 2);
    const char *side = "{angle: 60, offset: 90, range: 20, gain: 0.4}";
    TAKES(watch("", PLAIN, side, "{kind: player, at: [5.5, 16.5]}"), 2);
    NEVER(watch("", PLAIN, side, AHEAD "}"));
}

TEST(distance_slows_detection) {
    const char *weights = "distance: 1, light: 0, smoke: 0, stance: 0, motion: 0";
    TAKES(watch("", weights, CONE, AHEAD "}"), 4);
    TAKES(watch("", weights, CONE, "{kind: player, at: [20.5, 10.5]}"), 8);
}

TEST(darkness_blinds_one_kind_and_barely_troubles_another) {
    const char *needs_light = "distance: 0, motion: 0, light: 1",
               *does_not = "distance: 0, motion: 0, light: 0.1";
    TAKES(watch("  light: 0.25", needs_light, CONE, AHEAD "}"), 8);
    NEVER(watch("  light: 0", needs_light, CONE, AHEAD "}"));
    NEVER(watch("  light: 0", needs_light, "{angle: 90, range: 20}", AHEAD "}"));
    TAKES(watch("  light: 0", does_not, CONE, AHEAD "}"), 2 / 0.9f);
}

TEST(a_lamp_lights_until_it_is_off_or_walled_away) {
    const char *weights = "distance: 0, motion: 0";
    TAKES(watch("  light: 0", weights, CONE, AHEAD "}, {kind: light, at: [15.5, 13.5]}"), 2);
    TAKES(watch("  light: 0", weights, CONE, AHEAD "}, {kind: light, at: [15.5, 16.5]}"), 4);
    NEVER(watch("  light: 0", weights, CONE,
                AHEAD "}, {kind: light, at: [15.5, 13.5], tags: ['off']}"));
    NEVER(watch("  light: 0", weights, CONE,
                AHEAD "}, {kind: light, at: [15.5, 13.5]}, {kind: block, at: [15.5, 12.5]}"));
}

TEST(a_torch_is_noticed_almost_at_once) {
    TAKES(watch("  light: 0", "distance: 0, motion: 0", CONE, AHEAD ", tags: [torch]}"), 0.2f);
}

TEST(a_game_can_say_how_visible_a_player_is) {
    Trial *trial = watch("", "distance: 0, motion: 0", CONE, AHEAD "}");
    trial_call(trial, "visibility", "name: you, value: 0.5");
    TAKES(trial, 4);
}

TEST(smoke_dims_by_its_depth) {
    const char *thin = AHEAD "}, {kind: smoke, at: [10.5, 10.5], size: [1, 4]}";
    TAKES(watch("", "distance: 0, motion: 0", CONE, thin), 2 * 2.71828f);
    TAKES(watch("", PLAIN, CONE, thin), 2);
    NEVER(watch("", "distance: 0, motion: 0", CONE,
                AHEAD "}, {kind: smoke, at: [10.5, 10.5], size: [6, 4]}"));
}

TEST(crouching_slows_detection) {
    TAKES(watch("", "distance: 0, motion: 0, stance: 0.75", CONE, AHEAD ", tags: [crouching]}"), 8);
}

TEST(motion_speeds_detection) {
    const char *weights = "distance: 0, motion: 0.5";
    TAKES(watch("", weights, CONE, AHEAD "}"), 4);
    Trial *trial = watch("", weights, "{angle: 90, range: 33, gain: 0.4}", AHEAD "}");
    trial_call(trial, "move", "name: you, velocity: [4, 0]");
    ck_assert_float_eq_tol(seconds_to_see(trial), 2 / 1.5f, 0.2f);
}

TEST(a_signal_decays_out_of_sight_and_the_place_is_remembered_for_a_time) {
    Trial *trial = watch("", PLAIN, "{angle: 90, range: 20}", AHEAD "}");
    trial_run(trial, 1);
    trial_call(trial, "move", "name: you, to: [2.5, 3.5]");
    trial_run(trial, 75);
    Percept percept = trial_percept(trial, "watcher", "you");
    ck_assert(!percept.visible);
    ck_assert_float_eq_tol(percept.level, 1 - 0.25f * 2, 0.02f);
    ck_assert_float_eq(percept.at.x, 15.5f);
    trial_run(trial, 20 * 30 - 80);
    ck_assert(trial_percept(trial, "watcher", "you").subject);
    trial_run(trial, 10);
    ck_assert(!trial_percept(trial, "watcher", "you").subject);
    trial_free(trial);
}

TEST(props_and_opaque_bodies_block_sight_and_other_bodies_do_not) {
    NEVER(watch("", PLAIN, CONE, AHEAD "}, {kind: ox, at: [10.5, 10.7]}"));
    TAKES(watch("", PLAIN, CONE, AHEAD "}, {kind: ox, at: [10.5, 11.1]}"), 2);
    TAKES(watch("", PLAIN, CONE, AHEAD "}, {kind: watcher, at: [10.5, 10.5], facing: 90}"), 2);
    NEVER(watch("", PLAIN, CONE, AHEAD "}, {kind: door, at: [10.5, 10.5]}"));
    TAKES(watch("", PLAIN, CONE, AHEAD "}, {kind: window, at: [10.5, 10.5]}"), 2);
    TAKES(watch("", PLAIN, CONE, AHEAD "}, {kind: crate, at: [14.5, 10.5]}"), 2);
    NEVER(watch("", PLAIN, CONE, AHEAD ", tags: [crouching]}, {kind: crate, at: [14.5, 10.5]}"));
    NEVER(watch("", PLAIN, CONE, AHEAD ", tags: [hidden]}"));
}

static bool sees_across(const char *rows, const char *tags) {
    Trial *trial = trial_new(
        "level: {rows: [%s], legend: {w: {kind: watcher, name: watcher}, p: {kind: player, name: "
        "you, tags: [%s]}}}\n"
        "kinds: {watcher: {senses: {eyes: {type: sight, cones: [{angle: 360, range: 10}]}}}}\n",
        rows, tags);
    trial_run(trial, 1);
    bool visible = trial_percept(trial, "watcher", "you").visible;
    trial_free(trial);
    return visible;
}

TEST(the_level_blocks_sight_as_it_should) {
    ck_assert(sees_across("'p...w'", "")); // straight behind
    ck_assert(!sees_across("'w.#.p'", ""));
    ck_assert(sees_across("'w.=.p'", "crouching"));
    ck_assert(sees_across("'w..%p'", ""));
    ck_assert(!sees_across("'w..%p'", "crouching"));
    ck_assert(!sees_across("'w...', '..#.', '.#..', '...p'", ""));
    ck_assert(sees_across("'w...', '....', '....', '...p'", ""));
}

TEST(a_cone_follows_what_the_agent_looks_at) {
    Trial *trial = watch("", PLAIN, "{angle: 20, range: 20, follows_look: true}",
                         "{kind: player, name: you, at: [5.5, 16.5]}");
    ck_assert_int_eq(trial_until(trial, "type: notice", 10), -1);
    trial_call(trial, "order", "name: watcher, action: look_at, args: {at: [5.5, 15], seconds: 1}");
    ck_assert_int_eq(trial_until(trial, "type: notice", 10), 1);
    trial_run(trial, 31);
    ck_assert(!trial_percept(trial, "watcher", "you").visible);
    ck_assert_float_eq(trial_agent(trial, "watcher").pose->facing_deg, 0);
    trial_free(trial);
}

TEST(a_line_that_leaves_the_level_stops_at_the_wall_on_its_way) {
    Trial *trial = watch("", PLAIN, CONE, "");
    SpaceHit hit;
    ck_assert(!space_sight(trial->world->space, (Vec3){21, 5, 1.5f}, (Vec3){-59, 25, 1.5f}, &hit));
    ck_assert_float_lt(vec3_distance(hit.at, (Vec3){1, 10, 1.5f}), 0.01f);
    trial_free(trial);
}
