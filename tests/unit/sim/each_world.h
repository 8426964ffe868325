// Runs a check on every built-in world.
#pragma once

#include "base/embedded.h"
#include "base/text.h"
#include "load/load.h"
#include "platform/disk.h"
#include "tests/unit/unit.h"

#include <string.h>

extern const EmbeddedFile builtin_worlds[];

static inline void for_each_world(void (*check)(World *world, const char *name)) {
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

static inline void run(World *world, int ticks) {
    while (ticks--)
        sim_step(world);
}
