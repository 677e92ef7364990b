"""Builds a patch for `git apply`. Like git, it splits the stored bytes at LF, so it is valid for every encoding."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import starmap

from bracescan.encoding import DeclaredBytes, detect_codec
from bracescan.model import Edit
from bracescan.report.hunks import Change, build_hunk, group_changes, split_lines

_CONTEXT_LINE_COUNT = 3
_NO_NEWLINE_MARKER = b"\n\\ No newline at end of file\n"


def build_edit_patch(path: str, data: bytes, edits: Sequence[Edit]) -> bytes:
    """git converts a file with a `working-tree-encoding` to UTF-8 before it applies a patch, so this does the same."""
    codec, bom_size = detect_codec(data)
    if isinstance(data, DeclaredBytes):
        stored_codec = data.encoding_name if codec == "utf-8" else codec

        def convert_prefix(end: int) -> bytes:
            return data[bom_size:end].decode(stored_codec).encode()

        with suppress(LookupError, UnicodeError):
            changes = [
                (len(convert_prefix(edit.start)), len(convert_prefix(edit.end)), edit.text.encode()) for edit in edits
            ]
            return build_patch(path, convert_prefix(len(data)), changes)
    return build_patch(path, data, [(edit.start, edit.end, edit.text.encode(codec)) for edit in edits])


def build_patch(path: str, data: bytes, changes: Iterable[tuple[int, int, bytes]]) -> bytes:
    """Returns the patch for `changes`: sorted, non-overlapping (start, end, replacement) tuples."""
    old_name, new_name = (_quote_path(os.fsencode(side + path)) for side in ("a/", "b/"))
    tab = b"\t" if " " in path else b""  # git terminates a name that contains a space with a tab.
    header = b"diff --git %b %b\n--- %b\n+++ %b\n" % (old_name, new_name, old_name + tab, new_name + tab)
    parts = []
    line_number, previous_start, line_delta = 1, 0, 0
    blocks = _expand_to_lines(data, starmap(Change, changes))
    for group in group_changes(blocks, lambda end, start: start <= _skip_lines(data, end, 2 * _CONTEXT_LINE_COUNT)):
        start = _rewind_lines(data, group[0].start, _CONTEXT_LINE_COUNT)
        line_number += data.count(b"\n", previous_start, start)
        previous_start = start
        rows = list(_iterate_rows(data, start, group))
        old_count, new_count = (sum(marker != excluded for marker, _ in rows) for excluded in (b"+", b"-"))
        ranges = _format_range(line_number, old_count), _format_range(line_number + line_delta, new_count)
        parts.append(b"@@ -%b +%b @@\n" % ranges)
        parts += [marker + line + (b"" if line.endswith(b"\n") else _NO_NEWLINE_MARKER) for marker, line in rows]
        line_delta += new_count - old_count
    return b"".join([header, *parts]) if parts else b""


def _expand_to_lines(data: bytes, changes: Iterable[Change]) -> Iterator[Change]:
    """Yields the equivalent changes of whole lines, merging adjacent ones."""
    for group in group_changes(changes, lambda end, start: start <= _skip_lines(data, end, 1)):
        start, end = _rewind_lines(data, group[0].start, 0), _skip_lines(data, group[-1].end, 1)
        hunk = build_hunk(data, group, data[start : group[0].start], data[group[-1].end : end])
        if hunk.removed or hunk.added:
            start += sum(map(len, hunk.leading_context))
            yield Change(start, start + sum(map(len, hunk.removed)), b"".join(hunk.added))


def _iterate_rows(data: bytes, offset: int, blocks: list[Change]) -> Iterator[tuple[bytes, bytes]]:
    for start, end, replacement in blocks:
        for marker, part in ((b" ", data[offset:start]), (b"-", data[start:end]), (b"+", replacement)):
            yield from ((marker, line) for line in split_lines(part))
        offset = end
    yield from ((b" ", line) for line in split_lines(data[offset : _skip_lines(data, offset, _CONTEXT_LINE_COUNT)]))


def _rewind_lines(data: bytes, offset: int, line_count: int) -> int:
    """Returns the start offset of the line that is `line_count` lines before the one at `offset`."""
    offset = data.rfind(b"\n", 0, offset) + 1
    for _ in range(line_count):
        offset = data.rfind(b"\n", 0, max(offset - 1, 0)) + 1
    return offset


def _skip_lines(data: bytes, offset: int, line_count: int) -> int:
    for _ in range(line_count):
        offset = data.find(b"\n", offset) + 1 or len(data)
    return offset


def _format_range(line_number: int, line_count: int) -> bytes:
    return b"%d,%d" % (line_number if line_count else line_number - 1, line_count)


def _quote_path(path: bytes) -> bytes:
    escaped = b"".join(b"%c" % byte if 32 <= byte < 127 and byte not in b'"\\' else b"\\%03o" % byte for byte in path)
    return path if escaped == path else b'"%b"' % escaped
