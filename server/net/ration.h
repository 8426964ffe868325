// How many inputs one client may put into a tick. They can cost a microsecond or milliseconds, and
// are applied whatever they cost, so the number starts low and follows what the last ones took.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { RATION_FIRST = 64, RATION_MOST = 2048, RATION_MOST_WHILE_LATE = 256 };

// Start it as {.allowed = RATION_FIRST}.
typedef struct {
    uint32_t allowed, used;
    double cost_s; // of those used
    double debt_s; // what it has spent beyond its budgets while the ticks were late
    bool held;     // until the next tick, whatever is left
} Ration;

static inline bool ration_is_spent(const Ration *ration) {
    return ration->used >= ration->allowed || ration->debt_s > 0 || ration->held;
}

// After a tick, which could spare the client `budget_s`. While the ticks are `late`, one input that
// costs more than that is paid for by waiting.
void ration_renew(Ration *ration, double budget_s, bool late);
