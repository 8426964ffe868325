// What the director sees of each player: how much a stalker is felt, and whether they stay put.
#include "features/director/director.h"
#include "features/tracker/tracker.h"
#include "sim/perception/memory.h"
#include "sim/state/effects.h"
#include "sim/state/ground.h"
#include "sim/state/presence.h"
#include "sim/state/scenery.h"

static const float VIEW_M = 25, VIEW_COS = 0.5f; // a player's view: 120 degrees
static const float STILL_M = 4;                  // to go farther than this is to move on
static const float ENCOUNTER_GAP_S = 8;

static bool is_near(World *world, const Presence *stalker, const Presence *player) {
    float near_m = director_pacing(world)->near_m;
    if (vec3_distance(stalker->at, player->at) > near_m)
        return false;
    SpaceRoute route = {stalker->at,     player->at,        0.1f,
                        SPACE_GATE_DOOR, .max_steps = 4000, .agility = stalker->kind->body.agility};
    const Walker *walker = &world->walkers[handle_slot(stalker->handle)];
    route.from = walker->link_type ? walker->link_to : route.from;
    SpacePath path;
    if (!world->searches[0])
        world->searches[0] = space_search_new(world->space);
    space_path(world->space, world->searches[0], &route, &path);
    bool arrives = path.status == SPACE_PATH_FOUND || (path.status == SPACE_PATH_PARTIAL &&
                                                       vec3_distance(path.end, player->at) < 0.6f);
    return arrives && path.length_m <= near_m;
}

static bool is_seen(const World *world, const Presence *stalker, const Presence *player) {
    Vec3 eyes = vec3_raise(player->at, player->top_m);
    Vec3 head = vec3_raise(stalker->at, stalker->top_m);
    Vec2 way = vec2_unit(vec3_toward(player->at, stalker->at));
    return vec3_distance(eyes, head) <= VIEW_M &&
           vec2_dot(way, vec2_heading(player->facing_deg)) >= VIEW_COS &&
           scenery_sight(world, eyes, head, player->handle, stalker->handle, NULL) &&
           scenery_clearness(world, eyes, head) > 0.2f;
}

// Whether the player's own ears have just caught any noise of a stalker's.
static bool has_heard_stalker(const Self *listener) {
    const World *world = listener->world;
    const Attention *attention = memory_attention(&listener->beliefs);
    return attention && world_age_s(world, attention->noise_at) < 2 &&
           world_presence(world, attention->noise_by) &&
           director_is_stalker(world, handle_slot(attention->noise_by));
}

static bool hears_steps(const Self *listener, const Presence *stalker, const Presence *player) {
    const World *world = listener->world;
    float distance_m = vec3_distance(stalker->at, player->at);
    if (distance_m > stalker->noise_m)
        return false;
    int walls = space_barriers(world->space, vec3_raise(stalker->at, 1.5f),
                               vec3_raise(player->at, 1.5f), 3);
    SpaceSound way;
    return distance_m * (float)(1 + walls) <= stalker->noise_m ||
           space_sound_way(world->space, self_search(&listener->beliefs), player->at, stalker->at,
                           stalker->noise_m, &way);
}

static uint8_t add_cues(uint8_t cues, const Self *listener, const Presence *stalker) {
    World *world = listener->world;
    const Presence *player = &world->presences[listener->slot];
    bool out = !(stalker->tags & TAG(away));
    cues |= (!(cues & 1 << CUE_NEAR) && out && is_near(world, stalker, player)) << CUE_NEAR;
    cues |= (!(cues & 1 << CUE_HEARD) && hears_steps(listener, stalker, player)) << CUE_HEARD;
    cues |= (!(cues & 1 << CUE_SEEN) && out && is_seen(world, stalker, player)) << CUE_SEEN;
    return cues | tracker_shows(world, player, stalker) << CUE_TRACKED;
}

uint8_t director_cues(World *world, uint32_t slot) {
    world_index(world);
    Self listener = world_self(world, slot);
    const TrackerDef *tracker = listener.kind->features[FEATURE_tracker];
    float reach_m = maths_max(maths_max(VIEW_M, director_pacing(world)->near_m),
                              maths_max(world->step_noise_m, tracker ? tracker->range_m : 0));
    uint8_t cues = (uint8_t)(has_heard_stalker(&listener) << CUE_HEARD);
    const Points *indices[] = {&world->creatures, &world->things};
    for (size_t i = 0; i < COUNT_OF(indices); i++) {
        POINTS_EACH(point, indices[i], world->presences[slot].at, reach_m) {
            if (director_is_stalker(world, point->item))
                cues = add_cues(cues, &listener, &world->presences[point->item]);
        }
    }
    return cues;
}

static void follow_encounter(World *world, uint32_t slot, WatchedPlayer *watched) {
    bool pressed = watched->cues & (1 << CUE_NEAR | 1 << CUE_SEEN);
    if (pressed)
        watched->pressed_at = world->clock.now;
    if (pressed == watched->encounter ||
        (!pressed && world_age_s(world, watched->pressed_at) < ENCOUNTER_GAP_S))
        return;
    watched->encounter = pressed;
    Doc *event = world_emit(world, "encounter", world->presences[slot].handle);
    doc_add_text(event, "phase", pressed ? "begin" : "end");
}

void director_update_player(World *world, uint32_t slot, uint8_t cues, float elapsed_s) {
    WatchedPlayer *watched = director_player(world, slot);
    const Pacing *pacing = director_pacing(world);
    float rate = cues ? 0 : -pacing->drain;
    for (int cue = 0; cue < CUE_COUNT; cue++)
        rate += cues & 1 << cue ? pacing->rates[cue] : 0;
    watched->meter = maths_clamp(watched->meter + rate * elapsed_s, 0, 1);
    watched->cues = cues;
    follow_encounter(world, slot, watched);
    director_update_stress(world, slot, elapsed_s);
    Vec3 at = world->presences[slot].at;
    if (!watched->still_since || vec3_distance(at, watched->anchor) > STILL_M) {
        watched->anchor = at;
        watched->still_since = world->clock.now;
        watched->passes = 0;
    }
}

Briefing director_briefing(const World *world, uint32_t slot) {
    const WatchedPlayer *watched = director_player(world, slot);
    bool still = watched->still_since &&
                 world_age_s(world, watched->still_since) >= director_pacing(world)->still_s;
    int32_t rings = director_def(world)->zone_rings - watched->passes;
    Tick calm_since = watched->pressed_at ? watched->pressed_at : world->agents[slot].born_at;
    return (Briefing){
        .area = level_area_at(world->defs->level, world->presences[slot].at),
        .meter = watched->meter,
        .stress = watched->stress,
        .newcomer = !watched->pressed_at,
        .calm_s = world_age_s(world, calm_since ? calm_since : 1),
        .zone_rings = !still      ? -1
                      : rings > 0 ? rings
                                  : 0,
    };
}
