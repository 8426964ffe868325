#include "decode.h"

#include <string.h>

const MenaceValue menace_nil = {MENACE_NIL};

size_t menace_count(const MenaceValue *value) {
    return value->type == MENACE_LIST || value->type == MENACE_MAP ? value->count : 0;
}

const MenaceValue *menace_get(const MenaceValue *map, const char *key) {
    for (size_t i = 0; map->type == MENACE_MAP && i < map->count; i++)
        if (strcmp(map->items[i].key, key) == 0)
            return &map->items[i];
    return &menace_nil;
}

const MenaceValue *menace_item(const MenaceValue *list, size_t index) {
    return index < menace_count(list) ? &list->items[index] : &menace_nil;
}

bool menace_bool(const MenaceValue *value) {
    return value->number != 0;
}

int64_t menace_int(const MenaceValue *value) {
    return value->number > -0x1p63 && value->number < 0x1p63 ? (int64_t)value->number : 0;
}

MenaceId menace_id(const MenaceValue *value) {
    return (MenaceId)menace_int(value);
}

double menace_float(const MenaceValue *value) {
    return value->number;
}

const char *menace_text(const MenaceValue *value) {
    return value->text ? value->text : "";
}

MenacePoint menace_point(const MenaceValue *value) {
    return (MenacePoint){menace_item(value, 0)->number, menace_item(value, 1)->number,
                         menace_item(value, 2)->number};
}

// The free parts of a buffer that has been sized for one value.
typedef struct {
    MenaceValue *values;
    char *text;
} Room;

static bool make_room(Buffer *buffer, size_t values, size_t text_bytes, Room *room) {
    buffer->size = 0;
    if (values > SIZE_MAX / 4 / sizeof(MenaceValue) ||
        !menace_buffer_reserve(buffer, values * sizeof(MenaceValue) + text_bytes))
        return false;
    room->values = (MenaceValue *)buffer->data;
    room->text = (char *)(room->values + values);
    return true;
}

static MenaceValue *take_values(Room *room, size_t count) {
    room->values += count;
    return room->values - count;
}

static const char *take_text(Room *room, const void *bytes, size_t size) {
    char *text = memcpy(room->text, bytes, size);
    text[size] = '\0';
    room->text += size + 1;
    return text;
}

// The scan has bounded the depth, and so this recursion.
static void decode_value(WireReader *reader, Room *room, MenaceValue *value) {
    static const MenaceType types[] = {
        [WIRE_NIL] = MENACE_NIL,         [WIRE_BOOL] = MENACE_BOOL, [WIRE_INT] = MENACE_INT,
        [WIRE_FLOAT] = MENACE_FLOAT,     [WIRE_TEXT] = MENACE_TEXT, [WIRE_BYTES] = MENACE_BYTES,
        [WIRE_EXTENSION] = MENACE_BYTES, [WIRE_LIST] = MENACE_LIST, [WIRE_MAP] = MENACE_MAP};
    WireToken token;
    wire_next(reader, &token);
    *value = (MenaceValue){types[token.type], token.count, token.number};
    if (value->type == MENACE_TEXT || value->type == MENACE_BYTES)
        value->text = take_text(room, token.data, token.count);
    size_t count = menace_count(value);
    MenaceValue *items = take_values(room, count);
    value->items = items;
    for (size_t i = 0; i < count; i++) {
        MenaceValue key = menace_nil;
        if (token.type == WIRE_MAP)
            decode_value(reader, room, &key);
        decode_value(reader, room, &items[i]);
        items[i].key = token.type == WIRE_MAP ? menace_text(&key) : NULL;
    }
}

const MenaceValue *menace_decode(Buffer *into, const uint8_t *data, const WireScan *scan) {
    Room room;
    // A text's NUL takes the place of its header.
    if (!make_room(into, (size_t)scan->values, scan->size, &room))
        return NULL;
    MenaceValue *root = take_values(&room, 1);
    decode_value(&(WireReader){data, scan->size}, &room, root);
    return root;
}

static void measure(const MenaceValue *value, size_t *values, size_t *text_bytes) {
    *values += 1;
    *text_bytes += (value->text ? value->count + 1 : 0) + (value->key ? strlen(value->key) + 1 : 0);
    for (size_t i = 0; i < menace_count(value); i++)
        measure(&value->items[i], values, text_bytes);
}

static void copy_value(const MenaceValue *from, Room *room, MenaceValue *to) {
    MenaceValue *items = take_values(room, menace_count(from));
    *to = *from;
    to->items = items;
    to->text = from->text ? take_text(room, from->text, from->count) : NULL;
    to->key = from->key ? take_text(room, from->key, strlen(from->key)) : NULL;
    for (size_t i = 0; i < menace_count(from); i++)
        copy_value(&from->items[i], room, &items[i]);
}

const MenaceValue *menace_copy(Buffer *into, const MenaceValue *value) {
    size_t values = 0, text_bytes = 0;
    measure(value, &values, &text_bytes);
    Room room;
    if (!make_room(into, values, text_bytes, &room))
        return NULL;
    MenaceValue *root = take_values(&room, 1);
    copy_value(value, &room, root);
    return root;
}
