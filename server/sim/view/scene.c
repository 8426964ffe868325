#include "sim/view/scene_cache.h"

static void update_poses(SceneCache *cache, const World *world) {
    SceneAgent *shown = cache->agents.items;
    const uint32_t serial = cache->scene.serial, *slot = world->order.items;
    const Pose *poses = world->poses;
    for (const SceneAgent *end = shown + cache->agents.count; shown < end; shown++, slot++) {
        const Pose *pose = &poses[*slot];
        int32_t x = scene_whole(pose->at.x * 100), y = scene_whole(pose->at.y * 100),
                z = scene_whole(pose->at.z * 100), facing_deg = scene_whole(pose->facing_deg);
        if (facing_deg < 0 || facing_deg >= 360)
            facing_deg = (facing_deg % 360 + 360) % 360;
        bool moved = (x ^ shown->at_cm[0]) | (y ^ shown->at_cm[1]) | (z ^ shown->at_cm[2]) |
                     (facing_deg ^ shown->facing_deg);
        // Not a branch, which would be mispredicted.
        shown->pose_changed += moved * (serial - shown->pose_changed);
        shown->at_cm[0] = x;
        shown->at_cm[1] = y;
        shown->at_cm[2] = z;
        shown->facing_deg = (uint16_t)facing_deg;
    }
}

// Returns whether anyone has come or gone.
static bool renew_living(SceneCache *cache, const World *world) {
    bool changed = cache->agents.count != world->order.count, lost = false;
    SceneLiving *living = cache->living.items;
    for (uint32_t slot = 0; slot < cache->living.count; slot++) {
        const Presence *presence = slot < world->slots ? &world->presences[slot] : &(Presence){0};
        SceneLiving now = {presence->tags & TAG(dead) ? 0 : presence->handle,
                           presence->handle ? presence->id : 0};
        if (living[slot].handle == now.handle && living[slot].id == now.id)
            continue;
        changed |= living[slot].id != now.id;
        lost |= living[slot].id != 0;
        living[slot] = now;
    }
    cache->lost |= lost;
    return changed;
}

// Lines the shown agents up with the world's.
static void match_agents(SceneCache *cache, const World *world) {
    SceneAgent *old = LIST_RESERVE(cache->spare, cache->agents.count + 1);
    size_t old_count = cache->agents.count, at = 0;
    if (old_count)
        memcpy(old, cache->agents.items, old_count * sizeof *old);
    SceneAgent *agents = LIST_RESERVE(cache->agents, world->order.count + 1);
    cache->agents.count = world->order.count;
    uint32_t now = cache->scene.serial;
    AGENT_EACH(slot, world) {
        uint32_t id = world->presences[slot].id;
        while (at < old_count && old[at].id < id)
            at++;
        if (at < old_count && old[at].id == id) {
            agents[slot_index] = old[at];
            continue;
        }
        agents[slot_index] = (SceneAgent){.id = id,
                                          .pose_changed = now,
                                          .status_changed = now,
                                          .decision_changed = now,
                                          .percepts_changed = now};
        cache->keys.items[slot] = (SceneKeys){0};
    }
}

static void begin_scene(SceneCache *cache, const World *world) {
    const Runtime *runtime = world->runtime;
    Scene *scene = &cache->scene;
    scene->serial++;
    scene->tick = world->tick;
    scene->events = runtime->events;
    if (cache->defs_changes != runtime->defs_changes)
        scene->defs_changed = scene->serial;
    if (cache->state_changes != runtime->state_changes)
        cache->director_key = cache->agents.count = 0;
    cache->state_changes = runtime->state_changes;
    cache->defs_changes = runtime->defs_changes;
    cache->parts = 0;

    while (cache->entries.count < world->slots) {
        LIST_PUSH(cache->entries, (SceneEntry){0});
        LIST_PUSH(cache->keys, (SceneKeys){0});
        LIST_PUSH(cache->living, (SceneLiving){0});
    }
    if (renew_living(cache, world))
        match_agents(cache, world);
    scene->agents = cache->agents.items;
    scene->count = (uint32_t)cache->agents.count;
    update_poses(cache, world);
}

static void scene_free(SceneCache *cache) {
    for (size_t i = 0; i < cache->entries.count; i++) {
        SceneEntry *entry = &cache->entries.items[i];
        bytes_free(&entry->status);
        bytes_free(&entry->decision);
        LIST_FREE(entry->percepts);
        free(entry->path_cm);
    }
    LIST_FREE(cache->entries);
    LIST_FREE(cache->keys);
    LIST_FREE(cache->living);
    LIST_FREE(cache->due);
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
    if (!scene->serial || cache->state_changes != runtime->state_changes ||
        scene->tick != world->tick)
        begin_scene(cache, world);
    parts &= ~cache->parts;
    cache->parts |= parts;
    if (parts & (SCENE_STATUS | SCENE_DECISIONS | SCENE_PATHS))
        scene_update_agents(cache, world, parts);
    if (parts & SCENE_PERCEPTS)
        scene_update_percepts(cache, world);
    if (parts & SCENE_DIRECTOR)
        scene_update_director(cache, world);
    return scene;
}

const Scene *sim_scene(World *world) {
    return sim_scene_with(world, SCENE_ALL);
}
