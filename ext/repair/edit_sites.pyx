"""Enumerates the edits of one bracket, or one run of closers, that resolve the first error; ranks them by layout."""

from libc.math cimport INFINITY
from libc.stdlib cimport free, qsort
from libc.string cimport memchr

from bracescan._native.lexer.delimiters cimport BRACKET, CONDITIONAL, TEMPLATE_BLOCK, categorize, is_block
from bracescan._native.repair.features cimport (
    ADDITIONAL_CLOSERS, ADDS_CLOSER, ADDS_OPENER, DROPS_CLOSER, DROPS_OPENER, LAYOUT_FEATURE_COUNT, REMAINING_ERRORS,
    SWAPS_CLOSER, SWAPS_OPENER, SWAPS_PUNCTUATION, add_layouts, compute_score, create_zero_layout,
)
from bracescan._native.repair.pair_features cimport (
    NONEMPTY, Endpoint, align_closer_with_tag, compute_pair_features, create_closer, create_opener,
)
from bracescan._native.repair.stacks cimport SENTINEL_NODE, step_forward
from bracescan._native.repair.symbols cimport (
    CLOSE, COMMENT, EMPTY_TAG_END, FIRST_BREAK_CLASS, LINE_BREAK, LITERAL, LOWERCASE_WORD, OPEN, PUNCTUATION,
    SCOPE_KIND, SPACE, WORD, Line, Symbol, allocate_array,
)


cdef enum:
    LONG_PAIR_LINES = 12
    MAX_TAG_DISTANCE = 1000

cdef float MAX_SCORE_GAP = 12  # the other features cannot offset a larger gap to the best layout score


cdef int compare_sites(const void* left_pointer, const void* right_pointer) noexcept nogil:
    cdef const EditSite* left = <const EditSite*>left_pointer
    cdef const EditSite* right = <const EditSite*>right_pointer
    if left.score != right.score:
        return 1 if left.score < right.score else -1
    return (
        right.symbol_index - left.symbol_index or <int>left.placement - <int>right.placement
        or <int>left.operation - <int>right.operation
    )


cdef class EditSiteFinder:
    """Fills `sites` in descending order of score. With `must_balance`, keeps only the edits that leave no error."""

    def __cinit__(self, BracketStacks stacks, bint must_balance):
        self.stacks, self.sequence, self.nodes, self.weights = stacks, stacks.sequence, stacks.nodes, stacks.weights
        self.must_balance = must_balance
        self.sites = <EditSite*>allocate_array(MAX_EDIT_SITES, sizeof(EditSite))
        self.best_score = self.best_evicted_score = -INFINITY
        self.max_errors = 0 if must_balance else INFINITY
        stacks.scan_backward(not must_balance)
        if not stacks.exceeds_max_depth:
            self.enumerate_sites()
            self.prune_sites()

    def __dealloc__(self):
        free(self.sites)

    cdef void enumerate_sites(self) noexcept:
        cdef BracketStacks stacks = self.stacks
        cdef int32_t first_index = stacks.backward_mismatch if self.must_balance else 0, node_index = 1, index
        cdef LayoutFeatures prefix_layout = create_zero_layout()
        cdef const Symbol* symbol
        self.forward, self.unchanged_layout = StackState(SENTINEL_NODE, 0), self.nodes[node_index].suffix_layout
        for index in range(1, stacks.forward_mismatch + 1):
            if stacks.remaining_steps < 0:
                self.site_count = 0
                return
            symbol, self.symbol_index = &self.sequence.symbols[index], index
            if index > first_index:
                self.backward = StackState(self.nodes[node_index].backward_top, stacks.backward_contents[index])
                try_insertions(self, symbol)
                if ends_with_inactive_closer(self.sequence.text, symbol):
                    self.try_replacing_punctuation()
            if symbol.role >= OPEN and index >= first_index and symbol.kind != SCOPE_KIND and symbol.end > symbol.start:
                self.try_editing_bracket(node_index, prefix_layout)
            step_forward(stacks, &self.forward, symbol, node_index, &prefix_layout if index > first_index else NULL)
            if symbol.role >= OPEN:
                node_index += 1
                self.unchanged_layout = add_layouts(prefix_layout, self.nodes[node_index].suffix_layout)

    cdef inline bint should_join(self, StackState forward, StackState backward) noexcept:
        """Returns False, in constant time, for an edit that does not reduce the difference between the stacks."""
        cdef const StackNode* opener = &self.nodes[forward.top]
        cdef const StackNode* closer = &self.nodes[backward.top]
        if opener.stack_hash == closer.stack_hash or self.must_balance:
            return opener.stack_hash == closer.stack_hash
        return abs(opener.depth - closer.depth) <= abs(
            self.nodes[self.forward.top].depth - self.nodes[self.backward.top].depth
        ) or opener.kind == closer.kind != self.nodes[self.forward.top].kind

    cdef void try_inserting_closers(self, Placement placement) noexcept:
        cdef const Symbol* right = &self.sequence.symbols[self.symbol_index]
        cdef StackState forward = self.forward
        cdef LayoutFeatures layout = self.unchanged_layout, total
        cdef const StackNode* opener
        cdef const StackNode* inner = NULL
        cdef Endpoint closer = create_closer(self.sequence, right - 1, right, 0)
        cdef int32_t closer_count
        if placement == ON_NEW_LINE:
            closer.starts_line, closer.ends_line, closer.inner_line, closer.line = True, True, closer.line, -1
            closer.host_depth = self.sequence.lines[right.line].host_depth
        elif placement == IN_INDENT:
            closer.indent -= 1
        elif placement == IN_WORD:
            forward.content |= NONEMPTY
            closer.starts_line, closer.inner_line, closer.neighbor_class = False, closer.line, LOWERCASE_WORD
            closer.follows_keyword = False
        elif right.role == WORD:
            align_closer_with_tag(self.sequence, right, self.nodes[forward.top].kind, &closer)
        for closer_count in range(1, 1 + get_max_closer_count(self, placement)):
            opener = &self.nodes[forward.top]
            if opener.kind <= SCOPE_KIND or not can_place_closer(self.sequence, opener, right, placement):
                return
            if placement == ON_NEW_LINE and (inner == NULL or needs_own_line(opener, inner)):
                closer.indent = opener.endpoint.indent
            elif placement == IN_INDENT and closer.indent == opener.endpoint.indent + 1:
                closer.indent -= 1
            layout = add_layouts(
                layout, compute_pair_features(self.sequence, &opener.endpoint, &closer, forward.content)
            )
            forward, inner = opener.parent, opener
            self.stacks.remaining_steps -= 1
            if self.should_join(forward, self.backward):
                total = add_layouts(layout, self.stacks.join_stacks(forward, self.backward))
                self.add_site(ADDS_CLOSER, placement, self.forward.top, closer_count, total)

    cdef void try_inserting_opener(self, Placement placement) noexcept:
        cdef const Symbol* right = &self.sequence.symbols[self.symbol_index]
        cdef const StackNode* closer = &self.nodes[self.backward.top]
        cdef const Line* statement
        cdef Endpoint opener = create_opener(self.sequence, right - 1, right, closer.kind)
        if placement == ON_NEW_LINE:
            statement = &self.sequence.lines[self.sequence.lines[opener.line].statement_line]
            opener.statement_class = (
                self.sequence.symbols[statement.first_symbol].class_id if closer.kind == c"{" else 0
            )
            opener.starts_line, opener.ends_line, opener.neighbor_class, opener.line = True, True, FIRST_BREAK_CLASS, -1
            opener.indent = opener.column = closer.endpoint.indent
        elif placement == IN_INDENT:
            opener.indent = opener.column = opener.column - 1
        elif placement == IN_WORD:
            opener.starts_line, opener.neighbor_class, opener.column = False, LOWERCASE_WORD, opener.column + 1
        cdef LayoutFeatures layout = add_layouts(
            self.unchanged_layout,
            compute_pair_features(self.sequence, &opener, &closer.endpoint, self.backward.content),
        )
        layout = add_layouts(layout, self.stacks.join_stacks(self.forward, closer.parent))
        self.add_site(ADDS_OPENER, placement, self.backward.top, 1, layout)

    cdef void try_editing_bracket(self, int32_t node_index, LayoutFeatures prefix_layout) noexcept:
        """Tries deleting the bracket at `node_index`, and changing its kind."""
        cdef const StackNode* node = &self.nodes[node_index]
        cdef const Symbol* symbol = &self.sequence.symbols[node.symbol_index]
        cdef bint is_opener = symbol.role == OPEN
        cdef bint is_single_bracket = symbol.end - symbol.start <= 1 and categorize(node.kind) == BRACKET
        if symbol.class_id == EMPTY_TAG_END or (is_opener and not is_single_bracket):
            return
        cdef StackState forward = self.forward
        cdef StackState backward = StackState(
            node[1].backward_top, self.stacks.backward_contents[node.symbol_index + 1]
        )
        cdef LayoutFeatures layout = add_layouts(prefix_layout, node[1].suffix_layout), total
        self.backward, self.unchanged_layout = StackState(node.backward_top, 0), layout
        if is_opener and (symbol - 1).class_id == c"$":  # `$` and the opener form one delimiter
            return
        if self.should_join(forward, backward):
            total = add_layouts(layout, self.stacks.join_stacks(forward, backward))
            self.add_site(DROPS_OPENER if is_opener else DROPS_CLOSER, IN_LINE, SENTINEL_NODE, 1, total)
        cdef int32_t partner_node = backward.top if is_opener else forward.top
        cdef const StackNode* partner = &self.nodes[partner_node]
        cdef Endpoint replacement = node.endpoint
        if partner.kind <= SCOPE_KIND or partner.kind == node.kind or categorize(partner.kind) != categorize(node.kind):
            return
        replacement.kind = partner.kind
        if is_opener and partner.kind < 128 and self.should_join(forward, partner.parent):
            layout = add_layouts(
                layout, compute_pair_features(self.sequence, &replacement, &partner.endpoint, backward.content)
            )
            total = add_layouts(layout, self.stacks.join_stacks(forward, partner.parent))
            self.add_site(SWAPS_OPENER, IN_LINE, partner_node, 1, total)
        elif not is_opener and self.should_join(partner.parent, backward):
            layout = add_layouts(
                layout, compute_pair_features(self.sequence, &partner.endpoint, &replacement, forward.content)
            )
            total = add_layouts(layout, self.stacks.join_stacks(partner.parent, backward))
            self.add_site(SWAPS_CLOSER, IN_LINE, partner_node, 1, total)

    cdef void try_replacing_punctuation(self) noexcept:
        cdef const Symbol* symbol = &self.sequence.symbols[self.symbol_index]
        cdef const StackNode* opener = &self.nodes[self.forward.top]
        if opener.kind <= SCOPE_KIND or categorize(opener.kind) != BRACKET:
            return
        if not self.should_join(opener.parent, self.backward):
            return
        cdef Endpoint closer = create_closer(self.sequence, symbol - 1, symbol + 1, opener.kind)
        cdef LayoutFeatures layout = add_layouts(
            self.unchanged_layout, compute_pair_features(self.sequence, &opener.endpoint, &closer, self.forward.content)
        )
        layout = add_layouts(layout, self.stacks.join_stacks(opener.parent, self.backward))
        self.add_site(SWAPS_PUNCTUATION, IN_LINE, self.forward.top, 1, layout)

    cdef void add_site(
        self, Feature operation, Placement placement, int32_t partner_node, int32_t bracket_count, LayoutFeatures layout
    ) noexcept:
        cdef const FeatureVector* weights = self.weights
        cdef float score = compute_score(layout.values, weights, LAYOUT_FEATURE_COUNT) + weights.values[<int>operation]
        score += (bracket_count - 1) * weights.values[<int>ADDITIONAL_CLOSERS]
        if (
            score < self.best_score - MAX_SCORE_GAP or score <= self.best_evicted_score
            or layout.values[<int>REMAINING_ERRORS] > self.max_errors
        ):
            return
        self.best_score = max(self.best_score, score)
        self.sites[self.site_count] = EditSite(
            score, operation, placement, self.symbol_index, partner_node, bracket_count, layout, self.unchanged_layout
        )
        self.site_count += 1
        if self.site_count == MAX_EDIT_SITES:
            self.prune_sites()

    cdef void prune_sites(self) noexcept:
        """Sorts `sites` and keeps at most half of MAX_EDIT_SITES."""
        cdef int32_t index, kept_count = 0
        for index in range(self.site_count):
            if self.sites[index].score >= self.best_score - MAX_SCORE_GAP:
                self.sites[kept_count] = self.sites[index]
                kept_count += 1
        qsort(self.sites, kept_count, sizeof(EditSite), compare_sites)
        self.site_count = min(kept_count, MAX_EDIT_SITES // 2)
        if kept_count > self.site_count:
            self.best_evicted_score = self.sites[self.site_count].score


cdef inline bint ends_with_inactive_closer(const uint8_t* text, const Symbol* symbol) noexcept nogil:
    """Detects a bracket byte that is not a delimiter: in some languages, `]` or `)` is part of a word."""
    return (symbol.role == PUNCTUATION or symbol.role == LITERAL) and text[symbol.end - 1] in b")]}"


cdef inline int32_t get_max_closer_count(EditSiteFinder finder, Placement placement) noexcept:
    """Returns the maximum number of closers to insert at the current symbol."""
    cdef const StackNode* opener = &finder.nodes[finder.forward.top]
    cdef const StackNode* closer = &finder.nodes[finder.backward.top]
    cdef int32_t depth_difference = opener.depth - closer.depth
    if depth_difference > 1:
        return 1 if placement == IN_WORD else min(depth_difference, MAX_INSERTED_CLOSERS)
    return finder.should_join(opener.parent, finder.backward)


cdef inline bint can_close_before(const Endpoint* opener, const Symbol* right) noexcept nogil:
    """Allows a long pair to close only next to a line break or a closer, or before a separator."""
    if right.line - opener.line < (1 if opener.ends_line else LONG_PAIR_LINES):
        return True
    if (right - 1).role == LINE_BREAK or (right - 1).role == CLOSE or right.role == LINE_BREAK or right.role == CLOSE:
        return True
    return right.class_id == c";" or right.class_id == c"," or (right.role == SPACE and right[1].role >= COMMENT)


cdef inline bint can_end_inline_body(const uint8_t* text, const Symbol* opener, const Symbol* right) noexcept nogil:
    """Returns whether `right` is outside the template tags, and starts one or ends a value or the line."""
    cdef int32_t offset
    cdef bint ends_line = right.role == LINE_BREAK
    if not (ends_line or right.role == OPEN or (right.role == PUNCTUATION and text[right.start] in b"\"';,<>")):
        return False
    if memchr(text + opener.end, c">", right.start - opener.end) == text + right.start - 1:
        if text[right.start - 2] == c"%":  # The body of a `<% %>` block is not empty.
            return False
    for offset in range(right.start - 2, max(right.start - MAX_TAG_DISTANCE, -1), -1):
        if text[offset] in b"%}" and text[offset + 1] in b"}>":
            return True
        if text[offset] in b"{<" and text[offset + 1] in b"{%":
            return False
    return ends_line


cdef inline bint can_place_closer(
    SymbolSequence sequence, const StackNode* opener, const Symbol* right, Placement placement
) noexcept:
    """A block ends on a line of its own, before another closer or `else`, or on its opener's line."""
    if not is_block(opener.kind) or placement == ON_NEW_LINE:
        return True
    if placement != IN_LINE or categorize(opener.kind) == CONDITIONAL:
        return False
    if precedes_else(sequence.text, opener.kind, right):
        return True
    if right.role == CLOSE:
        return not is_block(right.kind) or right.line == opener.endpoint.line
    if (right - 1).role == LINE_BREAK:
        return right.class_id in (c",", c";", c".")
    if (right - 1).line != opener.endpoint.line:
        return False
    if categorize(opener.kind) == TEMPLATE_BLOCK:
        if right.role == LINE_BREAK and opener.endpoint.starts_line:
            if opener.endpoint.next_indent > opener.endpoint.indent:  # The body is on the following lines.
                return False
        return can_end_inline_body(sequence.text, &sequence.symbols[opener.symbol_index], right)
    return right.role == LINE_BREAK


cdef inline void try_insertions(EditSiteFinder finder, const Symbol* symbol) noexcept:
    cdef const StackNode* opener = &finder.nodes[finder.forward.top]
    cdef const StackNode* closer = &finder.nodes[finder.backward.top]
    cdef bint allows_closers = get_max_closer_count(finder, IN_LINE) and (
        can_close_before(&opener.endpoint, symbol) or precedes_else(finder.sequence.text, opener.kind, symbol)
    )
    cdef bint allows_opener = SCOPE_KIND < closer.kind < 128 and finder.should_join(finder.forward, closer.parent)
    cdef int placement
    for placement in range(IN_WORD + 1 if allows_closers or allows_opener else 0):
        if is_valid_placement(finder.sequence.text, symbol, <Placement>placement):
            if allows_closers:
                finder.try_inserting_closers(<Placement>placement)
            if allows_opener:
                finder.try_inserting_opener(<Placement>placement)


cdef inline bint is_valid_placement(const uint8_t* text, const Symbol* symbol, Placement placement) noexcept nogil:
    cdef const Symbol* left = symbol - 1
    if placement == IN_LINE:
        return left.role != COMMENT or symbol.role != LINE_BREAK
    if placement == IN_INDENT:
        return left.role == LINE_BREAK and left.end > left.start and text[left.end - 1] == c" "
    if placement == ON_NEW_LINE:
        return symbol.role == LINE_BREAK
    return symbol.role == WORD and symbol.end - symbol.start > 1 and symbol.class_id != symbol.text_hash  # no keyword
