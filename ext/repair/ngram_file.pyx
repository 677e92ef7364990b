"""Models of the file under repair: counts of its words, and of its symbol n-grams by class and by text."""

from libc.stdlib cimport free
from libc.string cimport memset

from bracescan._native.repair.ngram_language cimport (
    LogProduct, combine_hash, compute_product_log, get_fingerprint, multiply_product,
)
from bracescan._native.repair.symbols cimport PROSE_WORD, WORD, Symbol, allocate_array


cdef enum:
    MAX_WINDOW_SYMBOLS = 6000
    MAX_PROBES = 31
    FILE_NGRAM_ORDER = 5

cdef uint32_t WORD_COUNT_MASK = 7
cdef float SYMBOL_PROBABILITY_FLOOR = 1e-4
cdef float PSEUDOCOUNT = 3  # the weight of the lower-order estimate, in occurrences of the context


cdef inline void update_slot(uint32_t* slots, int shift, uint32_t key, int delta) noexcept nogil:
    """Adds `delta` to the count of `key`. A collision evicts an n-gram whose count is at most 1."""
    cdef uint32_t* slot = &slots[key >> shift]
    cdef uint32_t fingerprint = get_fingerprint(key) << 16, entry = slot[0]
    cdef uint32_t count = entry ^ fingerprint
    if delta > 0:
        slot[0] = entry + 1 if count < 0xFFFF else fingerprint + 1 if entry & 0xFFFF <= 1 else entry
    elif 0 < count <= 0xFFFF:
        slot[0] = entry - 1


cdef inline int32_t get_ngram_count(FileNgramModel model, uint32_t key) noexcept:
    cdef uint32_t count = model.slots[key >> model.shift] ^ (get_fingerprint(key) << 16)
    return count if count <= 0xFFFF else 0


cdef class FileNgramModel:
    """Counts the n-grams in a window of `sequence` around `center_index`."""

    def __cinit__(self, SymbolSequence sequence, int32_t center_index):
        self.sequence = sequence
        self.window_start = max(
            0, min(center_index - MAX_WINDOW_SYMBOLS // 2, sequence.symbol_count - MAX_WINDOW_SYMBOLS)
        )
        self.window_end = min(sequence.symbol_count, self.window_start + MAX_WINDOW_SYMBOLS)
        cdef int index_bits = int(8 * (self.window_end - self.window_start)).bit_length()
        self.shift = 32 - index_bits
        self.slots = <uint32_t*>allocate_array(1 << index_bits, sizeof(uint32_t))
        memset(self.slots, 0, sizeof(uint32_t) << index_bits)
        self.update_counts(self.window_start, self.window_end, 1)

    def __dealloc__(self):
        free(self.slots)

    cdef void update_counts(self, int32_t start, int32_t end, int delta) noexcept:
        """Adds `delta` for each n-gram that ends in `symbols[start:end]`. -1 holds out an error while it is scored."""
        cdef uint32_t class_keys[FILE_NGRAM_ORDER + 1]
        cdef uint32_t text_keys[FILE_NGRAM_ORDER + 1]
        cdef const Symbol* symbols = self.sequence.symbols
        cdef uint32_t* slots = self.slots
        cdef int32_t index, length, shift = self.shift
        for length in range(FILE_NGRAM_ORDER + 1):
            class_keys[length], text_keys[length] = CLASS_NGRAMS, TEXT_NGRAMS
        for index in range(max(self.window_start, start - FILE_NGRAM_ORDER + 1), min(end, self.window_end)):
            for length in range(FILE_NGRAM_ORDER, 0, -1):
                class_keys[length] = combine_hash(class_keys[length - 1], symbols[index].class_id)
                text_keys[length] = combine_hash(text_keys[length - 1], symbols[index].text_hash)
                if index >= start:
                    update_slot(slots, shift, class_keys[length], delta)
                    update_slot(slots, shift, text_keys[length], delta)

    cdef float compute_log_probability(
        self, NgramType ngram_type, const uint32_t* values, int32_t start, int32_t end
    ) noexcept:
        """Returns the log probability of `values[start:end]`, given `values[:start]`."""
        cdef uint32_t keys[FILE_NGRAM_ORDER + 1]
        cdef int32_t counts[FILE_NGRAM_ORDER + 1]
        cdef int32_t index, length, context_length = 0, context_count, count
        cdef uint32_t key
        cdef double probability
        cdef LogProduct product = LogProduct(1, 0)
        for index in range(end):
            key, context_count, probability, length = ngram_type, self.window_end - self.window_start, 0.1, 0
            while length <= context_length and length < FILE_NGRAM_ORDER and context_count:
                key = combine_hash(key, values[index])
                count = min(get_ngram_count(self, key), context_count)
                probability = (count + PSEUDOCOUNT * probability) / (context_count + PSEUDOCOUNT)
                length += 1
                keys[length], key = key, keys[length]
                counts[length], context_count = count, counts[length]
            context_length = length
            if index >= start:
                multiply_product(&product, probability + SYMBOL_PROBABILITY_FLOOR)
        return compute_product_log(product)


cdef class Vocabulary:
    """Counts the words of `sequence`. Counts saturate at WORD_COUNT_MASK."""

    def __cinit__(self, SymbolSequence sequence):
        cdef int32_t index
        cdef int index_bits = int(sequence.symbol_count).bit_length()
        cdef const Symbol* symbol
        cdef uint32_t* slot
        self.shift = 32 - index_bits
        self.slots = <uint32_t*>allocate_array(1 << index_bits, sizeof(uint32_t))
        memset(self.slots, 0, sizeof(uint32_t) << index_bits)
        for index in range(sequence.symbol_count):
            symbol = &sequence.symbols[index]
            if symbol.role == WORD or symbol.role == PROSE_WORD:
                slot = self.find_slot(symbol.text_hash)
                slot[0] = (symbol.text_hash & ~WORD_COUNT_MASK) | min((slot[0] & WORD_COUNT_MASK) + 1, WORD_COUNT_MASK)

    def __dealloc__(self):
        free(self.slots)

    cdef inline uint32_t* find_slot(self, uint32_t word_hash) noexcept:
        cdef uint32_t index = word_hash >> self.shift, mask = 0xFFFFFFFFU >> self.shift
        cdef uint32_t last_index = (index + MAX_PROBES) & mask
        while self.slots[index] and (self.slots[index] ^ word_hash) & ~WORD_COUNT_MASK and index != last_index:
            index = (index + 1) & mask
        return &self.slots[index]

    cdef int32_t get_word_count(self, uint32_t word_hash) noexcept:
        return self.find_slot(word_hash)[0] & WORD_COUNT_MASK
