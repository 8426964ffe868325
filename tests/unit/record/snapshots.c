// Snapshots of every built-in world.
#include "base/embedded.h"
#include "base/random.h"
#include "base/text.h"
#include "load/load.h"
#include "record/compare.h"
#include "sim/action.h"
#include "tests/unit/unit.h"

#include <stdlib.h>
#include <string.h>

extern const EmbeddedFile builtin_worlds[];

static void for_each_world(void (*check)(World *world, const char *name)) {
    int count = 0;
    for (const EmbeddedFile *file = builtin_worlds; file->name; file++) {
        if (!text_ends_with(file->name, "/world.yaml"))
            continue;
        Arena arena = {0};
        Report report = {0};
        const char *name = arena_copy(&arena, file->name, strcspn(file->name, "/"));
        Bundle *bundle = bundle_open_world(name, NULL);
        const Defs *defs = bundle ? load_world(bundle, NULL, &report) : NULL;
        World *world = defs ? sim_new(defs, 5, 1, NULL) : NULL;
        if (world) // a build without meshes lacks one
            check(world, name);
        count += world != NULL;
        sim_free(world);
        if (defs)
            defs_release(defs);
        bundle_free(bundle);
        report_free(&report);
        arena_free(&arena);
    }
    ck_assert_int_ge(count, 2);
}

static void run(World *world, int ticks) {
    while (ticks--)
        sim_step(world);
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return !size || memcmp(a, b, size) == 0;
}

static bool same_span(Span a, Span b) {
    return a.size == b.size && same_bytes(a.data, b.data, a.size);
}

// A restored world's scene is made afresh, so this also proves the original's updates.
static void expect_same_scene(World *world, World *twin, const char *name) {
    const Scene *a = sim_scene(world), *b = sim_scene(twin);
    Arena arena = {0};
    bool same = a->count == b->count && same_span(a->director, b->director);
    for (uint32_t i = 0; same && i < a->count; i++) {
        const SceneAgent *x = &a->agents[i], *y = &b->agents[i];
        same = !compare_agents(&arena, x, y) && same_span(x->status, y->status) &&
               same_span(x->decision, y->decision) && x->path_count == y->path_count &&
               same_bytes(x->path_cm, y->path_cm, x->path_count * sizeof *x->path_cm);
    }
    arena_free(&arena);
    ck_assert_msg(same, "%s: the scenes differ at tick %u", name, sim_tick(world));
}

static void check_restoring(World *world, const char *name) {
    for (int round = 0; round < 12; round++) {
        Bytes snapshot = {0}, again = {0};
        sim_snapshot(world, &snapshot);
        Error error = {""};
        World *twin = sim_restore(sim_defs(world), bytes_span(&snapshot), 1, &error);
        ck_assert_msg(twin, "%s: %s", name, error.message);
        sim_snapshot(twin, &again);
        ck_assert_msg(same_span(bytes_span(&snapshot), bytes_span(&again)), "%s", name);
        // Tracing must change nothing either.
        const Scene *scene = sim_scene(twin);
        sim_watch(twin, scene->agents[scene->count * (uint32_t)round / 12].id);
        for (int step = 0; step < 41; step++) {
            expect_same_scene(world, twin, name);
            sim_step(world);
            sim_step(twin);
            ck_assert_msg(
                sim_hash(world) == sim_hash(twin) && doc_equal(sim_events(world), sim_events(twin)),
                "%s differs at tick %u, %d after the restore", name, sim_tick(world), step + 1);
        }
        sim_free(twin);
        bytes_free(&snapshot);
        bytes_free(&again);
    }
}

TEST(a_restored_world_keeps_step_with_the_original) {
    for_each_world(check_restoring);
}

static bool restores(World *world) {
    Bytes snapshot = {0};
    sim_snapshot(world, &snapshot);
    World *restored = sim_restore(sim_defs(world), bytes_span(&snapshot), 1, NULL);
    bool restored_any = restored != NULL;
    sim_free(restored);
    bytes_free(&snapshot);
    return restored_any;
}

static void check_arguments(World *world, const char *name) {
    Act *act = NULL;
    for (int tick = 0; tick < 600 || (!act && tick < 900); tick++) {
        sim_step(world);
        act = NULL;
        AGENT_EACH(slot, world) {
            ck_assert_msg(action_args_are_sound(world->defs, &world->acts[slot]), "%s", name);
            act = world->acts[slot].action ? &world->acts[slot] : act;
        }
    }
    ck_assert_msg(act && restores(world), "%s", name);
    const Act sound = *act;
    act->arg_types[0] = sound.arg_types[0] == VALUE_BOOL ? VALUE_SYMBOL : VALUE_BOOL;
    ck_assert_msg(!restores(world), "%s", name);
    *act = sound;
    act->arg_types[0] = VALUE_NONE;
    act->arg_ids[0] = 249;
    ck_assert_msg(!restores(world), "%s", name);
}

TEST(a_running_actions_arguments_must_fit_its_parameters) {
    for_each_world(check_arguments);
}

// What is accepted must then run, show itself and be explained without a fault for ASan to find.
static void check_damage(World *world, const char *name) {
    const char *rounds = getenv("DAMAGE_ROUNDS");
    Random random = 9;
    Bytes snapshot = {0}, damaged = {0};
    int refused = 0;
    run(world, 150);
    sim_snapshot(world, &snapshot);
    for (long round = rounds ? strtol(rounds, NULL, 10) : 30; round > 0; round--) {
        damaged.size = 0;
        bytes_add(&damaged, snapshot.data, snapshot.size);
        for (uint32_t i = random_below(&random, 24) + 1; i > 0; i--) {
            uint8_t *byte = &damaged.data[random_below(&random, (uint32_t)damaged.size)];
            *byte = i % 2 ? (uint8_t)random_next(&random) : *byte ^ 1 << random_below(&random, 8);
        }
        damaged.size -= round % 10 ? 0 : random_below(&random, (uint32_t)damaged.size);
        World *restored = sim_restore(sim_defs(world), bytes_span(&damaged), 1, NULL);
        refused += !restored;
        for (int step = 0; restored && step < 7; step++) {
            sim_scene(restored);
            sim_step(restored);
        }
        const Scene *scene = restored ? sim_scene(restored) : NULL;
        for (uint32_t i = 0; scene && i < scene->count; i++) {
            Arena arena = {0};
            Doc *args = doc_new(&arena, DOC_MAP);
            doc_add_int(args, "id", scene->agents[i].id);
            sim_explain(restored, args, doc_new(&arena, DOC_MAP), NULL);
            sim_query(restored, "inspect", args, doc_new(&arena, DOC_MAP), NULL);
            arena_free(&arena);
        }
        sim_free(restored);
    }
    ck_assert_msg(refused >= 3, "%s", name);
    bytes_free(&snapshot);
    bytes_free(&damaged);
}

TEST(a_damaged_snapshot_is_refused_or_runs_safely) {
    for_each_world(check_damage);
}

#ifdef __SANITIZE_ADDRESS__
static size_t allocations;

// NOLINTNEXTLINE(bugprone-reserved-identifier): ASan calls it by this name.
void __sanitizer_malloc_hook(const volatile void *memory, size_t size);
void __sanitizer_malloc_hook(const volatile void *memory, size_t size) {
    (void)memory, (void)size;
    allocations++;
}

// NOLINTNEXTLINE(bugprone-reserved-identifier): ASan has it by this name.
size_t __sanitizer_get_current_allocated_bytes(void);

// Lists and arenas grow when a tick is the busiest yet, and keep what they gain. That becomes rare;
// and a tick that allocates only to free again is a fault, however rare.
static void check_allocations(World *world, const char *name) {
    ck_assert_uint_gt(allocations, 0);
    run(world, 300);
    // A door that moves on a mesh has its tile carved again, which is no steady tick.
    Arena arena = {0};
    const Doc *level = doc_get(defs_describe(sim_defs(world), &arena), "level");
    bool mesh = strcmp(doc_text(doc_get(level, "type"), ""), "mesh") == 0;
    arena_free(&arena);
    int growing = 0, churning = 0;
    for (int step = 0; step < 600; step++) {
        size_t before = allocations, held = __sanitizer_get_current_allocated_bytes();
        sim_step(world);
        if (mesh && doc_first(sim_events(world)))
            continue;
        growing += allocations != before;
        churning += allocations != before && __sanitizer_get_current_allocated_bytes() <= held;
    }
    ck_assert_msg(!churning && growing <= 30,
                  "%s: of 600 ticks, %d allocated, %d of them for nothing", name, growing,
                  churning);
}

TEST(a_steady_tick_does_not_allocate) {
    for_each_world(check_allocations);
}
#endif
