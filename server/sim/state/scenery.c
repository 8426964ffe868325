#include "sim/state/scenery.h"

#include "sim/state/runtime.h"

Box world_box(const World *world, uint32_t slot) {
    Vec3 at = world->presences[slot].at, size = world->agents[slot].size;
    return (Box){{at.x - size.x / 2, at.y - size.y / 2, at.z},
                 {at.x + size.x / 2, at.y + size.y / 2, at.z + size.z}};
}

void scenery_update(World *world) {
    if (!world->obstacles_changed)
        return;
    world->obstacles_changed = false;
    Runtime *runtime = world->runtime;
    runtime->obstacles.count = 0;
    AGENT_EACH(slot, world) {
        const Presence *presence = &world->presences[slot];
        const ObstacleDef *def = presence->kind->obstacle;
        if (def && !(presence->tags & (TAG(open) | TAG(dead))))
            LIST_PUSH(runtime->obstacles,
                      (SpaceObstacle){.id = presence->id,
                                      .box = world_box(world, slot),
                                      .stops_feet = def->stops_feet,
                                      .stops_sight = def->stops_sight,
                                      .muffles = def->muffles,
                                      .gate = def->gate,
                                      .turn_deg = box_turn_deg(def->turns, presence->facing_deg),
                                      .walkable = def->walkable});
    }
    space_set_obstacles(world->space, runtime->obstacles.items, runtime->obstacles.count);
}

float scenery_light(const World *world, Vec3 at) {
    return scenery_light_of(world, at, NULL, NULL);
}

float scenery_light_of(const World *world, Vec3 at, SceneryCounts counts, const void *context) {
    float ambient = level_light(world->defs->level, at);
    if (ambient >= 1 || !world->lamps.count)
        return ambient;
    // Summed as integers, so that the order of the index cannot change the result.
    int32_t thousandths = 0;
    Vec3 lit = vec3_raise(at, SPACE_LOW_COVER_M + 0.1f);
    POINTS_EACH(point, &world->lamp_places, at, world->lamp_range_m) {
        const Lamp *lamp = &world->lamps.items[point->item];
        float share = 1 - vec2_length(vec3_toward(at, point->at)) / lamp->range_m;
        if (share > 0 && thousandths < 1000 &&
            (!counts || !lamp->bearer || counts(context, lamp->bearer)) &&
            space_sight(world->space, point->at, lit, NULL))
            thousandths += maths_round(1000 * lamp->level * maths_min(1, 2 * share));
    }
    return maths_min(1, ambient + (float)thousandths / 1000);
}

// A cloud's density, times the share of the line that is in it.
static float smoke_along(const World *world, uint32_t slot, Vec3 from, Vec3 to) {
    const Kind *kind = world->presences[slot].kind;
    Box box = world_box(world, slot);
    float before, after;
    return kind && box_meets(box, from, to, &before) && box_meets(box, to, from, &after)
               ? kind->smoke_density * (1 - before - after)
               : 0;
}

float scenery_clearness(const World *world, Vec3 from, Vec3 to) {
    // In millionths, so that the order of the index cannot change the sum.
    int64_t depth = 0;
    Vec2 half = {fabsf(to.x - from.x) / 2 + world->smoke_radius_m,
                 fabsf(to.y - from.y) / 2 + world->smoke_radius_m};
    PointRuns runs =
        points_around(&world->smokes, vec3_scale(vec3_add(from, to), 0.5f), half, half);
    while (points_next_run(&runs))
        for (const Point *cloud = runs.begin; cloud != runs.end; cloud++)
            depth +=
                (int64_t)maths_clamp(1e6f * smoke_along(world, cloud->item, from, to), 0, 1e12f);
    return depth ? maths_exp(-1e-6f * (float)depth * vec3_distance(from, to)) : 1;
}

// How far along the line a body stands in its way; above 1 if it does not.
static float screens_at(const Presence *body, Vec3 from, Vec3 to) {
    Vec2 line = vec3_toward(from, to), offset = vec3_toward(from, body->at);
    float along = vec2_dot(offset, line) / maths_max(vec2_dot(line, line), 1e-9f);
    float height_m = from.z + (to.z - from.z) * along - body->at.z;
    bool between = along > 0 && along < 1 && height_m >= 0 && height_m <= body->top_m * 1.1f;
    return between && vec2_length(vec2_sub(offset, vec2_scale(line, along))) <
                          body->kind->body.radius_m
               ? along
               : 2;
}

bool scenery_past_bodies(const World *world, Vec3 from, Vec3 to, Handle a, Handle b,
                         SpaceHit *hit) {
    const Presence *nearest = NULL;
    float nearest_along = 1;
    Vec3 middle = vec3_scale(vec3_add(from, to), 0.5f);
    POINTS_EACH(point, &world->screens, middle,
                vec3_distance(from, middle) + world->screen_radius_m) {
        const Presence *body = &world->presences[point->item];
        float along =
            !body->kind || body->handle == a || body->handle == b ? 2 : screens_at(body, from, to);
        if (along < nearest_along ||
            (nearest && along == nearest_along && body->id < nearest->id)) {
            nearest = body;
            nearest_along = along;
        }
    }
    if (nearest && hit)
        *hit = (SpaceHit){nearest->at, "a body", nearest->id};
    return !nearest;
}
