// Docs to and from JSON.
#pragma once

#include "base/doc.h"

// Appends one line's worth, without a line end. Control characters are escaped, bytes become a
// hex string, and a number that is not finite becomes null. Numbers keep 15 digits.
void doc_to_json(const Doc *doc, Bytes *out);
// The same, indented for people to read.
void doc_to_json_indented(const Doc *doc, Bytes *out);
// Reads UTF-8, as text_read does. Values know their file, but not their line.
Doc *doc_from_json(Arena *arena, Span json, const char *file, Error *error);
