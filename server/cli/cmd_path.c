// menace path: one path through a level, or the lengths of a Moving AI scenario's.
#include "cli/cli.h"
#include "cli/scenario.h"
#include "import/import.h"
#include "sim/state/world.h"

#include <string.h>

enum { MOST_CORNERS = 1 << 20 };

static const Option options[] = {
    {"scen", OPTION_TEXT, "FILE", "A Moving AI scenario: print each row's shortest length."},
    {"from", OPTION_TEXT, "X,Y[,Z]", "Where one path starts, in metres."},
    {"to", OPTION_TEXT, "X,Y[,Z]", "Where it should end."},
    {"radius", OPTION_NUMBER, "METRES", "The radius of the body that walks it.", "0.35", 0, 100},
    {"kind", OPTION_TEXT, "KIND", "In a world: go by this kind's size, links and costs."},
    {"json", OPTION_FLAG, NULL, "Print one JSON document."},
    {0},
};

typedef struct {
    const Doc *args;
    const Space *space;
    SpaceSearch *search;
    bool json;
} Job;

static int run_scenario(const Job *job, const char *file) {
    const GridPlan *plan = grid_plan(space_level(job->space));
    if (!plan) {
        return cli_fail("--scen needs a grid level; on a mesh, use --from and --to");
    }
    Trips trips = {0};
    Error error;
    if (!scenario_read(job->args->arena, file, plan, &trips, &error)) {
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
    const char *text = typed + strspn(typed, " \t");
    char *rest;
    float values[3] = {0};
    int count = 0;
    for (text += *text == '['; count < 3; count++, text = rest + strspn(rest, ", ")) {
        values[count] = strtof(text, &rest);
        if (rest == text || !(fabsf(values[count]) < 1e9f)) {
            break;
        }
    }
    text += *text == ']';
    if (count < 2 || text[strspn(text, " \t")]) {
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
    DOC_EACH(link, doc_get(result, "links")) {
        doc_point(doc_get(link, "from"), &at);
        cli_print("a %s starts at %.2f %.2f %.2f\n", doc_text(doc_get(link, "how"), ""), at.x, at.y,
                  at.z);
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

// Asks the world as it starts, as a client's `path` would.
static int run_for_kind(const Doc *args) {
    const Defs *defs = cli_load_world(args, doc_text(doc_get(args, "LEVEL"), ""), 0, NULL);
    if (!defs) {
        return EXIT_BAD_INPUT;
    }
    Error error;
    World *world = sim_new(defs, 1, 1, &error);
    Job job = {args, world ? world->space : NULL};
    Vec3 from, to;
    int status = world ? EXIT_BAD_INPUT : cli_fail("%s", error.message);
    if (world && read_point(&job, "from", &from) && read_point(&job, "to", &to)) {
        Doc *call = doc_new(args->arena, DOC_MAP), *result = doc_new(args->arena, DOC_MAP);
        doc_add_point(call, "from", from);
        doc_add_point(call, "to", to);
        doc_add_copy(call, "kind", doc_get(args, "kind"));
        if (sim_query(world, "path", call, result, &error) == SIM_OK) {
            (doc_bool(doc_get(args, "json"), false) ? cli_print_json : print_path)(result);
            status = doc_bool(doc_get(result, "reached"), false) ? EXIT_FINE : EXIT_DOES_NOT_HOLD;
        } else {
            cli_fail("%s", error.message);
        }
    }
    sim_free(world);
    defs_release(defs);
    return status;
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
    if (doc_get(args, "kind")) {
        return ends ? run_for_kind(args) : cli_fail("--kind goes with --from and --to");
    }
    LevelRequest request = {doc_text(doc_get(args, "LEVEL"), ""), .progress = {cli_progress},
                            .overrides = doc_get(args, "set")};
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
    .details = "LEVEL is a level file or a world; without --kind, only its fixed geometry counts.\n"
               "--scen prints each\n"
               "row's length in cells, before smoothing. --from and --to print the smoothed path\n"
               "that a body would walk. The status is 1 if a goal cannot be reached.",
    .options = options,
    .loads_world = true,
    .run = run,
};
