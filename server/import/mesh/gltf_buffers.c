// Checks that each of a glTF file's accessors lies within bytes that are really there.
#include "import/base64.h"
#include "import/mesh/gltf_meshopt.h"

#include <string.h>

const Doc *gltf_item(Gltf *gltf, const GltfTable *table, const Doc *index) {
    double number = doc_number(index, -1);
    if (number >= 0 && number < table->count && number == floor(number))
        return table->items[(size_t)number];
    report_error(gltf->model->report, gltf->where,
                 "the file is damaged: it refers to one of its %s that it does not have",
                 table->name);
    return NULL;
}

size_t gltf_size(const Doc *doc, const char *key) {
    double size = doc_number(doc_get(doc, key), 0);
    return size >= 0 && size < INT32_MAX ? (size_t)size : INT32_MAX;
}

static char *unescaped(Arena *arena, const char *uri) {
    static const char hex[] = "0123456789abcdefABCDEF";
    char *name = arena_text(arena, uri), *to = name;
    for (; *uri; uri++) {
        bool escape = *uri == '%' && strspn(uri + 1, hex) >= 2;
        *to++ = *uri;
        if (escape) {
            to[-1] = (char)strtol((char[]){uri[1], uri[2], 0}, NULL, 16);
            uri += 2;
        }
    }
    *to = 0;
    return name;
}

static bool fetch_buffer(Gltf *gltf, const char *uri, Span *bytes) {
    Model *model = gltf->model;
    Error error;
    if (!uri) {
        *bytes = gltf->binary;
    } else if (!strncmp(uri, "data:", 5)) {
        const char *digits = strstr(uri, ";base64,");
        Bytes decoded = {0};
        bool ok = digits && base64_decode(digits + 8, &decoded);
        if (ok)
            *bytes = (Span){arena_copy(model->arena, decoded.data, decoded.size), decoded.size};
        bytes_free(&decoded);
        if (!ok)
            return report_error(model->report, gltf->where, "an embedded buffer is not base64");
    } else {
        const char *name =
            bundle_resolve(model->arena, gltf->where.file, unescaped(model->arena, uri));
        const BundleFile *file = bundle_get(model->job->loader->bundle, name, &error);
        if (!file)
            return report_error(model->report, gltf->where, "the buffer '%.200s' is missing: %s",
                                uri, error.message);
        *bytes = file->bytes;
    }
    return true;
}

static bool open_buffer(Gltf *gltf, const Doc *index, Span *bytes) {
    const Doc *buffer = gltf_item(gltf, &gltf->buffers, index);
    if (!buffer)
        return false;
    Span *known = &gltf->buffer_bytes[(size_t)index->number];
    const char *uri = doc_text(doc_get(buffer, "uri"), NULL);
    if (!known->data && !fetch_buffer(gltf, uri, known))
        return false;
    *bytes = *known;
    uint64_t size = gltf_size(buffer, "byteLength");
    return bytes->size >= size ||
           report_error(gltf->model->report, gltf->where,
                        "%.200s is cut short: it has %zu of its %llu bytes",
                        uri && strncmp(uri, "data:", 5) != 0 ? uri : "a buffer", bytes->size,
                        (unsigned long long)size);
}

// `start` is where the view begins in `bytes`.
static bool open_view(Gltf *gltf, const Doc *view, size_t index, Span *bytes, uint64_t *start) {
    const Doc *packing = doc_get(doc_get(view, "extensions"), "EXT_meshopt_compression");
    *start = packing ? 0 : gltf_size(view, "byteOffset");
    if (!open_buffer(gltf, doc_get(packing ? packing : view, "buffer"), bytes))
        return false;
    if (!packing)
        return true;
    Span *unpacked = &gltf->view_bytes[index];
    if (!unpacked->data && !gltf_meshopt_unpack(gltf, packing, *bytes, unpacked))
        return false;
    *bytes = *unpacked;
    return true;
}

bool gltf_find_elements(Gltf *gltf, const Doc *doc, size_t size, GltfElements *elements) {
    const Doc *index = doc_get(doc, "bufferView"), *view = gltf_item(gltf, &gltf->views, index);
    Span bytes;
    uint64_t start;
    if (!view || !open_view(gltf, view, (size_t)index->number, &bytes, &start))
        return false;
    uint64_t stride = gltf_size(view, "byteStride") ? gltf_size(view, "byteStride") : size;
    start += gltf_size(doc, "byteOffset");
    if (!elements->count || stride < size ||
        start + (elements->count - 1) * stride + size > bytes.size)
        return report_error(gltf->model->report, gltf->where,
                            "the file is damaged: an accessor runs past its buffer");
    elements->first = bytes.data + start;
    elements->stride = stride;
    return true;
}
