#include "load/punctuation.h"

#include "base/text.h"

#include <string.h>

static const char DIGITS[] = "0123456789";

static Where end_of(const Doc *scalar) {
    Where where = scalar->where;
    for (const char *at = scalar->text; *at; at++)
        where.column += ((unsigned char)*at & 0xc0) != 0x80;
    return where;
}

// How far `next` starts from the end of `scalar`: 1 with just a comma between. 0 if it is unknown.
static int gap_between(const Doc *scalar, const Doc *next) {
    return scalar->text && next->where.line == scalar->where.line
               ? next->where.column - end_of(scalar).column
               : 0;
}

static bool is_split_number(const Doc *before, const Doc *after) {
    return gap_between(before, after) == 1 && *before->text &&
           strchr(DIGITS, before->text[strlen(before->text) - 1]) && before->type != DOC_FLOAT &&
           after->text && *after->text && strchr(DIGITS, *after->text) && after->type != DOC_FLOAT;
}

const Doc *punctuation_decimal_comma(const Doc *list) {
    const Doc *found = NULL;
    bool spaced = false;
    DOC_EACH(item, doc_is(list, DOC_LIST) ? list : NULL) {
        spaced |= item->next && gap_between(item, item->next) > 1;
        if (!found && item->next && is_split_number(item, item->next))
            found = item;
    }
    return spaced ? found : NULL;
}

bool punctuation_blame_list(Report *report, const Doc *list) {
    const Doc *item = punctuation_decimal_comma(list);
    return item && !report_error(report, item->where, "'%s,%s' " DECIMAL_COMMA_ADVICE, item->text,
                                 item->next->text);
}

bool punctuation_check_entry(Report *report, const Doc *parent, const Doc *key, const Doc *value) {
    if (value->type == DOC_TEXT && !value->text[strspn(value->text, "-0123456789,")] &&
        strchr(value->text, ',') == strrchr(value->text, ',') &&
        text_has_decimal_comma(value->text, value->count))
        report_warning(report, value->where, "'%s' " DECIMAL_COMMA_ADVICE, value->text);
    // Within braces, what follows the comma becomes a key with no value.
    if (key && parent->last && value->type == DOC_NIL && is_split_number(parent->last, key))
        return report_error(report, parent->last->where, "'%s,%s' " DECIMAL_COMMA_ADVICE,
                            parent->last->text, key->text);
    if (key && doc_is(parent->last, DOC_TEXT) && value->type == DOC_NIL &&
        gap_between(parent->last, key) > 0 && gap_between(key, value) == 0)
        report_warning(report, key->where,
                       "'%.60s' is taken for a key, since a comma ends the text before it; if it "
                       "is part of that text, put the whole in quotes",
                       key->text);
    return true;
}
