// One binary holds every target. FUZZ_TARGET names the one to run, and without it they are listed.
// FUZZ_SEEDS names a folder to write its seeds in, and FUZZ_CPU_SECONDS ends the search.
#include "base/doc_pack.h"
#include "base/embedded.h"
#include "base/list.h"
#include "base/text.h"
#include "import/import.h"
#include "load/yaml.h"
#include "platform/file.h"
#include "sim/view/scene.h"
#include "tests/fuzz/fuzz.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

extern const EmbeddedFile builtin_worlds[];

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct {
    const char *name;
    void (*seeder)(void);
    void (*run)(Span input, Arena *arena);
} Target;

static LIST(Target) targets;
static const Target *chosen;

void fuzz_register(const char *name, void (*seeder)(void), void (*run)(Span input, Arena *arena)) {
    LIST_PUSH(targets, (Target){name, seeder, run});
}

void fuzz_fail(const char *what) {
    fprintf(stderr, "this does not hold: %s\n", what);
    abort();
}

Span fuzz_span(const char *text) {
    return (Span){(const uint8_t *)text, strlen(text)};
}

void fuzz_seed(Span bytes) {
    static int count;
    char path[4096];
    snprintf(path, sizeof path, "%s/seed-%d", getenv("FUZZ_SEEDS"), count++);
    FUZZ_EXPECT(file_write(path, bytes, NULL));
}

void fuzz_seed_text(const char *text) {
    fuzz_seed(fuzz_span(text));
}

void fuzz_seed_packed(const char *yaml) {
    Arena arena = {0};
    Report report = {0};
    Bytes packed = {0};
    const Doc *doc = yaml_read(&arena, fuzz_span(yaml), "seed", &report);
    FUZZ_EXPECT(doc);
    DOC_EACH(message, doc)
        doc_pack(message, &packed);
    fuzz_seed(bytes_span(&packed));
    bytes_free(&packed);
    report_free(&report);
    arena_free(&arena);
}

void fuzz_seed_builtin(const char *suffix) {
    for (const EmbeddedFile *file = builtin_worlds; file->name; file++)
        if (text_ends_with(file->name, suffix))
            fuzz_seed(file->bytes);
}

Loader fuzz_loader(Arena *arena, const char *name, Span input) {
    Loader loader = {bundle_new(name), arena, arena, names_new(), ARENA_NEW(arena, Report, 1)};
    bundle_add(loader.bundle, name, input);
    return loader;
}

void fuzz_loader_free(Loader *loader) {
    bundle_free(loader->bundle);
    names_free(loader->names);
    report_free(loader->report);
}

void fuzz_add_builtins(Bundle *bundle, const char *text, Arena *arena) {
    for (const EmbeddedFile *file = builtin_worlds; file->name; file++) {
        const char *name = arena_printf(arena, "builtin/%s", file->name);
        const char *stem = file->name + strcspn(file->name, "/");
        bool kind = !strncmp(file->name, "kinds/", 6),
             always = !*stem || !strncmp(file->name, "trees/", 6);
        if (!always && !(kind && strstr(text, arena_copy(arena, stem + 1, strcspn(stem + 1, ".")))))
            continue;
        if (bundle_get(bundle, name, NULL))
            continue;
        bundle_add(bundle, name, file->bytes);
        static const char *const naming_kinds[] = {"extends:", "throws:", "kind:"};
        for (size_t i = 0; kind && i < COUNT_OF(naming_kinds); i++)
            for (const char *key = (const char *)file->bytes.data;
                 (key = strstr(key, naming_kinds[i])); key++)
                fuzz_add_builtins(bundle, arena_copy(arena, key, strcspn(key, "\n")), arena);
    }
}

const char fuzz_world_text[] =
    "format: 1\n"
    "level:\n"
    "  legend: {w: wolf, d: deer, s: soldier, a: alien, g: guard, v: vent, L: locker, l: light,\n"
    "           D: {kind: door, join: true}, W: window, c: cover, z: {zone: den}}\n"
    "  rows: |\n"
    "    ################\n"
    "    #v.w..d.#.s.s.L#\n"
    "    #,,.%%..D...c..#\n"
    "    #,,.....W..l...#\n"
    "    ####.####.######\n"
    "    #a..zz....g...v#\n"
    "    ################\n"
    "spawn: [{kind: player, name: ada, at: [14.5, 3.5]}]\n";

const Defs *fuzz_defs(void) {
    static const Defs *defs;
    if (!defs) {
        Bundle *bundle = bundle_from_text(fuzz_world_text);
        Report report = {0};
        defs = load_world(bundle, NULL, &report);
        FUZZ_EXPECT(defs);
        report_free(&report);
        bundle_free(bundle);
    }
    return defs;
}

void fuzz_exercise(World *world, int ticks, Arena *arena) {
    while (ticks--) {
        sim_step(world);
        sim_scene(world);
    }
    sim_hash(world);
    const Scene *scene = sim_scene(world);
    for (uint32_t i = 0; i < scene->count && i < 8; i++) {
        Doc *args = doc_new(arena, DOC_MAP);
        doc_add_int(args, "id", scene->agents[i].id);
        sim_query(world, "inspect", args, doc_new(arena, DOC_MAP), NULL);
        sim_explain(world, args, doc_new(arena, DOC_MAP), NULL);
    }
}

// libFuzzer's own limit goes by the clock, so a busy machine would search less. SIGUSR1 asks it to
// finish.
static void stop_after(long cpu_s) {
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGUSR1};
    timer_t timer;
    FUZZ_EXPECT(!timer_create(CLOCK_PROCESS_CPUTIME_ID, &event, &timer) &&
                !timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_sec = cpu_s}, NULL));
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    import_start();
    (void)argc, (void)argv;
    const char *name = getenv("FUZZ_TARGET");
    for (size_t i = 0; i < targets.count; i++) {
        if (!name)
            puts(targets.items[i].name);
        else if (!strcmp(name, targets.items[i].name))
            chosen = &targets.items[i];
    }
    if (!name)
        exit(0);
    FUZZ_EXPECT(chosen);
    if (getenv("FUZZ_SEEDS"))
        chosen->seeder();
    const char *cpu_s = getenv("FUZZ_CPU_SECONDS");
    if (cpu_s)
        stop_after(strtol(cpu_s, NULL, 10));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    chosen->run((Span){data, size}, &arena);
    arena_free(&arena);
    return 0;
}
