// A think, explained. While `mind->trace` is set, brains append lines to it in a designer's words:
// {text, depth, verdict, file, line}. Tracing must change nothing, random draws included.
#pragma once

#include "mind/gist.h"

typedef enum {
    TRACE_NOTE,
    TRACE_HELD,     // a condition was true, a node succeeded
    TRACE_FAILED,   // a condition was false, a node failed
    TRACE_CHOSEN,   // what the agent went on to do
    TRACE_REJECTED, // an option that it turned down
} TraceVerdict;

// Does nothing unless tracing, though its arguments are still evaluated.
void trace_line(Mind *mind, int depth, TraceVerdict verdict, Where rule, const char *format, ...)
    PRINTF_LIKE(5, 6);
// Runs a condition and, if tracing, adds "LABEL: TEXT (VALUES)" as held or failed, and adds to
// `grounds`, which may be NULL, what decided it.
bool trace_grounded(Mind *mind, int depth, const char *label, const Expr *condition,
                    Grounds *grounds);

static inline bool trace_condition(Mind *mind, int depth, const char *label,
                                   const Expr *condition) {
    return mind->trace ? trace_grounded(mind, depth, label, condition, NULL)
                       : expr_holds(condition, mind);
}
