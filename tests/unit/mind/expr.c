#include "mind/call.h"
#include "mind/trace.h"
#include "tests/unit/mind/fake_host.h"
#include "tests/unit/unit.h"

static const Where here = {"test.yaml", 1, 1};

static Fake *fake_with_blackboard(void) {
    Fake *fake = fake_new();
    Scope *scope = &fake->scope;
    scope_declare(scope, "hunger", (Value){VALUE_NUMBER, {.number = 0.75f}}, false, here);
    scope_declare(scope, "three", (Value){VALUE_NUMBER, {.number = 3}}, true, here);
    scope_declare(scope, "armed", (Value){VALUE_BOOL, {.truth = true}}, false, here);
    scope_declare(scope, "prey", (Value){VALUE_AGENT, {.agent = 5}}, false, here);
    scope_declare(scope, "home", (Value){VALUE_POINT, {.point = {3, 4, 0}}}, false, here);
    Name calm = names_intern(scope->names, "calm");
    scope_declare(scope, "mood", (Value){VALUE_SYMBOL, {.symbol = calm}}, false, here);
    fake_declare(fake, "enemy", VALUE_AGENT);
    fake_declare(fake, "spot", VALUE_POINT);
    return fake;
}

// A script's value in words, or its error. An explained run must agree with a plain one.
static const char *outcome(Fake *fake, const char *text) {
    const Expr *expr = expr_compile_script(&fake->scope, text, here);
    if (!expr)
        return fake_report(fake);
    const char *words[2], *values;
    for (int i = 0; i < 2; i++) {
        fake_begin(fake);
        fake->count = 0;
        Cell value = i ? expr_run_explained(expr, &fake->mind, &fake->arena, &values)
                       : expr_run(expr, &fake->mind);
        words[i] = value_words((Value){expr_type(expr), value}, &fake->mind, &fake->arena);
    }
    ck_assert_str_eq(words[0], words[1]);
    return words[0];
}

static void check_outcomes(const char *const (*cases)[2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        Fake *fake = fake_with_blackboard();
        const char *got = outcome(fake, cases[i][0]);
        ck_assert_msg(strcmp(got, cases[i][1]) == 0, "%s gave %s", cases[i][0], got);
        fake_free(fake);
    }
}

TEST(operators_bind_and_compute) {
    static const char *const cases[][2] = {
        {"1 + three * 2 - 8 / 4", "5"},
        {"-three - -1", "-2"},
        {"three\u00a0+\u30001", "4"},
        {"0x1F + 1e1 + .5 + 25e-2", "41.8"},
        {"-7 % three", "2"},
        {"(three | 4) + (three & 1) + (three ^ 1) + ~three", "6"},
        {"1 < three <= 3 < 4", "true"},
        {"1 < three < 3", "false"},
        {"three >= 3 and three > 2 AND three != 2", "true"},
        {"0 < count < 2 and count == 2", "true"},
        {"armed or count > 0; count", "1"},
        {"not three == 2", "true"},
        {"!three == 2", "false"},
        {"enemy ? 1 : prey ? 2 : 3", "2"},
        {"2 * armed", "2"},
        {"0.1 * three == 0.3", "true"},
        {"three / 0", "1e+28"},
        {"(three - 3) / 0", "0"},
        {"1e28 * 1e28 * three - 1e28", "0"},
        {"clamp(three, 0, 2) + min(1, three) + abs(-three) + floor(hunger)", "6"},
        {"ramp(three, 2, 6) + ramp(three, 3, 3)", "0.25"},
    };
    check_outcomes(cases, COUNT_OF(cases));
}

TEST(agents_points_and_symbols) {
    static const char *const cases[][2] = {
        {"prey.distance + HOME.length", "10"},
        {"prey.visible && prey.is(player) && !is(prey, 'hunger') && !is(prey, hunger)", "true"},
        {"enemy == none and none != prey and spot == none", "true"},
        {"(home - prey) * 2 + [1, three, 1] / 2", "[-3.5, 9.5, 0.5]"},
        {"prey.x + home.y", "9"},
        {"spot - spot", "none"},
        {"enemy + [1, 1]", "none"},
        {"armed ? prey : home", "[5, 0]"},
        {"armed ? none : home", "none"},
        {"rotate(unit(home), 90).x", "-0.8"},
        {"mood == calm and mood != \"angry\"", "true"},
        {"'a' .. 'b' .. 1", "ab1"},
        {"'calm_3'; mood .. '_' .. three", "calm_3"},
        {"mood .. 'unheard of'", "none"},
        {"mood .. 'unheard of' == none", "false"},
        {"mood .. 'unheard of' != 'calm'", "true"},
        {"message.level + @three", "3"},
    };
    check_outcomes(cases, COUNT_OF(cases));
}

TEST(scripts_assign) {
    static const char *const cases[][2] = {
        {"a := 2; a += three; a *= 4; a -= 2; a /= 6;", "3"},
        {"a := b := 4; a + b", "8"},
        {"spot = prey; spot += [0, 1]; spot", "[5, 1]"},
        {"mood = armed ? angry : calm; mood", "angry"},
        {"prey = none; armed = enemy; prey or armed", "false"},
        {"three := 7; three", "7"},
    };
    check_outcomes(cases, COUNT_OF(cases));
}

TEST(mistakes_name_their_column) {
    static const char *const cases[][2] = {
        {"1 + hungr", "test.yaml:1:5: unknown name 'hungr'; did you mean 'hunger'?"},
        {"'é' == mood and\n  pery.visible",
         "test.yaml:2:3: unknown name 'pery'; did you mean 'prey'?"},
        {"prey.visable", "test.yaml:1:6: unknown query 'visable'; did you mean 'visible'?"},
        {"message.levle",
         "test.yaml:1:1: unknown name 'message.levle'; did you mean 'message.level'?"},
        {"visible", "test.yaml:1:1: 'visible' needs arguments: visible(an agent)"},
        {"visible(3)", "test.yaml:1:1: 'visible' was given a number, but it is visible(an agent)"},
        {"'é' == prey", "test.yaml:1:5: cannot compare a symbol and an agent"},
        {"2 < prey", "test.yaml:1:5: 'prey' is an agent, but a number is needed here"},
        {"home + 1", "test.yaml:1:6: '+' cannot be used on a point and a number"},
        {"hunger = home", "test.yaml:1:10: 'home' is a point, but a number is needed here"},
        {"health = 1", "test.yaml:1:1: 'health' can be read but not set"},
        {"(1 + 2", "test.yaml:1:7: expected ')', but the expression ends"},
        {"1 2", "test.yaml:1:3: expected an operator or ';', not '2'"},
        {"mood == 'calm", "test.yaml:1:9: this quote is never closed"},
        {"mood == ‘calm’",
         "test.yaml:1:9: '‘' has no meaning in an expression; type plain quotes and signs"},
        {"[1]", "test.yaml:1:1: a point is [x, y] or [x, y, z]"},
        {"1e39", "test.yaml:1:1: 1e39 is too large: the limit is 1e28"},
        {"", "test.yaml:1:1: expected a value, but the expression ends"},
    };
    check_outcomes(cases, COUNT_OF(cases));
    Fake *fake = fake_with_blackboard();
    ck_assert_ptr_null(expr_compile(&fake->scope, "hunger = 1", here, VALUE_BOOL));
    ck_assert_ptr_nonnull(strstr(fake_report(fake), "to compare, write '=='"));
    fake_free(fake);
}

TEST(depth_is_bounded) {
    static const char *const shapes[][3] = {
        {"(", "1", ")"}, {"-", "1", ""}, {"", "1", "+1"}, {"", "prey", ".at"}, {"a:=", "1", ""}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        Bytes text = {0};
        for (int n = 0; n <= 4000; n++)
            bytes_printf(&text, "%s", shapes[i][n < 2000 ? 0 : n == 2000 ? 1 : 2]);
        Error error;
        ck_assert(!expr_check_syntax(bytes_text(&text), here, &error));
        ck_assert_ptr_nonnull(strstr(error.message, "operators deep"));
        bytes_free(&text);
    }
    Fake *fake = fake_with_blackboard();
    const char *wide = "count";
    for (int i = 0; i < 40; i++)
        wide = arena_printf(&fake->arena, "clamp(1, 2, %s)", wide);
    ck_assert_ptr_nonnull(strstr(outcome(fake, wide), "more than 64 values"));
    fake_free(fake);
}

// Whatever is typed is refused with a place, or runs to a finite value.
TEST(any_run_of_tokens_is_refused_or_runs) {
    static const char *const values[] = {
        "1",    "0",    "1e28", "three",      "armed", "prey", "home",  "spot",
        "mood", "none", "word", "[1, three]", "'a'",   "-1",   "!prey", "(armed ? word : none)"};
    static const char *const signs[] = {"+",  "-", "*",  "/",  "%",   "..", "&", "<",    "==",
                                        "!=", ";", ":=", "+=", "and", "or", "=", ".x *", "? 1 :"};
    Random random = 1;
    int ran = 0;
    for (int i = 0; i < 4000; i++) {
        Fake *fake = fake_with_blackboard();
        const char *text = values[random_below(&random, COUNT_OF(values))];
        for (uint32_t n = random_below(&random, 3); n < 3; n++) {
            const char *sign = signs[random_below(&random, COUNT_OF(signs))];
            text = arena_printf(&fake->arena, "%s %s %s", text, sign,
                                values[random_below(&random, COUNT_OF(values))]);
        }
        const char *got = outcome(fake, text);
        bool refused = strncmp(got, "test.yaml:1:", 12) == 0;
        ran += !refused;
        if (!refused && (!*got || strstr(got, "nan") || strstr(got, "inf")))
            ck_abort_msg("%s gave '%s'", text, got);
        fake_free(fake);
    }
    ck_assert_int_gt(ran, 400);
}

TEST(quick_tests_agree_with_the_bytecode) {
    static const char *const quick[] = {
        "armed",        "not armed",      "prey",           "!enemy",         "prey == none",
        "calm != mood", "three < 3",      "three <= 3",     "3 < three",      "2 <= three",
        "three > 2",    "hunger > three", "three >= three", "not hunger < 1", "!!armed"};
    static const char *const slow[] = {"three == 3", "armed and prey",   "spot",
                                       "health > 1", "three > 1; armed", "armed = three < 1"};
    Fake *fake = fake_with_blackboard();
    fake_begin(fake);
    for (size_t i = 0; i < COUNT_OF(quick); i++) {
        const Expr *expr = expr_compile(&fake->scope, quick[i], here, VALUE_BOOL);
        ck_assert_msg(expr_quick(expr).type, "%s", quick[i]);
        ck_assert_msg(expr_holds(expr, &fake->mind) == expr_run(expr, &fake->mind).truth, "%s",
                      quick[i]);
    }
    for (size_t i = 0; i < COUNT_OF(slow); i++)
        ck_assert_msg(!expr_quick(expr_compile_script(&fake->scope, slow[i], here)).type, "%s",
                      slow[i]);
    fake_free(fake);
}

TEST(a_traced_condition_words_what_it_read) {
    Fake *fake = fake_with_blackboard();
    const Expr *expr =
        expr_compile(&fake->scope, "hunger > 0.5 and hunger < 1 and\n  prey.distance < 4 and armed",
                     here, VALUE_BOOL);
    fake_begin(fake);
    fake_trace_start(fake);
    ck_assert(!trace_condition(&fake->mind, 0, "hunt", expr));
    ck_assert_str_eq(fake_trace_end(fake),
                     "failed: hunt: hunger > 0.5 and hunger < 1 and prey.distance < 4 and armed "
                     "(hunger is 0.75, prey.distance is 5)\n");
    fake_free(fake);
}

static const char *call_outcome(Fake *fake, const char *yaml) {
    const Call *call = call_compile(&fake->scope, fake_yaml(fake, yaml));
    if (!call)
        return fake_report(fake);
    fake_begin(fake);
    Ticket ticket;
    call_start(call, &fake->mind, &ticket);
    return arena_printf(&fake->arena, "%s -> %s", call_text(call),
                        value_words(fake->args[0], &fake->mind, &fake->arena));
}

TEST(calls_bind_their_arguments) {
    static const char *const cases[][2] = {
        {"wait", "wait -> 1"},
        {"Wait: three * 2", "wait(three * 2) -> 6"},
        {"GoTo: {to: prey, gait: run}", "go_to(prey, gait: run) -> agent 5"},
        {"go_to: [three + 1, 2]", "go_to([three + 1, 2]) -> [4, 2]"},
        {"walk", "walk -> none"},
        {"note: mood", "note(mood) -> calm"},
        {"note: hunger", "note(hunger) -> hunger"},
        {"note: Who's there?", "note(Who's there?) -> Who's there?"},
        {"note: look-around", "note(look-around) -> look-around"},
        {"note: 'armed ? aim : idle'", "note(armed ? aim : idle) -> aim"},
        {"wiat: 2", "test.yaml:1:1: unknown action 'wiat'; did you mean 'wait'?"},
        {"go_to: {too: prey}", "test.yaml:1:9: 'go_to' has no parameter 'too'; did you mean 'to'?"},
        {"go_to", "test.yaml:1:1: 'go_to' needs 'to', which is a point"},
        {"fail: 3", "test.yaml:1:7: 'fail' takes no parameters"},
        {"wait: '2 + hungr'", "test.yaml:1:12: unknown name 'hungr'; did you mean 'hunger'?"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Fake *fake = fake_with_blackboard();
        ck_assert_str_eq(call_outcome(fake, cases[i][0]), cases[i][1]);
        fake_free(fake);
    }
}
