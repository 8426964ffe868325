// The entries of `measures`.
#include "features/expect/compile.h"

typedef struct {
    const Doc *subjects[MEASURE_COUNT + 1], *since, *until;
    const char *kind, *agent;
} Entry;

const Key measure_keys[] = {
    KEY(Entry, subjects[MEASURE_VALUE], "value", KEY_EXPR,
        "Measures an expression at the end. True is 1, so that its mean is a share."),
    KEY(Entry, subjects[MEASURE_FIRST], "first", KEY_ANY,
        "Measures the seconds until an event comes or an expression holds. A run in which it never "
        "does has no value.",
        .keys = condition_keys),
    KEY(Entry, subjects[MEASURE_WHILE], "while", KEY_EXPR,
        "Measures the seconds for which an expression holds."),
    KEY(Entry, subjects[MEASURE_COUNT], "count", KEY_ANY,
        "Measures how often an event comes, or an expression comes to hold.",
        .keys = condition_keys),
    KEY(Entry, since, "since", KEY_ANY,
        "An event or an expression at which measuring begins. By default, the start.",
        .keys = condition_keys),
    KEY(Entry, until, "until", KEY_ANY,
        "An event or an expression at which measuring ends. By default, the end of the run.",
        .keys = condition_keys),
    KEY(Entry, kind, "kind", KEY_TEXT,
        "What is measured is about the agents of this kind. A `value` is their mean."),
    KEY(Entry, agent, "agent", KEY_TEXT, "What is measured is about the agent with this name."),
    {0},
};

void measure_compile(WorldLoad *load, Scenario *scenario, const Doc *doc) {
    Entry entry = {0};
    if (doc->type == DOC_NIL || !keys_read(load->loader, doc, measure_keys, "a measure", &entry))
        return;
    Measure measure = {doc->key};
    int given = 0;
    for (MeasureSort sort = 0; sort <= MEASURE_COUNT; sort++) {
        given += entry.subjects[sort] != NULL;
        measure.sort = entry.subjects[sort] ? sort : measure.sort;
    }
    if (given != 1) {
        report_error(load->loader->report, doc->where,
                     "give one of 'value', 'first', 'while' and 'count'");
        return;
    }
    measure.subject = condition_compile(load, scenario, entry.subjects[measure.sort], doc,
                                        measure.sort == MEASURE_VALUE ? VALUE_NUMBER : VALUE_BOOL);
    if (entry.since)
        measure.since = condition_compile(load, scenario, entry.since, NULL, VALUE_BOOL);
    if (entry.until)
        measure.until = condition_compile(load, scenario, entry.until, NULL, VALUE_BOOL);
    LIST_PUSH_IN(load->loader->arena, scenario->measures, measure);
}
