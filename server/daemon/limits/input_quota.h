// How many inputs one client may put into a tick. They can cost a microsecond or milliseconds, and
// are applied whatever they cost, so the number starts low and follows what the last ones took.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { INPUT_QUOTA_FIRST = 64, INPUT_QUOTA_MOST = 2048, INPUT_QUOTA_MOST_WHILE_LATE = 256 };

// Start it as {.allowed = INPUT_QUOTA_FIRST}.
typedef struct {
    uint32_t allowed, used;
    double applying_s, telling_s; // what those used have cost, in the tick and in events
    size_t reserved_bytes;        // the most that their events could come to
    double answering_s;           // what all its calls have taken, since the last tick
    double debt_s;                // what it has spent beyond its budgets
    bool held;                    // until the next tick, whatever is left
} InputQuota;

static inline double input_quota_cost_s(const InputQuota *quota) {
    return quota->applying_s + quota->telling_s;
}

static inline bool input_quota_is_spent(const InputQuota *quota) {
    return quota->used >= quota->allowed || quota->debt_s > 0 || quota->held;
}

// After a tick, which could spare the client `budget_s`. Events that cost more are paid for by
// waiting. So is one dear input, but only while the ticks are `late`: a measured time may be the
// machine's fault.
void input_quota_renew(InputQuota *quota, double budget_s, bool late);
