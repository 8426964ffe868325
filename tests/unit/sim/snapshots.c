// Snapshots of every built-in world.
#include "session/rerun/compare.h"
#include "tests/unit/sim/each_world.h"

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
