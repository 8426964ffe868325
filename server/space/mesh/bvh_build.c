// Builds the tree top down, splitting where the surface area heuristic over a few bins says to.
#include "space/mesh/bvh.h"

// Below HALVING_DEPTH, ranges are simply halved, which bounds the depth whatever the input.
enum { BINS = 12, LEAF_SIZE = 4, HALVING_DEPTH = BVH_MAX_DEPTH - 24 };

typedef struct {
    Box box;
    uint32_t index;
} Item;

typedef struct {
    Item *items;
    size_t count;
    Box box;
} Range;

typedef struct {
    Box box;
    size_t count;
} Bin;

static float along(Vec3 at, int axis) {
    return axis == 0 ? at.x : axis == 1 ? at.y : at.z;
}

static float half_area(Box box) {
    Vec3 size = vec3_sub(box.high, box.low);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static Range range_of(Item *items, size_t count) {
    Range range = {items, count, BOX_EMPTY};
    for (size_t i = 0; i < count; i++)
        range.box = box_union(range.box, items[i].box);
    return range;
}

// Twice the middle, which orders items just as well.
static Vec3 middle(const Item *item) {
    return vec3_add(item->box.low, item->box.high);
}

typedef struct {
    int axis, last_bin;
    float start, per_m, cost;
} Split;

static int bin_of(const Split *split, const Item *item) {
    return (int)maths_min((along(middle(item), split->axis) - split->start) * split->per_m,
                          BINS - 1);
}

static float cost_of(Bin bin) {
    size_t leaves = (bin.count + LEAF_SIZE - 1) / LEAF_SIZE;
    return bin.count ? half_area(bin.box) * (float)leaves : INFINITY;
}

static Bin joined(Bin a, Bin b) {
    return (Bin){box_union(a.box, b.box), a.count + b.count};
}

static void try_axis(Range range, Split split, Split *best) {
    Bin bins[BINS], after[BINS], sum = {BOX_EMPTY, 0};
    for (int i = 0; i < BINS; i++)
        bins[i] = sum;
    for (size_t i = 0; i < range.count; i++) {
        Bin *bin = &bins[bin_of(&split, &range.items[i])];
        *bin = joined(*bin, (Bin){range.items[i].box, 1});
    }
    for (int i = BINS - 1; i >= 0; i--) {
        after[i] = sum;
        sum = joined(sum, bins[i]);
    }
    sum = (Bin){BOX_EMPTY, 0};
    for (split.last_bin = 0; split.last_bin < BINS - 1; split.last_bin++) {
        sum = joined(sum, bins[split.last_bin]);
        split.cost = cost_of(sum) + cost_of(after[split.last_bin]);
        if (split.cost < best->cost)
            *best = split;
    }
}

// Reorders the items, and returns how many belong to the first part: some, but not all.
static size_t divide(Range range, int depth) {
    Box middles = BOX_EMPTY;
    for (size_t i = 0; i < range.count; i++)
        middles = box_with(middles, middle(&range.items[i]));
    Split best = {.cost = INFINITY};
    for (int axis = 0; axis < 3 && depth < HALVING_DEPTH; axis++) {
        float start = along(middles.low, axis), extent = along(middles.high, axis) - start;
        if (extent > 1e-6f)
            try_axis(range, (Split){axis, 0, start, BINS / extent}, &best);
    }
    if (best.cost == INFINITY)
        return range.count / 2;
    size_t first = 0;
    for (size_t i = 0; i < range.count; i++) {
        if (bin_of(&best, &range.items[i]) <= best.last_bin) {
            Item item = range.items[i];
            range.items[i] = range.items[first];
            range.items[first++] = item;
        }
    }
    return first;
}

static int32_t add_leaf(Bvh *bvh, const Triangle *triangles, Range range) {
    BvhLeaf leaf = {0}; // a spare lane has no area, so nothing hits it
    for (size_t lane = 0; lane < range.count; lane++) {
        Triangle triangle = triangles[range.items[lane].index];
        for (int axis = 0; axis < 3; axis++) {
            float corner = along(triangle.a, axis);
            leaf.corner[axis][lane] = corner;
            leaf.first[axis][lane] = along(triangle.b, axis) - corner;
            leaf.second[axis][lane] = along(triangle.c, axis) - corner;
        }
    }
    LIST_PUSH(bvh->leaves, leaf);
    return ~(int32_t)(bvh->leaves.count - 1);
}

static int32_t add_node(Bvh *bvh, const Triangle *triangles, Range whole, int depth) {
    Range parts[4] = {whole, range_of(NULL, 0), range_of(NULL, 0), range_of(NULL, 0)};
    for (int count = 1; count < 4; count++) {
        Range *widest = NULL;
        for (Range *part = parts; part < parts + count; part++)
            if (part->count > LEAF_SIZE &&
                (!widest || half_area(part->box) > half_area(widest->box)))
                widest = part;
        if (!widest)
            break;
        size_t first = divide(*widest, depth);
        parts[count] = range_of(widest->items + first, widest->count - first);
        *widest = range_of(widest->items, first);
    }
    size_t index = bvh->nodes.count;
    BvhNode node = {0};
    LIST_PUSH(bvh->nodes, node);
    for (int lane = 0; lane < 4; lane++) {
        for (int axis = 0; axis < 3; axis++) {
            node.planes[0][axis][lane] = along(parts[lane].box.low, axis);
            node.planes[1][axis][lane] = along(parts[lane].box.high, axis);
        }
        if (parts[lane].count > LEAF_SIZE)
            node.children[lane] = add_node(bvh, triangles, parts[lane], depth + 1);
        else if (parts[lane].count)
            node.children[lane] = add_leaf(bvh, triangles, parts[lane]);
    }
    bvh->nodes.items[index] = node;
    return (int32_t)index;
}

void bvh_build(Bvh *bvh, const Triangle *triangles, size_t count) {
    *bvh = (Bvh){0};
    if (!count)
        return;
    Item *items = memory_new(count, sizeof *items);
    for (size_t i = 0; i < count; i++) {
        // Padded for BVH_OVERLAP and for rounding, so that no box is missed whose triangle is hit.
        Box box = triangle_box(triangles[i]);
        float pad = 1e-3f + 3 * BVH_OVERLAP * vec3_distance(box.low, box.high) +
                    1e-6f * vec3_length(box.low);
        Vec3 pads = {pad, pad, pad};
        items[i] = (Item){{vec3_sub(box.low, pads), vec3_add(box.high, pads)}, (uint32_t)i};
    }
    add_node(bvh, triangles, range_of(items, count), 0);
    free(items);
}

void bvh_free(Bvh *bvh) {
    LIST_FREE(bvh->nodes);
    LIST_FREE(bvh->leaves);
}
