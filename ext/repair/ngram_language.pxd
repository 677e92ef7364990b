from libc.math cimport log
from libc.stdint cimport int32_t, uint32_t


cdef enum:
    NGRAM_ORDER = 6
    PREDICTION_CACHE_SIZE = 4096

# The distributions and the two word lists of a prior. The values seed the hash keys in the .prior files.
cpdef enum KeyNamespace:
    SYMBOL_NGRAMS = 1
    PAIR_SHAPES
    PAIR_NEXT_INDENTS
    PAIR_CONTEXTS
    PAIR_CONTENTS
    STRING_BYTES
    COMMENT_BYTES
    KEYWORDS
    COMMON_WORDS

cdef struct CachedPrediction:
    uint32_t key
    float log_probability

# A product of probabilities that cannot underflow, and that needs no logarithm for each factor.
cdef struct LogProduct:
    double factor
    double log_sum


cdef class LanguageNgramModel:
    cdef bytes table
    cdef const uint32_t* slots
    cdef uint32_t mask
    cdef int shift
    cdef CachedPrediction cache[PREDICTION_CACHE_SIZE]
    cdef public dict training_counts

    cdef float predict_outcome(
        self, KeyNamespace key_namespace, uint32_t coarse_context, uint32_t fine_context, uint32_t outcome
    ) noexcept
    cdef float compute_log_probability(self, const uint32_t* class_ids, int32_t start, int32_t end) noexcept


cdef inline void multiply_product(LogProduct* product, double probability) noexcept nogil:
    product.factor *= probability
    if product.factor < 1e-200:
        product[0] = LogProduct(1, compute_product_log(product[0]))


cdef inline double compute_product_log(LogProduct product) noexcept nogil:
    return product.log_sum + log(product.factor)


cdef inline uint32_t combine_hash(uint32_t key, uint32_t value) noexcept nogil:
    key = (key ^ (key >> 15)) * 0x9E3779B1U
    return (key + value) * 0x85EBCA6BU


cdef inline uint32_t get_fingerprint(uint32_t key) noexcept nogil:
    return ((key ^ (key >> 16)) & 0xFFFF) | 1


cdef inline uint32_t find_entry(LanguageNgramModel prior, uint32_t key) noexcept:
    """Returns the fingerprint, discounted probability and backoff weight of `key` in 16, 8 and 8 bits, or 0."""
    cdef uint32_t index = key >> prior.shift, fingerprint = get_fingerprint(key)
    while prior.slots[index] and prior.slots[index] >> 16 != fingerprint:
        index = (index + 1) & prior.mask
    return prior.slots[index]
