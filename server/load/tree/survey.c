// What can be said of a tree file without a kind to bind it to.
#include "base/text.h"
#include "load/tree/bind.h"

#include <string.h>

enum { MAX_UNKNOWN = 2000 };

typedef struct {
    Loader *loader;
    const Scope *scope;
    const TreeFiles *files;
    LIST(const char *) unknown; // sorted
    int64_t nodes;
    int *depths; // of each tree; 0 until it is measured
} TreeSurvey;

static void add_unknown(TreeSurvey *survey, const char *id, Where where) {
    size_t at = 0;
    while (at < survey->unknown.count && strcmp(survey->unknown.items[at], id) < 0)
        at++;
    if (at < survey->unknown.count && strcmp(survey->unknown.items[at], id) == 0)
        return;
    if (survey->unknown.count >= MAX_UNKNOWN) {
        report_error(survey->loader->report, (Where){where.file},
                     "there are more than %d unknown types of node", MAX_UNKNOWN);
        return;
    }
    LIST_PUSH_IN(survey->loader->scratch, survey->unknown, id);
    const char **items = survey->unknown.items;
    memmove(&items[at + 1], &items[at], (survey->unknown.count - 1 - at) * sizeof *items);
    items[at] = id;
}

// Another project's node may share a name with one of our actions, but not its ports.
static bool is_our_action(const TreeSurvey *survey, const TreeElement *element, const char *id) {
    const ActionDef *action = scope_action(survey->scope, id);
    if (!action || element->child_count)
        return false;
    DOC_EACH(value, element->attributes)
        if (tree_is_port(value->key) && !node_action_param(action, value->key))
            return false;
    return true;
}

static void check_script(TreeSurvey *survey, const Doc *value) {
    if (!value || !*value->text)
        return;
    Frame frame = {survey->loader};
    const char *inner = frame_pointer(&frame, value->key, value->text);
    Error error;
    if (!expr_check_syntax(frame_rewrite(&frame, inner ? inner : value->text), value->where,
                           &error))
        report_add(survey->loader->report, &error);
}

enum { BEING_MEASURED = -1 };

static int depth_of(TreeSurvey *survey, const TreeElement *element, int above);

// Each tree is measured once, however many use it. One that holds itself is for binding to report.
static int depth_of_tree(TreeSurvey *survey, const TreeElement *tree, int above) {
    size_t index = 0;
    while (survey->files->trees.items[index] != tree)
        index++;
    if (!survey->depths[index]) {
        survey->depths[index] = BEING_MEASURED;
        survey->depths[index] = depth_of(survey, tree->first, above);
    }
    return survey->depths[index] == BEING_MEASURED ? 0 : survey->depths[index];
}

// With subtrees expanded. It looks no further than just past the limit.
static int depth_of(TreeSurvey *survey, const TreeElement *element, int above) {
    if (above > TREE_MAX_DEPTH)
        return TREE_MAX_DEPTH;
    const char *id = tree_element_id(element);
    const NodeModel *model = id ? node_model(id) : NULL;
    const char *name =
        model && model->binding == BIND_SUBTREE ? tree_attribute(element, "ID") : NULL;
    const TreeElement *subtree = name ? tree_files_find(survey->files, name) : NULL;
    int deepest = subtree ? depth_of_tree(survey, subtree, above + 1) : 0;
    for (const TreeElement *child = element->first; child; child = child->next) {
        int depth = depth_of(survey, child, above + 1);
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest + 1;
}

static void check_depths(TreeSurvey *survey) {
    survey->depths = ARENA_NEW(survey->loader->scratch, int, survey->files->trees.count + 1);
    for (size_t i = 0; i < survey->files->trees.count; i++) {
        const TreeElement *tree = survey->files->trees.items[i];
        if (depth_of_tree(survey, tree, 0) > TREE_MAX_DEPTH) {
            report_error(survey->loader->report, tree->where, "a tree may be at most %d deep",
                         TREE_MAX_DEPTH);
            return;
        }
    }
}

static void survey_node(TreeSurvey *survey, const TreeElement *element) {
    const char *id = tree_element_id(element);
    const NodeModel *model = id ? node_model(id) : NULL;
    survey->nodes++;
    if (!id)
        report_error(survey->loader->report, element->where, "<%s> needs an ID", element->tag);
    else if (!model && !is_our_action(survey, element, id))
        add_unknown(survey, id, element->where);
    if (model && node_check(survey->loader->report, model, element)) {
        const char *subtree = model->binding == BIND_SUBTREE ? tree_attribute(element, "ID") : NULL;
        if (subtree && !tree_files_find(survey->files, subtree))
            add_unknown(survey, subtree, element->where);
        for (const NodePort *port = model->ports; port && port->name; port++)
            if (port->type == PORT_CONDITION || port->type == PORT_SCRIPT)
                check_script(survey, doc_get(element->attributes, port->name));
    }
    for (int hook = 0; hook < TREE_HOOKS; hook++)
        check_script(survey, doc_get(element->attributes, tree_hook_names[hook]));
    for (const TreeElement *child = element->first; child; child = child->next)
        survey_node(survey, child);
}

void tree_survey(Loader *loader, const Scope *scope, const TreeFiles *files, Doc *out) {
    TreeSurvey survey = {loader, scope, files};
    for (size_t i = 0; i < files->trees.count; i++)
        survey_node(&survey, files->trees.items[i]->first);
    check_depths(&survey);
    if (files->main && !tree_files_find(files, files->main->text))
        add_unknown(&survey, files->main->text, files->main->where);
    doc_add_int(out, "nodes", survey.nodes);
    Doc *unknown = doc_add_list(out, "unknown");
    for (size_t i = 0; i < survey.unknown.count; i++)
        doc_add_text(unknown, NULL, survey.unknown.items[i]);
}
