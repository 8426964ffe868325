#include "features/spots/judge.h"

#include "base/sort.h"
#include "features/spots/checks.h"
#include "features/spots/claims.h"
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

float spot_term(SpotJudgement *judgement, const SpotPoint *point, const SpotCheck *check) {
    Outer outer = enter(judgement);
    float value = spot_run_check(judgement, point, check);
    leave(judgement->self, outer);
    return value;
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
        point->fate = (uint8_t)spot_screen(judgement, point, &islands);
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
        float to_beat =
            found && found == among ? judgement->points[best[found - 1]].score : -INFINITY;
        float hoped = point->score;
        uint32_t searches = judgement->memo.searches;
        // Far from every player, it sooner makes do with what it has found.
        uint32_t budget = (uint32_t)rule->budget / (found ? beliefs_slower(self) : 1);
        if (point->fate == FATE_UNJUDGED && (i == 0 || judgement->memo.steps < budget))
            point->fate = (uint8_t)spot_run_checks(judgement, point, rule->cheap,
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
