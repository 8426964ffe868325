#include "session/write/chunk.h"

#include "base/assert.h"

#include <string.h>

void chunk_add_frame(Chunk *chunk, SceneCopier *copier, World *world, bool full) {
    const Scene *scene = sim_scene(world);
    ASSERT(!chunk->ticks || (!full && chunk->defs == sim_defs(world)));
    ASSERT(!chunk->ticks || scene->tick == chunk->first_tick + chunk->ticks);
    if (!chunk->ticks++) {
        chunk->first_tick = scene->tick;
        chunk->full = full;
        chunk->defs = defs_retain(sim_defs(world));
    }
    scene_copy(copier, scene, full, &chunk->scenes);
}

// Half of each hash is plenty to tell which agent differs, and hashes do not compress.
static void add_agent_hash(void *context, uint32_t id, uint64_t hash) {
    bytes_add_varint(context, id);
    bytes_add_varint(context, (uint32_t)hash);
}

void chunk_add_keyframe(Chunk *chunk, const World *world, uint32_t world_number, Span snapshot) {
    chunk->keyframe_tick = sim_tick(world);
    chunk->keyframe_world = world_number;
    bytes_add(&chunk->snapshot, snapshot.data, snapshot.size);
    sim_hash_agents(world, add_agent_hash, &chunk->agent_hashes);
}

size_t chunk_size(const Chunk *chunk) {
    size_t size = chunk->scenes.size + chunk->inputs.size + chunk->snapshot.size;
    for (size_t i = 0; i < chunk->marks.count; i++)
        size += sizeof(Mark) + strlen(chunk->marks.items[i].text);
    return size + chunk->keys.count * sizeof(ClientKey);
}

void chunk_clear(Chunk *chunk) {
    for (size_t i = 0; i < chunk->worlds.count; i++) {
        defs_release(chunk->worlds.items[i].defs);
        if (chunk->worlds.items[i].bundle)
            bundle_free(chunk->worlds.items[i].bundle);
    }
    for (size_t i = 0; i < chunk->marks.count; i++)
        free(chunk->marks.items[i].text);
    if (chunk->ticks)
        defs_release(chunk->defs);
    chunk->next = NULL;
    chunk->ticks = chunk->keyframe_world = 0;
    chunk->scenes.size = chunk->inputs.size = 0;
    chunk->snapshot.size = chunk->agent_hashes.size = 0;
    chunk->hashes.count = chunk->worlds.count = chunk->marks.count = chunk->keys.count = 0;
}

void chunk_free(Chunk *chunk) {
    chunk_clear(chunk);
    bytes_free(&chunk->scenes);
    bytes_free(&chunk->inputs);
    bytes_free(&chunk->snapshot);
    bytes_free(&chunk->agent_hashes);
    LIST_FREE(chunk->hashes);
    LIST_FREE(chunk->worlds);
    LIST_FREE(chunk->marks);
    LIST_FREE(chunk->keys);
}

Mark mark_new(uint32_t tick, uint32_t agent, const char *text) {
    size_t size = strlen(text) + 1;
    return (Mark){tick, agent, memcpy(memory_new(size, 1), text, size)};
}
