"""Compiles the modes of bracescan.languages.grammar into the lexer's structs."""

cimport cython
from cpython.bytearray cimport PyByteArray_AS_STRING
from libc.stdint cimport uintptr_t
from libc.stdlib cimport calloc, free

from bracescan._native.lexer.bits cimport BRACKET_FLAG, STOP_FLAG, WORD_FLAG, count_trailing_zeros
from bracescan._native.lexer.byte_sets cimport create_ascii_word_set, is_empty_set, is_full_set
from bracescan._native.lexer.pattern cimport Pattern, complement_set, contains_byte
from bracescan._native.lexer.rule_filters cimport get_bytes_at, get_bytes_before, get_fixed_length
from bracescan._native.lexer.text cimport UNBOUNDED
from bracescan._native.lexer.tokens cimport COMMENT, ENTER, LEAVE, SKIP


cdef dict pattern_cache = {}


cdef class Hook:
    """Wraps a function of ext/lexer/hooks for use in a rule."""


cdef Hook create_hook(HookFunction function):
    cdef Hook hook = Hook()
    hook.function = function
    return hook


cdef Pattern get_pattern(str source):
    """Returns the Pattern for `source`, cached for all modes until the process exits."""
    pattern = pattern_cache.get(source)
    return pattern_cache.setdefault(source, Pattern(source)) if pattern is None else pattern


cdef void* allocate_array(size_t count, size_t item_size) except NULL:
    cdef void* memory = calloc(count + 1, item_size)
    if memory == NULL:
        raise MemoryError
    return memory


cdef void* allocate_owned(size_t size, list keep_alive) except NULL:
    """Returns `size` zero bytes that live as long as `keep_alive`."""
    memory = bytearray(size)
    keep_alive.append(memory)
    return PyByteArray_AS_STRING(memory)


cdef ByteSet create_byte_set(bytes members) noexcept:
    cdef ByteSet result
    cdef uint8_t byte
    result.words = [0, 0, 0, 0]
    for byte in members:
        result.words[byte >> 6] |= 1ULL << (byte & 63)
    return result


cdef inline int pop_lowest_byte(ByteSet* members) noexcept:
    """Removes and returns the lowest byte of `members`, or -1 if it is empty."""
    cdef int word, byte
    for word in range(4):
        if members.words[word]:
            byte = 64 * word + count_trailing_zeros(members.words[word])
            members.words[word] &= members.words[word] - 1
            return byte
    return -1


cdef void add_class_bytes(ByteClasses* classes, uint8_t* rows, uint8_t flag, ByteSet members) noexcept:
    cdef int byte = pop_lowest_byte(&members)
    while byte >= 0:
        rows[byte & 15] |= <uint8_t>(1 << (byte >> 4))
        classes.byte_flags[byte] |= flag
        byte = pop_lowest_byte(&members)


cdef void add_stop_bytes(ByteClasses* classes, ByteSet members) noexcept:
    # The vector paths cannot distinguish between non-ASCII bytes.
    if members.words[2] or members.words[3]:
        classes.stops_on_non_ascii = True
        members.words[2] = members.words[3] = ~0ULL
    add_class_bytes(classes, classes.stop_rows, STOP_FLAG, members)


cdef void fill_filter(uint64_t* allowed, const ByteSet* sets, int rule_count) noexcept:
    """Visits only the members of a sparse set or the non-members of a dense one; most of `sets` are either."""
    cdef uint64_t inverted = 0
    cdef ByteSet members
    cdef int index, byte
    for index in range(rule_count):
        members = sets[index]
        if members.words[3]:
            members = complement_set(members)
            inverted |= 1ULL << index
        byte = pop_lowest_byte(&members)
        while byte >= 0:
            allowed[byte] |= 1ULL << index
            byte = pop_lowest_byte(&members)
    for byte in range(256):
        allowed[byte] ^= inverted


@cython.internal
cdef class CompiledSearch:
    cdef SearchPattern search

    def __cinit__(self, str source):
        self.search.pattern = get_pattern(source).start
        add_stop_bytes(&self.search.classes, get_bytes_at(self.search.pattern, 0))
        self.search.second_bytes = get_bytes_at(self.search.pattern, 1)


cdef const SearchPattern* compile_search(source, list keep_alive) except? NULL:
    if source is None:
        return NULL
    cdef CompiledSearch compiled = CompiledSearch(source)
    keep_alive.append(compiled)
    return &compiled.search


cdef class CompiledMode:
    """A mode whose rules are set after construction, because modes refer to each other."""

    cdef Mode mode
    cdef list keep_alive

    def __init__(self, source, bytes brackets, int language_id):
        self.keep_alive = []
        self.mode.text_type = source.text
        self.mode.is_scope = source.is_scope
        self.mode.language = language_id
        self.mode.error_type = source.error_type.id if source.error_type else 0
        self.mode.brackets = create_byte_set(brackets)
        add_class_bytes(&self.mode.classes, self.mode.classes.bracket_rows, BRACKET_FLAG, self.mode.brackets)

    def __dealloc__(self):
        free(self.mode.rules)

    def set_rules(self, list rules, dict compiled_modes):
        if len(rules) > MAX_RULES:
            raise ValueError(f"a mode has {len(rules)} rules; the limit is {MAX_RULES}")
        self.mode.rules = <Rule*>allocate_array(len(rules), sizeof(Rule))
        for index, source in enumerate(rules):
            self.compile_rule(&self.mode.rules[index], source, compiled_modes.get(source.target))
            if source.pattern == "\\z":
                self.mode.end_rule = &self.mode.rules[index]
        build_filter(&self.mode, len(rules))

    cdef compile_rule(self, Rule* rule, source, CompiledMode target):
        cdef Pattern pattern = get_pattern(source.pattern)
        self.keep_alive.append(target)
        rule.action = source.action
        rule.pattern = pattern.start
        rule.length = get_fixed_length(pattern.start)
        rule.target = NULL if target is None else &target.mode
        rule.terminator = compile_search(source.until, self.keep_alive)
        rule.hook = (<Hook?>source.hook).function if source.hook else NULL
        rule.pair_kind, rule.pair_role = source.pair_kind, source.pair_role
        rule.error_type = source.error_type.id if source.error_type else 0
        rule.text_type = source.text
        if source.within is None:
            rule.enclosing_kinds.words = [~0ULL, ~0ULL, ~0ULL, ~0ULL]
        else:
            rule.enclosing_kinds = create_byte_set(source.within)
        rule.enclosing_block = source.enclosing_block
        rule.reads_stack = pattern.reads_stack or rule.enclosing_block or not is_full_set(rule.enclosing_kinds)


cdef void build_filter(Mode* mode, int rule_count) noexcept:
    cdef ByteSet sets[MAX_RULES]
    cdef int index, offset
    for index in range(rule_count):
        sets[index] = get_bytes_before(mode.rules[index].pattern)
        if &mode.rules[index] == mode.end_rule:
            sets[index] = create_byte_set(b"")
        else:
            add_stop_bytes(&mode.classes, get_bytes_at(mode.rules[index].pattern, 0))
            mark_simple_rule(mode, index)
    fill_filter(mode.allowed_before, sets, rule_count)
    for offset in range(FILTER_BYTES):
        for index in range(rule_count):
            sets[index] = get_bytes_at(mode.rules[index].pattern, offset)
        fill_filter(mode.allowed_at[offset], sets, rule_count)
    add_word_bytes(mode)


cdef void add_word_bytes(Mode* mode) noexcept:
    """Lets the classifier drop the stop bytes inside words, if some rule matches only at the start of a word."""
    cdef ByteSet words = create_ascii_word_set()
    cdef uint64_t interior_rules = 0
    cdef int byte
    for byte in range(128):
        if contains_byte(&words, byte):
            interior_rules |= mode.allowed_before[byte]
    for byte in range(128):
        if mode.allowed_at[0][byte] & interior_rules:
            words.words[byte >> 6] &= ~(1ULL << (byte & 63))
        elif contains_byte(&words, byte) and mode.classes.byte_flags[byte] & STOP_FLAG:
            mode.classes.has_word_bytes = True
    add_class_bytes(&mode.classes, mode.classes.word_rows, WORD_FLAG, words)


cdef void mark_simple_rule(Mode* mode, int index) noexcept:
    cdef const Rule* rule = &mode.rules[index]
    if rule.length == VARIABLE_LENGTH or rule.reads_stack or rule.hook or rule.terminator or rule.pair_kind:
        return
    if rule.action == LEAVE and not mode.is_scope:
        mode.simple_leaves |= 1ULL << index
    elif rule.action == ENTER and rule.length and not rule.target.is_scope and is_empty_set(rule.target.brackets):
        mode.simple_enters |= 1ULL << index
    elif rule.action == SKIP and rule.length and rule.text_type != COMMENT:
        mode.simple_skips |= 1ULL << index


cdef class Table:
    """A language compiled for one set of pairs. `load_variant(index)` returns the Table of a grammar variant."""

    def __init__(
        self, language, int language_id, CompiledMode root, bytes brackets, bytes ignored_openers, load_variant
    ):
        variants = language.variants
        self.language = language
        self.grammar.language = language_id
        self.load_variant = load_variant
        self.keep_alive = [root]
        self.grammar.table = <void*>self
        self.grammar.root = &root.mode
        self.grammar.extractor = <void*>language.extractor if language.extractor else NULL
        self.grammar.ignored_kinds = create_byte_set(ignored_openers)
        for opener, closer in zip(brackets[::2], brackets[1::2]):
            self.grammar.bracket_kinds[opener] = self.grammar.bracket_kinds[closer] = opener
            self.grammar.depth_deltas[opener], self.grammar.depth_deltas[closer] = 1, -1
        self.grammar.variants = <GrammarVariant*>allocate_owned(len(variants) * sizeof(GrammarVariant), self.keep_alive)
        self.grammar.variant_count = len(variants)
        for index, source in enumerate(variants):
            trigger = compile_search(source.trigger_pattern, self.keep_alive)
            self.grammar.variants[index] = GrammarVariant(
                trigger, source.max_distance or UNBOUNDED, source.is_fallback, NULL
            )


def load_table_image(size_t size, bytes run_words, bytes run_lengths, list hooks, Hook extractor, load_variant):
    """Decodes the result of `table_image.dump_table`. The Table has no `language`, so it serves only `is_clean`."""
    cdef Table table = Table.__new__(Table)
    table.load_variant, table.keep_alive = load_variant, [extractor]
    cdef uintptr_t* memory = <uintptr_t*>allocate_owned(size, table.keep_alive)
    cdef uintptr_t* output = memory
    cdef const uintptr_t* word = <const uintptr_t*><const char*>run_words
    cdef uint16_t length, index
    for length in (<const uint16_t*><const char*>run_lengths)[:len(run_lengths) // sizeof(uint16_t)]:
        if length == POINTER_RUN:
            output[0], length = <uintptr_t>memory + word[0], 1
        elif length == HOOK_RUN:
            output[0], length = <uintptr_t>(<Hook?>hooks[word[0]]).function, 1
        elif word[0]:
            for index in range(length):
                output[index] = word[0]
        output += length
        word += 1
    table.grammar = (<Grammar*>memory)[0]
    table.grammar.table = <void*>table
    table.grammar.extractor = <void*>extractor if extractor else NULL
    return table


cdef void load_variant_grammar(Grammar* grammar, int index) noexcept with gil:
    cdef Table owner = <Table>grammar.table
    cdef Table table = owner.load_variant(index)
    owner.keep_alive.append(table)
    grammar.variants[index].grammar = &table.grammar


cdef Grammar* get_variant_grammar(Grammar* grammar, int index) noexcept nogil:
    """Compiles the variant at `index` on first use. Returns NULL if that fails."""
    if grammar.variants[index].grammar == NULL:
        load_variant_grammar(grammar, index)
    return grammar.variants[index].grammar
