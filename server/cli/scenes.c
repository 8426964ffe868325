#include "cli/scenes.h"

#include "base/list.h"
#include "base/text.h"
#include "load/yaml.h"
#include "platform/file.h"

enum { MAX_DEPTH = 16 };

// A scene whose `expect` is misspelt must be loaded too, or it would be passed over in silence.
static bool may_be_world(const char *path) {
    static const char *const signs[] = {"level", "extends", "spawn", "expect"};
    Arena arena = {0};
    Report report = {0};
    Span bytes;
    const Doc *doc = file_read(&arena, path, YAML_MAX_BYTES, &bytes, NULL)
                         ? yaml_read(&arena, bytes, path, &report)
                         : NULL;
    bool may = !doc;
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        may |= doc_get(doc, signs[i]) != NULL;
    report_free(&report);
    arena_free(&arena);
    return may;
}

static void search(const char *folder, Doc *found, int depth) {
    DOC_EACH(entry, depth < MAX_DEPTH ? file_list(found->arena, folder) : NULL) {
        const char *path = arena_printf(found->arena, "%s%s%s", folder,
                                        text_ends_with(folder, "/") ? "" : "/", entry->text);
        if (entry->text[0] == '.' || text_same(entry->text, "kinds"))
            continue;
        if (file_type(path) == FILE_FOLDER)
            search(path, found, depth + 1);
        else if ((text_ends_with(path, ".yaml") || text_ends_with(path, ".yml")) &&
                 may_be_world(path))
            doc_add_text(found, NULL, path + (path[0] == '.' && path[1] == '/' ? 2 : 0));
    }
}

void scenes_find(const char *path, Doc *found) {
    if (file_type(path) == FILE_FOLDER)
        search(path, found, 0);
    else
        doc_add_text(found, NULL, path);
}
