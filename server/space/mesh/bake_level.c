// Makes a mesh level, baking it if there is no sound bake to load.
#include "space/mesh/bake.h"
#include "space/mesh/bake_hops.h"
#include "space/mesh/load.h"

#include <xxhash.h>

static bool refuse_intricate(Error *error) {
    return error_set(error, "the baked floor is too intricate; try a larger `cell`");
}

static bool bake(MeshLevel *level, const MeshPlan *plan, MeshProgress progress, Bytes *out,
                 Error *error) {
    size_t start = out->size;
    bytes_add_varint(out, mesh_plan_hash(plan));
    for (uint32_t i = 0; i <= level->level.size_count; i++) {
        MeshLevel *size = mesh_nth_size(level, i);
        size_t floor = out->size;
        if (!mesh_bake_floor(level, plan, size->bake, i == 0, progress, out, error))
            return false;
        bool read = mesh_read_floor(size, &(Reader){{out->data + floor, out->size - floor}});
        out->size = floor; // it is written again, once it is known which perches are of use
        if (!read || !mesh_bake_hops(size, out))
            return refuse_intricate(error);
    }
    bytes_add_varint(out, XXH3_64bits(out->data + start, out->size - start));
    // A fresh bake is read back like any other, so that a cached run cannot differ from the first.
    return mesh_read_bake(level, plan, (Span){out->data + start, out->size - start}) ||
           refuse_intricate(error);
}

Level *mesh_level_new(const MeshPlan *plan, Span baked, Bytes *fresh, MeshProgress progress,
                      Error *error) {
    MeshLevel *level = mesh_open(plan, error);
    if (!level)
        return NULL;
    if (mesh_read_bake(level, plan, baked) || bake(level, plan, progress, fresh, error))
        return &level->level;
    level_free(&level->level);
    return NULL;
}
