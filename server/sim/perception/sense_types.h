// The types of sense. To add one is to add an entry to the table in sense_types.c: the loader, the
// sense phase and `why` all read it from there.
#pragma once

#include "sim/perception/senses_judge.h"

struct SenseType {
    const char *name;
    // Judges a subject that the sense looks for and that is not concealed. `strength` is the
    // product of the modifiers that all types share.
    Verdict (*judge)(const Viewpoint *view, const Presence *subject, float strength,
                     Judgement *out);
    // How far a sweep must look, where that is not simply the sense's range. May be NULL.
    float (*sweep_m)(const Self *self, const Sense *sense);
    float default_range_m;
    bool sees;  // it has `cones` in place of `range` and `gain`, and its subjects are `visible`
    bool hears; // noises reach it, and a subject is in range as far as its steps carry
    bool needs_body; // it misses whoever is `away` and, by default, whoever is `hidden`
    // For `why`.
    const char *range_words; // "... 9 m away, and the range is 8 m"
    const char *still_words; // why a still subject is not perceived
};

extern const SenseType sense_types[];
extern const char *const sense_type_names[]; // in the same order, and then NULL
