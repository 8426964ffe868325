#include "session/format/parts.h"

const Doc *part_unpack(Arena *arena, Span part) {
    return part.size ? doc_unpack(arena, part, NULL) : NULL;
}

uint32_t part_u32(const Doc *map, const char *key) {
    double value = doc_number(doc_get(map, key), 0);
    return value >= 0 && value <= UINT32_MAX ? (uint32_t)value : 0;
}
