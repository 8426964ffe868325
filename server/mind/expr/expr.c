#include "mind/expr.h"

#include "base/text.h"
#include "mind/expr/cache.h"
#include "mind/expr/joins.h"
#include "mind/expr/lint.h"
#include "mind/expr/parts.h"
#include "mind/expr/program.h"
#include "mind/expr/slope.h"

struct Expr {
    ExprQuick quick;
    Program program;
    ValueType type;
    bool constant, random;
    uint32_t effort;
    ExprSlope slope;
    Cell value;
    Program noting; // the same with notes, so that an ordinary run pays nothing for them
    const Clause *clauses;
    uint32_t clause_count;
    const char *text;
    Where where;
    struct {
        const char *about, *query;
        Name word;
        Program rest; // with no steps if there is no more
    } opening;
};

typedef struct {
    ValueType type;
    const char *symbols;
    bool script, keep_agent;
} WantedResult;

// Puts a text that was wrapped in its file on one line, for traces and reasons.
static const char *one_line(Arena *arena, const char *text) {
    char *line = arena_text(arena, text), *end = line;
    for (const char *next = text + strspn(text, " \t\r\n"); *next;) {
        size_t gap = strspn(next, " \t\r\n");
        next += gap;
        if (!gap)
            *end++ = *next++;
        else if (*next)
            *end++ = ' ';
    }
    *end = '\0';
    return line;
}

static void note_opening(Expr *expr, const Term *term) {
    while (term->sort == TERM_AND)
        term = term->parts.items[0];
    if (term->sort != TERM_QUERY || term->type != VALUE_BOOL || term->parts.count != 2)
        return;
    const Term *about = term->parts.items[0], *word = term->parts.items[1];
    if (about->sort != TERM_QUERY || !about->query->field || word->sort != TERM_CONSTANT ||
        word->type != VALUE_SYMBOL)
        return;
    expr->opening.about = about->query->name;
    expr->opening.query = term->query->name;
    expr->opening.word = word->value.symbol;
    const Step *step = expr->program.first;
    while (!step_tests(step->op))
        step = step->next[0];
    if (step->next[true]->op != STEP_RETURN_BOOL)
        expr->opening.rest = (Program){step->next[true], expr->program.constants};
}

static bool is_random(const Term *term) {
    bool random = term->sort == TERM_QUERY && term->query->random;
    for (size_t i = 0; i < term->parts.count; i++)
        random |= is_random(term->parts.items[i]);
    return random;
}

static const Expr *compile_tree(Scope *scope, Arena *scratch, const Syntax *tree, const char *text,
                                WantedResult wanted) {
    Checker checker = {.scope = scope, .arena = scratch, .script = wanted.script};
    size_t errors = scope->report->errors;
    Term *term = term_check(&checker, tree);
    if (term && wanted.keep_agent && wanted.type == VALUE_POINT && term->type == VALUE_AGENT)
        wanted.type = VALUE_AGENT;
    term = term_convert(&checker, term, wanted.type, wanted.symbols);
    if (!term || scope->report->errors != errors)
        return NULL;
    lint_term(&checker, term);
    Expr *expr = ARENA_NEW(scope->arena, Expr, 1);
    *expr = (Expr){.type = term->type,
                   .constant = !term->reads,
                   .effort = term_effort(term),
                   .slope = term_slope(term),
                   .random = is_random(term),
                   .text = one_line(scope->arena, text),
                   .where = tree->start_where};
    Listing listing;
    if (!program_emit(&checker, term, false, &listing))
        return NULL;
    expr->program = program_link(&listing, scope->arena);
    expr->quick = program_quick(&listing);
    note_opening(expr, term);
    joins_note(&checker, term);
    if (expr->constant)
        expr->value = program_run(&expr->program, &(Mind){.names = scope->names}, NULL);
    else if (program_emit(&checker, term, true, &listing)) {
        expr->noting = program_link(&listing, scope->arena);
        expr->clauses = listing.clauses;
        expr->clause_count = listing.clause_count;
    }
    return expr;
}

static Syntax *parse(Scope *scope, Arena *scratch, const char *text, Where where, bool script) {
    Error error;
    Syntax *tree = syntax_parse(scratch, text, where, script, &error);
    if (!tree && text_has_decimal_comma(text, strlen(text)))
        error_set(&error, "%s; for a decimal comma, write a point, as in 2.5", error.message);
    if (!tree)
        report_add(scope->report, &error);
    return tree;
}

bool expr_check_syntax(const char *text, Where where, Error *error) {
    Arena scratch = {0};
    bool fine = syntax_parse(&scratch, text, where, true, error) != NULL;
    arena_free(&scratch);
    return fine;
}

static Syntax *leaf(Arena *scratch, SyntaxType type, const char *text, Where where) {
    Syntax *node = ARENA_NEW(scratch, Syntax, 1);
    *node = (Syntax){.type = type,
                     .text = text,
                     .start = text,
                     .end = text + strlen(text),
                     .where = where,
                     .start_where = where};
    return node;
}

// Where a symbol is wanted, text such as `Who goes there?` or `look-around` is that symbol.
static bool is_plain_text(Arena *scratch, const char *text) {
    const Syntax *tree = syntax_parse(scratch, text, (Where){0}, false, NULL);
    if (!tree)
        return !strstr(text, " ? ");
    if (tree->type == SYNTAX_INFIX)
        return *tree->text != '.';
    return tree->type != SYNTAX_NAME && tree->type != SYNTAX_TEXT && tree->type != SYNTAX_NONE &&
           tree->type != SYNTAX_CHOICE;
}

static const char *scalar_text(Arena *scratch, const Doc *doc) {
    if (doc->type == DOC_TEXT)
        return doc->text;
    if (doc->type == DOC_BOOL)
        return doc->number != 0 ? "true" : "false";
    if (doc_is_number(doc))
        return doc->text && !strpbrk(doc->text, "_xo") ? doc->text
                                                       : arena_printf(scratch, "%.9g", doc->number);
    return doc->type == DOC_NIL ? "none" : NULL;
}

static Syntax *parse_scalar(Scope *scope, Arena *scratch, const Doc *doc, ValueType wanted) {
    const char *text = scalar_text(scratch, doc);
    if (!text) {
        report_error(scope->report, doc->where, "expected an expression, not %s",
                     doc_type_name(doc));
        return NULL;
    }
    if (wanted == VALUE_SYMBOL && is_plain_text(scratch, text))
        return leaf(scratch, SYNTAX_TEXT, doc->text ? doc->text : text, doc->where);
    return parse(scope, scratch, text, doc->where, false);
}

static Syntax *parse_point(Scope *scope, Arena *scratch, const Doc *list) {
    Syntax *point = leaf(scratch, SYNTAX_POINT, "", list->where);
    if (list->count > 3)
        return point; // for the checker to refuse
    const char *text = "";
    DOC_EACH(item, list) {
        Syntax *part = parse_scalar(scope, scratch, item, VALUE_NUMBER);
        if (!part)
            return NULL;
        syntax_add(point, part);
        text = arena_printf(scratch, "%s%s%s", text, *text ? ", " : "", scalar_text(scratch, item));
    }
    point->text = point->start = arena_printf(scratch, "[%s]", text);
    point->end = point->start + strlen(point->start);
    return point;
}

static void add_parts(Scope *scope, Arena *scratch, const Syntax *tree, ValueType type, float sign,
                      ExprParts *parts) {
    const char *joint = tree->type == SYNTAX_INFIX ? tree->text : "";
    bool minus = strcmp(joint, "-") == 0;
    if (type == VALUE_BOOL ? strcmp(joint, "&&") == 0 : minus || strcmp(joint, "+") == 0) {
        for (const Syntax *part = tree->first; part; part = part->next)
            add_parts(scope, scratch, part, type, minus && part != tree->first ? -sign : sign,
                      parts);
        return;
    }
    const char *text = arena_copy(scratch, tree->start, (size_t)(tree->end - tree->start));
    ExprPart part = {compile_tree(scope, scratch, tree, text, (WantedResult){.type = type}), sign};
    if (part.expr)
        LIST_PUSH_IN(scope->arena, *parts, part);
}

void expr_compile_parts(Scope *scope, const Doc *doc, ValueType type, ExprParts *parts) {
    ExprRequest request = {doc, FORM_PARTS, type};
    size_t first = parts->count, count = 0;
    const ExprPart *known = cache_find(scope, &request, &count);
    for (size_t i = 0; i < count; i++)
        LIST_PUSH_IN(scope->arena, *parts, known[i]);
    if (known)
        return;
    Arena scratch = {0};
    const Syntax *tree = parse_scalar(scope, &scratch, doc, type);
    if (tree)
        add_parts(scope, &scratch, tree, type, 1, parts);
    arena_free(&scratch);
    count = parts->count - first;
    cache_keep(scope, &request, count ? parts->items + first : NULL, count);
}

static const Expr *compile_afresh(Scope *scope, Arena *scratch, ExprRequest request) {
    const Doc *doc = request.source;
    WantedResult wanted = {request.type, request.symbols,
                           .script = request.form == FORM_SCRIPT || request.form == FORM_EFFECTS,
                           .keep_agent = request.form == FORM_ARGUMENT};
    bool point = doc->type == DOC_LIST, bare = wanted.script || request.form == FORM_TEXT;
    const Syntax *tree = bare    ? parse(scope, scratch, doc->text, doc->where, wanted.script)
                         : point ? parse_point(scope, scratch, doc)
                                 : parse_scalar(scope, scratch, doc, wanted.type);
    if (!tree)
        return NULL;
    const Expr *expr =
        compile_tree(scope, scratch, tree, point ? tree->text : scalar_text(scratch, doc), wanted);
    if (expr && request.form == FORM_EFFECTS)
        lint_effects(scope, tree);
    return expr;
}

static const Expr *compile(Scope *scope, ExprRequest request) {
    size_t count;
    const ExprPart *known = cache_find(scope, &request, &count);
    if (known)
        return known->expr;
    Arena scratch = {0};
    ExprPart whole = {compile_afresh(scope, &scratch, request), 1};
    arena_free(&scratch);
    cache_keep(scope, &request, &whole, 1);
    return whole.expr;
}

static const Expr *compile_text(Scope *scope, const char *text, Where where, ExprForm form,
                                ValueType wanted) {
    return compile(scope,
                   (ExprRequest){&(Doc){DOC_TEXT, .text = text, .where = where}, form, wanted});
}

const Expr *expr_compile(Scope *scope, const char *text, Where where, ValueType wanted) {
    return compile_text(scope, text, where, FORM_TEXT, wanted);
}

const Expr *expr_compile_script(Scope *scope, const char *text, Where where) {
    return compile_text(scope, text, where, FORM_SCRIPT, VALUE_NONE);
}

const Expr *expr_compile_effects(Scope *scope, const char *text, Where where) {
    return compile_text(scope, text, where, FORM_EFFECTS, VALUE_NONE);
}

const Expr *expr_compile_doc(Scope *scope, const Doc *doc, ValueType wanted) {
    return compile(scope, (ExprRequest){doc, FORM_VALUE, wanted});
}

const Expr *expr_compile_argument(Scope *scope, const Doc *doc, ValueType wanted,
                                  const char *symbols) {
    return compile(scope, (ExprRequest){doc, FORM_ARGUMENT, wanted, symbols});
}

uint32_t expr_effort(const Expr *expr) {
    return expr->effort;
}

bool expr_is_random(const Expr *expr) {
    return expr->random;
}

ExprSlope expr_slope(const Expr *expr) {
    return expr->slope;
}

ValueType expr_type(const Expr *expr) {
    return expr->type;
}

const char *expr_text(const Expr *expr) {
    return expr->text;
}

Where expr_where(const Expr *expr) {
    return expr->where;
}

bool expr_constant(const Expr *expr, Cell *value) {
    if (expr->constant && value)
        *value = expr->value;
    return expr->constant;
}

bool expr_begins_by_asking(const Expr *expr, const char *about, const char *query, Name *word) {
    *word = expr->opening.word;
    return expr->opening.query && strcmp(expr->opening.about, about) == 0 &&
           strcmp(expr->opening.query, query) == 0;
}

bool expr_rest_holds(const Expr *expr, Mind *mind) {
    return !expr->opening.rest.first || program_run(&expr->opening.rest, mind, NULL).words[0] & 1;
}

Cell expr_run(const Expr *expr, Mind *mind) {
    return expr->constant ? expr->value : program_run(&expr->program, mind, NULL);
}

bool expr_perform(const Expr *script, Mind *mind) {
    mind->stopped = false;
    expr_run(script, mind);
    return !mind->stopped;
}

ExprQuick expr_quick(const Expr *expr) {
    return expr->quick;
}

bool expr_holds(const Expr *expr, Mind *mind) {
    if (expr->quick.type)
        return expr_quick_holds(expr->quick, mind->row);
    if (expr->type == VALUE_BOOL)
        return expr_run(expr, mind).words[0] & 1;
    return value_holds((Value){expr->type, expr_run(expr, mind)});
}

static Cell run_noted(const Expr *expr, Mind *mind, Arena *arena, Grounds *grounds,
                      const char **values) {
    if (values)
        *values = "";
    if (expr->constant)
        return expr->value;
    Note *notes = memory_new(expr->clause_count, sizeof *notes);
    Cell value = program_run(&expr->noting, mind, notes);
    Noted run = {notes, mind, arena};
    if (values)
        *values = one_line(arena, clause_values(&run, expr->clauses));
    if (grounds)
        clause_grounds(&run, expr->clauses, grounds);
    free(notes);
    return value;
}

Cell expr_run_explained(const Expr *expr, Mind *mind, Arena *arena, const char **values) {
    return run_noted(expr, mind, arena, NULL, values);
}

Cell grounds_run(Grounds *grounds, const Expr *expr, Mind *mind, const char **values) {
    return run_noted(expr, mind, mind->trace->arena, grounds, values);
}

// Three figures, or whole units from 100 up, so that large numbers do not turn into exponents.
static const char *number_words(float number, Arena *arena) {
    float size = fabsf(number);
    return arena_printf(arena, size >= 100 && size < 1e9f ? "%.0f" : "%.3g", number + 0.0f);
}

const char *value_words(Value value, Mind *mind, Arena *arena) {
    if (value.type == VALUE_BOOL)
        return value.as.truth ? "true" : "false";
    if (value.type == VALUE_NUMBER)
        return number_words(value.as.number, arena);
    if (!value_holds(value))
        return "none";
    if (value.type == VALUE_SYMBOL)
        return names_text(mind->names, value.as.symbol);
    if (value.type == VALUE_AGENT)
        return mind->host->label(mind, value.as.agent, arena);
    Vec3 point = value.as.point;
    const char *x = number_words(point.x, arena), *y = number_words(point.y, arena);
    return point.z == 0 ? arena_printf(arena, "[%s, %s]", x, y)
                        : arena_printf(arena, "[%s, %s, %s]", x, y, number_words(point.z, arena));
}
