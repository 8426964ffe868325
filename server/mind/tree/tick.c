// A tick of a whole tree: leaves, pre- and post-conditions, halting, and the trace.
#include "mind/tree/run.h"

#include <stdarg.h>
#include <stdio.h>

const char *const tree_hook_names[TREE_HOOKS] = {
    "_failureIf", "_successIf", "_skipIf",    "_while",
    "_onHalted",  "_onFailure", "_onSuccess", "_post",
};

const char *tree_status_name(TreeStatus status) {
    static const char *const names[] = {"IDLE", "RUNNING", "SUCCESS", "FAILURE", "SKIPPED"};
    return names[status];
}

static TreeVisit *open_visit(const TreeRun *run) {
    return &run->log->visits.items[run->log->open];
}

static void add_to_why(TreeRun *run, const char *text) {
    TreeVisit *visit = open_visit(run);
    visit->why =
        arena_printf(run->mind->trace->arena, "%s%s%s", visit->why, *visit->why ? "; " : "", text);
}

void tree_note(TreeRun *run, const char *format, ...) {
    char text[512];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    Arena *arena = run->mind->trace->arena;
    add_to_why(run, text);
    grounds_add(&open_visit(run)->grounds, arena, NULL, arena_text(arena, text));
}

void tree_note_earlier(TreeRun *run, uint32_t at) {
    TreeStatus status = tree_mark(run, at);
    LIST_PUSH(run->log->visits,
              (TreeVisit){at, run->log->depth, tree_ended(status) ? status : TREE_SKIPPED,
                          "in an earlier tick", .earlier = true});
}

bool tree_test(TreeRun *run, const char *label, const Expr *condition) {
    if (!run->log)
        return expr_holds(condition, run->mind);
    const char *values = "";
    Grounds *grounds = &open_visit(run)->grounds;
    // Of several tests, such as a switch's cases, the last one settles it.
    *grounds = (Grounds){.held = grounds->list.count > 0};
    Cell value = grounds_run(grounds, condition, run->mind, &values);
    bool holds = value_holds((Value){expr_type(condition), value});
    bool any = values && *values;
    add_to_why(run, arena_printf(run->mind->trace->arena, "%s%s%s is %s%s%s%s", label,
                                 *label ? " " : "", expr_text(condition), holds ? "true" : "false",
                                 any ? " (" : "", any ? values : "", any ? ")" : ""));
    return holds;
}

bool tree_start_timer(TreeRun *run, uint32_t at) {
    float ms = expr_run(run->nodes[at].port, run->mind).number;
    // The allowance keeps 100 ms at 30 ticks a second from rounding up to a fourth tick.
    float ticks = maths_clamp(ceilf(ms * run->mind->rate_hz / 1000 - 1e-3f), 0, 1e8f);
    *(Tick *)tree_state(run, at) = run->mind->now + (Tick)ticks;
    return ticks > 0;
}

bool tree_waiting(TreeRun *run, uint32_t at) {
    Tick end = *(Tick *)tree_state(run, at);
    if (end <= run->mind->now)
        return false;
    if (run->log)
        tree_note(run, "%.1f s left", (double)(end - run->mind->now) / run->mind->rate_hz);
    return true;
}

static TreeStatus tick_condition(TreeRun *run, uint32_t at) {
    return tree_test(run, "", run->nodes[at].port) ? TREE_SUCCESS : TREE_FAILURE;
}

static TreeStatus tick_action(TreeRun *run, uint32_t at) {
    Mind *mind = run->mind;
    Ticket *ticket = tree_state(run, at); // an action that ends at once has none
    Ticket started = 0;
    Status status = tree_mark(run, at) == TREE_RUNNING
                        ? mind_poll(mind, *ticket)
                        : call_start(run->nodes[at].call, mind, &started);
    if (status == STATUS_RUNNING) {
        if (started)
            *ticket = started;
        return TREE_RUNNING;
    }
    if (status == STATUS_FAILURE && run->log && *mind_failure(mind))
        tree_note(run, "%s", mind_failure(mind));
    return status == STATUS_SUCCESS ? TREE_SUCCESS : TREE_FAILURE;
}

static TreeStatus tick_script(TreeRun *run, uint32_t at) {
    return expr_perform(run->nodes[at].port, run->mind) ? TREE_SUCCESS : TREE_FAILURE;
}

static TreeStatus tick_always(TreeRun *run, uint32_t at) {
    return run->nodes[at].result;
}

static TreeStatus tick_sleep(TreeRun *run, uint32_t at) {
    if (tree_mark(run, at) != TREE_RUNNING)
        tree_start_timer(run, at);
    return tree_waiting(run, at) ? TREE_RUNNING : TREE_SUCCESS;
}

TreeTicker *const tree_tickers[] = {
    [TREE_CONDITION] = tick_condition,
    [TREE_ACTION] = tick_action,
    [TREE_SCRIPT] = tick_script,
    [TREE_ALWAYS] = tick_always,
    [TREE_SLEEP] = tick_sleep,
    [TREE_SERIES] = tree_series,
    [TREE_REACTIVE] = tree_reactive,
    [TREE_PARALLEL] = tree_parallel,
    [TREE_PARALLEL_ALL] = tree_parallel_all,
    [TREE_IF_THEN_ELSE] = tree_if_then_else,
    [TREE_WHILE_DO_ELSE] = tree_while_do_else,
    [TREE_SWITCH] = tree_switch,
    [TREE_TRY_CATCH] = tree_try_catch,
    [TREE_RANDOM] = tree_random,
    [TREE_UTILITY] = tree_utility,
    [TREE_PASS] = tree_pass,
    [TREE_INVERTER] = tree_inverter,
    [TREE_FORCE] = tree_force,
    [TREE_LOOP] = tree_loop,
    [TREE_KEEP_RUNNING] = tree_keep_running,
    [TREE_RUN_ONCE] = tree_run_once,
    [TREE_TIMEOUT] = tree_timeout,
    [TREE_DELAY] = tree_delay,
    [TREE_PRECONDITION] = tree_precondition,
    [TREE_COOLDOWN] = tree_cooldown,
};

static void run_hook(TreeRun *run, uint32_t at, TreeHook hook) {
    const Expr *script = run->tree->details[at].hooks[hook];
    if (script)
        expr_run(script, run->mind);
}

// TryCatch's `catch_on_halt` gives its last child one tick to clean up.
static void catch_halt(TreeRun *run, uint32_t at) {
    const TreeNode *node = &run->nodes[at];
    uint32_t last = node->first_child + node->child_count - 1u;
    if (tree_mark(run, last) == TREE_RUNNING || !expr_run(node->port, run->mind).truth)
        return;
    tree_reset_children(run, at);
    tree_visit(run, last);
}

void tree_halt_running(TreeRun *run, uint32_t at) {
    const TreeNode *node = &run->nodes[at];
    switch (node->type) {
    case TREE_ACTION: run->mind->host->halt(run->mind, *(Ticket *)tree_state(run, at)); break;
    case TREE_LOOP: *(uint32_t *)tree_state(run, at) = 0; break;
    case TREE_COOLDOWN: tree_start_timer(run, at); break;
    case TREE_TRY_CATCH: catch_halt(run, at); break;
    default: break;
    }
    tree_reset_children(run, at);
    run->marks[at] &= (uint8_t) ~(TREE_MARK_STATUS | TREE_MARK_FLAG);
    if (node->flags & TREE_HOOKED)
        run_hook(run, at, TREE_ON_HALTED);
}

// What the pre-conditions make of a node, or TREE_IDLE if it is to be ticked.
static TreeStatus check_before(TreeRun *run, uint32_t at) {
    static const TreeStatus results[] = {TREE_FAILURE, TREE_SUCCESS, TREE_SKIPPED};
    const Expr *const *hooks = run->tree->details[at].hooks;
    TreeStatus status = tree_mark(run, at);
    if (tree_ended(status))
        return TREE_IDLE;
    for (int hook = TREE_FAILURE_IF; hook <= TREE_SKIP_IF && status == TREE_IDLE; hook++)
        if (hooks[hook] && tree_test(run, tree_hook_names[hook], hooks[hook]))
            return results[hook];
    if (!hooks[TREE_WHILE] || tree_test(run, tree_hook_names[TREE_WHILE], hooks[TREE_WHILE]))
        return TREE_IDLE;
    tree_reset(run, at);
    return TREE_SKIPPED;
}

static TreeStatus visit_with_hooks(TreeRun *run, uint32_t at) {
    TreeStatus status = check_before(run, at);
    if (status == TREE_IDLE)
        status = tree_tickers[run->nodes[at].type](run, at);
    if (tree_ended(status)) {
        run_hook(run, at, status == TREE_SUCCESS ? TREE_ON_SUCCESS : TREE_ON_FAILURE);
        run_hook(run, at, TREE_POST);
    }
    return tree_settle(run, at, status);
}

TreeStatus tree_visit_fully(TreeRun *run, uint32_t at) {
    TreeLog *log = run->log;
    if (!log)
        return visit_with_hooks(run, at);
    size_t outer = log->open, own = log->visits.count;
    LIST_PUSH(log->visits, (TreeVisit){at, log->depth, TREE_IDLE, "",
                                       .was_running = tree_mark(run, at) == TREE_RUNNING});
    log->open = own;
    log->depth++;
    TreeStatus status = visit_with_hooks(run, at);
    log->depth--;
    log->open = outer;
    log->visits.items[own].status = status;
    return status;
}

static TreeRun run_of(const Tree *tree, Mind *mind) {
    return (TreeRun){tree, tree->nodes, mind, mind->row + tree->marks};
}

TreeStatus tree_tick(const Tree *tree, Mind *mind) {
    TreeRun run = run_of(tree, mind);
    TreeLog log = {0};
    run.log = mind->trace ? &log : NULL;
    TreeStatus status;
    do {
        run.again = false;
        status = tree_visit(&run, 0);
    } while (status == TREE_RUNNING && run.again && run.visits < TREE_VISITS_PER_TICK);
    if (tree_ended(status))
        tree_reset(&run, 0);
    if (run.log) {
        tree_explain(tree, mind, &log);
        LIST_FREE(log.visits);
    }
    return status;
}

void tree_halt(const Tree *tree, Mind *mind, uint32_t node) {
    TreeRun run = run_of(tree, mind);
    tree_reset(&run, node);
}
