"""Splits a tokenized text into the symbols and lines from which repair features are computed."""

from libc.stdlib cimport free, malloc
from libc.string cimport memcmp, strlen

from bracescan._native.lexer.delimiters cimport BLOCK_MASK, is_block, is_directive, is_tag
from bracescan._native.lexer.text cimport is_word_byte
from bracescan._native.lexer.tokens cimport (
    CLOSER, COMMENT_SPAN, MIDDLE, NO_PARTNER, OPENER, PROSE_SPAN, SCOPE_END, SCOPE_START, STRING_SPAN,
)
from bracescan._native.repair.ngram_language cimport KEYWORDS, combine_hash, find_entry


cdef enum:
    MAX_HASHED_BYTES = 48
    MAX_STATEMENT_LINES = 30
    MAX_START_TAG_LENGTH = 600

cdef const char* VOID_ELEMENT_NAMES = b"br\0col\0hr\0img\0input\0link\0meta\0source\0"
cdef bint IS_WORD_BYTE[256]
for _byte in range(256):
    IS_WORD_BYTE[_byte] = is_word_byte(_byte)


cdef void* allocate_array(size_t count, size_t item_size) except NULL:
    cdef void* memory = malloc(max(count, <size_t>1) * item_size)
    if memory == NULL:
        raise MemoryError
    return memory


cdef uint32_t hash_bytes(const uint8_t* text, int32_t start, int32_t end) noexcept nogil:
    cdef uint32_t value = 0
    cdef int32_t offset
    for offset in range(start, min(end, start + MAX_HASHED_BYTES)):
        value = value * 33 + text[offset]
    return combine_hash(value, end - start)


cdef uint32_t classify_word(
    LanguageNgramModel prior, const uint8_t* text, int32_t start, int32_t end, uint32_t word_hash
) noexcept:
    if text[start] <= c"9":
        return NUMBER
    if find_entry(prior, combine_hash(KEYWORDS, word_hash)):
        return word_hash
    if text[start] > c"Z":
        return LOWERCASE_WORD
    return UPPERCASE_WORD if end - start > 1 and text[start + 1] <= c"_" and text[end - 1] <= c"_" else CAPITALIZED_WORD


cdef inline int32_t find_word_end(const uint8_t* text, int32_t offset, int32_t end) noexcept nogil:
    """Treats a hyphen before a letter as part of the word, as in Lisp and CSS. `text` is NUL-terminated."""
    while offset < end and (
        IS_WORD_BYTE[text[offset]] or (text[offset] == c"-" and c"a" <= (text[offset + 1] | 32) <= c"z")
    ):
        offset += 1
    return offset


cdef inline uint32_t classify_literal(const uint8_t* text, int32_t start, int32_t end) noexcept nogil:
    """Classifies a lone quote as LITERAL_HEAD, unless it follows the end of an interpolation."""
    cdef bint starts_with_quote = text[start] in b"\"'`", ends_with_quote = text[end - 1] in b"\"'`"
    if end - start == 1 and starts_with_quote:
        return LITERAL_TAIL if start and text[start - 1] in b")}" else LITERAL_HEAD
    if starts_with_quote:
        return COMPLETE_LITERAL if ends_with_quote else LITERAL_HEAD
    return LITERAL_TAIL if ends_with_quote else LITERAL_MIDDLE


cdef int estimate_depth_delta(const uint8_t* text) noexcept nogil:
    """Returns 1 if an element or a bracket opens at `text` in the unchecked output of a template, -1 if one closes."""
    cdef const char* name = <const char*>text + 1
    cdef size_t length = 0
    cdef const char* void_name = VOID_ELEMENT_NAMES
    if text[0] != c"<":
        return (text[0] in b"([{") - (text[0] in b")]}")
    if not c"a" <= (text[1] | 32) <= c"z":
        return -(text[1] == c"/")
    while IS_WORD_BYTE[text[length + 1]]:
        length += 1
    while void_name[0]:
        if strlen(void_name) == length and not memcmp(void_name, name, length):
            return 0
        void_name += strlen(void_name) + 1
    while length < MAX_START_TAG_LENGTH and name[length] and (name[length] != c">" or name[length - 1] in b"%=-"):
        length += 1
    return name[length - 1] != c"/"


cdef bint needs_scope_symbol(TokenList token_list, int32_t index) noexcept:
    """Returns False if the scope boundary at `index` is redundant, as with the brackets of an interpolation."""
    cdef int32_t start = index if token_list.tokens[index].type == SCOPE_START else token_list.tokens[index].partner
    if start <= 0:
        return start == 0 and token_list.tokens[0].partner + 1 < token_list.token_count
    cdef const Token* previous = &token_list.tokens[start - 1]
    return previous.type != OPENER or previous.end != previous[1].start or is_tag(previous.kind)


cdef class SymbolSequence:
    """The symbols of `token_list.text[start:end]`. `start` must be the start of a line.

    Directives need not nest with other pairs, so only one group has the roles OPEN and CLOSE: see `pairs_directives`.
    """

    def __cinit__(
        self, TokenList token_list, LanguageNgramModel prior, int32_t start, int32_t end, bint pairs_directives=False
    ):
        self.pairs_directives = pairs_directives
        self.token_list, self.prior, self.text = token_list, prior, token_list.text
        if start == 0 and token_list.text.startswith(b"\xef\xbb\xbf"):
            start = min(3, end)
        cdef int32_t start_index = token_list.find_token_index(start)
        cdef int32_t end_index = min(token_list.find_token_index(end) + 1, token_list.token_count)
        # Worst-case sizes: untouched pages use no physical memory.
        self.symbols = <Symbol*>allocate_array(end - start + end_index - start_index + 3, sizeof(Symbol))
        self.lines = <Line*>allocate_array((end - start) // 2 + end_index - start_index + 3, sizeof(Line))
        self.last_symbol_end = start
        cdef int32_t offset = start, index
        cdef const Token* token
        for index in range(start_index, end_index):
            token = &token_list.tokens[index]
            if token.start >= end and token.type != SCOPE_END or token.start > end:
                break
            self.add_plain_text(offset, token.start, False)
            offset = max(offset, token.start)
            if token.type == STRING_SPAN or token.type == COMMENT_SPAN:
                self.add_span(LITERAL if token.type == STRING_SPAN else COMMENT, offset, min(token.end, end))
            elif (
                token.type not in (OPENER, CLOSER, MIDDLE, SCOPE_START, SCOPE_END) or token.start < offset
                or token.end > end or is_directive(token.kind) != pairs_directives
            ):
                self.add_plain_text(offset, min(token.end, end), token.type == PROSE_SPAN)
                self.host_depth += pairs_directives * ((token.type == OPENER) - (token.type == CLOSER))
            elif is_block(token.kind):
                self.add_block_word(token)
            elif token.type in (OPENER, CLOSER) or needs_scope_symbol(token_list, index):
                self.add_bracket(token)
            offset = token.end
        self.add_plain_text(offset, end, False)
        if self.symbol_count == 0:
            self.add_line_break(start, start, False)
        self.add_line_break(end, end, False)
        if end == len(token_list.text):
            self.symbols[self.symbol_count - 1].class_id = self.symbols[self.symbol_count - 1].text_hash = END_OF_TEXT
        self.index_lines()

    def __dealloc__(self):
        free(self.symbols)
        free(self.lines)
        free(self.min_indents)

    def get_word_hashes(self):
        """Returns the hash of each word of code, excluding numbers."""
        return [
            symbol.text_hash for symbol in self.symbols[:self.symbol_count]
            if symbol.role == WORD and symbol.class_id != NUMBER
        ]

    cdef void add_whitespace(self, int32_t end) noexcept:
        cdef int32_t offset, start = self.last_symbol_end, line_start = start, newline_count = 0
        for offset in range(start, end):
            if self.text[offset] == c"\n":
                newline_count, line_start = newline_count + 1, offset + 1
        if newline_count or self.symbol_count == 0:
            self.add_line_break(line_start, end, newline_count > 1)
        else:
            self.symbols[self.symbol_count] = Symbol(start, end, c" ", c" ", 0, self.line_count - 1, SPACE, False)
            self.symbol_count += 1

    cdef void add_line_break(self, int32_t line_start, int32_t end, bint has_blank_line) noexcept:
        cdef int32_t offset, indent = 0, line = self.line_count
        for offset in range(line_start, min(end, line_start + 4000)):
            indent += TAB_WIDTH - indent % TAB_WIDTH if self.text[offset] == c"\t" else 1
        cdef uint32_t class_id = classify_break(indent, self.lines[line - 1].indent if line else 0, has_blank_line)
        self.symbols[self.symbol_count] = Symbol(
            self.last_symbol_end, end, class_id, class_id, 0, line, LINE_BREAK, False
        )
        self.symbol_count += 1
        self.lines[line] = Line(line_start, self.symbol_count, indent, line, line, self.host_depth, False)
        self.line_count += 1

    cdef inline Symbol* add_symbol(
        self, SymbolRole role, int32_t start, int32_t end, uint32_t class_id, uint32_t text_hash
    ) noexcept:
        if start == end > self.last_symbol_end and self.text[start - 1] == c"\r":  # an empty symbol must not split CRLF
            start = end = start - 1
        if start > self.last_symbol_end or self.symbol_count == 0:
            self.add_whitespace(start)
        cdef Symbol* symbol = &self.symbols[self.symbol_count]
        symbol[0] = Symbol(start, end, class_id, text_hash, 0, self.line_count - 1, role, False)
        self.symbol_count += 1
        self.last_symbol_end = end
        return symbol

    cdef void add_plain_text(self, int32_t offset, int32_t end, bint is_prose) noexcept:
        cdef const uint8_t* text = self.text
        cdef int32_t start
        cdef uint32_t word_hash
        while offset < end:
            start = offset
            offset += 1
            if IS_WORD_BYTE[text[start]]:
                offset = find_word_end(text, offset, end)
                word_hash = hash_bytes(text, start, offset)
                if is_prose:
                    self.add_symbol(PROSE_WORD, start, offset, PROSE_CLASS, word_hash)
                else:
                    self.add_symbol(
                        WORD, start, offset, classify_word(self.prior, text, start, offset, word_hash), word_hash
                    )
            elif text[start] > c" ":
                self.add_symbol(PUNCTUATION, start, offset, text[start], text[start])
                if is_prose and self.pairs_directives:
                    self.host_depth += estimate_depth_delta(text + start)

    cdef void add_span(self, SymbolRole role, int32_t start, int32_t end) noexcept:
        while start < end and self.text[start] <= c" ":
            start += 1
        while start < end and self.text[end - 1] <= c" ":
            end -= 1
        if start >= end:
            return
        if self.symbol_count and start == self.last_symbol_end and self.symbols[self.symbol_count - 1].role == role:
            self.symbols[self.symbol_count - 1].end = self.last_symbol_end = end
        elif role == LITERAL:
            self.add_symbol(
                role, start, end, classify_literal(self.text, start, end), hash_bytes(self.text, start, end)
            )
        else:
            self.add_symbol(role, start, end, COMMENT_CLASS, COMMENT_CLASS)

    cdef void add_bracket(self, const Token* token) noexcept:
        cdef bint is_opener = token.type == OPENER or token.type == SCOPE_START
        cdef uint32_t class_id = self.text[token.start], kind = token.kind
        cdef int32_t start = token.start
        if token.type == SCOPE_START or token.type == SCOPE_END:
            class_id, kind = SCOPE_BOUNDARY, SCOPE_KIND
        elif is_tag(kind):
            class_id = START_TAG if is_opener else END_TAG if class_id == c"<" and token.end > start else EMPTY_TAG_END
        elif is_opener and token.end - token.start > 1 and self.text[token.end - 1] == kind:
            start, class_id = token.end - 1, kind
            self.add_plain_text(token.start, start, False)
        elif token.end - token.start != 1:
            class_id = MULTIBYTE_OPENER if is_opener else MULTIBYTE_CLOSER
        cdef uint32_t text_hash = combine_hash(class_id, kind) if is_tag(kind) else class_id
        cdef Symbol* symbol = self.add_symbol(OPEN if is_opener else CLOSE, start, token.end, class_id, text_hash)
        symbol.kind, symbol.is_unmatched = kind, token.partner == NO_PARTNER
        if token.type == CLOSER and kind != c"{" and not is_tag(kind) and token.partner != NO_PARTNER:
            join_statement(self.lines, symbol.line, self.token_list.tokens[token.partner].start)

    cdef void add_block_word(self, const Token* token) noexcept:
        """The class of a closer is its block, so that all spellings are alike; that of other tokens is their word."""
        cdef int32_t start = token.start, word_start = token.end
        while start < token.end and self.text[start] <= c" ":
            start += 1
        while word_start > start and IS_WORD_BYTE[self.text[word_start - 1]]:
            word_start -= 1
        cdef uint32_t class_id = token.kind & BLOCK_MASK
        if token.type != CLOSER:
            class_id = combine_hash(class_id, hash_bytes(self.text, word_start, token.end))
        cdef SymbolRole role = OPEN if token.type == OPENER else CLOSE if token.type == CLOSER else WORD
        cdef Symbol* symbol = self.add_symbol(role, start, token.end, class_id, class_id)
        symbol.kind, symbol.is_unmatched = token.kind, token.partner == NO_PARTNER
        if token.type == MIDDLE and (symbol - 1).role == LINE_BREAK:
            self.lines[symbol.line].starts_with_middle = True
        elif token.type == OPENER and (symbol - 1).role != LINE_BREAK:
            if self.pairs_directives:
                join_nested_lines(self, symbol.line)
            else:
                join_continued_lines(self, symbol.line)

    cdef void index_lines(self) except *:
        cdef int32_t line_count = self.line_count, row_count = int(line_count).bit_length(), line, row
        cdef int32_t significant_line = line_count - 1
        self.min_indents = <uint16_t*>allocate_array(<size_t>row_count * line_count, sizeof(uint16_t))
        for line in range(line_count - 1, -1, -1):
            self.lines[line].next_significant_line = significant_line
            self.min_indents[line] = NO_INDENT
            if line < line_count - 1 and has_significant_indent(&self.symbols[self.lines[line].first_symbol]):
                significant_line = line
                if self.symbols[self.lines[line].first_symbol].role != CLOSE:  # a closer aligns with its own opener
                    self.min_indents[line] = self.lines[line].indent + self.lines[line].starts_with_middle
        for line in range(1, line_count - 1):
            if continues_header(self, line):
                self.lines[line].statement_line = self.lines[line - 1].statement_line
        cdef uint16_t* previous_row
        for row in range(1, row_count):
            previous_row = self.min_indents + <size_t>(row - 1) * line_count
            for line in range(line_count + 1 - (1 << row)):
                previous_row[line_count + line] = min(previous_row[line], previous_row[line + (1 << (row - 1))])


cdef inline void join_statement(Line* lines, int32_t line, int32_t opener_offset) noexcept nogil:
    """Assigns `line`, which closes the parenthesis at `opener_offset`, to the statement of that parenthesis."""
    cdef int32_t opener_line = line
    while opener_line > max(0, line - MAX_STATEMENT_LINES) and lines[opener_line].start > opener_offset:
        opener_line -= 1
    cdef int32_t statement_line = lines[opener_line].statement_line
    if (
        lines[opener_line].start <= opener_offset
        and lines[statement_line].indent < lines[lines[line].statement_line].indent
    ):
        lines[line].statement_line = statement_line


cdef inline void join_continued_lines(SymbolSequence sequence, int32_t line) noexcept:
    """Assigns `line` to the statement of a less indented line, if each line in between ends in an operator."""
    cdef Line* lines = sequence.lines
    cdef int32_t first_line = lines[line].statement_line
    cdef const Symbol* last_symbol
    while first_line > max(0, line - MAX_STATEMENT_LINES):
        last_symbol = &sequence.symbols[lines[first_line].first_symbol - 2]
        if last_symbol.role != PUNCTUATION or sequence.text[last_symbol.start] not in b",\\&":
            break
        first_line -= 1
    if lines[first_line].indent < lines[lines[line].statement_line].indent:
        lines[line].statement_line = first_line


cdef inline void join_nested_lines(SymbolSequence sequence, int32_t line) noexcept:
    """Assigns `line`, which has closed pairs of the host, to the statement of the line that opened them."""
    cdef int32_t first_line = line, min_line = max(0, line - MAX_STATEMENT_LINES)
    while first_line > min_line and sequence.lines[first_line].host_depth > sequence.host_depth:
        first_line -= 1
    if sequence.lines[first_line].indent < sequence.lines[line].indent:
        sequence.lines[line].statement_line = first_line


cdef inline bint continues_header(SymbolSequence sequence, int32_t index) noexcept:
    """Returns whether line `index` opens a block that is indented no more than itself, as `throws Error {` does."""
    cdef const Symbol* symbols = sequence.symbols
    cdef const Line* line = &sequence.lines[index]
    cdef const Line* body = &sequence.lines[line.next_significant_line]
    cdef const Symbol* previous = &symbols[line.first_symbol - 2]
    if symbols[line[1].first_symbol - 2].class_id != c"{" or line.statement_line != index:
        return False
    if (line - 1).indent >= line.indent or body.first_symbol == sequence.symbol_count:
        return False
    if body.indent + (symbols[body.first_symbol].role == CLOSE) > line.indent:
        return False
    return previous.role != OPEN and previous.role != COMMENT and previous.class_id not in (c";", c":")


cdef inline bint has_significant_indent(const Symbol* first_symbol) noexcept nogil:
    """Returns False for comments, directives and labels, which can have any indent."""
    if first_symbol.role == COMMENT or first_symbol.class_id == c"#":
        return False
    return not (first_symbol.role == WORD and first_symbol[1].class_id == c":" and first_symbol[2].role == LINE_BREAK)
