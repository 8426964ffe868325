// Takes in what a world lays over its level, and tells the back end what has changed.
#include "space/backend.h"

#include <xxhash.h>

// The space itself, and then its other sizes.
static Space *nth_size(Space *space, uint32_t index) {
    return index ? space->sizes[index - 1] : space;
}

static bool matters_to_feet(const Obstacle *obstacle) {
    return obstacle->given.stops_feet || obstacle->given.walkable || obstacle->given.marks;
}

static Obstacle prepare(const Level *level, const SpaceObstacle *given) {
    ASSERT(given->id != 0);
    Obstacle obstacle = obstacle_new(given);
    if ((matters_to_feet(&obstacle) || given->muffles) &&
        !level->backend->footprint(level, &obstacle)) {
        obstacle = obstacle_new(given);
        obstacle.given.stops_feet = obstacle.given.walkable = obstacle.has_top = false;
        obstacle.given.marks = 0;
    }
    obstacle.hash = matters_to_feet(&obstacle) ? obstacle_hash(&obstacle) : 0;
    return obstacle;
}

static bool is_same(const SpaceObstacle *a, const SpaceObstacle *b) {
    return a->id == b->id && vec3_distance(a->box.low, b->box.low) == 0 &&
           vec3_distance(a->box.high, b->box.high) == 0 && a->turn_deg == b->turn_deg &&
           a->stops_feet == b->stops_feet && a->stops_sight == b->stops_sight &&
           a->muffles == b->muffles && a->gate == b->gate && a->walkable == b->walkable &&
           a->marks == b->marks && a->patch == b->patch;
}

static void note_change(Space *space, const Obstacle *obstacle) {
    if (obstacle->hash)
        LIST_PUSH(space->changed, *obstacle);
}

// Both lists are walked together, as in a merge. If their ids rise, only those that differ are
// noted. If not, a few more are, which costs time and changes nothing.
static void replace(Space *space, Obstacles *kept, const SpaceObstacle *given, size_t count) {
    Obstacle *fresh = LIST_RESERVE(space->fresh, count + 1);
    const Obstacle *old = kept->all.items;
    size_t next = 0;
    space->changed.count = 0;
    for (size_t i = 0; i < count; i++) {
        for (; next < kept->all.count && old[next].given.id < given[i].id; next++)
            note_change(space, &old[next]);
        bool same = next < kept->all.count && is_same(&old[next].given, &given[i]);
        fresh[i] = same ? old[next] : prepare(space->level, &given[i]);
        if (next < kept->all.count && old[next].given.id == given[i].id &&
            old[next].hash == fresh[i].hash)
            next++;
        else
            note_change(space, &fresh[i]);
    }
    for (; next < kept->all.count; next++)
        note_change(space, &old[next]);
    memcpy(LIST_RESERVE(kept->all, count + 1), fresh, count * sizeof *fresh);
    kept->all.count = count;
    obstacles_index(kept);
}

void space_set_obstacles(Space *space, const SpaceObstacle *obstacles, size_t count) {
    for (uint32_t i = 0; i <= space->level->size_count; i++) {
        Space *sized = nth_size(space, i);
        replace(sized, &sized->obstacles, obstacles, count);
        sized->level->backend->obstacles_changed(sized);
    }
    bool bridges = false;
    for (size_t i = 0; i < space->changed.count; i++)
        bridges |= space->changed.items[i].given.walkable;
    if (bridges)
        space_join_areas(space);
}

void space_set_patches(Space *space, const SpaceObstacle *patches, size_t count) {
    for (uint32_t i = 0; i <= space->level->size_count; i++) {
        Space *sized = nth_size(space, i);
        replace(sized, &sized->patches, patches, count);
        if (sized->changed.count)
            sized->level->backend->patches_changed(sized);
    }
}

static uint64_t hash_links(const SpaceLink *links, size_t count) {
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) {
        const SpaceLink *link = &links[i];
        const float numbers[] = {link->id,     (float)link->type, link->one_way, link->seconds,
                                 link->from.x, link->from.y,      link->from.z,  link->to.x,
                                 link->to.y,   link->to.z};
        ASSERT(link->id > (i ? links[i - 1].id : 0));
        hash = XXH3_64bits_withSeed(numbers, sizeof numbers, hash);
    }
    return hash;
}

void space_set_links(Space *space, const SpaceLink *links, size_t count) {
    uint64_t hash = hash_links(links, count);
    if (space->links_hash == hash)
        return;
    for (uint32_t i = 0; i <= space->level->size_count; i++) {
        Space *sized = nth_size(space, i);
        sized->links_hash = hash;
        sized->links.count = 0;
        for (size_t j = 0; j < count; j++)
            LIST_PUSH(sized->links, links[j]);
        sized->level->backend->links_changed(sized);
    }
    space_join_areas(space);
}

const SpaceLink *space_link(const Space *space, uint16_t id) {
    size_t low = 0, high = space->links.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (space->links.items[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < space->links.count && space->links.items[low].id == id ? &space->links.items[low]
                                                                        : NULL;
}

uint32_t space_feet_hash(const Space *space) {
    return space->obstacles.feet_hash;
}

uint32_t space_ways_hash(const Space *space) {
    return (uint32_t)space->links_hash + space->patches.floor_hash + space->obstacles.floor_hash;
}
