// The schema as the result of `describe`.
#include "api/schema.h"
#include "proto/wire.h"

static void describe_limits(const SchemaField *field, Doc *about) {
    const Doc *limits[] = {field->min, field->max, field->longest, field->choices, field->fallback};
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        if (limits[i])
            doc_add_copy(about, limits[i]->key, limits[i]);
}

static void describe_fields(const SchemaFields *fields, Doc *out) {
    for (size_t i = 0; i < fields->count; i++) {
        const SchemaField *field = &fields->items[i];
        Doc *about = doc_add_map(out, field->name);
        doc_add_text(about, "type", field->type->text);
        doc_add_bool(about, "required", field->required);
        describe_limits(field, about);
        if (field->role != ROLE_OBSERVER)
            doc_add_text(about, "role", schema_role_names[field->role]);
        doc_add_text(about, "doc", field->doc);
    }
}

static void describe_method(const SchemaEntry *method, Doc *about) {
    doc_add_text(about, "role", schema_role_names[method->role]);
    if (method->agent != AGENT_NOT_NAMED)
        doc_add_text(about, "agent", schema_naming_names[method->agent]);
    if (method->limit_mb)
        doc_add_int(about, "limit_mb", method->limit_mb);
    describe_fields(&method->fields, doc_add_map(about, "args"));
    describe_fields(&method->result, doc_add_map(about, "result"));
}

void schema_describe(const Schema *schema, Doc *result) {
    doc_add_int(result, "protocol", WIRE_PROTOCOL);
    doc_add_copy(result, "areas", schema->areas);
    for (SchemaSection section = 0; section < SCHEMA_SECTIONS; section++) {
        Doc *entries = doc_add_map(result, schema_section_names[section]);
        for (size_t i = 0; i < schema->sections[section].count; i++) {
            const SchemaEntry *entry = schema->sections[section].items[i];
            Doc *about = doc_add_map(entries, entry->name);
            doc_add_text(about, "area", entry->area);
            doc_add_text(about, "doc", entry->doc);
            if (section == SCHEMA_METHODS)
                describe_method(entry, about);
            else
                describe_fields(&entry->fields, doc_add_map(about, "fields"));
        }
    }
    Doc *errors = doc_add_map(result, "errors");
    doc_add_int(errors, "unknown_method", WIRE_UNKNOWN_METHOD);
    doc_add_int(errors, "bad_argument", WIRE_BAD_ARGUMENT);
    doc_add_int(errors, "not_found", WIRE_NOT_FOUND);
    doc_add_int(errors, "refused", WIRE_REFUSED);
    doc_add_int(errors, "unauthorized", WIRE_UNAUTHORIZED);
}
