#include "base/rows.h"

#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Rows are saved and hashed little-endian, by copying."
#endif

typedef struct {
    uint32_t offset, size;
} Run;

struct RowWriter {
    const Layout *layout;
    LIST(Run) runs; // fields with no padding between them
    LIST(uint32_t) names;
    size_t size;
};

const RowWriter *row_writer(Arena *arena, const Layout *layout) {
    RowWriter *writer = ARENA_NEW(arena, RowWriter, 1);
    writer->layout = layout;
    for (size_t i = 0; i < layout->fields.count; i++) {
        const Field *field = &layout->fields.items[i];
        uint32_t size = (uint32_t)field_size(field->type) * field->count;
        Run *last = writer->runs.count ? &writer->runs.items[writer->runs.count - 1] : NULL;
        if (last && last->offset + last->size == field->offset)
            last->size += size;
        else
            LIST_PUSH_IN(arena, writer->runs, (Run){field->offset, size});
        writer->size += size;
        for (uint32_t j = 0; field->type == FIELD_name && j < field->count; j++)
            LIST_PUSH_IN(arena, writer->names, field->offset + j * (uint32_t)sizeof(Name));
    }
    return writer;
}

void row_write_layout(const RowWriter *writer, Bytes *out) {
    const Layout *layout = writer->layout;
    bytes_add_varint(out, layout->fields.count);
    for (size_t i = 0; i < layout->fields.count; i++) {
        const Field *field = &layout->fields.items[i];
        bytes_add_text(out, field->name);
        bytes_add_varint(out, field->type);
        bytes_add_varint(out, field->count);
        if (field->type != FIELD_choice && field->type != FIELD_bits)
            continue;
        bytes_add_varint(out, field->limit);
        for (uint32_t choice = 0; choice < field->limit; choice++)
            bytes_add_text(out, field->choices[choice]);
    }
    row_write(writer, layout->defaults, out);
}

void row_write(const RowWriter *writer, const void *row, Bytes *out) {
    uint8_t *to = bytes_extend(out, writer->size);
    for (size_t i = 0; i < writer->runs.count; i++) {
        Run run = writer->runs.items[i];
        memcpy(to, (const uint8_t *)row + run.offset, run.size);
        to += run.size;
    }
}

void row_mark_names(const RowWriter *writer, const void *row, bool *used, uint32_t count) {
    for (size_t i = 0; i < writer->names.count; i++) {
        Name name;
        memcpy(&name, (const uint8_t *)row + writer->names.items[i], sizeof name);
        if (name < count)
            used[name] = true;
    }
}
