// The choice of a level's reader.
#include "base/services.h"
#include "base/text.h"
#include "import/import.h"
#include "import/job.h"
#include "platform/disk.h"
#include "platform/thread_pool.h"

#include <string.h>
#include <uv.h>

typedef bool (*LevelReader)(LevelJob *job);

static LevelReader reader_of(const char *name) {
    static const struct {
        const char *suffix;
        LevelReader read;
    } formats[] = {{".map", movingai_read}, {".tmx", tiled_read}, {".tmj", tiled_read},
                   {".json", tiled_read},   {".xml", tiled_read}, {".obj", mesh_read},
                   {".gltf", mesh_read},    {".glb", mesh_read}};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (text_ends_with(name, formats[i].suffix))
            return formats[i].read;
    return NULL;
}

static bool is_level_file(const char *name) {
    return reader_of(name) && !text_ends_with(name, ".json");
}

Terrain terrain_named(const char *name) {
    Terrain terrain = 0;
    while (terrain < TERRAINS && !text_same(name, terrain_names[terrain]))
        terrain++;
    return terrain;
}

char *job_text(LevelJob *job, const BundleFile *file) {
    Error error;
    const char *name = arena_text(job->loader->arena, file->name);
    char *text = text_read(job->loader->scratch,
                           bundle_text(job->loader->bundle, job->loader->scratch, file->bytes),
                           name, &error);
    if (!text)
        report_add(job->loader->report, &error);
    return text;
}

static bool refuse_format(Report *report, Where where, const char *name) {
    return report_error(report, where,
                        "'%s' is in no format that can be read; a level file ends with .map, "
                        ".tmx, .tmj, .json, .obj, .gltf or .glb",
                        name);
}

static bool read_source(LevelJob *job, Where where) {
    Loader *loader = job->loader;
    const LevelSettings *settings = &job->settings;
    if (!job->file && !settings->file == !settings->rows)
        return report_error(loader->report, where, "a level needs either `rows` or `file`");
    if (settings->rows) {
        job->where = settings->rows->where;
        return rows_read(job);
    }
    if (settings->legend)
        return report_error(loader->report, settings->legend->key_where,
                            "`legend` goes with `rows`; a file's objects are named in `objects`");
    if (!job->file) {
        if (!doc_is(settings->file, DOC_TEXT))
            return report_error(loader->report, settings->file->where,
                                "`file` must be a file's name, not %s",
                                doc_type_name(settings->file));
        if (!reader_of(settings->file->text))
            return refuse_format(loader->report, settings->file->where, settings->file->text);
        job->file = loader_file(loader, settings->file);
        if (!job->file)
            return false;
    }
    // A copy, since fetching more files may move the bundle's own.
    BundleFile *file = arena_copy(loader->scratch, job->file, sizeof *job->file);
    job->file = file;
    job->where = (Where){arena_text(loader->arena, file->name)};
    LevelReader read = reader_of(file->name);
    return read ? read(job) : refuse_format(loader->report, where, file->name);
}

// `level: cave.tmx` is short for `level: {file: cave.tmx}`.
static Doc *as_map(Arena *arena, const Doc *doc) {
    if (!doc_is(doc, DOC_TEXT))
        return doc ? doc_copy(arena, doc) : doc_new(arena, DOC_MAP);
    Doc *map = doc_new(arena, DOC_MAP);
    map->where = doc->where;
    doc_add_copy(map, "file", doc);
    return map;
}

static bool load(Loader *loader, const Doc *doc, const BundleFile *file, bool to_describe,
                 LoadedLevel *out) {
    *out = (LoadedLevel){0};
    LevelJob job = {.loader = loader, .file = file, .out = out};
    size_t errors = loader->report->errors;
    if (!keys_read(loader, doc, level_keys, "the level", &job.settings))
        return false;
    out->summary = doc_new(loader->arena, DOC_MAP);
    out->markup = doc_new(loader->arena, DOC_MAP);
    job.seen = names_new();
    bool ok = read_source(&job, doc->where) && loader->report->errors == errors;
    if (ok && !out->level && !to_describe)
        ok = report_error(loader->report, job.where, "%s", job.unplayable);
    names_free(job.seen);
    LIST_FREE(job.uses);
    if (!ok && out->level) {
        level_free(out->level);
        out->level = NULL;
    }
    return ok;
}

static bool read_level(Loader *loader, const Doc *doc, LoadedLevel *out) {
    return load(loader, doc_is(doc, DOC_MAP) ? doc : as_map(loader->scratch, doc), NULL, false,
                out);
}

void import_start(void) {
    static const LevelImporter importer = {.read = read_level, .is_level_file = is_level_file};
    static Services services = {.new_jobs = thread_pool_new, .importer = &importer};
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
        const Doc *world = loader_yaml(loader, file);
        if (!world)
            return false;
        given = doc_get(world, "level");
        if (!given)
            return report_error(loader->report, world->where, "the world has no `level`");
    }
    Doc *settings = as_map(loader->scratch, given);
    if (doc_is(settings, DOC_MAP)) {
        DOC_EACH(setting, request->settings) {
            doc_remove(settings, setting->key);
            doc_add_copy(settings, setting->key, setting);
        }
    }
    return load(loader, settings, is_level ? file : NULL, request->to_describe, out);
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
    bool is_level = reader_of(request->path);
    *bundle = is_level ? bundle_open_file(request->path, &error)
                       : bundle_open_world(request->path, &error);
    if (!*bundle)
        return report_add(report, &error);
    if (!is_level && names_other_file(bundle_main(*bundle)))
        return refuse_format(report, (Where){0}, request->path);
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
