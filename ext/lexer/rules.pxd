# Selects and applies the rule at a stop byte.

from libc.stdint cimport uint8_t, uint64_t

from bracescan._native.lexer.bits cimport count_trailing_zeros
from bracescan._native.lexer.blocks cimport apply_delimiter
from bracescan._native.lexer.fast_loop cimport get_candidate_rules
from bracescan._native.lexer.frames cimport (
    abort_mode, can_leave_mode, enter_mode, leave_mode, leave_mode_and_close_pair, switch_mode, track_comment,
)
from bracescan._native.lexer.matcher cimport get_delimiter
from bracescan._native.lexer.pattern cimport NO_MATCH, Span, contains_byte
from bracescan._native.lexer.regions cimport enqueue_heredoc, enter_region
from bracescan._native.lexer.search cimport match_anchored
from bracescan._native.lexer.stack cimport check_stack_condition, find_opener_depth, flush_bracket_queue
from bracescan._native.lexer.state cimport Lexer, record_pending_text, record_text, report_error
from bracescan._native.lexer.tables cimport VARIABLE_LENGTH, Mode, Rule
from bracescan._native.lexer.tokens cimport ABANDON, CODE, COMMENT, ENTER, LEAVE, PAIR, REPORT, SKIP, SWITCH


cdef inline bint can_apply_leave_rule(Lexer* lexer, const Rule* rule) noexcept nogil:
    """Returns False if the closer belongs to a pair that was opened inside the current mode."""
    if rule.pair_kind and lexer.frame.mode.is_scope:
        flush_bracket_queue(lexer)
        return can_leave_mode(lexer) and not find_opener_depth(lexer, rule.pair_kind)
    return can_leave_mode(lexer)


cdef inline bint match_rule(Lexer* lexer, const Rule* rule, Span* match) noexcept nogil:
    if rule.reads_stack and not check_stack_condition(lexer, rule):
        return False
    if rule.length == VARIABLE_LENGTH or match.start + rule.length > lexer.subject.end:
        match.end = match_anchored(lexer, rule.pattern, match.start)
    else:
        match.end = match.start + rule.length
        lexer.subject.capture.start = NO_MATCH
    if match.end == NO_MATCH or (rule.action in (LEAVE, ABANDON) and not can_apply_leave_rule(lexer, rule)):
        return False
    if rule.hook or rule.action != SKIP or lexer.is_recording:
        flush_bracket_queue(lexer)
    if rule.hook == NULL:
        return True
    lexer.furthest_offset = max(lexer.furthest_offset, match.end)
    return rule.hook(lexer, rule, match)


cdef inline void skip_match(Lexer* lexer, const Rule* rule, Span match) noexcept nogil:
    track_comment(lexer, match.start, match.end, rule.text_type == COMMENT)
    if lexer.is_recording and rule.text_type != CODE:
        record_pending_text(lexer, match.start)
        record_text(lexer, rule.text_type, match.end)


cdef inline void apply_action(Lexer* lexer, const Rule* rule, Span match) noexcept nogil:
    cdef Span delimiter = get_delimiter(&lexer.subject)
    if rule.action == PAIR:
        apply_delimiter(lexer, rule, match)
    elif rule.action == ENTER:
        if rule.pair_kind:
            apply_delimiter(lexer, rule, match)
        if enter_mode(lexer, rule.target, match, delimiter) and rule.terminator:
            enter_region(lexer, rule)
    elif rule.action == SWITCH:
        lexer.frame.delimiter = delimiter
        switch_mode(lexer, rule.target, match)
    elif rule.action == LEAVE and rule.pair_kind:
        leave_mode_and_close_pair(lexer, rule.pair_kind, match)
    elif rule.action == LEAVE:
        leave_mode(lexer, match)
    elif rule.action == ABANDON:
        abort_mode(lexer, match.start)
    elif rule.action == REPORT:
        report_error(lexer, rule.error_type, 0, match, match.end)
    else:
        enqueue_heredoc(lexer, rule, match, delimiter)


cdef inline void dispatch_rules(Lexer* lexer) noexcept nogil:
    """Applies the first rule that matches at `lexer.offset`, or advances one byte if none does."""
    cdef const Mode* mode = lexer.frame.mode
    cdef const uint8_t* current = lexer.subject.text + lexer.offset
    cdef uint64_t candidates = get_candidate_rules(mode, current)
    cdef Span match = Span(lexer.offset, lexer.offset)
    cdef const Rule* rule
    lexer.subject.delimiter = lexer.frame.delimiter
    lexer.subject.mode_start = lexer.frame.opener.end
    lexer.subject.remaining_steps -= 1
    while candidates:
        rule = &mode.rules[count_trailing_zeros(candidates)]
        if match_rule(lexer, rule, &match):
            lexer.offset = match.end
            if rule.action != SKIP:
                apply_action(lexer, rule, match)
            elif rule.text_type == COMMENT or lexer.is_recording:
                skip_match(lexer, rule, match)
            return
        candidates &= candidates - 1
    lexer.bracket_queue[lexer.queue_length] = lexer.offset
    lexer.queue_length += contains_byte(&mode.brackets, current[0])
    lexer.offset += 1
