#include "daemon/limits/input_quota.h"

#include <math.h>

enum { MOST_GROWTH = 4, MOST_TICKS_OWED = 150 };

void input_quota_renew(InputQuota *quota, double budget_s, bool late) {
    double allowed = quota->allowed, cost_s = input_quota_cost_s(quota);
    if (cost_s > budget_s || quota->used >= quota->allowed)
        allowed = fmin(quota->used * budget_s / fmax(cost_s, 1e-9), allowed * MOST_GROWTH);
    double owed_s = late && quota->used <= 1 ? cost_s : quota->telling_s;
    *quota = (InputQuota){
        .allowed =
            (uint32_t)fmax(1, fmin(allowed, late ? INPUT_QUOTA_MOST_WHILE_LATE : INPUT_QUOTA_MOST)),
        .debt_s = fmin(fmax(0, quota->debt_s + owed_s - budget_s), budget_s * MOST_TICKS_OWED)};
}
