#include "menace/calls.h"

#include <string.h>

// A large crowd goes in several calls, so that none needs memory from the heap.
enum { REPORTS_IN_A_CALL = 256 };

static uint8_t *put_little_endian(uint8_t *out, uint32_t word) {
    for (int shift = 0; shift < 32; shift += 8)
        *out++ = (uint8_t)(word >> shift);
    return out;
}

static uint8_t *put_float32(uint8_t *out, double number) {
    float single = (float)number;
    uint32_t bits;
    memcpy(&bits, &single, sizeof bits);
    return put_little_endian(out, bits);
}

void menace_report(MenaceClient *client, const MenaceReport *bodies, size_t count) {
    while (count) {
        uint8_t ids[4 * REPORTS_IN_A_CALL], packed[16 * REPORTS_IN_A_CALL], *next = packed;
        size_t taken = count < REPORTS_IN_A_CALL ? count : REPORTS_IN_A_CALL;
        for (size_t i = 0; i < taken; i++) {
            MenacePose pose = bodies[i].pose;
            put_little_endian(ids + 4 * i, (uint32_t)bodies[i].id);
            next = put_float32(put_float32(next, pose.at.x), pose.at.y);
            next = put_float32(put_float32(next, pose.at.z), pose.facing);
        }
        MenaceArgs *args = menace_begin(client, "poses");
        menace_put_bytes(args, "ids", ids, 4 * taken);
        menace_put_bytes(args, "packed", packed, 16 * taken);
        menace_notify(client);
        bodies += taken;
        count -= taken;
    }
}

static MenaceArgs *begin_between(MenaceClient *client, const char *method, MenacePoint from,
                                 MenacePoint to) {
    MenaceArgs *args = menace_begin(client, method);
    menace_put_point(args, "from", from);
    menace_put_point(args, "to", to);
    return args;
}

uint32_t menace_path(MenaceClient *client, MenacePoint from, MenacePoint to, const char *kind) {
    menace_put_text(begin_between(client, "path", from, to), "kind", kind);
    return menace_call(client);
}

uint32_t menace_line(MenaceClient *client, MenacePoint from, MenacePoint to) {
    begin_between(client, "line", from, to);
    return menace_call(client);
}

uint32_t menace_floor(MenaceClient *client, MenacePoint at) {
    menace_put_point(menace_begin(client, "floor"), "at", at);
    return menace_call(client);
}
