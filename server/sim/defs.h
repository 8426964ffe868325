// The definitions that a world runs on: compiled once by load/, then shared and never changed.
#pragma once

#include "mind/brain.h"
#include "mind/call.h"
#include "sim/sim.h"
#include "space/space.h"

#include <stdatomic.h>

// One for each NAME_module.c: see module.h.
enum {
#define ENTRY(name) MODULE_##name,
#include "modules.def"
#undef ENTRY
    MODULE_COUNT
};

// Words that the engine itself uses. Every world interns them first, so each is its own Name.
// The tags come last, and the world's own tags follow them.
// clang-format off
#define WORDS(WORD) \
    WORD(neutral) WORD(friend) WORD(enemy) WORD(prey) WORD(sneak) WORD(walk) WORD(run) \
    WORD(hurt) WORD(used) WORD(told) WORD(pain) WORD(stimulus) WORD(idle) WORD(wounds) \
    WORD(noise) WORD(open_door) WORD(order) WORD(dead) WORD(hidden) WORD(away) WORD(crouching) \
    WORD(torch) WORD(open) WORD(locked) WORD(blocked) WORD(off) WORD(changed)
// clang-format on

enum {
    WORD_NONE,
#define WORD(text) WORD_##text,
    WORDS(WORD)
#undef WORD
        WORD_END,
    WORD_FIRST_TAG = WORD_dead
};

// A set of tags. `hidden` (in a locker) and `away` (in the ceiling) take a body out of the crowd.
// `changed` is worked out: a thing's `open` or `off` is not as it began.
typedef uint64_t Tags;
#define TAG(word) ((Tags)1 << (WORD_##word - WORD_FIRST_TAG))

enum {
    DEFS_MAX_KINDS = 1024,
    DEFS_MAX_TAGS = 64,
    DEFS_MAX_FACTIONS = 255,
    KIND_MAX_SENSES = 16,
    SENSE_MAX_CONES = 64,
    SENSE_MAX_ACUITY = 4,
    KIND_MAX_MEMORY = 64,
    AGENT_NAME_BYTES = 64, // with its NUL
};

typedef enum { RELATION_NEUTRAL, RELATION_FRIEND, RELATION_ENEMY, RELATION_PREY } Relation;
typedef enum { GAIT_SNEAK, GAIT_WALK, GAIT_RUN, GAIT_COUNT } Gait;

typedef enum {
    BODY_CREATURE,
    BODY_THING,   // takes no part in the crowd, and must be perceived: a grenade
    BODY_FIXTURE, // a thing that everyone knows about without perceiving it: a door, a desk
} BodyType;

typedef struct {
    BodyType type;
    float radius_m, height_m, crouch_m, turn_dps;
    float health; // 0 cannot be hurt
    float corpse_s, lifetime_s;
    float speed_mps[GAIT_COUNT], noise_m[GAIT_COUNT];
    bool solid, opaque, opens_doors;
    Vec3 size; // of a thing, unless its spawn says otherwise
} BodyDef;

typedef enum {
    SENSE_SIGHT,
    SENSE_HEARING,
    SENSE_TOUCH,
    SENSE_MOTION,
    SENSE_RADAR,
    SENSE_TYPES
} SenseType;
extern const char *const sense_type_names[];

typedef struct {
    const char *name;
    float angle_deg, vertical_deg, range_m, offset_deg;
    float gain; // signal a second; 0 detects at once
    bool follows_look;
    float cos_half, cos_half_vertical;
    Where where;
} Cone;

typedef struct {
    Name name;
    SenseType type;
    float rate_hz, delay_s, range_m, gain;
    float limit; // the most that it can raise a signal to
    int32_t period_ticks;
    bool notices_things;
    Tags tags;         // it notices whatever has one of these,
    const bool *kinds; // and the living of these kinds, by index
    uint32_t groups;   // those, roughly: see senses_groups
    float hidden;      // scales the gain for a hidden subject
    float muffle, acuity, least_speed_mps;
    struct {
        float distance, light, smoke, stance, motion, torch;
    } weights;
    const Cone *cones;
    uint32_t cone_count;
    uint32_t offset; // of the Tick until which it is knocked out
    Where where;
} Sense;

typedef struct {
    int32_t size;
    float keep_s, decay, suspicious, seen;
    uint32_t percepts, attention; // offsets
} MemoryDef;

// A scored rule that keeps one remembered subject in a blackboard entry.
typedef struct {
    const Slot *slot;
    const Expr *when, *score;
    // If `when` begins `it.is(aspect)`, and kinds alone settle that: the answer for each kind.
    const bool *kinds;
    float keep, hold_s;
    bool dead;
    uint32_t offset; // of the Tick when it last chose
} TargetRule;

// A blackboard entry that starts from an expression, or drifts.
typedef struct {
    const Slot *slot;
    const Expr *start, *rate;
    float least, most;
} Drive;

typedef struct {
    const Call *const *items;
    uint32_t count;
} Calls;

typedef struct {
    Name name;
    const char *key, *doc;
    const Expr *when;
    float cooldown_s;
    Calls calls;     // only the last may last
    uint32_t offset; // of the Tick when it is ready again
} Ability;

typedef struct {
    bool stops_feet, stops_sight, muffles;
    SpaceGate gate;
} ObstacleDef;

typedef struct {
    uint32_t range_m, level; // offsets of the parameters `light_range` and `light_level`
    Tags needs;
} LampDef;

typedef struct {
    Name animation;
    float seconds, reach_m;
    bool shared;
    Tags refuses, grants;
    const Doc *gives; // values for the user's blackboard, by name
    Calls effects;    // run by the thing itself
} UsableDef;

typedef struct Kind {
    const char *text;
    Name name;
    uint16_t index;
    uint16_t lot;        // small, and different for each of the kinds that the world spawns
    uint8_t faction;     // 0 for none
    const Name *aspects; // its own name, its ancestors', and its `aspects`
    uint32_t aspect_count;
    Tags tags; // to start with
    BodyDef body;
    const Sense *senses;
    uint32_t sense_count;
    uint16_t senses_of[SENSE_TYPES]; // a bit for each sense of that type
    int32_t sense_ticks;             // divides the period of each
    float keenest;                   // the greatest acuity of its hearing
    const uint8_t *ranks;            // see memory_rank_as_stranger
    MemoryDef memory;                // its size is 0 for a kind with neither senses nor a brain
    LIST(TargetRule) targets;
    LIST(Drive) drives;
    LIST(Ability) abilities;
    Brain brains[3];
    uint32_t brain_count;
    int32_t think_ticks;
    uint64_t thinkers, actors;   // a bit for each module that has a `think` or an `act` for it
    const ObstacleDef *obstacle; // each NULL if it is not one
    const LampDef *lamp;
    const UsableDef *usable;
    float smoke_density;
    uint32_t speed_scale, sense_scale, damage_scale; // offsets of those parameters
    Layout layout;
    Scope scope;                       // only its slots outlive the load
    const void *modules[MODULE_COUNT]; // each module's own definitions for this kind, or NULL
    Where where;
} Kind;

typedef struct {
    Name type, name;
    Vec3 at;
    float facing_deg;
} Place;

typedef struct {
    Name name;
    const Vec3 *points;
    uint32_t count;
} Route;

typedef struct {
    Name name;
    Box box;
} Zone;

typedef struct {
    const Slot *slot;
    Cell value;
} Setting;

// How to make one agent.
typedef struct {
    const Kind *kind;
    const char *name; // may be NULL
    Vec3 at, size;    // a size of zero is the kind's
    float facing_deg, lifetime_s;
    Tags tags;
    uint16_t route; // 1 + its index, or 0
    const Setting *settings;
    uint32_t setting_count;
} Birth;

// An entry of the world's `spawn`.
typedef struct {
    Birth birth;
    int32_t count;
    bool in_area, faces;
    Box area;
    float replenish_s;
    uint32_t offset; // in the world's row, of the Tick of its next birth
    Where where;
} Spawn;

struct Defs {
    atomic_int holders;
    Arena arena;
    Names *names;
    uint64_t fingerprint; // equal only where saved indices mean the same
    const char *name;
    int32_t rate;
    Level *level;
    Kind *kinds; // in the order of their names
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
    const Doc *expect;
    uint16_t senses_of[SENSE_TYPES]; // a bit for each sense of that type
    int32_t sense_ticks;             // divides the period of each
    float largest_radius_m;          // of any kind's body
    Layout layout;                   // of the world's own row, to which modules add their state
    Layout agent_layout, pose_layout, walker_layout, act_layout, letter_layout, clock_layout;
    const void *modules[MODULE_COUNT]; // each module's own definitions for this world, or NULL
};

// Empty but for the engine's words and the modules' tables. The caller holds it.
Defs *defs_new(void);
// Lays out the state, once everything else is in place.
void defs_finish(Defs *defs, uint64_t source_hash);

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
