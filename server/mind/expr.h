// The one expression language: BehaviorTree.CPP's script syntax, with `and`, `or`, `not`, `none`,
// dotted names, calls and [x, y] points. It is type-checked on load and runs as bytecode.
#pragma once

#include "mind/scope.h"

typedef struct Expr Expr;

// Each reports to the scope and returns NULL on a mistake. `where` is the text's first character.
// `wanted` may be VALUE_NONE for any type; anything converts to a bool.
const Expr *expr_compile(Scope *scope, const char *text, Where where, ValueType wanted);
// From a YAML value: a number, a bool, [x, y], or text as above.
const Expr *expr_compile_doc(Scope *scope, const Doc *doc, ValueType wanted);
// As a parameter takes it: `symbols` is as in ParamDef, and an agent given for a point stays one.
const Expr *expr_compile_argument(Scope *scope, const Doc *doc, ValueType wanted,
                                  const char *symbols);
// Statements joined by `;`, which may assign; `:=` declares a blackboard entry if it is new.
const Expr *expr_compile_script(Scope *scope, const char *text, Where where);
// A script that is run only for what it sets. A statement that sets nothing gets a warning.
const Expr *expr_compile_effects(Scope *scope, const char *text, Where where);
// Syntax alone, as for a script.
bool expr_check_syntax(const char *text, Where where, Error *error);

ValueType expr_type(const Expr *expr);
const char *expr_text(const Expr *expr);
Where expr_where(const Expr *expr);
// Whether it draws on the agent's stream, so that to skip or repeat it is not harmless.
bool expr_is_random(const Expr *expr);
// Whether it reads nothing, and then its value.
bool expr_constant(const Expr *expr, Cell *value);

// Whether a condition begins `ABOUT.QUERY(word)`, and fails at once if that does; and the word.
bool expr_begins_by_asking(const Expr *expr, const char *about, const char *query, Name *word);
// Whether such a condition holds, given that its beginning does.
bool expr_rest_holds(const Expr *expr, Mind *mind);

Cell expr_run(const Expr *expr, Mind *mind);
// Runs a script for what it sets. False if a join stopped it before its end.
bool expr_perform(const Expr *script, Mind *mind);
// Runs it as a condition, whatever its type. A script's value is its last statement's.
bool expr_holds(const Expr *expr, Mind *mind);
// Runs it exactly as expr_run does, and also words the values that it read:
// "hunger is 0.72, prey.distance is 14.1".
Cell expr_run_explained(const Expr *expr, Mind *mind, Arena *arena, const char **values);
// A value as people read it: 0.72, sentry 12, [3.5, 4], none.
const char *value_words(Value value, Mind *mind, Arena *arena);

// The functions that every scope has; ended by a NULL name. A host's query of the same name and
// arguments comes first.
extern const QueryDef expr_functions[];

// A condition that is one test of the blackboard, in a form that a brain can keep beside its rule
// and run with no call. The test holds if its comparison comes out as `expect`.
typedef enum {
    QUICK_NONE,  // it is more than that: use expr_holds
    QUICK_FLAG,  // the bool at `offset`
    QUICK_SET,   // the symbol or agent there == word
    QUICK_BELOW, // the number there < number
    QUICK_ABOVE, // the number there > number
    QUICK_SLOTS, // the number there < the one at offset `other`
} ExprQuickType;

typedef struct {
    uint8_t type;
    bool expect;
    uint32_t offset;
    union {
        float number;
        uint32_t word, other;
    };
} ExprQuick;

ExprQuick expr_quick(const Expr *expr);

static inline bool expr_quick_holds(ExprQuick quick, const uint8_t *row) {
    if (quick.type == QUICK_FLAG)
        return row[quick.offset] == quick.expect;
    Cell cell = cell_load(VALUE_NUMBER, row + quick.offset);
    if (quick.type == QUICK_SET)
        return (cell.symbol == quick.word) == quick.expect;
    if (quick.type == QUICK_ABOVE)
        return (cell.number > quick.number) == quick.expect;
    float limit = quick.type == QUICK_BELOW ? quick.number
                                            : cell_load(VALUE_NUMBER, row + quick.other).number;
    return (cell.number < limit) == quick.expect;
}
