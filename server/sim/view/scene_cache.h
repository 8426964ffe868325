// What keeps the Scene in step with the world. Its time goes in waiting for memory, so it reads as
// little of an agent as will show that nothing has changed. A part has a small key, made of the
// state that it shows, and is made again only when that differs. Percepts are looked at only where
// the world says that a memory has been stirred.
#pragma once

#include "sim/state/runtime.h"
#include "sim/view/scene.h"

// All zero for an agent that has not been shown.
typedef struct {
    uint64_t status, choice, intents, path;
    Tick thought_at; // 1 more than when `active` was hashed
    uint32_t active;
    Tick percepts_until; // before this, time alone does not change them
} SceneKeys;

// The memory behind a SceneAgent.
typedef struct {
    Bytes status, decision;
    uint32_t choice_end, choice_count; // the entries of `decision` that come before its intents
    LIST(ScenePercept) percepts;
    int32_t (*path_cm)[3];
} SceneEntry;

// Enough of a presence to name a percept's subject, in an array that stays in the cache.
typedef struct {
    Handle handle; // none unless it is alive
    uint32_t id;
} SceneLiving;

// A percept nearly always has the sense of the one before.
typedef struct {
    Name name;
    const char *text;
} SceneSense;

struct SceneCache {
    Scene scene;
    LIST(SceneKeys) keys; // by slot, as are the next two
    LIST(SceneEntry) entries;
    LIST(SceneLiving) living;
    LIST(SceneAgent) agents, spare;
    LIST(uint32_t) due; // the agents whose percepts are to be looked at, by index
    SceneSense sense;
    Arena arena;
    Bytes director, packed;
    uint64_t director_key;
    uint32_t state_changes, defs_changes;
    bool lost; // someone has died or gone since percepts were last shown, which changes others'
    uint32_t parts; // that are up to date
};

// Whichever of the status, the decision and the path are among `parts`.
void scene_update_agents(SceneCache *cache, World *world, uint32_t parts);
void scene_update_director(SceneCache *cache, World *world);
void scene_update_percepts(SceneCache *cache, World *world);

// Unlike a cast, lrintf is defined for a number out of range, which a damaged save may hold.
static inline int32_t scene_whole(float number) {
    return (int32_t)lrintf(number);
}

static inline void scene_to_cm(Vec3 at, int32_t cm[3]) {
    cm[0] = scene_whole(at.x * 100);
    cm[1] = scene_whole(at.y * 100);
    cm[2] = scene_whole(at.z * 100);
}

// Adds two words to a key. Keys that differ in one such pair never collide.
static inline uint64_t scene_mix(uint64_t key, uint32_t high, uint32_t low) {
    key = (key ^ ((uint64_t)high << 32 | low)) * 0x9e3779b97f4a7c15u;
    return key << 29 | key >> 35;
}

static inline uint64_t scene_mix_point(uint64_t key, Vec3 at, uint32_t more) {
    return scene_mix(scene_mix(key, maths_bits(at.y), maths_bits(at.x)), more, maths_bits(at.z));
}

// A key starts from this, so that none is likely to be zero.
#define SCENE_KEY UINT64_C(0x6a09e667f3bcc908)

static inline bool scene_is_stale(uint64_t *kept, uint64_t key) {
    if (*kept == key)
        return false;
    *kept = key;
    return true;
}
