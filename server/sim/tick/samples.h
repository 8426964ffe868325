// Some calls are samples of something continuous, such as a body's pose. Of those that wait for one
// tick only the newest matters, so a game that reports while the clock is stopped costs no memory.
#pragma once

#include "base/doc.h"

// Unlinks from a list of queued calls each sample that a later one replaces: one from the same
// client, with the same keys, about the same agents. Any call that is not a sample keeps those
// before it, since it may depend on them. Doing this twice drops nothing more.
void samples_drop_replaced(Doc *queued, bool (*is_sample)(const char *method));
