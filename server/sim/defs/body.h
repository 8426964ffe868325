// A kind's `body`: its size, speeds and health.
#pragma once

#include "space/space.h"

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
    Agility agility;
    bool priced;     // each agent's row has SPACE_MAX_MARKS prices for marked floor,
    uint32_t prices; // at this offset
    Vec3 size;       // of a thing, unless its spawn says otherwise
} BodyDef;

// A route for such a body, through the doors that it can open. The caller gives it its ends.
static inline SpaceRoute body_route(const BodyDef *body) {
    return (SpaceRoute){.radius_m = body->radius_m,
                        .height_m = body->height_m,
                        .gates = body->opens_doors ? SPACE_GATE_DOOR : 0,
                        .agility = body->agility};
}

// An agent's prices, for a route; NULL if all floor is alike to it.
static inline const float *body_prices(const BodyDef *body, const uint8_t *row) {
    const float *prices = (const float *)(const void *)(row + body->prices);
    for (int i = 0; body->priced && i < SPACE_MAX_MARKS; i++)
        if (prices[i] != 1)
            return prices;
    return NULL;
}
