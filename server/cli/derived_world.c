#include "cli/derived_world.h"

#include "base/doc_json.h"
#include "daemon/world_place.h"
#include "platform/file.h"

#include <string.h>
#include <uv.h>

void derived_add_value(Bytes *yaml, const Doc *value) {
    doc_to_json(value, yaml);
}

static void add_word(Bytes *yaml, const char *text) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./-";
    if (*text != '-' && !text[strspn(text, plain)])
        bytes_printf(yaml, "%s", text);
    else
        derived_add_value(yaml, &(Doc){DOC_TEXT, (uint32_t)strlen(text), text});
}

// Absolute, with links followed and '/' between its parts.
static char *real_path(Arena *arena, const char *path) {
    uv_fs_t request;
    char *real = arena_text(arena, uv_fs_realpath(NULL, &request, path, NULL) ? path : request.ptr);
    uv_fs_req_cleanup(&request);
    for (char *at = real; (at = strchr(at, '\\'));)
        *at = '/';
    return real;
}

static const char *path_from(Arena *arena, const char *from_file, const char *to_file) {
    const char *folder = bundle_resolve(arena, from_file, ".");
    const char *from = arena_printf(arena, "%s/", real_path(arena, *folder ? folder : "."));
    const char *to = real_path(arena, to_file), *way = "";
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        shared = from[i] == '/' ? i + 1 : shared;
    if (shared <= 1) // on another drive, or with only the root in common
        return to;
    for (const char *rest = from + shared; (rest = strchr(rest, '/')); rest++)
        way = arena_printf(arena, "%s../", way);
    return arena_printf(arena, "%s%s", way, to + shared);
}

bool derived_add_extends(Bytes *yaml, const Bundle *bundle, const char *out, Error *error) {
    Arena arena = {0};
    WorldPlace place = world_place_of(&arena, bundle);
    const char *name = place.path ? place.path : place.builtin;
    bool known = name != NULL;
    if (!known)
        error_set(error, "a pack cannot be extended; name the world that it was made of");
    for (size_t i = 0; known && i < bundle_count(bundle); i++)
        if (bundle_file(bundle, i)->path &&
            !strcmp(real_path(&arena, bundle_file(bundle, i)->path), real_path(&arena, out)))
            known = error_set(error,
                              "%s is one of the world's own files; choose another with --out", out);
    if (known && (known = file_make_folders_for(out, error))) {
        bytes_printf(yaml, "extends: ");
        add_word(yaml, place.path ? path_from(&arena, out, name) : name);
        bytes_printf(yaml, "\n");
    }
    arena_free(&arena);
    return known;
}

void derived_add_settings(Bytes *yaml, const Doc *settings) {
    if (doc_first(settings))
        bytes_printf(yaml, "set:\n");
    DOC_EACH(setting, settings) {
        size_t length = strcspn(setting->text, "=");
        bytes_printf(yaml, "  ");
        add_word(yaml, arena_copy(settings->arena, setting->text, length));
        bytes_printf(yaml, ": %s\n", setting->text + length + 1);
    }
}
