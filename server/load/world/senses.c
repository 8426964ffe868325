// A kind's `senses` and `memory`.
#include "load/world/kind_brains.h"
#include "load/world/parts.h"
#include "sim/perception/sense_types.h"
#include "sim/state/state.h"

static const Key cone_keys[] = {
    KEY(Cone, name, "name", KEY_TEXT, "What `why` calls it."),
    KEY(Cone, angle_deg, "angle", KEY_NUMBER, "The full opening, in degrees.", .fallback = "120",
        .least = 0.001, .most = 360),
    KEY(Cone, vertical_deg, "vertical", KEY_NUMBER, "The full opening from down to up, in degrees.",
        .fallback = "180", .least = 0.001, .most = 360),
    KEY(Cone, range_m, "range", KEY_NUMBER, "In metres.", .fallback = "20", .least = 0.001,
        .most = 100000),
    KEY(Cone, gain, "gain", KEY_NUMBER,
        "The signal that it builds each second, before the weights. With none, it detects at once.",
        .most = 1e6),
    KEY(Cone, offset_deg, "offset", KEY_NUMBER,
        "Degrees from straight ahead, for eyes at the side.", .least = -360, .most = 360),
    KEY(Cone, follows_look, "follows_look", KEY_BOOL, "Points at whatever `look_at` has named."),
    {0},
};

typedef struct {
    Sense sense;
    int type; // its index in sense_types
    const Doc *notices, *cones;
} SenseKeys;

#define WEIGHT(member, value, text) \
    { \
        .name = #member, .type = KEY_NUMBER, \
        .offset = offsetof(Sense, weights.member) - offsetof(Sense, weights), .doc = (text), \
        .fallback = (value), .most = 1000 \
    }

static const Key weight_keys[] = {
    WEIGHT(distance, "0.5", "The share of the gain that is lost at the end of a cone's range."),
    WEIGHT(light, "1", "The share that is lost in full darkness."),
    WEIGHT(smoke, "1", "The share that is lost through thick smoke."),
    WEIGHT(stance, "0.5", "The share that is lost on a crouching subject."),
    WEIGHT(motion, "0.3",
           "The share that is lost on a still subject, and gained on a running one."),
    WEIGHT(torch, "10",
           "What the gain is multiplied by for a subject with a lit torch, who also counts as "
           "fully lit."),
    {0},
};

const Key sense_keys[] = {
    KEY(SenseKeys, type, "type", KEY_CHOICE, "What sort of sense it is.",
        .choices = sense_type_names, .required = true),
    KEY(SenseKeys, notices, "notices", KEY_WORDS,
        "The aspects, tags and relations that it looks for. By default, every living creature."),
    KEY(SenseKeys, sense.rate_hz, "rate", KEY_NUMBER,
        "How many times a second it runs. By default, every tick.", .least = 0.01, .most = 1000),
    KEY(SenseKeys, sense.delay_s, "delay", KEY_NUMBER, "Seconds after spawning before it works.",
        .most = 1e6),
    KEY(SenseKeys, cones, "cones", KEY_LIST,
        "Sight: where it sees. The strongest cone that holds a subject counts.", .keys = cone_keys),
    KEY(SenseKeys, sense.weights, "weights", KEY_STRUCT, "Sight: how much each condition matters.",
        .keys = weight_keys),
    KEY(SenseKeys, sense.range_m, "range", KEY_NUMBER,
        "In metres. Motion and radar: 20 by default. Touch: the gap between bodies, 0.1 by "
        "default. Hearing: a cap, with none by default.",
        .most = 1e6),
    KEY(SenseKeys, sense.gain, "gain", KEY_NUMBER,
        "All but sight: the signal that it builds each second. With none, it detects at once.",
        .most = 1e6),
    KEY(SenseKeys, sense.limit, "limit", KEY_NUMBER,
        "The most that this sense alone can raise a signal to.", .fallback = "1", .least = 0.001,
        .most = 1),
    KEY(SenseKeys, sense.hidden, "hidden", KEY_NUMBER,
        "What the gain is multiplied by for a hidden subject: 0 by default for sight and touch, "
        "and otherwise 1.",
        .most = 1000),
    KEY(SenseKeys, sense.muffle, "muffle", KEY_NUMBER,
        "Hearing: the share of a sound's radius that each wall or shut door leaves.",
        .fallback = "0.5", .most = 1),
    KEY(SenseKeys, sense.pinpoints_m, "pinpoints", KEY_NUMBER,
        "Hearing: a sound with at least this radius is placed truly. A quieter one that comes "
        "round a corner seems to come from the opening.",
        .fallback = "30", .most = 1e6),
    KEY(SenseKeys, sense.acuity, "acuity", KEY_NUMBER,
        "Hearing: what every sound's radius is multiplied by.", .fallback = "1",
        .most = SENSE_MAX_ACUITY),
    KEY(SenseKeys, sense.least_speed_mps, "least_speed", KEY_NUMBER,
        "Motion: the slowest that it detects, in metres a second.", .fallback = "0.2",
        .most = 1000),
    {0},
};

const Key memory_keys[] = {
    KEY(MemoryDef, size, "size", KEY_INT,
        "How many subjects it keeps in mind: targets first, then enemies, then others, then "
        "friends.",
        .fallback = "12", .least = 1, .most = KIND_MAX_MEMORY),
    KEY(MemoryDef, keep_s, "seconds", KEY_NUMBER,
        "How long it remembers a subject after last perceiving it.", .fallback = "20", .most = 1e6),
    KEY(MemoryDef, decay, "decay", KEY_NUMBER,
        "How much of a signal fades each second, from half a second after contact is lost.",
        .fallback = "0.25", .most = 1000),
    KEY(MemoryDef, suspicious, "suspicious", KEY_NUMBER, "The lower threshold.", .fallback = "0.3",
        .least = 0.001, .most = 1),
    KEY(MemoryDef, seen, "seen", KEY_NUMBER, "The upper threshold.", .fallback = "0.8",
        .least = 0.001, .most = 1),
    {0},
};

// A little wider than asked, so that a subject on the very edge is inside on every CPU's rounding.
static float cosine_of_half(float angle_deg, float whole_deg) {
    return angle_deg >= whole_deg ? -2 : maths_cos(angle_deg / 2) - 1e-6f;
}

static void load_cones(WorldLoad *load, Sense *sense, const Doc *list) {
    if (!list || !list->count || list->count > SENSE_MAX_CONES) {
        report_error(load->loader->report, list ? list->where : sense->where,
                     "sight needs `cones`: a list of 1 to %d, such as [{angle: 90, range: 10}]",
                     SENSE_MAX_CONES);
        return;
    }
    Cone *cones = ARENA_NEW(&load->defs->arena, Cone, list->count);
    sense->cones = cones;
    sense->range_m = 0;
    DOC_EACH(entry, list) {
        Cone *cone = &cones[sense->cone_count++];
        cone->name = arena_printf(&load->defs->arena, "%u", sense->cone_count);
        cone->where = entry->where;
        keys_read(load->loader, entry, cone_keys, "a cone", cone);
        cone->cos_half = cosine_of_half(cone->angle_deg, 360);
        cone->cos_half_vertical = cosine_of_half(cone->vertical_deg, 180);
        sense->range_m = maths_max(sense->range_m, cone->range_m);
    }
}

static const Doc *notices_of(const WorldLoad *load, const Kind *kind, const Sense *sense) {
    const Doc *senses = doc_get(load->kind_docs[kind->index], "senses");
    return doc_get(doc_get(senses, defs_text(load->defs, sense->name)), "notices");
}

// The sense of the kind before, if it has inherited the same `notices` and is of the same faction.
// Each table has an entry for every kind, so a large family shares one.
static const Sense *noticing_alike(const WorldLoad *load, const Kind *kind, const Sense *sense) {
    const Kind *before = kind->index ? kind - 1 : NULL;
    if (!before || before->faction != kind->faction || before->sense_count <= kind->sense_count)
        return NULL;
    const Sense *other = &before->senses[kind->sense_count];
    const Doc *own = notices_of(load, kind, sense), *theirs = notices_of(load, before, other);
    bool same = own && theirs ? own->type == theirs->type && own->first == theirs->first &&
                                    own->text == theirs->text
                              : own == theirs;
    return same ? other : NULL;
}

static void load_notices(WorldLoad *load, Kind *kind, Sense *sense, const Doc *words) {
    const Defs *defs = load->defs;
    const Sense *alike = noticing_alike(load, kind, sense);
    if (alike) {
        sense->kinds = alike->kinds;
        sense->tags = alike->tags;
        sense->notices_things = alike->notices_things;
        return;
    }
    bool *kinds = ARENA_NEW(&load->defs->arena, bool, defs->kind_count);
    sense->kinds = kinds;
    for (uint32_t i = 0; !words && i < defs->kind_count; i++)
        kinds[i] = defs->kinds[i].body.type == BODY_CREATURE;
    DOC_EACH(word, words) {
        const char *proper = names_check_symbol(&kind->scope, "aspect", word->text, word->where);
        Name aspect = proper ? names_find(defs->names, proper) : NAME_NONE;
        sense->tags |= defs_tag(defs, aspect);
        // Every door is neutral, but nobody means those.
        for (uint32_t i = 0; i < defs->kind_count; i++)
            kinds[i] |= defs_has_aspect(defs, kind, &defs->kinds[i], 0, aspect) &&
                        (aspect != WORD_neutral || defs->kinds[i].body.type == BODY_CREATURE);
    }
    sense->notices_things = sense->tags != 0;
    for (uint32_t i = 0; i < defs->kind_count; i++)
        sense->notices_things |= kinds[i] && defs->kinds[i].body.type != BODY_CREATURE;
}

static Sense load_sense(WorldLoad *load, Kind *kind, const Doc *doc) {
    Loader *loader = load->loader;
    SenseKeys read = {.sense = {.name = names_intern(loader->names, doc->key),
                                .where = doc->key_where,
                                .range_m = -1,
                                .hidden = -1}};
    bool fine = keys_read(loader, doc, sense_keys, "a sense", &read);
    Sense *sense = &read.sense;
    sense->type = &sense_types[read.type];
    bool sight = sense->type->sees;
    const Doc *misplaced = !sight                  ? read.cones
                           : doc_get(doc, "range") ? doc_get(doc, "range")
                                                   : doc_get(doc, "gain");
    if (misplaced && fine)
        report_error(loader->report, misplaced->key_where,
                     sight ? "for sight, '%s' goes in each of its `cones`" : "only sight has '%s'",
                     misplaced->key);
    if (sense->range_m < 0)
        sense->range_m = sense->type->default_range_m;
    if (sense->hidden < 0)
        sense->hidden = sense->type->needs_body ? 0 : 1;
    sense->cones =
        ARENA_NEW(&load->defs->arena, Cone, 0); // never NULL, so that loops can add to it
    if (sight && (fine || read.cones))
        load_cones(load, sense, read.cones);
    sense->period_ticks = sense->rate_hz > 0 ? defs_ticks(load->defs, 1 / sense->rate_hz) : 1;
    if (sense->type->hears)
        kind->keenest = maths_max(kind->keenest, sense->acuity);
    load_notices(load, kind, sense, read.notices);
    sense->offset = layout_add(
        &kind->layout,
        (Field){arena_printf(loader->scratch, "sense.%s.out_until", doc->key), FIELD_tick});
    return *sense;
}

static void load_memory(WorldLoad *load, Kind *kind, const Doc *doc) {
    MemoryDef *memory = &kind->memory;
    keys_read(load->loader, doc_get(doc, "memory"), memory_keys, "`memory`", memory);
    if (memory->suspicious > memory->seen)
        report_error(load->loader->report, doc_get(doc, "memory")->where,
                     "`suspicious` may not be above `seen`");
    bool thinks = kind_names_brain(doc) || doc_get(doc, "usable");
    if (!kind->sense_count && !doc_get(doc, "memory"))
        memory->size = !thinks ? 0 : kind->body.type == BODY_CREATURE ? 4 : 1;
    if (!memory->size)
        return;
    memory->attention = layout_embed(&kind->layout, "attention", attention_fields(), 0);
    memory->percepts =
        layout_embed_array(&kind->layout, "memory", percept_fields(), (uint32_t)memory->size, 0);
    for (int32_t i = 0; i < memory->size; i++)
        layout_find(&kind->layout, arena_printf(load->loader->scratch, "memory.%d.contacts", i))
            ->flags = FIELD_EXACT;
    for (int32_t i = 0; i < memory->size; i++) {
        Field *tags =
            layout_find(&kind->layout, arena_printf(load->loader->scratch, "memory.%d.tags", i));
        tags->choices = load->defs->tag_names;
        tags->limit = load->defs->tag_count;
    }
}

void senses_load(WorldLoad *load, Kind *kind, const Doc *doc) {
    Sense *senses = ARENA_NEW(&load->defs->arena, Sense, KIND_MAX_SENSES);
    kind->senses = senses;
    DOC_EACH(entry, load_part(doc, "senses", DOC_MAP)) {
        if (kind->sense_count == KIND_MAX_SENSES)
            report_error(load->loader->report, entry->key_where,
                         "a kind may have at most %d senses", KIND_MAX_SENSES);
        else if (entry->type != DOC_NIL) {
            senses[kind->sense_count] = load_sense(load, kind, entry);
            kind->sense_count++;
        }
    }
    load_memory(load, kind, doc);
}
