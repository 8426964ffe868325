// UtilitySelector: runs the child with the highest score, and looks again at every tick.
#include "mind/tree/run.h"

static float score_of(TreeRun *run, uint32_t at, uint32_t index) {
    const TreeNode *node = &run->nodes[at];
    const Expr *const *ports = run->tree->details[at].ports;
    TreeStatus mark = tree_mark(run, node->first_child + index);
    if (mark == TREE_FAILURE)
        return 0;
    float score = expr_run(ports[index], run->mind).number, inertia = 0;
    if (mark == TREE_RUNNING)
        inertia = maths_max(expr_run(ports[node->child_count], run->mind).number, 0);
    if (run->log) {
        Name label = run->tree->details[node->first_child + index].label;
        tree_note(run, inertia > 0 ? "%s scores %.3g, or %.3g with inertia" : "%s scores %.3g",
                  names_text(run->mind->names, label), score, score * (1 + inertia));
    }
    return score * (1 + inertia);
}

// A tie goes to the first written. `count` if no score is above 0.
static uint32_t highest(const float *scores, uint32_t count) {
    uint32_t best = count;
    for (uint32_t i = 0; i < count; i++)
        if (scores[i] > (best < count ? scores[best] : 0))
            best = i;
    return best;
}

// A rival is started before the running child is halted, so one that fails at once disturbs
// nothing.
TreeStatus tree_utility(TreeRun *run, uint32_t at) {
    uint32_t first = run->nodes[at].first_child, count = run->nodes[at].child_count;
    float scores[TREE_MAX_CHILDREN];
    for (uint32_t i = 0; i < count; i++)
        scores[i] = score_of(run, at, i);
    tree_set_running(run, at);
    for (uint32_t best; (best = highest(scores, count)) < count; scores[best] = 0) {
        TreeStatus status = tree_visit(run, first + best);
        if (status == TREE_SUCCESS) {
            tree_reset_children(run, at);
            return status;
        }
        if (status != TREE_RUNNING)
            continue;
        for (uint32_t other = 0; other < count; other++)
            if (other != best && tree_mark(run, first + other) == TREE_RUNNING)
                tree_reset(run, first + other);
        return status;
    }
    tree_reset_children(run, at);
    return TREE_FAILURE;
}
