#include "session/rerun/stretches.h"

#include "session/read/timeline.h"

Stretches stretches_of(History *history, Arena *arena) {
    Stretches all = {0};
    // Asked first: a recording that ends meanwhile has then had all its ticks written.
    bool recording = history->queue && write_queue_is_open(history->queue);
    const Session *file = history_file_for(history, UINT32_MAX);
    for (size_t i = 0; file && i < file->parts.count; i++)
        LIST_PUSH_IN(
            arena, all,
            (Stretch){file->parts.items[i].first_tick, file->parts.items[i].last_tick, .part = i});
    if (!history->ring || (recording && file))
        return all;
    Stretch memory = {.in_memory = true};
    ring_range(history->ring, &memory.first, &memory.last);
    if (file && memory.first <= file->last_tick)
        memory.first = file->last_tick + 1;
    else if (file && memory.first < memory.last)
        memory.first++; // a keyframe does not hold its own tick's events
    if (memory.first <= memory.last)
        LIST_PUSH_IN(arena, all, memory);
    return all;
}

Session *stretch_session(History *history, const Stretch *stretch, Error *error) {
    if (stretch->in_memory)
        return history_memory(history, error);
    session_part_db(history->file, stretch->part);
    return session_finish(history->file, error) ? history->file : NULL;
}

void stretches_add_gaps(Stretches stretches, uint32_t from, uint32_t to, Doc *result) {
    Doc *gaps = NULL;
    for (size_t i = 0; i < stretches.count && from <= to; i++) {
        const Stretch *stretch = &stretches.items[i];
        if (from < stretch->first) {
            gaps = gaps ? gaps : doc_add_list(result, "gaps");
            Doc *gap = doc_add_list(gaps, NULL);
            doc_add_int(gap, NULL, from);
            doc_add_int(gap, NULL, to < stretch->first ? to : stretch->first - 1);
        }
        from = from > stretch->last ? from : stretch->last + 1;
    }
}

bool stretches_timeline(History *history, Stretches stretches, Doc *result, Error *error) {
    if (!stretches.items[0].in_memory) {
        lookup_timeline(history->file, result);
        if (!session_finish(history->file, error))
            return false;
    }
    const Stretch *last = &stretches.items[stretches.count - 1];
    if (stretches.items[0].in_memory) {
        doc_add_int(result, "first_tick", last->first);
        doc_add_bool(result, "exact", true);
        doc_add_list(result, "marks");
    }
    if (history->ring && !(history->queue && write_queue_is_open(history->queue))) {
        Doc *marks = doc_new(result->arena, DOC_LIST);
        ring_list_marks(history->ring, marks);
        timeline_add_missing((Doc *)doc_get(result, "marks"), marks);
    }
    doc_remove(result, "last_tick");
    doc_add_int(result, "last_tick", last->last);
    stretches_add_gaps(stretches, stretches.items[0].first, last->last, result);
    return true;
}
