#include "base/rows.h"

#include "base/text.h"

#include <string.h>

enum { MAX_FIELDS = 1 << 16, MAX_ELEMENTS = 1 << 24, MAX_CHOICES = 65535 };

// A saved field that has a place today.
typedef struct {
    const Field *field;
    size_t from;
    FieldType type; // as it was saved
    uint32_t count;
    uint16_t *choices; // today's 1 + index for each saved choice, or 0
    uint32_t choice_count;
} Match;

struct RowReader {
    const RowContext *context;
    LIST(Match) matches;
    LIST(RowLoss) losses;
    bool *has_field; // by its index today
    size_t size;
    const uint8_t *defaults;
};

static bool span_is(Span span, const char *text) {
    return strlen(text) == span.size && (!span.size || memcmp(text, span.data, span.size) == 0);
}

// Both searches start where the last one ended, so that an unchanged list costs one pass.
static const Field *find_field(const Layout *layout, Span name, size_t *next) {
    for (size_t tried = 0; layout && tried < layout->fields.count; tried++) {
        const Field *field = &layout->fields.items[(*next)++ % layout->fields.count];
        if (span_is(name, field->name))
            return field;
    }
    return NULL;
}

static uint16_t find_choice(const Field *field, Span name, uint32_t next) {
    for (uint32_t tried = 0; field && tried < field->limit; tried++)
        if (span_is(name, field->choices[(next + tried) % field->limit]))
            return (uint16_t)((next + tried) % field->limit + 1);
    return 0;
}

static void read_choices(Arena *arena, Reader *in, Match *match, RowReader *reader) {
    uint64_t count = reader_varint(in);
    if (count > MAX_CHOICES || count > in->rest.size) {
        in->failed = true;
        return;
    }
    match->choice_count = (uint32_t)count;
    match->choices = ARENA_NEW(arena, uint16_t, count);
    for (uint32_t i = 0; i < count; i++) {
        Span name = reader_text(in);
        match->choices[i] = find_choice(match->field, name, i);
        if (match->field && !match->choices[i])
            LIST_PUSH_IN(arena, reader->losses,
                         (RowLoss){match->field->name, arena_copy(arena, name.data, name.size)});
    }
}

// A byte that numbered a fixed list, as a job's task did in 0.1.0, numbers the first choices.
static bool can_hold(const Field *field, uint64_t saved_type) {
    return field->type == saved_type || (field->type == FIELD_choice && saved_type == FIELD_u8);
}

const RowReader *row_reader(Arena *arena, Reader *in, const Layout *layout,
                            const RowContext *context) {
    RowReader *reader = ARENA_NEW(arena, RowReader, 1);
    reader->context = context;
    reader->has_field = ARENA_NEW(arena, bool, layout ? layout->fields.count : 0);
    uint64_t field_count = reader_varint(in);
    size_t next = 0;
    for (uint64_t i = 0; i < field_count && !in->failed; i++) {
        Span name = reader_text(in);
        const Field *field = find_field(layout, name, &next);
        uint64_t type = reader_varint(in), count = reader_varint(in);
        if (field_count > MAX_FIELDS || type >= FIELD_TYPES || !count || count > MAX_ELEMENTS)
            return NULL;
        if (field && (!can_hold(field, type) || (field->flags & FIELD_EXACT && !context->running)))
            field = NULL;
        Match match = {field, reader->size, (FieldType)type,
                       field && field->count < count ? field->count : (uint32_t)count};
        if (type == FIELD_choice || type == FIELD_bits)
            read_choices(arena, in, &match, reader);
        if (field) {
            LIST_PUSH_IN(arena, reader->matches, match);
            reader->has_field[field - layout->fields.items] = true;
        } else if (layout) {
            LIST_PUSH_IN(arena, reader->losses, (RowLoss){arena_copy(arena, name.data, name.size)});
        }
        reader->size += field_size((FieldType)type) * count;
    }
    reader->defaults = reader_take(in, reader->size);
    return in->failed ? NULL : reader;
}

size_t row_saved_size(const RowReader *reader) {
    return reader->size;
}

const RowLoss *row_losses(const RowReader *reader, size_t *count) {
    *count = reader->losses.count;
    return reader->losses.items;
}

bool row_has_field(const RowReader *reader, size_t index) {
    return reader->has_field[index];
}

static uint64_t carry_bits(const Match *match, uint64_t saved) {
    uint64_t bits = 0;
    for (uint32_t i = 0; i < match->choice_count && i < 64; i++)
        if (saved >> i & 1 && match->choices[i])
            bits |= (uint64_t)1 << (match->choices[i] - 1);
    return bits;
}

static uint64_t carry_tick(const RowContext *context, Tick saved) {
    int64_t tick = ((int64_t)saved * context->rate + (saved > 0 ? context->saved_rate - 1 : 0)) /
                   context->saved_rate;
    return (uint32_t)(tick > INT32_MAX          ? INT32_MAX
                      : tick < -(INT32_MAX / 2) ? -(INT32_MAX / 2)
                                                : tick);
}

// Turns a saved integer into today's. False if it cannot be one.
static bool carry_integer(const RowContext *context, const Match *match, uint64_t *value) {
    const Field *field = match->field;
    switch (field->type) {
    case FIELD_flag: return *value <= 1;
    case FIELD_tick: *value = carry_tick(context, (Tick)(uint32_t)*value); return true;
    case FIELD_name:
        *value = *value < context->name_count ? context->names[*value] : 0;
        return true;
    case FIELD_bits: *value = carry_bits(match, *value); return true;
    case FIELD_choice:
        if (match->type == FIELD_u8)
            return *value <= field->limit;
        if (*value > match->choice_count)
            return false;
        *value = *value ? match->choices[*value - 1] : 0;
        return true;
    case FIELD_i32:
    case FIELD_handle: return true;
    default: return !field->limit || *value < field->limit;
    }
}

static bool carry_floats(const uint8_t *from, size_t size, uint8_t *to) {
    for (size_t at = 0; at < size; at += sizeof(float)) {
        float number;
        memcpy(&number, from + at, sizeof number);
        if (!isfinite(number))
            return false;
    }
    memcpy(to, from, size);
    return true;
}

static bool carry_field(const RowReader *reader, const Match *match, const uint8_t *from,
                        uint8_t *to) {
    const Field *field = match->field;
    size_t size = field_size(field->type);
    if (field->type == FIELD_f32 || field->type == FIELD_vec2 || field->type == FIELD_vec3)
        return carry_floats(from, size * match->count, to);
    if (field->type == FIELD_letter) {
        memcpy(to, from, match->count);
        to[field->count - 1] = 0;
        text_mend_utf8((char *)to);
        return true;
    }
    for (uint32_t i = 0; i < match->count; i++) {
        uint64_t value = 0;
        memcpy(&value, from + i * field_size(match->type), field_size(match->type));
        // An edit may have lowered a limit: the field then starts afresh.
        if (carry_integer(reader->context, match, &value))
            memcpy(to + i * size, &value, size);
        else if (reader->context->exact)
            return false;
    }
    return true;
}

bool row_read(const RowReader *reader, Reader *in, void *row, Error *error) {
    const uint8_t *saved = reader_take(in, reader->size);
    if (in->failed)
        return error_set(error, "it is cut short");
    for (size_t i = 0; i < reader->matches.count; i++) {
        const Match *match = &reader->matches.items[i];
        const Field *field = match->field;
        if (field->flags & FIELD_TUNING && !reader->context->exact &&
            memcmp(saved + match->from, reader->defaults + match->from,
                   field_size(match->type) * match->count) == 0)
            continue;
        if (!carry_field(reader, match, saved + match->from, (uint8_t *)row + field->offset))
            return error_set(error, "'%s' has a value that it cannot have", field->name);
    }
    return true;
}
