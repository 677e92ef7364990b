"""The lexer's outer loop: finds the next stop byte of the current mode, and applies the rule that matches there."""

from libc.stdlib cimport calloc, free, getenv, malloc, realloc
from libc.string cimport memcmp, memset

from bracescan._native.lexer.bits cimport PORTABLE, VECTOR, SimdPath
from bracescan._native.lexer.fast_loop cimport scan_fast
from bracescan._native.lexer.frames cimport enter_mode
from bracescan._native.lexer.hooks.hook_state cimport reset_hook_state
from bracescan._native.lexer.limits cimport MAX_DEPTH
from bracescan._native.lexer.markers cimport search_marker
from bracescan._native.lexer.pattern cimport NO_MATCH, Span
from bracescan._native.lexer.regions cimport handle_limit
from bracescan._native.lexer.rules cimport dispatch_rules
from bracescan._native.lexer.search cimport find_match
from bracescan._native.lexer.simd cimport VECTOR_NAME, is_vector_supported
from bracescan._native.lexer.stack cimport flush_bracket_queue
from bracescan._native.lexer.state cimport (
    CLEAN, PADDING, POSSIBLY_UNBALANCED, QUEUE_SIZE, SCOPE_SENTINEL, STEP_LIMIT_EXCEEDED, Frame, OpenDirective, Region,
    StackEntry, has_stopped, update_status,
)
from bracescan._native.lexer.text cimport UNBOUNDED


cdef extern from *:
    """
    #include "simd.h"
    static VECTOR_FUNCTION void advance_vector(void *, int32_t);
    static VECTOR_FUNCTION int32_t find_marker_vector(const uint8_t *, int32_t, int32_t);
    """

cdef enum:
    STEPS_PER_BYTE = 24
    BASE_STEP_LIMIT = 4000000
    MAX_RETAINED_CAPACITY = 32 << 20

cdef SimdPath selected_path = VECTOR if is_vector_supported() and not getenv("BRACESCAN_PORTABLE") else PORTABLE
SIMD_PATH_NAME = VECTOR_NAME.decode() if selected_path == VECTOR else "portable"


cdef Lexer* create_lexer() noexcept nogil:
    # Every stack is allocated at its maximum size: untouched pages use no memory.
    cdef Lexer* lexer = <Lexer*>calloc(1, sizeof(Lexer))
    if lexer == NULL:
        return NULL
    lexer.simd_path = selected_path
    lexer.frames = <Frame*>malloc((MAX_DEPTH + 2) * sizeof(Frame))
    lexer.regions = <Region*>malloc((MAX_DEPTH + 2) * sizeof(Region))
    lexer.stack = <StackEntry*>malloc((MAX_DEPTH + 2 * QUEUE_SIZE) * sizeof(StackEntry))
    lexer.directives = <OpenDirective*>malloc((MAX_DEPTH + 1) * sizeof(OpenDirective))
    if lexer.frames and lexer.regions and lexer.stack and lexer.directives and reserve_buffer(lexer, 0):
        return lexer
    free_lexer(lexer)
    return NULL


cdef void free_lexer(Lexer* lexer) noexcept nogil:
    free(lexer.frames)
    free(lexer.regions)
    free(lexer.stack)
    free(lexer.directives)
    free(lexer.buffer)
    free(lexer.tokens)
    free(lexer.errors)
    free(lexer)


cdef uint8_t* reserve_buffer(Lexer* lexer, size_t size) noexcept nogil:
    cdef size_t padded_size = size + 2 * PADDING, capacity = padded_size + padded_size // 8
    cdef uint8_t* buffer
    if padded_size > lexer.buffer_capacity or padded_size < MAX_RETAINED_CAPACITY < lexer.buffer_capacity:
        buffer = <uint8_t*>realloc(lexer.buffer, capacity)
        if buffer == NULL:
            return NULL
        lexer.buffer, lexer.buffer_capacity = buffer, capacity
        memset(buffer, c"\n", PADDING)
    return lexer.buffer + PADDING


cdef int64_t get_step_limit(int32_t size) noexcept nogil:
    return <int64_t>STEPS_PER_BYTE * size + BASE_STEP_LIMIT


cdef void pad_input(Lexer* lexer, int32_t size) noexcept nogil:
    """Surrounds the text with line feeds. Saves the overwritten byte, which may be the last of a byte order mark."""
    cdef uint8_t* text = lexer.buffer + PADDING
    memset(text + size, c"\n", PADDING)
    lexer.subject.text = text
    lexer.subject.start = lexer.subject.mode_start = 3 if memcmp(text, b"\xef\xbb\xbf", 3) == 0 else 0
    lexer.subject.end = size
    lexer.subject.delimiter = Span(0, 0)
    lexer.subject.last_opener = NO_MATCH
    lexer.subject.comment_count = 0
    lexer.subject.remaining_steps = get_step_limit(size)
    lexer.saved_byte = text[lexer.subject.start - 1]
    text[lexer.subject.start - 1] = c"\n"


cdef void restore_input(Lexer* lexer) noexcept nogil:
    lexer.buffer[PADDING + lexer.subject.start - 1] = lexer.saved_byte


cdef bint matches_trigger_pattern(Lexer* lexer, const GrammarVariant* variant, int32_t size) noexcept nogil:
    pad_input(lexer, size)
    cdef Span match = find_match(lexer, variant.trigger, lexer.subject.start - 1, min(size, variant.max_trigger_offset))
    restore_input(lexer)
    return match.start != NO_MATCH


cdef int32_t find_marker_vector "find_marker_vector"(const uint8_t* text, int32_t start, int32_t size) noexcept nogil:
    return search_marker(VECTOR, text, start, size)


cdef int32_t find_marker(Lexer* lexer, int32_t start, int32_t size) noexcept nogil:
    cdef uint8_t* text = lexer.buffer + PADDING
    memset(text + size, c"\n", PADDING)
    if lexer.simd_path == VECTOR:
        return find_marker_vector(text, start, size)
    return search_marker(PORTABLE, text, start, size)


cdef void start_lexer(Lexer* lexer, const Grammar* grammar, int32_t size, bint is_recording) noexcept nogil:
    pad_input(lexer, size)
    cdef int32_t start = lexer.subject.start
    lexer.grammar, lexer.is_recording, lexer.status = grammar, is_recording, CLEAN
    lexer.depth = lexer.queue_length = lexer.heredoc_count = lexer.token_count = lexer.error_count = 0
    lexer.directives[0], lexer.directive_depth = OpenDirective(SCOPE_SENTINEL, 0), 0
    lexer.has_exclusive_branches = False
    reset_hook_state(&lexer.hooks)
    lexer.recorded_end = lexer.furthest_offset = start
    lexer.stack[0] = lexer.stack[1] = StackEntry(SCOPE_SENTINEL, NO_MATCH)
    lexer.frame = lexer.frames
    lexer.frame[0] = Frame(grammar.root, Span(start, start), Span(0, 0), grammar.language)
    enter_mode(lexer, grammar.root, Span(start, start), Span(0, 0))
    lexer.regions[0] = Region(lexer.frame, NULL, Span(NO_MATCH, NO_MATCH), lexer.subject.end)
    lexer.region_count = 1
    # Starting on the line feed before the text lets start-of-line rules match the first line too.
    lexer.offset, lexer.limit = start - 1, lexer.subject.end


cdef inline void apply_rules(SimdPath simd_path, Lexer* lexer, int32_t stop_offset) noexcept nogil:
    while lexer.region_count and not has_stopped(lexer) and lexer.offset < stop_offset:
        if lexer.offset >= lexer.limit:
            handle_limit(lexer)
        else:
            scan_fast(lexer, simd_path)
            if lexer.queue_length >= QUEUE_SIZE:
                flush_bracket_queue(lexer)
                continue
            if lexer.offset < lexer.limit and not has_stopped(lexer):
                dispatch_rules(lexer)
        if lexer.subject.remaining_steps <= 0:
            update_status(lexer, STEP_LIMIT_EXCEEDED)


cdef void advance_vector "advance_vector"(void* lexer, int32_t stop_offset) noexcept nogil:
    apply_rules(VECTOR, <Lexer*>lexer, stop_offset)


cdef void advance_lexer(Lexer* lexer, int32_t stop_offset) noexcept nogil:
    if lexer.simd_path == VECTOR:
        advance_vector(lexer, stop_offset)
    else:
        apply_rules(PORTABLE, lexer, stop_offset)


cdef void finish_lexer(Lexer* lexer) noexcept nogil:
    if lexer.depth or lexer.directive_depth:
        update_status(lexer, POSSIBLY_UNBALANCED)
    restore_input(lexer)


cdef void run_lexer(Lexer* lexer, const Grammar* grammar, int32_t size, bint is_recording) noexcept nogil:
    start_lexer(lexer, grammar, size, is_recording)
    advance_lexer(lexer, UNBOUNDED)
    finish_lexer(lexer)
