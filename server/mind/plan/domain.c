#include "mind/plan/domain.h"
#include "base/assert.h"

uint32_t plan_domain_atom(PlanDomain *domain, PlanAtom atom) {
    for (uint32_t i = 0; i < domain->atoms.count; i++)
        if (domain->atoms.items[i].fact == atom.fact && domain->atoms.items[i].value == atom.value)
            return i;
    if (domain->atoms.count == PLAN_MAX_ATOMS)
        return PLAN_NO_ATOM;
    LIST_PUSH_IN(domain->arena, domain->atoms, atom);
    return (uint32_t)domain->atoms.count - 1;
}

// Adds the atoms to `set`, and their facts' other values to `others`.
static void fill(const PlanDomain *domain, PlanAtoms atoms, uint64_t *set, uint64_t *others) {
    for (size_t i = 0; i < atoms.count; i++) {
        uint32_t atom = atoms.items[i];
        plan_add(set, atom);
        for (uint32_t other = 0; others && other < domain->atoms.count; other++)
            if (other != atom && domain->atoms.items[other].fact == domain->atoms.items[atom].fact)
                plan_add(others, other);
    }
}

void plan_domain_finish(PlanDomain *domain) {
    size_t words = domain->atoms.count ? (domain->atoms.count + 63) / 64 : 1;
    domain->words = (uint32_t)words;
    domain->action_words = (uint32_t)(domain->rules.count + 63) / 64;
    domain->sets = ARENA_NEW(domain->arena, uint64_t, domain->rules.count * PLAN_SETS * words);
    domain->givers = ARENA_NEW(domain->arena, uint64_t, domain->atoms.count * domain->action_words);
    for (uint32_t action = 0; action < domain->rules.count; action++) {
        const PlanRule *rule = &domain->rules.items[action];
        uint64_t *sets = domain->sets + action * words * PLAN_SETS;
        fill(domain, rule->needs, sets + PLAN_NEEDS * words, sets + PLAN_EXCLUDES * words);
        fill(domain, rule->gives, sets + PLAN_GIVES * words, sets + PLAN_UNDOES * words);
        for (size_t i = 0; i < rule->gives.count; i++)
            plan_add(domain->givers + (size_t)rule->gives.items[i] * domain->action_words, action);
    }
}

uint64_t *plan_domain_set(const PlanDomain *domain, PlanAtoms atoms) {
    ASSERT(domain->words > 0);
    uint64_t *set = ARENA_NEW(domain->arena, uint64_t, domain->words);
    fill(domain, atoms, set, NULL);
    return set;
}
