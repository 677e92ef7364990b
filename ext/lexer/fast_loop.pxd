# The lexer's inner loop. It scans one block at a time, queueing brackets and skipping whole strings and comments,
# until it reaches a stop byte whose rule the filter cannot decide.
#
# Its speed is bound by the dependency chain between iterations. So the block is not reloaded when a literal ends,
# and a rule's target and length are reloaded only when the rule differs from the previous one: the CPU predicts that
# branch, and classifies for the next mode before the rule lookup completes.

from libc.stdint cimport int32_t, uint8_t, uint64_t

from bracescan._native.lexer.bits cimport BLOCK_SIZE, BlockMasks, SimdPath, count_bits, count_trailing_zeros
from bracescan._native.lexer.frames cimport can_leave_mode, track_comment
from bracescan._native.lexer.limits cimport MAX_DEPTH
from bracescan._native.lexer.pattern cimport Span
from bracescan._native.lexer.simd cimport classify_block
from bracescan._native.lexer.state cimport QUEUE_SIZE, Frame, Lexer
from bracescan._native.lexer.tables cimport FILTER_BYTES, Mode, Rule
from bracescan._native.lexer.tokens cimport COMMENT


cdef struct Cursor:
    const uint8_t* block
    uint64_t index  # in `block`, of the next byte to read
    const uint8_t* limit  # FILTER_BYTES - 1 before the lexer's limit, so that no simple rule matches past that
    int32_t* queue_end

cdef struct CachedRule:
    uint64_t bit
    uint64_t length
    const Mode* target


cdef inline uint64_t get_candidate_rules(const Mode* mode, const uint8_t* current) noexcept nogil:
    return (
        mode.allowed_before[(current - 1)[0]]
        & mode.allowed_at[0][current[0]] & mode.allowed_at[1][current[1]] & mode.allowed_at[2][current[2]]
    )


cdef inline uint64_t isolate_lowest_bit(uint64_t bits) noexcept nogil:
    return bits & (0 - bits)


cdef inline CachedRule load_rule(const Mode* mode, uint64_t rule_bit) noexcept nogil:
    cdef const Rule* rule = &mode.rules[count_trailing_zeros(rule_bit)]
    return CachedRule(rule_bit, rule.length, rule.target)


cdef inline void advance_cursor(Cursor* cursor, uint64_t length) noexcept nogil:
    cursor.index += length
    if cursor.index >= BLOCK_SIZE:
        cursor.block += cursor.index
        cursor.index = 0


cdef inline uint64_t store_bracket(int32_t* slot, uint64_t brackets, int32_t block_offset) noexcept nogil:
    slot[0] = block_offset + count_trailing_zeros(brackets | 1ULL << 63)
    return brackets & (brackets - 1)


cdef inline void enqueue_brackets(Cursor* cursor, uint64_t brackets, int32_t block_offset) noexcept nogil:
    """Writes six slots per iteration unconditionally, because a loop with an exact trip count is mispredicted."""
    cdef int32_t* slot = cursor.queue_end
    cursor.queue_end += count_bits(brackets)
    while True:
        brackets = store_bracket(slot + 1, store_bracket(slot, brackets, block_offset), block_offset)
        brackets = store_bracket(slot + 3, store_bracket(slot + 2, brackets, block_offset), block_offset)
        brackets = store_bracket(slot + 5, store_bracket(slot + 4, brackets, block_offset), block_offset)
        if not brackets:
            return
        slot += 6


cdef inline BlockMasks classify_unread_bytes(SimdPath simd_path, const Cursor* cursor, const Mode* mode) noexcept nogil:
    """Treats every byte from `cursor.limit` on as a stop byte."""
    cdef BlockMasks masks = classify_block(simd_path, cursor.block, &mode.classes)
    if cursor.limit - cursor.block < BLOCK_SIZE:
        masks.stops |= ~0ULL << max(cursor.limit - cursor.block, 0)
    return BlockMasks(masks.stops & ~0ULL << cursor.index, masks.brackets & ~0ULL << cursor.index)


cdef inline uint64_t scan_literal(SimdPath simd_path, Cursor* cursor, const Mode* mode) noexcept nogil:
    """Advances to the next stop byte whose rule is not a simple skip. Returns the rule's bit, or 0 at the limit."""
    cdef uint64_t stops, rule_bit
    while True:
        stops = classify_unread_bytes(simd_path, cursor, mode).stops
        while stops:
            cursor.index = count_trailing_zeros(stops)
            if cursor.block + cursor.index >= cursor.limit:
                return 0
            rule_bit = isolate_lowest_bit(get_candidate_rules(mode, cursor.block + cursor.index))
            if rule_bit & ~mode.simple_skips:
                return rule_bit
            if rule_bit:
                advance_cursor(cursor, load_rule(mode, rule_bit).length)
                break
            stops &= stops - 1
        else:
            cursor.block += BLOCK_SIZE
            cursor.index = 0


cdef inline uint64_t scan_code(SimdPath simd_path, Cursor* cursor, const Mode* mode, Lexer* lexer) noexcept nogil:
    """Queues brackets up to the next candidate rule. Returns its bit, or 0 at the limit or if the queue is full."""
    cdef const uint8_t* text = lexer.subject.text
    cdef BlockMasks masks
    cdef uint64_t candidates
    while cursor.queue_end < &lexer.bracket_queue[QUEUE_SIZE]:
        masks = classify_unread_bytes(simd_path, cursor, mode)
        while masks.stops:
            cursor.index = count_trailing_zeros(masks.stops)
            candidates = get_candidate_rules(mode, cursor.block + cursor.index)
            if candidates or cursor.block + cursor.index >= cursor.limit:
                enqueue_brackets(cursor, masks.brackets & (isolate_lowest_bit(masks.stops) - 1), cursor.block - text)
                return isolate_lowest_bit(candidates) if cursor.block + cursor.index < cursor.limit else 0
            masks.stops &= masks.stops - 1
        enqueue_brackets(cursor, masks.brackets, cursor.block - text)
        cursor.block += BLOCK_SIZE
        cursor.index = 0
    return 0


cdef inline uint64_t scan_mode(SimdPath simd_path, Cursor* cursor, Lexer* lexer) noexcept nogil:
    """Scans code and its literals. Returns the bit of the rule that it stops at, in the mode that is then current."""
    cdef const uint8_t* text = lexer.subject.text
    cdef const Mode* mode = lexer.frame.mode
    cdef bint can_enter = not lexer.is_recording and lexer.frame - lexer.frames < MAX_DEPTH
    cdef uint64_t rule_bit, enter_bits = mode.simple_enters if can_enter else 0
    cdef CachedRule opener = CachedRule(~0ULL, 0, NULL), closer = opener
    cdef int32_t start
    while True:
        rule_bit = scan_code(simd_path, cursor, mode, lexer)
        if rule_bit != opener.bit:
            if not rule_bit & enter_bits:
                return rule_bit
            opener, closer.bit = load_rule(mode, rule_bit), ~0ULL
        start = cursor.block + cursor.index - text
        cursor.block += cursor.index + opener.length  # so that most strings end within one block
        cursor.index = 0
        rule_bit = scan_literal(simd_path, cursor, opener.target)
        if rule_bit != closer.bit:
            if not rule_bit & opener.target.simple_leaves:
                lexer.frame[1] = Frame(opener.target, Span(start, start + opener.length), lexer.frame.delimiter, 0)
                lexer.frame += 1
                return rule_bit
            closer = load_rule(opener.target, rule_bit)
        advance_cursor(cursor, closer.length)
        track_comment(lexer, start, cursor.block + cursor.index - text, opener.target.text_type == COMMENT)


cdef inline void scan_fast(Lexer* lexer, SimdPath simd_path) noexcept nogil:
    cdef const uint8_t* text = lexer.subject.text
    cdef Cursor cursor = Cursor(
        text + lexer.offset, 0, text + lexer.limit - FILTER_BYTES + 1, &lexer.bracket_queue[lexer.queue_length]
    )
    cdef const Mode* mode
    cdef uint64_t rule_bit
    while True:
        rule_bit = scan_mode(simd_path, &cursor, lexer)
        mode = lexer.frame.mode
        if lexer.is_recording or not rule_bit & (mode.simple_skips | mode.simple_enters | mode.simple_leaves):
            break
        if rule_bit & mode.simple_skips:
            advance_cursor(&cursor, load_rule(mode, rule_bit).length)
        elif rule_bit & mode.simple_leaves and can_leave_mode(lexer):
            advance_cursor(&cursor, load_rule(mode, rule_bit).length)
            track_comment(
                lexer, lexer.frame.opener.start, cursor.block + cursor.index - text, mode.text_type == COMMENT
            )
            lexer.frame -= 1
        elif rule_bit & mode.simple_leaves or lexer.frame - lexer.frames >= MAX_DEPTH:
            break
    lexer.offset, lexer.queue_length = cursor.block + cursor.index - text, cursor.queue_end - &lexer.bracket_queue[0]
