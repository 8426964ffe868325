#include "soak/judge/expectations.h"

#include "soak/failure.h"

typedef struct {
    const Expectation *entry;
    Observed *observed; // one for each of its conditions
    size_t count; // of its events, of the responses that have come, or of the steps of an order
    bool judged, settled, broken;
    uint32_t waiting_since; // for a response: the tick of the oldest `after` with no `then`; or 0
    uint32_t waiting_agent;
} Judgement;

struct Expectations {
    const Observer *observer;
    Doc *failures, *misses;
    bool must_judge;
    LIST(Judgement) all;
};

static const char *entry_words(Arena *arena, const Expectation *entry) {
    const Doc *name = doc_get(entry->doc, "name");
    return name ? name->text : scenario_words(arena, entry->doc, "rate");
}

void expectations_describe(const Defs *defs, Doc *list) {
    const Scenario *scenario = scenario_of(defs);
    for (size_t i = 0; i < scenario->expectations.count; i++) {
        const Expectation *entry = &scenario->expectations.items[i];
        Doc *item = doc_add_map(list, NULL);
        doc_add_text(item, "text", entry_words(list->arena, entry));
        doc_add_printf(item, "place", "%s:%d", entry->doc->where.file, entry->doc->where.line);
        if (entry->rate)
            doc_add_copy(item, "rate", entry->rate);
    }
}

Expectations *expectations_new(const Observer *observer, Doc *failures, Doc *misses,
                               bool must_judge) {
    Expectations *expectations = memory_new(1, sizeof *expectations);
    *expectations = (Expectations){observer, failures, misses, must_judge};
    const Scenario *scenario = scenario_of(observer->world->defs);
    for (size_t i = 0; i < scenario->expectations.count; i++) {
        const Expectation *entry = &scenario->expectations.items[i];
        Observed *observed = memory_new(entry->conditions.count, sizeof *observed);
        for (size_t j = 0; j < entry->conditions.count; j++)
            observed[j].condition = entry->conditions.items[j];
        LIST_PUSH(expectations->all, (Judgement){entry, observed});
    }
    return expectations;
}

static void add_failure(Expectations *expectations, const Judgement *it, uint32_t agent,
                        const char *how) {
    Arena *arena = expectations->failures->arena;
    const World *world = expectations->observer->world;
    failure_add(it->entry->rate ? expectations->misses : expectations->failures,
                arena_printf(arena, "expect %zu", (size_t)(it - expectations->all.items) + 1),
                world, world_find(world, agent), "%s (%s)", entry_words(arena, it->entry), how);
}

static void fail(Expectations *expectations, Judgement *it, uint32_t agent, const char *how) {
    it->judged = it->settled = it->broken = true;
    add_failure(expectations, it, agent, how);
}

static void observe_count(Expectations *expectations, Judgement *it) {
    for (size_t i = 0; i < it->observed->occurrences.count && !it->settled; i++)
        if (++it->count > (size_t)it->entry->at_most && it->entry->at_most >= 0)
            fail(expectations, it, it->observed->occurrences.items[i].agent,
                 "this is one too many");
    it->judged |= it->observed->judged;
}

static void observe_expression(Expectations *expectations, Judgement *it) {
    ExpectationSort sort = it->entry->sort;
    ConditionFinding finding;
    it->settled = condition_find(expectations->observer->world, it->observed->condition,
                                 sort != EXPECT_ALWAYS, &finding);
    it->judged |= finding.judged;
    if (it->settled && sort != EXPECT_EVENTUALLY)
        fail(expectations, it, finding.agent, *finding.values ? finding.values : "not so");
}

// Whether it has come about in this tick, later than the event at `*index`, which then moves to it.
static bool comes_after(const Observed *observed, int32_t *index) {
    for (size_t i = 0; !observed->holding && i < observed->occurrences.count; i++) {
        if (observed->occurrences.items[i].index > *index) {
            *index = observed->occurrences.items[i].index;
            return true;
        }
    }
    return observed->holding;
}

static void note_response(Judgement *it) {
    it->waiting_since = 0;
    it->judged = true;
    it->settled = it->entry->once;
}

static void observe_response(Expectations *expectations, Judgement *it) {
    const World *world = expectations->observer->world;
    const Observed *after = &it->observed[0], *then = &it->observed[1];
    if (it->waiting_since && observed_now(then))
        note_response(it);
    for (size_t i = 0; i < after->occurrences.count && !it->waiting_since && !it->settled; i++) {
        int32_t index = after->occurrences.items[i].index;
        it->waiting_since = world->tick;
        it->waiting_agent = after->occurrences.items[i].agent;
        if (comes_after(then, &index))
            note_response(it);
    }
    if (it->waiting_since && it->entry->within_s >= 0 &&
        world->tick - it->waiting_since >= (uint32_t)defs_ticks(world->defs, it->entry->within_s))
        fail(expectations, it, it->waiting_agent,
             arena_printf(expectations->failures->arena,
                          "`after` came at tick %u, and `then` did not follow in time",
                          it->waiting_since));
}

static void observe_order(Judgement *it) {
    int32_t index = OBSERVED_ANYWHERE;
    while (it->count < it->entry->conditions.count && comes_after(&it->observed[it->count], &index))
        it->count++;
    it->settled = it->judged = it->count == it->entry->conditions.count;
}

void expectations_observe(Expectations *expectations) {
    for (size_t i = 0; i < expectations->all.count; i++) {
        Judgement *it = &expectations->all.items[i];
        ExpectationSort sort = it->entry->sort;
        if (it->settled)
            continue;
        if (sort == EXPECT_ALWAYS || sort == EXPECT_NEVER || sort == EXPECT_EVENTUALLY) {
            observe_expression(expectations, it);
            continue;
        }
        for (size_t j = 0; j < it->entry->conditions.count; j++)
            observer_look(expectations->observer, &it->observed[j]);
        if (sort == EXPECT_COUNT)
            observe_count(expectations, it);
        else if (sort == EXPECT_RESPONSE)
            observe_response(expectations, it);
        else
            observe_order(it);
    }
}

// The agent to look at, when what should have happened to it has not.
static uint32_t subject_of(const World *world, const Condition *condition) {
    return condition->agent ? world_id(world, world_find_named(world, condition->agent->text)) : 0;
}

static void conclude(Expectations *expectations, Judgement *it) {
    const Expectation *entry = it->entry;
    Arena *arena = expectations->failures->arena;
    const Condition *awaited = entry->conditions.items[entry->sort == EXPECT_ORDER ? it->count : 0];
    uint32_t agent = subject_of(expectations->observer->world, awaited);
    if (entry->sort == EXPECT_EVENTUALLY)
        fail(expectations, it, agent, it->judged ? "it never did" : "it is about nobody");
    else if (entry->sort == EXPECT_COUNT && (int64_t)it->count < entry->at_least)
        fail(expectations, it, agent, arena_printf(arena, "there were %zu", it->count));
    else if (entry->sort == EXPECT_ORDER)
        fail(expectations, it, agent,
             arena_printf(arena, "step %zu, %s, never came%s", it->count + 1,
                          scenario_words(arena, awaited->doc, NULL),
                          it->count ? " after the one before" : ""));
    else if (it->waiting_since && entry->within_s < 0)
        fail(expectations, it, it->waiting_agent,
             arena_printf(arena, "`after` came at tick %u, and `then` never followed",
                          it->waiting_since));
    else if (!it->judged && expectations->must_judge)
        add_failure(expectations, it, agent,
                    it->waiting_since                ? "never judged: the run ended too soon"
                    : entry->sort == EXPECT_RESPONSE ? "never judged: `after` never came"
                                                     : "never judged: it is about nobody");
}

void expectations_finish(Expectations *expectations, Doc *held) {
    for (size_t i = 0; i < expectations->all.count; i++) {
        Judgement *it = &expectations->all.items[i];
        if (!it->settled)
            conclude(expectations, it);
        if (it->judged)
            doc_add_bool(held, NULL, !it->broken);
        else
            doc_add_nil(held, NULL);
        for (size_t j = 0; j < it->entry->conditions.count; j++)
            LIST_FREE(it->observed[j].occurrences);
        free(it->observed);
    }
    LIST_FREE(expectations->all);
    free(expectations);
}
