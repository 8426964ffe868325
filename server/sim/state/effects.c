#include "sim/state/effects.h"

#include "sim/state/runtime.h"

static void queue(Self *self, EffectApply apply, void *data) {
    Worker *worker = self->worker;
    ASSERT(self->world->runtime->phase < 1 << 4 && worker->effects.count < 1 << 28);
    // One worker has an agent for a whole phase, so its own count orders that agent's entries.
    uint64_t key = (uint64_t)self->agent->id << 32 | (uint64_t)self->world->runtime->phase << 28 |
                   worker->effects.count;
    LIST_PUSH(worker->effects, (Effect){apply, data, key});
}

void self_queue(Self *self, EffectApply apply, const void *data, size_t size) {
    queue(self, apply, arena_copy(&self->worker->arena, data, size));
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
    queue(self, NULL, event);
    return event;
}

void world_add_id(const World *world, Doc *map, const char *key, Handle handle) {
    if (world_id(world, handle))
        doc_add_int(map, key, world_id(world, handle));
}

static void gather(Runtime *runtime) {
    runtime->merging.count = runtime->merge_order.count = 0;
    for (int i = 0; i < jobs_workers(runtime->jobs); i++) {
        Worker *worker = &runtime->workers[i];
        for (size_t j = 0; j < worker->effects.count; j++) {
            LIST_PUSH(runtime->merge_order,
                      (Sorted){worker->effects.items[j].key, runtime->merging.count});
            LIST_PUSH(runtime->merging, worker->effects.items[j]);
        }
        worker->effects.count = 0;
    }
    sort_by_key(runtime->merge_order.items, runtime->merge_order.count);
}

void world_merge(World *world) {
    // Effects can beget effects for ever, as when a thing spawns another as it dies.
    enum { MAX_ROUNDS = 64 };
    Runtime *runtime = world->runtime;
    ASSERT(!runtime->parallel);
    gather(runtime);
    for (int round = 0; round < MAX_ROUNDS && runtime->merging.count; round++) {
        for (size_t i = 0; i < runtime->merging.count; i++) {
            const Effect *effect = &runtime->merging.items[runtime->merge_order.items[i].item];
            if (effect->apply)
                effect->apply(world, effect->data);
            else
                doc_add(runtime->events, NULL, effect->data);
        }
        gather(runtime);
    }
}
