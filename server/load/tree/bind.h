// Tree files into a Tree for one kind, with every name and type checked.
#pragma once

#include "load/tree/catalogue.h"
#include "load/tree/frame.h"

// For a dry run: the action that stands in for a leaf, whose ports are then ignored; or NULL.
typedef struct {
    const ActionDef *(*find)(void *context, const TreeElement *leaf);
    void *context;
} TreeStandIns;

// `main` names the tree to run, or is NULL; so may `stand_ins` be. NULL after a report.
const Tree *tree_bind(Loader *loader, Scope *scope, const TreeFiles *files, const Doc *main,
                      const TreeStandIns *stand_ins);

// Without binding: checks the shape of every tree and the syntax of its scripts, and adds {nodes,
// unknown} to `out`. Of `scope`, it uses only the actions.
void tree_survey(Loader *loader, const Scope *scope, const TreeFiles *files, Doc *out);

// The rest is for the files of this folder.

typedef struct {
    Loader *loader;
    Scope *scope;
    const TreeFiles *files;
    const TreeStandIns *stand_ins;
    size_t kind_slots; // the blackboard's entries from before the tree declared any
    LIST(TreeNode) nodes;
    LIST(TreeDetail) details;
    LIST(TreeInterrupt) interrupts;
    LIST(const char *) prefixes;
} TreeBinder;

// Compiles a node's ports into it. Its children need not be bound yet.
void tree_bind_ports(TreeBinder *binder, Frame *frame, uint32_t at, const NodeModel *model,
                     const TreeElement *element);
void tree_bind_action(TreeBinder *binder, Frame *frame, uint32_t at, const TreeElement *element);
// Statements may come first, as in any script; then the last one decides.
const Expr *tree_compile_condition(Scope *scope, const char *code, Where where);
// Gives each node its place in the row.
void tree_lay_out(TreeBinder *binder, Tree *tree);
