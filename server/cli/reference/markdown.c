#include "cli/reference/reference.h"

#include "base/text.h"
#include "features/expect/scenario.h"

typedef struct {
    const Catalogue *catalogue;
    Arena *arena;
    Bytes *out;
} Page;

static const char *const type_words[] = {"", "bool", "number", "symbol", "agent", "point"};

// Writes a table's row from cells that end with a NULL.
static void add_row(const Page *page, const char *const *cells) {
    for (; *cells; cells++) {
        bytes_printf(page->out, **cells ? "| " : "|");
        for (const char *at = *cells; *at; at++)
            bytes_printf(page->out, *at == '|' ? "\\%c" : "%c", *at == '\n' ? ' ' : *at);
        bytes_printf(page->out, " ");
    }
    bytes_printf(page->out, "|\n");
}
#define ROW(page, ...) add_row(page, (const char *const[]){__VA_ARGS__, NULL})

static void add_head(const Page *page, const char *const *titles) {
    bytes_printf(page->out, "\n");
    add_row(page, titles);
    for (; *titles; titles++)
        bytes_printf(page->out, "| --- ");
    bytes_printf(page->out, "|\n");
}
#define HEAD(page, ...) add_head(page, (const char *const[]){__VA_ARGS__, NULL})

static const char *code(const Page *page, const char *text) {
    return text && *text ? arena_printf(page->arena, "`%s`", text) : "";
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

// A link to a heading, by the anchor that GitHub gives it.
static const char *link_to(const Page *page, const char *words, const char *heading) {
    char *anchor = arena_text(page->arena, heading), *end = anchor;
    for (const char *at = heading; *at; at++)
        if (!strchr(".[]", *at))
            *end++ = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
    *end = '\0';
    return arena_printf(page->arena, "[%s](#%s)", words, anchor);
}

static const char *number_words(const Page *page, const Key *key) {
    const char *sort = key->type == KEY_INT ? "whole number" : "number";
    if (key->most != 0)
        return arena_printf(page->arena, "%s, %.10g to %.10g", sort, key->least, key->most);
    return key->least != 0 ? arena_printf(page->arena, "%s, from %.10g", sort, key->least) : sort;
}

static const char *value_of(const Page *page, const Key *key) {
    static const char *const plain[] = {[KEY_BOOL] = "bool",
                                        [KEY_TEXT] = "text",
                                        [KEY_NAME] = "name",
                                        [KEY_STRUCT] = "map",
                                        [KEY_POINT] = "point",
                                        [KEY_WORDS] = "list of names",
                                        [KEY_EXPR] = "expression",
                                        [KEY_LIST] = "list",
                                        [KEY_NAMED] = "map of names",
                                        [KEY_CALLS] = "[actions](#actions)",
                                        [KEY_ANY] = ""};
    if (key->type == KEY_INT || key->type == KEY_NUMBER)
        return number_words(page, key);
    if (key->type == KEY_CHOICE) {
        const char *all = "";
        for (const char *const *choice = key->choices; *choice; choice++)
            all = arena_printf(page->arena, "%s%s`%s`", all, *all ? ", " : "", *choice);
        return all;
    }
    const Shape *shape = catalogue_shape(page->catalogue, key);
    if (!shape)
        return plain[key->type];
    return link_to(page,
                   catalogue_is_named(key)  ? "maps, by name"
                   : catalogue_is_list(key) ? "list of maps"
                                            : "map",
                   shape->path);
}

static void add_shape(const Page *page, const Shape *shape) {
    bytes_printf(page->out, "\n### `%s`\n", shape->path);
    HEAD(page, "key", "value", "default", "meaning");
    for (size_t i = 0; i < shape->keys.count; i++) {
        const Key *key = shape->keys.items[i];
        ROW(page, code(page, key->name), value_of(page, key),
            key->required ? "required" : code(page, key->fallback), or_empty(key->doc));
    }
}

static void add_action(const Page *page, const ActionDef *action) {
    bytes_printf(page->out, "\n### `%s`\n\n%s%s\n", action->name, action->doc,
                 action->lasts ? " *Takes time.*" : "");
    if (action->params[0].name)
        HEAD(page, "parameter", "type", "default", "meaning");
    for (size_t i = 0; i < MIND_MAX_PARAMS && action->params[i].name; i++) {
        const ParamDef *param = &action->params[i];
        const char *type = type_words[param->type];
        if (param->symbols)
            type = arena_printf(page->arena, "%s: %s", type, param->symbols);
        ROW(page, code(page, param->name), type,
            param->fallback ? code(page, param->fallback) : "required", or_empty(param->doc));
    }
}

static void add_query(const Page *page, const QueryDef *query) {
    const char *types = "";
    for (size_t i = 0; i < MIND_MAX_QUERY_ARGS && query->args[i]; i++)
        types =
            arena_printf(page->arena, "%s%s%s", types, i ? ", " : "", type_words[query->args[i]]);
    const char *form = *types ? arena_printf(page->arena, "%s(%s)", query->name,
                                             query->arg_names ? query->arg_names : types)
                              : query->name;
    ROW(page, code(page, form), types, type_words[query->result], or_empty(query->doc));
}

static bool everyone_has(const Defs *defs, const Slot *slot) {
    for (uint32_t i = 0; i < defs->kind_count; i++)
        if (!scope_slot(&defs->kinds[i].scope, slot->name))
            return false;
    return true;
}

// An entry of one use of a subtree, under a name that the loader made up and no file can use.
static bool is_private(const Slot *slot) {
    return strstr(slot->name, "__") && slot->where.file && text_ends_with(slot->where.file, ".xml");
}

// The entries that all kinds have, or those that are this kind's own.
static void add_blackboard(const Page *page, const Kind *kind, bool common) {
    const Defs *defs = page->catalogue->defs;
    bool any = false;
    for (size_t i = 0; i < kind->scope.slots.count; i++) {
        const Slot *slot = kind->scope.slots.items[i];
        if (everyone_has(defs, slot) != common || is_private(slot))
            continue;
        if (!any) {
            bytes_printf(page->out, common ? "\n### Every kind\n" : "\n### The %s\n", kind->text);
            HEAD(page, "name", "type", "starts as", "role");
        }
        any = true;
        Value value = {slot->type, slot_read(slot, kind->layout.defaults)};
        const char *role = slot->parameter ? "parameter" : "";
        for (size_t k = 0; k < kind->targets.count; k++)
            role = kind->targets.items[k].slot == slot ? "target" : role;
        const char *start = value_words(value, &(Mind){.names = defs->names}, page->arena);
        for (size_t k = 0; k < kind->drives.count; k++)
            if (kind->drives.items[k].slot == slot && kind->drives.items[k].start)
                start = expr_text(kind->drives.items[k].start);
        ROW(page, code(page, slot->name), type_words[slot->type], code(page, start), role);
    }
}

static const char opening[] =
    "# Reference\n\n"
    "`menace reference` prints this page from the code's tables, and `make reference` saves it.\n\n"
    "[Keys](#keys) · [Actions](#actions) · [Queries](#queries) · [Functions](#functions) ·\n"
    "[Blackboards](#blackboards)\n\n"
    "For completion and checks in an editor, save `menace reference --schema` (the same as\n"
    "[schema.json](schema.json)) and start each world or kind file with\n"
    "`# yaml-language-server: $schema=PATH/schema.json`. The schema knows keys, actions and their\n"
    "parameters, in lower case; `menace check` also knows expressions and names.\n\n"
    "## Keys\n\n"
    "Distances are metres, times seconds and angles degrees. A `step` is an item of a state\n"
    "machine's list of actions.\n";

void reference_markdown(const Catalogue *catalogue, Bytes *out) {
    const Page *page = &(Page){catalogue, catalogue->arena, out};
    bytes_printf(out, "%s", opening);
    for (size_t i = 0; i < catalogue->shapes.count; i++)
        add_shape(page, &catalogue->shapes.items[i]);

    bytes_printf(out,
                 "\n## Actions\n\n"
                 "Write `NAME`, `{NAME: FIRST_PARAMETER}` or `{NAME: {PARAMETER: VALUE}}`. Each "
                 "value is an\n[expression](expressions.md), and a point may be given as an "
                 "agent. `{set: SCRIPT}` changes the blackboard.\n");
    for (size_t i = 0; i < catalogue->actions.count; i++)
        add_action(page, catalogue->actions.items[i]);

    bytes_printf(out, "\n## Queries\n\n`f(a, b)` can also be written `a.f(b)`. "
                      "[State machines](state-machines.md#conditions) add `done`, `failed`,\n"
                      "`time_in_state`, `MACHINE.state` and `MACHINE.STATE`.\n");
    HEAD(page, "query", "takes", "gives", "meaning");
    for (size_t i = 0; i < catalogue->queries.count; i++)
        add_query(page, catalogue->queries.items[i]);

    bytes_printf(out, "\nA world's `expect` can also ask for the truth:\n");
    HEAD(page, "query", "takes", "gives", "meaning");
    for (const QueryDef *query = assertion_queries; query->name; query++)
        add_query(page, query);

    bytes_printf(out, "\n## Functions\n");
    HEAD(page, "function", "takes", "gives", "meaning");
    for (const QueryDef *function = expr_functions; function->name; function++)
        add_query(page, function);

    bytes_printf(out, "\n## Blackboards\n\nThe names that the kinds' expressions can read. A spawn "
                      "line's `set` changes a parameter; a target\nis filled in by a rule of "
                      "`targets`.\n");
    const Defs *defs = catalogue->defs;
    for (uint32_t i = 0; i < defs->kind_count; i++) {
        if (i == 0)
            add_blackboard(page, &defs->kinds[i], true);
        add_blackboard(page, &defs->kinds[i], false);
    }
}
