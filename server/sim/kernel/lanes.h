// Arithmetic on LANES values at once. Lanes never mix, and only exactly rounded operations are
// used, so a lane's result is the same at every width.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#ifndef LANES
#error "Define LANES first"
#endif

#if LANES > 1 && defined(__SSE2__)
#include <immintrin.h>
#endif

// The processor's own instruction of that name, for the few that compilers do not find themselves.
#if LANES == 16 && defined(__AVX512DQ__)
#define NATIVE(name) _mm512_##name##_ps
#elif LANES == 8 && defined(__AVX2__)
#define NATIVE(name) _mm256_##name##_ps
#elif LANES == 4 && defined(__SSE2__)
#define NATIVE(name) _mm_##name##_ps
#endif

// Even where the optimiser would not: a constant argument then removes a branch from a hot loop.
#define INLINE static inline __attribute__((always_inline))

// For a hot loop, which the compiler then gives all the registers.
#define APART static __attribute__((noinline))

typedef float Floats __attribute__((vector_size(4 * LANES)));
typedef int32_t Ints __attribute__((vector_size(4 * LANES)));
typedef uint32_t Bits __attribute__((vector_size(4 * LANES)));
typedef Ints Mask; // What a comparison gives: -1 in each lane where it holds, and else 0.

INLINE Floats floats(float value) {
    return value - (Floats){0};
}

INLINE Ints ints(int32_t value) {
    return value + (Ints){0};
}

INLINE Ints pick_ints(Mask mask, Ints yes, Ints no) {
    return (yes & mask) | (no & ~mask);
}

// To between 0 and `most`.
INLINE Ints clamp_ints(Ints value, int32_t most) {
    return pick_ints(value > most, ints(most), value & (value > 0));
}

INLINE Floats pick(Mask mask, Floats yes, Floats no) {
    return (Floats)pick_ints(mask, (Ints)yes, (Ints)no);
}

// Zero in the other lanes, even if they held infinity or NaN.
INLINE Floats only(Mask mask, Floats value) {
    return (Floats)((Ints)value & mask);
}

INLINE Floats at_most(Floats value, Floats limit) {
#ifdef NATIVE
    return NATIVE(min)(value, limit);
#else
    return pick(value < limit, value, limit);
#endif
}

INLINE Floats at_least(Floats value, Floats limit) {
#ifdef NATIVE
    return NATIVE(max)(value, limit);
#else
    return pick(value > limit, value, limit);
#endif
}

INLINE float greatest(Floats value) {
    float most = value[0];
    for (int lane = 1; lane < LANES; lane++)
        most = value[lane] > most ? value[lane] : most;
    return most;
}

INLINE Floats magnitude(Floats value) {
    return only(ints(INT32_MAX), value);
}

INLINE bool any(Mask mask) {
#if defined(NATIVE) && LANES == 16
    return _mm512_movepi32_mask((__m512i)mask);
#elif defined(NATIVE)
    return NATIVE(movemask)((Floats)mask);
#else
    int32_t found = 0;
    for (int lane = 0; lane < LANES; lane++)
        found |= mask[lane];
    return found;
#endif
}

INLINE Floats root(Floats value) {
#ifdef NATIVE
    return NATIVE(sqrt)(value);
#else
    for (int lane = 0; lane < LANES; lane++)
        value[lane] = sqrtf(value[lane]);
    return value;
#endif
}

// From -1 to 1, evenly, as a hash of the key.
INLINE Floats random_signed(Bits key) {
    key = (key ^ key >> 16) * 0x85ebca6bU;
    key = (key ^ key >> 13) * 0xc2b2ae35U;
    key ^= key >> 16;
    return (__builtin_convertvector((Ints)key >> 8, Floats) + 0.5F) * 0x1p-23F;
}

// A vector in space for each lane.
typedef struct {
    Floats x, y, z;
} Vectors;

INLINE Vectors plus(Vectors a, Vectors b) {
    return (Vectors){a.x + b.x, a.y + b.y, a.z + b.z};
}

INLINE Vectors minus(Vectors a, Vectors b) {
    return (Vectors){a.x - b.x, a.y - b.y, a.z - b.z};
}

INLINE Vectors times(Vectors a, Floats factor) {
    return (Vectors){a.x * factor, a.y * factor, a.z * factor};
}

// For vectors along the ground: z is 0.
INLINE Vectors pick_level(Mask mask, Vectors yes, Vectors no) {
    return (Vectors){pick(mask, yes.x, no.x), pick(mask, yes.y, no.y)};
}

INLINE Floats dot(Vectors a, Vectors b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

INLINE Floats length(Vectors a) {
    return root(dot(a, a));
}

// The same direction and this length. What is too short to have a direction stays short.
INLINE Vectors resized(Vectors a, Floats wanted) {
    return times(a, wanted / at_least(length(a), floats(1e-6F)));
}

// What to multiply a vector by so that it is no longer than the limit.
INLINE Floats shrinkage(Vectors a, Floats limit) {
    Floats square = dot(a, a);
    Mask over = square > limit * limit;
    return any(over) ? pick(over, limit / root(square), floats(1)) : floats(1);
}

INLINE Vectors limited(Vectors a, Floats limit) {
    return times(a, shrinkage(a, limit));
}
