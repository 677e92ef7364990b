"""The prior of a language: a hash table of n-grams of symbol classes, and of pair layouts.

P(outcome | context) = discounted probability + backoff weight of the context * P(outcome | shorter context).
"""

from libc.math cimport expf, log, logf


cdef float BASE_PROBABILITY = 1.0 / 256
# Added to each probability, because scanned code differs from the training corpus.
cdef float OUTCOME_PROBABILITY_FLOOR = 1e-3
cdef float SYMBOL_PROBABILITY_FLOOR = 2e-5
cdef float QUANTIZATION_STEPS_PER_NAT = 16
cdef float DEQUANTIZED[256]
for _code in range(255):
    DEQUANTIZED[_code] = expf(-_code / QUANTIZATION_STEPS_PER_NAT)


cdef inline float interpolate_probability(float lower_order, uint32_t context_entry, uint32_t entry) noexcept nogil:
    return DEQUANTIZED[context_entry & 255] * lower_order + (DEQUANTIZED[(entry >> 8) & 255] if entry else 0)


cdef class LanguageNgramModel:
    """While `training_counts` is a dict, queries only count their (context, key) pairs in it."""

    def __cinit__(self, bytes table):
        cdef uint32_t slot_count = len(table) // 4
        if slot_count < 2 or slot_count & (slot_count - 1):
            raise ValueError(f"prior table has {slot_count} slots; expected a power of two, at least 2")
        self.table, self.slots, self.mask = table, <const uint32_t*><const char*>table, slot_count - 1
        self.shift = 32 - int(self.mask).bit_length()

    cdef float predict_outcome(
        self, KeyNamespace key_namespace, uint32_t coarse_context, uint32_t fine_context, uint32_t outcome
    ) noexcept:
        """Returns the log probability of `outcome`."""
        cdef uint32_t contexts[3]
        contexts[0] = combine_hash(key_namespace, 0)
        contexts[1] = combine_hash(contexts[0], coarse_context)
        contexts[2] = combine_hash(contexts[1], fine_context)
        cdef uint32_t key = combine_hash(contexts[2], ~outcome), context
        cdef CachedPrediction* cached = &self.cache[(key >> 16) % PREDICTION_CACHE_SIZE]
        if cached.key == key:
            return cached.log_probability
        cdef float probability = BASE_PROBABILITY
        for context in contexts:
            if self.training_counts is not None:
                increment_count(self.training_counts, context, combine_hash(context, ~outcome))
            elif find_entry(self, context):
                probability = interpolate_probability(
                    probability, find_entry(self, context), find_entry(self, combine_hash(context, ~outcome))
                )
        if self.training_counts is None:
            cached[0] = CachedPrediction(key, logf(probability + OUTCOME_PROBABILITY_FLOOR))
        return cached.log_probability

    cdef float compute_log_probability(self, const uint32_t* class_ids, int32_t start, int32_t end) noexcept:
        """Returns the log probability of `class_ids[start:end]`, given `class_ids[:start]`."""
        cdef uint32_t keys[NGRAM_ORDER + 1]  # of the n-grams that end at the previous symbol, by length
        cdef uint32_t entries[NGRAM_ORDER + 1]
        cdef int32_t index, length, context_length = 0
        cdef uint32_t key, entry, context_entry
        cdef float probability
        cdef LogProduct product = LogProduct(1, 0)
        keys[0] = combine_hash(SYMBOL_NGRAMS, 0)
        entries[0] = find_entry(self, keys[0])
        for index in range(end):
            key, context_entry, probability, length = keys[0], entries[0], BASE_PROBABILITY, 0
            while (
                length <= context_length and length < NGRAM_ORDER
                and (context_entry or self.training_counts is not None)
            ):
                if self.training_counts is not None:
                    increment_count(self.training_counts, key, combine_hash(key, class_ids[index]))
                key = combine_hash(key, class_ids[index])
                entry = find_entry(self, key)
                probability = interpolate_probability(probability, context_entry, entry)
                length += 1
                keys[length], key = key, keys[length]
                entries[length], context_entry = entry, entries[length]
            context_length = length
            if index >= start:
                multiply_product(&product, probability + SYMBOL_PROBABILITY_FLOOR)
        return compute_product_log(product)


cdef void increment_count(dict counts, uint32_t context, uint32_t key) noexcept:
    pair = (context, key)
    counts[pair] = counts.get(pair, 0) + 1


def get_word_key(KeyNamespace word_list, uint32_t word_hash):
    return combine_hash(word_list, word_hash)


cdef uint32_t quantize_probability(double probability) noexcept:
    return min(254, <uint32_t>(0.5 - log(probability) * QUANTIZATION_STEPS_PER_NAT)) if probability > 0 else 255


def build_table(dict entries):
    """Returns the hash table for `entries`, which maps a key to (discounted probability, backoff weight)."""
    cdef int index_bits = max(1, (len(entries) * 4 // 3).bit_length())
    cdef uint32_t key, index
    slots = memoryview(bytearray(4 << index_bits)).cast("I")
    for key, (probability, backoff) in entries.items():
        index = key >> (32 - index_bits)
        while slots[index]:
            index = (index + 1) % len(slots)
        slots[index] = (
            get_fingerprint(key) << 16 | quantize_probability(probability) << 8 | quantize_probability(backoff)
        )
    return slots.tobytes()
