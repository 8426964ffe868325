// The first step of compiling an expression: text into a tree, with no regard to names or types.
#pragma once

#include "base/arena.h"

enum {
    SYNTAX_MAX_BYTES = 16384,
    SYNTAX_MAX_DEPTH = 128, // of the tree, so that later steps may recurse
};

typedef enum {
    SYNTAX_NUMBER,
    SYNTAX_BOOL,
    SYNTAX_NONE,
    SYNTAX_TEXT,
    SYNTAX_NAME,    // `text`, with a receiver and arguments as its parts
    SYNTAX_POINT,   // two or three parts
    SYNTAX_PREFIX,  // `text` is the operator; `not` is spelt "!"
    SYNTAX_INFIX,   // likewise, with "&&" and "||"
    SYNTAX_COMPARE, // a < b <= c: each part but the first has its `relation`
    SYNTAX_CHOICE,  // a ? b : c
    SYNTAX_ASSIGN,
    SYNTAX_SCRIPT,
} SyntaxType;

typedef struct Syntax Syntax;
struct Syntax {
    SyntaxType type;
    const char *text;
    const char *dotted;   // a name with the plain names before it, or NULL if there is more
    const char *relation; // to the part before, in a comparison
    float number;
    bool member, called; // a name has a receiver as its first part; a name has brackets
    Syntax *first, *last, *next;
    int count, depth;
    const char *start, *end; // in the source
    Where where;             // of the name or operator itself
    Where start_where;
};

// A script is statements joined by `;`. The tree points into `text`. NULL on a mistake.
Syntax *syntax_parse(Arena *arena, const char *text, Where where, bool script, Error *error);
void syntax_add(Syntax *parent, Syntax *part);
