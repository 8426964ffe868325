#include "import/level.h"

#include "base/text.h"
#include "import/job.h"

#include <string.h>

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

bool level_has_reader(const char *name) {
    return reader_of(name);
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

bool level_refuse_format(Report *report, Where where, const char *name) {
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
            return level_refuse_format(loader->report, settings->file->where, settings->file->text);
        job->file = loader_file(loader, settings->file);
        if (!job->file)
            return false;
    }
    // A copy, since fetching more files may move the bundle's own.
    BundleFile *file = arena_copy(loader->scratch, job->file, sizeof *job->file);
    job->file = file;
    job->where = (Where){arena_text(loader->arena, file->name)};
    LevelReader read = reader_of(file->name);
    return read ? read(job) : level_refuse_format(loader->report, where, file->name);
}

Doc *level_settings_map(Arena *arena, const Doc *doc) {
    if (!doc_is(doc, DOC_TEXT))
        return doc ? doc_copy(arena, doc) : doc_new(arena, DOC_MAP);
    Doc *map = doc_new(arena, DOC_MAP);
    map->where = doc->where;
    doc_add_copy(map, "file", doc);
    return map;
}

bool level_read(Loader *loader, const Doc *doc, const BundleFile *file, bool to_describe,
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
    return level_read(loader, doc_is(doc, DOC_MAP) ? doc : level_settings_map(loader->scratch, doc),
                      NULL, false, out);
}

const LevelImporter level_importer = {.read = read_level, .is_level_file = is_level_file};
