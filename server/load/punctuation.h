// Commas and colons that YAML reads otherwise than a designer meant them.
#pragma once

#include "base/doc.h"

#define DECIMAL_COMMA_ADVICE "looks like a decimal comma; write a point, as in 2.5"

// In a list such as [2, 2,5], whose other commas have a space after them: the item before the one
// that has none. Otherwise NULL.
const Doc *punctuation_decimal_comma(const Doc *list);
// Reports the list's decimal comma, if it has one, and returns whether it did.
bool punctuation_blame_list(Report *report, const Doc *list);
// For the YAML reader, before it adds an entry to a map or a list: reports a comma that has cut the
// value before it in two, and then returns false. `key` is NULL in a list.
bool punctuation_check_entry(Report *report, const Doc *parent, const Doc *key, const Doc *value);
