// What the director sees of each player: how much a stalker is felt, and whether they stay put.
#include "features/director/director.h"
#include "features/tracker/tracker.h"
#include "sim/perception/memory.h"
#include "sim/state/effects.h"
#include "sim/state/ground.h"
#include "sim/state/scenery.h"

static const float VIEW_M = 25, VIEW_COS = 0.5f; // a player's view: 120 degrees
static const float STILL_M = 4;                  // to go farther than this is to move on
static const float ENCOUNTER_GAP_S = 8;

void director_find_players(const World *world, Players *players) {
    players->count = 0;
    AGENT_EACH(slot, world)
        if (players->count < DIRECTOR_MAX_PLAYERS && director_player(world, slot) &&
            !(world->agents[slot].tags & TAG(dead)))
            players->slots[players->count++] = slot;
}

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

// By its steps, or by any noise of its that the player's own ears have just caught.
static bool is_heard(World *world, const Presence *stalker, const Presence *player) {
    Self listener = world_self(world, handle_slot(player->handle));
    const Attention *attention = memory_attention(&listener.beliefs);
    if (attention && attention->noise_by == stalker->handle &&
        world_age_s(world, attention->noise_at) < 2)
        return true;
    float distance_m = vec3_distance(stalker->at, player->at);
    if (distance_m > stalker->noise_m)
        return false;
    int walls = space_barriers(world->space, vec3_raise(stalker->at, 1.5f),
                               vec3_raise(player->at, 1.5f), 3);
    SpaceSound way;
    return distance_m * (float)(1 + walls) <= stalker->noise_m ||
           space_sound_way(world->space, self_search(&listener.beliefs), player->at, stalker->at,
                           stalker->noise_m, &way);
}

void director_watch_stalker(World *world, uint32_t slot, const Players *players, uint8_t *cues) {
    const Presence *stalker = &world->presences[slot];
    bool out = !(stalker->tags & TAG(away));
    for (uint32_t i = 0; i < players->count; i++) {
        const Presence *player = &world->presences[players->slots[i]];
        cues[i] |= (out && is_near(world, stalker, player)) << CUE_NEAR;
        cues[i] |= is_heard(world, stalker, player) << CUE_HEARD;
        cues[i] |= (out && is_seen(world, stalker, player)) << CUE_SEEN;
        cues[i] |= tracker_shows(world, player, stalker) << CUE_TRACKED;
    }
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
