#include "import/mesh/gltf_accessors.h"

#include <string.h>

// 0 for a type that glTF does not have.
static size_t component_size(int component) {
    return component == GLTF_I8 || component == GLTF_U8     ? 1
           : component == GLTF_I16 || component == GLTF_U16 ? 2
           : component == GLTF_U32 || component == GLTF_F32 ? 4
                                                            : 0;
}

static bool is_unsigned(int component) {
    return component == GLTF_U8 || component == GLTF_U16 || component == GLTF_U32;
}

static uint32_t bits_at(const GltfElements *elements, size_t index, size_t part) {
    size_t size = component_size(elements->component);
    uint32_t bits = 0;
    for (size_t byte = elements->first ? size : 0; byte--;)
        bits = bits << 8 | elements->first[index * elements->stride + part * size + byte];
    return bits;
}

static float float_of(const GltfAccessor *accessor, uint32_t bits) {
    float value, most = 1;
    switch (accessor->dense.component) {
    case GLTF_I8: value = (int8_t)bits, most = INT8_MAX; break;
    case GLTF_U8: value = (float)bits, most = UINT8_MAX; break;
    case GLTF_I16: value = (int16_t)bits, most = INT16_MAX; break;
    case GLTF_U16: value = (float)bits, most = UINT16_MAX; break;
    default: memcpy(&value, &bits, sizeof value); return value;
    }
    return accessor->normalized ? maths_max(value / most, -1) : value;
}

static bool find_sparse(Gltf *gltf, const Doc *sparse, size_t size, GltfAccessor *accessor) {
    const Doc *at = doc_get(sparse, "indices");
    accessor->sparse_at.count = accessor->sparse.count = gltf_size(sparse, "count");
    accessor->sparse_at.component = (int)gltf_size(at, "componentType");
    accessor->sparse.component = accessor->dense.component;
    bool sound = is_unsigned(accessor->sparse_at.component) &&
                 accessor->sparse.count <= accessor->dense.count;
    if (sound && (!gltf_find_elements(gltf, at, component_size(accessor->sparse_at.component),
                                      &accessor->sparse_at) ||
                  !gltf_find_elements(gltf, doc_get(sparse, "values"), size, &accessor->sparse)))
        return false;
    for (size_t i = 0; sound && i < accessor->sparse.count; i++)
        sound = bits_at(&accessor->sparse_at, i, 0) < accessor->dense.count;
    return sound || report_error(gltf->model->report, gltf->where,
                                 "the file is damaged: a sparse accessor replaces an element that "
                                 "it does not have");
}

bool gltf_accessor(Gltf *gltf, const Doc *index, int width, GltfAccessor *accessor) {
    const Doc *doc = gltf_item(gltf, &gltf->accessors, index);
    if (!doc)
        return false;
    const char *type = width == 1 ? "SCALAR" : width == 3 ? "VEC3" : "VEC4";
    int component = (int)gltf_size(doc, "componentType");
    size_t size = component_size(component) * (size_t)width;
    if (!size || strcmp(doc_text(doc_get(doc, "type"), ""), type) != 0 ||
        (width == 1 ? !is_unsigned(component) : component == GLTF_U32))
        return report_error(gltf->model->report, gltf->where,
                            "the file is damaged: accessor %.0f is of the wrong type for its use",
                            index->number);
    *accessor = (GltfAccessor){.dense = {.count = gltf_size(doc, "count"), .component = component},
                               .width = width,
                               .normalized = doc_bool(doc_get(doc, "normalized"), false),
                               .weight = 1};
    const Doc *sparse = doc_get(doc, "sparse");
    return (!doc_get(doc, "bufferView") || gltf_find_elements(gltf, doc, size, &accessor->dense)) &&
           (!sparse || find_sparse(gltf, sparse, size, accessor));
}

void gltf_read_floats(const GltfAccessor *accessor, float *out) {
    size_t width = (size_t)accessor->width;
    for (size_t i = 0; i < accessor->dense.count; i++)
        for (size_t part = 0; part < width; part++)
            out[i * width + part] = float_of(accessor, bits_at(&accessor->dense, i, part));
    for (size_t i = 0; i < accessor->sparse.count; i++)
        for (size_t part = 0; part < width; part++)
            out[bits_at(&accessor->sparse_at, i, 0) * width + part] =
                float_of(accessor, bits_at(&accessor->sparse, i, part));
}

static size_t bytes_of(const GltfWanted *wanted) {
    return wanted->parts->dense.count * (size_t)wanted->parts->width * sizeof(uint32_t);
}

int64_t gltf_want(Gltf *gltf, GltfWanted wanted) {
    Doc *copy = doc_add_map(gltf->copied_views, NULL);
    doc_add_int(copy, "buffer", 0);
    doc_add_int(copy, "byteOffset", (int64_t)gltf->wanted_bytes);
    doc_add_int(copy, "byteLength", (int64_t)bytes_of(&wanted));
    gltf->wanted_bytes += bytes_of(&wanted);
    LIST_PUSH_IN(gltf->model->arena, gltf->wanted, wanted);

    copy = doc_add_map(gltf->copied_accessors, NULL);
    doc_add_int(copy, "bufferView", gltf->copied_views->count - 1);
    doc_add_int(copy, "componentType", wanted.vertices ? GLTF_U32 : GLTF_F32);
    doc_add_int(copy, "count", (int64_t)wanted.parts->dense.count);
    doc_add_text(copy, "type", wanted.vertices ? "SCALAR" : "VEC3");
    return gltf->copied_accessors->count - 1;
}

static bool fill_indices(Gltf *gltf, const GltfWanted *wanted, uint32_t *out) {
    const GltfAccessor *accessor = wanted->parts;
    for (size_t i = 0; i < accessor->dense.count; i++)
        out[i] = bits_at(&accessor->dense, i, 0);
    for (size_t i = 0; i < accessor->sparse.count; i++)
        out[bits_at(&accessor->sparse_at, i, 0)] = bits_at(&accessor->sparse, i, 0);
    for (size_t i = 0; i < accessor->dense.count; i++)
        if (out[i] >= wanted->vertices)
            return report_error(gltf->model->report, gltf->where,
                                "the file is damaged: a face names vertex %u, of only %zu", out[i],
                                wanted->vertices);
    return true;
}

static void fill_positions(const GltfWanted *wanted, float *out) {
    gltf_read_floats(wanted->parts, out);
    size_t count = 3 * wanted->parts->dense.count;
    for (size_t part = 1; part < wanted->part_count; part++) {
        float *shifts = memory_new(count, sizeof *shifts);
        gltf_read_floats(&wanted->parts[part], shifts);
        for (size_t i = 0; i < count; i++)
            out[i] += wanted->parts[part].weight * shifts[i];
        free(shifts);
    }
}

bool gltf_fill_buffer(Gltf *gltf) {
    uint8_t *to = bytes_extend(&gltf->model->buffer, gltf->wanted_bytes);
    for (size_t i = 0; i < gltf->wanted.count; to += bytes_of(&gltf->wanted.items[i++])) {
        const GltfWanted *wanted = &gltf->wanted.items[i];
        if (!wanted->vertices)
            fill_positions(wanted, (float *)(void *)to);
        else if (!fill_indices(gltf, wanted, (uint32_t *)(void *)to))
            return false;
    }
    return true;
}
