// Checks that each of a glTF file's accessors lies within bytes that are really there.
#include "import/base64.h"
#include "import/mesh/gltf.h"

#include <string.h>

enum { UNSIGNED_BYTE = 5121, UNSIGNED_SHORT = 5123, UNSIGNED_INT = 5125, FLOAT = 5126 };

const Doc *gltf_item(Gltf *gltf, const GltfTable *table, const Doc *index) {
    double number = doc_number(index, -1);
    if (number >= 0 && number < table->count && number == floor(number))
        return table->items[(size_t)number];
    report_error(gltf->model->report, gltf->where,
                 "the file is damaged: it refers to one of its %s that it does not have",
                 table->name);
    return NULL;
}

// Something too large for any buffer, if it is not a size.
static uint64_t size_of(const Doc *doc, const char *key) {
    double size = doc_number(doc_get(doc, key), 0);
    return size >= 0 && size < INT32_MAX ? (uint64_t)size : INT32_MAX;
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
    uint64_t size = size_of(buffer, "byteLength");
    return bytes->size >= size ||
           report_error(gltf->model->report, gltf->where,
                        "%.200s is cut short: it has %zu of its %llu bytes",
                        uri && strncmp(uri, "data:", 5) != 0 ? uri : "a buffer", bytes->size,
                        (unsigned long long)size);
}

// The bytes of one element; 0 for a type that the accessor may not have.
static uint64_t element_size(const Doc *accessor, bool positions) {
    uint64_t component = size_of(accessor, "componentType");
    if (strcmp(doc_text(doc_get(accessor, "type"), ""), positions ? "VEC3" : "SCALAR") != 0)
        return 0;
    if (positions)
        return component == FLOAT ? 12 : 0;
    return component == UNSIGNED_INT     ? 4
           : component == UNSIGNED_SHORT ? 2
                                         : component == UNSIGNED_BYTE;
}

bool gltf_elements(Gltf *gltf, const Doc *index, bool positions, GltfElements *elements) {
    Report *report = gltf->model->report;
    const Doc *accessor = gltf_item(gltf, &gltf->accessors, index);
    if (!accessor)
        return false;
    uint64_t size = element_size(accessor, positions), count = size_of(accessor, "count");
    if (!size || doc_get(accessor, "sparse") || !doc_get(accessor, "bufferView"))
        return report_error(report, gltf->where,
                            "accessor %.0f is not supported: a mesh's must be plain floats or "
                            "indices in a buffer, neither sparse nor quantised nor compressed",
                            index->number);
    const Doc *view = gltf_item(gltf, &gltf->views, doc_get(accessor, "bufferView"));
    Span bytes;
    if (!view || !open_buffer(gltf, doc_get(view, "buffer"), &bytes))
        return false;
    uint64_t stride = size_of(view, "byteStride") ? size_of(view, "byteStride") : size;
    uint64_t start = size_of(view, "byteOffset") + size_of(accessor, "byteOffset");
    if (!count || stride < size || start + (count - 1) * stride + size > bytes.size)
        return report_error(report, gltf->where,
                            "the file is damaged: accessor %.0f runs past its buffer",
                            index->number);
    *elements = (GltfElements){bytes.data + start, count, size, stride,
                               (int)size_of(accessor, "componentType")};
    return true;
}

static size_t padding_after(size_t size) {
    return (4 - size % 4) % 4;
}

int64_t gltf_copy_elements(Gltf *gltf, GltfElements elements) {
    Doc *copy = doc_add_map(gltf->copied_views, NULL);
    size_t size = elements.count * elements.size;
    doc_add_int(copy, "buffer", 0);
    doc_add_int(copy, "byteOffset", (int64_t)gltf->wanted_bytes);
    doc_add_int(copy, "byteLength", (int64_t)size);
    gltf->wanted_bytes += size + padding_after(size);
    LIST_PUSH_IN(gltf->model->arena, gltf->wanted, elements);

    copy = doc_add_map(gltf->copied_accessors, NULL);
    doc_add_int(copy, "bufferView", gltf->copied_views->count - 1);
    doc_add_int(copy, "componentType", elements.component);
    doc_add_int(copy, "count", (int64_t)elements.count);
    doc_add_text(copy, "type", elements.component == FLOAT ? "VEC3" : "SCALAR");
    return gltf->copied_accessors->count - 1;
}

void gltf_fill_buffer(Gltf *gltf) {
    uint8_t *to = bytes_extend(&gltf->model->buffer, gltf->wanted_bytes);
    for (size_t at = 0; at < gltf->wanted.count; at++) {
        GltfElements elements = gltf->wanted.items[at];
        for (size_t i = 0; i < elements.count; i++, to += elements.size)
            memcpy(to, elements.first + i * elements.stride, elements.size);
        size_t padding = padding_after(elements.count * elements.size);
        memset(to, 0, padding);
        to += padding;
    }
}
