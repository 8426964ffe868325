// A client's word on where a body is or how it moves: the calls `move` and `poses`.
#pragma once

#include "sim/tick/inputs.h"

SimResult placing_check_move(const Request *request);
void placing_apply_move(const Request *request, Self *self);
SimResult placing_check_poses(const Request *request);
void placing_apply_poses(const Request *request, Self *unused);
