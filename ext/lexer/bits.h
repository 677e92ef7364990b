/* Compiler primitives, and the types of simd.h, whose vector headers would double the compile time of most modules. */
#ifndef BRACESCAN_BITS_H
#define BRACESCAN_BITS_H

#include <stdint.h>
#include <string.h>

/* The `mask` of count_trailing_zeros must not be 0. */
#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define ALWAYS_INLINE static __forceinline
#define FLATTENED __declspec(noinline)
#define AVX2_TARGET
#define UNLIKELY(condition) (condition)

ALWAYS_INLINE int count_bits(uint64_t mask) { return (int)__popcnt64(mask); }

ALWAYS_INLINE uint64_t count_trailing_zeros(uint64_t mask) {
    unsigned long index;
    _BitScanForward64(&index, mask);
    return index;
}
#else
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define FLATTENED __attribute__((flatten, noinline))
#define AVX2_TARGET __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define UNLIKELY(condition) __builtin_expect(condition, 0)

ALWAYS_INLINE int count_bits(uint64_t mask) { return __builtin_popcountll(mask); }

ALWAYS_INLINE uint64_t count_trailing_zeros(uint64_t mask) { return (unsigned)__builtin_ctzll(mask); }
#endif

/* Three byte sets: stop bytes, where a rule may match; brackets; and word bytes, between two of which no rule starts.
   Bit h of row l is the ASCII byte 16h + l. */
typedef struct {
    uint8_t stop_rows[16];
    uint8_t bracket_rows[16];
    uint8_t word_rows[16];
    uint8_t stops_on_non_ascii;
    uint8_t has_word_bytes;
    uint8_t byte_flags[256]; /* the same sets, for the portable path */
} ByteClasses;

enum { STOP_FLAG = 1, BRACKET_FLAG = 2, WORD_FLAG = 4 };

typedef struct {
    uint64_t stops;
    uint64_t brackets;
} BlockMasks;

/* Returns at most 31. Branchless if the baseline instruction set has SSE2. */
#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
ALWAYS_INLINE int count_leading_spaces(const uint8_t *bytes) {
    const __m128i *halves = (const __m128i *)bytes, space = _mm_set1_epi8(' ');
    uint32_t low = _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_loadu_si128(halves), space));
    uint32_t high = _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_loadu_si128(halves + 1), space));
    return (int)count_trailing_zeros(~(low | high << 16) | 1u << 31);
}
#else
ALWAYS_INLINE int count_leading_spaces(const uint8_t *bytes) {
    int count = 0;
    while (count < 31 && bytes[count] == ' ') count++;
    return count;
}
#endif

#endif
