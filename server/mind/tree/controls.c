// The nodes that have several children.
#include "mind/tree/run.h"

static TreeStatus finish(TreeRun *run, uint32_t at, TreeStatus status) {
    tree_reset_children(run, at);
    return status;
}

// Ticks the children from the cursor up to `count` while they give `onward`. The node's flag says
// that some child was not skipped.
static inline TreeStatus advance(TreeRun *run, uint32_t at, uint32_t count, TreeStatus onward) {
    const TreeNode *node = &run->nodes[at];
    uint8_t *cursor = tree_state(run, at);
    uint32_t next = *cursor;
    bool worked = run->marks[at] & TREE_MARK_FLAG;
    if (tree_mark(run, at) != TREE_RUNNING) {
        next = node->flags & TREE_REMEMBERS ? next : run->guarded;
        run->guarded = 0;
        worked = next > 0;
    }
    for (uint32_t i = 0; run->log && i < next && i < count; i++)
        tree_note_earlier(run, node->first_child + i);
    TreeStatus status = onward;
    for (; next < count; next++) {
        bool fresh = tree_mark(run, node->first_child + next) == TREE_IDLE;
        status = tree_visit(run, node->first_child + next);
        if (status == TREE_SKIPPED)
            continue;
        worked = true;
        if (status != onward)
            break;
        if ((node->flags & TREE_YIELDS) && fresh && next + 1 < count) {
            run->again = true;
            status = TREE_RUNNING;
            next++;
            break;
        }
    }
    if (next >= count) {
        status = worked ? onward : TREE_SKIPPED;
        worked = false;
        next = 0;
    }
    if (status == TREE_RUNNING || (node->flags & TREE_REMEMBERS))
        *cursor = (uint8_t)next;
    run->marks[at] = (uint8_t)((run->marks[at] & ~(TREE_MARK_STATUS | TREE_MARK_FLAG)) |
                               TREE_RUNNING | (worked ? TREE_MARK_FLAG : 0));
    return status;
}

TreeStatus tree_series(TreeRun *run, uint32_t at) {
    const TreeNode *node = &run->nodes[at];
    TreeStatus status = advance(run, at, node->child_count, node->result);
    return status == TREE_RUNNING ? status : finish(run, at, status);
}

TreeStatus tree_try_catch(TreeRun *run, uint32_t at) {
    const TreeNode *node = &run->nodes[at];
    uint32_t tries = node->child_count - 1u, last = node->first_child + tries;
    if (tree_mark(run, last) != TREE_RUNNING) {
        TreeStatus status = advance(run, at, tries, TREE_SUCCESS);
        if (status == TREE_RUNNING)
            return status;
        tree_reset_children(run, at);
        if (status != TREE_FAILURE)
            return status;
    }
    return tree_visit(run, last) == TREE_RUNNING ? TREE_RUNNING : finish(run, at, TREE_FAILURE);
}

TreeStatus tree_reactive(TreeRun *run, uint32_t at) {
    const TreeNode *node = &run->nodes[at];
    uint32_t first = node->first_child, end = first + node->child_count;
    TreeStatus onward = node->result, outcome = TREE_SKIPPED;
    tree_set_running(run, at);
    for (uint32_t child = first; child < end; child++) {
        TreeStatus status = tree_visit(run, child);
        if (status == onward) {
            outcome = onward;
        } else if (status == TREE_SKIPPED) {
            tree_reset(run, child);
        } else if (status == TREE_RUNNING) {
            for (uint32_t other = first; other < end; other++)
                if (other != child)
                    tree_reset(run, other);
            return status;
        } else {
            return finish(run, at, status);
        }
    }
    return finish(run, at, outcome);
}

// A count below zero is taken from the number of children: -1 is all of them.
static int32_t threshold(int32_t count, int32_t children) {
    int32_t needed = count < 0 ? children + count + 1 : count;
    return needed < 0 ? 0 : needed > children ? children : needed;
}

static int32_t port_count(TreeRun *run, uint32_t at, int port) {
    return maths_round(expr_run(run->tree->details[at].ports[port], run->mind).number);
}

static int32_t children_with(const TreeRun *run, uint32_t at, TreeStatus status) {
    int32_t count = 0;
    for (uint32_t i = 0; i < run->nodes[at].child_count; i++)
        count += tree_mark(run, run->nodes[at].first_child + i) == status;
    return count;
}

// Ticks a parallel's child unless it has already ended, which gives TREE_IDLE.
static TreeStatus visit_unless_ended(TreeRun *run, uint32_t child) {
    if (!tree_ended(tree_mark(run, child)))
        return tree_visit(run, child);
    if (run->log)
        tree_note_earlier(run, child);
    return TREE_IDLE;
}

TreeStatus tree_parallel(TreeRun *run, uint32_t at) {
    const TreeNode *node = &run->nodes[at];
    int32_t count = node->child_count, wanted = port_count(run, at, 0);
    int32_t needed = threshold(wanted, count), fatal = threshold(port_count(run, at, 1), count);
    int32_t successes = children_with(run, at, TREE_SUCCESS);
    int32_t failures = children_with(run, at, TREE_FAILURE), skips = 0;
    tree_set_running(run, at);
    for (int32_t i = 0; i < count; i++) {
        TreeStatus status = visit_unless_ended(run, node->first_child + (uint32_t)i);
        successes += status == TREE_SUCCESS;
        failures += status == TREE_FAILURE;
        skips += status == TREE_SKIPPED;
        if (successes + (wanted < 0 ? skips : 0) >= needed)
            return finish(run, at, TREE_SUCCESS);
        if (count - failures < needed || failures == fatal)
            return finish(run, at, TREE_FAILURE);
    }
    return skips == count ? TREE_SKIPPED : TREE_RUNNING;
}

TreeStatus tree_parallel_all(TreeRun *run, uint32_t at) {
    const TreeNode *node = &run->nodes[at];
    int32_t count = node->child_count, skips = 0, running = 0;
    int32_t fatal = threshold(port_count(run, at, 0), count);
    tree_set_running(run, at);
    for (int32_t i = 0; i < count; i++) {
        TreeStatus status = visit_unless_ended(run, node->first_child + (uint32_t)i);
        skips += status == TREE_SKIPPED;
        running += status == TREE_RUNNING;
    }
    if (skips == count)
        return TREE_SKIPPED;
    if (running)
        return TREE_RUNNING;
    bool failed = children_with(run, at, TREE_FAILURE) >= fatal;
    return finish(run, at, failed ? TREE_FAILURE : TREE_SUCCESS);
}

// Runs the branch that a condition's result picks. A skipped condition skips the whole node, where
// BehaviorTree.CPP would throw.
static TreeStatus branch(TreeRun *run, uint32_t at, TreeStatus condition) {
    const TreeNode *node = &run->nodes[at];
    tree_set_running(run, at);
    if (condition == TREE_RUNNING)
        return condition;
    if (condition == TREE_SKIPPED || (condition == TREE_FAILURE && node->child_count < 3))
        return finish(run, at, condition);
    bool holds = condition == TREE_SUCCESS;
    if (node->child_count == 3)
        tree_reset(run, node->first_child + (holds ? 2u : 1u));
    TreeStatus status = tree_visit(run, node->first_child + (holds ? 1u : 2u));
    return status == TREE_RUNNING ? status : finish(run, at, status);
}

TreeStatus tree_if_then_else(TreeRun *run, uint32_t at) {
    uint32_t test = run->nodes[at].first_child;
    TreeStatus status = visit_unless_ended(run, test);
    return branch(run, at, status == TREE_IDLE ? tree_mark(run, test) : status);
}

TreeStatus tree_while_do_else(TreeRun *run, uint32_t at) {
    return branch(run, at, tree_visit(run, run->nodes[at].first_child));
}

TreeStatus tree_switch(TreeRun *run, uint32_t at) {
    const TreeNode *node = &run->nodes[at];
    const Expr *const *cases = run->tree->details[at].ports;
    uint32_t match = 0;
    while (match + 1 < node->child_count && !(cases[match] && tree_test(run, "", cases[match])))
        match++;
    for (uint32_t i = 0; i < node->child_count; i++)
        if (i != match)
            tree_reset(run, node->first_child + i);
    TreeStatus status = tree_visit(run, node->first_child + match);
    return status == TREE_RUNNING ? status : finish(run, at, status);
}

// Draws one of the children not yet tried, by weight; `child_count` if none has any.
static uint32_t draw(TreeRun *run, uint32_t at) {
    const TreeNode *node = &run->nodes[at];
    float weights[TREE_MAX_CHILDREN], total = 0;
    uint32_t count = node->child_count, chosen = count;
    for (uint32_t i = 0; i < count; i++) {
        const Expr *weight = run->tree->details[at].ports[i];
        weights[i] = 0;
        if (tree_mark(run, node->first_child + i) == TREE_IDLE)
            weights[i] = weight ? maths_clamp(expr_run(weight, run->mind).number, 0, 1e30f) : 1;
        total += weights[i];
    }
    if (total <= 0)
        return count;
    float roll = random_unit(run->mind->random) * total;
    for (uint32_t i = 0; i < count && roll >= 0; i++) {
        chosen = weights[i] > 0 ? i : chosen;
        roll -= weights[i];
    }
    if (run->log && chosen < count)
        tree_note(run, "drew child %u, with weight %g of %g", chosen + 1, weights[chosen], total);
    return chosen;
}

TreeStatus tree_random(TreeRun *run, uint32_t at) {
    const TreeNode *node = &run->nodes[at];
    uint32_t chosen = 0;
    while (chosen < node->child_count && tree_mark(run, node->first_child + chosen) != TREE_RUNNING)
        chosen++;
    if (chosen == node->child_count)
        chosen = draw(run, at);
    for (; chosen < node->child_count; chosen = draw(run, at)) {
        uint32_t child = node->first_child + chosen;
        TreeStatus status = tree_visit(run, child);
        if (status == TREE_RUNNING)
            return status;
        if (status == TREE_SUCCESS)
            return finish(run, at, status);
        tree_reset(run, child);
        run->marks[child] |= TREE_FAILURE; // tried, even if it was skipped
    }
    return finish(run, at, TREE_FAILURE);
}
