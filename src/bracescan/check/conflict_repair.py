"""Best guesses for the merge conflicts that leave no choice. None is safe."""

import re
from collections.abc import Iterable

from bracescan._native.lexer.scanner import TokenList
from bracescan.check.conflict_sides import OURS, THEIRS, group_markers
from bracescan.check.conflicts import is_in_code
from bracescan.languages.registry import get_language_spec
from bracescan.model import Edit, Fix
from bracescan.patterns import compile_lazily
from bracescan.repairs.parsers import create_parser
from bracescan.syntax.tokens import TokenizedSource

type Spans = list[tuple[int, int]]

_MAX_TRIAL_BYTES = 8 << 20  # bounds the text size times the conflicts whose sides are compared
_COMPLETE_CONFLICT = compile_lazily(rb"<\|?=>")
_LEFTOVER_MARKERS = compile_lazily(rb"<=?|=?>|<>")


def create_conflict_fixes(tokenized: TokenizedSource, offsets: list[int]) -> dict[int, Fix]:
    """Returns the fix of each conflict at one of `offsets` that has a best guess."""
    source, fixes = tokenized.source, {}
    conflicts: dict[int, list[re.Match[bytes]]] = {}

    def add_fix(offset: int, title: str, spans: Spans) -> None:
        edits = tuple(Edit(source.get_stored_offset(start), source.get_stored_offset(end), "") for start, end in spans)
        fixes[offset] = Fix(f"{title} at line {source.get_line_number(offset)}", False, edits)

    for markers in group_markers(source.text):
        offset = next((marker.start() for marker in (markers[0], markers[-1]) if marker.start() in offsets), None)
        if offset is None:
            continue
        if _COMPLETE_CONFLICT.fullmatch(b"".join(marker[1] for marker in markers)):
            conflicts[offset] = markers
            continue
        markers = [
            marker for marker in markers if marker[1] != THEIRS or is_in_code(tokenized.token_list, marker.start())
        ]
        if _LEFTOVER_MARKERS.fullmatch(b"".join(marker[1] for marker in markers)):
            add_fix(offset, "remove the markers of the conflict", [_get_span(marker, marker) for marker in markers])
    if conflicts and len(conflicts) * len(source.text) <= _MAX_TRIAL_BYTES:
        selector = _SideSelector(tokenized, conflicts)
        for offset, markers in conflicts.items():
            if side := selector.select_side(offset):
                title = f"keep the {'first' if side == OURS else 'second'} side of the conflict"
                add_fix(offset, title, _list_removed_spans(markers, side))
    return fixes


class _SideSelector:
    def __init__(self, tokenized: TokenizedSource, conflicts: dict[int, list[re.Match[bytes]]]) -> None:
        self._tokenized, self._conflicts = tokenized, conflicts
        parser_name = get_language_spec(tokenized.language).parser
        self._parser = create_parser(parser_name) if parser_name else None
        self._selected_sides: dict[int, bytes] = {}

    def select_side(self, offset: int) -> bytes | None:
        """Returns the only side that is valid. Failing that, the side that has all the text of both."""
        valid = [side for side in (OURS, THEIRS) if self._is_valid(offset, side)]
        markers, text = self._conflicts[offset], self._tokenized.source.text
        ours, theirs = (text[left.end() : right.start()].split() for left, right in (markers[:2], markers[-2:]))
        if len(valid) != 1 and ours and theirs and ours != theirs:
            return None
        self._selected_sides[offset] = valid[0] if len(valid) == 1 else OURS if ours else THEIRS
        return self._selected_sides[offset]

    def _is_valid(self, offset: int, side: bytes) -> bool:
        """The undecided conflicts all keep their first side, or all their second."""
        for other_side in (OURS, THEIRS) if len(self._conflicts) > len(self._selected_sides) + 1 else (side,):
            sides = dict.fromkeys(self._conflicts, other_side) | self._selected_sides | {offset: side}
            spans = [span for key, kept in sides.items() for span in _list_removed_spans(self._conflicts[key], kept)]
            token_list = self._tokenized.token_list
            if TokenList(_remove_spans(token_list.text, spans), token_list.table).balanced and not (
                self._parser and self._parser.find_errors(_remove_spans(self._tokenized.source.text, spans))
            ):
                return True
        return False


def _get_span(first: re.Match[bytes], last: re.Match[bytes]) -> tuple[int, int]:
    """Returns the lines from marker `first` to marker `last`."""
    return first.start(), last.string.find(b"\n", last.end()) + 1 or len(last.string)


def _list_removed_spans(markers: list[re.Match[bytes]], side: bytes) -> Spans:
    if side == OURS:
        return [_get_span(markers[0], markers[0]), _get_span(markers[1], markers[-1])]
    return [_get_span(markers[0], markers[-2]), _get_span(markers[-1], markers[-1])]


def _remove_spans(text: bytes, spans: Iterable[tuple[int, int]]) -> bytes:
    bounds = [0, *(offset for span in spans for offset in span), len(text)]
    return b"".join(text[start:end] for start, end in zip(bounds[::2], bounds[1::2], strict=True))
