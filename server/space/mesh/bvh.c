// Segments through the tree. Only exact operations are used, so SIMD does not change an answer.
#include "space/mesh/bvh.h"

#ifdef __SSE__
#include <xmmintrin.h>
#endif

typedef int32_t Mask __attribute__((vector_size(16)));

enum { STACK_SIZE = 3 * BVH_MAX_DEPTH + 4 };

// Each query gets its own copy of the walk, with no call inside.
#define INLINE static inline __attribute__((always_inline))

INLINE Lanes spread(float value) {
    return (Lanes){value, value, value, value};
}

#ifdef __SSE__
#define lanes_min _mm_min_ps
#define lanes_max _mm_max_ps
INLINE unsigned bits_of(Mask mask) {
    return (unsigned)_mm_movemask_ps((Lanes)mask);
}
#else
INLINE Lanes lanes_min(Lanes a, Lanes b) {
    return (Lanes)(((a < b) & (Mask)a) | (~(a < b) & (Mask)b));
}
INLINE Lanes lanes_max(Lanes a, Lanes b) {
    return (Lanes)(((a > b) & (Mask)a) | (~(a > b) & (Mask)b));
}
INLINE unsigned bits_of(Mask mask) {
    return (unsigned)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
}
#endif

typedef struct {
    Lanes from[3], way[3], inverse[3], least, most;
    int near[3];    // which of a box's two planes it meets first, on each axis
    int32_t *stack; // apart, so that the rest can stay in registers
    int waiting;
} Ray;

// Without branches, which a line's direction would make unpredictable.
INLINE void start(Ray *ray, int32_t *stack, const Bvh *bvh, Vec3 from, Vec3 to) {
    Vec3 apart = vec3_sub(to, from);
    float length = vec3_length(apart);
    Lanes origin = {from.x, from.y, from.z}, way = {apart.x, apart.y, apart.z, length};
    Mask sign = (Mask)way & INT32_MIN;
    Lanes size = lanes_max((Lanes)((Mask)way ^ sign), spread(1e-20f));
    Lanes inverse = 1 / (Lanes)((Mask)size | sign);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        ray->from[axis] = spread(origin[axis]);
        ray->way[axis] = spread(way[axis]);
        ray->inverse[axis] = spread(inverse[axis]);
        ray->near[axis] = sign[axis] != 0;
    }
    ray->least = spread(BVH_END_M * inverse[3]);
    ray->most = 1 - ray->least;
    ray->stack = stack;
    stack[0] = 0;
    ray->waiting = bvh->nodes.count && length < 1e9f; // which NaN is not
}

INLINE Lanes reach(const Ray *ray, const BvhNode *node, int axis, int far) {
    return (node->planes[ray->near[axis] ^ far][axis] - ray->from[axis]) * ray->inverse[axis];
}

// The next leaf whose box the ray meets, or NULL.
INLINE const BvhLeaf *next_leaf(Ray *ray, const Bvh *bvh) {
    while (ray->waiting) {
        int32_t index = ray->stack[--ray->waiting];
        while (index >= 0) {
            const BvhNode *node = &bvh->nodes.items[index];
            Lanes in = lanes_max(lanes_max(reach(ray, node, 0, 0), reach(ray, node, 1, 0)),
                                 lanes_max(reach(ray, node, 2, 0), ray->least));
            Lanes out = lanes_min(lanes_min(reach(ray, node, 0, 1), reach(ray, node, 1, 1)),
                                  lanes_min(reach(ray, node, 2, 1), ray->most));
            unsigned met = bits_of(in <= out);
            if (!met)
                break;
            index = node->children[__builtin_ctz(met)];
            for (met &= met - 1; met; met &= met - 1)
                ray->stack[ray->waiting++] = node->children[__builtin_ctz(met)];
        }
        if (index < 0)
            return &bvh->leaves.items[~index];
    }
    return NULL;
}

INLINE Lanes dot(const Lanes a[3], const Lanes b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

INLINE void cross(const Lanes a[3], const Lanes b[3], Lanes out[3]) {
    out[0] = a[1] * b[2] - a[2] * b[1];
    out[1] = a[2] * b[0] - a[0] * b[2];
    out[2] = a[0] * b[1] - a[1] * b[0];
}

// Möller and Trumbore's test, with the division left for later: a hit is at distance / facing.
// `facing` is positive where the ray meets a triangle's outside.
INLINE unsigned hit_lanes(const Ray *ray, const BvhLeaf *leaf, Lanes *distance, Lanes *facing) {
    Lanes offset[3] = {ray->from[0] - leaf->corner[0], ray->from[1] - leaf->corner[1],
                       ray->from[2] - leaf->corner[2]};
    Lanes p[3], q[3];
    cross(ray->way, leaf->second, p);
    cross(offset, leaf->first, q);
    *facing = dot(leaf->first, p);
    *distance = dot(leaf->second, q);
    Mask sign = (Mask)*facing & INT32_MIN;
    Lanes size = (Lanes)((Mask)*facing ^ sign), t = (Lanes)((Mask)*distance ^ sign);
    Lanes u = (Lanes)((Mask)dot(offset, p) ^ sign), v = (Lanes)((Mask)dot(ray->way, q) ^ sign);
    Lanes slack = size * BVH_OVERLAP;
    return bits_of((lanes_min(u, v) >= -slack) & (u + v <= size + slack) & (t > size * ray->least) &
                   (t < size * ray->most));
}

bool bvh_blocks(const Bvh *bvh, Vec3 from, Vec3 to) {
    int32_t stack[STACK_SIZE];
    Ray ray;
    start(&ray, stack, bvh, from, to);
    Lanes distance, facing;
    for (const BvhLeaf *leaf; (leaf = next_leaf(&ray, bvh));)
        if (hit_lanes(&ray, leaf, &distance, &facing))
            return true;
    return false;
}

bool bvh_first(const Bvh *bvh, Vec3 from, Vec3 to, BvhHit *hit) {
    int32_t stack[STACK_SIZE];
    Ray ray;
    start(&ray, stack, bvh, from, to);
    bool found = false;
    Lanes distance, facing, normal[3];
    for (const BvhLeaf *leaf; (leaf = next_leaf(&ray, bvh));) {
        for (unsigned met = hit_lanes(&ray, leaf, &distance, &facing); met; met &= met - 1) {
            int lane = __builtin_ctz(met);
            float fraction = distance[lane] / facing[lane];
            if (found && fraction >= hit->fraction)
                continue;
            cross(leaf->first, leaf->second, normal);
            *hit = (BvhHit){fraction, {normal[0][lane], normal[1][lane], normal[2][lane]}};
            ray.most = spread(fraction);
            found = true;
        }
    }
    return found;
}

enum { MAX_WALLS = 32 };

// Faces that touch or overlap, as two triangles do along an edge, are one.
static int add_face(float *faces, int count, float at_m) {
    for (int i = 0; i < count; i++)
        if (fabsf(faces[i] - at_m) < 0.1f)
            return count;
    faces[count] = at_m;
    return count + 1;
}

int bvh_walls(const Bvh *bvh, Vec3 from, Vec3 to, int most) {
    int32_t stack[STACK_SIZE];
    Ray ray;
    start(&ray, stack, bvh, from, to);
    float faces[2][MAX_WALLS], length = vec3_distance(from, to);
    int counts[2] = {0, 0};
    Lanes distance, facing;
    for (const BvhLeaf *leaf; most > 0 && (leaf = next_leaf(&ray, bvh));) {
        for (unsigned met = hit_lanes(&ray, leaf, &distance, &facing); met; met &= met - 1) {
            int lane = __builtin_ctz(met), side = facing[lane] > 0;
            counts[side] =
                add_face(faces[side], counts[side], length * distance[lane] / facing[lane]);
            if (counts[side] >= most || counts[side] == MAX_WALLS)
                return counts[side];
        }
    }
    return counts[0] > counts[1] ? counts[0] : counts[1];
}
