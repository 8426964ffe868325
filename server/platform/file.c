#include "platform/file.h"

#include "base/list.h"

#include <string.h>
#include <uv.h>

static FileType type_and_size(const char *path, uint64_t *size, int *problem) {
    uv_fs_t request;
    *problem = uv_fs_stat(NULL, &request, path, NULL);
    uint64_t type = *problem ? 0 : request.statbuf.st_mode & S_IFMT;
    *size = *problem ? 0 : request.statbuf.st_size;
    uv_fs_req_cleanup(&request);
    return *problem          ? FILE_MISSING
           : type == S_IFREG ? FILE_REGULAR
           : type == S_IFDIR ? FILE_FOLDER
                             : FILE_OTHER;
}

FileType file_type(const char *path) {
    uint64_t size;
    int problem;
    return type_and_size(path, &size, &problem);
}

static int finish(uv_fs_t *request, int result) {
    uv_fs_req_cleanup(request);
    return result;
}

// Reads or writes until `size` bytes are done or the file ends. Returns the count, or an error.
static int64_t transfer(const char *path, int flags, uint8_t *data, size_t size) {
    uv_fs_t request;
    uv_file file = finish(&request, uv_fs_open(NULL, &request, path, flags, 0666, NULL));
    if (file < 0)
        return file;
    size_t done = 0;
    int step = 1;
    while (done < size && step > 0) {
        size_t piece = size - done < (1u << 28) ? size - done : (1u << 28);
        uv_buf_t buffer = uv_buf_init((char *)data + done, (unsigned)piece);
        step = finish(&request, flags == UV_FS_O_RDONLY
                                    ? uv_fs_read(NULL, &request, file, &buffer, 1, -1, NULL)
                                    : uv_fs_write(NULL, &request, file, &buffer, 1, -1, NULL));
        done += step > 0 ? (size_t)step : 0;
    }
    int closed = finish(&request, uv_fs_close(NULL, &request, file, NULL));
    return step < 0 ? step : closed < 0 ? closed : (int64_t)done;
}

bool file_read(Arena *arena, const char *path, size_t max_bytes, Span *bytes, Error *error) {
    uint64_t size;
    int problem;
    FileType type = type_and_size(path, &size, &problem);
    if (type != FILE_REGULAR)
        return error_set(error, "cannot read %s: %s", path,
                         problem               ? uv_strerror(problem)
                         : type == FILE_FOLDER ? "it is a folder"
                                               : "it is not a regular file");
    if (size > max_bytes)
        return error_set(error, "cannot read %s: it is larger than the limit of %zu %s", path,
                         max_bytes >> (max_bytes >> 20 ? 20 : 10), max_bytes >> 20 ? "MiB" : "KiB");
    uint8_t *data = arena_alloc(arena, size + 1);
    int64_t read = transfer(path, UV_FS_O_RDONLY, data, size);
    if (read < 0)
        return error_set(error, "cannot read %s: %s", path, uv_strerror((int)read));
    *bytes = (Span){data, (size_t)read};
    return true;
}

// Windows will not replace a file that is open, as a virus scanner or a reader has it for a moment.
static int replace(const char *draft, const char *path) {
#ifdef _WIN32
    enum { TRIES = 50 };
#else
    enum { TRIES = 1 };
#endif
    for (int tries = 1;; tries++) {
        uv_fs_t request;
        int result = finish(&request, uv_fs_rename(NULL, &request, draft, path, NULL));
        if (tries == TRIES || (result != UV_EPERM && result != UV_EBUSY))
            return result;
        uv_sleep(20);
    }
}

static bool is_refusal(int code) {
    return code == UV_EACCES || code == UV_EROFS || code == UV_ENOSPC;
}

const char *file_problem(int code) {
    return code == UV_EACCES  ? "permission denied: the folder is read-only for this user"
           : code == UV_EROFS ? "the folder is on a read-only file system"
                              : uv_strerror(code);
}

bool file_may_replace(const char *path, const char *mark, const char *sort, Error *error) {
    uint8_t start[1024];
    FileType type = file_type(path);
    int64_t size = type == FILE_REGULAR ? transfer(path, UV_FS_O_RDONLY, start, sizeof start) : -1;
    bool marked = type == FILE_MISSING || size == 0;
    for (int64_t at = 0, length = (int64_t)strlen(mark); !marked && at + length <= size; at++)
        marked = memcmp(start + at, mark, (size_t)length) == 0;
    return marked || error_set(error, "%s exists and is not %s, so it is left alone", path, sort);
}

bool file_write(const char *path, Span bytes, Error *error) {
    Arena arena = {0};
    uv_fs_t request;
    const char *draft = arena_printf(&arena, "%s.%d-%llx.part", path, (int)uv_os_getpid(),
                                     (unsigned long long)uv_hrtime());
    int64_t result = transfer(draft, UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL,
                              (uint8_t *)bytes.data, bytes.size);
    if (result >= 0)
        result = (size_t)result == bytes.size ? replace(draft, path) : UV_EIO;
    if (result < 0)
        finish(&request, uv_fs_unlink(NULL, &request, draft, NULL));
    arena_free(&arena);
    return result >= 0 || error_set(error, "cannot write %s: %s", path, file_problem((int)result));
}

static bool is_separator(char letter) {
#ifdef _WIN32
    return letter == '/' || letter == '\\';
#else
    return letter == '/';
#endif
}

bool file_make_folders(const char *path, Error *error) {
    Arena arena = {0};
    char *prefix = arena_text(&arena, path);
    int result = *path ? 0 : UV_ENOENT;
    // The first failure is the cause: past it, each folder only lacks its parent.
    for (size_t i = 1, size = strlen(path); i <= size && !result; i++) {
        if (path[i] && !is_separator(path[i]))
            continue;
        uv_fs_t request;
        prefix[i] = 0;
        result = finish(&request, uv_fs_mkdir(NULL, &request, prefix, 0777, NULL));
        if (file_type(prefix) == FILE_FOLDER || (path[i] && !is_refusal(result)))
            result = 0;
        prefix[i] = path[i];
    }
    arena_free(&arena);
    return !result || error_set(error, "cannot make the folder %s: %s", path, file_problem(result));
}

bool file_make_folders_for(const char *path, Error *error) {
    size_t length = strlen(path);
    while (length && !is_separator(path[length - 1]))
        length--;
    Arena arena = {0};
    bool made = length <= 1 || file_make_folders(arena_copy(&arena, path, length - 1), error);
    arena_free(&arena);
    return made;
}

static int by_bytes(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

Doc *file_list(Arena *arena, const char *folder) {
    LIST(const char *) names = {0};
    uv_fs_t request;
    uv_dirent_t entry;
    if (uv_fs_scandir(NULL, &request, folder, 0, NULL) >= 0)
        while (uv_fs_scandir_next(&request, &entry) == 0)
            LIST_PUSH_IN(arena, names, arena_text(arena, entry.name));
    uv_fs_req_cleanup(&request);
    if (names.count)
        qsort(names.items, names.count, sizeof(const char *), by_bytes);
    Doc *list = doc_new(arena, DOC_LIST);
    for (size_t i = 0; i < names.count; i++)
        doc_add_text(list, NULL, names.items[i]);
    return list;
}
