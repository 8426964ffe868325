#include "base/doc_pack.h"

#include "base/packer.h"
#include "base/text.h"
#include "proto/wire.h"

#include <float.h>
#include <string.h>

static inline bool is_single(double number) {
    return fabs(number) <= FLT_MAX && (double)(float)number == number;
}

static void pack_float(msgpack_packer *packer, double number) {
    if (is_single(number))
        msgpack_pack_float(packer, (float)number);
    else
        msgpack_pack_double(packer, number);
}

static void pack_integer(msgpack_packer *packer, double number) {
    if (number >= -0x1p63 && number < 0x1p63)
        msgpack_pack_int64(packer, (int64_t)number);
    else if (number > 0 && number < 0x1p64)
        msgpack_pack_uint64(packer, (uint64_t)number);
    else
        pack_float(packer, number);
}

static void pack_uncommon(const Doc *doc, Bytes *out) {
    msgpack_packer packer = packer_into(out);
    switch (doc->type) {
    case DOC_INT: pack_integer(&packer, doc->number); break;
    case DOC_FLOAT: pack_float(&packer, doc->number); break;
    case DOC_TEXT: packer_utf8(&packer, doc->text, doc->count); break;
    case DOC_BYTES: packer_bytes(&packer, (Span){(const uint8_t *)doc->text, doc->count}); break;
    case DOC_PACKED: bytes_add(out, doc->text, doc->count); break;
    default: msgpack_pack_nil(&packer); break;
    }
}

// Events and decisions are packed in every tick. This does what they are made of, in at most
// PACKER_SHORT_TEXT_BYTES, and gives NULL for anything else. Of a list or a map it puts the header.
static inline __attribute__((always_inline)) uint8_t *put_common(uint8_t *at, const Doc *doc) {
    switch (doc->type) {
    case DOC_BOOL: return packer_put_bool(at, doc->number != 0);
    case DOC_INT:
        return fabs(doc->number) <= INT32_MAX ? packer_put_int(at, (int32_t)doc->number) : NULL;
    case DOC_FLOAT: return is_single(doc->number) ? packer_put_float(at, (float)doc->number) : NULL;
    case DOC_TEXT: {
        bool brief = doc->count < PACKER_SHORT_TEXT_BYTES;
        uint8_t *end = brief ? packer_put_short_text(at, doc->text) : NULL;
        return end == at + 1 + doc->count ? end : NULL;
    }
    case DOC_LIST: return packer_put_array(at, doc->count);
    case DOC_MAP: return packer_put_map(at, doc->count);
    default: return NULL;
    }
}

// With a `key`, as an entry of a map. It makes room once for both.
static inline __attribute__((always_inline)) void pack_entry(const char *key, const Doc *doc,
                                                             Bytes *out) {
    uint8_t *at = packer_room(out, 2 * PACKER_SHORT_TEXT_BYTES);
    if (key && !(at = packer_put_short_text(at, key))) {
        msgpack_packer packer = packer_into(out);
        packer_text(&packer, key);
        at = packer_room(out, PACKER_SHORT_TEXT_BYTES);
    }
    uint8_t *end = put_common(at, doc);
    packer_keep(out, end ? end : at);
    if (!end)
        pack_uncommon(doc, out);
    else if (doc->type == DOC_LIST || doc->type == DOC_MAP)
        doc_pack_entries(doc, out);
}

void doc_pack_entries(const Doc *doc, Bytes *out) {
    bool keyed = doc_is(doc, DOC_MAP);
    DOC_EACH(item, doc)
        pack_entry(!keyed ? NULL : item->key ? item->key : "", item, out);
}

void doc_pack(const Doc *doc, Bytes *out) {
    pack_entry(NULL, doc ? doc : &(Doc){DOC_NIL}, out);
}

typedef struct {
    WireReader reader;
    Arena *arena;
    Error *error;
    bool passes_on;
} Unpacker;

enum { LONG_LIST = 10000 };

static bool next_token(Unpacker *unpacker, WireToken *token) {
    return wire_next(&unpacker->reader, token) ||
           error_set(unpacker->error, "the MessagePack is cut short or malformed");
}

static const char *unpack_text(Unpacker *unpacker, const WireToken *token) {
    if (!text_is_utf8((const char *)token->data, token->count) ||
        memchr(token->data, 0, token->count)) {
        error_set(unpacker->error, "text must be UTF-8, with no NUL");
        return NULL;
    }
    return arena_copy(unpacker->arena, token->data, token->count);
}

static const char *unpack_key(Unpacker *unpacker) {
    WireToken token;
    if (!next_token(unpacker, &token))
        return NULL;
    if (token.type != WIRE_TEXT && token.type != WIRE_BYTES) {
        error_set(unpacker->error, "a map's keys must be text");
        return NULL;
    }
    return unpack_text(unpacker, &token);
}

static Doc *unpack_value(Unpacker *unpacker, int depth);

static bool unpack_children(Unpacker *unpacker, Doc *parent, uint32_t count, int depth) {
    if (count > 0 && depth >= DOC_MAX_DEPTH)
        return error_set(unpacker->error, "values nest more than %d deep", DOC_MAX_DEPTH);
    for (uint32_t i = 0; i < count; i++) {
        const char *key = parent->type == DOC_MAP ? unpack_key(unpacker) : NULL;
        Doc *child = key || parent->type == DOC_LIST ? unpack_value(unpacker, depth + 1) : NULL;
        if (!child)
            return false;
        doc_add(parent, key, child);
    }
    return true;
}

static Doc *keep_packed(Unpacker *unpacker, WireReader from) {
    unpacker->reader = from;
    if (!wire_skip(&unpacker->reader)) {
        error_set(unpacker->error, "the MessagePack is cut short or malformed");
        return NULL;
    }
    Doc *doc = doc_new(unpacker->arena, DOC_PACKED);
    doc->count = (uint32_t)(from.size - unpacker->reader.size);
    doc->text = arena_copy(unpacker->arena, from.data, doc->count);
    return doc;
}

static Doc *unpack_value(Unpacker *unpacker, int depth) {
    static const DocType types[] = {
        [WIRE_NIL] = DOC_NIL,         [WIRE_BOOL] = DOC_BOOL, [WIRE_INT] = DOC_INT,
        [WIRE_FLOAT] = DOC_FLOAT,     [WIRE_TEXT] = DOC_TEXT, [WIRE_BYTES] = DOC_BYTES,
        [WIRE_EXTENSION] = DOC_BYTES, [WIRE_LIST] = DOC_LIST, [WIRE_MAP] = DOC_MAP,
    };
    WireToken token;
    WireReader from = unpacker->reader;
    if (!next_token(unpacker, &token))
        return NULL;
    if (unpacker->passes_on && token.type == WIRE_LIST && token.count > LONG_LIST)
        return keep_packed(unpacker, from);
    if (token.type == WIRE_EXTENSION) {
        error_set(unpacker->error, "extension types, such as timestamps, have no meaning here");
        return NULL;
    }
    Doc *doc = doc_new(unpacker->arena, types[token.type]);
    doc->number = token.number;
    if (doc->type == DOC_LIST || doc->type == DOC_MAP)
        return unpack_children(unpacker, doc, token.count, depth) ? doc : NULL;
    if (doc->type != DOC_TEXT && doc->type != DOC_BYTES)
        return doc;
    doc->count = token.count;
    doc->text = doc->type == DOC_TEXT ? unpack_text(unpacker, &token)
                                      : arena_copy(unpacker->arena, token.data, token.count);
    return doc->text ? doc : NULL;
}

static Doc *unpack_whole(Unpacker unpacker) {
    Doc *doc = unpack_value(&unpacker, 0);
    if (doc && unpacker.reader.size > 0) {
        error_set(unpacker.error, "there are bytes after the MessagePack value");
        return NULL;
    }
    return doc;
}

Doc *doc_unpack(Arena *arena, Span packed, Error *error) {
    return unpack_whole((Unpacker){{packed.data, packed.size}, arena, error});
}

Doc *doc_unpack_to_pass_on(Arena *arena, Span packed, Error *error) {
    return unpack_whole((Unpacker){{packed.data, packed.size}, arena, error, true});
}

void packed_list_add(PackedList *list, const Doc *item) {
    doc_pack(item, &list->items);
    list->count++;
}

void doc_add_packed_list(Doc *parent, const char *key, PackedList *list) {
    uint8_t header[PACKER_MAX_INT_BYTES];
    size_t size = (size_t)(packer_put_array(header, list->count) - header);
    Doc *doc = doc_add(parent, key, doc_new(parent->arena, DOC_PACKED));
    char *text = ARENA_NEW(parent->arena, char, size + list->items.size + 1);
    memcpy(text, header, size);
    if (list->count)
        memcpy(text + size, list->items.data, list->items.size);
    doc->text = text;
    doc->count = (uint32_t)(size + list->items.size);
    bytes_free(&list->items);
}

void doc_each_packed(const Doc *list, void (*visit)(void *context, const Doc *item),
                     void *context) {
    Arena arena = {0};
    Unpacker unpacker = {{(const uint8_t *)list->text, list->count}, &arena};
    WireToken header;
    for (uint32_t left = next_token(&unpacker, &header) ? header.count : 0; left; left--) {
        visit(context, unpack_value(&unpacker, 1));
        arena_reset(&arena);
    }
    arena_free(&arena);
}
