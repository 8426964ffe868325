// A world for one brain to think in, with no simulation behind it. A test compiles against
// `scope`, calls fake_begin, thinks with `mind`, and reads what happened from fake_log.
//
// Actions: note(word) and fail end at once. walk(word), wait(seconds) and go_to(to, gait) last,
// until fake_finish or, for wait, the clock. bump lasts but fails as it starts.
// Queries: health, random, count (1, 2, 3...), at(agent), distance(point), visible(agent),
// is(agent, aspect) and message.level. Agent N stands at [N, 0], and is visible if N is odd.
#pragma once

#include "mind/scope.h"

enum { FAKE_RATE_HZ = 10 };

typedef struct {
    Mind mind; // first, so that the host can find the rest
    Scope scope;
    Arena arena;
    Layout layout;
    Report report;
    float health, message_level;
    int count;
    Doc *events;
    Name doing, reason, rule;
    Value args[MIND_MAX_PARAMS]; // of the last action started
    Ticket ticket;               // of the last lasting action, which has this status
    Status status;
    Tick ends_at;
    const char *running;
    Bytes log;
} Fake;

Fake *fake_new(void);
void fake_free(Fake *fake);
const Slot *fake_declare(Fake *fake, const char *name, ValueType type);
// Gives the mind a fresh row. Call it after compiling, when the layout is whole.
void fake_begin(Fake *fake);
void fake_set(Fake *fake, const char *name, Cell value);
Cell fake_get(Fake *fake, const char *name);
// Ends the lasting action.
void fake_finish(Fake *fake, Status status);
// What happened since the last call: each note as its word, each start as "+word", and each halt
// of a running action as "-word". Without a word, an action goes by its name.
const char *fake_log(Fake *fake);
// Every error and warning since the last call, one on a line.
const char *fake_report(Fake *fake);
// Reads YAML as the file "test.yaml".
const Doc *fake_yaml(Fake *fake, const char *text);
// Starts a trace, and then gives its lines as "VERDICT: TEXT", one on a line.
void fake_trace_start(Fake *fake);
const char *fake_trace_end(Fake *fake);
