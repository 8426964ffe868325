#include "load/settings.h"

#include "base/text.h"
#include "load/yaml.h"

#include <string.h>

static const char FILE_NAME[] = "builtin/.settings"; // one on each line

Doc *settings_list(Arena *arena, const Bundle *bundle) {
    Doc *list = doc_new(arena, DOC_LIST);
    const BundleFile *file = bundle_find(bundle, FILE_NAME);
    const char *line = file ? arena_copy(arena, file->bytes.data, file->bytes.size) : "";
    while (*line && list->count < SETTINGS_MAX) {
        size_t length = strcspn(line, "\n");
        if (memchr(line, '=', length))
            doc_add_text(list, NULL, arena_copy(arena, line, length));
        line += length + (line[length] != 0);
    }
    return list;
}

bool settings_add(Bundle *bundle, const char *setting, Error *error) {
    size_t path_length = strcspn(setting, "=");
    if (!path_length || !setting[path_length] || !setting[path_length + 1])
        return error_set(
            error, "--set takes PATH=VALUE, such as kinds.wolf.params.bite=20, not '%s'", setting);
    if (strchr(setting, '\n') || !text_is_utf8(setting, strlen(setting)))
        return error_set(error, "each --set must be one line of UTF-8");
    Arena arena = {0};
    Bytes lines = {0};
    const Doc *earlier = settings_list(&arena, bundle);
    DOC_EACH(old, earlier)
        if (strncmp(old->text, setting, path_length + 1) != 0)
            bytes_printf(&lines, "%s\n", old->text);
    bytes_printf(&lines, "%s\n", setting);
    bool fits = earlier->count < SETTINGS_MAX;
    if (fits)
        bundle_add(bundle, FILE_NAME, bytes_span(&lines));
    bytes_free(&lines);
    arena_free(&arena);
    return fits || error_set(error, "--set may be given at most %d times", SETTINGS_MAX);
}

void settings_replace(Bundle *bundle, const Doc *list) {
    bundle_add(bundle, FILE_NAME, span_of_text(""));
    DOC_EACH(setting, list)
        settings_add(bundle, setting->text, NULL);
}

Doc *settings_read(Loader *loader) {
    Doc *map = doc_new(loader->arena, DOC_MAP);
    DOC_EACH(setting, settings_list(loader->scratch, loader->bundle)) {
        const char *equals = strchr(setting->text, '=');
        const char *path =
            arena_copy(loader->arena, setting->text, (size_t)(equals - setting->text));
        const char *place = arena_printf(loader->arena, "--set %s", path);
        Doc *value = yaml_read(loader->arena, span_of_text(equals + 1), place, loader->report);
        if (value)
            doc_add(map, path, value)->key_where = (Where){place};
    }
    return map;
}
