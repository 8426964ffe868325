// Copies a glTF file's scene: its nodes, their instances and their meshes.
#pragma once

#include "import/mesh/gltf.h"

bool gltf_copy_scene(Gltf *gltf);
