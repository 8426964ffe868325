// Runs compiled expressions. An operand is a base and an offset, so that one step reads a register,
// the blackboard, a constant or the Mind alike. Rare steps are kept out of line, to keep the frame
// small.
#include "mind/expr.h"

#include "mind/expr/program.h"
#include "mind/expr/run_join.h"

#include <float.h>

typedef const uint8_t *const Bases[1 << BASE_BITS];

static inline const uint8_t *place(Bases bases, ExprSource source) {
    return bases[source.base] + source.offset;
}

static inline float number_at(Bases bases, ExprSource source) {
    float number;
    memcpy(&number, place(bases, source), sizeof number);
    return number;
}

static inline uint32_t word_at(Bases bases, ExprSource source) {
    uint32_t word;
    memcpy(&word, place(bases, source), sizeof word);
    return word;
}

static inline Value value_at(Bases bases, const Step *step) {
    return (Value){step->type, cell_load(step->type, place(bases, step->a))};
}

// As in BehaviorTree.CPP, numbers within a float's precision of 1 are equal.
static inline bool same_number(float a, float b) {
    return fabsf(a - b) <= FLT_EPSILON;
}

// Floats hold tenths only roughly, and the errors add up: twenty times 0.1 would pass 2. So a
// result that is within its rounding error of a decimal of six figures becomes that decimal, as it
// would seem to be in BehaviorTree.CPP's doubles. `size` is what that error is in proportion to.
static inline float as_decimal(double result, float size) {
    const double whole_beyond = 0x1.8p52; // adding this rounds to a whole number
    if (!(size < 1e5f))
        return value_finite((float)result);
    double scale = size < 100 ? 1e4 : size < 1e3f ? 1e3 : size < 1e4f ? 100 : 10;
    double scaled = result * scale, whole = scaled + whole_beyond - whole_beyond;
    return (float)(fabs(scaled - whole) <= size * scale * (FLT_EPSILON / 2) && whole != 0
                       ? whole / scale
                       : result);
}

static inline float sum(float a, float b) {
    return as_decimal((double)a + b, fabsf(a) + fabsf(b));
}

static inline float product(double result) {
    return as_decimal(result, 2 * fabsf((float)result));
}

static __attribute__((noinline)) bool equal(ValueType type, const uint8_t *left,
                                            const uint8_t *right) {
    Cell a = cell_load(type, left), b = cell_load(type, right);
    if (type == VALUE_NUMBER)
        return same_number(a.number, b.number);
    if (type == VALUE_POINT)
        return same_number(a.point.x, b.point.x) && same_number(a.point.y, b.point.y) &&
               same_number(a.point.z, b.point.z);
    return a.symbol == b.symbol;
}

#define A number_at(bases, step->a)
#define B number_at(bases, step->b)
#define TO ((Cell *)((char *)registers + step->to))
#define LABEL(name) &&name, // NOLINT(bugprone-macro-parentheses): a label takes none
// Each step jumps to the next for itself, which CPUs predict better than one shared switch.
#define GO(to) \
    do { \
        step = (to); \
        goto *labels[step->op]; \
    } while (0)
#define GO_ON GO(step->next[0])
#define DECIDE(condition) \
    do { \
        bool outcome = (condition); \
        TO->truth = step->leaves[outcome]; \
        GO(step->next[outcome]); \
    } while (0)
// gcc joins several returns of a union in memory, and stalls on reading it back whole.
#define RETURN(cell) \
    do { \
        low = (cell).words[0]; \
        high = (cell).words[1]; \
        goto done; \
    } while (0)

Cell program_run(const Program *program, Mind *mind, Note *notes) {
    static const void *const labels[] = {STEP_OPS(LABEL)};
    Cell registers[PROGRAM_REGISTERS + 1];
    Bases bases = {(const uint8_t *)registers, mind->row, (const uint8_t *)program->constants,
                   (const uint8_t *)mind};
    const Step *step;
    uint64_t low, high;
    GO(program->first);
TEST_BOOL:
    DECIDE(*place(bases, step->a));
TEST_WORD:
    DECIDE(word_at(bases, step->a));
TEST:
    DECIDE(value_holds(value_at(bases, step)));
TEST_LESS:
    DECIDE(A < B);
TEST_SAME_WORD:
    DECIDE(word_at(bases, step->a) == word_at(bases, step->b));
TEST_EQUAL:
    DECIDE(equal(step->type, place(bases, step->a), place(bases, step->b)));
ABOUT:
    TO->agent = word_at(bases, step->a);
ASK:
    cell_store(VALUE_POINT, TO, step->ask(mind, TO));
    GO_ON;
ABOUT_NUMBER:
    TO->agent = word_at(bases, step->a);
ASK_NUMBER:
    TO->number = value_finite(maths_from_bits((uint32_t)step->ask(mind, TO).words[0]));
    GO_ON;
ABOUT_TEST:
    TO->agent = word_at(bases, step->a);
ASK_TEST:
    DECIDE(step->ask(mind, TO).words[0] & 1);
RETURN_BOOL:
    RETURN(cell_load(VALUE_BOOL, place(bases, step->a)));
RETURN_WORD:
    RETURN(cell_symbol(word_at(bases, step->a)));
RETURN_POINT:
    RETURN(cell_load(VALUE_POINT, place(bases, step->a)));
MOVE_WORD:
    TO->symbol = word_at(bases, step->a);
    GO_ON;
MOVE_POINT:
    cell_store(VALUE_POINT, TO, cell_load(VALUE_POINT, place(bases, step->a)));
    GO_ON;
STORE:
    cell_store(step->type, mind->row + step->b.offset,
               cell_load(step->type, place(bases, step->a)));
    GO_ON;
ADD:
    TO->number = sum(A, B);
    GO_ON;
SUBTRACT:
    TO->number = sum(A, -B);
    GO_ON;
MULTIPLY:
    TO->number = product((double)A * B);
    GO_ON;
DIVIDE:
    TO->number = product((double)A / B);
    GO_ON;
READ:
    cell_store(VALUE_POINT, TO,
               ((const Reading *)step->data)->read(((const Reading *)step->data)->data, mind));
    GO_ON;
JOIN:
    if (!join_run(step->data, mind, TO))
        RETURN(((const Join *)step->data)->nothing);
    GO_ON;
NOTE:
    notes[((const Clause *)step->data)->index] = (Note){true, value_at(bases, step).as};
    GO_ON;
done:
    return (Cell){.words = {low, high}};
}
