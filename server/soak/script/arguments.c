#include "soak/script/arguments.h"

#include <uv.h>

static Schema *schema;

static void compile_schema(void) {
    schema = schema_new(schema_files, NULL);
    ASSERT(schema);
}

const Schema *script_schema(void) {
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, compile_schema);
    return schema;
}

typedef struct {
    const Defs *defs;
    const World *world;
    Doc *names;
    Error *error;
} Conversion;

static bool name_to_id(const Conversion *conversion, Doc *value) {
    if (!doc_is(value, DOC_TEXT))
        return true;
    uint32_t id = 1;
    if (conversion->world) {
        Doc *who = doc_new(value->arena, DOC_MAP);
        doc_add_text(who, "name", value->text);
        if (!(id = sim_find(conversion->world, who)))
            return error_set(conversion->error, "there is no agent named '%s'", value->text);
    } else {
        doc_add_copy(conversion->names, NULL, value);
    }
    value->type = DOC_INT;
    value->number = id;
    value->text = NULL;
    value->count = 0;
    return true;
}

// YAML's types are looser than the protocol's: `yes` is text there, and a name may be a number.
static bool convert(const Conversion *conversion, const SchemaType *type, Doc *value) {
    if (type->shape == SCHEMA_BOOL && doc_is_bool(value)) {
        value->number = doc_bool(value, false);
        value->type = DOC_BOOL;
    } else if (type->shape == SCHEMA_TEXT && value->text) {
        value->type = DOC_TEXT;
        value->count = (uint32_t)strlen(value->text);
    }
    return type->shape != SCHEMA_ID || name_to_id(conversion, value);
}

// An order's own arguments have the types of its action's parameters.
static bool convert_order(const Conversion *conversion, const Doc *args) {
    const Scope *scope = &conversion->defs->kinds->scope;
    const ActionDef *action = scope_action(scope, doc_text(doc_get(args, "action"), ""));
    for (int i = 0; action && i < MIND_MAX_PARAMS && action->params[i].name; i++) {
        Doc *value = (Doc *)doc_get(doc_get(args, "args"), action->params[i].name);
        if (action->params[i].type >= VALUE_AGENT && !name_to_id(conversion, value))
            return false;
    }
    return true;
}

static bool add_route(const Defs *defs, Doc *walk, const Doc *route, Error *error) {
    Doc *points = doc_add_list(walk, "route");
    if (doc_is(route, DOC_TEXT)) {
        uint16_t number = defs_route_named(defs, route->text, error);
        for (uint32_t i = 0; number && i < defs->routes.items[number - 1].count; i++)
            doc_add_point(points, NULL, defs->routes.items[number - 1].points[i]);
        return number != 0;
    }
    Vec3 at;
    if (doc_point(route, &at))
        return doc_add_copy(points, NULL, route) != NULL;
    DOC_EACH(point, doc_is(route, DOC_LIST) ? route : NULL)
        if (doc_point(point, &at))
            doc_add_copy(points, NULL, point);
    return (points->count && points->count == route->count) ||
           error_set(error, "walk needs a `route`: a route's name, a point, or a list of points");
}

static bool read_walk(const Conversion *conversion, Doc *args) {
    static const char *const keys[] = {"name", "route", "gait"}, *const gaits[] = {"sneak", "walk",
                                                                                   "run"};
    DOC_EACH(arg, args)
        if (defs_pick(keys, COUNT_OF(keys), arg->key, "argument", conversion->error) < 0)
            return false;
    if (!doc_is(doc_get(args, "name"), DOC_TEXT))
        return error_set(conversion->error, "walk needs the `name` of an agent");
    if (!doc_get(args, "gait"))
        doc_add_text(args, "gait", "walk");
    return defs_pick(gaits, COUNT_OF(gaits), doc_text(doc_get(args, "gait"), ""), "gait",
                     conversion->error) >= 0 &&
           name_to_id(conversion, doc_copy(args->arena, doc_get(args, "name"))) &&
           add_route(conversion->defs, args, doc_remove(args, "route"), conversion->error);
}

static bool refuse_method(const char *method, Error *error) {
    Spelling spelling = {.typed = method};
    spelling_offer(&spelling, "walk");
    for (size_t i = 0; i < schema->sections[SCHEMA_METHODS].count; i++)
        if (sim_is_input(schema->sections[SCHEMA_METHODS].items[i]->name))
            spelling_offer(&spelling, schema->sections[SCHEMA_METHODS].items[i]->name);
    return error_set(error, "'%s' is not a call that changes the world%s", method,
                     spelling_hint(&spelling));
}

static bool read_call(const Conversion *conversion, const char *name, Doc *args) {
    const SchemaEntry *method = schema_find(script_schema(), SCHEMA_METHODS, span_of_text(name));
    if (!method || !sim_is_input(name))
        return refuse_method(name, conversion->error);
    for (size_t i = 0; i < method->fields.count; i++) {
        Doc *value = (Doc *)doc_get(args, method->fields.items[i].name);
        if (value && !convert(conversion, method->fields.items[i].type, value))
            return false;
    }
    if (method->agent != AGENT_NOT_NAMED && doc_get(args, "name") &&
        !name_to_id(conversion, doc_copy(args->arena, doc_get(args, "name"))))
        return false;
    return (strcmp(name, "order") != 0 || convert_order(conversion, args)) &&
           schema_check_args(method, args, conversion->error);
}

Doc *script_arguments(Arena *arena, const Defs *defs, const World *world, const ScriptCall *call,
                      Doc *names, Error *error) {
    Doc *args = call->args ? doc_copy(arena, call->args) : doc_new(arena, DOC_MAP);
    Conversion conversion = {defs, world, names, error};
    // A recorded call is as the simulation kept it, and is checked again when it is applied.
    bool sound = call->recorded ? sim_is_input(call->method) ||
                                      (script_schema() && refuse_method(call->method, error))
                 : strcmp(call->method, "walk") == 0 ? read_walk(&conversion, args)
                                                     : read_call(&conversion, call->method, args);
    return sound ? args : NULL;
}
