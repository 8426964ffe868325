// Fixed limits on what the clients of one token may ask of the server between them. Where there are
// no tokens, each client has its own.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    double agents; // that they have spawned
    double calls_per_s;
    double event_bytes_per_s; // that their calls cause
} QuotaLimits;

// Set `limits`, and zero the rest, to start. Times are seconds on any steady clock.
typedef struct {
    QuotaLimits limits;
    // When what has been used so far is paid for. Each may run a little ahead of the clock.
    double calls_paid_s, events_paid_s;
    size_t agents; // as last counted, with those that wait to spawn
} Quota;

// Whether its calls must wait.
bool quota_is_spent(const Quota *quota, double now_s);
void quota_charge_call(Quota *quota, double now_s);
// A negative size gives back what was reckoned in advance.
void quota_charge_events(Quota *quota, double bytes, double now_s);
