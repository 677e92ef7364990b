# cython: autotestdict=False
"""Lists, matches and classifies a directory tree in path order, without the GIL.

The GIL is taken for a directory that a rule may apply to, and once a batch, to convert its entries.
"""

cimport cython
from cpython.object cimport PyObject
from libc.stdlib cimport free, qsort
from libc.string cimport memset, strcmp, strlen, strrchr

from bracescan._native.filesystem.buffer cimport Buffer, append_bytes
from bracescan._native.filesystem.globs cimport encode_path, matches_any_list, matches_encoded_path
from bracescan._native.filesystem.name_table cimport NameEntry, NameTable, create_name_table, find_name
from bracescan._native.filesystem.system cimport (
    ENTRY_DIRECTORY, ENTRY_FILE, ENTRY_LINK, EntryType, Listing, close_listing, get_last_error, open_listing,
    read_entry,
)

import os


cdef extern from "Python.h":
    str decode_path "PyUnicode_DecodeFSDefault" (const char* path)

cdef enum:
    MAX_SKIP_CANDIDATE_SIZE = 63

cdef enum NameFlag:
    VCS_DIRECTORY = 1
    SKIP_CANDIDATE = 2
    CHANGES_SCOPE = 4
    METADATA = 8

cdef enum RecordType:
    UNMATCHED_FILE  # Neither an ignore rule nor one of `override_globs` matches it.
    MATCHED_FILE
    METADATA_ENTRY
    LINK
    SPECIAL_FILE

# A FilterScope, and the attributes of it that are read without the GIL. `Walker.scope_objects` owns the references.
cdef struct Scope:
    PyObject* filter_scope
    PyObject* ignore_chain
    PyObject* skip_reason
    PyObject* override_globs
    PyObject* config
    bint is_ignored

cdef struct Directory:
    Buffer text  # for each entry: its EntryType, its name, a slash if it is a directory, and a NUL
    Buffer names  # sorted pointers into `text`
    size_t position  # in `names`, in bytes
    size_t path_size
    Scope scope
    PyObject* name_list  # `names` for Python; NULL until it is needed

cdef struct Record:
    RecordType type
    size_t label_offset  # in `Walker.labels`
    size_t name_offset
    PyObject* classification  # NULL if neither table has the name
    Scope scope


@cython.final
cdef class Walker:
    """Walks the directory at the absolute `path`, whose entries are labelled `label` + name.

    `path_filter` is a bracescan.discovery.filters.PathFilter, and `scope` is its FilterScope for `path`.
    Only one thread at a time may use a Walker.
    """

    cdef readonly object config
    cdef object path_filter
    cdef object root_scope
    cdef object batch
    cdef str root_label
    cdef str root_path
    cdef size_t root_path_size
    cdef NameTable by_name
    cdef NameTable by_extension
    cdef list table_objects
    cdef list scope_objects
    cdef Buffer label_prefix
    cdef Buffer path  # of the current entry
    cdef Buffer stack  # of Directory
    cdef Buffer records  # of Record
    cdef Buffer labels  # NUL-terminated

    def __cinit__(self, str label, str path, scope, path_filter):
        self.path_filter, self.root_scope = path_filter, scope
        self.root_label, self.root_path = label, path
        self.table_objects, self.scope_objects = [], []
        self.by_name = self.create_table(path_filter.classifier.by_name, {
            VCS_DIRECTORY: path_filter.vcs_directory_names,
            SKIP_CANDIDATE: path_filter.skip_candidate_names,
            CHANGES_SCOPE: path_filter.scope_file_names,
            METADATA: path_filter.metadata_names,
        })
        self.by_extension = self.create_table(
            path_filter.classifier.by_extension, {METADATA: path_filter.metadata_extensions}
        )
        append_path(&self.label_prefix, label)
        append_path(&self.path, path)
        self.root_path_size = self.path.size

    def __dealloc__(self):
        while self.stack.size:
            pop_directory(&self.stack)
        free(self.by_name.slots)
        free(self.by_extension.slots)
        free(self.label_prefix.data)
        free(self.path.data)
        free(self.stack.data)
        free(self.records.data)
        free(self.labels.data)

    def fill_batch(self, batch, size_t batch_size):
        """Adds about `batch_size` entries to the FileBatch `batch`. Returns whether more may follow.

        The entries share one configuration, which is assigned to `self.config`.
        """
        cdef Directory* directory
        cdef PyObject* config = NULL
        cdef Scope scope
        self.batch = batch
        if self.root_scope is not None:
            scope, self.root_scope = self.retain_scope(self.root_scope), None
            with nogil:
                self.enter_directory(scope)
        with nogil:
            while self.stack.size and self.records.size < batch_size * sizeof(Record):
                directory = get_top_directory(&self.stack)
                if directory.position == directory.names.size:
                    pop_directory(&self.stack)
                elif config != NULL and config != directory.scope.config:
                    break
                else:
                    config = directory.scope.config
                    directory.position += sizeof(char*)
                    self.visit_entry(directory, (<char**>(directory.names.data + directory.position) - 1)[0])
        self.config = <object>config if config else None
        for record in (<Record*>self.records.data)[:self.records.size // sizeof(Record)]:
            self.convert_record(&record)
        self.records.size = self.labels.size = 0
        self.release_finished_scopes()
        return self.stack.size > 0

    # Without the GIL.

    cdef int visit_entry(self, Directory* directory, const char* name) except -1 nogil:
        cdef const NameEntry* entry = find_name(&self.by_name, name)
        if entry.flags & VCS_DIRECTORY:
            return 0
        cdef char entry_type = (name - 1)[0]
        if entry_type != ENTRY_FILE and entry_type != ENTRY_DIRECTORY:
            return self.add_record(LINK if entry_type == ENTRY_LINK else SPECIAL_FILE, directory, name, NULL)
        self.path.size = directory.path_size
        append_bytes(&self.path, name, strlen(name))
        cdef bint is_matched = (
            directory.scope.is_ignored
            or matches_any_list(directory.scope.override_globs, self.path.data, self.path.size)
            or matches_encoded_path(directory.scope.ignore_chain, self.path.data, self.path.size)
        )
        if entry_type == ENTRY_FILE:
            entry = entry if entry.value else find_name(&self.by_extension, get_extension(name))
            return self.add_record(MATCHED_FILE if is_matched else UNMATCHED_FILE, directory, name, entry.value)
        cdef Scope scope = directory.scope
        if is_matched or self.is_skip_candidate(name):
            with gil:
                if not self.filter_directory(directory, &scope):
                    return 0
        return self.enter_directory(scope)

    cdef int enter_directory(self, Scope scope) except -1 nogil:
        """Pushes the directory at `self.path`."""
        cdef Directory new_directory
        memset(&new_directory, 0, sizeof(Directory))
        new_directory.path_size, new_directory.scope = self.path.size, scope
        append_bytes(&self.stack, &new_directory, sizeof(Directory))
        cdef Directory* directory = get_top_directory(&self.stack)
        cdef int error_number = read_names(directory, self.path.data)
        if error_number:
            with gil:
                self.batch.errors.append((self.get_current_label(), OSError(error_number, os.strerror(error_number))))
            return 0
        cdef char** names = <char**>directory.names.data
        cdef size_t name_count = directory.names.size // sizeof(char*)
        cdef char* name
        for name in names[:name_count]:
            if find_name(&self.by_name, name).flags & CHANGES_SCOPE:
                with gil:
                    self.update_scope(directory)
                break
        if directory.scope.skip_reason == <PyObject*>None:
            for name in names[:name_count]:
                if (
                    find_name(&self.by_name, name).flags | find_name(&self.by_extension, get_extension(name)).flags
                ) & METADATA:
                    self.add_record(METADATA_ENTRY, directory, name, NULL)
        return 0

    cdef bint is_skip_candidate(self, const char* name) noexcept nogil:
        cdef char[MAX_SKIP_CANDIDATE_SIZE + 1] lowercase_name
        cdef size_t index, size = strlen(name)
        if size > MAX_SKIP_CANDIDATE_SIZE:
            return False
        for index in range(size + 1):
            lowercase_name[index] = name[index] | 32 if c"A" <= name[index] <= c"Z" else name[index]
        return find_name(&self.by_name, lowercase_name).flags & SKIP_CANDIDATE

    cdef int add_record(
        self, RecordType type, const Directory* directory, const char* name, PyObject* classification
    ) except -1 nogil:
        cdef Record record = Record(type, self.labels.size, 0, classification, directory.scope)
        append_bytes(&self.labels, self.label_prefix.data, self.label_prefix.size)
        append_bytes(&self.labels, self.path.data + self.root_path_size, directory.path_size - self.root_path_size)
        record.name_offset = self.labels.size
        append_bytes(&self.labels, name, strlen(name) + 1)
        return append_bytes(&self.records, &record, sizeof(Record))

    # With the GIL.

    cdef bint filter_directory(self, Directory* parent, Scope* scope) except -1:
        """Sets `scope` for the directory at `self.path`. Returns False if it is pruned."""
        filter_scope = self.path_filter.filter_directory(
            <object>scope.filter_scope, decode_path(self.path.data), self.get_name_list(parent)
        )
        if filter_scope.is_pruned:
            self.batch.skipped.append((self.get_current_label(), filter_scope.skip_reason))
            return False
        scope[0] = self.retain_scope(filter_scope)
        return True

    cdef void update_scope(self, Directory* directory):
        directory.scope = self.retain_scope(self.path_filter.enter_directory(
            <object>directory.scope.filter_scope, decode_path(self.path.data), self.get_name_list(directory)
        ))

    cdef void convert_record(self, const Record* record):
        cdef str label = decode_path(self.labels.data + record.label_offset)
        cdef const char* name = self.labels.data + record.name_offset
        if record.type == METADATA_ENTRY:
            directory = self.get_absolute_path(label).removesuffix(decode_path(name))
            self.path_filter.metadata_paths.add_entry(directory, decode_path(name))
            return
        if record.type == LINK or record.type == SPECIAL_FILE:
            self.batch.skipped.append((label, self.path_filter.get_irregular_skip_reason(record.type == LINK)))
            return
        cdef tuple classification = (
            <tuple>record.classification if record.classification
            else self.path_filter.classifier.classify_name(decode_path(name))
        )
        language, skip_reason = classification
        if record.type == MATCHED_FILE and (<tuple>record.scope.override_globs or skip_reason is None):
            language, skip_reason = self.path_filter.filter_file(
                <object>record.scope.filter_scope, self.get_absolute_path(label), classification
            )
        else:
            skip_reason = <object>record.scope.skip_reason or skip_reason
        if skip_reason is None:
            self.batch.labels.append(label)
            self.batch.languages.append(language)
        else:
            self.batch.skipped.append((label, skip_reason))

    cdef str get_absolute_path(self, str label):
        return self.root_path + label[len(self.root_label):]

    cdef str get_current_label(self):
        return self.root_label + decode_path(self.path.data + self.root_path_size)

    cdef list get_name_list(self, Directory* directory):
        if directory.name_list == NULL:
            names = [
                decode_path(name) for name in (<char**>directory.names.data)[:directory.names.size // sizeof(char*)]
            ]
            self.scope_objects.append(names)
            directory.name_list = <PyObject*>names
        return <list>directory.name_list

    cdef Scope retain_scope(self, filter_scope):
        cdef tuple ignore_chain = filter_scope.ignore_chain
        cdef tuple override_globs = filter_scope.overrides.globs
        skip_reason, config = filter_scope.skip_reason, filter_scope.overrides.config
        self.scope_objects.append(filter_scope)
        return Scope(
            <PyObject*>filter_scope, <PyObject*>ignore_chain, <PyObject*>skip_reason, <PyObject*>override_globs,
            <PyObject*>config, filter_scope.is_ignored,
        )

    cdef void release_finished_scopes(self):
        cdef list objects = []
        for directory in (<Directory*>self.stack.data)[:self.stack.size // sizeof(Directory)]:
            objects.append(<object>directory.scope.filter_scope)
            if directory.name_list:
                objects.append(<object>directory.name_list)
        self.scope_objects = objects

    cdef NameTable create_table(self, dict classifications, dict names_by_flag):
        cdef NameTable table = create_name_table(len(classifications) + sum(map(len, names_by_flag.values())))
        self.table_objects.append(classifications)
        for name, classification in classifications.items():
            self.insert_name(&table, name).value = <PyObject*>classification
        for flag, names in names_by_flag.items():
            for name in names:
                self.insert_name(&table, name).flags |= <int>flag
        return table

    cdef NameEntry* insert_name(self, NameTable* table, str name) except NULL:
        cdef bytes key = encode_path(name)
        cdef NameEntry* entry = find_name(table, key)
        self.table_objects.append(key)
        entry.name = key
        return entry


cdef int read_names(Directory* directory, const char* path) except -1 nogil:
    """Returns 0, or the error number, and then `directory.names` is empty."""
    cdef Listing* listing = open_listing(path)
    if listing == NULL:
        return get_last_error()
    cdef EntryType type
    cdef char type_byte
    cdef const char* name = read_entry(listing, &type)
    while name:
        type_byte = type
        append_bytes(&directory.text, &type_byte, 1)
        append_bytes(&directory.text, name, strlen(name))
        append_bytes(&directory.text, b"/" if type == ENTRY_DIRECTORY else b"", 1 + (type == ENTRY_DIRECTORY))
        name = read_entry(listing, &type)
    cdef int error_number = get_last_error()
    close_listing(listing)
    if error_number or directory.text.size == 0:
        return error_number
    name = directory.text.data + 1
    while name < directory.text.data + directory.text.size:
        append_bytes(&directory.names, &name, sizeof(char*))
        name += strlen(name) + 2
    qsort(directory.names.data, directory.names.size // sizeof(char*), sizeof(char*), compare_names)
    return 0


cdef int compare_names(const void* first, const void* second) noexcept nogil:
    return strcmp((<char**>first)[0], (<char**>second)[0])


cdef inline Directory* get_top_directory(Buffer* stack) noexcept nogil:
    return <Directory*>(stack.data + stack.size) - 1


cdef void pop_directory(Buffer* stack) noexcept nogil:
    free(get_top_directory(stack).text.data)
    free(get_top_directory(stack).names.data)
    stack.size -= sizeof(Directory)


cdef inline const char* get_extension(const char* name) noexcept nogil:
    """Returns the suffix from the last dot, or an empty string. A leading dot does not count."""
    cdef const char* dot = strrchr(name + 1, c".")
    return dot if dot else <const char*>b""


cdef void append_path(Buffer* buffer, str path):
    cdef bytes encoded = encode_path(path)
    append_bytes(buffer, <const char*>encoded, len(encoded))
