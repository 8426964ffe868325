#include "soak/judge/slips.h"

#include "features/expect/scenario.h"
#include "mind/machine/machine.h"
#include "soak/script/arguments.h"

typedef struct {
    const Defs *defs;
    const Scenario *scenario;
    Report *report;
} Search;

static bool is_offered(Spelling *spelling, const char *candidate) {
    spelling_offer(spelling, candidate);
    return text_same(spelling->typed, candidate);
}

// Soak's bots, a start from a session and a game's `names` bring in names that no spawn has.
static void check_agent(const Search *search, const Doc *name) {
    Spelling spelling = {.typed = name->text};
    if (!scenario_kind_of(search->defs, search->scenario, &spelling) && !search->scenario->start &&
        strncmp(name->text, "soak_bot", strlen("soak_bot")) != 0)
        report_error(search->report, name->where, "nothing in 'spawn' or 'script' is named '%s'%s",
                     name->text, spelling_hint(&spelling));
}

// `nests` is set if the name is that of a state with others inside it.
static bool has_state(const Kind *kind, bool of_machine, Spelling *spelling, bool *nests) {
    for (uint32_t i = 0; i < kind->brain_count; i++) {
        const Machines *all = kind->brains[i].type == &machines_brain ? kind->brains[i].def : NULL;
        for (size_t m = 0; all && m < all->machines.count; m++) {
            const Machine *machine = all->machines.items[m];
            if (of_machine && is_offered(spelling, machine->text))
                return true;
            for (size_t s = 0; !of_machine && s < machine->states.count; s++) {
                const MachineState *state = machine->states.items[s];
                if (!is_offered(spelling, state->text))
                    continue;
                if (!state->start)
                    return true;
                *nests = true;
            }
        }
    }
    return false;
}

static void check_state(const Search *search, const Condition *condition, const Doc *value) {
    const Kind *own = condition->kind;
    if (!own && condition->agent)
        own = scenario_kind_of(search->defs, search->scenario,
                               &(Spelling){.typed = condition->agent->text});
    Spelling spelling = {.typed = value->text};
    bool of_machine = text_same(value->key, "machine"), nests = false;
    for (uint32_t i = 0; i < search->defs->kind_count; i++)
        if ((!own || own == &search->defs->kinds[i]) &&
            has_state(&search->defs->kinds[i], of_machine, &spelling, &nests))
            return;
    if (nests)
        report_error(search->report, value->where,
                     "'%s' has states inside it, and this event names only the innermost",
                     value->text);
    else
        report_error(search->report, value->where, "%s has no %s '%s'%s",
                     own ? own->text : "this world", of_machine ? "machine" : "state", value->text,
                     spelling_hint(&spelling));
}

static bool mentions(const Doc *doc, Spelling *spelling) {
    if ((doc->key && is_offered(spelling, doc->key)) ||
        (doc->type == DOC_TEXT && is_offered(spelling, doc->text)))
        return true;
    DOC_EACH(item, doc)
        if (mentions(item, spelling))
            return true;
    return false;
}

// A word can be in an event only if the schema, the engine or the world's files have it.
static void check_word(const Search *search, const SchemaField *field, const Doc *value) {
    Spelling spelling = {.typed = value->text};
    bool known = field->choices
                     ? mentions(field->choices, &spelling)
                     : text_has_word(field->doc, value->text) || sim_is_input(value->text) ||
                           mentions(search->scenario->kinds, &spelling);
    for (Name name = 1; !known && !field->choices && name < names_count(search->defs->names);
         name++)
        known = is_offered(&spelling, defs_text(search->defs, name));
    known =
        known || (!field->choices && scenario_kind_of(search->defs, search->scenario, &spelling));
    if (!known)
        report_error(search->report, value->where, "nothing in this world has the %s '%s'%s",
                     field->name, value->text, spelling_hint(&spelling));
}

static void check_value(const Search *search, const Condition *condition, const SchemaField *field,
                        const Doc *value) {
    const SchemaType *type = field->type->shape == SCHEMA_LIST_OF ? field->type->item : field->type;
    // These hold sentences, which are put together as the world runs.
    bool in_words = strstr(field->doc, "in words") || strstr(" reason rule line ", field->name);
    if (!value->text || value->type == DOC_NIL)
        return;
    if (type->shape == SCHEMA_ID && value->type == DOC_TEXT)
        check_agent(search, value);
    else if (type->shape == SCHEMA_BOOL ? !doc_is_bool(value)
                                        : type->shape != SCHEMA_TEXT && !doc_is_number(value))
        report_error(search->report, value->where, "'%s' is of the type %s, so it is never '%s'",
                     field->name, type->text, value->text);
    else if (type->shape == SCHEMA_TEXT && !in_words && text_same(condition->event->text, "state"))
        check_state(search, condition, value);
    else if (type->shape == SCHEMA_TEXT && !in_words)
        check_word(search, field, value);
}

static void check_event(const Search *search, const Condition *condition) {
    const Schema *schema = script_schema();
    const SchemaEntry *event = NULL;
    Spelling spelling = {.typed = condition->event->text};
    for (size_t i = 0; !event && i < schema->sections[SCHEMA_EVENTS].count; i++)
        if (is_offered(&spelling, schema->sections[SCHEMA_EVENTS].items[i]->name))
            event = schema->sections[SCHEMA_EVENTS].items[i];
    if (!event)
        report_error(search->report, condition->event->where, "there is no event '%s'%s",
                     spelling.typed, spelling_hint(&spelling));
    DOC_EACH(value, event ? condition->with : NULL) {
        const SchemaField *field = NULL;
        spelling = (Spelling){.typed = value->key};
        for (size_t i = 0; !field && i < event->fields.count; i++)
            if (is_offered(&spelling, event->fields.items[i].name))
                field = &event->fields.items[i];
        if (field)
            check_value(search, condition, field, value);
        else
            report_error(search->report, value->key_where, "the event '%s' has no field '%s'%s",
                         event->name, value->key, spelling_hint(&spelling));
    }
}

static void check_call(const Search *search, const ScriptCall *call) {
    Arena arena = {0};
    Error error;
    Doc *names = doc_new(&arena, DOC_LIST);
    if (!script_arguments(&arena, search->defs, NULL, call, names, &error))
        report_error(search->report, call->doc->where, "%s", error.message);
    DOC_EACH(name, call->recorded ? NULL : names)
        check_agent(search, name);
    arena_free(&arena);
}

bool slips_find(const Defs *defs, Report *report) {
    size_t errors = report->errors;
    const Scenario *scenario = scenario_of(defs);
    Search search = {defs, scenario, report};
    for (size_t i = 0; i < scenario->conditions.count; i++) {
        const Condition *condition = scenario->conditions.items[i];
        if (condition->agent)
            check_agent(&search, condition->agent);
        if (condition->event)
            check_event(&search, condition);
    }
    DOC_EACH(name, scenario->agent_names)
        check_agent(&search, name);
    for (size_t i = 0; i < scenario->script.count; i++)
        check_call(&search, &scenario->script.items[i]);
    return report->errors == errors;
}
