// TMX, TSX and TX files into the shape of Tiled's JSON. Attributes stay text.
#include "import/tiled.h"
#include "load/xml.h"

#include <string.h>

static bool is(const XmlNode *node, const char *name) {
    return node && !strcmp(node->name, name);
}

// The oldest encoding has an element for each cell. They are turned into CSV as they arrive.
static bool fold_tile(const XmlNode *parent, const char *name, const char **attributes,
                      Bytes *text) {
    if (strcmp(name, "tile") != 0 || !(is(parent, "data") || is(parent, "chunk")))
        return false;
    const char *gid = "0";
    for (; *attributes; attributes += 2)
        if (!strcmp(attributes[0], "gid"))
            gid = attributes[1];
    bytes_add(text, gid, strlen(gid));
    bytes_add(text, ",", 1);
    return true;
}

// Without a copy: layers are large, and the tree lasts as long as the docs.
static void share_text(Doc *doc, const char *key, const char *text, Where where) {
    doc_remove(doc, key);
    Doc *value = doc_add(doc, key, doc_new(doc->arena, DOC_TEXT));
    value->text = text;
    value->count = (uint32_t)strlen(text);
    value->where = where;
}

static Doc *list_of(Doc *doc, const char *key) {
    for (Doc *child = doc->first; child; child = child->next)
        if (child->type == DOC_LIST && !strcmp(child->key, key))
            return child;
    doc_remove(doc, key);
    return doc_add_list(doc, key);
}

// "x,y x,y". What is not a pair of numbers stays as text, for the check of numbers to refuse.
static void add_points(Doc *points, const char *text, Where where) {
    while (text && *(text += strspn(text, " \t\n"))) {
        char *comma, *end = NULL;
        double x = strtod(text, &comma), y = *comma == ',' ? strtod(comma + 1, &end) : 0;
        Doc *point = doc_add_map(points, NULL);
        if (comma == text || !end || end == comma + 1 || (*end && !strchr(" \t\n", *end))) {
            share_text(point, "x", arena_printf(points->arena, "%.40s (in `points`)", text), where);
            return;
        }
        doc_add_float(point, "x", x);
        doc_add_float(point, "y", y);
        text = end;
    }
}

static void fill(Doc *doc, const XmlNode *node, int depth);

// Where a child element goes; NULL if it says nothing about walls or objects.
static Doc *slot_for(Doc *doc, const XmlNode *node, const XmlNode *child) {
    bool alone = is(node, "template") || (is(node, "tile") && is(child, "objectgroup"));
    if (alone || is(child, "image") || is(child, "tileoffset") || is(child, "grid"))
        return doc_add_map(doc, child->name);
    static const char *const lists[][2] = {{"layer", "layers"},        {"objectgroup", "layers"},
                                           {"group", "layers"},        {"imagelayer", "layers"},
                                           {"object", "objects"},      {"tileset", "tilesets"},
                                           {"tile", "tiles"},          {"chunk", "chunks"},
                                           {"property", "properties"}, {"item", "items"}};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (is(child, lists[i][0]))
            return doc_add_map(list_of(doc, lists[i][1]), NULL);
    return NULL;
}

static void fill_children(Doc *doc, const XmlNode *node, int depth) {
    for (const XmlNode *child = node->first; child; child = child->next) {
        if (is(child, "properties")) {
            fill_children(doc, child, depth + 1);
        } else if (is(child, "data")) {
            fill(doc, child, depth + 1);
        } else if (is(child, "polygon") || is(child, "polyline")) {
            add_points(list_of(doc, child->name), xml_attribute(child, "points"), child->where);
        } else if (is(child, "ellipse") || is(child, "capsule") || is(child, "point") ||
                   is(child, "text")) {
            doc_remove(doc, child->name);
            doc_add_bool(doc, child->name, true);
        } else {
            Doc *slot = slot_for(doc, node, child);
            if (slot)
                fill(slot, child, depth + 1);
        }
    }
}

static void fill(Doc *doc, const XmlNode *node, int depth) {
    enum { MAX_ATTRIBUTES = 64 }; // far more than any element of Tiled's has
    if (!doc->where.line)
        doc->where = node->where;
    for (size_t i = 0; i < node->attribute_count && i < MAX_ATTRIBUTES; i++)
        share_text(doc, node->attributes[i].name, node->attributes[i].value, node->where);
    if (is(node, "layer"))
        share_text(doc, "type", "tilelayer", node->where);
    else if (!depth || is(node, "objectgroup") || is(node, "group") || is(node, "imagelayer"))
        share_text(doc, "type", node->name, node->where);
    else if (is(node, "data") || is(node, "chunk"))
        share_text(doc, "data", node->text, node->where);
    else if ((is(node, "property") || is(node, "item")) && *node->text && !node->first)
        share_text(doc, "value", node->text, node->where);
    fill_children(doc, node, depth);
}

static bool count_objects(const XmlNode *node, size_t *objects, size_t *points, Error *error) {
    if (is(node, "object") && ++*objects > TILED_MAX_OBJECTS)
        return error_at(error, node->where, "there are more than %d objects", TILED_MAX_OBJECTS);
    for (const char *at = xml_attribute(node, "points"); at && *at; at++)
        *points += *at == ',';
    if (*points > TILED_MAX_VALUES)
        return error_at(error, node->where, "the objects have more than %d points",
                        TILED_MAX_VALUES);
    for (const XmlNode *child = node->first; child; child = child->next)
        if (!count_objects(child, objects, points, error))
            return false;
    return true;
}

Doc *tiled_from_xml(Arena *arena, Span text, const char *file, Error *error) {
    const XmlNode *root = xml_parse(arena, text, file, fold_tile, error);
    if (!root || !count_objects(root, &(size_t){0}, &(size_t){0}, error))
        return NULL;
    Doc *doc = doc_new(arena, DOC_MAP);
    fill(doc, root, 0);
    return doc;
}
