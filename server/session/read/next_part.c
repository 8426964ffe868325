#include "session/read/next_part.h"

#include "session/format/part_names.h"
#include "session/read/session.h"

const char *session_part_at(Arena *arena, const char *path, int64_t tick) {
    Session *session = session_open(path, NULL);
    while (session && tick > session->last_tick) {
        const char *next_path = part_name_after(arena, path);
        Session *next = session_open(next_path, NULL);
        bool follows =
            next && next->first_tick == session->last_tick + 1 && next->seed == session->seed;
        session_close(session);
        session = next;
        if (!follows)
            break;
        path = next_path;
    }
    session_close(session);
    return path;
}
