// What arrives over the wire: MessagePack, calls into a world, and frames into the C client.
#include "api/schema.h"
#include "base/doc_pack.h"
#include "clients/c/src/decode.h"
#include "clients/c/src/frames.h"
#include "tests/fuzz/fuzz.h"

// The next whole message of a stream; empty at its end or at a mistake.
static Span next_message(Span *stream, WireScan *scan) {
    *scan = (WireScan){0};
    if (wire_scan(scan, stream->data, stream->size, 1 << 20) != WIRE_WHOLE)
        return (Span){0};
    *stream = (Span){stream->data + scan->size, stream->size - scan->size};
    return (Span){stream->data - scan->size, scan->size};
}

static void seed_msgpack(void) {
    fuzz_seed_packed(
        "[[0, 70000, spawn, [{at: [-1.5, 1e100], on: true, no: ~, text: h\xc3\xa9}]]]");
}

FUZZ(msgpack, seed_msgpack) {
    WireScan whole = {0}, dripped = {0};
    WireStatus status = wire_scan(&whole, input.data, input.size, 1 << 20), slow = WIRE_PARTIAL;
    for (size_t size = 0; size <= input.size && slow == WIRE_PARTIAL; size++)
        slow = wire_scan(&dripped, input.data, size, 1 << 20);
    FUZZ_EXPECT(slow == status && (status != WIRE_WHOLE || dripped.size == whole.size));
    const Doc *doc = doc_unpack(arena, input, NULL);
    Bytes again = {0};
    if (doc) {
        doc_pack(doc, &again);
        FUZZ_EXPECT(status == WIRE_WHOLE && doc_unpack(arena, bytes_span(&again), NULL));
    }
    bytes_free(&again);
}

static void seed_calls(void) {
    fuzz_seed_packed(
        "[[spawn, {kind: crate, at: [2, 3], size: [1, 2], name: box, facing: 9}],"
        " [move, {name: ada, velocity: [1, 0], gait: run}], [move, {name: box, to: [3, 3]}],"
        " [noise, {at: [2, 2], radius: 9}], [despawn, {id: 3}], [inspect, {id: 2}]]");
    fuzz_seed_packed(
        "[[damage, {id: 2, amount: 5, by: 4}], [heal, {id: 2, amount: 1}], [agents, {}],"
        " [act, {name: ada, ability: use, at: [9, 2], target: 7}], [save, {}],"
        " [set, {id: 2, values: {bite: 3}}], [tag, {id: 7, add: [open]}],"
        " [send, {name: help, to: 2, at: [3, 3]}], [knock_out, {id: 4, seconds: 2}]]");
    fuzz_seed_packed(
        "[[take, {kind: wolf}], [poses, {poses: [{id: 2, at: [4, 2], facing: 3}]}],"
        " [finish, {id: 2, order: 1, ok: true}], [order, {id: 4, do: {go_to: [9, 1]}}],"
        " [stimulus, {id: 2, subject: 3}], [visibility, {id: 2}], [release, {kind: wolf}]]");
}

// A stream of [method, arguments], each taken as the daemon takes it.
FUZZ(calls, seed_calls) {
    static Schema *schema;
    schema = schema ? schema : schema_new(schema_files, NULL);
    World *world = sim_new(fuzz_defs(), 1, 1, NULL);
    WireScan scan;
    Span message;
    for (int i = 0; i < 12 && (message = next_message(&input, &scan)).size; i++) {
        const Doc *call = doc_unpack(arena, message, NULL);
        const char *name = doc_text(doc_at(call, 0), "");
        const SchemaEntry *method = schema_find(schema, SCHEMA_METHODS, fuzz_span(name));
        Doc *args = doc_is(doc_at(call, 1), DOC_MAP) ? doc_copy(arena, doc_at(call, 1)) : NULL;
        Error error;
        if (!method || !args || !schema_check_args(method, args, &error))
            continue;
        if (sim_is_input(name))
            sim_submit(world, (SimInput){1 + i / 8, name, args}, doc_new(arena, DOC_MAP), &error);
        else if (sim_is_query(name))
            sim_query(world, name, args, doc_new(arena, DOC_MAP), &error);
        if (i % 3 == 0)
            sim_step(world);
    }
    fuzz_exercise(world, 3, arena);
    sim_free(world);
}

static void seed_frames(void) {
    Arena arena = {0};
    Bytes stream = {0};
    for (int tick = 0; tick < 3; tick++) {
        Doc *frame = doc_new(&arena, DOC_MAP);
        doc_add_int(frame, "tick", tick);
        doc_add_bool(frame, "full", !tick);
        Doc *gone = doc_add_list(frame, "gone");
        if (tick == 2)
            doc_add_int(gone, NULL, 1);
        static const char *const parts[] = {"status", "decisions", "percepts", "paths"};
        for (int i = 0; i < 4 && tick < 2; i++) {
            Doc *pair = doc_add_list(doc_add_list(frame, parts[i]), NULL);
            doc_add_int(pair, NULL, 1);
            Doc *part = i < 2 ? doc_add_map(pair, NULL) : doc_add_list(pair, NULL);
            if (i < 2)
                doc_add_int(doc_add_map(part, i ? "action" : "kind"), "id", tick + 1);
        }
        doc_add_bytes(frame, "poses", (Span){(const uint8_t *)"\4\2\3\7", tick < 2 ? 4 : 0});
        doc_add_text(doc_add_map(doc_add_list(frame, "events"), NULL), "type", "death");
        doc_pack(frame, &stream);
    }
    fuzz_seed(bytes_span(&stream));
    bytes_free(&stream);
    arena_free(&arena);
}

FUZZ(client_frames, seed_frames) {
    (void)arena;
    Mirror mirror = {0};
    Buffer values = {0};
    WireScan scan;
    for (Span message; (message = next_message(&input, &scan)).size;) {
        const MenaceValue *frame = menace_decode(&values, message.data, &scan);
        if (!menace_mirror_apply(&mirror, frame))
            break;
        for (MenaceNews news; menace_mirror_next_change(&mirror, &news);)
            FUZZ_EXPECT(news.agent);
        MenaceEvent event;
        menace_read_event(menace_item(menace_get(frame, "events"), 0), &event);
    }
    menace_mirror_free(&mirror);
    menace_buffer_free(&values);
}
