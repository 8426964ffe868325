// Tiled's custom properties as plain values, whichever format wrote them.
#include "base/text.h"
#include "import/tiled.h"

#include <string.h>

enum { MAX_PROPERTIES = 1024 };

static bool has_type(const Doc *property, const char *type) {
    return strcmp(doc_text(doc_get(property, "type"), "string"), type) == 0;
}

static void add_value(Doc *into, const char *name, const Doc *property);

// An item is a property with no name. Those of a class stand for nothing that a spawn has.
static void add_list(Doc *into, const char *name, const Doc *items) {
    Doc *list = doc_add_list(into, name);
    list->where = items ? items->where : into->where;
    DOC_EACH(item, items) {
        if (item->type != DOC_MAP)
            doc_add_copy(list, NULL, item);
        else if (!has_type(item, "class"))
            add_value(list, NULL, item);
    }
}

static void add_value(Doc *into, const char *name, const Doc *property) {
    const Doc *value = doc_get(property, "value");
    if (has_type(property, "list")) {
        add_list(into, name, doc_is(value, DOC_LIST) ? value : doc_get(property, "items"));
        return;
    }
    if (!value)
        return;
    Doc *copy = doc_add_copy(into, name, value);
    if (has_type(property, "object")) {
        copy->number = tiled_number(property, "value", 0);
        copy->type = DOC_BYTES;
        copy->text = "";
        copy->count = 0;
    } else if (copy->type == DOC_TEXT && has_type(property, "bool")) {
        copy->number = text_same(copy->text, "true") || !strcmp(copy->text, "1");
        copy->type = DOC_BOOL;
        copy->count = 0;
    } else if (copy->type == DOC_TEXT &&
               (has_type(property, "int") || has_type(property, "float"))) {
        copy->number = tiled_number(property, "value", 0);
        bool whole = copy->number == floor(copy->number) && fabs(copy->number) < 1e15;
        copy->type = whole ? DOC_INT : DOC_FLOAT;
        copy->count = 0;
    }
}

static bool make_room(Doc *into, const char *name) {
    doc_remove(into, name);
    return into->count < MAX_PROPERTIES;
}

// The members of a custom class count as properties themselves.
static void add_typed(const TiledMap *map, Doc *into, const Doc *property) {
    const char *name = doc_text(doc_get(property, "name"), NULL);
    const Doc *value = doc_get(property, "value");
    if (has_type(property, "class")) {
        const char *class_name = doc_text(doc_get(property, "propertytype"), "");
        tiled_add_properties(map, into, tiled_class_members(map, class_name));
        tiled_add_properties(map, into,
                             doc_is(value, DOC_MAP) ? value : doc_get(property, "properties"));
    } else if (name && (value || has_type(property, "list")) && make_room(into, name)) {
        add_value(into, name, property);
    }
}

// JSON gives no types to the members of a class, nor to any property before Tiled 1.2.
static void add_untyped(const TiledMap *map, Doc *into, const Doc *member) {
    if (member->type == DOC_MAP)
        tiled_add_properties(map, into, member);
    else if (member->type == DOC_LIST && make_room(into, member->key))
        add_list(into, member->key, member);
    else if (make_room(into, member->key))
        doc_add_copy(into, member->key, member);
}

void tiled_add_properties(const TiledMap *map, Doc *into, const Doc *properties) {
    DOC_EACH(property, properties)
        (property->key ? add_untyped : add_typed)(map, into, property);
}

Doc *tiled_class_properties(const TiledMap *map, Arena *arena, const char *class_name) {
    Doc *properties = doc_new(arena, DOC_MAP);
    tiled_add_properties(map, properties, tiled_class_members(map, class_name));
    return properties;
}
