# The lexer's state, and the functions that record tokens and errors in it.

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t
from libc.stdlib cimport realloc

from bracescan._native.lexer.bits cimport BLOCK_SIZE, SimdPath
from bracescan._native.lexer.hooks.hook_state cimport HookState
from bracescan._native.lexer.limits cimport MAX_HEREDOCS, MAX_TOKENS
from bracescan._native.lexer.pattern cimport Span, Subject
from bracescan._native.lexer.tables cimport Grammar, Mode, Rule
from bracescan._native.lexer.tokens cimport CODE, NO_PARTNER, LexError, TextType, Token, TokenType


cdef enum:
    SCOPE_SENTINEL = 0  # the kind of the stack entry at the bottom of each scope
    QUEUE_SIZE = 1024
    PADDING = 2 * BLOCK_SIZE  # line feeds on each side of the text

cdef enum LexStatus:
    CLEAN
    POSSIBLY_UNBALANCED
    # The remaining values stop the lexer.
    DEPTH_LIMIT_EXCEEDED
    TOKEN_LIMIT_EXCEEDED
    STEP_LIMIT_EXCEEDED

cdef struct StackEntry:
    uint32_t kind
    int32_t start

cdef struct OpenDirective:
    uint32_t kind
    int32_t stack_depth  # of the delimiter stack at the opener

cdef struct Frame:
    const Mode* mode
    Span opener
    Span delimiter
    uint16_t language  # valid only while recording

# A span whose end is found before it is lexed. No nested mode extends past that end.
cdef struct Region:
    Frame* frame
    const Rule* rule
    Span terminator  # `start` is NO_MATCH if there is none
    int32_t outer_end

cdef struct Heredoc:
    const Rule* rule
    Span opener
    Span delimiter
    Frame* frame
    int32_t region_count

cdef struct Lexer:
    Subject subject
    const Grammar* grammar
    SimdPath simd_path
    LexStatus status
    bint is_recording  # If false, the lexer computes only `status`, and stops once that is not CLEAN.
    int32_t offset
    int32_t limit  # the next offset to stop at: the end of a region, or of the line before a heredoc
    int32_t furthest_offset  # of a match that `offset` may be before: a terminator, or one that a hook rewinds
    uint8_t* buffer
    size_t buffer_capacity
    uint8_t saved_byte  # that the line feed before the text replaces

    Frame* frames
    Frame* frame
    StackEntry* stack  # stack[depth] is the innermost open pair; stack[0] is a SCOPE_SENTINEL
    int32_t depth
    OpenDirective* directives  # like `stack`, but for all scopes
    int32_t directive_depth
    bint has_exclusive_branches
    int32_t queue_length
    int32_t bracket_queue[QUEUE_SIZE + 2 * BLOCK_SIZE]  # offsets of brackets not yet applied to `stack`
    Region* regions
    int32_t region_count
    Heredoc heredocs[MAX_HEREDOCS]
    int32_t heredoc_count

    int32_t recorded_end
    Token* tokens
    int32_t token_count
    int32_t token_capacity
    LexError* errors
    int32_t error_count
    int32_t error_capacity

    HookState hooks


cdef inline bint has_stopped(const Lexer* lexer) noexcept nogil:
    return lexer.status > (POSSIBLY_UNBALANCED if lexer.is_recording else CLEAN)


cdef inline void update_status(Lexer* lexer, LexStatus status) noexcept nogil:
    lexer.status = max(lexer.status, status)


cdef inline bint grow_array(Lexer* lexer, void** items, int32_t* capacity, size_t item_size) noexcept nogil:
    cdef int32_t new_capacity = max(1024, 2 * capacity[0])
    cdef void* new_items = realloc(items[0], new_capacity * item_size) if new_capacity <= MAX_TOKENS else NULL
    if new_items == NULL:
        update_status(lexer, TOKEN_LIMIT_EXCEEDED)
        return False
    items[0], capacity[0] = new_items, new_capacity
    return True


cdef inline void append_token(Lexer* lexer, uint8_t type, uint32_t kind, int32_t start, int32_t end) noexcept nogil:
    if lexer.token_count < lexer.token_capacity or grow_array(
        lexer, <void**>&lexer.tokens, &lexer.token_capacity, sizeof(Token)
    ):
        lexer.tokens[lexer.token_count] = Token(start, end, kind, NO_PARTNER, lexer.frame.language, type)
        lexer.token_count += 1
    lexer.recorded_end = end


cdef inline void record_text(Lexer* lexer, TextType text_type, int32_t end) noexcept nogil:
    if end > lexer.recorded_end:
        if text_type != CODE:
            append_token(lexer, text_type, 0, lexer.recorded_end, end)
        lexer.recorded_end = end


cdef inline void record_pending_text(Lexer* lexer, int32_t end) noexcept nogil:
    """Records the text from `recorded_end` to `end` with the text type of the current mode."""
    if lexer.is_recording:
        record_text(lexer, lexer.frame.mode.text_type, end)


cdef inline void record_token(Lexer* lexer, TokenType type, uint32_t kind, Span span) noexcept nogil:
    if lexer.is_recording:
        record_pending_text(lexer, span.start)
        append_token(lexer, type, kind, lexer.recorded_end, max(span.end, lexer.recorded_end))


cdef inline void report_error(
    Lexer* lexer, uint16_t error_type, uint16_t message_index, Span opener, int32_t end
) noexcept nogil:
    cdef int32_t text_start = lexer.subject.start
    update_status(lexer, POSSIBLY_UNBALANCED)
    if lexer.is_recording and (
        lexer.error_count < lexer.error_capacity
        or grow_array(lexer, <void**>&lexer.errors, &lexer.error_capacity, sizeof(LexError))
    ):
        lexer.errors[lexer.error_count] = LexError(
            max(opener.start, text_start), max(opener.end, text_start), max(end, text_start), error_type, message_index
        )
        lexer.error_count += 1
