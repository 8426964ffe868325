#include "poses.h"

enum { FACING_HIGH = 1, HAS_Z = 2, FLAG_BITS = 2, VARINT_MAX_BYTES = 5 };

static uint8_t *write_varint(uint8_t *out, uint64_t value) {
    for (; value >= 0x80; value >>= 7)
        *out++ = (uint8_t)(value | 0x80);
    *out = (uint8_t)value;
    return out + 1;
}

size_t pose_write(uint8_t out[POSE_MAX_BYTES], uint32_t previous_id, const PoseChange *change) {
    bool has_z = change->move_cm[2] != 0;
    uint64_t head = (uint64_t)(change->id - previous_id) << FLAG_BITS;
    head |= (has_z ? HAS_Z : 0) | (change->facing_deg > UINT8_MAX ? FACING_HIGH : 0);
    uint8_t *end = write_varint(out, head);
    for (int axis = 0; axis < 2 + has_z; axis++) {
        int64_t move = change->move_cm[axis];
        end = write_varint(end, (uint64_t)(move < 0 ? -2 * move - 1 : 2 * move));
    }
    *end = (uint8_t)change->facing_deg;
    return (size_t)(end + 1 - out);
}

static bool read_varint(WireReader *reader, uint64_t *value) {
    *value = 0;
    for (int i = 0; i < VARINT_MAX_BYTES && reader->size > 0; i++) {
        uint8_t byte = *reader->data++;
        reader->size--;
        *value |= (uint64_t)(byte & 0x7f) << (7 * i);
        if (byte < 0x80)
            return true;
    }
    return false;
}

bool pose_read(WireReader *reader, PoseChange *change) {
    uint64_t head;
    if (!read_varint(reader, &head) || head >> FLAG_BITS > UINT32_MAX - change->id)
        return false;
    change->id += (uint32_t)(head >> FLAG_BITS);
    change->move_cm[2] = 0;
    for (int axis = 0; axis < (head & HAS_Z ? 3 : 2); axis++) {
        uint64_t bits;
        if (!read_varint(reader, &bits) || bits >> 33)
            return false;
        change->move_cm[axis] = bits & 1 ? -(int64_t)(bits / 2) - 1 : (int64_t)(bits / 2);
    }
    if (reader->size == 0)
        return false;
    change->facing_deg = (uint16_t)(*reader->data++ + (head & FACING_HIGH ? 256 : 0));
    reader->size--;
    return change->facing_deg < 360;
}
