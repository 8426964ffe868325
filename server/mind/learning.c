#include "mind/learning.h"
#include "base/assert.h"

#include <string.h>

float choice_worth(const Outcome *outcome) {
    return maths_clamp(0.5f + outcome->lead, 0, 1);
}

// A plain mean at first, with the starting worth as one outcome, and then one that forgets.
void choice_learn(const ChoiceTuning *tuning, Outcome *outcome, float reward) {
    outcome->tries += outcome->tries < UINT32_MAX;
    float share = maths_max(1 / ((float)outcome->tries + 1), tuning->rate);
    float worth = choice_worth(outcome);
    outcome->lead = worth + share * (maths_clamp(reward, 0, 1) - worth) - 0.5f;
}

void choice_odds(const ChoiceTuning *tuning, const float *weights, const Outcome *outcomes,
                 size_t count, float *odds) {
    float plain = 0, learnt = 0;
    for (size_t i = 0; i < count; i++) {
        odds[i] = weights[i] * maths_exp(tuning->greed * (choice_worth(&outcomes[i]) - 0.5f));
        plain += weights[i];
        learnt += odds[i];
    }
    for (size_t i = 0; i < count; i++)
        odds[i] = (1 - tuning->explore) * (odds[i] / learnt) + tuning->explore * weights[i] / plain;
}

void predictor_observe(const PredictorTuning *tuning, uint16_t *moves, size_t option) {
    ASSERT(tuning->memory > 0 && option < UINT16_MAX);
    memmove(moves + 1, moves, (size_t)(tuning->memory - 1) * sizeof *moves);
    moves[0] = (uint16_t)(option + 1);
}

size_t predictor_experience(const PredictorTuning *tuning, const uint16_t *moves) {
    size_t seen = 0;
    for (int32_t i = 0; i < tuning->memory; i++)
        seen += moves[i] != 0;
    return seen;
}

// Refines the odds with what has followed the last `length` moves before. The odds so far count as
// one sighting, so a long pattern seen once does not outweigh all else.
static void refine(const uint16_t *moves, size_t memory, size_t length, size_t count, float *odds) {
    float total = 1;
    for (size_t i = 0; i + length < memory; i++) {
        if (moves[i] && memcmp(moves + i + 1, moves, length * sizeof *moves) == 0) {
            odds[moves[i] - 1]++;
            total++;
        }
    }
    for (size_t i = 0; i < count; i++)
        odds[i] /= total;
}

void predictor_odds(const PredictorTuning *tuning, const uint16_t *moves, size_t count,
                    float *odds) {
    for (size_t i = 0; i < count; i++)
        odds[i] = 1 / (float)count;
    if (predictor_experience(tuning, moves) < (size_t)tuning->warmup)
        return;
    for (size_t length = 0; length <= (size_t)tuning->order; length++)
        refine(moves, (size_t)tuning->memory, length, count, odds);
}

size_t odds_draw(const float *odds, size_t count, Random *random) {
    size_t chosen = 0;
    float left = random_unit(random);
    for (size_t i = 0; i < count && left >= 0; i++) {
        chosen = odds[i] > 0 ? i : chosen;
        left -= odds[i];
    }
    return chosen;
}

size_t odds_best(const float *odds, size_t count, Random *random) {
    size_t best[LEARNING_MAX_OPTIONS] = {0};
    uint32_t ties = 1;
    for (size_t i = 1; i < count; i++) {
        if (odds[i] > odds[best[0]])
            ties = 0;
        if (odds[i] >= odds[best[0]])
            best[ties++] = i;
    }
    return best[random_below(random, ties)];
}
