#include "mind/trace.h"

#include <stdarg.h>
#include <stdio.h>

void trace_line(Mind *mind, int depth, TraceVerdict verdict, Where rule, const char *format, ...) {
    static const char *const verdicts[] = {"note", "held", "failed", "chosen", "rejected"};
    if (!mind->trace)
        return;
    va_list args, again;
    va_start(args, format);
    va_copy(again, args);
    size_t size = (size_t)vsnprintf(NULL, 0, format, args) + 1;
    char *text = arena_alloc(mind->trace->arena, size);
    vsnprintf(text, size, format, again);
    va_end(again);
    va_end(args);

    Doc *line = doc_add_map(mind->trace, NULL);
    doc_add_text(line, "text", text);
    doc_add_int(line, "depth", depth);
    doc_add_text(line, "verdict", verdicts[verdict]);
    if (rule.file) {
        doc_add_text(line, "file", rule.file);
        doc_add_int(line, "line", rule.line);
    }
}

bool trace_grounded(Mind *mind, int depth, const char *label, const Expr *condition,
                    Grounds *grounds) {
    if (!mind->trace)
        return expr_holds(condition, mind);
    const char *values;
    Cell value = grounds_run(grounds, condition, mind, &values);
    bool held = value_holds((Value){expr_type(condition), value});
    trace_line(mind, depth, held ? TRACE_HELD : TRACE_FAILED, expr_where(condition),
               *values ? "%s: %s (%s)" : "%s: %s", label, expr_text(condition), values);
    return held;
}
