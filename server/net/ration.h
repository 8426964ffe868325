// How many inputs one client may put into a tick. They can cost a microsecond or milliseconds, and
// are applied whatever they cost, so the number starts low and follows what the last ones took.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { RATION_FIRST = 64, RATION_MOST = 2048 };

// Start it as {.allowed = RATION_FIRST}.
typedef struct {
    uint32_t allowed, used;
    double cost_s; // of those used
} Ration;

static inline bool ration_is_spent(const Ration *ration) {
    return ration->used >= ration->allowed;
}

// After a tick, which could spare the client `budget_s`.
void ration_renew(Ration *ration, double budget_s);
