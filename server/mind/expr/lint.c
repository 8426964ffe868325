#include "mind/expr/lint.h"

#include "base/text.h"
#include "mind/mentions.h"

static bool has_range(ValueRange range) {
    return range.least < range.most;
}

// A negative number is written as 0 minus it.
static bool constant_number(const Term *term, float *number) {
    bool negated =
        term->sort == TERM_ARITHMETIC && term->source->type == SYNTAX_PREFIX && term->sign == '-';
    const Term *own = negated ? term->parts.items[1] : term;
    *number = negated ? -own->value.number : own->value.number;
    return own->sort == TERM_CONSTANT && own->type == VALUE_NUMBER;
}

static void check_range(Checker *checker, const char *name, const char *verb, ValueRange range,
                        const Term *term) {
    float number;
    if (!has_range(range) || !constant_number(term, &number) ||
        (number >= range.least && number <= range.most))
        return;
    bool percent = range.most == 1 && number > 1 && number <= 100;
    report_warning(
        checker->scope->report, term->source->start_where, "'%s' %s from %g to %g, not %g%s", name,
        verb, range.least, range.most, number,
        percent ? arena_printf(checker->arena, "; for %g%%, write %g", number, number / 100) : "");
}

static void mention(Checker *checker, MentionSort sort, const char *entry, const Term *word,
                    const char *doc) {
    if (word->value.symbol != NAME_NONE)
        mentions_add(checker->scope->mentions,
                     (Mention){sort, entry, names_text(checker->scope->names, word->value.symbol),
                               word->source->start_where, doc});
}

static void check_comparison(Checker *checker, const Term *subject, const Term *other) {
    bool is_word = other->sort == TERM_CONSTANT && other->type == VALUE_SYMBOL;
    if (subject->sort == TERM_QUERY)
        check_range(checker, subject->query->name, "is", subject->query->range, other);
    if (subject->sort == TERM_SLOT)
        check_range(checker, subject->slot->name, "is", subject->slot->range, other);
    // A parameter's other values are options for whoever spawns the kind, so it is as a query is.
    if (is_word && subject->sort == TERM_SLOT && !subject->slot->parameter)
        mention(checker, MENTION_TESTED, subject->slot->name, other, NULL);
    else if (is_word && subject->sort != TERM_CONSTANT)
        mention(checker, MENTION_TESTED, NULL, other, subject->query ? subject->query->doc : NULL);
}

// `entry` is NULL for a whole expression's value, which may go anywhere.
static void note_value(Checker *checker, const char *entry, const Term *value) {
    if (value->type != VALUE_SYMBOL)
        return;
    if (value->sort == TERM_CHOICE) {
        note_value(checker, entry, value->parts.items[1]);
        note_value(checker, entry, value->parts.items[2]);
    } else if (value->sort == TERM_CONSTANT) {
        mention(checker, MENTION_SET, entry, value, NULL);
    } else if (entry) {
        mentions_add(checker->scope->mentions, (Mention){MENTION_SET, entry});
    }
}

static void visit(Checker *checker, const Term *term) {
    Term *const *parts = term->parts.items;
    for (size_t i = 0; i < term->parts.count; i++) {
        visit(checker, parts[i]);
        if (term->sort == TERM_QUERY)
            check_range(checker, term->query->name, "takes a number", term->query->takes, parts[i]);
        if (term->sort == TERM_COMPARE && i) {
            check_comparison(checker, parts[i - 1], parts[i]);
            check_comparison(checker, parts[i], parts[i - 1]);
        }
    }
    if (term->sort == TERM_STORE)
        note_value(checker, term->slot->name, parts[0]);
}

void lint_term(Checker *checker, const Term *term) {
    visit(checker, term);
    note_value(checker, NULL, term);
}

void lint_symbol_use(Checker *checker, const Slot *slot, const Term *other) {
    bool word = other->type == VALUE_SYMBOL ||
                (other->sort == TERM_UNKNOWN && text_truth(other->source->text) < 0);
    if (slot && slot->type == VALUE_BOOL && word)
        mentions_add(checker->scope->mentions, (Mention){MENTION_AS_SYMBOL, slot->name});
    for (size_t i = 1; other->sort == TERM_CHOICE && i < other->parts.count; i++)
        lint_symbol_use(checker, slot, other->parts.items[i]);
}

static bool assigns(const Syntax *syntax) {
    for (const Syntax *part = syntax->first; part; part = part->next)
        if (assigns(part))
            return true;
    return syntax->type == SYNTAX_ASSIGN;
}

void lint_effects(Scope *scope, const Syntax *tree) {
    for (const Syntax *it = tree->type == SYNTAX_SCRIPT ? tree->first : tree; it; it = it->next) {
        bool compares = it->type == SYNTAX_COMPARE && strcmp(it->last->relation, "==") == 0;
        if (!assigns(it))
            report_warning(scope->report, it->start_where,
                           "'%.*s' sets nothing, so it has no effect%s", (int)(it->end - it->start),
                           it->start, compares ? "; '==' compares, and '=' sets" : "");
    }
}
