from libc.stdint cimport int32_t, uint8_t, uint32_t
from libc.string cimport memcmp

from bracescan._native.lexer.delimiters cimport TEMPLATE_BLOCK, categorize
from bracescan._native.repair.features cimport Feature, FeatureVector, LayoutFeatures
from bracescan._native.repair.stacks cimport BracketStacks, StackNode, StackState
from bracescan._native.repair.symbols cimport WORD, Symbol, SymbolSequence


cdef enum:
    MAX_EDIT_SITES = 4096
    MAX_INSERTED_CLOSERS = 8  # per edit

cdef enum Placement:
    IN_LINE
    IN_INDENT  # before the last space of the indentation, which was the space after the lost bracket
    ON_NEW_LINE
    IN_WORD

# An edit without its whitespace. It inserts before the symbol at `symbol_index`, or deletes or replaces that symbol.
cdef struct EditSite:
    float score
    Feature operation
    Placement placement
    int32_t symbol_index
    int32_t partner_node  # the node that the bracket pairs with, or SENTINEL_NODE
    int32_t bracket_count
    LayoutFeatures layout
    LayoutFeatures unchanged_layout  # the part of `layout` from pairs entirely before or after the edit


cdef class EditSiteFinder:
    cdef BracketStacks stacks
    cdef SymbolSequence sequence
    cdef const StackNode* nodes
    cdef const FeatureVector* weights
    cdef bint must_balance
    cdef EditSite* sites
    cdef int32_t site_count
    cdef float best_score
    cdef float best_evicted_score  # of the sites that `prune_sites` removed for lack of capacity
    cdef float max_errors
    # The state of `enumerate_sites` at the current symbol.
    cdef int32_t symbol_index
    cdef StackState forward
    cdef StackState backward
    cdef LayoutFeatures unchanged_layout

    cdef void enumerate_sites(self) noexcept
    cdef void try_inserting_closers(self, Placement placement) noexcept
    cdef void try_inserting_opener(self, Placement placement) noexcept
    cdef void try_editing_bracket(self, int32_t node_index, LayoutFeatures prefix_layout) noexcept
    cdef void try_replacing_punctuation(self) noexcept
    cdef bint should_join(self, StackState forward, StackState backward) noexcept
    cdef void add_site(
        self, Feature operation, Placement placement, int32_t partner_node, int32_t bracket_count, LayoutFeatures layout
    ) noexcept
    cdef void prune_sites(self) noexcept


cdef inline bint needs_own_line(const StackNode* opener, const StackNode* inner) noexcept nogil:
    """Returns whether, with ON_NEW_LINE, the closer of `opener` goes on a separate line from that of `inner`."""
    return opener.endpoint.line != inner.endpoint.line


cdef inline bint precedes_else(const uint8_t* text, uint32_t kind, const Symbol* right) noexcept nogil:
    """Returns whether `right` is an `else` that is no middle word, and so follows a closer: `<% } else { %>`."""
    return (
        categorize(kind) == TEMPLATE_BLOCK and right.role == WORD and not right.kind and right.end - right.start == 4
        and not memcmp(text + right.start, b"else", 4)
    )


cdef inline const StackNode* get_outermost_opener(const StackNode* nodes, const EditSite* site) noexcept nogil:
    """Returns the partner of the last closer that `site` inserts."""
    cdef const StackNode* opener = &nodes[site.partner_node]
    cdef int _
    for _ in range(site.bracket_count - 1):
        opener = &nodes[opener.parent.top]
    return opener
