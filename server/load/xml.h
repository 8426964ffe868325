// XML as a tree of elements that know their line and column. Comments and processing instructions
// are dropped, nothing outside the text is ever fetched, and entity declarations are refused.
#pragma once

#include "base/arena.h"
#include "base/bytes.h"

enum { XML_MAX_DEPTH = 256, XML_MAX_ELEMENTS = 2000000 };

typedef struct {
    const char *name, *value;
} XmlAttribute;

typedef struct XmlNode XmlNode;
struct XmlNode {
    const char *name;
    const XmlAttribute *attributes;
    size_t attribute_count;
    const char *text; // all the characters directly inside it; "" if they are only white space
    Where where;
    XmlNode *parent, *first, *last, *next;
};

// For elements that come by the million. One that this accepts gets no node; it may add to its
// parent's `text` instead. `attributes` alternates names and values, and ends with NULL.
typedef bool (*XmlFold)(const XmlNode *parent, const char *name, const char **attributes,
                        Bytes *text);

// The root element of UTF-16 with a byte-order mark, or of what text_read gives; NULL, with the
// place, if it is malformed. `file` must outlive the tree. `fold` may be NULL.
XmlNode *xml_parse(Arena *arena, Span bytes, const char *file, XmlFold fold, Error *error);

// Both take a NULL node, and give NULL for what is absent. Letter case counts.
const char *xml_attribute(const XmlNode *node, const char *name);
const XmlNode *xml_child(const XmlNode *node, const char *name);
