// Seeded random streams (SplitMix64). A stream is one integer, so it can be saved as state.
#pragma once

#include <stdint.h>

typedef uint64_t Random;

static inline uint64_t random_next(Random *random) {
    uint64_t bits = *random += 0x9e3779b97f4a7c15u;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}

// One of a seed's many independent streams.
static inline Random random_stream(uint64_t seed, uint64_t stream) {
    Random mixed = random_next(&seed) ^ stream;
    return random_next(&mixed);
}

// In [0, 1).
static inline float random_unit(Random *random) {
    return (float)(random_next(random) >> 40) / 16777216.0f;
}

static inline float random_between(Random *random, float low, float high) {
    return low + (high - low) * random_unit(random);
}

// In [0, count); 0 if count is 0.
static inline uint32_t random_below(Random *random, uint32_t count) {
    return (uint32_t)(((random_next(random) >> 32) * count) >> 32);
}
