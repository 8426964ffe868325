#include "daemon/pace.h"

#include <math.h>

enum { LEAST_TICKS = 20 };
static const double LEAST_WHILE_S = 1;
// Above this, ticks that are late are taken for jitter. A smaller change is not worth telling.
static const double FULL_PACE = 0.9, TOLD_CHANGE = 0.1;

Pace pace_start(double now_s) {
    return (Pace){now_s, 0, 1, 1};
}

bool pace_measure(Pace *pace, double now_s, double period_s) {
    double while_s = now_s - pace->since_s;
    if (while_s < fmax(LEAST_WHILE_S, LEAST_TICKS * period_s))
        return false;
    double share = (double)pace->ticks * period_s / while_s;
    *pace = (Pace){now_s, 0, share < FULL_PACE ? share : 1, pace->told};
    bool news =
        (pace->share == 1) != (pace->told == 1) || fabs(pace->share - pace->told) > TOLD_CHANGE;
    pace->told = news ? pace->share : pace->told;
    return news;
}
