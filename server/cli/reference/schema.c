// JSON Schema, draft 7, which editors support best. It requires no key and allows null everywhere,
// since a kind may inherit a key or remove one.
#include "cli/reference/reference.h"

static const char *pointer_name(Arena *arena, const char *path) {
    char *name = arena_text(arena, path);
    for (char *at = name; (at = strpbrk(at, "[]"));)
        *at = '_';
    return name;
}

static void refer(Doc *schema, const char *path) {
    doc_add_printf(schema, "$ref", "#/definitions/%s", pointer_name(schema->arena, path));
}

// `types` are parted by spaces.
static void allow(Doc *schema, const char *types) {
    Doc *list = doc_add_list(schema, "type");
    for (; *types; types += strspn(types, " ")) {
        int length = (int)strcspn(types, " ");
        doc_add_printf(list, NULL, "%.*s", length, types);
        types += length;
    }
    doc_add_text(list, NULL, "null");
}

// Beside a "$ref" a description would be ignored.
static void refer_within(Doc *schema, const char *path) {
    refer(doc_add_map(doc_add_list(schema, "allOf"), NULL), path);
}

static void add_limits(Doc *schema, const Key *key) {
    if (key->least != 0 || key->most != 0)
        doc_add_float(schema, "minimum", key->least);
    if (key->most != 0)
        doc_add_float(schema, "maximum", key->most);
}

static void add_container(const Catalogue *catalogue, Doc *schema, const Key *key) {
    const Shape *shape = catalogue_shape(catalogue, key);
    bool named = catalogue_is_named(key), list = catalogue_is_list(key);
    if (named || list)
        allow(schema, named && list ? "object array" : named ? "object" : "array");
    if (shape && named)
        refer(doc_add_map(schema, "additionalProperties"), shape->path);
    if (shape && !(named && !list))
        refer(doc_add_map(schema, "items"), shape->path);
    if (shape && !named && !list)
        refer_within(schema, shape->path);
}

static void add_key(const Catalogue *catalogue, Doc *properties, const Key *key) {
    Doc *schema = doc_add_map(properties, key->name);
    doc_add_printf(schema, "description", key->fallback ? "%s Default: %s." : "%s", key->doc,
                   key->fallback);
    switch (key->type) {
    case KEY_BOOL: allow(schema, "boolean"); break;
    case KEY_INT:
    case KEY_NUMBER:
        allow(schema, key->type == KEY_INT ? "integer" : "number");
        add_limits(schema, key);
        break;
    case KEY_TEXT:
    case KEY_NAME: allow(schema, "string number"); break;
    case KEY_CHOICE: {
        Doc *choices = doc_add_list(schema, "enum");
        for (const char *const *choice = key->choices; *choice; choice++)
            doc_add_text(choices, NULL, *choice);
        doc_add_nil(choices, NULL);
        break;
    }
    case KEY_POINT: refer_within(schema, "point"); break;
    case KEY_WORDS: allow(schema, "string array"); break;
    case KEY_EXPR: refer_within(schema, "expression"); break;
    case KEY_CALLS: refer_within(schema, "steps"); break;
    default: add_container(catalogue, schema, key); break;
    }
}

// It says nothing of a value that is not a map, since many maps have a short form.
static Doc *add_shape(const Catalogue *catalogue, Doc *definitions, const Shape *shape) {
    Doc *schema = doc_add_map(definitions, pointer_name(catalogue->arena, shape->path));
    doc_add_bool(schema, "additionalProperties", false);
    Doc *properties = doc_add_map(schema, "properties");
    for (size_t i = 0; i < shape->keys.count; i++)
        add_key(catalogue, properties, shape->keys.items[i]);
    return properties;
}

static void add_action(Doc *properties, const ActionDef *action) {
    Doc *schema = doc_add_map(properties, action->name);
    doc_add_text(schema, "description", action->doc);
    doc_add_bool(schema, "additionalProperties", false);
    Doc *params = doc_add_map(schema, "properties");
    for (size_t i = 0; i < MIND_MAX_PARAMS && action->params[i].name; i++)
        doc_add_printf(doc_add_map(params, action->params[i].name), "description", "%s (%s)",
                       action->params[i].doc ? action->params[i].doc : action->params[i].name,
                       value_type_name(action->params[i].type));
}

// One step, an action's name alone, or a list of those.
static void add_steps(const Catalogue *catalogue, Doc *definitions, Doc *step_properties) {
    Doc *set = doc_add_map(step_properties, "set");
    doc_add_text(set, "description", "Runs a script, such as `hunger = 0; meals += 1`.");
    allow(set, "string");
    Doc *steps = doc_add_map(definitions, "steps");
    allow(steps, "string object array");
    refer(doc_add_map(steps, "items"), "steps");
    allow(doc_add_map(steps, "if"), "string");
    Doc *names = doc_add_list(doc_add_map(steps, "then"), "enum");
    refer(doc_add_map(steps, "else"), "step");
    for (size_t i = 0; i < catalogue->actions.count; i++) {
        add_action(step_properties, catalogue->actions.items[i]);
        doc_add_text(names, NULL, catalogue->actions.items[i]->name);
    }
    doc_add_nil(names, NULL);
}

Doc *reference_schema(const Catalogue *catalogue) {
    Doc *root = doc_new(catalogue->arena, DOC_MAP);
    doc_add_text(root, "$schema", "http://json-schema.org/draft-07/schema#");
    doc_add_text(root, "title", "A Menace world or kind");
    allow(root, "object");
    Doc *signs = doc_add_list(doc_add_map(root, "if"), "anyOf");
    static const char *const world_signs[] = {"format", "level", "kinds", "spawn"};
    for (size_t i = 0; i < COUNT_OF(world_signs); i++)
        doc_add_text(doc_add_list(doc_add_map(signs, NULL), "required"), NULL, world_signs[i]);
    refer(doc_add_map(root, "then"), "world");
    refer(doc_add_map(root, "else"), "kind");

    Doc *definitions = doc_add_map(root, "definitions");
    allow(doc_add_map(definitions, "expression"), "string number boolean array");
    Doc *point = doc_add_map(definitions, "point");
    allow(point, "array");
    doc_add_text(doc_add_map(point, "items"), "type", "number");
    doc_add_int(point, "minItems", 2);
    doc_add_int(point, "maxItems", 3);
    for (size_t i = 0; i < catalogue->shapes.count; i++) {
        Doc *properties = add_shape(catalogue, definitions, &catalogue->shapes.items[i]);
        if (i == SHAPE_STEP)
            add_steps(catalogue, definitions, properties);
    }
    return root;
}
