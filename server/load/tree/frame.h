// A subtree's view of the blackboard. An agent has only one, so each use of a subtree is bound by
// rewriting the names in its scripts: a port becomes what the caller gave for it, and an entry
// that the subtree declares becomes "SUBTREE__name". Other names are the kind's own.
#pragma once

#include "load/tree/files.h"
#include "mind/scope.h"

typedef struct {
    const char *name, *meaning;
} FrameName;

typedef struct Frame Frame;
struct Frame {
    Loader *loader;
    Scope *scope;
    Frame *outer; // NULL for the main tree
    const TreeElement *tree;
    const char *prefix; // unique among the uses of subtrees
    bool shares;        // `_autoremap`: what it does not map is its caller's
    LIST(FrameName) names;
};

// A script or an expression, in the kind's own names.
const char *frame_rewrite(Frame *frame, const char *code);
// What stands inside "{...}", or NULL if `value` is not of that form. "{=}" gives `port`.
const char *frame_pointer(Frame *frame, const char *port, const char *value);
// A port's value as an expression of that type: "{name}", a literal, or an expression as it is.
// With VALUE_NONE a literal's look decides: 3, true, "1;2" for a point, and else a symbol.
const char *frame_port(Frame *frame, const char *port, const char *value, ValueType type);
// Gives a new frame one of the ports that its caller set.
void frame_map(Frame *frame, const char *port, const char *value, Where where);
