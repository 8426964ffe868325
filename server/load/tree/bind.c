// Expands a tree and its subtrees into one array, and words what each node means for `why`.
#include "load/tree/bind.h"

#include "base/text.h"
#include "load/brains.h"
#include "mind/expr/joins.h"

#include <string.h>

// What a node takes from those above it.
typedef struct {
    uint32_t parent, depth;
    const char *doing;  // the nearest name that a designer gave; NULL if there is none
    const char *reason; // the nearest description or, with none, condition that lets it run
    bool described;
    Where rule;
} Inherited;

static void bind_node(TreeBinder *binder, Frame *frame, uint32_t at, const TreeElement *element,
                      Inherited above);

// Returns the first of `count` new nodes, or 0 after a report.
static uint32_t reserve(TreeBinder *binder, uint32_t count, Where where) {
    uint32_t first = (uint32_t)binder->nodes.count;
    if (first + count > TREE_MAX_NODES) {
        report_error(binder->loader->report, where,
                     "with its subtrees expanded, a tree may have at most %d nodes",
                     TREE_MAX_NODES);
        return 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        LIST_PUSH(binder->nodes, (TreeNode){0});
        LIST_PUSH(binder->details, (TreeDetail){0});
    }
    return first;
}

static void bind_hooks(TreeBinder *binder, Frame *frame, uint32_t at, const TreeElement *element,
                       TreeHook first, TreeHook last) {
    for (TreeHook hook = first; hook <= last; hook++) {
        const Doc *value = doc_get(element->attributes, tree_hook_names[hook]);
        if (!value || !*value->text)
            continue;
        const char *code = frame_rewrite(frame, value->text);
        binder->nodes.items[at].flags |= TREE_HOOKED;
        binder->details.items[at].hooks[hook] =
            hook <= TREE_WHILE ? tree_compile_condition(binder->scope, code, value->where)
                               : expr_compile_effects(binder->scope, code, value->where);
    }
}

// Editors add attributes of their own, but one that is nearly a condition's name is a slip.
static void check_underscores(TreeBinder *binder, const TreeElement *element) {
    DOC_EACH(value, element->attributes) {
        Spelling spelling = {value->key};
        bool known = *value->key != '_' || text_same(value->key, "_autoremap") ||
                     text_same(value->key, "_description");
        for (int hook = 0; hook < TREE_HOOKS && !known; hook++) {
            known = text_same(value->key, tree_hook_names[hook]);
            spelling_offer(&spelling, tree_hook_names[hook]);
        }
        if (!known && *spelling_hint(&spelling))
            report_warning(binder->loader->report, value->key_where, "'%s' is ignored%s",
                           value->key, spelling_hint(&spelling));
    }
}

static const char *port_words(Arena *arena, const TreeElement *element) {
    Bytes words = {0};
    DOC_EACH(value, element->attributes)
        if (tree_is_port(value->key) && *value->text)
            bytes_printf(&words, "%s%s=\"%s\"", words.size ? " " : "", value->key, value->text);
    const char *text = words.size ? arena_copy(arena, words.data, words.size) : "";
    bytes_free(&words);
    return text;
}

// The first use of a subtree has its ID as its prefix, the second "ID_2", and so on.
static const char *new_prefix(TreeBinder *binder, const char *id) {
    Arena *arena = binder->loader->scratch;
    char *word = arena_printf(arena, "%s%s", *id >= '0' && *id <= '9' ? "_" : "", id);
    for (char *letter = word; *letter; letter++)
        if ((*letter < '0' || *letter > '9') && ((*letter | 32) < 'a' || (*letter | 32) > 'z'))
            *letter = '_';
    unsigned uses = 1;
    for (size_t i = 0; i < binder->prefixes.count; i++)
        uses += text_same(binder->prefixes.items[i], word);
    LIST_PUSH_IN(arena, binder->prefixes, word);
    return uses == 1 ? word : arena_printf(arena, "%s_%u", word, uses);
}

static void map_default_ports(TreeBinder *binder, Frame *frame, const TreeElement *element) {
    for (size_t i = 0; i < binder->files->models.count; i++) {
        const TreeElement *model = binder->files->models.items[i];
        if (strcmp(doc_text(doc_get(model->attributes, "ID"), ""), tree_attribute(element, "ID")) !=
            0)
            continue;
        for (const TreeElement *port = model->first; port; port = port->next) {
            const char *name = tree_attribute(port, "name");
            const Doc *value = doc_get(port->attributes, "default");
            if (name && value && *value->text && !*doc_text(doc_get(element->attributes, name), ""))
                frame_map(frame, name, value->text, value->where);
        }
        return;
    }
}

static void bind_subtree(TreeBinder *binder, Frame *outer, uint32_t at, const TreeElement *element,
                         Inherited above) {
    const Doc *id = doc_get(element->attributes, "ID");
    const TreeElement *tree = tree_files_pick(binder->loader, binder->files, id);
    for (const Frame *caller = outer; tree && caller; caller = caller->outer) {
        if (caller->tree == tree) {
            report_error(binder->loader->report, id->where, "the tree '%s' would hold itself",
                         id->text);
            return;
        }
    }
    uint32_t child = tree ? reserve(binder, 1, binder->files->where) : 0;
    if (!child)
        return;
    const char *shares = doc_text(doc_get(element->attributes, "_autoremap"), "");
    Frame frame = {binder->loader,
                   binder->scope,
                   outer,
                   tree,
                   new_prefix(binder, id->text),
                   text_same(shares, "true") || strcmp(shares, "1") == 0};
    DOC_EACH(value, element->attributes)
        if (tree_is_port(value->key) && value != id && *value->text)
            frame_map(&frame, value->key, value->text, value->where);
    if (!frame.shares)
        map_default_ports(binder, &frame, element);
    binder->nodes.items[at].first_child = (uint16_t)child;
    binder->nodes.items[at].child_count = 1;
    bind_node(binder, &frame, child, tree->first, above);
}

// "not X" is negated as "X", where X is a single term.
static const char *negated(Arena *arena, const char *condition) {
    bool simple = strncmp(condition, "not ", 4) == 0 && !strpbrk(condition + 4, " &|?<>=");
    return simple ? condition + 4 : arena_printf(arena, "not (%s)", condition);
}

static void because(Inherited *above, const Expr *condition, bool holds, Arena *arena) {
    if (!condition || above->described)
        return;
    above->reason = holds ? expr_text(condition) : negated(arena, expr_text(condition));
    above->rule = expr_where(condition);
}

// A condition earlier in a sequence is the reason for what follows it.
static void bind_children(TreeBinder *binder, Frame *frame, uint32_t at, const TreeElement *element,
                          Inherited above) {
    uint32_t child = reserve(binder, element->child_count, binder->files->where);
    if (!child)
        return;
    binder->nodes.items[at].first_child = (uint16_t)child;
    binder->nodes.items[at].child_count = (uint8_t)element->child_count;
    TreeNode parent = binder->nodes.items[at];
    bool branches = parent.type == TREE_IF_THEN_ELSE || parent.type == TREE_WHILE_DO_ELSE;
    bool sequence = (parent.type == TREE_SERIES || parent.type == TREE_REACTIVE) &&
                    parent.result == TREE_SUCCESS;
    Arena *arena = binder->loader->scratch;
    const Expr *test = NULL;
    for (const TreeElement *inner = element->first; inner; inner = inner->next, child++) {
        uint32_t index = child - parent.first_child;
        if (parent.type == TREE_SWITCH && inner->next)
            because(&above, binder->details.items[at].ports[index], true, arena);
        else if (parent.type == TREE_SWITCH && !above.described)
            above.reason = "no other case matches";
        else if (parent.type == TREE_UTILITY && !above.described)
            above.reason = "it has the highest utility";
        because(&above, test, !branches || index != 2, arena);
        bind_node(binder, frame, child, inner, above);
        if ((sequence || (branches && index == 0)) &&
            binder->nodes.items[child].type == TREE_CONDITION)
            test = binder->nodes.items[child].port;
    }
}

static Inherited describe_node(TreeBinder *binder, uint32_t at, const TreeElement *element,
                               const char *id, Inherited above) {
    Arena *arena = binder->loader->scratch;
    Names *names = binder->scope->names;
    TreeDetail *detail = &binder->details.items[at];
    const char *name = tree_attribute(element, "name");
    if ((!name || !*name) && text_same(id, "SubTree"))
        name = tree_attribute(element, "ID");
    detail->named = name && *name && strcmp(name, id) != 0;
    detail->label = names_intern(names, detail->named ? name : id);
    above.doing = detail->named ? name : above.doing;
    const Doc *description = doc_get(element->attributes, "_description");
    if (description && *description->text) {
        above.reason = description->text;
        above.rule = element->where;
        above.described = true;
    }
    for (TreeHook hook = TREE_FAILURE_IF; hook <= TREE_WHILE; hook++)
        because(&above, detail->hooks[hook], hook == TREE_WHILE, arena);
    if (binder->nodes.items[at].type == TREE_PRECONDITION)
        because(&above, binder->nodes.items[at].port, true, arena);
    Where rule = above.rule.file ? above.rule : element->where;
    detail->doing = names_intern(names, above.doing ? above.doing : id);
    detail->reason = names_intern(names, above.reason);
    detail->rule = names_intern(names, arena_printf(arena, "%s:%d", rule.file, rule.line));
    above.parent = at;
    above.depth++;
    return above;
}

static void bind_node(TreeBinder *binder, Frame *frame, uint32_t at, const TreeElement *element,
                      Inherited above) {
    Report *report = binder->loader->report;
    const char *id = tree_element_id(element);
    if (!id || above.depth >= TREE_MAX_DEPTH) {
        if (id)
            report_error(report, element->where, "a tree may be at most %d deep", TREE_MAX_DEPTH);
        else
            report_error(report, element->where, "<%s> needs an ID", element->tag);
        return;
    }
    const NodeModel *model = node_model(id);
    binder->details.items[at] = (TreeDetail){
        .id = model ? model->id : arena_text(binder->loader->arena, id),
        .words = port_words(binder->loader->arena, element),
        .parent = (uint16_t)above.parent,
        .where = element->where,
    };
    if (model)
        binder->nodes.items[at] = (TreeNode){model->type, model->flags, model->result};
    check_underscores(binder, element);
    bind_hooks(binder, frame, at, element, TREE_FAILURE_IF, TREE_WHILE);
    bool sound = model && node_check(report, model, element);
    if (sound)
        tree_bind_ports(binder, frame, at, model, element);
    else if (model)
        binder->nodes.items[at].type = TREE_ALWAYS; // so that its children are still checked
    else
        tree_bind_action(binder, frame, at, element);
    above = describe_node(binder, at, element, id, above);
    if (sound && model->binding == BIND_SUBTREE)
        bind_subtree(binder, frame, at, element, above);
    else if (element->child_count && element->child_count <= TREE_MAX_CHILDREN)
        bind_children(binder, frame, at, element, above);
    bind_hooks(binder, frame, at, element, TREE_ON_HALTED, TREE_POST);
}

const Tree *tree_bind(Loader *loader, Scope *scope, const TreeFiles *files, const Doc *main,
                      const TreeStandIns *stand_ins) {
    size_t errors = loader->report->errors;
    const TreeElement *root = tree_files_pick(loader, files, main);
    if (!root)
        return NULL;
    TreeBinder binder = {loader, scope, files, stand_ins, scope->slots.count};
    Frame frame = {loader, scope, .tree = root};
    reserve(&binder, 1, root->where);
    bind_node(&binder, &frame, 0, root->first,
              (Inherited){.reason = "nothing more urgent applies"});
    if (stand_ins)
        joins_finish(scope); // a dry run has no other expressions
    Tree *tree = NULL;
    if (loader->report->errors == errors) {
        size_t count = binder.nodes.count;
        tree = ARENA_NEW(loader->arena, Tree, 1);
        tree_lay_out(&binder, tree);
        tree->nodes = arena_copy(loader->arena, binder.nodes.items, count * sizeof(TreeNode));
        tree->details = arena_copy(loader->arena, binder.details.items, count * sizeof(TreeDetail));
        tree->count = (uint32_t)count;
        tree->interrupts = binder.interrupts.items;
        tree->interrupt_count = (uint32_t)binder.interrupts.count;
        tree->idle = names_intern(scope->names, "idle");
        tree->ended = names_intern(scope->names, "its tree has nothing running");
    }
    LIST_FREE(binder.nodes);
    LIST_FREE(binder.details);
    return tree;
}

typedef struct {
    const char *file, *main;
} TreeKeys;

const Key tree_keys[] = {
    KEY(TreeKeys, file, "file", KEY_TEXT, "A BehaviorTree.CPP 4 file, relative to this one.",
        .required = true),
    KEY(TreeKeys, main, "main", KEY_TEXT, "The ID of the tree to run, if not the file's main one."),
    {0},
};

bool tree_load(Loader *loader, Scope *scope, const Doc *doc, Brain *out) {
    TreeKeys keys = {0};
    bool short_form = doc_is(doc, DOC_TEXT);
    if (!short_form && !keys_read(loader, doc, tree_keys, "a tree", &keys))
        return false;
    const BundleFile *file = loader_file(loader, short_form ? doc : doc_get(doc, "file"));
    TreeFiles files = {0};
    if (!file || !tree_files_read(loader, file, &files))
        return false;
    const Doc *main = short_form ? NULL : doc_get(doc, "main");
    *out = (Brain){&tree_brain, tree_bind(loader, scope, &files, main, NULL)};
    return out->def;
}
