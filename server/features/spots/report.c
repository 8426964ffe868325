#include "features/spots/report.h"

#include "base/sort.h"
#include "mind/trace.h"

enum { RUNNERS_UP = 3 };

static const char *check_words(const SpotCheck *check, Arena *arena) {
    return check->label
               ? arena_printf(arena, "the test '%s': %s", check->label, expr_text(check->expr))
               : expr_text(check->expr);
}

// Why a point has no score; NULL if it has one.
static const char *ruled_out_by(const SpotJudgement *judgement, SpotFate fate, uint32_t check,
                                Arena *arena) {
    static const char *const causes[FATES] = {
        [FATE_UNJUDGED] = "the budget, which ran out",
        [FATE_CLAIMED] = "another's claim",
        [FATE_AVOIDED] = "a place that it is avoiding",
        [FATE_CUT_OFF] = "being on floor that it cannot walk to",
    };
    return fate == FATE_FAILED ? check_words(&judgement->rule->checks.items[check], arena)
                               : causes[fate];
}

static void add_to_inspect(const SpotJudgement *judgement, Doc *out) {
    Doc *spots = (Doc *)doc_get(out, "spots");
    Doc *spot = doc_add_map(spots ? spots : doc_add_list(out, "spots"), NULL);
    doc_add_text(spot, "name", defs_text(judgement->self->defs, judgement->rule->name));
    if (judgement->winner)
        doc_add_point(spot, "at", judgement->winner->at);
    doc_add_int(spot, "steps", judgement->memo.steps);
    Doc *candidates = doc_add_list(spot, "candidates");
    for (const SpotPoint *point = judgement->points; point != judgement->points + judgement->count;
         point++) {
        Doc *item = doc_add_map(candidates, NULL);
        const char *cause = ruled_out_by(judgement, point->fate, point->check, out->arena);
        doc_add_point(item, "at", point->at);
        if (cause)
            doc_add_text(item, "ruled_out", cause);
        else
            doc_add_float(item, "score", point->score);
        if (point->fate == FATE_BEATEN)
            doc_add_bool(item, "partial", true);
    }
}

static void explain_point(SpotJudgement *judgement, const SpotPoint *point) {
    Mind *mind = &judgement->self->mind;
    Arena *arena = mind->trace->arena;
    const SpotRule *rule = judgement->rule;
    const char *terms = "";
    for (size_t i = 0; point->fate == FATE_PASSED && i < rule->checks.count; i++) {
        const SpotCheck *check = &rule->checks.items[i];
        float term = check->type == CHECK_TEST ? 0 : spot_term(judgement, point, check);
        if (term != 0)
            terms = arena_printf(arena, "%s%s %+.3g for %s", terms, *terms ? "," : ":", term,
                                 check->label ? check->label : expr_text(check->expr));
    }
    bool won = point == judgement->winner;
    trace_line(mind, 1, won ? TRACE_CHOSEN : TRACE_REJECTED, rule->where, "%s %s %.3g%s",
               value_words((Value){VALUE_POINT, cell_point(point->at)}, mind, arena),
               won ? (point == judgement->held ? "is held, with" : "wins, with")
               : point->fate == FATE_PASSED ? "scores"
                                            : "could score at most",
               point->score, terms);
}

static void explain_ruled_out(const SpotJudgement *judgement, SpotFate fate, uint32_t check) {
    Mind *mind = &judgement->self->mind;
    const SpotRule *rule = judgement->rule;
    uint32_t count = 0;
    for (uint32_t i = 0; i < judgement->count; i++)
        count += judgement->points[i].fate == fate &&
                 (fate != FATE_FAILED || judgement->points[i].check == check);
    const char *cause = count ? ruled_out_by(judgement, fate, check, mind->trace->arena) : NULL;
    if (cause)
        trace_line(mind, 1, TRACE_FAILED,
                   fate == FATE_FAILED ? expr_where(rule->checks.items[check].expr) : rule->where,
                   "%u ruled out by %s", count, cause);
}

static bool ranks_higher(const void *a, const void *b, const void *context) {
    const SpotPoint *first = a, *second = b;
    (void)context;
    return first->fate != second->fate ? first->fate == FATE_PASSED : first->score > second->score;
}

static void explain(SpotJudgement *judgement) {
    const SpotRule *rule = judgement->rule;
    trace_line(&judgement->self->mind, 0, TRACE_NOTE, rule->where,
               "for %s, as things stand, it finds %s among %u points, in %u steps",
               defs_text(judgement->self->defs, rule->name),
               judgement->winner ? "a place" : "no place", judgement->count, judgement->memo.steps);
    if (judgement->winner)
        explain_point(judgement, judgement->winner);
    SpotPoint rivals[RUNNERS_UP];
    size_t count = 0;
    for (const SpotPoint *point = judgement->points; point != judgement->points + judgement->count;
         point++)
        if (point != judgement->winner &&
            (point->fate == FATE_PASSED || point->fate == FATE_BEATEN))
            count = SORT_INSERT(rivals, count, RUNNERS_UP, point, ranks_higher, NULL);
    for (size_t i = 0; i < count; i++)
        explain_point(judgement, &rivals[i]);
    for (uint32_t check = 0; check < rule->checks.count; check++)
        explain_ruled_out(judgement, FATE_FAILED, check);
    for (SpotFate fate = 0; fate < FATES; fate++)
        if (fate != FATE_FAILED)
            explain_ruled_out(judgement, fate, 0);
}

void spot_report(SpotJudgement *judgement, Doc *out) {
    ASSERT(judgement->self->mind.rehearsing);
    if (out)
        add_to_inspect(judgement, out);
    else
        explain(judgement);
}
