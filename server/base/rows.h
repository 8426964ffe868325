// Rows of state to and from bytes. A table is its layout, with every field's name, and then rows
// without padding. It is read into whatever layout there is now, field by field, by name.
#pragma once

#include "base/bytes.h"
#include "base/layout.h"

typedef struct RowWriter RowWriter;

const RowWriter *row_writer(Arena *arena, const Layout *layout);
// The fields' names, types and choices, and the defaults.
void row_write_layout(const RowWriter *writer, Bytes *out);
void row_write(const RowWriter *writer, const void *row, Bytes *out);
// Sets used[name] for each Name in the row that is below `count`.
void row_mark_names(const RowWriter *writer, const void *row, bool *used, uint32_t count);

// How saved values become today's.
typedef struct {
    bool exact;        // the definitions are the same ones
    bool running;      // they are, or are so alike that a FIELD_EXACT keeps its meaning
    const Name *names; // today's Name for each saved one
    uint32_t name_count;
    uint32_t saved_rate, rate;
} RowContext;

typedef struct RowReader RowReader;

// Reads what row_write_layout wrote; NULL if that is damaged. A NULL `layout` skips the rows.
// `context` must outlive the reader.
const RowReader *row_reader(Arena *arena, Reader *in, const Layout *layout,
                            const RowContext *context);
size_t row_saved_size(const RowReader *reader);

// A saved field that has no place today or, with `choice`, one of a field's choices that has none.
typedef struct {
    const char *field, *choice;
} RowLoss;

const RowLoss *row_losses(const RowReader *reader, size_t *count);
// Whether today's field of that index was saved.
bool row_has_field(const RowReader *reader, size_t index);
// Overwrites the fields that were saved; the others keep what `row` has.
bool row_read(const RowReader *reader, Reader *in, void *row, Error *error);
