#include "base/random.h"
#include "session/format/parts.h"
#include "session/format/scene_decoder.h"
#include "session/format/scene_encoder.h"
#include "tests/unit/unit.h"

#include <string.h>

enum { AGENTS = 24, PERCEPTS = 19, TICKS = 300 };

// Scenes that change in every way at random, with numbers up to the ends of their ranges.
typedef struct {
    Random random;
    Scene scene;
    SceneAgent all[AGENTS], present[AGENTS];
    bool absent[AGENTS];
    ScenePercept percepts[AGENTS][PERCEPTS];
    int32_t paths[AGENTS][4][3];
    uint8_t maps[AGENTS][2][4];
} Stage;

static bool chance(Stage *stage, uint32_t one_in) {
    return random_below(&stage->random, one_in) == 0;
}

static int32_t wander(Stage *stage, int32_t from) {
    uint32_t step = chance(stage, 20) ? (uint32_t)random_next(&stage->random)
                                      : random_below(&stage->random, 11) - 5;
    return (int32_t)((uint32_t)from + step);
}

static Span new_map(Stage *stage, uint8_t map[4]) {
    memcpy(map, "\x81\xa1x", 4);
    map[3] = (uint8_t)random_below(&stage->random, 128);
    return (Span){map, 4};
}

static void change_agent(Stage *stage, int i) {
    static const char *const senses[] = {"eyes", "ears", "whiskers"};
    SceneAgent *agent = &stage->all[i];
    uint32_t now = stage->scene.serial;
    agent->id = (uint32_t)i * 170000000u + 1;
    for (int axis = 0; axis < 3; axis++)
        agent->at_cm[axis] = wander(stage, agent->at_cm[axis]);
    if (chance(stage, 3))
        agent->facing_deg = (uint16_t)random_below(&stage->random, 360);
    if (!agent->status.size || chance(stage, 9)) {
        agent->status = new_map(stage, stage->maps[i][0]);
        agent->decision = chance(stage, 3) ? (Span){0} : new_map(stage, stage->maps[i][1]);
        agent->status_changed = agent->decision_changed = now;
    }
    if (!chance(stage, 4))
        return;
    agent->percepts = stage->percepts[i];
    agent->percept_count = (uint16_t)random_below(&stage->random, PERCEPTS + 1);
    for (ScenePercept *percept = stage->percepts[i]; percept < stage->percepts[i] + PERCEPTS;
         percept++) {
        percept->id = (uint32_t)wander(stage, (int32_t)percept->id);
        percept->at_cm[1] = wander(stage, percept->at_cm[1]);
        percept->sense = senses[random_below(&stage->random, 3)];
        percept->level = (uint8_t)random_next(&stage->random);
        percept->visible = chance(stage, 2);
    }
    agent->path_cm = (const int32_t(*)[3])stage->paths[i];
    agent->path_count = (uint16_t)random_below(&stage->random, 5);
    stage->paths[i][1][2] = wander(stage, stage->paths[i][1][2]);
    agent->percepts_changed = agent->path_changed = now;
}

static const Scene *next_scene(Stage *stage) {
    stage->scene = (Scene){stage->scene.tick + 1, stage->scene.serial + 1, stage->present};
    for (int i = 0; i < AGENTS; i++) {
        change_agent(stage, i);
        stage->absent[i] ^= chance(stage, 60);
        if (!stage->absent[i])
            stage->present[stage->scene.count++] = stage->all[i];
    }
    return &stage->scene;
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return !size || memcmp(a, b, size) == 0;
}

static bool same_agent(const SceneAgent *a, const SceneAgent *b) {
    bool same = a->id == b->id && same_bytes(a->at_cm, b->at_cm, sizeof a->at_cm) &&
                a->facing_deg == b->facing_deg && a->status.size == b->status.size &&
                same_bytes(a->status.data, b->status.data, a->status.size) &&
                a->decision.size == b->decision.size &&
                same_bytes(a->decision.data, b->decision.data, a->decision.size) &&
                a->percept_count == b->percept_count && a->path_count == b->path_count &&
                same_bytes(a->path_cm, b->path_cm, a->path_count * sizeof *a->path_cm);
    for (int i = 0; same && i < a->percept_count; i++) {
        const ScenePercept *x = &a->percepts[i], *y = &b->percepts[i];
        same = x->id == y->id && same_bytes(x->at_cm, y->at_cm, sizeof x->at_cm) &&
               strcmp(x->sense, y->sense) == 0 && x->level == y->level && x->visible == y->visible;
    }
    return same;
}

static void expect_frame(SceneDecoder *reader, const Scene *scene, Bytes streams[2]) {
    Reader poses = {bytes_span(&streams[0])}, minds = {bytes_span(&streams[1])};
    ck_assert(scene_decode(reader, scene->tick, &poses, &minds));
    const Scene *read = scene_decoded(reader);
    bool same = read && read->count == scene->count && !poses.rest.size && !minds.rest.size;
    for (uint32_t i = 0; same && i < scene->count; i++)
        same = same_agent(&scene->agents[i], &read->agents[i]);
    ck_assert_msg(same, "tick %u differs", scene->tick);
}

static const Scene *write_frame(Stage *stage, SceneEncoder *writer, bool full, Bytes streams[2]) {
    streams[0].size = streams[1].size = 0;
    scene_encode(writer, next_scene(stage), full, &streams[0], &streams[1]);
    return &stage->scene;
}

TEST(scenes_come_back_as_they_were_from_any_full_frame) {
    static Stage stage = {1};
    SceneEncoder writer = {0};
    SceneDecoder steady = {0}, jumping = {0};
    Bytes streams[2] = {0};
    for (int tick = 0; tick < TICKS; tick++) {
        const Scene *scene = write_frame(&stage, &writer, tick % 50 == 0, streams);
        expect_frame(&steady, scene, streams);
        if (tick % 100 < 20)
            expect_frame(&jumping, scene, streams);
    }
    scene_encoder_free(&writer);
    scene_decoder_free(&steady);
    scene_decoder_free(&jumping);
    bytes_free(&streams[0]);
    bytes_free(&streams[1]);
}

TEST(damaged_frames_are_refused_or_give_sound_scenes) {
    static Stage stage = {2};
    SceneEncoder writer = {0};
    SceneDecoder reader = {0};
    Bytes streams[2] = {0};
    Arena arena = {0};
    int refused = 0, unsound = 0;
    for (uint32_t tick = 0; tick < 10 * TICKS; tick++) {
        write_frame(&stage, &writer, tick % 2 == 0, streams);
        Bytes *victim = &streams[chance(&stage, 2)];
        victim->data[random_below(&stage.random, (uint32_t)victim->size)] =
            (uint8_t)random_next(&stage.random);
        Reader poses = {bytes_span(&streams[0])}, minds = {bytes_span(&streams[1])};
        const Scene *scene =
            scene_decode(&reader, tick, &poses, &minds) ? scene_decoded(&reader) : NULL;
        refused += !scene;
        for (uint32_t i = 0; scene && i < scene->count; i++) {
            const SceneAgent *agent = &scene->agents[i];
            unsound += (i && agent->id <= agent[-1].id) || agent->facing_deg >= 360 ||
                       !doc_is(part_unpack(&arena, agent->status), DOC_MAP);
        }
        arena_reset(&arena);
    }
    ck_assert_int_gt(refused, TICKS);
    ck_assert_int_eq(unsound, 0);
    scene_encoder_free(&writer);
    scene_decoder_free(&reader);
    bytes_free(&streams[0]);
    bytes_free(&streams[1]);
    arena_free(&arena);
}
