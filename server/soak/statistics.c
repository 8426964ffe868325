#include "soak/statistics.h"

#include <math.h>

static const double Z_95 = 1.959964;

void sample_add(Sample *sample, double value) {
    if (isnan(value))
        return;
    sample->least = sample->count > 0 ? fmin(sample->least, value) : value;
    sample->most = sample->count > 0 ? fmax(sample->most, value) : value;
    sample->graded |= value != 0 && value != 1;
    double step = value - sample->mean;
    sample->mean += step / ++sample->count;
    sample->squares += step * (value - sample->mean);
}

double sample_deviation(const Sample *sample) {
    return sqrt(sample->squares / fmax(sample->count - 1, 1));
}

// The chance that Student's t lies further from 0 than `t`. With t = sqrt(freedom) tan(a), its
// density is proportional to cos(a) to the power of freedom - 1, which Simpson's rule sums well.
static double student_tails(double t, double freedom) {
    enum { STEPS = 2000 };
    double from = atan(fabs(t) / sqrt(freedom));
    double to = fmin(acos(0), from + 12 / sqrt(freedom)), step = (to - from) / STEPS, sum = 0;
    for (int i = 0; i <= STEPS; i++)
        sum += (i == 0 || i == STEPS ? 1 : 2 + 2 * (i % 2)) *
               pow(fmax(cos(from + i * step), 0), freedom - 1);
    double scale = exp(lgamma((freedom + 1) / 2) - lgamma(freedom / 2)) / sqrt(2 * acos(0));
    return fmin(2 * scale * sum * step / 3, 1);
}

static double student_95(double freedom) {
    double low = 1.9, high = 13;
    for (int i = 0; i < 24; i++)
        *(student_tails((low + high) / 2, freedom) > 0.05 ? &low : &high) = (low + high) / 2;
    return high;
}

Interval wilson_interval(double held, double of) {
    double squared = Z_95 * Z_95, middle = (held + squared / 2) / (of + squared);
    double margin = Z_95 / (of + squared) * sqrt(held * (of - held) / fmax(of, 1) + squared / 4);
    return (Interval){held > 0 ? middle - margin : 0, held < of ? middle + margin : 1};
}

Interval sample_interval(const Sample *sample, bool is_share) {
    if (is_share)
        return wilson_interval(round(sample->mean * sample->count), sample->count);
    if (sample->count < 2)
        return (Interval){-INFINITY, INFINITY};
    double margin = student_95(sample->count - 1) * sample_deviation(sample) / sqrt(sample->count);
    return (Interval){sample->mean - margin, sample->mean + margin};
}

double paired_p(const Sample *differences) {
    if (differences->count < 2 || differences->mean == 0)
        return 1;
    // Equal differences say nothing of their spread, so only their signs can be used.
    if (differences->squares <= 0)
        return sign_p(differences->count, 0);
    return student_tails(differences->mean * sqrt(differences->count) /
                             sample_deviation(differences),
                         differences->count - 1);
}

double welch_p(const Sample *a, const Sample *b) {
    if (a->count < 2 || b->count < 2 || a->mean == b->mean)
        return 1;
    double of_a = pow(sample_deviation(a), 2) / a->count,
           of_b = pow(sample_deviation(b), 2) / b->count;
    if (of_a + of_b <= 0)
        return fisher_p(a->count, a->count, 0, b->count);
    double freedom =
        pow(of_a + of_b, 2) / (of_a * of_a / (a->count - 1) + of_b * of_b / (b->count - 1));
    return student_tails((a->mean - b->mean) / sqrt(of_a + of_b), freedom);
}

static double log_choose(double n, double k) {
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1);
}

double sign_p(double rose, double fell) {
    double sum = 0;
    for (int k = 0; k <= (int)fmin(rose, fell); k++)
        sum += exp(log_choose(rose + fell, k) - (rose + fell) * log(2));
    return fmin(2 * sum, 1);
}

double fisher_p(double held_a, double of_a, double held_b, double of_b) {
    double held = held_a + held_b, tails[2] = {0, 0};
    for (int k = (int)fmax(0, held - of_b); k <= (int)fmin(held, of_a); k++) {
        double chance =
            exp(log_choose(of_a, k) + log_choose(of_b, held - k) - log_choose(of_a + of_b, held));
        tails[0] += k <= held_a ? chance : 0;
        tails[1] += k >= held_a ? chance : 0;
    }
    return fmin(2 * fmin(tails[0], tails[1]), 1);
}
