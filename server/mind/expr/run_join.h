// Running `..`. A running world cannot add a symbol, so a text that joins.h did not foresee has no
// Name. Where such a text would be kept or passed on, the expression stops and says so.
#pragma once

#include "mind/host.h"

enum { JOIN_MAX_BYTES = 256 }; // with the NUL

typedef struct {
    const uint8_t *types; // of its parts
    size_t count;
    // Not NAME_NONE if the text is only compared or asked about. Then this name, which nothing has,
    // gives the same answer as a text that nothing has.
    Name stand_in;
    Cell nothing; // the whole expression's value, if it stops here
    Where where;
} Join;

// Writes symbols and numbers side by side. False if they have had to be cut short.
bool join_text(const Join *join, const Names *names, const Cell *parts, char text[JOIN_MAX_BYTES]);
// Replaces the first part with the result. False if the expression must stop, which it has
// reported.
bool join_run(const Join *join, Mind *mind, Cell *parts);
