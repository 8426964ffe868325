#include "sim/state/spawn_record.h"

#include <string.h>
#include <xxhash.h>

static STATE_FIELDS(SpawnRecord, SPAWN_RECORD_STATE, spawn_record_fields);

static uint64_t hash_text(const char *text, uint64_t seed) {
    return text && *text ? XXH3_64bits_withSeed(text, strlen(text), seed) : seed;
}

// A sum, so that their order in the file does not count.
static uint64_t hash_settings(const Defs *defs, const Birth *birth) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < birth->setting_count; i++) {
        const Setting *setting = &birth->settings[i];
        uint64_t name = hash_text(setting->slot->name, 0);
        sum += setting->slot->type == VALUE_SYMBOL
                   ? hash_text(defs_text(defs, setting->value.symbol), name)
                   : XXH3_64bits_withSeed(&setting->value,
                                          field_size(value_field(setting->slot->type)), name);
    }
    return sum;
}

SpawnRecord spawn_record_of(const Defs *defs, const Spawn *spawn) {
    const Birth *birth = &spawn->birth;
    return (SpawnRecord){.kind = hash_text(birth->kind->text, 0),
                         .name = hash_text(birth->name, 0),
                         .route =
                             birth->route ? hash_text(defs->route_names[birth->route - 1], 0) : 0,
                         .settings = hash_settings(defs, birth),
                         .tags = birth->tags,
                         .low = spawn->in_area ? spawn->area.low : birth->at,
                         .high = spawn->in_area ? spawn->area.high : birth->at,
                         .size = birth->size.x > 0 ? birth->size : birth->kind->body.size,
                         .facing_deg = birth->facing_deg,
                         .count = (uint32_t)spawn->count};
}

const Layout *spawn_record_layout(const Defs *defs, Arena *arena) {
    Layout *layout = ARENA_NEW(arena, Layout, 1);
    layout->arena = arena;
    layout_embed(layout, "spawn", spawn_record_fields(), 0);
    Field *tags = layout_find(layout, "spawn.tags");
    tags->choices = defs->tag_names;
    tags->limit = defs->tag_count;
    return layout;
}

const Layout *spawn_origin_layout(Arena *arena) {
    Layout *layout = ARENA_NEW(arena, Layout, 1);
    layout->arena = arena;
    layout_add(layout, (Field){"entry", FIELD_u16});
    return layout;
}
