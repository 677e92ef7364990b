"""Generates shifts of a line, or of a block of lines, for a YAML text whose indentation does not nest."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from math import log
from operator import attrgetter
from typing import NamedTuple

from bracescan.patterns import compile_lazily
from bracescan.repairs.candidate import EditCandidate
from bracescan.syntax.tokens import LexError

_CONTEXT_SIZE = 6000  # bytes on each side of the error that show the file's conventions
_MAX_SCORED_DISTANCE = 80  # in lines
_MAX_FIRST_LINE_COUNT = 6
_MAX_CANDIDATE_COUNT = 120
_LINE = compile_lazily(
    rb"^([ \t]*)(?=[^\s#])((?:-(?: +|(?=\r?$)))*)"
    rb'(?:([^\s:]+|"[^"\n]*"):(?=\s|$))?[ \t]*(?:[&!]\S*[ \t]*)?([^\s#]?)',
    re.MULTILINE,
)


class _Line(NamedTuple):
    start: int
    content_start: int
    column: int
    dash_width: int
    key: bytes | None
    value_start: bytes  # the first byte; empty if the value is on the following lines


class _Edge(NamedTuple):
    """A key, an item (`-`) or a line of text, under its parent."""

    parent: _Node
    name: bytes | None
    step: int


class _Node:
    def __init__(self, column: int, name: bytes, value_start: bytes = b"") -> None:
        self.column, self.name, self.value_start = column, name, value_start
        self.is_item = name.endswith(b"-")  # Its name starts with that of its key.


def generate_block_shifts(text: bytes, error: LexError) -> list[EditCandidate]:
    """Scores each shift by how well the resulting structure agrees with the rest of the text."""
    context_start = text.rfind(b"\n", 0, max(0, error.start - _CONTEXT_SIZE)) + 1
    lines = [
        _Line(line.start(), line.end(1), len(line[1].expandtabs(2)), len(line[2]), line[3], line[4])
        for line in _LINE.finditer(text, context_start, error.start + _CONTEXT_SIZE)
    ]
    error_index = sum(line.content_start < error.start for line in lines)
    if error_index == len(lines):
        return []
    conventions = _Conventions(lines, error_index)
    low, high = max(0, error_index - _MAX_SCORED_DISTANCE), error_index + _MAX_SCORED_DISTANCE
    candidates = []
    for first, stop, delta in list(dict.fromkeys(_generate_shifts(text, lines, error_index)))[:_MAX_CANDIDATE_COUNT]:
        shifted = [line._replace(column=line.column + delta) for line in lines[first:stop]]
        cost = conventions.compute_cost([*lines[:first], *shifted, *lines[stop:]][low:high])
        start, end = lines[first].start, lines[stop - 1].content_start
        candidate = EditCandidate(error.type.rule, start, end, _shift_text(text[start:end], delta))
        candidate.message, candidate.report_offset = error.message, lines[first].content_start
        candidate.score = -cost - log(stop - first) - abs(delta - 0.5) / 4 - (first != error_index) / 2
        candidates.append(candidate)
    return sorted(candidates, key=attrgetter("score"), reverse=True)


def _generate_shifts(text: bytes, lines: list[_Line], error_index: int) -> Iterator[tuple[int, int, int]]:
    """Yields (first, stop, delta). A line is detected at once, at its next sibling, or after its children."""
    error_line = lines[error_index]
    if b"\t" in text[error_line.start : error_line.content_start]:
        tabbed = takewhile(lambda line: b"\t" in text[line.start : line.content_start], lines[error_index:])
        tab_stop = error_index + len(list(tabbed))
        yield from ((error_index, tab_stop, delta) for delta in (0, 2, 4, 6, -2))
    firsts = [error_index]
    for index in range(error_index - 1, -1, -1):
        is_first_child = lines[index - 1].column < lines[index].column
        if len(firsts) == 1 or lines[index].column < lines[firsts[-1]].column + is_first_child:
            firsts.append(index)
    for first in firsts[:_MAX_FIRST_LINE_COUNT]:
        column = lines[first].column
        neighbors = [*_list_ancestors(lines, first)[:3], error_line, *lines[first + 1 : first + 2]]
        columns = {line.column + step for line in neighbors for step in (0, line.dash_width, line.dash_width + 2)}
        columns |= {column - 2, column - 1, column + 1, column + 2}
        stops = {first + 1, max(error_index, first + 1)}
        for min_column in (column + 1, column):  # with its children, and with its following siblings too
            stops.add(next((i for i in range(first + 1, len(lines)) if lines[i].column < min_column), len(lines)))
        if not lines[first].key:  # with the following lines of text
            stops.add(next((i for i in range(first + 1, len(lines)) if _has_entry(lines[i])), len(lines)))
        for stop in sorted(stops):
            min_column = min(line.column for line in lines[first:stop])
            deltas = sorted((other - column for other in columns if other != column), key=abs)
            yield from ((first, stop, delta) for delta in deltas if min_column + delta >= 0)


def _has_entry(line: _Line) -> bool:
    return bool(line.key or line.dash_width)


def _list_ancestors(lines: list[_Line], index: int) -> list[_Line]:
    """Returns the line before `index` and the lines that enclose it, innermost first."""
    ancestors: list[_Line] = []
    for line in reversed(lines[:index]):
        if not ancestors or line.column < ancestors[-1].column:
            ancestors.append(line)
    return ancestors


def _shift_text(text: bytes, delta: int) -> bytes:
    """Shifts each line that is not blank. `text` ends with the indent of its last line."""
    return re.sub(rb"(?m)^[ \t]*+(?![\r\n])", lambda indent: b" " * (len(indent[0].expandtabs(2)) + delta), text)


def _generate_edges(lines: list[_Line]) -> Iterator[tuple[int, _Edge]]:
    """Yields each edge with the index of its line."""
    stack = [_Node(-1, b"")]
    for index, line in enumerate(lines):
        column = line.column
        if stack[-1].value_start in (b"|", b">") and column > stack[-1].column:
            yield index, _Edge(stack[-1], None, column - stack[-1].column)
            continue
        names = [b"-"] * bool(line.dash_width) + [line.key] * bool(line.key or not line.dash_width)
        for position, name in enumerate(names, 1):
            is_key_parent = name == b"-" and not stack[-1].is_item
            while stack[-1].column > column or (stack[-1].column == column and not is_key_parent):
                stack.pop()
                is_key_parent = name == b"-" and not stack[-1].is_item
            yield index, _Edge(stack[-1], name, column - stack[-1].column)
            if name:
                path = stack[-1].name + name if name == b"-" else name
                stack.append(_Node(column, path, line.value_start if position == len(names) else b""))
            column += line.dash_width


class _Conventions:
    """The indent steps, and the pairs of parent and child names, of the lines other than those at the error."""

    def __init__(self, lines: list[_Line], error_index: int) -> None:
        all_edges = list(_generate_edges(lines))
        edges = [edge for index, edge in all_edges if abs(index - error_index) > 1]
        self._name_pairs = {(edge.parent.name, edge.name) for edge in edges}
        first_children = {edge.parent: (index, edge) for index, edge in reversed(all_edges)}.values()
        first_edges = [edge for index, edge in first_children if abs(index - error_index) > 1 and edge.parent.name]
        self._step_counts = Counter((edge.name == b"-", edge.step) for edge in first_edges if not edge.parent.is_item)
        self._step_counts.update([(False, 2), (False, 2), (True, 2), (True, 0)])

    def _get_step_cost(self, is_item: bool, step: int) -> float:
        max_count = max(count for (other, _), count in self._step_counts.items() if other == is_item)
        return log((max_count + 0.1) / (self._step_counts[is_item, step] + 0.1))

    def compute_cost(self, lines: list[_Line]) -> float:
        cost = 0.0
        names_by_parent: dict[_Node, set[bytes | None]] = {}
        for _, (parent, name, step) in _generate_edges(lines):
            if parent not in names_by_parent and parent.name and not parent.is_item:
                cost += self._get_step_cost(name == b"-", step) - 2 * (parent.value_start in b"|>")
            siblings = names_by_parent.setdefault(parent, set())
            cost += 4 * (name in siblings and name not in (b"-", None))  # a duplicate key
            cost += 5 * bool(parent.value_start and name)  # an item that becomes part of a plain scalar
            cost += 1.5 * (name is not None and (parent.name, name) not in self._name_pairs)
            siblings.add(name)
        return cost
