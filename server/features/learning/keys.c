// A kind's `learning`.
#include "base/text.h"
#include "features/features.h"
#include "features/learning/learners.h"
#include "load/section.h"

enum { KIND_MAX_LEARNERS = 64 };

typedef struct {
    Learner learner;
    const Doc *options;
} LearnerKeys;

static STATE_FIELDS(Outcome, OUTCOME_STATE, outcome_fields);

static const Key learner_keys[] = {
    KEY(LearnerKeys, learner.type, "type", KEY_CHOICE,
        "A choice learns which option works; a predictor learns which move comes next.",
        .fallback = "choice", .choices = (const char *const[]){"choice", "predictor", NULL}),
    KEY(LearnerKeys, options, "options", KEY_ANY,
        "A list of 2 to 32 names, or for a choice a map of names to starting weights.",
        .required = true),
    KEY(LearnerKeys, learner.shared, "shared", KEY_BOOL,
        "All agents of the kind learn together, and what they learn outlives them."),
    KEY(LearnerKeys, learner.choice.rate, "rate", KEY_NUMBER,
        "Choice: the least share of an option's worth that one outcome replaces.",
        .fallback = "0.2", .most = 1),
    KEY(LearnerKeys, learner.choice.greed, "greed", KEY_NUMBER,
        "Choice: how strongly worth shifts the weights. 0 does not learn.", .fallback = "6",
        .most = 50),
    KEY(LearnerKeys, learner.choice.explore, "explore", KEY_NUMBER,
        "Choice: the share of draws that ignore what was learnt.", .fallback = "0.1", .most = 1),
    KEY(LearnerKeys, learner.predictor.order, "order", KEY_INT,
        "Predictor: how many moves back a pattern may reach.", .fallback = "2",
        .most = LEARNING_MAX_ORDER),
    KEY(LearnerKeys, learner.predictor.memory, "memory", KEY_INT,
        "Predictor: how many moves it keeps.", .fallback = "32", .least = 1,
        .most = LEARNING_MAX_MEMORY),
    KEY(LearnerKeys, learner.predictor.warmup, "warmup", KEY_INT,
        "Predictor: it guesses at random until it has seen this many moves.", .fallback = "3",
        .most = 1000),
    {0},
};

static const Key section_keys[] = {
    {"learning", KEY_NAMED, .doc = "Choices and predictors, by name.", .keys = learner_keys},
    {0},
};

static bool add_option(Loader *loader, Learner *learner, const Doc *item, const char **texts) {
    const char *text = item->key ? item->key : item->text;
    double weight = item->key ? doc_number(item, -1) : 1;
    if (!text || !*text)
        return report_error(loader->report, item->where, "an option must be a name");
    if (!(weight == 0 || (weight >= 1e-6 && weight <= 1e6)))
        return report_error(loader->report, item->where,
                            "an option's weight must be 0, or a number from 0.000001 to 1000000");
    for (size_t i = 0; i < learner->count; i++)
        if (text_same(texts[i], text))
            return report_error(loader->report, item->where, "'%s' is given twice", text);
    texts[learner->count] = arena_text(loader->arena, text);
    learner->options[learner->count] = names_intern(loader->names, text);
    learner->weights[learner->count++] = (float)weight;
    return true;
}

static bool read_options(Loader *loader, Learner *learner, const Doc *options, const char **texts) {
    bool listed =
        options->type == DOC_LIST || (options->type == DOC_MAP && learner->type == LEARNER_CHOICE);
    if (!listed || options->count < 2 || options->count > LEARNING_MAX_OPTIONS)
        return report_error(loader->report, options->where, "'options' must list 2 to %d names",
                            LEARNING_MAX_OPTIONS);
    float total = 0;
    DOC_EACH(item, options) {
        if (!add_option(loader, learner, item, texts))
            return false;
        total += learner->weights[learner->count - 1];
    }
    return total > 0 ||
           report_error(loader->report, options->where, "some option needs a weight above 0");
}

static void lay_out(WorldLoad *load, Kind *kind, Learner *learner, const char *const *texts) {
    Arena *scratch = load->loader->scratch;
    const char *prefix = arena_printf(scratch, "learning.%s", defs_text(load->defs, learner->name));
    Field field = {.name = arena_printf(scratch, "%s.chosen", prefix),
                   .type = FIELD_choice,
                   .limit = (uint32_t)learner->count,
                   .choices = texts};
    learner->chosen = layout_add(&kind->layout, field);
    Layout *layout = learner->shared ? &load->defs->layout : &kind->layout;
    if (learner->shared)
        prefix = arena_printf(scratch, "%s.%s", kind->text, prefix);
    if (learner->type == LEARNER_PREDICTOR) {
        field.name = arena_printf(scratch, "%s.moves", prefix);
        field.count = (uint32_t)learner->predictor.memory;
        learner->learnt = layout_add(layout, field);
        return;
    }
    for (size_t i = 0; i < learner->count; i++) {
        uint32_t offset = layout_embed(layout, arena_printf(scratch, "%s.%s", prefix, texts[i]),
                                       outcome_fields(), 0);
        learner->learnt = i ? learner->learnt : offset;
    }
}

static void declare(WorldLoad *load, Kind *kind, const Doc *doc) {
    Loader *loader = load->loader;
    const Doc *map = doc_get(doc, "learning");
    if (!doc_is(map, DOC_MAP))
        return;
    if (map->count > KIND_MAX_LEARNERS) {
        report_error(loader->report, map->where, "'learning' may have at most %d entries",
                     KIND_MAX_LEARNERS);
        return;
    }
    Learners *learners = ARENA_NEW(loader->arena, Learners, 1);
    kind->features[FEATURE_learning] = learners;
    DOC_EACH(entry, map) {
        LearnerKeys keys = {.learner = {.where = entry->key_where}};
        keys.learner.name = names_intern(loader->names, entry->key);
        const char **texts = ARENA_NEW(loader->arena, const char *, LEARNING_MAX_OPTIONS);
        if (entry->type == DOC_NIL)
            continue;
        if (doc_get(map, entry->key) != entry)
            report_error(loader->report, entry->key_where, "'%s' is given twice", entry->key);
        else if (keys_read(loader, entry, learner_keys, "an entry of 'learning'", &keys) &&
                 read_options(loader, &keys.learner, keys.options, texts))
            lay_out(load, kind, &keys.learner, texts);
        LIST_PUSH_IN(loader->arena, *learners, keys.learner);
    }
}

static bool symbols(WorldLoad *load, const Kind *kind, const char *sort, Doc *names) {
    bool both = strcmp(sort, "learner or option") == 0;
    bool any = both || strcmp(sort, "learner") == 0, options = both || strcmp(sort, "option") == 0;
    bool wanted[] = {[LEARNER_CHOICE] = any || strcmp(sort, "choice") == 0,
                     [LEARNER_PREDICTOR] = any || strcmp(sort, "predictor") == 0};
    const Learners *learners = kind->features[FEATURE_learning];
    for (size_t i = 0; learners && i < learners->count; i++) {
        const Learner *learner = &learners->items[i];
        if (wanted[learner->type])
            doc_add_text(names, NULL, defs_text(load->defs, learner->name));
        for (size_t k = 0; options && k < learner->count; k++)
            doc_add_text(names, NULL, defs_text(load->defs, learner->options[k]));
    }
    return options || wanted[LEARNER_CHOICE] || wanted[LEARNER_PREDICTOR];
}

const LoadSection learning_section = {
    .kind_keys = section_keys, .declare = declare, .symbols = symbols};
