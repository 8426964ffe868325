// A kind's `breath`: a map, or true for its defaults.
#include "features/features.h"
#include "features/hiding/hiding.h"
#include "load/section.h"

static const Key breath_keys[] = {
    KEY(BreathDef, calm_s, "calm", KEY_NUMBER, "Seconds of hiding before it is heard.", "12", 0,
        1e5),
    KEY(BreathDef, near_m, "near", KEY_NUMBER, "How far a breath carries at first.", "3", 0, 100),
    KEY(BreathDef, far_m, "far", KEY_NUMBER, "How far it carries in the end.", "12", 0, 100),
    KEY(BreathDef, rise_s, "rise", KEY_NUMBER, "Seconds from the one to the other.", "45", 0.1,
        1e5),
    KEY(BreathDef, every_s, "every", KEY_NUMBER, "Seconds between breaths.", "1.5", 0.1, 600),
    KEY(BreathDef, hold_s, "hold", KEY_NUMBER, "Seconds that it can hold its breath.", "8", 0.1,
        600),
    KEY(BreathDef, recover_s, "recover", KEY_NUMBER, "Seconds to get it all back.", "6", 0.1, 600),
    KEY(BreathDef, gasp_m, "gasp", KEY_NUMBER, "How far a gasp carries.", "7", 0, 100),
    {0},
};

static const Key own_keys[] = {
    {"breath", KEY_ANY, .doc = "It is heard to breathe while it hides.", .keys = breath_keys},
    {0},
};

static void declare(WorldLoad *load, Kind *kind, const Doc *doc) {
    BreathDef *breath = load_option(load, doc, own_keys, sizeof *breath);
    if (!breath)
        return;
    breath->breath = names_intern(load->defs->names, "breath");
    breath->gasp = names_intern(load->defs->names, "gasp");
    breath->offset = layout_embed(&kind->layout, "breath", breath_fields(), 0);
    kind->features[FEATURE_hiding] = breath;
}

const LoadSection hiding_section = {.kind_keys = own_keys, .declare = declare};
