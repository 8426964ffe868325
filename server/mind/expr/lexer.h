// Splits an expression into tokens.
#pragma once

#include "base/arena.h"

typedef enum { TOKEN_END, TOKEN_NUMBER, TOKEN_TEXT, TOKEN_WORD, TOKEN_SIGN, TOKEN_BAD } TokenType;

typedef struct {
    TokenType type;
    const char *text; // without quotes; `and` and `or` are the signs "&&" and "||"
    float number;
    const char *start, *end;
    Where where;
} ExprToken;

typedef struct {
    Arena *arena;
    Error *error; // set with each TOKEN_BAD
    const char *next;
    Where where; // of `next`
} Lexer;

ExprToken lexer_next(Lexer *lexer);
