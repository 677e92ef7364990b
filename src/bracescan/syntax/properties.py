"""Splits a start tag into attributes, and a style rule into declarations. Pairs and literals come from the lexer."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from bracescan._native.lexer.tokens import TokenType
from bracescan.patterns import compile_lazily
from bracescan.syntax.document_index import DocumentIndex, Span
from bracescan.syntax.pair_index import Pair

_ATTRIBUTE_NAME = compile_lazily(rb"\s*([^\s=<>/\"'{]+)(\s*=\s*)?")
_ATTRIBUTE_VALUE = compile_lazily(rb"\"[^\"]*\"|'[^']*'|[^\s>]+")
_ID_ATTRIBUTE = compile_lazily(rb"(?<![\w:.-])id\s*=\s*(%s)" % _ATTRIBUTE_VALUE.pattern, re.IGNORECASE)
_DECLARATION = compile_lazily(rb"(?:^|(?<=[;}]))\s*([\w$@-]+)\s*:([^;{}]*)(?=;|\Z)")
_VALUE_PART = compile_lazily(rb"[^\s,]+")


class Property(NamedTuple):
    name: Span
    value: Span | None  # Excludes the quotes or braces.
    end: int
    quote: bytes = b""  # `"`, `'`, `{` or empty
    parts: tuple[Span, ...] = ()  # The components of a declaration's value, if it has several.


def is_element(index: DocumentIndex, pair: Pair) -> bool:
    return index.is_tag(pair) or (pair.kind == b"<" and index.data.startswith(b"/>", pair.close))


def generate_attributes(index: DocumentIndex, pair: Pair) -> Iterator[Property]:
    data, offset = index.data, index.get_tag_name_span(pair.open).end
    end = index.get_delimiter_spans(pair)[0].end if index.is_tag(pair) else pair.close
    while offset < end:
        if spread_end := _find_expression_end(index, offset):
            offset = spread_end
        elif match := _ATTRIBUTE_NAME.match(data, offset, end):
            name, start = Span(*match.span(1)), match.end()
            if match[2] and (offset := _find_expression_end(index, start)):
                yield Property(name, Span(start + 1, offset - 1), offset, b"{")
            elif match[2] and (value := _ATTRIBUTE_VALUE.match(data, start, end)):
                offset, quote = value.end(), value[0][:1] if value[0][:1] in b"\"'" else b""
                yield Property(name, Span(start + len(quote), offset - len(quote)), offset, quote)
            else:
                offset = start
                yield Property(name, None, name.end)
        else:
            offset += 1


def generate_declarations(index: DocumentIndex, pair: Pair) -> Iterator[Property]:
    """Yields the `name: value` items directly inside the braces of `pair`."""
    base = pair.open_end
    code = bytearray(index.sanitized_text[base : pair.close])
    for token_index in range(*map(index.token_list.find_token_index, (base, pair.close))):
        token = index.token_list[token_index]
        if token.type == TokenType.STRING_SPAN and base <= token.start and token.end <= pair.close:
            code[token.start - base : token.end - base] = b'"' * (token.end - token.start)
    for child in index.pair_index.children(pair):
        code[child.open_end - base : child.close - base] = b"_" * (child.close - child.open_end)
    for match in _DECLARATION.finditer(code):
        parts = [Span(base + part.start(), base + part.end()) for part in _VALUE_PART.finditer(code, *match.span(2))]
        if parts:
            name, value = Span(base + match.start(1), base + match.end(1)), Span(parts[0].start, parts[-1].end)
            yield Property(name, value, value.end, parts=tuple(parts) if len(parts) > 1 else ())


def generate_ids(data: bytes) -> Iterator[tuple[int, str]]:
    """Yields (name offset, decoded value) for each `id` attribute, also of void elements, which are no pairs."""
    for match in _ID_ATTRIBUTE.finditer(data):
        yield match.start(), html.unescape(match[1].strip(b"\"'").decode())


def _find_expression_end(index: DocumentIndex, offset: int) -> int:
    """Returns the end of the braces that open at `offset`, or 0."""
    pair = index.pair_index.at(offset) if index.data.startswith(b"{", offset) else None
    return pair.close_end if pair and pair.open == offset else 0
