// Puts the values of one run into words.
#include "mind/expr/clause.h"

#include "base/assert.h"
#include "base/text.h"

enum { FORM_SET, FORM_UNSET, FORM_NOUN };

static Value value_of(const Noted *run, const Clause *clause) {
    return (Value){clause->type, run->notes[clause->index].value};
}

static bool ran(const Noted *run, const Clause *clause) {
    return clause && run->notes[clause->index].ran;
}

static bool holds(const Noted *run, const Clause *clause) {
    return value_holds(value_of(run, clause));
}

static const char *shown(const Noted *run, const Clause *clause) {
    return value_words(value_of(run, clause), run->mind, run->arena);
}

static bool is_share(const Clause *clause) {
    return clause->words && strstr(clause->words, "#%");
}

// In a sentence, hundredths are enough.
static const char *said(const Noted *run, const Clause *clause) {
    Value value = value_of(run, clause);
    if (is_share(clause))
        return arena_printf(run->arena, "%.0f", 100 * value.as.number);
    if (value.type == VALUE_NUMBER && fabsf(value.as.number) < 1 && fabsf(value.as.number) >= 0.01f)
        value.as.number = roundf(value.as.number * 100) / 100;
    const char *words = value_words(value, run->mind, run->arena);
    return value.type == VALUE_SYMBOL ? grounds_spoken(run->arena, words) : words;
}

static const char *source(const Noted *run, const Clause *clause) {
    return grounds_public(run->arena, arena_copy(run->arena, clause->text, (size_t)clause->length));
}

static bool is_never(const Noted *run, const Clause *clause) {
    return clause->asks && clause->type == VALUE_NUMBER &&
           value_of(run, clause).as.number == GROUNDS_NEVER;
}

// A million stands for "never" in an age, and for "no end" in a distance or a supply.
static const char *shown_plainly(const Noted *run, const Clause *clause) {
    if (!is_never(run, clause))
        return shown(run, clause);
    return text_ends_with(clause->name, "age") ? "never" : "infinite";
}

// Looks through conversions, which stand at the same place in the source as what they convert.
static const Clause *bare(const Clause *clause) {
    while (clause->first && !clause->first->next && clause->first->text == clause->text &&
           clause->first->length == clause->length)
        clause = clause->first;
    return clause;
}

static void add_values(const Noted *run, const Clause *clause, Grounds *values) {
    if (!ran(run, clause))
        return;
    // "prey.distance is 14" says enough, without "prey is deer 3" before it.
    if (clause->asks || clause->sort == TERM_SLOT || clause->sort == TERM_READING)
        grounds_add(
            values, run->arena, NULL,
            arena_printf(run->arena, "%s is %s", source(run, clause), shown_plainly(run, clause)));
    else
        for (const Clause *part = clause->first; part; part = part->next)
            add_values(run, part, values);
}

const char *clause_values(const Noted *run, const Clause *root) {
    Grounds values = {0};
    add_values(run, root, &values);
    Bytes text = {0};
    for (size_t i = 0; i < values.list.count; i++)
        bytes_printf(&text, "%s%s", i ? ", " : "", values.list.items[i].text);
    const char *all = arena_text(run->arena, bytes_text(&text));
    bytes_free(&text);
    return all;
}

static const char *noun(const Noted *run, const Clause *clause);

// One of the forms of a clause's words, filled in; NULL if it has no such form.
static const char *form(const Noted *run, const Clause *clause, int which) {
    const char *c = clause->words;
    for (; c && which; which--)
        c = strchr(c, '|') ? strchr(c, '|') + 1 : NULL;
    if (!c)
        return NULL;
    Bytes text = {0};
    for (; *c && *c != '|'; c++) {
        if (*c == '$' && c[1]) {
            const Clause *argument = clause->first;
            for (char n = *++c; argument && n > '1'; n--)
                argument = argument->next;
            bytes_printf(&text, "%s", argument ? noun(run, argument) : "");
        } else if (*c == '#') {
            bytes_printf(&text, "%s", said(run, clause));
        } else {
            bytes_add(&text, c, 1);
        }
    }
    const char *filled = arena_text(run->arena, bytes_text(&text));
    bytes_free(&text);
    return filled;
}

static const char *noun(const Noted *run, const Clause *clause) {
    clause = bare(clause);
    if (clause->type == VALUE_SYMBOL)
        return grounds_spoken(run->arena, shown(run, clause));
    if (clause->type == VALUE_POINT && clause->sort == TERM_SLOT)
        return arena_printf(run->arena, "its %s", grounds_spoken(run->arena, clause->name));
    const char *words = clause->type == VALUE_POINT ? form(run, clause, FORM_NOUN) : NULL;
    return words ? words : shown(run, clause);
}

static bool is_clock(const Clause *clause) {
    return clause->asks && strcmp(clause->name, "time") == 0;
}

static bool is_time_since(const Clause *clause) {
    return clause->sign == '-' && is_clock(clause->first) && clause->last->sort == TERM_SLOT;
}

// A blackboard entry that holds a moment, as `time - fled_at` or `time < rash_until` shows it to.
static const char *moment(const Noted *run, const Clause *slot, float now) {
    float then = value_of(run, slot).as.number;
    if (then <= 0)
        return arena_printf(run->arena, "%s is never", source(run, slot));
    return arena_printf(run->arena, then > now ? "%s is %.1f s ahead" : "%s was %.1f s ago",
                        source(run, slot), fabsf(now - then));
}

static const char *slot_sentence(const Noted *run, const Clause *clause) {
    Arena *arena = run->arena;
    const char *name = grounds_spoken(arena, clause->name);
    if (clause->type == VALUE_BOOL || clause->type == VALUE_NUMBER)
        return arena_printf(arena, "%s is %s", name, said(run, clause));
    if (!holds(run, clause))
        return arena_printf(arena, "it has no %s", name);
    return arena_printf(arena, "its %s is %s%s", name, clause->type == VALUE_POINT ? "at " : "",
                        shown(run, clause));
}

// The argument whose being none is the real reason for a query's answer, if there is one.
static const Clause *missing_argument(const Noted *run, const Clause *clause) {
    for (const Clause *part = clause->first; part; part = part->next) {
        const Clause *given = bare(part);
        if (given->reads && (given->type == VALUE_AGENT || given->type == VALUE_POINT) &&
            !holds(run, given))
            return given;
    }
    return NULL;
}

// What a clause's value is. `measured` is whether the sentence has a number to set a limit beside.
static const char *sentence(const Noted *run, const Clause *clause, bool *measured) {
    clause = bare(clause);
    const Clause *missing = clause->asks ? missing_argument(run, clause) : NULL;
    *measured = clause->type == VALUE_NUMBER && !is_never(run, clause) && !missing;
    if (missing)
        return sentence(run, missing, &(bool){false});
    if (clause->sort == TERM_SLOT)
        return slot_sentence(run, clause);
    if (is_time_since(clause)) {
        *measured = value_of(run, clause->last).as.number > 0;
        return moment(run, clause->last, value_of(run, clause->first).as.number);
    }
    bool set = clause->type == VALUE_NUMBER ? *measured : holds(run, clause);
    const char *words = form(run, clause, set ? FORM_SET : FORM_UNSET);
    return words ? words
                 : arena_printf(run->arena, "%s is %s", source(run, clause),
                                shown_plainly(run, clause));
}

// How much a side of a comparison tells: the other is its limit.
static int interest(const Clause *clause) {
    if (!clause->reads || clause->parameter)
        return clause->reads;
    bool plain = clause->sort == TERM_SLOT || bare(clause)->words || is_time_since(clause);
    return plain ? 3 : 2;
}

static const char *comparison(const Noted *run, const Clause *left, const Clause *right) {
    bool flipped = interest(right) > interest(left), measured;
    const Clause *subject = flipped ? right : left, *limit = flipped ? left : right;
    const Clause *slot = left->sort == TERM_SLOT ? left : right,
                 *other = slot == left ? right : left;
    const Clause *clock =
        other->sort == TERM_ARITHMETIC && other->last->sort == TERM_CONSTANT ? other->first : other;
    if (slot->sort == TERM_SLOT && !slot->parameter && is_clock(clock))
        return moment(run, slot, value_of(run, clock).as.number);
    const char *words = sentence(run, subject, &measured);
    if (!measured)
        return words;
    float value = value_of(run, subject).as.number, bound = value_of(run, limit).as.number;
    bool equality = right->relation == '=' || right->relation == '!';
    if (value == bound && (equality || !limit->reads))
        return words;
    const char *way = equality ? "not" : value < bound ? "under" : value > bound ? "over" : "at";
    bool close = value != bound && strcmp(said(run, subject), said(run, limit)) == 0;
    const char *named =
        limit->sort == TERM_SLOT
            ? arena_printf(run->arena, "%s = %s", source(run, limit), shown(run, limit))
        : is_share(subject) ? arena_printf(run->arena, "%.0f%%", 100 * bound)
                            : shown(run, limit);
    return arena_printf(run->arena, "%s (%s%s %s)", words, close && !equality ? "just " : "", way,
                        named);
}

// A chain stops at the first link that fails.
static void add_comparison(const Noted *run, const Clause *clause, Grounds *grounds) {
    const Clause *left = clause->first;
    while (ran(run, left->next->next))
        left = left->next;
    grounds_add(grounds, run->arena, clause, comparison(run, left, left->next));
}

static int tests_passed(const Noted *run, const Clause *clause) {
    if (!ran(run, clause))
        return 0;
    if (clause->sort != TERM_AND)
        return holds(run, clause);
    return tests_passed(run, clause->first) + tests_passed(run, clause->last);
}

static void add_leaf(const Noted *run, const Clause *clause, Grounds *grounds) {
    size_t count = grounds->list.count;
    grounds_add(grounds, run->arena, clause, sentence(run, clause, &(bool){false}));
    if (grounds->list.count > count && clause->sort == TERM_SLOT && clause->type == VALUE_AGENT &&
        holds(run, clause))
        grounds->list.items[count].agent = shown(run, clause);
}

static void add_deciding(const Noted *run, const Clause *clause, Grounds *grounds) {
    if (!ran(run, clause) || !clause->reads)
        return;
    switch (clause->sort) {
    case TERM_AND:
    case TERM_OR:
        // Both sides count for an `and` that holds or an `or` that fails. Otherwise the last that
        // ran decided it alone.
        if (holds(run, clause) == (clause->sort == TERM_AND) || !ran(run, clause->last))
            add_deciding(run, clause->first, grounds);
        add_deciding(run, clause->last, grounds);
        break;
    case TERM_CHOICE:
    case TERM_NOT:
    case TERM_TRUTH:
    case TERM_STORE:
    case TERM_ARITHMETIC:
        for (const Clause *part = clause->first; part; part = part->next)
            add_deciding(run, part, grounds);
        break;
    case TERM_SCRIPT: add_deciding(run, clause->last, grounds); break;
    case TERM_COMPARE: add_comparison(run, clause, grounds); break;
    default: add_leaf(run, clause, grounds);
    }
}

void clause_grounds(const Noted *run, const Clause *root, Grounds *grounds) {
    ASSERT(ran(run, root));
    add_deciding(run, root, grounds);
    grounds->held += tests_passed(run, root);
}
