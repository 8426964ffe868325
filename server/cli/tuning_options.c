#include "cli/tuning_options.h"

#include "cli/seeds.h"
#include "features/expect/scenario.h"
#include "soak/report.h"

enum { MAX_SEEDS = 10000 };

// "60%" is 0.6.
static bool read_number(Arena *arena, const char *text, size_t length, double *number) {
    char *end, *own = arena_copy(arena, text, length);
    *number = strtod(own, &end);
    bool percent = end != own && *end == '%';
    *number /= percent ? 100 : 1;
    return end != own && !end[percent] && fabs(*number) < 1e12;
}

// "NAME=LOW..HIGH" or "NAME=VALUE". Returns the name, or NULL.
static const char *read_range(Arena *arena, const char *text, Interval *range) {
    const char *equals = strchr(text, '='), *dots = equals ? strstr(equals, "..") : NULL;
    if (!equals || equals == text)
        return NULL;
    const char *low = equals + 1, *high = dots ? dots + 2 : low;
    bool sound = read_number(arena, low, dots ? (size_t)(dots - low) : strlen(low), &range->low) &&
                 read_number(arena, high, strlen(high), &range->high) && range->low <= range->high;
    return sound ? arena_copy(arena, text, (size_t)(equals - text)) : NULL;
}

static bool add_number(Tuning *tuning, const char *text, Error *error) {
    TuneNumber number = {0};
    number.path = read_range(tuning->arena, text, &number.range);
    if (!number.path || number.range.high - number.range.low < 1e-6)
        return error_set(
            error, "--vary takes PATH=LOW..HIGH, such as kinds.wolf.params.bite=5..40, not '%s'",
            text);
    if (tuning->numbers.count == TUNE_MAX_NUMBERS)
        return error_set(error, "at most %d numbers can be varied", TUNE_MAX_NUMBERS);
    for (size_t i = 0; i < tuning->numbers.count; i++)
        if (text_same(tuning->numbers.items[i].path, number.path))
            return error_set(error, "%s is varied twice", number.path);
    LIST_PUSH_IN(tuning->arena, tuning->numbers, number);
    return true;
}

static bool add_aim(Tuning *tuning, const Scenario *scenario, const char *text, Error *error) {
    TuneAim aim = {0};
    Spelling name = {.typed = read_range(tuning->arena, text, &aim.wanted)};
    if (!name.typed)
        return error_set(
            error, "--aim takes NAME=VALUE or NAME=LOW..HIGH, such as won=0.6, not '%s'", text);
    for (; aim.measure < scenario->measures.count; aim.measure++) {
        if (text_same(scenario->measures.items[aim.measure].name, name.typed))
            break;
        spelling_offer(&name, scenario->measures.items[aim.measure].name);
    }
    if (aim.measure == scenario->measures.count)
        return error_set(error, "the world has no measure '%s'%s", name.typed,
                         spelling_hint(&name));
    for (size_t i = 0; i < tuning->aims.count; i++)
        if (tuning->aims.items[i].measure == aim.measure)
            return error_set(error, "%s has two aims", name.typed);
    LIST_PUSH_IN(tuning->arena, tuning->aims, aim);
    return true;
}

bool tuning_read_options(const Doc *args, const Defs *defs, Tuning *tuning, Error *error) {
    const Scenario *scenario = scenario_of(defs);
    *tuning =
        (Tuning){.arena = args->arena,
                 .measure_count = scenario->measures.count,
                 .fresh_seeds = (uint32_t)report_number(args, "confirm"),
                 .ticks = (uint32_t)doc_number(doc_get(args, "ticks"), scenario_ticks(defs, 9000)),
                 .steps = (uint32_t)report_number(args, "steps"),
                 .jobs = seeds_jobs(args),
                 .progress = {cli_progress}};
    if (!scenario->measures.count)
        return error_set(error, "the world has no `measures`, so there is nothing to tune for");
    if (scenario->start)
        return error_set(error, "the world starts from a session, so all its seeds run alike");
    DOC_EACH(text, doc_get(args, "vary"))
        if (!add_number(tuning, text->text, error))
            return false;
    DOC_EACH(text, doc_get(args, "aim"))
        if (!add_aim(tuning, scenario, text->text, error))
            return false;
    Share share = {0};
    if (!seeds_read(args->arena,
                    doc_text(doc_get(args, "seeds"), tuning->aims.count ? "1..12" : "1..30"), "1/1",
                    &share, error))
        return false;
    tuning->seeds = (SeedRange){share.seeds.items[0], (uint32_t)share.seeds.count};
    return (share.seeds.items[share.seeds.count - 1] - tuning->seeds.first < tuning->seeds.count &&
            tuning->seeds.count <= MAX_SEEDS) ||
           error_set(error, "--seeds must be one range, such as 1..20, of at most %d", MAX_SEEDS);
}
