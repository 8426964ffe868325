// The planner's search against an exhaustive one that works forwards through whole states.
#include "base/random.h"
#include "mind/plan/search.h"
#include "tests/unit/unit.h"

enum { FACTS = 6, VALUES = 3, STATES = 729, MAX_RULES = 20, MAX_LENGTH = 800, ROOM = 1 << 20 };

typedef struct {
    Arena arena;
    PlanDomain domain;
    PlanAtoms goal;
    double prices[PLAN_MAX_ACTIONS];
    int start, asked_prices;
} Case;

static const int PLACES[FACTS] = {1, 3, 9, 27, 81, 243};

static uint32_t value_of(int state, uint32_t fact) {
    return fact < FACTS ? (uint32_t)(state / PLACES[fact] % VALUES) : 0;
}

static bool holds(void *context, uint32_t atom) {
    const Case *test = context;
    PlanAtom which = test->domain.atoms.items[atom];
    return value_of(test->start, which.fact) == which.value;
}

static double price(void *context, uint32_t action) {
    Case *test = context;
    test->asked_prices++;
    return test->prices[action];
}

static bool all_hold(const Case *test, PlanAtoms atoms, int state) {
    for (size_t i = 0; i < atoms.count; i++) {
        PlanAtom atom = test->domain.atoms.items[atoms.items[i]];
        if (value_of(state, atom.fact) != atom.value)
            return false;
    }
    return true;
}

static int apply(const Case *test, PlanAtoms atoms, int state) {
    for (size_t i = 0; i < atoms.count; i++) {
        PlanAtom atom = test->domain.atoms.items[atoms.items[i]];
        state += ((int)atom.value - (int)value_of(state, atom.fact)) * PLACES[atom.fact];
    }
    return state;
}

static double exhaustive(const Case *test) {
    double costs[STATES], best = PLAN_NEVER;
    for (int state = 0; state < STATES; state++)
        costs[state] = state == test->start ? 0 : PLAN_NEVER;
    for (bool changed = true; changed;) {
        changed = false;
        for (int state = 0; state < STATES; state++) {
            for (size_t i = 0; costs[state] < PLAN_NEVER && i < test->domain.rules.count; i++) {
                const PlanRule *rule = &test->domain.rules.items[i];
                int next = apply(test, rule->gives, state);
                if (all_hold(test, rule->needs, state) &&
                    costs[state] + test->prices[i] < costs[next]) {
                    costs[next] = costs[state] + test->prices[i];
                    changed = true;
                }
            }
        }
    }
    for (int state = 0; state < STATES; state++)
        if (costs[state] < best && all_hold(test, test->goal, state))
            best = costs[state];
    return best;
}

static void add_atom(Case *test, PlanAtoms *atoms, uint32_t fact, uint32_t value) {
    uint16_t atom = (uint16_t)plan_domain_atom(&test->domain, (PlanAtom){fact, value});
    LIST_PUSH_IN(&test->arena, *atoms, atom);
}

// `padding` atoms that nothing uses follow each, to spread the sets over several words.
static PlanAtoms random_atoms(Case *test, Random *random, uint32_t count, uint32_t padding) {
    PlanAtoms atoms = {0};
    uint32_t first = random_below(random, FACTS), stride = random_below(random, 2) ? 1 : FACTS - 1;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t fact = (first + i * stride) % FACTS;
        add_atom(test, &atoms, fact, random_below(random, fact % 2 ? VALUES : 2));
        for (uint32_t p = 0; p < padding && test->domain.atoms.count < 250; p++)
            plan_domain_atom(&test->domain,
                             (PlanAtom){FACTS + (uint32_t)test->domain.atoms.count, 1});
    }
    return atoms;
}

static void make_case(Case *test, uint64_t seed) {
    static const double prices[] = {0, 0.25, 1, 1, 2, 3, 7, PLAN_NEVER};
    Random random = random_stream(seed, 0);
    uint32_t padding = seed % 3 ? 0 : 12;
    test->domain.arena = &test->arena;
    for (uint32_t count = 4 + random_below(&random, MAX_RULES - 3), i = 0; i < count; i++) {
        PlanRule rule = {.needs = random_atoms(test, &random, random_below(&random, 3), padding)};
        rule.gives = random_atoms(test, &random, 1 + random_below(&random, 3), padding);
        LIST_PUSH_IN(&test->arena, test->domain.rules, rule);
        test->prices[i] = prices[random_below(&random, COUNT_OF(prices))];
    }
    test->goal = random_atoms(test, &random, 1 + random_below(&random, 4), padding);
    test->start = (int)random_below(&random, STATES);
    plan_domain_finish(&test->domain);
}

static PlanResult solve(Case *test, PlanRoom room) {
    static PlanSurvey survey;
    static _Alignas(double) unsigned char memory[ROOM];
    room.memory = memory;
    PlanProblem problem = {&test->domain, plan_domain_set(&test->domain, test->goal), holds, price,
                           test};
    return plan_search(&problem, &room, &survey);
}

static void check_plan(const Case *test, const uint16_t *actions, PlanResult result) {
    int state = test->start;
    double cost = 0;
    for (uint32_t i = 0; i < result.length; i++) {
        const PlanRule *rule = &test->domain.rules.items[actions[i]];
        ck_assert(all_hold(test, rule->needs, state));
        state = apply(test, rule->gives, state);
        cost += test->prices[actions[i]];
    }
    ck_assert(all_hold(test, test->goal, state));
    ck_assert_double_eq(cost, result.cost);
}

TEST(plans_agree_with_exhaustive_search) {
    int long_plans = 0, impossible = 0;
    for (uint64_t seed = 0; seed < 4000; seed++) {
        Case test = {0};
        uint16_t actions[MAX_LENGTH];
        make_case(&test, seed);
        PlanResult result = solve(&test, (PlanRoom){NULL, ROOM, 100000, actions, MAX_LENGTH});
        double best = exhaustive(&test);
        ck_assert_int_eq(result.status, best == PLAN_NEVER ? PLAN_IMPOSSIBLE : PLAN_FOUND);
        ck_assert_msg(best == PLAN_NEVER || result.cost == best, "seed %d: %g, not %g", (int)seed,
                      result.cost, best);
        if (result.status == PLAN_FOUND)
            check_plan(&test, actions, result);
        long_plans += result.length >= 4;
        impossible += result.status == PLAN_IMPOSSIBLE;
        arena_free(&test.arena);
    }
    ck_assert_int_gt(long_plans, 150);
    ck_assert_int_gt(impossible, 150);
}

// Action i needs fact i - 1 and gives fact i; the goal is fact `wanted`.
static void make_chain(Case *test, uint32_t length, uint32_t wanted) {
    test->domain.arena = &test->arena;
    for (uint32_t i = 0; i < length; i++) {
        PlanRule rule = {0};
        if (i)
            add_atom(test, &rule.needs, i - 1, 1);
        add_atom(test, &rule.gives, i, 1);
        LIST_PUSH_IN(&test->arena, test->domain.rules, rule);
        test->prices[i] = 1;
    }
    add_atom(test, &test->goal, wanted, 1);
    plan_domain_finish(&test->domain);
}

TEST(a_plan_search_keeps_to_its_limits) {
    Case test = {0};
    uint16_t actions[MAX_LENGTH];
    make_chain(&test, 300, 299);
    ck_assert_int_eq(solve(&test, (PlanRoom){NULL, ROOM, 300, actions, 300}).length, 300);
    ck_assert_int_eq(solve(&test, (PlanRoom){NULL, ROOM, 299, actions, 300}).status, PLAN_GAVE_UP);
    ck_assert_int_eq(solve(&test, (PlanRoom){NULL, 1024, 300, actions, 300}).status, PLAN_GAVE_UP);
    ck_assert_int_eq(solve(&test, (PlanRoom){NULL, ROOM, 300, actions, 299}).status, PLAN_TOO_LONG);
    arena_free(&test.arena);
}

TEST(a_plan_search_prices_only_the_actions_that_matter) {
    Case test = {0};
    uint16_t actions[MAX_LENGTH];
    make_chain(&test, 300, 4);
    ck_assert_int_eq(solve(&test, (PlanRoom){NULL, ROOM, 300, actions, 300}).length, 5);
    ck_assert_int_eq(test.asked_prices, 5);
    arena_free(&test.arena);
}
