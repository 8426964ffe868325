// What the files that tick a tree share.
#pragma once

#include "mind/trace.h"
#include "mind/tree/tree.h"

#include <string.h>

// One node's visit. A parent's verdict is known last but printed first, so lines wait here.
typedef struct {
    uint32_t node;
    int depth;
    TreeStatus status;
    const char *why;
    bool earlier, was_running; // it ended in an earlier tick; it was running before this one
    Grounds grounds;
} TreeVisit;

typedef struct {
    LIST(TreeVisit) visits;
    size_t open; // the visit in progress
    int depth;
} TreeLog;

typedef struct {
    const Tree *tree;
    const TreeNode *nodes;
    Mind *mind;
    uint8_t *marks;
    uint32_t visits;
    uint32_t guarded; // how many children of the series about to be ticked have already passed
    bool again;       // a node has yielded, and wants the root ticked again at once
    TreeLog *log;     // NULL unless tracing
} TreeRun;

typedef TreeStatus TreeTicker(TreeRun *run, uint32_t at);

// Indexed by TreeNodeType.
extern TreeTicker *const tree_tickers[];
TreeTicker tree_series, tree_reactive, tree_parallel, tree_parallel_all, tree_if_then_else,
    tree_while_do_else, tree_switch, tree_try_catch, tree_random, tree_utility;
TreeTicker tree_pass, tree_inverter, tree_force, tree_loop, tree_keep_running, tree_run_once,
    tree_timeout, tree_delay, tree_precondition, tree_cooldown;

// tree_visit, for a node that has hooks or is being traced.
TreeStatus tree_visit_fully(TreeRun *run, uint32_t at);
void tree_halt_running(TreeRun *run, uint32_t at);

// Writes the visits to the trace, and their gists.
void tree_explain(const Tree *tree, Mind *mind, const TreeLog *log);
// Runs a condition, and if tracing notes it with its values.
bool tree_test(TreeRun *run, const char *label, const Expr *condition);
// Adds to what is said of the node being visited. Call only if `run->log` is set.
void tree_note(TreeRun *run, const char *format, ...) PRINTF_LIKE(2, 3);
// Lists a child that is not ticked, having ended in an earlier tick.
void tree_note_earlier(TreeRun *run, uint32_t at);

// Sets the node's timer to end after its first port's milliseconds. False if those are none.
bool tree_start_timer(TreeRun *run, uint32_t at);
// Whether the node's timer has yet to end.
bool tree_waiting(TreeRun *run, uint32_t at);

static inline bool tree_ended(TreeStatus status) {
    return status == TREE_SUCCESS || status == TREE_FAILURE;
}
static inline TreeStatus tree_mark(const TreeRun *run, uint32_t at) {
    return (TreeStatus)(run->marks[at] & TREE_MARK_STATUS);
}
static inline void tree_set_running(TreeRun *run, uint32_t at) {
    run->marks[at] = (uint8_t)((run->marks[at] & ~TREE_MARK_STATUS) | TREE_RUNNING);
}
static inline void *tree_state(const TreeRun *run, uint32_t at) {
    return run->mind->row + run->nodes[at].state;
}

// A skipped node is left idle.
static inline TreeStatus tree_settle(TreeRun *run, uint32_t at, TreeStatus status) {
    if (tree_ended(status))
        run->marks[at] = (uint8_t)(status | status << TREE_MARK_LAST_SHIFT);
    else if (status == TREE_RUNNING)
        tree_set_running(run, at);
    else
        run->marks[at] &= (uint8_t) ~(TREE_MARK_STATUS | TREE_MARK_FLAG);
    return status;
}

static inline bool tree_holds(const TreeNode *condition, Mind *mind) {
    return condition->quick.type != QUICK_NONE ? expr_quick_holds(condition->quick, mind->row)
                                               : expr_holds(condition->port, mind);
}

// Most of a tick goes on sequences that stop at one of their first conditions, so an idle series
// tries those here, leaving just what the long way would. False if it stops.
static inline bool tree_pass_guards(TreeRun *run, uint32_t at) {
    const TreeNode *node = &run->nodes[at], *guard = &run->nodes[node->first_child];
    uint8_t *marks = run->marks + node->first_child;
    uint32_t count = node->guards, onward = node->result;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t status = tree_holds(&guard[i], run->mind) ? TREE_SUCCESS : TREE_FAILURE;
        marks[i] = (uint8_t)(status << TREE_MARK_LAST_SHIFT);
        if (status != onward) {
            run->visits += i + 1;
            return false;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        marks[i] |= (uint8_t)onward;
    run->visits += count;
    run->guarded = count;
    return true;
}

static inline __attribute__((always_inline)) TreeStatus tree_visit(TreeRun *run, uint32_t at) {
    const TreeNode *node = &run->nodes[at];
    run->visits++;
    if ((node->flags & TREE_HOOKED) || run->log)
        return tree_visit_fully(run, at);
    if (node->type == TREE_CONDITION)
        return tree_settle(run, at, tree_holds(node, run->mind) ? TREE_SUCCESS : TREE_FAILURE);
    if (node->guards && tree_mark(run, at) == TREE_IDLE && !tree_pass_guards(run, at))
        return tree_settle(run, at, node->result == TREE_SUCCESS ? TREE_FAILURE : TREE_SUCCESS);
    return tree_settle(run, at, tree_tickers[node->type](run, at));
}

static inline void tree_reset(TreeRun *run, uint32_t at) {
    if (tree_mark(run, at) == TREE_RUNNING)
        tree_halt_running(run, at);
    run->marks[at] &= (uint8_t) ~(TREE_MARK_STATUS | TREE_MARK_FLAG);
}

static inline void tree_reset_children(TreeRun *run, uint32_t at) {
    uint32_t first = run->nodes[at].first_child, end = first + run->nodes[at].child_count;
    for (uint32_t child = first; child < end; child++)
        tree_reset(run, child);
}
