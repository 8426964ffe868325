#include "load/world/kind_brains.h"

#include "load/brains.h"

static const struct {
    const char *key;
    bool (*load)(Loader *loader, Scope *scope, const Doc *doc, Brain *out);
} SORTS[] = {
#define SORT(name) {#name, name##_load},
    BRAIN_SORTS(SORT)
#undef SORT
};

bool kind_names_brain(const Doc *doc) {
    for (int sort = 0; sort < BRAIN_SORT_COUNT; sort++)
        if (doc_get(doc, SORTS[sort].key))
            return true;
    return false;
}

void kind_load_brains(WorldLoad *load, Kind *kind, const Doc *doc) {
    const Doc *parts[BRAIN_SORT_COUNT];
    for (int sort = 0; sort < BRAIN_SORT_COUNT; sort++) {
        parts[sort] = doc_get(doc, SORTS[sort].key);
        kind->scope.other_brains |= sort != BRAIN_SORT_machines && parts[sort];
    }
    // A kind may remove every machine that it inherits, and then has no such brain.
    const Doc *machines = load_part(doc, SORTS[BRAIN_SORT_machines].key, DOC_MAP);
    parts[BRAIN_SORT_machines] = machines && machines->count ? machines : NULL;
    for (int sort = 0; sort < BRAIN_SORT_COUNT; sort++) {
        Brain *brain = &kind->brains[kind->brain_count];
        uint32_t offset = kind->layout.size;
        if (parts[sort] && SORTS[sort].load(load->loader, &kind->scope, parts[sort], brain)) {
            brain->offset = offset;
            kind->brain_count++;
        }
    }
}
