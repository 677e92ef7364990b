"""Applies `bracescan: off`, `bracescan: on` and `bracescan: ignore-file` comments."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from bracescan._native.lexer.scanner import TokenList
from bracescan._native.lexer.tables import Table
from bracescan._native.lexer.tokens import TokenType
from bracescan.errors import LimitError
from bracescan.patterns import compile_lazily

MAX_DIRECTIVE_COUNT = 10_000
_MAX_PASS_COUNT = 50
BLANKING_TABLE = bytes(byte if byte in b"\r\n" else ord(" ") for byte in range(256))
_DIRECTIVE = compile_lazily(rb"bracescan:[ \t]*(ignore-file|off|on)(?![\w-])")
_COMMENT_PREFIX = compile_lazily(rb"[^\w`'\"]*(?:(?i:rem)[ \t]+)?|\s*\"\s*")


class Directive(NamedTuple):
    name: str
    offset: int
    comment_end: int


class Suppressions(NamedTuple):
    is_file_ignored: bool = False
    unpaired_directives: tuple[Directive, ...] = ()


def apply_suppressions(text: bytes, table: Table) -> tuple[TokenList, Suppressions]:
    """Tokenizes `text` with its suppressed regions blanked.

    A suppressed region can change the lexer's mode and hide later directives, so this repeats until nothing changes.
    """
    token_list = TokenList(text, table)
    if b"bracescan:" not in text:
        return token_list, Suppressions()
    for _ in range(_MAX_PASS_COUNT):
        text, suppressions = _blank_suppressed_regions(token_list)
        if suppressions.is_file_ignored or text == token_list.text:
            return token_list, suppressions
        token_list = TokenList(text, table)
    raise LimitError(f"more than {_MAX_PASS_COUNT} `bracescan: off` regions that each hide the next")


def _blank_suppressed_regions(token_list: TokenList) -> tuple[bytes, Suppressions]:
    matches = list(islice(_DIRECTIVE.finditer(token_list.text), MAX_DIRECTIVE_COUNT + 1))
    if len(matches) > MAX_DIRECTIVE_COUNT:
        raise LimitError(f"more than {MAX_DIRECTIVE_COUNT:,} `bracescan:` comments")
    # An `on` need not be a comment token, because the suppressed text before it may not lex.
    on_offsets = [match.start() for match in matches if match[1] == b"on"]
    text, region_end = bytearray(token_list.text), -1
    is_file_ignored, unpaired = False, []
    for directive in _select_comment_directives(token_list, matches):
        if directive.offset <= region_end:
            continue
        if directive.name == "ignore-file":
            is_file_ignored = True
        elif directive.name == "off" and on_offsets and on_offsets[-1] > directive.offset:
            region_end = on_offsets[bisect(on_offsets, directive.offset)]
            # The line of the `on` comment is kept, so that it still lexes as a comment.
            start = directive.comment_end
            end = max(start, text.rfind(b"\n", start, region_end))
            text[start:end] = text[start:end].translate(BLANKING_TABLE)
        else:
            unpaired.append(directive)
    return bytes(text), Suppressions(is_file_ignored, tuple(unpaired))


def _select_comment_directives(token_list: TokenList, matches: list[re.Match[bytes]]) -> Iterator[Directive]:
    """Yields the `matches` that start a comment, or a line of a comment."""
    text = token_list.text
    for match in matches:
        offset = match.start()
        index = token_list.find_token_index(offset)
        if index < len(token_list) and (token := token_list[index]).type == TokenType.COMMENT_SPAN:
            line_start = max(token.start, text.rfind(b"\n", max(0, offset - 200), offset) + 1)
            if token.start <= offset and _COMMENT_PREFIX.fullmatch(text, line_start, offset):
                yield Directive(match[1].decode(), offset, token.end)
