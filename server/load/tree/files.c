#include "load/tree/files.h"

#include "base/text.h"
#include "load/xml.h"

#include <string.h>

// BehaviorTree.CPP's parser takes more than XML allows, and people rely on that: a raw & or < in an
// attribute, -- in a comment, blank lines before the declaration. This pass mends those, and notes
// where each tag, attribute name and value began, in that order, for messages.
typedef struct {
    const char *at;
    Where where;
    Bytes out;
    LIST(Where) places;
    size_t used;
} XmlRepair;

static void take(XmlRepair *mender, const char *instead) {
    char letter = *mender->at++;
    bytes_add(&mender->out, instead && letter != '\n' ? instead : &letter,
              instead && letter != '\n' ? strlen(instead) : 1);
    if (letter == '\n')
        mender->where = (Where){mender->where.file, mender->where.line + 1, 1};
    else if ((letter & 0xc0) != 0x80)
        mender->where.column++;
}

static bool starts(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

// One that is never closed is left as it is, for the parser to report.
static void take_through(XmlRepair *mender, const char *closer, const char *instead) {
    const char *end = strstr(mender->at, closer);
    instead = end ? instead : NULL;
    end = end ? end + strlen(closer) : mender->at + strlen(mender->at);
    while (mender->at < end)
        take(mender, instead);
}

static bool is_entity(const char *text) {
    static const char *const known[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&apos;", "&#"};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (starts(text, known[i]))
            return true;
    return false;
}

static void mend_value(XmlRepair *mender) {
    char quote = *mender->at;
    take(mender, NULL);
    LIST_PUSH(mender->places, mender->where);
    while (*mender->at && *mender->at != quote) {
        bool raw = *mender->at == '&' && !is_entity(mender->at);
        take(mender, raw ? "&amp;" : *mender->at == '<' ? "&lt;" : NULL);
    }
    if (*mender->at)
        take(mender, NULL);
}

static void mend_tag(XmlRepair *mender) {
    LIST_PUSH(mender->places, mender->where);
    bool after_space = false;
    while (*mender->at && *mender->at != '>') {
        char letter = *mender->at;
        if (letter == '"' || letter == '\'') {
            mend_value(mender);
            after_space = false;
            continue;
        }
        if (after_space && !strchr(" \t\n=/", letter))
            LIST_PUSH(mender->places, mender->where);
        after_space = strchr(" \t\n", letter);
        take(mender, NULL);
    }
}

static void mend(XmlRepair *mender) {
    while (*mender->at) {
        if (starts(mender->at, "<!--"))
            take_through(mender, "-->", " ");
        else if (starts(mender->at, "<?"))
            take_through(mender, "?>", " ");
        else if (starts(mender->at, "<![CDATA["))
            take_through(mender, "]]>", NULL);
        else if (starts(mender->at, "<!") || starts(mender->at, "</"))
            take_through(mender, ">", NULL);
        else if (*mender->at == '<')
            mend_tag(mender);
        else
            take(mender, *mender->at == '&' && !is_entity(mender->at) ? "&amp;" : NULL);
    }
}

static Where next_place(XmlRepair *mender, const XmlNode *node) {
    return mender->used < mender->places.count ? mender->places.items[mender->used++] : node->where;
}

static TreeElement *adopt(Arena *arena, XmlRepair *mender, const XmlNode *node) {
    TreeElement *element = ARENA_NEW(arena, TreeElement, 1);
    Doc *attributes = doc_new(arena, DOC_MAP);
    *element = (TreeElement){node->name, attributes, next_place(mender, node)};
    attributes->where = element->where;
    for (size_t i = 0; i < node->attribute_count; i++) {
        Doc *value = doc_add_text(attributes, node->attributes[i].name, node->attributes[i].value);
        value->key_where = next_place(mender, node);
        value->where = next_place(mender, node);
    }
    const TreeElement **link = &element->first;
    for (const XmlNode *inner = node->first; inner; inner = inner->next) {
        TreeElement *child = adopt(arena, mender, inner);
        *link = child;
        link = &child->next;
        element->child_count++;
    }
    return element;
}

static const TreeElement *parse(Loader *loader, const BundleFile *file) {
    const char *name = arena_text(loader->arena, file->name);
    XmlRepair mender = {.where = {name, 1, 1}};
    if (file->bytes.size > TREE_MAX_FILE_BYTES) {
        report_error(loader->report, mender.where, "a tree file may have at most %d MiB",
                     TREE_MAX_FILE_BYTES >> 20);
        return NULL;
    }
    Error error;
    const XmlNode *root = NULL;
    Span bytes = bundle_text(loader->bundle, loader->scratch, file->bytes);
    if (text_is_utf16(bytes)) {
        // The mender cannot read it, so it must be strict XML.
        root = xml_parse(loader->scratch, bytes, name, NULL, &error);
        if (!root)
            error_set(&error, "%s (if it is meant so, save the file as UTF-8)", error.message);
    } else if ((mender.at = text_read(loader->scratch, bytes, name, &error))) {
        mend(&mender);
        root =
            xml_parse(loader->scratch, span_of_text(bytes_text(&mender.out)), name, NULL, &error);
    }
    if (!root)
        report_add(loader->report, &error);
    const TreeElement *element = root ? adopt(loader->scratch, &mender, root) : NULL;
    bytes_free(&mender.out);
    LIST_FREE(mender.places);
    return element;
}

const char *tree_attribute(const TreeElement *element, const char *name) {
    return doc_text(doc_get(element->attributes, name), NULL);
}

const char *tree_element_id(const TreeElement *element) {
    static const char *const long_forms[] = {"Action", "Condition", "Control", "Decorator"};
    for (size_t i = 0; i < COUNT_OF(long_forms); i++)
        if (text_same(element->tag, long_forms[i]))
            return tree_attribute(element, "ID");
    return element->tag;
}

bool tree_is_port(const char *attribute) {
    return *attribute != '_' && !strchr(attribute, ':') && strcmp(attribute, "ID") != 0 &&
           !text_same(attribute, "name");
}

static const char *id_of(const TreeElement *tree) {
    return doc_text(doc_get(tree->attributes, "ID"), "");
}

const TreeElement *tree_files_find(const TreeFiles *files, const char *id) {
    const TreeElement *near = NULL;
    for (size_t i = 0; i < files->trees.count; i++) {
        if (strcmp(id_of(files->trees.items[i]), id) == 0)
            return files->trees.items[i];
        if (text_same(id_of(files->trees.items[i]), id))
            near = files->trees.items[i];
    }
    return near;
}

const TreeElement *tree_files_pick(Loader *loader, const TreeFiles *files, const Doc *id) {
    id = id ? id : files->main;
    if (!id && (files->own_count == 1 || files->trees.count == 1))
        return files->trees.items[0];
    if (!id) {
        report_error(loader->report, files->where, "%s",
                     files->trees.count
                         ? "there are several trees: name one with main_tree_to_execute on <root>"
                         : "there is no <BehaviorTree> in this file");
        return NULL;
    }
    Spelling spelling = {doc_text(id, "")};
    const TreeElement *tree = tree_files_find(files, spelling.typed);
    for (size_t i = 0; !tree && i < files->trees.count; i++)
        spelling_offer(&spelling, id_of(files->trees.items[i]));
    if (!tree)
        report_error(loader->report, id->where, "there is no tree with the ID '%s'%s",
                     spelling.typed, spelling_hint(&spelling));
    return tree;
}

static void add_tree(Loader *loader, TreeFiles *files, const TreeElement *tree) {
    if (files->trees.count >= TREE_MAX_TREES) {
        report_error(loader->report, files->where, "there are more than %d trees", TREE_MAX_TREES);
        return;
    }
    const TreeElement *twin = tree_files_find(files, id_of(tree));
    if (tree->child_count != 1)
        report_error(loader->report, tree->where,
                     "a <BehaviorTree> holds exactly one node, and this has %u", tree->child_count);
    else if (twin && strcmp(id_of(twin), id_of(tree)) == 0)
        report_error(loader->report, tree->where, "the tree '%s' is already defined, at %s:%d",
                     id_of(tree), twin->where.file, twin->where.line);
    else
        LIST_PUSH_IN(loader->scratch, files->trees, tree);
}

static void add_models(Loader *loader, TreeFiles *files, const TreeElement *models) {
    for (const TreeElement *model = models->first; model; model = model->next)
        if (text_same(model->tag, "SubTree") && files->models.count < TREE_MAX_TREES)
            LIST_PUSH_IN(loader->scratch, files->models, model);
}

static void read_file(Loader *loader, const BundleFile *file, TreeFiles *files);

static void include(Loader *loader, TreeFiles *files, const TreeElement *element) {
    const Doc *path = doc_get(element->attributes, "path");
    if (!path || tree_attribute(element, "ros_pkg")) {
        report_error(loader->report, element->where, "%s",
                     path ? "ros_pkg is not supported: give a path relative to this file"
                          : "an <include> needs a path");
        return;
    }
    const BundleFile *file = loader_file(loader, path);
    for (size_t i = 0; file && i < files->names.count; i++)
        if (strcmp(files->names.items[i], file->name) == 0)
            return;
    if (file && files->names.count >= TREE_MAX_FILES)
        report_error(loader->report, element->where, "a tree may have at most %d files",
                     TREE_MAX_FILES);
    else if (file)
        read_file(loader, file, files);
}

static void read_file(Loader *loader, const BundleFile *file, TreeFiles *files) {
    bool first = files->names.count == 0;
    const char *name = arena_text(loader->scratch, file->name);
    LIST_PUSH_IN(loader->scratch, files->names, name);
    const TreeElement *root = parse(loader, file);
    if (!root)
        return;
    if (!text_same(root->tag, "root")) {
        report_error(loader->report, root->where, "a tree file starts with <root>, not <%s>",
                     root->tag);
        return;
    }
    const Doc *format = doc_get(root->attributes, "BTCPP_format");
    if (format && strcmp(format->text, "4") != 0)
        report_warning(loader->report, format->where, "format %s is read as format 4",
                       format->text);
    if (first) {
        files->where = root->where;
        files->main = doc_get(root->attributes, "main_tree_to_execute");
    }
    for (const TreeElement *part = root->first; part; part = part->next) {
        if (text_same(part->tag, "BehaviorTree"))
            add_tree(loader, files, part);
        else if (text_same(part->tag, "TreeNodesModel"))
            add_models(loader, files, part);
        else if (!text_same(part->tag, "include"))
            report_warning(loader->report, part->where,
                           "<%s> is ignored: <root> holds <BehaviorTree> and <include>", part->tag);
    }
    if (first)
        files->own_count = files->trees.count;
    for (const TreeElement *part = root->first; part; part = part->next)
        if (text_same(part->tag, "include"))
            include(loader, files, part);
}

bool tree_files_read(Loader *loader, const BundleFile *file, TreeFiles *files) {
    size_t errors = loader->report->errors;
    read_file(loader, file, files);
    return loader->report->errors == errors;
}
