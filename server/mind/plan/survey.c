#include "mind/plan/survey.h"

#include <string.h>

static void ask(const PlanProblem *problem, PlanSurvey *survey, const uint64_t *atoms) {
    for (uint32_t w = 0; w < problem->domain->words; w++) {
        for (uint64_t fresh = atoms[w] & ~survey->asked[w]; fresh;) {
            uint32_t atom = plan_take(&fresh, w);
            survey->chain[atom] = survey->share[atom] = PLAN_NEVER;
            if (problem->holds(problem->context, atom))
                plan_add(survey->start, atom);
        }
        survey->asked[w] |= atoms[w];
    }
}

static void price_givers(const PlanProblem *problem, PlanSurvey *survey, uint32_t atom,
                         uint64_t *undone) {
    const PlanDomain *domain = problem->domain;
    const uint64_t *givers = domain->givers + (size_t)atom * domain->action_words;
    for (uint32_t w = 0; w < domain->action_words; w++) {
        for (uint64_t fresh = givers[w] & ~survey->priced[w]; fresh;) {
            uint32_t action = plan_take(&fresh, w);
            plan_add(survey->priced, action);
            survey->price[action] = problem->price(problem->context, action);
            if (survey->price[action] == PLAN_NEVER)
                continue;
            ask(problem, survey, plan_set(domain, action, PLAN_NEEDS));
            const uint64_t *undoes = plan_set(domain, action, PLAN_UNDOES);
            for (uint32_t i = 0; i < domain->words; i++)
                undone[i] |= undoes[i];
        }
    }
}

// Works back from the goal. An atom needs giving only if it does not hold, or may be undone.
static void gather(const PlanProblem *problem, PlanSurvey *survey) {
    uint32_t words = problem->domain->words;
    uint64_t undone[PLAN_MAX_WORDS] = {0}, followed[PLAN_MAX_WORDS] = {0};
    ask(problem, survey, problem->goal);
    for (bool grew = true; grew;) {
        grew = false;
        for (uint32_t w = 0; w < words; w++) {
            uint64_t fresh = survey->asked[w] & (~survey->start[w] | undone[w]) & ~followed[w];
            followed[w] |= fresh;
            grew |= fresh != 0;
            while (fresh)
                price_givers(problem, survey, plan_take(&fresh, w), undone);
        }
    }
}

static bool lacking(const PlanSurvey *survey, uint32_t atom) {
    return plan_has(survey->asked, atom) && !plan_has(survey->start, atom);
}

// Returns whether it shortened any chain.
static bool relax(const PlanRule *rule, uint32_t action, PlanSurvey *survey) {
    double chain = 0;
    for (size_t i = 0; i < rule->needs.count; i++) {
        uint32_t atom = rule->needs.items[i];
        if (!plan_has(survey->start, atom) && survey->chain[atom] > chain)
            chain = survey->chain[atom];
    }
    if (chain == PLAN_NEVER)
        return false;
    plan_add(survey->usable, action);
    chain += survey->price[action];
    bool shortened = false;
    for (size_t i = 0; i < rule->gives.count; i++) {
        uint32_t atom = rule->gives.items[i];
        if (lacking(survey, atom) && chain < survey->chain[atom]) {
            survey->chain[atom] = chain;
            shortened = true;
        }
    }
    return shortened;
}

static void share_out(const PlanRule *rule, double price, PlanSurvey *survey) {
    int takers = 0;
    for (size_t i = 0; i < rule->gives.count; i++)
        takers += lacking(survey, rule->gives.items[i]);
    for (size_t i = 0; takers && i < rule->gives.count; i++) {
        uint32_t atom = rule->gives.items[i];
        if (lacking(survey, atom) && price / takers < survey->share[atom])
            survey->share[atom] = price / takers;
    }
}

void plan_survey(const PlanProblem *problem, PlanSurvey *survey) {
    const PlanDomain *domain = problem->domain;
    memset(survey, 0, offsetof(PlanSurvey, price));
    gather(problem, survey);
    for (bool shortened = true; shortened;) {
        shortened = false;
        for (uint32_t w = 0; w < domain->action_words; w++) {
            for (uint64_t left = survey->priced[w]; left;) {
                uint32_t action = plan_take(&left, w);
                if (survey->price[action] != PLAN_NEVER)
                    shortened |= relax(&domain->rules.items[action], action, survey);
            }
        }
    }
    for (uint32_t w = 0; w < domain->action_words; w++) {
        for (uint64_t left = survey->usable[w]; left;) {
            uint32_t action = plan_take(&left, w);
            share_out(&domain->rules.items[action], survey->price[action], survey);
        }
    }
}
