#include "session/rerun/history_sources.h"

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

Session *history_file_for(History *history, uint32_t tick) {
    Session *file = history->file;
    if (file && tick <= file->last_tick && (tick >= file->first_tick || !history->part))
        return file;
    if (history->queue) {
        write_queue_flush(history->queue);
        size_t index = 0;
        OutputPart part, next;
        write_queue_part(history->queue, 0, &part);
        for (; write_queue_part(history->queue, index + 1, &next) && next.first_tick <= tick;
             index++)
            part = next;
        if (!file || index != history->part)
            history_open_file(history, part.path, NULL);
        history->part = index;
    }
    if (history->file)
        session_refresh(history->file, NULL);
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
