#include "mind/plan/search.h"
#include "base/assert.h"

#include <string.h>

// The loops over a set's words are compiled twice, as most domains fit one word.
#define SPECIALISED static inline __attribute__((always_inline))

enum { FIRST_TABLE_SIZE = 64 };

// A set of conditions from which `cost` leads to the goal, starting with `action`.
typedef struct {
    double cost, estimate;
    uint32_t toward_goal;
    uint32_t heap_at; // from 1; 0 once it has left the heap
    uint16_t action;
} Node;

typedef struct {
    double total;
    uint32_t node;
} Open;

typedef struct {
    const PlanDomain *domain;
    const PlanSurvey *survey;
    Node *nodes;
    uint64_t *sets;
    Open *heap;      // from 1
    uint32_t *table; // 1 + a node, or 0. It grows with the search, so a small one clears little.
    uint32_t count, capacity, heap_count, table_size;
} Search;

static Search carve(const PlanDomain *domain, const PlanSurvey *survey, const PlanRoom *room) {
    ASSERT(room->memory_size >= 1024);
    // The hash table is a power of two with up to four 4-byte slots a node, which is the 16.
    size_t each = sizeof(Node) + domain->words * sizeof(uint64_t) + sizeof(Open) + 16;
    size_t capacity = (room->memory_size - sizeof(Open) - FIRST_TABLE_SIZE * 4) / each;
    Search search = {.domain = domain, .survey = survey, .table_size = FIRST_TABLE_SIZE};
    search.capacity = (uint32_t)(capacity < 1u << 29 ? capacity : 1u << 29);
    search.nodes = room->memory;
    search.sets = (uint64_t *)(search.nodes + search.capacity);
    search.heap = (Open *)(search.sets + (size_t)search.capacity * domain->words);
    search.table = (uint32_t *)(search.heap + search.capacity + 1);
    memset(search.table, 0, FIRST_TABLE_SIZE * sizeof *search.table);
    return search;
}

// Of equals, the newer first: it tends to be nearer the end.
static inline bool sooner(Open a, Open b) {
    return a.total < b.total || (a.total == b.total && a.node > b.node);
}

static inline void heap_put(Search *search, uint32_t at, Open open) {
    search->heap[at] = open;
    search->nodes[open.node].heap_at = at;
}

static void heap_raise(Search *search, uint32_t index) {
    const Node *node = &search->nodes[index];
    Open open = {node->cost + node->estimate, index};
    uint32_t at = node->heap_at ? node->heap_at : ++search->heap_count;
    for (; at > 1 && sooner(open, search->heap[at / 2]); at /= 2)
        heap_put(search, at, search->heap[at / 2]);
    heap_put(search, at, open);
}

static uint32_t heap_pop(Search *search) {
    ASSERT(search->heap_count > 0);
    uint32_t first = search->heap[1].node, at = 1;
    Open last = search->heap[search->heap_count--];
    for (uint32_t child = 2; child <= search->heap_count; at = child, child *= 2) {
        child += child < search->heap_count && sooner(search->heap[child + 1], search->heap[child]);
        if (!sooner(search->heap[child], last))
            break;
        heap_put(search, at, search->heap[child]);
    }
    heap_put(search, at, last);
    search->nodes[first].heap_at = 0;
    return first;
}

SPECIALISED uint32_t *table_slot(const Search *search, const uint64_t *set, uint32_t words) {
    uint64_t hash = 0;
    for (uint32_t w = 0; w < words; w++)
        hash = (hash ^ set[w] ^ set[w] >> 31) * 0x9e3779b97f4a7c15u;
    for (uint32_t at = (uint32_t)(hash >> 32);; at++) {
        uint32_t *slot = &search->table[at & (search->table_size - 1)];
        if (!*slot || !memcmp(search->sets + (size_t)(*slot - 1) * words, set, words * sizeof *set))
            return slot;
    }
}

SPECIALISED void table_grow(Search *search, uint32_t words) {
    search->table_size *= 2;
    memset(search->table, 0, search->table_size * sizeof *search->table);
    for (uint32_t i = 0; i < search->count; i++)
        *table_slot(search, search->sets + (size_t)i * words, words) = i + 1;
}

SPECIALISED double estimate(const PlanSurvey *survey, const uint64_t *set, uint32_t words) {
    double chain = 0, shares = 0;
    for (uint32_t w = 0; w < words; w++) {
        for (uint64_t lacking = set[w] & ~survey->start[w]; lacking;) {
            uint32_t atom = plan_take(&lacking, w);
            chain = survey->chain[atom] > chain ? survey->chain[atom] : chain;
            shares += survey->share[atom];
        }
    }
    return chain > shares ? chain : shares;
}

// False if there is no room for it.
SPECIALISED bool offer(Search *search, const uint64_t *set, Node way, uint32_t words) {
    uint32_t *slot = table_slot(search, set, words);
    if (*slot) {
        Node *known = &search->nodes[*slot - 1];
        if (way.cost < known->cost) { // the estimate depends on the set alone, so it is kept
            *known = (Node){way.cost, known->estimate, way.toward_goal, known->heap_at, way.action};
            heap_raise(search, *slot - 1);
        }
        return true;
    }
    if (search->count == search->capacity)
        return false;
    uint32_t index = search->count++;
    *slot = index + 1;
    way.estimate = estimate(search->survey, set, words);
    search->nodes[index] = way;
    memcpy(search->sets + (size_t)index * words, set, words * sizeof *set);
    heap_raise(search, index);
    if (search->count * 2 > search->table_size)
        table_grow(search, words);
    return true;
}

// What must hold before an action for `after` to hold after it. False if nothing will do.
SPECIALISED bool regress(const uint64_t *sets, const uint64_t *after, uint64_t *before,
                         uint32_t words) {
    uint64_t clash = 0;
    for (uint32_t w = 0; w < words; w++) {
        uint64_t kept = after[w] & ~sets[PLAN_GIVES * words + w];
        clash |= kept & (sets[PLAN_UNDOES * words + w] | sets[PLAN_EXCLUDES * words + w]);
        before[w] = kept | sets[PLAN_NEEDS * words + w];
    }
    return !clash;
}

SPECIALISED bool expand(Search *search, uint32_t index, uint32_t words) {
    const PlanDomain *domain = search->domain;
    const uint64_t *after = search->sets + (size_t)index * words;
    uint64_t before[PLAN_MAX_WORDS];
    for (uint32_t a = 0; a < domain->action_words; a++) {
        uint64_t helpful = 0;
        for (uint32_t w = 0; w < words; w++)
            for (uint64_t atoms = after[w]; atoms;)
                helpful |= domain->givers[(size_t)plan_take(&atoms, w) * domain->action_words + a];
        for (helpful &= search->survey->usable[a]; helpful;) {
            uint32_t action = plan_take(&helpful, a);
            if (!regress(domain->sets + (size_t)action * PLAN_SETS * words, after, before, words))
                continue;
            Node way = {.cost = search->nodes[index].cost + search->survey->price[action],
                        .toward_goal = index,
                        .action = (uint16_t)action};
            if (!offer(search, before, way, words))
                return false;
        }
    }
    return true;
}

static PlanResult read_plan(const Search *search, uint32_t index, const PlanRoom *room,
                            uint32_t steps) {
    PlanResult result = {PLAN_FOUND, 0, steps, search->nodes[index].cost};
    for (; index; index = search->nodes[index].toward_goal) {
        if (result.length == room->max_actions)
            return (PlanResult){.status = PLAN_TOO_LONG, .steps = steps};
        room->actions[result.length++] = search->nodes[index].action;
    }
    return result;
}

SPECIALISED PlanResult run(Search *search, const uint64_t *goal, const PlanRoom *room,
                           uint32_t words) {
    if (estimate(search->survey, goal, words) == PLAN_NEVER)
        return (PlanResult){.status = PLAN_IMPOSSIBLE};
    bool fits = offer(search, goal, (Node){0}, words);
    uint32_t steps = 0;
    for (; fits && search->heap_count; steps++) {
        uint32_t index = heap_pop(search);
        uint64_t lacking = 0;
        for (uint32_t w = 0; w < words; w++)
            lacking |= search->sets[(size_t)index * words + w] & ~search->survey->start[w];
        if (!lacking)
            return read_plan(search, index, room, steps);
        fits = steps < room->max_steps && expand(search, index, words);
    }
    return (PlanResult){.status = fits ? PLAN_IMPOSSIBLE : PLAN_GAVE_UP, .steps = steps};
}

PlanResult plan_search(const PlanProblem *problem, const PlanRoom *room, PlanSurvey *survey) {
    plan_survey(problem, survey);
    Search search = carve(problem->domain, survey, room);
    return problem->domain->words == 1 ? run(&search, problem->goal, room, 1)
                                       : run(&search, problem->goal, room, problem->domain->words);
}
