from libc.stdint cimport int32_t, uint64_t


cdef struct TagState:
    int32_t last_statement_end  # of the latest template statement in markup; 0 before the first
    uint64_t discarded_names  # a Bloom filter of the elements that such statements removed from the stack
    uint64_t document_names  # the name bits of the DOCUMENT elements that have had a start tag
    uint64_t void_names  # the same for the VOID elements


cdef inline void reset_tag_state(TagState* state) noexcept nogil:
    state.last_statement_end, state.discarded_names, state.document_names, state.void_names = 0, 0, 0, 0
