#include "space/mesh/plan_bytes.h"

#include "base/arena.h"
#include "base/container.h"

// All that is stored is made of floats, in the byte order of every system that Menace runs on.
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "packs are little-endian");

typedef struct {
    MeshWalker walker;
    float cell_m, light, dark_light;
    float up_m, down_m, across_m, vaults;
} Settings;

static void add_items(Bytes *out, const void *items, size_t count, size_t size) {
    container_add_span(out, (Span){items, count * size});
}

void mesh_level_to_bytes(const MeshPlan *plan, Span baked, Bytes *out) {
    Settings settings = {plan->walker,         plan->cell_m,      plan->light,
                         plan->dark_light,     plan->reach.up_m,  plan->reach.down_m,
                         plan->reach.across_m, plan->reach.vaults};
    add_items(out, &settings, 1, sizeof settings);
    add_items(out, plan->sizes, plan->size_count, sizeof(MeshWalker));
    bytes_add_varint(out, plan->glass_count);
    add_items(out, plan->triangles, plan->opaque_count + plan->glass_count, sizeof(Triangle));
    add_items(out, plan->openings, plan->opening_count, sizeof(TurnedBox));
    add_items(out, plan->dark, plan->dark_count, sizeof(Box));
    container_add_span(out, baked);
}

// A copy, which is aligned, and whose floats are all finite.
static const void *take_items(Reader *reader, Arena *arena, size_t *count, size_t size) {
    Span bytes = reader_text(reader);
    const float *floats = arena_copy(arena, bytes.data, bytes.size);
    reader->failed |= bytes.size % size != 0;
    for (size_t i = 0; i < bytes.size / sizeof *floats; i++)
        reader->failed |= !isfinite(floats[i]);
    *count = bytes.size / size;
    return floats;
}

static bool is_within(float value, float least, float most) {
    return value >= least && value <= most;
}

// The ranges that the keys of `level` and `body` allow.
static bool is_a_body(const MeshWalker *walker) {
    return is_within(walker->radius_m, 0.05f, 50) && is_within(walker->height_m, 0.2f, 1000) &&
           is_within(walker->climb_m, 0, 20) && is_within(walker->slope_deg, 1, 85);
}

static bool is_sound(const Settings *settings) {
    return is_a_body(&settings->walker) &&
           (settings->cell_m == 0 || is_within(settings->cell_m, 0.01f, 1000)) &&
           is_within(settings->light, 0, 1) && is_within(settings->dark_light, 0, 1);
}

Level *mesh_level_from_bytes(Span bytes, Error *error) {
    Arena arena = {0};
    Reader reader = {bytes};
    MeshPlan plan = {0};
    size_t count, triangles;
    const Settings *settings = take_items(&reader, &arena, &count, sizeof *settings);
    const MeshWalker *sizes = take_items(&reader, &arena, &plan.size_count, sizeof *sizes);
    for (size_t i = 0; i < plan.size_count && !reader.failed; i++) {
        reader.failed = i == MESH_MAX_SIZES || !is_a_body(&sizes[i]);
        if (!reader.failed)
            plan.sizes[i] = sizes[i];
    }
    plan.glass_count = reader_varint(&reader);
    plan.triangles = take_items(&reader, &arena, &triangles, sizeof(Triangle));
    plan.openings = take_items(&reader, &arena, &plan.opening_count, sizeof(TurnedBox));
    plan.dark = take_items(&reader, &arena, &plan.dark_count, sizeof(Box));
    Span baked = reader_text(&reader);
    Level *level = NULL;
    if (!reader.failed && count == 1 && is_sound(settings) && plan.glass_count <= triangles) {
        plan.opaque_count = triangles - plan.glass_count;
        plan.walker = settings->walker;
        plan.cell_m = settings->cell_m;
        plan.light = settings->light;
        plan.dark_light = settings->dark_light;
        plan.reach =
            (Agility){settings->up_m, settings->down_m, settings->across_m, settings->vaults != 0};
        level = mesh_level_load(&plan, baked, error);
    }
    arena_free(&arena);
    return level;
}
