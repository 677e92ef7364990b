"""Generates corrections of a mistyped tag, which leave the element as its author meant it."""

import re
from collections.abc import Iterator

from bracescan._native.lexer.scanner import TokenList, TokenRecord
from bracescan._native.lexer.tokens import TokenType
from bracescan.repairs.candidate import EditCandidate
from bracescan.syntax.delimiters import get_token_text, is_tag
from bracescan.syntax.tokens import get_unmatched_tokens

_MAX_UNMATCHED_COUNT = 4
_MAX_TOKEN_DISTANCE = 400
_MAX_TEXT_DISTANCE = 4000


class TagCorrection(EditCandidate):
    """Never rated as likely: the tag may be right, and another one lost."""


def generate_tag_corrections(token_list: TokenList) -> Iterator[EditCandidate]:
    for token in filter(is_tag, get_unmatched_tokens(token_list, _MAX_UNMATCHED_COUNT)):
        name = get_token_text(token_list, token).strip("</>")
        if token.type == TokenType.OPENER:
            yield from _generate_end_tags(token_list.text, token, name)
        else:
            yield from _generate_start_tags(token_list, token, name)


def _generate_end_tags(text: bytes, opener: TokenRecord, name: str) -> Iterator[EditCandidate]:
    """Completes the next end tag if it lacks a byte: `<p>`, `/p>` or `p>` for `</p>`."""
    pattern = re.compile(rb"(</|[</]?)(?<!\w)%s>" % re.escape(name.encode()))
    if name and (tag := pattern.search(text, opener.end, opener.end + _MAX_TEXT_DISTANCE)) and tag[1] != b"</":
        message = f"`{tag[0].decode()}` should be `</{name}>`"
        yield TagCorrection("missing-end-tag", *tag.span(), f"</{name}>".encode(), opener.start, message)


def _generate_start_tags(token_list: TokenList, closer: TokenRecord, name: str) -> Iterator[EditCandidate]:
    """Removes the `/` of the preceding `<p/>`, which left `closer` without an element."""
    index = token_list.find_token_index(closer.start)
    for other_index in range(index - 1, max(index - _MAX_TOKEN_DISTANCE, 0), -1):
        token = token_list[other_index]
        if token.kind == closer.kind and token.type == TokenType.CLOSER:
            if token_list.text.startswith(b"/>", token.start):
                start = token.start - token_list.text.startswith(b" ", token.start - 1)
                message = f"`/>` ends the element before its `</{name}>`"
                yield TagCorrection("extra-end-tag", start, token.end, b">", closer.start, message)
            return
