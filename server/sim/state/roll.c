// Open addressing, in a table that is at most half full and whose size is a power of two.
#include "sim/state/roll.h"

#include <string.h>
#include <xxhash.h>

static size_t first_place(const World *world, const char *name) {
    return XXH3_64bits(name, strlen(name)) & (world->roll.count - 1);
}

static size_t next_place(const World *world, size_t place) {
    return (place + 1) & (world->roll.count - 1);
}

// Empty if the entry is unused or has lapsed.
static const char *name_at(const World *world, size_t place) {
    RollEntry entry = world->roll.items[place];
    return entry.id && world->agents[entry.slot].id == entry.id ? world->agents[entry.slot].name
                                                                : "";
}

static void enter(World *world, uint32_t slot) {
    size_t place = first_place(world, world->agents[slot].name);
    while (*name_at(world, place))
        place = next_place(world, place);
    world->roll_used += !world->roll.items[place].id;
    world->roll.items[place] = (RollEntry){world->agents[slot].id, slot};
}

void roll_rebuild(World *world) {
    size_t size = 64;
    while (size < 4 * world->order.count)
        size *= 2;
    memset(LIST_RESERVE(world->roll, size), 0, size * sizeof(RollEntry));
    world->roll.count = size;
    world->roll_used = 0;
    AGENT_EACH(slot, world)
        if (*world->agents[slot].name)
            enter(world, slot);
}

void roll_add(World *world, uint32_t slot) {
    if (!*world->agents[slot].name)
        return;
    if (2 * (size_t)world->roll_used >= world->roll.count)
        roll_rebuild(world);
    else
        enter(world, slot);
}

// Of several with one name it is the newest, since clients mostly name their own.
Handle world_find_named(const World *world, const char *name) {
    if (!*name || !world->roll.count)
        return HANDLE_NONE;
    RollEntry newest = {0};
    for (size_t place = first_place(world, name); world->roll.items[place].id;
         place = next_place(world, place))
        if (world->roll.items[place].id > newest.id && strcmp(name_at(world, place), name) == 0)
            newest = world->roll.items[place];
    return newest.id ? world->presences[newest.slot].handle : HANDLE_NONE;
}
