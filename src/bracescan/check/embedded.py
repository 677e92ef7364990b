"""Checks the snippets of a host text, and translates their fixes into edits of the host."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import replace
from itertools import product, tee
from json import dumps

from bracescan._native.lexer.hooks.snippets import MASK_BYTE, MIN_MASK_LENGTH
from bracescan._native.lexer.scanner import TokenList
from bracescan._native.repair.diff import get_common_affix_lengths
from bracescan.check.edits import apply_edits
from bracescan.check.fault_keys import MAX_FAULT_COUNT
from bracescan.errors import LimitError
from bracescan.model import Diagnostic, Edit, Fix, PreviousVersion
from bracescan.syntax.embedded import Snippet, SnippetSource, extract_snippets
from bracescan.syntax.source import Source
from bracescan.syntax.tokens import TokenizedSource, tokenize_source

type Diagnose = Callable[[Source, str, Iterable[PreviousVersion]], list[Diagnostic]]

_MAX_TRIAL_BYTES = 256 << 20  # bounds the host's size times the number of trial edits
_MAX_COMPARED_COUNT = 1000  # snippets of a previous version
_MASK = chr(MASK_BYTE) * MIN_MASK_LENGTH
_ESCAPE_FUNCTIONS: tuple[Callable[[str], str], ...] = (
    lambda line: line,
    lambda line: dumps(line, ensure_ascii=False)[1:-1],  # JSON, and YAML's double quotes
    lambda line: line.replace("'", "''"),
)


class EmbeddedChecker:
    def __init__(self, host: TokenizedSource, snippets: list[Snippet], versions: Iterable[PreviousVersion]) -> None:
        self._host, self._snippets = host, snippets
        self._snippet_texts = {snippet.text for snippet in snippets}
        [self._versions] = tee(map(self._extract_version, versions), 1)
        self._remaining_trial_bytes = _MAX_TRIAL_BYTES

    def check_snippets(self, diagnose: Diagnose) -> list[Diagnostic]:
        diagnostics: list[Diagnostic] = []
        key_counts = Counter[str]()
        for index, snippet in enumerate(self._snippets):
            if snippet.is_clean or len(diagnostics) >= MAX_FAULT_COUNT:
                continue
            source = SnippetSource(snippet, self._host.source)
            found = diagnose(source, snippet.language, self._generate_previous_versions(index))
            for diagnostic in found:
                self._translate_diagnostic(diagnostic, index)
            keys = {key for diagnostic in found for key in diagnostic.fault_keys}
            for diagnostic in found:  # Equal faults in different snippets are numbered in text order.
                diagnostic.fault_keys = tuple(f"{key}\0{key_counts[key]}" for key in diagnostic.fault_keys)
            key_counts.update(keys)
            diagnostics += found
        return diagnostics

    def _extract_version(self, version: PreviousVersion) -> tuple[PreviousVersion, list[Snippet]]:
        with suppress(LimitError):
            return version, extract_snippets(tokenize_source(version.data, self._host.language).token_list)
        return version, []

    def _generate_previous_versions(self, index: int) -> Iterator[PreviousVersion]:
        """Yields the most similar snippet of each version of the host, other than those that are unchanged."""
        current = self._snippets[index]

        def count_shared_bytes(other: Snippet) -> int:
            shared_lines = set(other.text.splitlines()) & set(current.text.splitlines())
            return max(sum(get_common_affix_lengths(other.text, current.text)), sum(map(len, shared_lines)))

        for version, snippets in copy(self._versions):
            if any(snippet.text == current.text for snippet in snippets):
                continue
            changed = [other for other in snippets if other.text not in self._snippet_texts][:_MAX_COMPARED_COUNT]
            best = max(
                (other for other in changed if other.language == current.language), key=count_shared_bytes, default=None
            )
            if best and 2 * count_shared_bytes(best) > min(len(best.text), len(current.text)):
                name = f"this {'cell' if current.cell_number else 'script'} in {version.name}"
                yield replace(version, data=best.text, name=name)

    def _translate_diagnostic(self, diagnostic: Diagnostic, index: int) -> None:
        if cell_number := self._snippets[index].cell_number:
            diagnostic.message += f" (cell {cell_number})"
        diagnostic.fix = diagnostic.fix and self._translate_fix(diagnostic.fix, index)
        alternatives = (self._translate_fix(fix, index) for fix in diagnostic.alternatives)
        diagnostic.alternatives = tuple(filter(None, alternatives))

    def _translate_fix(self, fix: Fix, index: int) -> Fix | None:
        """Tries each way to write the edit in the host, until the repaired snippet is extracted from the result."""
        host, text = self._host.source, self._host.token_list.text
        if any(_MASK in edit.text for edit in fix.edits):  # restored text whose original is not known
            return None
        # A mask looks like part of a name, so a parser's result on a bracket beside it proves nothing.
        is_safe = fix.safe and not any(_is_bracket_beside_mask(edit, self._snippets[index].text) for edit in fix.edits)
        expected = [snippet.text for snippet in self._snippets]
        expected[index] = apply_edits(expected[index], fix.edits)
        for start, end, replacement in _generate_host_edits(self._snippets[index], expected[index], host):
            self._remaining_trial_bytes -= len(text)
            if self._remaining_trial_bytes < 0:
                break
            edited = TokenList(text[:start] + replacement.encode() + text[end:], self._host.token_list.table, True)
            actual = [snippet.text.rstrip(b"\n") for snippet in extract_snippets(edited)]
            is_unmasked = text[start:end] == host.text[start:end]
            if is_unmasked and actual == [snippet_text.rstrip(b"\n") for snippet_text in expected]:
                edit = Edit(host.get_stored_offset(start), host.get_stored_offset(end), replacement)
                return Fix(fix.title, is_safe, (edit,))
        return None


def _is_bracket_beside_mask(edit: Edit, text: bytes) -> bool:
    before, after = text[max(0, edit.start - MIN_MASK_LENGTH) : edit.start], text[edit.end : edit.end + MIN_MASK_LENGTH]
    return edit.text not in ("'", '"') and _MASK.encode() in (before, after)


def _generate_host_edits(snippet: Snippet, repaired: bytes, host: Source) -> Iterator[tuple[int, int, str]]:
    """Yields (start, end, replacement) in `host.text`, for each alignment, line separator and way to escape."""
    old, new = snippet.text.removesuffix(b"\n"), repaired.removesuffix(b"\n")
    prefix_length, suffix_length = get_common_affix_lengths(old, new)
    reverse_lengths = get_common_affix_lengths(old[::-1], new[::-1])
    for start, kept_length in dict.fromkeys([(prefix_length, suffix_length), reverse_lengths[::-1]]):
        try:
            lines = new[start : len(new) - kept_length].decode().split("\n")
        except UnicodeDecodeError:  # the alignment splits a character
            continue
        host_start, host_end = snippet.get_host_offset(start), snippet.get_host_offset(len(old) - kept_length)
        separators = _list_line_separators(snippet, start, host)
        replacements = (
            separator.join(map(escape, lines)) for separator, escape in product(separators, _ESCAPE_FUNCTIONS)
        )
        for replacement in dict.fromkeys(replacements):
            yield host_start, host_end, replacement


def _list_line_separators(snippet: Snippet, offset: int, host: Source) -> list[str]:
    """A new line repeats what precedes the line at `offset` in the host: an indent, a dash or a quote."""
    first_offset = snippet.get_host_offset(snippet.text.rfind(b"\n", 0, offset) + 1)
    prefix = host.decode(host.get_line_span(first_offset)[0], first_offset)
    if snippet.cell_number:
        return [f'\\n",{host.newline}{prefix}', "\\n"] if prefix.strip() == '"' else ["\\n"]
    return ["\\n"] if prefix.strip(" -") else [host.newline + prefix]
