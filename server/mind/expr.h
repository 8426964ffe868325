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
// Syntax alone, as for a script.
bool expr_check_syntax(const char *text, Where where, Error *error);

ValueType expr_type(const Expr *expr);
const char *expr_text(const Expr *expr);
Where expr_where(const Expr *expr);
// Whether it reads nothing, and then its value.
bool expr_constant(const Expr *expr, Cell *value);

Cell expr_run(const Expr *expr, Mind *mind);
// Runs it as a condition, whatever its type. A script's value is its last statement's.
bool expr_holds(const Expr *expr, Mind *mind);
// Runs it exactly as expr_run does, and also words the values that it read:
// "hunger is 0.72, prey.distance is 14.1".
Cell expr_run_explained(const Expr *expr, Mind *mind, Arena *arena, const char **values);
// A value as people read it: 0.72, wolf 12, [3.5, 4], none.
const char *value_words(Value value, Mind *mind, Arena *arena);

// The functions that every scope has; ended by a NULL name. A host's query of the same name and
// arguments comes first.
extern const QueryDef expr_functions[];
