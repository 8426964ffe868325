// Packs and play logs. Both are compressed and checksummed, which no search would get past, so
// these targets change what is inside.
#include "load/pack/pack.h"
#include "session/format/play_log.h"
#include "session/rerun/rerun.h"
#include "tests/fuzz/fuzz.h"

static void seed_contents(const Container *container, Bytes *file) {
    Bytes contents = {0};
    FUZZ_EXPECT(container_read(container, bytes_span(file), &contents, NULL));
    fuzz_seed(bytes_span(&contents));
    bytes_free(&contents);
    bytes_free(file);
}

static Bytes sealed(Container container, Span contents) {
    Bytes file = {0};
    container.level = 1;
    container_write(&container, contents, &file);
    return file;
}

// `level` is the text of floor.obj, if the world names it.
static void seed_world(const char *world, const char *level) {
    Bundle *bundle = bundle_new("world.yaml");
    Arena arena = {0};
    bundle_add(bundle, "world.yaml", fuzz_span(world));
    fuzz_add_builtins(bundle, world, &arena);
    if (level)
        bundle_add(bundle, "floor.obj", fuzz_span(level));
    Report report = {0};
    const Defs *defs = load_world(bundle, &(LoadOptions){.packing = true}, &report);
    if (!defs)
        fuzz_fail(report.notes[0].text.message);
    // Other targets try worlds' YAML, and it would take most of the changes here.
    Bundle *bare = bundle_new("world.yaml");
    bundle_add(bare, "world.yaml", fuzz_span(world));
    bundle_add(bare, BUNDLE_PACKED_LEVEL, bundle_find(bundle, BUNDLE_PACKED_LEVEL)->bytes);
    Bytes file = {0};
    FUZZ_EXPECT(pack_write(bare, &file, NULL));
    seed_contents(&pack_container, &file);
    defs_release(defs);
    report_free(&report);
    bundle_free(bare);
    bundle_free(bundle);
    arena_free(&arena);
}

static void seed_pack(void) {
    seed_world("level: {legend: {d: deer, z: {zone: den}}, rows: ['#d.,=', '.%zz.']}", NULL);
    seed_world("level: {file: floor.obj, up: z}\nspawn: [{kind: deer}]",
               "v 0 0 0\nv 5 0 0\nv 5 5 0\nv 0 5 0\nf 1 2 3\nf 1 3 4\n");
}

FUZZ(pack, seed_pack) {
    bundle_free(pack_read(input, NULL));
    Bytes file = sealed(pack_container, input);
    Bundle *bundle = pack_read(bytes_span(&file), NULL);
    bytes_free(&file);
    if (!bundle)
        return;
    fuzz_add_builtins(bundle, "deer", arena);
    Report report = {0};
    const Defs *defs = load_world(bundle, NULL, &report);
    World *world = defs ? sim_new(defs, 1, 1, NULL) : NULL;
    if (world) {
        defs_describe(defs, arena);
        fuzz_exercise(world, 3, arena);
    }
    sim_free(world);
    defs_release(defs);
    report_free(&report);
    bundle_free(bundle);
}

static void seed_play_log(void) {
    Arena arena = {0};
    World *world = sim_new(fuzz_defs(), 1, 1, NULL);
    PlayLog log = {.defs = fuzz_defs(), .most_bytes = 1 << 20};
    Doc *hurt = doc_new(&arena, DOC_MAP);
    doc_add_int(hurt, "id", 1);
    doc_add_int(hurt, "amount", 1);
    play_log_add_tick(&log, world);
    for (int tick = 0; tick < 5; tick++) {
        sim_submit(world, (SimInput){1, "damage", hurt}, doc_new(&arena, DOC_MAP), NULL);
        sim_step(world);
        play_log_add_tick(&log, world);
    }
    play_log_add_mark(&log, 2, 1, "here");
    Bytes file = {0};
    play_log_write(&log, 0, world, &file);
    seed_contents(&play_log_container, &file);
    play_log_clear(&log);
    sim_free(world);
    arena_free(&arena);
}

FUZZ(play_log, seed_play_log) {
    (void)arena;
    Bytes file = sealed(play_log_container, input), name = {0};
    PlayLog log = {.defs = fuzz_defs()};
    Rerun rerun = {.log = play_log_inputs(&log), .threads = 1};
    if (play_log_read(&log, bytes_span(&file), &name, NULL) &&
        rerun_reach(&rerun, log.stretches.items[0].tick, NULL))
        for (int left = 8; left && rerun_step(&rerun, NULL);)
            left--;
    rerun_free(&rerun);
    play_log_clear(&log);
    bytes_free(&name);
    bytes_free(&file);
}
