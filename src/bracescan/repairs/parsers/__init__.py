"""The parsers that validate repairs. Each library is imported only when a broken file needs it."""

from collections.abc import Callable
from typing import Protocol

from bracescan.patterns import compile_lazily

type ErrorSpans = list[tuple[int, int]]

_UNDECODABLE_BYTE = compile_lazily("[\udc80-\udcff]")


class Parser(Protocol):
    """Parses versions of one file's text, within a budget for the file."""

    def find_errors(self, text: bytes) -> ErrorSpans | None:
        """Returns the spans of the syntax errors of `text`, or None if the budget is exhausted."""


def create_parser(name: str) -> Parser:
    """`name` is the `parser` of a LanguageSpec."""
    from bracescan.repairs.parsers.strict import STRICT_PARSERS, StrictParser

    if name in STRICT_PARSERS:
        return _CachingParser(StrictParser(*STRICT_PARSERS[name]).find_errors)
    from bracescan.repairs.parsers.incremental import IncrementalParser

    return _CachingParser(IncrementalParser(name).find_errors)


class _CachingParser:
    def __init__(self, find_errors: Callable[[bytes], ErrorSpans | None]) -> None:
        self._find_errors = find_errors
        self._errors_by_text: dict[bytes, ErrorSpans | None] = {}

    def find_errors(self, text: bytes) -> ErrorSpans | None:
        if text not in self._errors_by_text:
            # Parsers need UTF-8. A letter in place of each other byte keeps the offsets.
            utf8 = (
                text if text.isascii() else _UNDECODABLE_BYTE.sub("x", text.decode(errors="surrogateescape")).encode()
            )
            self._errors_by_text[text] = self._find_errors(utf8)
        return self._errors_by_text[text]
