#include "api/stream.h"
#include "api/overview.h"
#include "base/doc_json.h"
#include "base/doc_pack.h"
#include "base/random.h"
#include "platform/file.h"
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

TEST(the_vectors_are_what_the_server_writes) {
    Arena arena = {0};
    Error error;
    Span json;
    ck_assert(file_read(&arena, "proto/vectors/frames.json", 1 << 20, &json, &error));
    const Doc *cases = doc_get(doc_from_json(&arena, json, "frames.json", &error), "cases");
    ck_assert_ptr_nonnull(doc_first(cases));
    DOC_EACH(vector, cases) {
        StreamHub *hub = stream_hub_new();
        Stream *stream = stream_new(hub);
        const Doc *last = NULL;
        uint32_t serial = 0;
        DOC_EACH(step, doc_get(vector, "steps")) {
            if (doc_bool(doc_get(step, "full"), false))
                stream_set_filter(stream, (StreamFilter){.topics = TOPIC_ALL});
            Scene scene = read_scene(&arena, step, last, ++serial);
            stream_hold_events(stream, &scene, 1);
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
        stream_hub_free(hub);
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
    StreamHub *hub = stream_hub_new();
    Stream *stream = stream_new(hub);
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
    stream_hub_free(hub);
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
    StreamHub *hub = stream_hub_new();
    Stream *stream = stream_new(hub);
    stream_set_filter(stream, (StreamFilter){TOPIC_EVENTS, true, {0, 0}, 1, 5});
    Scene scene = {.agents = agents, .count = 3};
    ck_assert_ptr_null(doc_get(next_frame(&arena, stream, &scene), "status"));

    scene.count = 2;
    scene.serial++;
    scene.events = doc_from_json(&arena, (Span){(const uint8_t *)json, strlen(json)}, "", &error);
    stream_hold_events(stream, &scene, 7);
    int expected = 0;
    DOC_EACH(event, doc_get(next_frame(&arena, stream, &scene), "events"))
        ck_assert_int_eq((int)doc_get(event, "n")->number, ++expected);
    ck_assert_int_eq(expected, 6);
    stream_free(stream);
    stream_hub_free(hub);
    arena_free(&arena);
}

TEST(the_circle_holds_exactly_those_that_a_scan_finds) {
    static SceneAgent agents[CROWD];
    Random random = 3;
    Overview *overview = overview_new();
    for (uint32_t round = 1; round <= 200; round++) {
        Scene scene = {.serial = round, .agents = agents, .count = random_below(&random, CROWD)};
        uint32_t span_cm = 1u << (4 + random_below(&random, 20));
        for (uint32_t i = 0, id = 0; i < scene.count; i++) {
            agents[i].id = id += 1 + random_below(&random, round % 3 * 4);
            agents[i].at_cm[0] = (int32_t)random_below(&random, span_cm) - 500;
            agents[i].at_cm[1] = (int32_t)random_below(&random, span_cm);
        }
        overview_show(overview, &scene);
        Vec2 centre = round % 20 ? overview_place(&agents[0]) : (Vec2){INFINITY, INFINITY};
        float radius_m = (float)(random_below(&random, 4) * span_cm) / 500;
        size_t count, found = 0;
        const uint32_t *near = overview_near(overview, centre, radius_m, &count);
        for (uint32_t i = 0; i < scene.count; i++) {
            ck_assert_ptr_eq(overview_find(overview, agents[i].id), &agents[i]);
            if (overview_is_within(overview_place(&agents[i]), centre, radius_m))
                ck_assert(found < count && near[found++] == i);
        }
        ck_assert_uint_eq(found, count);
        ck_assert_ptr_null(overview_find(overview, 5000));
    }
    overview_free(overview);
}

static void stir(Scene *scene, SceneAgent *agents, Random *random) {
    static const int32_t path_cm[3][3] = {{1}, {2}, {3}};
    scene->tick = ++scene->serial;
    scene->count = CROWD / 10 - random_below(random, 3);
    for (uint32_t i = 0; i < scene->count; i++) {
        agents[i].id = i + 1;
        agents[i].at_cm[0] += (int32_t)random_below(random, 201) - 100;
        agents[i].path_cm = path_cm;
        if (random_below(random, 4) == 0) {
            agents[i].path_count = (uint16_t)random_below(random, 4);
            agents[i].path_changed = scene->serial;
        }
    }
}

TEST(a_frame_that_is_shared_is_the_one_that_a_stream_would_make_alone) {
    enum { STREAMS = 12 };
    static const StreamFilter filters[] = {{TOPIC_POSES},
                                           {TOPIC_ALL},
                                           {TOPIC_ALL, true, {0, 0}, 0, 3},
                                           {TOPIC_ALL, true, {INFINITY, INFINITY}, CROWD / 10, 3}};
    static SceneAgent agents[CROWD];
    StreamHub *hubs[1 + STREAMS] = {stream_hub_new()};
    Stream *streams[STREAMS][2] = {{0}};
    for (int i = 0; i < STREAMS; i++)
        hubs[1 + i] = stream_hub_new();
    Scene scene = {.agents = agents};
    Random random = 11;
    Bytes frames[2] = {{0}};
    for (int turn = 0; turn < 600 * STREAMS; turn++) {
        int i = turn % STREAMS;
        if (i == 0 && random_below(&random, 5))
            stir(&scene, agents, &random);
        uint32_t draw = streams[i][0] ? random_below(&random, 40) : 0;
        StreamFilter filter = filters[random_below(&random, COUNT_OF(filters))];
        for (int alone = 0; alone < 2; alone++) {
            if (draw == 0) {
                stream_free(streams[i][alone]);
                streams[i][alone] = stream_new(hubs[alone ? 1 + i : 0]);
            }
            if (draw < 2)
                stream_set_filter(streams[i][alone], filter);
            stream_hold_events(streams[i][alone], &scene, 1);
            frames[alone].size = 0;
            if (draw < 34)
                stream_write_frame(streams[i][alone], &scene, &frames[alone]);
        }
        ck_assert_uint_eq(frames[0].size, frames[1].size);
        ck_assert_mem_eq(frames[0].data, frames[1].data, frames[0].size);
    }
    for (int i = 0; i < 2 * STREAMS; i++)
        stream_free(streams[i / 2][i % 2]);
    for (int i = 0; i <= STREAMS; i++)
        stream_hub_free(hubs[i]);
    bytes_free(&frames[0]);
    bytes_free(&frames[1]);
}
