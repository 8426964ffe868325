// A precedence-climbing parser. Every function returns NULL once `error` is set.
#include "mind/expr/syntax.h"

#include "base/list.h"
#include "base/text.h"
#include "mind/expr/lexer.h"

#include <string.h>

typedef enum {
    BINDS_NOT_AT_ALL,
    BINDS_ASSIGN,
    BINDS_CHOICE,
    BINDS_OR,
    BINDS_AND,
    BINDS_NOT,
    BINDS_COMPARE,
    BINDS_BIT_OR,
    BINDS_BIT_AND,
    BINDS_JOIN,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_PREFIX,
} Precedence;

typedef struct {
    Lexer lexer;
    ExprToken token;
    const char *consumed; // the end of the token before
    int depth;
} Parser;

static Syntax *parse(Parser *parser, Precedence least);

static ExprToken next(Parser *parser) {
    ExprToken token = parser->token;
    parser->consumed = token.end;
    parser->token = lexer_next(&parser->lexer);
    return token;
}

static bool at_sign(const Parser *parser, const char *sign) {
    return parser->token.type == TOKEN_SIGN && strcmp(parser->token.text, sign) == 0;
}

static bool accept(Parser *parser, const char *sign) {
    if (!at_sign(parser, sign))
        return false;
    next(parser);
    return true;
}

static Syntax *expected(const Parser *parser, const char *what) {
    const ExprToken *token = &parser->token;
    if (token->type == TOKEN_END)
        error_at(parser->lexer.error, token->where, "expected %s, but the expression ends", what);
    else if (token->type != TOKEN_BAD)
        error_at(parser->lexer.error, token->where, "expected %s, not '%.*s'", what,
                 (int)(token->end - token->start), token->start);
    return NULL;
}

static Syntax *too_deep(const Parser *parser) {
    error_at(parser->lexer.error, parser->token.where,
             "this expression is more than %d operators deep; split it up", SYNTAX_MAX_DEPTH);
    return NULL;
}

static Precedence binding_of(const ExprToken *token) {
    static const struct {
        const char *sign;
        Precedence binding;
    } signs[] = {
        {"=", BINDS_ASSIGN},   {":=", BINDS_ASSIGN},  {"+=", BINDS_ASSIGN},  {"-=", BINDS_ASSIGN},
        {"*=", BINDS_ASSIGN},  {"/=", BINDS_ASSIGN},  {"?", BINDS_CHOICE},   {"||", BINDS_OR},
        {"&&", BINDS_AND},     {"==", BINDS_COMPARE}, {"!=", BINDS_COMPARE}, {"<", BINDS_COMPARE},
        {"<=", BINDS_COMPARE}, {">", BINDS_COMPARE},  {">=", BINDS_COMPARE}, {"|", BINDS_BIT_OR},
        {"^", BINDS_BIT_OR},   {"&", BINDS_BIT_AND},  {"..", BINDS_JOIN},    {"+", BINDS_SUM},
        {"-", BINDS_SUM},      {"*", BINDS_PRODUCT},  {"/", BINDS_PRODUCT},  {"%", BINDS_PRODUCT},
    };
    for (size_t i = 0; token->type == TOKEN_SIGN && i < COUNT_OF(signs); i++)
        if (strcmp(signs[i].sign, token->text) == 0)
            return signs[i].binding;
    return BINDS_NOT_AT_ALL;
}

void syntax_add(Syntax *parent, Syntax *part) {
    *(parent->last ? &parent->last->next : &parent->first) = part;
    parent->last = part;
    parent->count++;
    if (part->depth >= parent->depth)
        parent->depth = part->depth + 1;
}

// `left` is the part that comes before the token, if any.
static Syntax *node_new(Parser *parser, SyntaxType type, ExprToken token, Syntax *left) {
    Syntax *node = ARENA_NEW(parser->lexer.arena, Syntax, 1);
    *node = (Syntax){.type = type,
                     .text = token.text,
                     .number = token.number,
                     .start = left ? left->start : token.start,
                     .end = token.end,
                     .where = token.where,
                     .start_where = left ? left->start_where : token.where};
    if (left)
        syntax_add(node, left);
    return node;
}

static Syntax *add_part(Parser *parser, Syntax *node, Precedence least) {
    Syntax *part = parse(parser, least);
    if (!part)
        return NULL;
    syntax_add(node, part);
    node->end = parser->consumed;
    return node;
}

static Syntax *add_list(Parser *parser, Syntax *node, const char *close) {
    for (bool first = true; !accept(parser, close); first = false) {
        if (!first && !accept(parser, ","))
            return expected(parser, *close == ')' ? "',' or ')'" : "',' or ']'");
        if (!add_part(parser, node, BINDS_CHOICE))
            return NULL;
    }
    node->end = parser->consumed;
    return node;
}

static Syntax *parse_name(Parser *parser, Syntax *receiver) {
    Syntax *node = node_new(parser, SYNTAX_NAME, next(parser), receiver);
    node->member = receiver != NULL;
    if (!receiver)
        node->dotted = node->text;
    else if (receiver->dotted && !receiver->called)
        node->dotted = arena_printf(parser->lexer.arena, "%s.%s", receiver->dotted, node->text);
    node->called = accept(parser, "(");
    return node->called ? add_list(parser, node, ")") : node;
}

static Syntax *parse_word(Parser *parser) {
    const char *word = parser->token.text;
    if (text_same(word, "none"))
        return node_new(parser, SYNTAX_NONE, next(parser), NULL);
    if (!text_same(word, "true") && !text_same(word, "false"))
        return parse_name(parser, NULL);
    Syntax *node = node_new(parser, SYNTAX_BOOL, next(parser), NULL);
    node->number = text_same(word, "true") ? 1 : 0;
    return node;
}

static Syntax *parse_atom(Parser *parser) {
    if (parser->token.type == TOKEN_NUMBER)
        return node_new(parser, SYNTAX_NUMBER, next(parser), NULL);
    if (parser->token.type == TOKEN_TEXT)
        return node_new(parser, SYNTAX_TEXT, next(parser), NULL);
    if (parser->token.type == TOKEN_WORD)
        return parse_word(parser);
    if (at_sign(parser, "["))
        return add_list(parser, node_new(parser, SYNTAX_POINT, next(parser), NULL), "]");
    if (!at_sign(parser, "("))
        return expected(parser, "a value");
    const char *open = next(parser).start;
    Syntax *inner = parse(parser, BINDS_ASSIGN);
    if (!inner)
        return NULL;
    if (!accept(parser, ")"))
        return expected(parser, "')'");
    inner->start = open;
    inner->end = parser->consumed;
    return inner;
}

static Syntax *parse_operand(Parser *parser) {
    bool word = at_sign(parser, "not");
    if (word || at_sign(parser, "!") || at_sign(parser, "-") || at_sign(parser, "+") ||
        at_sign(parser, "~")) {
        Syntax *node = node_new(parser, SYNTAX_PREFIX, next(parser), NULL);
        if (word)
            node->text = "!";
        return add_part(parser, node, word ? BINDS_NOT : BINDS_PREFIX);
    }
    Syntax *node = parse_atom(parser);
    while (node && node->depth <= SYNTAX_MAX_DEPTH && accept(parser, "."))
        node = parser->token.type == TOKEN_WORD ? parse_name(parser, node)
                                                : expected(parser, "a name after the '.'");
    return node;
}

static Syntax *parse_comparison(Parser *parser, Syntax *left) {
    Syntax *node = node_new(parser, SYNTAX_COMPARE, parser->token, left);
    while (binding_of(&parser->token) == BINDS_COMPARE) {
        const char *relation = next(parser).text;
        if (!add_part(parser, node, BINDS_BIT_OR))
            return NULL;
        node->last->relation = relation;
    }
    return node;
}

static Syntax *parse_choice(Parser *parser, Syntax *condition) {
    Syntax *node = node_new(parser, SYNTAX_CHOICE, next(parser), condition);
    if (!add_part(parser, node, BINDS_ASSIGN))
        return NULL;
    return accept(parser, ":") ? add_part(parser, node, BINDS_CHOICE) : expected(parser, "':'");
}

static Syntax *parse_infix(Parser *parser, Syntax *left, Precedence binding) {
    if (binding == BINDS_COMPARE)
        return parse_comparison(parser, left);
    if (binding == BINDS_CHOICE)
        return parse_choice(parser, left);
    if (binding != BINDS_ASSIGN)
        return add_part(parser, node_new(parser, SYNTAX_INFIX, next(parser), left), binding + 1);
    if (!left->dotted || left->called) {
        error_at(parser->lexer.error, parser->token.where,
                 "only a name can be assigned to; to compare, write '=='");
        return NULL;
    }
    return add_part(parser, node_new(parser, SYNTAX_ASSIGN, next(parser), left), BINDS_ASSIGN);
}

static Syntax *parse(Parser *parser, Precedence least) {
    if (++parser->depth > SYNTAX_MAX_DEPTH)
        return too_deep(parser);
    Syntax *node = parse_operand(parser);
    while (node && node->depth <= SYNTAX_MAX_DEPTH && binding_of(&parser->token) >= least)
        node = parse_infix(parser, node, binding_of(&parser->token));
    parser->depth--;
    return node && node->depth > SYNTAX_MAX_DEPTH ? too_deep(parser) : node;
}

static Syntax *parse_script(Parser *parser) {
    Syntax *script = node_new(parser, SYNTAX_SCRIPT, parser->token, NULL);
    bool more = true;
    while (more) {
        if (!add_part(parser, script, BINDS_ASSIGN))
            return NULL;
        more = false;
        while (accept(parser, ";"))
            more = parser->token.type != TOKEN_END;
    }
    return script;
}

Syntax *syntax_parse(Arena *arena, const char *text, Where where, bool script, Error *error) {
    if (strlen(text) > SYNTAX_MAX_BYTES) {
        error_at(error, where, "an expression may be at most %d bytes long", SYNTAX_MAX_BYTES);
        return NULL;
    }
    Parser parser = {.lexer = {.arena = arena, .error = error, .next = text, .where = where}};
    next(&parser);
    Syntax *tree = script ? parse_script(&parser) : parse(&parser, BINDS_ASSIGN);
    if (tree && parser.token.type != TOKEN_END)
        return expected(&parser, script ? "an operator or ';'" : "an operator");
    return tree;
}
