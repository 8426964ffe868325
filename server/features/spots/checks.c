#include "features/spots/checks.h"

float spot_run_check(SpotJudgement *judgement, const SpotPoint *point, const SpotCheck *check) {
    Mind *mind = &judgement->self->mind;
    judgement->it = point;
    judgement->memo.steps += 1 + check->effort;
    if (check->type == CHECK_TEST)
        return expr_holds(check->expr, mind);
    float value = expr_run(check->expr, mind).number;
    return check->sign * (check->type == CHECK_COST ? maths_max(value, 0) : value);
}

static float estimate(SpotJudgement *judgement, const SpotPoint *point, const SpotCheck *check,
                      PathGuess guess) {
    uint32_t steps = judgement->memo.steps;
    judgement->memo.guess = guess;
    float value = spot_run_check(judgement, point, check);
    judgement->memo.guess = PATH_SEARCHED;
    judgement->memo.steps = steps + 1;
    return value;
}

static bool is_estimated_term(const SpotCheck *check) {
    return check->estimated && check->type != CHECK_TEST;
}

// Whether the ways found to other points already show that this one fails, or cannot win.
static SpotFate foresee(SpotJudgement *judgement, SpotPoint *point, float to_beat) {
    const SpotRule *rule = judgement->rule;
    float most = point->score;
    for (uint32_t i = rule->searching; i < rule->checks.count; i++) {
        const SpotCheck *check = &rule->checks.items[i];
        if (!check->estimated)
            continue;
        float value = estimate(judgement, point, check, PATH_BOUNDED);
        point->check = (uint8_t)i;
        if (check->type != CHECK_TEST)
            most += value - estimate(judgement, point, check, PATH_STRAIGHT);
        else if (value == 0)
            return FATE_FAILED;
    }
    if (rule->scoring > rule->searching || most > to_beat)
        return FATE_UNJUDGED;
    point->score = value_finite(most);
    return FATE_BEATEN;
}

SpotFate spot_run_checks(SpotJudgement *judgement, SpotPoint *point, uint32_t first, uint32_t end,
                         float to_beat) {
    const SpotRule *rule = judgement->rule;
    for (uint32_t i = first; i < end; i++) {
        if (i >= rule->scoring && point->score <= to_beat)
            return FATE_BEATEN;
        SpotFate fate = i == rule->searching ? foresee(judgement, point, to_beat) : FATE_UNJUDGED;
        if (fate != FATE_UNJUDGED)
            return fate;
        float value = spot_run_check(judgement, point, &rule->checks.items[i]);
        if (is_estimated_term(&rule->checks.items[i]))
            value -= estimate(judgement, point, &rule->checks.items[i], PATH_STRAIGHT);
        point->check = (uint8_t)i;
        if (rule->checks.items[i].type != CHECK_TEST)
            point->score = value_finite(point->score + value);
        else if (value == 0)
            return FATE_FAILED;
    }
    return end == rule->checks.count ? FATE_PASSED : FATE_UNJUDGED;
}

static bool is_near_any(Vec3 at, const Vec3 *others, uint32_t count, float range_m) {
    for (uint32_t i = 0; i < count; i++)
        if (vec3_distance(at, others[i]) < range_m)
            return true;
    return false;
}

SpotFate spot_screen(SpotJudgement *judgement, SpotPoint *point, KnownIslands *islands) {
    const SpotRule *rule = judgement->rule;
    const SpotQuestion *question = &judgement->question;
    if ((point->cover && point->cover == question->avoided_cover) ||
        is_near_any(point->at, question->avoided, question->avoided_count,
                    maths_max(rule->apart_m, 0.1f)))
        return FATE_AVOIDED;
    if (is_near_any(point->at, judgement->claims, judgement->claim_count, rule->apart_m))
        return FATE_CLAIMED;
    if (islands_cut_off(judgement->self, islands, point->at))
        return FATE_CUT_OFF;
    SpotFate fate = spot_run_checks(judgement, point, 0, rule->cheap, -INFINITY);
    for (size_t i = rule->cheap; fate == FATE_UNJUDGED && i < rule->checks.count; i++)
        if (is_estimated_term(&rule->checks.items[i]))
            point->score = value_finite(
                point->score + estimate(judgement, point, &rule->checks.items[i], PATH_STRAIGHT));
    return fate;
}
