#include "load/pack/packed_level.h"

#include "base/container.h"
#include "base/doc_pack.h"
#include "load/pack/markup_bytes.h"
#include "space/mesh/plan_bytes.h"

#include <xxhash.h>

enum { PACKED_GRID, PACKED_MESH };

static uint64_t settings_hash(const Doc *doc) {
    Bytes packed = {0};
    doc_pack(doc, &packed);
    uint64_t hash = XXH3_64bits(packed.data, packed.size);
    bytes_free(&packed);
    return hash;
}

static void write_grid(const GridPlan *plan, Bytes *out) {
    uint32_t fields[] = {(uint32_t)plan->width, (uint32_t)plan->height,
                         (uint32_t)plan->first_column, (uint32_t)plan->first_row, 0};
    memcpy(&fields[4], &plan->cell_m, sizeof plan->cell_m);
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        bytes_add_varint(out, fields[i]);
    size_t count = (size_t)plan->width * (size_t)plan->height;
    container_add_span(out, (Span){plan->cells, count});
    container_add_span(out, (Span){plan->light, plan->light ? count : 0});
}

static Level *read_grid(Reader *reader, Error *error) {
    GridPlan plan = {0};
    plan.width = (int)(reader_varint(reader) & INT32_MAX);
    plan.height = (int)(reader_varint(reader) & INT32_MAX);
    plan.first_column = (int)reader_varint(reader);
    plan.first_row = (int)reader_varint(reader);
    uint32_t bits = (uint32_t)reader_varint(reader);
    memcpy(&plan.cell_m, &bits, sizeof bits);
    Span cells = reader_text(reader), light = reader_text(reader);
    reader->failed |= cells.size != (uint64_t)plan.width * (uint64_t)plan.height ||
                      (light.size && light.size != cells.size);
    for (size_t i = 0; i < cells.size; i++)
        reader->failed |= cells.data[i] > GRID_LOW_COVER;
    plan.cells = cells.data;
    plan.light = light.size ? light.data : NULL;
    return reader->failed ? NULL : grid_level_new(&plan, error);
}

void packed_level_write(Loader *loader, const Doc *doc, const LoadedLevel *level,
                        size_t first_file) {
    Bytes out = {0};
    container_add_hash(&out, bundle_remove_from(loader->bundle, first_file));
    container_add_hash(&out, settings_hash(doc));
    markup_bytes_write(level->markup, &out);
    markup_bytes_write(level->summary, &out);
    const GridPlan *grid = grid_plan(level->level);
    bytes_add_varint(&out, grid ? PACKED_GRID : PACKED_MESH);
    if (grid)
        write_grid(grid, &out);
    else
        bytes_add(&out, level->mesh_bytes.data, level->mesh_bytes.size);
    bundle_add(loader->bundle, BUNDLE_PACKED_LEVEL, bytes_span(&out));
    bytes_free(&out);
}

bool packed_level_read(Loader *loader, const Doc *doc, Span bytes, LoadedLevel *out) {
    *out = (LoadedLevel){0};
    Reader reader = {bytes};
    container_take_hash(&reader); // the bundle's own
    if (container_take_hash(&reader) != settings_hash(doc) && !reader.failed)
        return report_error(loader->report, doc->where,
                            "a pack's level is baked and cannot be changed; change the world, and "
                            "pack it again");
    out->markup = markup_bytes_read(&reader, loader->arena);
    out->summary = markup_bytes_read(&reader, loader->arena);
    uint64_t sort = reader_varint(&reader);
    Error error = {"it is damaged"};
    if (!reader.failed && doc_is(out->markup, DOC_MAP) && doc_is(out->summary, DOC_MAP) &&
        sort <= PACKED_MESH)
        out->level = sort == PACKED_GRID ? read_grid(&reader, &error)
                                         : mesh_level_from_bytes(reader.rest, &error);
    return out->level || report_error(loader->report, doc->where,
                                      "the pack's level cannot be read: %s", error.message);
}
