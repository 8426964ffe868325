// Intervals and tests for results that vary from seed to seed. Intervals are 95%, and each p is
// two-sided: how often chance alone gives a difference at least as large.
#pragma once

#include <stdbool.h>

// Numbers summed up as they come. Zero to start.
typedef struct {
    double count, mean, squares; // the last is the sum of squared distances from the mean
    double least, most;
    bool graded; // some number was neither 0 nor 1
} Sample;

typedef struct {
    double low, high;
} Interval;

// NAN is passed over.
void sample_add(Sample *sample, double value);
double sample_deviation(const Sample *sample);
// Of the mean: Wilson's if `is_share`, and otherwise Student's.
Interval sample_interval(const Sample *sample, bool is_share);
Interval wilson_interval(double held, double of);

// That the mean of paired differences is 0, by Student's test.
double paired_p(const Sample *differences);
// That two unpaired means are equal, by Welch's test.
double welch_p(const Sample *a, const Sample *b);
// That pairs are as likely to change one way as the other, by McNemar's exact test.
double sign_p(double rose, double fell);
// That two unpaired shares are equal, by Fisher's exact test.
double fisher_p(double held_a, double of_a, double held_b, double of_b);
