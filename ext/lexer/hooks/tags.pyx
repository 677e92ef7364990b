"""Hooks for the tags of XML, HTML and JSX. A rule matches up to the tag name, and the hook reads the name."""

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcmp

from bracescan._native.lexer.delimiters cimport TAG_FLAG, is_tag
from bracescan._native.lexer.frames cimport can_leave_mode, leave_mode
from bracescan._native.lexer.hooks.elements cimport (
    discard_elements_above, get_line_indent, ignore_start_tag, is_first_on_line, is_scope_empty, rewind_match,
    skip_whitespace,
)
from bracescan._native.lexer.hooks.tags_state cimport TagState
from bracescan._native.lexer.pattern cimport Span
from bracescan._native.lexer.stack cimport MAX_RECOVERY_DISTANCE, close_pair, find_opener_depth, open_pair
from bracescan._native.lexer.state cimport (
    POSSIBLY_UNBALANCED, SCOPE_SENTINEL, Lexer, StackEntry, report_error, update_status,
)
from bracescan._native.lexer.tables cimport Rule, create_hook
from bracescan._native.lexer.text cimport find_line_end, is_word_byte
from bracescan._native.lexer.tokens cimport STRING


cdef enum:
    SLOT_COUNT = 1024
    MAX_OPTIONAL_DEPTH = 24

# Each dialect accepts a superset of the previous one.
cdef enum Dialect:
    XML  # and JSX
    VUE  # has void elements, and case-insensitive end tags
    COMPONENT  # has optional end tags
    HTML  # is case-insensitive, and may be a fragment

cdef enum ElementCategory:
    ORDINARY
    CONTAINER  # A page is often split into files inside it.
    RAW_TEXT
    VOID
    OPTIONAL_END
    OPTIONAL_BOTH
    DOCUMENT  # has optional tags, and occurs once

cdef struct TagName:
    uint32_t kind
    int32_t end

cdef struct ElementSlot:
    uint32_t kind
    ElementCategory category

cdef uint8_t[256] name_bytes  # 0 for a byte that ends a name
cdef uint8_t[256] case_folded_name_bytes
cdef ElementSlot[SLOT_COUNT] element_table


# Names

cdef inline TagName read_name(const uint8_t* text, int32_t offset, Dialect dialect) noexcept nogil:
    cdef const uint8_t* byte_map = &case_folded_name_bytes[0] if dialect == HTML else &name_bytes[0]
    cdef uint32_t name_hash = 0
    while byte_map[text[offset]] and (text[offset] != c"$" or text[offset + 1] != c"{"):
        name_hash = (name_hash + byte_map[text[offset]]) * 0x01000193U
        offset += 1
    return TagName(name_hash | TAG_FLAG, offset)


cdef inline uint64_t get_name_bit(uint32_t kind) noexcept nogil:
    return 1ULL << (kind >> 26)


cdef inline ElementSlot* find_slot(uint32_t kind) noexcept nogil:
    cdef uint32_t slot = (kind >> 12) % SLOT_COUNT
    while element_table[slot].kind and element_table[slot].kind != kind:
        slot = (slot + 1) % SLOT_COUNT
    return &element_table[slot]


cdef inline ElementCategory get_category(uint32_t kind) noexcept nogil:
    return find_slot(kind).category


cdef inline bint has_optional_end(const Lexer* lexer, int32_t depth) noexcept nogil:
    return get_category(lexer.stack[depth].kind) >= OPTIONAL_END


cdef register_elements(ElementCategory category, bytes names):
    cdef uint32_t kind
    for name in names.split():
        kind = read_name(name, 0, HTML).kind
        find_slot(kind)[0] = ElementSlot(kind, category)


cdef init_tables():
    cdef int byte
    for byte in range(256):
        if is_word_byte(byte) or byte in b"-.:$":
            name_bytes[byte] = byte
            case_folded_name_bytes[byte] = byte | 32 if c"A" <= byte <= c"Z" else byte
    register_elements(RAW_TEXT, b"script style textarea title")
    register_elements(VOID, b"area base br col embed hr img input link meta source track wbr")
    register_elements(VOID, b"basefont bgsound command frame isindex keygen nextid param spacer")
    register_elements(OPTIONAL_END, b"caption dd dt li menuitem optgroup option p rb rp rt rtc td tfoot th thead tr")
    register_elements(OPTIONAL_BOTH, b"colgroup tbody")
    register_elements(DOCUMENT, b"body head html")
    register_elements(CONTAINER, b"article center div font form main section")


init_tables()


# Start tags

cdef inline int32_t find_required_end_depth(const Lexer* lexer) noexcept nogil:
    """Returns the depth of the innermost stack entry that requires a closer."""
    cdef int32_t depth = lexer.depth
    while lexer.depth - depth < MAX_RECOVERY_DISTANCE and has_optional_end(lexer, depth):
        depth -= 1
    return depth


cdef void close_optional_sibling(Lexer* lexer, uint32_t kind) noexcept nogil:
    """Implies an optional end tag only from MAX_OPTIONAL_DEPTH, because real pages nest these elements invalidly."""
    cdef int32_t required_depth = find_required_end_depth(lexer), sibling_depth
    if lexer.depth - required_depth >= MAX_OPTIONAL_DEPTH:
        sibling_depth = find_opener_depth(lexer, kind)
        if sibling_depth > required_depth:
            discard_elements_above(lexer, sibling_depth - 1)


cdef inline bint start_element(Lexer* lexer, Span* match, Dialect dialect) noexcept nogil:
    cdef TagName name = read_name(lexer.subject.text, match.end if dialect == XML else match.start + 1, dialect)
    cdef ElementCategory category = ORDINARY if dialect == XML else get_category(name.kind)
    match.end = min(name.end, lexer.subject.end)
    if category >= OPTIONAL_END and dialect >= COMPONENT:
        close_optional_sibling(lexer, name.kind)
        lexer.hooks.tags.document_names |= get_name_bit(name.kind) if category == DOCUMENT else 0
    if category != VOID:
        open_pair(lexer, name.kind, match[0])
    else:
        lexer.hooks.tags.void_names |= get_name_bit(name.kind)
    return True


cdef inline void leave_finished_element(Lexer* lexer, int32_t offset) noexcept nogil:
    """Leaves the scope of an element in code, which was entered by an empty match, once the scope is empty."""
    if is_scope_empty(lexer) and lexer.frame.opener.start == lexer.frame.opener.end and can_leave_mode(lexer):
        leave_mode(lexer, Span(offset, offset))


cdef inline int32_t find_current_tag_depth(const Lexer* lexer) noexcept nogil:
    """Returns 0 for a void element. Skips any unclosed braces of its attributes."""
    cdef int32_t depth = lexer.depth
    while lexer.stack[depth].start > lexer.frame.opener.start and lexer.stack[depth].kind != SCOPE_SENTINEL:
        depth -= 1
    cdef StackEntry entry = lexer.stack[depth]
    return depth if entry.start == lexer.frame.opener.start and entry.kind != SCOPE_SENTINEL else 0


cdef bint end_self_closing_tag(void* context, const Rule* rule, Span* match) noexcept nogil:
    cdef Lexer* lexer = <Lexer*>context
    cdef int32_t depth = find_current_tag_depth(lexer)
    leave_mode(lexer, Span(match.start, match.start))
    if depth:
        close_pair(lexer, lexer.stack[depth].kind, match[0])
    leave_finished_element(lexer, match.end)
    return True


cdef bint end_self_closing_html_tag(void* context, const Rule* rule, Span* match) noexcept nogil:
    """Treats `<iframe/></iframe>` as one element, because browsers ignore the slash."""
    cdef Lexer* lexer = <Lexer*>context
    cdef const uint8_t* text = lexer.subject.text
    cdef int32_t depth = find_current_tag_depth(lexer), tag_end = match.end
    if depth and memcmp(text + tag_end, b"</", 2) == 0 and lexer.stack[depth - 1].kind != lexer.stack[depth].kind:
        if read_name(text, tag_end + 2, HTML).kind == lexer.stack[depth].kind:
            leave_mode(lexer, match[0])
            return True
    return end_self_closing_tag(context, rule, match)


cdef bint end_start_tag(void* context, const Rule* rule, Span* match) noexcept nogil:
    leave_mode(<Lexer*>context, match[0])
    leave_finished_element(<Lexer*>context, match.end)
    return True


cdef bint end_unterminated_value(void* context, const Rule* rule, Span* match) noexcept nogil:
    """Rewinds to the most likely end of the value: the end of its line or tag, or the next attribute."""
    cdef Lexer* lexer = <Lexer*>context
    cdef const uint8_t* text = lexer.subject.text
    cdef int32_t start = lexer.frame.opener.end, end = start
    while end < match.start and text[end] not in b">\r\n":
        end += 1
    if end == match.start and text[end] != c"<":
        while end > start and text[end] > c" ":
            end -= 1
    elif text[end] == c">" and end > start and text[end - 1] in b"/?":
        end -= 1
    while end > start and text[end - 1] == c" ":
        end -= 1
    rewind_match(lexer, match, end)
    return True


# End tags

cdef bint starts_with_doctype(const Lexer* lexer) noexcept nogil:
    cdef const uint8_t* content = lexer.subject.text + skip_whitespace(lexer, lexer.subject.start)
    return content[0] == c"<" and content[1] == c"!" and content[2] | 32 == c"d"


cdef bint may_close_external_element(Lexer* lexer) noexcept nogil:
    """Returns whether an end tag at this point may close an element that another file opens."""
    cdef int32_t required_depth = find_required_end_depth(lexer)
    if lexer.stack[required_depth].kind != SCOPE_SENTINEL or find_opener_depth(lexer, read_name(b"body", 0, HTML).kind):
        return False
    return not starts_with_doctype(lexer)


cdef bint are_tags_aligned(const Lexer* lexer, int32_t start, int32_t end) noexcept nogil:
    if not (is_first_on_line(lexer, start) and is_first_on_line(lexer, end)):
        return False
    return get_line_indent(lexer, start) == get_line_indent(lexer, end)


cdef bint try_closing_in_template(Lexer* lexer, uint32_t kind, Span tag, Dialect dialect) noexcept nogil:
    """Accepts a mismatched `tag` if a statement follows the innermost start tag, unless the layout shows an error."""
    cdef const TagState* state = &lexer.hooks.tags
    cdef int32_t inner_depth = lexer.depth if dialect == XML else find_required_end_depth(lexer)
    cdef int32_t depth = find_opener_depth(lexer, kind)
    if lexer.stack[inner_depth].kind != SCOPE_SENTINEL and lexer.stack[inner_depth].start >= state.last_statement_end:
        return False
    if depth and depth >= inner_depth:
        return False
    if depth and not state.discarded_names & get_name_bit(kind):
        if are_tags_aligned(lexer, lexer.stack[depth].start, tag.start):
            return False
    discard_elements_above(lexer, depth - 1 if depth else inner_depth)
    return True


cdef bint is_repeated_end_tag(const Lexer* lexer, uint32_t kind) noexcept nogil:
    """Returns whether an end tag without an open element is that of a DOCUMENT element that has already ended."""
    cdef const TagState* state = &lexer.hooks.tags
    return get_category(kind) == DOCUMENT and state.document_names & get_name_bit(kind) and not state.last_statement_end


cdef bint is_stray_void_end_tag(const Lexer* lexer, uint32_t kind, Span tag) noexcept nogil:
    """Returns whether `tag` follows no start tag of `kind`. Browsers render `</br>`, so it must adjoin its `<br>`."""
    if kind != read_name(b"br", 0, HTML).kind:
        return not lexer.hooks.tags.void_names & get_name_bit(kind)
    return tag.start - lexer.subject.start < 4 or read_name(lexer.subject.text, tag.start - 3, HTML).kind != kind


cdef void close_html_element(Lexer* lexer, uint32_t kind, Span tag, Dialect dialect) noexcept nogil:
    cdef int32_t depth = find_opener_depth(lexer, kind), inner_depth
    if depth == 0 and get_category(kind) >= OPTIONAL_BOTH:
        if is_repeated_end_tag(lexer, kind):
            close_pair(lexer, kind, tag)
        return
    if depth == 0 and dialect == HTML and may_close_external_element(lexer):
        discard_elements_above(lexer, find_required_end_depth(lexer))
        return
    if depth:
        discard_elements_above(lexer, max(depth, find_required_end_depth(lexer)))
        for inner_depth in range(depth + 1, lexer.depth):
            if has_optional_end(lexer, inner_depth):
                ignore_start_tag(lexer, inner_depth)
    close_pair(lexer, kind, tag)


cdef void close_outer_element(Lexer* lexer, uint32_t kind, Span tag, Dialect dialect) noexcept nogil:
    if dialect != XML and get_category(kind) == VOID:
        if is_stray_void_end_tag(lexer, kind, tag):
            close_pair(lexer, kind, tag)
        return
    if lexer.hooks.tags.last_statement_end and try_closing_in_template(lexer, kind, tag, dialect):
        return
    if dialect >= COMPONENT:
        close_html_element(lexer, kind, tag, dialect)
    else:
        close_pair(lexer, kind, tag)


cdef bint names_innermost_element(const Lexer* lexer, int32_t name_start) noexcept nogil:
    """Compares the names without regard to case."""
    cdef const uint8_t* text = lexer.subject.text
    return is_tag(lexer.stack[lexer.depth].kind) and (
        read_name(text, lexer.stack[lexer.depth].start + 1, HTML).kind == read_name(text, name_start, HTML).kind
    )


cdef inline bint end_element(Lexer* lexer, const Rule* rule, Span* match, Dialect dialect) noexcept nogil:
    """Requires the `>` if `rule.error_type` is set. Rules without one match names that a template completes."""
    cdef TagName name = read_name(lexer.subject.text, match.end, dialect)
    cdef int32_t bracket_offset = skip_whitespace(lexer, name.end)
    if dialect == VUE and lexer.stack[lexer.depth].kind != name.kind and names_innermost_element(lexer, match.end):
        name.kind = lexer.stack[lexer.depth].kind
    match.end = min(name.end, lexer.subject.end)
    if bracket_offset < lexer.subject.end and lexer.subject.text[bracket_offset] == c">":
        match.end = bracket_offset + 1
    elif rule.error_type:
        report_error(lexer, rule.error_type, 0, match[0], match.end)
    if lexer.stack[lexer.depth].kind == name.kind:
        close_pair(lexer, name.kind, match[0])
    else:
        close_outer_element(lexer, name.kind, match[0], dialect)
    leave_finished_element(lexer, match.end)
    return True


# End of input

cdef bint has_ended_block(Lexer* lexer, int32_t depth, bint needs_end_tag) noexcept nogil:
    """Returns whether an indented block follows the start tag, and ends before the text does.

    With `needs_end_tag`, it must end at an aligned end tag of the same name, which is paired elsewhere.
    """
    cdef const uint8_t* text = lexer.subject.text
    cdef int32_t offset = lexer.stack[depth].start, indent = get_line_indent(lexer, offset), inner_line_count = -1
    if not is_first_on_line(lexer, offset):
        return False
    while inner_line_count < 0 or get_line_indent(lexer, offset) > indent:
        offset = find_line_end(text, offset, lexer.offset)
        if offset == lexer.offset:
            return False
        offset = skip_whitespace(lexer, offset)
        inner_line_count += 1
    if inner_line_count and not needs_end_tag:
        return offset < lexer.offset and text[offset] == c"<"
    if inner_line_count == 0 or get_line_indent(lexer, offset) != indent or memcmp(text + offset, b"</", 2):
        return False
    return read_name(text, offset + 2, HTML).kind == lexer.stack[depth].kind


cdef bint is_container(uint32_t kind) noexcept nogil:
    return get_category(kind) == CONTAINER or kind == read_name(b"td", 0, HTML).kind


cdef bint is_fragment_root(Lexer* lexer, int32_t depth) noexcept nogil:
    """Returns whether the element is the text's first, is the only open one, and has indented content."""
    cdef const uint8_t* text = lexer.subject.text
    cdef int32_t start = lexer.stack[depth].start, offset
    if depth != lexer.depth or lexer.stack[depth - 1].kind != SCOPE_SENTINEL or not is_first_on_line(lexer, start):
        return False
    for offset in range(lexer.subject.start, start):
        if text[offset] == c"<" and (text[offset + 1] == c"/" or is_word_byte(text[offset + 1])):
            return False
    offset = skip_whitespace(lexer, find_line_end(text, start, lexer.offset))
    return offset < lexer.offset and get_line_indent(lexer, offset) > get_line_indent(lexer, start)


cdef bint may_omit_end_tag(Lexer* lexer, int32_t depth, Dialect dialect, bint has_inner_container) noexcept nogil:
    cdef ElementCategory category = get_category(lexer.stack[depth].kind)
    if dialect == XML:
        return lexer.hooks.tags.last_statement_end > 0
    if category > CONTAINER or dialect != HTML:
        return category >= OPTIONAL_END
    if not is_tag(lexer.stack[depth].kind) or lexer.depth - depth >= MAX_RECOVERY_DISTANCE:
        return False
    if not has_inner_container and (category == ORDINARY or is_fragment_root(lexer, depth)):
        return False
    return not has_ended_block(lexer, depth, has_inner_container)


cdef bint finish_markup(Lexer* lexer, Dialect dialect) noexcept nogil:
    """Checks the elements that are still open."""
    cdef int32_t depth = lexer.depth
    cdef bint has_inner_container = lexer.frame.mode.text_type == STRING  # A literal may be any part of a page.
    while lexer.stack[depth].kind != SCOPE_SENTINEL:
        if may_omit_end_tag(lexer, depth, dialect, has_inner_container):
            ignore_start_tag(lexer, depth)
            has_inner_container |= is_container(lexer.stack[depth].kind)
        else:
            update_status(lexer, POSSIBLY_UNBALANCED)
        depth -= 1
    lexer.depth = depth
    return True


cdef bint handle_template_statement(void* context, const Rule* rule, Span* match) noexcept nogil:
    """Keeps only the elements that the statement is indented under, because it may repeat or omit any tag."""
    cdef Lexer* lexer = <Lexer*>context
    cdef int32_t indent = 0 if is_scope_empty(lexer) else get_line_indent(lexer, match.start), start
    lexer.hooks.tags.last_statement_end = match.end
    while not is_scope_empty(lexer):
        start = lexer.stack[lexer.depth].start
        if get_line_indent(lexer, start) < indent and is_first_on_line(lexer, start):
            break
        lexer.hooks.tags.discarded_names |= get_name_bit(lexer.stack[lexer.depth].kind)
        discard_elements_above(lexer, lexer.depth - 1)
    return True


# One hook per dialect, so that the compiler specializes each.

cdef bint start_xml(void* lexer, const Rule* rule, Span* match) noexcept nogil:
    return start_element(<Lexer*>lexer, match, XML)


cdef bint start_vue(void* lexer, const Rule* rule, Span* match) noexcept nogil:
    return start_element(<Lexer*>lexer, match, VUE)


cdef bint start_component(void* lexer, const Rule* rule, Span* match) noexcept nogil:
    return start_element(<Lexer*>lexer, match, COMPONENT)


cdef bint start_html(void* lexer, const Rule* rule, Span* match) noexcept nogil:
    return start_element(<Lexer*>lexer, match, HTML)


cdef bint end_xml(void* lexer, const Rule* rule, Span* match) noexcept nogil:
    return end_element(<Lexer*>lexer, rule, match, XML)


cdef bint end_vue(void* lexer, const Rule* rule, Span* match) noexcept nogil:
    return end_element(<Lexer*>lexer, rule, match, VUE)


cdef bint end_component(void* lexer, const Rule* rule, Span* match) noexcept nogil:
    return end_element(<Lexer*>lexer, rule, match, COMPONENT)


cdef bint end_html(void* lexer, const Rule* rule, Span* match) noexcept nogil:
    return end_element(<Lexer*>lexer, rule, match, HTML)


cdef bint finish_xml(void* lexer, const Rule* rule, Span* match) noexcept nogil:
    return finish_markup(<Lexer*>lexer, XML)


cdef bint finish_component(void* lexer, const Rule* rule, Span* match) noexcept nogil:
    return finish_markup(<Lexer*>lexer, COMPONENT)


cdef bint finish_html(void* lexer, const Rule* rule, Span* match) noexcept nogil:
    return finish_markup(<Lexer*>lexer, HTML)


START_XML, END_XML, FINISH_XML = create_hook(start_xml), create_hook(end_xml), create_hook(finish_xml)
START_VUE, END_VUE = create_hook(start_vue), create_hook(end_vue)
START_COMPONENT, END_COMPONENT = create_hook(start_component), create_hook(end_component)
FINISH_COMPONENT = create_hook(finish_component)
START_HTML, END_HTML, FINISH_HTML = create_hook(start_html), create_hook(end_html), create_hook(finish_html)
SELF_CLOSING, SELF_CLOSING_HTML = create_hook(end_self_closing_tag), create_hook(end_self_closing_html_tag)
END_START_TAG = create_hook(end_start_tag)
MISSING_QUOTE = create_hook(end_unterminated_value)
TEMPLATE_STATEMENT = create_hook(handle_template_statement)
