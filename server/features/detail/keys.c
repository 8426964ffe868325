// A world's `detail`.
#include "base/text.h"
#include "features/detail/detail.h"
#include "load/section.h"

typedef struct {
    const Doc *bands, *around, *except;
} DetailKeys;

static const Key band_keys[] = {
    KEY(DetailBand, beyond_m, "beyond", KEY_NUMBER,
        "The distance from the nearest player, in metres.", .required = true, .most = 100000),
    KEY(DetailBand, slower, "slower", KEY_INT, "How many times less often it senses and thinks.",
        .required = true, .least = 1, .most = 100),
    {0},
};

static const Key detail_keys[] = {
    KEY(DetailKeys, bands, "bands", KEY_LIST, "At most 8, nearest first.", .keys = band_keys,
        .required = true),
    KEY(DetailKeys, around, "around", KEY_WORDS,
        "The aspects of those who count as players; by default, `player`."),
    KEY(DetailKeys, except, "except", KEY_WORDS, "The aspects of those who are never slowed."),
    {0},
};

static const Key section_keys[] = {
    {"detail", KEY_STRUCT, .doc = "Agents far from every player sense and think less often.",
     .keys = detail_keys},
    {0},
};

// Marks the kinds that have the aspect, and says whether there are any.
static bool mark_kinds(const Defs *defs, const char *aspect, bool *marks) {
    bool any = false;
    for (uint32_t i = 0; i < defs->kind_count; i++) {
        for (uint32_t j = 0; j < defs->kinds[i].aspect_count; j++) {
            bool has = text_same(defs_text(defs, defs->kinds[i].aspects[j]), aspect);
            marks[i] |= has;
            any |= has;
        }
    }
    return any;
}

static const bool *kinds_with(WorldLoad *load, const Doc *aspects, const char *fallback) {
    const Defs *defs = load->defs;
    bool *marks = ARENA_NEW(load->loader->arena, bool, defs->kind_count);
    if (!aspects && fallback)
        mark_kinds(defs, fallback, marks);
    DOC_EACH(aspect, aspects) {
        if (mark_kinds(defs, aspect->text, marks))
            continue;
        Spelling spelling = {.typed = aspect->text};
        for (uint32_t i = 0; i < defs->kind_count; i++)
            for (uint32_t j = 0; j < defs->kinds[i].aspect_count; j++)
                spelling_offer(&spelling, defs_text(defs, defs->kinds[i].aspects[j]));
        report_error(load->loader->report, aspect->where, "no kind has the aspect '%s'%s",
                     aspect->text, spelling_hint(&spelling));
    }
    return marks;
}

static bool read_bands(Loader *loader, const Doc *bands, Detail *detail) {
    if (!bands->count || bands->count > DETAIL_MAX_BANDS)
        return report_error(loader->report, bands->where, "'bands' must list 1 to %d bands",
                            DETAIL_MAX_BANDS);
    DOC_EACH(entry, bands) {
        DetailBand *band = &detail->bands[detail->band_count++];
        if (!keys_read(loader, entry, band_keys, "a band", band))
            return false;
        band->where = entry->where;
        if (band != detail->bands && band->beyond_m <= band[-1].beyond_m)
            return report_error(loader->report, entry->where,
                                "this band must begin beyond the one before, at %g m",
                                band[-1].beyond_m);
    }
    return true;
}

static void read_world(WorldLoad *load) {
    const Doc *doc = doc_get(load->world, "detail");
    DetailKeys read = {0};
    if (!doc || !keys_read(load->loader, doc, detail_keys, "`detail`", &read))
        return;
    Detail *detail = ARENA_NEW(load->loader->arena, Detail, 1);
    const bool *focal = kinds_with(load, read.around, "player");
    detail->exempt = kinds_with(load, read.except, NULL);
    if (!read_bands(load->loader, read.bands, detail))
        return;
    for (uint32_t i = 0; i < load->defs->kind_count; i++)
        load->defs->kinds[i].focal = focal[i];
    load->defs->features[FEATURE_detail] = detail;
    load->defs->slower = detail_slower;
}

const LoadSection detail_section = {.world_keys = section_keys, .world = read_world};
