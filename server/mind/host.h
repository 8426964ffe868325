// How a brain reaches the world: a table of queries to ask, a table of actions to start, and a
// Mind that stands for one agent while it thinks. The simulation fills these; tests fill their own.
#pragma once

#include "base/doc.h"
#include "base/random.h"
#include "mind/value.h"

enum { MIND_MAX_PARAMS = 8, MIND_MAX_QUERY_ARGS = 4 };

typedef struct Mind Mind;

typedef enum { STATUS_RUNNING, STATUS_SUCCESS, STATUS_FAILURE } Status;

// Stands for one run of an action that lasts. 0 is none.
typedef uint32_t Ticket;

// A step is about as much work as expanding one node in a search for a path.
enum { EFFORT_SIGHT = 4, EFFORT_PATH = 64 };

// A name that expressions can read or call. `a.b` and `a.b(c)` mean `b(a)` and `b(a, c)` unless
// the dotted name is itself a query or a blackboard entry. Queries may share a name if their
// arguments differ. Where a point is wanted and an agent given, the query `at(agent)` converts it.
typedef struct {
    const char *name;
    ValueType result;
    ValueType args[MIND_MAX_QUERY_ARGS]; // ended by VALUE_NONE
    Cell (*ask)(Mind *mind, const Cell *args);
    const char *doc;
    const char *arg_names; // for the reference: "low, high"
    bool random;           // draws on the agent's stream, so asking twice is not harmless
    // If set, each symbol written out as an argument must be a name of this sort: see Scope.
    const char *symbols;
    // If not 0, there is no `ask`: the answer lies this many bytes on from the start of the Mind.
    uint32_t field;
    // How `why` says its answer: "it sees $1|it does not see $1". mind/grounds.h has the forms.
    const char *words;
    uint32_t effort;         // about how many steps it takes, if it is dear: an EFFORT_
    ValueRange range, takes; // of its answer and its arguments, for `check` to hold constants to
} QueryDef;

typedef struct {
    const char *name;
    // A bare word given for a symbol is that symbol, unless a blackboard entry has the name.
    // A point parameter also takes an agent, and then receives a VALUE_AGENT, to follow.
    ValueType type;
    const char *fallback; // an expression; NULL if required; "" to arrive as VALUE_NONE
    const char *doc;
    const char *symbols; // as in QueryDef
} ParamDef;

typedef struct {
    const char *name;
    const char *doc;
    ParamDef params[MIND_MAX_PARAMS]; // ended by a NULL name; the first may be given without it
    bool lasts;                       // takes the body and may run on; otherwise it ends at once
    const void *behaviour;            // the host's own
} ActionDef;

// A lasting action takes an agent's legs, its hands or both, and fails whichever had them before.
typedef struct {
    // `args` has one value for each parameter. Sets `ticket` if it returns STATUS_RUNNING.
    Status (*start)(Mind *mind, const ActionDef *action, const Value *args, Ticket *ticket);
    // The host advances an action every tick, and wakes the brain when it ends.
    Status (*poll)(Mind *mind, Ticket ticket);
    // Harmless if the action has ended.
    void (*halt)(Mind *mind, Ticket ticket);
    // Why the last action failed, in a few words; "" if unknown.
    const char *(*failure)(Mind *mind);
    // Adds an event about this agent, and returns its map for the caller to add fields to.
    Doc *(*emit)(Mind *mind, const char *type);
    // Records what the agent is now doing, why, and the rule's "file:line". Call it on a change.
    void (*decide)(Mind *mind, Name doing, Name reason, Name rule);
    // An agent as people know it: its name, or "sentry 12".
    const char *(*label)(Mind *mind, Handle agent, Arena *arena);
} MindHost;

struct Mind {
    const MindHost *host;
    const Names *names;
    uint8_t *row; // this agent's state, as its kind's Layout describes: blackboard and brains
    Random *random;
    Tick now;
    float rate_hz; // ticks a second
    float now_s;
    Doc *trace;          // NULL unless this agent is being explained: see trace.h
    struct Gists *gists; // counts only while `trace` is set, and may be NULL: see gist.h
    // Expressions are being run only to show or check them, so no query may keep what it works out.
    bool rehearsing;
    // The expression that is running says to whom an action is done, and so decides nothing.
    bool addressing;
    // An expression has been cut short by a join (expr/run_join.h). Clear it before it matters.
    bool stopped;
    // The host's own, while it runs the expressions of a spot; otherwise NULL.
    struct SpotJudgement *judging;
    struct PathMemo *memo;
};

static inline Status mind_poll(Mind *mind, Ticket ticket) {
    mind->stopped = false;
    return mind->host->poll(mind, ticket);
}

// Why the action that has just been started or polled failed.
static inline const char *mind_failure(Mind *mind) {
    return mind->stopped ? "a join gives a text that the world lacks" : mind->host->failure(mind);
}
