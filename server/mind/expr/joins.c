#include "mind/expr/joins.h"

#include "mind/expr/run_join.h"

#include <stdio.h>
#include <string.h>

// A script that joins onto its own result can make texts without end, so only so many are tried.
enum { ROUNDS = 16, TEXTS_EACH_ROUND = 256 };

// A text, an entry, or with neither something that cannot be foreseen.
typedef struct {
    const char *text;
    const Slot *slot;
} Part;

// Parts side by side, which an entry may be set to.
typedef struct {
    const Slot *to; // may be NULL
    const Part *parts;
    size_t count;
    Where where; // only of a join
} Flow;

typedef struct Flows {
    LIST(Flow) all;
    bool has_join;
} Flows;

// What one entry may hold.
typedef struct {
    const Slot *slot;
    LIST(const char *) texts;
    bool open; // and perhaps anything else
} Holding;

typedef struct {
    Scope *scope;
    Arena arena;
    LIST(Holding *) holdings;
    Names *held; // "OFFSET TEXT" for each text that an entry may hold
} Closure;

static const char *text_of(Arena *arena, const Names *names, ValueType type, Cell value) {
    return type == VALUE_NUMBER ? arena_printf(arena, "%.7g", value.number)
                                : names_text(names, value.symbol);
}

static void add_flow(Scope *scope, Flow flow) {
    if (!scope->flows)
        scope->flows = ARENA_NEW(scope->arena, Flows, 1);
    scope->flows->has_join |= flow.where.file != NULL;
    LIST_PUSH_IN(scope->arena, scope->flows->all, flow);
}

static void note_flow(Scope *scope, const Slot *to, const Term *value) {
    if (value->sort == TERM_CHOICE) {
        note_flow(scope, to, value->parts.items[1]);
        note_flow(scope, to, value->parts.items[2]);
        return;
    }
    bool join = value->sort == TERM_JOIN;
    size_t count = join ? value->parts.count : 1;
    Part *parts = ARENA_NEW(scope->arena, Part, count);
    for (size_t i = 0; i < count; i++) {
        const Term *part = join ? value->parts.items[i] : value;
        if (part->sort == TERM_CONSTANT)
            parts[i].text = text_of(scope->arena, scope->names, part->type, part->value);
        else if (part->sort == TERM_SLOT || part->sort == TERM_STORE)
            parts[i].slot = part->slot;
    }
    add_flow(scope, (Flow){to, parts, count,
                           join && value->reads ? value->source->start_where : (Where){0}});
}

static bool can_be_joined(ValueType type) {
    return type == VALUE_SYMBOL || type == VALUE_NUMBER;
}

void joins_note(Checker *checker, const Term *term) {
    for (size_t i = 0; i < term->parts.count; i++)
        joins_note(checker, term->parts.items[i]);
    if (term->sort == TERM_STORE && can_be_joined(term->type))
        note_flow(checker->scope, term->slot, term->parts.items[0]);
    else if (term->sort == TERM_JOIN && term->reads)
        note_flow(checker->scope, NULL, term);
}

void joins_note_value(Scope *scope, const Slot *slot, Cell value) {
    if (!can_be_joined(slot->type))
        return;
    Part *part = ARENA_NEW(scope->arena, Part, 1);
    part->text = text_of(scope->arena, scope->names, slot->type, value);
    add_flow(scope, (Flow){slot, part, 1});
}

FlowSpan joins_since(const Scope *scope, FlowSpan earlier) {
    return (FlowSpan){scope->flows, earlier.end, scope->flows ? scope->flows->all.count : 0};
}

static const Slot *own_slot(const Scope *scope, const Slot *slot) {
    return slot ? scope_slot(scope, slot->name) : NULL;
}

void joins_repeat(Scope *scope, FlowSpan span) {
    for (size_t i = span.start; i < span.end; i++) {
        Flow flow = span.flows->all.items[i];
        Part *parts = ARENA_NEW(scope->arena, Part, flow.count);
        for (size_t k = 0; k < flow.count; k++)
            parts[k] = (Part){flow.parts[k].text, own_slot(scope, flow.parts[k].slot)};
        add_flow(scope, (Flow){own_slot(scope, flow.to), parts, flow.count, flow.where});
    }
}

static void hold(Closure *closure, Holding *holding, const char *text) {
    uint32_t before = names_count(closure->held);
    names_intern(closure->held,
                 arena_printf(&closure->arena, "%u %s", holding->slot->offset, text));
    if (names_count(closure->held) > before)
        LIST_PUSH_IN(&closure->arena, holding->texts, arena_text(&closure->arena, text));
}

static Holding *holding_of(Closure *closure, const Slot *slot) {
    for (size_t i = 0; i < closure->holdings.count; i++)
        if (closure->holdings.items[i]->slot == slot)
            return closure->holdings.items[i];
    Holding *holding = ARENA_NEW(&closure->arena, Holding, 1);
    holding->slot = slot;
    LIST_PUSH_IN(&closure->arena, closure->holdings, holding);
    Cell start = slot_read(slot, closure->scope->layout->defaults);
    hold(closure, holding, text_of(&closure->arena, closure->scope->names, slot->type, start));
    return holding;
}

static bool is_open(Closure *closure, Part part) {
    return part.slot ? holding_of(closure, part.slot)->open : !part.text;
}

// Tries the newest texts first, which are those of a script that runs from top to bottom.
static void follow(Closure *closure, const Flow *flow, bool with_texts) {
    size_t *counts = ARENA_NEW(&closure->arena, size_t, flow->count), ways = 1;
    bool open = false;
    for (size_t i = 0; i < flow->count; i++) {
        Part part = flow->parts[i];
        counts[i] = part.slot ? holding_of(closure, part.slot)->texts.count : part.text != NULL;
        ways = ways * counts[i] < TEXTS_EACH_ROUND ? ways * counts[i] : TEXTS_EACH_ROUND;
        open |= is_open(closure, part);
    }
    if (flow->to)
        holding_of(closure, flow->to)->open |= open;
    for (size_t way = 0; with_texts && !open && way < ways; way++) {
        char text[JOIN_MAX_BYTES];
        size_t size = 0, rest = way;
        for (size_t i = 0; i < flow->count && size < sizeof text; rest /= counts[i++]) {
            Part part = flow->parts[i];
            size += (size_t)snprintf(
                text + size, sizeof text - size, "%s",
                part.slot
                    ? holding_of(closure, part.slot)->texts.items[counts[i] - 1 - rest % counts[i]]
                    : part.text);
        }
        if (size < sizeof text && flow->where.file)
            names_intern(closure->scope->names, text);
        if (size < sizeof text && flow->to)
            hold(closure, holding_of(closure, flow->to), text);
    }
}

// Whether a text has the join's constant parts in order, with a letter or more for each other part.
static bool fits(const Flow *flow, const char *text) {
    for (size_t i = 0; i < flow->count; i++) {
        const char *part = flow->parts[i].text;
        const char *found = part ? strstr(text, part) : *text ? text : NULL;
        if (!found || (i == 0 && found != text))
            return false;
        text = found + (part ? strlen(part) : 1);
    }
    return true;
}

static bool may_find_symbol(Closure *closure, const Flow *flow) {
    bool open = false;
    for (size_t i = 0; i < flow->count; i++)
        open |= is_open(closure, flow->parts[i]);
    for (Name name = 1; open && name < names_count(closure->scope->names); name++)
        open = !fits(flow, names_text(closure->scope->names, name));
    return !open;
}

void joins_finish(Scope *scope) {
    const Flows *flows = scope->flows;
    if (!flows || !flows->has_join)
        return;
    Closure closure = {scope, .held = names_new()};
    // Which entries are open is settled first, or a counter's start would pass for its only value.
    for (int round = 0; round < 2 * ROUNDS; round++)
        for (size_t i = 0; i < flows->all.count; i++)
            follow(&closure, &flows->all.items[i], round >= ROUNDS);
    for (size_t i = 0; i < flows->all.count; i++) {
        const Flow *flow = &flows->all.items[i];
        if (flow->where.file && !flow->to && !may_find_symbol(&closure, flow))
            report_error(scope->report, flow->where,
                         "a part of this join is worked out while running, so it can only give a "
                         "symbol that the world's files have, and none of those fits it");
    }
    names_free(closure.held);
    arena_free(&closure.arena);
}
