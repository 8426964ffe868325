// How many inputs one client may put into a tick. They can cost a microsecond or milliseconds, and
// are applied whatever they cost, so the number starts low and follows what the last ones took.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { RATION_FIRST = 64, RATION_MOST = 2048, RATION_MOST_WHILE_LATE = 256 };

// Start it as {.allowed = RATION_FIRST}.
typedef struct {
    uint32_t allowed, used;
    double applying_s, telling_s; // what those used have cost, in the tick and in events
    size_t reserved_bytes;        // the most that their events could come to
    double answering_s;           // what all its calls have taken, since the last tick
    double debt_s;                // what it has spent beyond its budgets
    bool held;                    // until the next tick, whatever is left
} Ration;

static inline double ration_cost_s(const Ration *ration) {
    return ration->applying_s + ration->telling_s;
}

static inline bool ration_is_spent(const Ration *ration) {
    return ration->used >= ration->allowed || ration->debt_s > 0 || ration->held;
}

// After a tick, which could spare the client `budget_s`. Events that cost more are paid for by
// waiting. So is one dear input, but only while the ticks are `late`: a measured time may be the
// machine's fault.
void ration_renew(Ration *ration, double budget_s, bool late);
