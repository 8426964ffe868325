// A tick's visits as a trace, and as what the short answer of `why` says.
#include "mind/tree/run.h"

// The index after a visit and all that were made within it.
static size_t end_of(const TreeLog *log, size_t at) {
    size_t end = at + 1;
    while (end < log->visits.count && log->visits.items[end].depth > log->visits.items[at].depth)
        end++;
    return end;
}

static void write_visit(const Tree *tree, Mind *mind, const TreeVisit *visit) {
    static const struct {
        TraceVerdict verdict;
        const char *words;
    } outcomes[] = {
        [TREE_RUNNING] = {TRACE_CHOSEN, "is running"},
        [TREE_SUCCESS] = {TRACE_HELD, "succeeded"},
        [TREE_FAILURE] = {TRACE_FAILED, "failed"},
        [TREE_SKIPPED] = {TRACE_REJECTED, "was skipped"},
    };
    const TreeDetail *detail = &tree->details[visit->node];
    Arena *arena = mind->trace->arena;
    // A condition's own note already quotes its code, and long ports would bury the verdict.
    bool brief = tree->nodes[visit->node].type == TREE_CONDITION || strlen(detail->words) > 70;
    const char *words = brief ? "" : detail->words;
    const char *what = arena_printf(arena, "%s%s%s", detail->id, *words ? " " : "", words);
    if (detail->named)
        what = arena_printf(arena, "%s (%s)", names_text(mind->names, detail->label), what);
    trace_line(mind, visit->depth, outcomes[visit->status].verdict, detail->where, "%s %s%s%s",
               what, outcomes[visit->status].words, *visit->why ? ": " : "",
               grounds_public(arena, visit->why));
}

// Whether the visits from `b` on go through the same nodes, to the same ends, as `count` from `a`.
static bool same_round(const TreeLog *log, size_t a, size_t b, size_t count) {
    const TreeVisit *visits = log->visits.items;
    if (b + count > log->visits.count || end_of(log, b) != b + count)
        return false;
    for (size_t i = 0; i < count; i++)
        if (visits[a + i].node != visits[b + i].node ||
            visits[a + i].status != visits[b + i].status)
            return false;
    return true;
}

static void write_visits(const Tree *tree, Mind *mind, const TreeLog *log, size_t at, size_t end) {
    while (at < end) {
        const TreeVisit *visit = &log->visits.items[at];
        size_t next = end_of(log, at), count = next - at, repeats = 0;
        write_visit(tree, mind, visit);
        write_visits(tree, mind, log, at + 1, next);
        for (; next < end && same_round(log, at, next, count); next += count)
            repeats++;
        if (repeats)
            trace_line(mind, visit->depth, TRACE_NOTE, tree->details[visit->node].where,
                       "and the same again, %zu more time%s", repeats, repeats > 1 ? "s" : "");
        at = next;
    }
}

// Why a visit ended as it did: its own grounds if they settled it, or else its children's. The last
// child that ran settles most nodes, but a fallback fails only because every child does.
static void add_cause(const Tree *tree, const TreeLog *log, size_t at, Arena *arena, Gist *gist) {
    const TreeVisit *visit = &log->visits.items[at];
    const TreeNode *node = &tree->nodes[visit->node];
    size_t end = end_of(log, at), last = at;
    bool all = visit->status == TREE_SKIPPED ||
               (visit->status == TREE_FAILURE && node->result == TREE_FAILURE &&
                (node->type == TREE_SERIES || node->type == TREE_REACTIVE));
    if (end == at + 1) {
        gist->where = gist->grounds.list.count ? gist->where : tree->details[visit->node].where;
        grounds_merge(&gist->grounds, arena, &visit->grounds);
    }
    for (size_t child = at + 1; child < end; child = end_of(log, child)) {
        TreeStatus status = log->visits.items[child].status;
        gist->grounds.held += status == TREE_SUCCESS;
        if (all)
            add_cause(tree, log, child, arena, gist);
        else if (status != TREE_SKIPPED)
            last = child;
    }
    if (last != at)
        add_cause(tree, log, last, arena, gist);
}

static const char *label_of(const Tree *tree, const Mind *mind, const TreeVisit *visit) {
    return names_text(mind->names, tree->details[visit->node].label);
}

// `chosen` gathers the conditions that were passed since the last named node on the way down.
static void gist_visit(const Tree *tree, Mind *mind, const TreeLog *log, size_t at, bool rival,
                       Gist *chosen) {
    const TreeVisit *visit = &log->visits.items[at];
    const TreeDetail *detail = &tree->details[visit->node];
    const TreeNode *node = &tree->nodes[visit->node];
    Arena *arena = mind->trace->arena;
    Gist own = {GIST_RIVAL, label_of(tree, mind, visit), detail->where};
    bool running = visit->status == TREE_RUNNING, leaf = !node->child_count;
    if (visit->earlier)
        return;
    if (leaf && visit->was_running && tree_ended(visit->status)) {
        gist_add(mind,
                 (Gist){GIST_ENDED, own.name, own.where,
                        visit->status == TREE_SUCCESS ? "is done" : "failed", visit->grounds});
    } else if (running && detail->named) {
        own.role = GIST_CHOSEN;
        chosen = &own;
    } else if (!running && visit->status != TREE_SUCCESS && (detail->named || rival)) {
        add_cause(tree, log, at, arena, &own);
        own.lead = "is out";
        // Of two that got equally far, the later is nearer to what was chosen.
        own.nearness =
            rival ? 1 + (float)own.grounds.held + (float)at / (float)log->visits.count : 0;
        gist_add(mind, own);
    }
    if (running)
        grounds_merge(&chosen->grounds, arena, &visit->grounds);
    bool series = node->type == TREE_SERIES || node->type == TREE_REACTIVE;
    for (size_t child = at + 1, end = end_of(log, at); child < end; child = end_of(log, child)) {
        const TreeVisit *inner = &log->visits.items[child];
        bool guard = tree->nodes[inner->node].type == TREE_CONDITION;
        if (running && guard && !(series && node->result == TREE_FAILURE))
            grounds_merge(&chosen->grounds, arena, &inner->grounds);
        else
            gist_visit(tree, mind, log, child, running && series && node->result == TREE_FAILURE,
                       chosen);
    }
    if (chosen == &own)
        gist_add(mind, own);
}

void tree_explain(const Tree *tree, Mind *mind, const TreeLog *log) {
    write_visits(tree, mind, log, 0, log->visits.count);
    if (!gist_wanted(mind))
        return;
    Gist top = {GIST_CHOSEN, "", tree->details[0].where};
    for (size_t at = 0; at < log->visits.count; at = end_of(log, at))
        gist_visit(tree, mind, log, at, false, &top);
    if (top.grounds.list.count)
        gist_add(mind, top);
}
