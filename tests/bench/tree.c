// A tree's tick: 1,000 trees, each a
// reactive fallback of 20 sequences of 3 conditions and an action, with 82 of 101 nodes visited.
#include "mind/tree/tree.h"
#include "load/brains.h"
#include "load/load.h"
#include "platform/disk.h"
#include "sim/defs/defs.h"
#include "tests/bench/bench.h"

#include <string.h>

enum { AGENTS = 1000, BRANCHES = 20, TICKS = 50, ROUNDS = 21 };

static Status start(Mind *mind, const ActionDef *action, const Value *args, Ticket *ticket) {
    (void)mind, (void)action, (void)args;
    *ticket = 1;
    return STATUS_SUCCESS;
}

// Every sequence but the last fails at its third condition.
static void write_tree(Bundle *bundle, const char *healthy) {
    Bytes xml = {0};
    bytes_printf(&xml, "<root><BehaviorTree><ReactiveFallback>");
    for (int branch = 1; branch <= BRANCHES; branch++)
        bytes_printf(&xml,
                     "<Sequence><ScriptCondition code='awake'/><ScriptCondition code='%s'/>"
                     "<ScriptCondition code='need &lt; %d'/><Act/></Sequence>",
                     healthy, branch);
    bytes_printf(&xml, "</ReactiveFallback></BehaviorTree></root>");
    bundle_add(bundle, "tree.xml", bytes_span(&xml));
    bytes_free(&xml);
}

static double tick_ns(const Tree *tree, Mind *mind, uint8_t *rows, size_t stride) {
    double began = bench_cpu_s();
    for (int tick = 0; tick < TICKS; tick++) {
        for (size_t agent = 0; agent < AGENTS; agent++) {
            mind->row = rows + agent * stride;
            if (tree_tick(tree, mind) != TREE_SUCCESS)
                abort();
        }
    }
    return (bench_cpu_s() - began) * 1e9 / (TICKS * AGENTS);
}

// The median nanoseconds for a tick, with `healthy` as each second condition.
static double measure(const char *healthy, uint32_t *bytes) {
    static const ActionDef act = {"act", .lasts = true};
    static const ActionDef *const actions[] = {&act};
    static const MindHost host = {start};
    Arena arena = {0};
    Report report = {0};
    Layout layout = {&arena};
    Loader loader = {bundle_new("tree.xml"), &arena, &arena, names_new(), &report};
    Scope scope = {&arena, loader.names, &report, &layout, .actions = actions, .action_count = 1};
    scope_declare(&scope, "awake", (Value){VALUE_BOOL, {.truth = true}}, false, (Where){0});
    scope_declare(&scope, "health", (Value){VALUE_NUMBER, {.number = 9}}, false, (Where){0});
    scope_declare(&scope, "need", (Value){VALUE_NUMBER, {.number = BRANCHES - 1}}, false,
                  (Where){0});
    write_tree(loader.bundle, healthy);
    Brain brain;
    if (!tree_load(&loader, &scope, doc_add_text(doc_new(&arena, DOC_LIST), NULL, "tree.xml"),
                   &brain))
        abort();
    const Tree *tree = brain.def;
    size_t stride = (layout.size + 7) & ~7u;
    uint8_t *rows = ARENA_NEW(&arena, uint8_t, stride * AGENTS);
    for (size_t agent = 0; agent < AGENTS; agent++)
        memcpy(rows + agent * stride, layout.defaults, layout.size);
    Mind mind = {&host, loader.names, .now = 1, .rate_hz = 30};
    double samples[ROUNDS];
    for (int round = 0; round < ROUNDS; round++)
        samples[round] = tick_ns(tree, &mind, rows, stride);
    *bytes = tree->bytes;
    names_free(loader.names);
    bundle_free(loader.bundle);
    arena_free(&arena);
    return bench_quantile(samples, ROUNDS, 0.5);
}

BENCH(tree_ticks) {
    uint32_t bytes;
    double plain = measure("health > 0", &bytes), mixed = measure("health * 2 > need - 5", &bytes);
    bench_note("ns for a tree tick", plain, "each condition is one comparison");
    bench_note("the same", mixed, "with arithmetic in a third of the conditions");
    bench_at_most("tree state, bytes for each agent", bytes, 512, "for 101 nodes");
}

BENCH(tree_state_of_the_largest_standard_tree) {
    Report report = {0};
    Bundle *bundle = bundle_open_world("station", NULL);
    const Defs *defs = load_world(bundle, NULL, &report);
    const Tree *tree = defs_kind(defs, "alien", NULL)->brains[0].def;
    bench_at_most("the alien's tree state, bytes", tree->bytes, 512, "for %u nodes", tree->count);
    defs_release(defs);
    bundle_free(bundle);
    report_free(&report);
}
