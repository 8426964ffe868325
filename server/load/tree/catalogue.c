#include "load/tree/catalogue.h"

#include "base/text.h"

#include <string.h>

#define PORTS(...) .ports = ((const NodePort[]){__VA_ARGS__, {0}})
#define CONTROL .least = 1, .most = TREE_MAX_CHILDREN
#define DECORATOR .least = 1, .most = 1

// A switch has as many of these as it has children.
static const NodePort switch_ports[] = {
    {"variable", PORT_TEXT},   {"case_1", PORT_TEXT, ""},
    {"case_2", PORT_TEXT, ""}, {"case_3", PORT_TEXT, ""},
    {"case_4", PORT_TEXT, ""}, {"case_5", PORT_TEXT, ""},
    {"case_6", PORT_TEXT, ""}, {0},
};
#define SWITCH(cases) \
    { \
        "Switch" #cases, TREE_SWITCH, .least = (cases) + 1, .most = (cases) + 1, BIND_SWITCH, \
                                      switch_ports \
    }

const NodeModel node_models[] = {
    {"Sequence", TREE_SERIES, TREE_SUCCESS, CONTROL},
    {"AsyncSequence", TREE_SERIES, TREE_SUCCESS, TREE_YIELDS, CONTROL},
    {"SequenceWithMemory", TREE_SERIES, TREE_SUCCESS, TREE_YIELDS | TREE_REMEMBERS, CONTROL},
    {"ReactiveSequence", TREE_REACTIVE, TREE_SUCCESS, CONTROL},
    {"Fallback", TREE_SERIES, TREE_FAILURE, CONTROL},
    {"AsyncFallback", TREE_SERIES, TREE_FAILURE, TREE_YIELDS, CONTROL},
    {"ReactiveFallback", TREE_REACTIVE, TREE_FAILURE, CONTROL},
    {"Parallel", TREE_PARALLEL, CONTROL,
     PORTS({"success_count", PORT_NUMBER, "-1"}, {"failure_count", PORT_NUMBER, "1"})},
    {"ParallelAll", TREE_PARALLEL_ALL, CONTROL, PORTS({"max_failures", PORT_NUMBER, "1"})},
    {"IfThenElse", TREE_IF_THEN_ELSE, .least = 2, .most = 3},
    {"WhileDoElse", TREE_WHILE_DO_ELSE, .least = 2, .most = 3},
    {"TryCatch", TREE_TRY_CATCH, .least = 2, .most = TREE_MAX_CHILDREN,
     PORTS({"catch_on_halt", PORT_BOOL, "false"})},
    SWITCH(2),
    SWITCH(3),
    SWITCH(4),
    SWITCH(5),
    SWITCH(6),
    {"Inverter", TREE_INVERTER, DECORATOR},
    {"ForceSuccess", TREE_FORCE, TREE_SUCCESS, DECORATOR},
    {"ForceFailure", TREE_FORCE, TREE_FAILURE, DECORATOR},
    {"Repeat", TREE_LOOP, TREE_SUCCESS, DECORATOR, PORTS({"num_cycles", PORT_NUMBER})},
    {"RetryUntilSuccessful", TREE_LOOP, TREE_FAILURE, DECORATOR,
     PORTS({"num_attempts", PORT_NUMBER})},
    {"KeepRunningUntilFailure", TREE_KEEP_RUNNING, DECORATOR},
    {"RunOnce", TREE_RUN_ONCE, DECORATOR, PORTS({"then_skip", PORT_BOOL, "true"})},
    {"Timeout", TREE_TIMEOUT, DECORATOR, PORTS({"msec", PORT_NUMBER})},
    {"Delay", TREE_DELAY, DECORATOR, PORTS({"delay_msec", PORT_NUMBER})},
    {"Precondition", TREE_PRECONDITION, DECORATOR, BIND_ELSE,
     PORTS({"if", PORT_CONDITION}, {"else", PORT_TEXT, "FAILURE"})},
    {"SubTree", TREE_PASS, .binding = BIND_SUBTREE},
    {"AlwaysSuccess", TREE_ALWAYS, TREE_SUCCESS},
    {"AlwaysFailure", TREE_ALWAYS, TREE_FAILURE},
    {"Sleep", TREE_SLEEP, PORTS({"msec", PORT_NUMBER})},
    {"Script", TREE_SCRIPT, PORTS({"code", PORT_SCRIPT})},
    {"ScriptCondition", TREE_CONDITION, PORTS({"code", PORT_CONDITION})},
    {"SetBlackboard", TREE_SCRIPT, .binding = BIND_SET,
     PORTS({"value", PORT_TEXT}, {"output_key", PORT_TEXT})},
    {"Cooldown", TREE_COOLDOWN, DECORATOR,
     PORTS({"msec", PORT_NUMBER, NULL, "How long it rests, in milliseconds."}),
     "Fails for a while after its child has succeeded, or has run and then failed or been halted."},
    {"RandomSelector", TREE_RANDOM, CONTROL, BIND_RANDOM,
     PORTS({"weights", PORT_TEXT, "", "An expression for each child, with semicolons between."}),
     "Tries its children in an order drawn by weight, until one succeeds."},
    {"UtilitySelector", TREE_UTILITY, CONTROL, BIND_UTILITY,
     PORTS({"scores", PORT_TEXT, NULL, "An expression for each child, with semicolons between."},
           {"inertia", PORT_NUMBER, "0.25",
            "The share by which a rival must beat the running child."}),
     "Runs the child with the highest score above 0, and the next best if that fails."},
    {"Gate", TREE_PRECONDITION, TREE_FAILURE, DECORATOR, BIND_GATE,
     PORTS({"branch", PORT_TEXT, NULL, "The name under which the director unlocks it."}),
     "Fails until the director has unlocked its branch."},
    {"Interrupt", TREE_PASS, DECORATOR, BIND_INTERRUPT,
     PORTS({"on", PORT_TEXT, NULL, "Messages, with semicolons between."},
           {"if", PORT_CONDITION, "", "Ignores the message unless this holds."},
           {"code", PORT_SCRIPT, "", "Runs first, and can keep what the message carries."}),
     "Restarts the whole tree if a message arrives while its child runs."},
    {0},
};

const NodeModel *node_model(const char *id) {
    for (const NodeModel *model = node_models; model->id; model++)
        if (text_same(model->id, id))
            return model;
    return NULL;
}

static void check_children(Report *report, const NodeModel *model, const TreeElement *element) {
    uint32_t count = element->child_count;
    if (count >= model->least && count <= model->most)
        return;
    if (model->least == model->most)
        report_error(report, element->where, "%s takes %d %s, and has %u", model->id, model->most,
                     model->most == 1 ? "child" : "children", count);
    else
        report_error(report, element->where, "%s takes from %d to %d children, and has %u",
                     model->id, model->least, model->most, count);
}

static void check_port(Report *report, const NodeModel *model, const Doc *given) {
    Spelling spelling = {given->key};
    size_t limit = model->binding == BIND_SWITCH ? model->most : NODE_MAX_PORTS;
    for (size_t i = 0; model->ports && i < limit && model->ports[i].name; i++) {
        if (text_same(model->ports[i].name, given->key))
            return;
        spelling_offer(&spelling, model->ports[i].name);
    }
    report_error(report, given->key_where, "%s has no port '%s'%s", model->id, given->key,
                 spelling_hint(&spelling));
}

bool node_check(Report *report, const NodeModel *model, const TreeElement *element) {
    size_t errors = report->errors;
    check_children(report, model, element);
    if (model->binding == BIND_SUBTREE) {
        if (!tree_attribute(element, "ID"))
            report_error(report, element->where, "a SubTree needs the ID of a tree");
        return report->errors == errors;
    }
    DOC_EACH(given, element->attributes)
        if (tree_is_port(given->key) && !text_same(given->key, "ID"))
            check_port(report, model, given);
    for (const NodePort *port = model->ports; port && port->name; port++)
        if (!port->fallback && !*doc_text(doc_get(element->attributes, port->name), ""))
            report_error(report, element->where, "%s needs '%s'", model->id, port->name);
    return report->errors == errors;
}

const ParamDef *node_action_param(const ActionDef *action, const char *port) {
    for (size_t i = 0; i < MIND_MAX_PARAMS && action->params[i].name; i++)
        if (text_same(action->params[i].name, port))
            return &action->params[i];
    return NULL;
}

const char *node_action_id(Arena *arena, const ActionDef *action) {
    char *id = arena_text(arena, action->name), *end = id;
    bool capital = true;
    for (const char *letter = action->name; *letter; letter++) {
        if (*letter != '_')
            *end++ = (char)(capital && *letter >= 'a' && *letter <= 'z' ? *letter - 32 : *letter);
        capital = *letter == '_';
    }
    *end = '\0';
    return id;
}

static void add_escaped(Bytes *out, const char *text) {
    for (; text && *text; text++) {
        if (strchr("&<>\"", *text))
            bytes_printf(out, "&#%d;", *text);
        else
            bytes_add(out, text, 1);
    }
}

static void add_port(Bytes *out, const char *name, const char *fallback, const char *doc) {
    bytes_printf(out, "      <input_port name=\"%s\"", name);
    if (fallback && *fallback) {
        bytes_printf(out, " default=\"");
        add_escaped(out, fallback);
        bytes_printf(out, "\"");
    }
    bytes_printf(out, ">");
    add_escaped(out, doc);
    bytes_printf(out, "</input_port>\n");
}

static void close_model(Bytes *out, const char *tag, const char *doc) {
    bytes_printf(out, "      <MetadataFields><Metadata description=\"");
    add_escaped(out, doc);
    bytes_printf(out, "\"/></MetadataFields>\n    </%s>\n", tag);
}

void node_palette(const ActionDef *const *actions, size_t count, Bytes *out) {
    Arena arena = {0};
    bytes_printf(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<root BTCPP_format=\"4\">\n"
                      "  <TreeNodesModel>\n");
    for (const NodeModel *model = node_models; model->id; model++) {
        if (!model->doc)
            continue;
        const char *tag = model->most > 1 ? "Control" : "Decorator";
        bytes_printf(out, "    <%s ID=\"%s\">\n", tag, model->id);
        for (const NodePort *port = model->ports; port->name; port++)
            add_port(out, port->name, port->fallback, port->doc);
        close_model(out, tag, model->doc);
    }
    for (size_t i = 0; i < count; i++) {
        bytes_printf(out, "    <Action ID=\"%s\">\n", node_action_id(&arena, actions[i]));
        const ParamDef *params = actions[i]->params;
        // Every node has a `name` already, which Groot will not take as a port.
        for (size_t p = 0; p < MIND_MAX_PARAMS && params[p].name; p++)
            if (tree_is_port(params[p].name))
                add_port(out, params[p].name, params[p].fallback, params[p].doc);
        close_model(out, "Action", actions[i]->doc);
    }
    bytes_printf(out, "  </TreeNodesModel>\n</root>\n");
    arena_free(&arena);
}
