// A kind's `params` and `blackboard`.
#include "base/text.h"
#include "load/world/parts.h"

#include <string.h>

enum { MAX_ENTRIES = 4096 };

typedef struct {
    int type;
    const Doc *start, *rate;
    float least, most;
} EntryKeys;

static const char *const TYPES[] = {"inferred", "bool", "number", "symbol", "agent", "point", NULL};

const Key blackboard_keys[] = {
    KEY(EntryKeys, type, "type", KEY_CHOICE,
        "Needed only where the entry is not a number, and `start` does not show what it is.",
        .choices = TYPES),
    KEY(EntryKeys, start, "start", KEY_EXPR, "Its first value, worked out as the agent spawns."),
    KEY(EntryKeys, rate, "rate", KEY_EXPR, "How much a number changes each second."),
    KEY(EntryKeys, least, "min", KEY_NUMBER, "A number is kept from going below this.",
        .least = -1e30, .most = 1e30),
    KEY(EntryKeys, most, "max", KEY_NUMBER, "A number is kept from going above this.",
        .least = -1e30, .most = 1e30),
    {0},
};

static ValueType plain_type(const WorldLoad *load, const char *entry, const Doc *doc) {
    bool symbol = doc_is(doc, DOC_TEXT) &&
                  (!doc_is_bool(doc) || text_same(doc->text, "true") ||
                   text_same(doc->text, "false") || doc_get(load->loader->symbol_entries, entry));
    if (!symbol && doc_is(doc, DOC_TEXT))
        mentions_add(load->mentions, (Mention){MENTION_DOUBTFUL, entry});
    return symbol                  ? VALUE_SYMBOL
           : doc_is_bool(doc)      ? VALUE_BOOL
           : doc_is(doc, DOC_LIST) ? VALUE_POINT
                                   : VALUE_NUMBER;
}

// The expression is compiled in earnest later, once every entry that it may read is declared.
static ValueType start_type(WorldLoad *load, const Kind *kind, const char *entry,
                            const Doc *start) {
    if (!doc_is(start, DOC_TEXT) || doc_is_bool(start))
        return plain_type(load, entry, start);
    Report unwanted = {0};
    Scope scope = kind->scope;
    scope.report = &unwanted;
    scope.check_symbol = NULL;
    scope.mentions = NULL;
    const Expr *expr = expr_compile_doc(&scope, start, VALUE_NONE);
    report_free(&unwanted);
    // A condition gives 1 or 0, which serves as true or false and can be added to as well.
    return expr && expr_type(expr) != VALUE_BOOL ? expr_type(expr) : VALUE_NUMBER;
}

static void check_hides_query(WorldLoad *load, const Scope *scope, const Doc *entry) {
    Report *report = load->loader->report;
    for (size_t i = 0; i < scope->query_count; i++) {
        const QueryDef *query = scope->queries[i];
        if ((*query->name ^ *entry->key) & ~('a' ^ 'A') || query->args[0] != VALUE_NONE ||
            !text_same(query->name, entry->key))
            continue;
        Error text;
        error_set(&text,
                  "'%s' hides the query of that name, so rules would read this in its place; call "
                  "it something else%s",
                  entry->key, text_same(entry->key, "health") ? ", or set `body.health`" : "");
        if (load->loader->checking)
            report_error(report, entry->key_where, "%s", text.message);
        else
            report_warning(report, entry->key_where, "%s", text.message);
    }
}

bool blackboard_value(WorldLoad *load, const Doc *doc, ValueType type, Value *value) {
    *value = value_empty(type);
    if (doc->type == DOC_NIL || (type >= VALUE_SYMBOL && text_same(doc_text(doc, ""), "none")))
        return true;
    if (doc->type == DOC_TEXT && doc->key &&
        (type == VALUE_SYMBOL || (type == VALUE_BOOL && !doc_is_bool(doc))))
        mentions_add(
            load->mentions,
            (Mention){type == VALUE_SYMBOL ? MENTION_SET : MENTION_AS_SYMBOL, doc->key, doc->text});
    if (type == VALUE_BOOL && doc_is_bool(doc))
        value->as.truth = doc_bool(doc, false);
    else if (type == VALUE_NUMBER && doc_is_number(doc) && fabs(doc->number) <= 1e30)
        value->as.number = (float)doc->number;
    else if (type == VALUE_SYMBOL && doc->text)
        value->as.symbol = names_intern(load->defs->names, doc->text);
    else if (type == VALUE_POINT && doc->type == DOC_LIST)
        value->as.point = load_point(load, doc, false);
    else
        return report_error(load->loader->report, doc->where, "'%s' must be %s",
                            doc->key ? doc->key : "this", value_type_name(type));
    return true;
}

static bool is_word(const char *name) {
    return *name && !(*name >= '0' && *name <= '9') &&
           !name[strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.@")];
}

static EntryKeys read_entry(WorldLoad *load, const Doc *entry) {
    EntryKeys read = {.least = -1e30f, .most = 1e30f};
    keys_read(load->loader, entry, blackboard_keys, "a blackboard entry", &read);
    return read;
}

void blackboard_declare(WorldLoad *load, Kind *kind, const Doc *entries, bool parameters) {
    Report *report = load->loader->report;
    DOC_EACH(entry, entries) {
        const Slot *earlier = scope_slot(&kind->scope, entry->key);
        if (!is_word(entry->key) || earlier || kind->scope.slots.count >= MAX_ENTRIES) {
            if (earlier)
                report_error(report, entry->key_where, "'%s' is already declared", entry->key);
            else if (!is_word(entry->key))
                report_error(report, entry->key_where,
                             "'%.80s' must be a name of letters, digits and underscores",
                             entry->key);
            else
                report_error(report, kind->where, "a kind may have at most %d blackboard entries",
                             MAX_ENTRIES);
            continue;
        }
        check_hides_query(load, &kind->scope, entry);
        Value value = value_empty(VALUE_NUMBER);
        ValueRange range = {0};
        if (entry->type == DOC_MAP) {
            EntryKeys read = read_entry(load, entry);
            value = value_empty(read.type ? (ValueType)read.type
                                          : start_type(load, kind, entry->key, read.start));
            if (doc_get(entry, "min") && doc_get(entry, "max"))
                range = (ValueRange){read.least, read.most};
            if (read.start && read.start->type != DOC_TEXT)
                blackboard_value(load, read.start, value.type, &value);
        } else if (entry->type == DOC_NIL) {
            report_error(report, entry->key_where,
                         "'%s' needs a value, or a type as in {type: point}", entry->key);
        } else {
            blackboard_value(load, entry, plain_type(load, entry->key, entry), &value);
        }
        ((Slot *)scope_declare(&kind->scope, entry->key, value, parameters, entry->key_where))
            ->range = range;
    }
}

void blackboard_compile(WorldLoad *load, Kind *kind, const Doc *entries) {
    DOC_EACH(entry, entries) {
        const Slot *slot = scope_slot(&kind->scope, entry->key);
        if (entry->type != DOC_MAP || !slot)
            continue;
        EntryKeys read = read_entry(load, entry);
        Drive drive = {.slot = slot, .least = read.least, .most = read.most};
        bool drifts = read.rate || doc_get(entry, "min") || doc_get(entry, "max");
        if (drifts && (slot->type != VALUE_NUMBER || read.least > read.most))
            report_error(
                load->loader->report, entry->where,
                "`rate`, `min` and `max` are for numbers, and `min` may not be above `max`");
        if (doc_is(read.start, DOC_TEXT))
            drive.start = expr_compile_doc(&kind->scope, read.start, slot->type);
        if (drive.start && !expr_constant(drive.start, NULL))
            mentions_add(load->mentions, (Mention){MENTION_SET, slot->name});
        if (read.rate)
            drive.rate = expr_compile_doc(&kind->scope, read.rate, VALUE_NUMBER);
        if (drifts || drive.start)
            LIST_PUSH_IN(&load->defs->arena, kind->drives, drive);
    }
}
