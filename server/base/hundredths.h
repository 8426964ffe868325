#pragma once

#include "base/lanes.h"

#include <math.h>

// Replaces four int32_t with the nearest whole hundredths of four floats, and says whether any has
// changed. Every x86-64 has these instructions.
static inline bool hundredths_renew(void *kept, const void *floats) {
#if defined(LANES) && defined(__x86_64__)
    __m128i now = _mm_cvtps_epi32(_mm_mul_ps(_mm_loadu_ps(floats), _mm_set1_ps(100)));
    bool changed = _mm_movemask_epi8(_mm_cmpeq_epi32(now, _mm_loadu_si128(kept))) != 0xffff;
    _mm_storeu_si128(kept, now);
#else
    float numbers[4];
    int32_t now[4];
    memcpy(numbers, floats, sizeof numbers);
    for (int i = 0; i < 4; i++)
        now[i] = (int32_t)lrintf(numbers[i] * 100);
    bool changed = memcmp(kept, now, sizeof now) != 0;
    memcpy(kept, now, sizeof now);
#endif
    return changed;
}
