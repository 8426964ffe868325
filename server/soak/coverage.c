#include "soak/coverage.h"

#include "mind/machine/machine.h"
#include "mind/plan/planner.h"
#include "mind/tree/tree.h"
#include "sim/state/world.h"

typedef struct {
    const char *sort, *name;
    Where where;
    bool ran;
    // These identify it in the brain's state, which shows whether it has run.
    Name key; // of a goal or an action
    bool at_once;
    const MachineState *state; // itself, or where a transition leads; NULL for `previous`
    const Machine *machine;
    const MachineCause *cause; // of a transition
} Item;

typedef struct {
    bool appeared;
    LIST(Item) items;
    const Tree *tree;
    const Planner *planner;
    size_t first_node, first_goal, first_action; // in `items`; the machines' come before them
} KindCoverage;

typedef struct {
    uint32_t id;
    uint16_t kind;
} Known;

struct Coverage {
    Arena arena;
    const Defs *defs;
    KindCoverage *kinds;
    LIST(Known) known; // as of the step before, since an event may be about an agent that has gone
};

static void add_transition(Coverage *coverage, KindCoverage *kind, const MachineState *from,
                           const MachineState *to, const MachineCause *cause) {
    // A rule with several `from` is one line to its designer.
    for (size_t i = 0; i < kind->items.count; i++) {
        const Item *item = &kind->items.items[i];
        if (item->cause && item->machine == from->machine && item->state == to &&
            item->cause->rule == cause->rule && item->cause->reason == cause->reason)
            return;
    }
    const char *name = arena_printf(&coverage->arena, "%s: %s to %s (%s)", from->machine->text,
                                    from->depth ? from->text : "any state", machine_target_text(to),
                                    defs_text(coverage->defs, cause->reason));
    LIST_PUSH_IN(&coverage->arena, kind->items,
                 (Item){"transition", name, cause->where, .state = to, .machine = from->machine,
                        .cause = cause});
}

static void add_changes(Coverage *coverage, KindCoverage *kind, const MachineState *from,
                        const MachineSteps *steps) {
    for (size_t i = 0; i < steps->count; i++)
        if (steps->items[i].type == MACHINE_CHANGE)
            add_transition(coverage, kind, from, steps->items[i].to, &steps->items[i].cause);
}

static void add_machine(Coverage *coverage, KindCoverage *kind, const Machine *machine) {
    for (size_t i = 0; i < machine->states.count; i++) {
        const MachineState *state = machine->states.items[i];
        const char *name = arena_printf(&coverage->arena, "%s.%s", machine->text, state->text);
        if (state->depth)
            LIST_PUSH_IN(&coverage->arena, kind->items,
                         (Item){"state", name, state->where, .state = state, .machine = machine});
        add_changes(coverage, kind, state, &state->enter);
        add_changes(coverage, kind, state, &state->execute);
        add_changes(coverage, kind, state, &state->exit);
        for (size_t k = 0; k < state->handlers.count; k++)
            add_changes(coverage, kind, state, &state->handlers.items[k].steps);
    }
    for (size_t i = 0; i < machine->rules.count; i++) {
        const MachineRule *rule = machine->rules.items[i];
        for (size_t k = 0; k < rule->options.count; k++)
            add_transition(coverage, kind, rule->owner, rule->options.items[k].to, &rule->cause);
        add_changes(coverage, kind, rule->owner, &rule->effects);
    }
}

static void add_tree(Coverage *coverage, KindCoverage *kind) {
    for (uint32_t i = 0; kind->tree && i < kind->tree->count; i++) {
        const TreeDetail *node = &kind->tree->details[i];
        // A subtree may be used in several places, so the number keeps its copies apart.
        const char *name = arena_printf(&coverage->arena, "%s (node %u)",
                                        defs_text(coverage->defs, node->label), i);
        LIST_PUSH_IN(&coverage->arena, kind->items, (Item){"node", name, node->where});
    }
}

static void add_planner(Coverage *coverage, KindCoverage *kind) {
    const Planner *planner = kind->planner;
    for (size_t i = 0; planner && i < planner->goals.count; i++) {
        const PlannerGoal *goal = &planner->goals.items[i];
        LIST_PUSH_IN(
            &coverage->arena, kind->items,
            (Item){"goal", defs_text(coverage->defs, goal->name), goal->where, .key = goal->name});
    }
    kind->first_action = kind->items.count;
    for (size_t i = 0; planner && i < planner->actions.count; i++) {
        const PlannerAction *action = &planner->actions.items[i];
        Item item = {"action", defs_text(coverage->defs, action->name), action->where,
                     .key = action->name, .at_once = true};
        for (size_t k = 0; k < action->calls.count; k++)
            item.at_once = item.at_once && !call_lasts(action->calls.items[k]);
        LIST_PUSH_IN(&coverage->arena, kind->items, item);
    }
}

static void add_kind(Coverage *coverage, const Kind *source) {
    KindCoverage *kind = &coverage->kinds[source->index];
    kind->appeared = true;
    for (const Brain *brain = source->brains; brain != source->brains + source->brain_count;
         brain++) {
        const Machines *machines = brain->type == &machines_brain ? brain->def : NULL;
        for (size_t i = 0; machines && i < machines->machines.count; i++)
            add_machine(coverage, kind, machines->machines.items[i]);
        if (brain->type == &tree_brain)
            kind->tree = brain->def;
        if (brain->type == &planner_brain)
            kind->planner = brain->def;
    }
    kind->first_node = kind->items.count;
    add_tree(coverage, kind);
    kind->first_goal = kind->items.count;
    add_planner(coverage, kind);
}

Coverage *coverage_new(const Defs *defs) {
    Coverage *coverage = memory_new(1, sizeof *coverage);
    coverage->defs = defs;
    coverage->kinds = ARENA_NEW(&coverage->arena, KindCoverage, defs->kind_count);
    return coverage;
}

void coverage_free(Coverage *coverage) {
    LIST_FREE(coverage->known);
    arena_free(&coverage->arena);
    free(coverage);
}

static const char *text_of(const Doc *map, const char *key) {
    return doc_text(doc_get(map, key), "");
}

static bool is_landing(const MachineState *target, const char *name) {
    const MachineState *landing = machine_landing(target);
    return strcmp(landing->depth ? landing->text : "", name) == 0;
}

static void see_transition(const Coverage *coverage, KindCoverage *kind, const Doc *event) {
    const char *machine = text_of(event, "machine"), *to = text_of(event, "to");
    Name rule = names_find(coverage->defs->names, text_of(event, "rule"));
    Name reason = names_find(coverage->defs->names, text_of(event, "reason"));
    Item *items = kind->items.items;
    const MachineState *entered = NULL;
    // Backwards, so that a state is met before those around it.
    for (size_t i = kind->first_node; i-- > 0;) {
        Item *item = &items[i];
        if (strcmp(item->machine->text, machine) != 0)
            continue;
        if (item->cause) {
            item->ran = item->ran || (item->cause->rule == rule && item->cause->reason == reason &&
                                      (!item->state || is_landing(item->state, to)));
            continue;
        }
        if (strcmp(item->state->text, to) == 0)
            entered = item->state;
        item->ran = item->ran || (entered && machine_within(entered, item->state));
    }
}

static void mark(KindCoverage *kind, size_t first, size_t end, Name key, bool only_at_once) {
    for (size_t i = first; i < end; i++) {
        Item *item = &kind->items.items[i];
        item->ran = item->ran || (item->key == key && (item->at_once || !only_at_once));
    }
}

static void see_plan(const Coverage *coverage, KindCoverage *kind, const Doc *event) {
    const Names *names = coverage->defs->names;
    const Doc *actions = doc_get(event, "actions");
    mark(kind, kind->first_goal, kind->first_action, names_find(names, text_of(event, "goal")),
         false);
    DOC_EACH(action, actions) {
        mark(kind, kind->first_action, kind->items.count, names_find(names, action->text),
             action != doc_first(actions));
    }
}

static void see_brains(KindCoverage *kind, const uint8_t *row) {
    for (uint32_t i = 0; kind->tree && i < kind->tree->count; i++)
        if (row[kind->tree->marks + i])
            kind->items.items[kind->first_node + i].ran = true;
    Name path[BRAIN_MAX_PATH];
    if (kind->planner && planner_brain.path(kind->planner, row, path) > 1)
        mark(kind, kind->first_action, kind->items.count, path[1], false);
}

static KindCoverage *kind_of(const Coverage *coverage, const World *world, const Doc *event) {
    uint32_t id = (uint32_t)doc_number(doc_get(event, "agent"), 0);
    const Presence *agent = world_presence(world, world_find(world, id));
    if (agent)
        return &coverage->kinds[agent->kind->index];
    for (size_t i = 0; i < coverage->known.count; i++)
        if (coverage->known.items[i].id == id)
            return &coverage->kinds[coverage->known.items[i].kind];
    return NULL;
}

static void note_company(Coverage *coverage, const World *world) {
    coverage->known.count = 0;
    AGENT_EACH(slot, world) {
        const Presence *agent = &world->presences[slot];
        LIST_PUSH(coverage->known, (Known){agent->id, agent->kind->index});
    }
}

// Ids only rise, so nobody has come or gone while the count and the last id are the same.
static bool has_same_company(const Coverage *coverage, const World *world) {
    size_t count = coverage->known.count;
    return count && count == world->order.count &&
           coverage->known.items[count - 1].id ==
               world->presences[world->order.items[count - 1]].id;
}

void coverage_observe(Coverage *coverage, World *world, const Doc *events) {
    bool same_company = has_same_company(coverage, world);
    AGENT_EACH(slot, world) {
        const Kind *source = world->presences[slot].kind;
        KindCoverage *kind = &coverage->kinds[source->index];
        if (!kind->appeared)
            add_kind(coverage, source);
        if ((kind->tree || kind->planner) && world->agents[slot].thought_at == world->clock.now)
            see_brains(kind, world->rows[slot]);
    }
    DOC_EACH(event, events) {
        const char *type = text_of(event, "type");
        bool state = strcmp(type, "state") == 0;
        KindCoverage *kind =
            state || strcmp(type, "plan") == 0 ? kind_of(coverage, world, event) : NULL;
        if (kind)
            (state ? see_transition : see_plan)(coverage, kind, event);
    }
    if (!same_company)
        note_company(coverage, world);
}

static void add_row(Doc *list, const char *kind, const Item *item) {
    Doc *row = doc_add_map(list, NULL);
    doc_add_text(row, "kind", kind);
    doc_add_text(row, "sort", item->sort);
    doc_add_text(row, "name", item->name);
    doc_add_text(row, "file", item->where.file);
    doc_add_int(row, "line", item->where.line);
    doc_add_bool(row, "ran", item->ran);
}

Doc *coverage_doc(const Coverage *coverage, Arena *arena) {
    Doc *list = doc_new(arena, DOC_LIST);
    for (uint32_t k = 0; k < coverage->defs->kind_count; k++)
        for (size_t i = 0; i < coverage->kinds[k].items.count; i++)
            add_row(list, coverage->defs->kinds[k].text, &coverage->kinds[k].items.items[i]);
    return list;
}

static bool same_item(const Doc *a, const Doc *b) {
    return strcmp(text_of(a, "name"), text_of(b, "name")) == 0 &&
           strcmp(text_of(a, "kind"), text_of(b, "kind")) == 0 &&
           strcmp(text_of(a, "sort"), text_of(b, "sort")) == 0 &&
           doc_number(doc_get(a, "line"), 0) == doc_number(doc_get(b, "line"), 0);
}

// The lists are mostly in the same order, so the search starts after the last match.
static Doc *find_item(Doc *list, Doc *after, const Doc *wanted) {
    Doc *row = after;
    for (uint32_t tried = 0; tried < list->count; tried++) {
        row = row && row->next ? row->next : list->first;
        if (same_item(row, wanted))
            return row;
    }
    return NULL;
}

double coverage_runs(const Doc *item) {
    return doc_number(doc_get(item, "runs"), doc_bool(doc_get(item, "ran"), false));
}

void coverage_merge(Doc *into, const Doc *other) {
    Doc *last = NULL;
    DOC_EACH(item, other) {
        if (item->type != DOC_MAP)
            continue;
        last = find_item(into, last, item);
        double runs = fmin(coverage_runs(last) + coverage_runs(item), 1e9);
        if (!last)
            last = doc_add_copy(into, NULL, item);
        if (doc_get(last, "runs") && runs == coverage_runs(last))
            continue;
        doc_remove(last, "ran");
        doc_remove(last, "runs");
        doc_add_bool(last, "ran", runs > 0);
        doc_add_int(last, "runs", (int64_t)fmax(runs, 0));
    }
}
