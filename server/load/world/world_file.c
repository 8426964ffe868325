#include "load/world/world_file.h"

#include "base/text.h"
#include "load/level.h"
#include "load/settings.h"
#include "load/world/parts.h"
#include "load/world/paths.h"

#include <string.h>

enum { MAX_ANCESTORS = 16 };

static Doc *parse(Loader *loader, const BundleFile *file) {
    if (level_is_file(file->name)) {
        report_error(loader->report, (Where){file->name, 1, 1},
                     "this is a level, not a world; name it in a world file, as `level: %s`",
                     file->name);
        return NULL;
    }
    Doc *world = loader_yaml(loader, file);
    const Doc *format = doc_get(world, "format");
    if (world && world->type != DOC_MAP)
        report_error(loader->report, world->where,
                     "a world file is a map of keys such as `level` and `spawn`, and this is %s",
                     doc_type_name(world));
    else if (doc_number(format, 1) > WORLD_FORMAT)
        report_error(loader->report, format->where,
                     "this world has format %s, from a newer release; this one reads format %d",
                     format->text, WORLD_FORMAT);
    else
        return world;
    return NULL;
}

// As on the command line: a file, a folder with a world.yaml, or a built-in name.
static const BundleFile *find_parent(Loader *loader, const Doc *name) {
    const char *text = name->text ? name->text : "";
    if (!*text || text_ends_with(text, ".yaml") || text_ends_with(text, ".yml") ||
        text_ends_with(text, ".json") || level_is_file(text))
        return loader_file(loader, name);
    static const char *const forms[][2] = {
        {"", "/world.yaml"}, {"", "/world.yml"}, {"builtin/", "/world.yaml"}};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const char *reference =
            arena_printf(loader->scratch, "%s%s%s", forms[i][0], text, forms[i][1]);
        const BundleFile *file = bundle_get(
            loader->bundle, bundle_resolve(loader->scratch, name->where.file, reference), NULL);
        if (file)
            return file;
    }
    Error error = {"it is not among this world's files"};
    bundle_free(bundle_open_builtin(text, &error));
    report_error(loader->report, name->where, "%s", error.message);
    return NULL;
}

// Adds the file to `layers`, after its ancestors. `children` are the names of those that led here.
static bool add_layers(Loader *loader, Doc *layers, const BundleFile *file, Doc *children) {
    Doc *world = parse(loader, file);
    const Doc *extends = doc_get(world, "extends");
    if (extends) {
        doc_add_text(children, NULL, file->name);
        const BundleFile *parent = find_parent(loader, extends);
        DOC_EACH(child, parent ? children : NULL)
            if (strcmp(child->text, parent->name) == 0)
                return report_error(loader->report, extends->where,
                                    "this extends '%s', which leads back to it", extends->text);
        if (children->count > MAX_ANCESTORS)
            return report_error(loader->report, extends->where,
                                "a world may have at most %d ancestors", MAX_ANCESTORS);
        if (!parent || !add_layers(loader, layers, parent, children))
            return false;
    }
    return world && doc_add(layers, NULL, world);
}

static Doc *lay_over(Loader *loader, Doc *under, const Doc *layer) {
    const Doc *level = doc_get(layer, "level");
    // The old level's settings would not suit another's geometry.
    if (doc_get(level, "rows") || doc_get(level, "file"))
        doc_remove(under, "level");
    doc_remove(under, "name");
    doc_remove(under, "set");
    return inherit_merge(loader->arena, under, layer);
}

static void apply_settings(Loader *loader, Doc *world, const Doc *layer) {
    DOC_EACH(setting, load_part(layer, "set", DOC_MAP)) {
        if (text_same(setting->key, "kinds"))
            report_error(loader->report, setting->key_where, "name a kind, as in `kinds.wolf`");
        else if (!path_within_kinds(setting->key))
            path_set(loader, world, NULL, false, setting->key, setting);
    }
}

Doc *world_file_read(Loader *loader) {
    Error error;
    const BundleFile *main = bundle_get(loader->bundle, bundle_main(loader->bundle), &error);
    if (!main)
        report_add(loader->report, &error);
    Doc *layers = doc_new(loader->arena, DOC_LIST);
    if (!main || !add_layers(loader, layers, main, doc_new(loader->scratch, DOC_LIST)))
        return NULL;
    Doc *world = NULL;
    DOC_EACH(layer, layers) {
        world = world ? lay_over(loader, world, layer) : doc_copy(loader->arena, layer);
        apply_settings(loader, world, layer);
    }
    Doc *given = doc_add_map(layers, NULL);
    doc_add(given, "set", settings_read(loader));
    apply_settings(loader, world, given);
    loader->layers = layers;
    return world;
}
