// The nodes that have one child.
#include "mind/tree/run.h"

// Ticks the child, and makes it idle again once it has ended.
static TreeStatus visit_child(TreeRun *run, uint32_t at) {
    uint32_t child = run->nodes[at].first_child;
    TreeStatus status = tree_visit(run, child);
    if (tree_ended(status))
        tree_reset(run, child);
    return status;
}

TreeStatus tree_pass(TreeRun *run, uint32_t at) {
    tree_set_running(run, at);
    return visit_child(run, at);
}

TreeStatus tree_inverter(TreeRun *run, uint32_t at) {
    TreeStatus status = tree_pass(run, at);
    if (!tree_ended(status))
        return status;
    return status == TREE_SUCCESS ? TREE_FAILURE : TREE_SUCCESS;
}

TreeStatus tree_force(TreeRun *run, uint32_t at) {
    TreeStatus status = tree_pass(run, at);
    return tree_ended(status) ? run->nodes[at].result : status;
}

TreeStatus tree_keep_running(TreeRun *run, uint32_t at) {
    return tree_pass(run, at) == TREE_FAILURE ? TREE_FAILURE : TREE_RUNNING;
}

TreeStatus tree_loop(TreeRun *run, uint32_t at) {
    const TreeNode *node = &run->nodes[at];
    uint32_t *done = tree_state(run, at);
    int32_t wanted = maths_round(expr_run(node->port, run->mind).number);
    bool endless = wanted == -1;
    TreeStatus status = node->result;
    tree_set_running(run, at);
    while (endless || (int64_t)*done < wanted) {
        bool fresh = tree_mark(run, node->first_child) == TREE_IDLE;
        status = tree_visit(run, node->first_child);
        if (status == TREE_RUNNING)
            return status;
        tree_reset(run, node->first_child);
        if (status == TREE_SKIPPED)
            return status;
        if (status != node->result)
            break;
        *done += !endless;
        // A round that took no time lets the rest of the tree look before the next one: at once
        // if the loop is counted, and otherwise in the next tick.
        if (fresh && (endless || (int64_t)*done < wanted)) {
            run->again |= !endless;
            return TREE_RUNNING;
        }
    }
    *done = 0;
    return status;
}

TreeStatus tree_run_once(TreeRun *run, uint32_t at) {
    uint8_t *result = tree_state(run, at);
    if (tree_ended(*result)) {
        if (run->log)
            tree_note(run, "it has already run");
        return expr_run(run->nodes[at].port, run->mind).truth ? TREE_SKIPPED : *result;
    }
    TreeStatus status = tree_pass(run, at);
    if (tree_ended(status))
        *result = (uint8_t)status;
    return status;
}

// The node's flag says that it has a limit: a timeout of 0 has none.
TreeStatus tree_timeout(TreeRun *run, uint32_t at) {
    if (tree_mark(run, at) != TREE_RUNNING && tree_start_timer(run, at))
        run->marks[at] |= TREE_MARK_FLAG;
    if (!(run->marks[at] & TREE_MARK_FLAG) || tree_waiting(run, at))
        return tree_pass(run, at);
    if (run->log)
        tree_note(run, "its time ran out");
    tree_reset_children(run, at);
    return TREE_FAILURE;
}

TreeStatus tree_delay(TreeRun *run, uint32_t at) {
    if (tree_mark(run, at) != TREE_RUNNING)
        tree_start_timer(run, at);
    return tree_waiting(run, at) ? TREE_RUNNING : tree_pass(run, at);
}

TreeStatus tree_precondition(TreeRun *run, uint32_t at) {
    const TreeNode *node = &run->nodes[at];
    if (tree_mark(run, node->first_child) != TREE_RUNNING && !tree_test(run, "", node->port))
        return node->result;
    return visit_child(run, at);
}

// A child that fails or is skipped at once has not been used, so it starts no cooldown.
TreeStatus tree_cooldown(TreeRun *run, uint32_t at) {
    bool was_running = tree_mark(run, at) == TREE_RUNNING;
    if (!was_running && tree_waiting(run, at))
        return TREE_FAILURE;
    TreeStatus status = visit_child(run, at);
    if (status == TREE_SUCCESS || (status != TREE_RUNNING && was_running))
        tree_start_timer(run, at);
    return status;
}
