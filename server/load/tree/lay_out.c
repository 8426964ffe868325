// A tree's state in an agent's row. Nodes that can never run at the same time share their timers,
// tickets and cursors, so the state grows with the tree's breadth of concurrency, not its size.
#include "load/tree/bind.h"

typedef enum { POOL_TIMERS, POOL_TICKETS, POOL_CURSORS, POOLS } Pool;

typedef struct {
    uint32_t used[POOLS];
} Pools;

// POOLS if the node keeps nothing, or keeps it even while it is not running.
static Pool pool_of(const TreeNode *node) {
    switch (node->type) {
    case TREE_SLEEP:
    case TREE_TIMEOUT:
    case TREE_DELAY: return POOL_TIMERS;
    case TREE_ACTION: return POOL_TICKETS;
    case TREE_SERIES:
    case TREE_TRY_CATCH: return node->flags & TREE_REMEMBERS ? POOLS : POOL_CURSORS;
    default: return POOLS;
    }
}

// A reactive node starts one child before it halts another, so for a moment both run.
static bool overlaps(const TreeNode *node) {
    return node->type == TREE_REACTIVE || node->type == TREE_PARALLEL ||
           node->type == TREE_PARALLEL_ALL || node->type == TREE_WHILE_DO_ELSE ||
           node->type == TREE_UTILITY;
}

// Sets each pooled node's `state` to an index in its pool. Returns how much the branch needs.
static Pools share(TreeNode *nodes, uint32_t at, Pools taken) {
    TreeNode *node = &nodes[at];
    Pool own = pool_of(node);
    if (own != POOLS) {
        node->state = taken.used[own];
        taken.used[own] += node->type != TREE_ACTION || call_lasts(node->call);
    }
    Pools most = taken;
    for (uint32_t i = 0; i < node->child_count; i++) {
        Pools needed = share(nodes, node->first_child + i, overlaps(node) ? most : taken);
        for (int pool = 0; pool < POOLS; pool++)
            if (needed.used[pool] > most.used[pool])
                most.used[pool] = needed.used[pool];
    }
    return most;
}

// Named after the nearest name above it, so that it outlasts edits elsewhere in the tree.
static uint32_t add_lasting(TreeBinder *binder, uint32_t at, FieldType type, uint32_t flags) {
    const TreeDetail *details = binder->details.items;
    unsigned twins = 0;
    for (uint32_t other = 0; other < at; other++)
        twins += details[other].id == details[at].id && details[other].doing == details[at].doing;
    const char *name = arena_printf(binder->loader->scratch, "tree.%s.%s.%u", details[at].id,
                                    names_text(binder->scope->names, details[at].doing), twins);
    return layout_add(binder->scope->layout, (Field){name, type, .flags = flags});
}

static uint32_t add_exact(Layout *layout, const char *name, FieldType type, uint32_t count) {
    return count ? layout_add(layout, (Field){name, type, .count = count, .flags = FIELD_EXACT})
                 : 0;
}

static void add_short_cuts(TreeNode *nodes, TreeNode *node) {
    if (node->type == TREE_CONDITION)
        node->quick = expr_quick(node->port);
    if (node->type != TREE_SERIES || node->flags)
        return;
    const TreeNode *children = &nodes[node->first_child];
    while (node->guards < node->child_count && children[node->guards].type == TREE_CONDITION &&
           !children[node->guards].flags)
        node->guards++;
}

void tree_lay_out(TreeBinder *binder, Tree *tree) {
    static const FieldType types[POOLS] = {FIELD_tick, FIELD_u32, FIELD_u8};
    static const char *const names[POOLS] = {"tree.timers", "tree.tickets", "tree.cursors"};
    Layout *layout = binder->scope->layout;
    TreeNode *nodes = binder->nodes.items;
    uint32_t count = (uint32_t)binder->nodes.count, before = layout->size, offsets[POOLS];
    Pools pools = share(nodes, 0, (Pools){0});
    tree->doing = add_exact(layout, "tree.doing", FIELD_name, 1);
    for (int pool = 0; pool < POOLS; pool++)
        offsets[pool] = add_exact(layout, names[pool], types[pool], pools.used[pool]);
    tree->marks = add_exact(layout, "tree.nodes", FIELD_u8, count);
    tree->leaf = add_exact(layout, "tree.leaf", FIELD_u16, 1);
    for (uint32_t at = 0; at < count; at++) {
        TreeNode *node = &nodes[at];
        Pool pool = pool_of(node);
        add_short_cuts(nodes, node);
        if (node->type == TREE_ACTION && !call_lasts(node->call))
            node->state = 0;
        else if (pool != POOLS)
            node->state = offsets[pool] + node->state * (uint32_t)field_size(types[pool]);
        else if (node->type == TREE_COOLDOWN)
            node->state = add_lasting(binder, at, FIELD_tick, 0);
        else if (node->type == TREE_RUN_ONCE)
            node->state = add_lasting(binder, at, FIELD_u8, 0);
        else if (node->type == TREE_LOOP)
            node->state = add_lasting(binder, at, FIELD_u32, FIELD_EXACT);
        else if (node->type == TREE_SERIES)
            node->state = add_lasting(binder, at, FIELD_u8, FIELD_EXACT);
    }
    tree->bytes = layout->size - before;
}
