#include "mind/expr/implies.h"

#include "mind/expr/syntax.h"

static bool is_joined_by(const Syntax *syntax, const char *sign) {
    return syntax->type == SYNTAX_INFIX && strcmp(syntax->text, sign) == 0;
}

static bool is_same(const Syntax *a, const Syntax *b) {
    if (a->type != b->type || a->count != b->count || a->number != b->number ||
        (a->type != SYNTAX_NUMBER && a->text && b->text && strcmp(a->text, b->text) != 0))
        return false;
    for (a = a->first, b = b->first; a; a = a->next, b = b->next)
        if (!is_same(a, b) || (a->relation && b->relation && strcmp(a->relation, b->relation) != 0))
            return false;
    return true;
}

static bool is_bound(const Syntax *syntax) {
    return syntax->type == SYNTAX_COMPARE && syntax->count == 2 &&
           syntax->last->type == SYNTAX_NUMBER && strchr("<>", *syntax->last->relation);
}

// `health < 20` against `health < 50`.
static bool is_tighter(const Syntax *a, const Syntax *b) {
    if (!is_bound(a) || !is_bound(b) || *a->last->relation != *b->last->relation ||
        !is_same(a->first, b->first))
        return false;
    float room = (b->last->number - a->last->number) * (*a->last->relation == '<' ? 1.0f : -1.0f);
    return room > 0 || (room == 0 && (b->last->relation[1] || !a->last->relation[1]));
}

// `steps` bounds the search, which could otherwise double with each `and` and `or`.
static bool implies(const Syntax *a, const Syntax *b, int *steps) {
    if (--*steps < 0)
        return false;
    bool all_of_b = is_joined_by(b, "&&");
    if (all_of_b || is_joined_by(a, "||")) {
        for (const Syntax *part = (all_of_b ? b : a)->first; part; part = part->next)
            if (!(all_of_b ? implies(a, part, steps) : implies(part, b, steps)))
                return false;
        return true;
    }
    for (const Syntax *part = is_joined_by(a, "&&") ? a->first : NULL; part; part = part->next)
        if (implies(part, b, steps))
            return true;
    for (const Syntax *part = is_joined_by(b, "||") ? b->first : NULL; part; part = part->next)
        if (implies(a, part, steps))
            return true;
    return is_same(a, b) || is_tighter(a, b);
}

bool expr_implies(const Expr *given, const Expr *then) {
    Cell value;
    if (!then || expr_constant(then, &value))
        return !then || value_holds((Value){expr_type(then), value});
    if (!given || strstr(expr_text(then), "random") || strstr(expr_text(then), "chance"))
        return false;
    Arena arena = {0};
    const Syntax *a = syntax_parse(&arena, expr_text(given), (Where){0}, false, NULL),
                 *b = syntax_parse(&arena, expr_text(then), (Where){0}, false, NULL);
    bool result = a && b && implies(a, b, &(int){1000});
    arena_free(&arena);
    return result;
}
