"""Expands C macros that open or close a block, such as `#define LOOP for (;;) {`."""

import re

from bracescan._native.lexer.scanner import TokenList
from bracescan.languages.compile import get_table
from bracescan.languages.registry import PLAIN_TEXT
from bracescan.patterns import compile_lazily

_MAX_MACRO_COUNT = 50
_DEFINITION_WITH_BRACES = compile_lazily(
    rb"#[ \t]*define[ \t]+(\w++)(?:[^\n{}\\#]|\\\r?.|#(?![ \t]*define))*+([{}](?:[^\n\\]|\\\r?.)*+)", re.S
)


def expand_brace_macros(token_list: TokenList) -> TokenList:
    """Replaces each use of such a macro with its unmatched brackets, if that leaves fewer unmatched tokens."""
    if b"define" not in token_list.text:
        return token_list
    code = token_list.sanitize()
    expansions: dict[bytes, bytes] = {}
    for definition in _DEFINITION_WITH_BRACES.finditer(code):
        if definition[2].count(b"{") != definition[2].count(b"}") and len(expansions) < _MAX_MACRO_COUNT:
            expansions[definition[1]] = _get_unmatched_brackets(definition[0])
    if not expansions:
        return token_list
    text = bytearray(token_list.text)
    for use in re.finditer(rb"\b(%s)\b(?:[ \t]*\([^()\n]*\))?" % b"|".join(expansions), code):
        if len(expansions[use[1]]) <= len(use[0]):
            text[use.start() : use.end()] = expansions[use[1]].ljust(len(use[0]))
    expanded = TokenList(bytes(text), token_list.table, True)
    return expanded if expanded.unmatched_count < token_list.unmatched_count else token_list


def _get_unmatched_brackets(code: bytes) -> bytes:
    token_list = TokenList(code, get_table(PLAIN_TEXT))
    _, _, indexes = token_list.find_unmatched(len(code))
    return bytes(code[token_list[index].start] for index in indexes)
