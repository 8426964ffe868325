// What the reports' pages and their JUnit XML share.
#pragma once

#include "base/doc.h"

// Users' text stays text, in HTML and XML alike.
void html_add_text(Bytes *out, const char *text);
// The same, between two pieces of markup.
void html_add_between(Bytes *out, const char *before, const char *text, const char *after);
// Starts a page that needs no script and no other file. Its title is `sort` and then `world`.
void html_begin(Bytes *out, const char *sort, const char *world);
// One SVG path for the walls of a report's `floor`, in its cells.
void html_add_walls(Bytes *out, const Doc *rows);
