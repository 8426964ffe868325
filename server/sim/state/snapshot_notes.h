// Words what an edit has dropped from a world, added to it or changed in it.
#pragma once

#include "base/rows.h"
#include "sim/state/snapshot.h"

void snapshot_notes_begin(SnapshotEdits *edits);
// Adds a line to one of the lists of `changes`. A long list ends by counting the rest.
void snapshot_note(SnapshotEdits *edits, const char *list, const char *format, ...)
    PRINTF_LIKE(3, 4);
// The blackboard entries and states that a kind has lost or gained.
void snapshot_note_kind(SnapshotEdits *edits, const Kind *kind, const RowReader *saved);
// Adds the lists to a map, which may be NULL, and frees the rest.
void snapshot_notes_end(SnapshotEdits *edits, Doc *changes);
