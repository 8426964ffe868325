#include "features/spots/judge.h"

#include "base/sort.h"
#include "features/spots/claims.h"
#include "features/spots/islands.h"
#include "features/spots/sources.h"
#include "sim/state/ground.h"

static const float ALIKE_M = 4;

// A rule may ask for another's best, so judgements nest.
typedef struct {
    SpotJudgement *judging;
    PathMemo *memo;
} Outer;

static Outer enter(SpotJudgement *judgement) {
    Beliefs *self = judgement->self;
    Outer outer = {self->mind.judging, self->mind.memo};
    self->mind.judging = judgement;
    self->mind.memo = &judgement->memo;
    return outer;
}

static void leave(Beliefs *self, Outer outer) {
    self->mind.judging = outer.judging;
    self->mind.memo = outer.memo;
}

// Member by member, to spare clearing the points.
static void begin(SpotJudgement *judgement, Beliefs *self, const SpotRule *rule,
                  SpotQuestion question) {
    judgement->self = self;
    judgement->rule = rule;
    judgement->question = question;
    judgement->it = judgement->held = judgement->winner = NULL;
    judgement->count = judgement->claim_count = 0;
    judgement->depth = self->mind.judging ? self->mind.judging->depth + 1 : 0;
    judgement->memo.guess = PATH_SEARCHED;
    judgement->memo.steps = judgement->memo.searches = 0;
}

static float run_check(SpotJudgement *judgement, const SpotPoint *point, const SpotCheck *check) {
    Mind *mind = &judgement->self->mind;
    judgement->it = point;
    judgement->memo.steps += 1 + check->effort;
    if (check->type == CHECK_TEST)
        return expr_holds(check->expr, mind);
    float value = expr_run(check->expr, mind).number;
    return check->sign * (check->type == CHECK_COST ? maths_max(value, 0) : value);
}

float spot_term(SpotJudgement *judgement, const SpotPoint *point, const SpotCheck *check) {
    Outer outer = enter(judgement);
    float value = run_check(judgement, point, check);
    leave(judgement->self, outer);
    return value;
}

static float estimate(SpotJudgement *judgement, const SpotPoint *point, const SpotCheck *check,
                      PathGuess guess) {
    uint32_t steps = judgement->memo.steps;
    judgement->memo.guess = guess;
    float value = run_check(judgement, point, check);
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

// Runs the checks from `first` up to `end`, unless the point fails or falls below `to_beat`.
static SpotFate run_checks(SpotJudgement *judgement, SpotPoint *point, uint32_t first, uint32_t end,
                           float to_beat) {
    const SpotRule *rule = judgement->rule;
    for (uint32_t i = first; i < end; i++) {
        if (i >= rule->scoring && point->score <= to_beat)
            return FATE_BEATEN;
        SpotFate fate = i == rule->searching ? foresee(judgement, point, to_beat) : FATE_UNJUDGED;
        if (fate != FATE_UNJUDGED)
            return fate;
        float value = run_check(judgement, point, &rule->checks.items[i]);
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

static SpotFate screen(SpotJudgement *judgement, SpotPoint *point, KnownIslands *islands) {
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
    SpotFate fate = run_checks(judgement, point, 0, rule->cheap, -INFINITY);
    for (size_t i = rule->cheap; fate == FATE_UNJUDGED && i < rule->checks.count; i++)
        if (is_estimated_term(&rule->checks.items[i]))
            point->score = value_finite(
                point->score + estimate(judgement, point, &rule->checks.items[i], PATH_STRAIGHT));
    return fate;
}

static bool scores_more(const void *a, const void *b, const void *context) {
    const SpotPoint *points = context;
    return points[*(const uint32_t *)a].score > points[*(const uint32_t *)b].score;
}

// Points near one that searches have just shown to be worse than it looked are likely to be so too.
// They are put off, so that a budget is not all spent in one corner.
static void put_off(const SpotJudgement *judgement, const SpotPoint *point, float let_down,
                    float *apart_m, Sorted *order, uint32_t count) {
    for (Sorted *next = order; next != order + count; next++) {
        uint32_t index = (uint32_t)next->item;
        float distance_m = vec3_distance(judgement->points[index].at, point->at);
        if (distance_m < apart_m[index]) {
            apart_m[index] = distance_m;
            next->key =
                sort_float_key(value_finite(let_down - judgement->points[index].score), index);
        }
    }
    sort_by_key(order, count);
}

// Fills `best` with the indices of the few best that pass, and returns how many there are.
static uint32_t find_best(SpotJudgement *judgement, uint32_t best[SPOT_MAX_AMONG]) {
    const SpotRule *rule = judgement->rule;
    const Beliefs *self = judgement->self;
    bool walks = !rule->anywhere && self->kind->body.type == BODY_CREATURE;
    KnownIslands islands = {walks ? level_island(self->defs->level, self->pose->at) : 0};
    uint32_t left = 0, found = 0, among = (uint32_t)rule->among;
    Sorted order[SPOT_MAX_POINTS];
    float apart_m[SPOT_MAX_POINTS]; // from the nearest that has put it off
    for (uint32_t i = 0; i < judgement->count; i++) {
        SpotPoint *point = &judgement->points[i];
        point->fate = (uint8_t)screen(judgement, point, &islands);
        apart_m[i] = ALIKE_M;
        // The held point goes first, so that it is always judged in full.
        if (point->fate == FATE_UNJUDGED || point->fate == FATE_PASSED)
            order[left++] =
                (Sorted){point == judgement->held ? 0 : sort_float_key(-point->score, i), i};
    }
    sort_by_key(order, left);
    for (uint32_t i = 0; i < left; i++) {
        uint32_t index = (uint32_t)order[i].item;
        SpotPoint *point = &judgement->points[index];
        float to_beat = found == among ? judgement->points[best[found - 1]].score : -INFINITY;
        float hoped = point->score;
        uint32_t searches = judgement->memo.searches;
        if (point->fate == FATE_UNJUDGED &&
            (i == 0 || judgement->memo.steps < (uint32_t)rule->budget))
            point->fate = (uint8_t)run_checks(judgement, point, rule->cheap,
                                              (uint32_t)rule->checks.count, to_beat);
        if (judgement->memo.searches > searches && searches)
            put_off(judgement, point, point->fate == FATE_FAILED ? SIM_FAR : hoped - point->score,
                    apart_m, order + i + 1, left - i - 1);
        if (point->fate == FATE_PASSED)
            found =
                (uint32_t)SORT_INSERT(best, found, among, &index, scores_more, judgement->points);
    }
    return found;
}

// The held point stays while it is nearly as good as the last of the best few.
static const SpotPoint *pick(const SpotJudgement *judgement, const uint32_t *best, uint32_t found) {
    const SpotPoint *held = judgement->held;
    if (!found)
        return NULL;
    if (held && held->fate == FATE_PASSED &&
        judgement->points[best[found - 1]].score <=
            held->score + judgement->rule->keep * maths_max(1, fabsf(held->score)))
        return held;
    return &judgement
                ->points[best[found > 1 ? random_below(judgement->self->mind.random, found) : 0]];
}

const SpotPoint *spot_judge(SpotJudgement *judgement, Beliefs *self, const SpotRule *rule,
                            SpotQuestion question) {
    begin(judgement, self, rule, question);
    if (judgement->depth > SPOT_MAX_DEPTH)
        return NULL;
    Outer outer = enter(judgement);
    spot_make_points(judgement);
    spot_gather_claims(judgement);
    uint32_t best[SPOT_MAX_AMONG];
    uint32_t found = find_best(judgement, best);
    judgement->winner = pick(judgement, best, found);
    leave(self, outer);
    if (outer.memo)
        outer.memo->steps += judgement->memo.steps;
    return judgement->winner;
}

bool spot_still_passes(Beliefs *self, const SpotRule *rule, const SpotPoint *point) {
    SpotJudgement judgement;
    begin(&judgement, self, rule, (SpotQuestion){point_none(), .held = point_none()});
    for (size_t i = 0; i < rule->checks.count && judgement.depth <= SPOT_MAX_DEPTH; i++) {
        const SpotCheck *check = &rule->checks.items[i];
        if (check->type == CHECK_TEST && check->effort < EFFORT_PATH &&
            spot_term(&judgement, point, check) == 0)
            return false;
    }
    return true;
}
