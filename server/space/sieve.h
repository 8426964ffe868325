// Picks from a Points those of wanted groups that lie in range and in some cone, several at a time:
// with AVX2 where the CPU has it, with NEON on ARM64, and otherwise one by one. All give the same
// answer. Defining MENACE_SCALAR leaves out the first two.
#pragma once

#include "space/points.h"

enum { SIEVE_SPARE = 8 };

// Zero to start. Its entries are in the order of the Points' `sorted`.
typedef struct {
    LIST(float) x, y, reach_m;
    LIST(uint32_t) groups;
} Sieve;

// Follow it with a sieve_set for every point.
void sieve_resize(Sieve *sieve, size_t count);
void sieve_free(Sieve *sieve);

static inline void sieve_set(Sieve *sieve, size_t index, Vec3 at, float reach_m, uint32_t groups) {
    sieve->x.items[index] = at.x;
    sieve->y.items[index] = at.y;
    sieve->reach_m.items[index] = reach_m;
    sieve->groups.items[index] = groups;
}

typedef struct {
    Vec2 heading;
    float cos_half, range_m;
} SieveCone;

// Seen from above, and a centimetre generous, so that an exact test can follow.
typedef struct {
    Vec3 centre;
    float range_m;           // no point is further than this,
    float base_m, per_reach; // nor than base_m + per_reach * its own reach
    uint32_t groups;
    uint32_t cone_count; // 0 for all round
    const SieveCone *cones;
} SieveQuery;

// Writes indices into `sorted`, in rising order, and returns how many. `found` needs room for every
// point and SIEVE_SPARE more.
uint32_t sieve_find(const Sieve *sieve, const Points *points, const SieveQuery *query,
                    uint32_t *found);
// The same without SIMD.
uint32_t sieve_find_plainly(const Sieve *sieve, const Points *points, const SieveQuery *query,
                            uint32_t *found);
