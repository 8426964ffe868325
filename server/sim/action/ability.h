// Using a kind's abilities, and telling a client in words why one was refused or cut short.
#pragma once

#include "sim/state/world.h"

// A client's `act`, while its ability starts. The action that lasts keeps a copy, in its Act.
typedef struct Command {
    Name ability;
    uint32_t client;
    Vec2 held;
    bool drives_on;
} Command;

typedef enum { ABILITY_FAILED, ABILITY_INTERRUPTED, ABILITY_MOVED } AbilityEnd;

// NULL if the kind has none of that name.
const Ability *ability_named(const Kind *kind, Name name);
// Runs its actions, with `request.at` and `request.target` set.
Status ability_use(Self *self, const Ability *ability, Value at, Handle target, Ticket *ticket);
// The same for a client, which is told if it is refused.
void ability_command(Self *self, const Ability *ability, Value at, Handle target, uint32_t client);
// Tells the client that began an action, if one did, that it is ending before its time.
void ability_report_end(Self *self, const Act *act, AbilityEnd why);
