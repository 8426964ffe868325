// The protocol's schema, compiled from proto/schema/*.yaml. proto/README.md gives the format.
#pragma once

#include "base/doc.h"
#include "base/embedded.h"
#include "base/list.h"

enum { SCHEMA_MAX_FIELDS = 64 }; // in one map

typedef enum {
    SCHEMA_BOOL,
    SCHEMA_INT,
    SCHEMA_FLOAT,
    SCHEMA_TEXT,
    SCHEMA_BYTES,
    SCHEMA_ID,
    SCHEMA_POINT,
    SCHEMA_ANY_MAP,
    SCHEMA_ANY_LIST,
    SCHEMA_ANY,
    SCHEMA_LIST_OF,
    SCHEMA_MAP_OF,
    SCHEMA_NAMED,
} SchemaShape;

// Each may do all that those before it may.
typedef enum { ROLE_OBSERVER, ROLE_GAME, ROLE_ADMIN, ROLES } Role;

typedef struct SchemaEntry SchemaEntry;
typedef struct SchemaType SchemaType;
struct SchemaType {
    SchemaShape shape;
    const char *text;         // as written: "list of id"
    const SchemaType *item;   // of a LIST_OF or a MAP_OF
    const SchemaEntry *named; // of a NAMED
};

typedef struct {
    const char *name, *doc;
    const SchemaType *type;
    bool required;
    Role role; // that it takes to give this argument, unless as false
    const Doc *min, *max, *longest, *choices, *fallback; // each may be NULL
} SchemaField;

typedef LIST(SchemaField) SchemaFields;

typedef enum { AGENT_NOT_NAMED, AGENT_OPTIONAL, AGENT_REQUIRED } AgentNaming;

// A type, method, event or notification.
struct SchemaEntry {
    const char *name, *area, *doc;
    Where where;
    SchemaFields fields; // a method's arguments
    // The rest is for methods.
    SchemaFields result;
    Role role;
    AgentNaming agent;
    uint32_t limit_mb; // 0 for the usual limit
};

typedef enum {
    SCHEMA_TYPES,
    SCHEMA_METHODS,
    SCHEMA_EVENTS,
    SCHEMA_NOTIFICATIONS,
    SCHEMA_SECTIONS
} SchemaSection;

typedef struct {
    Arena arena;
    Doc *areas; // each file's {title, doc}, by its name
    LIST(SchemaEntry *) sections[SCHEMA_SECTIONS];
} Schema;

extern const EmbeddedFile schema_files[];
extern const char *const schema_section_names[SCHEMA_SECTIONS];
extern const char *const schema_role_names[ROLES];
extern const char *const schema_naming_names[3];

// NULL, with the first mistake, if the files have one.
Schema *schema_new(const EmbeddedFile *files, Error *error);
void schema_free(Schema *schema);
// NULL if there is none. The name need not end in a NUL.
const SchemaEntry *schema_find(const Schema *schema, SchemaSection section, Span name);

// Checks a map of arguments, and brings it to its declared types and defaults in place.
bool schema_check_args(const SchemaEntry *method, Doc *args, Error *error);
// The first of those arguments that `role` may not give, or NULL.
const SchemaField *schema_forbidden_arg(const SchemaEntry *method, const Doc *args, Role role);
// Fills in the result of `describe`.
void schema_describe(const Schema *schema, Doc *result);
