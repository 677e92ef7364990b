"""The `conflict-marker` rule."""

import re
from itertools import islice

from bracescan._native.lexer.scanner import TokenList
from bracescan._native.lexer.tokens import TokenType
from bracescan.model import Diagnostic, Edit, Fix
from bracescan.patterns import compile_lazily
from bracescan.syntax.source import Source
from bracescan.syntax.tokens import TokenizedSource, get_token_type

CONFLICT_MESSAGE = "unresolved merge conflict"

_MAX_MARKER_COUNT = 10_000
_MARKER = compile_lazily(rb"(<{7}|>{7})(?<![^\n\xbf].{7})(?= |\r?$)", re.MULTILINE)
_SEPARATOR = compile_lazily(rb"\n={7}\r?\n")
_EDIT_MARKER = compile_lazily(rb"(?:<{7} (?:SEARCH|ORIGINAL)|>{7} (?:REPLACE|UPDATED))[ \t]*\r?$\n?", re.MULTILINE)
_LITERAL_TYPES = (TokenType.STRING_SPAN, TokenType.COMMENT_SPAN)


def find_conflicts(token_list: TokenList) -> list[int]:
    """Returns the offset of each unresolved merge and of each marker left behind by one.

    A complete conflict inside a literal or comment is an example, unless the file is also unbalanced.
    """
    text = token_list.text
    if b"<<<<<<<" not in text and b">>>>>>>" not in text:
        return []
    offsets: list[int] = []
    start = None
    for marker in islice(_MARKER.finditer(text), _MAX_MARKER_COUNT):
        if marker[1].startswith(b"<"):
            if start is not None and is_in_code(token_list, start):
                offsets.append(start)
            start = marker.start()
            continue
        if start is not None and _SEPARATOR.search(text, start, marker.start()):
            if not token_list.balanced or get_token_type(token_list, start) not in _LITERAL_TYPES:
                offsets.append(start)
        elif is_in_code(token_list, offset := marker.start() if start is None else start):
            offsets.append(offset)
        start = None
    return [*offsets, start] if start is not None and is_in_code(token_list, start) else offsets


def create_conflict_diagnostics(tokenized: TokenizedSource, offsets: list[int]) -> list[Diagnostic]:
    if not offsets:
        return []
    from bracescan.check.conflict_repair import create_conflict_fixes  # only a conflict loads a parser

    fixes = create_conflict_fixes(tokenized, offsets)
    return [_create_diagnostic(tokenized.source, offset, fixes.get(offset)) for offset in offsets]


def _create_diagnostic(source: Source, offset: int, merge_fix: Fix | None) -> Diagnostic:
    """In a SEARCH/REPLACE block, the replacement is always the intended side."""
    text, location = source.text, source.locate(offset)
    if not (marker := _EDIT_MARKER.match(text, offset)):
        return Diagnostic("conflict-marker", CONFLICT_MESSAGE, location, fix=merge_fix)
    spans, title = [marker.span()], f"remove the marker at line {location.line}"
    if marker[0].startswith(b"<"):
        next_marker = _EDIT_MARKER.search(text, marker.end())
        if separator := _SEPARATOR.search(text, offset, next_marker.start() if next_marker else len(text)):
            spans, title = (
                [(offset, separator.end())],
                f"keep only the replacement of the block at line {location.line}",
            )
        if next_marker and next_marker[0].startswith(b">"):
            spans.append(next_marker.span())
    edits = tuple(Edit(source.get_stored_offset(start), source.get_stored_offset(end), "") for start, end in spans)
    return Diagnostic("conflict-marker", "leftover SEARCH/REPLACE marker", location, fix=Fix(title, False, edits))


def is_in_code(token_list: TokenList, offset: int) -> bool:
    """In prose, an incomplete conflict is more likely a nested quotation or a horizontal rule."""
    return get_token_type(token_list, offset) not in (*_LITERAL_TYPES, TokenType.PROSE_SPAN)
