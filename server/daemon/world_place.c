#include "daemon/world_place.h"

#include "load/settings.h"
#include "platform/disk.h"
#include "platform/file.h"

#include <string.h>
#include <uv.h>

static const char BUILTIN[] = "builtin/";

static bool is_separator(char letter) {
    return letter == '/' || letter == '\\';
}

WorldPlace world_place_of(Arena *arena, const Bundle *bundle) {
    const char *main = bundle_main(bundle);
    for (size_t i = 0; i < bundle_count(bundle); i++) {
        const BundleFile *file = bundle_file(bundle, i);
        if (file->path && strcmp(file->name, main) == 0)
            return (WorldPlace){.path = arena_text(arena, file->path),
                                .settings = settings_list(arena, bundle)};
    }
    if (strncmp(main, BUILTIN, strlen(BUILTIN)) != 0)
        return (WorldPlace){0};
    main += strlen(BUILTIN);
    return (WorldPlace){.builtin = arena_copy(arena, main, strcspn(main, "/")),
                        .settings = settings_list(arena, bundle)};
}

Bundle *world_place_open(WorldPlace place, Error *error) {
    Bundle *bundle = place.path ? bundle_open_file(place.path, error)
                                : bundle_open_builtin(place.builtin, error);
    DOC_EACH(setting, bundle ? place.settings : NULL)
        settings_add(bundle, setting->text, NULL);
    return bundle;
}

// With links followed. NULL if it is missing.
static const char *real_path(Arena *arena, const char *path) {
    uv_fs_t request;
    const char *real = NULL;
    if (uv_fs_realpath(NULL, &request, *path ? path : ".", NULL) == 0)
        real = arena_text(arena, request.ptr);
    uv_fs_req_cleanup(&request);
    return real;
}

static bool is_below(Arena *arena, const char *folder, const char *path) {
    folder = real_path(arena, folder);
    path = real_path(arena, path);
    if (!folder || !path)
        return false;
    size_t length = strlen(folder);
    return strncmp(folder, path, length) == 0 &&
           (!path[length] || is_separator(path[length]) || is_separator(folder[length - 1]));
}

// Judged before the disk is touched, so that answers say nothing of what lies outside.
static bool leads_outside(const char *name) {
    if (!*name || is_separator(*name) || strchr(name, ':'))
        return true;
    for (const char *part = name; *part;) {
        size_t length = strcspn(part, "/\\");
        if (length == 2 && part[0] == '.' && part[1] == '.')
            return true;
        part += length + (part[length] != 0);
    }
    return false;
}

static Bundle *refuse_outside(const char *name, Error *error) {
    error_set(error, "'%s' is neither a built-in world nor below the served world's folder", name);
    return NULL;
}

static Bundle *open_named(Arena *arena, WorldPlace home, const char *name, Error *error) {
    if (leads_outside(name))
        return refuse_outside(name, error);
    if (!home.path)
        return bundle_open_builtin(name, error);
    size_t length = strlen(home.path);
    while (length && !is_separator(home.path[length - 1]))
        length--;
    const char *folder = arena_copy(arena, home.path, length);
    const char *path = arena_printf(arena, "%s%s", length ? folder : "./", name);
    if (file_type(path) == FILE_MISSING)
        return bundle_open_builtin(name, error);
    if (!is_below(arena, folder, path))
        return refuse_outside(name, error);
    Bundle *bundle = bundle_open_world(path, error);
    const char *main = bundle ? world_place_of(arena, bundle).path : NULL;
    if (!main || is_below(arena, folder, main))
        return bundle;
    bundle_free(bundle);
    return refuse_outside(name, error);
}

Bundle *world_place_open_named(WorldPlace home, const char *name, Error *error) {
    Arena arena = {0};
    Bundle *bundle = open_named(&arena, home, name, error);
    arena_free(&arena);
    return bundle;
}
