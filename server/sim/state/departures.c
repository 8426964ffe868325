#include "sim/state/departures.h"

#include <string.h>

// Where a handle is, or would go.
static size_t place_of(const World *world, Handle handle) {
    size_t low = 0, high = world->departures.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (world->departures.items[middle].handle < handle)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void drop_oldest(World *world) {
    Departure *all = world->departures.items, *end = all + world->departures.count, *oldest = all;
    for (Departure *each = all; each != end; each++)
        if (each->left_at < oldest->left_at)
            oldest = each;
    memmove(oldest, oldest + 1, (size_t)(end - oldest - 1) * sizeof *oldest);
    world->departures.count--;
}

void departures_add(World *world, uint32_t slot) {
    const Agent *agent = &world->agents[slot];
    // Everyone knows of a fixture without perceiving it, and so of its going.
    if (world->presences[slot].fixture)
        return;
    if (world->departures.count == WORLD_MAX_DEPARTURES)
        drop_oldest(world);
    Handle handle = world->presences[slot].handle;
    size_t at = place_of(world, handle);
    Departure *all = LIST_RESERVE(world->departures, world->departures.count + 1);
    memmove(all + at + 1, all + at, (world->departures.count++ - at) * sizeof *all);
    all[at] = (Departure){
        handle,           agent->id,
        agent->kind,      *agent->name ? names_find(world->defs->names, agent->name) : NAME_NONE,
        world->clock.now, agent->born_at};
}

const Departure *departures_find(const World *world, Handle handle) {
    size_t at = place_of(world, handle);
    return at < world->departures.count && world->departures.items[at].handle == handle
               ? &world->departures.items[at]
               : NULL;
}

Handle departures_named(const World *world, Name name) {
    const Departure *last = NULL;
    for (size_t i = 0; name && i < world->departures.count; i++) {
        const Departure *each = &world->departures.items[i];
        if (each->name == name && (!last || each->left_at >= last->left_at))
            last = each;
    }
    return last ? last->handle : HANDLE_NONE;
}

void departures_drop_kindless(World *world) {
    size_t kept = 0;
    for (size_t i = 0; i < world->departures.count; i++)
        if (world->departures.items[i].kind)
            world->departures.items[kept++] = world->departures.items[i];
    world->departures.count = kept;
}
