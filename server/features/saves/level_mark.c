#include "features/saves/level_mark.h"

#include "base/text.h"

#include <string.h>
#include <xxhash.h>

enum { SAMPLES_A_SIDE = 48 };

// Where there is floor, on a lattice. That is quick for any size of level, and the same in any
// format.
static uint64_t shape_of(const World *world) {
    Box box = level_bounds(world->defs->level);
    Vec3 size = vec3_sub(box.high, box.low);
    bool floors[SAMPLES_A_SIDE][SAMPLES_A_SIDE];
    for (int row = 0; row < SAMPLES_A_SIDE; row++) {
        for (int column = 0; column < SAMPLES_A_SIDE; column++) {
            Vec3 at = vec3_shift(box.low, (Vec2){size.x * ((float)column + 0.5f) / SAMPLES_A_SIDE,
                                                 size.y * ((float)row + 0.5f) / SAMPLES_A_SIDE});
            floors[row][column] = space_floor(world->space, at, true, &at);
        }
    }
    return XXH3_64bits_withSeed(floors, sizeof floors,
                                (uint64_t)maths_bits(size.x) << 32 | maths_bits(size.y));
}

void level_mark_write(const World *world, Bytes *out) {
    bytes_add_text(out, defs_name(world->defs));
    bytes_add_varint(out, shape_of(world));
}

// By where they began, since a restore has already moved creatures onto the nearest floor.
static bool many_lie_outside(const World *world) {
    Box box = level_bounds(world->defs->level);
    size_t outside = 0;
    AGENT_EACH(slot, world) {
        Vec3 at = world->agents[slot].home;
        outside += at.x < box.low.x || at.y < box.low.y || at.x > box.high.x || at.y > box.high.y;
    }
    return outside > 1 && 2 * outside >= world->order.count;
}

// Either its name or its shape may have been edited, but not both.
bool level_mark_fits(const World *world, Span mark, Error *error) {
    Reader in = {mark};
    Span name = reader_text(&in);
    uint64_t shape = reader_varint(&in);
    if (!in.failed && shape == shape_of(world))
        return true;
    const char *own = defs_name(world->defs);
    if (!in.failed && text_is_utf8((const char *)name.data, name.size) &&
        (name.size != strlen(own) || memcmp(name.data, own, name.size) != 0))
        return error_set(error,
                         "this is a save of '%.*s', and the level is '%s'; call `load_world` first",
                         (int)(name.size < 200 ? name.size : 200), (const char *)name.data, own);
    return !many_lie_outside(world) ||
           error_set(error, "this is a save of another level: half of its agents lie outside '%s'",
                     own);
}
