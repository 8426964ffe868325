// A frame in Godot 4's own binary form, which the engine's `bytes_to_var` decodes in native code.
// A script takes many times as long over the same MessagePack. proto/guide.md gives the keys.
#pragma once

#include "sim/view/scene.h"

// Appends the MessagePack map {godot: bin} for `frame`, which was made from `scene`.
void godot_frame_write(Span frame, const Scene *scene, Bytes *out);
