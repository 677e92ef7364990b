"""Finds Rust's test code: each item under `#[cfg(test)]` or `#[test]`."""

import re
from collections.abc import Iterator

from bracescan._native.lexer.scanner import TokenList
from bracescan._native.lexer.tokens import TokenType
from bracescan.check.edits import apply_edits, get_edits, select_fixable
from bracescan.encoding import detect_codec
from bracescan.model import FileResult
from bracescan.patterns import compile_lazily
from bracescan.syntax.tokens import tokenize_source

# These match sanitized code.
_ATTRIBUTE = compile_lazily(rb"#(!?)\[\s*(?:(?:\w+::)*test\b[^\[\]]*|cfg\s*\(([^\[\]]*)\)\s*)\]")
_ITEM_KEYWORD = compile_lazily(rb"\b(?:fn|impl|struct|enum|union|trait|type|const|static|let)\b")


def mark_test_code(result: FileResult, data: bytes) -> None:
    """Sets `in_test` on each diagnostic. A fault moves the ends of items, so this reads the repaired text."""
    edits = get_edits(select_fixable(result.diagnostics, unsafe=True))
    repaired = tokenize_source(apply_edits(data, edits), result.language)
    regions = [tuple(map(repaired.source.get_stored_offset, span)) for span in _find_test_regions(repaired.token_list)]
    encoding, _ = detect_codec(data)
    for diagnostic in result.diagnostics:
        offset = (diagnostic.opener or diagnostic.location).offset
        offset += sum(len(edit.text.encode(encoding)) - edit.end + edit.start for edit in edits if edit.end < offset)
        diagnostic.in_test = any(start <= offset < end for start, end in regions)


def _find_test_regions(token_list: TokenList) -> Iterator[tuple[int, int]]:
    code = token_list.sanitize()
    end = 0
    while attribute := _ATTRIBUTE.search(code, end):
        end = attribute.end()
        if attribute[2] is None or _requires_test(attribute[2]):
            end = _find_item_end(token_list, code, end, is_inner_attribute=bool(attribute[1]))
            yield attribute.start(), end


def _requires_test(condition: bytes) -> bool:
    """Returns True for `test` and `all(test, unix)`; code under `any(test, ...)` or `not(test)` can ship."""
    operators: list[bytes] = []
    for word, punctuation in re.findall(rb"(\w*)\s*([(),=]|\Z)", condition):
        if punctuation == b"(":
            operators.append(word)
        elif word == b"test" and set(operators) <= {b"all"}:
            return True
        elif punctuation == b")":
            del operators[-1:]
    return False


def _find_item_end(token_list: TokenList, code: bytes, offset: int, is_inner_attribute: bool) -> int:
    """An item ends with its block or a semicolon, and a field or arm with a comma. `#![...]` covers its whole block."""
    has_keyword = False
    index = token_list.find_token_index(offset)
    while index < len(token_list):
        token = token_list[index]
        has_keyword = has_keyword or bool(_ITEM_KEYWORD.search(code, offset, token.start))
        terminators = [code.find(byte, offset, token.start) for byte in (b";" if has_keyword else b";,")]
        if max(terminators) >= 0 and not is_inner_attribute:
            return min(terminator for terminator in terminators if terminator >= 0) + 1
        if token.type == TokenType.CLOSER and token.partner >= 0:
            return token.start
        if token.type == TokenType.OPENER and token.partner >= 0:
            index = token.partner
        offset = token_list[index].end
        if token.type == TokenType.OPENER and token.kind == ord("{") and not is_inner_attribute:
            return offset if token.partner >= 0 else len(code)
        index += 1
    return len(code)
