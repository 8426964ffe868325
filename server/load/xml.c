#include "load/xml.h"

#include "base/text.h"

#include <expat.h>
#include <string.h>

enum { PIECE_BYTES = 1 << 24 };

typedef struct {
    XML_Parser parser;
    Arena *arena;
    const char *file;
    XmlFold fold;
    Error *error;
    XmlNode *root, *open;
    Bytes text;                   // of every open element, outermost first
    size_t starts[XML_MAX_DEPTH]; // where each one's begins
    size_t depth, folded, elements;
    bool refused;
} Builder;

static Where here(const Builder *builder) {
    return (Where){builder->file, (int)XML_GetCurrentLineNumber(builder->parser),
                   (int)XML_GetCurrentColumnNumber(builder->parser) + 1};
}

static void refuse(Builder *builder) {
    builder->refused = true;
    XML_StopParser(builder->parser, XML_FALSE);
}

static void copy_attributes(Arena *arena, const char **attributes, XmlNode *node) {
    while (attributes[2 * node->attribute_count])
        node->attribute_count++;
    XmlAttribute *copies = ARENA_NEW(arena, XmlAttribute, node->attribute_count);
    for (size_t i = 0; i < node->attribute_count; i++) {
        copies[i].name = arena_text(arena, attributes[2 * i]);
        copies[i].value = arena_text(arena, attributes[2 * i + 1]);
    }
    node->attributes = copies;
}

static void XMLCALL on_start(void *context, const char *name, const char **attributes) {
    Builder *builder = context;
    XmlNode *parent = builder->open;
    if (builder->depth + builder->folded == XML_MAX_DEPTH) {
        error_at(builder->error, here(builder), "elements are nested more than %d deep",
                 XML_MAX_DEPTH);
        refuse(builder);
        return;
    }
    if (builder->folded ||
        (parent && builder->fold && builder->fold(parent, name, attributes, &builder->text))) {
        builder->folded++;
        return;
    }
    if (++builder->elements > XML_MAX_ELEMENTS) {
        error_at(builder->error, here(builder), "there are more than %d elements",
                 XML_MAX_ELEMENTS);
        refuse(builder);
        return;
    }
    XmlNode *node = ARENA_NEW(builder->arena, XmlNode, 1);
    *node = (XmlNode){.name = arena_text(builder->arena, name), .text = "", .parent = parent};
    node->where = here(builder);
    copy_attributes(builder->arena, attributes, node);
    if (parent) {
        *(parent->last ? &parent->last->next : &parent->first) = node;
        parent->last = node;
    } else {
        builder->root = node;
    }
    builder->open = node;
    builder->starts[builder->depth++] = builder->text.size;
}

static void XMLCALL on_end(void *context, const char *name) {
    (void)name;
    Builder *builder = context;
    if (builder->refused)
        return;
    if (builder->folded) {
        builder->folded--;
        return;
    }
    size_t start = builder->starts[--builder->depth];
    const char *text = bytes_text(&builder->text) + start;
    if (text[strspn(text, " \t\r\n")])
        builder->open->text = arena_text(builder->arena, text);
    builder->text.size = start;
    builder->open = builder->open->parent;
}

static void XMLCALL on_text(void *context, const char *text, int size) {
    Builder *builder = context;
    if (!builder->folded)
        bytes_add(&builder->text, text, (size_t)size);
}

// A few entities that name each other can stand for gigabytes.
static void XMLCALL on_doctype(void *context, const char *name, const char *system_id,
                               const char *public_id, int has_declarations) {
    (void)name, (void)system_id, (void)public_id;
    Builder *builder = context;
    if (has_declarations) {
        error_at(builder->error, here(builder), "a DOCTYPE may not declare entities or the like");
        refuse(builder);
    }
}

static void explain(const Builder *builder) {
    enum XML_Error code = XML_GetErrorCode(builder->parser);
    const XmlNode *open = builder->open;
    bool ended = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ||
                 code == XML_ERROR_UNCLOSED_CDATA_SECTION;
    if (open && ended)
        error_at(builder->error, here(builder),
                 "the file is cut short: <%s>, opened on line %d, is never closed", open->name,
                 open->where.line);
    else if (open && code == XML_ERROR_TAG_MISMATCH)
        error_at(builder->error, here(builder), "expected </%s>, to close the one on line %d",
                 open->name, open->where.line);
    else
        error_at(builder->error, here(builder), "bad XML: %s", XML_ErrorString(code));
}

XmlNode *xml_parse(Arena *arena, Span bytes, const char *file, XmlFold fold, Error *error) {
    // The bytes decide, since editors change the encoding and leave the declaration as it was.
    bool wide = text_is_utf16(bytes);
    const char *text = (const char *)bytes.data, *last = text + bytes.size;
    Builder builder = {XML_ParserCreate(wide ? "UTF-16" : "UTF-8"), arena, file, fold, error};
    if (!builder.parser) {
        error_at(error, (Where){file}, "out of memory");
        return NULL;
    }
    XML_SetUserData(builder.parser, &builder);
    XML_SetElementHandler(builder.parser, on_start, on_end);
    XML_SetCharacterDataHandler(builder.parser, on_text);
    XML_SetStartDoctypeDeclHandler(builder.parser, on_doctype);

    // XML allows nothing before its declaration, but people leave blank lines there. Skipping the
    // declaration alone keeps the line numbers.
    size_t blank = strspn(text, " \t\n");
    const char *end = blank && !strncmp(text + blank, "<?xml ", 6) ? strstr(text, "?>") : NULL;
    bool ok = true;
    if (end && blank < PIECE_BYTES) {
        ok = XML_Parse(builder.parser, text, (int)blank, false) == XML_STATUS_OK;
        text = end + 2;
    }
    size_t left = (size_t)(last - text);
    do {
        size_t size = left < PIECE_BYTES ? left : PIECE_BYTES;
        left -= size;
        ok = ok && XML_Parse(builder.parser, text, (int)size, !left) == XML_STATUS_OK;
        text += size;
    } while (ok && left);
    if (!ok && !builder.refused)
        explain(&builder);
    XML_ParserFree(builder.parser);
    bytes_free(&builder.text);
    return ok ? builder.root : NULL;
}

const char *xml_attribute(const XmlNode *node, const char *name) {
    for (size_t i = 0; node && i < node->attribute_count; i++)
        if (!strcmp(node->attributes[i].name, name))
            return node->attributes[i].value;
    return NULL;
}

const XmlNode *xml_child(const XmlNode *node, const char *name) {
    for (const XmlNode *child = node ? node->first : NULL; child; child = child->next)
        if (!strcmp(child->name, name))
            return child;
    return NULL;
}
