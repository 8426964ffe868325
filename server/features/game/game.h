// What a game takes over from the server: bodies, hits, and actions of its own.
#pragma once

#include "sim/action/action.h"

// A client's hold on a kind's bodies, or on resolving hits.
#define HOLD_STATE(FIELD, ARRAY) \
    FIELD(u32, client, 0) \
    FIELD(tick, absent_until, 0) \
    FIELD(flag, timed, 0) \
    FIELD(flag, navigates, 0)
STATE_STRUCT(Hold, HOLD_STATE);
Fields hold_fields(void);

typedef enum { DROP_STAND_IN, DROP_FREEZE } DropRule;

// The world's entry in `features`. Every kind has one too, a GameKind.
typedef struct {
    float grace_s;
    DropRule on_drop;
    uint32_t hits, standing_in; // offsets in the world's row: a Hold, and a flag
} GameDefs;

// An action that a world file declares.
typedef struct {
    Behaviour behaviour; // first, so that an ActionDef's `behaviour` leads here
    Intent intent;
    Name animation;
    float seconds, success;
    uint32_t index;
} GameAction;

typedef struct {
    uint32_t hold;        // offset in the world's row
    const Calls *effects; // of each GameAction's stand-in, by its index
} GameKind;

Status game_action_step(Self *self, const Value *args);

// Whether a recorded game's word on this agent, or on its hits, has stopped counting, in a what-if.
bool game_ignores(const Self *self);
bool game_ignores_hit(const World *world, Handle by);
// For a loaded save, whose client numbers are those of an earlier run: its clients' agents go to
// whoever has them now, or else to the client that loads it.
void game_hand_over(const World *from, World *to, uint32_t client);
