#include "api/godot_frame.h"

#include "base/assert.h"
#include "base/packer.h"
#include "proto/poses.h"

#include <string.h>

// Each value is a 32-bit header, which is its Variant.Type, and then a multiple of four bytes.
enum {
    VARIANT_NIL = 0,
    VARIANT_BOOL = 1,
    VARIANT_INT = 2,
    VARIANT_FLOAT = 3,
    VARIANT_STRING = 4,
    VARIANT_DICTIONARY = 27,
    VARIANT_ARRAY = 28,
    VARIANT_BYTES = 29,
    VARIANT_INT32S = 30,
    VARIANT_FLOAT32S = 32,
    VARIANT_VECTOR3S = 36,
    VARIANT_IS_64_BITS = 1 << 16,
};

static void add_word(Bytes *out, uint32_t word) {
    uint8_t *bytes = bytes_extend(out, 4);
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(word >> 8 * i);
}

static void add_float(Bytes *out, float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    add_word(out, bits);
}

static void add_header(Bytes *out, uint32_t type, uint32_t word) {
    add_word(out, type);
    add_word(out, word);
}

static void add_padded(Bytes *out, uint32_t type, Span bytes) {
    add_header(out, type, (uint32_t)bytes.size);
    bytes_add(out, bytes.data, bytes.size);
    bytes_add(out, "\0\0\0", -bytes.size & 3);
}

static void add_number(Bytes *out, const WireToken *token) {
    uint64_t bits;
    if (token->type == WIRE_INT)
        bits = (uint64_t)(int64_t)fmin(token->number, 0x1p62);
    else
        memcpy(&bits, &token->number, sizeof bits);
    add_header(out, (token->type == WIRE_INT ? VARIANT_INT : VARIANT_FLOAT) | VARIANT_IS_64_BITS,
               (uint32_t)bits);
    add_word(out, (uint32_t)(bits >> 32));
}

// Both formats write a container's count and then its items, so no nesting need be followed.
static void add_token(Bytes *out, const WireToken *token) {
    switch (token->type) {
    case WIRE_NIL: add_word(out, VARIANT_NIL); break;
    case WIRE_BOOL: add_header(out, VARIANT_BOOL, token->number != 0); break;
    case WIRE_INT:
    case WIRE_FLOAT: add_number(out, token); break;
    case WIRE_LIST:
    case WIRE_MAP:
        add_header(out, token->type == WIRE_MAP ? VARIANT_DICTIONARY : VARIANT_ARRAY, token->count);
        break;
    default:
        add_padded(out, token->type == WIRE_TEXT ? VARIANT_STRING : VARIANT_BYTES,
                   (Span){token->data, token->count});
    }
}

static WireReader find_poses(Span frame) {
    WireReader reader = {frame.data, frame.size};
    WireToken token;
    wire_next(&reader, &token);
    while (wire_next(&reader, &token)) {
        if (wire_is_text(&token, "poses") && wire_next(&reader, &token))
            return (WireReader){token.data, token.count};
        wire_skip(&reader);
    }
    return (WireReader){0};
}

// [ids, positions, facings] of those in `poses`. Both it and the scene are in id order.
static void add_moved(Bytes *out, WireReader poses, const Scene *scene) {
    Bytes columns[3] = {0};
    uint32_t count = 0;
    const SceneAgent *agent = scene->agents;
    for (PoseChange change = {0}; poses.size && pose_read(&poses, &change); count++) {
        while (agent->id != change.id) {
            agent++;
            ASSERT(agent < scene->agents + scene->count);
        }
        add_word(&columns[0], agent->id);
        add_float(&columns[1], (float)(agent->at_cm[0] / 100.0));
        add_float(&columns[1], (float)(agent->at_cm[2] / 100.0));
        add_float(&columns[1], (float)(agent->at_cm[1] / 100.0));
        add_float(&columns[2], agent->facing_deg);
    }
    static const uint32_t types[] = {VARIANT_INT32S, VARIANT_VECTOR3S, VARIANT_FLOAT32S};
    add_header(out, VARIANT_ARRAY, 3);
    for (int i = 0; i < 3; i++) {
        add_header(out, types[i], count);
        bytes_add(out, columns[i].data, columns[i].size);
        bytes_free(&columns[i]);
    }
}

void godot_frame_write(Span frame, const Scene *scene, Bytes *out) {
    Bytes variant = {0};
    WireReader reader = {frame.data, frame.size};
    WireToken token;
    wire_next(&reader, &token);
    add_header(&variant, VARIANT_DICTIONARY, token.count + 1);
    while (wire_next(&reader, &token))
        add_token(&variant, &token);
    add_padded(&variant, VARIANT_STRING, span_of_text("moved"));
    add_moved(&variant, find_poses(frame), scene);

    msgpack_packer packer = packer_into(out);
    msgpack_pack_map(&packer, 1);
    packer_text(&packer, "godot");
    packer_bytes(&packer, bytes_span(&variant));
    bytes_free(&variant);
}
