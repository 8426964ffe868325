#include "features/expect/scenario.h"

#include "features/features.h"

const Scenario *scenario_of(const Defs *defs) {
    return defs->features[FEATURE_expect];
}

uint32_t scenario_ticks(const Defs *defs, uint32_t fallback) {
    return scenario_of(defs)->seconds > 0 ? (uint32_t)defs_ticks(defs, scenario_of(defs)->seconds)
                                          : fallback;
}

// Several of one entry are NAME_1, NAME_2 and so on.
static bool gives_name(const Spawn *spawn, const char *name) {
    size_t length = strlen(spawn->birth.name);
    if (strncmp(spawn->birth.name, name, length) != 0)
        return false;
    if (spawn->count <= 1 || name[length] != '_')
        return spawn->count <= 1 && !name[length];
    char *end;
    long number = strtol(name + length + 1, &end, 10);
    return !*end && number >= 1 && number <= spawn->count;
}

const Kind *scenario_kind_of(const Defs *defs, const Scenario *scenario, Spelling *name) {
    for (size_t i = 0; i < defs->spawns.count; i++) {
        const Spawn *spawn = &defs->spawns.items[i];
        if (spawn->birth.name && gives_name(spawn, name->typed))
            return spawn->birth.kind;
        if (spawn->birth.name && spawn->count <= 1)
            spelling_offer(name, spawn->birth.name);
    }
    for (size_t i = 0; i < scenario->script.count; i++) {
        const ScriptCall *call = &scenario->script.items[i];
        const char *given = doc_text(doc_get(call->args, "name"), NULL);
        if (!given || strcmp(call->method, "spawn") != 0)
            continue;
        if (strcmp(given, name->typed) == 0)
            return defs_kind(defs, doc_text(doc_get(call->args, "kind"), ""), NULL);
        spelling_offer(name, given);
    }
    return NULL;
}
