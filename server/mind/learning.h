// Two small ways to learn, with no state of their own. A choice weighs options by how they have
// turned out; a predictor looks through the moves that it has seen for what follows what.
#pragma once

#include "base/layout.h"
#include "base/random.h"

enum { LEARNING_MAX_OPTIONS = 32, LEARNING_MAX_MEMORY = 256, LEARNING_MAX_ORDER = 8 };

#define OUTCOME_STATE(FIELD, ARRAY) \
    FIELD(f32, lead, 0) /* its worth, less the 0.5 that it starts with */ \
    FIELD(u32, tries, 0)
STATE_STRUCT(Outcome, OUTCOME_STATE);

typedef struct {
    float rate;  // the least share of its worth that one outcome replaces
    float greed; // an option that always works has e^greed times the weight of one that never does
    float explore; // the share of draws that ignore what was learnt
} ChoiceTuning;

// From 0, never works, to 1.
float choice_worth(const Outcome *outcome);
void choice_learn(const ChoiceTuning *tuning, Outcome *outcome, float reward);
// The weights are the designer's, and at least one is above zero. The odds sum to 1.
void choice_odds(const ChoiceTuning *tuning, const float *weights, const Outcome *outcomes,
                 size_t count, float *odds);

typedef struct {
    int32_t order;  // how many moves back a pattern may reach
    int32_t memory; // how many moves are kept
    int32_t warmup; // with fewer than this, every move is as likely as any other
} PredictorTuning;

// `moves` holds `memory` of them, newest first, each 1 + its option, or 0 for none.
void predictor_observe(const PredictorTuning *tuning, uint16_t *moves, size_t option);
size_t predictor_experience(const PredictorTuning *tuning, const uint16_t *moves);
void predictor_odds(const PredictorTuning *tuning, const uint16_t *moves, size_t count,
                    float *odds);

// Each takes exactly one draw.
size_t odds_draw(const float *odds, size_t count, Random *random);
size_t odds_best(const float *odds, size_t count, Random *random);
