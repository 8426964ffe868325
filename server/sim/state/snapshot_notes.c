#include "sim/state/snapshot_notes.h"

#include "base/text.h"

#include <string.h>

enum { MAX_LINES = 100 };
static const char BLACKBOARD[] = "blackboard.";

void snapshot_notes_begin(SnapshotEdits *edits) {
    edits->changes = doc_new(&edits->arena, DOC_MAP);
    doc_add_list(edits->changes, "dropped");
    doc_add_list(edits->changes, "added");
    doc_add_list(edits->changes, "edited");
}

// A list's `number` counts the lines that it has no room for.
void snapshot_note(SnapshotEdits *edits, const char *list, const char *format, ...) {
    Doc *lines = (Doc *)doc_get(edits->changes, list);
    if (lines->count == MAX_LINES) {
        lines->number++;
        return;
    }
    va_list args;
    va_start(args, format);
    char *line = arena_vprintf(&edits->arena, format, args);
    va_end(args);
    text_mend_utf8(line);
    DOC_EACH(earlier, lines)
        if (strcmp(earlier->text, line) == 0)
            return;
    doc_add_text(lines, NULL, line);
}

void snapshot_note_kind(SnapshotEdits *edits, const Kind *kind, const RowReader *saved) {
    size_t prefix = strlen(BLACKBOARD), count;
    const RowLoss *losses = row_losses(saved, &count);
    for (size_t i = 0; i < count; i++) {
        if (losses[i].choice)
            snapshot_note(edits, "dropped", "%s's '%.80s'", kind->text, losses[i].choice);
        else if (strncmp(losses[i].field, BLACKBOARD, prefix) == 0)
            snapshot_note(edits, "dropped", "%s's entry '%.80s'", kind->text,
                          losses[i].field + prefix);
    }
    for (size_t i = 0; i < kind->layout.fields.count; i++) {
        const Field *field = &kind->layout.fields.items[i];
        if (strncmp(field->name, BLACKBOARD, prefix) == 0 && !row_has_field(saved, i))
            snapshot_note(edits, "added", "%s's entry '%s'", kind->text, field->name + prefix);
    }
}

void snapshot_notes_end(SnapshotEdits *edits, Doc *changes) {
    DOC_EACH(lines, changes ? edits->changes : NULL) {
        Doc *copy = doc_add_copy(changes, lines->key, lines);
        if (lines->number > 0)
            doc_add_printf(copy, NULL, "and %.0f more", lines->number);
    }
    arena_free(&edits->arena);
}
