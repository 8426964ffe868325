#include "net/ration.h"

#include <math.h>

enum { MOST_GROWTH = 4 };

void ration_renew(Ration *ration, double budget_s, bool late) {
    double allowed = ration->allowed;
    if (ration->cost_s > budget_s || ration->used >= ration->allowed)
        allowed = fmin(ration->used * budget_s / fmax(ration->cost_s, 1e-9), allowed * MOST_GROWTH);
    ration->allowed = (uint32_t)fmax(1, fmin(allowed, late ? RATION_MOST_WHILE_LATE : RATION_MOST));
    bool owes = late && ration->used <= 1;
    ration->debt_s = owes ? fmax(0, ration->debt_s + ration->cost_s - budget_s) : 0;
    ration->held = false;
    ration->used = 0;
    ration->cost_s = 0;
}
