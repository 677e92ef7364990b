"""Queries on the tokens and pairs of one document version."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from bracescan._native.lexer.scanner import TokenList, TokenRecord
from bracescan._native.lexer.tokens import TokenType
from bracescan.patterns import compile_lazily
from bracescan.syntax.pair_index import Pair, PairIndex, get_pair_array
from bracescan.syntax.pair_labels import get_pair_label
from bracescan.syntax.tokens import is_delimiter

_TAG_NAME = compile_lazily(rb"</?\s*([^\s<>/{]*)")
_OPENING_QUOTE = compile_lazily(rb"""\w*("{3}(?=.*"{3}$)|'{3}(?=.*'{3}$)|["'`])""", re.S)
_KINDS = {b"(": "parentheses", b"[": "squareBrackets", b"{": "braces", b"<": "tags"}
_MAX_STRING_TOKEN_COUNT = 1_000


class Span(NamedTuple):
    start: int
    end: int


class Structure(NamedTuple):
    """The delimiters of a pair or of a string."""

    kind: str
    opener: Span
    closer: Span

    @property
    def span(self) -> Span:
        return Span(self.opener.start, self.closer.end)

    @property
    def content(self) -> Span:
        return Span(self.opener.end, self.closer.start)


class DocumentIndex:
    def __init__(self, data: bytes, token_list: TokenList) -> None:
        self.data = data
        self.token_list = token_list
        self.pair_index = PairIndex(get_pair_array(token_list))

    @cached_property
    def sanitized_text(self) -> bytes:
        """Returns the text with its comments and literals replaced by spaces."""
        return self.token_list.sanitize()

    @property
    def error_count(self) -> int:
        return self.token_list.unmatched_count + self.token_list.error_count

    def get_structure(self, pair: Pair) -> Structure:
        return Structure(_KINDS.get(pair.kind, "blocks"), *self.get_delimiter_spans(pair))

    def find_enclosing_structures(self, offset: int) -> Iterator[Structure]:
        """Yields the string and the pairs that contain `offset`, delimiters included, innermost first."""
        quotes = self.find_enclosing_quotes(offset)
        for pair in self.pair_index.enclosing(offset):
            if quotes and pair.open < quotes[0].start:
                yield Structure("quotes", *quotes)
                quotes = None
            yield self.get_structure(pair)
        if quotes:
            yield Structure("quotes", *quotes)

    def find_structure_at(self, offset: int) -> Structure | None:
        """Returns the structure whose opener or closer contains `offset`."""
        structure = next(self.find_enclosing_structures(offset), None)
        return structure if structure and not structure.opener.end <= offset < structure.closer.start else None

    def get_line_prefix(self, offset: int) -> bytes:
        return self.data[self.data.rfind(b"\n", 0, offset) + 1 : offset]

    def find_statement_start(self, opener_offset: int) -> int:
        """Returns the first non-blank offset of the opener's line, or of a multi-line condition before the opener."""
        offset, line_start = opener_offset, opener_offset - len(self.get_line_prefix(opener_offset))
        for pair in self.pair_index.enclosing(line_start):
            if pair.open < line_start and pair.close < opener_offset and pair.kind == b"(":
                offset = pair.open
                break
        return offset - len(self.get_line_prefix(offset).lstrip(b" \t"))

    def get_statement_indent(self, opener_offset: int) -> bytes:
        return self.get_line_prefix(self.find_statement_start(opener_offset))

    def is_tag(self, pair: Pair) -> bool:
        return pair.kind == b"<" and self.data.startswith(b"</", pair.close)

    def get_delimiter_spans(self, pair: Pair) -> tuple[Span, Span]:
        """Returns the spans of the opener and the closer of `pair`; for an element, of its whole tags."""
        if not self.is_tag(pair):
            return Span(pair.open, pair.open_end), Span(pair.close, pair.close_end)
        closer_end = self.data.find(b">", pair.close) + 1
        return Span(pair.open, self._find_start_tag_end(pair)), Span(pair.close, max(closer_end, pair.close_end))

    def _find_start_tag_end(self, pair: Pair) -> int:
        """Returns the offset after the first `>` outside literals and attribute expressions."""
        end = self.sanitized_text.find(b">", pair.open_end - 1, pair.close)
        for child in self.pair_index.children(pair):
            if child.open > end:
                break
            end = self.sanitized_text.find(b">", child.close_end, pair.close)
        return max(end + 1, pair.open_end)

    def get_label(self, pair: Pair) -> str:
        """Returns the keyword, name or tag that labels `pair`, or else its opener."""
        return (
            get_pair_label(self.token_list, self.token_list.find_token_index(pair.open))
            or self.data[pair.open : pair.open_end].decode()
        )

    def get_tag_name_span(self, tag_start: int) -> Span:
        match = _TAG_NAME.match(self.data, tag_start)
        return Span(*match.span(1)) if match else Span(tag_start, tag_start)

    def find_enclosing_quotes(self, offset: int) -> tuple[Span, Span] | None:
        """Returns the spans of the two quotes of the string that contains `offset`."""
        token_index = self.token_list.find_token_index(offset)
        if token_index == len(self.token_list):
            return None
        token = self.token_list[token_index]
        if token.type != TokenType.STRING_SPAN or token.start > offset:
            return None
        return self._match_quotes(token.start, token.end) or self._match_quotes(
            self._find_string_edge(token_index, -1).start, self._find_string_edge(token_index, 1).end
        )

    def _match_quotes(self, start: int, end: int) -> tuple[Span, Span] | None:
        match = _OPENING_QUOTE.match(self.data[start:end])
        if not match or not self.data.endswith(match[1], start + match.end(), end):
            return None
        return Span(start + match.start(1), start + match.end()), Span(end - len(match[1]), end)

    def _find_string_edge(self, token_index: int, step: int) -> TokenRecord:
        """Returns the first (`step` -1) or last (`step` 1) token of a string that interpolations split."""
        edge = current = self.token_list[token_index]
        for _ in range(_MAX_STRING_TOKEN_COUNT):
            token_index += step
            if not 0 <= token_index < len(self.token_list):
                break
            token = self.token_list[token_index]
            if token.start == token.end:
                continue
            if token.start != current.end and token.end != current.start:
                break
            if token.type == TokenType.STRING_SPAN:
                edge = token
            elif is_delimiter(token) and token.partner >= 0 and (token.partner - token_index) * step > 0:
                token_index = token.partner
            else:
                break
            current = self.token_list[token_index]
        return edge

    def find_closers(self, start: int, end: int) -> list[tuple[Span, bool]]:
        """Returns (span, is_matched) for each closer from `start` to `end`."""
        matches = []
        for token_index in range(self.token_list.find_token_index(start), self.token_list.find_token_index(end)):
            token = self.token_list[token_index]
            if token.type == TokenType.CLOSER:
                is_tag = self.data.startswith(b"</", token.start)
                tag_end = self.data.find(b">", token.start) + 1 if is_tag else 0
                matches.append((Span(token.start, max(token.end, tag_end)), token.partner >= 0))
        return matches
