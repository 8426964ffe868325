#include "sim/state/presence.h"

#include "sim/state/runtime.h"
#include "sim/state/scenery.h"

enum { SLOTS_EACH_JOB = 1024, FETCH_AHEAD = 24 };
static const float EYE_SHARE = 0.9f, STILL_MPS = 0.2f;
static const float CELL_M = 7, FOCUS_CELL_M = 64;

static void show(const World *world, uint32_t slot, Presence *presence) {
    const Agent *agent = &world->agents[slot];
    const Pose *pose = &world->poses[slot];
    const Kind *kind = &world->defs->kinds[agent->kind - 1];
    Tags tags = agent->tags;
    float height_m = agent->size.z;
    if (kind->body.type != BODY_CREATURE && (tags ^ agent->first_tags) & (TAG(open) | TAG(off)))
        tags |= TAG(changed);
    if (kind->body.type == BODY_CREATURE && tags & (TAG(crouching) | TAG(dead)))
        height_m = maths_min(height_m, tags & TAG(dead) ? 0.3f : kind->body.crouch_m);
    bool moving = vec2_dot(pose->velocity, pose->velocity) > STILL_MPS * STILL_MPS;
    *presence = (Presence){
        .handle = (Handle)agent->generation << HANDLE_SLOT_BITS | slot,
        .id = agent->id,
        .kind = kind,
        .tags = tags,
        .at = pose->at,
        .velocity = pose->velocity,
        .facing_deg = pose->facing_deg,
        .health = agent->health,
        .top_m = height_m * EYE_SHARE,
        .noise_m = moving ? kind->body.noise_m[agent->gait] : 0,
        .visibility = agent->visibility,
        .user = agent->user,
        .changer = agent->changer,
        .gait = agent->gait,
        .fixture = kind->body.type == BODY_FIXTURE,
        .faction = kind->faction,
    };
}

// Returns whether it has moved, come, gone or changed its tags.
static inline bool refresh(World *world, uint32_t slot) {
    Presence *presence = &world->presences[slot];
    Handle handle = presence->handle;
    Tags tags = presence->tags;
    Vec3 at = presence->at;
    float facing_deg = presence->facing_deg;
    if (world->agents[slot].id)
        show(world, slot, presence);
    else
        *presence = (Presence){0};
    return (presence->handle != handle) | (presence->tags != tags) | (presence->at.x != at.x) |
           (presence->at.y != at.y) | (presence->at.z != at.z) |
           (presence->facing_deg != facing_deg && presence->kind && presence->kind->obstacle);
}

static inline bool is_obstacle(const Kind *before, const Presence *presence) {
    const Kind *kind = presence->kind ? presence->kind : before;
    return kind && kind->obstacle;
}

static inline bool is_thing(const Kind *kind) {
    return kind && kind->body.type != BODY_CREATURE;
}

static void set_filter(const World *world, const Points *points, PointFilter *filter,
                       size_t index) {
    const Presence *presence = &world->presences[points->sorted.items[index].item];
    point_filter_set(filter, index, presence->at, presence->noise_m,
                     senses_groups(presence->kind->index, presence->tags));
}

// For one that has not moved, which spares sorting them all again.
static bool refilter_creature(World *world, uint32_t slot) {
    if (world->creatures_stale)
        return false;
    POINTS_EACH(point, &world->creatures, world->presences[slot].at, 0) {
        if (point->item != slot)
            continue;
        set_filter(world, &world->creatures, &world->creature_filter,
                   (size_t)(point - world->creatures.sorted.items));
        return true;
    }
    return false;
}

void world_refresh(World *world, uint32_t slot) {
    ASSERT(!world->runtime->parallel);
    const Presence *presence = &world->presences[slot];
    const Kind *kind = presence->kind;
    float noise_m = presence->noise_m;
    Handle handle = presence->handle;
    Vec3 at = presence->at;
    bool changed = refresh(world, slot);
    world->obstacles_changed |= changed && is_obstacle(kind, presence);
    if (!changed && presence->noise_m == noise_m)
        return;
    bool moved = presence->handle != handle || presence->at.x != at.x || presence->at.y != at.y ||
                 presence->at.z != at.z;
    // Whatever it was coasting towards no longer holds.
    if (moved)
        world->paces[slot].rests = 0;
    kind = presence->kind ? presence->kind : kind;
    if (kind->body.type == BODY_CREATURE)
        world->creatures_stale |= moved || !refilter_creature(world, slot);
    else
        world->things_stale = true;
    if (presence->fixture)
        point_sets_get(&world->fixtures, kind->index)->marks |= presence->tags;
    world->step_noise_m = maths_max(world->step_noise_m, presence->noise_m);
    // A battle changes many creatures' tags in one tick, and each must not cost a whole index.
    world->index_stale |= world->creatures_stale || world->things_stale || kind->lamp ||
                          kind->smoke_density > 0 || kind->body.opaque;
}

__attribute__((unused)) static bool is_current(const World *world, uint32_t slot) {
    Presence now = {0};
    const Presence *shown = &world->presences[slot];
    if (world->agents[slot].id)
        show(world, slot, &now);
    return now.handle == shown->handle && now.tags == shown->tags && now.health == shown->health &&
           now.noise_m == shown->noise_m && now.user == shown->user &&
           now.facing_deg == shown->facing_deg && now.visibility == shown->visibility &&
           vec3_distance(now.at, shown->at) == 0;
}

static void refresh_slots(void *context, uint32_t first, uint32_t end, int worker) {
    World *world = context;
    bool obstacles_changed = false, things_changed = false;
    for (uint32_t slot = first; slot < end; slot++) {
        if (slot + FETCH_AHEAD < end && world->touched[slot + FETCH_AHEAD])
            fetch_bytes(&world->agents[slot + FETCH_AHEAD], offsetof(Agent, claim));
        if (!world->touched[slot]) {
            ASSERT(is_current(world, slot));
            continue;
        }
        world->touched[slot] = false;
        const Kind *kind = world->presences[slot].kind;
        float noise_m = world->presences[slot].noise_m;
        bool changed = refresh(world, slot);
        const Presence *presence = &world->presences[slot];
        obstacles_changed |= is_obstacle(kind, presence) && changed;
        things_changed |= (is_thing(kind) || is_thing(presence->kind)) &&
                          (changed || presence->noise_m != noise_m);
    }
    world->runtime->workers[worker].obstacles_changed |= obstacles_changed;
    world->runtime->workers[worker].things_changed |= things_changed;
}

static void index_lamp(World *world, uint32_t slot) {
    const Presence *presence = &world->presences[slot];
    const LampDef *def = presence->kind->lamp;
    if (presence->tags & (TAG(off) | TAG(dead) | TAG(hidden)) ||
        (presence->tags & def->needs) != def->needs)
        return;
    Lamp lamp = {maths_clamp(*ROW_AT(float, world->rows[slot], def->range_m), 0.01f, 1000),
                 maths_clamp(*ROW_AT(float, world->rows[slot], def->level), 0, 100),
                 presence->fixture ? HANDLE_NONE : presence->handle};
    points_add(&world->lamp_places, vec3_raise(presence->at, presence->top_m),
               (uint32_t)world->lamps.count);
    LIST_PUSH(world->lamps, lamp);
    world->lamp_range_m = maths_max(world->lamp_range_m, lamp.range_m);
}

static void index_agent(World *world, uint32_t slot) {
    const Presence *presence = &world->presences[slot];
    const Kind *kind = presence->kind;
    if (kind->body.type == BODY_CREATURE && world->creatures_stale)
        points_add(&world->creatures, presence->at, slot);
    else if (is_thing(kind) && world->things_stale)
        points_add(&world->things, presence->at, slot);
    world->step_noise_m = maths_max(world->step_noise_m, presence->noise_m);
    if (kind->focal)
        points_add(&world->foci, presence->at, slot);
    if (kind->lamp)
        index_lamp(world, slot);
    if (kind->smoke_density > 0 && !(presence->tags & (TAG(off) | TAG(dead)))) {
        Vec3 size = world->agents[slot].size;
        points_add(&world->smokes, presence->at, slot);
        world->smoke_radius_m = maths_max(world->smoke_radius_m, maths_max(size.x, size.y) / 2);
    }
    if (kind->body.opaque && !(presence->tags & (TAG(dead) | TAG(hidden) | TAG(away)))) {
        points_add(&world->screens, presence->at, slot);
        world->screen_radius_m = maths_max(world->screen_radius_m, kind->body.radius_m);
    }
}

static void filter_creatures(void *context, uint32_t first, uint32_t end, int worker) {
    (void)worker;
    World *world = context;
    for (uint32_t i = first; i < end; i++)
        set_filter(world, &world->creatures, &world->creature_filter, i);
}

static void index_things(World *world) {
    world->things_stale = false;
    points_sort(&world->things, CELL_M);
    point_filter_resize(&world->thing_filter, world->things.sorted.count);
    point_sets_clear(&world->fixtures);
    for (size_t i = 0; i < world->things.sorted.count; i++) {
        set_filter(world, &world->things, &world->thing_filter, i);
        uint32_t slot = world->things.added.items[i].item;
        const Presence *thing = &world->presences[slot];
        if (thing->fixture)
            point_sets_add(&world->fixtures, thing->kind->index, thing->tags, thing->at, slot);
    }
    point_sets_sort(&world->fixtures, CELL_M);
}

static void index_creatures(World *world) {
    world->creatures_stale = false;
    points_sort(&world->creatures, CELL_M);
    uint32_t count = (uint32_t)world->creatures.sorted.count;
    point_filter_resize(&world->creature_filter, count);
    jobs_for(world->runtime->jobs, count, 4 * SLOTS_EACH_JOB, filter_creatures, world);
    point_sets_clear(&world->throngs);
    for (uint32_t i = 0; world->creatures.packed && i < count; i++) {
        const Point *point = &world->creatures.sorted.items[i];
        point_sets_add(&world->throngs, world->creature_filter.groups.items[i], 0, point->at,
                       point->item);
    }
    point_sets_sort(&world->throngs, CELL_M);
}

void world_index(World *world) {
    if (!world->index_stale)
        return;
    ASSERT(!world->runtime->parallel);
    world->index_stale = false;
    Points *indices[] = {&world->screens, &world->lamp_places, &world->smokes, &world->foci};
    for (size_t i = 0; i < COUNT_OF(indices); i++)
        points_clear(indices[i]);
    points_clear(&world->creatures);
    points_clear(&world->things);
    world->lamps.count = 0;
    world->lamp_range_m = world->screen_radius_m = world->smoke_radius_m = world->step_noise_m = 0;
    AGENT_EACH(slot, world)
        index_agent(world, slot);
    for (size_t i = 0; i < COUNT_OF(indices); i++)
        points_sort(indices[i], indices[i] == &world->foci ? FOCUS_CELL_M : CELL_M);
    if (world->things_stale)
        index_things(world);
    if (world->creatures_stale)
        index_creatures(world);
}

void world_publish(World *world) {
    Runtime *runtime = world->runtime;
    jobs_for(runtime->jobs, world->slots, SLOTS_EACH_JOB, refresh_slots, world);
    for (int i = 0; i < jobs_workers(runtime->jobs); i++) {
        world->obstacles_changed |= runtime->workers[i].obstacles_changed;
        world->things_stale |= runtime->workers[i].things_changed;
        runtime->workers[i].obstacles_changed = runtime->workers[i].things_changed = false;
    }
    scenery_update(world);
    world->defs->lay_ways(world);
    world->index_stale = world->creatures_stale = true; // a lamp's parameters may have changed
    world_index(world);
}
