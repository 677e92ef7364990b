"""Applies every rule to a text that the fast check could not pass."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from bracescan.check.closer_indent import find_misaligned_closers
from bracescan.check.conflict_sides import resolve_unbalanced_conflicts
from bracescan.check.conflicts import create_conflict_diagnostics, find_conflicts
from bracescan.check.fault_keys import MAX_FAULT_COUNT, assign_own_fault_keys
from bracescan.check.stack_view import build_stack_view
from bracescan.check.stray_lines import find_stray_lines
from bracescan.config.settings import CheckOptions
from bracescan.languages.registry import DEFAULT_PAIRS, get_language_spec
from bracescan.model import Diagnostic, PreviousVersion, StackView
from bracescan.rules import DEFAULT_RULES
from bracescan.syntax.embedded import extract_snippets
from bracescan.syntax.source import Source
from bracescan.syntax.tokens import TokenizedSource, tokenize_decoded

_UNPAIRED_DIRECTIVE_MESSAGES = {
    "off": "`bracescan: off` without `bracescan: on`",
    "on": "`bracescan: on` without `bracescan: off`",
}


def has_faults(data: bytes, language: str, options: CheckOptions) -> bool:
    """Returns whether `analyze_text` finds any fault, without the cost of searching for a repair."""
    tokenized = tokenize_decoded(Source(data), language, options.pairs)
    if tokenized.suppressions.is_file_ignored:
        return False
    return not tokenized.token_list.balanced or bool(analyze_text(data, language, options, ())[0])


def analyze_text(
    data: bytes, language: str, options: CheckOptions, previous_versions: Iterable[PreviousVersion]
) -> tuple[list[Diagnostic], StackView]:
    return _analyze_source(Source(data), language, options, previous_versions)


def _analyze_source(
    source: Source, language: str, options: CheckOptions, previous_versions: Iterable[PreviousVersion]
) -> tuple[list[Diagnostic], StackView]:
    tokenized = tokenize_decoded(source, language, options.pairs)
    if tokenized.suppressions.is_file_ignored:
        return [], StackView()
    rules, locate = DEFAULT_RULES if options.rules is None else options.rules, source.locate
    conflicts = find_conflicts(tokenized.token_list)[:MAX_FAULT_COUNT]
    diagnostics = create_conflict_diagnostics(tokenized, conflicts)
    is_repairable, suggestion = get_language_spec(language).is_repairable, None
    if not conflicts and is_repairable:  # Plain text may be Markdown.
        stray_lines, tokenized.token_list = find_stray_lines(tokenized)
        diagnostics += stray_lines
    # With both sides of a merge in the text, its delimiters are not expected to balance.
    has_conflict = any(diagnostic.rule == "conflict-marker" for diagnostic in diagnostics)
    if not has_conflict and not tokenized.token_list.balanced:
        from bracescan.check.diagnostics import diagnose_imbalance  # only a broken text loads the repair package

        imbalances, suggestion = diagnose_imbalance(tokenized, options, previous_versions)
        diagnostics += imbalances
    elif has_conflict and (resolved := resolve_unbalanced_conflicts(tokenized.token_list)):
        from bracescan.check.diagnostics import diagnose_imbalance

        diagnostics += diagnose_imbalance(replace(tokenized, token_list=resolved), options, ())[0]
    elif not has_conflict:
        diagnostics += _check_snippets(tokenized, options, previous_versions)
        if "closer-indent" in rules:
            diagnostics += islice(find_misaligned_closers(tokenized), MAX_FAULT_COUNT)
    diagnostics += [
        Diagnostic("unbalanced-directive", _UNPAIRED_DIRECTIVE_MESSAGES[directive.name], locate(directive.offset))
        for directive in tokenized.suppressions.unpaired_directives
    ]
    assign_own_fault_keys([diagnostic for diagnostic in diagnostics if not diagnostic.fault_keys])
    diagnostics = [diagnostic for diagnostic in diagnostics if diagnostic.rule in rules]
    if not is_repairable:
        diagnostics, suggestion = [replace(diagnostic, fix=None, alternatives=()) for diagnostic in diagnostics], None
    return diagnostics, build_stack_view(tokenized, options.pairs, suggestion) if diagnostics else StackView()


def _check_snippets(
    tokenized: TokenizedSource, options: CheckOptions, previous_versions: Iterable[PreviousVersion]
) -> list[Diagnostic]:
    snippets = extract_snippets(tokenized.token_list)
    if all(snippet.is_clean for snippet in snippets):
        return []
    from bracescan.check.embedded import EmbeddedChecker

    # The fast check of a snippet knows only the default pairs.
    options = CheckOptions(pairs=tuple(pair for pair in options.pairs if pair in DEFAULT_PAIRS), rules=options.rules)
    return EmbeddedChecker(tokenized, snippets, previous_versions).check_snippets(
        lambda source, language, versions: _analyze_source(source, language, options, versions)[0]
    )
