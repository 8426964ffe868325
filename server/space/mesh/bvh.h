// A bounding-volume tree over triangles, for segments. Each node holds four boxes and each leaf
// four triangles, which are tested at once. The answers are those of testing every triangle.
#pragma once

#include "base/list.h"
#include "space/mesh.h"

typedef float Lanes __attribute__((vector_size(16)));

// A triangle is taken to be larger by this share of its size, so that no line slips between two.
#define BVH_OVERLAP 1e-4f
// A surface this near to an end of a segment does not count, so that one can start on a floor.
#define BVH_END_M 0.005f

enum { BVH_MAX_DEPTH = 64 };

typedef struct {
    Lanes planes[2][3];  // low and high, by axis
    int32_t children[4]; // a node's index, or a leaf's complement
} BvhNode;

typedef struct {
    Lanes corner[3], first[3], second[3]; // a corner and two edges, by axis
} BvhLeaf;

// Zero is an empty tree.
typedef struct {
    LIST(BvhNode) nodes;
    LIST(BvhLeaf) leaves;
} Bvh;

typedef struct {
    float fraction;
    Vec3 normal; // towards the triangle's outside; of any length
} BvhHit;

void bvh_build(Bvh *bvh, const Triangle *triangles, size_t count);
void bvh_free(Bvh *bvh);

bool bvh_blocks(const Bvh *bvh, Vec3 from, Vec3 to);
bool bvh_first(const Bvh *bvh, Vec3 from, Vec3 to, BvhHit *hit);
// How many walls a segment passes through, up to `most`. A solid's two faces count as one wall.
int bvh_walls(const Bvh *bvh, Vec3 from, Vec3 to, int most);
