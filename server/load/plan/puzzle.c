#include "load/plan/puzzle.h"
#include "base/text.h"
#include "load/keys.h"

// A symbol's value is its Name, above these.
enum { IS_FALSE, IS_TRUE, FIRST_SYMBOL };
#define MAX_COST 1e12

typedef struct {
    const Doc *start, *goal, *actions;
} PuzzleKeys;

typedef struct {
    const Doc *cost, *needs, *gives;
} PuzzleActionKeys;

static const Key puzzle_keys[] = {
    KEY(PuzzleKeys, start, "start", KEY_NAMED, "The facts at first."),
    KEY(PuzzleKeys, goal, "goal", KEY_NAMED, "The facts wanted.", .required = true),
    KEY(PuzzleKeys, actions, "actions", KEY_NAMED, "What can be done.", .required = true),
    {0},
};

static const Key rule_keys[] = {
    KEY(PuzzleActionKeys, cost, "cost", KEY_ANY, "1 if left out."),
    KEY(PuzzleActionKeys, needs, "needs", KEY_NAMED, "Facts that must hold first."),
    KEY(PuzzleActionKeys, gives, "gives", KEY_NAMED, "Facts that hold afterwards."),
    {0},
};

static bool read_atom(Loader *loader, const Doc *entry, PlanAtom *atom) {
    atom->fact = names_intern(loader->names, entry->key);
    if (doc_is(entry, DOC_BOOL))
        atom->value = doc_bool(entry, false) ? IS_TRUE : IS_FALSE;
    else if (doc_is(entry, DOC_TEXT))
        atom->value = FIRST_SYMBOL + names_intern(loader->names, entry->text);
    else
        return report_error(loader->report, entry->where,
                            "the fact '%s' must be true, false or a word, not %s", entry->key,
                            doc_type_name(entry));
    return true;
}

static PlanAtoms read_atoms(Loader *loader, const Doc *map, PlanDomain *domain) {
    PlanAtoms atoms = {0};
    DOC_EACH(entry, map) {
        PlanAtom atom = {0};
        if (!read_atom(loader, entry, &atom))
            continue;
        uint32_t index = plan_domain_atom(domain, atom);
        if (index == PLAN_NO_ATOM) {
            report_error(loader->report, map->where,
                         "the facts can have at most %d values between them", PLAN_MAX_ATOMS);
            break;
        }
        LIST_PUSH_IN(loader->arena, atoms, (uint16_t)index);
    }
    return atoms;
}

static void read_action(Loader *loader, const Doc *doc, Puzzle *puzzle) {
    PuzzleActionKeys keys = {0};
    keys_read(loader, doc, rule_keys, arena_printf(loader->arena, "the action '%s'", doc->key),
              &keys);
    // A cost that is null is a mistake, and not the same as none.
    DOC_EACH(entry, doc_is(doc, DOC_MAP) ? doc : NULL)
        if (text_same(entry->key, "cost"))
            keys.cost = entry;
    double cost = !keys.cost ? 1 : doc_is_number(keys.cost) ? keys.cost->number : -1;
    if (keys.cost && !(cost >= 0 && cost <= MAX_COST))
        report_error(loader->report, keys.cost->where,
                     "the cost of '%s' must be a number from 0 to %g", doc->key, MAX_COST);
    PlanRule rule = {.needs = read_atoms(loader, keys.needs, &puzzle->domain)};
    rule.gives = read_atoms(loader, keys.gives, &puzzle->domain);
    LIST_PUSH_IN(loader->arena, puzzle->domain.rules, rule);
    LIST_PUSH_IN(loader->arena, puzzle->action_names, doc->key);
    LIST_PUSH_IN(loader->arena, puzzle->costs, cost);
}

// The atoms that hold at first. Facts that no action or goal names do not matter.
static const uint64_t *read_start(Loader *loader, const Doc *start, const PlanDomain *domain) {
    uint32_t named = names_count(loader->names);
    uint32_t *values = ARENA_NEW(loader->arena, uint32_t, named);
    DOC_EACH(entry, start) {
        PlanAtom atom = {0};
        if (read_atom(loader, entry, &atom) && atom.fact < named)
            values[atom.fact] = atom.value;
    }
    uint64_t *set = plan_domain_set(domain, (PlanAtoms){0});
    for (uint32_t i = 0; i < domain->atoms.count; i++)
        if (values[domain->atoms.items[i].fact] == domain->atoms.items[i].value)
            plan_add(set, i);
    return set;
}

bool puzzle_load(Loader *loader, const Doc *doc, Puzzle *puzzle) {
    size_t errors = loader->report->errors;
    PuzzleKeys keys = {0};
    *puzzle = (Puzzle){.domain.arena = loader->arena};
    keys_read(loader, doc, puzzle_keys, "a planning problem", &keys);
    if (keys.actions && keys.actions->count > PLAN_MAX_ACTIONS)
        return report_error(loader->report, keys.actions->where,
                            "a problem can have at most %d actions", PLAN_MAX_ACTIONS);
    DOC_EACH(action, keys.actions)
        read_action(loader, action, puzzle);
    PlanAtoms goal = read_atoms(loader, keys.goal, &puzzle->domain);
    plan_domain_finish(&puzzle->domain);
    puzzle->goal = plan_domain_set(&puzzle->domain, goal);
    puzzle->start = read_start(loader, keys.start, &puzzle->domain);
    return loader->report->errors == errors;
}

static bool holds(void *context, uint32_t atom) {
    return plan_has(((const Puzzle *)context)->start, atom);
}

static double price(void *context, uint32_t action) {
    return ((const Puzzle *)context)->costs.items[action];
}

PlanProblem puzzle_problem(Puzzle *puzzle) {
    return (PlanProblem){&puzzle->domain, puzzle->goal, holds, price, puzzle};
}
