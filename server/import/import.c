#include "import/import.h"

#include "base/services.h"
#include "base/text.h"
#include "import/level.h"
#include "load/settings.h"
#include "load/world/parts.h"
#include "load/world/world_file.h"
#include "platform/disk.h"
#include "platform/thread_pool.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

static void say_out_of_memory(void) {
    fputs("menace: out of memory\n", stderr);
}

void import_start(void) {
    static Services services = {.new_jobs = thread_pool_new,
                                .importer = &level_importer,
                                .out_of_memory = say_out_of_memory};
    services.cores = (int)uv_available_parallelism();
    services_use(&services);
}

static bool open_in(Loader *loader, const LevelRequest *request, bool is_level, LoadedLevel *out) {
    Error error;
    const BundleFile *file = bundle_get(loader->bundle, bundle_main(loader->bundle), &error);
    if (!file)
        return report_add(loader->report, &error);
    const Doc *given = NULL;
    if (!is_level) {
        const Doc *world = world_file_read(loader);
        if (!world)
            return false;
        given = doc_get(world, "level");
        if (!given)
            return report_error(loader->report, world->where, "the world has no `level`");
        // The bake depends on who is to walk it.
        loader->kinds = inherit_kinds(loader);
        if (!loader->kinds)
            return false;
    }
    Doc *settings = level_settings_map(loader->scratch, given);
    if (doc_is(settings, DOC_MAP)) {
        DOC_EACH(setting, request->settings) {
            doc_remove(settings, setting->key);
            doc_add_copy(settings, setting->key, setting);
        }
    }
    if (bundle_find(loader->bundle, BUNDLE_PACKED_LEVEL))
        return level_load(loader, doc_first(request->settings) ? settings : given, out);
    return level_read(loader, settings, is_level ? file : NULL, request->to_describe, out);
}

static bool names_other_file(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && dot > path && dot[1] && dot[-1] != '.' && !strpbrk(dot - 1, "/\\") &&
           !text_same(dot, ".yaml") && !text_same(dot, ".yml");
}

bool level_open(const LevelRequest *request, Arena *arena, Report *report, Bundle **bundle,
                LoadedLevel *out) {
    *out = (LoadedLevel){0};
    Error error;
    bool is_level = level_has_reader(request->path);
    *bundle = is_level ? bundle_open_file(request->path, &error)
                       : bundle_open_world(request->path, &error);
    if (!*bundle)
        return report_add(report, &error);
    DOC_EACH(setting, request->overrides)
        if (is_level ? !error_set(&error, "--set is for a world, and this is a level")
                     : !settings_add(*bundle, setting->text, &error))
            return report_add(report, &error);
    if (!is_level && names_other_file(bundle_main(*bundle)))
        return level_refuse_format(report, (Where){0}, request->path);
    Arena scratch = {0};
    Loader loader = {.bundle = *bundle,
                     .arena = arena,
                     .scratch = &scratch,
                     .names = names_new(),
                     .report = report,
                     .progress = request->progress};
    bool ok = open_in(&loader, request, is_level, out);
    names_free(loader.names);
    arena_free(&scratch);
    return ok;
}
