// The percepts of a Scene, as memory_list gives them.
#include "base/fetch.h"
#include "base/hundredths.h"
#include "sim/perception/memory.h"
#include "sim/state/departures.h"
#include "sim/view/scene_cache.h"

enum { FETCH_AHEAD = 4 };

// Returns nonzero if it has changed. Differences are ORed together, since a branch on each field
// would be mispredicted.
static inline uint64_t show_percept(ScenePercept *kept, const Percept *percept, uint32_t id,
                                    const Defs *defs, SceneSense *sense) {
    if (percept->sense != sense->name)
        *sense = (SceneSense){percept->sense, defs_text(defs, percept->sense)};
    _Static_assert(offsetof(Percept, at) == offsetof(Percept, level) + sizeof(float) &&
                       offsetof(ScenePercept, at_cm) == sizeof(int32_t),
                   "four numbers in a row");
    uint64_t changed = hundredths_renew(kept, (const uint8_t *)percept + offsetof(Percept, level)) |
                       (kept->id ^ id) | (uint64_t)(kept->visible ^ percept->visible) |
                       ((uintptr_t)kept->sense ^ (uintptr_t)sense->text);
    kept->id = id;
    kept->visible = percept->visible;
    kept->sense = sense->text;
    return changed;
}

static bool lists(World *world, uint32_t slot, const Percept *percept) {
    Self self = world_self(world, slot);
    return memory_lists(&self, percept);
}

static bool lists_noise(World *world, uint32_t slot, Percept *noise) {
    Self self = world_self(world, slot);
    return memory_lists_noise(&self, noise);
}

static ScenePercept *room_for(SceneCache *cache, uint32_t slot, SceneAgent *shown,
                              const MemoryDef *memory) {
    if (!shown->percepts) {
        SceneEntry *entry = &cache->entries.items[slot];
        shown->percepts = LIST_RESERVE(entry->percepts, (size_t)memory->size + 1);
        memset(entry->percepts.items, 0, entry->percepts.capacity * sizeof(ScenePercept));
    }
    return (ScenePercept *)shown->percepts;
}

// A bit for each, found with no branch.
static inline uint64_t used_percepts(const Percept *percepts, int32_t size) {
    uint64_t used = 0;
    while (size--)
        used = 2 * used + (percepts[size].subject != 0);
    return used;
}

// A noise fades, and is then forgotten, with no change of state.
static Tick noise_stands_until(const World *world, const MemoryDef *memory, const Percept *noise) {
    return noise->level > 0 ? 0 : noise->sensed_at + defs_ticks(world->defs, memory->keep_s) - 1;
}

// Returns whether they have changed.
static bool show_percepts(SceneCache *cache, World *world, uint32_t slot, SceneAgent *shown) {
    const MemoryDef *memory = &world->presences[slot].kind->memory;
    const SceneLiving *living = cache->living.items;
    Tick *until = &cache->keys.items[slot].percepts_until;
    *until = INT32_MAX;
    bool had_some = shown->percept_count;
    if (!memory->size || !living[slot].handle) {
        shown->percept_count = 0;
        return had_some;
    }
    ScenePercept *const first = room_for(cache, slot, shown, memory), *next = first;
    const Percept *percepts = ROW_AT(Percept, world->rows[slot], memory->percepts);
    SceneSense sense = cache->sense;
    uint64_t changed = 0;
    for (uint64_t left = used_percepts(percepts, memory->size); left; left &= left - 1) {
        const Percept *percept = &percepts[__builtin_ctzll(left)];
        uint32_t other = handle_slot(percept->subject), id;
        if (other < world->slots && living[other].handle == percept->subject) {
            id = living[other].id;
        } else {
            *until = percept->contacts ? 0 : *until; // a body is listed while it is in view
            if (!lists(world, slot, percept))
                continue;
            id = world_id_of(world, percept->subject);
        }
        changed |= show_percept(next++, percept, id, world->defs, &sense);
    }
    Percept noise;
    Tick noise_at = ROW_AT(Attention, world->rows[slot], memory->attention)->noise_at;
    if (noise_at && world_age_s(world, noise_at) <= memory->keep_s &&
        lists_noise(world, slot, &noise)) {
        changed |= show_percept(next++, &noise, 0, world->defs, &sense);
        *until = *until ? noise_stands_until(world, memory, &noise) : 0;
    }
    cache->sense = sense;
    changed |= next - first != shown->percept_count;
    shown->percept_count = (uint16_t)(next - first);
    return changed;
}

static void fetch_memory(const SceneCache *cache, const World *world, uint32_t index) {
    uint32_t slot = world->order.items[index];
    const MemoryDef *memory = &world->presences[slot].kind->memory;
    const SceneAgent *shown = &cache->agents.items[index];
    fetch_line(world->rows[slot] + memory->attention);
    fetch_bytes(world->rows[slot] + memory->percepts, (size_t)memory->size * sizeof(Percept));
    if (shown->percept_count)
        fetch_bytes(shown->percepts, shown->percept_count * sizeof(ScenePercept));
}

static bool is_due(const SceneCache *cache, const World *world, uint32_t slot) {
    return world->stirred[slot] | (world->clock.now >= cache->keys.items[slot].percepts_until);
}

void scene_update_percepts(SceneCache *cache, World *world) {
    bool everyone = cache->lost;
    cache->lost = false;
    cache->sense = (SceneSense){NAME_NONE, defs_text(world->defs, NAME_NONE)};
    uint32_t *due = LIST_RESERVE(cache->due, world->order.count + 1), count = 0;
    AGENT_EACH(slot, world) {
        bool stirred = everyone | is_due(cache, world, slot);
        ASSERT(stirred || !show_percepts(cache, world, slot, &cache->agents.items[slot_index]));
        due[count] = slot_index;
        count += stirred;
        world->stirred[slot] = false;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (i + FETCH_AHEAD < count)
            fetch_memory(cache, world, due[i + FETCH_AHEAD]);
        SceneAgent *shown = &cache->agents.items[due[i]];
        if (show_percepts(cache, world, world->order.items[due[i]], shown))
            shown->percepts_changed = cache->scene.serial;
    }
}
