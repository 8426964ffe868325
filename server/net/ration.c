#include "net/ration.h"

#include <math.h>

enum { MOST_GROWTH = 4 };

void ration_renew(Ration *ration, double budget_s) {
    if (ration->cost_s > budget_s || ration_is_spent(ration)) {
        double affordable = ration->used * budget_s / fmax(ration->cost_s, 1e-9);
        double most = fmin(RATION_MOST, ration->allowed * MOST_GROWTH);
        ration->allowed = (uint32_t)fmax(1, fmin(affordable, most));
    }
    ration->used = 0;
    ration->cost_s = 0;
}
