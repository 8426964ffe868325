// All that the expressions of a job can read.
#include "features/director/director.h"

// A job's expressions run with a JobQuestion as their row.
static const JobQuestion *question_of(const Mind *mind) {
    return (const JobQuestion *)(void *)mind->row;
}

static const LevelArea *weighed(const JobQuestion *question) {
    return level_area(question->defs->level, question->area);
}

#define READING(function, sort, ...) \
    static Cell function(const void *data, Mind *mind) { \
        (void)data; \
        const JobQuestion *q = question_of(mind); \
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
READING(read_checkpoint, number, (float)q->checkpoint)
READING(read_last_task, symbol, q->who.last_task)
READING(read_doorways, number, (float)q->ring)
READING(read_size, number, weighed(q)->floor_m2)
READING(read_exits, number, (float)weighed(q)->neighbour_count)
READING(read_light, number, level_light(q->defs->level, weighed(q)->centre))

static Cell ask_chance(Mind *mind, const Cell *args) {
    return cell_bool(random_unit(mind->random) < args[0].number);
}

// A zone that is smaller than an area counts by its own middle.
static Cell ask_inside(Mind *mind, const Cell *args) {
    const JobQuestion *question = question_of(mind);
    Vec3 centre = weighed(question)->centre;
    for (size_t i = 0; i < question->defs->zones.count; i++) {
        const Zone *zone = &question->defs->zones.items[i];
        Vec3 middle = vec3_scale(vec3_add(zone->box.low, zone->box.high), 0.5f);
        middle.z = maths_clamp(centre.z, zone->box.low.z, zone->box.high.z);
        if (zone->name == args[0].symbol &&
            (zone_holds(zone, centre) ||
             (zone_holds(zone, middle) &&
              level_area_at(question->defs->level, middle) == (int32_t)question->area)))
            return cell_bool(true);
    }
    return cell_bool(false);
}

static Cell ask_places(Mind *mind, const Cell *args) {
    const JobQuestion *question = question_of(mind);
    float count = 0;
    for (size_t i = 0; i < question->defs->places.count; i++) {
        const Place *place = &question->defs->places.items[i];
        count +=
            (float)(place->type == args[0].symbol &&
                    level_area_at(question->defs->level, place->at) == (int32_t)question->area);
    }
    return cell_number(count);
}

Scope director_job_scope(const Scope *kind_scope, bool weighs) {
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
        {"checkpoint", VALUE_NUMBER, read_checkpoint},
        {"last_task", VALUE_SYMBOL, read_last_task},
    };
    static const Reading of_area[] = {
        {"area.doorways", VALUE_NUMBER, read_doorways},
        {"area.size", VALUE_NUMBER, read_size},
        {"area.exits", VALUE_NUMBER, read_exits},
        {"area.light", VALUE_NUMBER, read_light},
    };
    static const QueryDef inside = {
        "area.inside", VALUE_BOOL, {VALUE_SYMBOL}, ask_inside, .symbols = "zone"};
    static const QueryDef places = {"area.places", VALUE_NUMBER, {VALUE_SYMBOL}, ask_places};
    static const QueryDef chance = {
        "chance",       VALUE_BOOL,
        {VALUE_NUMBER}, ask_chance,
        .random = true, .words = "a chance of $1 came up|a chance of $1 did not come up"};
    static const QueryDef *const queries[] = {&chance, &inside, &places};
    Scope scope = {.arena = kind_scope->arena,
                   .names = kind_scope->names,
                   .report = kind_scope->report,
                   .kind = kind_scope->kind,
                   .queries = queries,
                   .query_count = weighs ? COUNT_OF(queries) : 1,
                   .check_symbol = kind_scope->check_symbol,
                   .context = kind_scope->context};
    for (size_t i = 0; i < COUNT_OF(readings); i++)
        scope_add_reading(&scope, readings[i]);
    for (size_t i = 0; weighs && i < COUNT_OF(of_area); i++)
        scope_add_reading(&scope, of_area[i]);
    return scope;
}
