// What a snapshot keeps of each entry of the world's `spawn`, to tell how an edit has changed it.
#pragma once

#include "sim/state/state.h"

// Texts are kept as hashes, since they are only compared.
#define SPAWN_RECORD_STATE(FIELD, ARRAY) \
    FIELD(u64, kind, 0) \
    FIELD(u64, name, 0) /* 0 if it has none */ \
    FIELD(u64, route, 0) \
    FIELD(u64, settings, 0) \
    FIELD(bits, tags, 0) \
    FIELD(vec3, low, 0) /* its place, or the corners of its area */ \
    FIELD(vec3, high, 0) \
    FIELD(vec3, size, 0) \
    FIELD(f32, facing_deg, 0) \
    FIELD(u32, count, WORLD_MAX_AGENTS + 1)
STATE_STRUCT(SpawnRecord, SPAWN_RECORD_STATE);

SpawnRecord spawn_record_of(const Defs *defs, const Spawn *spawn);
const Layout *spawn_record_layout(const Defs *defs, Arena *arena);
// Of one uint16_t: an agent's `origin` as a plain number. By name it would follow the wrong entry
// once one before it has been deleted.
const Layout *spawn_origin_layout(Arena *arena);
