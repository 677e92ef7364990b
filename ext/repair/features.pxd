# The features of a repair. Its score is the dot product of the features and their weights.

from libc.string cimport memset


cpdef enum Feature:
    # Sums over the pairs of the repaired text. The first four are log probabilities under the prior.
    PAIR_SHAPE  # the position of both brackets on their lines, and the indentation of the inner lines
    PAIR_NEXT_INDENT  # the indentation of the line after the closer
    PAIR_CONTEXT  # the symbol after the closer, given the symbol before the opener
    PAIR_CONTENT  # the separators directly inside
    MISALIGNED  # closers that start a line and are not aligned with their opener
    UNDERINDENTED  # pairs with an inner line indented no more than the opener's
    BLOCKS  # pairs that account for the indentation of their inner lines
    ASYMMETRIC  # pairs whose opener ends a line, but whose closer does not start one
    CLOSED_EARLY  # pairs followed by a line indented more than their opener
    EMPTY_PAIRS
    REDUNDANT_PAIRS  # pairs that contain only another pair of the same kind
    KEYWORD_BLOCKS  # blocks whose closer follows a keyword, as in `end)`
    DIRECTIVE_SHAPE  # PAIR_SHAPE of template blocks and conditionals. The next eight count such pairs.
    MISALIGNED_DIRECTIVES
    UNDERINDENTED_DIRECTIVES
    EMPTY_DIRECTIVES
    CROSSING_DIRECTIVES  # whose ends are at different depths of the other pairs
    SPLIT_NODES  # ends that cut the indentation tree of the text: a dedent inside the block, an indent after it
    EXTRA_NODES  # whose body is several nodes of that tree
    UNFINISHED_TEXTS  # unindented blocks that start the text but do not end it
    MISMATCHED_DIRECTIVES  # whose ends name different macros, or of which only one end is that of an include guard
    REMAINING_ERRORS
    PAIRS
    # The change in the log probability of the symbols around the edit.
    LANGUAGE_LOG_PROBABILITY
    FILE_CLASS_LOG_PROBABILITY  # under the file's n-grams of symbol classes
    FILE_TEXT_LOG_PROBABILITY  # under the file's n-grams of symbol texts
    FILE_TEXT_LOSS  # min(FILE_TEXT_LOG_PROBABILITY, 0)
    DELETION_LOG_PROBABILITY  # LANGUAGE_LOG_PROBABILITY if the edit deletes a bracket
    SPLIT_LOG_PROBABILITY  # FILE_TEXT_LOG_PROBABILITY if the edit splits a word
    LITERAL_LOG_PROBABILITY  # of the contents of strings and comments
    ADJACENT_LITERALS  # literals that touch a word
    MULTILINE_LITERALS
    # For a bracket inserted inside a word.
    SPLITS_WORD
    KNOWN_HALVES
    KNOWN_FRACTION
    KNOWN_WORD
    AT_CASE_CHANGE
    AT_WORD_SEPARATOR  # next to `_` or `-`
    SHORT_HALF
    WORD_LENGTH
    # The edit operation.
    ADDS_CLOSER
    ADDS_OPENER
    DROPS_CLOSER
    DROPS_OPENER
    SWAPS_CLOSER
    SWAPS_OPENER
    SWAPS_PUNCTUATION  # replaces a bracket byte that is not a delimiter in this language with a closer
    ADDS_QUOTE
    DROPS_QUOTE
    REPLACES_TEXT  # replaces text that is not a closer, such as a misspelled heredoc terminator
    ADDS_LINE
    DROPS_LINE
    DROPS_BLOCK_EDGE  # deletes a bracket at a change of indentation
    ADDS_SPACE
    USES_INDENT
    ADDS_SEPARATOR
    SEPARATOR_FIT  # log probability ratio of the separator to a line break, after this pair
    ADDITIONAL_CLOSERS
    FEATURE_COUNT

cdef enum:
    LAYOUT_FEATURE_COUNT = <int>PAIRS + 1

cdef struct LayoutFeatures:
    float values[LAYOUT_FEATURE_COUNT]

cdef struct FeatureVector:
    float values[<int>FEATURE_COUNT]


cdef inline bint is_insertion(Feature operation) noexcept nogil:
    return operation == ADDS_CLOSER or operation == ADDS_OPENER


cdef inline bint is_deletion(Feature operation) noexcept nogil:
    return operation == DROPS_CLOSER or operation == DROPS_OPENER


cdef inline LayoutFeatures create_zero_layout() noexcept nogil:
    cdef LayoutFeatures layout
    memset(&layout, 0, sizeof(LayoutFeatures))
    return layout


cdef inline LayoutFeatures add_layouts(LayoutFeatures left, LayoutFeatures right) noexcept nogil:
    cdef int index
    for index in range(LAYOUT_FEATURE_COUNT):
        left.values[index] += right.values[index]
    return left


cdef inline FeatureVector create_feature_vector(LayoutFeatures layout) noexcept nogil:
    cdef FeatureVector vector
    cdef int index
    for index in range(<int>FEATURE_COUNT):
        vector.values[index] = layout.values[index] if index < LAYOUT_FEATURE_COUNT else 0
    return vector


cdef inline float compute_score(const float* values, const FeatureVector* weights, int feature_count) noexcept nogil:
    cdef float score = 0
    cdef int index
    for index in range(feature_count):
        score += values[index] * weights.values[index]
    return score
