// A world's `script`, `expect`, `measures` and `test`, compiled. None of them is part of the
// simulation: soak/ plays and judges them from outside, as a client could.
#pragma once

#include "base/text.h"
#include "features/expect/condition.h"

typedef enum {
    EXPECT_COUNT,
    EXPECT_ALWAYS,
    EXPECT_NEVER,
    EXPECT_EVENTUALLY,
    EXPECT_RESPONSE, // `after` and `then`
    EXPECT_ORDER,
} ExpectationSort;

typedef struct {
    ExpectationSort sort;
    const Doc *doc, *rate;
    LIST(const Condition *) conditions; // one, but for a response and an order
    int32_t at_least, at_most;          // -1 if not given
    float within_s;                     // likewise
    bool once;
} Expectation;

typedef enum { MEASURE_VALUE, MEASURE_FIRST, MEASURE_WHILE, MEASURE_COUNT } MeasureSort;

typedef struct {
    const char *name;
    MeasureSort sort;
    const Condition *subject;
    const Condition *since, *until; // may be NULL
} Measure;

typedef struct {
    const Doc *doc, *args;
    const char *method;
    float time_s;
    int32_t client; // who made it, if it was recorded
    bool recorded, optional;
} ScriptCall;

typedef struct {
    LIST(ScriptCall) script; // in order of time
    LIST(Expectation) expectations;
    LIST(Measure) measures;
    bool expects;     // the world has an `expect`, even an empty one
    float seconds;    // of a run; 0 if the world does not say
    int32_t seeds;    // likewise
    const Doc *start; // names a session to start from; may be NULL

    // For finding slips.
    LIST(const Condition *) conditions;
    Doc *agent_names; // each one that an expression asks about, as text with its place
    const Doc *kinds; // as Loader has them
} Scenario;

const Scenario *scenario_of(const Defs *defs);
// The length of a run: its `test.seconds`, or else the fallback.
uint32_t scenario_ticks(const Defs *defs, uint32_t fallback);
// The kind of the agent that `spawn` or the script gives the name `name->typed`. NULL if there is
// none, once every other name has been offered.
const Kind *scenario_kind_of(const Defs *defs, const Scenario *scenario, Spelling *name);

// The queries that only conditions have.
extern const QueryDef assertion_queries[];
