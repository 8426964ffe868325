// Targets for libFuzzer. FUZZ(name, seeder) { ... } registers one, whose body is given `input` and
// an empty `arena`. The seeder calls fuzz_seed with sound inputs for the search to start from.
#pragma once

#include "load/load.h"

void fuzz_register(const char *name, void (*seeder)(void), void (*run)(Span input, Arena *arena));

#define FUZZ(name, seeder) \
    static void fuzz_##name(Span input, Arena *arena); \
    __attribute__((constructor)) static void name##_register(void) { \
        fuzz_register(#name, seeder, fuzz_##name); \
    } \
    static void fuzz_##name(Span input, Arena *arena)

// What must hold of any input.
#define FUZZ_EXPECT(condition) ((condition) ? (void)0 : fuzz_fail(#condition))
_Noreturn void fuzz_fail(const char *what);

void fuzz_seed(Span bytes);
void fuzz_seed_text(const char *text);
// As MessagePack.
void fuzz_seed_packed(const char *yaml);
// Every built-in file with that suffix.
void fuzz_seed_builtin(const char *suffix);

Span fuzz_span(const char *text);
// Of a sealed bundle that holds `input` as `name`. Errors are expected, and dropped.
Loader fuzz_loader(Arena *arena, const char *name, Span input);
void fuzz_loader_free(Loader *loader);

// Compiling every built-in kind would take most of the time, so this adds only those that `text`
// names.
void fuzz_add_builtins(Bundle *bundle, const char *text, Arena *arena);

// A small world with every kind of brain and thing in it, and its definitions.
extern const char fuzz_world_text[];
const Defs *fuzz_defs(void);
// Steps a world, and looks at it in each way that a client can.
void fuzz_exercise(World *world, int ticks, Arena *arena);
