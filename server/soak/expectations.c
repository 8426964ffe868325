#include "soak/expectations.h"

#include "api/schema.h"
#include "base/doc_json.h"
#include "base/text.h"
#include "features/expect/assertion.h"
#include "soak/failure.h"

#include <string.h>

typedef struct {
    const Doc *entry;
    const Assertion *assertion;
    const char *text;
    double count;
    bool decided, broken;
} Expectation;

struct Expectations {
    Doc *failures;
    LIST(Expectation) all;
};

static const char *text_of(const Doc *map, const char *key) {
    return doc_text(doc_get(map, key), NULL);
}

static bool check_event(const Schema *schema, const Doc *entry, Error *error) {
    const Doc *name = doc_get(entry, "event");
    const SchemaEntry *event = NULL;
    Spelling spelling = {.typed = name->text};
    for (size_t i = 0; i < schema->sections[SCHEMA_EVENTS].count; i++) {
        const SchemaEntry *known = schema->sections[SCHEMA_EVENTS].items[i];
        spelling_offer(&spelling, known->name);
        event = text_same(known->name, name->text) ? known : event;
    }
    if (!event)
        return error_at(error, name->where, "there is no event '%s'%s", name->text,
                        spelling_hint(&spelling));
    DOC_EACH(field, doc_get(entry, "with")) {
        bool found = false;
        spelling = (Spelling){.typed = field->key};
        for (size_t i = 0; i < event->fields.count; i++) {
            spelling_offer(&spelling, event->fields.items[i].name);
            found |= text_same(event->fields.items[i].name, field->key);
        }
        if (!found)
            return error_at(error, field->key_where, "the event '%s' has no field '%s'%s",
                            event->name, field->key, spelling_hint(&spelling));
    }
    return true;
}

bool expectations_check(const Defs *defs, Error *error) {
    Schema *schema = schema_new(schema_files, error);
    if (!schema)
        return false;
    bool sound = true;
    DOC_EACH(entry, defs->expect)
        sound = sound && (!text_of(entry, "event") || check_event(schema, entry, error));
    schema_free(schema);
    return sound;
}

// Its name, or else the entry as it was written.
static const char *entry_words(Arena *arena, const Doc *entry) {
    if (text_of(entry, "name"))
        return text_of(entry, "name");
    Bytes words = {0};
    DOC_EACH(field, entry) {
        if (text_same(field->key, "rate"))
            continue;
        bytes_printf(&words, "%s%s: %s", words.size ? ", " : "", field->key, doc_text(field, ""));
        if (field->type != DOC_TEXT)
            doc_to_json(field, &words);
    }
    const char *text = arena_text(arena, bytes_text(&words));
    bytes_free(&words);
    return text;
}

void expectations_describe(const Defs *defs, Doc *list) {
    DOC_EACH(entry, defs->expect) {
        Doc *item = doc_add_map(list, NULL);
        doc_add_text(item, "text", entry_words(list->arena, entry));
        if (doc_get(entry, "rate"))
            doc_add_copy(item, "rate", doc_get(entry, "rate"));
    }
}

Expectations *expectations_new(const Defs *defs, Doc *failures) {
    Expectations *expectations = memory_new(1, sizeof *expectations);
    expectations->failures = failures;
    DOC_EACH(entry, defs->expect) {
        const Assertion *assertion = assertion_at(defs, expectations->all.count);
        LIST_PUSH(expectations->all,
                  (Expectation){entry, assertion, entry_words(failures->arena, entry)});
    }
    return expectations;
}

static void fail(Expectations *expectations, Expectation *it, const World *world, Handle agent,
                 const char *how) {
    it->decided = it->broken = true;
    const char *check = arena_printf(expectations->failures->arena, "expect %zu",
                                     (size_t)(it - expectations->all.items) + 1);
    if (!doc_get(it->entry, "rate"))
        failure_add(expectations->failures, check, world, agent, "%s (%s)", it->text, how);
}

static bool counts(const Doc *entry, const Doc *event, const World *world, Handle agent) {
    if (!text_same(text_of(entry, "event"), text_of(event, "type")))
        return false;
    const Presence *presence = world_presence(world, agent);
    const char *kind = text_of(entry, "kind"), *name = text_of(entry, "agent");
    const char *its_kind = presence ? presence->kind->text : text_of(event, "kind");
    bool matches = (!kind || (its_kind && text_same(kind, its_kind))) &&
                   (!name || (presence && !strcmp(name, world->agents[handle_slot(agent)].name)));
    DOC_EACH(field, doc_get(entry, "with"))
        matches =
            matches && doc_get(event, field->key) && doc_equal(field, doc_get(event, field->key));
    return matches;
}

static void count_events(Expectations *expectations, Expectation *it, const World *world) {
    double most = doc_number(doc_get(it->entry, "at_most"), INFINITY);
    DOC_EACH(event, sim_events(world)) {
        Handle agent = world_find(world, (uint32_t)doc_number(doc_get(event, "agent"), 0));
        if (!it->decided && counts(it->entry, event, world, agent) && ++it->count > most)
            fail(expectations, it, world, agent, "this is one too many");
    }
}

void expectations_observe(Expectations *expectations, World *world) {
    for (size_t i = 0; i < expectations->all.count; i++) {
        Expectation *it = &expectations->all.items[i];
        AssertionFinding finding;
        if (it->decided)
            continue;
        if (!it->assertion)
            count_events(expectations, it, world);
        else
            it->decided = assertion_decided(world, it->assertion, &finding);
        if (it->assertion && it->decided && it->assertion->mode != ASSERTION_EVENTUALLY)
            fail(expectations, it, world, world_find(world, finding.agent),
                 *finding.values ? finding.values : "not so");
    }
}

void expectations_finish(Expectations *expectations, const World *world, Doc *held) {
    for (size_t i = 0; i < expectations->all.count; i++) {
        Expectation *it = &expectations->all.items[i];
        if (it->assertion && it->assertion->mode == ASSERTION_EVENTUALLY && !it->decided)
            fail(expectations, it, world, HANDLE_NONE, "it never did");
        if (!it->assertion && it->count < doc_number(doc_get(it->entry, "at_least"), 0))
            fail(expectations, it, world, HANDLE_NONE,
                 arena_printf(held->arena, "there were %.0f", it->count));
        doc_add_bool(held, NULL, !it->broken);
    }
    LIST_FREE(expectations->all);
    free(expectations);
}
