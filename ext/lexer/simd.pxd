from libc.stdint cimport uint8_t, uint64_t

from bracescan._native.lexer.bits cimport VECTOR, BlockMasks, ByteClasses, SimdPath


cdef extern from "simd.h" nogil:
    const char* VECTOR_NAME

    bint is_vector_supported()
    BlockMasks classify_portable(const uint8_t* block, const ByteClasses* classes)
    BlockMasks classify_vector(const uint8_t* block, const ByteClasses* classes)
    uint64_t find_marker_candidates_portable(const uint8_t* block)
    uint64_t find_marker_candidates_vector(const uint8_t* block)


cdef inline BlockMasks classify_block(
    SimdPath simd_path, const uint8_t* block, const ByteClasses* classes
) noexcept nogil:
    return classify_vector(block, classes) if simd_path == VECTOR else classify_portable(block, classes)


cdef inline uint64_t find_marker_candidates(SimdPath simd_path, const uint8_t* block) noexcept nogil:
    return find_marker_candidates_vector(block) if simd_path == VECTOR else find_marker_candidates_portable(block)
