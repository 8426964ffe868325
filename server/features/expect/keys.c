// The keys of a world's `expect`, which soak judges. They do not affect the simulation.
#include "features/expect/compile.h"
#include "load/section.h"

typedef struct {
    const char *name, *event, *kind, *agent;
    const Doc *with, *always, *never, *eventually, *rate;
    int32_t at_least, at_most;
} ExpectKeys;

static const Key expect_keys[] = {
    KEY(ExpectKeys, name, "name", KEY_TEXT, "What reports call it."),
    KEY(ExpectKeys, event, "event", KEY_TEXT, "A type of event to count."),
    KEY(ExpectKeys, with, "with", KEY_NAMED,
        "Count only the events whose fields have these values."),
    KEY(ExpectKeys, at_least, "at_least", KEY_INT, "The fewest that a run may have.", .most = 1e9),
    KEY(ExpectKeys, at_most, "at_most", KEY_INT, "The most that a run may have.", .most = 1e9),
    KEY(ExpectKeys, always, "always", KEY_EXPR, "It must hold after every tick."),
    KEY(ExpectKeys, never, "never", KEY_EXPR, "It must hold after no tick."),
    KEY(ExpectKeys, eventually, "eventually", KEY_EXPR, "It must hold after some tick."),
    KEY(ExpectKeys, kind, "kind", KEY_TEXT, "It is about the agents of this kind."),
    KEY(ExpectKeys, agent, "agent", KEY_TEXT, "It is about the agent with this name."),
    KEY(ExpectKeys, rate, "rate", KEY_LIST,
        "[least, most]: the share of seeds, from 0 to 1, in which it must hold. By default, all."),
    {0},
};

static const Key section_keys[] = {
    {"expect", KEY_LIST,
     .doc = "What `menace soak` requires of a run. It does not affect the simulation.",
     .keys = expect_keys},
    {0},
};

static bool is_rate(const Doc *rate) {
    double least = doc_number(doc_at(rate, 0), -1), most = doc_number(doc_at(rate, 1), -1);
    return rate->count == 2 && least >= 0 && least <= most && most <= 1;
}

static void check_entry(WorldLoad *load, const Doc *doc) {
    ExpectKeys entry = {.at_least = -1, .at_most = -1};
    if (!keys_read(load->loader, doc, expect_keys, "an entry of 'expect'", &entry))
        return;
    Report *report = load->loader->report;
    bool bounded = entry.at_least >= 0 || entry.at_most >= 0;
    if (!!entry.event + !!entry.always + !!entry.never + !!entry.eventually != 1)
        report_error(report, doc->where, "give one of 'event', 'always', 'never' and 'eventually'");
    else if (entry.event && !bounded)
        report_error(report, doc->where, "say how many with 'at_least' or 'at_most'");
    else if (!entry.event && (bounded || entry.with))
        report_error(report, doc->where, "'at_least', 'at_most' and 'with' go with 'event'");
    else if (entry.at_most >= 0 && entry.at_least > entry.at_most)
        report_error(report, doc->where, "'at_least' is more than 'at_most'");
    if (entry.event && entry.kind)
        load_kind_named(load, doc_get(doc, "kind"));
    if (entry.rate && !is_rate(entry.rate))
        report_error(report, entry.rate->where, "'rate' must be like [0.4, 0.7], within 0 and 1");
}

static void finish(WorldLoad *load) {
    assertions_compile(load);
    DOC_EACH(entry, doc_is(load->defs->expect, DOC_LIST) ? load->defs->expect : NULL)
        check_entry(load, entry);
}

const LoadSection expect_section = {.world_keys = section_keys, .finish = finish};
