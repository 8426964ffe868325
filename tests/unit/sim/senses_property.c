// The indexed senses against a test of every pair, written from the manual in double precision.
#include "sim/perception/memory.h"
#include "sim/perception/sense_types.h"
#include "sim/state/ground.h"
#include "tests/unit/sim/trial.h"

enum { SIDE = 48, AGENTS = 50 };
static const double PI = 3.14159265358979323846, MARGIN = 1e-3;

typedef enum { NO, YES, TOO_CLOSE_TO_CALL } Answer;

static Answer at_most(double value, double limit) {
    return fabs(value - limit) < MARGIN ? TOO_CLOSE_TO_CALL : value < limit ? YES : NO;
}

static Answer in_any_cone(const Sense *sense, const Presence *from, const Presence *to,
                          double distance_m) {
    double bearing_deg =
        atan2((double)to->at.y - from->at.y, (double)to->at.x - from->at.x) * 180 / PI;
    Answer answer = NO;
    for (const Cone *cone = sense->cones; cone != sense->cones + sense->cone_count; cone++) {
        double off_deg = fabs(remainder(bearing_deg - from->facing_deg - cone->offset_deg, 360));
        Answer near = at_most(distance_m, cone->range_m),
               ahead =
                   cone->angle_deg == 360 ? YES : at_most(off_deg / 100, cone->angle_deg / 200.0);
        if (near == YES && ahead == YES)
            return YES;
        if (near != NO && ahead != NO)
            answer = TOO_CLOSE_TO_CALL;
    }
    return answer;
}

static bool is(const Sense *sense, const char *type) {
    return strcmp(sense->type->name, type) == 0;
}

// Through the walls, or else round them.
static Answer by_ear(const World *world, const Presence *from, const Presence *to, double open_m,
                     int walls) {
    Answer straight = at_most(vec3_distance(from->at, to->at), open_m * pow(0.5, walls));
    Self self = world_self((World *)world, handle_slot(from->handle));
    SpaceSound way;
    if (straight == YES || !walls ||
        !space_sound_way(world->space, self_search(&self.beliefs), from->at, to->at,
                         (float)open_m + 1, &way))
        return straight;
    Answer round = at_most(way.length_m, open_m);
    return round == NO ? straight : round;
}

static Answer brute_force(const World *world, const Sense *sense, const Presence *from,
                          const Presence *to) {
    double distance_m = hypot((double)to->at.x - from->at.x, (double)to->at.y - from->at.y);
    Vec3 eye = vec3_raise(from->at, from->top_m), head = vec3_raise(to->at, to->top_m);
    Answer still = at_most(vec2_length(to->velocity), 0.2);
    if (still == TOO_CLOSE_TO_CALL && (is(sense, "hearing") || is(sense, "motion")))
        return still;
    bool moving = still == NO, clear = space_sight(world->space, eye, head, NULL);
    int walls =
        space_barriers(world->space, vec3_raise(from->at, 1.3f), vec3_raise(to->at, 1.3f), 4);
    if (is(sense, "sight"))
        return clear ? in_any_cone(sense, from, to, distance_m) : NO;
    if (is(sense, "hearing"))
        return moving ? by_ear(world, from, to, to->kind->body.noise_m[to->gait] * sense->acuity,
                               walls)
                      : NO;
    if (is(sense, "touch"))
        return clear ? at_most(distance_m, sense->range_m + 0.7) : NO;
    if (is(sense, "motion"))
        return moving ? at_most(distance_m, sense->range_m) : NO;
    return at_most(distance_m, sense->range_m);
}

static Trial *random_trial(Random *random) {
    Bytes rows = {0};
    for (int cell = 0; cell < SIDE * SIDE; cell++)
        bytes_printf(&rows, "%s%c", cell % SIDE ? "" : "\n    ",
                     random_below(random, 12) ? '.' : '#');
    float n[8];
    for (int i = 0; i < 8; i++)
        n[i] = random_unit(random);
    Trial *trial = trial_new(
        "level:\n  rows: |%s\n"
        "kinds:\n  mover:\n    memory: {size: 64}\n"
        "    machines: {m: {states: {a: {repeat: true, execute: [{wander: {gait: run}}, {wait: "
        "0.3}, wander]}}}}\n"
        "    senses:\n"
        "      eyes: {type: sight, cones: [{angle: %f, range: %f}, {angle: %f, range: %f, offset: "
        "%f}, {angle: 360, range: 2}]}\n"
        "      ears: {type: hearing, acuity: %f}\n      skin: {type: touch, range: 0.5}\n"
        "      tracker: {type: motion, range: %f}\n      radar: {type: radar, range: %f}\n"
        "spawn: [{kind: mover, count: %d}]\n",
        bytes_text(&rows), 1 + 358 * n[0], 1 + 40 * n[1], 1 + 120 * n[2], 1 + 20 * n[3], 360 * n[4],
        0.5 + 2 * n[5], 25 * n[6], 25 * n[7], AGENTS);
    bytes_free(&rows);
    return trial;
}

static void compare_one_tick(World *world, int contacts[]) {
    Presence before[AGENTS];
    for (uint32_t slot = 0; slot < AGENTS; slot++)
        before[slot] = world->presences[slot];
    sim_step(world);
    for (uint32_t pair = 0; pair < AGENTS * AGENTS; pair++) {
        const Presence *from = &before[pair / AGENTS], *to = &before[pair % AGENTS];
        Self self = world_self(world, pair / AGENTS);
        const Percept *percept = memory_find(&self.beliefs, to->handle);
        for (uint32_t i = 0; from != to && i < self.kind->sense_count; i++) {
            Answer expected = brute_force(world, &self.kind->senses[i], from, to);
            bool held = percept && percept->contacts >> i & 1;
            if (expected != TOO_CLOSE_TO_CALL && held != (expected == YES))
                ck_abort_msg("sense %u of agent %u %s agent %u", i, from->id,
                             held ? "wrongly has" : "misses", to->id);
            contacts[i] += held;
        }
    }
}

TEST(indexed_senses_equal_brute_force) {
    int contacts[5] = {0};
    for (uint64_t seed = 1; seed <= 12; seed++) {
        Random random = random_stream(seed, 0);
        Trial *trial = random_trial(&random);
        for (int round = 0; round < 4; round++) {
            for (int tick = 0; tick < 11; tick++)
                sim_step(trial->world);
            compare_one_tick(trial->world, contacts);
        }
        trial_free(trial);
    }
    for (int i = 0; i < 5; i++)
        ck_assert_int_gt(contacts[i], 30);
}
