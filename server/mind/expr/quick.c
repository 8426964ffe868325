// Recognises the programs that are one test of the blackboard.
#include "mind/expr/program.h"

static unsigned base_of(Operand operand) {
    return operand & ((1u << BASE_BITS) - 1);
}

static Cell constant_of(const Listing *listing, Operand operand) {
    return listing->constants[(operand >> BASE_BITS) / sizeof(Cell)];
}

static bool is_word(const Instruction *step) {
    return step->type == VALUE_SYMBOL || step->type == VALUE_AGENT;
}

static ExprQuick comparison(const Listing *listing, const Instruction *step) {
    bool flipped = base_of(step->a) == BASE_CONSTANTS;
    Operand slot = flipped ? step->b : step->a, other = flipped ? step->a : step->b;
    ExprQuick quick = {.expect = step->expect, .offset = slot >> BASE_BITS};
    if (base_of(slot) != BASE_ROW)
        return quick;
    if (base_of(other) == BASE_ROW && step->op == OP_LESS) {
        quick.type = QUICK_SLOTS;
        quick.other = other >> BASE_BITS;
    } else if (base_of(other) == BASE_CONSTANTS && (step->op == OP_LESS || is_word(step))) {
        quick.type = step->op == OP_EQUAL ? QUICK_SET : flipped ? QUICK_ABOVE : QUICK_BELOW;
        quick.word = constant_of(listing, other).symbol;
    }
    return quick;
}

static ExprQuick first_test(const Listing *listing) {
    const Instruction *step = listing->code;
    if (step->op == OP_LESS || step->op == OP_EQUAL)
        return comparison(listing, step);
    ExprQuick quick = {.offset = step->a >> BASE_BITS};
    if (base_of(step->a) != BASE_ROW)
        return quick;
    if (step->op == OP_NOT || (step->op == OP_RETURN && step->type == VALUE_BOOL)) {
        quick.type = QUICK_FLAG;
        quick.expect = step->op == OP_RETURN;
    } else if ((step->op == OP_TRUTH || step->op == OP_RETURN) && is_word(step)) {
        quick.type = QUICK_SET;
    }
    return quick;
}

ExprQuick program_quick(const Listing *listing) {
    ExprQuick quick = first_test(listing);
    if (!quick.type || listing->code->op == OP_RETURN)
        return quick;
    const Operand result = BASE_REGISTERS;
    const Instruction *step = listing->code + 1;
    for (; step->op == OP_NOT && step->a == result; step++)
        quick.expect = !quick.expect;
    return step->op == OP_RETURN && step->a == result ? quick : (ExprQuick){0};
}
