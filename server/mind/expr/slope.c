#include "mind/expr/slope.h"

#include <string.h>

uint32_t term_effort(const Term *term) {
    uint32_t effort = term->sort == TERM_QUERY ? term->query->effort : 0;
    for (size_t i = 0; i < term->parts.count; i++)
        effort += term_effort(term->parts.items[i]);
    return effort;
}

static int sign_of(float number) {
    return (number > 0) - (number < 0);
}

static int arithmetic_sign(const Term *term, size_t part) {
    const Term *other = term->parts.items[!part];
    if (term->sign == '+' || term->sign == '-')
        return term->sign == '-' && part ? -1 : 1;
    return other->sort != TERM_CONSTANT || (term->sign == '/' && part)
               ? 0
               : sign_of(other->value.number);
}

// 1 if a term never falls as that part of it grows, -1 if it never rises, and otherwise 0.
static int sign_by_part(const Term *term, size_t part) {
    switch (term->sort) {
    case TERM_ARITHMETIC: return arithmetic_sign(term, part);
    case TERM_CHOICE: return part > 0;
    case TERM_QUERY:
        return strcmp(term->query->name, "min") == 0 || strcmp(term->query->name, "max") == 0;
    case TERM_COMPARE: {
        char relation = *term->source->last->relation;
        return term->parts.count != 2 ? 0
                                      : ((relation == '>') - (relation == '<')) * (part ? -1 : 1);
    }
    default: return 0;
    }
}

// Follows the one part that holds the search.
static ExprSlope follow(const Term *term) {
    if (term->sort == TERM_QUERY && term->query->effort >= EFFORT_PATH)
        return (ExprSlope){term->query, 1};
    for (size_t i = 0; i < term->parts.count; i++) {
        if (term_effort(term->parts.items[i]) < EFFORT_PATH)
            continue;
        ExprSlope slope = follow(term->parts.items[i]);
        return (ExprSlope){slope.query, slope.sign * sign_by_part(term, i)};
    }
    return (ExprSlope){0};
}

ExprSlope term_slope(const Term *term) {
    uint32_t effort = term_effort(term);
    return effort >= EFFORT_PATH && effort < 2 * EFFORT_PATH ? follow(term) : (ExprSlope){0};
}
