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
        "Needed only where it is not a number and `start` does not show it.", .choices = TYPES),
    KEY(EntryKeys, start, "start", KEY_EXPR, "Its first value, worked out as the agent spawns."),
    KEY(EntryKeys, rate, "rate", KEY_EXPR, "How much a number changes each second."),
    KEY(EntryKeys, least, "min", KEY_NUMBER, "A number is kept from going below this.",
        .least = -1e30, .most = 1e30),
    KEY(EntryKeys, most, "max", KEY_NUMBER, "A number is kept from going above this.",
        .least = -1e30, .most = 1e30),
    {0},
};

static ValueType plain_type(const Doc *doc) {
    return doc_is(doc, DOC_BOOL)   ? VALUE_BOOL
           : doc_is(doc, DOC_LIST) ? VALUE_POINT
           : doc_is(doc, DOC_TEXT) ? VALUE_SYMBOL
                                   : VALUE_NUMBER;
}

bool blackboard_value(WorldLoad *load, const Doc *doc, ValueType type, Value *value) {
    *value = value_empty(type);
    if (doc->type == DOC_NIL || (type >= VALUE_SYMBOL && text_same(doc_text(doc, ""), "none")))
        return true;
    if (type == VALUE_BOOL && doc->type == DOC_BOOL)
        value->as.truth = doc->number != 0;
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
        Value value = value_empty(VALUE_NUMBER);
        if (entry->type == DOC_MAP) {
            EntryKeys read = read_entry(load, entry);
            ValueType shown = doc_is(read.start, DOC_TEXT) ? VALUE_NUMBER : plain_type(read.start);
            value = value_empty(read.type ? (ValueType)read.type : shown);
            if (read.start && read.start->type != DOC_TEXT)
                blackboard_value(load, read.start, value.type, &value);
        } else if (entry->type == DOC_NIL) {
            report_error(report, entry->key_where,
                         "'%s' needs a value, or a type as in {type: point}", entry->key);
        } else {
            blackboard_value(load, entry, plain_type(entry), &value);
        }
        scope_declare(&kind->scope, entry->key, value, parameters, entry->key_where);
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
        if (read.rate)
            drive.rate = expr_compile_doc(&kind->scope, read.rate, VALUE_NUMBER);
        if (drifts || drive.start)
            LIST_PUSH_IN(&load->defs->arena, kind->drives, drive);
    }
}
