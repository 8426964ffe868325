#include "sim/state/edits.h"

#include "base/doc_json.h"
#include "base/sort.h"
#include "sim/sim.h"

#include <string.h>
#include <xxhash.h>

// A hash for each part that must stay as it is. An edit may add parts.
typedef struct {
    LIST(Sorted) parts;
    Bytes part;
} Outline;

static void add_word(Outline *outline, const char *word) {
    bytes_add_text(&outline->part, word);
}

static void add_field(Outline *outline, const Doc *map, const char *key) {
    add_word(outline, key);
    if (doc_get(map, key))
        doc_to_json(doc_get(map, key), &outline->part);
}

static void add_names(Outline *outline, const Doc *list) {
    DOC_EACH(item, list)
        add_field(outline, item, "name");
}

// Each step's indentation and first word, which is its action.
static void add_steps(Outline *outline, const Doc *steps) {
    DOC_EACH(step, steps) {
        size_t indent = strspn(step->text, " ");
        bytes_add(&outline->part, step->text, indent + strcspn(step->text + indent, " ("));
        add_word(outline, ";");
    }
}

static void end_part(Outline *outline, const char *owner) {
    add_word(outline, owner);
    LIST_PUSH(outline->parts, (Sorted){XXH3_64bits(outline->part.data, outline->part.size)});
    outline->part.size = 0;
}

static void add_machines(Outline *outline, const Doc *machines, const char *kind) {
    DOC_EACH(machine, machines) {
        DOC_EACH(state, doc_get(machine, "states")) {
            add_field(outline, machine, "name");
            for (const char *const *key =
                     (const char *[]){"name", "parent", "start", "takes_over", "params", NULL};
                 *key; key++)
                add_field(outline, state, *key);
            add_steps(outline, doc_get(state, "execute"));
            end_part(outline, kind);
        }
    }
}

static void add_kind(Outline *outline, const Doc *kind) {
    const Doc *brains = doc_get(kind, "brains"), *planner = doc_get(brains, "planner");
    const Doc *machines = doc_get(doc_get(brains, "machines"), "machines");
    add_machines(outline, machines, kind->key);
    add_field(outline, doc_get(kind, "body"), "type");
    add_names(outline, doc_get(kind, "senses"));
    add_names(outline, machines);
    DOC_EACH(node, doc_get(doc_get(brains, "tree"), "nodes")) {
        add_field(outline, node, "type");
        add_field(outline, node, "name");
        add_field(outline, node, "children");
    }
    add_names(outline, doc_get(planner, "goals"));
    DOC_EACH(action, doc_get(planner, "actions")) {
        add_field(outline, action, "name");
        add_steps(outline, doc_get(action, "does"));
    }
    end_part(outline, kind->key);
}

static Outline outline_of(const Defs *defs) {
    Outline outline = {0};
    Arena arena = {0};
    const Doc *world = defs_describe(defs, &arena);
    DOC_EACH(kind, doc_get(world, "kinds"))
        add_kind(&outline, kind);
    add_field(&outline, world, "rate");
    add_field(&outline, world, "level");
    add_field(&outline, world, "cover");
    for (size_t i = 0; i < defs->actions.count; i++)
        add_word(&outline, defs->actions.items[i]->name);
    end_part(&outline, "");
    sort_by_key(outline.parts.items, outline.parts.count);
    bytes_free(&outline.part);
    arena_free(&arena);
    return outline;
}

bool edits_spare_actions(const Defs *before, const Defs *after) {
    Outline old = outline_of(before), now = outline_of(after);
    size_t found = 0;
    for (size_t i = 0; i < now.parts.count && found < old.parts.count; i++)
        found += now.parts.items[i].key == old.parts.items[found].key;
    bool kept = found == old.parts.count;
    LIST_FREE(old.parts);
    LIST_FREE(now.parts);
    return kept;
}
