#include "mind/learning.h"
#include "tests/unit/unit.h"

#include <string.h>

static const ChoiceTuning usual = {.rate = 0.2f, .greed = 6, .explore = 0.1f};

// How often `best`, which works 8 times in 10 where the others work twice, is drawn.
static int play(Outcome *outcomes, size_t best, int rounds, Random *random) {
    int drawn = 0;
    for (int i = 0; i < rounds; i++) {
        float odds[3];
        choice_odds(&usual, (float[]){1, 1, 1}, outcomes, 3, odds);
        ck_assert_float_eq_tol(odds[0] + odds[1] + odds[2], 1, 1e-5);
        ck_assert_float_ge(odds[(best + 1) % 3], usual.explore / 3);
        size_t option = odds_draw(odds, 3, random);
        drawn += option == best;
        bool worked = random_unit(random) < (option == best ? 0.8f : 0.2f);
        choice_learn(&usual, &outcomes[option], worked ? 1 : 0);
    }
    return drawn;
}

TEST(a_choice_finds_what_works_and_follows_a_change) {
    Outcome outcomes[3] = {0};
    Random random = 1;
    ck_assert_int_gt(play(outcomes, 0, 300, &random), 225);
    play(outcomes, 2, 50, &random);
    ck_assert_int_gt(play(outcomes, 2, 300, &random), 225);
}

TEST(an_untried_choice_keeps_the_designers_weights) {
    float odds[3];
    choice_odds(&usual, (float[]){3, 0, 1}, (Outcome[3]){0}, 3, odds);
    ck_assert_float_eq_tol(odds[0], 0.75, 1e-5);
    ck_assert_float_eq(odds[1], 0);
}

// How many of 300 moves it guesses, when they repeat `pattern` or, without one, are random.
static int guesses(const char *pattern, PredictorTuning tuning) {
    uint16_t moves[LEARNING_MAX_MEMORY] = {0};
    Random random = 7;
    int right = 0;
    for (size_t i = 0; i < 300; i++) {
        float odds[3];
        predictor_odds(&tuning, moves, 3, odds);
        ck_assert_float_eq_tol(odds[0] + odds[1] + odds[2], 1, 1e-5);
        size_t guess = odds_best(odds, 3, &random);
        size_t move =
            *pattern ? (size_t)(pattern[i % strlen(pattern)] - 'a') : random_below(&random, 3);
        right += guess == move;
        predictor_observe(&tuning, moves, move);
    }
    return right;
}

TEST(a_predictor_learns_patterns_as_long_as_its_order) {
    ck_assert_int_gt(guesses("abc", (PredictorTuning){1, 32, 3}), 290);
    ck_assert_int_gt(guesses("aabac", (PredictorTuning){2, 32, 3}), 285);
    ck_assert_int_lt(guesses("aabac", (PredictorTuning){1, 32, 3}), 200);
    ck_assert_int_gt(guesses("b", (PredictorTuning){8, 1, 1}), 295);
}

TEST(a_predictor_guesses_at_random_until_it_knows_better) {
    ck_assert_float_eq_tol(guesses("a", (PredictorTuning){2, 32, 1000}), 100, 25);
    ck_assert_float_eq_tol(guesses("", (PredictorTuning){2, 32, 3}), 100, 25);
}
