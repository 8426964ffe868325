// The plain way to test a sight line, in doubles, for the tree to be checked against.
#pragma once

#include "space/mesh/bvh.h"

// Six times the signed volume of four points.
static inline double volume_of(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    double u[] = {(double)b.x - a.x, (double)b.y - a.y, (double)b.z - a.z};
    double v[] = {(double)c.x - a.x, (double)c.y - a.y, (double)c.z - a.z};
    double w[] = {(double)d.x - a.x, (double)d.y - a.y, (double)d.z - a.z};
    return u[0] * (v[1] * w[2] - v[2] * w[1]) + u[1] * (v[2] * w[0] - v[0] * w[2]) +
           u[2] * (v[0] * w[1] - v[1] * w[0]);
}

// How far along a segment its first hit is, by bvh.h's definition of a hit; 1 if there is none.
static inline double every_triangle(const Triangle *triangles, size_t count, Vec3 from, Vec3 to) {
    double end = BVH_END_M / vec3_distance(from, to), first = 1;
    for (const Triangle *t = triangles; t < triangles + count; t++) {
        double before = volume_of(t->a, t->b, t->c, from), after = volume_of(t->a, t->b, t->c, to);
        double fraction = before * after < 0 ? before / (before - after) : 1;
        if (fraction <= end || fraction >= 1 - end || fraction >= first)
            continue;
        double u = volume_of(from, to, t->a, t->b), v = volume_of(from, to, t->b, t->c);
        double w = volume_of(from, to, t->c, t->a), sum = u + v + w;
        if (fmin(fmin(u / sum, v / sum), w / sum) >= -BVH_OVERLAP)
            first = fraction;
    }
    return first;
}
