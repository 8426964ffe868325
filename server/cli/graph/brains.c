// Each type of brain as a diagram.
#include "cli/graph/diagram.h"

#include <string.h>

static const char *text_of(const Doc *map, const char *key) {
    return doc_text(doc_get(map, key), "");
}

// Adds a line to a label, unless `text` is empty.
static const char *with_line(Diagram *diagram, const char *label, const char *prefix,
                             const char *text) {
    if (!*text)
        return label;
    return arena_printf(diagram->arena, "%s%s%s%s", label, *label ? "\n" : "", prefix, text);
}

static const char *numbered(Diagram *diagram, const char *sort, int index) {
    return arena_printf(diagram->arena, "%s_%d", sort, index);
}

typedef struct {
    Diagram *diagram;
    const Doc *machine;
    int index;
} Drawing;

// Within a machine or a nesting state, the node of that name stands for any state inside it.
static const char *state_id(const Drawing *drawing, const char *name) {
    int index = 0;
    DOC_EACH(state, doc_get(drawing->machine, "states")) {
        index++;
        if (strcmp(text_of(state, "name"), name) == 0)
            return arena_printf(drawing->diagram->arena, "m%d_%d", drawing->index, index);
    }
    return arena_printf(drawing->diagram->arena, "m%d_%s", drawing->index, *name ? name : "any");
}

static bool is_used(const Drawing *drawing, const char *end, const char *name) {
    DOC_EACH(transition, doc_get(drawing->machine, "transitions")) {
        if (strcmp(text_of(transition, end), name) == 0)
            return true;
    }
    return false;
}

static const char *start_id(const Drawing *drawing, const char *name) {
    return arena_printf(drawing->diagram->arena, "%s_start", state_id(drawing, name));
}

// Where an arrow to a state ends: for one that nests, at its start.
static const char *target_id(const Drawing *drawing, const char *name) {
    DOC_EACH(state, doc_get(drawing->machine, "states")) {
        if (strcmp(text_of(state, "name"), name) == 0 && doc_get(state, "start"))
            return start_id(drawing, name);
    }
    return state_id(drawing, name);
}

static void draw_within(const Drawing *drawing, const char *parent, const char *start) {
    Diagram *diagram = drawing->diagram;
    if (*start)
        diagram_node(diagram, start_id(drawing, parent), SHAPE_DOT, "start");
    if (is_used(drawing, "from", parent))
        diagram_node(diagram, state_id(drawing, parent), SHAPE_OVAL, "any state");
    DOC_EACH(state, doc_get(drawing->machine, "states")) {
        const char *name = text_of(state, "name");
        if (strcmp(text_of(state, "parent"), parent) != 0)
            continue;
        bool takes_over = doc_bool(doc_get(state, "takes_over"), false);
        const char *label = with_line(diagram, name, "", takes_over ? "(takes over)" : "");
        if (!doc_get(state, "start")) {
            diagram_node(diagram, state_id(drawing, name), SHAPE_ROUND, label);
            continue;
        }
        diagram_open_group(diagram, state_id(drawing, name), label);
        draw_within(drawing, name, text_of(state, "start"));
        diagram_close_group(diagram);
    }
}

static void draw_transition(const Drawing *drawing, const Doc *transition) {
    Diagram *diagram = drawing->diagram;
    const char *label = with_line(diagram, "", "on ", text_of(transition, "message"));
    label = with_line(diagram, label, "", text_of(transition, "when"));
    if (!*label)
        label = text_of(transition, "reason");
    label = with_line(diagram, label, "weight ", text_of(transition, "weight"));
    DOC_EACH(state, doc_get(transition, "except")) {
        label = with_line(diagram, label, "not in ", state->text);
    }
    diagram_arrow(diagram, state_id(drawing, text_of(transition, "from")),
                  target_id(drawing, text_of(transition, "to")), label,
                  doc_get(transition, "weight") != NULL);
}

static void draw_machine(const Drawing *drawing) {
    Diagram *diagram = drawing->diagram;
    const Doc *machine = drawing->machine;
    const char *start = text_of(machine, "start");
    bool outer = doc_bool(doc_get(machine, "outer"), false);
    diagram_open_group(diagram, numbered(diagram, "machine", drawing->index),
                       with_line(diagram, text_of(machine, "name"), "", outer ? "(outer)" : ""));
    draw_within(drawing, "", start);
    if (is_used(drawing, "to", "previous"))
        diagram_node(diagram, state_id(drawing, "previous"), SHAPE_OVAL, "the previous state");
    if (is_used(drawing, "to", "none"))
        diagram_node(diagram, state_id(drawing, "none"), SHAPE_OVAL, "no state");
    diagram_close_group(diagram);
    if (*start)
        diagram_arrow(diagram, start_id(drawing, ""), target_id(drawing, start), "", false);
    DOC_EACH(state, doc_get(machine, "states")) {
        if (doc_get(state, "start"))
            diagram_arrow(diagram, start_id(drawing, text_of(state, "name")),
                          target_id(drawing, text_of(state, "start")), "", false);
    }
    DOC_EACH(transition, doc_get(machine, "transitions")) {
        draw_transition(drawing, transition);
    }
}

static void draw_tree(Diagram *diagram, const Doc *tree) {
    int index = 0;
    DOC_EACH(node, doc_get(tree, "nodes")) {
        const char *label = with_line(diagram, text_of(node, "name"), "", text_of(node, "type"));
        label = with_line(diagram, label, "", text_of(node, "ports"));
        DOC_EACH(condition, doc_get(node, "conditions")) {
            label = with_line(diagram, label, arena_printf(diagram->arena, "%s ", condition->key),
                              condition->text);
        }
        const Doc *children = doc_get(node, "children");
        const char *id = numbered(diagram, "node", index++);
        diagram_node(diagram, id, doc_first(children) ? SHAPE_BOX : SHAPE_ROUND, label);
        int order = 0;
        DOC_EACH(child, children) {
            diagram_arrow(diagram, id, numbered(diagram, "node", (int)child->number),
                          children->count > 1 ? arena_printf(diagram->arena, "%d", ++order) : "",
                          false);
        }
    }
}

// An arrow from an action to each action or goal that wants something it gives.
static void draw_enabling(Diagram *diagram, const char *from, const Doc *action, const Doc *others,
                          const char *sort, const char *key) {
    int index = 0;
    DOC_EACH(other, others) {
        const char *label = "";
        DOC_EACH(given, doc_get(action, "gives")) {
            const Doc *wanted = doc_get(doc_get(other, key), given->key);
            if (!wanted || !doc_equal(wanted, given))
                continue;
            if (given->type == DOC_TEXT)
                label = with_line(diagram, label,
                                  arena_printf(diagram->arena, "%s is ", given->key), given->text);
            else
                label = with_line(diagram, label, doc_bool(given, false) ? "" : "not ", given->key);
        }
        if (*label)
            diagram_arrow(diagram, from, numbered(diagram, sort, index), label, false);
        index++;
    }
}

static void draw_planner(Diagram *diagram, const Doc *planner) {
    const Doc *goals = doc_get(planner, "goals"), *actions = doc_get(planner, "actions");
    int index = 0;
    DOC_EACH(goal, goals) {
        const char *label = with_line(diagram, "", "goal: ", text_of(goal, "name"));
        label = with_line(diagram, label, "when ", text_of(goal, "when"));
        diagram_node(diagram, numbered(diagram, "goal", index++), SHAPE_BOX,
                     with_line(diagram, label, "relevance ", text_of(goal, "relevance")));
    }
    index = 0;
    DOC_EACH(action, actions) {
        diagram_node(diagram, numbered(diagram, "action", index++), SHAPE_ROUND,
                     with_line(diagram, text_of(action, "name"), "cost ", text_of(action, "cost")));
    }
    index = 0;
    DOC_EACH(action, actions) {
        const char *id = numbered(diagram, "action", index++);
        draw_enabling(diagram, id, action, actions, "action", "needs");
        draw_enabling(diagram, id, action, goals, "goal", "wants");
    }
}

void diagram_brain(Diagram *diagram, const char *type, const Doc *description) {
    if (strcmp(type, "machines") == 0) {
        Drawing drawing = {diagram};
        DOC_EACH(machine, doc_get(description, "machines")) {
            drawing.machine = machine;
            draw_machine(&drawing);
            drawing.index++;
        }
        return;
    }
    diagram_open_group(diagram, type, type);
    (strcmp(type, "tree") == 0 ? draw_tree : draw_planner)(diagram, description);
    diagram_close_group(diagram);
}
