#include "session/read/timeline.h"

#include "session/format/version.h"
#include "session/read/lookup.h"
#include "sim/sim.h"

#include <string.h>

// One look-up for each type, however many events there are.
static void add_event_types(Db *db, Doc *types) {
    const char *next_type =
        session_file_has_shapes(db)
            ? "SELECT type FROM event_shapes WHERE type > ? ORDER BY type LIMIT 1"
            : "SELECT type FROM events WHERE type > ? ORDER BY type LIMIT 1";
    for (const char *last = ""; types->count < LOOKUP_DEFAULT_LIMIT; last = types->last->text) {
        Row *row = db_query(db, next_type, "t", last);
        if (!db_next(db, row))
            break;
        doc_add_text(types, NULL, db_text(row, 0, ""));
    }
}

// Pages poll, so those of a finished part are kept.
static const Doc *landmarks_of(Session *session, size_t index, Arena *arena) {
    SessionPart *part = &session->parts.items[index];
    if (part->landmarks)
        return part->landmarks;
    bool finished = index + 1 < session->parts.count;
    Doc *found = doc_new(finished ? &session->arena : arena, DOC_MAP);
    Db *db = session_part_db(session, index);
    lookup_add_rows(db, doc_add_list(found, "marks"),
                    db_query(db, "SELECT tick, agent, text FROM marks ORDER BY rowid LIMIT ?", "u",
                             (uint32_t)FORMAT_MAX_MARKS));
    if (index)
        lookup_add_rows(db, doc_add_list(found, "unmarks"),
                        db_query(db, "SELECT tick, text FROM unmarks LIMIT ?", "u",
                                 (uint32_t)FORMAT_MAX_MARKS));
    add_event_types(db, doc_add_list(found, "event_types"));
    if (finished && !db->failed)
        part->landmarks = found;
    return found;
}

void timeline_add_missing(Doc *list, const Doc *items) {
    const Doc *known = doc_first(list);
    uint32_t count = list->count;
    DOC_EACH(item, items) {
        bool present = false;
        const Doc *old = known;
        for (uint32_t i = 0; i < count && !present; i++, old = old->next)
            present = doc_equal(old, item);
        if (!present)
            doc_add_copy(list, NULL, item);
    }
}

typedef struct {
    const Doc *mark; // NULL once a later part has deleted it
    double tick;
    size_t order;
} Listed;

typedef LIST(Listed) Marks;

static void delete_marks(Marks marks, const Doc *unmarks) {
    DOC_EACH(unmark, unmarks)
        for (Listed *each = marks.items; each < marks.items + marks.count; each++)
            if (each->mark && each->tick == doc_number(doc_get(unmark, "tick"), 0) &&
                strcmp(doc_text(doc_get(each->mark, "text"), ""),
                       doc_text(doc_get(unmark, "text"), "")) == 0)
                each->mark = NULL;
}

static int by_tick(const void *a, const void *b) {
    const Listed *one = a, *other = b;
    if (one->tick != other->tick)
        return one->tick < other->tick ? -1 : 1;
    return (one->order > other->order) - (one->order < other->order);
}

static void add_landmarks(Session *session, Doc *result) {
    Doc *list = doc_add_list(result, "marks"), *types = doc_add_list(result, "event_types");
    Marks marks = {0};
    for (size_t i = 0; i < session->parts.count; i++) {
        const Doc *landmarks = landmarks_of(session, i, result->arena);
        if (marks.count)
            delete_marks(marks, doc_get(landmarks, "unmarks"));
        DOC_EACH(mark, doc_get(landmarks, "marks")) {
            Listed listed = {mark, doc_number(doc_get(mark, "tick"), 0), marks.count};
            LIST_PUSH(marks, listed);
        }
        timeline_add_missing(types, doc_get(landmarks, "event_types"));
    }
    if (marks.count)
        qsort(marks.items, marks.count, sizeof *marks.items, by_tick);
    for (size_t i = 0; i < marks.count; i++)
        if (marks.items[i].mark)
            doc_add_copy(list, NULL, marks.items[i].mark);
    LIST_FREE(marks);
}

void lookup_timeline(Session *session, Doc *result) {
    doc_add_int(result, "first_tick", session->first_tick);
    doc_add_int(result, "last_tick", session->last_tick);
    doc_add_text(result, "origin", session->origin);
    const char *slash = strrchr(session->path, '/');
    doc_add_text(result, "file", slash ? slash + 1 : session->path);
    doc_add_bool(result, "exact", session->revision == SIM_REVISION);
    add_landmarks(session, result);
    Doc *worlds = doc_add_list(result, "worlds");
    for (size_t i = 0; i < session->worlds.count; i++) {
        const SessionWorld *world = &session->worlds.items[i];
        Doc *item = doc_add_map(worlds, NULL);
        doc_add_int(item, "tick", world->tick);
        doc_add_text(item, "method", world->method);
        doc_add_text(item, "name", world->name);
        doc_add_int(item, "rate", world->rate);
    }
}
