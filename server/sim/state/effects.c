#include "sim/state/effects.h"

#include "base/fetch.h"
#include "sim/state/runtime.h"

static void queue(Self *self, uint32_t slot, EffectApply apply, void *data) {
    Worker *worker = self->worker;
    ASSERT(self->world->runtime->phase < 1 << 4 && worker->effects.count < 1 << 28);
    // One worker has an agent for a whole phase, so its own count orders that agent's entries.
    uint64_t key = (uint64_t)self->agent->id << 32 | (uint64_t)self->world->runtime->phase << 28 |
                   worker->effects.count;
    LIST_PUSH(worker->effects, (Effect){apply, data, key, slot});
}

void self_queue(Self *self, EffectApply apply, const void *data, size_t size) {
    self_queue_for(self, self->handle, apply, data, size);
}

void self_queue_for(Self *self, Handle other, EffectApply apply, const void *data, size_t size) {
    uint32_t slot = handle_slot(other) < self->world->slots ? handle_slot(other) : self->slot;
    queue(self, slot, apply, arena_copy(&self->worker->arena, data, size));
}

Arena *self_scratch(Self *self) {
    return &self->worker->arena;
}

static Doc *new_event(Arena *arena, uint32_t tick, const char *type, uint32_t agent) {
    Doc *event = doc_new(arena, DOC_MAP);
    doc_add_int(event, "tick", tick);
    doc_add_text(event, "type", type);
    if (agent)
        doc_add_int(event, "agent", agent);
    return event;
}

Doc *world_emit(World *world, const char *type, Handle agent) {
    ASSERT(!world->runtime->parallel);
    Doc *events = world->runtime->events;
    return doc_add(events, NULL,
                   new_event(events->arena, world->tick, type, world_id(world, agent)));
}

Doc *self_emit(Self *self, const char *type) {
    if (!self->world->runtime->parallel)
        return world_emit(self->world, type, self->handle);
    Doc *event = new_event(&self->worker->arena, self->world->tick, type, self->agent->id);
    queue(self, self->slot, NULL, event);
    return event;
}

void world_add_id(const World *world, Doc *map, const char *key, Handle handle) {
    if (world_id(world, handle))
        doc_add_int(map, key, world_id(world, handle));
}

// Puts in order the effects that have been queued since it last did.
static void gather(Runtime *runtime) {
    runtime->merge_order.count = 0;
    for (int i = 0; i < jobs_workers(runtime->jobs); i++) {
        Worker *worker = &runtime->workers[i];
        for (size_t j = worker->gathered; j < worker->effects.count; j++)
            LIST_PUSH(runtime->merge_order,
                      (Sorted){worker->effects.items[j].key, (uint64_t)i << 32 | j});
        worker->gathered = worker->effects.count;
    }
    sort_by_key(runtime->merge_order.items, runtime->merge_order.count);
}

// Good until another is queued.
static const Effect *nth_effect(const Runtime *runtime, size_t index) {
    uint64_t item = runtime->merge_order.items[index].item;
    return &runtime->workers[item >> 32].effects.items[(uint32_t)item];
}

// One thread applies them all, and would spend most of its time waiting for memory.
static void fetch_coming(const World *world, size_t index) {
    enum { FAR_AHEAD = 12, AHEAD = 6, ROW_BYTES = 512 };
    const Runtime *runtime = world->runtime;
    if (index + FAR_AHEAD >= runtime->merge_order.count)
        return;
    const Effect *later = nth_effect(runtime, index + FAR_AHEAD),
                 *next = nth_effect(runtime, index + AHEAD);
    fetch_bytes(later->data, sizeof(Doc));
    if (later->apply) {
        fetch_line(&world->rows[later->slot]);
        fetch_line(&world->paces[later->slot]);
        fetch_bytes(&world->presences[later->slot], sizeof(Presence));
    }
    if (next->apply && world->rows[next->slot]) {
        fetch_bytes(&world->agents[next->slot], offsetof(Agent, name));
        fetch_bytes(world->rows[next->slot], ROW_BYTES);
    }
}

void world_merge(World *world) {
    // Effects can beget effects for ever, as when a thing spawns another as it dies.
    enum { MAX_ROUNDS = 64 };
    Runtime *runtime = world->runtime;
    ASSERT(!runtime->parallel);
    gather(runtime);
    for (int round = 0; round < MAX_ROUNDS && runtime->merge_order.count; round++) {
        for (size_t i = 0; i < runtime->merge_order.count; i++) {
            fetch_coming(world, i);
            const Effect *effect = nth_effect(runtime, i);
            if (effect->apply)
                effect->apply(world, effect->data);
            else
                doc_add(runtime->events, NULL, effect->data);
        }
        gather(runtime);
    }
    for (int i = 0; i < jobs_workers(runtime->jobs); i++)
        runtime->workers[i].effects.count = runtime->workers[i].gathered = 0;
}
