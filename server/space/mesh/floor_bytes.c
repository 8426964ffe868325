#include "space/mesh/floor_bytes.h"

#include <string.h>

enum { MAX_SURFACE = 512 };

static void write_point(Bytes *out, Vec3 at) {
    float values[3] = {at.x, at.y, at.z};
    uint32_t words[3];
    memcpy(words, values, sizeof words);
    uint8_t *bytes = bytes_extend(out, sizeof words);
    for (int i = 0; i < 12; i++)
        bytes[i] = (uint8_t)(words[i / 4] >> (i % 4 * 8));
}

void floor_write(const Floor *floor, const bool *kept_islands, Bytes *out) {
    for (size_t index = 0; index < floor->grounds.count; index++) {
        const NavPoly *poly = &floor->nav.polys.items[index];
        const NavGround *ground = &floor->grounds.items[index];
        if (!kept_islands[ground->island])
            continue;
        bytes_add_varint(out, poly->count << 1 | ground->perch);
        bytes_add_varint(out, ground->triangle_count);
        for (uint32_t i = 0; i < poly->count; i++)
            write_point(out, poly->corners[i]);
        for (uint32_t i = 0; i < ground->triangle_count; i++) {
            const Triangle *triangle = &floor->surface.items[ground->first_triangle + i];
            write_point(out, triangle->a);
            write_point(out, triangle->b);
            write_point(out, triangle->c);
        }
    }
    bytes_add_varint(out, 0);
}

static Vec3 read_point(Reader *reader, Box bounds) {
    const uint8_t *bytes = reader_take(reader, 12);
    uint32_t words[3] = {0};
    for (int i = 0; bytes && i < 12; i++)
        words[i / 4] |= (uint32_t)bytes[i] << (i % 4 * 8);
    float values[3];
    memcpy(values, words, sizeof values);
    Vec3 at = {values[0], values[1], values[2]};
    reader->failed |= !box_holds(bounds, at);
    return at;
}

bool floor_read(Floor *floor, Reader *reader, Box bounds, float widest_m) {
    for (uint64_t head; (head = reader_varint(reader));) {
        uint64_t count = head >> 1, triangles = reader_varint(reader);
        if (count > NAV_MAX_CORNERS || triangles > MAX_SURFACE ||
            floor->grounds.count == MESH_MAX_POLYGONS)
            return false;
        Vec3 corners[NAV_MAX_CORNERS];
        Triangle surface[MAX_SURFACE];
        for (uint64_t i = 0; i < count; i++)
            corners[i] = read_point(reader, bounds);
        for (uint64_t i = 0; i < triangles; i++) {
            surface[i].a = read_point(reader, bounds);
            surface[i].b = read_point(reader, bounds);
            surface[i].c = read_point(reader, bounds);
        }
        if (reader->failed ||
            !floor_add(floor, corners, (uint32_t)count, surface, (uint32_t)triangles, head & 1))
            return false;
        Box box = floor->grounds.items[floor->grounds.count - 1].box;
        if (box.high.x - box.low.x > widest_m || box.high.y - box.low.y > widest_m)
            return false;
    }
    return !reader->failed;
}

void hop_write(const Hop *hop, Bytes *out) {
    bytes_add_varint(out, hop->type);
    bytes_add_varint(out, (uint64_t)maths_round(hop->gap_m * 1000));
    write_point(out, hop->from);
    write_point(out, hop->to);
}

bool hop_read(Hop *hop, Reader *reader, Box bounds) {
    uint64_t type = reader_varint(reader);
    if (type == LINK_NONE)
        return false;
    *hop = (Hop){.type = (uint8_t)type, .gap_m = (float)reader_varint(reader) / 1000};
    hop->from = read_point(reader, bounds);
    hop->to = read_point(reader, bounds);
    reader->failed |= type > LINK_VAULT;
    return !reader->failed;
}
