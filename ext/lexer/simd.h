/* Classifies a 64-byte block into bit masks, bit i for byte i, with AVX2, NEON or portable scalar code. */
#ifndef BRACESCAN_SIMD_H
#define BRACESCAN_SIMD_H

#include "bits.h"

/* Packs the low bits of eight bytes into one byte. */
ALWAYS_INLINE uint64_t pack_low_bits(uint64_t bytes) {
    return (bytes & 0x0101010101010101ull) * 0x0102040810204080ull >> 56;
}

ALWAYS_INLINE uint64_t clear_word_interiors(uint64_t stops, uint64_t words) { return stops & ~(words & words << 1); }

static inline BlockMasks classify_portable(const uint8_t *block, const ByteClasses *classes) {
    BlockMasks masks = {0, 0};
    uint64_t words = 0;
    for (int start = 0; start < 64; start += 8) {
        uint64_t flags = 0;
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++) flags |= (uint64_t)classes->byte_flags[block[start + i]] << 8 * i;
        masks.stops |= pack_low_bits(flags / STOP_FLAG) << start;
        masks.brackets |= pack_low_bits(flags / BRACKET_FLAG) << start;
        words |= pack_low_bits(flags / WORD_FLAG) << start;
    }
    masks.stops = clear_word_interiors(masks.stops, words);
    return masks;
}

/* A mask of marker candidates has a bit for at least each byte that starts a `bracescan:` comment (a `b`, and a colon
   COLON_OFFSET bytes later), or that starts a line with three of one of the bytes in MARKER_BYTES. */
#define COLON_OFFSET 9
/* Indexed by the low nibble. 0xFF is not in UTF-8. */
#define MARKER_BYTES '`', -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, '<', '=', '>', -1

ALWAYS_INLINE uint64_t find_marker_candidates_portable(const uint8_t *block) {
    uint8_t matches = 0;
    for (int i = 0; i < 64; i++) {
        matches |= (block[i - 1] == '\n') & (block[i] == block[i + 2]) & (block[i] >= '<') & (block[i] <= '`');
        matches |= (block[i] == 'b') & (block[i + COLON_OFFSET] == ':');
    }
    return matches ? ~0ull : 0;
}

#if defined(__x86_64__) || defined(_M_X64)
#include <immintrin.h>

#define VECTOR_NAME "avx2"
#define VECTOR_TARGET AVX2_TARGET

static inline int is_vector_supported(void) {
#if defined(_MSC_VER) && !defined(__clang__)
    enum { EBX = 1, ECX = 2, OSXSAVE = 1 << 27, AVX2 = 1 << 5, XMM_AND_YMM_STATE = 6 };
    int basic[4], extended[4];
    __cpuid(basic, 0);
    if (basic[0] < 7) return 0;
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    return basic[ECX] & OSXSAVE && extended[EBX] & AVX2 && (_xgetbv(0) & XMM_AND_YMM_STATE) == XMM_AND_YMM_STATE;
#else
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
#endif
}

VECTOR_TARGET ALWAYS_INLINE __m256i load_vector(const uint8_t *bytes) {
    return _mm256_loadu_si256((const __m256i *)bytes);
}

VECTOR_TARGET ALWAYS_INLINE uint64_t pack_high_bits(__m256i low, __m256i high) {
    return (uint32_t)_mm256_movemask_epi8(low) | (uint64_t)(uint32_t)_mm256_movemask_epi8(high) << 32;
}

VECTOR_TARGET ALWAYS_INLINE __m256i test_membership(__m256i bytes, const uint8_t *rows) {
    __m256i high_nibbles = _mm256_and_si256(_mm256_srli_epi16(bytes, 4), _mm256_set1_epi8(7));
    __m256i bit = _mm256_shuffle_epi8(_mm256_set1_epi64x((long long)0x8040201008040201ull), high_nibbles);
    __m256i row = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)rows)), bytes);
    return _mm256_cmpeq_epi8(_mm256_and_si256(row, bit), bit);
}

VECTOR_TARGET ALWAYS_INLINE uint64_t find_members(__m256i low, __m256i high, const uint8_t *rows) {
    return pack_high_bits(test_membership(low, rows), test_membership(high, rows));
}

VECTOR_TARGET static inline BlockMasks classify_vector(const uint8_t *block, const ByteClasses *classes) {
    __m256i low = load_vector(block), high = load_vector(block + 32);
    BlockMasks masks = {find_members(low, high, classes->stop_rows), find_members(low, high, classes->bracket_rows)};
    if (classes->has_word_bytes)
        masks.stops = clear_word_interiors(masks.stops, find_members(low, high, classes->word_rows));
    if (UNLIKELY(classes->stops_on_non_ascii != 0)) masks.stops |= pack_high_bits(low, high);
    return masks;
}

VECTOR_TARGET ALWAYS_INLINE __m256i match_marker_bytes(const uint8_t *bytes) {
    __m256i expected = _mm256_shuffle_epi8(_mm256_setr_epi8(MARKER_BYTES, MARKER_BYTES), load_vector(bytes));
    __m256i lines = _mm256_and_si256(_mm256_cmpeq_epi8(load_vector(bytes - 1), _mm256_set1_epi8('\n')),
                                     _mm256_cmpeq_epi8(load_vector(bytes + 2), expected));
    __m256i names = _mm256_and_si256(_mm256_cmpeq_epi8(load_vector(bytes), _mm256_set1_epi8('b')),
                                     _mm256_cmpeq_epi8(load_vector(bytes + COLON_OFFSET), _mm256_set1_epi8(':')));
    return _mm256_or_si256(names, lines);
}

VECTOR_TARGET static inline uint64_t find_marker_candidates_vector(const uint8_t *block) {
    __m256i low = match_marker_bytes(block), high = match_marker_bytes(block + 32);
    return _mm256_movemask_epi8(_mm256_or_si256(low, high)) ? pack_high_bits(low, high) : 0;
}

#elif defined(__aarch64__)
#include <arm_neon.h>

#define VECTOR_NAME "neon"
#define VECTOR_TARGET

static inline int is_vector_supported(void) { return 1; }

ALWAYS_INLINE uint8x16_t get_lane_bits(void) { return vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201ull)); }

ALWAYS_INLINE uint64_t pack_lanes(const uint8x16_t lanes[4]) {
    uint8x16_t low = vpaddq_u8(vandq_u8(lanes[0], get_lane_bits()), vandq_u8(lanes[1], get_lane_bits()));
    uint8x16_t high = vpaddq_u8(vandq_u8(lanes[2], get_lane_bits()), vandq_u8(lanes[3], get_lane_bits()));
    uint8x16_t all = vpaddq_u8(low, high);
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(all, all)), 0);
}

ALWAYS_INLINE uint8x16_t test_membership(uint8x16_t bytes, const uint8_t *rows) {
    uint8x16_t bit = vqtbl1q_u8(get_lane_bits(), vshrq_n_u8(bytes, 4));
    /* An out-of-range index yields 0, which excludes non-ASCII bytes. */
    return vtstq_u8(vqtbl1q_u8(vld1q_u8(rows), vandq_u8(bytes, vdupq_n_u8(0x8F))), bit);
}

static inline BlockMasks classify_vector(const uint8_t *block, const ByteClasses *classes) {
    uint8x16_t stops[4], brackets[4], words[4], top_bit = vdupq_n_u8(classes->stops_on_non_ascii << 7);
    for (int i = 0; i < 4; i++) {
        uint8x16_t bytes = vld1q_u8(block + 16 * i);
        stops[i] = vorrq_u8(test_membership(bytes, classes->stop_rows), vtstq_u8(bytes, top_bit));
        brackets[i] = test_membership(bytes, classes->bracket_rows);
    }
    BlockMasks masks = {pack_lanes(stops), pack_lanes(brackets)};
    if (classes->has_word_bytes) {
        for (int i = 0; i < 4; i++) words[i] = test_membership(vld1q_u8(block + 16 * i), classes->word_rows);
        masks.stops = clear_word_interiors(masks.stops, pack_lanes(words));
    }
    return masks;
}

static inline uint64_t find_marker_candidates_vector(const uint8_t *block) {
    static const int8_t marker_bytes[16] = {MARKER_BYTES};
    uint8x16_t matches[4], table = vreinterpretq_u8_s8(vld1q_s8(marker_bytes));
    for (int i = 0; i < 4; i++) {
        const uint8_t *bytes = block + 16 * i;
        uint8x16_t expected = vqtbl1q_u8(table, vandq_u8(vld1q_u8(bytes), vdupq_n_u8(15)));
        uint8x16_t lines = vandq_u8(vceqq_u8(vld1q_u8(bytes - 1), vdupq_n_u8('\n')),
                                    vceqq_u8(vld1q_u8(bytes + 2), expected));
        uint8x16_t names = vandq_u8(vceqq_u8(vld1q_u8(bytes), vdupq_n_u8('b')),
                                    vceqq_u8(vld1q_u8(bytes + COLON_OFFSET), vdupq_n_u8(':')));
        matches[i] = vorrq_u8(lines, names);
    }
    return pack_lanes(matches);
}

#else
#define VECTOR_NAME "portable"
#define VECTOR_TARGET
#define classify_vector classify_portable
#define find_marker_candidates_vector find_marker_candidates_portable

static inline int is_vector_supported(void) { return 0; }
#endif

/* Compiles a function, and all its callees, for the vector path. */
#define VECTOR_FUNCTION VECTOR_TARGET FLATTENED

#endif
