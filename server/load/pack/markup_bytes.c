#include "load/pack/markup_bytes.h"

#include "base/container.h"

// A value takes far more memory than bytes, so a small pack must not claim any number of them.
enum { MAX_VALUES = 1 << 22 };

static void add_text(Bytes *out, const char *text) {
    bytes_add_varint(out, text != NULL);
    if (text)
        bytes_add_text(out, text);
}

static void add_where(Bytes *out, Where where) {
    add_text(out, where.file);
    bytes_add_varint(out, (uint32_t)where.line);
    bytes_add_varint(out, (uint32_t)where.column);
}

void markup_bytes_write(const Doc *doc, Bytes *out) {
    uint64_t bits;
    memcpy(&bits, &doc->number, sizeof bits);
    bytes_add_varint(out, doc->type);
    bytes_add_varint(out, bits);
    add_text(out, doc->text);
    add_where(out, doc->where);
    add_where(out, doc->key_where);
    if (doc->type != DOC_LIST && doc->type != DOC_MAP)
        return;
    bytes_add_varint(out, doc->count);
    DOC_EACH(child, doc) {
        if (doc->type == DOC_MAP)
            add_text(out, child->key);
        markup_bytes_write(child, out);
    }
}

typedef struct {
    Reader *reader;
    Arena *arena;
    size_t values;
    const char *last_file; // most values are from the same one
} MarkupReader;

// `likely` is used rather than a copy, if it is the same. It may be NULL.
static const char *take_text(MarkupReader *in, const char *likely) {
    if (!reader_varint(in->reader))
        return NULL;
    Span text = reader_text(in->reader);
    if (likely && text.size && strlen(likely) == text.size && !memcmp(likely, text.data, text.size))
        return likely;
    return arena_copy(in->arena, text.data, text.size);
}

static Where take_where(MarkupReader *in) {
    Where where = {take_text(in, in->last_file)};
    in->last_file = where.file ? where.file : in->last_file;
    where.line = (int)(reader_varint(in->reader) & INT32_MAX);
    where.column = (int)(reader_varint(in->reader) & INT32_MAX);
    return where;
}

static Doc *take_value(MarkupReader *in, int depth) {
    Reader *reader = in->reader;
    uint64_t type = reader_varint(reader), bits = reader_varint(reader);
    reader->failed |= type > DOC_MAP || depth > DOC_MAX_DEPTH || ++in->values > MAX_VALUES;
    Doc *doc = doc_new(in->arena, reader->failed ? DOC_NIL : (DocType)type);
    memcpy(&doc->number, &bits, sizeof bits);
    doc->text = take_text(in, NULL);
    doc->where = take_where(in);
    doc->key_where = take_where(in);
    reader->failed |= doc->type == DOC_BYTES || (doc->type == DOC_TEXT && !doc->text) ||
                      (doc->type == DOC_INT && !(fabs(doc->number) < 0x1p63));
    if (doc->type != DOC_LIST && doc->type != DOC_MAP) {
        doc->count = doc->text ? (uint32_t)strlen(doc->text) : 0;
        return doc;
    }
    for (uint64_t left = reader_varint(reader); left && !reader->failed; left--) {
        const char *key = doc->type == DOC_MAP ? take_text(in, NULL) : NULL;
        reader->failed |= doc->type == DOC_MAP && !key;
        if (!reader->failed)
            doc_add(doc, key, take_value(in, depth + 1));
    }
    return doc;
}

Doc *markup_bytes_read(Reader *reader, Arena *arena) {
    return take_value(&(MarkupReader){reader, arena}, 0);
}
