// The parts of a Scene that have keys.
#include "base/doc_pack.h"
#include "base/fetch.h"
#include "base/packer.h"
#include "sim/action/crossing.h"
#include "sim/feature.h"
#include "sim/view/agent_view.h"
#include "sim/view/scene_cache.h"

enum { FETCH_AHEAD = 10, BRAIN_BYTES = 64 };

// Returns whether what has just been packed differs from the bytes kept, which it replaces.
static bool keep_packed(SceneCache *cache, Bytes *kept) {
    Span packed = bytes_span(&cache->packed);
    cache->packed.size = 0;
    arena_reset(&cache->arena);
    if (kept->size == packed.size && (!kept->size || !memcmp(kept->data, packed.data, kept->size)))
        return false;
    kept->size = 0;
    bytes_add(kept, packed.data, packed.size);
    return true;
}

static uint64_t status_key(const World *world, uint32_t slot) {
    const Agent *agent = &world->agents[slot];
    const Kind *kind = world->presences[slot].kind;
    uint64_t key = scene_mix(SCENE_KEY, (uint32_t)(agent->tags >> 32), (uint32_t)agent->tags);
    key = scene_mix(key, maths_bits(agent->health), agent->gait);
    key = scene_mix(key, agent->owner, agent->absent_until ? 0 : agent->driver);
    if (world->clock.now < agent->look_until)
        key = scene_mix_point(key, agent->look, 1);
    if (kind->lamp)
        key = scene_mix(key, 1, maths_bits(*ROW_AT(float, world->rows[slot], kind->lamp->range_m)));
    return key;
}

static void show_status(SceneCache *cache, World *world, uint32_t slot, SceneAgent *shown) {
    Self self = world_self(world, slot);
    Bytes *kept = &cache->entries.items[slot].status;
    Doc *doc = doc_new(&cache->arena, DOC_MAP);
    agent_view_status(&self, doc);
    doc_pack(doc, &cache->packed);
    if (keep_packed(cache, kept))
        shown->status_changed = cache->scene.serial;
    shown->status = bytes_span(kept);
}

// What is active changes only in a think: a client that changes a brain also wakes it.
static bool has_thought(const SceneKeys *keys, const Agent *agent) {
    return keys->thought_at != agent->thought_at + 1 || agent->tags & TAG(dead) || agent->carried;
}

static uint32_t active_hash(const World *world, uint32_t slot) {
    Name active[AGENT_VIEW_MAX_ACTIVE];
    size_t count = agent_view_active(world, slot, active);
    uint64_t key = SCENE_KEY;
    for (size_t i = 0; i < count; i++)
        key = scene_mix(key, 0, active[i]);
    return (uint32_t)key;
}

static inline uint64_t mix_act(uint64_t key, const World *world, const Act *act) {
    key = scene_mix(key, act->intent_id,
                    (uint32_t)act->ordered << 24 | (uint32_t)act->intent << 16 | act->action);
    key = scene_mix_point(key, act->to, maths_bits(act->intent_s));
    return act->target ? scene_mix(key, 0, world_id(world, act->target)) : key;
}

static uint64_t intents_key(const World *world, uint32_t slot) {
    const Agent *agent = &world->agents[slot];
    const Act *act = &world->acts[slot];
    const Walker *walker = &world->walkers[slot];
    uint64_t key = mix_act(scene_mix(SCENE_KEY, crossing_intent(walker), agent->gait), world, act);
    if (act->hands_busy)
        key = mix_act(key, world, &world->hands[slot]);
    if (agent->driver || (walker->has_links && act->intent == INTENT_GO_TO)) { // it shows its path
        key = scene_mix(key, 1 + agent->navigates, !agent->absent_until);
        for (uint32_t i = walker->next; i < walker->count; i++)
            key = scene_mix_point(key, walker->corners[i], i);
    }
    return key;
}

// One that has chosen nothing, or is under orders, is said to be doing its action.
static uint64_t choice_key(const World *world, uint32_t slot, const SceneKeys *keys) {
    const Agent *agent = &world->agents[slot];
    const Act *act = &world->acts[slot];
    bool by_action =
        !agent->doing || act->ordered || (act->hands_busy && world->hands[slot].ordered);
    uint64_t key = scene_mix(by_action ? keys->intents : SCENE_KEY, agent->reason, agent->doing);
    return scene_mix(scene_mix(key, (uint32_t)agent->decided_at, agent->rule), 0, keys->active);
}

// Returns how many there are.
static uint32_t pack_entries(SceneCache *cache, const Self *self,
                             void (*view)(const Self *, Doc *)) {
    Doc *doc = doc_new(&cache->arena, DOC_MAP);
    view(self, doc);
    doc_pack_entries(doc, &cache->packed);
    return doc->count;
}

// A chase changes an intent in every tick, and leaves the choice as it is.
static void show_decision(SceneCache *cache, const Self *self, SceneAgent *shown, bool chose) {
    SceneEntry *entry = &cache->entries.items[self->slot];
    if (self->kind->brain_count || self->act->action || self->act->hands_busy) {
        bytes_extend(&cache->packed, 1);
        if (chose || !entry->decision.size)
            entry->choice_count = pack_entries(cache, self, agent_view_choice);
        else
            bytes_add(&cache->packed, entry->decision.data + 1, entry->choice_end - 1);
        entry->choice_end = (uint32_t)cache->packed.size;
        uint32_t count = entry->choice_count + pack_entries(cache, self, agent_view_intents);
        ASSERT(count <= PACKER_SHORT_COUNT);
        packer_put_map(cache->packed.data, count);
    }
    if (keep_packed(cache, &entry->decision))
        shown->decision_changed = cache->scene.serial;
    shown->decision = bytes_span(&entry->decision);
}

static void update_decision(SceneCache *cache, World *world, uint32_t slot, SceneAgent *shown) {
    SceneKeys *keys = &cache->keys.items[slot];
    const Agent *agent = &world->agents[slot];
    if (has_thought(keys, agent)) {
        keys->active = active_hash(world, slot);
        keys->thought_at = agent->carried ? 0 : agent->thought_at + 1;
    }
    bool acts = scene_is_stale(&keys->intents, intents_key(world, slot));
    bool chose = scene_is_stale(&keys->choice, choice_key(world, slot, keys));
    if (!acts && !chose)
        return;
    Self self = world_self(world, slot);
    show_decision(cache, &self, shown, chose);
}

static void update_path(SceneCache *cache, const World *world, uint32_t slot, SceneAgent *shown) {
    const Walker *walker = &world->walkers[slot];
    const Vec3 *corners = &walker->corners[walker->next];
    bool under_way = walker->status == WALK_WALKING || walker->status == WALK_AT_GATE;
    uint16_t count = under_way && walker->count > walker->next ? walker->count - walker->next : 0;
    uint64_t key = SCENE_KEY;
    for (uint16_t i = 0; i < count; i++)
        key = scene_mix_point(key, corners[i], 0);
    if (!scene_is_stale(&cache->keys.items[slot].path, key))
        return;
    SceneEntry *entry = &cache->entries.items[slot];
    if (count && !entry->path_cm)
        entry->path_cm = memory_new(SPACE_MAX_CORNERS, sizeof *entry->path_cm);
    for (uint16_t i = 0; i < count; i++)
        scene_to_cm(corners[i], entry->path_cm[i]);
    shown->path_cm = (const int32_t(*)[3])entry->path_cm;
    shown->path_count = count;
    shown->path_changed = cache->scene.serial;
}

static inline void fetch_agent(const World *world, uint32_t slot, uint32_t parts) {
    const Agent *agent = &world->agents[slot];
    fetch_line(&agent->tags);
    fetch_line(&agent->owner);
    fetch_line(&agent->look_until);
    if (parts & SCENE_DECISIONS)
        fetch_bytes(&world->acts[slot], offsetof(Act, ordered) + 1);
    if (parts & (SCENE_DECISIONS | SCENE_PATHS))
        fetch_line(&world->walkers[slot]);
    if (parts & SCENE_PATHS)
        fetch_bytes(world->walkers[slot].corners, 2 * sizeof(Vec3));
}

static inline void fetch_brains(const SceneCache *cache, const World *world, uint32_t slot) {
    if (!has_thought(&cache->keys.items[slot], &world->agents[slot]))
        return;
    const Kind *kind = world->presences[slot].kind;
    for (uint32_t i = 0; i < kind->brain_count; i++)
        fetch_bytes(world->rows[slot] + kind->brains[i].offset, BRAIN_BYTES);
}

void scene_update_agents(SceneCache *cache, World *world, uint32_t parts) {
    AGENT_EACH(slot, world) {
        if (slot_index + FETCH_AHEAD < world->order.count) {
            fetch_agent(world, world->order.items[slot_index + FETCH_AHEAD], parts);
            if (parts & SCENE_DECISIONS)
                fetch_brains(cache, world, world->order.items[slot_index + FETCH_AHEAD / 2]);
        }
        SceneAgent *shown = &cache->agents.items[slot_index];
        if (parts & SCENE_STATUS &&
            scene_is_stale(&cache->keys.items[slot].status, status_key(world, slot)))
            show_status(cache, world, slot, shown);
        if (parts & SCENE_DECISIONS)
            update_decision(cache, world, slot, shown);
        if (parts & SCENE_PATHS)
            update_path(cache, world, slot, shown);
    }
}

// Returns whether it has changed.
static bool show_director(SceneCache *cache, World *world) {
    Doc *doc = doc_new(&cache->arena, DOC_MAP);
    for (int i = 0; i < feature_count; i++)
        if (features[i]->director)
            features[i]->director(world, doc);
    if (doc->count)
        doc_pack(doc, &cache->packed);
    return keep_packed(cache, &cache->director);
}

void scene_update_director(SceneCache *cache, World *world) {
    uint64_t key = SCENE_KEY;
    for (int i = 0; i < feature_count; i++)
        key += features[i]->director ? features[i]->director_key(world) : 0;
    bool stale = scene_is_stale(&cache->director_key, key);
    ASSERT(stale || !show_director(cache, world));
    if (stale && show_director(cache, world))
        cache->scene.director_changed = cache->scene.serial;
    cache->scene.director = bytes_span(&cache->director);
}
