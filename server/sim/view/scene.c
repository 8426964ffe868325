// Keeps the Scene in step with the world. Each part of an agent has a small key, made of the state
// that the part shows, and is encoded again only when its key differs.
#include "sim/view/scene.h"

#include "base/doc_pack.h"
#include "base/fetch.h"
#include "sim/action/action.h"
#include "sim/action/crossing.h"
#include "sim/feature.h"
#include "sim/perception/memory.h"
#include "sim/state/departures.h"
#include "sim/state/runtime.h"
#include "sim/view/agent_view.h"

#include <string.h>
#include <xxhash.h>

enum { FETCH_AHEAD = 3 };

typedef struct {
    uint32_t id;
    Tick thought_at;
    uint32_t active_hash;
    uint32_t known_parts; // those whose keys are this agent's
    uint64_t status_key, decision_key, percepts_key, path_key;
} Keys;

// The memory behind a SceneAgent.
typedef struct {
    Bytes status, decision;
    LIST(ScenePercept) percepts;
    int32_t (*path_cm)[3];
} Entry;

struct SceneCache {
    Scene scene;
    LIST(Keys) keys; // by slot, as are the entries
    LIST(Entry) entries;
    LIST(SceneAgent) agents, spare;
    Arena arena;
    Bytes director, packed;
    uint32_t state_changes, defs_changes;
    uint32_t parts;          // that are up to date
    uint64_t population_key; // changes when anyone comes, goes or dies
};

// One agent's update.
typedef struct {
    SceneCache *cache;
    World *world;
    uint32_t slot, serial;
    SceneAgent *shown;
    Keys *keys;
    uint32_t redo; // the parts to make afresh
} Update;

// Unlike a cast, lrintf is defined for a number out of range, which a damaged save may hold.
static inline int32_t to_whole(float number) {
    return (int32_t)lrintf(number);
}

static inline void to_cm(Vec3 at, int32_t cm[3]) {
    cm[0] = to_whole(at.x * 100);
    cm[1] = to_whole(at.y * 100);
    cm[2] = to_whole(at.z * 100);
}

static inline bool same_cm(const int32_t a[3], const int32_t b[3]) {
    return !((a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]));
}

// Adds two words to a key. Keys that differ in one such pair never collide.
static inline uint64_t mix(uint64_t key, uint32_t high, uint32_t low) {
    key = (key ^ ((uint64_t)high << 32 | low)) * 0x9e3779b97f4a7c15u;
    return key ^ key >> 29;
}

static inline uint64_t mix_point(uint64_t key, Vec3 at, uint32_t more) {
    return mix(mix(key, maths_bits(at.x), maths_bits(at.y)), maths_bits(at.z), more);
}

static inline bool is_stale(const Update *update, SceneParts part, uint64_t *kept, uint64_t key) {
    bool stale = update->redo & part || *kept != key;
    *kept = key;
    return stale;
}

// Returns whether the bytes differ from those kept.
static bool repack(SceneCache *cache, const Doc *doc, Bytes *kept) {
    cache->packed.size = 0;
    if (doc->count)
        doc_pack(doc, &cache->packed);
    arena_reset(&cache->arena);
    if (kept->size == cache->packed.size &&
        (!kept->size || memcmp(kept->data, cache->packed.data, kept->size) == 0))
        return false;
    kept->size = 0;
    bytes_add(kept, cache->packed.data, cache->packed.size);
    return true;
}

static void update_pose(const Update *update) {
    const Pose *pose = &update->world->poses[update->slot];
    SceneAgent *shown = update->shown;
    int32_t cm[3];
    to_cm(pose->at, cm);
    int32_t facing_deg = to_whole(pose->facing_deg) % 360;
    facing_deg += facing_deg < 0 ? 360 : 0;
    if (!same_cm(cm, shown->at_cm) || facing_deg != shown->facing_deg)
        shown->pose_changed = update->serial;
    memcpy(shown->at_cm, cm, sizeof cm);
    shown->facing_deg = (uint16_t)facing_deg;
}

static void update_status(const Update *update) {
    World *world = update->world;
    const Agent *agent = &world->agents[update->slot];
    const Kind *kind = world->presences[update->slot].kind;
    uint64_t key = mix(agent->tags, 0, 0);
    key = mix(key, maths_bits(agent->health), agent->gait);
    key = mix(key, agent->owner, agent->absent_until ? 0 : agent->driver);
    if (world->clock.now < agent->look_until)
        key = mix_point(key, agent->look, 1);
    if (kind->lamp)
        key =
            mix(key, 1, maths_bits(*ROW_AT(float, world->rows[update->slot], kind->lamp->range_m)));
    if (!is_stale(update, SCENE_STATUS, &update->keys->status_key, key))
        return;
    Self self = world_self(world, update->slot);
    Bytes *kept = &update->cache->entries.items[update->slot].status;
    Doc *doc = doc_new(&update->cache->arena, DOC_MAP);
    agent_view_status(&self, doc);
    if (repack(update->cache, doc, kept))
        update->shown->status_changed = update->serial;
    update->shown->status = bytes_span(kept);
}

// What is active changes only in a think: a client that changes a brain also wakes it.
static uint32_t active_hash(const Update *update, const Agent *agent) {
    Keys *keys = update->keys;
    if (update->redo & SCENE_DECISIONS || keys->thought_at != agent->thought_at ||
        agent->tags & TAG(dead)) {
        Self self = world_self(update->world, update->slot);
        Name active[AGENT_VIEW_MAX_ACTIVE];
        size_t count = agent_view_active(&self, active);
        keys->active_hash = (uint32_t)XXH3_64bits(active, count * sizeof(Name));
        keys->thought_at = agent->thought_at;
    }
    return keys->active_hash;
}

static inline uint64_t mix_act(uint64_t key, const World *world, const Act *act) {
    key = mix(key, act->intent_id,
              (uint32_t)act->action << 16 | (uint32_t)act->intent << 8 | act->ordered);
    return mix(mix_point(key, act->to, maths_bits(act->intent_s)), world_id(world, act->target), 0);
}

static void update_decision(const Update *update) {
    World *world = update->world;
    const Agent *agent = &world->agents[update->slot];
    const Act *act = &world->acts[update->slot];
    uint64_t key = mix(0, agent->doing, agent->reason);
    key = mix(key, agent->rule, (uint32_t)agent->decided_at);
    key = mix(key, active_hash(update, agent), (uint32_t)agent->gait << 1 | agent->carried);
    key = mix_act(key, world, act);
    if (act->hands_busy)
        key = mix_act(key, world, &world->hands[update->slot]);
    const Walker *walker = &world->walkers[update->slot];
    key = mix(key, crossing_intent(walker), 0);
    if (agent->driver || (act->intent == INTENT_GO_TO && walker->has_links)) { // it shows its path
        key = mix(key, 1 + agent->navigates, !agent->absent_until);
        for (uint32_t i = walker->next; i < walker->count; i++)
            key = mix_point(key, walker->corners[i], i);
    }
    if (!is_stale(update, SCENE_DECISIONS, &update->keys->decision_key, key))
        return;
    Self self = world_self(world, update->slot);
    Bytes *kept = &update->cache->entries.items[update->slot].decision;
    Doc *doc = doc_new(&update->cache->arena, DOC_MAP);
    if (self.kind->brain_count || act->action || act->hands_busy)
        agent_view_decision(&self, doc);
    if (repack(update->cache, doc, kept))
        update->shown->decision_changed = update->serial;
    update->shown->decision = bytes_span(kept);
}

static void show_percepts(const Update *update) {
    Self self = world_self(update->world, update->slot);
    Entry *entry = &update->cache->entries.items[update->slot];
    Percept percepts[KIND_MAX_MEMORY + 1];
    size_t count = memory_list(&self, percepts);
    // Differences are ORed together, since a branch on each field would be mispredicted.
    uint32_t changed = count != update->shown->percept_count;
    if (count > entry->percepts.capacity) {
        LIST_RESERVE(entry->percepts, (size_t)self.kind->memory.size + 1);
        memset(entry->percepts.items, 0, entry->percepts.capacity * sizeof(ScenePercept));
    }
    const char *sense = NULL;
    for (size_t i = 0; i < count; i++) {
        const Percept *percept = &percepts[i];
        ScenePercept *kept = &entry->percepts.items[i];
        if (!i || percept->sense != percept[-1].sense)
            sense = defs_text(self.defs, percept->sense);
        uint32_t id = world_id_of(self.world, percept->subject);
        int32_t x = to_whole(percept->at.x * 100), y = to_whole(percept->at.y * 100),
                z = to_whole(percept->at.z * 100);
        uint8_t level = (uint8_t)to_whole(percept->level * 100);
        changed |= (kept->id ^ id) |
                   (uint32_t)((kept->at_cm[0] ^ x) | (kept->at_cm[1] ^ y) | (kept->at_cm[2] ^ z) |
                              (kept->level ^ level) | (kept->visible ^ percept->visible) |
                              (kept->sense != sense));
        *kept = (ScenePercept){id, {x, y, z}, sense, level, percept->visible};
    }
    update->shown->percepts = entry->percepts.items;
    update->shown->percept_count = (uint16_t)count;
    if (changed)
        update->shown->percepts_changed = update->serial;
}

static void update_percepts(const Update *update) {
    const World *world = update->world;
    const MemoryDef *memory = &world->presences[update->slot].kind->memory;
    if (!memory->size)
        return;
    uint8_t *row = world->rows[update->slot];
    const Attention *attention = ROW_AT(Attention, row, memory->attention);
    // A remembered noise fades with no change of state, so the clock is then part of the key.
    bool hears = attention->noise_at && world_age_s(world, attention->noise_at) <= memory->keep_s;
    uint64_t key = mix(update->cache->population_key, 0, hears ? (uint32_t)world->clock.now : 0);
    const Percept *percepts = ROW_AT(Percept, row, memory->percepts);
    for (const Percept *percept = percepts; percept != percepts + memory->size; percept++) {
        // `at` never changes without `sensed_at`, so one coordinate is enough.
        if (percept->subject)
            key = mix(
                mix(key, percept->subject ^ maths_bits(percept->at.x), maths_bits(percept->level)),
                (uint32_t)percept->sensed_at,
                percept->sense << 17 ^ percept->contacts << 1 ^ percept->visible);
    }
    if (is_stale(update, SCENE_PERCEPTS, &update->keys->percepts_key, key))
        show_percepts(update);
}

static void update_path(const Update *update) {
    const Walker *walker = &update->world->walkers[update->slot];
    bool under_way = walker->status == WALK_WALKING || walker->status == WALK_AT_GATE;
    uint16_t count = under_way && walker->count > walker->next ? walker->count - walker->next : 0;
    uint64_t key = count;
    for (uint16_t i = 0; i < count; i++)
        key = mix_point(key, walker->corners[walker->next + i], i);
    if (!is_stale(update, SCENE_PATHS, &update->keys->path_key, key))
        return;
    Entry *entry = &update->cache->entries.items[update->slot];
    if (count && !entry->path_cm)
        entry->path_cm = memory_new(SPACE_MAX_CORNERS, sizeof *entry->path_cm);
    for (uint16_t i = 0; i < count; i++)
        to_cm(walker->corners[walker->next + i], entry->path_cm[i]);
    update->shown->path_cm = (const int32_t(*)[3])entry->path_cm;
    update->shown->path_count = count;
    update->shown->path_changed = update->serial;
}

static void update_agent(SceneCache *cache, World *world, uint32_t slot, SceneAgent *shown,
                         uint32_t parts, bool redo) {
    uint32_t serial = cache->scene.serial, id = world->presences[slot].id;
    Update update = {cache, world, slot, serial, shown, &cache->keys.items[slot]};
    if (redo || update.keys->id != id) {
        *shown = (SceneAgent){.id = id,
                              .pose_changed = serial,
                              .status_changed = serial,
                              .decision_changed = serial,
                              .percepts_changed = serial};
        update.keys->id = id;
        update.keys->known_parts = 0;
    }
    ASSERT(shown->id == id);
    update.redo = parts & ~update.keys->known_parts;
    update.keys->known_parts |= parts;
    update_pose(&update);
    if (parts & SCENE_PATHS)
        update_path(&update);
    if (parts & SCENE_STATUS)
        update_status(&update);
    if (parts & SCENE_DECISIONS)
        update_decision(&update);
    if (parts & SCENE_PERCEPTS)
        update_percepts(&update);
}

// Most of a scene's time would otherwise go in waiting for memory.
static inline void fetch_agent(const SceneCache *cache, const World *world, uint32_t slot,
                               uint32_t parts) {
    if (parts & (SCENE_STATUS | SCENE_DECISIONS))
        fetch_bytes(&world->agents[slot], offsetof(Agent, name));
    if (parts & SCENE_DECISIONS)
        fetch_line(&world->acts[slot]);
    if (parts & SCENE_PATHS)
        fetch_bytes(&world->walkers[slot], offsetof(Walker, corners) + 2 * sizeof(Vec3));
    const MemoryDef *memory = &world->presences[slot].kind->memory;
    if (!(parts & SCENE_PERCEPTS) || !memory->size)
        return;
    const Entry *entry = &cache->entries.items[slot];
    fetch_line(world->rows[slot] + memory->attention);
    fetch_bytes(world->rows[slot] + memory->percepts, (size_t)memory->size * sizeof(Percept));
    if (entry->percepts.items)
        fetch_bytes(entry->percepts.items, (size_t)memory->size * sizeof(ScenePercept));
}

// Lines the shown agents up with the world's. They stay where they are while nobody comes or goes.
static void match_population(SceneCache *cache, const World *world) {
    uint64_t population_key = 0;
    bool same = cache->agents.count == world->order.count;
    AGENT_EACH(slot, world) {
        const Presence *presence = &world->presences[slot];
        population_key += mix(0, presence->id, (presence->tags & TAG(dead)) != 0);
        same = same && cache->agents.items[slot_index].id == presence->id;
    }
    cache->population_key = population_key;
    if (same)
        return;
    SceneAgent *old = LIST_RESERVE(cache->spare, cache->agents.count + 1);
    size_t old_count = cache->agents.count, at = 0;
    if (old_count)
        memcpy(old, cache->agents.items, old_count * sizeof *old);
    cache->agents.count = 0;
    AGENT_EACH(slot, world) {
        while (at < old_count && old[at].id < world->presences[slot].id)
            at++;
        LIST_PUSH(cache->agents, at < old_count ? old[at] : (SceneAgent){0});
    }
}

static void update_director(SceneCache *cache, World *world) {
    Doc *doc = doc_new(&cache->arena, DOC_MAP);
    for (int i = 0; i < feature_count; i++)
        if (features[i]->director)
            features[i]->director(world, doc);
    if (repack(cache, doc, &cache->director))
        cache->scene.director_changed = cache->scene.serial;
    cache->scene.director = bytes_span(&cache->director);
}

static void begin_scene(SceneCache *cache, const World *world) {
    const Runtime *runtime = world->runtime;
    Scene *scene = &cache->scene;
    scene->serial++;
    scene->tick = world->tick;
    scene->events = runtime->events;
    if (cache->defs_changes != runtime->defs_changes)
        scene->defs_changed = scene->serial;
    cache->state_changes = runtime->state_changes;
    cache->defs_changes = runtime->defs_changes;
    cache->parts = 0;

    while (cache->entries.count < world->slots) {
        LIST_PUSH(cache->entries, (Entry){0});
        LIST_PUSH(cache->keys, (Keys){0});
    }
    match_population(cache, world);
    scene->agents = cache->agents.items;
    scene->count = (uint32_t)cache->agents.count;
}

static void scene_free(SceneCache *cache) {
    for (size_t i = 0; i < cache->entries.count; i++) {
        Entry *entry = &cache->entries.items[i];
        bytes_free(&entry->status);
        bytes_free(&entry->decision);
        LIST_FREE(entry->percepts);
        free(entry->path_cm);
    }
    LIST_FREE(cache->entries);
    LIST_FREE(cache->keys);
    LIST_FREE(cache->agents);
    LIST_FREE(cache->spare);
    arena_free(&cache->arena);
    bytes_free(&cache->director);
    bytes_free(&cache->packed);
    free(cache);
}

const Scene *sim_scene_with(World *world, uint32_t parts) {
    Runtime *runtime = world->runtime;
    if (!runtime->scene) {
        runtime->scene = memory_new(1, sizeof(SceneCache));
        runtime->free_scene = scene_free;
    }
    SceneCache *cache = runtime->scene;
    Scene *scene = &cache->scene;
    bool redo = !scene->serial || cache->state_changes != runtime->state_changes;
    if (redo || scene->tick != world->tick)
        begin_scene(cache, world);
    else if (!(parts &= ~cache->parts))
        return scene;
    cache->parts |= parts;
    AGENT_EACH(slot, world) {
        if (slot_index + FETCH_AHEAD < world->order.count)
            fetch_agent(cache, world, world->order.items[slot_index + FETCH_AHEAD], parts);
        update_agent(cache, world, slot, &cache->agents.items[slot_index], parts, redo);
    }
    if (parts & SCENE_DIRECTOR)
        update_director(cache, world);
    return scene;
}

const Scene *sim_scene(World *world) {
    return sim_scene_with(world, SCENE_ALL);
}
