#include "sim/defs.h"

#include "base/rows.h"
#include "base/text.h"
#include "sim/memory.h"
#include "sim/module.h"
#include "sim/senses.h"

#include <string.h>
#include <xxhash.h>

const char *const sense_type_names[] = {"sight", "hearing", "touch", "motion", "radar", NULL};

Defs *defs_new(void) {
    static const char *const words[] = {
#define WORD(text) #text,
        WORDS(WORD)
#undef WORD
    };
    Defs *defs = memory_new(1, sizeof *defs);
    atomic_init(&defs->holders, 1);
    defs->names = names_new();
    defs->layout.arena = &defs->arena;
    defs->tag_names = ARENA_NEW(&defs->arena, const char *, DEFS_MAX_TAGS);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (names_intern(defs->names, words[i]) >= WORD_FIRST_TAG)
            defs->tag_names[defs->tag_count++] = words[i];
    for (int i = 0; i < MODULE_COUNT; i++) {
        for (const ActionDef *action = sim_modules[i]->actions; action && action->name; action++)
            LIST_PUSH_IN(&defs->arena, defs->actions, action);
        for (const QueryDef *query = sim_modules[i]->queries; query && query->name; query++)
            LIST_PUSH_IN(&defs->arena, defs->queries, query);
    }
    return defs;
}

// Beside the files, the engine decides what an index means: its actions, names and layouts.
static uint64_t fingerprint(const Defs *defs, uint64_t source_hash) {
    Bytes all = {0};
    Arena scratch = {0};
    bytes_add_varint(&all, SIM_REVISION);
    bytes_add_varint(&all, (uint64_t)defs->rate);
    for (size_t i = 0; i < defs->actions.count; i++)
        bytes_add_text(&all, defs->actions.items[i]->name);
    for (Name name = 0; name < names_count(defs->names); name++)
        bytes_add_text(&all, defs_text(defs, name));
    const Layout *layouts[] = {&defs->layout, &defs->agent_layout, &defs->walker_layout,
                               &defs->act_layout};
    for (size_t i = 0; i < COUNT_OF(layouts); i++)
        row_write_layout(row_writer(&scratch, layouts[i]), &all);
    for (uint32_t i = 0; i < defs->kind_count; i++)
        row_write_layout(row_writer(&scratch, &defs->kinds[i].layout), &all);
    uint64_t hash = XXH3_64bits_withSeed(all.data, all.size, source_hash);
    bytes_free(&all);
    arena_free(&scratch);
    return hash;
}

// So that the tick finds its most numerous kinds apart, whatever their indices.
static void give_lots(Defs *defs) {
    uint16_t lots = 0;
    for (size_t i = 0; i < defs->spawns.count; i++) {
        const Kind *spawned = defs->spawns.items[i].birth.kind;
        if (spawned && spawned->brain_count && !spawned->lot)
            defs->kinds[spawned->index].lot = ++lots;
    }
}

static void find_hooks(Kind *kind) {
    _Static_assert(MODULE_COUNT <= 64, "a kind has a bit for each module");
    for (int i = 0; i < MODULE_COUNT; i++) {
        kind->thinkers |= (uint64_t)(kind->modules[i] && sim_modules[i]->think) << i;
        kind->actors |= (uint64_t)(kind->modules[i] && sim_modules[i]->act) << i;
    }
}

void defs_finish(Defs *defs, uint64_t source_hash) {
    give_lots(defs);
    for (Kind *kind = defs->kinds; kind != defs->kinds + defs->kind_count; kind++) {
        senses_finish(defs, kind);
        memory_finish(defs, kind);
        find_hooks(kind);
    }
    state_lay_out(defs);
    defs->fingerprint = fingerprint(defs, source_hash);
}

const Defs *defs_retain(const Defs *defs) {
    atomic_fetch_add(&((Defs *)defs)->holders, 1);
    return defs;
}

void defs_release(const Defs *defs) {
    Defs *owned = (Defs *)defs;
    if (!owned || atomic_fetch_sub(&owned->holders, 1) > 1)
        return;
    if (owned->level)
        level_free(owned->level);
    names_free(owned->names);
    arena_free(&owned->arena);
    free(owned);
}

const char *defs_name(const Defs *defs) {
    return defs->name;
}

int defs_rate(const Defs *defs) {
    return defs->rate;
}

int defs_pick(const char *const *names, size_t count, const char *text, const char *what,
              Error *error) {
    int other_case = -1;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(names[i], text) == 0)
            return (int)i;
        if (other_case < 0 && text_same(names[i], text))
            other_case = (int)i;
    }
    if (other_case >= 0 || !error)
        return other_case;
    Spelling spelling = {.typed = text};
    for (size_t i = 0; i < count; i++)
        spelling_offer(&spelling, names[i]);
    error_set(error, "unknown %s '%.80s'%s", what, text, spelling_hint(&spelling));
    return -1;
}

const Kind *defs_kind(const Defs *defs, const char *text, Error *error) {
    int index = defs_pick(defs->kind_names, defs->kind_count, text, "kind", error);
    return index < 0 ? NULL : &defs->kinds[index];
}

Tags defs_tag_named(const Defs *defs, const char *text, Error *error) {
    int index = defs_pick(defs->tag_names, defs->tag_count, text, "tag", error);
    return index < 0 ? 0 : (Tags)1 << index;
}

uint16_t defs_route_named(const Defs *defs, const char *text, Error *error) {
    return (uint16_t)(defs_pick(defs->route_names, defs->routes.count, text, "route", error) + 1);
}

bool defs_has_aspect(const Defs *defs, const Kind *observer, const Kind *subject, Tags tags,
                     Name aspect) {
    if (aspect >= WORD_neutral && aspect <= WORD_prey)
        return observer && (Name)defs_relation(defs, observer, subject) == aspect - WORD_neutral;
    if (defs_tag(defs, aspect) & tags)
        return true;
    for (uint32_t i = 0; i < subject->aspect_count; i++)
        if (subject->aspects[i] == aspect)
            return true;
    return false;
}

Doc *defs_add_tags(const Defs *defs, Doc *parent, const char *key, Tags tags) {
    Doc *list = doc_add_list(parent, key);
    for (uint32_t i = 0; i < defs->tag_count; i++)
        if (tags >> i & 1)
            doc_add_text(list, NULL, defs->tag_names[i]);
    return list;
}
