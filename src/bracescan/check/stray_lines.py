"""Finds lines that are not code in any language: a Markdown fence, and the `=======` of a merge."""

import re
from itertools import islice

from bracescan._native.lexer.scanner import TokenList
from bracescan._native.lexer.tokens import TextType, TokenType
from bracescan.check.conflicts import CONFLICT_MESSAGE
from bracescan.model import Diagnostic, Edit, Fix
from bracescan.patterns import compile_lazily
from bracescan.syntax.source import Source
from bracescan.syntax.tokens import TokenizedSource, get_lexical_errors, get_token_type

_MAX_TESTED_COUNT = 10_000
_MAX_RELEXED_BYTES = 64 << 20  # bounds the text size times the number of stray lines
_LINE = compile_lazily(rb"(?:^|(?<=\A\xef\xbb\xbf))(?:={7}|`{3,}[\w+#.-]*)[ \t]*(?=\r?$)", re.MULTILINE)


def find_stray_lines(tokenized: TokenizedSource) -> tuple[list[Diagnostic], TokenList]:
    """Returns the diagnostics, and the tokens of the text with those lines blanked."""
    source, token_list = tokenized.source, tokenized.token_list
    if b"```" not in token_list.text and b"=======" not in token_list.text:
        return [], token_list
    lines = list(islice(_LINE.finditer(token_list.text), _MAX_TESTED_COUNT))
    if token_list.table.language.root.text == TextType.PROSE:
        return [_create_diagnostic(source, line) for line in _select_enclosing_fences(tokenized, lines)], token_list
    diagnostics: list[Diagnostic] = []
    for line in lines:
        if _is_in_code(token_list, line.start()) and len(diagnostics) * len(source.text) < _MAX_RELEXED_BYTES:
            # A backtick is a quote in many languages, so the following text is lexed again.
            text = token_list.text[: line.start()] + b" " * len(line[0]) + token_list.text[line.end() :]
            token_list = TokenList(text, token_list.table, True)
            diagnostics.append(_create_diagnostic(source, line))
    # After a missing quote, the lines of a literal are lexed as code.
    if any(error.type.rule.startswith("unterminated") for error in get_lexical_errors(token_list)):
        return [], tokenized.token_list
    return diagnostics, token_list


def _is_in_code(token_list: TokenList, offset: int) -> bool:
    """The line may itself start a token."""
    index = token_list.find_token_index(offset)
    return index == len(token_list) or token_list[index].start >= offset


def _select_enclosing_fences(tokenized: TokenizedSource, lines: list[re.Match[bytes]]) -> list[re.Match[bytes]]:
    """The text of a markup language may be Markdown, so only a fence around the whole markup counts."""
    text, begin = tokenized.token_list.text, tokenized.source.begin
    if not lines or lines[0].start() != begin or not lines[0][0].startswith(b"`"):
        return []
    if get_token_type(tokenized.token_list, begin) != TokenType.PROSE_SPAN:
        return []
    if not text[lines[0].end() :].lstrip().startswith(b"<"):
        return []
    return [lines[0], *(line for line in lines[1:][-1:] if not text[line.end() :].strip())]


def _create_diagnostic(source: Source, line: re.Match[bytes]) -> Diagnostic:
    location = source.locate(line.start())
    end = source.text.find(b"\n", line.end()) + 1 or len(source.text)
    fix = Fix(f"remove line {location.line}", False, (Edit(location.offset, source.get_stored_offset(end), ""),))
    if line[0].startswith(b"="):
        return Diagnostic("conflict-marker", CONFLICT_MESSAGE, location, fix=fix)
    return Diagnostic("stray-fence", "a Markdown code fence in source code", location, fix=fix)
