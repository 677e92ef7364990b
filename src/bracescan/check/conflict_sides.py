"""Resolves a text's merge conflicts to one side, to find the faults that remain whichever side is kept."""

import re

from bracescan._native.lexer.scanner import TokenList
from bracescan.patterns import compile_lazily
from bracescan.syntax.suppressions import BLANKING_TABLE

_MARKER_LINE = compile_lazily(rb"(?:^|(?<=\A\xef\xbb\xbf))([<|=>])\1{6}(?: [^\r\n]*)?(?=\r?$)", re.MULTILINE)
OURS, THEIRS, _END = b"<", b"=", b">"  # the markers that start each side, and the common text


def resolve_unbalanced_conflicts(token_list: TokenList) -> TokenList | None:
    """Returns the tokens with only the first side of each conflict, or None if the text balances with either side."""
    ours, theirs = (TokenList(_keep_side(token_list.text, side), token_list.table) for side in (OURS, THEIRS))
    return None if ours.balanced or theirs.balanced else ours


def group_markers(text: bytes) -> list[list[re.Match[bytes]]]:
    """Returns the marker lines of each conflict, complete or not. Group 1 of a match is the repeated byte."""
    groups: list[list[re.Match[bytes]]] = []
    for marker in _MARKER_LINE.finditer(text):
        if not groups or marker[1] == OURS or groups[-1][-1][1] == _END:
            groups.append([])
        groups[-1].append(marker)
    return groups


def _keep_side(text: bytes, kept_side: bytes) -> bytes:
    """Blanks the marker lines and the other sides, so that offsets do not change."""
    result, side, side_start = bytearray(text), _END, 0
    for marker in _MARKER_LINE.finditer(text):
        start = marker.start() if side in (kept_side, _END) else side_start
        result[start : marker.end()] = text[start : marker.end()].translate(BLANKING_TABLE)
        if marker[1] == OURS or side != _END:
            side, side_start = marker[1], marker.end()
    return bytes(result)
