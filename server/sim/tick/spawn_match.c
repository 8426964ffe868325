#include "sim/tick/spawn_match.h"

#include "base/sort.h"

#include <xxhash.h>

// An entry with a name is known by that. The rest are paired in three passes, the surest first.
typedef enum { BY_EVERYTHING, BY_PLACE, BY_ORDER, PASSES } Pass;

enum { INDEX_BITS = 16 };

static bool is_near(Vec3 a, Vec3 b) {
    return fabsf(a.x - b.x) < 0.01f && fabsf(a.y - b.y) < 0.01f && fabsf(a.z - b.z) < 0.5f;
}

bool spawn_has_moved(const SpawnRecord *old, const SpawnRecord *now) {
    return !is_near(old->low, now->low) || !is_near(old->high, now->high);
}

static uint64_t key_of(const SpawnRecord *record, Pass pass) {
    if (record->name || pass == BY_ORDER)
        return record->kind + 31 * record->name;
    const float place[] = {record->low.x, record->low.y, record->high.x, record->high.y,
                           roundf(record->low.z)};
    uint64_t key = XXH3_64bits_withSeed(place, sizeof place, record->kind);
    const uint64_t rest[] = {record->route, record->settings, record->tags, record->count,
                             maths_bits(record->facing_deg)};
    return pass == BY_PLACE ? key : XXH3_64bits_withSeed(rest, sizeof rest, key);
}

// Those that have no partner yet, by key, and in the file's order where keys are the same.
static size_t sort_unpaired(const SpawnRecord *records, const uint16_t *partners, size_t count,
                            Pass pass, Sorted *out) {
    size_t unpaired = 0;
    for (size_t i = 0; i < count; i++)
        if (!partners[i])
            out[unpaired++] = (Sorted){key_of(&records[i], pass) << INDEX_BITS | i, i};
    sort_by_key(out, unpaired);
    return unpaired;
}

uint16_t *spawn_match(Arena *arena, const SpawnRecord *old, size_t old_count,
                      const SpawnRecord *now, size_t count) {
    uint16_t *becomes = ARENA_NEW(arena, uint16_t, old_count),
             *was = ARENA_NEW(arena, uint16_t, count);
    Sorted *before = ARENA_NEW(arena, Sorted, old_count), *after = ARENA_NEW(arena, Sorted, count);
    for (Pass pass = 0; pass < PASSES; pass++) {
        size_t befores = sort_unpaired(old, becomes, old_count, pass, before);
        size_t afters = sort_unpaired(now, was, count, pass, after);
        for (size_t i = 0, j = 0; i < befores && j < afters;) {
            uint64_t old_key = before[i].key >> INDEX_BITS, key = after[j].key >> INDEX_BITS;
            if (old_key == key) {
                becomes[before[i].item] = (uint16_t)(after[j].item + 1);
                was[after[j].item] = (uint16_t)(before[i].item + 1);
            }
            i += old_key <= key;
            j += key <= old_key;
        }
    }
    return becomes;
}
