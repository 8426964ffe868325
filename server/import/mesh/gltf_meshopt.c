#include "import/mesh/gltf_meshopt.h"

#include <meshoptimizer.h>
#include <string.h>

enum { MAX_STRIDE = 256, MAX_UNPACKED_BYTES = 512 << 20 };

typedef struct {
    int (*decode)(void *out, size_t count, size_t stride, const unsigned char *in, size_t size);
    void (*filter)(void *elements, size_t count, size_t stride);
} Codec;

// The library asserts what the extension requires of each stride. No `decode` if that is not met.
static Codec codec_for(const Doc *packing, size_t count, size_t stride) {
    const char *mode = doc_text(doc_get(packing, "mode"), ""),
               *filter = doc_text(doc_get(packing, "filter"), "NONE");
    bool plain = strcmp(filter, "NONE") == 0, indices = plain && (stride == 2 || stride == 4);
    if (strcmp(mode, "TRIANGLES") == 0 && indices && count % 3 == 0)
        return (Codec){meshopt_decodeIndexBuffer};
    if (strcmp(mode, "INDICES") == 0 && indices)
        return (Codec){meshopt_decodeIndexSequence};
    if (strcmp(mode, "ATTRIBUTES") != 0 || !stride || stride % 4 || stride > MAX_STRIDE)
        return (Codec){0};
    Codec codec = {meshopt_decodeVertexBuffer};
    if (strcmp(filter, "OCTAHEDRAL") == 0 && stride <= 8)
        codec.filter = meshopt_decodeFilterOct;
    else if (strcmp(filter, "QUATERNION") == 0 && stride == 8)
        codec.filter = meshopt_decodeFilterQuat;
    else if (strcmp(filter, "EXPONENTIAL") == 0)
        codec.filter = meshopt_decodeFilterExp;
    return plain || codec.filter ? codec : (Codec){0};
}

static bool damaged(Gltf *gltf) {
    return report_error(gltf->model->report, gltf->where,
                        "the file is damaged: a compressed buffer view cannot be unpacked");
}

bool gltf_meshopt_unpack(Gltf *gltf, const Doc *packing, Span buffer, Span *bytes) {
    size_t count = gltf_size(packing, "count"), stride = gltf_size(packing, "byteStride");
    size_t start = gltf_size(packing, "byteOffset"), size = gltf_size(packing, "byteLength");
    Codec codec = codec_for(packing, count, stride);
    if (!codec.decode || !count || start + size > buffer.size)
        return damaged(gltf);
    gltf->unpacked_bytes += (uint64_t)count * stride;
    if (gltf->unpacked_bytes > MAX_UNPACKED_BYTES)
        return report_error(gltf->model->report, gltf->where,
                            "its compressed geometry unpacks to more than %d MiB",
                            MAX_UNPACKED_BYTES >> 20);
    uint8_t *elements = arena_alloc(gltf->model->arena, count * stride);
    if (codec.decode(elements, count, stride, buffer.data + start, size) != 0)
        return damaged(gltf);
    if (codec.filter)
        codec.filter(elements, count, stride);
    *bytes = (Span){elements, count * stride};
    return true;
}
