# The compiled form of a language: modes and their rules. table_image.pyx must link every pointer in these structs.

from libc.stdint cimport int8_t, int32_t, uint8_t, uint16_t, uint32_t, uint64_t

from bracescan._native.lexer.bits cimport ByteClasses
from bracescan._native.lexer.pattern cimport ByteSet, Node, Span
from bracescan._native.lexer.tokens cimport Action, TextType, TokenType


cdef enum:
    MAX_RULES = 64
    FILTER_BYTES = 3
    VARIABLE_LENGTH = -1

# A table image is a sequence of runs of equal words. These run lengths mark one word that the loader relocates.
cdef enum:
    POINTER_RUN = 0xFFFF  # The word is a byte offset into the decoded image.
    HOOK_RUN = 0xFFFE  # The word is an index into the image's hooks.
    MAX_RUN_LENGTH = 0xFFFD

# `lexer` is a void* because Lexer depends on the structs below. Returning False rejects the match.
# Checkpoints rely on this: a hook spends a step on each byte that it reads past the next non-blank line.
ctypedef bint (*HookFunction)(void* lexer, const Rule* rule, Span* match) noexcept nogil

cdef struct SearchPattern:
    ByteClasses classes
    ByteSet second_bytes
    const Node* pattern

cdef struct Rule:
    Action action
    int32_t length  # of the match if the mode's filter alone decides it, else VARIABLE_LENGTH
    const Mode* target
    const Node* pattern
    const SearchPattern* terminator  # ends the region that the rule enters
    HookFunction hook
    uint32_t pair_kind  # of the delimiter that the match is, or 0
    TokenType pair_role  # OPENER, MIDDLE or CLOSER
    uint16_t error_type
    TextType text_type  # of a skipped match
    bint reads_stack
    ByteSet enclosing_kinds  # the kinds allowed for the innermost open pair
    uint32_t enclosing_block  # the kind required of the innermost open block, or 0

cdef struct Mode:
    ByteClasses classes
    TextType text_type
    bint is_scope  # No pair crosses the boundary of a scope.
    uint16_t language  # 0 inherits that of the enclosing mode
    uint16_t error_type  # reported if the mode is unterminated; 0 if that is valid
    Rule* rules  # terminated by a rule with no pattern
    const Rule* end_rule  # Its hook runs at the end of the text, or of this mode's region.
    ByteSet brackets
    # Bit r is set if the filter alone decides rule r, and the rule does not use the stack.
    uint64_t simple_skips
    uint64_t simple_enters
    uint64_t simple_leaves
    # The filter: bit r is set if rule r allows that byte at that offset.
    uint64_t allowed_before[256]
    uint64_t allowed_at[FILTER_BYTES][256]

# An alternative grammar for the same language.
cdef struct GrammarVariant:
    const SearchPattern* trigger  # NULL if the variant applies to any text
    int32_t max_trigger_offset
    bint is_fallback  # If true, it is tried only on unbalanced text; otherwise `trigger` alone selects it.
    Grammar* grammar  # NULL until first use

cdef struct Grammar:
    const Mode* root
    uint16_t language
    uint8_t bracket_kinds[256]  # the opener of each bracket's pair
    int8_t depth_deltas[256]  # 1 for an opener, -1 for a closer
    ByteSet ignored_kinds
    GrammarVariant* variants
    int variant_count
    void* extractor  # the Hook that checks the embedded code of a balanced text, or NULL
    void* table


cdef class Hook:
    cdef HookFunction function


cdef class Table:
    cdef Grammar grammar
    cdef readonly object language
    cdef object load_variant
    cdef list keep_alive


cdef Hook create_hook(HookFunction function)
cdef Grammar* get_variant_grammar(Grammar* grammar, int index) noexcept nogil
