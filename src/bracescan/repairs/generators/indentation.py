"""Generates new indents for a line whose indentation does not nest."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from bracescan.languages.common.block_indent import BAD_BLOCK_INDENT
from bracescan.patterns import compile_lazily
from bracescan.repairs.candidate import EditCandidate
from bracescan.repairs.generators.yaml_indentation import generate_block_shifts
from bracescan.syntax.tokens import LexError

_CONTEXT_SIZE = 4000  # bytes on each side of the error from which indents are collected
_MAX_INDENT_COUNT = 4
_CODE_LINE = compile_lazily(rb"^([ \t]*)([^\s#][^\r\n]*)", re.MULTILINE)


def generate_indent_edits(text: bytes, error: LexError) -> Iterable[EditCandidate]:
    return (generate_block_shifts if error.type is BAD_BLOCK_INDENT else _generate_line_indents)(text, error)


def _generate_line_indents(text: bytes, error: LexError) -> Iterator[EditCandidate]:
    """Re-indents the line of `error` or the previous one: a line that is too deep is detected only at the next."""
    start = text.rfind(b"\n", 0, max(0, error.start - _CONTEXT_SIZE)) + 1
    lines = list(_CODE_LINE.finditer(text, start, error.start + _CONTEXT_SIZE))
    indents = [line[1] for line in lines]
    error_index = sum(line.end(1) < error.start for line in lines)
    for index in (error_index, error_index - 1) if error_index < len(lines) else ():
        for indent in _list_indents(indents, index) if index >= 0 else ():
            start, end = lines[index].span(1)
            score = index - error_index - abs(len(indent) - (end - start)) / 4
            yield EditCandidate(
                error.type.rule, start, end, indent, message=error.message, report_offset=end, score=score
            )


def _list_indents(indents: list[bytes], index: int) -> list[bytes]:
    """Returns other lines' indents and one level below the previous line, nearest in width to line `index` first."""
    above, current = indents[:index], indents[index]
    options = [*above[-1:], *indents[index + 1 : index + 2], *reversed(above)]
    increments = [inner[len(outer) :] for outer, inner in pairwise(above) if inner > outer]
    if above:
        options.append(above[-1] + (increments[-1] if increments else b"    "))
    width = len(current.expandtabs())
    distinct = [indent for indent in dict.fromkeys([*options, b""]) if indent != current]
    return sorted(distinct, key=lambda indent: abs(len(indent.expandtabs()) - width))[:_MAX_INDENT_COUNT]
