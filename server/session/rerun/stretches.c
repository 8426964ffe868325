#include "session/rerun/stretches.h"

#include "platform/file.h"
#include "session/read/lookup.h"

Stretches stretches_of(History *history, Arena *arena) {
    Stretches all = {0};
    // Asked first: a recording that ends meanwhile has then had all its ticks written.
    bool recording = history->queue && write_queue_is_open(history->queue);
    const Session *file = history_file_for(history, UINT32_MAX);
    OutputPart part, next;
    for (size_t i = 0; i < history->part && write_queue_part(history->queue, i, &part) &&
                       write_queue_part(history->queue, i + 1, &next);
         i++)
        if (file_type(part.path) == FILE_REGULAR)
            LIST_PUSH_IN(arena, all, (Stretch){part.first_tick, next.first_tick - 1, .part = i});
    if (file)
        LIST_PUSH_IN(arena, all,
                     (Stretch){file->first_tick, file->last_tick, .part = history->part});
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
    Session *file = history_file_for(history, stretch->first);
    if (!file)
        error_set(error, "the part of the recording from tick %u cannot be read", stretch->first);
    return file;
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

static const Doc *timeline_of(History *history, const Stretch *stretch, bool finished, Arena *arena,
                              Error *error) {
    if (finished && stretch->part < history->timelines.count &&
        history->timelines.items[stretch->part])
        return history->timelines.items[stretch->part];
    Session *session = stretch_session(history, stretch, error);
    if (!session)
        return NULL;
    Doc *timeline = doc_new(finished ? &history->arena : arena, DOC_MAP);
    lookup_timeline(session, timeline);
    if (!session_finish(session, error))
        return NULL;
    while (finished && history->timelines.count <= stretch->part)
        LIST_PUSH_IN(&history->arena, history->timelines, NULL);
    if (finished)
        history->timelines.items[stretch->part] = timeline;
    return timeline;
}

static void add_missing(Doc *list, const Doc *items) {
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

static void add_later_part(Doc *result, const Doc *timeline) {
    add_missing((Doc *)doc_get(result, "marks"), doc_get(timeline, "marks"));
    add_missing((Doc *)doc_get(result, "event_types"), doc_get(timeline, "event_types"));
    // Its first world is the one that it goes on in.
    const Doc *first = doc_first(doc_get(timeline, "worlds"));
    for (const Doc *world = first ? first->next : NULL; world; world = world->next)
        doc_add_copy((Doc *)doc_get(result, "worlds"), NULL, world);
}

bool stretches_timeline(History *history, Stretches stretches, Doc *result, Error *error) {
    size_t last_part = history->part;
    for (size_t i = 0; i < stretches.count && !stretches.items[i].in_memory; i++) {
        const Stretch *stretch = &stretches.items[i];
        const Doc *timeline =
            timeline_of(history, stretch, stretch->part < last_part, result->arena, error);
        if (!timeline)
            return false;
        if (i)
            add_later_part(result, timeline);
        DOC_EACH(field, i ? NULL : timeline)
            doc_add_copy(result, field->key, field);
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
        add_missing((Doc *)doc_get(result, "marks"), marks);
    }
    doc_remove(result, "last_tick");
    doc_add_int(result, "last_tick", last->last);
    stretches_add_gaps(stretches, stretches.items[0].first, last->last, result);
    return true;
}
