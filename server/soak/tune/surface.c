#include "soak/tune/surface.h"

// How steep or curved a surface is likely to be, in spans. It settles terms that the points do not.
static const double LIKELY_SIZE = 4;
// How far a quadratic is likely to stray from the truth, in spans, times the distance cubed.
// The distance squared is added, for measures that have corners.
static const double LIKELY_MISFIT = 2;

TunePlace surface_place_of(const Tuning *tuning, const TunePoint *point) {
    TunePlace place = {{0}};
    for (size_t i = 0; i < tuning->numbers.count; i++) {
        Interval range = tuning->numbers.items[i].range;
        place.share[i] = (point->values[i] - range.low) / (range.high - range.low);
    }
    return place;
}

// 1, each offset from the centre, and each product of two. Returns how many there are.
static size_t terms_at(const Surface *surface, TunePlace place, double terms[SURFACE_TERMS]) {
    size_t count = 1;
    terms[0] = 1;
    for (size_t i = 0; i < surface->numbers; i++)
        terms[count++] = place.share[i] - surface->centre.share[i];
    for (size_t i = 1; i <= surface->numbers; i++)
        for (size_t j = i; j <= surface->numbers; j++)
            terms[count++] = terms[i] * terms[j];
    return count;
}

double surface_value(const Surface *surface, TunePlace place) {
    double terms[SURFACE_TERMS], sum = 0;
    for (size_t i = terms_at(surface, place, terms); i-- > 0;)
        sum += terms[i] * surface->coefficients[i];
    return sum;
}

// Gaussian elimination. The matrix is positive definite, so it needs no pivoting.
static void solve(double rows[][SURFACE_TERMS + 1], size_t count, double *solution) {
    for (size_t i = 0; i < count; i++) {
        for (size_t other = 0; other < count; other++) {
            double factor = other == i ? 0 : rows[other][i] / rows[i][i];
            for (size_t j = i; j <= count; j++)
                rows[other][j] -= factor * rows[i][j];
        }
    }
    for (size_t i = 0; i < count; i++)
        solution[i] = rows[i][count] / rows[i][i];
}

// Weighted least squares. A point counts for less as its mean is less sure, and as it lies further
// off. So a noisy measure is fitted over a wide region, and an exact one over a small one.
Surface surface_fit(const Tuning *tuning, size_t measure, TunePlace centre) {
    Surface surface = {tuning->numbers.count, centre};
    Sample means = {0};
    double squares = 0, freedom = 0;
    for (size_t i = 0; i < tuning->points.count; i++) {
        const Sample *sample = &tuning->points.items[i].samples[measure];
        sample_add(&means, sample->count > 0 ? sample->mean : NAN);
        squares += sample->squares;
        freedom += fmax(sample->count - 1, 0);
    }
    surface.deviation = sqrt(squares / fmax(freedom, 1));
    surface.span = fmax(means.most - means.least, 1e-9);

    double rows[SURFACE_TERMS][SURFACE_TERMS + 1] = {{0}}, terms[SURFACE_TERMS];
    size_t count = terms_at(&surface, centre, terms);
    for (size_t i = 0; i < count; i++)
        rows[i][i] = pow(LIKELY_SIZE * surface.span, -2);
    for (size_t p = 0; p < tuning->points.count; p++) {
        const Sample *sample = &tuning->points.items[p].samples[measure];
        terms_at(&surface, surface_place_of(tuning, &tuning->points.items[p]), terms);
        double squared = 0;
        for (size_t i = 1; i <= surface.numbers; i++)
            squared += terms[i] * terms[i] / (double)surface.numbers;
        double misfit = surface.span * (LIKELY_MISFIT * pow(squared, 1.5) + squared + 1e-5);
        double weight =
            sample->count / (pow(surface.deviation, 2) + sample->count * misfit * misfit);
        for (size_t i = 0; sample->count > 0 && i < count; i++)
            for (size_t j = 0; j <= count; j++)
                rows[i][j] +=
                    weight * terms[i] * (j < count ? terms[j] : sample->mean - means.mean);
    }
    solve(rows, count, surface.coefficients);
    surface.coefficients[0] += means.mean;
    return surface;
}
