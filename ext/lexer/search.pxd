# Anchored and unanchored pattern search.

from libc.stdint cimport int32_t, uint64_t

from bracescan._native.lexer.bits cimport BLOCK_SIZE, count_trailing_zeros
from bracescan._native.lexer.matcher cimport match_pattern
from bracescan._native.lexer.pattern cimport NO_MATCH, Node, Span, contains_byte
from bracescan._native.lexer.simd cimport classify_block
from bracescan._native.lexer.state cimport Lexer
from bracescan._native.lexer.tables cimport SearchPattern


cdef inline int32_t match_anchored(Lexer* lexer, const Node* pattern, int32_t offset) noexcept nogil:
    lexer.subject.capture = Span(NO_MATCH, NO_MATCH)
    return match_pattern(pattern, &lexer.subject, offset)


cdef inline Span find_match(Lexer* lexer, const SearchPattern* search, int32_t offset, int32_t limit) noexcept nogil:
    """Returns the first match that starts in [`offset`, `limit`). Its `start` is NO_MATCH if there is none."""
    cdef int32_t start, end
    cdef uint64_t stops
    while offset < limit and lexer.subject.remaining_steps > 0:
        stops = classify_block(lexer.simd_path, lexer.subject.text + offset, &search.classes).stops
        lexer.subject.remaining_steps -= 4
        while stops and lexer.subject.remaining_steps > 0:
            start = offset + count_trailing_zeros(stops)
            stops &= stops - 1
            lexer.subject.remaining_steps -= 4
            if start < limit and contains_byte(&search.second_bytes, lexer.subject.text[start + 1]):
                end = match_anchored(lexer, search.pattern, start)
                if end != NO_MATCH:
                    return Span(start, end)
        offset += BLOCK_SIZE
    return Span(NO_MATCH, NO_MATCH)
