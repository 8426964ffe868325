#include "proto/wire.h"
#include "base/doc_pack.h"
#include "base/random.h"
#include "proto/poses.h"
#include "tests/unit/unit.h"

#include <string.h>

#define BYTES(text) ((Span){(const uint8_t *)(text), sizeof(text) - 1})

static WireStatus scan_all(Span bytes, size_t limit) {
    WireScan scan = {0};
    return wire_scan(&scan, bytes.data, bytes.size, limit);
}

TEST(a_message_ends_in_the_same_place_however_it_is_split) {
    // [0, 300, "hi", [{"a": [1.5, bin "xy", ext, [], {}]}]], and then another message's start.
    Span bytes = BYTES("\x94\x00\xcd\x01\x2c\xa2hi\x91\xde\x00\x01\xd9\x01"
                       "a\x95\xca\x3f\xc0\x00\x00\xc4\x02xy\xd5\x01\x00\x00\x90\x80\x93");
    WireScan scan = {0};
    for (size_t size = 0; size < bytes.size - 1; size++)
        ck_assert_int_eq(wire_scan(&scan, bytes.data, size, 100), WIRE_PARTIAL);
    ck_assert_int_eq(wire_scan(&scan, bytes.data, bytes.size, 100), WIRE_WHOLE);
    ck_assert_uint_eq(scan.size, bytes.size - 1);
    ck_assert_uint_eq(scan.values, 13);
    ck_assert_int_eq(scan_all(bytes, bytes.size - 1), WIRE_WHOLE);
    ck_assert_int_eq(scan_all(bytes, bytes.size - 2), WIRE_TOO_LARGE);
}

TEST(a_header_that_promises_too_much_is_refused_at_once) {
    ck_assert_int_eq(scan_all(BYTES("\xdd\xff\xff\xff\xff"), 1 << 20), WIRE_TOO_LARGE);
    ck_assert_int_eq(scan_all(BYTES("\xdf\x00\x08\x00\x00"), 1 << 20), WIRE_TOO_LARGE);
    ck_assert_int_eq(scan_all(BYTES("\xdb\x00\x10\x00\x00"), 1 << 20), WIRE_TOO_LARGE);
    ck_assert_int_eq(scan_all(BYTES("\xdc\x00\x30\xdc\x00\x30"), 100), WIRE_TOO_LARGE);
    ck_assert_int_eq(scan_all(BYTES("\x91\xc1"), 100), WIRE_MALFORMED);
}

TEST(the_scanner_and_the_unpacker_stop_at_the_same_depth) {
    for (size_t depth = WIRE_MAX_DEPTH; depth <= WIRE_MAX_DEPTH + 1; depth++) {
        uint8_t bytes[WIRE_MAX_DEPTH + 2] = {0};
        memset(bytes, 0x91, depth);
        Arena arena = {0};
        Span span = {bytes, depth + 1};
        bool fits = depth == WIRE_MAX_DEPTH;
        ck_assert_int_eq(scan_all(span, 100), fits ? WIRE_WHOLE : WIRE_TOO_DEEP);
        ck_assert_int_eq(doc_unpack(&arena, span, NULL) != NULL, fits);
        arena_free(&arena);
    }
}

TEST(random_bytes_are_judged_alike_by_every_reader) {
    Random random = 3;
    int unpacked = 0;
    for (int round = 0; round < 20000; round++) {
        uint8_t bytes[12];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (uint8_t)random_below(&random, random_below(&random, 2) ? 256 : 4);
        WireScan scan = {0};
        WireReader reader = {bytes, sizeof bytes};
        bool whole = wire_scan(&scan, bytes, sizeof bytes, sizeof bytes) == WIRE_WHOLE;
        if (wire_skip(&reader) != whole || (whole && scan.size + reader.size != sizeof bytes))
            ck_abort_msg("round %d", round);
        Arena arena = {0};
        const Doc *doc = doc_unpack(&arena, (Span){bytes, whole ? scan.size : sizeof bytes}, NULL);
        if (doc && !whole)
            ck_abort_msg("round %d", round);
        unpacked += doc != NULL;
        arena_free(&arena);
    }
    ck_assert_int_gt(unpacked, 10000);
}

TEST(docs_are_packed_compactly_and_as_utf8) {
    Arena arena = {0};
    Doc *list = doc_new(&arena, DOC_LIST);
    doc_add_int(list, NULL, -33);
    doc_add_float(list, NULL, 1.5);
    doc_add_float(list, NULL, 0.1);
    doc_add_text(list, NULL, "\xc3\xa9\xc3");
    doc_add_bool(doc_add_map(list, NULL), "k", true);
    Span expected = BYTES("\x95\xd0\xdf\xca\x3f\xc0\x00\x00\xcb\x3f\xb9\x99\x99\x99\x99\x99\x9a"
                          "\xa3\xc3\xa9?\x81\xa1k\xc3");
    Bytes bytes = {0};
    doc_pack(list, &bytes);
    ck_assert_uint_eq(bytes.size, expected.size);
    ck_assert_mem_eq(bytes.data, expected.data, expected.size);
    const Doc *again = doc_unpack(&arena, expected, NULL);
    ck_assert(doc_at(again, 0)->number == -33 && doc_at(again, 2)->number == 0.1);
    ck_assert_ptr_null(doc_unpack(&arena, BYTES("\xa1\xff"), NULL));
    ck_assert_ptr_null(doc_unpack(&arena, BYTES("\x81\x01\x01"), NULL));
    ck_assert_ptr_null(doc_unpack(&arena, BYTES("\x01\x01"), NULL));
    bytes_free(&bytes);
    arena_free(&arena);
}

TEST(the_guides_pose_is_read_and_a_damaged_one_is_not) {
    Span bytes = BYTES("\x0d\x0a\x03\x0e");
    PoseChange change = {0};
    ck_assert(pose_read(&(WireReader){bytes.data, bytes.size}, &change));
    ck_assert(change.id == 3 && change.facing_deg == 270);
    ck_assert(change.move_cm[0] == 5 && change.move_cm[1] == -2 && change.move_cm[2] == 0);
    for (size_t size = 0; size < bytes.size; size++)
        ck_assert(!pose_read(&(WireReader){bytes.data, size}, &change));
    ck_assert(!pose_read(&(WireReader){(const uint8_t *)"\x05\x00\x00\xff", 4}, &change));
}
