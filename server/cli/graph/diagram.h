// Writes boxes, groups and arrows as Graphviz or as Mermaid. Ids are the caller's own, of letters,
// digits and underscores; labels may be any text, with line breaks.
#pragma once

#include "base/doc.h"

typedef enum { SHAPE_ROUND, SHAPE_BOX, SHAPE_OVAL, SHAPE_DOT } Shape;

typedef struct {
    bool mermaid;
    Arena *arena;
    Bytes text;
    int depth;
} Diagram;

void diagram_begin(Diagram *diagram, const char *title);
void diagram_end(Diagram *diagram);
void diagram_open_group(Diagram *diagram, const char *id, const char *label);
void diagram_close_group(Diagram *diagram);
void diagram_node(Diagram *diagram, const char *id, Shape shape, const char *label);
void diagram_arrow(Diagram *diagram, const char *from, const char *to, const char *label,
                   bool dashed);

// Draws what a brain's `describe` gave, by the brain's type.
void diagram_brain(Diagram *diagram, const char *type, const Doc *description);
