// What eyes and ears meet: the triangles themselves.
#include "space/mesh/sight.h"

bool mesh_first_solid(const MeshLevel *level, Vec3 from, Vec3 to, BvhHit *hit) {
    const Bvh *others[] = {&level->glass, &level->decks};
    bool found = bvh_first(&level->opaque, from, to, hit);
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        BvhHit other;
        if (others[i]->nodes.count && bvh_first(others[i], from, to, &other) &&
            (!found || other.fraction < hit->fraction)) {
            *hit = other;
            found = true;
        }
    }
    return found;
}

bool mesh_drop(const Level *level, Vec3 from, float most_m, float *z) {
    BvhHit hit;
    if (!mesh_first_solid((const MeshLevel *)level, from, vec3_raise(from, -most_m), &hit))
        return false;
    // To the millimetre, so that a floor at 0 is not reported at 1e-8.
    *z = (float)maths_round((from.z - hit.fraction * most_m) * 1000) / 1000;
    return true;
}

// The ends are put in order so that rounding cannot make the answer differ with the direction.
static bool is_ordered(Vec3 a, Vec3 b) {
    return (a.x < b.x) | ((a.x == b.x) & ((a.y < b.y) | ((a.y == b.y) & (a.z <= b.z))));
}

bool mesh_sight(const Level *level, Vec3 from, Vec3 to, SpaceHit *hit) {
    const Bvh *opaque = &((const MeshLevel *)level)->opaque;
    Vec3 ends[] = {to, from};
    bool ordered = is_ordered(from, to);
    if (!bvh_blocks(opaque, ends[ordered], ends[!ordered]))
        return true;
    if (hit) {
        BvhHit first = {0.5f};
        bvh_first(opaque, from, to, &first);
        bool flat = fabsf(first.normal.z) > 0.7f * vec3_length(first.normal);
        bool from_above = (vec3_dot(first.normal, vec3_sub(to, from)) < 0) == (first.normal.z > 0);
        *hit = (SpaceHit){vec3_add(from, vec3_scale(vec3_sub(to, from), first.fraction)),
                          !flat        ? "a wall"
                          : from_above ? "a floor"
                                       : "a ceiling"};
    }
    return false;
}

int mesh_barriers(const Level *base, Vec3 from, Vec3 to, int most) {
    const MeshLevel *level = (const MeshLevel *)base;
    Vec3 a = is_ordered(from, to) ? from : to, b = is_ordered(from, to) ? to : from;
    int count = bvh_walls(&level->opaque, a, b, most);
    return count + bvh_walls(&level->glass, a, b, most - count);
}

float mesh_light(const Level *base, Vec3 at) {
    const MeshLevel *level = (const MeshLevel *)base;
    // A little above the feet, since boxes are drawn by eye, from one floor to the next.
    for (size_t i = 0; i < level->dark.count; i++)
        if (box_holds(level->dark.items[i], vec3_raise(at, 0.25f)))
            return level->dark_light;
    return level->light;
}
