#include "session/rerun/tally.h"

#include "session/format/parts.h"

static void add_to(Sums *sums, Name name, double amount) {
    while (sums->count <= name)
        LIST_PUSH(*sums, 0);
    sums->items[name] += amount;
}

static void read_status(Tally *tally, Tallied *agent, const Doc *status, uint32_t tick) {
    const char *kind = doc_text(doc_get(status, "kind"), "");
    bool alive = doc_bool(doc_get(status, "alive"), true);
    agent->name = names_intern(tally->names, doc_text(doc_get(status, "name"), ""));
    agent->kind = names_intern(tally->names, kind);
    agent->health = (float)doc_number(doc_get(status, "health"), 0);
    if (agent->alive && !alive) {
        const char *label = arena_printf(&tally->scratch, "%s %u", kind, agent->id);
        Name name = agent->name ? agent->name : names_intern(tally->names, label);
        LIST_PUSH(tally->deaths, (Death){name, tick});
    }
    agent->alive = alive;
}

static void read_decision(Tally *tally, Tallied *agent, const Doc *decision) {
    const char *doing = doc_text(doc_get(decision, "doing"), "");
    const char *kind = names_text(tally->names, agent->kind);
    agent->state =
        *doing ? names_intern(tally->names, arena_printf(&tally->scratch, "%s: %s", kind, doing))
               : NAME_NONE;
}

void tally_add(Tally *tally, const Scene *scene, double seconds) {
    tally->agents.item_size = sizeof(Tallied);
    agent_table_follow(&tally->agents, scene->agents, scene->count);
    arena_reset(&tally->scratch);
    for (uint32_t i = 0; i < scene->count; i++) {
        const SceneAgent *shown = &scene->agents[i];
        Tallied *agent = (Tallied *)tally->agents.items + i;
        bool fresh = !agent->kind;
        if (fresh || shown->status_changed > tally->serial)
            read_status(tally, agent, part_unpack(&tally->scratch, shown->status), scene->tick);
        if (fresh || shown->decision_changed > tally->serial)
            read_decision(tally, agent, part_unpack(&tally->scratch, shown->decision));
        add_to(&tally->seconds, agent->state, seconds);
    }
    DOC_EACH(event, seconds > 0 ? scene->events : NULL)
        add_to(&tally->events, names_intern(tally->names, doc_text(doc_get(event, "type"), "")), 1);
    tally->serial = scene->serial;
}

static bool is_same(const Tallied *a, const Tallied *b) {
    return a->name == b->name && (a->name || (a->id == b->id && a->kind == b->kind));
}

int64_t tally_match(const Tally *tally, const Tallied *other, uint32_t likely_index) {
    const Tallied *agents = tally->agents.items;
    for (uint32_t i = 0; i < tally->agents.count; i++) {
        uint32_t index = (likely_index + i) % tally->agents.count;
        if (is_same(&agents[index], other))
            return index;
    }
    return -1;
}

static void add_number(const Tally *tally, Doc *map, Name name, double value) {
    const char *key = arena_text(map->arena, names_text(tally->names, name));
    value = round(value * 100) / 100;
    if (fabs(value) < 1e15 && value == floor(value))
        doc_add_int(map, key, (int64_t)value);
    else
        doc_add_float(map, key, value);
}

static void add_sums(const Tally *tally, Doc *map, const Sums *sums) {
    for (Name name = 1; name < sums->count; name++)
        if (sums->items[name] > 0)
            add_number(tally, map, name, sums->items[name]);
}

void tally_describe(const Tally *tally, Doc *result) {
    Doc *died = doc_add_map(result, "died"), *health = doc_add_map(result, "health");
    Sums times = {0}, alive = {0};
    for (size_t i = 0; i < tally->deaths.count; i++) {
        Death death = tally->deaths.items[i];
        add_to(&times, death.label, 1);
        if (times.items[death.label] == 1)
            add_number(tally, died, death.label, death.tick);
    }
    LIST_FREE(times);
    for (uint32_t i = 0; i < tally->agents.count; i++) {
        const Tallied *agent = (const Tallied *)tally->agents.items + i;
        add_to(&alive, agent->kind, agent->alive);
        if (agent->name)
            add_number(tally, health, agent->name, agent->health);
    }
    add_sums(tally, doc_add_map(result, "alive"), &alive);
    add_sums(tally, doc_add_map(result, "events"), &tally->events);
    add_sums(tally, doc_add_map(result, "seconds"), &tally->seconds);
    LIST_FREE(alive);
}

void tally_free(Tally *tally) {
    agent_table_free(&tally->agents);
    LIST_FREE(tally->events);
    LIST_FREE(tally->seconds);
    LIST_FREE(tally->deaths);
    arena_free(&tally->scratch);
}
