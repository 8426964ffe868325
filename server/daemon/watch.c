#include "daemon/watch.h"

#include "base/text.h"
#include "platform/file.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { POLL_MS = 100, MAX_FOLDER_DEPTH = 8 };

struct Watch {
    uv_timer_t timer;
    uv_work_t work;
    void (*changed)(void *context);
    void *context;
    bool polling, stopped;

    Arena arena;
    Doc *paths;
    uint64_t settled, previous;

    // The poll's own, since `paths` may change while it runs.
    Arena poll_arena;
    const Doc *poll_paths;
    uint64_t polled;
};

static bool is_yaml(const char *name) {
    return text_ends_with(name, ".yaml") || text_ends_with(name, ".yml");
}

// A number that changes with the file, or with the YAML files below a folder.
static uint64_t fingerprint(Arena *arena, const char *path, int depth) {
    uv_fs_t request;
    bool found = uv_fs_stat(NULL, &request, path, NULL) == 0;
    uv_stat_t stat = request.statbuf;
    uv_fs_req_cleanup(&request);
    if (!found)
        return 0;
    if ((stat.st_mode & S_IFMT) != S_IFDIR) {
        uint64_t facts[] = {stat.st_ino,
                            stat.st_size,
                            (uint64_t)stat.st_mtim.tv_sec,
                            (uint64_t)stat.st_mtim.tv_nsec,
                            (uint64_t)stat.st_ctim.tv_sec,
                            (uint64_t)stat.st_ctim.tv_nsec};
        return depth && !is_yaml(path)
                   ? 0
                   : XXH3_64bits_withSeed(facts, sizeof facts, XXH3_64bits(path, strlen(path)));
    }
    uint64_t sum = 0;
    DOC_EACH(entry, depth < MAX_FOLDER_DEPTH ? file_list(arena, path) : NULL) {
        if (entry->text[0] != '.')
            sum += fingerprint(arena, arena_printf(arena, "%s/%s", path, entry->text), depth + 1);
    }
    return sum;
}

static void copy_paths(Watch *watch) {
    arena_reset(&watch->poll_arena);
    watch->poll_paths = doc_copy(&watch->poll_arena, watch->paths);
}

static void poll_files(uv_work_t *work) {
    Watch *watch = work->data;
    watch->polled = 0;
    DOC_EACH(path, watch->poll_paths)
        watch->polled += fingerprint(&watch->poll_arena, path->text, 0);
}

static void on_closed(uv_handle_t *timer) {
    Watch *watch = timer->data;
    arena_free(&watch->arena);
    arena_free(&watch->poll_arena);
    free(watch);
}

static void on_polled(uv_work_t *work, int status) {
    (void)status;
    Watch *watch = work->data;
    watch->polling = false;
    if (watch->stopped) {
        uv_close((uv_handle_t *)&watch->timer, on_closed);
        return;
    }
    bool still = watch->polled == watch->previous;
    watch->previous = watch->polled;
    if (still && watch->polled != watch->settled) {
        watch->settled = watch->polled;
        watch->changed(watch->context);
    }
}

static void on_timer(uv_timer_t *timer) {
    Watch *watch = timer->data;
    if (watch->polling)
        return;
    watch->polling = true;
    copy_paths(watch);
    uv_queue_work(timer->loop, &watch->work, poll_files, on_polled);
}

static void add_path(Watch *watch, const char *path, uint32_t earlier) {
    const Doc *known = watch->paths->first;
    for (uint32_t i = 0; i < earlier; i++, known = known->next)
        if (strcmp(known->text, path) == 0)
            return;
    doc_add_text(watch->paths, NULL, path);
}

void watch_bundle(Watch *watch, const Bundle *bundle, bool keep_earlier) {
    if (!keep_earlier) {
        arena_reset(&watch->arena);
        watch->paths = doc_new(&watch->arena, DOC_LIST);
    }
    uint32_t earlier = watch->paths->count;
    Bytes kinds = {0};
    for (size_t i = 0; i < bundle_count(bundle); i++) {
        const BundleFile *file = bundle_file(bundle, i);
        if (!file->path)
            continue;
        add_path(watch, file->path, earlier);
        if (strcmp(file->name, bundle_main(bundle)) == 0)
            bytes_printf(&kinds, "%.*skinds", (int)(strlen(file->path) - strlen(file->name)),
                         file->path);
    }
    if (kinds.size)
        add_path(watch, bytes_text(&kinds), earlier);
    bytes_free(&kinds);
}

Watch *watch_new(uv_loop_t *loop, const Bundle *bundle, void (*changed)(void *context),
                 void *context) {
    Watch *watch = memory_new(1, sizeof *watch);
    watch->changed = changed;
    watch->context = context;
    watch->timer.data = watch->work.data = watch;
    // Nothing is settled yet, so the first polls check for edits made while the world loaded.
    watch_bundle(watch, bundle, false);
    uv_timer_init(loop, &watch->timer);
    uv_timer_start(&watch->timer, on_timer, POLL_MS, POLL_MS);
    return watch;
}

void watch_stop(Watch *watch) {
    if (!watch)
        return;
    watch->stopped = true;
    uv_timer_stop(&watch->timer);
    if (!watch->polling)
        uv_close((uv_handle_t *)&watch->timer, on_closed);
}
