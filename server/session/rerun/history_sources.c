#include "session/rerun/history_sources.h"

#include "platform/file.h"
#include "session/read/inputs.h"

bool history_open_file(History *history, const char *path, Error *error) {
    playback_free(history->playback);
    history->playback = NULL;
    history->played = NULL;
    rerun_free(&history->from_file);
    session_close(history->file);
    history->file = session_open(path, error);
    history->from_file = (Rerun){.log = session_input_log(history->file), .threads = 1};
    return history->file != NULL;
}

// The oldest parts may have been deleted, to keep the folder within its size.
static void open_first_kept_part(History *history) {
    OutputPart part, next;
    write_queue_part(history->queue, 0, &part);
    for (size_t i = 1;
         file_type(part.path) == FILE_MISSING && write_queue_part(history->queue, i, &next); i++)
        part = next;
    history_open_file(history, part.path, NULL);
}

Session *history_file_for(History *history, uint32_t tick) {
    if (history->queue && (!history->file || file_type(history->file->path) == FILE_MISSING))
        open_first_kept_part(history);
    if (history->file && tick > history->file->last_tick) {
        if (history->queue)
            write_queue_flush(history->queue);
        session_refresh(history->file, NULL);
    }
    return history->file;
}

Session *history_memory(History *history, Error *error) {
    if (history->recent && !recent_catch_up(history->recent, NULL)) {
        recent_free(history->recent);
        history->recent = NULL;
        history->played = NULL;
    }
    if (!history->recent)
        history->recent = recent_new(history->ring, error);
    return history->recent ? recent_session(history->recent) : NULL;
}
