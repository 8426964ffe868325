// A kind's `interests`: a map, or true for its defaults.
#include "features/features.h"
#include "features/interest/interest.h"
#include "load/section.h"

static const Key interest_keys[] = {
    KEY(InterestDef, type, "type", KEY_NAME, "The type of the places it searches.", "interest"),
    {0},
};

static const Key own_keys[] = {
    {"interests", KEY_ANY, .doc = "It can search points of interest.", .keys = interest_keys},
    {0},
};

static void declare(WorldLoad *load, Kind *kind, const Doc *doc) {
    InterestDef *interest = load_option(load, doc, own_keys, sizeof *interest);
    if (!interest)
        return;
    interest->offset = layout_embed(&kind->layout, "interest", interest_fields(), 0);
    kind->features[FEATURE_interest] = interest;
}

const LoadSection interest_section = {.kind_keys = own_keys, .declare = declare};
