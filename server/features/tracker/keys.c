// A kind's `tracker`: a map, or true for its defaults.
#include "features/features.h"
#include "features/tracker/tracker.h"
#include "load/section.h"

static const Key tracker_keys[] = {
    KEY(TrackerDef, range_m, "range", KEY_NUMBER, "In metres, through walls.", "20", 0.1, 500),
    KEY(TrackerDef, angle_deg, "angle", KEY_NUMBER, "The full opening.", "360", 1, 360),
    KEY(TrackerDef, least_speed_mps, "least_speed", KEY_NUMBER, "What is slower does not show.",
        "0.3", 0.01, 100),
    KEY(TrackerDef, beep_m, "beep", KEY_NUMBER, "How far its beep carries.", "3.5", 0, 100),
    {0},
};

static const Key own_keys[] = {
    {"tracker", KEY_ANY, .doc = "It has a motion tracker.", .keys = tracker_keys},
    {0},
};

static void declare(WorldLoad *load, Kind *kind, const Doc *doc) {
    TrackerDef *tracker = load_option(load, doc, own_keys, sizeof *tracker);
    if (!tracker)
        return;
    tracker->cos_half = maths_cos(tracker->angle_deg / 2);
    tracker->beep = names_intern(load->defs->names, "beep");
    tracker->offset = layout_embed(&kind->layout, "tracker", tracker_fields(), 0);
    kind->features[FEATURE_tracker] = tracker;
}

const LoadSection tracker_section = {.kind_keys = own_keys, .declare = declare};
