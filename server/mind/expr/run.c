#include "mind/expr.h"

#include "mind/expr/program.h"

#include <float.h>
#include <stdio.h>

typedef const uint8_t *const Bases[4];

static inline const uint8_t *place(Bases bases, Operand operand) {
    return bases[operand & ((1u << BASE_BITS) - 1)] + (operand >> BASE_BITS);
}

static inline float number_at(Bases bases, Operand operand) {
    float number;
    memcpy(&number, place(bases, operand), sizeof number);
    return number;
}

static inline Cell cell_at(Bases bases, const Instruction *step) {
    return cell_load(step->type, place(bases, step->a));
}

static inline Value value_at(Bases bases, const Instruction *step) {
    return (Value){step->type, cell_at(bases, step)};
}

// As in BehaviorTree.CPP, numbers within a float's precision of 1 are equal.
static inline bool same_number(float a, float b) {
    return fabsf(a - b) <= FLT_EPSILON;
}

static inline bool equal(ValueType type, const uint8_t *left, const uint8_t *right) {
    Cell a = cell_load(type, left), b = cell_load(type, right);
    if (type == VALUE_NUMBER)
        return same_number(a.number, b.number);
    if (type == VALUE_POINT)
        return same_number(a.point.x, b.point.x) && same_number(a.point.y, b.point.y) &&
               same_number(a.point.z, b.point.z);
    return a.symbol == b.symbol;
}

static inline void ask(const Instruction *step, Mind *mind, Cell *to) {
    cell_store(VALUE_POINT, to, step->ask(mind, to));
}

void program_join(const Names *names, const Cell *cells, const uint8_t *types, size_t count,
                  char text[PROGRAM_MAX_JOINED_BYTES]) {
    size_t size = 0;
    *text = '\0';
    for (size_t i = 0; i < count; i++) {
        size_t room = PROGRAM_MAX_JOINED_BYTES - size;
        size +=
            (size_t)(types[i] == VALUE_NUMBER
                         ? snprintf(text + size, room, "%.7g", cells[i].number)
                         : snprintf(text + size, room, "%s", names_text(names, cells[i].symbol)));
        if (size >= PROGRAM_MAX_JOINED_BYTES) {
            *text = '\0';
            return;
        }
    }
}

static __attribute__((noinline)) Name join(const Instruction *step, Mind *mind, const Cell *cells) {
    char text[PROGRAM_MAX_JOINED_BYTES];
    program_join(mind->names, cells, step->data, step->a, text);
    return names_find(mind->names, text);
}

static __attribute__((noinline)) void note(Notes *notes, Mind *mind, const char *text,
                                           Value value) {
    const char *reading =
        arena_printf(notes->arena, "%s is %s", text, value_words(value, mind, notes->arena));
    for (size_t i = 0; i < notes->readings.count; i++)
        if (strcmp(notes->readings.items[i], reading) == 0)
            return;
    LIST_PUSH_IN(notes->arena, notes->readings, reading);
}

Cell program_run(const Program *program, Mind *mind, Notes *notes) {
    Cell registers[PROGRAM_REGISTERS];
    Bases bases = {(const uint8_t *)registers, mind->row, (const uint8_t *)program->constants,
                   (const uint8_t *)mind};
    for (const Instruction *next = program->code;;) {
        const Instruction *step = next++;
        Cell *to = &registers[step->to];
#define A number_at(bases, step->a)
#define B number_at(bases, step->b)
        switch ((Op)step->op) {
        case OP_RETURN: return cell_at(bases, step);
        case OP_MOVE: cell_store(step->type, to, cell_at(bases, step)); break;
        case OP_STORE: cell_store(step->type, mind->row + step->b, cell_at(bases, step)); break;
        case OP_JUMP: next = program->code + step->b; break;
        case OP_BRANCH:
            if (*place(bases, step->a) == step->expect)
                next = program->code + step->b;
            break;
        case OP_ADD: to->number = value_finite(A + B); break;
        case OP_SUBTRACT: to->number = value_finite(A - B); break;
        case OP_MULTIPLY: to->number = value_finite(A * B); break;
        case OP_DIVIDE: to->number = value_finite(A / B); break;
        case OP_NOT: to->truth = !*place(bases, step->a); break;
        case OP_TRUTH: to->truth = value_holds(value_at(bases, step)); break;
        case OP_LESS: to->truth = (A < B) == step->expect; break;
        case OP_EQUAL:
            to->truth =
                equal(step->type, place(bases, step->a), place(bases, step->b)) == step->expect;
            break;
        case OP_ASK: ask(step, mind, to); break;
        case OP_ASK_NUMBER:
            ask(step, mind, to);
            if (!(fabsf(to->number) <= VALUE_LARGEST))
                to->number = value_finite(to->number);
            break;
        case OP_ASK_ABOUT:
            memcpy(&to->agent, place(bases, step->a), sizeof to->agent);
            ask(step, mind, to);
            break;
        case OP_READ: {
            const Reading *reading = step->data;
            cell_store(VALUE_POINT, to, reading->read(reading->data, mind));
            break;
        }
        case OP_JOIN: to->symbol = join(step, mind, to); break;
        case OP_NOTE: note(notes, mind, step->data, value_at(bases, step)); break;
        }
#undef A
#undef B
    }
}
