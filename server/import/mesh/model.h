// The parts of the 3D reader. assimp never sees a user's file itself, only a checked copy that has
// nothing but geometry in it. So a mistake gets a message with its place, sizes are bounded before
// anything is allocated for them, and textures and materials need not exist.
#pragma once

#include "import/markup.h"
#include "space/mesh.h"

enum { MODEL_MAX_NODES = 500000, MODEL_MAX_VERTICES = 48000000 };

#define MODEL_BUFFER "level.bin"

struct aiScene;

// A node of the user's file. The copy names each by its index here, and its materials "glass" or
// "solid".
typedef struct {
    const char *name;
    Where where;
    const Doc *extras;
} ModelNode;

typedef struct {
    Meaning meaning;
    Marker marker;
    float turn_deg; // of the marker's box
} ModelMarker;

typedef struct {
    LevelJob *job;
    Arena *arena;
    Report *report;

    const char *copy_name; // its suffix tells assimp the format
    Bytes copy, buffer;    // a glTF copy calls the second MODEL_BUFFER
    LIST(ModelNode) nodes;

    LIST(Triangle) opaque, glass;
    LIST(TurnedBox) openings;
    LIST(Box) dark;
    LIST(ModelMarker) markers;
} Model;

// Each fills in the copy and the nodes, or reports why not.
bool model_copy_obj(Model *model);
bool model_copy_gltf(Model *model);
bool model_is_glass(const char *material);

// Has assimp read the copy; release the result with aiReleaseImport. NULL after a report.
const struct aiScene *model_import(Model *model);

// What a node stands for. One that is `solid`, having geometry in or under it, is level geometry
// unless it is plainly marked as something else.
Meaning model_meaning(Model *model, const ModelNode *node, bool solid);
// From "CLASS:NAME", "CLASS__NAME" or the extra `name`; otherwise NULL.
const char *model_own_name(const ModelNode *node);
// Turns the scene into the world's triangles and markers.
bool model_collect(Model *model, const struct aiScene *scene);
