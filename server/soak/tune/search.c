// Finds values that meet the aims, by rounds. Each round runs a spread of points on the same seeds,
// fits a surface to each measure, and moves to where the surfaces are nearest the aims. Later
// rounds look closer, with more seeds, and new ones so that no seed's luck is tuned for.
#include "soak/tune/surface.h"

enum { FIRST_ROUNDS = 3, NOISY_ATTEMPTS = 3, EXACT_ATTEMPTS = 8, CANDIDATES = 400, REFITS = 3 };
// An exact aim is met within this share of itself, even by a measure that never varies.
static const double TOLERANCE = 0.01;

typedef struct {
    Tuning *tuning;
    Surface *surfaces; // for each aim
    TunePlace centre;
    double radius, last_move;
    uint64_t next_seed;
    uint32_t next_draw;
    int rounds;
} Search;

// The Halton sequence, which spreads any number of points evenly.
static double halton(uint32_t index, size_t dimension) {
    static const uint32_t primes[TUNE_MAX_NUMBERS] = {2, 3, 5, 7, 11, 13};
    double value = 0, weight = 1;
    for (; index; index /= primes[dimension])
        value += (weight /= primes[dimension]) * (index % primes[dimension]);
    return value;
}

static TunePoint point_near(Search *search, TunePlace centre, double radius) {
    TunePoint point = {{0}};
    search->next_draw++;
    for (size_t i = 0; i < search->tuning->numbers.count; i++) {
        const TuneNumber *number = &search->tuning->numbers.items[i];
        // A whole number must still be able to reach its neighbours.
        double step =
            number->whole && radius > 0 ? 1 / (number->range.high - number->range.low) : 0;
        point.values[i] = tune_value_at(
            number, centre.share[i] + fmax(radius, step) * (2 * halton(search->next_draw, i) - 1));
    }
    return point;
}

// In units of what the fresh seeds could tell apart, or of `blur` times the measure's span if that
// is more. A range is aimed at in its middle half.
static double miss(const Search *search, size_t index, double value, double blur) {
    const Surface *surface = &search->surfaces[index];
    Interval wanted = search->tuning->aims.items[index].wanted;
    double middle = (wanted.low + wanted.high) / 2, slack = (wanted.high - wanted.low) / 4;
    double unit = fmax(2 * surface->deviation / sqrt(search->tuning->fresh_seeds) + slack,
                       TOLERANCE * fmax(fabs(middle), surface->span / 10));
    return fmax(fabs(value - middle) - slack, 0) / fmax(unit, blur * surface->span);
}

static double cost_at(const Search *search, TunePlace place, double blur) {
    double cost = 0;
    for (size_t i = 0; i < search->tuning->aims.count; i++)
        cost += pow(miss(search, i, surface_value(&search->surfaces[i], place), blur), 2);
    // Of many places that would do, the nearest is the best known.
    for (size_t i = 0; i < search->tuning->numbers.count; i++)
        cost += 0.03 * pow((place.share[i] - search->centre.share[i]) / search->radius, 2);
    return cost;
}

static void fit(Search *search) {
    for (size_t i = 0; i < search->tuning->aims.count; i++)
        search->surfaces[i] =
            surface_fit(search->tuning, search->tuning->aims.items[i].measure, search->centre);
}

// Looks ever closer. A precise measure makes a valley too narrow to follow by trial, so each is
// blurred to the size of the step.
static void move_centre(Search *search) {
    TunePlace best = search->centre;
    for (int halvings = 1; halvings <= 10; halvings++) {
        TunePlace around = best;
        double step = ldexp(search->radius, -halvings), least = cost_at(search, best, step);
        for (int i = 0; i < CANDIDATES; i++) {
            around = i % (CANDIDATES / 2) ? around : best;
            TunePoint point = point_near(search, around, step);
            TunePlace place = surface_place_of(search->tuning, &point);
            double cost = cost_at(search, place, step);
            best = cost < least ? place : best;
            least = fmin(cost, least);
        }
    }
    search->centre = best;
}

static void start_at_best_point(Search *search) {
    const Tuning *tuning = search->tuning;
    double least = INFINITY;
    fit(search);
    for (size_t p = 0; p < tuning->points.count; p++) {
        double cost = 0;
        for (size_t i = 0; i < tuning->aims.count; i++) {
            const Sample *sample = &tuning->points.items[p].samples[tuning->aims.items[i].measure];
            cost += sample->count > 0 ? pow(miss(search, i, sample->mean, 0.1), 2) : 1e12;
        }
        if (cost < least)
            search->centre = surface_place_of(tuning, &tuning->points.items[p]);
        least = fmin(cost, least);
    }
}

static SeedRange take_seeds(Search *search, uint32_t count) {
    search->next_seed += count;
    return (SeedRange){search->next_seed - count, count};
}

static bool run_round(Search *search, Error *error) {
    Tuning *tuning = search->tuning;
    int stage = search->rounds < FIRST_ROUNDS ? search->rounds : FIRST_ROUNDS - 1;
    size_t first = tuning->points.count,
           count = (size_t)(4 - stage) * (tuning->numbers.count + 1) + 2;
    // The first round reaches past the ranges, so that some of its points lie at their ends.
    search->radius = fmax(ldexp(0.6, -search->rounds), search->last_move);
    for (size_t i = 0; i < count; i++) {
        TunePoint point = point_near(search, search->centre, search->radius);
        LIST_PUSH_IN(tuning->arena, tuning->points, point);
    }
    search->rounds++;
    const char *task = arena_printf(tuning->arena, "round %d of %d", search->rounds,
                                    search->rounds > FIRST_ROUNDS ? search->rounds : FIRST_ROUNDS);
    if (!tune_run_points(tuning, tuning->points.items + first, count,
                         take_seeds(search, tuning->seeds.count << stage), task, error))
        return false;
    if (search->rounds == 1)
        start_at_best_point(search);
    TunePlace before = search->centre;
    for (int i = 0; i < REFITS; i++) {
        fit(search);
        move_centre(search);
    }
    search->last_move = 0;
    for (size_t i = 0; i < tuning->numbers.count; i++)
        search->last_move =
            fmax(search->last_move, fabs(search->centre.share[i] - before.share[i]) / 2);
    return true;
}

bool tune_aim_is_met(const Tuning *tuning, const TuneAim *aim) {
    const Sample *sample = &tuning->answer.samples[aim->measure];
    // A mean of the few runs that had a value says little of the rest.
    if (2 * sample->count < tuning->fresh_seeds)
        return false;
    if (aim->wanted.low < aim->wanted.high)
        return sample->mean >= aim->wanted.low && sample->mean <= aim->wanted.high;
    Interval found = sample_interval(sample, !sample->graded);
    double slack = TOLERANCE * fabs(aim->wanted.low);
    return found.low - slack <= aim->wanted.low && aim->wanted.low <= found.high + slack;
}

// Whether points have given both less and more than an aim, by their intervals.
static bool is_straddled(const Tuning *tuning, const TuneAim *aim) {
    bool below = false, above = false;
    for (size_t i = 0; i < tuning->points.count; i++) {
        const Sample *sample = &tuning->points.items[i].samples[aim->measure];
        Interval found = sample_interval(sample, !sample->graded);
        below |= found.high < aim->wanted.high;
        above |= found.low > aim->wanted.low;
    }
    return below && above;
}

// Each attempt gives luck another chance to pass, unless the measures never vary.
static bool may_try_again(const Search *search) {
    bool exact = true, straddled = true;
    for (size_t i = 0; i < search->tuning->aims.count; i++) {
        exact &= search->surfaces[i].deviation == 0;
        straddled &= is_straddled(search->tuning, &search->tuning->aims.items[i]);
    }
    return (search->tuning->reachable || (exact && straddled)) &&
           search->tuning->attempts < (exact ? EXACT_ATTEMPTS : NOISY_ATTEMPTS);
}

static bool confirm(Search *search, Error *error) {
    Tuning *tuning = search->tuning;
    tuning->answer = point_near(search, search->centre, 0);
    tuning->answer_seeds = take_seeds(search, tuning->fresh_seeds);
    tuning->attempts++;
    if (!tune_run_points(tuning, &tuning->answer, 1, tuning->answer_seeds, "confirming", error))
        return false;
    tuning->met = tuning->reachable = true;
    for (size_t i = 0; i < tuning->aims.count; i++) {
        tuning->met &= tune_aim_is_met(tuning, &tuning->aims.items[i]);
        tuning->reachable &=
            miss(search, i, surface_value(&search->surfaces[i], search->centre), 0) < 1;
    }
    tuning->reachable |= tuning->aims.count == 1 && is_straddled(tuning, tuning->aims.items);
    return true;
}

bool tune_search(Tuning *tuning, Error *error) {
    Search search = {tuning,
                     ARENA_NEW(tuning->arena, Surface, tuning->aims.count),
                     {{0.5, 0.5, 0.5, 0.5, 0.5, 0.5}},
                     .next_seed = tuning->seeds.first};
    while (search.rounds < FIRST_ROUNDS - 1)
        if (!run_round(&search, error))
            return false;
    while (run_round(&search, error) && confirm(&search, error)) {
        if (tuning->met || !may_try_again(&search))
            return true;
        LIST_PUSH_IN(tuning->arena, tuning->points, tuning->answer);
    }
    return false;
}
