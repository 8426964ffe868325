// menace plan: solves one planning problem.
#include "base/doc_json.h"
#include "base/text.h"
#include "cli/cli.h"
#include "load/plan/puzzle.h"
#include "load/yaml.h"
#include "platform/file.h"

enum { MAX_FILE_BYTES = 16 << 20, MAX_LENGTH = 1 << 16 };

static const Option options[] = {
    {"json", OPTION_FLAG, NULL, "Print {plan, cost} as JSON."},
    {"max-steps", OPTION_INT, "N", "Give up after this many steps.", "5000000", 1, 1e9},
    {"memory", OPTION_INT, "MB", "Give up if the search needs more than this.", "512", 1, 2047},
    {0},
};

// JSON is read as YAML too, where that gives the same, since only then do its values know their
// lines.
static const Doc *read_problem(Loader *loader, const char *path) {
    Error error;
    Span bytes;
    if (!file_read(loader->arena, path, MAX_FILE_BYTES, &bytes, &error)) {
        report_add(loader->report, &error);
        return NULL;
    }
    if (text_ends_with(path, ".yaml") || text_ends_with(path, ".yml"))
        return yaml_read(loader->arena, bytes, path, loader->report);
    const Doc *json = doc_from_json(loader->arena, bytes, path, &error);
    if (!json) {
        report_add(loader->report, &error);
        return NULL;
    }
    Report ignored = {0};
    const Doc *placed = yaml_read(loader->arena, bytes, path, &ignored);
    report_free(&ignored);
    return placed && doc_equal(placed, json) ? placed : json;
}

static void print_json(const Puzzle *puzzle, const uint16_t *actions, PlanResult result) {
    Doc *out = doc_new(puzzle->domain.arena, DOC_MAP);
    if (result.status == PLAN_FOUND) {
        Doc *plan = doc_add_list(out, "plan");
        for (uint32_t i = 0; i < result.length; i++)
            doc_add_text(plan, NULL, puzzle->action_names.items[actions[i]]);
        doc_add_float(out, "cost", result.cost);
    } else {
        doc_add_nil(out, "plan");
        doc_add_nil(out, "cost");
    }
    cli_print_json(out);
}

static void print_words(const Puzzle *puzzle, const uint16_t *actions, PlanResult result) {
    if (result.status != PLAN_FOUND) {
        cli_print("no plan reaches the goal\n");
        return;
    }
    for (uint32_t i = 0; i < result.length; i++)
        cli_print("%u. %s, cost %.12g\n", i + 1, puzzle->action_names.items[actions[i]],
                  puzzle->costs.items[actions[i]]);
    cli_print("%s %.12g\n", result.length ? "total cost" : "the goal already holds: cost",
              result.cost);
}

static int solve(Puzzle *puzzle, const Doc *args) {
    PlanRoom room = {.memory_size = (size_t)doc_number(doc_get(args, "memory"), 0) << 20,
                     .max_steps = (uint32_t)doc_number(doc_get(args, "max-steps"), 0),
                     .actions = ARENA_NEW(args->arena, uint16_t, MAX_LENGTH),
                     .max_actions = MAX_LENGTH};
    room.memory = memory_resize(NULL, room.memory_size, 1);
    PlanProblem problem = puzzle_problem(puzzle);
    PlanResult result = plan_search(&problem, &room, ARENA_NEW(args->arena, PlanSurvey, 1));
    free(room.memory);
    if (result.status == PLAN_TOO_LONG)
        return cli_fail("the cheapest plan has more than %d actions", MAX_LENGTH);
    if (result.status == PLAN_GAVE_UP)
        return cli_fail("gave up after %u steps, with no answer either way; raise --%s",
                        result.steps, result.steps > room.max_steps ? "max-steps" : "memory");
    if (doc_bool(doc_get(args, "json"), false))
        print_json(puzzle, room.actions, result);
    else
        print_words(puzzle, room.actions, result);
    return result.status == PLAN_FOUND ? EXIT_FINE : EXIT_DOES_NOT_HOLD;
}

static int run(const Doc *args) {
    Report report = {0};
    Loader loader = {
        .arena = args->arena, .scratch = args->arena, .names = names_new(), .report = &report};
    const Doc *doc = read_problem(&loader, doc_text(doc_get(args, "FILE"), ""));
    Puzzle puzzle;
    int status = doc && puzzle_load(&loader, doc, &puzzle) ? solve(&puzzle, args) : EXIT_BAD_INPUT;
    cli_print_report(&report, NULL);
    report_free(&report);
    names_free(loader.names);
    return status;
}

const Command cmd_plan = {
    .name = "plan",
    .operands = "FILE",
    .summary = "Find the cheapest plan for one planning problem.",
    .details = "FILE is JSON or YAML: {start, goal, actions: {NAME: {cost, needs, gives}}}. Each "
               "of start,\n"
               "goal, needs and gives maps facts to true, false or a word. A fact that start does "
               "not name\n"
               "is false. The status is 1 if there is no plan.",
    .options = options,
    .run = run,
};
