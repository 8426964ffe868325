#include "cli/graph/diagram.h"

#include <string.h>

enum { WRAP_COLUMN = 32 };

static void indent(Diagram *diagram) {
    bytes_printf(&diagram->text, "%*s", 2 * diagram->depth, "");
}

// Quoted, wrapped at spaces, and with nothing left that either language would act on.
static void add_label(Diagram *diagram, const char *label) {
    Bytes *text = &diagram->text;
    bytes_printf(text, "\"");
    for (size_t column = 0; *label; label++, column++) {
        unsigned char letter = (unsigned char)*label;
        if (letter == '\n' || (letter == ' ' && column >= WRAP_COLUMN)) {
            bytes_printf(text, diagram->mermaid ? "<br>" : "\\n");
            column = 0;
        } else if (letter < ' ') {
            bytes_printf(text, " ");
        } else if (diagram->mermaid && strchr("\"#&<>`\\|%$", letter)) {
            bytes_printf(text, "#%d;", letter);
        } else if (!diagram->mermaid && letter == '&') {
            bytes_printf(text, "&amp;");
        } else {
            bytes_printf(text, strchr("\"\\", letter) ? "\\%c" : "%c", letter);
        }
    }
    bytes_printf(text, "\"");
}

static void add_line(Diagram *diagram, const char *before, const char *label, const char *after) {
    indent(diagram);
    bytes_printf(&diagram->text, "%s", before);
    if (label)
        add_label(diagram, label);
    bytes_printf(&diagram->text, "%s\n", after);
}

void diagram_begin(Diagram *diagram, const char *title) {
    if (diagram->mermaid)
        add_line(diagram, "flowchart LR", NULL, "");
    else
        add_line(diagram, "digraph ", title, " {");
    diagram->depth++;
    if (diagram->mermaid)
        return;
    add_line(diagram, "graph [rankdir=LR, newrank=true, fontname=sans, style=rounded, color=gray]",
             NULL, "");
    add_line(diagram, "node [fontname=sans, fontsize=12]", NULL, "");
    add_line(diagram, "edge [fontname=sans, fontsize=10]", NULL, "");
}

void diagram_end(Diagram *diagram) {
    diagram->depth--;
    if (!diagram->mermaid)
        add_line(diagram, "}", NULL, "");
}

void diagram_open_group(Diagram *diagram, const char *id, const char *label) {
    const char *format = diagram->mermaid ? "subgraph group_%s[" : "subgraph cluster_%s { label=";
    add_line(diagram, arena_printf(diagram->arena, format, id), label, diagram->mermaid ? "]" : "");
    diagram->depth++;
}

void diagram_close_group(Diagram *diagram) {
    diagram->depth--;
    add_line(diagram, diagram->mermaid ? "end" : "}", NULL, "");
}

void diagram_node(Diagram *diagram, const char *id, Shape shape, const char *label) {
    static const char *const brackets[][2] = {{"(", ")"}, {"[", "]"}, {"([", "])"}, {"((", "))"}};
    static const char *const shapes[] = {"box, style=rounded", "box", "ellipse, style=dashed",
                                         "point, width=0.15"};
    if (diagram->mermaid)
        add_line(diagram, arena_printf(diagram->arena, "%s%s", id, brackets[shape][0]), label,
                 brackets[shape][1]);
    else
        add_line(diagram, arena_printf(diagram->arena, "%s [shape=%s, label=", id, shapes[shape]),
                 label, "]");
}

void diagram_arrow(Diagram *diagram, const char *from, const char *to, const char *label,
                   bool dashed) {
    Arena *arena = diagram->arena;
    if (diagram->mermaid)
        add_line(diagram,
                 arena_printf(arena, "%s %s%s", from, dashed ? "-.->" : "-->", *label ? "|" : ""),
                 *label ? label : NULL, arena_printf(arena, "%s %s", *label ? "|" : "", to));
    else
        add_line(
            diagram,
            arena_printf(arena, "%s -> %s [%slabel=", from, to, dashed ? "style=dashed, " : ""),
            label, "]");
}
