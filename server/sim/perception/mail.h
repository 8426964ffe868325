// Messages between agents. One that is posted reaches its hearers' brains at the next think phase.
#pragma once

#include "sim/state/world.h"

// A letter from an agent, or from nobody, to fill in further. It is due at once, and has no place.
Letter mail_from(const World *world, Handle from, Name name);
// Why no letter can be posted now, or NULL.
const char *mail_refusal(const World *world);
// Serial. A letter that finds no room is reported as `message_lost`.
void world_post(World *world, const Letter *letter);
void self_post(Self *self, const Letter *letter);

// Serial: finds the hearers of the letters that are due.
void mail_deliver(World *world);
// Makes this agent's next letter its current message. False when there are no more.
bool mail_open_next(Self *self);
// Makes a letter the agent's current message.
void mail_open(Self *self, const Letter *letter);
