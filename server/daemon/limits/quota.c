#include "daemon/limits/quota.h"

#include <math.h>

// What a rate allows in this time may be used at once.
static const double BURST_S = 0.25;

bool quota_is_spent(const Quota *quota, double now_s) {
    return fmax(quota->calls_paid_s, quota->events_paid_s) - now_s > BURST_S;
}

void quota_charge_call(Quota *quota, double now_s) {
    quota->calls_paid_s = fmax(quota->calls_paid_s, now_s) + 1 / quota->limits.calls_per_s;
}

void quota_charge_events(Quota *quota, double bytes, double now_s) {
    quota->events_paid_s =
        fmax(quota->events_paid_s, now_s) + bytes / quota->limits.event_bytes_per_s;
}
