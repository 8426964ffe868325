// A kind's `vents`, `interests`, `breath` and `tracker`. Each is a map, or true for its defaults.
#include "features/features.h"
#include "features/hiding/hiding.h"
#include "features/interest/interest.h"
#include "features/tracker/tracker.h"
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

static const Key interest_keys[] = {
    KEY(InterestDef, type, "type", KEY_NAME, "The type of the places it searches.", "interest"),
    {0},
};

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

static const Key tracker_keys[] = {
    KEY(TrackerDef, range_m, "range", KEY_NUMBER, "In metres, through walls.", "20", 0.1, 500),
    KEY(TrackerDef, angle_deg, "angle", KEY_NUMBER, "The full opening.", "360", 1, 360),
    KEY(TrackerDef, least_speed_mps, "least_speed", KEY_NUMBER, "What is slower does not show.",
        "0.3", 0.01, 100),
    KEY(TrackerDef, beep_m, "beep", KEY_NUMBER, "How far its beep carries.", "3.5", 0, 100),
    {0},
};

static const Key own_keys[] = {
    {"vents", KEY_ANY, .doc = "It can crawl between vents.", .keys = vents_keys},
    {"interests", KEY_ANY, .doc = "It can search points of interest.", .keys = interest_keys},
    {"breath", KEY_ANY, .doc = "It is heard to breathe while it hides.", .keys = breath_keys},
    {"tracker", KEY_ANY, .doc = "It has a motion tracker.", .keys = tracker_keys},
    {0},
};

// The definition, read and handed to its module; NULL if the kind lacks the key.
static void *read_part(Loader *loader, Kind *kind, const Doc *doc, const Key *key, int module,
                       size_t size) {
    const Doc *part = doc_get(doc, key->name);
    if (!part || !doc_bool(part, true))
        return NULL;
    void *def = arena_alloc(loader->arena, size);
    keys_read(loader, doc_is(part, DOC_BOOL) ? NULL : part, key->keys,
              arena_printf(loader->scratch, "`%s`", key->name), def);
    kind->features[module] = def;
    return def;
}

static void declare(WorldLoad *load, Kind *kind, const Doc *doc) {
    Loader *loader = load->loader;
    Names *names = loader->names;
    VentsDef *vents = read_part(loader, kind, doc, &own_keys[0], FEATURE_vents, sizeof *vents);
    if (vents) {
        vents->climb_in = names_intern(names, "climb_in");
        vents->climb_out = names_intern(names, "climb_out");
        vents->crawl = names_intern(names, "crawl");
        vents->noise = names_intern(names, "vent");
        vents->offset = layout_add(&kind->layout, (Field){"vents.noise_at", FIELD_tick});
    }
    InterestDef *interest =
        read_part(loader, kind, doc, &own_keys[1], FEATURE_interest, sizeof *interest);
    if (interest)
        interest->offset = layout_embed(&kind->layout, "interest", interest_fields(), 0);
    BreathDef *breath = read_part(loader, kind, doc, &own_keys[2], FEATURE_hiding, sizeof *breath);
    if (breath) {
        breath->breath = names_intern(names, "breath");
        breath->gasp = names_intern(names, "gasp");
        breath->offset = layout_embed(&kind->layout, "breath", breath_fields(), 0);
    }
    TrackerDef *tracker =
        read_part(loader, kind, doc, &own_keys[3], FEATURE_tracker, sizeof *tracker);
    if (tracker) {
        tracker->cos_half = maths_cos(tracker->angle_deg / 2);
        tracker->beep = names_intern(names, "beep");
        tracker->offset = layout_embed(&kind->layout, "tracker", tracker_fields(), 0);
    }
}

static const LoadSection stealth_section = {.kind_keys = own_keys, .declare = declare};

const Feature stealth_feature = {.name = "stealth", .keys = &stealth_section};
