#include "load/definitions.h"

#include "base/rows.h"
#include "sim/feature.h"
#include "sim/perception/senses.h"
#include "sim/perception/targets.h"

#include <xxhash.h>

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
    for (int i = 0; i < feature_count; i++) {
        for (const ActionDef *action = features[i]->actions; action && action->name; action++)
            LIST_PUSH_IN(&defs->arena, defs->actions, action);
        for (const QueryDef *query = features[i]->queries; query && query->name; query++)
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
    for (int i = 0; i < feature_count; i++) {
        kind->thinkers |= (uint64_t)(kind->features[i] && features[i]->think) << i;
        kind->actors |= (uint64_t)(kind->features[i] && features[i]->act) << i;
    }
}

void defs_finish(Defs *defs, uint64_t source_hash) {
    give_lots(defs);
    for (Kind *kind = defs->kinds; kind != defs->kinds + defs->kind_count; kind++) {
        senses_finish(defs, kind);
        targets_finish(defs, kind);
        find_hooks(kind);
    }
    state_lay_out(defs);
    defs->fingerprint = fingerprint(defs, source_hash);
}
