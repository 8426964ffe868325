// A glTF file while it is checked and copied.
#pragma once

#include "import/mesh/model.h"

// One of the file's arrays, which it refers to by index.
typedef struct {
    const char *name;
    const Doc **items;
    uint32_t count;
} GltfTable;

typedef struct {
    const uint8_t *first;
    size_t count, size, stride;
    int component; // glTF's number for the type
} GltfElements;

typedef struct {
    Model *model;
    Where where;
    const Doc *doc;
    Span binary; // a GLB's own buffer
    GltfTable accessors, views, buffers, materials, meshes, nodes;

    Doc *copy, *copied_accessors, *copied_views;
    Span *buffer_bytes;        // by buffer, once fetched
    LIST(GltfElements) wanted; // in the model's arena
    size_t wanted_bytes;
    uint64_t vertices, corners;
} Gltf;

// The item that a value refers to. NULL, after a report, if there is none.
const Doc *gltf_item(Gltf *gltf, const GltfTable *table, const Doc *index);

// The positions or indices of an accessor, checked to be really there.
bool gltf_elements(Gltf *gltf, const Doc *index, bool positions, GltfElements *elements);
// Gives them a place in the copy's one buffer, and returns the index of their accessor there.
int64_t gltf_copy_elements(Gltf *gltf, GltfElements elements);
// Fills that buffer. It comes last, so that a file past a limit is refused before the cost.
void gltf_fill_buffer(Gltf *gltf);
