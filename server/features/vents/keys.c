// A kind's `vents`: a map, or true for its defaults.
#include "features/features.h"
#include "features/vents/vents.h"
#include "load/section.h"

static const Key vents_keys[] = {
    KEY(VentsDef, openings, "openings", KEY_NAME, "The aspect of the fixtures it can use.", "vent"),
    KEY(VentsDef, speed_mps, "speed", KEY_NUMBER, "Metres a second, inside.", "5", 0.1, 100),
    KEY(VentsDef, climb_s, "climb", KEY_NUMBER, "Seconds to get in or out.", "1.2", 0, 60),
    KEY(VentsDef, noise_m, "noise", KEY_NUMBER, "How far its crawling is heard.", "16", 0, 500),
    KEY(VentsDef, noise_every_s, "every", KEY_NUMBER, "Seconds between noises.", "1.5", 0.1, 600),
    {0},
};

static const Key own_keys[] = {
    {"vents", KEY_ANY, .doc = "It can crawl between vents.", .keys = vents_keys},
    {0},
};

static void declare(WorldLoad *load, Kind *kind, const Doc *doc) {
    VentsDef *vents = load_option(load, doc, own_keys, sizeof *vents);
    if (!vents)
        return;
    vents->climb_in = names_intern(load->defs->names, "climb_in");
    vents->climb_out = names_intern(load->defs->names, "climb_out");
    vents->crawl = names_intern(load->defs->names, "crawl");
    vents->noise = names_intern(load->defs->names, "vent");
    vents->offset = layout_add(&kind->layout, (Field){"vents.noise_at", FIELD_tick});
    kind->features[FEATURE_vents] = vents;
}

const LoadSection vents_section = {.kind_keys = own_keys, .declare = declare};
