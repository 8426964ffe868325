// The settings of a level, and the choice of its reader.
#include "base/text.h"
#include "import/job.h"

#include <string.h>

const char *const terrain_names[] = {"floor", "wall", "glass", "low_cover", "dark", NULL};
static const char *const empty_names[] = {"auto", "floor", "wall", NULL};
static const char *const up_names[] = {"y", "z", NULL};

#define RULE_KEYS \
    KEY(TerrainRule, layers, "layers", KEY_WORDS, "Names of layers, or groups, that are this."), \
        KEY(TerrainRule, properties, "properties", KEY_WORDS, \
            "Properties (`name`, or `name=value`) or classes of tiles, layers and objects.")

static const Key rule_keys[] = {
    RULE_KEYS,
    KEY(TerrainRule, shapes, "shapes", KEY_BOOL, "Whether tiles' collision shapes are this.",
        .fallback = "false"),
    {0},
};

static const Key wall_keys[] = {
    RULE_KEYS,
    KEY(TerrainRule, shapes, "shapes", KEY_BOOL, "Whether tiles' collision shapes are walls.",
        .fallback = "true"),
    {0},
};

static const Key walker_keys[] = {
    KEY(LevelWalker, radius_m, "radius", KEY_NUMBER, "How far agents keep from walls, in metres.",
        .fallback = "0.4", .least = 0.05, .most = 20),
    KEY(LevelWalker, height_m, "height", KEY_NUMBER, "The headroom they need, in metres.",
        .fallback = "1.8", .least = 0.2, .most = 50),
    KEY(LevelWalker, climb_m, "climb", KEY_NUMBER, "The highest step they take, in metres.",
        .fallback = "0.5", .least = 0, .most = 20),
    KEY(LevelWalker, slope_deg, "slope", KEY_NUMBER, "The steepest slope they walk, in degrees.",
        .fallback = "45", .least = 1, .most = 85),
    {0},
};

#define SETTING(...) KEY(LevelSettings, __VA_ARGS__)

const Key level_keys[] = {
    SETTING(file, "file", KEY_ANY,
            "A level file: .map, Tiled's .tmx, .tmj or .json, or .obj, .gltf or .glb."),
    SETTING(rows, "rows", KEY_ANY,
            "A grid drawn in text: # wall, . floor, = glass, % low cover, and a comma dark floor."),
    SETTING(legend, "legend", KEY_NAMED, "What further characters of `rows` stand for."),
    SETTING(objects, "objects", KEY_NAMED, "What classes of the file's objects stand for."),
    SETTING(cell_m, "cell", KEY_NUMBER,
            "A grid cell's side in metres (1), or the resolution that a mesh is baked at.",
            .least = 0.01, .most = 1000),
    SETTING(light, "light", KEY_NUMBER, "The light where no lamp shines.", .fallback = "1",
            .most = 1),
    SETTING(dark_light, "dark_light", KEY_NUMBER, "The same, on dark floor.", .fallback = "0.1",
            .most = 1),
    SETTING(rules[TERRAIN_WALL], "wall", KEY_STRUCT, "Tiled: what stops feet and eyes.",
            .keys = wall_keys),
    SETTING(rules[TERRAIN_GLASS], "glass", KEY_STRUCT, "Tiled: what stops feet alone.",
            .keys = rule_keys),
    SETTING(rules[TERRAIN_LOW_COVER], "low_cover", KEY_STRUCT, "Tiled: what can be seen over.",
            .keys = rule_keys),
    SETTING(rules[TERRAIN_DARK], "dark", KEY_STRUCT, "Tiled: what is unlit.", .keys = rule_keys),
    SETTING(rules[TERRAIN_FLOOR], "floor", KEY_STRUCT,
            "Tiled: what can be walked on whatever lies under it, as a bridge can.",
            .keys = rule_keys),
    SETTING(empty, "empty", KEY_CHOICE,
            "Tiled: what a cell with no tile is; `auto` is wall if there is a ground layer.",
            .fallback = "auto", .choices = empty_names),
    SETTING(up, "up", KEY_CHOICE, "Meshes: the file's axis that points up.", .fallback = "y",
            .choices = up_names),
    SETTING(scale, "scale", KEY_NUMBER, "Meshes: the metres in one of the file's units.",
            .fallback = "1", .least = 1e-6, .most = 1e6),
    SETTING(agent, "agent", KEY_STRUCT, "Meshes: the body that the floor is baked for.",
            .keys = walker_keys),
    {0},
};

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

bool level_is_file(const char *name) {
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
    char *text = text_decode(job->loader->scratch, file->bytes, name, &error);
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

bool level_load(Loader *loader, const Doc *doc, LoadedLevel *out) {
    return load(loader, doc_is(doc, DOC_MAP) ? doc : as_map(loader->scratch, doc), NULL, false,
                out);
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
