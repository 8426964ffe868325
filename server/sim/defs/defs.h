// The definitions that a world runs on: compiled once by load/, then shared and never changed.
#pragma once

#include "base/assert.h"
#include "sim/defs/markup.h"
#include "sim/defs/spawn.h"
#include "sim/sim.h"

#include <stdatomic.h>

enum { DEFS_MAX_KINDS = 1024, DEFS_MAX_FACTIONS = 255 };

typedef enum { RELATION_NEUTRAL, RELATION_FRIEND, RELATION_ENEMY, RELATION_PREY } Relation;
typedef struct Self Self;

struct Defs {
    atomic_int holders;
    Arena arena;
    Names *names;
    uint64_t fingerprint; // equal only where saved indices mean the same
    const char *name;
    int32_t rate;
    Level *level;
    const char *level_file; // as the world names it, or NULL
    Kind *kinds;            // in the order of their names
    uint32_t kind_count;
    const char **kind_names, **tag_names, **faction_names, **route_names, **spawn_names;
    uint32_t tag_count, faction_count;
    const uint8_t *relations; // [observer's faction * faction_count + subject's]
    LIST(Spawn) spawns;
    LIST(Place) places;
    LIST(Route) routes;
    LIST(Zone) zones;
    LIST(const QueryDef *) queries;
    LIST(const ActionDef *) actions;
    const Doc *settings, *warnings; // lists of text: each --set, and what loading warned of
    float largest_radius_m;         // of any kind's body
    Layout layout;                  // of the world's own row, to which modules add their state
    Layout pool_layout;             // of each row of the world's pool (sim/state/pool.h)
    Layout agent_layout, pose_layout, pace_layout, walker_layout, act_layout, letter_layout,
        clock_layout, departure_layout;
    const void *features[FEATURES_MAX]; // each one's own definitions for this world, or NULL
    // How many times less often than usual an agent senses and thinks. NULL for full detail.
    uint32_t (*slower)(const Self *self);
    // Hands the world's space its links and marked floor, where those have changed.
    void (*lay_ways)(World *world);
};

// These ignore letter case. NULL or 0 if there is none, with the nearest name in `error`.
const Kind *defs_kind(const Defs *defs, const char *text, Error *error);
Tags defs_tag_named(const Defs *defs, const char *text, Error *error);
uint16_t defs_route_named(const Defs *defs, const char *text, Error *error);
// Finds `text` among `count` names: its index, or -1 and "unknown WHAT 'text'; did you mean...".
int defs_pick(const char *const *names, size_t count, const char *text, const char *what,
              Error *error);

// 0 if the name is not a tag's.
static inline Tags defs_tag(const Defs *defs, Name name) {
    uint32_t bit = name - WORD_FIRST_TAG;
    return bit < DEFS_MAX_TAGS && bit < defs->tag_count ? (Tags)1 << bit : 0;
}

// What each faction is to the observer.
static inline const uint8_t *defs_relations(const Defs *defs, const Kind *observer) {
    return defs->relations + (size_t)observer->faction * defs->faction_count;
}

// What the subject is to the observer.
static inline Relation defs_relation(const Defs *defs, const Kind *observer, const Kind *subject) {
    return (Relation)defs_relations(defs, observer)[subject->faction];
}

// Whether a subject with those tags has an aspect: a fixed one, a tag, or a relation to the
// observer.
bool defs_has_aspect(const Defs *defs, const Kind *observer, const Kind *subject, Tags tags,
                     Name aspect);

// The nearest whole number of ticks, and at least one for any time above zero.
static inline Tick defs_ticks(const Defs *defs, float seconds) {
    Tick ticks = maths_round(maths_clamp(seconds * (float)defs->rate, 0, 5e8f));
    return ticks == 0 && seconds > 0 ? 1 : ticks;
}

static inline const char *defs_text(const Defs *defs, Name name) {
    return names_text(defs->names, name);
}

// Adds a list of the tags' names.
Doc *defs_add_tags(const Defs *defs, Doc *parent, const char *key, Tags tags);
