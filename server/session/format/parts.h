// Reads the MessagePack parts of a Scene, and other maps whose values cannot be trusted.
#pragma once

#include "base/doc_pack.h"

// One of a scene's MessagePack parts; NULL if it is empty or unsound.
const Doc *part_unpack(Arena *arena, Span part);
// A map's id or tick; 0 if it is missing or out of range.
uint32_t part_u32(const Doc *map, const char *key);
