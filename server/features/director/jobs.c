// Choosing a job. This file sees no World, and so no position: equal briefings give equal jobs.
#include "base/assert.h"
#include "features/director/director.h"

static bool is_listed(const Nearby *nearby, uint32_t area) {
    for (uint32_t i = 0; i < nearby->count; i++)
        if (nearby->areas[i] == area)
            return true;
    return false;
}

void director_nearby(const Space *space, uint32_t area, int32_t rings, Nearby *nearby) {
    ASSERT(area < level_area_count(space_level(space)));
    nearby->areas[0] = area;
    nearby->rings[0] = 0;
    nearby->count = 1;
    for (uint32_t next = 0; next < nearby->count && nearby->rings[next] < rings; next++) {
        const LevelArea *from = space_area(space, nearby->areas[next]);
        for (uint32_t i = 0; i < from->neighbour_count && nearby->count < DIRECTOR_MAX_NEARBY;
             i++) {
            if (is_listed(nearby, from->neighbours[i]))
                continue;
            nearby->areas[nearby->count] = from->neighbours[i];
            nearby->rings[nearby->count++] = (uint8_t)(nearby->rings[next] + 1);
        }
    }
}

static int32_t doorways(const Expr *expr, Mind *mind) {
    return maths_round(maths_clamp(expr_run(expr, mind).number, 0, DIRECTOR_MAX_NEARBY));
}

// The areas that a rule may give, out to its `to`. Returns its `from`, or as far as the level goes.
static int32_t find_areas(const Space *space, const JobQuestion *question, const JobRule *rule,
                          Mind *mind, Nearby *nearby) {
    int32_t inner = doorways(rule->from, mind), outer = rule->to ? doorways(rule->to, mind) : inner;
    int32_t centre = rule->around == AROUND_PLAYER ? question->briefing.area : -1;
    if (centre < 0)
        centre = question->who.area < 0 ? 0 : question->who.area;
    director_nearby(space, (uint32_t)centre, outer > inner ? outer : inner, nearby);
    int32_t farthest = nearby->rings[nearby->count - 1];
    return inner < farthest ? inner : farthest;
}

// Unless the rule says otherwise, large areas are likelier. The one just done is unlikely.
static float weigh(const JobQuestion *question, const JobRule *rule, Mind *mind) {
    float weight =
        rule->weight
            ? maths_clamp(expr_run(rule->weight, mind).number, 0, 1e9f)
            : maths_clamp(level_area(question->defs->level, question->area)->floor_m2, 1, 60);
    return weight * ((int32_t)question->area == question->who.last_area ? 0.01f : 1);
}

// -1 if none has any weight.
static int32_t pick_area(const Space *space, JobQuestion *question, const JobRule *rule,
                         Mind *mind) {
    Nearby nearby;
    int32_t inner = find_areas(space, question, rule, mind, &nearby), picked = -1;
    float weights[DIRECTOR_MAX_NEARBY], total = 0;
    for (uint32_t i = 0; i < nearby.count; i++) {
        question->area = nearby.areas[i];
        question->ring = nearby.rings[i];
        total += weights[i] = nearby.rings[i] >= inner ? weigh(question, rule, mind) : 0;
    }
    float roll = random_unit(mind->random) * total;
    for (uint32_t i = 0; i < nearby.count && roll >= 0; i++) {
        picked = weights[i] > 0 ? (int32_t)nearby.areas[i] : picked;
        roll -= weights[i];
    }
    return picked;
}

DirectorJob director_choose_job(const Space *space, Mind *mind, float above) {
    JobQuestion *question = (JobQuestion *)mind->row;
    for (size_t i = 0; i < question->rules->count; i++) {
        const JobRule *rule = &question->rules->items[i];
        if (rule->priority <= above || question->who.cooling >> i & 1 ||
            (rule->when && !expr_holds(rule->when, mind)))
            continue;
        int32_t area = pick_area(space, question, rule, mind);
        if (area >= 0)
            return (DirectorJob){rule->task, (uint32_t)area, rule->priority, rule};
    }
    return (DirectorJob){0};
}
