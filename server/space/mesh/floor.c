// Baked polygons into a floor. Nothing is believed but their corners: which are joined is worked
// out here, so a damaged bake cannot point outside itself.
#include "space/mesh/floor.h"

enum { MAX_IN_BUCKET = 4096, LATER_A_SIDE = 64 };

static bool is_convex(const NavPoly *poly) {
    for (uint32_t i = 0; i < poly->count; i++) {
        Vec2 way = vec2_unit(vec3_toward(poly->corners[i], poly->corners[(i + 1) % poly->count]));
        for (uint32_t j = 0; j < poly->count; j++)
            if (!(vec2_cross(way, vec3_toward(poly->corners[i], poly->corners[j])) > -NAV_TOUCH_M))
                return false;
    }
    return true;
}

bool floor_add(Floor *floor, const Vec3 *corners, uint32_t count, const Triangle *surface,
               uint32_t triangle_count, bool perch) {
    if (count < 3 || count > NAV_MAX_CORNERS)
        return false;
    NavPoly poly = {.count = count, .base = (uint32_t)floor->nav.polys.count};
    for (uint32_t i = 0; i < count; i++)
        poly.corners[i] = corners[i];
    if (nav_area(&poly) < 0)
        for (uint32_t i = 0; i < count; i++)
            poly.corners[i] = corners[count - 1 - i];
    poly.box = nav_box(&poly);
    NavGround ground = {poly.box, nav_area(&poly), (uint32_t)floor->surface.count, triangle_count,
                        .perch = perch};
    if (!(ground.floor_m2 > 1e-6f) || !is_convex(&poly))
        return false;
    for (uint32_t i = 0; i < triangle_count; i++) {
        Box box = triangle_box(surface[i]);
        ground.box.low.z = maths_min(ground.box.low.z, box.low.z);
        ground.box.high.z = maths_max(ground.box.high.z, box.high.z);
        LIST_PUSH(floor->surface, surface[i]);
    }
    LIST_PUSH(floor->nav.polys, poly);
    LIST_PUSH(floor->grounds, ground);
    return true;
}

float floor_height(const Floor *floor, uint32_t base, Vec2 at) {
    const NavGround *ground = &floor->grounds.items[base];
    float low = ground->box.low.z, high = ground->box.high.z, height = low, deepest = -INFINITY;
    // Rounding can put a point just outside every triangle: take the one that it is furthest in.
    for (uint32_t i = 0; i < ground->triangle_count && low < high && deepest < 0; i++) {
        Triangle triangle = floor->surface.items[ground->first_triangle + i];
        Vec2 first = vec3_toward(triangle.a, triangle.b),
             second = vec3_toward(triangle.a, triangle.c);
        Vec2 offset = vec2_sub(at, vec3_flat(triangle.a));
        float size = vec2_cross(first, second);
        if (fabsf(size) < 1e-8f)
            continue;
        float u = vec2_cross(offset, second) / size, v = vec2_cross(first, offset) / size;
        float depth = maths_min(maths_min(u, v), 1 - u - v);
        if (depth > deepest) {
            deepest = depth;
            height = triangle.a.z + u * (triangle.b.z - triangle.a.z) +
                     v * (triangle.c.z - triangle.a.z);
        }
    }
    return maths_clamp(height, low, high);
}

static int bucket_of(float offset, float per_m, int count) {
    return (int)maths_clamp(offset * per_m, 0, (float)count - 1);
}

static FloorWalk walk_in(const Floor *floor, const FloorBuckets *buckets, Box box) {
    Vec2 origin = floor->origin;
    FloorWalk walk = {buckets, bucket_of(box.low.x - origin.x, buckets->per_m, buckets->columns),
                      bucket_of(box.low.y - origin.y, buckets->per_m, buckets->rows),
                      bucket_of(box.high.x - origin.x, buckets->per_m, buckets->columns),
                      bucket_of(box.high.y - origin.y, buckets->per_m, buckets->rows)};
    walk.column = walk.first_column - 1;
    walk.row = walk.first_row;
    walk.box = box;
    walk.late = floor->indexed + floor->added;
    return walk;
}

FloorWalk floor_near(const Floor *floor, Box box) {
    return walk_in(floor, &floor->baked, box);
}

FloorWalk floor_near_wide(const Floor *floor, Box box) {
    FloorWalk walk = floor_near(floor, box);
    size_t buckets = (size_t)(walk.last_column - walk.first_column + 1) *
                     (size_t)(walk.last_row - walk.first_row + 1);
    if (buckets > floor->indexed / 4)
        walk = (FloorWalk){.row = 1, .box = box};
    return walk;
}

static bool next_bucket(FloorWalk *walk, size_t *bucket) {
    if (++walk->column > walk->last_column) {
        walk->column = walk->first_column;
        walk->row++;
    }
    *bucket = (size_t)walk->row * (size_t)walk->buckets->columns + (size_t)walk->column;
    return walk->row <= walk->last_row;
}

uint32_t floor_next(const Floor *floor, FloorWalk *walk) {
    for (size_t bucket;;) {
        while (walk->next < walk->end) {
            uint32_t base = walk->buckets->members[walk->next++];
            if (base < floor->indexed || boxes_touch(walk->box, floor->grounds.items[base].box))
                return base;
        }
        if (walk->row <= walk->last_row && next_bucket(walk, &bucket)) {
            walk->next = walk->buckets->starts[bucket];
            walk->end = walk->buckets->starts[bucket + 1];
        } else if (floor->added && walk->buckets == &floor->baked) {
            *walk = walk_in(floor, &floor->later, walk->box);
        } else {
            break;
        }
    }
    for (; walk->late < floor->grounds.count; walk->late++)
        if (boxes_touch(walk->box, floor->grounds.items[walk->late].box))
            return walk->late++;
    return NAV_NONE;
}

// With the polygons from `first` on. False if more than `most` meet one bucket.
static bool fill_buckets(Floor *floor, FloorBuckets *buckets, uint32_t first, uint32_t most) {
    const NavGround *grounds = floor->grounds.items;
    size_t count = (size_t)buckets->columns * (size_t)buckets->rows, bucket;
    buckets->starts = memory_new(count + 1, sizeof *buckets->starts);
    for (size_t i = first; i < floor->grounds.count; i++) {
        FloorWalk walk = walk_in(floor, buckets, box_widened(grounds[i].box, NAV_TOUCH_M));
        while (next_bucket(&walk, &bucket))
            if (++buckets->starts[bucket] > most)
                return false;
    }
    for (size_t i = 0; i < count; i++)
        buckets->starts[i + 1] += buckets->starts[i];
    buckets->members = memory_new(buckets->starts[count] + 1, sizeof *buckets->members);
    for (size_t i = floor->grounds.count; i-- > first;) {
        FloorWalk walk = walk_in(floor, buckets, box_widened(grounds[i].box, NAV_TOUCH_M));
        while (next_bucket(&walk, &bucket))
            buckets->members[--buckets->starts[bucket]] = (uint32_t)i;
    }
    return true;
}

static bool index_baked(Floor *floor, float bucket_m) {
    Box all = {0};
    floor->indexed = (uint32_t)floor->grounds.count;
    for (size_t i = 0; i < floor->grounds.count; i++)
        all = i ? box_union(all, floor->grounds.items[i].box) : floor->grounds.items[i].box;
    floor->origin = vec3_flat(all.low);
    float per_m = 1 / bucket_m;
    floor->baked = (FloorBuckets){per_m, 1 + maths_floor((all.high.x - all.low.x) * per_m),
                                  1 + maths_floor((all.high.y - all.low.y) * per_m)};
    return fill_buckets(floor, &floor->baked, 0, MAX_IN_BUCKET);
}

void floor_forget_added(Floor *floor) {
    free(floor->later.starts);
    free(floor->later.members);
    floor->later = (FloorBuckets){0};
    floor->added = 0;
}

// The buckets depend on the level alone, so what is added far off cannot change a walk's order.
void floor_index_added(Floor *floor) {
    const FloorBuckets *baked = &floor->baked;
    int wider = 2 + (baked->columns > baked->rows ? baked->columns : baked->rows) / LATER_A_SIDE;
    floor_forget_added(floor);
    floor->later = (FloorBuckets){baked->per_m / (float)wider, 1 + baked->columns / wider,
                                  1 + baked->rows / wider};
    fill_buckets(floor, &floor->later, floor->indexed, UINT32_MAX);
    floor->added = (uint32_t)floor->grounds.count - floor->indexed;
}

static bool boxes_near(Box a, Box b, float rise_m) {
    return boxes_touch(a, b) && a.low.z <= b.high.z + rise_m && b.low.z <= a.high.z + rise_m;
}

bool floor_join(Floor *floor, float bucket_m, float rise_m) {
    if (!index_baked(floor, bucket_m))
        return false;
    Nav *nav = &floor->nav;
    uint32_t *tried_by = memory_new(nav->polys.count + 1, sizeof *tried_by);
    for (uint32_t index = 0; index < nav->polys.count; index++) {
        NavPoly *poly = &nav->polys.items[index];
        Box box = box_widened(floor->grounds.items[index].box, NAV_TOUCH_M);
        poly->first_portal = (uint32_t)nav->portals.count;
        tried_by[index] = index + 1;
        FloorWalk walk = floor_near(floor, box);
        for (uint32_t other; (other = floor_next(floor, &walk)) != NAV_NONE;) {
            NavPortal portal;
            bool fresh = tried_by[other] != index + 1;
            tried_by[other] = index + 1;
            if (!fresh || !boxes_near(box, floor->grounds.items[other].box, rise_m) ||
                !nav_shared_edge(poly, &nav->polys.items[other], &portal))
                continue;
            Vec2 middle = vec2_scale(vec2_add(portal.a, portal.b), 0.5f);
            float rise = floor_height(floor, index, middle) - floor_height(floor, other, middle);
            portal.to = other;
            // A real polygon has a few neighbours; the limit keeps a forged one's memory bounded.
            if (fabsf(rise) <= rise_m && poly->portal_count < 128) {
                LIST_PUSH(nav->portals, portal);
                poly->portal_count++;
            }
        }
    }
    free(tried_by);
    return true;
}

uint32_t floor_find_islands(Floor *floor) {
    const Nav *nav = &floor->nav;
    NavGround *grounds = floor->grounds.items;
    uint32_t islands = 0, *stack = memory_new(nav->polys.count + 1, sizeof *stack);
    for (uint32_t seed = 0; seed < nav->polys.count; seed++) {
        if (grounds[seed].island)
            continue;
        grounds[seed].island = ++islands;
        stack[0] = seed;
        for (size_t waiting = 1; waiting;) {
            const NavPoly *poly = &nav->polys.items[stack[--waiting]];
            for (uint32_t i = 0; i < poly->portal_count; i++) {
                uint32_t to = nav->portals.items[poly->first_portal + i].to;
                if (!grounds[to].island) {
                    grounds[to].island = islands;
                    stack[waiting++] = to;
                }
            }
        }
    }
    free(stack);
    return islands;
}

void floor_free(Floor *floor) {
    LIST_FREE(floor->nav.polys);
    LIST_FREE(floor->nav.portals);
    LIST_FREE(floor->grounds);
    LIST_FREE(floor->surface);
    free(floor->baked.starts);
    free(floor->baked.members);
    *floor = (Floor){0};
}
