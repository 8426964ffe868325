// A call's arguments against the schema.
#include "api/schema.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_TEXT = 1024, LONGEST_KEY = 256, MOST_FREE_KEYS = 1024 };
static const double LARGEST_INT = 0x1p53 - 1, LARGEST_FLOAT = 1e9, LARGEST_COORDINATE = 1e6;

// The way down to a value, for messages.
typedef struct Place Place;
struct Place {
    const Place *parent;
    const char *key; // NULL in a list
    uint32_t index;
    const SchemaField *field; // whose limits apply; NULL inside a free-form value
    Error *error;
};

static void write_place(const Place *place, Bytes *out) {
    if (!place->parent)
        return;
    write_place(place->parent, out);
    if (place->key)
        bytes_printf(out, "%s%.64s", out->size ? "." : "", place->key);
    else
        bytes_printf(out, "[%u]", place->index);
}

PRINTF_LIKE(2, 3) static bool fail(const Place *place, const char *format, ...) {
    char problem[sizeof place->error->message];
    va_list args;
    va_start(args, format);
    vsnprintf(problem, sizeof problem, format, args);
    va_end(args);
    Bytes path = {0};
    write_place(place, &path);
    error_set(place->error, "`%s` %s", bytes_text(&path), problem);
    bytes_free(&path);
    return false;
}

static bool wrong_type(const Place *place, const Doc *value, const char *wanted) {
    return fail(place, "must be %s, not %s", wanted, doc_type_name(value));
}

static bool check_number(const Place *place, Doc *value, bool whole, double least, double most) {
    if (!doc_is_number(value))
        return wrong_type(place, value, whole ? "a whole number" : "a number");
    if (!isfinite(value->number))
        return fail(place, "must be finite");
    if (whole && value->number != floor(value->number))
        return fail(place, "must be a whole number, not %.9g", value->number);
    if (value->number < least || value->number > most)
        return fail(place, "must be from %.16g to %.16g, not %.16g", least, most, value->number);
    value->type = whole ? DOC_INT : DOC_FLOAT;
    value->number += 0.0; // -0 becomes 0
    return true;
}

static bool check_ranged(const Place *place, Doc *value, bool whole, double largest) {
    return check_number(place, value, whole, doc_number(place->field->min, -largest),
                        doc_number(place->field->max, largest));
}

static bool check_text(const Place *place, Doc *value, double longest) {
    if (value->type != DOC_TEXT && value->type != DOC_BYTES)
        return wrong_type(place, value, "text");
    if (value->count > longest)
        return fail(place, "may have at most %.0f bytes", longest);
    if (!text_is_utf8(value->text, value->count) || strlen(value->text) != value->count)
        return fail(place, "must be UTF-8, with no NUL");
    value->type = DOC_TEXT;
    return true;
}

static bool check_choice(const Place *place, const Doc *value) {
    if (!place->field->choices)
        return true;
    DOC_EACH(choice, place->field->choices) {
        if (strcmp(choice->text, value->text) == 0)
            return true;
    }
    Spelling spelling = {.typed = value->text};
    const char *all = "";
    DOC_EACH(choice, place->field->choices) {
        spelling_offer(&spelling, choice->text);
        all = arena_printf(value->arena, "%s%s%s", all, *all ? ", " : "", choice->text);
    }
    return fail(place, "must be one of %s%s", all, spelling_hint(&spelling));
}

static bool check_point(const Place *place, Doc *value) {
    if (value->type != DOC_LIST || value->count < 2 || value->count > 3)
        return fail(place, "must be [x, y] or [x, y, z]");
    Place inner = {place, NULL, 0, NULL, place->error};
    for (Doc *item = value->first; item; item = item->next, inner.index++)
        if (!check_number(&inner, item, false, -LARGEST_COORDINATE, LARGEST_COORDINATE))
            return false;
    return true;
}

// Keys that the caller chooses are bounded, since maps are searched from the front.
static bool check_free_keys(const Place *place, const Doc *map) {
    if (map->count > MOST_FREE_KEYS)
        return fail(place, "may have at most %d keys", MOST_FREE_KEYS);
    DOC_EACH(item, map) {
        if (strlen(item->key) > LONGEST_KEY)
            return fail(place, "has a key of more than %d bytes", LONGEST_KEY);
    }
    return true;
}

static bool check_value(const Place *place, const SchemaType *type, Doc *value);

static bool check_items(const Place *place, const SchemaType *item_type, Doc *value) {
    if (value->type == DOC_MAP && !check_free_keys(place, value))
        return false;
    Place inner = {place, NULL, 0, place->field, place->error};
    for (Doc *item = value->first; item; item = item->next, inner.index++) {
        inner.key = item->key;
        if (!check_value(&inner, item_type, item))
            return false;
    }
    return true;
}

// Lua and PHP cannot tell an empty map from an empty list.
static bool check_container(const Place *place, Doc *value, DocType wanted) {
    if ((value->type == DOC_LIST || value->type == DOC_MAP) && value->count == 0)
        value->type = wanted;
    if (value->type != wanted)
        return wrong_type(place, value, wanted == DOC_MAP ? "a map" : "a list");
    return true;
}

static const SchemaType ANYTHING = {SCHEMA_ANY, "any", NULL, NULL};

static bool check_anything(const Place *place, Doc *value) {
    if (doc_is_number(value))
        return check_number(place, value, value->type == DOC_INT, -LARGEST_INT, LARGEST_INT);
    if (value->type == DOC_TEXT || value->type == DOC_BYTES)
        return check_text(place, value, LONGEST_TEXT);
    return check_items(place, &ANYTHING, value);
}

static bool refuse_key(const Place *place, const SchemaFields *fields) {
    Spelling spelling = {.typed = strlen(place->key) <= LONGEST_KEY ? place->key : ""};
    for (size_t i = 0; i < fields->count; i++)
        spelling_offer(&spelling, fields->items[i].name);
    return fail(place, "is not a known argument%s", spelling_hint(&spelling));
}

static bool check_fields(const Place *place, const SchemaFields *fields, Doc *map) {
    Doc *given[SCHEMA_MAX_FIELDS] = {0};
    for (Doc *item = map->first; item; item = item->next) {
        size_t i = 0;
        while (i < fields->count && strcmp(fields->items[i].name, item->key) != 0)
            i++;
        Place inner = {place, item->key, 0, NULL, place->error};
        if (i == fields->count)
            return refuse_key(&inner, fields);
        if (given[i])
            return fail(&inner, "is given twice");
        given[i] = item;
    }
    // Relinked in the schema's order, so that a recording does not depend on a client's.
    map->first = map->last = NULL;
    map->count = 0;
    for (size_t i = 0; i < fields->count; i++) {
        const SchemaField *field = &fields->items[i];
        Place inner = {place, field->name, 0, field, place->error};
        Doc *value = given[i] && given[i]->type != DOC_NIL ? given[i] : NULL;
        if (!value && field->fallback)
            value = doc_copy(map->arena, field->fallback);
        if (!value && field->required)
            return fail(&inner, "is required");
        if (value && !check_value(&inner, field->type, doc_add(map, field->name, value)))
            return false;
    }
    return true;
}

// `longest` is about the field's outermost value.
static double longest_at(const Place *place, const SchemaType *type, double fallback) {
    return type == place->field->type ? doc_number(place->field->longest, fallback) : fallback;
}

static bool check_count(const Place *place, const SchemaType *type, const Doc *value) {
    double most = longest_at(place, type, UINT32_MAX);
    return value->count <= most || fail(place, "may be at most %.0f long", most);
}

static bool check_value(const Place *place, const SchemaType *type, Doc *value) {
    const SchemaType *item = type->item ? type->item : &ANYTHING;
    switch (type->shape) {
    case SCHEMA_BOOL: return value->type == DOC_BOOL || wrong_type(place, value, "true or false");
    case SCHEMA_INT: return check_ranged(place, value, true, LARGEST_INT);
    case SCHEMA_FLOAT: return check_ranged(place, value, false, LARGEST_FLOAT);
    case SCHEMA_ID: return check_number(place, value, true, 0, LARGEST_INT);
    case SCHEMA_POINT: return check_point(place, value);
    case SCHEMA_ANY: return check_anything(place, value);
    case SCHEMA_TEXT:
        return check_text(place, value, longest_at(place, type, LONGEST_TEXT)) &&
               check_choice(place, value);
    case SCHEMA_BYTES:
        return value->type == DOC_BYTES ? check_count(place, type, value)
                                        : wrong_type(place, value, "bytes (`bin`)");
    case SCHEMA_ANY_LIST:
    case SCHEMA_LIST_OF:
        return check_container(place, value, DOC_LIST) && check_count(place, type, value) &&
               check_items(place, item, value);
    case SCHEMA_ANY_MAP:
    case SCHEMA_MAP_OF:
        return check_container(place, value, DOC_MAP) && check_count(place, type, value) &&
               check_items(place, item, value);
    case SCHEMA_NAMED:
        return check_container(place, value, DOC_MAP) &&
               check_fields(place, &type->named->fields, value);
    }
    return false;
}

bool schema_check_args(const SchemaEntry *method, Doc *args, Error *error) {
    Place root = {.error = error};
    if (!check_fields(&root, &method->fields, args))
        return false;
    if (method->agent == AGENT_NOT_NAMED)
        return true;
    bool has_id = doc_get(args, "id"), has_name = doc_get(args, "name");
    if (has_id && has_name)
        return error_set(error, "give the agent's `id` or its `name`, not both");
    if (!has_id && !has_name && method->agent == AGENT_REQUIRED)
        return error_set(error, "give the agent's `id` or its `name`");
    return true;
}

const SchemaField *schema_forbidden_arg(const SchemaEntry *method, const Doc *args, Role role) {
    for (size_t i = 0; i < method->fields.count; i++) {
        const SchemaField *field = &method->fields.items[i];
        const Doc *value = field->role > role ? doc_get(args, field->name) : NULL;
        if (value && doc_bool(value, true))
            return field;
    }
    return NULL;
}
