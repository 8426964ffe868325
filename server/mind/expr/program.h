// The last step of compiling an expression: terms into three-address bytecode, and running it.
// An operand names a register, a blackboard entry, a constant or a field of the Mind alike, so
// `hunger > limit` is one instruction.
#pragma once

#include "mind/expr.h"
#include "mind/expr/term.h"

enum { PROGRAM_REGISTERS = 64, PROGRAM_MAX_JOINED_BYTES = 256 };

// A base in the low two bits, and a byte offset from it above them.
typedef uint32_t Operand;
enum { BASE_REGISTERS, BASE_ROW, BASE_CONSTANTS, BASE_MIND, BASE_BITS = 2 };

typedef enum {
    OP_RETURN, // a
    OP_MOVE,   // a, of `type`
    OP_STORE,  // a, of `type`, to offset b of the row
    OP_JUMP,   // to instruction b
    OP_BRANCH, // the same if a is `expect`
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_NOT,
    OP_TRUTH,      // of a, of `type`
    OP_LESS,       // whether (a < b) is `expect`
    OP_EQUAL,      // likewise, of `type`
    OP_ASK,        // calls `ask`, with arguments from register `to` on
    OP_ASK_NUMBER, // the same, and keeps the answer finite
    OP_ASK_ABOUT,  // OP_ASK, once the agent a has been moved to the first argument
    OP_READ,       // the Reading in `data`
    OP_JOIN,       // `a` registers from `to` on, whose types are the bytes of `data`
    OP_NOTE,       // tells an explanation that the text in `data` is a, of `type`
} Op;

typedef struct {
    uint8_t op, to, type;
    bool expect;
    Operand a;
    union {
        Operand b;
        const void *data;
        Cell (*ask)(Mind *mind, const Cell *args);
    };
} Instruction;

typedef struct {
    const Instruction *code;
    const Cell *constants;
} Program;

// What an explained run has read so far.
typedef struct {
    Arena *arena;
    LIST(const char *) readings;
} Notes;

// With `noting`, the program also notes each value that it reads. Returns false after a report.
bool program_emit(Checker *checker, const Term *term, bool noting, Program *out);
// `notes` is for a noting program.
Cell program_run(const Program *program, Mind *mind, Notes *notes);
ExprQuick program_quick(const Program *program);
// Writes symbols and numbers side by side.
void program_join(const Names *names, const Cell *cells, const uint8_t *types, size_t count,
                  char text[PROGRAM_MAX_JOINED_BYTES]);
