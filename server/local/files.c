// Any allocation may leave the scope, so nothing here allocates while it has a file or folder open.
#include "local/files.h"

#include "base/sort.h"
#include "base/text.h"
#include "load/pack/pack.h"
#include "local/scope.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

enum { MAX_PATH_BYTES = 4096 };

#ifdef _WIN32 // whose narrow paths are not UTF-8
#include <windows.h>

static const wchar_t *widen(const char *path, wchar_t *room) {
    return MultiByteToWideChar(CP_UTF8, 0, path, -1, room, MAX_PATH_BYTES) ? room : L"";
}

static const char *narrow(const wchar_t *name, char *room) {
    return WideCharToMultiByte(CP_UTF8, 0, name, -1, room, MAX_PATH_BYTES, NULL, NULL) ? room : ".";
}

#define WIDE(path) widen(path, (wchar_t[MAX_PATH_BYTES]){0})
#define NAME_OF(entry) narrow((entry)->d_name, (char[MAX_PATH_BYTES]){0})
#define fopen(path, mode) _wfopen(WIDE(path), L##mode)
#define opendir(path) _wopendir(WIDE(path))
#define readdir _wreaddir
#define closedir _wclosedir
#define DIR _WDIR
#define dirent _wdirent
#define STAT(path, facts) _wstat64(WIDE(path), facts)
typedef struct _stat64 FileFacts;
#else
#define NAME_OF(entry) (entry)->d_name
#define STAT stat
typedef struct stat FileFacts;
#endif

typedef struct {
    const MenaceLocalOptions *options;
    const char *path;
    const void *data;
    size_t size;
} LentFile;

static void ask_game(void *context) {
    LentFile *file = context;
    file->data = file->options->read_file(file->options->context, file->path, &file->size);
}

static bool read_disk(void *context, Arena *arena, const char *path, Span *bytes, Error *error) {
    (void)context;
    FileFacts facts;
    if (STAT(path, &facts) != 0 || !S_ISREG(facts.st_mode))
        return error_set(error, "cannot read %s: there is no such file", path);
    if (facts.st_size > BUNDLE_MAX_FILE_BYTES)
        return error_set(error, "cannot read %s: it is over the limit of %d MiB", path,
                         BUNDLE_MAX_FILE_BYTES >> 20);
    size_t size = (size_t)facts.st_size;
    uint8_t *data = arena_alloc(arena, size + 1);
    FILE *file = fopen(path, "rb");
    if (!file)
        return error_set(error, "cannot read %s: %s", path, strerror(errno));
    bool whole = fread(data, 1, size, file) == size;
    fclose(file);
    *bytes = (Span){data, size};
    return whole || error_set(error, "cannot read all of %s", path);
}

// Writes those of a folder's names that fit, each with its NUL. Returns the size of them all, which
// is 0 only if it is no folder.
static size_t read_names(const char *path, char *names, size_t room) {
    DIR *folder = opendir(path);
    if (!folder)
        return 0;
    size_t size = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        const char *name = NAME_OF(entry);
        size_t length = strlen(name) + 1;
        if (names && size + length <= room)
            memcpy(names + size, name, length);
        size += length;
    }
    closedir(folder);
    return size + 1;
}

static bool is_before(const void *a, const void *b, const void *context) {
    (void)context;
    return strcmp(*(const char *const *)a, *(const char *const *)b) < 0;
}

static Doc *list_folder(Arena *arena, const char *path) {
    size_t room = read_names(path, NULL, 0), count = 0;
    if (!room)
        return NULL;
    char *names = arena_alloc(arena, room + 1);
    const char **sorted = ARENA_NEW(arena, const char *, room / 2 + 1);
    read_names(path, names, room);
    for (const char *name = names; *name; name += strlen(name) + 1)
        sorted[count++] = name;
    SORT(sorted, count, is_before, NULL);
    Doc *list = doc_new(arena, DOC_LIST);
    for (size_t i = 0; i < count; i++)
        doc_add_text(list, NULL, sorted[i]);
    return list;
}

// As it is written in the path, which must end in a separator or be empty.
static const char *folder_name(Arena *arena, const char *path) {
    const char *end = path + strlen(path) - (*path != 0), *start = end;
    while (start > path && start[-1] != '/' && start[-1] != '\\')
        start--;
    return start == end || *start == '.' ? NULL : arena_copy(arena, start, (size_t)(end - start));
}

static Bundle *open_on_disk(const char *path, bool *found, Error *error) {
    static const BundleSource disk = {
        .read = read_disk, .list = list_folder, .folder_name = folder_name};
    Arena arena = {0};
    FileFacts facts;
    const char *file = STAT(path, &facts) == 0 && S_ISREG(facts.st_mode) ? path : NULL;
    DOC_EACH(entry, list_folder(&arena, path)) {
        if (!file && bundle_is_named_world(entry->text))
            file = arena_printf(&arena, "%s%s%s", path, text_ends_with(path, "/") ? "" : "/",
                                entry->text);
    }
    *found = file;
    Bundle *bundle = file ? bundle_open(&disk, file, error) : NULL;
    arena_free(&arena);
    return bundle;
}

// A game's files cannot be listed, so a world's kinds/ would be missed: they must be packs.
static Bundle *open_lent(const char *path, bool *found, Error *error) {
    LentFile file = {&scope_current()->options, path};
    scope_call_out(ask_game, &file);
    *found = file.data;
    return file.data ? files_open_pack(path, (Span){file.data, file.size}, error) : NULL;
}

Bundle *files_open_pack(const char *name, Span bytes, Error *error) {
    Error cause;
    Bundle *bundle = pack_read(bytes, &cause);
    if (!bundle)
        error_set(error, "cannot read %s: %s", name, cause.message);
    return bundle;
}

Bundle *files_open_world(const char *path, const char *builtin, bool *found, Error *error) {
    Bundle *bundle =
        (scope_current()->options.read_file ? open_lent : open_on_disk)(path, found, error);
    if (!*found)
        *found = (bundle = bundle_open_builtin(builtin, error));
    return bundle;
}
