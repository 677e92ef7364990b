# Reads YAML's block structure forward, one key, item indicator or scalar at a time.

from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memcmp

from bracescan._native.lexer.bits cimport count_leading_spaces
from bracescan._native.lexer.text cimport UNBOUNDED, find_line_end, is_whitespace, skip_blanks


cdef enum:
    DOCUMENT = -1  # the parent column of a top-level node

cdef enum EntryKind:
    KEY  # with its colon; also the `?` or `:` of an explicit key
    ITEM
    PLAIN_SCALAR
    DELIMITED_NODE  # a quoted scalar or a flow collection
    BLOCK_TEXT
    DOCUMENT_MARKER
    END_OF_TEXT

cdef struct Entry:
    EntryKind kind
    int32_t start  # after any tag and anchor
    int32_t end
    int32_t column  # of the tag or anchor, if there is one
    int32_t line_start
    bint is_first  # on its line

cdef struct Reader:
    const uint8_t* text  # text[end] is a line feed
    int32_t offset
    int32_t end
    int32_t line_start
    int32_t parent  # the column of the last key or item
    bint follows_key  # on the same line, where only a scalar can follow


cdef inline bint is_content_end(const uint8_t* text, int32_t offset) noexcept nogil:
    return text[offset] == c"\n" or text[offset] == c"\r" or (text[offset] == c"#" and is_whitespace(text[offset - 1]))


cdef inline bint is_document_marker(const uint8_t* line) noexcept nogil:
    return (memcmp(line, b"---", 3) == 0 or memcmp(line, b"...", 3) == 0) and is_whitespace(line[3])


cdef inline int32_t skip_properties(const uint8_t* text, int32_t offset) noexcept nogil:
    while text[offset] == c"&" or text[offset] == c"!":
        while not is_whitespace(text[offset]):
            offset += 1
        offset = skip_blanks(text, offset, UNBOUNDED)
    return offset


cdef inline int32_t skip_quoted_scalar(const uint8_t* text, int32_t offset, int32_t end) noexcept nogil:
    cdef uint8_t quote = text[offset]
    offset += 1
    while offset < end and text[offset] != quote:
        offset += 1 + (quote == c'"' and text[offset] == c"\\")
    return min(offset + 1, end)


cdef inline int32_t find_colon(const uint8_t* text, int32_t offset, int32_t end) noexcept nogil:
    """Returns the offset of the colon after a key that starts at `offset`, or `end`."""
    while offset < end and text[offset] in b"\"'":
        offset = skip_quoted_scalar(text, offset, end)
    while offset < end and not (text[offset] == c":" and is_whitespace(text[offset + 1])):
        offset = end if is_content_end(text, offset) else offset + 1
    return offset


cdef inline int32_t count_spaces(const uint8_t* text, int32_t offset) noexcept nogil:
    cdef int32_t count = count_leading_spaces(text + offset)
    while text[offset + count] == c" ":
        count += 1
    return count


cdef inline bint is_blank_line(const uint8_t* text, int32_t offset) noexcept nogil:
    return text[skip_blanks(text, offset, UNBOUNDED)] in b"\r\n"


cdef inline int32_t skip_flow_collection(const uint8_t* text, int32_t offset, int32_t end) noexcept nogil:
    cdef int32_t depth = 0
    cdef bint is_node_start = True
    while offset < end:
        if is_node_start and text[offset] in b"\"'":
            offset = skip_quoted_scalar(text, offset, end)
        elif is_node_start and text[offset] in b"&!":
            while text[offset] > c" " and text[offset] not in b",]}":
                offset += 1
        elif text[offset] == c"#" and is_whitespace(text[offset - 1]):
            offset = find_line_end(text, offset, end)
        else:
            depth += (text[offset] in b"[{") - (text[offset] in b"]}")
            if depth == 0:
                return offset + 1
            if text[offset] == c":":
                is_node_start |= is_whitespace(text[offset + 1])
            elif text[offset] != c"?" and not is_whitespace(text[offset]):
                is_node_start = text[offset] in b"[{,"
            offset += 1
    return end


cdef inline int32_t skip_delimited_node(const uint8_t* text, int32_t offset, int32_t end) noexcept nogil:
    cdef uint8_t opener = text[offset]
    if opener in b"[{":
        return skip_flow_collection(text, offset, end)
    while offset < end and text[offset] == opener:
        offset = skip_quoted_scalar(text, offset, end)
    return offset


cdef inline int32_t find_plain_colon(const uint8_t* text, int32_t offset) noexcept nogil:
    """Returns the offset of the colon that makes the plain scalar at `offset` a key, or of the end of its content."""
    while text[offset] > c":" or not (
        is_whitespace(text[offset + 1]) if text[offset] == c":" else is_content_end(text, offset)
    ):
        offset += 1
    return offset


cdef inline int32_t find_plain_scalar_end(const Reader* reader, int32_t offset) noexcept nogil:
    """Includes the continuation lines, up to one with a key or a comment, which a plain scalar cannot contain."""
    cdef const uint8_t* text = reader.text
    cdef int32_t end = find_line_end(text, offset, reader.end), line_end = end, indent
    while line_end < reader.end and text[line_end + 1] <= c" ":
        indent = count_spaces(text, line_end + 1)
        offset = skip_blanks(text, line_end + 1 + indent, UNBOUNDED)
        if text[offset] not in b"\r\n":
            if indent <= reader.parent or text[offset] == c"#" or text[find_plain_colon(text, offset)] == c":":
                break
            end = find_line_end(text, offset, reader.end)
        line_end = find_line_end(text, offset, reader.end)
    return end


cdef inline int32_t get_content_indent(const Reader* reader, int32_t header_start) noexcept nogil:
    """Returns the indent of a block scalar: from its indentation indicator, or else from its first line."""
    cdef const uint8_t* text = reader.text
    cdef int32_t offset = header_start + 1 + (text[header_start + 1] in b"+-")
    if c"1" <= text[offset] <= c"9":
        return max(reader.parent, 0) + text[offset] - c"0"
    offset = find_line_end(text, offset, reader.end)
    while offset < reader.end and text[offset + 1 + count_spaces(text, offset + 1)] in b"\r\n":
        offset = find_line_end(text, offset + 1, reader.end)
    return max(count_spaces(text, offset + 1), reader.parent + 1)


cdef inline int32_t find_block_scalar_end(const Reader* reader, int32_t offset, int32_t indent) noexcept nogil:
    """Returns the end of the consecutive lines after `offset` that are blank or have at least `indent` spaces."""
    cdef const uint8_t* text = reader.text
    offset = find_line_end(text, offset, reader.end)
    while offset < reader.end and not is_document_marker(text + offset + 1):
        if count_spaces(text, offset + 1) < indent and not is_blank_line(text, offset + 1):
            break
        offset = find_line_end(text, offset + 1, reader.end)
    return offset


cdef inline Entry find_next_entry(Reader* reader) noexcept nogil:
    """Skips comments, and lines of only a tag or an anchor. Leaves `kind` and `end` to read_entry()."""
    cdef const uint8_t* text = reader.text
    cdef int32_t offset, start
    while reader.offset < reader.end:
        offset = skip_blanks(text, reader.offset + count_leading_spaces(text + reader.offset), UNBOUNDED)
        start = skip_properties(text, offset)
        if text[start] not in b"#\r\n":
            return Entry(
                PLAIN_SCALAR, start, start, offset - reader.line_start, reader.line_start,
                reader.offset == reader.line_start,
            )
        reader.offset = reader.line_start = find_line_end(text, start, reader.end) + 1
        reader.follows_key = False
    return Entry(END_OF_TEXT, reader.end, reader.end, 0, reader.end, True)


cdef inline Entry read_entry(Reader* reader) noexcept nogil:
    cdef const uint8_t* text = reader.text
    cdef Entry entry = find_next_entry(reader)
    cdef uint8_t first_byte = text[entry.start]
    cdef int32_t colon
    if entry.kind == END_OF_TEXT:
        return entry
    if entry.column == 0 and is_document_marker(text + entry.start):
        entry.kind, entry.end = DOCUMENT_MARKER, entry.start + 3
        reader.parent, reader.follows_key = DOCUMENT, True
    elif first_byte in b"-?:" and is_whitespace(text[entry.start + 1]) and not reader.follows_key:
        entry.kind, entry.end = ITEM if first_byte == c"-" else KEY, entry.start + 1
        reader.parent = entry.column
    elif first_byte in b"|>":
        entry.kind = BLOCK_TEXT
        entry.end = find_block_scalar_end(reader, entry.start, get_content_indent(reader, entry.start))
    else:
        if first_byte in b"\"'[{":
            entry.kind, entry.end = DELIMITED_NODE, skip_delimited_node(text, entry.start, reader.end)
            colon = skip_blanks(text, entry.end, UNBOUNDED)
        else:
            colon = entry.start if reader.follows_key else find_plain_colon(text, entry.start)
        if text[colon] == c":" and not reader.follows_key:
            entry.kind, entry.end = KEY, colon + 1
            reader.parent, reader.follows_key = entry.column, True
        elif entry.kind == PLAIN_SCALAR:
            entry.end = find_plain_scalar_end(reader, colon)
    reader.offset = entry.end
    return entry
