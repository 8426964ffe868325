// The director does not leak: it tells only areas, and a stalker knows only what it has sensed.
#include "base/doc_json.h"
#include "load/load.h"
#include "tests/unit/unit.h"

#include <string.h>

enum { TICKS = 3600, MAX_JOBS = 200, STALKER = 1 };

// The player's room is sealed, and too far off for any sense.
static const char WORLD[] = "format: 1\n"
                            "level:\n"
                            "  legend: {V: vent, L: locker, i: {place: interest}}\n"
                            "  rows:\n"
                            "    - '####################################################'\n"
                            "    - '#V......#......i#......L#################..........#'\n"
                            "    - '#.......#.......#.......#################..........#'\n"
                            "    - '#...i...................#################..........#'\n"
                            "    - '#.......#.......#...i...#################..........#'\n"
                            "    - '#.......#L......#......V#################..........#'\n"
                            "    - '####################################################'\n"
                            "director: {tuning: {front: 30, back: 15}}\n"
                            "spawn: [{kind: alien, at: [2.5, 3.5]}]\n";

typedef struct {
    Arena arena;
    const Defs *defs;
    const Doc *jobs[MAX_JOBS];
    size_t job_count;
} Trial;

static void submit(Trial *trial, World *world, const char *method, const char *json) {
    Error error;
    Doc *args =
        doc_from_json(&trial->arena, (Span){(const uint8_t *)json, strlen(json)}, "", &error);
    SimResult result =
        sim_submit(world, (SimInput){1, method, args}, doc_new(&trial->arena, DOC_MAP), &error);
    ck_assert_msg(result == SIM_OK, "%s: %s", method, error.message);
}

static void keep_hash(void *context, uint32_t id, uint64_t hash) {
    if (id == STALKER)
        *(uint64_t *)context = hash;
}

// The jobs that the director gives when there is no player to be near.
static void collect_jobs(Trial *trial) {
    World *world = sim_new(trial->defs, 7, 1, NULL);
    for (int tick = 0; tick < TICKS; tick++) {
        sim_step(world);
        DOC_EACH(event, sim_events(world))
            if (strcmp(doc_get(event, "type")->text, "job") == 0 && trial->job_count < MAX_JOBS)
                trial->jobs[trial->job_count++] = doc_copy(&trial->arena, event);
    }
    sim_free(world);
}

// Gives those jobs again, with a player that starts at `at` and may walk about. Fills in the
// stalker's hash at each tick.
static void replay_jobs(Trial *trial, const char *at, bool restless, uint64_t hashes[TICKS]) {
    World *world = sim_new(trial->defs, 7, 1, NULL);
    submit(trial, world, "direct", "{\"enabled\": false}");
    submit(
        trial, world, "spawn",
        arena_printf(&trial->arena, "{\"kind\": \"player\", \"name\": \"you\", \"at\": %s}", at));
    for (size_t tick = 0, next = 0; tick < TICKS; tick++) {
        const Doc *job = next < trial->job_count ? trial->jobs[next] : NULL;
        if (job && doc_get(job, "tick")->number <= (double)tick + 1) {
            submit(trial, world, "job",
                   arena_printf(&trial->arena, "{\"id\": %d, \"task\": \"%s\", \"area\": %.0f}",
                                STALKER, doc_get(job, "task")->text, doc_get(job, "area")->number));
            next++;
        }
        if (restless && tick % 40 == 0)
            submit(trial, world, "move",
                   arena_printf(&trial->arena, "{\"name\": \"you\", \"velocity\": [%d, 0]}",
                                tick % 80 ? 1 : -1));
        sim_step(world);
        sim_hash_agents(world, keep_hash, &hashes[tick]);
    }
    sim_free(world);
}

TEST(with_its_jobs_fixed_an_unsensed_player_changes_nothing_in_the_stalker) {
    static uint64_t still[TICKS], moved[TICKS], sensed[TICKS];
    Report report = {0};
    Bundle *bundle = bundle_from_text(WORLD);
    Trial trial = {.defs = load_world(bundle, NULL, &report)};
    ck_assert_msg(trial.defs, "%s", report.notes[0].text.message);
    collect_jobs(&trial);
    ck_assert_uint_ge(trial.job_count, 6);
    replay_jobs(&trial, "[42.5, 1.5]", false, still);
    replay_jobs(&trial, "[48.5, 4.5]", true, moved);
    ck_assert_mem_eq(still, moved, sizeof still);
    // The same comparison does tell a player who can be sensed.
    replay_jobs(&trial, "[12.5, 3.5]", false, sensed);
    ck_assert_mem_ne(still, sensed, sizeof still);
    defs_release(trial.defs);
    bundle_free(bundle);
    report_free(&report);
    arena_free(&trial.arena);
}
