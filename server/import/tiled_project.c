// A map leaves out each member of a class that has its default. Those are in the project's file.
#include "import/tiled.h"

#include <string.h>

enum {
    FOLDERS_ABOVE = 4,
    MAX_BYTES = 4 << 20,
    MAX_CLASSES = 1024,
    MAX_MEMBERS = 1024,
    MAX_DEPTH = 16
};

const Doc *tiled_class_members(const TiledMap *map, const char *class_name) {
    for (size_t i = 0; *class_name && i < map->classes.count; i++)
        if (strcmp(map->classes.items[i]->key, class_name) == 0)
            return map->classes.items[i];
    return NULL;
}

static const Doc *find_class(const Doc *types, const char *name) {
    DOC_EACH(type, types)
        if (*name && strcmp(doc_text(doc_get(type, "name"), ""), name) == 0)
            return type;
    return NULL;
}

// An empty text and a reference to no object say that nothing is set.
static bool says_nothing(const Doc *member) {
    const Doc *value = doc_get(member, "value");
    return !*doc_text(value, "?") ||
           (strcmp(doc_text(doc_get(member, "type"), ""), "object") == 0 &&
            doc_number(value, 0) == 0);
}

typedef struct {
    const Doc *types;
    Doc *properties; // a list, as a map's file has them
    int members;     // met so far
} Flattening;

// A member that is itself a class comes after that class's own defaults, which it overrides.
static bool flatten(Flattening *flat, const Doc *type, int depth) {
    DOC_EACH(member, doc_get(type, "members")) {
        const Doc *inner = find_class(flat->types, doc_text(doc_get(member, "propertyType"), ""));
        if (++flat->members > MAX_MEMBERS || depth > MAX_DEPTH ||
            (inner && !flatten(flat, inner, depth + 1)))
            return false;
        if (member->type == DOC_MAP && !says_nothing(member))
            doc_add_copy(flat->properties, NULL, member);
    }
    return true;
}

static bool read_classes(TiledMap *map, const Doc *types, Where where) {
    if (doc_first(types) && types->count > MAX_CLASSES)
        return report_error(map->report, where, "it has more than %d custom types", MAX_CLASSES);
    const TiledMap classless = {0};
    DOC_EACH(type, types) {
        const char *name = doc_text(doc_get(type, "name"), "");
        Flattening flat = {types, doc_new(map->arena, DOC_LIST)};
        if (!flatten(&flat, type, 0))
            return report_error(map->report, where,
                                "the class '%.80s' has over %d members, or is over %d classes deep",
                                name, MAX_MEMBERS, MAX_DEPTH);
        Doc *defaults = doc_new(map->arena, DOC_MAP);
        defaults->key = name;
        tiled_add_properties(&classless, defaults, flat.properties);
        if (defaults->count)
            LIST_PUSH_IN(map->arena, map->classes, defaults);
    }
    return true;
}

bool tiled_read_project(TiledMap *map) {
    Loader *loader = map->job->loader;
    const char *name =
        bundle_name_above(loader->bundle, map->job->file->name, ".tiled-project", FOLDERS_ABOVE);
    if (!name)
        return true;
    Where where = {arena_text(loader->arena, name)};
    Error error;
    const BundleFile *file = bundle_get(loader->bundle, name, &error);
    if (!file)
        return report_error(map->report, where, "%s", error.message);
    if (file->bytes.size > MAX_BYTES)
        return report_error(map->report, where, "a Tiled project may have at most %d MiB",
                            MAX_BYTES >> 20);
    const Doc *project = tiled_file(map->job, file, "project");
    return project && read_classes(map, doc_get(project, "propertyTypes"), where);
}
