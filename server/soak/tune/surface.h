// A response surface: a quadratic in the varied numbers, fitted to one measure near a centre.
// Places are in shares of each number's range, from 0 to 1.
#pragma once

#include "soak/tune/tune.h"

enum { SURFACE_TERMS = (TUNE_MAX_NUMBERS + 1) * (TUNE_MAX_NUMBERS + 2) / 2 };

typedef struct {
    double share[TUNE_MAX_NUMBERS];
} TunePlace;

typedef struct {
    size_t numbers;
    TunePlace centre;
    double coefficients[SURFACE_TERMS];
    double deviation; // of single runs about their point's mean
    double span;      // from the lowest point's mean to the highest's
} Surface;

TunePlace surface_place_of(const Tuning *tuning, const TunePoint *point);
// To all the points that have been run.
Surface surface_fit(const Tuning *tuning, size_t measure, TunePlace centre);
double surface_value(const Surface *surface, TunePlace place);
