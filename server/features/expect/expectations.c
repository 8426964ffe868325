// The entries of `expect`.
#include "features/expect/compile.h"

enum { MAX_ORDER = 100 };

typedef struct {
    Expectation it;
    const char *name, *event, *kind, *agent;
    const Doc *with, *always, *never, *eventually, *after, *then, *order;
} Entry;

const Key expectation_keys[] = {
    KEY(Entry, name, "name", KEY_TEXT, "What reports call the expectation."),
    KEY(Entry, event, "event", KEY_TEXT, "A type of event to count."),
    KEY(Entry, with, "with", KEY_NAMED, "Count only the events whose fields have these values."),
    KEY(Entry, it.at_least, "at_least", KEY_INT, "The fewest such events that a run may have.",
        .most = 1e9),
    KEY(Entry, it.at_most, "at_most", KEY_INT, "The most such events that a run may have.",
        .most = 1e9),
    KEY(Entry, always, "always", KEY_EXPR, "It must hold after every tick."),
    KEY(Entry, never, "never", KEY_EXPR, "It must hold after no tick."),
    KEY(Entry, eventually, "eventually", KEY_EXPR, "It must hold after some tick."),
    KEY(Entry, after, "after", KEY_ANY, "An event or an expression that `then` must follow.",
        .keys = condition_keys),
    KEY(Entry, then, "then", KEY_ANY, "An event or an expression that must follow each `after`.",
        .keys = condition_keys),
    KEY(Entry, it.within_s, "within", KEY_NUMBER,
        "The seconds from `after` to `then`. By default, the rest of the run.", .most = 1e6),
    KEY(Entry, it.once, "once", KEY_BOOL, "Only the first `after` needs its `then`."),
    KEY(Entry, order, "order", KEY_LIST,
        "Events or expressions that must all come, each after the one before.",
        .keys = condition_keys),
    KEY(Entry, kind, "kind", KEY_TEXT, "It is about the agents of this kind."),
    KEY(Entry, agent, "agent", KEY_TEXT, "It is about the agent with this name."),
    KEY(Entry, it.rate, "rate", KEY_LIST,
        "[least, most]: the share of seeds, from 0 to 1, in which it must hold. By default, all."),
    {0},
};

static bool is_rate(const Doc *rate) {
    double least = doc_number(doc_at(rate, 0), -1), most = doc_number(doc_at(rate, 1), -1);
    return rate->count == 2 && least >= 0 && least <= most && most <= 1;
}

static const char *mistake(const Entry *entry) {
    const Expectation *it = &entry->it;
    bool bounded = it->at_least >= 0 || it->at_most >= 0;
    if (!entry->after != !entry->then)
        return "'after' and 'then' go together";
    if (!!entry->event + !!entry->always + !!entry->never + !!entry->eventually + !!entry->after +
            !!entry->order !=
        1)
        return "give one of 'event', 'always', 'never', 'eventually', 'after' and 'order'";
    if (entry->event && !bounded)
        return "say how many with 'at_least' or 'at_most'";
    if (!entry->event && (bounded || entry->with))
        return "'at_least', 'at_most' and 'with' go with 'event'";
    if (it->at_most >= 0 && it->at_least > it->at_most)
        return "'at_least' is more than 'at_most'";
    if (!entry->after && (it->within_s >= 0 || it->once))
        return "'within' and 'once' go with 'after' and 'then'";
    if (entry->order && (entry->order->count < 2 || entry->order->count > MAX_ORDER))
        return "'order' must list from 2 to 100 things";
    return it->rate && !is_rate(it->rate) ? "'rate' must be like [0.4, 0.7], within 0 and 1" : NULL;
}

static void add(WorldLoad *load, Scenario *scenario, Expectation *it, ExpectationSort sort,
                const Doc *doc) {
    if (!doc)
        return;
    it->sort = sort;
    const Condition *condition = sort == EXPECT_COUNT
                                     ? condition_of_event(load, scenario, it->doc)
                                     : condition_compile(load, scenario, doc, it->doc, VALUE_BOOL);
    LIST_PUSH_IN(load->loader->arena, it->conditions, condition);
}

void expectation_compile(WorldLoad *load, Scenario *scenario, const Doc *doc) {
    Entry entry = {.it = {.doc = doc, .at_least = -1, .at_most = -1, .within_s = -1}};
    if (!keys_read(load->loader, doc, expectation_keys, "an entry of 'expect'", &entry))
        return;
    if (mistake(&entry)) {
        report_error(load->loader->report, doc->where, "%s", mistake(&entry));
        return;
    }
    add(load, scenario, &entry.it, EXPECT_COUNT, doc_get(doc, "event"));
    add(load, scenario, &entry.it, EXPECT_ALWAYS, entry.always);
    add(load, scenario, &entry.it, EXPECT_NEVER, entry.never);
    add(load, scenario, &entry.it, EXPECT_EVENTUALLY, entry.eventually);
    add(load, scenario, &entry.it, EXPECT_RESPONSE, entry.after);
    add(load, scenario, &entry.it, EXPECT_RESPONSE, entry.then);
    DOC_EACH(step, entry.order)
        add(load, scenario, &entry.it, EXPECT_ORDER, step);
    LIST_PUSH_IN(load->loader->arena, scenario->expectations, entry.it);
}
