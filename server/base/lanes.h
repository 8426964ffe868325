// Several floats at once, through the compilers' vector types, whose arithmetic gives the same bits
// as a float's. Use them only where LANES is defined, in functions marked LANES_CODE, and call
// those only if lanes_usable().
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__x86_64__) && !defined(MENACE_SCALAR)
#include <immintrin.h>
#define LANES 8
#define LANES_IN_ORDER ((Masks){0, 1, 2, 3, 4, 5, 6, 7})
#define LANES_CODE __attribute__((target("avx2,popcnt")))
#elif defined(__aarch64__) && !defined(MENACE_SCALAR)
#include <arm_neon.h>
#define LANES 4
#define LANES_IN_ORDER ((Masks){0, 1, 2, 3})
#define LANES_CODE
#endif

#ifdef LANES
typedef float Floats __attribute__((vector_size(4 * LANES)));
typedef int32_t Masks __attribute__((vector_size(4 * LANES))); // a comparison gives 0 or -1

#ifdef __x86_64__
static inline bool lanes_usable(void) {
    return __builtin_cpu_supports("avx2");
}
#define lanes_sqrt(floats) ((Floats)_mm256_sqrt_ps(floats))
// A bit for each lane that is set.
#define lanes_bits(masks) ((uint32_t)_mm256_movemask_ps((__m256)(masks)))
#else
static inline bool lanes_usable(void) {
    return true;
}
#define lanes_sqrt(floats) ((Floats)vsqrtq_f32(floats))
#define lanes_bits(masks) vaddvq_u32((uint32x4_t)((masks) & (Masks){1, 2, 4, 8}))
#endif

// Macros, since Windows passes vectors to functions through a stack that it does not align.
typedef Floats LooseFloats __attribute__((aligned(4), may_alias));
typedef Masks LooseMasks __attribute__((aligned(4), may_alias));
#define lanes_floats(from) (*(const LooseFloats *)(from))
#define lanes_masks(from) (*(const LooseMasks *)(from))
#define lanes_choose(masks, yes, no) ((Floats)(((Masks)(yes) & (masks)) | ((Masks)(no) & ~(masks))))
#endif
