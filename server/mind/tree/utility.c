// UtilitySelector: runs the child with the highest score, and looks again at every tick.
#include "base/sort.h"
#include "mind/tree/run.h"

// A child's score, and the same with any inertia that it has. A child that has failed scores 0.
static float score_of(TreeRun *run, uint32_t at, uint32_t index, float *bare) {
    const TreeNode *node = &run->nodes[at];
    const Expr *const *ports = run->tree->details[at].ports;
    TreeStatus mark = tree_mark(run, node->first_child + index);
    *bare = mark == TREE_FAILURE ? 0 : expr_run(ports[index], run->mind).number;
    return mark == TREE_RUNNING
               ? *bare * (1 + maths_max(expr_run(ports[node->child_count], run->mind).number, 0))
               : *bare;
}

static bool scores_more(const void *a, const void *b, const void *context) {
    const float *scores = context;
    return scores[*(const uint32_t *)a] > scores[*(const uint32_t *)b];
}

// The highest first, since a short answer has room for only a few.
static void note_scores(TreeRun *run, uint32_t at, const float *scores, const float *bare) {
    uint32_t order[TREE_MAX_CHILDREN], first = run->nodes[at].first_child, count = 0;
    for (uint32_t i = 0; i < run->nodes[at].child_count; i++)
        if (tree_mark(run, first + i) != TREE_FAILURE)
            order[count++] = i;
    SORT(order, count, scores_more, scores);
    for (const uint32_t *i = order; i != order + count; i++)
        tree_note(
            run, scores[*i] != bare[*i] ? "%s scores %.3g, or %.3g with inertia" : "%s scores %.3g",
            names_text(run->mind->names, run->tree->details[first + *i].label), bare[*i],
            scores[*i]);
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
    float scores[TREE_MAX_CHILDREN], bare[TREE_MAX_CHILDREN];
    for (uint32_t i = 0; i < count; i++)
        scores[i] = score_of(run, at, i, &bare[i]);
    if (run->log)
        note_scores(run, at, scores, bare);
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
