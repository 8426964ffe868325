#include "mind/expr/lexer.h"

#include "base/text.h"
#include "mind/value.h"

#include <stdlib.h>
#include <string.h>

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

// The bytes in an ordinary, no-break or ideographic space; 0 for anything else.
static size_t space_length(const char *text) {
    if (*text && strchr(" \t\r\n", *text))
        return 1;
    return strncmp(text, "\u00a0", 2) == 0 ? 2 : strncmp(text, "\u3000", 3) == 0 ? 3 : 0;
}

// The curly quotes, dashes and mathematical signs that word processors put in: U+2000 to U+22FF.
static bool is_typography(const char *text) {
    return (unsigned char)text[0] == 0xe2 && (unsigned char)text[1] >= 0x80 &&
           (unsigned char)text[1] <= 0x8b && text[2];
}

// Other characters beyond ASCII count as letters, so that designers can name things in their
// tongue.
static bool is_letter(const char *text) {
    char c = *text;
    if ((unsigned char)c > 127)
        return !space_length(text) && !is_typography(text);
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

static size_t word_length(const char *text) {
    size_t length = 0;
    while (is_letter(text + length) || is_digit(text[length]))
        length++;
    return length;
}

static void advance(Lexer *lexer, size_t bytes) {
    for (; bytes; bytes--, lexer->next++) {
        if (!lexer->where.line)
            continue;
        if (*lexer->next == '\n') {
            lexer->where.line++;
            lexer->where.column = 1;
        } else if (((unsigned char)*lexer->next & 0xc0) != 0x80) {
            lexer->where.column++;
        }
    }
}

static ExprToken take(Lexer *lexer, TokenType type, size_t length) {
    ExprToken token = {.type = type,
                       .text = arena_copy(lexer->arena, lexer->next, length),
                       .start = lexer->next,
                       .end = lexer->next + length,
                       .where = lexer->where};
    advance(lexer, length);
    return token;
}

// Takes in any letters that follow, so that `2m` is one mistake and not two tokens.
static size_t number_length(const char *text) {
    size_t length = word_length(text);
    if (text[length] == '.' && text[length + 1] != '.')
        length += 1 + word_length(text + length + 1);
    bool exponent = (text[length - 1] | 0x20) == 'e' && (text[1] | 0x20) != 'x';
    if (exponent && (text[length] == '-' || text[length] == '+'))
        length += 1 + word_length(text + length + 1);
    return length;
}

static ExprToken read_number(Lexer *lexer) {
    ExprToken token = take(lexer, TOKEN_NUMBER, number_length(lexer->next));
    char *end;
    double number = strtod(token.text, &end);
    if (*end) {
        token.type = TOKEN_BAD;
        error_at(lexer->error, token.where,
                 "'%s' is not a number; write metres, seconds and degrees without a unit",
                 token.text);
    } else if (number > 1e28) {
        token.type = TOKEN_BAD;
        error_at(lexer->error, token.where, "%s is too large: the limit is 1e28", token.text);
    } else {
        token.number = (float)number;
    }
    return token;
}

static ExprToken read_text(Lexer *lexer) {
    const char *open = lexer->next, *close = strchr(open + 1, *open);
    if (!close) {
        error_at(lexer->error, lexer->where, "this quote is never closed");
        return take(lexer, TOKEN_BAD, 1);
    }
    ExprToken token = take(lexer, TOKEN_TEXT, (size_t)(close - open) + 1);
    token.text = arena_copy(lexer->arena, open + 1, (size_t)(close - open) - 1);
    return token;
}

static ExprToken read_word(Lexer *lexer) {
    ExprToken token = take(lexer, TOKEN_WORD, 1 + word_length(lexer->next + 1));
    static const char *const signs[][2] = {{"and", "&&"}, {"or", "||"}, {"not", "not"}};
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (text_same(token.text, signs[i][0])) {
            token.type = TOKEN_SIGN;
            token.text = signs[i][1];
        }
    }
    return token;
}

static ExprToken read_sign(Lexer *lexer) {
    static const char *const pairs[] = {
        "&&", "||", "==", "!=", "<=", ">=", ":=", "+=", "-=", "*=", "/=", ".."};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (strncmp(lexer->next, pairs[i], 2) == 0)
            return take(lexer, TOKEN_SIGN, 2);
    if (strchr("+-*/%&|^~!<>=?:;,.()[]", *lexer->next))
        return take(lexer, TOKEN_SIGN, 1);
    bool typography = is_typography(lexer->next);
    ExprToken token = take(lexer, TOKEN_BAD, typography ? 3 : 1);
    error_at(lexer->error, token.where, "'%s' has no meaning in an expression%s",
             text_printable(lexer->arena, token.text),
             typography ? "; type plain quotes and signs" : "");
    return token;
}

ExprToken lexer_next(Lexer *lexer) {
    while (space_length(lexer->next))
        advance(lexer, space_length(lexer->next));
    const char *next = lexer->next;
    if (!*next)
        return take(lexer, TOKEN_END, 0);
    if (is_digit(*next) || (*next == '.' && is_digit(next[1])))
        return read_number(lexer);
    if (*next == '\'' || *next == '"')
        return read_text(lexer);
    if (is_letter(next) || (*next == '@' && is_letter(next + 1)))
        return read_word(lexer);
    return read_sign(lexer);
}
