// Behaviour trees with BehaviorTree.CPP 4's meanings. A tree is one flat array, shared by every
// agent of a kind, with subtrees expanded in place and each node's children side by side. An
// agent's row has a byte for each node, and counters, timers and tickets for those that need them.
#pragma once

#include "mind/brain.h"
#include "mind/call.h"

enum {
    TREE_MAX_NODES = 20000,
    TREE_MAX_CHILDREN = 250,
    TREE_MAX_DEPTH = 200,
    // Counted loops go round within a tick until this many nodes have been tried, and then yield.
    TREE_VISITS_PER_TICK = 20000,
};

typedef enum { TREE_IDLE, TREE_RUNNING, TREE_SUCCESS, TREE_FAILURE, TREE_SKIPPED } TreeStatus;

typedef enum {
    TREE_CONDITION,
    TREE_ACTION,
    TREE_SCRIPT,
    TREE_ALWAYS,
    TREE_SLEEP,
    TREE_SERIES, // Sequence, Fallback, and their Async and memory forms
    TREE_REACTIVE,
    TREE_PARALLEL,
    TREE_PARALLEL_ALL,
    TREE_IF_THEN_ELSE,
    TREE_WHILE_DO_ELSE,
    TREE_SWITCH,
    TREE_TRY_CATCH,
    TREE_RANDOM,
    TREE_UTILITY,
    TREE_PASS, // SubTree and Interrupt
    TREE_INVERTER,
    TREE_FORCE,
    TREE_LOOP, // Repeat and RetryUntilSuccessful
    TREE_KEEP_RUNNING,
    TREE_RUN_ONCE,
    TREE_TIMEOUT,
    TREE_DELAY,
    TREE_PRECONDITION, // and Gate
    TREE_COOLDOWN,
} TreeNodeType;

typedef enum {
    TREE_YIELDS = 1,    // a series lets the tree look again between children
    TREE_REMEMBERS = 2, // a series keeps its place when it fails or is halted
    TREE_HOOKED = 4,    // it has pre- or post-conditions
} TreeFlags;

// In the order that they are checked.
typedef enum {
    TREE_FAILURE_IF,
    TREE_SUCCESS_IF,
    TREE_SKIP_IF,
    TREE_WHILE,
    TREE_ON_HALTED,
    TREE_ON_FAILURE,
    TREE_ON_SUCCESS,
    TREE_POST,
    TREE_HOOKS
} TreeHook;

// The attributes that stand for each hook.
extern const char *const tree_hook_names[TREE_HOOKS];

// What a tick reads of a node.
typedef struct {
    uint8_t type, flags;
    // A TreeStatus: the one that moves a series or a loop on, or that the node gives of itself.
    uint8_t result;
    uint8_t child_count;
    uint16_t first_child;
    uint8_t guards; // how many of a plain series' first children are conditions without hooks
    uint32_t state; // the offset in the row of its cursor, counter, timer or ticket
    union {
        const Expr *port; // the first of its ports
        const Call *call;
    };
    ExprQuick quick; // of a condition
} TreeNode;

// The rest of a node.
typedef struct {
    const char *id;    // as in the XML: "Sequence", "GoTo"
    const char *words; // its ports, for people
    Name label;        // its `name`, or failing that its subtree's or its own ID
    bool named;
    uint16_t parent;
    Where where;
    const Expr *hooks[TREE_HOOKS];
    // A switch's are its cases, and a selector's its weights or scores, and then any inertia.
    const Expr *const *ports;
    Name doing, reason, rule; // what to tell the host while this is the innermost running node
} TreeDetail;

typedef struct {
    uint16_t node;
    Name message;
    const Expr *filter, *script; // either may be NULL
    bool always;                 // it listens even while it is not running
} TreeInterrupt;

typedef struct {
    const TreeNode *nodes; // the root is first
    const TreeDetail *details;
    uint32_t count;
    const TreeInterrupt *interrupts;
    uint32_t interrupt_count;
    uint32_t marks;   // the offset in the row of the nodes' bytes
    uint32_t doing;   // of a Name: what it last told the host
    uint32_t leaf;    // of a uint16_t: 1 + the node that was then innermost
    uint32_t bytes;   // all that it adds to a row, blackboard entries aside
    Name idle, ended; // `doing` and its reason while nothing runs
} Tree;

// A node's byte: its status, a flag for its own use while it runs, and how it last ended.
enum { TREE_MARK_STATUS = 3, TREE_MARK_FLAG = 4, TREE_MARK_LAST_SHIFT = 3 };

static inline TreeStatus tree_status(const Tree *tree, const uint8_t *row, uint32_t node) {
    return (TreeStatus)(row[tree->marks + node] & TREE_MARK_STATUS);
}
// "RUNNING" and so on.
const char *tree_status_name(TreeStatus status);

// One tick of the root, as BehaviorTree.CPP's tickOnce.
TreeStatus tree_tick(const Tree *tree, Mind *mind);
// Halts a node if it is running, with all that runs beneath it, and makes it idle.
void tree_halt(const Tree *tree, Mind *mind, uint32_t node);

extern const BrainType tree_brain;
