// A feature's `keys`: it reads some keys of worlds and kinds into the feature's definitions.
#pragma once

#include "load/keys.h"
#include "mind/mentions.h"
#include "sim/feature.h"

typedef struct {
    Loader *loader;
    Defs *defs;
    const Doc *world; // the world file, with the level's markup added
    Space *space;     // the level, without obstacles
    Space *furnished; // the same with the platforms and crates that it starts with; may be NULL
    Names *checked;   // the symbols found good so far, with the proper spelling of each
    LIST(const char *) spellings;
    Mentions *mentions;
    const Doc **kind_docs; // `loader->kinds`, by each kind's index
} WorldLoad;

// Every member may be NULL. The hooks run in this order, each for all sections and kinds before the
// next. A kind's `doc` is its YAML after inheritance, and `kind->scope` compiles its expressions.
struct LoadSection {
    // The top-level keys that it claims, with their types and docs; their offsets are not used.
    const Key *world_keys, *kind_keys;
    // A kind that has `key` (or any, if that is NULL) gets the abstract standard kind `mix_in` laid
    // under it, without asking. So the feature's rules are data, and a kind that was written before
    // they were still has them.
    struct {
        const char *key, *mix_in;
    } standard;
    const char *const *messages; // those that the feature itself sends to brains; ended by NULL
    // The level, the factions, and each kind's name, aspects and body are in place.
    void (*world)(WorldLoad *load);
    // Declares blackboard entries and names that expressions may use. Compiles nothing.
    void (*declare)(WorldLoad *load, Kind *kind, const Doc *doc);
    // Compiles. The brains follow.
    void (*kind)(WorldLoad *load, Kind *kind, const Doc *doc);
    // The brains and the spawns are in place.
    void (*finish)(WorldLoad *load);
    // Adds to `names`, a list of text, every name of a sort that a ParamDef's `symbols` gives, and
    // returns true; or returns false for a sort that is not its own. A sort that no section claims
    // accepts any name. The core has: aspect, tag, kind, gait, sense, ability, place, place_type,
    // route, zone. Any "a|b|c" is a sort of just those words.
    bool (*symbols)(WorldLoad *load, const Kind *kind, const char *sort, Doc *names);
};

// A feature's section, by its FEATURE_ number; an empty one if it has no keys.
static inline const LoadSection *load_section(int feature) {
    static const LoadSection none = {0};
    return features[feature]->keys ? features[feature]->keys : &none;
}

// The core's own top-level keys.
extern const Key world_keys[], kind_keys[];

// Helpers that report their own errors.
// Compiles a KEY_CALLS. With `lasting_last`, the last may be a lasting action; otherwise none may.
Calls load_calls(WorldLoad *load, Kind *kind, const Doc *list, bool lasting_last);
// A kind's key that is a map, or true for its defaults, read into a new struct of that size. NULL
// if the kind lacks the key, or it is false.
void *load_option(WorldLoad *load, const Doc *kind_doc, const Key *key, size_t size);
// For `symbols`: adds the names under one of a kind's keys or, if it is given, under a key `within`
// that one. Returns true.
static inline bool load_add_names(WorldLoad *load, const Kind *kind, const char *key,
                                  const char *within, Doc *names) {
    const Doc *map = doc_get(load->kind_docs[kind->index], key);
    DOC_EACH(entry, within ? doc_get(map, within) : map)
        if (entry->key && entry->type != DOC_NIL)
            doc_add_text(names, NULL, entry->key);
    return true;
}
// From a KEY_WORDS.
Tags load_tags(WorldLoad *load, const Doc *words);
// Finds a kind by the name in a text value.
const Kind *load_kind_named(WorldLoad *load, const Doc *name);
// A KEY_POINT, dropped to the floor. `must_stand` makes a point in a wall an error.
Vec3 load_point(WorldLoad *load, const Doc *point, bool must_stand);
// [x0, y0, x1, y1], at any height, or [x0, y0, z0, x1, y1, z1].
bool load_box(WorldLoad *load, const Doc *doc, Box *box);
// A box, or {outline: [[x, y], ...], heights: [z0, z1]}, whose bounds are then the box.
bool load_shape(WorldLoad *load, const Doc *doc, Box *box, Polygon *outline);
