"""Compares a broken text with its latest previous version that balances."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import takewhile

from bracescan._native.lexer.scanner import TokenList, TokenRecord
from bracescan._native.lexer.tokens import TokenType
from bracescan.errors import LimitError
from bracescan.model import PreviousVersion
from bracescan.patterns import compile_lazily
from bracescan.repairs.candidate import NO_OFFSET, EditCandidate
from bracescan.repairs.changes import Change, apply_renames, compute_hunks
from bracescan.syntax.delimiters import is_block, is_tag
from bracescan.syntax.source import Source
from bracescan.syntax.tokens import TokenizedSource, is_delimiter, tokenize_source

MAX_COMPARED_SIZE = 8 << 20

BLOCK_OPENER, BLOCK_CLOSER = b"\x02", b"\x03"  # markers in `Change.marked_old` and `Change.marked_new`

_END_TAG = compile_lazily(rb"</[\w:.-]*>")
_START_TAG = rb"<(?:[A-Za-z][^<>]{0,400})?(?<!/)>"
_DELIMITERS_ONLY = compile_lazily(
    rb"(?:%s|%s|[$#@](?=[({])|[][(){}\"'`;,\s]|\x03\.?|\*/|-->)*+" % (_END_TAG.pattern, _START_TAG)
)
_DELIMITER = compile_lazily(rb"[][(){}\"'`\x02\x03]|</[\w:.-]*|<(?=[A-Za-z>])|/>|\*/|/\*|-->")
_DEPTH_DELTAS = {b"(": ("(", 1), b")": ("(", -1), b"[": ("[", 1), b"]": ("[", -1), b"{": ("{", 1), b"}": ("{", -1)}
_DEPTH_DELTAS |= {b"<": ("<", 1), b"</": ("<", -1), b"/>": ("<", -1)}
_DEPTH_DELTAS |= {BLOCK_OPENER: ("block", 1), BLOCK_CLOSER: ("block", -1)}
_MAX_GAP_SIZE = 200  # of white space between an edit and a hunk that it touches


def list_delimiters(text: bytes) -> list[bytes]:
    """Those in literals count too, since a fault can hide where literals are."""
    return _DELIMITER.findall(text)


def compute_depth_delta(removed: bytes, added: bytes) -> dict[str, int]:
    """Returns how replacing `removed` with `added` changes the nesting depth, for each kind of pair that it changes."""
    deltas: Counter[str] = Counter()
    for text, sign in ((removed, -1), (added, 1)):
        for kind, step in filter(None, (_DEPTH_DELTAS.get(delimiter[:2]) for delimiter in list_delimiters(text))):
            deltas[kind] += sign * step
    return {kind: delta for kind, delta in deltas.items() if delta}


def is_delimiter_only_change(change: Change) -> bool:
    """Returns whether only delimiters, and the separators beside them, were removed or added."""
    if re.search(_START_TAG, change.new):  # an added start tag is intended, and needs its end tag
        return False
    old, new = change.marked_old, change.marked_new
    has_only_delimiters = _DELIMITERS_ONLY.fullmatch(old) and _DELIMITERS_ONLY.fullmatch(new)
    return bool(has_only_delimiters) and list_delimiters(old) != list_delimiters(new)


def _list_tokens(token_list: TokenList, start: int, end: int) -> Iterator[TokenRecord]:
    """Yields the tokens that overlap the range from `start` to `end`."""
    tokens = map(token_list.__getitem__, range(token_list.find_token_index(start), len(token_list)))
    return takewhile(lambda token: token.start < end, tokens)


def _mark_blocks(token_list: TokenList, start: int, end: int) -> bytes:
    """Returns the text from `start` to `end` with block markers. A closer's marker includes a comment on its line."""
    text, pieces, offset = token_list.text, [b""], start
    for token in _list_tokens(token_list, start, end):
        if token.start < start or token.end > end:
            continue
        gap = text[offset : token.start]
        if is_delimiter(token) and is_block(token):
            pieces += gap, BLOCK_OPENER if token.type == TokenType.OPENER else BLOCK_CLOSER
            offset = token.end
        elif token.type == TokenType.COMMENT_SPAN and pieces[-1] == BLOCK_CLOSER and not gap.strip(b" \t"):
            offset = offset if b"\n" in text[token.start : token.end].rstrip() else token.end
    return b"".join(pieces) + text[offset:end]


def _find_block_shift(token_list: TokenList, start: int, end: int) -> int:
    """Returns a shift of the range that makes it start at a block's closer, if deleting it then has the same result."""
    text = token_list.text
    for token in _list_tokens(token_list, start, end):
        if token.type == TokenType.CLOSER and is_block(token) and (token.start < start or token.end > end):
            shift = token.start - start
            low, high = sorted((0, shift))
            if text[start + low : start + high] == text[end + low : end + high]:
                return shift
    return 0


class VersionDiff:
    """`previous` balances. `hunks` are whole lines; `changes` are the hunks split by word."""

    def __init__(self, current: TokenList, previous: TokenList, version: PreviousVersion, hunks: list[Change]) -> None:
        self.current, self.previous, self.version, self.hunks = current, previous, version, hunks
        self.previous_source = Source(previous.text)

    @cached_property
    def changes(self) -> list[Change]:
        return [self.align_with_delimiters(change) for hunk in self.hunks for change in hunk.split_by_word()]

    def align_with_delimiters(self, change: Change) -> Change:
        """Returns an equivalent change that splits no tag and no block's closer, with its marked texts set."""
        change = self._extend_to_whole_tag(change)
        shift = 0
        if not change.new:
            shift = _find_block_shift(self.previous, change.old_start, change.old_end)
        elif not change.old:
            shift = _find_block_shift(self.current, change.start, change.end)
        low, high = sorted((0, shift))
        old_context = self.previous.text[change.old_start + low : change.old_start + high]
        if old_context != self.current.text[change.start + low : change.start + high]:  # another change is in the way
            shift = 0
        old_start, old_end = change.old_start + shift, change.old_end + shift
        start, end = change.start + shift, change.end + shift
        old, new = self.previous.text[old_start:old_end], self.current.text[start:end]
        return Change(
            old_start,
            old,
            start,
            new,
            _mark_blocks(self.previous, old_start, old_end),
            _mark_blocks(self.current, start, end),
        )

    def find_touched_hunks(self, candidate: EditCandidate) -> list[Change]:
        """Returns the hunks that contain or adjoin the candidate or its partner."""
        offsets = [offset for offset in (candidate.start, candidate.end, candidate.partner) if offset != NO_OFFSET]
        return [hunk for hunk in self.hunks if any(self.is_adjacent(hunk, offset) for offset in offsets)]

    def is_adjacent(self, change: Change, offset: int) -> bool:
        """Returns whether `offset` is inside `change`, or separated from it only by white space."""
        start, end = min(offset, change.end), max(offset, change.start)
        return end - start < _MAX_GAP_SIZE and not self.current.text[start:end].strip()

    def list_split_delimiters(self, start: int, end: int) -> list[TokenRecord]:
        """Returns the delimiters from `start` to `end` of the previous text whose partners are outside that range."""
        first, stop = self.previous.find_token_index(start), self.previous.find_token_index(end)
        tokens = map(self.previous.__getitem__, range(first, stop))
        return [token for token in tokens if is_delimiter(token) and not first <= token.partner < stop]

    def find_split_literal(self, start: int, end: int) -> TokenRecord | None:
        """Returns a string or comment of the previous text that has exactly one end between `start` and `end`."""
        for index in map(self.previous.find_token_index, (start, end)):
            if index < len(self.previous):
                token = self.previous[index]
                is_literal = token.type in (TokenType.STRING_SPAN, TokenType.COMMENT_SPAN)
                if is_literal and (start <= token.start < end) != (start < token.end <= end):
                    return token
        return None

    def get_previous_text(self, token: TokenRecord) -> bytes:
        text = self.previous.text[token.start : token.end]
        return text + b">" * (is_tag(token) and not text.endswith(b">"))

    def _extend_to_whole_tag(self, change: Change) -> Change:
        """A change can start inside a tag: in an end tag's name, or after a prefix that the next tag shares."""
        text, tag_start = self.current.text, change.old.rfind(b"<")
        if not change.new and tag_start > 0 and text.endswith(change.old[tag_start:], 0, change.start):
            shift = len(change.old) - tag_start
            rotated = change.old[tag_start:] + change.old[:tag_start]
            return Change(change.old_start - shift, rotated, change.start - shift, b"")
        start = text.rfind(b"</", max(0, change.start - 60), change.start)
        new, old = (
            _END_TAG.match(text, start),
            _END_TAG.match(self.previous.text, change.old_start - change.start + start),
        )
        if start >= 0 and new and old and new.end() - change.end == old.end() - change.old_end > 0:
            return Change(old.start(), old[0], start, new[0])
        return change


def compare_with_previous(
    tokenized: TokenizedSource, pairs: tuple[str, ...], versions: Iterable[PreviousVersion]
) -> VersionDiff | None:
    """Uses the first of `versions` that balances. Returns None if there is none, or if too much has changed since."""
    current = tokenized.token_list
    for version in versions if len(current.text) <= MAX_COMPARED_SIZE else ():
        if version.data == tokenized.source.data or len(version.data) > MAX_COMPARED_SIZE:
            continue
        text = _convert_line_endings(Source(version.data).text, tokenized.source.newline)
        try:
            previous = tokenize_source(text, tokenized.language, pairs).token_list
        except LimitError:
            continue
        if not previous.balanced:
            continue
        hunks = compute_hunks(previous.text, current.text)
        if hunks and (renamed := apply_renames(previous.text, current.text, hunks)) != previous.text:
            # Renaming a tag or a heredoc at only one end is the fault, not a rename.
            renamed_tokens = TokenList(renamed, previous.table, True)
            if renamed_tokens.balanced:
                previous, hunks = renamed_tokens, compute_hunks(renamed, current.text)
        return VersionDiff(current, previous, version, hunks) if hunks else None
    return None


def _convert_line_endings(text: bytes, newline: str) -> bytes:
    """git may store other line endings than the work tree has."""
    if (newline == "\r\n") == (b"\r\n" in text[: text.find(b"\n") + 1]):
        return text
    text = text.replace(b"\r\n", b"\n")
    return text.replace(b"\n", b"\r\n") if newline == "\r\n" else text
