// Instructions into steps. Each step is made for its type, and a test goes straight to where the
// branches and negations after it would lead.
#include "mind/expr/program.h"

enum { SPARE_REGISTER = PROGRAM_REGISTERS };

static StepOp by_type(ValueType type, StepOp for_bool, StepOp for_point, StepOp for_word) {
    return type == VALUE_BOOL ? for_bool : type == VALUE_POINT ? for_point : for_word;
}

static StepOp ask_op(ValueType type, bool about) {
    StepOp op = type == VALUE_BOOL     ? STEP_ASK_TEST
                : type == VALUE_NUMBER ? STEP_ASK_NUMBER
                                       : STEP_ASK;
    return about ? op + (STEP_ABOUT - STEP_ASK) : op;
}

static StepOp step_op(const Instruction *instruction) {
    ValueType type = instruction->type;
    bool word = type == VALUE_SYMBOL || type == VALUE_AGENT;
    switch ((Op)instruction->op) {
    case OP_RETURN: return by_type(type, STEP_RETURN_BOOL, STEP_RETURN_POINT, STEP_RETURN_WORD);
    case OP_MOVE: return by_type(type, STEP_TEST_BOOL, STEP_MOVE_POINT, STEP_MOVE_WORD);
    case OP_STORE: return STEP_STORE;
    case OP_JUMP: // nothing leads to it
    case OP_BRANCH:
    case OP_NOT: return STEP_TEST_BOOL;
    case OP_ADD: return STEP_ADD;
    case OP_SUBTRACT: return STEP_SUBTRACT;
    case OP_MULTIPLY: return STEP_MULTIPLY;
    case OP_DIVIDE: return STEP_DIVIDE;
    case OP_TRUTH: return word ? STEP_TEST_WORD : STEP_TEST;
    case OP_LESS: return STEP_TEST_LESS;
    case OP_EQUAL: return word ? STEP_TEST_SAME_WORD : STEP_TEST_EQUAL;
    case OP_ASK: return ask_op(type, false);
    case OP_ASK_ABOUT: return ask_op(type, true);
    case OP_READ: return STEP_READ;
    case OP_JOIN: return STEP_JOIN;
    default: return STEP_NOTE;
    }
}

static size_t past_jumps(const Instruction *code, size_t at) {
    while (code[at].op == OP_JUMP)
        at = code[at].b;
    return at;
}

// Follows the code from `at` for as long as all that it does is known from a register's truth.
static size_t follow(const Instruction *code, size_t at, unsigned index, bool *truth) {
    Operand own = (Operand)(index * sizeof(Cell)) << BASE_BITS | BASE_REGISTERS;
    for (;;) {
        const Instruction *next = &code[at = past_jumps(code, at)];
        if (next->op == OP_BRANCH && next->a == own) {
            at = *truth == next->expect ? next->b : at + 1;
        } else if (next->op == OP_NOT && next->a == own && next->to == index) {
            *truth = !*truth;
            at++;
        } else {
            return at;
        }
    }
}

static void link_test(const Instruction *code, size_t at, Step *steps) {
    const Instruction *own = &code[at];
    bool negates =
        own->op == OP_NOT || ((own->op == OP_LESS || own->op == OP_EQUAL) && !own->expect);
    for (int outcome = 0; outcome < 2; outcome++) {
        bool truth = outcome != negates;
        size_t next = own->op == OP_BRANCH
                          ? past_jumps(code, truth == own->expect ? own->b : at + 1)
                          : follow(code, at + 1, own->to, &truth);
        steps[at].next[outcome] = &steps[next];
        steps[at].leaves[outcome] = truth;
    }
}

static ExprSource source_of(Operand operand) {
    return (ExprSource){operand & ((1u << BASE_BITS) - 1), operand >> BASE_BITS};
}

Program program_link(const Listing *listing, Arena *arena) {
    Step *steps = ARENA_NEW(arena, Step, listing->count);
    for (size_t at = 0; at < listing->count; at++) {
        const Instruction *own = &listing->code[at];
        Step *step = &steps[at];
        *step = (Step){
            .op = (uint8_t)step_op(own),
            .type = own->type,
            .to = (uint16_t)(sizeof(Cell) * (own->op == OP_BRANCH ? SPARE_REGISTER : own->to)),
            .a = source_of(own->a),
            .b = source_of(own->b),
            .data = own->data,
            .ask = own->ask};
        if (step_tests(step->op))
            link_test(listing->code, at, steps);
        else if (own->op != OP_RETURN)
            step->next[0] = &steps[past_jumps(listing->code, at + 1)];
    }
    return (Program){steps,
                     arena_copy(arena, listing->constants, listing->constant_count * sizeof(Cell))};
}
