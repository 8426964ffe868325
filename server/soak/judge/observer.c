#include "soak/judge/observer.h"

#include "sim/state/world.h"

static void note_agents(Observer *observer) {
    const World *world = observer->world;
    observer->known.count = 0;
    arena_reset(&observer->names);
    AGENT_EACH(slot, world) {
        const char *name = world->agents[slot].name;
        LIST_PUSH(observer->known,
                  (KnownAgent){world->presences[slot].id, world->presences[slot].kind,
                               *name ? arena_text(&observer->names, name) : ""});
    }
}

void observer_start(Observer *observer, World *world) {
    *observer = (Observer){world, world->tick};
    note_agents(observer);
}

void observer_end_tick(Observer *observer) {
    DOC_EACH(event, sim_events(observer->world)) {
        const char *type = doc_text(doc_get(event, "type"), "");
        if (strcmp(type, "spawn") == 0 || strcmp(type, "loaded") == 0) {
            note_agents(observer);
            return;
        }
    }
}

double observer_seconds(const Observer *observer) {
    return (double)(observer->world->tick - observer->first_tick) / observer->world->defs->rate;
}

void observer_free(Observer *observer) {
    LIST_FREE(observer->known);
    arena_free(&observer->names);
}

static int by_id(const void *id, const void *agent) {
    uint32_t a = *(const uint32_t *)id, b = ((const KnownAgent *)agent)->id;
    return (a > b) - (a < b);
}

static KnownAgent identify(const Observer *observer, const Doc *number) {
    const World *world = observer->world;
    uint32_t id = (uint32_t)doc_number(number, 0);
    Handle handle = world_find(world, id);
    if (handle)
        return (KnownAgent){id, world_presence(world, handle)->kind,
                            world->agents[handle_slot(handle)].name};
    const KnownAgent *gone =
        observer->known.count
            ? bsearch(&id, observer->known.items, observer->known.count, sizeof *gone, by_id)
            : NULL;
    return gone ? *gone : (KnownAgent){id, NULL, ""};
}

// A name matches an id, and one value matches a list that holds it.
static bool has_value(const Observer *observer, const Doc *field, const Doc *wanted) {
    if (doc_is(field, DOC_LIST) && wanted->type != DOC_LIST) {
        DOC_EACH(item, field)
            if (has_value(observer, item, wanted))
                return true;
        return false;
    }
    if (doc_is(field, DOC_BOOL))
        return doc_is_bool(wanted) && doc_bool(wanted, false) == doc_bool(field, false);
    if (doc_is(field, DOC_INT) && wanted->type == DOC_TEXT)
        return strcmp(identify(observer, field).name, wanted->text) == 0;
    if (doc_is(field, DOC_TEXT) && wanted->text)
        return text_same(field->text, wanted->text);
    return field && doc_equal(field, wanted);
}

static bool matches(const Observer *observer, const Condition *condition, const Doc *event) {
    if (!text_same(condition->event->text, doc_text(doc_get(event, "type"), "")))
        return false;
    KnownAgent agent = identify(observer, doc_get(event, "agent"));
    const char *kind = agent.kind ? agent.kind->text : doc_text(doc_get(event, "kind"), "");
    if ((condition->kind && !text_same(condition->kind->text, kind)) ||
        (condition->agent && strcmp(condition->agent->text, agent.name) != 0))
        return false;
    DOC_EACH(wanted, condition->with)
        if (!has_value(observer, doc_get(event, wanted->key), wanted))
            return false;
    return true;
}

// That nobody of a kind is spawned is a fair thing to expect of a world that has none.
static bool has_subject(const World *world, const Condition *condition) {
    if ((!condition->kind && !condition->agent) || text_same(condition->event->text, "spawn"))
        return true;
    AGENT_EACH(slot, world)
        if ((!condition->kind || world->presences[slot].kind == condition->kind) &&
            (!condition->agent || strcmp(world->agents[slot].name, condition->agent->text) == 0))
            return true;
    return false;
}

void observer_look(const Observer *observer, Observed *observed) {
    const Condition *condition = observed->condition;
    observed->occurrences.count = 0;
    if (condition->expr) {
        bool held = observed->holding;
        observed->holding = condition_find(observer->world, condition, true, &observed->finding);
        observed->judged |= observed->finding.judged;
        if (observed->holding && !held)
            LIST_PUSH(observed->occurrences,
                      (Occurrence){OBSERVED_ANYWHERE, observed->finding.agent});
        return;
    }
    int32_t index = 0;
    DOC_EACH(event, sim_events(observer->world)) {
        if (matches(observer, condition, event))
            LIST_PUSH(observed->occurrences,
                      (Occurrence){index, (uint32_t)doc_number(doc_get(event, "agent"), 0)});
        index++;
    }
    observed->judged =
        observed->judged || observed->occurrences.count || has_subject(observer->world, condition);
}

static void add_words(Bytes *out, const Doc *doc, const char *leaving_out) {
    if (doc->text) {
        bytes_printf(out, "%s", doc->text);
        return;
    }
    // The outermost map needs no braces.
    const char *brackets = doc->type == DOC_LIST ? "[]" : leaving_out ? "" : "{}", *comma = "";
    bytes_printf(out, "%.1s", brackets);
    DOC_EACH(item, doc) {
        if (item->key && leaving_out && text_same(item->key, leaving_out))
            continue;
        bytes_printf(out, "%s%s%s", comma, item->key ? item->key : "", item->key ? ": " : "");
        add_words(out, item, NULL);
        comma = ", ";
    }
    bytes_printf(out, "%s", *brackets ? brackets + 1 : "");
}

const char *scenario_words(Arena *arena, const Doc *doc, const char *leaving_out) {
    Bytes words = {0};
    add_words(&words, doc, leaving_out);
    const char *text = arena_text(arena, bytes_text(&words));
    bytes_free(&words);
    return text;
}
