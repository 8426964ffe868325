// A node's attributes into expressions, or into a call.
#include "base/text.h"
#include "load/tree/bind.h"

#include <string.h>

// The node being bound.
typedef struct {
    TreeBinder *binder;
    Frame *frame;
    Arena *scratch;
    TreeNode *node;
    TreeDetail *detail;
    const TreeElement *element;
    const Expr **ports;
} PortBinding;

static const Doc *given(const PortBinding *binding, const char *port) {
    const Doc *value = doc_get(binding->element->attributes, port);
    return value && *value->text ? value : NULL;
}

static const Expr *compile(const PortBinding *binding, const char *code, Where where,
                           ValueType type) {
    return expr_compile(binding->binder->scope, code, where, type);
}

const Expr *tree_compile_condition(Scope *scope, const char *code, Where where) {
    return strchr(code, ';') || strstr(code, ":=") ? expr_compile_script(scope, code, where)
                                                   : expr_compile(scope, code, where, VALUE_BOOL);
}

static const Expr *compile_port(const PortBinding *binding, const NodePort *port) {
    const Doc *value = given(binding, port->name);
    const char *text = doc_text(value, port->fallback);
    Where where = value ? value->where : binding->element->where;
    if (!*text || port->type == PORT_TEXT)
        return NULL;
    if (port->type == PORT_SCRIPT)
        return expr_compile_effects(binding->binder->scope, frame_rewrite(binding->frame, text),
                                    where);
    ValueType type = port->type == PORT_NUMBER ? VALUE_NUMBER : VALUE_BOOL;
    const char *code = frame_port(binding->frame, port->name, text, type);
    return port->type == PORT_CONDITION
               ? tree_compile_condition(binding->binder->scope, code, where)
               : compile(binding, code, where, type);
}

// Cuts the next item off a list, and trims it. NULL at the end.
static const char *next_item(Arena *arena, const char **list, const char *separators) {
    const char *start = *list + strspn(*list, " \t\n");
    if (!*start)
        return NULL;
    size_t length = strcspn(start, separators);
    *list = start + length + (start[length] != '\0');
    while (length && strchr(" \t\n", start[length - 1]))
        length--;
    return arena_copy(arena, start, length);
}

static void bind_set(PortBinding *binding) {
    const Doc *key = given(binding, "output_key"), *value = given(binding, "value");
    const char *name = frame_pointer(binding->frame, "output_key", key->text);
    name = name ? name : key->text;
    // As `:=` does, a subtree makes an entry of its own. But it sees those that the kind declares.
    const Scope *scope = binding->binder->scope;
    const Slot *slot = scope_slot(scope, frame_rewrite(binding->frame, name));
    bool kinds_own = false;
    for (size_t i = 0; i < binding->binder->kind_slots; i++)
        kinds_own |= scope->slots.items[i] == slot;
    const char *code = frame_port(binding->frame, "value", value->text, VALUE_NONE);
    if (!kinds_own)
        frame_rewrite(binding->frame, arena_printf(binding->scratch, "%s :=", name));
    const Slot *meant = scope_slot(scope, frame_rewrite(binding->frame, name));
    if (meant && !frame_pointer(binding->frame, "value", value->text))
        code = frame_port(binding->frame, "value", value->text, meant->type);
    const char *target = arena_printf(
        binding->scratch, meant ? "%s =" : "%s :=", frame_rewrite(binding->frame, name));
    binding->ports[0] =
        expr_compile_script(binding->binder->scope,
                            arena_printf(binding->scratch, "%s %s", target, code), value->where);
}

// The comparison is shown as a reason, so it has only the brackets that it needs.
static const char *as_operand(Arena *arena, const char *code) {
    return strpbrk(code, " \t\r\n&|?<>=;") ? arena_printf(arena, "(%s)", code) : code;
}

static void bind_switch(PortBinding *binding, const NodeModel *model) {
    const Doc *variable = given(binding, "variable");
    const char *subject = frame_port(binding->frame, "variable", variable->text, VALUE_NONE);
    const Expr *expr = compile(binding, subject, variable->where, VALUE_NONE);
    for (size_t i = 1; expr && model->ports && i < model->most; i++) {
        const Doc *value = given(binding, model->ports[i].name);
        if (!value)
            continue;
        const char *code = frame_port(binding->frame, value->key, value->text, expr_type(expr));
        code = arena_printf(binding->scratch, "%s == %s", as_operand(binding->scratch, subject),
                            as_operand(binding->scratch, code));
        binding->ports[i - 1] = compile(binding, code, value->where, VALUE_BOOL);
    }
}

// A port that lists a number for each child.
static void bind_weights(PortBinding *binding, const char *port) {
    const Doc *weights = given(binding, port);
    uint32_t count = 0, children = binding->element->child_count;
    const char *rest = doc_text(weights, "");
    for (const char *item; (item = next_item(binding->scratch, &rest, ";")); count++)
        if (count < children)
            binding->ports[count] =
                compile(binding, frame_port(binding->frame, port, item, VALUE_NUMBER),
                        weights->where, VALUE_NUMBER);
    if (weights && count != children)
        report_error(binding->binder->loader->report, weights->where,
                     "there are %u %s for %u children; put semicolons between them", count, port,
                     children);
}

static void bind_gate(PortBinding *binding) {
    const Doc *branch = given(binding, "branch");
    const char *name = frame_port(binding->frame, "branch", branch->text, VALUE_SYMBOL);
    binding->ports[0] = compile(binding, arena_printf(binding->scratch, "unlocked(%s)", name),
                                branch->where, VALUE_BOOL);
}

static void bind_else(PortBinding *binding) {
    const Doc *value = given(binding, "else");
    for (TreeStatus status = TREE_RUNNING; status <= TREE_SKIPPED; status++)
        if (text_same(doc_text(value, "FAILURE"), tree_status_name(status)))
            binding->node->result = (uint8_t)status;
    if (binding->node->result == TREE_IDLE)
        report_error(binding->binder->loader->report, value->where,
                     "'else' is SUCCESS, FAILURE, RUNNING or SKIPPED, not '%s'", value->text);
}

static void bind_interrupt(PortBinding *binding, uint32_t at) {
    TreeBinder *binder = binding->binder;
    bool always = true;
    for (uint32_t above = at; above;) {
        above = binder->details.items[above].parent;
        always &= binder->nodes.items[above].type == TREE_PASS;
    }
    const char *rest = given(binding, "on")->text;
    for (const char *item; (item = next_item(binding->scratch, &rest, ";,"));) {
        TreeInterrupt interrupt = {(uint16_t)at,
                                   scope_await(binder->scope, item, given(binding, "on")->where),
                                   binding->ports[1], binding->ports[2], always};
        LIST_PUSH_IN(binder->loader->arena, binder->interrupts, interrupt);
    }
}

// What BehaviorTree.CPP would throw for in a tick is refused now, where the value is known.
static void check_constants(const PortBinding *binding, const NodeModel *model) {
    for (size_t i = 0; model->ports && model->ports[i].name; i++) {
        const Doc *value = given(binding, model->ports[i].name);
        Cell cell;
        if (model->ports[i].type != PORT_NUMBER || !value || !binding->ports[i] ||
            !expr_constant(binding->ports[i], &cell))
            continue;
        Report *report = binding->binder->loader->report;
        if (model->most > 1 && model->binding != BIND_UTILITY &&
            cell.number > (float)binding->element->child_count)
            report_error(report, value->where, "%s is %g, but there are only %u children",
                         value->key, cell.number, binding->element->child_count);
        else if (strstr(model->ports[i].name, "msec") && cell.number < 0)
            report_error(report, value->where, "%s cannot be below 0", value->key);
    }
}

void tree_bind_ports(TreeBinder *binder, Frame *frame, uint32_t at, const NodeModel *model,
                     const TreeElement *element) {
    size_t count = element->child_count + NODE_MAX_PORTS;
    const Expr **ports = ARENA_NEW(binder->loader->arena, const Expr *, count);
    PortBinding binding = {binder,
                           frame,
                           binder->loader->scratch,
                           &binder->nodes.items[at],
                           &binder->details.items[at],
                           element,
                           ports};
    for (size_t i = 0; model->ports && model->ports[i].name; i++)
        ports[i] = compile_port(&binding, &model->ports[i]);
    check_constants(&binding, model);
    switch (model->binding) {
    case BIND_SET: bind_set(&binding); break;
    case BIND_SWITCH: bind_switch(&binding, model); break;
    case BIND_RANDOM: bind_weights(&binding, "weights"); break;
    case BIND_UTILITY:
        ports[element->child_count] = ports[1];
        bind_weights(&binding, "scores");
        break;
    case BIND_GATE: bind_gate(&binding); break;
    case BIND_ELSE: bind_else(&binding); break;
    case BIND_INTERRUPT: bind_interrupt(&binding, at); break;
    default: break;
    }
    binding.node->port = ports[0];
    binding.detail->ports = ports;
}

static void report_unknown(TreeBinder *binder, const TreeElement *element, const char *id) {
    Spelling spelling = {id};
    for (const NodeModel *model = node_models; model->id; model++)
        spelling_offer(&spelling, model->id);
    for (size_t i = 0; i < binder->scope->action_count; i++)
        spelling_offer(&spelling,
                       node_action_id(binder->loader->scratch, binder->scope->actions[i]));
    if (tree_files_find(binder->files, id))
        report_error(binder->loader->report, element->where,
                     "'%s' is a tree: write <SubTree ID=\"%s\"/>", id, id);
    else
        report_error(binder->loader->report, element->where, "there is no node or action '%s'%s%s",
                     id, binder->stand_ins ? ", and no leaf of that name was given" : "",
                     spelling_hint(&spelling));
}

// Groot writes an empty attribute for each port that was left alone.
static const Doc *action_args(TreeBinder *binder, Frame *frame, const ActionDef *action,
                              const TreeElement *element) {
    Doc *args = doc_new(binder->loader->scratch, DOC_MAP);
    args->where = element->where;
    DOC_EACH(value, element->attributes) {
        const ParamDef *param = node_action_param(action, value->key);
        if (!*value->text || !(param || tree_is_port(value->key)) || text_same(value->key, "ID"))
            continue;
        const char *code =
            frame_port(frame, value->key, value->text, param ? param->type : VALUE_NONE);
        Doc *arg = doc_add_text(args, value->key, code);
        arg->where = value->where;
        arg->key_where = value->key_where;
    }
    return args;
}

void tree_bind_action(TreeBinder *binder, Frame *frame, uint32_t at, const TreeElement *element) {
    const char *id = tree_element_id(element);
    const TreeStandIns *stand_ins = binder->stand_ins;
    const ActionDef *action =
        stand_ins ? stand_ins->find(stand_ins->context, element) : scope_action(binder->scope, id);
    if (!action) {
        report_unknown(binder, element, id);
        return;
    }
    if (element->child_count)
        report_error(binder->loader->report, element->where,
                     "%s is an action, so it takes no children", id);
    const Doc *args = stand_ins ? NULL : action_args(binder, frame, action, element);
    binder->nodes.items[at].type = TREE_ACTION;
    binder->nodes.items[at].call = call_bind(binder->scope, action, args, element->where);
}
