// The table of features. To add one, add its folder and its line here.
//
// The order decides results: hooks run in it, and actions and state are numbered in it. So put a
// new feature last, unless its hooks must run before another's.
#pragma once

#include "sim/feature.h"

// clang-format off
#define FEATURE_LIST(FEATURE) \
    FEATURE(abilities) \
    FEATURE(agents) \
    FEATURE(expect) \
    FEATURE(cover) \
    FEATURE(detail) \
    FEATURE(dialogue) \
    FEATURE(director) \
    FEATURE(flight) \
    FEATURE(game) \
    FEATURE(geography) \
    FEATURE(harm) \
    FEATURE(hiding) \
    FEATURE(inspect) \
    FEATURE(interest) \
    FEATURE(learning) \
    FEATURE(machines) \
    FEATURE(movement) \
    FEATURE(perception) \
    FEATURE(reports) \
    FEATURE(saves) \
    FEATURE(signals) \
    FEATURE(squad) \
    FEATURE(things) \
    FEATURE(tracker) \
    FEATURE(vents) \
    FEATURE(weapons) \
    FEATURE(navigation) \
    FEATURE(spots) \
    FEATURE(tactics) \
    FEATURE(tokens) \
    FEATURE(search) \
    FEATURE(day) \
    FEATURE(directing) \
    FEATURE(refuge) \
    FEATURE(ways) \
    /* the end */
// clang-format on

// Where each keeps its definitions, in the `features` of the Defs and of a Kind.
enum {
#define FEATURE(name) FEATURE_##name,
    FEATURE_LIST(FEATURE)
#undef FEATURE
};

#define FEATURE(name) extern const Feature name##_feature;
FEATURE_LIST(FEATURE)
#undef FEATURE
