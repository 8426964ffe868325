#include "mind/expr/program.h"
#include "mind/expr/run_join.h"

#include <string.h>

typedef struct {
    Checker *checker;
    LIST(Instruction) code;
    LIST(Cell) constants;
    bool noting, folding, overflowed;
    const Term *root, *parent; // the whole expression; and the term whose part is being emitted
    const Term *too_long;      // a join of constants
    // While noting: the clause being emitted, and a lasting copy of the source that it is in.
    Clause *clause;
    uint32_t clause_count;
    struct {
        const char *start, *end, *copy;
    } source;
} Emitter;

// Each emitter may use register `to` and those above it, and returns where its value is.
static Operand emit(Emitter *emitter, const Term *term, unsigned to);

static Operand operand(unsigned base, size_t offset) {
    return (Operand)(offset << BASE_BITS) | base;
}

static Operand in_register(unsigned index) {
    return operand(BASE_REGISTERS, index * sizeof(Cell));
}

static Operand constant(Emitter *emitter, Cell value) {
    LIST_PUSH_IN(emitter->checker->arena, emitter->constants, value);
    return operand(BASE_CONSTANTS, (emitter->constants.count - 1) * sizeof(Cell));
}

static Operand add(Emitter *emitter, unsigned to, Instruction instruction) {
    emitter->overflowed = emitter->overflowed || to >= PROGRAM_REGISTERS;
    instruction.to = (uint8_t)to;
    LIST_PUSH_IN(emitter->checker->arena, emitter->code, instruction);
    return in_register(to);
}

static Operand move(Emitter *emitter, Operand from, ValueType type, unsigned to) {
    if (from == in_register(to))
        return from;
    return add(emitter, to, (Instruction){.op = OP_MOVE, .type = type, .a = from});
}

static Operand emit_into(Emitter *emitter, const Term *term, unsigned to) {
    return move(emitter, emit(emitter, term, to), term->type, to);
}

static size_t jump(Emitter *emitter, Op op, Operand condition, bool expect) {
    add(emitter, 0, (Instruction){.op = op, .a = condition, .expect = expect});
    return emitter->code.count - 1;
}

static void land(Emitter *emitter, size_t jump_at) {
    emitter->code.items[jump_at].b = (Operand)emitter->code.count;
}

static void emit_parts(Emitter *emitter, const Term *term, unsigned to) {
    for (size_t i = 0; i < term->parts.count; i++)
        emit_into(emitter, term->parts.items[i], to + (unsigned)i);
}

// Most queries are about an agent that is in the blackboard, and fetch it for themselves.
static Operand emit_asking(Emitter *emitter, const Term *term, unsigned to) {
    Instruction instruction = {.op = OP_ASK, .type = term->type, .ask = term->query->ask};
    bool about = term->parts.count && term->parts.items[0]->type == VALUE_AGENT;
    for (size_t i = 1; i < term->parts.count; i++)
        about = about && !term->parts.items[i]->reads;
    if (about) {
        instruction.op = OP_ASK_ABOUT;
        instruction.a = emit(emitter, term->parts.items[0], to);
    }
    for (size_t i = about; i < term->parts.count; i++)
        emit_into(emitter, term->parts.items[i], to + (unsigned)i);
    return add(emitter, to, instruction);
}

static Operand emit_query(Emitter *emitter, const Term *term, unsigned to) {
    return term->query->field ? operand(BASE_MIND, term->query->field)
                              : emit_asking(emitter, term, to);
}

static Operand emit_arithmetic(Emitter *emitter, const Term *term, unsigned to) {
    static const char signs[] = "+-*/";
    Instruction instruction = {.op = (uint8_t)(OP_ADD + (strchr(signs, term->sign) - signs))};
    instruction.a = emit(emitter, term->parts.items[0], to);
    instruction.b = emit(emitter, term->parts.items[1], to + 1);
    return add(emitter, to, instruction);
}

static Operand emit_unary(Emitter *emitter, const Term *term, Op op, unsigned to) {
    const Term *part = term->parts.items[0];
    Operand value = emit(emitter, part, to);
    return add(emitter, to, (Instruction){.op = op, .type = part->type, .a = value});
}

static Operand emit_logic(Emitter *emitter, const Term *term, unsigned to) {
    Operand left = emit_into(emitter, term->parts.items[0], to);
    size_t skip = jump(emitter, OP_BRANCH, left, term->sort == TERM_OR);
    emit_into(emitter, term->parts.items[1], to);
    land(emitter, skip);
    return left;
}

static Instruction relate(const char *relation, ValueType type, Operand a, Operand b) {
    if (*relation == '=' || *relation == '!')
        return (Instruction){
            .op = OP_EQUAL, .type = type, .expect = *relation == '=', .a = a, .b = b};
    // No number is NaN, so a >= b is the opposite of a < b.
    bool strict = !relation[1], swap = (*relation == '>') == strict;
    return (Instruction){.op = OP_LESS, .expect = strict, .a = swap ? b : a, .b = swap ? a : b};
}

static Operand emit_comparison(Emitter *emitter, const Term *term, unsigned to) {
    size_t *exits = ARENA_NEW(emitter->checker->arena, size_t, term->parts.count);
    const Syntax *source = term->source->first;
    Operand left = emit(emitter, term->parts.items[0], to);
    for (size_t i = 1; i < term->parts.count; i++) {
        const Term *part = term->parts.items[i];
        source = source->next;
        Operand right = emit(emitter, part, to + 1);
        add(emitter, to, relate(source->relation, part->type, left, right));
        if (source->next) {
            exits[i] = jump(emitter, OP_BRANCH, in_register(to), false);
            left = move(emitter, right, part->type, to);
        }
    }
    for (size_t i = 1; i + 1 < term->parts.count; i++)
        land(emitter, exits[i]);
    return in_register(to);
}

static Operand emit_choice(Emitter *emitter, const Term *term, unsigned to) {
    size_t otherwise = jump(emitter, OP_BRANCH, emit(emitter, term->parts.items[0], to), false);
    emit_into(emitter, term->parts.items[1], to);
    size_t end = jump(emitter, OP_JUMP, 0, false);
    land(emitter, otherwise);
    emit_into(emitter, term->parts.items[2], to);
    land(emitter, end);
    return in_register(to);
}

static Join *new_join(const Emitter *emitter, const Term *term, Arena *arena) {
    uint8_t *types = ARENA_NEW(arena, uint8_t, term->parts.count);
    for (size_t i = 0; i < term->parts.count; i++)
        types[i] = (uint8_t)term->parts.items[i]->type;
    Join join = {types, term->parts.count, .nothing = value_empty(emitter->root->type).as,
                 .where = term->source->start_where};
    return arena_copy(arena, &join, sizeof join);
}

// Whether a term only tests the text of a join that is one of its parts. Two joins could not be
// told apart by a stand-in, and a query that gives a symbol might pass one on.
static bool only_tests_join(const Term *term) {
    size_t joins = 0;
    for (size_t i = 0; i < term->parts.count; i++)
        joins += term->parts.items[i]->sort == TERM_JOIN && term->parts.items[i]->reads;
    return joins == 1 &&
           (term->sort == TERM_COMPARE || (term->sort == TERM_QUERY && term->type != VALUE_SYMBOL));
}

static Operand emit_join(Emitter *emitter, const Term *term, const Term *parent, unsigned to) {
    Scope *scope = emitter->checker->scope;
    Join *join = new_join(emitter, term, scope->arena);
    if (parent && only_tests_join(parent))
        join->stand_in = names_intern(scope->names, "(a text that the world lacks)");
    emit_parts(emitter, term, to);
    return add(emitter, to, (Instruction){.op = OP_JOIN, .data = join});
}

static Operand emit_store(Emitter *emitter, const Term *term, unsigned to) {
    Operand value = emit(emitter, term->parts.items[0], to);
    add(emitter, 0,
        (Instruction){.op = OP_STORE,
                      .type = term->type,
                      .a = value,
                      .b = operand(BASE_ROW, term->slot->offset)});
    return value;
}

static Operand emit_script(Emitter *emitter, const Term *term, unsigned to) {
    Operand value = 0;
    for (size_t i = 0; i < term->parts.count; i++)
        value = emit(emitter, term->parts.items[i], to);
    return value;
}

static Listing emit_program(Emitter *emitter, const Term *term) {
    emitter->root = term;
    Operand value = emit(emitter, term, 0);
    add(emitter, 0, (Instruction){.op = OP_RETURN, .type = term->type, .a = value});
    return (Listing){emitter->code.items, emitter->constants.items, emitter->code.count,
                     emitter->constants.count};
}

// Works out a term that reads nothing, by running it.
static Cell fold(Emitter *outer, const Term *term) {
    Emitter emitter = {.checker = outer->checker, .folding = true};
    Listing listing = emit_program(&emitter, term);
    outer->overflowed = outer->overflowed || emitter.overflowed;
    outer->too_long = emitter.too_long ? emitter.too_long : outer->too_long;
    if (emitter.overflowed)
        return value_empty(term->type).as;
    Mind nobody = {.names = outer->checker->scope->names};
    Program program = program_link(&listing, outer->checker->arena);
    return program_run(&program, &nobody, NULL);
}

// Unlike a join made while running, this one can add a symbol to the world. See joins.h.
static Cell fold_join(Emitter *emitter, const Term *term) {
    Arena *arena = emitter->checker->arena;
    Cell *cells = ARENA_NEW(arena, Cell, term->parts.count);
    for (size_t i = 0; i < term->parts.count; i++)
        cells[i] = fold(emitter, term->parts.items[i]);
    char text[JOIN_MAX_BYTES];
    Names *names = emitter->checker->scope->names;
    if (!join_text(new_join(emitter, term, arena), names, cells, text))
        emitter->too_long = term;
    return (Cell){.symbol = names_intern(names, text)};
}

static Operand emit_value(Emitter *emitter, const Term *term, const Term *parent, unsigned to) {
    if (term->sort == TERM_CONSTANT)
        return constant(emitter, term->value);
    if (!term->reads && term->sort == TERM_JOIN)
        return constant(emitter, fold_join(emitter, term));
    if (!term->reads && !emitter->folding)
        return constant(emitter, fold(emitter, term));
    switch (term->sort) {
    case TERM_SLOT: return operand(BASE_ROW, term->slot->offset);
    case TERM_READING: return add(emitter, to, (Instruction){.op = OP_READ, .data = term->reading});
    case TERM_QUERY: return emit_query(emitter, term, to);
    case TERM_ARITHMETIC: return emit_arithmetic(emitter, term, to);
    case TERM_NOT: return emit_unary(emitter, term, OP_NOT, to);
    case TERM_TRUTH: return emit_unary(emitter, term, OP_TRUTH, to);
    case TERM_AND:
    case TERM_OR: return emit_logic(emitter, term, to);
    case TERM_COMPARE: return emit_comparison(emitter, term, to);
    case TERM_CHOICE: return emit_choice(emitter, term, to);
    case TERM_JOIN: return emit_join(emitter, term, parent, to);
    case TERM_STORE: return emit_store(emitter, term, to);
    default: return emit_script(emitter, term, to);
    }
}

// Terms nest, so one copy of the outermost's source serves all that are within it.
static const char *lasting_text(Emitter *emitter, const Syntax *source) {
    uintptr_t start = (uintptr_t)source->start, held = (uintptr_t)emitter->source.start;
    if (start < held || (uintptr_t)source->end > (uintptr_t)emitter->source.end) {
        emitter->source.start = source->start;
        emitter->source.end = source->end;
        emitter->source.copy = arena_copy(emitter->checker->scope->arena, source->start,
                                          (size_t)(source->end - source->start));
    }
    return emitter->source.copy + (source->start - emitter->source.start);
}

static Clause *add_clause(Emitter *emitter, const Term *term) {
    Clause *clause = ARENA_NEW(emitter->checker->scope->arena, Clause, 1),
           *parent = emitter->clause;
    const Syntax *source = term->source;
    *clause = (Clause){.sort = term->sort,
                       .type = term->type,
                       .index = emitter->clause_count++,
                       .reads = term->reads,
                       .asks = term->asks,
                       .sign = term->sign,
                       .text = lasting_text(emitter, source),
                       .length = (int)(source->end - source->start)};
    if (source->relation)
        clause->relation = *source->relation;
    if (term->sort == TERM_READING) {
        clause->name = term->reading->name;
        clause->words = term->reading->words;
    } else if (term->slot) {
        clause->name = term->slot->name;
        clause->parameter = term->slot->parameter;
    } else if (term->query) {
        clause->name = term->query->name;
        clause->words = term->query->words;
    }
    *(parent->last ? &parent->last->next : &parent->first) = clause;
    return parent->last = clause;
}

static Operand emit(Emitter *emitter, const Term *term, unsigned to) {
    const Term *parent = emitter->parent;
    Clause *outer = emitter->clause, *own = emitter->noting ? add_clause(emitter, term) : NULL;
    emitter->parent = term;
    emitter->clause = own;
    Operand value = emit_value(emitter, term, parent, to);
    emitter->parent = parent;
    emitter->clause = outer;
    if (own)
        add(emitter, 0, (Instruction){.op = OP_NOTE, .type = term->type, .a = value, .data = own});
    return value;
}

bool program_emit(Checker *checker, const Term *term, bool noting, Listing *out) {
    Clause top = {0};
    Emitter emitter = {.checker = checker, .noting = noting, .clause = &top};
    *out = emit_program(&emitter, term);
    out->clauses = top.first;
    out->clause_count = emitter.clause_count;
    Scope *scope = checker->scope;
    if (emitter.overflowed)
        return report_error(scope->report, term->source->start_where,
                            "this expression needs more than %d values at once; split it up",
                            PROGRAM_REGISTERS);
    if (emitter.too_long)
        return report_error(scope->report, emitter.too_long->source->start_where,
                            "a joined text may have at most %d bytes", JOIN_MAX_BYTES - 1);
    return true;
}
