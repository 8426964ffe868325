#include "base/random.h"
#include "tests/unit/space/every_triangle.h"
#include "tests/unit/space/house.h"
#include "tests/unit/unit.h"

static Vec3 random_point(Random *random, float reach) {
    Vec3 at;
    at.x = random_between(random, -reach, reach);
    at.y = random_between(random, -reach, reach);
    at.z = random_between(random, -reach, reach);
    return at;
}

static void compare_rays(Random *random, const Triangles *triangles, int rays) {
    Bvh bvh;
    bvh_build(&bvh, triangles->items, triangles->count);
    int blocked = 0;
    for (int i = 0; i < rays; i++) {
        Vec3 from = random_point(random, 20), to = vec3_add(from, random_point(random, 20));
        // Level and axis-aligned lines are the usual ones, and the ones that divide by zero.
        to.z = i % 2 ? from.z : to.z;
        to.x = i % 6 == 1 ? from.x : to.x;
        double expected = every_triangle(triangles->items, triangles->count, from, to);
        BvhHit hit = {1};
        bool agrees = bvh_blocks(&bvh, from, to) == (expected < 1) &&
                      bvh_first(&bvh, from, to, &hit) == (expected < 1) &&
                      fabs(hit.fraction - expected) < 1e-3 &&
                      (bvh_walls(&bvh, from, to, 3) > 0) == (expected < 1);
        if (!agrees)
            ck_abort_msg("ray %d: the tree says %g, every triangle %g", i, hit.fraction, expected);
        blocked += expected < 1;
    }
    ck_assert(blocked > rays / 20 && blocked < rays * 19 / 20);
    bvh_free(&bvh);
}

TEST(the_tree_equals_a_test_of_every_triangle) {
    Random random = 1;
    Triangles triangles = {0};
    for (int i = 0; i < 600; i++) {
        Vec3 at = random_point(&random, 20), b = random_point(&random, i % 50 ? 3 : 30);
        LIST_PUSH(triangles,
                  (Triangle){at, vec3_add(at, b), vec3_add(at, random_point(&random, 3))});
    }
    compare_rays(&random, &triangles, 6000);
    triangles.count = 0;
    for (int i = 0; i < 60; i++) {
        Vec3 at = random_point(&random, 20);
        add_block(&triangles, (Box){at, vec3_add(at, (Vec3){(float)(i % 7), 4, 5})});
    }
    compare_rays(&random, &triangles, 6000);
    LIST_FREE(triangles);
}

TEST(copies_of_one_triangle_make_a_shallow_tree) {
    Triangles triangles = {0};
    for (int i = 0; i < 20000; i++)
        LIST_PUSH(triangles, (Triangle){{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
    Bvh bvh;
    bvh_build(&bvh, triangles.items, triangles.count);
    ck_assert_int_eq(bvh_walls(&bvh, (Vec3){0.2f, 0.2f, 1}, (Vec3){0.2f, 0.2f, -1}, 9), 1);
    ck_assert(!bvh_blocks(&bvh, (Vec3){0.9f, 0.9f, 1}, (Vec3){0.9f, 0.9f, -1}));
    ck_assert(!bvh_blocks(&bvh, (Vec3){NAN, 0, 1}, (Vec3){0, 0, -1}));
    bvh_free(&bvh);
    LIST_FREE(triangles);
}

TEST(no_line_slips_between_two_triangles) {
    Triangles triangles = {0};
    add_block(&triangles, (Box){{100, 100, 0}, {103, 103, 3}});
    Bvh bvh;
    bvh_build(&bvh, triangles.items, triangles.count);
    Random random = 2;
    int leaks = 0;
    for (int i = 0; i < 20000; i++) {
        float along = random_between(&random, 0, 3);
        Vec3 seam = {100 + along, 100 + along, 3}, way = random_point(&random, 20);
        way.z = 1 + fabsf(way.z);
        leaks += !bvh_blocks(&bvh, vec3_add(seam, way), vec3_sub(seam, vec3_scale(way, 0.01f)));
    }
    ck_assert_int_eq(leaks, 0);
    bvh_free(&bvh);
    LIST_FREE(triangles);
}

TEST(ceilings_stop_eyes_and_muffle_ears) {
    Level *level = house_new();
    Space *space = space_new(level);
    Vec3 under = {25, 5, 1.6f}, over = {24, 5, 4.6f};
    SpaceHit hit;
    ck_assert(!space_sight(space, under, over, &hit));
    ck_assert_str_eq(hit.what, "a ceiling");
    ck_assert_float_eq_tol(hit.at.z, 2.8f, 1e-3f);
    ck_assert(!space_sight(space, over, under, &hit));
    ck_assert_str_eq(hit.what, "a floor");
    ck_assert_int_eq(space_barriers(space, under, over, 4), 1);
    ck_assert_int_eq(space_barriers(space, (Vec3){5, 7, 1}, (Vec3){29, 7, 3.5f}, 4), 2);
    ck_assert_int_eq(space_barriers(space, under, (Vec3){15, 5, 1.6f}, 4), 0);
    // From the edge of the deck the ground can be seen, and from its back it cannot.
    ck_assert(space_sight(space, (Vec3){20.5f, 5, 4.6f}, (Vec3){15, 5, 1}, NULL));
    ck_assert(!space_sight(space, (Vec3){29, 5, 4.6f}, (Vec3){18, 5, 1}, NULL));
    // The low block hides one who crouches, and not one who stands.
    ck_assert(!space_sight(space, (Vec3){15, 10, 1.2f}, (Vec3){15, 16, 0.8f}, NULL));
    ck_assert(space_sight(space, (Vec3){15, 10, 1.6f}, (Vec3){15, 16, 1.6f}, NULL));
    space_free(space);
    level_free(level);
}
