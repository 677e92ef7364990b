"""Hooks that check the indentation of Python's logical lines as CPython does."""

from libc.stdint cimport int32_t, uint8_t

from bracescan._native.lexer.bits cimport count_leading_spaces
from bracescan._native.lexer.hooks.indentation_state cimport Indent, IndentationState
from bracescan._native.lexer.limits cimport MAX_INDENT_LEVELS
from bracescan._native.lexer.matcher cimport skip_trivia_backward
from bracescan._native.lexer.pattern cimport Span
from bracescan._native.lexer.state cimport DEPTH_LIMIT_EXCEEDED, Lexer, report_error, update_status
from bracescan._native.lexer.tables cimport Rule, create_hook


# Indexes into the messages of `rule.error_type`.
cdef enum IndentError:
    UNEXPECTED_INDENT
    MISSING_BLOCK
    UNMATCHED_DEDENT
    INCONSISTENT_TABS
    VALID


cdef inline int32_t measure_indent(const uint8_t* text, int32_t offset, Indent* indent) noexcept nogil:
    """Fills `indent` for the line that starts at `offset`. Returns the offset after the indentation."""
    indent.width = indent.length = count_leading_spaces(text + offset)
    offset += indent.length
    while text[offset] in b" \t\f":
        indent.width = (
            0 if text[offset] == c"\f" else (indent.width | 7) + 1 if text[offset] == c"\t" else indent.width + 1
        )
        indent.length = 0 if text[offset] == c"\f" else indent.length + 1
        offset += 1
    return offset


cdef inline Indent get_current_level(const IndentationState* state) noexcept nogil:
    return state.levels[state.level_count - 1] if state.level_count else Indent(0, 0)


cdef inline IndentError update_levels(Lexer* lexer, Indent indent, bint expects_block) noexcept nogil:
    cdef IndentationState* state = &lexer.hooks.indentation
    cdef Indent level = get_current_level(state)
    cdef int32_t previous_count = state.level_count
    if indent.width > level.width:
        if state.level_count == MAX_INDENT_LEVELS:
            update_status(lexer, DEPTH_LIMIT_EXCEEDED)
        else:
            state.levels[state.level_count] = indent
            state.level_count += 1
        return INCONSISTENT_TABS if indent.length <= level.length else VALID if expects_block else UNEXPECTED_INDENT
    while indent.width < get_current_level(state).width:
        state.level_count -= 1
    level = get_current_level(state)
    if indent.width != level.width:
        # The error is most likely in this line alone, so the levels are restored.
        state.level_count = previous_count
        return UNMATCHED_DEDENT
    return INCONSISTENT_TABS if indent.length != level.length else MISSING_BLOCK if expects_block else VALID


cdef bint check_next_line(void* context, const Rule* rule, Span* match) noexcept nogil:
    cdef Lexer* lexer = <Lexer*>context
    cdef const uint8_t* text = lexer.subject.text
    cdef Indent indent
    cdef int32_t code_start = measure_indent(text, match.end, &indent)
    if code_start >= lexer.subject.end or text[code_start] in b"\r\n#\\":
        return True
    cdef bint expects_block = text[skip_trivia_backward(&lexer.subject, match.start) - 1] == c":"
    cdef IndentError error = update_levels(lexer, indent, expects_block)
    if error != VALID:
        report_error(lexer, rule.error_type, error, Span(code_start, code_start), code_start)
    match.end = code_start
    return True


cdef bint check_last_line(void* context, const Rule* rule, Span* match) noexcept nogil:
    cdef Lexer* lexer = <Lexer*>context
    cdef int32_t code_end = skip_trivia_backward(&lexer.subject, match.start)
    if lexer.subject.text[code_end - 1] == c":":
        report_error(lexer, rule.error_type, MISSING_BLOCK, Span(code_end, code_end), code_end)
    return True


LINE = create_hook(check_next_line)
END = create_hook(check_last_line)
