"""Extracts the code cells of a Jupyter notebook, whose JSON is known to balance."""

from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memchr, memcmp, memset, strlen

from bracescan._native.lexer.hooks.snippets cimport (
    MASK_BYTE, Writer, create_extractor, find_grammar, finish_snippet, is_snippet_clean, write_byte, write_unescaped,
)
from bracescan._native.lexer.pattern cimport Span
from bracescan._native.lexer.tables cimport Grammar
from bracescan._native.lexer.text cimport UNBOUNDED, find_line_end, is_whitespace, is_word_byte, skip_blanks


cdef int32_t skip_string(const uint8_t* text, int32_t offset, int32_t end) noexcept nogil:
    cdef const uint8_t* quote
    cdef int32_t backslash_count = 1
    while backslash_count % 2:
        quote = <const uint8_t*>memchr(text + offset + 1, c'"', end - offset - 1)
        if quote == NULL:
            return end
        offset, backslash_count = quote - text, 0
        while text[offset - backslash_count - 1] == c"\\":
            backslash_count += 1
    return offset + 1


cdef bint read_value(const uint8_t* text, Span* container, Span* value) noexcept nogil:
    """Reads the next key or value of an array or object, and moves `container.start` to its last byte."""
    cdef int32_t offset = container.start + 1, end = container.end - 1, depth = 0
    while offset < end and (is_whitespace(text[offset]) or text[offset] in b",:"):
        offset += 1
    value.start = offset
    while offset < end and (depth > 0 or text[offset] not in b",: \t\r\n"):
        depth += (text[offset] in b"[{") - (text[offset] in b"]}")
        offset = skip_string(text, offset, end) if text[offset] == c'"' else offset + 1
    value.end, container.start = offset, offset - 1
    return value.start < value.end


cdef inline bint is_equal(const uint8_t* text, Span span, const char* expected) noexcept nogil:
    return <size_t>(span.end - span.start) == strlen(expected) and memcmp(
        text + span.start, expected, span.end - span.start
    ) == 0


cdef Span find_member(const uint8_t* text, Span members, const char* quoted_name) noexcept nogil:
    """Returns the value, or an empty span."""
    cdef Span key, value
    while read_value(text, &members, &key) and read_value(text, &members, &value):
        if is_equal(text, key, quoted_name):
            return value
    return Span(0, 0)


cdef inline Grammar* find_quoted_grammar(Writer* writer, Span name) noexcept nogil:
    return find_grammar(writer, writer.host + name.start + 1, name.end - name.start - 2)


cdef Grammar* find_kernel_grammar(Writer* writer, Span metadata, Grammar* default_grammar) noexcept nogil:
    cdef const uint8_t* text = writer.host
    cdef Span kernel = find_member(text, metadata, b'"kernelspec"'), name = find_member(text, kernel, b'"language"')
    if name.end - name.start <= 2:
        name = find_member(text, find_member(text, metadata, b'"language_info"'), b'"name"')
    if name.end - name.start <= 2:
        name = find_member(text, kernel, b'"name"')
    return find_quoted_grammar(writer, name) if name.end - name.start > 2 else default_grammar


cdef void write_source(Writer* writer, Span source) noexcept nogil:
    """`source` is a string or an array of strings."""
    cdef Span line = source
    cdef int32_t end = source.end - 1
    if writer.host[source.start] == c'"':
        write_unescaped(writer, Span(source.start + 1, end))
    else:
        while read_value(writer.host, &source, &line):
            end = line.end - 1
            write_unescaped(writer, Span(line.start + 1, end))
    write_byte(writer, c"\n", end)


cdef void remove_first_indent(Writer* writer) noexcept nogil:
    """Removes the indent of the first line from each line that has it, as IPython does."""
    cdef uint8_t* text = writer.text
    cdef int32_t size = writer.size, offset = 0, indent = 0, line_end
    while offset < size and is_whitespace(text[offset]):
        indent = 0 if text[offset] == c"\n" else indent + 1
        offset += 1
    if indent == 0:
        return
    offset = writer.size = 0
    while offset < size:
        line_end = find_line_end(text, offset, size)
        offset += indent if skip_blanks(text, offset, UNBOUNDED) - offset >= indent else 0
        while offset <= line_end:
            write_byte(writer, text[offset], writer.host_offsets[offset] if writer.host_offsets else 0)
            offset += 1


cdef inline bint is_magic(const uint8_t* text, int32_t offset) noexcept nogil:
    if text[offset] == c"%":
        return is_word_byte(text[offset + 1]) or text[offset + 1] == c"%"
    return text[offset] in b"!?" and text[offset + 1] != c"="


cdef int32_t find_magic(const uint8_t* text, int32_t start, int32_t end) noexcept nogil:
    """Returns the start of the line's `%magic`, `!command` or `name?`, also after `name =`; or `end`."""
    cdef int32_t offset = start
    while is_word_byte(text[offset]) or text[offset] in b"., \t":
        offset += 1
    if text[offset] == c"=" and is_magic(text, skip_blanks(text, offset + 1, UNBOUNDED)):
        return skip_blanks(text, offset + 1, UNBOUNDED)
    return start if is_magic(text, start) or (text[offset] == c"?" and end - offset <= 2) else end


cdef void mask_magics(Writer* writer, bint is_python) noexcept nogil:
    """In other languages, only a line that starts with `%` is a magic."""
    cdef uint8_t* text = writer.text
    cdef int32_t offset = 0, end, magic_start
    while offset < writer.size:
        end = find_line_end(text, offset, writer.size)
        offset = skip_blanks(text, offset, UNBOUNDED)
        magic_start = find_magic(text, offset, end) if is_python or text[offset] == c"%" else end
        while magic_start < end < writer.size - 1 and text[end - 1 - (text[end - 1] == c"\r")] == c"\\":
            end = find_line_end(text, end + 1, writer.size)
        memset(text + magic_start, MASK_BYTE, end - magic_start)
        offset = end + 1


cdef Grammar* find_cell_grammar(Writer* writer, Span cell, Grammar* kernel_grammar) noexcept nogil:
    """Honors VS Code's metadata, `%%bash`, and Databricks' `%sql`. A pasted session and .NET's `#!name` have none."""
    cdef const uint8_t* text = writer.text
    cdef Span editor = find_member(writer.host, find_member(writer.host, cell, b'"metadata"'), b'"vscode"')
    cdef Span name = find_member(writer.host, editor, b'"languageId"')
    cdef int32_t start = 0
    if memcmp(text, b"#!", 2) == 0 and is_word_byte(text[2]):
        return NULL
    while start < writer.size - 1 and (text[start] == c"#" or is_whitespace(text[start])):
        start = find_line_end(text, start, writer.size) if text[start] == c"#" else start + 1
    if memcmp(text + start, b">>> ", 4) == 0 or memcmp(text + start, b"In [", 4) == 0:
        return NULL
    if text[start] in b"];?" and kernel_grammar == find_grammar(writer, b"julia", 5):  # Pkg, shell and help modes
        return NULL
    if text[start] != c"%":
        return find_quoted_grammar(writer, name) if name.end - name.start > 2 else kernel_grammar
    cdef bint is_cell_magic = text[start + 1] == c"%"
    name.start = name.end = start + 1 + is_cell_magic
    while is_word_byte(text[name.end]):
        name.end += 1
    cdef Grammar* grammar = NULL
    if is_cell_magic or text[name.end] in b"\r\n":
        grammar = find_grammar(writer, text + name.start, name.end - name.start)
    return grammar if grammar or is_cell_magic or is_equal(text, name, b"md") else kernel_grammar


cdef void extract_cells(Writer* writer) noexcept nogil:
    cdef const uint8_t* text = writer.host
    cdef Span whole = Span(writer.start - 1, writer.end + 1), notebook, cell, source
    read_value(text, &whole, &notebook)
    cdef Grammar* python_grammar = find_grammar(writer, b"python", 6)
    cdef Span metadata = find_member(text, notebook, b'"metadata"')
    cdef Grammar* kernel_grammar = find_kernel_grammar(writer, metadata, python_grammar)
    cdef Grammar* grammar
    cdef Span cells = find_member(text, notebook, b'"cells"')
    cdef int32_t cell_number = 0
    cdef bint is_clean
    while kernel_grammar and read_value(text, &cells, &cell):
        cell_number += 1
        if not is_equal(text, find_member(text, cell, b'"cell_type"'), b'"code"'):
            continue
        source = find_member(text, cell, b'"source"')
        if source.end - source.start <= 2:
            continue
        write_source(writer, source)
        remove_first_indent(writer)
        grammar = find_cell_grammar(writer, cell, kernel_grammar)
        # A line that looks like a magic may continue an expression or a string, so either reading may balance.
        is_clean = is_snippet_clean(writer, grammar)
        mask_magics(writer, grammar == python_grammar)
        finish_snippet(writer, grammar, is_clean or is_snippet_clean(writer, grammar), cell_number)


def create_cell_extractor(load_table):
    return create_extractor(extract_cells, load_table)
