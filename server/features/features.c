#include "features/features.h"

const Feature *const features[] = {
#define FEATURE(name) &name##_feature,
    FEATURE_LIST(FEATURE)
#undef FEATURE
};

const int feature_count = COUNT_OF(features);
_Static_assert(COUNT_OF(features) <= FEATURES_MAX, "a kind has a bit for each feature");
