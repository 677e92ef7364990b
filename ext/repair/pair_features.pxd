# Computes the layout features of one pair.

from libc.stdint cimport int32_t, uint8_t, uint32_t

from bracescan._native.lexer.delimiters cimport (
    BRACKET, CONDITIONAL, TEMPLATE_BLOCK, categorize, is_block, is_directive, is_tag,
)
from bracescan._native.lexer.text cimport is_word_byte
from bracescan._native.repair.features cimport (
    ASYMMETRIC, BLOCKS, CLOSED_EARLY, CROSSING_DIRECTIVES, DIRECTIVE_SHAPE, EMPTY_DIRECTIVES, EMPTY_PAIRS,
    EXTRA_NODES, KEYWORD_BLOCKS, MISALIGNED, MISALIGNED_DIRECTIVES, MISMATCHED_DIRECTIVES, PAIR_CONTENT, PAIR_CONTEXT,
    PAIR_NEXT_INDENT, PAIR_SHAPE, PAIRS, REDUNDANT_PAIRS, SPLIT_NODES, UNDERINDENTED, UNDERINDENTED_DIRECTIVES,
    UNFINISHED_TEXTS, LayoutFeatures, create_zero_layout,
)
from bracescan._native.repair.ngram_language cimport (
    PAIR_CONTENTS, PAIR_CONTEXTS, PAIR_NEXT_INDENTS, PAIR_SHAPES, combine_hash,
)
from bracescan._native.repair.symbols cimport (
    CLOSE, COMMENT, FIRST_BREAK_CLASS, LINE_BREAK, NO_INDENT, OPEN, PUNCTUATION, SCOPE_BOUNDARY, SCOPE_KIND, SPACE,
    WORD, Line, Symbol, SymbolSequence, compare_indents, contains_blank_line, get_min_indent, hash_bytes,
)


cdef enum:
    COMMON_SHAPE_LOG_PROBABILITY = -2
    FIRST_BLOCK_CONTEXT = 256
    MAX_SKIPPED_SYMBOLS = 12
    MAX_INCLUDE_GUARD_LINE = 3
    MAX_MACRO_NAME_DISTANCE = 80
    MAX_INSPECTED_LINES = 40
    MAX_TAG_LENGTH = 1000
    MAX_INDENT_STEP = 4

# The direct contents of a pair.
cdef enum ContentFlag:
    SEMICOLON = 1
    COMMA = 2
    COLON = 4
    EQUALS = 8
    NONEMPTY = 16
    SECOND_COMMA = 32
    OTHER_KIND_PAIR = 64
    SAME_KIND_PAIR = 128

# The position and context of an existing or proposed bracket.
cdef struct Endpoint:
    uint32_t kind
    uint32_t neighbor_class  # of the symbol before an opener or after a closer
    uint32_t statement_class  # of the first symbol of an opener's statement
    int32_t inner_line  # the first line after an opener, or the last line before a closer
    int32_t line
    int32_t indent  # of a closer's line, or an opener's statement
    int32_t column
    int32_t next_indent
    int32_t host_depth
    uint32_t name_hash  # of a conditional's macro, which a comment after `#endif` may repeat; or 0
    bint starts_line  # for a closer, ignoring other closers
    bint ends_line  # ignoring brackets of the same role
    bint precedes_opener
    bint follows_keyword  # that starts the line, as in `end)`


cdef inline uint8_t get_content_flags(const Symbol* symbol) noexcept nogil:
    if symbol.role != PUNCTUATION:
        return NONEMPTY if symbol.role > SPACE and symbol.role != COMMENT else 0
    cdef uint32_t byte = symbol.class_id
    return (
        NONEMPTY | (byte == c";") * SEMICOLON | (byte == c",") * COMMA | (byte == c":") * COLON
        | (byte == c"=") * EQUALS
    )


cdef inline uint8_t merge_content(uint8_t left, uint8_t right) noexcept nogil:
    return left | right | (SECOND_COMMA if left & right & COMMA else 0)


cdef inline uint8_t add_nested_pair(uint8_t content, bint is_same_kind) noexcept nogil:
    """Sets NONEMPTY from the second nested pair on, to distinguish several pairs from one."""
    return (
        content | (SAME_KIND_PAIR if is_same_kind else OTHER_KIND_PAIR)
        | (NONEMPTY if content >= OTHER_KIND_PAIR else 0)
    )


cdef inline const Symbol* skip_symbols(const Symbol* symbol, int step, uint8_t role) noexcept nogil:
    """Skips spaces, comments, scope boundaries and symbols with `role`, in the direction of `step`."""
    cdef int _
    for _ in range(MAX_SKIPPED_SYMBOLS):
        if symbol.role not in (SPACE, COMMENT) and symbol.role != role and symbol.class_id != SCOPE_BOUNDARY:
            break
        symbol += step
    return symbol


cdef inline uint32_t get_coarse_class(const Symbol* symbol) noexcept nogil:
    return <uint32_t>FIRST_BREAK_CLASS if symbol.role == LINE_BREAK else symbol.class_id


cdef inline Endpoint create_endpoint(SymbolSequence sequence, const Symbol* left, uint32_t kind) noexcept:
    cdef const Line* line = &sequence.lines[left.line]
    cdef Endpoint endpoint
    endpoint.kind, endpoint.line, endpoint.indent = kind, left.line, line.indent
    endpoint.column = line.indent + left.end - sequence.symbols[line.first_symbol - 1].end
    cdef const Line* next_line = &sequence.lines[line.next_significant_line]
    endpoint.next_indent = next_line.indent + next_line.starts_with_middle
    endpoint.statement_class, endpoint.precedes_opener = 0, False
    endpoint.host_depth, endpoint.name_hash = line.host_depth, 0
    endpoint.follows_keyword = left.role == WORD and left.class_id == left.text_hash and (left - 1).role == LINE_BREAK
    return endpoint


cdef inline Endpoint create_opener(
    SymbolSequence sequence, const Symbol* left, const Symbol* right, uint32_t kind
) noexcept:
    cdef Endpoint opener = create_endpoint(sequence, left, kind)
    cdef const Line* statement = &sequence.lines[sequence.lines[left.line].statement_line]
    cdef const Symbol* neighbor = skip_symbols(left, -1, SPACE)
    opener.indent, opener.inner_line = statement.indent, left.line + 1
    opener.starts_line, opener.ends_line = neighbor.role == LINE_BREAK, skip_symbols(right, 1, OPEN).role == LINE_BREAK
    opener.neighbor_class, opener.precedes_opener = get_coarse_class(neighbor), right.role == OPEN
    if opener.starts_line and left.line > 0 and kind == c"{" and opener.ends_line:
        statement = &sequence.lines[sequence.lines[left.line - 1].statement_line]
        opener.statement_class = sequence.symbols[statement.first_symbol].class_id
    elif not opener.starts_line:
        opener.statement_class = get_coarse_class(skip_symbols(&sequence.symbols[statement.first_symbol], 1, OPEN))
    return opener


cdef inline Endpoint create_closer(
    SymbolSequence sequence, const Symbol* left, const Symbol* right, uint32_t kind
) noexcept:
    cdef Endpoint closer = create_endpoint(sequence, left, kind)
    cdef const Symbol* neighbor = skip_symbols(right, 1, CLOSE)
    closer.starts_line = skip_symbols(left, -1, CLOSE).role == LINE_BREAK
    closer.inner_line = left.line - closer.starts_line
    closer.neighbor_class = get_coarse_class(neighbor)
    if neighbor.class_id == c";" or neighbor.class_id == c",":
        neighbor = skip_symbols(neighbor + 1, 1, CLOSE)
    closer.ends_line = neighbor.role == LINE_BREAK
    return closer


cdef inline uint32_t hash_macro_name(const uint8_t* text, int32_t start) noexcept nogil:
    """Hashes the first word from `start` on its line that does not start in lower case. Returns 0 if there is none."""
    cdef int32_t end, limit = start + MAX_MACRO_NAME_DISTANCE
    while start < limit and text[start] not in b"\n\0":
        end = start
        while is_word_byte(text[end]):
            end += 1
        if end > start and c"A" <= text[start] <= c"_":
            return hash_bytes(text, start, end)
        start = max(end, start + 1)
    return 0


cdef inline int32_t find_tag_line(SymbolSequence sequence, const Symbol* opener) noexcept:
    """Returns the line of the `<%` that contains `opener`, or the line of `opener` if there is none."""
    cdef int32_t line = opener.line, offset = opener.start
    while line >= 0 and opener.start - offset < MAX_TAG_LENGTH and offset > 0:
        offset -= 1
        line -= offset < sequence.lines[line].start
        if line >= 0 and sequence.text[offset] == c"<" and sequence.text[offset + 1] == c"%":
            return line
        if sequence.text[offset] == c"%" and sequence.text[offset + 1] == c">":
            break
    return opener.line


cdef inline bint ends_inside_tag(SymbolSequence sequence, const Symbol* opener, int32_t indent) noexcept:
    """Returns whether a line of code after `opener` returns to `indent` before the `%>`."""
    cdef int32_t line = opener.line + 1, offset
    for offset in range(opener.end, min(opener.end + 2 * MAX_TAG_LENGTH, sequence.last_symbol_end - 1)):
        if sequence.text[offset] == c"%" and sequence.text[offset + 1] == c">":
            break
        if line < sequence.line_count - 1 and offset >= sequence.symbols[sequence.lines[line].first_symbol].start:
            if sequence.lines[line].indent <= indent and sequence.text[offset] not in b"-_":
                return True
            line += 1
    return False


cdef inline void align_closer_with_tag(
    SymbolSequence sequence, const Symbol* symbol, uint32_t kind, Endpoint* closer
) noexcept:
    """A closer at `symbol` starts its line if only the start of a template tag precedes it, as in `<% } else {`."""
    cdef int32_t start = sequence.symbols[sequence.lines[symbol.line].first_symbol].start
    if categorize(kind) == TEMPLATE_BLOCK and 0 < symbol.start - start <= 4 and sequence.text[start + 1] == c"%":
        closer.starts_line, closer.ends_line, closer.inner_line = True, False, symbol.line - 1


cdef inline Endpoint get_endpoint(SymbolSequence sequence, int32_t index) noexcept:
    cdef const Symbol* symbol = &sequence.symbols[index]
    cdef Endpoint endpoint
    cdef int32_t tag_line
    if symbol.role == CLOSE:
        endpoint = create_closer(sequence, symbol - 1, symbol + 1, symbol.kind)
        align_closer_with_tag(sequence, symbol, symbol.kind, &endpoint)
    else:
        endpoint = create_opener(sequence, symbol - 1, symbol + 1, symbol.kind)
        if is_block(symbol.kind):  # The rest of the line is the block's header.
            endpoint.statement_class, endpoint.ends_line, endpoint.precedes_opener = symbol.class_id, True, False
        if categorize(symbol.kind) == TEMPLATE_BLOCK and sequence.text[symbol.start] not in b"<@#":
            tag_line = find_tag_line(sequence, symbol)
            if tag_line != symbol.line and not ends_inside_tag(sequence, symbol, endpoint.indent):
                endpoint.indent = sequence.lines[tag_line].indent
    if categorize(symbol.kind) == CONDITIONAL:
        endpoint.name_hash = hash_macro_name(sequence.text, symbol.end)
    return endpoint


cdef inline uint32_t classify_indent(int32_t indent, const Endpoint* opener) noexcept nogil:
    """Returns 0 to 4: `indent` is below, at or above `opener.indent`; at `opener.column`; or above that."""
    if indent <= opener.indent:
        return compare_indents(indent, opener.indent)
    return 2 + compare_indents(indent, opener.column)


cdef inline uint32_t compute_multiline_shape(
    SymbolSequence sequence, const Endpoint* opener, const Endpoint* closer, LayoutFeatures* layout
) noexcept:
    """Returns the outcome for PAIR_SHAPES, and sets the indentation features of `layout`."""
    cdef bint ends_keyword_block = closer.follows_keyword and not closer.starts_line and closer.indent == opener.indent
    cdef bint starts_line = closer.starts_line or ends_keyword_block
    cdef int32_t min_indent = get_min_indent(sequence, opener.inner_line, closer.inner_line - ends_keyword_block)
    cdef uint32_t shape = 1 + closer.ends_line + 512 * ends_keyword_block
    if closer.starts_line:
        shape = 3 + classify_indent(closer.indent, opener)
        layout.values[<int>MISALIGNED] = closer.indent not in (opener.indent, opener.column)
    if min_indent != NO_INDENT:
        shape += 8 * (1 + classify_indent(min_indent, opener)) + 64 * (min_indent < opener.next_indent)
        shape += 128 * (compare_indents(min_indent, closer.indent) if closer.starts_line else 0)
        layout.values[<int>UNDERINDENTED] = min_indent <= opener.indent
        layout.values[<int>BLOCKS] = (
            starts_line and closer.indent == opener.indent < min_indent and not opener.precedes_opener
        )
        layout.values[<int>KEYWORD_BLOCKS] = ends_keyword_block and opener.indent < min_indent
    layout.values[<int>ASYMMETRIC] = opener.ends_line and not starts_line
    return shape


cdef inline bint starts_text(SymbolSequence sequence, const Endpoint* opener) noexcept:
    """Returns whether only comments precede the line of `opener`."""
    return opener.line == (sequence.lines[0].next_significant_line if sequence.symbols[1].role == COMMENT else 0)


cdef inline bint ends_text(SymbolSequence sequence, const Endpoint* closer) noexcept:
    return closer.inner_line >= sequence.line_count - 3


cdef inline bint is_include_guard(SymbolSequence sequence, const Endpoint* opener) noexcept:
    if not opener.name_hash or not (0 <= opener.line < MAX_INCLUDE_GUARD_LINE or starts_text(sequence, opener)):
        return False
    cdef int32_t next_line = min(opener.line + 1, sequence.line_count - 1)
    return hash_macro_name(sequence.text, sequence.lines[next_line].start) == opener.name_hash


cdef inline bint is_include_guard_end(SymbolSequence sequence, const Endpoint* closer) noexcept:
    """A last `#endif` after a blank line usually ends the guard."""
    return closer.line == sequence.line_count - 2 and contains_blank_line(
        &sequence.symbols[sequence.lines[closer.line].first_symbol - 1]
    )


cdef inline int32_t get_text_indent(SymbolSequence sequence, int32_t line) noexcept:
    """Returns the indent of `line`, or NO_INDENT if it starts with a template tag, which may have any indent."""
    cdef const Symbol* symbol = &sequence.symbols[sequence.lines[line].first_symbol]
    cdef const uint8_t* text = sequence.text + symbol.start
    if symbol.role in (COMMENT, LINE_BREAK) or is_block(symbol.kind) or (text[0] in b"{<" and text[1] in b"{%"):
        return NO_INDENT
    return sequence.lines[line].indent


cdef inline int32_t find_text_indent(SymbolSequence sequence, int32_t start, int32_t end) noexcept:
    """Returns the first `get_text_indent` in the lines [`start`, `end`), or NO_INDENT."""
    cdef int32_t line
    for line in range(start, min(end, start + MAX_INSPECTED_LINES, sequence.line_count - 1)):
        if get_text_indent(sequence, line) != NO_INDENT:
            return sequence.lines[line].indent
    return NO_INDENT


cdef inline uint32_t classify_body(
    SymbolSequence sequence, const Endpoint* opener, const Endpoint* closer, LayoutFeatures* layout
) noexcept:
    """Returns 0 to 11, from how a block fits the indentation tree of its text. Sets SPLIT_NODES and EXTRA_NODES."""
    cdef int32_t end = min(closer.inner_line + 1, sequence.line_count - 1), line, node_count = 0
    cdef int32_t body_indent = find_text_indent(sequence, opener.inner_line, end)
    cdef int32_t next_indent = find_text_indent(sequence, end, sequence.line_count)
    cdef bint has_dedent = False, precedes_indent = body_indent < next_indent != NO_INDENT
    if body_indent == NO_INDENT:
        return 0
    for line in range(opener.inner_line, min(end, opener.inner_line + MAX_INSPECTED_LINES)):
        has_dedent |= get_text_indent(sequence, line) < body_indent
        node_count += get_text_indent(sequence, line) == body_indent
    layout.values[<int>SPLIT_NODES] = has_dedent + precedes_indent
    layout.values[<int>EXTRA_NODES] = node_count > 1 and not starts_text(sequence, opener)
    return has_dedent + 2 * precedes_indent + 4 * min(node_count, 2)


cdef inline void compute_conditional_features(
    SymbolSequence sequence, const Endpoint* opener, const Endpoint* closer, LayoutFeatures* layout
) noexcept:
    layout.values[<int>UNDERINDENTED], layout.values[<int>BLOCKS] = 0, 0
    layout.values[<int>MISMATCHED_DIRECTIVES] = (
        (opener.name_hash and closer.name_hash and opener.name_hash != closer.name_hash)
        or (not ends_text(sequence, closer) if is_include_guard(sequence, opener)
            else is_include_guard_end(sequence, closer) and not starts_text(sequence, opener))
    )


cdef inline uint32_t compute_template_shape(
    SymbolSequence sequence, const Endpoint* opener, const Endpoint* closer, LayoutFeatures* layout
) noexcept:
    cdef bint has_indented_body = 0 < opener.next_indent - opener.indent <= MAX_INDENT_STEP
    if opener.next_indent <= opener.indent:  # The body is not indented.
        layout.values[<int>UNDERINDENTED] = (
            get_min_indent(sequence, opener.inner_line, closer.inner_line) < min(opener.indent, opener.next_indent)
        )
    layout.values[<int>UNFINISHED_TEXTS] = (
        starts_text(sequence, opener) and opener.next_indent == 0 and not ends_text(sequence, closer)
    )
    layout.values[<int>CLOSED_EARLY] = has_indented_body and closer.ends_line and closer.next_indent > opener.indent
    return 1 + closer.starts_line + 2 * closer.ends_line + 4 * classify_body(sequence, opener, closer, layout)


cdef inline uint32_t compute_directive_shape(
    SymbolSequence sequence, const Endpoint* opener, const Endpoint* closer, LayoutFeatures* layout
) noexcept:
    """Returns the outcome for PAIR_SHAPES of a multiline directive, whose body need not be indented."""
    cdef int32_t line_count = closer.inner_line - opener.line
    cdef uint32_t length_class = (line_count > 0) + (line_count > 3) + (line_count > 10) + (line_count > 40)
    cdef uint32_t shape = 0
    if ends_text(sequence, closer) and line_count > sequence.line_count // 2:
        length_class = 5
    if categorize(opener.kind) == CONDITIONAL:
        compute_conditional_features(sequence, opener, closer, layout)
    else:
        shape = compute_template_shape(sequence, opener, closer, layout)
    layout.values[<int>MISALIGNED_DIRECTIVES] = layout.values[<int>MISALIGNED]
    layout.values[<int>UNDERINDENTED_DIRECTIVES] = layout.values[<int>UNDERINDENTED]
    layout.values[<int>EMPTY_DIRECTIVES] = closer.starts_line and line_count <= 0
    layout.values[<int>CROSSING_DIRECTIVES] = opener.host_depth != closer.host_depth
    return shape + 1024 * length_class


cdef inline uint32_t classify_opener(const Endpoint* opener, bint is_multiline) noexcept nogil:
    cdef uint32_t kind = c"<" if is_tag(opener.kind) else opener.kind
    if is_block(opener.kind):
        kind = FIRST_BLOCK_CONTEXT + categorize(opener.kind)
    return 8 * kind + 4 * (opener.column == 0) + 2 * opener.starts_line + (opener.ends_line and is_multiline)


cdef inline uint32_t get_label_class(const Endpoint* opener, bint is_multiline) noexcept nogil:
    return opener.statement_class if opener.ends_line and is_multiline else opener.neighbor_class


cdef inline float predict_next_symbol(
    SymbolSequence sequence, const Endpoint* opener, bint is_multiline, uint32_t class_id
) noexcept:
    """Returns the log probability that a symbol with `class_id` follows the closer of `opener`."""
    cdef uint32_t context = combine_hash(opener.statement_class, get_label_class(opener, is_multiline))
    return sequence.prior.predict_outcome(PAIR_CONTEXTS, classify_opener(opener, is_multiline), context, class_id)


cdef inline LayoutFeatures compute_pair_features(
    SymbolSequence sequence, const Endpoint* opener, const Endpoint* closer, uint8_t content
) noexcept:
    cdef LayoutFeatures layout = create_zero_layout()
    if opener.kind == SCOPE_KIND:
        return layout
    cdef bint is_multiline = opener.line != closer.line
    cdef uint32_t context = classify_opener(opener, is_multiline)
    cdef uint32_t shape = compute_multiline_shape(sequence, opener, closer, &layout) if is_multiline else 0
    layout.values[<int>PAIRS] = 1
    if is_directive(opener.kind):
        shape = compute_directive_shape(sequence, opener, closer, &layout) if is_multiline else 0
        layout.values[<int>EMPTY_PAIRS] = not content
        layout.values[<int>DIRECTIVE_SHAPE] = sequence.prior.predict_outcome(
            PAIR_SHAPES, combine_hash(context | 1, starts_text(sequence, opener)), opener.statement_class, shape
        )
        return layout
    layout.values[<int>PAIR_SHAPE] = sequence.prior.predict_outcome(PAIR_SHAPES, context, opener.statement_class, shape)
    if layout.values[<int>PAIR_SHAPE] > COMMON_SHAPE_LOG_PROBABILITY:  # such as an unindented namespace body
        layout.values[<int>UNDERINDENTED] = 0
    layout.values[<int>PAIR_CONTENT] = sequence.prior.predict_outcome(
        PAIR_CONTENTS, context, get_label_class(opener, is_multiline), content
    )
    layout.values[<int>PAIR_CONTEXT] = predict_next_symbol(sequence, opener, is_multiline, closer.neighbor_class)
    layout.values[<int>EMPTY_PAIRS] = not content
    layout.values[<int>REDUNDANT_PAIRS] = content == SAME_KIND_PAIR and categorize(opener.kind) == BRACKET
    if closer.ends_line:
        layout.values[<int>CLOSED_EARLY] = (
            closer.next_indent > opener.indent and (opener.starts_line or opener.ends_line)
        )
        context = combine_hash(context, 2 * is_multiline + closer.starts_line)
        layout.values[<int>PAIR_NEXT_INDENT] = sequence.prior.predict_outcome(
            PAIR_NEXT_INDENTS, context, closer.neighbor_class, classify_indent(closer.next_indent, opener)
        )
    return layout
