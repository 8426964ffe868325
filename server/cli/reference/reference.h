// The designer's reference and the JSON Schema, both made from the tables that loading itself uses.
#pragma once

#include "load/section.h"

typedef LIST(const Key *) KeyList;

// A map that a designer can write: a world, a kind, a cone.
typedef struct {
    const char *path; // where it is first met: "kind.senses.NAME.cones[]"
    const Key *table; // NULL for a world or a kind, whose keys come from many tables
    KeyList keys;
} Shape;

typedef struct {
    Arena *arena;
    const Defs *defs;
    LIST(Shape) shapes;              // the world's, the kind's, a step's, then all within them
    LIST(const ActionDef *) actions; // by name, as are the queries
    LIST(const QueryDef *) queries;
} Catalogue;

enum { SHAPE_WORLD, SHAPE_KIND, SHAPE_STEP };

Catalogue catalogue_make(Arena *arena, const Defs *defs);
// The shape of the maps within a key's value; NULL if they have none.
const Shape *catalogue_shape(const Catalogue *catalogue, const Key *key);
// Whether a key's value is a map of the designer's names, and whether it may be a list.
bool catalogue_is_named(const Key *key);
bool catalogue_is_list(const Key *key);

void reference_markdown(const Catalogue *catalogue, Bytes *out);
Doc *reference_schema(const Catalogue *catalogue);
