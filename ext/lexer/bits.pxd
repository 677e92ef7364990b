from libc.stdint cimport uint8_t, uint64_t


cdef extern from "bits.h" nogil:
    ctypedef struct ByteClasses:
        uint8_t stop_rows[16]
        uint8_t bracket_rows[16]
        uint8_t word_rows[16]
        uint8_t stops_on_non_ascii
        uint8_t has_word_bytes
        uint8_t byte_flags[256]

    enum:
        STOP_FLAG
        BRACKET_FLAG
        WORD_FLAG

    ctypedef struct BlockMasks:
        uint64_t stops
        uint64_t brackets

    int count_bits(uint64_t mask)
    uint64_t count_trailing_zeros(uint64_t mask)
    int count_leading_spaces(const uint8_t* bytes)


cdef enum:
    BLOCK_SIZE = 64

cdef enum SimdPath:
    PORTABLE
    VECTOR
