// A world's `script`, `expect`, `measures` and `test`.
#include "base/sort.h"
#include "features/expect/compile.h"
#include "features/features.h"
#include "load/world/parts.h"

enum { MAX_EXPECTATIONS = 10000, MAX_MEASURES = 100 };

static const Key call_keys[] = {
    KEY(ScriptCall, time_s, "time", KEY_NUMBER, "Seconds from the start of the run.",
        .fallback = "0", .most = 1e6),
    KEY(ScriptCall, method, "call", KEY_TEXT,
        "A method of the protocol that changes the world, or `walk`.", .required = true),
    KEY(ScriptCall, args, "args", KEY_ANY,
        "The call's arguments. An agent's name may stand for its id. `walk` takes `name`, `route` "
        "and `gait`."),
    KEY(ScriptCall, optional, "optional", KEY_BOOL, "The run does not fail if it is refused."),
    KEY(ScriptCall, client, "client", KEY_INT,
        "For a call that `menace capture` took from a session: who made it.", .most = 2e9),
    {0},
};

static const Key test_keys[] = {
    KEY(Scenario, seconds, "seconds", KEY_NUMBER,
        "The length of a run in `test`, `soak` and `tune`.", .least = 0.001, .most = 1e6),
    KEY(Scenario, seeds, "seeds", KEY_INT, "How many seeds `menace test` runs.", .least = 1,
        .most = 100000),
    KEY(Scenario, start, "start", KEY_ANY,
        "A session file. Runs of `test` and `soak` start from its last tick."),
    {0},
};

static const Key section_keys[] = {
    PART("script", KEY_LIST, "Calls that `run`, `soak`, `test` and `tune` make, as a client would.",
         .keys = call_keys),
    PART("expect", KEY_LIST, "What `menace test` and `menace soak` require of a run.",
         .keys = expectation_keys),
    PART("measures", KEY_NAMED, "Numbers that `menace soak` reports, and `menace tune` aims at.",
         .keys = measure_keys),
    PART("test", KEY_STRUCT, "How the world is run as a test.", .keys = test_keys),
    {0},
};

static bool earlier(const void *a, const void *b, const void *context) {
    (void)context;
    return ((const ScriptCall *)a)->time_s < ((const ScriptCall *)b)->time_s;
}

static void load_script(WorldLoad *load, Scenario *scenario) {
    DOC_EACH(doc, load_part(load->world, "script", DOC_LIST)) {
        ScriptCall call = {doc, .recorded = doc_get(doc, "client") != NULL};
        if (!keys_read(load->loader, doc, call_keys, "an entry of 'script'", &call) || !call.method)
            continue;
        if (call.args && call.args->type != DOC_MAP)
            report_error(load->loader->report, call.args->where, "'args' must be a map, not %s",
                         doc_type_name(call.args));
        else
            LIST_PUSH_IN(load->loader->arena, scenario->script, call);
    }
    SORT(scenario->script.items, scenario->script.count, earlier, NULL);
}

static const Doc *limited(WorldLoad *load, const char *key, DocType type, uint32_t most) {
    const Doc *part = load_part(load->world, key, type);
    if (!part || part->count <= most)
        return part;
    report_error(load->loader->report, part->where, "'%s' may have at most %u entries", key, most);
    return NULL;
}

static void finish(WorldLoad *load) {
    Scenario *scenario = ARENA_NEW(load->loader->arena, Scenario, 1);
    load->defs->features[FEATURE_expect] = scenario;
    scenario->agent_names = doc_new(load->loader->arena, DOC_LIST);
    scenario->kinds = load->loader->kinds;
    scenario->expects = doc_get(load->world, "expect") != NULL;
    keys_read(load->loader, doc_get(load->world, "test"), test_keys, "`test`", scenario);
    if (scenario->start && scenario->start->type != DOC_TEXT)
        report_error(load->loader->report, scenario->start->where, "'start' must name a file");
    load_script(load, scenario);
    if (!load->defs->kind_count)
        return;
    DOC_EACH(entry, limited(load, "expect", DOC_LIST, MAX_EXPECTATIONS))
        expectation_compile(load, scenario, entry);
    DOC_EACH(entry, limited(load, "measures", DOC_MAP, MAX_MEASURES))
        measure_compile(load, scenario, entry);
}

const LoadSection expect_section = {.world_keys = section_keys, .finish = finish};
