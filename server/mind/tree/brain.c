// A tree as a brain: what it tells the host, how messages interrupt it, and how it is drawn.
#include "mind/tree/run.h"

// The running child that has the most to show: one that is not merely sleeping, if there is one.
static uint32_t running_child(const Tree *tree, const uint8_t *row, uint32_t at) {
    const TreeNode *node = &tree->nodes[at];
    uint32_t found = 0, end = node->first_child + node->child_count;
    for (uint32_t child = node->first_child; child < end; child++) {
        if (tree_status(tree, row, child) != TREE_RUNNING)
            continue;
        if (tree->nodes[child].type != TREE_SLEEP)
            return child;
        found = found ? found : child;
    }
    return found;
}

static uint32_t innermost(const Tree *tree, const uint8_t *row) {
    uint32_t at = 0;
    for (uint32_t child; (child = running_child(tree, row, at));)
        at = child;
    return at;
}

static void announce(const Tree *tree, Mind *mind, bool running) {
    uint16_t *leaf = (uint16_t *)(mind->row + tree->leaf);
    uint32_t at = running ? innermost(tree, mind->row) : 0;
    if (*leaf == at + running)
        return;
    *leaf = (uint16_t)(at + running);
    const TreeDetail *detail = &tree->details[at];
    Name doing = running ? detail->doing : tree->idle;
    Name reason = running ? detail->reason : tree->ended;
    Name *before = (Name *)(mind->row + tree->doing);
    if (*before == doing)
        return;
    Doc *event = mind->host->emit(mind, "branch");
    doc_add_text(event, "from", names_text(mind->names, *before));
    doc_add_text(event, "to", names_text(mind->names, doing));
    doc_add_text(event, "reason", names_text(mind->names, reason));
    mind->host->decide(mind, doing, reason, detail->rule);
    *before = doing;
}

// A tree whose run has just ended starts again at once, or the body would stand until next time.
static bool think(const void *def, Mind *mind) {
    bool was_running = tree_status(def, mind->row, 0) == TREE_RUNNING;
    bool running = tree_tick(def, mind) == TREE_RUNNING;
    if (was_running && !running)
        running = tree_tick(def, mind) == TREE_RUNNING;
    announce(def, mind, running);
    return running;
}

static void receive(const void *def, Mind *mind, Name message) {
    const Tree *tree = def;
    bool restart = false;
    for (uint32_t i = 0; i < tree->interrupt_count; i++) {
        const TreeInterrupt *interrupt = &tree->interrupts[i];
        if (interrupt->message != message ||
            !(interrupt->always || tree_status(tree, mind->row, interrupt->node) == TREE_RUNNING))
            continue;
        if (interrupt->filter && !trace_condition(mind, 0, "interrupt if", interrupt->filter))
            continue;
        trace_line(mind, 0, TRACE_CHOSEN, tree->details[interrupt->node].where,
                   "the message %s restarts the tree", names_text(mind->names, message));
        if (gist_wanted(mind))
            gist_add(mind,
                     (Gist){GIST_ENDED, names_text(mind->names, *(Name *)(mind->row + tree->doing)),
                            tree->details[interrupt->node].where,
                            arena_printf(mind->trace->arena, "was cut short by the message '%s'",
                                         names_text(mind->names, message))});
        if (interrupt->script)
            expr_run(interrupt->script, mind);
        restart = true;
    }
    if (restart)
        tree_halt(tree, mind, 0);
}

// Only actions are halted, so their parents start them again at the next think.
static void halt(const void *def, Mind *mind) {
    const Tree *tree = def;
    uint16_t *leaf = (uint16_t *)(mind->row + tree->leaf);
    *leaf = 0;
    *(Name *)(mind->row + tree->doing) = NAME_NONE;
    if (tree_status(tree, mind->row, 0) != TREE_RUNNING)
        return;
    for (uint32_t at = 0; at < tree->count; at++)
        if (tree->nodes[at].type == TREE_ACTION && tree_status(tree, mind->row, at) == TREE_RUNNING)
            tree_halt(tree, mind, at);
}

static void stop(const void *def, Mind *mind, const char *reason) {
    (void)reason;
    tree_halt(def, mind, 0);
}

// Where the path is too long, the nodes that have no name are left out.
static size_t path(const void *def, const uint8_t *row, Name out[BRAIN_MAX_PATH]) {
    const Tree *tree = def;
    if (tree_status(tree, row, 0) != TREE_RUNNING)
        return 0;
    uint16_t nodes[TREE_MAX_DEPTH + 1] = {0};
    size_t depth = 1, count = 0;
    for (uint32_t at = 0; (at = running_child(tree, row, at));)
        nodes[depth++] = (uint16_t)at;
    for (size_t i = 0; i + 1 < depth && count + 1 < BRAIN_MAX_PATH; i++)
        if (depth <= BRAIN_MAX_PATH || tree->details[nodes[i]].named)
            out[count++] = tree->details[nodes[i]].label;
    out[count++] = tree->details[nodes[depth - 1]].label;
    return count;
}

static void describe(const void *def, const Names *names, Doc *out) {
    const Tree *tree = def;
    Doc *nodes = doc_add_list(out, "nodes");
    for (uint32_t at = 0; at < tree->count; at++) {
        const TreeDetail *detail = &tree->details[at];
        Doc *node = doc_add_map(nodes, NULL);
        doc_add_text(node, "type", detail->id);
        doc_add_text(node, "name", detail->named ? names_text(names, detail->label) : NULL);
        doc_add_text(node, "ports", detail->words);
        doc_add_text(node, "file", detail->where.file);
        doc_add_int(node, "line", detail->where.line);
        Doc *children = doc_add_list(node, "children");
        for (uint32_t i = 0; i < tree->nodes[at].child_count; i++)
            doc_add_int(children, NULL, tree->nodes[at].first_child + i);
        Doc *hooks = tree->nodes[at].flags & TREE_HOOKED ? doc_add_map(node, "conditions") : NULL;
        for (int hook = 0; hooks && hook < TREE_HOOKS; hook++)
            if (detail->hooks[hook])
                doc_add_text(hooks, tree_hook_names[hook], expr_text(detail->hooks[hook]));
    }
}

// One letter for each node: R if it is running, else S or F for how it last ended, else a dash.
static void inspect(const void *def, Mind *mind, Doc *out) {
    const Tree *tree = def;
    char *letters = ARENA_NEW(out->arena, char, tree->count + 1);
    for (uint32_t at = 0; at < tree->count; at++) {
        uint8_t last = (mind->row[tree->marks + at] >> TREE_MARK_LAST_SHIFT) & TREE_MARK_STATUS;
        letters[at] = "-RSF"[tree_status(tree, mind->row, at) == TREE_RUNNING ? 1 : last];
    }
    doc_add_text(out, "status", letters);
}

// A node that was not ticked is explained by the nearest named one above it, or else by what runs.
static void unconsidered(const void *def, Mind *mind) {
    const Tree *tree = def;
    Arena *arena = mind->trace->arena;
    const char *doing =
        grounds_spoken(arena, names_text(mind->names, *(Name *)(mind->row + tree->doing)));
    for (uint32_t at = 1; at < tree->count; at++) {
        const TreeDetail *detail = &tree->details[at];
        uint32_t branch = at;
        while (branch && tree_status(tree, mind->row, tree->details[branch].parent) != TREE_RUNNING)
            branch = tree->details[branch].parent;
        while (branch != at && !tree->details[branch].named) {
            uint32_t below = at;
            while (tree->details[below].parent != branch)
                below = tree->details[below].parent;
            branch = below;
        }
        const char *lead =
            branch == at
                ? arena_printf(arena, "was not reached, since '%s' is running", doing)
                : arena_printf(
                      arena, "was not reached: it is part of '%s', and '%s' is running",
                      grounds_spoken(arena, names_text(mind->names, tree->details[branch].label)),
                      doing);
        if (detail->named)
            gist_add(mind, (Gist){GIST_RIVAL, names_text(mind->names, detail->label), detail->where,
                                  lead});
    }
}

const BrainType tree_brain = {"tree", think,    receive, halt,        stop,
                              path,   describe, inspect, unconsidered};
