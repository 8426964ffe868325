#include "tests/unit/space/house.h"

#include "tests/unit/unit.h"

const Box house_door = {{9.9f, 9, 0}, {10.3f, 11, 2.2f}};
const Box house_window = {{10.05f, 3, 1}, {10.15f, 4.5f, 2.2f}};

static void add_quad(Triangles *triangles, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    LIST_PUSH(*triangles, (Triangle){a, b, c});
    LIST_PUSH(*triangles, (Triangle){a, c, d});
}

void add_block(Triangles *triangles, Box box) {
    static const int faces[6][4] = {{4, 5, 7, 6}, {0, 2, 3, 1}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}};
    Vec3 at[8];
    for (int i = 0; i < 8; i++)
        at[i] = (Vec3){i & 1 ? box.high.x : box.low.x, i & 2 ? box.high.y : box.low.y,
                       i & 4 ? box.high.z : box.low.z};
    for (int i = 0; i < 6; i++)
        add_quad(triangles, at[faces[i][0]], at[faces[i][1]], at[faces[i][2]], at[faces[i][3]]);
}

MeshPlan house_plan(Triangles *triangles) {
    static const Box blocks[] = {{{0, 0, -0.2f}, {30, 20, 0}},   {{10, 0, 0}, {10.2f, 3, 3}},
                                 {{10, 3, 0}, {10.2f, 4.5f, 1}}, {{10, 3, 2.2f}, {10.2f, 4.5f, 3}},
                                 {{10, 4.5f, 0}, {10.2f, 9, 3}}, {{10, 11, 0}, {10.2f, 20, 3}},
                                 {{20, 0, 2.8f}, {30, 10, 3}},   {{14, 14.5f, 0}, {16, 15.5f, 1}},
                                 {{3, 14, 0}, {7, 18, 2.5f}}};
    static TurnedBox window;
    window.box = house_window;
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        add_block(triangles, blocks[i]);
    add_quad(triangles, (Vec3){25, 10, 3}, (Vec3){29, 10, 3}, (Vec3){29, 18, 0}, (Vec3){25, 18, 0});
    return (MeshPlan){.triangles = triangles->items,
                      .opaque_count = triangles->count,
                      .walker = {0.4f, 1.8f, 0.5f, 45},
                      .reach = {1.3f, 3, 2},
                      .cell_m = 0.134f,
                      .openings = &window,
                      .opening_count = 1,
                      .light = 1};
}

Level *level_of_triangles(Triangles *triangles, MeshPlan *plan) {
    plan->triangles = triangles->items;
    plan->opaque_count = triangles->count;
    if (plan->walker.radius_m == 0)
        plan->walker = (MeshWalker){0.4f, 1.8f, 0.5f, 45};
    Bytes baked = {0};
    Error error = {""};
    Level *level = mesh_level_new(plan, (Span){0}, &baked, (MeshProgress){0}, &error);
    ck_assert_msg(level, "%s", error.message);
    bytes_free(&baked);
    LIST_FREE(*triangles);
    return level;
}

Level *house_new(void) {
    Triangles triangles = {0};
    MeshPlan plan = house_plan(&triangles);
    return level_of_triangles(&triangles, &plan);
}
