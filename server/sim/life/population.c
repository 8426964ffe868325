// The world's own spawns: at the start, and again as they are replenished.
#include "sim/life/population.h"

#include "sim/life/life.h"
#include "sim/state/ground.h"
#include "sim/state/presence.h"
#include "sim/state/runtime.h"
#include "sim/state/scenery.h"

#include <stdio.h>

enum { PLACE_TRIES = 4000, CHOOSY_TRIES = 200, ROOMY_TRIES = 12, CROWD = 128 };
static const float STRIP_M = 7;

static bool is_taken(const World *world, Vec3 at, float radius_m) {
    // Only the latest are looked at, which keeps a huge crowd's birth quick. The rest step apart.
    size_t count = world->order.count, first = count > 64 ? count - 64 : 0;
    for (size_t i = first; i < count; i++) {
        const Presence *other = &world->presences[world->order.items[i]];
        if (vec3_distance(other->at, at) < radius_m + other->kind->body.radius_m)
            return true;
    }
    return false;
}

static bool in_area(const Spawn *spawn, Vec3 at) {
    return box_holds(spawn->area, at) && polygon_holds(spawn->outline, at);
}

// Walks the area's lattice from a random start, for an area with too little floor to hit by chance.
static bool search_area(World *world, const Spawn *spawn, Vec3 *at) {
    Box area = spawn->area, level = level_bounds(world->defs->level);
    Vec2 low = {maths_max(area.low.x, level.low.x), maths_max(area.low.y, level.low.y)};
    Vec2 size = vec2_sub(
        (Vec2){maths_min(area.high.x, level.high.x), maths_min(area.high.y, level.high.y)}, low);
    uint32_t columns = (uint32_t)maths_clamp(ceilf(size.x * 2), 1, 4096),
             rows = (uint32_t)maths_clamp(ceilf(size.y * 2), 1, 4096);
    uint32_t start = random_below(&world->clock.random, columns * rows);
    for (uint32_t i = 0; i < columns * rows; i++) {
        uint32_t cell = (start + i) % (columns * rows), row = cell / columns;
        Vec3 wanted = {low.x + size.x * ((float)(cell % columns) + 0.5f) / (float)columns,
                       low.y + size.y * ((float)row + 0.5f) / (float)rows, at->z};
        if (space_floor(world->space, wanted, false, &wanted) && in_area(spawn, wanted)) {
            *at = wanted;
            return true;
        }
    }
    return false;
}

static bool find_place(World *world, const Spawn *spawn, Vec3 *at) {
    const BodyDef *body = &spawn->birth.kind->body;
    float radius_m = body->radius_m;
    const Space *space = space_for_size(world->space, radius_m, body->height_m);
    for (int tries = 0, crowded = 0; tries < PLACE_TRIES; tries++) {
        *at = world_random_in(world->defs, &world->clock.random, spawn->area);
        Vec3 floor, clear;
        if (!space_floor(world->space, *at, false, &floor) || !in_area(spawn, floor))
            continue;
        // "Anywhere" does not mean a roof or a sealed pocket. Nor does an area with no heights,
        // unless that is all the floor that it seems to have.
        const Level *level = world->defs->level;
        bool choosy = tries < CHOOSY_TRIES;
        if ((spawn->area.high.x >= 1e7f ||
             (choosy && level_has_storeys(level) && spawn->area.high.z >= 1e7f)) &&
            level_island(level, floor) != level_main_island(level))
            continue;
        bool fits =
            space_nearest(space, floor, radius_m, radius_m * 2, &clear) && in_area(spawn, clear);
        if (choosy && ((!fits && space != world->space) ||
                       space_forbids(space, fits ? clear : floor,
                                     body_prices(body, spawn->birth.kind->layout.defaults))))
            continue;
        *at = fits ? clear : floor;
        if (!is_taken(world, *at, radius_m) || ++crowded > ROOMY_TRIES)
            return true;
    }
    return search_area(world, spawn, at);
}

// A lone agent has its entry's name, and several are numbered. A corpse gives its name up.
static const char *free_name(World *world, const Spawn *spawn, int number,
                             char name[AGENT_NAME_BYTES]) {
    for (int i = number ? number : 1; spawn->birth.name && i <= spawn->count; i++) {
        snprintf(name, AGENT_NAME_BYTES, spawn->count > 1 ? "%.55s_%d" : "%s", spawn->birth.name,
                 i);
        Handle holder = number ? HANDLE_NONE : world_find_named(world, name);
        if (holder && !(world->agents[handle_slot(holder)].tags & TAG(dead)))
            continue;
        if (holder) {
            world->agents[handle_slot(holder)].name[0] = 0;
            world->runtime->state_changes++;
        }
        return name;
    }
    return NULL;
}

// `number` counts from 1 at the start, and is 0 for a replacement.
static bool give_birth(World *world, size_t index, int number, const Vec3 *place, Error *error) {
    const Spawn *spawn = &world->defs->spawns.items[index];
    Birth birth = spawn->birth;
    char name[AGENT_NAME_BYTES];
    if (place)
        birth.at = *place;
    else if (spawn->in_area && !find_place(world, spawn, &birth.at))
        return error_at(error, spawn->where, "this area has no floor to stand on");
    Vec3 floor;
    if (birth.kind->body.type == BODY_CREATURE && number &&
        !space_floor(world->space, birth.at, false, &floor))
        return error_at(error, spawn->where, "[%g, %g] is inside a closed door or another obstacle",
                        birth.at.x, birth.at.y);
    const ObstacleDef *obstacle = birth.kind->obstacle;
    if (spawn->in_area && !spawn->faces && (!obstacle || obstacle->turns))
        birth.facing_deg = random_between(&world->clock.random, 0, 360);
    birth.name = free_name(world, spawn, number, name);
    Handle agent = world_spawn(world, &birth, 0, HANDLE_NONE);
    if (!agent)
        return error_at(error, spawn->where, "a world may hold at most %d agents",
                        WORLD_MAX_AGENTS);
    world->agents[handle_slot(agent)].origin = (uint16_t)(index + 1);
    return true;
}

// A crowd is born strip by strip, so that neighbours on the ground begin as neighbours in memory.
static bool give_births(World *world, size_t index, Error *error) {
    const Spawn *spawn = &world->defs->spawns.items[index];
    Arena scratch = {0};
    size_t wanted = spawn->in_area && spawn->count >= CROWD ? (size_t)spawn->count : 0, placed = 0;
    Vec3 *places = ARENA_NEW(&scratch, Vec3, wanted);
    Sorted *order = ARENA_NEW(&scratch, Sorted, wanted);
    Vec3 corner = level_bounds(world->defs->level).low;
    for (; placed < wanted && find_place(world, spawn, &places[placed]); placed++) {
        Vec2 offset = vec3_toward(corner, places[placed]);
        uint64_t strip = (uint16_t)maths_floor(offset.y / STRIP_M),
                 along = (uint16_t)maths_floor(offset.x);
        order[placed] = (Sorted){strip << 48 | along << 32 | placed, placed};
    }
    sort_by_key(order, placed);
    bool born = true;
    for (size_t i = 0; born && i < (size_t)spawn->count; i++) {
        const Vec3 *place = i < placed ? &places[order[i].item] : NULL;
        if (place && is_taken(world, *place, spawn->birth.kind->body.radius_m))
            place = NULL;
        born = give_birth(world, index, (int)i + 1, place, error);
    }
    arena_free(&scratch);
    return born;
}

bool world_populate(World *world, Error *error) {
    // Ids follow the file's order, so obstacles that come later are laid out in advance.
    Runtime *runtime = world->runtime;
    runtime->obstacles.count = 0;
    for (size_t i = 0; i < world->defs->spawns.count; i++) {
        const Spawn *spawn = &world->defs->spawns.items[i];
        const Birth *birth = &spawn->birth;
        const ObstacleDef *def = birth->kind->obstacle;
        if (!def || !def->stops_feet || spawn->in_area || !spawn->count ||
            (birth->tags | birth->kind->tags) & (TAG(open) | TAG(dead)))
            continue;
        Vec3 size = birth->size.x > 0 ? birth->size : birth->kind->body.size;
        Vec2 half = {size.x / 2, size.y / 2};
        Box box = {vec3_shift(birth->at, vec2_scale(half, -1)),
                   vec3_raise(vec3_shift(birth->at, half),
                              size.z > 0 ? size.z : birth->kind->body.size.z)};
        LIST_PUSH(runtime->obstacles,
                  (SpaceObstacle){.id = (uint32_t)i + 1,
                                  .box = box,
                                  .stops_feet = true,
                                  .turn_deg = box_turn_deg(def->turns, birth->facing_deg),
                                  .walkable = def->walkable});
    }
    space_set_obstacles(world->space, runtime->obstacles.items, runtime->obstacles.count);
    world->defs->lay_ways(world);
    for (size_t i = 0; i < world->defs->spawns.count; i++)
        if (!give_births(world, i, error))
            return false;
    world->obstacles_changed = true;
    world_publish(world);
    return true;
}

bool population_add(World *world, size_t entry) {
    return give_birth(world, entry, 0, NULL, NULL);
}

bool population_place(World *world, size_t entry, Vec3 *at) {
    const Spawn *spawn = &world->defs->spawns.items[entry];
    *at = spawn->birth.at;
    return !spawn->in_area || find_place(world, spawn, at);
}

static void replenish(World *world, size_t index) {
    const Spawn *spawn = &world->defs->spawns.items[index];
    Tick *due_at = ROW_AT(Tick, world->row, spawn->offset);
    // Counting is left to each whole second, unless a birth is due.
    if (*due_at ? world->clock.now < *due_at : world->clock.now % world->defs->rate != 0)
        return;
    int32_t living = 0;
    for (uint32_t slot = 0; slot < world->slots; slot++)
        living +=
            world->agents[slot].origin == index + 1 && !(world->agents[slot].tags & TAG(dead));
    if (*due_at && living < spawn->count)
        living += give_birth(world, index, 0, NULL, NULL);
    *due_at = living < spawn->count ? world_after(world, spawn->replenish_s) : 0;
}

static void expire(World *world) {
    world->expiry_from = INT32_MAX;
    for (size_t i = 0; i < world->order.count;) {
        uint32_t slot = world->order.items[i];
        Tick expires_at = world->agents[slot].expires_at;
        if (expires_at && expires_at <= world->clock.now) {
            world_remove(world, world->presences[slot].handle, "expired");
            continue;
        }
        if (expires_at && expires_at < world->expiry_from)
            world->expiry_from = expires_at;
        i++;
    }
}

void world_renew(World *world) {
    if (world->clock.now >= world->expiry_from)
        expire(world);
    for (size_t i = 0; i < world->defs->spawns.count; i++)
        if (world->defs->spawns.items[i].replenish_s > 0)
            replenish(world, i);
}
