// menace path: one path through a level, or the lengths of a Moving AI scenario's.
#include "base/file.h"
#include "base/list.h"
#include "base/text.h"
#include "cli/cli.h"
#include "load/level.h"
#include "space/grid.h"

#include <stdio.h>
#include <string.h>

enum { MOST_SCENARIO_BYTES = 64 << 20, MOST_CORNERS = 1 << 20 };

static const Option options[] = {
    {"scen", OPTION_TEXT, "FILE", "A Moving AI scenario: print each row's shortest length."},
    {"from", OPTION_TEXT, "X,Y[,Z]", "Where one path starts, in metres."},
    {"to", OPTION_TEXT, "X,Y[,Z]", "Where it should end."},
    {"radius", OPTION_NUMBER, "METRES", "The radius of the body that walks it.", "0.35", 0, 100},
    {"json", OPTION_FLAG, NULL, "Print one JSON document."},
    {0},
};

typedef struct {
    const Doc *args;
    const Space *space;
    SpaceSearch *search;
    bool json;
} Job;

typedef struct {
    Vec3 from, to;
} Trip;
typedef LIST(Trip) Trips;

static char *skip_blanks(char *text) {
    return text + strspn(text, " \t");
}

// Cuts the last word off a line. A row is read from its end, since a map's name may hold spaces.
static char *take_last_word(const char *line, char **end) {
    while (*end > line && strchr(" \t", (*end)[-1])) {
        --*end;
    }
    **end = '\0';
    while (*end > line && !strchr(" \t", (*end)[-1])) {
        --*end;
    }
    return *end;
}

enum { ROW_WIDTH, ROW_HEIGHT, ROW_FROM_X, ROW_FROM_Y, ROW_TO_X, ROW_TO_Y, ROW_LENGTH, ROW_NUMBERS };

static bool read_numbers(char *line, Where where, double *numbers, int *columns, Error *error) {
    static const char *const names[] = {"width",  "height", "start x", "start y",
                                        "goal x", "goal y", "length"};
    char *end = line + strlen(line), *words[ROW_NUMBERS], *rest;
    for (int i = ROW_NUMBERS; i-- > 0;) {
        words[i] = take_last_word(line, &end);
    }
    if (skip_blanks(line) >= end) {
        return error_at(error, where,
                        "a row must hold a bucket, a map, its width and height, "
                        "the start's x and y, the goal's x and y, and a length");
    }
    for (int i = 0; i < ROW_NUMBERS; i++) {
        where.column = columns[i] = (int)(words[i] - line) + 1;
        numbers[i] = strtod(words[i], &rest);
        if (*rest || (i != ROW_LENGTH && numbers[i] != floor(numbers[i]))) {
            return error_at(error, where, "the %s must be a%s number, not '%.40s'", names[i],
                            i == ROW_LENGTH ? "" : " whole", words[i]);
        }
    }
    return true;
}

static bool read_row(char *line, Where where, const GridPlan *plan, Trip *trip, Error *error) {
    double numbers[ROW_NUMBERS] = {0};
    int columns[ROW_NUMBERS] = {0};
    if (!read_numbers(line, where, numbers, columns, error)) {
        return false;
    }
    if (numbers[ROW_WIDTH] != plan->width || numbers[ROW_HEIGHT] != plan->height) {
        where.column = columns[ROW_WIDTH];
        return error_at(error, where,
                        "this row is for a map of %g by %g cells, but the level is %d by %d",
                        numbers[ROW_WIDTH], numbers[ROW_HEIGHT], plan->width, plan->height);
    }
    for (int i = ROW_FROM_X; i <= ROW_TO_X; i += 2) {
        const char *name = i == ROW_FROM_X ? "start" : "goal";
        double x = numbers[i], y = numbers[i + 1];
        where.column = columns[i];
        if (x < 0 || x >= plan->width || y < 0 || y >= plan->height) {
            return error_at(error, where, "the %s (%g, %g) is outside the level", name, x, y);
        }
        if (i == ROW_FROM_X && plan->cells[(int)y * plan->width + (int)x] != GRID_FLOOR) {
            return error_at(error, where, "the start (%g, %g) is inside a wall", x, y);
        }
        *(i == ROW_FROM_X ? &trip->from : &trip->to) =
            (Vec3){(float)(x + plan->first_column + 0.5) * plan->cell_m,
                   (float)(y + plan->first_row + 0.5) * plan->cell_m, 0};
    }
    return true;
}

static bool is_version_line(const char *line) {
    char word[sizeof "version"] = {0};
    snprintf(word, sizeof word, "%.7s", line);
    return text_same(word, "version");
}

static bool read_scenario(Arena *arena, const char *file, const GridPlan *plan, Trips *trips,
                          Error *error) {
    Span bytes;
    if (!file_read(arena, file, MOST_SCENARIO_BYTES, &bytes, error)) {
        return false;
    }
    char *next = text_decode(arena, bytes, file, error);
    if (!next) {
        return false;
    }
    for (Where where = {file, 1, 1}; *next; where.line++) {
        char *line = next, *end = line + strcspn(line, "\n");
        next = end + (*end != '\0');
        *end = '\0';
        if (*skip_blanks(line) && !is_version_line(skip_blanks(line))) {
            Trip trip = {0};
            if (!read_row(line, where, plan, &trip, error)) {
                return false;
            }
            LIST_PUSH_IN(arena, *trips, trip);
        }
    }
    return trips->count || error_at(error, (Where){file, 1, 1}, "the scenario has no rows");
}

static int run_scenario(const Job *job, const char *file) {
    const GridPlan *plan = grid_plan(space_level(job->space));
    if (!plan) {
        return cli_fail("--scen needs a grid level; on a mesh, use --from and --to");
    }
    Trips trips = {0};
    Error error;
    if (!read_scenario(job->args->arena, file, plan, &trips, &error)) {
        return cli_fail("%s", error.message);
    }
    Doc *result = doc_new(job->args->arena, DOC_MAP), *lengths = doc_add_list(result, "lengths");
    int status = EXIT_FINE;
    for (size_t i = 0; i < trips.count; i++) {
        double length =
            grid_octile_length(job->space, job->search, trips.items[i].from, trips.items[i].to);
        status = length < 0 ? EXIT_DOES_NOT_HOLD : status;
        if (job->json) {
            length < 0 ? doc_add_nil(lengths, NULL) : doc_add_float(lengths, NULL, length);
        } else {
            length < 0 ? cli_print("none\n") : cli_print("%.8f\n", length);
        }
    }
    if (job->json) {
        cli_print_json(result);
    }
    return status;
}

// Reads "1,2", "1, 2, 3" or "[1, 2]". Without a height, it means the lowest floor there.
static bool read_point(const Job *job, const char *option, Vec3 *point) {
    const char *typed = doc_text(doc_get(job->args, option), "");
    char *text = skip_blanks(arena_text(job->args->arena, typed)), *rest;
    float values[3] = {0};
    int count = 0;
    for (text += *text == '['; count < 3; count++, text = rest + strspn(rest, ", ")) {
        values[count] = strtof(text, &rest);
        if (rest == text || !(fabsf(values[count]) < 1e9f)) {
            break;
        }
    }
    if (count < 2 || *skip_blanks(text + (*text == ']'))) {
        cli_fail("--%s must be a point such as 3.5,12, not '%s'", option, typed);
        return false;
    }
    Vec3 floor = *point = (Vec3){values[0], values[1], values[2]};
    *point = space_floor(job->space, *point, count == 2, &floor) ? floor : *point;
    return true;
}

static void print_path(const Doc *result) {
    Vec3 at = {0};
    cli_print("%s: %.2f m\n",
              doc_bool(doc_get(result, "reached"), false)
                  ? "reaches the goal"
                  : "the goal cannot be reached; this ends at the nearest point that can",
              doc_number(doc_get(result, "length"), 0));
    DOC_EACH(point, doc_get(result, "points")) {
        doc_point(point, &at);
        cli_print("%.2f %.2f %.2f\n", at.x, at.y, at.z);
    }
}

static int run_one(const Job *job) {
    SpaceRoute route = {.radius_m = (float)doc_number(doc_get(job->args, "radius"), 0)};
    if (!read_point(job, "from", &route.from) || !read_point(job, "to", &route.to)) {
        return EXIT_BAD_INPUT;
    }
    Doc *result = doc_new(job->args->arena, DOC_MAP), *points = doc_add_list(result, "points");
    doc_add_point(points, NULL, route.from);
    SpacePath path;
    double length_m = 0;
    do {
        space_path(job->space, job->search, &route, &path);
        if (path.status == SPACE_PATH_BAD_START) {
            return cli_fail("the start [%g, %g] is inside a wall, or off the floor", route.from.x,
                            route.from.y);
        }
        for (uint32_t i = 0; i < path.count; i++) {
            length_m += vec3_distance(route.from, path.corners[i]);
            doc_add_point(points, NULL, route.from = path.corners[i]);
        }
    } while (path.cut && points->count < MOST_CORNERS);
    bool reached = path.status == SPACE_PATH_FOUND && !path.cut;
    doc_add_bool(result, "reached", reached);
    doc_add_float(result, "length", round(length_m * 1000) / 1000);
    (job->json ? cli_print_json : print_path)(result);
    return reached ? EXIT_FINE : EXIT_DOES_NOT_HOLD;
}

static int run_on(const Doc *args, const Level *level) {
    const char *scenario = doc_text(doc_get(args, "scen"), NULL);
    Space *space = space_new(level);
    Job job = {args, space, space_search_new(space), doc_bool(doc_get(args, "json"), false)};
    int status = scenario ? run_scenario(&job, scenario) : run_one(&job);
    space_search_free(job.search);
    space_free(space);
    return status;
}

static int run(const Doc *args) {
    int ends = (doc_get(args, "from") != NULL) + (doc_get(args, "to") != NULL);
    if (ends != (doc_get(args, "scen") ? 0 : 2)) {
        return cli_fail("give either --scen, or both --from and --to");
    }
    LevelRequest request = {doc_text(doc_get(args, "LEVEL"), ""), .progress = {cli_progress}};
    Report report = {0};
    Bundle *bundle = NULL;
    LoadedLevel loaded = {0};
    bool opened = level_open(&request, args->arena, &report, &bundle, &loaded);
    cli_print_report(&report, bundle);
    report_free(&report);
    int status = opened ? run_on(args, loaded.level) : EXIT_BAD_INPUT;
    level_free(loaded.level);
    if (bundle) {
        bundle_free(bundle);
    }
    return status;
}

const Command cmd_path = {
    .name = "path",
    .operands = "LEVEL",
    .summary = "Find shortest paths through a level.",
    .details =
        "LEVEL is a level file or a world; only its fixed geometry counts. --scen prints each\n"
        "row's length in cells, before smoothing. --from and --to print the smoothed path\n"
        "that a body would walk. The status is 1 if a goal cannot be reached.",
    .options = options,
    .run = run,
};
