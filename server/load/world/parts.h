// The core's own steps of loading a world, in the order that load_world takes them.
#pragma once

#include "load/section.h"

enum { WORLD_FORMAT = 1 };

// An entry of a table of top-level keys, which is not read into a struct.
#define PART(key, key_type, ...) \
    { .name = (key), .type = (key_type), .doc = __VA_ARGS__ }

extern const Key faction_keys[], place_keys[], spawn_keys[], body_keys[], sense_keys[],
    memory_keys[], target_keys[], blackboard_keys[];

// `over` laid on `under`: maps merge key by key, nil removes, and anything else replaces. The
// result shares their values, so only its own entries may be changed.
Doc *inherit_merge(Arena *arena, const Doc *under, const Doc *over);
// Every kind that can be spawned, after inheritance, by name and in the order of the names.
// NULL, after a report, if there are too many.
Doc *inherit_kinds(Loader *loader);
// Once the kinds are compiled: if a standard one has failed, names the parent that it has lost.
void inherit_blame(Loader *loader);

// The tags must be interned before any other name.
void names_load_tags(WorldLoad *load, const Doc *kinds);
void names_load_factions(WorldLoad *load);
void names_load_aspects(WorldLoad *load, Kind *kind, const Doc *doc);
// A Scope's check_symbol, whose context is the WorldLoad.
const char *names_check_symbol(Scope *scope, const char *sort, const char *text, Where where);

void tops_load(WorldLoad *load);
void markup_load(WorldLoad *load);
void kind_load_body(WorldLoad *load, Kind *kind, const Doc *doc);
// Declares the entries of a `params` or `blackboard` map; and compiles their `start` and `rate`.
void blackboard_declare(WorldLoad *load, Kind *kind, const Doc *entries, bool parameters);
void blackboard_compile(WorldLoad *load, Kind *kind, const Doc *entries);
// A plain YAML value for a slot. False after reporting.
bool blackboard_value(WorldLoad *load, const Doc *doc, ValueType type, Value *value);
void kind_declare(WorldLoad *load, Kind *kind, const Doc *doc);
void senses_load(WorldLoad *load, Kind *kind, const Doc *doc);
void kind_compile(WorldLoad *load, Kind *kind, const Doc *doc);
void spawns_load(WorldLoad *load);
void unmatched_warn(WorldLoad *load);

// The top-level keys of a world or a kind: the core's and every section's, as one table.
Key *load_all_keys(Arena *arena, bool of_kind);
// Checks a map's keys against that table.
void load_check_keys(Loader *loader, const Doc *map, bool of_kind, const char *what);
// The map or list under a key, or NULL if it is something else, which load_check_keys reports.
const Doc *load_part(const Doc *map, const char *key, DocType type);
