// The actions and queries through which any brain learns.
#include "features/features.h"
#include "features/learning/learners.h"
#include "mind/trace.h"
#include "sim/action/action.h"
#include "sim/state/effects.h"

static const Learner *learner_named(const Beliefs *self, Name name) {
    const Learners *learners = self->kind->features[FEATURE_learning];
    for (size_t i = 0; learners && i < learners->count; i++)
        if (learners->items[i].name == name)
            return &learners->items[i];
    return NULL;
}

// `count` if it has no such option.
static size_t option_named(const Learner *learner, Name name) {
    size_t i = 0;
    while (i < learner->count && learner->options[i] != name)
        i++;
    return i;
}

static const void *lore_of(const Beliefs *self, const Learner *learner) {
    return (learner->shared ? self->board : self->mind.row) + learner->learnt;
}

static Name chosen_by(const Beliefs *self, const Learner *learner) {
    uint16_t chosen = *ROW_AT(uint16_t, self->mind.row, learner->chosen);
    return chosen ? learner->options[chosen - 1] : NAME_NONE;
}

static void odds_of(const Beliefs *self, const Learner *learner, float *odds) {
    if (learner->type == LEARNER_CHOICE)
        choice_odds(&learner->choice, learner->weights, lore_of(self, learner), learner->count,
                    odds);
    else
        predictor_odds(&learner->predictor, lore_of(self, learner), learner->count, odds);
}

static double experience_of(const Beliefs *self, const Learner *learner) {
    if (learner->type == LEARNER_PREDICTOR)
        return (double)predictor_experience(&learner->predictor, lore_of(self, learner));
    const Outcome *outcomes = lore_of(self, learner);
    double tries = 0;
    for (size_t i = 0; i < learner->count; i++)
        tries += outcomes[i].tries;
    return tries;
}

static void trace_odds(Self *self, const Learner *learner, int depth) {
    float odds[LEARNING_MAX_OPTIONS];
    odds_of(&self->beliefs, learner, odds);
    Mind *mind = &self->mind;
    bool choice = learner->type == LEARNER_CHOICE;
    trace_line(mind, depth, TRACE_NOTE, learner->where, "%s has learnt from %.0f %s",
               defs_text(self->defs, learner->name), experience_of(&self->beliefs, learner),
               choice ? "outcomes" : "moves");
    for (size_t i = 0; i < learner->count; i++) {
        TraceVerdict verdict = learner->options[i] == chosen_by(&self->beliefs, learner)
                                   ? TRACE_CHOSEN
                                   : TRACE_REJECTED;
        const char *option = defs_text(self->defs, learner->options[i]);
        const Outcome *outcomes = choice ? lore_of(&self->beliefs, learner) : NULL;
        if (outcomes)
            trace_line(mind, depth + 1, verdict, (Where){0},
                       "%s: a chance of %.0f%%; worth %.2f after %u tries", option, 100 * odds[i],
                       choice_worth(&outcomes[i]), outcomes[i].tries);
        else
            trace_line(mind, depth + 1, verdict, (Where){0}, "%s: %.0f%% likely to come next",
                       option, 100 * odds[i]);
    }
}

static Status choose(Self *self, const Value *args) {
    const Learner *learner = learner_named(&self->beliefs, args[0].as.symbol);
    if (!learner)
        return action_fail(self, "it has no such choice or predictor");
    float odds[LEARNING_MAX_OPTIONS];
    odds_of(&self->beliefs, learner, odds);
    size_t option = (learner->type == LEARNER_CHOICE ? odds_draw : odds_best)(odds, learner->count,
                                                                              self->mind.random);
    *ROW_AT(uint16_t, self->mind.row, learner->chosen) = (uint16_t)(option + 1);
    if (self->mind.trace)
        trace_odds(self, learner, 2);
    return STATUS_SUCCESS;
}

typedef struct {
    const Learner *learner;
    size_t option;
    float reward;
} Lesson;

static void learn(const Lesson *lesson, void *learnt) {
    const Learner *learner = lesson->learner;
    if (learner->type == LEARNER_CHOICE)
        choice_learn(&learner->choice, (Outcome *)learnt + lesson->option, lesson->reward);
    else
        predictor_observe(&learner->predictor, learnt, lesson->option);
}

static void learn_together(World *world, const void *data) {
    const Lesson *lesson = data;
    learn(lesson, world->row + lesson->learner->learnt);
}

static Status teach(Self *self, const Learner *learner, Name option, float reward) {
    Lesson lesson = {learner, option_named(learner, option), reward};
    if (lesson.option == learner->count)
        return action_fail(self, option ? "that is not one of its options" : "no option was given");
    if (learner->shared)
        self_queue(self, learn_together, &lesson, sizeof lesson);
    else
        learn(&lesson, self->mind.row + learner->learnt);
    Doc *event = self_emit(self, "learn");
    doc_add_text(event, "name", defs_text(self->defs, learner->name));
    doc_add_text(event, "option", defs_text(self->defs, option));
    if (learner->type == LEARNER_CHOICE)
        doc_add_float(event, "reward", reward);
    return STATUS_SUCCESS;
}

static Status reward(Self *self, const Value *args) {
    const Learner *learner = learner_named(&self->beliefs, args[0].as.symbol);
    if (!learner || learner->type != LEARNER_CHOICE)
        return action_fail(self, "it has no such choice");
    return teach(self, learner,
                 args[2].type ? args[2].as.symbol : chosen_by(&self->beliefs, learner),
                 maths_clamp(args[1].as.number, 0, 1));
}

static Status observe(Self *self, const Value *args) {
    const Learner *learner = learner_named(&self->beliefs, args[0].as.symbol);
    if (!learner || learner->type != LEARNER_PREDICTOR)
        return action_fail(self, "it has no such predictor");
    return teach(self, learner, args[1].as.symbol, 0);
}

QUERY(ask_chosen) {
    const Learner *learner = learner_named(self, args[0].symbol);
    return cell_symbol(learner ? chosen_by(self, learner) : NAME_NONE);
}

QUERY(ask_odds) {
    const Learner *learner = learner_named(self, args[0].symbol);
    if (!learner)
        return cell_number(0);
    float odds[LEARNING_MAX_OPTIONS + 1] = {0};
    odds_of(self, learner, odds);
    return cell_number(odds[option_named(learner, args[1].symbol)]);
}

QUERY(ask_worth) {
    const Learner *learner = learner_named(self, args[0].symbol);
    if (!learner || learner->type != LEARNER_CHOICE)
        return cell_number(0);
    const Outcome *outcomes = lore_of(self, learner);
    size_t option = option_named(learner, args[1].symbol);
    return cell_number(option < learner->count ? choice_worth(&outcomes[option]) : 0);
}

QUERY(ask_experience) {
    const Learner *learner = learner_named(self, args[0].symbol);
    return cell_number(learner ? (float)experience_of(self, learner) : 0);
}

static void inspect(Self *self, Doc *out) {
    const Learners *learners = self->kind->features[FEATURE_learning];
    Doc *all = learners ? doc_add_map(out, "learning") : NULL;
    for (size_t i = 0; learners && i < learners->count; i++) {
        const Learner *learner = &learners->items[i];
        Doc *item = doc_add_map(all, arena_text(out->arena, defs_text(self->defs, learner->name)));
        Name chosen = chosen_by(&self->beliefs, learner);
        doc_add_text(item, "chosen", chosen ? defs_text(self->defs, chosen) : NULL);
        doc_add_int(item, "experience", (int64_t)experience_of(&self->beliefs, learner));
        float odds[LEARNING_MAX_OPTIONS];
        odds_of(&self->beliefs, learner, odds);
        Doc *map = doc_add_map(item, "odds");
        for (size_t k = 0; k < learner->count; k++)
            doc_add_float(map, arena_text(out->arena, defs_text(self->defs, learner->options[k])),
                          odds[k]);
    }
}

static void explain(Self *self) {
    const Learners *learners = self->kind->features[FEATURE_learning];
    for (size_t i = 0; learners && i < learners->count; i++)
        trace_odds(self, &learners->items[i], 0);
}

static const ActionDef actions[] = {
    {"choose",
     "Draws one of a choice's options by its odds, or guesses a predictor's next move. Read the "
     "result with `chosen`.",
     {{"name", VALUE_SYMBOL, NULL, "An entry of `learning`.", "learner"}},
     AT_ONCE(choose)},
    {"reward",
     "Tells a choice how an option turned out.",
     {{"choice", VALUE_SYMBOL, NULL, "An entry of `learning`.", "choice"},
      {"value", VALUE_NUMBER, "1", "From 0, it failed, to 1, it worked."},
      {"option", VALUE_SYMBOL, "", "By default, the one last chosen.", "option"}},
     AT_ONCE(reward)},
    {"observe",
     "Tells a predictor of a move that the agent has seen.",
     {{"predictor", VALUE_SYMBOL, NULL, "An entry of `learning`.", "predictor"},
      {"move", VALUE_SYMBOL, NULL, "One of its options.", "option"}},
     AT_ONCE(observe)},
    {0},
};

static const QueryDef queries[] = {
    {"chosen",
     VALUE_SYMBOL,
     {VALUE_SYMBOL},
     ask_chosen,
     "What `choose` last gave; none before that.",
     "name",
     .symbols = "learner",
     .words = "its choice of $1 is #|it has not chosen a $1 yet"},
    {"odds",
     VALUE_NUMBER,
     {VALUE_SYMBOL, VALUE_SYMBOL},
     ask_odds,
     "The chance that a choice draws an option, or that a predictor's subject moves so next.",
     "name, option",
     .symbols = "learner or option",
     .words = "the odds of '$2' for $1 are #",
     .range = {0, 1}},
    {"worth",
     VALUE_NUMBER,
     {VALUE_SYMBOL, VALUE_SYMBOL},
     ask_worth,
     "How well a choice's option has worked, from 0 to 1; 0.5 before it is tried.",
     "choice, option",
     .symbols = "learner or option",
     .words = "'$2' has been worth # for $1",
     .range = {0, 1}},
    {"experience",
     VALUE_NUMBER,
     {VALUE_SYMBOL},
     ask_experience,
     "How many outcomes or moves an entry of `learning` has to go on.",
     "name",
     .symbols = "learner",
     .words = "it has # cases of $1 to go on"},
    {0},
};

extern const LoadSection learning_section;

const Feature learning_feature = {.name = "learning",
                                  .keys = &learning_section,
                                  .actions = actions,
                                  .queries = queries,
                                  .inspect = inspect,
                                  .explain = explain};
