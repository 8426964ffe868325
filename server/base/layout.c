#include "base/layout.h"

#include <string.h>

size_t field_size(FieldType type) {
    static const uint8_t sizes[FIELD_TYPES] = {
        [FIELD_flag] = 1,   [FIELD_u8] = 1,     [FIELD_u16] = 2,  [FIELD_u32] = 4,
        [FIELD_u64] = 8,    [FIELD_i32] = 4,    [FIELD_f32] = 4,  [FIELD_vec2] = 8,
        [FIELD_vec3] = 12,  [FIELD_tick] = 4,   [FIELD_name] = 4, [FIELD_handle] = 4,
        [FIELD_letter] = 1, [FIELD_choice] = 2, [FIELD_bits] = 8};
    return sizes[type];
}

static size_t field_alignment(FieldType type) {
    return type == FIELD_vec2 || type == FIELD_vec3 ? sizeof(float) : field_size(type);
}

static uint32_t reserve(Layout *layout, size_t size, size_t alignment) {
    size_t offset = (layout->size + alignment - 1) / alignment * alignment;
    layout->size = (uint32_t)(offset + size);
    // Rows are stored a multiple of eight bytes apart, and copied whole.
    layout->defaults =
        list_reserve(layout->arena, layout->defaults, &layout->capacity, layout->size + 8, 1);
    return (uint32_t)offset;
}

uint32_t layout_add(Layout *layout, Field field) {
    field.name = arena_text(layout->arena, field.name);
    field.count = field.count ? field.count : 1;
    field.offset =
        reserve(layout, field_size(field.type) * field.count, field_alignment(field.type));
    LIST_PUSH_IN(layout->arena, layout->fields, field);
    return field.offset;
}

static size_t struct_alignment(Fields fields) {
    size_t alignment = 1;
    for (size_t i = 0; i < fields.count; i++)
        if (field_alignment(fields.fields[i].type) > alignment)
            alignment = field_alignment(fields.fields[i].type);
    return alignment;
}

// As "%s.%s", which would take several times as long for a world's many fields.
static const char *dotted(Arena *arena, const char *prefix, const char *name) {
    size_t before = strlen(prefix), after = strlen(name);
    char *text = arena_alloc(arena, before + after + 2);
    memcpy(text, prefix, before + 1);
    text[before] = '.';
    memcpy(text + before + 1, name, after + 1);
    return text;
}

uint32_t layout_embed(Layout *layout, const char *prefix, Fields fields, uint32_t flags) {
    uint32_t offset = reserve(layout, fields.size, struct_alignment(fields));
    for (size_t i = 0; i < fields.count; i++) {
        Field field = fields.fields[i];
        field.name = dotted(layout->arena, prefix, field.name);
        field.offset += offset;
        field.count = field.count ? field.count : 1;
        field.flags |= flags;
        LIST_PUSH_IN(layout->arena, layout->fields, field);
    }
    return offset;
}

uint32_t layout_embed_array(Layout *layout, const char *prefix, Fields fields, uint32_t count,
                            uint32_t flags) {
    uint32_t first = reserve(layout, 0, struct_alignment(fields));
    for (uint32_t i = 0; i < count; i++)
        layout_embed(layout, arena_printf(layout->arena, "%s.%u", prefix, i), fields, flags);
    return first;
}

Field *layout_find(const Layout *layout, const char *name) {
    for (size_t i = layout->fields.count; i-- > 0;)
        if (strcmp(layout->fields.items[i].name, name) == 0)
            return &layout->fields.items[i];
    return NULL;
}
