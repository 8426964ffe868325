#include "daemon/limits/input_quota.h"

#include <math.h>

enum { MOST_GROWTH = 4, MOST_TICKS_OWED = 150 };

void ration_renew(Ration *ration, double budget_s, bool late) {
    double allowed = ration->allowed, cost_s = ration_cost_s(ration);
    if (cost_s > budget_s || ration->used >= ration->allowed)
        allowed = fmin(ration->used * budget_s / fmax(cost_s, 1e-9), allowed * MOST_GROWTH);
    double owed_s = late && ration->used <= 1 ? cost_s : ration->telling_s;
    *ration = (Ration){
        .allowed = (uint32_t)fmax(1, fmin(allowed, late ? RATION_MOST_WHILE_LATE : RATION_MOST)),
        .debt_s = fmin(fmax(0, ration->debt_s + owed_s - budget_s), budget_s * MOST_TICKS_OWED)};
}
