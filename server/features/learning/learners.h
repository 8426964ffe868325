// A kind's `learning`: its choices and predictors. docs/learning.md gives their meaning.
#pragma once

#include "mind/learning.h"

typedef enum { LEARNER_CHOICE, LEARNER_PREDICTOR } LearnerType;

typedef struct {
    LearnerType type;
    Name name;
    bool shared;
    ChoiceTuning choice;
    PredictorTuning predictor;
    size_t count;
    Name options[LEARNING_MAX_OPTIONS];
    float weights[LEARNING_MAX_OPTIONS];
    uint32_t chosen; // the offset in the agent's row of 1 + its last choice
    uint32_t learnt; // of the outcomes or the moves: in the world's row, if they are shared
    Where where;
} Learner;

typedef LIST(Learner) Learners;
