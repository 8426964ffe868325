#include "encode.h"

#include <string.h>

enum {
    PACK_NIL = 0xc0,
    PACK_FALSE = 0xc2,
    PACK_BYTES_32 = 0xc6,
    PACK_FLOAT_64 = 0xcb,
    PACK_INT_32 = 0xd2,
    PACK_INT_64 = 0xd3,
    PACK_TEXT_32 = 0xdb,
    PACK_LIST_32 = 0xdd,
    PACK_MAP_32 = 0xdf,
    PACK_SHORT_LIST = 0x90,
    PACK_SHORT_TEXT = 0xa0,
};

void menace_big_endian(uint8_t *out, uint64_t number, int width) {
    for (int i = width - 1; i >= 0; i--, number >>= 8)
        out[i] = (uint8_t)number;
}

static void pack_raw(MenaceArgs *args, const void *bytes, size_t size) {
    args->broken |= size > UINT32_MAX || !menace_buffer_append(&args->bytes, bytes, size);
}

static void pack(MenaceArgs *args, size_t format, uint64_t number, int width) {
    uint8_t bytes[9] = {(uint8_t)format};
    menace_big_endian(bytes + 1, number, width);
    pack_raw(args, bytes, 1 + (size_t)width);
}

static void pack_text(MenaceArgs *args, const char *text) {
    size_t size = strlen(text);
    pack(args, size < 32 ? PACK_SHORT_TEXT + size : PACK_TEXT_32, size, size < 32 ? 0 : 4);
    pack_raw(args, text, size);
}

static void start_item(MenaceArgs *args, const char *key) {
    if (args->depth == 0 || args->open[args->depth - 1].is_map != (key != NULL)) {
        args->broken = true;
        return;
    }
    args->open[args->depth - 1].count++;
    if (key)
        pack_text(args, key);
}

// The count is not known yet, so it gets the widest form, and is filled in at the end.
static void open_group(MenaceArgs *args, bool is_map) {
    if (args->depth == WIRE_MAX_DEPTH) {
        args->broken = true;
        return;
    }
    pack(args, is_map ? PACK_MAP_32 : PACK_LIST_32, 0, 4);
    args->open[args->depth].count_at = args->bytes.size - 4;
    args->open[args->depth].count = 0;
    args->open[args->depth++].is_map = is_map;
}

void menace_end(MenaceArgs *args) {
    args->broken |= args->depth == 0;
    if (args->broken)
        return;
    args->depth--;
    menace_big_endian(args->bytes.data + args->open[args->depth].count_at,
                      args->open[args->depth].count, 4);
}

void menace_args_start(MenaceArgs *args, const char *method) {
    args->bytes.size = 0;
    args->depth = 0;
    args->broken = false;
    pack_text(args, method);
    pack(args, PACK_SHORT_LIST + 1, 0, 0);
    open_group(args, true);
}

bool menace_args_finish(MenaceArgs *args) {
    menace_end(args);
    args->broken |= args->depth > 0;
    return !args->broken;
}

void menace_put_bool(MenaceArgs *args, const char *key, bool value) {
    start_item(args, key);
    pack(args, PACK_FALSE + value, 0, 0);
}

void menace_put_int(MenaceArgs *args, const char *key, int64_t value) {
    start_item(args, key);
    if (value >= -32 && value < 128)
        pack(args, (uint8_t)value, 0, 0);
    else if (value >= INT32_MIN && value <= INT32_MAX)
        pack(args, PACK_INT_32, (uint64_t)value, 4);
    else
        pack(args, PACK_INT_64, (uint64_t)value, 8);
}

void menace_put_id(MenaceArgs *args, const char *key, MenaceId id) {
    menace_put_int(args, key, (int64_t)id);
}

void menace_put_float(MenaceArgs *args, const char *key, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    start_item(args, key);
    pack(args, PACK_FLOAT_64, bits, 8);
}

void menace_put_text(MenaceArgs *args, const char *key, const char *text) {
    start_item(args, key);
    if (text)
        pack_text(args, text);
    else
        pack(args, PACK_NIL, 0, 0);
}

void menace_put_bytes(MenaceArgs *args, const char *key, const void *bytes, size_t size) {
    start_item(args, key);
    pack(args, PACK_BYTES_32, size, 4);
    pack_raw(args, bytes, size);
}

void menace_put_list(MenaceArgs *args, const char *key) {
    start_item(args, key);
    open_group(args, false);
}

void menace_put_map(MenaceArgs *args, const char *key) {
    start_item(args, key);
    open_group(args, true);
}

static void put_numbers(MenaceArgs *args, const char *key, const double *numbers, int count) {
    menace_put_list(args, key);
    for (int i = 0; i < count; i++)
        menace_put_float(args, NULL, numbers[i]);
    menace_end(args);
}

void menace_put_point(MenaceArgs *args, const char *key, MenacePoint point) {
    put_numbers(args, key, (double[]){point.x, point.y, point.z}, 3);
}

void menace_put_xy(MenaceArgs *args, const char *key, double x, double y) {
    put_numbers(args, key, (double[]){x, y}, 2);
}

void menace_put_value(MenaceArgs *args, const char *key, const MenaceValue *value) {
    switch (value->type) {
    case MENACE_BOOL: menace_put_bool(args, key, menace_bool(value)); break;
    case MENACE_INT: menace_put_int(args, key, menace_int(value)); break;
    case MENACE_FLOAT: menace_put_float(args, key, value->number); break;
    case MENACE_BYTES: menace_put_bytes(args, key, value->text, value->count); break;
    case MENACE_LIST:
    case MENACE_MAP:
        start_item(args, key);
        open_group(args, value->type == MENACE_MAP);
        for (size_t i = 0; i < value->count; i++)
            menace_put_value(args, value->items[i].key, &value->items[i]);
        menace_end(args);
        break;
    default: menace_put_text(args, key, value->text);
    }
}
