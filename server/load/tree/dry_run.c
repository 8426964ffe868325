#include "load/tree/dry_run.h"

#include "base/text.h"
#include "load/tree/bind.h"

#include <string.h>

// A leaf's ticket is 1 + its index.
typedef struct {
    ActionDef action;
    const Doc *letters;
    uint32_t running, halted;
} Leaf;

typedef struct {
    Mind mind; // first, so that the host's functions can find the rest
    const DryRun *options;
    Leaf *leaves; // in the order of their names
    size_t leaf_count;
    Doc *tick, *events; // of the tick that is running; `events` is NULL until there is one
} DryRunHost;

static Status result_now(const Mind *mind, const Leaf *leaf) {
    uint32_t tick = (uint32_t)mind->now, count = leaf->letters->count;
    int letter = leaf->letters->text[(tick < count ? tick : count) - 1] | 32;
    return letter == 'r' ? STATUS_RUNNING : letter == 's' ? STATUS_SUCCESS : STATUS_FAILURE;
}

static Status start(Mind *mind, const ActionDef *action, const Value *args, Ticket *ticket) {
    (void)args;
    Leaf *leaves = ((DryRunHost *)mind)->leaves;
    size_t index = (size_t)((const Leaf *)action - leaves);
    Status status = result_now(mind, &leaves[index]);
    leaves[index].running += status == STATUS_RUNNING;
    *ticket = (Ticket)index + 1;
    return status;
}

static Status poll_leaf(Mind *mind, Ticket ticket) {
    Leaf *leaf = &((DryRunHost *)mind)->leaves[ticket - 1];
    Status status = result_now(mind, leaf);
    leaf->running -= status != STATUS_RUNNING;
    return status;
}

static void halt(Mind *mind, Ticket ticket) {
    Leaf *leaf = &((DryRunHost *)mind)->leaves[ticket - 1];
    leaf->running--;
    leaf->halted++;
}

static const char *failure(Mind *mind) {
    (void)mind;
    return "";
}

static Doc *emit(Mind *mind, const char *type) {
    DryRunHost *stage = (DryRunHost *)mind;
    if (!stage->events)
        stage->events = doc_add_list(stage->tick, "events");
    Doc *event = doc_add_map(stage->events, NULL);
    doc_add_text(event, "type", type);
    return event;
}

static Cell ask_unlocked(Mind *mind, const Cell *args) {
    DOC_EACH(branch, ((DryRunHost *)mind)->options->unlocked)
        if (text_same(branch->text, names_text(mind->names, args[0].symbol)))
            return cell_bool(true);
    return cell_bool(false);
}

static const ActionDef *find_leaf(void *context, const TreeElement *element) {
    const DryRunHost *stage = context;
    const char *names[] = {tree_attribute(element, "name"), tree_element_id(element)};
    for (size_t n = 0; n < COUNT_OF(names); n++)
        for (size_t i = 0; names[n] && i < stage->leaf_count; i++)
            if (strcmp(stage->leaves[i].action.name, names[n]) == 0)
                return &stage->leaves[i].action;
    return NULL;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const Leaf *)a)->action.name, ((const Leaf *)b)->action.name);
}

// Returns the most letters that a leaf has.
static uint32_t read_leaves(Loader *loader, DryRunHost *stage, const Doc *leaves) {
    if (!doc_is(leaves, DOC_MAP) || leaves->count > DRY_RUN_MAX_LEAVES) {
        report_error(loader->report, leaves->where,
                     "the leaves must be a map, such as {\"Walk\": \"RRS\"}, of at most %d",
                     DRY_RUN_MAX_LEAVES);
        return 0;
    }
    uint32_t longest = 1;
    stage->leaves = ARENA_NEW(loader->scratch, Leaf, leaves->count + 1);
    DOC_EACH(letters, leaves) {
        const char *text = doc_is(letters, DOC_TEXT) ? letters->text : "";
        if (!*text || strspn(text, "RSFrsf") != letters->count ||
            letters->count > DRY_RUN_MAX_TICKS)
            report_error(loader->report, leaves->where,
                         "the leaf '%s' needs from 1 to %d letters, each R, S or F", letters->key,
                         DRY_RUN_MAX_TICKS);
        stage->leaves[stage->leaf_count++] = (Leaf){{letters->key, .lasts = true}, letters};
        longest = letters->count > longest ? letters->count : longest;
    }
    qsort(stage->leaves, stage->leaf_count, sizeof(Leaf), by_name);
    return longest;
}

// The name in "TICK:NAME", or NULL if it is not of that form.
static const char *message_name(const Doc *message, long *tick) {
    char *end;
    *tick = strtol(message->text, &end, 10);
    return *tick > 0 && *end == ':' && end[1] ? end + 1 : NULL;
}

static void run_tick(DryRunHost *stage, const Tree *tree, Doc *out) {
    Mind *mind = &stage->mind;
    mind->now++;
    stage->tick = out;
    stage->events = NULL;
    mind->trace = stage->options->explain ? doc_new(out->arena, DOC_LIST) : NULL;
    DOC_EACH(message, stage->options->messages) {
        long tick;
        const char *name = message_name(message, &tick);
        if (name && tick == mind->now)
            tree_brain.receive(tree, mind, names_find(mind->names, name));
    }
    doc_add_text(out, "status", tree_status_name(tree_tick(tree, mind)));
    Doc *running = doc_add_list(out, "running"), *halted = doc_add_list(out, "halted");
    for (size_t i = 0; i < stage->leaf_count; i++) {
        Leaf *leaf = &stage->leaves[i];
        for (uint32_t copy = 0; copy < leaf->running; copy++)
            doc_add_text(running, NULL, leaf->action.name);
        for (; leaf->halted; leaf->halted--)
            doc_add_text(halted, NULL, leaf->action.name);
    }
    if (mind->trace)
        doc_add(out, "why", mind->trace);
}

bool tree_dry_run(Loader *loader, const TreeFiles *files, const DryRun *run, Doc *ticks) {
    static const MindHost host = {start, poll_leaf, halt, failure, emit};
    static const QueryDef unlocked = {"unlocked",
                                      VALUE_BOOL,
                                      {VALUE_SYMBOL},
                                      ask_unlocked,
                                      .words = "it has learnt '$1'|it has not yet learnt '$1'"};
    static const QueryDef *const queries[] = {&unlocked};
    size_t errors = loader->report->errors;
    Random random = random_stream(run->seed, 0);
    DryRunHost stage = {{&host, loader->names, .random = &random, .rate_hz = run->rate_hz}, run};
    uint32_t longest = read_leaves(loader, &stage, run->leaves);
    DOC_EACH(message, run->messages)
        if (!message_name(message, &(long){0}))
            report_error(loader->report, (Where){0}, "a message is given as TICK:NAME, not '%s'",
                         message->text);
    if (loader->report->errors != errors)
        return false;
    Layout layout = {loader->arena};
    Scope scope = {loader->arena, loader->names,      loader->report,  &layout,
                   "tree",        .queries = queries, .query_count = 1};
    const Tree *tree =
        tree_bind(loader, &scope, files, run->main, &(TreeStandIns){find_leaf, &stage});
    if (!tree)
        return false;
    stage.mind.row = arena_copy(loader->scratch, layout.defaults, layout.size);
    for (uint32_t tick = 0; tick < (run->ticks ? run->ticks : longest); tick++)
        run_tick(&stage, tree, doc_add_map(ticks, NULL));
    return true;
}
