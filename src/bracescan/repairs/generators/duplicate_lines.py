"""Generates deletions of lines that repeat the preceding lines, as a hunk that was applied twice does."""

from collections.abc import Iterator

from bracescan._native.lexer.scanner import TokenList
from bracescan._native.repair.lexical_heuristics import find_duplicate_lines
from bracescan.patterns import compile_lazily
from bracescan.repairs.candidate import EditCandidate

_MAX_DUPLICATE_COUNT = 20
_TEMPLATE_BLOCK_END = compile_lazily(rb"\s*(?:\{[{%]|<%)[-_\s]*(?:end\w*|\})[-_\s]*(?:[%}]\}|%>)\s*")


class DuplicateDeletion(EditCandidate):
    """Ranked by rules, not by the model."""


def generate_duplicate_deletions(token_list: TokenList) -> Iterator[EditCandidate]:
    for start, end in find_duplicate_lines(token_list, _MAX_DUPLICATE_COUNT):
        # Nested template blocks often end at the same indent.
        if not _TEMPLATE_BLOCK_END.fullmatch(token_list.text, start, end):
            yield create_duplicate_deletion(token_list.text, start, end)


def create_duplicate_deletion(text: bytes, start: int, end: int) -> EditCandidate:
    lines = text[start:end]
    depth_delta = sum(map(lines.count, b"([{")) - sum(map(lines.count, b")]}"))
    rule = "extra-opener" if depth_delta > 0 else "extra-closer" if depth_delta else "extra-end-tag"
    line_count = lines.count(b"\n")
    message = "this line repeats the one before" if line_count == 1 else f"{line_count} lines repeat those before them"
    return DuplicateDeletion(rule, start, end, b"", message=message)
