#include "api/schema.h"

#include "load/yaml.h"

#include <string.h>

const char *const schema_section_names[] = {"types", "methods", "events", "notifications"};
const char *const schema_role_names[] = {"observer", "game", "admin"};
const char *const schema_naming_names[] = {"no", "optional", "required"};

static const char *const plain_shapes[] = {"bool", "int",   "float", "text", "bytes",
                                           "id",   "point", "map",   "list", "any"};

// Fields that files need not declare.
static const char IMPLIED[] = "agent:\n"
                              "  id: id - The agent.\n"
                              "  name: text - The agent, by name.\n"
                              "event:\n"
                              "  tick: required int - When it happened.\n"
                              "  type: required text - Which event it is.\n"
                              "  agent: id - Whom it is about.\n";

typedef struct {
    Schema *schema;
    Report report;
    const Doc *implied;
} Compiler;

static Span span_of(const char *text) {
    return (Span){(const uint8_t *)text, strlen(text)};
}

static SchemaEntry *find_entry(const Schema *schema, SchemaSection section, Span name) {
    for (size_t i = 0; i < schema->sections[section].count; i++) {
        SchemaEntry *entry = schema->sections[section].items[i];
        if (strlen(entry->name) == name.size && memcmp(entry->name, name.data, name.size) == 0)
            return entry;
    }
    return NULL;
}

const SchemaEntry *schema_find(const Schema *schema, SchemaSection section, Span name) {
    return find_entry(schema, section, name);
}

// -1 if it is not there.
static int index_of(const char *word, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(word, words[i]) == 0)
            return (int)i;
    return -1;
}

static void check_keys(Compiler *compiler, const Doc *map, const char *const *keys, size_t count) {
    if (!doc_is(map, DOC_MAP)) {
        report_error(&compiler->report, map->where, "expected a map");
        return;
    }
    DOC_EACH(item, map) {
        if (index_of(item->key, keys, count) < 0)
            report_error(&compiler->report, item->key_where, "unknown key '%s'", item->key);
    }
}

static bool take_prefix(const char **text, const char *prefix) {
    bool found = strncmp(*text, prefix, strlen(prefix)) == 0;
    *text += found ? strlen(prefix) : 0;
    return found;
}

static const SchemaType *compile_type(Compiler *compiler, const char *text, Where where) {
    SchemaType *type = ARENA_NEW(&compiler->schema->arena, SchemaType, 1);
    type->text = text;
    int plain = index_of(text, plain_shapes, COUNT_OF(plain_shapes));
    bool list = take_prefix(&text, "list of ");
    if (plain >= 0) {
        type->shape = (SchemaShape)plain;
    } else if (list || take_prefix(&text, "map of ")) {
        type->shape = list ? SCHEMA_LIST_OF : SCHEMA_MAP_OF;
        type->item = compile_type(compiler, text, where);
    } else {
        type->shape = SCHEMA_NAMED;
        type->named = find_entry(compiler->schema, SCHEMA_TYPES, span_of(text));
        if (!type->named)
            report_error(&compiler->report, where, "unknown type '%s'", text);
    }
    return type;
}

static const char *trimmed(Compiler *compiler, const char *text) {
    size_t size = strlen(text);
    while (size && text[size - 1] == '\n')
        size--;
    return arena_copy(&compiler->schema->arena, text, size);
}

static int choose(Compiler *compiler, const Doc *spec, const char *key, const char *fallback,
                  const char *const *choices, size_t count) {
    int index = index_of(doc_text(doc_get(spec, key), fallback), choices, count);
    if (index < 0)
        report_error(&compiler->report, spec->key_where, "'%s' needs a good `%s`", spec->key, key);
    return index < 0 ? 0 : index;
}

static SchemaField compile_field(Compiler *compiler, const Doc *spec) {
    static const char *const keys[] = {"type",    "doc",     "min",     "max",
                                       "longest", "choices", "default", "role"};
    SchemaField field = {.name = spec->key,
                         .min = doc_get(spec, "min"),
                         .max = doc_get(spec, "max"),
                         .longest = doc_get(spec, "longest"),
                         .choices = doc_get(spec, "choices"),
                         .fallback = doc_get(spec, "default")};
    const char *type = doc_text(doc_get(spec, "type"), "");
    const char *doc = doc_text(doc_get(spec, "doc"), "");
    const char *dash = strstr(doc_text(spec, ""), " - ");
    if (dash) {
        type = arena_copy(&compiler->schema->arena, spec->text, (size_t)(dash - spec->text));
        doc = dash + strlen(" - ");
    } else if (spec->type == DOC_MAP) {
        check_keys(compiler, spec, keys, COUNT_OF(keys));
    }
    if (!*type || !*doc)
        report_error(&compiler->report, spec->where, "a field needs a type and a doc");
    field.required = take_prefix(&type, "required ");
    field.type = compile_type(compiler, type, spec->where);
    field.doc = trimmed(compiler, doc);
    field.role = (Role)choose(compiler, spec, "role", "observer", schema_role_names, ROLES);
    return field;
}

static SchemaField *find_field(const SchemaFields *fields, const char *name) {
    for (size_t i = 0; i < fields->count; i++)
        if (strcmp(fields->items[i].name, name) == 0)
            return &fields->items[i];
    return NULL;
}

// A file may declare an implied field itself, to say more about it.
static void add_fields(Compiler *compiler, SchemaFields *fields, const Doc *specs) {
    if (specs && specs->type != DOC_MAP) {
        report_error(&compiler->report, specs->where, "expected a map of fields");
        return;
    }
    DOC_EACH(spec, specs) {
        SchemaField field = compile_field(compiler, spec);
        SchemaField *earlier = find_field(fields, field.name);
        if (earlier && strcmp(earlier->type->text, field.type->text) != 0)
            report_error(&compiler->report, spec->key_where, "'%s' is already of type %s",
                         field.name, earlier->type->text);
        else if (earlier)
            *earlier = field;
        else if (fields->count == SCHEMA_MAX_FIELDS)
            report_error(&compiler->report, spec->key_where, "too many fields");
        else
            LIST_PUSH_IN(&compiler->schema->arena, *fields, field);
    }
}

static void declare(Compiler *compiler, SchemaSection section, const char *area, const Doc *spec) {
    const char *doc = doc_text(doc_get(spec, "doc"), NULL);
    if (!doc)
        return;
    const SchemaEntry *earlier = find_entry(compiler->schema, section, span_of(spec->key));
    if (earlier) {
        report_error(&compiler->report, spec->key_where, "'%s' is already declared in %s",
                     spec->key, earlier->where.file);
        return;
    }
    SchemaEntry *entry = ARENA_NEW(&compiler->schema->arena, SchemaEntry, 1);
    *entry = (SchemaEntry){spec->key, area, trimmed(compiler, doc), spec->key_where};
    LIST_PUSH_IN(&compiler->schema->arena, compiler->schema->sections[section], entry);
    if (section == SCHEMA_EVENTS)
        add_fields(compiler, &entry->fields, doc_get(compiler->implied, "event"));
    if (section != SCHEMA_METHODS)
        return;
    entry->role = (Role)choose(compiler, spec, "role", "", schema_role_names, ROLES);
    entry->agent = (AgentNaming)choose(compiler, spec, "agent", "no", schema_naming_names,
                                       COUNT_OF(schema_naming_names));
    entry->limit_mb = (uint32_t)doc_number(doc_get(spec, "limit_mb"), 0);
    if (entry->agent != AGENT_NOT_NAMED)
        add_fields(compiler, &entry->fields, doc_get(compiler->implied, "agent"));
}

static void fill(Compiler *compiler, SchemaSection section, const Doc *spec) {
    static const char *const method_keys[] = {"doc", "role", "agent", "limit_mb", "args", "result"};
    static const char *const other_keys[] = {"doc", "fields"};
    SchemaEntry *entry = find_entry(compiler->schema, section, span_of(spec->key));
    if (!entry) {
        report_error(&compiler->report, spec->key_where, "no file gives '%s' a doc", spec->key);
    } else if (section == SCHEMA_METHODS) {
        check_keys(compiler, spec, method_keys, COUNT_OF(method_keys));
        add_fields(compiler, &entry->fields, doc_get(spec, "args"));
        add_fields(compiler, &entry->result, doc_get(spec, "result"));
    } else {
        check_keys(compiler, spec, other_keys, COUNT_OF(other_keys));
        add_fields(compiler, &entry->fields, doc_get(spec, "fields"));
    }
}

typedef enum { PASS_NAMES, PASS_OWN_FIELDS, PASS_ADDED_FIELDS, PASSES } Pass;

static void compile_area(Compiler *compiler, const Doc *area, Pass pass) {
    for (SchemaSection section = 0; section < SCHEMA_SECTIONS; section++) {
        DOC_EACH(spec, doc_get(area, schema_section_names[section])) {
            if (!spec->key)
                report_error(&compiler->report, spec->where, "expected a map, by name");
            else if (pass == PASS_NAMES)
                declare(compiler, section, area->key, spec);
            else if (pass == (doc_get(spec, "doc") ? PASS_OWN_FIELDS : PASS_ADDED_FIELDS))
                fill(compiler, section, spec);
        }
    }
}

static void read_area(Compiler *compiler, const EmbeddedFile *file, Doc *areas) {
    static const char *const keys[] = {"title",   "doc",    "types",
                                       "methods", "events", "notifications"};
    Arena *arena = &compiler->schema->arena;
    Doc *area = yaml_read(arena, file->bytes, file->name, &compiler->report);
    if (!area)
        return;
    check_keys(compiler, area, keys, COUNT_OF(keys));
    const char *name = arena_copy(arena, file->name, strcspn(file->name, "."));
    doc_add(areas, name, area);
    Doc *about = doc_add_map(compiler->schema->areas, name);
    doc_add_text(about, "title", doc_text(doc_get(area, "title"), name));
    doc_add_text(about, "doc", trimmed(compiler, doc_text(doc_get(area, "doc"), "")));
}

Schema *schema_new(const EmbeddedFile *files, Error *error) {
    Schema *schema = memory_new(1, sizeof *schema);
    Compiler compiler = {.schema = schema};
    compiler.implied = yaml_read(&schema->arena, span_of(IMPLIED), "implied", &compiler.report);
    schema->areas = doc_new(&schema->arena, DOC_MAP);
    Doc *areas = doc_new(&schema->arena, DOC_MAP);
    for (const EmbeddedFile *file = files; file->name; file++)
        read_area(&compiler, file, areas);
    for (Pass pass = 0; pass < PASSES; pass++) {
        DOC_EACH(area, areas)
            compile_area(&compiler, area, pass);
    }
    if (compiler.report.errors) {
        const ReportNote *note = compiler.report.notes;
        while (note->warning && note + 1 != compiler.report.notes + compiler.report.count)
            note++;
        error_set(error, "proto/schema/%s", note->text.message);
        schema_free(schema);
        schema = NULL;
    }
    report_free(&compiler.report);
    return schema;
}

void schema_free(Schema *schema) {
    if (!schema)
        return;
    arena_free(&schema->arena);
    free(schema);
}
