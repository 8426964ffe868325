// A BehaviorTree.CPP file, with the files that it includes, read but not yet bound to a kind.
#pragma once

#include "base/list.h"
#include "load/loader.h"

enum { TREE_MAX_FILE_BYTES = 4 << 20, TREE_MAX_FILES = 64, TREE_MAX_TREES = 1000 };

typedef struct TreeElement TreeElement;
struct TreeElement {
    const char *tag;
    const Doc *attributes; // a map of texts, which know their places
    Where where;
    const TreeElement *first, *next;
    uint32_t child_count;
};

typedef struct {
    LIST(const TreeElement *) trees;  // each <BehaviorTree>, with an ID of its own and one child
    LIST(const TreeElement *) models; // each <SubTree> in a <TreeNodesModel>, for default ports
    LIST(const char *) names;         // of the files read
    size_t own_count;                 // how many of `trees` are in the first file; they come first
    const Doc *main;                  // that file's main_tree_to_execute, or NULL
    Where where;
} TreeFiles;

// Zero `files` first. Returns false after reporting.
bool tree_files_read(Loader *loader, const BundleFile *file, TreeFiles *files);
// NULL if there is none.
const TreeElement *tree_files_find(const TreeFiles *files, const char *id);
// The tree that the text `id` names, or with NULL the main one. NULL after a report.
const TreeElement *tree_files_pick(Loader *loader, const TreeFiles *files, const Doc *id);

// An attribute's text, or NULL.
const char *tree_attribute(const TreeElement *element, const char *name);
// Its type of node, whether written <GoTo/> or <Action ID="GoTo"/>. NULL if it lacks that ID.
const char *tree_element_id(const TreeElement *element);
// Whether an attribute is a port, and not a name, an ID, a condition or an editor's own.
bool tree_is_port(const char *attribute);
