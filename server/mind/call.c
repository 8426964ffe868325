#include "mind/call.h"

#include "base/text.h"

struct Call {
    const ActionDef *action; // NULL for a script
    const Expr *script;
    size_t count;
    const char *text;
    Where where;
    const Expr *args[]; // NULL arrives as VALUE_NONE
};

static size_t param_count(const ActionDef *action) {
    size_t count = 0;
    while (count < MIND_MAX_PARAMS && action->params[count].name)
        count++;
    return count;
}

static void report_unknown(Scope *scope, const ActionDef *action, const Doc *arg) {
    Spelling spelling = {.typed = arg->key};
    const char *names = "";
    for (size_t i = 0; i < param_count(action); i++) {
        spelling_offer(&spelling, action->params[i].name);
        names = arena_printf(scope->arena, "%s%s%s", names, i ? ", " : "; it has ",
                             action->params[i].name);
    }
    const char *hint = spelling_hint(&spelling);
    report_error(scope->report, arg->key_where.line ? arg->key_where : arg->where,
                 "'%s' has no parameter '%s'%s", action->name, arg->key, *hint ? hint : names);
}

// Sorts a map's entries by parameter. Anything but a map is the first parameter's value.
static void match(Scope *scope, const ActionDef *action, const Doc *args, const Doc **given) {
    size_t count = param_count(action);
    if (!args || args->type == DOC_NIL)
        return;
    if (args->type != DOC_MAP) {
        if (count == 0)
            report_error(scope->report, args->where, "'%s' takes no parameters", action->name);
        given[0] = args;
        return;
    }
    DOC_EACH(arg, args) {
        size_t i = 0;
        while (i < count && !scope_same_name(action->params[i].name, arg->key))
            i++;
        if (i == count)
            report_unknown(scope, action, arg);
        else if (given[i])
            report_error(scope->report, arg->where, "'%s' is given twice", action->params[i].name);
        else if (arg->type != DOC_NIL)
            given[i] = arg;
    }
}

static const Expr *compile_fallback(Scope *scope, const Call *call, const ParamDef *param) {
    if (!param->fallback) {
        report_error(scope->report, call->where, "'%s' needs '%s', which is %s", call->action->name,
                     param->name, value_type_name(param->type));
        return NULL;
    }
    if (!*param->fallback)
        return NULL;
    Doc text = {.type = DOC_TEXT, .text = param->fallback, .where = call->where};
    return expr_compile_argument(scope, &text, param->type, param->symbols);
}

static const char *describe(Scope *scope, const Call *call, const Doc *const *given) {
    const char *pieces[4 * MIND_MAX_PARAMS + 2] = {call->action->name};
    size_t count = 1, size = 1;
    for (size_t i = 0; i < call->count; i++) {
        if (!given[i] || (!i && !*expr_text(call->args[i])))
            continue;
        pieces[count] = count == 1 ? "(" : ", ";
        count++;
        if (i) {
            pieces[count++] = call->action->params[i].name;
            pieces[count++] = ": ";
        }
        pieces[count++] = expr_text(call->args[i]);
    }
    if (count == 1)
        return call->action->name;
    pieces[count++] = ")";
    for (size_t i = 0; i < count; i++)
        size += strlen(pieces[i]);
    char *text = arena_alloc(scope->arena, size), *end = text;
    for (size_t i = 0; i < count; i++)
        for (const char *letter = pieces[i]; *letter; letter++)
            *end++ = *letter;
    return text;
}

const Call *call_bind(Scope *scope, const ActionDef *action, const Doc *args, Where where) {
    size_t errors = scope->report->errors;
    const Doc *given[MIND_MAX_PARAMS] = {0};
    match(scope, action, args, given);
    // A misspelt parameter is one mistake, not also a missing one.
    bool matched = scope->report->errors == errors;
    Call *call = arena_alloc(scope->arena, sizeof *call + param_count(action) * sizeof(Expr *));
    *call = (Call){.action = action, .count = param_count(action), .where = where};
    for (size_t i = 0; i < call->count; i++) {
        const ParamDef *param = &action->params[i];
        if (given[i])
            call->args[i] = expr_compile_argument(scope, given[i], param->type, param->symbols);
        else if (matched)
            call->args[i] = compile_fallback(scope, call, param);
    }
    if (scope->report->errors != errors)
        return NULL;
    call->text = describe(scope, call, given);
    return call;
}

static const Call *compile_script(Scope *scope, const Doc *doc) {
    if (doc->type != DOC_TEXT) {
        report_error(scope->report, doc->where,
                     "'set' takes a script such as \"hunger = 0\", not %s", doc_type_name(doc));
        return NULL;
    }
    const Expr *script = expr_compile_effects(scope, doc->text, doc->where);
    if (!script)
        return NULL;
    Call *call = ARENA_NEW(scope->arena, Call, 1);
    *call = (Call){.script = script, .text = expr_text(script), .where = doc->where};
    return call;
}

const Call *call_compile(Scope *scope, const Doc *doc) {
    if (doc->type == DOC_TEXT) {
        const ActionDef *action = scope_need_action(scope, doc->text, doc->where);
        return action ? call_bind(scope, action, NULL, doc->where) : NULL;
    }
    const Doc *entry = doc->type == DOC_MAP ? doc->first : NULL;
    if (!entry) {
        report_error(scope->report, doc->where,
                     "expected an action, such as 'stop' or {wait: 2}, not %s", doc_type_name(doc));
        return NULL;
    }
    if (entry->next) {
        report_error(scope->report, entry->next->key_where,
                     "'%s' stands beside the action '%s': give each action its own list item, and "
                     "its parameters as {%s: {NAME: VALUE}}",
                     entry->next->key, entry->key, entry->key);
        return NULL;
    }
    if (text_same(entry->key, "set"))
        return compile_script(scope, entry);
    const ActionDef *action = scope_need_action(scope, entry->key, entry->key_where);
    return action ? call_bind(scope, action, entry, entry->key_where) : NULL;
}

const char *call_name(const Call *call) {
    return call->action ? call->action->name : "set";
}

const char *call_text(const Call *call) {
    return call->text;
}

Where call_where(const Call *call) {
    return call->where;
}

bool call_lasts(const Call *call) {
    return call->action && call->action->lasts;
}

Status call_start(const Call *call, Mind *mind, Ticket *ticket) {
    if (!call->action)
        return expr_perform(call->script, mind) ? STATUS_SUCCESS : STATUS_FAILURE;
    mind->stopped = false;
    Value args[MIND_MAX_PARAMS] = {0};
    for (size_t i = 0; i < call->count; i++) {
        if (!call->args[i])
            continue;
        mind->addressing = expr_type(call->args[i]) == VALUE_AGENT;
        args[i] = (Value){expr_type(call->args[i]), expr_run(call->args[i], mind)};
    }
    mind->addressing = false;
    return mind->stopped ? STATUS_FAILURE : mind->host->start(mind, call->action, args, ticket);
}
