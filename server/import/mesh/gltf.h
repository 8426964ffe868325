// A glTF file while it is checked and copied.
#pragma once

#include "import/mesh/model.h"

// One of the file's arrays, which it refers to by index.
typedef struct {
    const char *name;
    const Doc **items;
    uint32_t count;
} GltfTable;

// glTF's numbers for the types of a component.
enum { GLTF_I8 = 5120, GLTF_U8, GLTF_I16, GLTF_U16, GLTF_U32 = 5125, GLTF_F32 };

// Elements in a buffer, checked to be really there.
typedef struct {
    const uint8_t *first; // NULL if they are all zero
    size_t count, stride;
    int component;
} GltfElements;

typedef struct {
    GltfElements dense;
    GltfElements sparse_at, sparse; // the elements that replace some of those
    int width;                      // components in an element
    bool normalized;
    float weight; // of a morph target; otherwise 1
} GltfAccessor;

// An accessor of the copy: a primitive's indices, or its positions with their morph targets added.
typedef struct {
    const GltfAccessor *parts;
    size_t part_count;
    size_t vertices; // that indices must be below; 0 for positions
} GltfWanted;

typedef struct {
    Model *model;
    Where where;
    const Doc *doc;
    Span binary; // a GLB's own buffer
    GltfTable accessors, views, buffers, materials, meshes, nodes;

    Doc *copy, *copied_accessors, *copied_views;
    Span *buffer_bytes;      // by buffer, once fetched
    Span *view_bytes;        // by view, once unpacked
    LIST(GltfWanted) wanted; // in the model's arena
    size_t wanted_bytes;
    uint64_t vertices, corners, unpacked_bytes;
} Gltf;

GltfTable gltf_table(const Gltf *gltf, const char *name);
// The item that a value refers to. NULL, after a report, if there is none.
const Doc *gltf_item(Gltf *gltf, const GltfTable *table, const Doc *index);

// The elements that a map's `bufferView` and `byteOffset` lead to. Set their count and component.
bool gltf_find_elements(Gltf *gltf, const Doc *doc, size_t size, GltfElements *elements);
// Something too large for any buffer, if it is not a size.
size_t gltf_size(const Doc *doc, const char *key);
