"""Ranks the bracket edits that resolve the first error of a text.

Each stage costs more per edit and scores fewer edits: layout, then language n-grams, then file n-grams.
"""

from libc.math cimport INFINITY, exp, log
from libc.stdint cimport int32_t, uint8_t, uint32_t

from bracescan._native.lexer.delimiters cimport BRACKET, KEYWORD_BLOCK, categorize, is_block, is_directive, is_tag
from bracescan._native.lexer.scanner cimport TokenList
from bracescan._native.lexer.tokens cimport NO_PARTNER
from bracescan._native.repair.edit_sites cimport (
    IN_INDENT, IN_LINE, IN_WORD, ON_NEW_LINE, EditSite, EditSiteFinder, get_outermost_opener, precedes_else,
)
from bracescan._native.repair.edit_text cimport build_text_edit
from bracescan._native.repair.features cimport (
    ADDITIONAL_CLOSERS, ADDS_CLOSER, ADDS_LINE, ADDS_SEPARATOR, ADDS_SPACE, ASYMMETRIC, AT_CASE_CHANGE,
    AT_WORD_SEPARATOR, DELETION_LOG_PROBABILITY, DROPS_BLOCK_EDGE, DROPS_LINE, FEATURE_COUNT,
    FILE_CLASS_LOG_PROBABILITY, FILE_TEXT_LOG_PROBABILITY, FILE_TEXT_LOSS, KNOWN_FRACTION, KNOWN_HALVES, KNOWN_WORD,
    LANGUAGE_LOG_PROBABILITY, MISALIGNED, SEPARATOR_FIT, SHORT_HALF, SPLIT_LOG_PROBABILITY, SPLITS_WORD, UNDERINDENTED,
    USES_INDENT, WORD_LENGTH, FeatureVector, compute_score, create_feature_vector, is_deletion, is_insertion,
)
from bracescan._native.repair.ngram_file cimport CLASS_NGRAMS, TEXT_NGRAMS, FileNgramModel, Vocabulary
from bracescan._native.repair.ngram_language cimport (
    COMMON_WORDS, NGRAM_ORDER, LanguageNgramModel, combine_hash, find_entry,
)
from bracescan._native.repair.pair_features cimport Endpoint, predict_next_symbol
from bracescan._native.repair.splice cimport (
    NO_SPACE, SPACE_AFTER, SPACE_BEFORE, Candidate, Splice, SymbolWindow, build_splice, hash_edit_result,
)
from bracescan._native.repair.stacks cimport SENTINEL_NODE, BracketStacks
from bracescan._native.repair.symbols cimport (
    CLOSE, FIRST_BREAK_CLASS, LINE_BREAK, OPEN, SPACE, Line, Symbol, SymbolSequence, hash_bytes,
)


cdef enum:
    MAX_BEAM_WIDTH = 64
    MAX_SPLIT_WORD_LENGTH = 80
    MAX_SPLITS_PER_WORD = 3
    MIN_SCORED_SITES = 24

cdef float HALF_WEIGHT_SYMBOL_COUNT = 150  # at this file length, the file n-gram features are scaled by 0.5
cdef float MIN_SEPARATOR_FIT = -5  # lower values mean that the separator never follows such a pair
cdef float MAX_SEPARATOR_SCORE_GAP = 5
cdef float DELETION_SCORE_BONUS = 3
cdef float MAX_NGRAM_GAIN = 6  # from language n-grams, relative to the gain of the best candidate so far


cdef class EditSearch:
    """`get_closer_text(offset)` returns the closer of the opener at `offset`. Unmatched directives come first."""

    cdef SymbolSequence sequence
    cdef BracketStacks stacks
    cdef FileNgramModel file_model
    cdef Vocabulary vocabulary
    cdef EditSiteFinder finder
    cdef object get_closer_text
    cdef FeatureVector weights
    cdef Candidate top_candidates[MAX_BEAM_WIDTH]
    cdef readonly int32_t candidate_count
    cdef int32_t beam_width
    cdef int32_t cached_start, cached_end
    cdef float cached_log_probability
    cdef readonly bint is_exhaustive

    def __cinit__(self, TokenList token_list, LanguageNgramModel prior, weights, get_closer_text):
        cdef int index
        for index in range(<int>FEATURE_COUNT):
            self.weights.values[index] = weights[index]
        self.sequence = SymbolSequence(token_list, prior, 0, len(token_list.text), has_unmatched_directive(token_list))
        self.stacks = BracketStacks(self.sequence)
        self.stacks.weights = &self.weights
        self.get_closer_text = get_closer_text

    @property
    def first_mismatch_offset(self):
        """The offset of the first mismatched closer, or of the end of the text."""
        return self.sequence.symbols[self.stacks.forward_mismatch].start

    def find_candidates(self, bint must_balance, int32_t beam_width):
        """Finds up to `beam_width` edits, best first. Without `must_balance`, they may leave other errors."""
        cdef int32_t index
        cdef const EditSite* site
        cdef float bonus
        self.candidate_count, self.beam_width = 0, min(beam_width, MAX_BEAM_WIDTH)
        self.finder = EditSiteFinder(self.stacks, must_balance)
        if self.finder.site_count and self.file_model is None:
            self.file_model = FileNgramModel(self.sequence, self.finder.sites[0].symbol_index)
        for index in range(self.finder.site_count):
            site = &self.finder.sites[index]
            # A deletion adds no pair, so its layout score underestimates its final score.
            bonus = DELETION_SCORE_BONUS * (site.partner_node == SENTINEL_NODE)
            if index < MIN_SCORED_SITES or not self.is_below_score_bound(site.score + bonus):
                self.expand_site(site)
        self.is_exhaustive = (
            self.stacks.remaining_steps >= 0 and self.is_below_score_bound(self.finder.best_evicted_score)
        )
        cdef int32_t rescored_count = self.candidate_count
        self.candidate_count = 0
        for index in range(rescored_count):
            self.add_candidate(self.score_with_file_model(self.top_candidates[index]))

    def group_candidates(self):
        """Returns (log of the summed odds, candidate indexes) for each distinct edited text, best first."""
        cdef int32_t index, other_index
        cdef double odds
        cdef uint32_t result_hashes[MAX_BEAM_WIDTH]
        cdef list groups = []
        for index in range(self.candidate_count):
            result_hashes[index] = hash_edit_result(self.stacks, &self.top_candidates[index])
        for index in range(self.candidate_count):
            indexes, odds = [], 0
            for other_index in range(self.candidate_count):
                if result_hashes[other_index] == result_hashes[index]:
                    indexes.append(other_index)
                    odds += exp(self.top_candidates[other_index].score - self.top_candidates[index].score)
            if indexes[0] == index:
                groups.append((self.top_candidates[index].score + log(odds), indexes))
        groups.sort(reverse=True)
        return groups

    cdef bint is_below_score_bound(self, float score) noexcept:
        if self.candidate_count == 0:
            return score == -INFINITY
        return score + MAX_NGRAM_GAIN < self.top_candidates[0].site.score

    def get_candidate(self, int32_t index):
        """Returns (score, operation, start, end, replacement, offset of the partner bracket or -1)."""
        cdef const Candidate* candidate = self.get_top_candidate(index)
        cdef int32_t partner_offset = -1
        if candidate.site.partner_node != SENTINEL_NODE:
            partner_offset = self.get_partner_symbol(candidate.site).start
        start, end, replacement = build_text_edit(self.stacks, candidate, self.get_closer_text)
        return candidate.score, <int>candidate.site.operation, start, end, replacement, partner_offset

    def get_features(self, int32_t index):
        cdef const Candidate* candidate = self.get_top_candidate(index)
        cdef int feature
        return [candidate.vector.values[feature] for feature in range(<int>FEATURE_COUNT)]

    def get_residual_features(self, int32_t index):
        """Returns the misaligned, underindented and asymmetric pair counts and the surprisal around the edit."""
        cdef const Candidate* candidate = self.get_top_candidate(index)
        cdef const EditSite* site = candidate.site
        cdef Splice splice
        build_splice(self.stacks, candidate, &splice)
        return (
            site.layout.values[<int>MISALIGNED] - site.unchanged_layout.values[<int>MISALIGNED],
            site.layout.values[<int>UNDERINDENTED] - site.unchanged_layout.values[<int>UNDERINDENTED],
            site.layout.values[<int>ASYMMETRIC] - site.unchanged_layout.values[<int>ASYMMETRIC],
            -self.predict_window(&splice.new),
        )

    cdef const Candidate* get_top_candidate(self, int32_t index) except NULL:
        if not 0 <= index < self.candidate_count:
            raise IndexError(index)
        return &self.top_candidates[index]

    cdef inline const Symbol* get_partner_symbol(self, const EditSite* site) noexcept:
        return &self.sequence.symbols[self.stacks.nodes[site.partner_node].symbol_index]

    cdef void expand_site(self, const EditSite* site) noexcept:
        cdef const Symbol* symbol = &self.sequence.symbols[site.symbol_index]
        cdef Candidate candidate = Candidate(site, NO_SPACE, 0, 0, 0, create_feature_vector(site.layout))
        cdef float* values = candidate.vector.values
        values[<int>site.operation] = 1
        values[<int>ADDITIONAL_CLOSERS] = site.bracket_count - 1
        values[<int>ADDS_LINE] = site.placement == ON_NEW_LINE
        values[<int>USES_INDENT] = site.placement == IN_INDENT
        if is_deletion(site.operation):
            values[<int>DROPS_LINE] = (symbol - 1).role == LINE_BREAK and symbol[1].role == LINE_BREAK
            values[<int>DROPS_BLOCK_EDGE] = is_block_boundary(self.sequence, symbol)
        if site.placement == IN_WORD:
            self.add_split_candidates(candidate, symbol)
            return
        candidate = self.score_with_prior(candidate)
        if site.placement == IN_LINE and is_insertion(site.operation):
            candidate = self.select_spacing(candidate, symbol)
        elif site.placement == ON_NEW_LINE and site.operation == ADDS_CLOSER:
            self.add_separator_candidates(candidate)
        self.add_candidate(candidate)

    cdef Candidate select_spacing(self, Candidate unspaced, const Symbol* right) noexcept:
        cdef const Symbol* left = right - 1
        cdef Candidate spaced = unspaced
        cdef const Symbol* partner = self.get_partner_symbol(unspaced.site)
        cdef bint is_closer = unspaced.site.operation == ADDS_CLOSER
        cdef bint is_padded = (partner + (1 if is_closer else -1)).role == SPACE and not is_tag(partner.kind)
        if is_block(partner.kind):  # A keyword must not touch the word before it.
            if categorize(partner.kind) == KEYWORD_BLOCK and left.role > SPACE:
                spaced.spacing = SPACE_BEFORE
            elif categorize(partner.kind) == KEYWORD_BLOCK and right.role == CLOSE and is_block(right.kind):
                spaced.spacing = SPACE_AFTER
            elif precedes_else(self.sequence.text, partner.kind, right):
                spaced.spacing = SPACE_AFTER
            return self.score_with_prior(spaced)
        if left.role == LINE_BREAK or (is_padded and not is_closer and left.role == SPACE < right.role):
            spaced.spacing = SPACE_AFTER
        elif left.role > SPACE and (is_padded if is_closer else right.role <= SPACE):
            spaced.spacing = SPACE_BEFORE
        else:
            return unspaced
        spaced.vector.values[<int>ADDS_SPACE] = 1
        spaced = self.score_with_prior(spaced)
        return spaced if spaced.score > unspaced.score else unspaced

    cdef void add_separator_candidates(self, Candidate candidate) noexcept:
        """Adds variants that end in `;` or `,`, because a deleted line may have had a separator."""
        cdef float min_score = candidate.score - MAX_SEPARATOR_SCORE_GAP
        cdef const Endpoint* opener = &get_outermost_opener(self.stacks.nodes, candidate.site).endpoint
        if categorize(opener.kind) not in (BRACKET, KEYWORD_BLOCK):
            return
        cdef float* values = candidate.vector.values
        cdef float baseline = predict_next_symbol(self.sequence, opener, True, FIRST_BREAK_CLASS)
        values[<int>ADDS_SEPARATOR] = 1
        for candidate.separator in (c";", c","):
            values[<int>SEPARATOR_FIT] = (
                predict_next_symbol(self.sequence, opener, True, candidate.separator) - baseline
            )
            candidate = self.score_with_prior(candidate)
            if candidate.score > min_score and values[<int>SEPARATOR_FIT] > MIN_SEPARATOR_FIT:
                self.add_candidate(candidate)

    cdef void add_split_candidates(self, Candidate candidate, const Symbol* word) noexcept:
        """Adds the best splits of `word`, since deleting a bracket can join two words. Known halves score higher."""
        cdef Candidate top_splits[MAX_SPLITS_PER_WORD + 1]
        cdef int32_t split_count = 0, offset, index
        if self.vocabulary is None:
            self.vocabulary = Vocabulary(self.sequence)
        cdef int32_t occurrence_count = self.vocabulary.get_word_count(word.text_hash)
        if word.end - word.start > MAX_SPLIT_WORD_LENGTH or occurrence_count > 3:
            return
        candidate.vector.values[<int>SPLITS_WORD] = 1
        candidate.vector.values[<int>WORD_LENGTH] = log(word.end - word.start)
        candidate.vector.values[<int>KNOWN_WORD] = occurrence_count > 1 or self.is_common_word(word.text_hash)
        for offset in range(word.start + 1, word.end):
            if self.sequence.text[offset] >> 6 != 2:  # not a UTF-8 continuation byte
                candidate.split_offset = offset
                self.score_split(&candidate, word)
                split_count = min(insert_sorted(top_splits, split_count, &candidate), MAX_SPLITS_PER_WORD)
        for index in range(split_count):
            self.add_candidate(self.score_with_prior(top_splits[index]))

    cdef void score_split(self, Candidate* candidate, const Symbol* word) noexcept:
        cdef const uint8_t* text = self.sequence.text
        cdef int32_t offset = candidate.split_offset
        cdef bint is_left_known = self.is_known_word(word.start, offset)
        cdef bint is_right_known = self.is_known_word(offset, word.end)
        cdef int32_t known_length = is_left_known * (offset - word.start) + is_right_known * (word.end - offset)
        cdef float* values = candidate.vector.values
        values[<int>KNOWN_HALVES] = is_left_known and is_right_known
        values[<int>KNOWN_FRACTION] = <float>known_length / (word.end - word.start)
        values[<int>AT_CASE_CHANGE] = text[offset - 1] >= c"a" > text[offset] and text[offset] not in b"_-"
        values[<int>AT_WORD_SEPARATOR] = text[offset - 1] in b"_-" or text[offset] in b"_-"
        values[<int>SHORT_HALF] = offset - word.start <= 2 or (word.end - offset <= 2 and not is_right_known)
        candidate.score = compute_score(values, &self.weights, FEATURE_COUNT)

    cdef bint is_known_word(self, int32_t start, int32_t end) noexcept:
        cdef const uint8_t* text = self.sequence.text
        cdef uint32_t word_hash = hash_bytes(text, start, end)
        if text[start] <= c"9":  # a number, which is accepted only after the bracket
            return start > 0 and c"0" <= text[start] and text[end - 1] <= c"9" < text[start - 1]
        return self.vocabulary.get_word_count(word_hash) or self.is_common_word(word_hash)

    cdef bint is_common_word(self, uint32_t word_hash) noexcept:
        return find_entry(self.sequence.prior, combine_hash(COMMON_WORDS, word_hash)) != 0

    cdef inline float predict_window(self, const SymbolWindow* window) noexcept:
        """Returns the log probability of `window` under the prior."""
        return self.sequence.prior.compute_log_probability(window.class_ids, window.context_length, window.length)

    cdef Candidate score_with_prior(self, Candidate candidate) noexcept:
        cdef Splice splice
        build_splice(self.stacks, &candidate, &splice)
        # Candidates for the same symbols are consecutive, so a one-entry cache suffices.
        if splice.start != self.cached_start or splice.end != self.cached_end:
            self.cached_start, self.cached_end = splice.start, splice.end
            self.cached_log_probability = self.predict_window(&splice.old)
        cdef float* values = candidate.vector.values
        cdef float gain = self.predict_window(&splice.new) - self.cached_log_probability
        values[<int>LANGUAGE_LOG_PROBABILITY] = gain
        if is_deletion(candidate.site.operation):
            values[<int>DELETION_LOG_PROBABILITY] = gain
        candidate.score = compute_score(values, &self.weights, FEATURE_COUNT)
        return candidate

    cdef Candidate score_with_file_model(self, Candidate candidate) noexcept:
        cdef Splice splice
        build_splice(self.stacks, &candidate, &splice)
        cdef const SymbolWindow* old = &splice.old
        cdef const SymbolWindow* new = &splice.new
        cdef float* values = candidate.vector.values
        cdef float scale = self.sequence.symbol_count / (self.sequence.symbol_count + HALF_WEIGHT_SYMBOL_COUNT)
        self.file_model.update_counts(splice.start, splice.end + NGRAM_ORDER - 1, -1)
        values[<int>FILE_CLASS_LOG_PROBABILITY] = scale * (
            self.file_model.compute_log_probability(CLASS_NGRAMS, new.class_ids, new.context_length, new.length)
            - self.file_model.compute_log_probability(CLASS_NGRAMS, old.class_ids, old.context_length, old.length)
        )
        values[<int>FILE_TEXT_LOG_PROBABILITY] = scale * (
            self.file_model.compute_log_probability(TEXT_NGRAMS, new.text_hashes, new.context_length, new.length)
            - self.file_model.compute_log_probability(TEXT_NGRAMS, old.text_hashes, old.context_length, old.length)
        )
        self.file_model.update_counts(splice.start, splice.end + NGRAM_ORDER - 1, 1)
        values[<int>FILE_TEXT_LOSS] = min(values[<int>FILE_TEXT_LOG_PROBABILITY], 0)
        if candidate.site.placement == IN_WORD:
            values[<int>SPLIT_LOG_PROBABILITY] = values[<int>FILE_TEXT_LOG_PROBABILITY]
        candidate.score = compute_score(values, &self.weights, FEATURE_COUNT)
        return candidate

    cdef void add_candidate(self, Candidate candidate) noexcept:
        if self.candidate_count == self.beam_width:
            if candidate.score <= self.top_candidates[self.candidate_count - 1].score:
                return
            self.candidate_count -= 1
        self.candidate_count = insert_sorted(self.top_candidates, self.candidate_count, &candidate)


cdef bint has_unmatched_directive(TokenList token_list) noexcept:
    for token in token_list.tokens[:token_list.token_count]:
        if token.partner == NO_PARTNER and is_directive(token.kind):
            return True
    return False


cdef bint is_block_boundary(SymbolSequence sequence, const Symbol* bracket) noexcept:
    cdef const Line* line = &sequence.lines[bracket.line]
    if bracket.role == OPEN:
        if (bracket - 1).role == LINE_BREAK:  # alone on its line, or followed by the first item
            return bracket[1].role <= SPACE and sequence.lines[line.next_significant_line].indent >= line.indent
        return bracket[1].role == LINE_BREAK and (bracket - 1).role != OPEN and line[1].indent > line.indent
    if (bracket - 1).role != LINE_BREAK or bracket[1].role == CLOSE or bracket.line == 0:
        return False
    return (line - 1).indent > line.indent


cdef int32_t insert_sorted(Candidate* candidates, int32_t length, const Candidate* candidate) noexcept nogil:
    cdef int32_t index = length
    while index and candidates[index - 1].score < candidate.score:
        candidates[index] = candidates[index - 1]
        index -= 1
    candidates[index] = candidate[0]
    return length + 1
