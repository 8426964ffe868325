#include "base/doc_json.h"
#include "base/doc_pack.h"
#include "base/file.h"
#include "base/random.h"
#include "net/stream.h"
#include "proto/poses.h"
#include "tests/unit/unit.h"

#include <string.h>

static Span packed(Arena *arena, const Doc *doc) {
    Bytes bytes = {0};
    if (doc->count)
        doc_pack(doc, &bytes);
    Span span = {arena_copy(arena, bytes.data, bytes.size), bytes.size};
    bytes_free(&bytes);
    return span;
}

static void read_centimetres(const Doc *first, int32_t at_cm[3]) {
    for (int axis = 0; axis < 3; axis++, first = first->next)
        at_cm[axis] = (int32_t)first->number;
}

static uint32_t stamp(const Doc *now, const Doc *before, const char *part, uint32_t serial) {
    return doc_equal(doc_get(now, part), doc_get(before, part)) ? 0 : serial;
}

static SceneAgent read_agent(Arena *arena, const Doc *agent, const Doc *last, uint32_t serial) {
    const Doc *before = NULL;
    DOC_EACH(other, doc_get(last, "agents"))
        before = doc_equal(doc_get(other, "id"), doc_get(agent, "id")) ? other : before;
    SceneAgent row = {.id = (uint32_t)doc_get(agent, "id")->number,
                      .facing_deg = (uint16_t)doc_get(agent, "facing")->number,
                      .status = packed(arena, doc_get(agent, "status")),
                      .decision = packed(arena, doc_get(agent, "decision")),
                      .status_changed = stamp(agent, before, "status", serial),
                      .decision_changed = stamp(agent, before, "decision", serial),
                      .percepts_changed = stamp(agent, before, "percepts", serial),
                      .path_changed = stamp(agent, before, "path_cm", serial)};
    read_centimetres(doc_get(agent, "at_cm")->first, row.at_cm);
    ScenePercept *percepts = ARENA_NEW(arena, ScenePercept, doc_get(agent, "percepts")->count);
    DOC_EACH(item, doc_get(agent, "percepts")) {
        ScenePercept *percept = &percepts[row.percept_count++];
        *percept = (ScenePercept){.id = (uint32_t)item->first->number,
                                  .sense = doc_at(item, 1)->text,
                                  .level = (uint8_t)doc_at(item, 2)->number,
                                  .visible = doc_bool(doc_at(item, 3), false)};
        read_centimetres(doc_at(item, 4), percept->at_cm);
    }
    int32_t(*path)[3] = arena_alloc(arena, sizeof *path * doc_get(agent, "path_cm")->count);
    DOC_EACH(corner, doc_get(agent, "path_cm"))
        read_centimetres(corner->first, path[row.path_count++]);
    row.percepts = percepts;
    row.path_cm = (const int32_t(*)[3])path;
    return row;
}

static Scene read_scene(Arena *arena, const Doc *step, const Doc *last, uint32_t serial) {
    const Doc *mirror = doc_get(step, "mirror");
    SceneAgent *agents = ARENA_NEW(arena, SceneAgent, doc_get(mirror, "agents")->count);
    Scene scene = {.tick = (uint32_t)doc_get(mirror, "tick")->number,
                   .serial = serial,
                   .agents = agents,
                   .events = doc_get(step, "events"),
                   .director = packed(arena, doc_get(mirror, "director")),
                   .director_changed = stamp(mirror, last, "director", serial)};
    DOC_EACH(agent, doc_get(mirror, "agents"))
        agents[scene.count++] = read_agent(arena, agent, last, serial);
    return scene;
}

static void hold(Stream *stream, const Scene *scene, uint32_t client) {
    StreamEvents *events = stream_events_new();
    stream_events_pack(events, scene);
    stream_hold_events(stream, scene, events, client);
    stream_events_free(events);
}

TEST(the_vectors_are_what_the_server_writes) {
    Arena arena = {0};
    Error error;
    Span json;
    ck_assert(file_read(&arena, "proto/vectors/frames.json", 1 << 20, &json, &error));
    const Doc *cases = doc_get(doc_from_json(&arena, json, "frames.json", &error), "cases");
    ck_assert_ptr_nonnull(doc_first(cases));
    DOC_EACH(vector, cases) {
        Stream *stream = stream_new();
        const Doc *last = NULL;
        uint32_t serial = 0;
        DOC_EACH(step, doc_get(vector, "steps")) {
            if (doc_bool(doc_get(step, "full"), false))
                stream_set_filter(stream, (StreamFilter){.topics = TOPIC_ALL});
            Scene scene = read_scene(&arena, step, last, ++serial);
            hold(stream, &scene, 1);
            Bytes frame = {0}, hex = {0};
            stream_write_frame(stream, &scene, &frame);
            bytes_printf(&hex, "9302a56672616d6591");
            for (size_t i = 0; i < frame.size; i++)
                bytes_printf(&hex, "%02x", frame.data[i]);
            ck_assert_str_eq(bytes_text(&hex), doc_get(step, "message")->text);
            bytes_free(&frame);
            bytes_free(&hex);
            last = doc_get(step, "mirror");
        }
        stream_free(stream);
    }
    arena_free(&arena);
}

static const Doc *next_frame(Arena *arena, Stream *stream, const Scene *scene) {
    Bytes bytes = {0};
    Error error;
    stream_write_frame(stream, scene, &bytes);
    const Doc *frame = doc_unpack(arena, bytes_span(&bytes), &error);
    ck_assert_ptr_nonnull(frame);
    bytes_free(&bytes);
    return frame;
}

enum { CROWD = 300 };

// Ids are 100 times the index plus one. Returns how many records there were.
static int apply_poses(const Doc *frame, int32_t mirror[CROWD][3]) {
    const Doc *poses = doc_get(frame, "poses");
    WireReader reader = {poses ? (const uint8_t *)poses->text : NULL, poses ? poses->count : 0};
    int count = 0;
    for (PoseChange change = {0}; reader.size; count++) {
        ck_assert(pose_read(&reader, &change));
        for (int axis = 0; axis < 3; axis++)
            mirror[change.id / 100][axis] += (int32_t)change.move_cm[axis];
    }
    return count;
}

TEST(skipped_frames_lose_nothing_and_a_mover_takes_at_most_eight_bytes) {
    static SceneAgent agents[CROWD];
    static int32_t mirror[CROWD][3];
    Arena arena = {0};
    Random random = 7;
    Stream *stream = stream_new();
    stream_set_filter(stream, (StreamFilter){.topics = TOPIC_POSES});
    for (int i = 0; i < CROWD; i++)
        agents[i] = (SceneAgent){.id = (uint32_t)i * 100 + 1, .at_cm = {i * 5000, -i * 7000, 0}};
    Scene scene = {.agents = agents, .count = CROWD};
    ck_assert_int_eq(apply_poses(next_frame(&arena, stream, &scene), mirror), CROWD);
    for (scene.tick = 1; scene.tick < 400; scene.tick++) {
        scene.serial++;
        for (int i = 0; i < CROWD; i += 2) {
            agents[i].at_cm[0] += (int32_t)random_below(&random, 40);
            agents[i].at_cm[1] -= 1 + (int32_t)random_below(&random, 40);
            agents[i].at_cm[2] += (int32_t)random_below(&random, 3) - 1;
            agents[i].facing_deg = (uint16_t)random_below(&random, 360);
        }
        if (random_below(&random, 20))
            continue;
        const Doc *frame = next_frame(&arena, stream, &scene);
        ck_assert_int_eq(apply_poses(frame, mirror), CROWD / 2);
        ck_assert_uint_le(doc_get(frame, "poses")->count, 8 * CROWD / 2);
        for (int i = 0; i < CROWD; i++)
            ck_assert_mem_eq(mirror[i], agents[i].at_cm, sizeof mirror[i]);
    }
    stream_free(stream);
    arena_free(&arena);
}

TEST(near_keeps_the_events_that_concern_the_circle) {
    static const char json[] =
        "[{\"n\": 1, \"agent\": 1}, {\"n\": 0, \"agent\": 2}, {\"n\": 2},"
        " {\"n\": 3, \"agent\": 2, \"at\": [3, 0]}, {\"n\": 0, \"at\": [9, 0]},"
        " {\"n\": 4, \"at\": [9, 0], \"radius\": 5}, {\"n\": 5, \"agent\": 2, \"client\": 7},"
        " {\"n\": 0, \"agent\": 2, \"client\": 8}, {\"n\": 6, \"agent\": 3},"
        " {\"n\": 0, \"agent\": 4}]";
    SceneAgent agents[] = {{.id = 1}, {.id = 2, .at_cm = {501}}, {.id = 3, .at_cm = {0, 499}}};
    Arena arena = {0};
    Error error;
    Stream *stream = stream_new();
    stream_set_filter(stream, (StreamFilter){TOPIC_EVENTS, true, {0, 0}, 1, 5});
    Scene scene = {.agents = agents, .count = 3};
    ck_assert_ptr_null(doc_get(next_frame(&arena, stream, &scene), "status"));

    scene.count = 2;
    scene.events = doc_from_json(&arena, (Span){(const uint8_t *)json, strlen(json)}, "", &error);
    hold(stream, &scene, 7);
    int expected = 0;
    DOC_EACH(event, doc_get(next_frame(&arena, stream, &scene), "events"))
        ck_assert_int_eq((int)doc_get(event, "n")->number, ++expected);
    ck_assert_int_eq(expected, 6);
    stream_free(stream);
    arena_free(&arena);
}
