"""Computes the changes between a previous version of a text and the current one, by line and by word."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import accumulate, groupby
from typing import NamedTuple

from bracescan._native.repair.diff import compute_diff, get_common_affix_lengths
from bracescan.patterns import compile_lazily

WORD = compile_lazily(rb"[\w\x80-\xff]+")

_MAX_CHANGED_LINE_COUNT = 2000
_MAX_CHANGED_PIECE_COUNT = 400  # a hunk with more counts as rewritten
_MAX_HUNK_SIZE = 20_000
_MAX_LINE_COUNT = 200_000
_PIECE = compile_lazily(rb"[\w\x80-\xff]+|[ \t]+|.", re.DOTALL)
_PUNCTUATION_ONLY = compile_lazily(rb"[][(){},;\s]{0,200}")


class Change(NamedTuple):
    """`old`, at `old_start` in the previous text, became `new`, at `start` in the current text."""

    old_start: int
    old: bytes
    start: int
    new: bytes
    # Set by VersionDiff: `old` and `new` with a one-byte marker for each delimiter of a block.
    marked_old: bytes = b""
    marked_new: bytes = b""

    @property
    def end(self) -> int:
        return self.start + len(self.new)

    @property
    def old_end(self) -> int:
        return self.old_start + len(self.old)

    def has_words(self) -> bool:
        return bool(WORD.search(self.old) or WORD.search(self.new))

    def trim(self) -> Change:
        """Removes the common prefix and suffix."""
        prefix_length, suffix_length = get_common_affix_lengths(self.old, self.new)
        old, new = (text[prefix_length : len(text) - suffix_length] for text in (self.old, self.new))
        return Change(self.old_start + prefix_length, old, self.start + prefix_length, new)

    def split(self, old_pieces: list[bytes], new_pieces: list[bytes], max_count: int) -> list[Change] | None:
        """Returns the differing runs of pieces, or None if more than `max_count` pieces changed."""
        ranges = compute_diff(old_pieces, new_pieces, max_count)
        if ranges is None:
            return None
        old_offsets, new_offsets = ([0, *accumulate(map(len, pieces))] for pieces in (old_pieces, new_pieces))
        return [
            self._slice(old_offsets[old_first], old_offsets[old_stop], new_offsets[new_first], new_offsets[new_stop])
            for old_first, old_stop, new_first, new_stop in ranges
        ]

    def join(self, parts: list[Change]) -> Change:
        """Returns consecutive `parts` of this change, and the text between them, as one change."""
        first, last = parts[0], parts[-1]
        old_base, base = self.old_start, self.start
        return self._slice(first.old_start - old_base, last.old_end - old_base, first.start - base, last.end - base)

    def group(self, parts: list[Change], is_small_gap: Callable[[bytes], object]) -> list[list[Change]]:
        """Groups `parts` whose gap is so small that both versions may have it by chance."""
        groups: list[list[Change]] = []
        for part in parts:
            if groups and is_small_gap(self.new[groups[-1][-1].end - self.start : part.start - self.start]):
                groups[-1].append(part)
            else:
                groups.append([part])
        return groups

    def split_by_word(self) -> Iterator[Change]:
        """A change of punctuation next to a changed word stays a change of its own."""
        for group in self.group(self.diff_pieces(), _PUNCTUATION_ONLY.fullmatch):
            if not (joined := self.join(group).trim()).has_words():
                yield joined
                continue
            for has_words, parts in groupby(map(Change.trim, group), Change.has_words):
                for run in self.group(list(parts), bytes.isspace if has_words else _PUNCTUATION_ONLY.fullmatch):
                    yield self.join(run).trim()

    def diff_pieces(self) -> list[Change]:
        """Returns the differing runs of words, white space and punctuation."""
        if self.old and self.new and len(self.old) + len(self.new) <= _MAX_HUNK_SIZE:
            return self.split(_PIECE.findall(self.old), _PIECE.findall(self.new), _MAX_CHANGED_PIECE_COUNT) or [self]
        return [self]

    def _slice(self, old_start: int, old_end: int, start: int, end: int) -> Change:
        return Change(self.old_start + old_start, self.old[old_start:old_end], self.start + start, self.new[start:end])


def compute_hunks(previous: bytes, text: bytes) -> list[Change] | None:
    """Returns the runs of lines that differ, or None if too many do."""
    prefix_length, suffix_length = get_common_affix_lengths(previous, text)
    start = text.rfind(b"\n", 0, prefix_length) + 1
    suffix_start, old_suffix_start = len(text) - suffix_length, len(previous) - suffix_length
    if not all(
        end == start or data[end - 1] == 10 for data, end in ((text, suffix_start), (previous, old_suffix_start))
    ):
        suffix_start = text.find(b"\n", suffix_start) + 1 or len(text)
    whole = Change(start, previous[start : len(previous) - len(text) + suffix_start], start, text[start:suffix_start])
    old_lines, new_lines = whole.old.splitlines(keepends=True), whole.new.splitlines(keepends=True)
    if not (old_lines and new_lines):
        return [whole] if old_lines or new_lines else []
    if len(old_lines) + len(new_lines) > _MAX_LINE_COUNT:
        return None
    parts = whole.split(old_lines, new_lines, _MAX_CHANGED_LINE_COUNT)
    return parts and [whole.join(group) for group in whole.group(_compact(whole, parts), _PUNCTUATION_ONLY.fullmatch)]


def _compact(whole: Change, parts: list[Change]) -> list[Change]:
    """Joins removals, or insertions, that the diff split by matching a line inside them."""
    compacted: list[Change] = []
    for part in parts:
        while compacted:
            joined = whole.join([compacted[-1], part])
            short, long = sorted((joined.old, joined.new), key=len)
            trimmed = joined.trim()
            if (trimmed.old and trimmed.new) or len(short) > _MAX_HUNK_SIZE:
                break
            shift = long.rfind(b"\n", 0, trimmed.start - joined.start) + 1
            lines = long[shift : shift + len(long) - len(short)]
            old, new = (lines, b"") if trimmed.old else (b"", lines)
            part = Change(joined.old_start + shift, old, joined.start + shift, new)
            compacted.pop()
        compacted.append(part)
    return compacted


def apply_renames(previous: bytes, text: bytes, hunks: list[Change]) -> bytes:
    """Returns `previous` with each word replaced that `text` has renamed throughout.

    Renames then hide no other change, and restored lines use the new names.
    """
    renames = {
        part.old: part.new
        for hunk in hunks
        for part in hunk.diff_pieces()
        if WORD.fullmatch(part.old) and WORD.fullmatch(part.new) and not part.old[:1].isdigit()
    }
    if not renames:
        return previous
    # A single replacement may be two words that a lost bracket joined.
    old_counts, new_words = Counter(WORD.findall(previous)), set(WORD.findall(text))
    renames = {
        old: new
        for old, new in renames.items()
        if old_counts[old] > 1 and old not in new_words and new not in old_counts
    }
    return WORD.sub(lambda word: renames.get(word[0], word[0]), previous) if renames else previous
