#include "platform/disk.h"

#include "base/list.h"
#include "base/text.h"
#include "platform/file.h"
#include "platform/folder.h"

#include <string.h>
#include <uv.h>

static const char *last_part(const char *path) {
    const char *part = path + strlen(path);
    while (part > path && part[-1] != '/' && part[-1] != '\\')
        part--;
    return part;
}

static bool read_file(void *context, Arena *arena, const char *path, Span *bytes, Error *error) {
    (void)context;
    return file_read(arena, path, BUNDLE_MAX_FILE_BYTES, bytes, error);
}

static Doc *list_folder(Arena *arena, const char *path) {
    return file_type(path) == FILE_FOLDER ? file_list(arena, path) : NULL;
}

// Worlds made on Windows often name a file in another letter case than it has.
static void match_case(Arena *arena, char *path, size_t from) {
    if (file_type(path) != FILE_MISSING)
        return;
    for (char *part = path + from; *part;) {
        size_t length = strcspn(part, "/");
        const char *folder = part == path ? "." : arena_copy(arena, path, (size_t)(part - path));
        const char *wanted = arena_copy(arena, part, length);
        if (length && file_type(arena_printf(arena, "%s/%s", folder, wanted)) == FILE_MISSING) {
            DOC_EACH(entry, file_list(arena, folder)) {
                if (text_same(entry->text, wanted))
                    memcpy(part, entry->text, length);
            }
        }
        part += length + (part[length] == '/');
    }
}

static const char *folder_name(Arena *arena, const char *path) {
    uv_fs_t request;
    const char *name = NULL;
    if (uv_fs_realpath(NULL, &request, *path ? path : ".", NULL) == 0)
        name = arena_text(arena, last_part(request.ptr));
    uv_fs_req_cleanup(&request);
    return name;
}

Bundle *bundle_open_file(const char *path, Error *error) {
    static const BundleSource disk = {.read = read_file,
                                      .list = list_folder,
                                      .match_case = match_case,
                                      .folder_name = folder_name};
    return bundle_open(&disk, path, error);
}

static Bundle *open_world(Arena *arena, const char *world, Error *error) {
    FileType type = file_type(world);
    if (type == FILE_REGULAR || type == FILE_OTHER)
        return bundle_open_file(world, error);
    const char *separator = *last_part(world) ? "/" : "";
    DOC_EACH(entry, file_list(arena, world)) {
        if (bundle_is_named_world(entry->text))
            return bundle_open_file(arena_printf(arena, "%s%s%s", world, separator, entry->text),
                                    error);
    }
    return bundle_open_builtin(world, error);
}

Bundle *bundle_open_world(const char *world, Error *error) {
    Arena arena = {0};
    Bundle *bundle = open_world(&arena, world, error);
    arena_free(&arena);
    return bundle;
}

enum { CACHE_MOST_BYTES = 1 << 30 };

// NULL if there is no cache to use.
static const char *cache_path(Arena *arena, const Bundle *bundle, const char *name) {
    static const char *const places[][2] = {
        {"XDG_CACHE_HOME", ""}, {"LOCALAPPDATA", ""}, {"HOME", "/.cache"}};
    for (size_t i = 0; i < COUNT_OF(places) && !bundle_is_sealed(bundle); i++) {
        char value[1024];
        size_t size = sizeof value;
        if (uv_os_getenv(places[i][0], value, &size) == 0 && size)
            return arena_printf(arena, "%s%s/menace/%s", value, places[i][1], last_part(name));
    }
    return NULL;
}

const BundleFile *bundle_get_cached(Bundle *bundle, const char *name) {
    Arena arena = {0};
    const char *path = bundle_find(bundle, name) ? NULL : cache_path(&arena, bundle, name);
    Span bytes;
    if (path && file_read(&arena, path, BUNDLE_MAX_FILE_BYTES, &bytes, NULL)) {
        bundle_add(bundle, name, bytes);
        folder_note_use(path);
    }
    arena_free(&arena);
    return bundle_find(bundle, name);
}

void bundle_add_cached(Bundle *bundle, const char *name, Span bytes) {
    bundle_add(bundle, name, bytes);
    Arena arena = {0};
    const char *path = cache_path(&arena, bundle, name);
    // A cache that cannot be written only costs time.
    if (path && file_make_folders_for(path, NULL) && file_write(path, bytes, NULL))
        folder_trim(&(FolderTrim){arena_copy(&arena, path, (size_t)(last_part(path) - path)),
                                  CACHE_MOST_BYTES});
    arena_free(&arena);
}
