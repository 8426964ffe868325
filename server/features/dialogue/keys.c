// A kind's `dialogue`.
#include "base/text.h"
#include "features/dialogue/dialogue.h"
#include "load/section.h"

enum { MAX_TOPICS = 256, MAX_LINES = 1024 };

typedef struct {
    const Doc *topics, *callsigns;
    float range_m, repeat_s;
} DialogueKeys;

typedef struct {
    const Doc *lines, *when, *place, *reply;
    float priority, again_s, expires_s;
} TopicKeys;

typedef struct {
    const Doc *text, *when, *reply;
} LineKeys;

static const Key line_keys[] = {
    KEY(LineKeys, text, "line", KEY_ANY,
        "The words, which may hold {name}, {to}, {about} and {zone}.", .required = true),
    KEY(LineKeys, when, "when", KEY_EXPR, "What must be true as it is said."),
    KEY(LineKeys, reply, "reply", KEY_ANY, "The topic on which the one addressed answers."),
    {0},
};

static const Key topic_keys[] = {
    KEY(TopicKeys, lines, "lines", KEY_LIST,
        "Each is its words, or a map with `line`, `when` and `reply`.", .required = true),
    KEY(TopicKeys, when, "when", KEY_EXPR, "What must be true as any of them is said."),
    KEY(TopicKeys, place, "place", KEY_EXPR,
        "{zone} is the zone that holds this point; the speaker's if left out."),
    KEY(TopicKeys, reply, "reply", KEY_ANY, "The reply to lines that name none."),
    KEY(TopicKeys, priority, "priority", KEY_NUMBER,
        "Of those who wait to speak, the highest goes first.", .fallback = "1", .most = 1000),
    KEY(TopicKeys, again_s, "again", KEY_NUMBER,
        "Seconds before anyone in earshot raises it again.", .fallback = "8", .most = 3600),
    KEY(TopicKeys, expires_s, "expires", KEY_NUMBER, "Seconds that it waits for the floor.",
        .fallback = "2", .least = 0.1, .most = 3600),
    {0},
};

static const Key dialogue_keys[] = {
    KEY(DialogueKeys, topics, "topics", KEY_NAMED, "What it can `speak` about.",
        .keys = topic_keys),
    KEY(DialogueKeys, callsigns, "callsigns", KEY_WORDS,
        "What those spawned without a name are called."),
    KEY(DialogueKeys, range_m, "range", KEY_NUMBER,
        "Friends this near share the floor, and can be addressed.", .fallback = "30", .least = 1,
        .most = 1000),
    KEY(DialogueKeys, repeat_s, "repeat", KEY_NUMBER, "Seconds before a line can be heard again.",
        .fallback = "20", .most = 3600),
    {0},
};

static const Key dialogue_kind_keys[] = {
    {"dialogue", KEY_STRUCT, .doc = "Its lines, by topic.", .keys = dialogue_keys},
    {0},
};

typedef struct {
    WorldLoad *load;
    Kind *kind;
    const Doc *topics;
} DialogueLoad;

static const Expr *compile(const DialogueLoad *build, const Doc *doc, ValueType type) {
    return doc ? expr_compile_doc(&build->kind->scope, doc, type) : NULL;
}

static Name read_reply(const DialogueLoad *build, const Doc *reply) {
    if (!reply)
        return NAME_NONE;
    Spelling spelling = {.typed = doc_text(reply, "")};
    const Doc *topic = doc_get(build->topics, spelling.typed);
    if (topic)
        return names_intern(build->load->defs->names, topic->key);
    DOC_EACH(other, build->topics)
        spelling_offer(&spelling, other->key);
    report_error(build->load->loader->report, reply->where, "unknown topic '%.60s'%s",
                 spelling.typed, spelling_hint(&spelling));
    return NAME_NONE;
}

static uint32_t read_placeholders(const DialogueLoad *build, const Doc *text) {
    static const char *const names[] = {"{name}", "{to}", "{about}", "{zone}"};
    uint32_t found = 0;
    for (const char *at = text->text; (at = strchr(at, '{')); at++) {
        const char *typed = arena_copy(build->load->loader->scratch, at,
                                       strcspn(at, "}") + (strchr(at, '}') != NULL));
        uint32_t which = 0;
        while (which < COUNT_OF(names) && !text_same(typed, names[which]))
            which++;
        if (which == COUNT_OF(names))
            report_error(build->load->loader->report, text->where,
                         "a line may hold {name}, {to}, {about} and {zone}, but not '%.40s'",
                         typed);
        found |= 1u << which;
    }
    return found;
}

// As many as can be said within its longest wait, or else all of its own and some of other kinds'.
static uint32_t lines_to_remember(const Dialogue *dialogue) {
    const float least = 20, each_s = 1;
    float longest_s = dialogue->repeat_s, lines = 0;
    for (size_t i = 0; i < dialogue->topics.count; i++) {
        longest_s = maths_max(longest_s, dialogue->topics.items[i].again_s);
        lines += (float)dialogue->topics.items[i].lines.count;
    }
    return (uint32_t)maths_clamp(longest_s / each_s, least, 2 * lines + least);
}

static void read_line(const DialogueLoad *build, const Doc *doc, Name reply, Topic *topic) {
    Loader *loader = build->load->loader;
    LineKeys keys = {.text = doc};
    if (doc_is(doc, DOC_MAP) && doc->count == 1 && !doc_get(doc, "line") &&
        doc->first->key_where.column == doc->where.column) {
        report_error(loader->report, doc->where,
                     "YAML takes the colon in this line to end a key; put the line in quotes");
        return;
    }
    if (doc_is(doc, DOC_MAP) &&
        !keys_read(loader, doc, line_keys, "a line (quote one that starts with '{')", &keys))
        return;
    if (!keys.text->text || !*keys.text->text ||
        strlen(keys.text->text) > DIALOGUE_MAX_LINE_BYTES) {
        report_error(loader->report, keys.text->where, "a line must be text, of 1 to %d bytes",
                     DIALOGUE_MAX_LINE_BYTES);
        return;
    }
    DialogueLine line = {names_intern(loader->names, keys.text->text),
                         compile(build, keys.when, VALUE_BOOL)};
    line.reply = keys.reply ? read_reply(build, keys.reply) : reply;
    line.placeholders = read_placeholders(build, keys.text);
    LIST_PUSH_IN(loader->arena, topic->lines, line);
}

static Topic read_topic(const DialogueLoad *build, const Doc *doc) {
    Loader *loader = build->load->loader;
    TopicKeys keys = {0};
    keys_read(loader, doc, topic_keys, "a topic", &keys);
    Topic topic = {.name = names_intern(loader->names, doc->key),
                   .priority = keys.priority,
                   .again_s = keys.again_s,
                   .expires_s = keys.expires_s};
    topic.when = compile(build, keys.when, VALUE_BOOL);
    topic.place = compile(build, keys.place, VALUE_POINT);
    Name reply = read_reply(build, keys.reply);
    if (keys.lines && keys.lines->count > MAX_LINES) {
        report_error(loader->report, keys.lines->where, "a topic can have at most %d lines",
                     MAX_LINES);
        return topic;
    }
    DOC_EACH(line, keys.lines)
        read_line(build, line, reply, &topic);
    return topic;
}

static void read_kind(WorldLoad *load, Kind *kind, const Doc *doc) {
    DialogueKeys keys = {0};
    Arena *arena = &load->defs->arena;
    doc = doc_get(doc, "dialogue");
    if (!doc || !keys_read(load->loader, doc, dialogue_keys, "'dialogue'", &keys))
        return;
    if (keys.topics && keys.topics->count > MAX_TOPICS) {
        report_error(load->loader->report, keys.topics->where, "a kind can have at most %d topics",
                     MAX_TOPICS);
        return;
    }
    Dialogue *dialogue = ARENA_NEW(arena, Dialogue, 1);
    *dialogue = (Dialogue){.range_m = keys.range_m, .repeat_s = keys.repeat_s};
    DialogueLoad build = {load, kind, keys.topics};
    DOC_EACH(entry, keys.topics) {
        if (doc_is(entry, DOC_NIL))
            continue;
        Topic topic = read_topic(&build, entry);
        LIST_PUSH_IN(arena, dialogue->topics, topic);
    }
    DOC_EACH(callsign, keys.callsigns)
        LIST_PUSH_IN(arena, dialogue->callsigns, arena_text(arena, callsign->text));
    dialogue->voice_offset = layout_embed(&kind->layout, "dialogue", voice_fields(), 0);
    dialogue->heard_count = lines_to_remember(dialogue);
    dialogue->heard_offset = layout_embed_array(&kind->layout, "dialogue.heard", heard_fields(),
                                                dialogue->heard_count, 0);
    dialogue->waiting_offset = layout_embed_array(&kind->layout, "dialogue.waiting",
                                                  remark_fields(), DIALOGUE_MAX_WAITING, 0);
    kind->features[FEATURE_dialogue] = dialogue;
}

// A kind with no dialogue may share a brain with one that has: it accepts any topic, and is silent.
static bool symbols(WorldLoad *load, const Kind *kind, const char *sort, Doc *names) {
    if (strcmp(sort, "topic") != 0)
        return false;
    const Doc *topics = doc_get(doc_get(load->kind_docs[kind->index], "dialogue"), "topics");
    if (!doc_is(topics, DOC_MAP))
        return false;
    DOC_EACH(topic, topics)
        doc_add_text(names, NULL, topic->key);
    return true;
}

const LoadSection dialogue_section = {
    .kind_keys = dialogue_kind_keys, .kind = read_kind, .symbols = symbols};
