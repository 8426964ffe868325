#include "session/write/files.h"

#include "platform/file.h"
#include "platform/folder.h"
#include "session/format/db.h"
#include "session/format/part_names.h"
#include "session/format/version.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <time.h>
#include <uv.h>

enum { MAX_NAME_TRIES = 1000, MAX_WORLD_LETTERS = 40 };

static int done(uv_fs_t *request, int result) {
    uv_fs_req_cleanup(request);
    return result;
}

static bool exists(const char *path) {
    uv_fs_t request;
    return done(&request, uv_fs_lstat(NULL, &request, path, NULL)) == 0;
}

static void remove_file(const char *path) {
    uv_fs_t request;
    done(&request, uv_fs_unlink(NULL, &request, path, NULL));
}

static void remove_log(const char *path) {
    Arena arena = {0};
    remove_file(arena_printf(&arena, "%s-wal", path));
    remove_file(arena_printf(&arena, "%s-shm", path));
    arena_free(&arena);
}

void session_file_remove(const char *path) {
    remove_file(path);
    remove_log(path);
}

static int create_empty(const char *path) {
    uv_fs_t request;
    int flags = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL;
    int file = done(&request, uv_fs_open(NULL, &request, path, flags, 0666, NULL));
    return file < 0 ? file : done(&request, uv_fs_close(NULL, &request, file, NULL));
}

static char *refuse(const char *path, int code, Error *error) {
    error_set(error, "cannot record to %s: %s", path,
              code == UV_EEXIST ? "it exists, and a session is never overwritten"
                                : file_problem(code));
    return NULL;
}

char *session_file_draft(Arena *arena, const RecorderOptions *options, Error *error) {
    if (options->path && exists(options->path))
        return refuse(options->path, UV_EEXIST, error);
    const char *stem = options->path ? options->path : arena_printf(arena, "%s/", options->folder);
    char *draft =
        arena_printf(arena, "%s.%d-%" PRIx64 ".part", stem, (int)uv_os_getpid(), uv_hrtime());
    Error cause;
    if (!file_make_folders_for(draft, &cause)) {
        error_set(error, "cannot record to %s: %s", stem, cause.message);
        return NULL;
    }
    int code = create_empty(draft);
    return code ? refuse(stem, code, error) : draft;
}

// Uses a hard link, which is atomic and, unlike a rename, never replaces a file. On a file system
// without links, it reserves the name with an empty file and renames over that.
static int rename_to_new(const char *draft, const char *path) {
    if (exists(path))
        return UV_EEXIST;
    // SQLite would apply the log left by an earlier file of this name to the new one.
    remove_log(path);
    uv_fs_t request;
    int code = done(&request, uv_fs_link(NULL, &request, draft, path, NULL));
    if (!code || code == UV_EEXIST)
        return code;
    code = create_empty(path);
    return code ? code : done(&request, uv_fs_rename(NULL, &request, draft, path, NULL));
}

// A resumed world's name comes from someone else's file, so only plain letters of it are used.
static const char *new_stem(Arena *arena, const char *folder, const char *world) {
    char *plain = arena_printf(arena, "%.*s", MAX_WORLD_LETTERS, *world ? world : "world");
    for (char *c = plain; *c; c++)
        if (!isalnum((unsigned char)*c))
            *c = '_';
    char moment[32] = "";
    time_t now = time(NULL);
    const struct tm *local = localtime(&now);
    if (local)
        strftime(moment, sizeof moment, "%Y%m%d-%H%M%S", local);
    return arena_printf(arena, "%s/%s-%s", folder, moment, plain);
}

char *session_file_publish(Arena *arena, const RecorderOptions *options, const char *draft,
                           const char *world, Error *error) {
    const char *stem = options->path ? NULL : new_stem(arena, options->folder, world);
    char *path = stem ? arena_printf(arena, "%s.db", stem) : arena_text(arena, options->path);
    int code = rename_to_new(draft, path);
    for (int i = 2; stem && code == UV_EEXIST && i < MAX_NAME_TRIES; i++) {
        path = arena_printf(arena, "%s-%d.db", stem, i);
        code = rename_to_new(draft, path);
    }
    return code ? refuse(path, code, error) : path;
}

bool session_file_replace(const char *copy, const char *path, Error *error) {
    uv_fs_t request;
    int code = done(&request, uv_fs_rename(NULL, &request, copy, path, NULL));
    if (code)
        return error_set(error, "%s", uv_strerror(code));
    remove_log(path);
    return true;
}

static const char *name_in(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !strchr("/\\", name[-1]))
        name--;
    return name;
}

// `context` is the name whose parts count, or NULL.
static bool is_trimmed(const char *path, const void *context) {
    const char *name = name_in(path);
    size_t stem = part_name_stem(name);
    if (context && (stem != part_name_stem(context) || strncmp(name, context, stem) != 0))
        return false;
    Db *db = db_open(path, "mode=ro&immutable=1");
    bool session = db_run(db, "PRAGMA application_id", "") == FORMAT_APPLICATION_ID;
    db_close(db);
    return session;
}

// A file cannot leave WAL mode while it is being recorded.
static bool remove_unless_open(const char *path) {
    Db *db = db_open(path, "mode=rw");
    db_script(db, "PRAGMA journal_mode = DELETE");
    bool open = db->failed && sqlite3_errcode(db->sqlite) == SQLITE_BUSY;
    db_close(db);
    if (!open)
        session_file_remove(path);
    return !open;
}

void session_files_trim(const char *path, bool whole_folder, double most_bytes) {
    Arena arena = {0};
    const char *name = name_in(path);
    folder_trim(&(FolderTrim){name == path ? "." : arena_copy(&arena, path, (size_t)(name - path)),
                              most_bytes, is_trimmed, remove_unless_open,
                              whole_folder ? NULL : name});
    arena_free(&arena);
}
