// Choosing a job. This file sees no World, and so no position: equal briefings give equal jobs.
#include "base/assert.h"
#include "features/director/director.h"

// A job's expressions run with a JobQuestion as their row.
#define READING(function, sort, ...) \
    static Cell function(const void *data, Mind *mind) { \
        (void)data; \
        const JobQuestion *q = (const JobQuestion *)(void *)mind->row; \
        return cell_##sort(__VA_ARGS__); \
    }

READING(read_player, bool, q->briefing.area >= 0)
READING(read_meter, number, q->briefing.meter)
READING(read_stress, number, q->briefing.stress)
READING(read_calm, number, q->briefing.calm_s)
READING(read_newcomer, bool, q->briefing.newcomer)
READING(read_zone, number, (float)(q->briefing.area < 0 ? -1 : q->briefing.zone_rings))
READING(read_stalks, bool, q->who.stalks)
READING(read_backstage, bool, q->who.back)
READING(read_on_stage, bool, !q->who.lull)
READING(read_lull, number, q->pacing->lull_s)
READING(read_ambush, number, q->pacing->ambush)

static Cell ask_chance(Mind *mind, const Cell *args) {
    return cell_bool(random_unit(mind->random) < args[0].number);
}

Scope director_job_scope(const Scope *kind_scope) {
    static const Reading readings[] = {
        {"player", VALUE_BOOL, read_player},
        {"meter", VALUE_NUMBER, read_meter},
        {"stress", VALUE_NUMBER, read_stress},
        {"calm", VALUE_NUMBER, read_calm},
        {"newcomer", VALUE_BOOL, read_newcomer},
        {"zone", VALUE_NUMBER, read_zone},
        {"stalks", VALUE_BOOL, read_stalks},
        {"backstage", VALUE_BOOL, read_backstage},
        {"stalker_on_stage", VALUE_BOOL, read_on_stage},
        {"lull", VALUE_NUMBER, read_lull},
        {"ambush_share", VALUE_NUMBER, read_ambush},
    };
    static const QueryDef chance = {
        "chance",       VALUE_BOOL,
        {VALUE_NUMBER}, ask_chance,
        .random = true, .words = "a chance of $1 came up|a chance of $1 did not come up"};
    static const QueryDef *const queries[] = {&chance};
    Scope scope = {.arena = kind_scope->arena,
                   .names = kind_scope->names,
                   .report = kind_scope->report,
                   .kind = kind_scope->kind,
                   .queries = queries,
                   .query_count = COUNT_OF(queries)};
    for (size_t i = 0; i < COUNT_OF(readings); i++)
        scope_add_reading(&scope, readings[i]);
    return scope;
}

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

// An area between two rings round `centre`, or as far out as the level goes. Large ones are
// likelier, and the one just done is unlikely.
static uint32_t pick_area(const Space *space, const Assignee *who, int32_t centre, int32_t inner,
                          int32_t outer, Random *random) {
    Nearby nearby;
    director_nearby(space, (uint32_t)centre, outer, &nearby);
    int32_t farthest = nearby.rings[nearby.count - 1];
    inner = inner < farthest ? inner : farthest;
    float weights[DIRECTOR_MAX_NEARBY], total = 0;
    for (uint32_t i = 0; i < nearby.count; i++) {
        float weight = maths_clamp(space_area(space, nearby.areas[i])->floor_m2, 1, 60);
        weight *= (int32_t)nearby.areas[i] == who->last_area ? 0.01f : 1;
        total += weights[i] = nearby.rings[i] >= inner ? weight : 0;
    }
    float roll = random_unit(random) * total;
    for (uint32_t i = 0; i < nearby.count; i++)
        if ((roll -= weights[i]) < 0)
            return nearby.areas[i];
    return nearby.areas[nearby.count - 1];
}

// Only scripts write to a row, and these are not scripts.
static Mind mind_for(const JobQuestion *question, Random *random) {
    return (Mind){.names = question->names, .row = (uint8_t *)question, .random = random};
}

const JobRule *director_job_rule(const JobQuestion *question, float above, Random *random) {
    Mind mind = mind_for(question, random);
    for (size_t i = 0; i < question->rules->count; i++) {
        const JobRule *rule = &question->rules->items[i];
        if (rule->priority > above && (!rule->when || expr_holds(rule->when, &mind)))
            return rule;
    }
    return NULL;
}

static int32_t doorways(const Expr *expr, Mind *mind) {
    return maths_round(maths_clamp(expr_run(expr, mind).number, 0, DIRECTOR_MAX_NEARBY));
}

DirectorJob director_choose_job(const Space *space, const JobQuestion *question, Random *random) {
    const JobRule *rule = director_job_rule(question, -1, random);
    if (!rule)
        return (DirectorJob){TASK_NONE};
    Mind mind = mind_for(question, random);
    int32_t inner = doorways(rule->from, &mind);
    int32_t outer = rule->to ? doorways(rule->to, &mind) : inner;
    int32_t centre = rule->around == AROUND_PLAYER ? question->briefing.area : -1;
    if (centre < 0)
        centre = question->who.area < 0 ? 0 : question->who.area;
    uint32_t area =
        pick_area(space, &question->who, centre, inner, outer > inner ? outer : inner, random);
    return (DirectorJob){rule->task, area, rule->priority, rule};
}
