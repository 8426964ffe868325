// The planner on 100 problems whose cheapest plans are known.
#include "base/doc_json.h"
#include "load/plan/puzzle.h"
#include "platform/file.h"
#include "tests/bench/bench.h"

enum { ROUNDS = 21, MEMORY_BYTES = 320 << 10, MAX_STEPS = 2000, MAX_LENGTH = 24 };

static Puzzle *load_puzzles(Loader *loader, const Doc *file) {
    const Doc *problems = doc_get(file, "problems");
    Puzzle *puzzles = ARENA_NEW(loader->arena, Puzzle, problems->count), *next = puzzles;
    DOC_EACH(problem, problems) {
        Doc *whole = doc_copy(loader->arena, problem);
        doc_remove(whole, "cost");
        doc_add_copy(whole, "actions", doc_get(file, "actions"));
        if (!puzzle_load(loader, whole, next++))
            return NULL;
    }
    return puzzles;
}

// With the memory and steps that an agent's search has.
static void measure(Puzzle *puzzles, const Doc *problems, Arena *arena) {
    uint16_t actions[MAX_LENGTH];
    PlanRoom room = {arena_alloc(arena, MEMORY_BYTES), MEMORY_BYTES, MAX_STEPS, actions,
                     MAX_LENGTH};
    PlanSurvey *survey = ARENA_NEW(arena, PlanSurvey, 1);
    double samples_us[ROUNDS];
    uint32_t cheapest = 0;
    for (int round = 0; round < ROUNDS; round++) {
        Puzzle *puzzle = puzzles;
        cheapest = 0;
        double start_s = bench_cpu_s();
        DOC_EACH(expected, problems) {
            PlanProblem problem = puzzle_problem(puzzle++);
            PlanResult result = plan_search(&problem, &room, survey);
            cheapest += result.status == PLAN_FOUND &&
                        result.cost == doc_number(doc_get(expected, "cost"), -1);
        }
        samples_us[round] = (bench_cpu_s() - start_s) * 1e6 / problems->count;
    }
    double median_us = bench_quantile(samples_us, ROUNDS, 0.5);
    bench_at_least("plans that are the cheapest", cheapest, problems->count,
                   "40 actions, 32 facts");
    bench_note("us for a plan", median_us, "%.1f to %.1f", samples_us[0], samples_us[ROUNDS - 1]);
}

BENCH(plan) {
    const char *path = bench_shared_file("plans/timing.json");
    if (!path)
        return;
    Arena arena = {0};
    Report report = {0};
    Loader loader = {.arena = &arena, .scratch = &arena, .names = names_new(), .report = &report};
    Span bytes;
    const Doc *file = file_read(&arena, path, 1 << 24, &bytes, NULL)
                          ? doc_from_json(&arena, bytes, path, NULL)
                          : NULL;
    Puzzle *puzzles = doc_get(file, "problems") ? load_puzzles(&loader, file) : NULL;
    if (puzzles)
        measure(puzzles, doc_get(file, "problems"), &arena);
    else
        bench_at_least("plans that are the cheapest", 0, 1, "%s cannot be read", path);
    names_free(loader.names);
    report_free(&report);
    arena_free(&arena);
}
