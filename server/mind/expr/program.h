// The last steps of compiling an expression: terms into three-address instructions, those into
// steps, and running the steps.
// An operand names a register, a blackboard entry, a constant or a field of the Mind alike, so
// `hunger > limit` is one instruction.
#pragma once

#include "mind/expr.h"
#include "mind/expr/clause.h"

enum { PROGRAM_REGISTERS = 64 };

// A base in the low two bits, and a byte offset from it above them.
typedef uint32_t Operand;
enum { BASE_REGISTERS, BASE_ROW, BASE_CONSTANTS, BASE_MIND, BASE_BITS = 2 };

typedef enum {
    OP_RETURN, // a
    OP_MOVE,   // a, of `type`
    OP_STORE,  // a, of `type`, to b
    OP_JUMP,   // to instruction b
    OP_BRANCH, // the same if a is `expect`
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_NOT,
    OP_TRUTH,     // of a, of `type`
    OP_LESS,      // whether (a < b) is `expect`
    OP_EQUAL,     // likewise, of `type`
    OP_ASK,       // calls `ask`, with arguments from register `to` on
    OP_ASK_ABOUT, // OP_ASK, once the agent a has been moved to the first argument
    OP_READ,      // the Reading in `data`
    OP_JOIN,      // the Join in `data`, of the registers from `to` on
    OP_NOTE,      // tells an explanation that the Clause in `data` is a, of `type`
} Op;

typedef struct {
    uint8_t op, to, type;
    bool expect;
    Operand a, b;
    const void *data;
    Cell (*ask)(Mind *mind, const Cell *args);
} Instruction;

typedef struct {
    const Instruction *code;
    const Cell *constants;
    size_t count, constant_count;
    const Clause *clauses; // the root, if it is noting
    uint32_t clause_count;
} Listing;

// An Op, for one type. A test leaves a bool in its register, and has a next step for each outcome.
// clang-format off
#define STEP_OPS(OP) \
    OP(TEST_BOOL) OP(TEST_WORD) OP(TEST) OP(TEST_LESS) OP(TEST_SAME_WORD) OP(TEST_EQUAL) \
    OP(ASK) OP(ASK_NUMBER) OP(ASK_TEST) OP(ABOUT) OP(ABOUT_NUMBER) OP(ABOUT_TEST) \
    OP(RETURN_BOOL) OP(RETURN_WORD) OP(RETURN_POINT) OP(MOVE_WORD) OP(MOVE_POINT) OP(STORE) \
    OP(ADD) OP(SUBTRACT) OP(MULTIPLY) OP(DIVIDE) OP(READ) OP(JOIN) OP(NOTE)
// clang-format on

#define STEP_NAME(name) STEP_##name,
typedef enum { STEP_OPS(STEP_NAME) } StepOp;

static inline bool step_tests(StepOp op) {
    return op <= STEP_TEST_EQUAL || op == STEP_ASK_TEST || op == STEP_ABOUT_TEST;
}

typedef struct {
    uint32_t base, offset;
} ExprSource;

typedef struct Step Step;
struct Step {
    uint8_t op, type;
    uint16_t to; // a register, in bytes
    bool leaves[2];
    ExprSource a, b;
    const void *data;
    Cell (*ask)(Mind *mind, const Cell *args);
    const Step *next[2];
};

typedef struct {
    const Step *first;
    const Cell *constants;
} Program;

// The listing is in the checker's arena. With `noting`, it also notes the value of each term.
// Returns false after a report.
bool program_emit(Checker *checker, const Term *term, bool noting, Listing *out);
Program program_link(const Listing *listing, Arena *arena);
// `notes` is for a noting program, and has room for each of its clauses.
Cell program_run(const Program *program, Mind *mind, Note *notes);
ExprQuick program_quick(const Listing *listing);
