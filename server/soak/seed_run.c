#include "soak/seed_run.h"

#include "session/rerun/verify.h"
#include "session/write/recorder.h"
#include "sim/state/ground.h"
#include "sim/state/runtime.h"
#include "soak/checks.h"
#include "soak/coverage.h"
#include "soak/failure.h"
#include "soak/hot_spots.h"
#include "soak/judge/expectations.h"
#include "soak/judge/measures.h"
#include "soak/report.h"
#include "soak/script/script.h"
#include "soak/start.h"

#include <string.h>

enum { PLACE_TRIES = 64 };
static const float BOT_RANGE_M = 40;

static float room_m(const World *world, Vec3 at) {
    float nearest_m = SIM_FAR;
    AGENT_EACH(slot, world)
        if (world->presences[slot].kind->body.type == BODY_CREATURE)
            nearest_m = maths_min(nearest_m, vec3_distance(at, world->presences[slot].at));
    return nearest_m;
}

// Somewhere that a creature of the world could walk to, and as far from them all as can be found.
static Vec3 bot_place(World *world, Random *random) {
    Vec3 best = point_none();
    for (int i = 0; i < PLACE_TRIES; i++) {
        Vec3 at = world_random_in(world->defs, random, level_bounds(world->defs->level));
        Self self = {0};
        if (world->order.count)
            self =
                world_self(world, world->order.items[random_below(random, sim_agent_count(world))]);
        self.mind.random = random;
        if (self.kind && self.kind->body.type == BODY_CREATURE)
            at = self_random_point(&self.beliefs, self.pose->at, BOT_RANGE_M);
        else if (point_is_set(best) || i < PLACE_TRIES / 2 ||
                 !space_floor(world->space, at, true, &at))
            continue;
        if (point_is_set(at) && (!point_is_set(best) || room_m(world, at) > room_m(world, best)))
            best = at;
    }
    return best;
}

// They come in as inputs, so that the session has them.
static bool spawn_bots(World *world, const SeedRunOptions *options, Arena *arena, Error *error) {
    Random random = random_stream(options->seed, UINT64_MAX);
    for (uint32_t i = 1; options->bot_kind && i <= options->bots; i++) {
        Vec3 at = bot_place(world, &random);
        if (!point_is_set(at))
            return error_set(error, "no floor was found for a bot to stand on");
        Doc *args = doc_new(arena, DOC_MAP);
        doc_add_text(args, "kind", options->bot_kind);
        doc_add_printf(args, "name", i > 1 ? "soak_bot_%u" : "soak_bot", i);
        doc_add_point(args, "at", at);
        if (sim_submit(world, (SimInput){0, "spawn", args}, doc_new(arena, DOC_MAP), error))
            return false;
    }
    return true;
}

static void count_events(const Doc *events, Doc *counts, Doc *deaths) {
    DOC_EACH(event, events) {
        const char *type = doc_text(doc_get(event, "type"), "");
        Doc *count = (Doc *)doc_get(counts, type);
        if (!count)
            count = doc_add_int(counts, arena_text(counts->arena, type), 0);
        count->number++;
        Vec3 at;
        if (strcmp(type, "death") == 0 && doc_point(doc_get(event, "at"), &at))
            hot_spots_add(deaths, at);
    }
}

static void add_measures(Measures *measures, const Scenario *scenario, Doc *map) {
    double *values = ARENA_NEW(map->arena, double, scenario->measures.count);
    measures_finish(measures, values);
    for (size_t i = 0; i < scenario->measures.count; i++)
        report_set_number(map, arena_text(map->arena, scenario->measures.items[i].name), values[i]);
}

static void run(World *world, Recorder *recorder, const SeedRunOptions *options, Doc *failures,
                Doc *result) {
    Doc *counts = doc_add_map(result, "events"), *deaths = doc_add_list(result, "deaths");
    Checks *checks = checks_new(options->ticks, failures, doc_add_list(result, "stuck"));
    Observer observer;
    observer_start(&observer, world);
    Script *script = script_new(world);
    Expectations *expectations =
        expectations_new(&observer, failures, doc_add_list(result, "misses"), options->strict);
    Measures *measures = measures_new(&observer);
    Coverage *coverage = coverage_new(options->defs);
    for (uint32_t done = 0; done < options->ticks; done++) {
        Error refusal;
        if (!script_play(script, &refusal))
            failure_add(failures, "script", world, HANDLE_NONE, "%s", refusal.message);
        if (options->tamper)
            options->tamper(world);
        sim_step(world);
        if (recorder)
            recorder_tick(recorder, world);
        count_events(sim_events(world), counts, deaths);
        checks_observe(checks, world);
        expectations_observe(expectations);
        measures_observe(measures);
        observer_end_tick(&observer);
        coverage_observe(coverage, world, sim_events(world));
    }
    expectations_finish(expectations, doc_add_list(result, "held"));
    add_measures(measures, scenario_of(options->defs), doc_add_map(result, "measures"));
    script_free(script);
    observer_free(&observer);
    doc_add(result, "coverage", coverage_doc(coverage, result->arena));
    doc_add_int(result, "ticks", sim_tick(world));
    doc_add_printf(result, "hash", "%016llx", (unsigned long long)sim_hash(world));
    checks_add_memory(checks, result);
    coverage_free(coverage);
    checks_free(checks);
}

void soak_verify(const char *path, Doc *failures) {
    Error error;
    Doc *verdict = doc_new(failures->arena, DOC_MAP);
    Session *session = session_open(path, &error);
    if (!session || !verify_session(session, 1, (LoadProgress){0}, verdict, &error)) {
        failure_add(failures, "replay", NULL, HANDLE_NONE, "%s", error.message);
    } else if (!doc_bool(doc_get(verdict, "same"), false)) {
        Doc *failure = failure_add(failures, "replay", NULL, HANDLE_NONE, "when run again, %s",
                                   doc_text(doc_get(verdict, "difference"), ""));
        doc_add(failure, "tick", doc_remove(verdict, "first_tick"));
        doc_add(failure, "agent", doc_remove(verdict, "agent"));
        doc_add(failure, "name", doc_remove(verdict, "name"));
    }
    session_close(session);
}

bool soak_run_seed(const SeedRunOptions *options, Doc *result, Error *error) {
    World *world = start_world(options->defs, options->bundle, options->seed, 1, error);
    if (!world)
        return false;
    RecorderOptions recording = {
        .path = options->session, .seed = options->seed, .origin = "soak", .wait = true};
    Recorder *recorder = NULL;
    bool ready =
        spawn_bots(world, options, result->arena, error) &&
        (!options->session || (recorder = recorder_new(&recording, world, options->bundle, error)));
    if (ready) {
        doc_add_int(result, "seed", (int64_t)options->seed);
        Doc *failures = doc_add_list(result, "failures");
        run(world, recorder, options, failures, result);
        // A recording that met its size limit is still verified as far as it goes.
        Error warning;
        if (!recorder_close(recorder, world, &warning))
            doc_add_text(result, "warning", warning.message);
        if (options->session)
            soak_verify(options->session, failures);
        doc_add_bool(result, "replayed", options->session != NULL);
    }
    sim_free(world);
    return ready;
}
