// The types of node that every tree can use, beside the actions. One table drives checking,
// binding and the palette for Groot.
#pragma once

#include "load/tree/files.h"
#include "mind/tree/tree.h"

typedef enum {
    PORT_NUMBER,
    PORT_BOOL,
    PORT_CONDITION, // an expression, without braces
    PORT_SCRIPT,
    PORT_TEXT, // read by the node's own code
} PortType;

typedef struct {
    const char *name; // NULL ends the table
    PortType type;
    const char *fallback; // NULL if it is required, and "" if it can be left out
    const char *doc;
} NodePort;

// Nodes that need more than their ports compiled.
typedef enum {
    BIND_PLAIN,
    BIND_SUBTREE,
    BIND_SET,
    BIND_SWITCH,
    BIND_RANDOM,
    BIND_UTILITY,
    BIND_GATE,
    BIND_ELSE,
    BIND_INTERRUPT,
} NodeBinding;

enum { NODE_MAX_PORTS = 8 };

typedef struct {
    const char *id;
    TreeNodeType type;
    TreeStatus result;
    uint8_t flags;
    uint8_t least, most; // children
    NodeBinding binding;
    const NodePort *ports;
    const char *doc; // NULL for BehaviorTree.CPP's own nodes, which Groot knows
} NodeModel;

// Ended by a NULL `id`.
extern const NodeModel node_models[];

// Ignores letter case. NULL if there is none.
const NodeModel *node_model(const char *id);
// Reports a wrong number of children, and ports that are unknown or missing.
bool node_check(Report *report, const NodeModel *model, const TreeElement *element);
// The parameter that a port stands for, or NULL.
const ParamDef *node_action_param(const ActionDef *action, const char *port);
// "go_to" as "GoTo".
const char *node_action_id(Arena *arena, const ActionDef *action);

// Appends a <TreeNodesModel> file, with the extra nodes and these actions.
void node_palette(const ActionDef *const *actions, size_t count, Bytes *out);
