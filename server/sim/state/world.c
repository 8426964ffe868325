// A world's storage: making it, growing it, finding agents in it, and freeing it.
#include "sim/state/world.h"

#include "sim/state/departures.h"
#include "sim/state/runtime.h"

#include <string.h>

World *world_new(const Defs *defs, Runtime *runtime) {
    World *world = memory_new(1, sizeof *world);
    world->defs = defs_retain(defs);
    world->runtime = runtime;
    world->clock = (Clock){.next_id = 1, .next_client_id = FIRST_CLIENT_ID};
    world->row = arena_copy(&world->arena, defs->layout.defaults, defs->layout.size);
    world->spare_rows = ARENA_NEW(&world->arena, uint8_t *, defs->kind_count);
    world->space = space_new(defs->level);
    world->crowd = crowd_new(world->space, runtime->jobs);
    world->index_stale = world->creatures_stale = true;
    return world;
}

void world_free(World *world) {
    for (int i = 0; i < JOBS_MAX_WORKERS; i++)
        if (world->searches[i])
            space_search_free(world->searches[i]);
    crowd_free(world->crowd);
    space_free(world->space);
    void *arrays[] = {world->agents, world->poses,   world->walkers,   world->acts,
                      world->hands,  world->rows,    world->presences, world->bodies,
                      world->paces,  world->touched, world->stirred,   world->strides};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    Points *indices[] = {&world->creatures,   &world->things, &world->screens,
                         &world->lamp_places, &world->foci,   &world->smokes};
    for (size_t i = 0; i < COUNT_OF(indices); i++)
        points_free(indices[i]);
    point_filter_free(&world->creature_filter);
    point_filter_free(&world->thing_filter);
    free(world->pool.rows);
    LIST_FREE(world->sounds);
    LIST_FREE(world->letters);
    LIST_FREE(world->movers);
    LIST_FREE(world->departures);
    LIST_FREE(world->order);
    LIST_FREE(world->lamps);
    LIST_FREE(world->roll);
    point_sets_free(&world->fixtures);
    point_sets_free(&world->throngs);
    arena_free(&world->arena);
    defs_release(world->defs);
    free(world);
}

void world_adopt(World *world, World *other) {
    World old = *world;
    *world = *other;
    *other = old;
    world->tick = old.tick;
    // Ids are never used twice, even by a world that has gone back to a save.
    if (world->clock.next_id < old.clock.next_id)
        world->clock.next_id = old.clock.next_id;
    if (world->clock.next_client_id < old.clock.next_client_id)
        world->clock.next_client_id = old.clock.next_client_id;
    world->runtime->state_changes++;
    world->runtime->defs_changes += world->defs != old.defs;
    world_free(other);
}

static void *grown(void *array, size_t item_size, uint32_t old, uint32_t capacity) {
    uint8_t *items = memory_resize(array, capacity, item_size);
    memset(items + old * item_size, 0, (capacity - old) * item_size);
    return items;
}

void world_reserve(World *world, uint32_t slots) {
    ASSERT(!world->runtime->parallel);
    uint32_t old = world->capacity;
    if (slots <= old)
        return;
    uint32_t capacity = world->capacity = slots > old + old / 4 + 32 ? slots : old + old / 4 + 32;
    world->agents = grown(world->agents, sizeof(Agent), old, capacity);
    world->poses = grown(world->poses, sizeof(Pose), old, capacity);
    world->walkers = grown(world->walkers, sizeof(Walker), old, capacity);
    world->acts = grown(world->acts, sizeof(Act), old, capacity);
    world->paces = grown(world->paces, sizeof(Pace), old, capacity);
    world->stirred = grown(world->stirred, sizeof(bool), old, capacity);
    world->touched = grown(world->touched, sizeof(bool), old, capacity);
    world->strides = grown(world->strides, sizeof(CrowdStride), old, capacity);
    world->hands = grown(world->hands, sizeof(Act), old, capacity);
    world->rows = grown(world->rows, sizeof(uint8_t *), old, capacity);
    world->presences = grown(world->presences, sizeof(Presence), old, capacity);
    world->bodies = grown(world->bodies, sizeof(CrowdBody), old, capacity);
}

uint8_t *world_new_row(World *world, const Kind *kind) {
    uint8_t *row = world->spare_rows[kind->index];
    if (row)
        memcpy(&world->spare_rows[kind->index], row, sizeof(uint8_t *));
    else
        row = arena_alloc(&world->arena, kind->layout.size);
    return memcpy(row, kind->layout.defaults, kind->layout.size);
}

// Every row has room for the link: each kind has at least its three scales.
void world_free_row(World *world, const Kind *kind, uint8_t *row) {
    memcpy(row, &world->spare_rows[kind->index], sizeof(uint8_t *));
    world->spare_rows[kind->index] = row;
}

Self world_self(World *world, uint32_t slot) {
    ASSERT(!world->runtime->parallel);
    ASSERT(slot < world->slots && world->presences[slot].handle);
    Self self;
    self_begin(&self, world, 0);
    self_become(&self, slot);
    world->touched[slot] = true;
    return self;
}

size_t world_order_of(const World *world, uint32_t id) {
    size_t low = 0, high = world->order.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (world->presences[world->order.items[middle]].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Handle world_find(const World *world, uint32_t id) {
    size_t at = world_order_of(world, id);
    const Presence *found =
        at < world->order.count ? &world->presences[world->order.items[at]] : NULL;
    return found && found->id == id ? found->handle : HANDLE_NONE;
}

const char *world_label(const World *world, Handle handle, Arena *arena) {
    const Presence *presence = world_presence(world, handle);
    const Departure *gone = presence ? NULL : departures_find(world, handle);
    if (gone && gone->name)
        return defs_text(world->defs, gone->name);
    if (gone)
        return arena_printf(arena, "%s %u", world->defs->kinds[gone->kind - 1].text, gone->id);
    if (!presence)
        return handle ? "someone who has gone" : "none";
    const char *name = world->agents[handle_slot(handle)].name;
    return *name ? arena_text(arena, name)
                 : arena_printf(arena, "%s %u", presence->kind->text, presence->id);
}
