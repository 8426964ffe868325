// Links: the ways between two places that are not walked. Lengths are in metres.
#pragma once

#include "base/maths.h"

typedef enum {
    LINK_NONE, // a walk
    LINK_JUMP,
    LINK_DROP,
    LINK_VAULT,
    LINK_LADDER,
    LINK_LIFT,
    LINK_TYPES
} LinkType;

extern const char *const link_type_names[]; // by LinkType, from "walk", and ended by NULL

// What a body can do beside walking. Zero for one that can only ride a lift.
typedef struct {
    float up_m, down_m, across_m; // its highest jump, deepest drop and widest gap
    bool vaults, climbs;
} Agility;

static inline bool link_any(const Agility *agility) {
    return agility->up_m + agility->down_m + agility->across_m > 0 || agility->vaults;
}

// One that a designer or a game has placed.
typedef struct {
    uint16_t id; // the caller's, never 0
    LinkType type;
    bool one_way;
    Vec3 from, to;
    float seconds; // 0 for as long as link_seconds says
} SpaceLink;

// One direction of a link, placed or found, as a search meets it.
typedef struct {
    Vec3 from, to;
    float gap_m;      // from edge to edge; the ends stand back from those
    uint32_t ends[2]; // the back end's own numbers for the two places
    uint16_t id;      // 0 for one that was found in the level
    uint8_t type;     // a LinkType
} Hop;

#define LINK_MOST_JUMP_M 50    // up, down or across
#define LINK_VAULT_HIGH_M 1.2f // the most that can be vaulted,
#define LINK_VAULT_WIDE_M 1.5f // and how thick it may be

// The two directions of a placed link. Back up a drop is a jump, and back down a jump a drop.
Hop link_hop(const SpaceLink *link, bool back);
bool link_permits(const Agility *agility, const Hop *hop);
// As so many metres of walking. It is never less than the distance, which searches rely on.
float link_cost_m(LinkType type, Vec3 from, Vec3 to);
// How long a body takes that walks at this speed.
float link_seconds(LinkType type, Vec3 from, Vec3 to, float speed_mps);
// Where the feet are after a share of that time. The bake tests this same curve for room.
Vec3 link_point(LinkType type, Vec3 from, Vec3 to, float share);
