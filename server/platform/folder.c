#include "platform/folder.h"

#include "base/sort.h"
#include "platform/file.h"

#include <time.h>
#include <uv.h>

typedef struct {
    const char *path;
    double bytes;
} Entry;

static bool remove_file(const char *path) {
    uv_fs_t request;
    int result = uv_fs_unlink(NULL, &request, path, NULL);
    uv_fs_req_cleanup(&request);
    return result == 0;
}

void folder_trim(const FolderTrim *trim) {
    Arena arena = {0};
    const Doc *names = file_list(&arena, trim->folder);
    Entry *entries = ARENA_NEW(&arena, Entry, names->count);
    Sorted *by_age = ARENA_NEW(&arena, Sorted, names->count);
    size_t count = 0;
    double total = 0;
    DOC_EACH(name, names) {
        const char *path = arena_printf(&arena, "%s/%s", trim->folder, name->text);
        uv_fs_t request;
        if (uv_fs_lstat(NULL, &request, path, NULL) == 0 &&
            (request.statbuf.st_mode & S_IFMT) == S_IFREG &&
            (!trim->counts || trim->counts(path, trim->context))) {
            uv_timespec_t changed = request.statbuf.st_mtim;
            entries[count] = (Entry){path, (double)request.statbuf.st_size};
            by_age[count] = (Sorted){
                (uint64_t)changed.tv_sec * 1000000000 + (uint64_t)changed.tv_nsec + count, count};
            total += entries[count++].bytes;
        }
        uv_fs_req_cleanup(&request);
    }
    sort_by_key(by_age, count);
    for (size_t i = 0; i + 1 < count && total > trim->most_bytes; i++) {
        const Entry *entry = &entries[by_age[i].item];
        if ((trim->remove ? trim->remove : remove_file)(entry->path))
            total -= entry->bytes;
    }
    arena_free(&arena);
}

void folder_note_use(const char *path) {
    uv_fs_t request;
    double now_s = (double)time(NULL);
    uv_fs_utime(NULL, &request, path, now_s, now_s, NULL);
    uv_fs_req_cleanup(&request);
}

DiskRoom folder_room(const char *path) {
    uv_fs_t request;
    DiskRoom room = {INFINITY, INFINITY};
    if (uv_fs_statfs(NULL, &request, path, NULL) == 0) {
        const uv_statfs_t *disk = request.ptr;
        // Some virtual file systems say that they have no blocks at all.
        if (disk->f_blocks)
            room = (DiskRoom){(double)disk->f_bavail * (double)disk->f_bsize,
                              (double)disk->f_blocks * (double)disk->f_bsize};
    }
    uv_fs_req_cleanup(&request);
    return room;
}
