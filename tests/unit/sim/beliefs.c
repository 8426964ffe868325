// What an agent can and cannot know of departures, claims, deaths, blasts and orders.
#include "tests/unit/sim/trial.h"

#define BLIND "memory: {size: 4}"
#define SIGHTED \
    "senses: {eyes: {type: sight, notices: [friend, pebble], cones: [{angle: 100, range: 30}]}}"

// `watcher` signals once `rule` holds. Bob, a friend, stands ahead of it beside a desk and a
// pebble.
static Trial *watching(const char *senses, const char *rule) {
    return trial_new("%sfactions: {us: {}}\nkinds:\n"
                     "  friendly: {extends: human, faction: us}\n  pebble: {body: {type: thing}}\n"
                     "  watcher:\n    faction: us\n    weapons: {rifle: {range: 28}}\n    %s\n"
                     "    machines: {m: {states: {a: {transitions: {b: \"time > 0.5 and (%s)\"}}, "
                     "b: {enter: {signal: knows}}}}}\n"
                     "spawn:\n  - {kind: watcher, name: w, at: [2.5, 5.5]}\n"
                     "  - {kind: friendly, name: bob, at: [10.5, 5.5]}\n"
                     "  - {kind: desk, name: desk, at: [11.5, 7.5]}\n  - {kind: pebble, name: "
                     "pebble, at: [9.5, 3.5]}\n",
                     trial_field(), senses, rule);
}

static bool comes_to_know(const char *senses, const char *rule, const char *method,
                          const char *args) {
    Trial *trial = watching(senses, rule);
    ck_assert_int_eq(trial_until(trial, "type: signal", 45), -1);
    trial_call(trial, method, "%s", args);
    bool knows = trial_until(trial, "type: signal", 45) > 0;
    trial_free(trial);
    return knows;
}

TEST(a_departure_is_known_only_to_a_witness) {
    ck_assert(!comes_to_know(BLIND, "not named(bob) or not named(bob).is(friend)", "despawn",
                             "name: bob"));
    ck_assert(comes_to_know(SIGHTED, "not known(named(bob))", "despawn", "name: bob"));
    ck_assert(comes_to_know("omniscient: true", "not named(bob)", "despawn", "name: bob"));
}

TEST(an_arrival_is_known_only_to_a_witness) {
    const char *ann = "kind: friendly, name: ann, at: [8.5, 5.5]";
    ck_assert(!comes_to_know(BLIND, "named(ann)", "spawn", ann));
    ck_assert(comes_to_know(SIGHTED, "named(ann)", "spawn", ann));
    ck_assert(comes_to_know("omniscient: true", "named(ann)", "spawn", ann));
    ck_assert(comes_to_know("body: {type: thing}", "named(ann)", "spawn", ann));
}

TEST(a_newcomer_can_still_be_addressed_by_name) {
    Trial *trial = trial_new("%skinds:\n  caller: {" BLIND ", machines: {m: {execute: "
                             "[{wait: 1}, {damage: {amount: 1, who: named(ann)}}]}}}\n"
                             "spawn: [{kind: caller, at: [5, 5]}]\n",
                             trial_field());
    trial_run(trial, 5);
    trial_call(trial, "spawn", "kind: deer, name: ann, at: [30, 5]");
    ck_assert_int_gt(trial_until(trial, "type: damage, by: 1", 60), 0);
    trial_free(trial);
}

TEST(a_claim_is_known_only_to_one_who_perceives_the_claimant) {
    const char *use = "name: bob, action: use, args: {thing: 3}";
    ck_assert(!comes_to_know(BLIND, "not nearest_free(desk)", "order", use));
    ck_assert(comes_to_know(SIGHTED, "not nearest_free(desk)", "order", use));
}

TEST(a_friend_spoils_a_shot_only_if_he_is_seen) {
    const char *step_in = "name: bob, to: [10.5, 8.5]";
    ck_assert(!comes_to_know(BLIND, "not clear_shot([18.5, 11.5])", "move", step_in));
    ck_assert(comes_to_know(
        "senses: {eyes: {type: sight, notices: [enemy], cones: [{angle: 100, range: 30}]}}",
        "not clear_shot([18.5, 11.5])", "move", step_in));
}

TEST(a_thing_that_went_unseen_is_missed_once_its_place_is_seen) {
    Trial *trial = watching(SIGHTED, "false");
    trial_run(trial, 30);
    trial_call(trial, "knock_out", "name: w, seconds: 2");
    trial_call(trial, "despawn", "name: pebble");
    trial_call(trial, "despawn", "name: bob");
    trial_run(trial, 30);
    ck_assert_uint_eq(doc_get(trial_call(trial, "inspect", "name: w"), "percepts")->count, 2);
    trial_run(trial, 45);
    // Bob may only have walked off.
    const Doc *percepts = doc_get(trial_call(trial, "inspect", "name: w"), "percepts");
    ck_assert_uint_eq(percepts->count, 1);
    ck_assert_double_eq(doc_number(doc_get(percepts->first, "id"), 0), 2);
    trial_free(trial);
}

TEST(an_order_finds_its_subject_and_tells_the_brains_nothing) {
    Trial *trial =
        watching(BLIND "\n    blackboard: {knew: {start: 0, rate: 'known(named(bob)) ? 1 : 0'}}",
                 "knew > 0");
    trial_call(trial, "order", "name: w, action: go_to, args: {to: 2}");
    ck_assert_int_gt(trial_until(trial, "type: order_done, ok: true", 400), 0);
    ck_assert_int_eq(trial_until(trial, "type: signal", 30), -1);
    trial_free(trial);
}

TEST(a_blow_is_struck_at_one_whose_death_was_not_perceived) {
    Trial *trial = trial_new(
        "%skinds:\n  brute:\n    " BLIND
        "\n    machines: {m: {execute: [{wait: 1}, {attack: named(bob)}, {signal: struck}]}}\n"
        "spawn: [{kind: brute, name: a, at: [5, 5]}, {kind: deer, name: bob, at: [6, 5]}]\n",
        trial_field());
    trial_call(trial, "stimulus", "name: a, subject: 2");
    trial_run(trial, 5);
    trial_call(trial, "damage", "name: bob, amount: 1000");
    ck_assert_int_gt(trial_until(trial, "type: signal", 90), 0);
    trial_free(trial);
}

TEST(a_bomb_tells_nothing_of_where_its_owner_is) {
    Trial *trial = trial_new(
        "%skinds:\n  owner: {machines: {m: {execute: {spawn: {kind: bomb, at: [5, 5]}}}}}\n"
        "  bomb: {body: {type: thing}, machines: {m: {execute: [{wait: 0.5}, {explode: {damage: "
        "10}}, vanish]}}}\n"
        "  victim: {extends: human, " BLIND "}\n"
        "spawn: [{kind: owner, name: owner, at: [30, 5]}, {kind: victim, name: v, at: [4, 5]}]\n",
        trial_field());
    ck_assert_int_gt(trial_until(trial, "type: damage, by: 1", 60), 0);
    ck_assert_uint_eq(trial_percept(trial, "v", "owner").subject, HANDLE_NONE);
    trial_free(trial);
}
