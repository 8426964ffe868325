// Following an agent that moves: heading for where it will be, and stopping once it is in reach.
#pragma once

#include "sim/action/body.h"

// As body_go_to, for a walk whose `to` is where its `target` is believed to be.
Status chase_go_to(Self *self, Walk walk);
