#include "base/doc_json.h"
#include "load/brains.h"
#include "mind/machine/machine.h"
#include "tests/unit/mind/fake_host.h"
#include "tests/unit/unit.h"

static Fake *fake;
static Brain brain;

// The blackboard has the bools a, b and c, and the numbers n (0) and speed (1).
static bool try_load(const char *yaml) {
    if (fake)
        fake_free(fake);
    fake = fake_new();
    fake_declare(fake, "a", VALUE_BOOL);
    fake_declare(fake, "b", VALUE_BOOL);
    fake_declare(fake, "c", VALUE_BOOL);
    fake_declare(fake, "n", VALUE_NUMBER);
    scope_declare(&fake->scope, "speed", (Value){VALUE_NUMBER, {.number = 1}}, true, (Where){0});
    Arena scratch = {0};
    Loader loader = {.arena = &fake->arena,
                     .scratch = &scratch,
                     .names = fake->scope.names,
                     .report = &fake->report};
    bool loaded = machines_load(&loader, &fake->scope, fake_yaml(fake, yaml), &brain);
    arena_free(&scratch);
    fake_begin(fake);
    return loaded;
}

static void load(const char *yaml) {
    bool loaded = try_load(yaml);
    ck_assert_msg(loaded, "%s", fake_report(fake));
}

static void set(const char *name, bool truth) {
    fake_set(fake, name, (Cell){.truth = truth});
}

static const char *think(void) {
    fake->mind.now++;
    brain.type->think(brain.def, &fake->mind);
    return fake_log(fake);
}

static const char *hear(const char *message) {
    brain.type->receive(brain.def, &fake->mind, names_find(fake->mind.names, message));
    return fake_log(fake);
}

static const char *doing(void) {
    return names_text(fake->mind.names, fake->doing);
}

static const MachineState *state_named(const char *name) {
    const Machines *all = brain.def;
    for (size_t m = 0; m < all->machines.count; m++)
        for (size_t i = 0; i < all->machines.items[m]->states.count; i++)
            if (strcmp(all->machines.items[m]->states.items[i]->text, name) == 0)
                return all->machines.items[m]->states.items[i];
    ck_abort_msg("no state %s", name);
    return NULL;
}

static const char *json(const Doc *doc) {
    Bytes bytes = {0};
    doc_to_json(doc, &bytes);
    const char *text = arena_text(&fake->arena, bytes_text(&bytes));
    bytes_free(&bytes);
    return text;
}

#define EXPECT ck_assert_str_eq

TEST(execute_waits_for_each_action_in_turn) {
    load("m: {states: {\n"
         "  work: {execute: [{note: begin}, {walk: one}, {if: a, note: yes, else: {note: no}},\n"
         "                   {walk: two}, {note: end}],\n"
         "         transitions: {sulk: failed, rest: {when: done, reason: all done}}},\n"
         "  rest: {execute: {wait: 0.2}, transitions: {work: done}}, sulk: }}");
    EXPECT(think(), "begin +one");
    EXPECT(think(), "");
    fake_finish(fake, STATUS_SUCCESS);
    EXPECT(think(), "no +two");
    fake_finish(fake, STATUS_SUCCESS);
    EXPECT(think(), "end +wait");
    EXPECT(json(fake->events->last),
           "{\"type\": \"state\", \"machine\": \"m\", \"from\": \"work\", \"to\": \"rest\", "
           "\"reason\": \"all done\", \"rule\": \"test.yaml:4\"}");
    EXPECT(names_text(fake->mind.names, fake->rule), "test.yaml:4");
    EXPECT(think(), "");
    EXPECT(think(), "begin +one");
    fake_finish(fake, STATUS_FAILURE);
    EXPECT(think(), "");
    EXPECT(doing(), "sulk");
}

TEST(steps_can_repeat_be_optional_and_be_cut_short) {
    load("m: {states: {s: {repeat: true, execute: [{bump: , optional: true}, {walk: far, until: a},"
         " {set: a = false}]}}}\n"
         "side: {repeat: true, execute: {set: n += 1}}");
    EXPECT(think(), "+bump +far");
    set("a", true);
    EXPECT(think(), "-far +bump +far");
    ck_assert_float_eq(fake_get(fake, "n").number, 2);
}

TEST(an_action_that_fails_at_once_is_no_runaway) {
    load("m: {states: {s: {execute: bump, transitions: {s: done}}}}");
    EXPECT(think(), "+bump +bump");
    for (int i = 0; i < 5; i++)
        think();
    ck_assert_ptr_null(strstr(json(fake->events), "runaway"));
}

static const char nested[] =
    "m:\n"
    "  transitions: {hurt: {message: ouch, do: {note: wince}}}\n"
    "  on_message: {ouch: {note: heard}}\n"
    "  exit: {note: gone}\n"
    "  states:\n"
    "    hunt:\n"
    "      enter: {note: hunt(}\n"
    "      exit: {note: hunt)}\n"
    "      transitions: {rest: time_in_state >= 0.5}\n"
    "      states:\n"
    "        chase: {enter: {note: chase(}, execute: {walk: run}, exit: {note: chase)},\n"
    "                transitions: {eat: a}}\n"
    "        eat: {enter: {note: eat(}, exit: {note: eat)}}\n"
    "    rest: {enter: {note: rest(}, exit: {note: rest)}, transitions: {hunt: b}}\n"
    "    hurt: {execute: {walk: reel}, transitions: {previous: done}}\n";

TEST(nested_states_enter_outside_in_and_leave_inside_out) {
    load(nested);
    EXPECT(think(), "hunt( chase( +run");
    set("a", true);
    EXPECT(think(), "-run chase) eat(");
    for (int i = 0; i < 3; i++)
        EXPECT(think(), "");
    EXPECT(think(), "eat) hunt) rest(");
    set("b", true);
    EXPECT(think(), "rest) hunt( chase( chase) eat(");
    brain.type->stop(brain.def, &fake->mind, "died");
    EXPECT(fake_log(fake), "eat) hunt) gone");
    brain.type->stop(brain.def, &fake->mind, "left");
    EXPECT(think(), "");
    EXPECT(json(fake->events->last), "{\"type\": \"state\", \"machine\": \"m\", \"from\": \"eat\", "
                                     "\"to\": null, \"reason\": \"died\"}");
}

TEST(a_message_interrupts_and_previous_goes_back) {
    load(nested);
    think();
    EXPECT(hear("ouch"), "heard -run chase) hunt) wince");
    EXPECT(think(), "+reel");
    EXPECT(hear("ouch"), "heard -reel wince");
    EXPECT(think(), "+reel");
    fake_finish(fake, STATUS_SUCCESS);
    EXPECT(think(), "hunt( chase( +run");
}

TEST(a_transition_raised_during_another_waits_for_it) {
    load("m: {states: {\n"
         "  one: {exit: [{change_to: three}, {note: left}], transitions: {two: a}},\n"
         "  two: {enter: [{change_to: four}, {note: two(}], execute: walk, exit: {note: two)}},\n"
         "  three: {enter: {note: three(}, exit: {note: three)}}, four: {enter: {note: four(}}}}");
    think();
    set("a", true);
    EXPECT(think(), "left two( two) three( three) four(");
}

TEST(a_runaway_is_stopped_and_reported_with_its_trail) {
    load("m: {states: {ping: {transitions: {pong: a}},\n pong: {enter: {change_to: ping}}}}");
    think();
    set("a", true);
    think();
    const Doc *event = fake->events->last, *trail = doc_get(event, "trail");
    EXPECT(doc_text(doc_get(event, "type"), ""), "runaway");
    ck_assert_int_eq(trail->count, MACHINE_MAX_CHAIN);
    EXPECT(json(trail->last),
           "{\"to\": \"ping\", \"reason\": \"on entering pong\", \"rule\": \"test.yaml:2\"}");
    for (int i = 1; i < FAKE_RATE_HZ; i++)
        think();
    ck_assert_ptr_eq(fake->events->last, event);
    think();
    ck_assert_ptr_ne(fake->events->last, event);
}

TEST(the_first_any_state_rule_that_holds_keeps_the_agent) {
    load("m:\n"
         "  transitions: [{to: flee, when: a}, {to: fight, when: b},\n"
         "                {to: idle, from: [flee, fight], when: not a and not b},\n"
         "                {to: freeze, when: c, priority: 1}]\n"
         "  states: {idle: , fight: , flee: , freeze: }");
    static const struct {
        bool a, b, c;
        const char *state;
    } cases[] = {{0, 1, 0, "fight"}, {1, 1, 0, "flee"}, {1, 1, 0, "flee"},
                 {0, 1, 0, "fight"}, {0, 0, 0, "idle"}, {1, 1, 1, "freeze"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        set("a", cases[i].a);
        set("b", cases[i].b);
        set("c", cases[i].c);
        think();
        EXPECT(doing(), cases[i].state);
    }
    ck_assert_ptr_null(strstr(json(fake->events), "runaway"));
}

TEST(fuzzy_rules_follow_their_weights_traced_or_not) {
    float counts[2];
    for (int traced = 0; traced < 2; traced++) {
        load("m:\n  transitions: {pick: {message: go, choose: {x: speed, y: 3 * speed, z: n * "
             "-1}}}\n"
             "  states: {w: , x: {enter: {set: n += 1}}, y: , z: {enter: {note: never}}}");
        if (traced)
            fake_trace_start(fake);
        for (int i = 0; i < 2000; i++)
            EXPECT(hear("go"), "");
        counts[traced] = fake_get(fake, "n").number;
    }
    ck_assert_float_eq_tol(counts[0], 500, 60);
    ck_assert_float_eq(counts[0], counts[1]);
    fake_set(fake, "speed", (Cell){.number = 0});
    const Doc *last = fake->events->last;
    hear("go");
    ck_assert_ptr_eq(fake->events->last, last);
}

static const char two_levels[] =
    "life:\n"
    "  on_message: {hello: {note: hi}}\n"
    "  states:\n"
    "    work: {execute: [{walk: one}, {walk: two}], exit: {note: quit},\n"
    "           transitions: {rest: time_in_state > 1}}\n"
    "    rest:\n"
    "curse: {outer: true, states: {frog: {takes_over: true, params: {speed: speed / 4},\n"
    "                                     execute: {walk: hop}}}}\n"
    "class: {outer: true, states: {scout: {params: {speed: speed + 1}}}}\n";

TEST(an_outer_state_takes_over_and_the_inner_carries_on) {
    load(two_levels);
    think();
    fake_finish(fake, STATUS_SUCCESS);
    EXPECT(think(), "+two");
    machine_order(state_named("frog"), fake->mind.row, 50);
    ck_assert(brain.type->think(brain.def, &fake->mind));
    EXPECT(fake_log(fake), "+hop");
    EXPECT(doing(), "frog");
    EXPECT(hear("hello"), "");
    for (int i = 1; i < 50; i++)
        EXPECT(think(), "");
    EXPECT(think(), "-hop +two");
    EXPECT(doing(), "work");
    EXPECT(hear("hello"), "hi");
}

TEST(params_come_off_in_any_order) {
    load(two_levels);
    static const struct {
        const char *state;
        bool on;
        float speed;
    } changes[] = {{"scout", true, 2},      {"frog", true, 0.5f},  {"frog", false, 2},
                   {"scout", false, 1},     {"frog", true, 0.25f}, {"scout", true, 0.5f},
                   {"scout", false, 0.25f}, {"frog", false, 1}};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        if (changes[i].on)
            machine_order(state_named(changes[i].state), fake->mind.row, 0);
        else
            machine_release(state_named(changes[i].state), fake->mind.row);
        think();
        ck_assert_float_eq(fake_get(fake, "speed").number, changes[i].speed);
    }
}

TEST(machines_read_each_other) {
    load("body: {states: {still: {transitions: {run: mood.angry and mood.state == furious}},\n"
         "                run: {execute: walk}}}\n"
         "mood: {states: {calm: {transitions: {angry: a}}, angry: {states: {furious: }}}}");
    think();
    set("a", true);
    EXPECT(think(), "");
    EXPECT(doing(), "still");
    EXPECT(think(), "+walk");
}

// Whatever happens, the enters and exits nest like brackets.
TEST(each_enter_gets_exactly_one_exit) {
    enum { STATES = 7 };
    for (Random seed = 0; seed < 150; seed++) {
        Random random = random_stream(seed, 0);
        Bytes yaml = {0};
        bytes_printf(&yaml, "m:\n transitions: {s%u: {message: go}}\n states:\n",
                     random_below(&random, STATES));
        for (int i = 0, depth = 1; i < STATES; i++) {
            uint32_t to[3] = {0};
            for (int k = 0; k < 3; k++)
                to[k] = random_below(&random, STATES);
            bool nests = i + 1 < STATES && random_below(&random, 3) == 0;
            bytes_printf(&yaml,
                         "%*ss%d:\n%*s enter: [{note: in%d}, {if: random < .2, change_to: s%u}]\n"
                         "%*s exit: [{note: out%d}, {if: random < .2, change_to: s%u}]\n"
                         "%*s transitions: {s%u: random < .4}\n%*s %s\n",
                         2 * depth, "", i, 2 * depth, "", i, to[0], 2 * depth, "", i, to[1],
                         2 * depth, "", to[2], 2 * depth, "", nests ? "states:" : "repeat: true");
            depth = nests ? depth + 1 : 1 + (int)random_below(&random, (uint32_t)depth);
        }
        load(bytes_text(&yaml));
        for (int i = 0; i < 30; i++) {
            fake->mind.now += 3;
            brain.type->think(brain.def, &fake->mind);
            if (i % 7 == 0)
                brain.type->receive(brain.def, &fake->mind, names_find(fake->mind.names, "go"));
        }
        brain.type->stop(brain.def, &fake->mind, "died");
        char open[STATES + 1] = {0};
        size_t depth = 0;
        for (const char *log = fake_log(fake); *log; log += strspn(log, " ")) {
            size_t length = strcspn(log, " ");
            if (*log == 'i' && !memchr(open, log[length - 1], depth))
                open[depth++] = log[length - 1];
            else if (*log != 'o' || !depth || open[--depth] != log[length - 1])
                ck_abort_msg("unbalanced at %.20s in\n%s", log, bytes_text(&yaml));
            log += length;
        }
        ck_assert_uint_eq(depth, 0);
        bytes_free(&yaml);
    }
}

TEST(a_trace_shows_what_was_turned_down) {
    load("m:\n  transitions: {flee: health < 30}\n  states:\n"
         "    idle: {transitions: {next: {when: a, choose: {flee: 0, roam: speed}}}}\n"
         "    roam: {execute: {walk: far}}\n    flee:\n");
    think();
    set("a", true);
    fake_trace_start(fake);
    think();
    EXPECT(fake_trace_end(fake),
           "note: machine m has been in idle for 0.1 s: started\n"
           "failed: to flee: health < 30 (health is 100)\n"
           "held: next: a (a is true)\n"
           "rejected: flee: a chance of 0%, by the weight 0\n"
           "chosen: roam: a chance of 100%, by the weight speed (speed is 1)\n"
           "chosen: goes from idle to roam: a\n"
           "failed: to flee: health < 30 (health is 100)\n"
           "note: execute roam\n"
           "chosen: walk(far) is running\n");
}

TEST(mistakes_and_unreachable_states_are_reported) {
    static const char *const cases[][2] = {
        {"m: {states: {idle: {transitions: {flea: a}}, flee: }}",
         "test.yaml:1:35: machine 'm' has no state 'flea'; did you mean 'flee'?"},
        {"m: {states: {idle: {enter: walk}}}",
         "test.yaml:1:28: 'walk' takes time, but only 'execute' can wait for an action"},
        {"m: {states: {x: {states: {x: }}}}",
         "test.yaml:1:27: machine 'm' already has a state 'x', on line 1"},
        {"m: {states: {x: {execute: {note: y, else: fail}}}}",
         "test.yaml:1:37: 'else' needs an 'if'"},
        {"m: {states: {x: {params: {sped: 2}}}}",
         "test.yaml:1:27: thing has no parameter 'sped'; did you mean 'speed'?"},
        {"m: {states: {x: {transitions: {none: a}}}}",
         "test.yaml:1:32: only a machine with 'outer: true' can be in no state"},
        {"m: {states: {x: {transitions: {y: false, z: {choose: {y: 0, x: 1}}}}, w: {external: "
         "true},\n"
         "y: {states: {inner: }}}}",
         "test.yaml:2:1: warning: state 'y' of machine 'm' cannot be reached; if only a client "
         "sets "
         "it, give it 'external: true'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        try_load(cases[i][0]);
        EXPECT(fake_report(fake), cases[i][1]);
    }
    load(nested);
    EXPECT(fake_report(fake), "");
}
