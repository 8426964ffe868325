// What a kind's expressions and brains are compiled against: its blackboard, and the host's tables.
#pragma once

#include "mind/host.h"

typedef struct {
    const char *name;
    ValueType type;
    uint32_t offset; // in the row
    bool parameter;  // a tuning value: see FIELD_TUNING
    Where where;
    ValueRange range; // that its `min` and `max` keep it in
} Slot;

// A name that a brain works out from its own state, for expressions to read: `time_in_state`.
typedef struct {
    const char *name;
    ValueType type;
    Cell (*read)(const void *data, Mind *mind);
    const void *data;
    const char *words; // as a query's; may be NULL
} Reading;

typedef struct Scope Scope;
struct Scope {
    Arena *arena; // the definitions' own
    Names *names;
    Report *report;
    Layout *layout; // of the kind's row; brains add their state to it
    const char *kind;
    LIST(const Slot *) slots;
    const QueryDef *const *queries;
    size_t query_count;
    const ActionDef *const *actions;
    size_t action_count;
    // Checks a written-out symbol against the names of a sort ("gait", "aspect", "sense"), and
    // returns its proper spelling, or reports it. NULL accepts everything.
    const char *(*check_symbol)(Scope *scope, const char *sort, const char *text, Where where);
    void *context; // for check_symbol
    // The last of a name wins, even over a slot. Pop one to take it out of scope again.
    LIST(const Reading *) readings;
    struct Flows *flows;       // what scripts can put in each entry; see mind/expr/joins.h
    struct Mentions *mentions; // the world's, while it loads; may be NULL
    bool other_brains; // the kind has a tree or a planner, which says what the agent is doing
};

// Adds a blackboard entry, starting as `initial`. The name must be new.
const Slot *scope_declare(Scope *scope, const char *name, Value initial, bool parameter,
                          Where where);
// NULL if there is none. An exact match wins over one in another letter case.
const Slot *scope_slot(const Scope *scope, const char *name);
// Ignores letter case and underscores, so that GoTo is go_to.
const ActionDef *scope_action(const Scope *scope, const char *name);

// The same, but reports an unknown name, with the nearest right one.
const ActionDef *scope_need_action(Scope *scope, const char *name, Where where);
// Whether two names match as scope_action matches them.
bool scope_same_name(const char *a, const char *b);
// The name of a message that a brain waits for, which something should send.
Name scope_await(Scope *scope, const char *message, Where where);
void scope_add_reading(Scope *scope, Reading reading);

Cell slot_read(const Slot *slot, const uint8_t *row);
void slot_write(const Slot *slot, uint8_t *row, Cell value);
// What a value of that type starts as: false, 0 or none.
Value value_empty(ValueType type);
// "a number", "an agent" and so on, for messages.
const char *value_type_name(ValueType type);
// How a value of that type is stored in a row.
FieldType value_field(ValueType type);
