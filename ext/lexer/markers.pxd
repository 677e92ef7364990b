# A prefilter for conflict markers, code fences and `bracescan:` comments. bracescan.check verifies each match.

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memcmp

from bracescan._native.lexer.bits cimport BLOCK_SIZE, SimdPath, count_trailing_zeros
from bracescan._native.lexer.simd cimport find_marker_candidates


cdef inline bint is_marker(const uint8_t* text, int32_t offset) noexcept nogil:
    cdef const uint8_t* current = text + offset
    if current[0] == c"b":
        return memcmp(current, b"bracescan:", 10) == 0
    if (current - 1)[0] != c"\n" and offset != 3:
        return False
    if current[0] == c"`":
        return current[1] == c"`" and current[2] == c"`"
    return c"<" <= current[0] <= c">" and current[7] <= c" " and memcmp(current, current + 1, 6) == 0


cdef inline bint is_valid_in_literal(uint8_t marker_byte) noexcept nogil:
    """A fence and a lone `=======` are common in literals, comments and prose, and are errors only in code."""
    return marker_byte in b"`="


cdef inline int32_t search_marker(SimdPath simd_path, const uint8_t* text, int32_t start, int32_t size) noexcept nogil:
    """Returns the offset of the first marker from `start` on, or at least `size` if there is none."""
    cdef uint64_t candidates
    if start == 0 and text[0] == 0xEF and is_marker(text, 3):  # after a byte order mark
        return 3
    while start < size:
        candidates = find_marker_candidates(simd_path, text + start)
        while candidates:
            if is_marker(text, start + count_trailing_zeros(candidates)):
                return start + count_trailing_zeros(candidates)
            candidates &= candidates - 1
        start += BLOCK_SIZE
    return size
