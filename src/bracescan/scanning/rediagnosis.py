"""Recognizes the fault of a baseline entry that has only a fingerprint, where that fault now has another diagnosis.

The fingerprint hashes a rule and a line, so hashing the lines of the file finds that line again.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from bracescan._native.lexer.scanner import TokenList
from bracescan._native.lexer.tokens import TokenType
from bracescan.check.fault_keys import MAX_FAULT_COUNT, format_fault_key
from bracescan.model import Diagnostic, Location
from bracescan.patterns import compile_lazily
from bracescan.scanning.fingerprints import compute_fingerprint
from bracescan.syntax.delimiters import DIRECTIVE_RULE, is_block
from bracescan.syntax.source import Source
from bracescan.syntax.tokens import TokenizedSource, get_unmatched_tokens

if TYPE_CHECKING:
    from bracescan.schema import BaselineEntry

DISTINCTIVE_LINE = compile_lazily(r"\w\W+\w")  # unlike `{` or `end`, which any file may have
_QUOTE_RULE = "unterminated-string"
_INTERCHANGEABLE_RULES = (
    ("missing-opener", "extra-closer", "extra-end-tag"),
    ("missing-closer", "extra-opener", "missing-end-tag"),
)
_LINE_START = compile_lazily(rb"(?m)^")
_MAX_ORDINAL = 3
_MAX_SEARCHED_SIZE = 4 << 20


def mark_rediagnosed(
    diagnostics: list[Diagnostic], entries: Sequence[BaselineEntry], tokenized: TokenizedSource
) -> None:
    """Marks one of `diagnostics` as known for each of `entries`, all of one file, whose fault is still there."""
    unknown = [diagnostic for diagnostic in diagnostics if not diagnostic.merged_fault_keys]
    rules_by_fingerprint = {entry["fingerprint"]: entry["rule"] for entry in entries}
    for rule in sorted(set(rules_by_fingerprint.values())):
        for line, candidates in _generate_fault_lines(unknown, rule, tokenized):
            for ordinal in range(1, _MAX_ORDINAL + 1):
                key = format_fault_key(rule, line.excerpt, ordinal)
                if rules_by_fingerprint.get(fingerprint := compute_fingerprint(entries[0]["path"], key)) and (
                    available := [candidate for candidate in candidates if not candidate.is_known]
                ):
                    best = min(available, key=lambda other: (_is_keyword_fault(other), abs(other.line - line.line)))
                    best.fault_keys += (key,)
                    best.is_known = True
                    del rules_by_fingerprint[fingerprint]


def _generate_fault_lines(
    diagnostics: list[Diagnostic], rule: str, tokenized: TokenizedSource
) -> Iterator[tuple[Location, list[Diagnostic]]]:
    """Yields each line at which `rule` can have reported one of `diagnostics`, with those that it can be."""
    source, token_list = tokenized.source, tokenized.token_list
    lines = map(source.locate, map(re.Match.start, _LINE_START.finditer(source.text, 0, _MAX_SEARCHED_SIZE)))
    if any(map(_is_keyword_fault, diagnostics)) and _has_bracket_or_quote_fault(token_list):
        # The entry was written without regard to keyword blocks, which can move such a fault to any line.
        yield from ((line, diagnostics) for line in lines)
    elif rule == _QUOTE_RULE and (quote_faults := [other for other in diagnostics if other.rule == rule]):
        # Where strings span lines, any later quote may be blamed. A repair would have changed the entry's line.
        yield from ((line, quote_faults) for line in lines if _is_distinctive(line))
    for diagnostic in diagnostics:
        anchors = filter(None, (diagnostic.location, diagnostic.opener))
        yield from ((line, [diagnostic]) for line in anchors if _is_distinctive(line))
        if any(rule in group and diagnostic.rule in group for group in _INTERCHANGEABLE_RULES):
            yield from ((line, [diagnostic]) for line in _list_adjacent_lines(source, diagnostic))
    if rule == DIRECTIVE_RULE:  # A text that is cut short lacks its `#endif` and more, and has one finding for all.
        others = [diagnostic for diagnostic in diagnostics if diagnostic.rule != rule]
        blocks = filter(is_block, get_unmatched_tokens(token_list, MAX_FAULT_COUNT))
        yield from ((source.locate(token.start), others) for token in blocks)


def _list_adjacent_lines(source: Source, diagnostic: Diagnostic) -> list[Location]:
    """Returns the line of the fingerprint of `diagnostic`, and the lines directly before and after it."""
    start, end = source.get_line_span(source.get_text_offset((diagnostic.opener or diagnostic.location).offset))
    offsets = start, max(start - 1, 0), source.text.find(b"\n", end) + 1 or end
    return list(map(source.locate, offsets))


def _is_distinctive(line: Location) -> bool:
    return bool(DISTINCTIVE_LINE.search(line.excerpt))


def _is_keyword_fault(diagnostic: Diagnostic) -> bool:
    return diagnostic.rule.endswith("-end-keyword")


def _has_bracket_or_quote_fault(token_list: TokenList) -> bool:
    surplus = Counter[int]()
    for token in get_unmatched_tokens(token_list, MAX_FAULT_COUNT):
        if not is_block(token):
            surplus[token.kind] += 1 if token.type == TokenType.OPENER else -1
    return token_list.error_count > 0 or any(surplus.values())
