// What designers write: YAML, JSON, worlds, kinds, expressions, trees and planning problems.
#include "base/doc_json.h"
#include "load/plan/puzzle.h"
#include "load/tree/dry_run.h"
#include "load/yaml.h"
#include "tests/fuzz/fuzz.h"

static void seed_yaml(void) {
    fuzz_seed_text("a: &x [1, 2.5, true, ~, 'q', \"\\n\"]\nb: *x\nc: |\n  text\n<<: {d: 0x10}\n");
    fuzz_seed_builtin("world.yaml");
}

FUZZ(yaml, seed_yaml) {
    Report report = {0};
    const Doc *doc = yaml_read(arena, input, "a.yaml", &report);
    FUZZ_EXPECT(doc || report.errors);
    report_free(&report);
}

static void seed_json(void) {
    fuzz_seed_text("{\"a\": [1, -2.5e3, true, null], \"b\": {\"c\": \"\\u00e9\\n\"}}");
    fuzz_seed((Span){(const uint8_t *)"\xff\xfe[\0\x31\0]\0", 8});
}

FUZZ(json, seed_json) {
    const Doc *doc = doc_from_json(arena, input, "a.json", NULL);
    Bytes again = {0};
    if (doc) {
        doc_to_json(doc, &again);
        FUZZ_EXPECT(doc_from_json(arena, bytes_span(&again), "b.json", NULL));
    }
    bytes_free(&again);
}

// Loads a world, with `input` beside it as `name`, and runs it if it is small.
static void run_world(const char *text, const char *name, Span input, Arena *arena) {
    Bundle *bundle = bundle_new("world.yaml");
    bundle_add(bundle, "world.yaml", fuzz_span(text));
    bundle_add(bundle, name, input);
    fuzz_add_builtins(
        bundle,
        arena_printf(arena, "%s %s", text, (char *)arena_copy(arena, input.data, input.size)),
        arena);
    Report report = {0};
    const Defs *defs = load_world(bundle, NULL, &report);
    FUZZ_EXPECT(defs || report.errors);
    World *world = defs ? sim_new(defs, 1, 1, NULL) : NULL;
    if (world && sim_agent_count(world) < 100)
        fuzz_exercise(world, 12, arena);
    sim_free(world);
    if (defs)
        defs_release(defs);
    report_free(&report);
    bundle_free(bundle);
}

static void seed_world(void) {
    fuzz_seed_text(fuzz_world_text);
    fuzz_seed_builtin("world.yaml");
}

FUZZ(world, seed_world) {
    run_world("", "world.yaml", input, arena);
}

#define ROOM \
    "format: 1\nlevel: {rows: ['........', '...#....', '........']}\n" \
    "spawn: [{kind: subject, at: [1, 1]}, {kind: deer, at: [5, 2.5]}]\n"

static void seed_kind(void) {
    fuzz_seed_builtin(".yaml");
}

// State machines and planners are parts of kinds.
FUZZ(kind, seed_kind) {
    run_world(ROOM, "kinds/subject.yaml", input, arena);
}

static void seed_expression(void) {
    fuzz_seed_text("n > 1 and not flag or mood == 'calm' ? 1 : 0");
    fuzz_seed_text("n += max(1, -2.5) * (3 / 0); spot = random_point(at, 5); flag := n % 2 != 0");
    fuzz_seed_text("enemy && enemy.distance < 3 || distance(spot, toward(enemy, n)) >= 0x10");
}

FUZZ(expression, seed_expression) {
    Bytes quoted = {0};
    doc_to_json(
        doc_add_text(doc_new(arena, DOC_LIST), NULL, arena_copy(arena, input.data, input.size)),
        &quoted);
    static const char *const uses[] = {"{execute: {set: %s}, repeat: true}",
                                       "{transitions: {a: %s}}"};
    for (int i = 0; i < 2; i++) {
        const char *kind = arena_printf(
            arena,
            "extends: human\nblackboard: {n: 2, flag: false, mood: calm, spot: {type: point}}\n"
            "senses: {eyes: {type: sight, cones: [{angle: 360, range: 9}]}}\n"
            "targets: {enemy: {when: it.seen}}\nmachines: {m: {states: {a: %s}}}\n",
            arena_printf(arena, uses[i], bytes_text(&quoted)));
        run_world(ROOM, "kinds/subject.yaml", fuzz_span(kind), arena);
    }
    bytes_free(&quoted);
}

static void seed_tree(void) {
    fuzz_seed_builtin(".xml");
    fuzz_seed_text(
        "<root BTCPP_format='4'><BehaviorTree ID='M'><ReactiveFallback><Sequence><A/>"
        "<Script code='x := 1'/><ScriptCondition code='x < 2 && true'/></Sequence>"
        "<Parallel success_count='1'><B/><Repeat num_cycles='2'><A/></Repeat></Parallel>"
        "<Timeout msec='90'><SubTree ID='S' p='{x}'/></Timeout></ReactiveFallback></BehaviorTree>"
        "<BehaviorTree ID='S'><Inverter><B _skipIf='p == 1'/></Inverter></BehaviorTree></root>");
}

FUZZ(tree, seed_tree) {
    Loader loader = fuzz_loader(arena, "a.xml", input);
    TreeFiles files = {0};
    Doc *leaves = doc_new(arena, DOC_MAP);
    doc_add_text(leaves, "A", "RSFRS");
    doc_add_text(leaves, "B", "FRRSF");
    DryRun run = {.leaves = leaves, .rate_hz = 30, .explain = true};
    if (tree_files_read(&loader, bundle_get(loader.bundle, "a.xml", NULL), &files)) {
        const char *first = files.trees.count ? tree_attribute(files.trees.items[0], "ID") : NULL;
        run.main =
            first && !files.main ? doc_add_text(doc_new(arena, DOC_LIST), NULL, first) : NULL;
        tree_dry_run(&loader, &files, &run, doc_new(arena, DOC_LIST));
    }
    fuzz_loader_free(&loader);
}

static void seed_bound_tree(void) {
    fuzz_seed_text(
        "<root BTCPP_format='4' main_tree_to_execute='M'>"
        "<BehaviorTree ID='M'><ReactiveFallback><Sequence>"
        "<ScriptCondition code='health &lt; 5'/><Wait seconds='0.1'/></Sequence>"
        "<Timeout msec='200'><SubTree ID='S' where='{home}'/></Timeout></ReactiveFallback>"
        "</BehaviorTree><BehaviorTree ID='S'><Parallel success_count='1'><GoTo to='{where}'/>"
        "<Wander radius='3' gait='run'/></Parallel></BehaviorTree></root>");
}

FUZZ(bound_tree, seed_bound_tree) {
    run_world(ROOM "kinds: {subject: {extends: human, tree: a.xml}}\n", "a.xml", input, arena);
}

static void seed_plan(void) {
    fuzz_seed_text("start: {armed: false, at: home}\ngoal: {dead: true}\nactions:\n"
                   "  arm: {cost: 2, needs: {at: home}, gives: {armed: true}}\n"
                   "  go: {gives: {at: field}}\n"
                   "  fire: {cost: 1.5, needs: {armed: true, at: field}, gives: {dead: true}}\n");
}

FUZZ(plan, seed_plan) {
    Loader loader = fuzz_loader(arena, "a.yaml", input);
    const Doc *doc = yaml_read(arena, input, "a.yaml", loader.report);
    Puzzle puzzle;
    if (doc && puzzle_load(&loader, doc, &puzzle)) {
        uint16_t actions[16];
        PlanRoom room = {.memory = arena_alloc(arena, 1 << 16),
                         .memory_size = 1 << 16,
                         .max_steps = 2000,
                         .actions = actions,
                         .max_actions = COUNT_OF(actions)};
        PlanProblem problem = puzzle_problem(&puzzle);
        plan_search(&problem, &room, ARENA_NEW(arena, PlanSurvey, 1));
    }
    fuzz_loader_free(&loader);
}
