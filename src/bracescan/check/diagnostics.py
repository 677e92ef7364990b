"""Turns the repair plan of an unbalanced text into diagnostics, one for each root cause."""

from collections.abc import Iterable, Iterator

from bracescan._native.lexer.tokens import TokenType
from bracescan.check.fault_keys import MAX_FAULT_COUNT, create_fault_keys, format_fault_key, merge_fault_keys
from bracescan.check.messages import create_fixes, format_message, get_report_offset
from bracescan.config.settings import CheckOptions
from bracescan.model import Diagnostic, Location, PreviousVersion
from bracescan.repairs.candidate import LIKELY_LOG_ODDS, MAX_MARGIN, NO_OFFSET, EditCandidate, RepairStep
from bracescan.repairs.pipeline import RepairPipeline
from bracescan.repairs.plan import RepairPlan
from bracescan.repairs.truncation import detect_truncation, suggest_final_closers
from bracescan.syntax.delimiters import DIRECTIVE_RULE, get_closer_text, get_delimiter_rules, get_token_text, is_block
from bracescan.syntax.source import Source
from bracescan.syntax.tokens import TokenizedSource, count_errors, get_lex_errors, get_unmatched_tokens


def diagnose_imbalance(
    tokenized: TokenizedSource, options: CheckOptions, previous_versions: Iterable[PreviousVersion]
) -> tuple[list[Diagnostic], str | None]:
    """Returns the diagnostics, and the closers to append if they belong at the end of the text."""
    pairs = options.pairs
    pipeline = RepairPipeline(tokenized, pairs, previous_versions)
    if options.locates_only and (revert_plan := pipeline.get_only_revert_plan()):
        return [
            Diagnostic(edit.rule, format_message(tokenized, edit), *_locate_candidate(edit, tokenized.source))
            for edit in revert_plan.edits
        ], None
    plan = pipeline.plan
    diagnostics = [_create_diagnostic(tokenized, pipeline, step) for step in _list_steps(plan, pairs)]
    if not pipeline.is_safe and not pipeline.reverts_changes and detect_truncation(plan):
        closers = " ".join(plan.edits[-1].text.decode("utf-8", "replace").split())
        diagnostics[-1].message = f"the file looks cut short: missing `{closers}`"
    _assign_fault_keys(diagnostics, _list_steps(pipeline.text_plan, pairs), tokenized)
    if (fault_count := tokenized.token_list.unmatched_count + tokenized.token_list.error_count) > MAX_FAULT_COUNT:
        diagnostics[-1].merged_fault_keys += ((f"\0count\0{fault_count}",),)  # so that a baseline notices one more
    return _merge_repeated(diagnostics), suggest_final_closers(plan)


def _list_steps(plan: RepairPlan, pairs: tuple[str, ...]) -> list[RepairStep]:
    """Returns the plan's steps and, unless one of them has no edit and so explains the rest, what the plan leaves."""
    if plan.is_complete or any(edit.start == edit.end and not edit.text for edit in plan.edits):
        return plan.steps
    remaining = (
        (rule, plan.get_original_offset(start), text) for rule, start, text in _report_unmatched_tokens(plan, pairs)
    )
    unrepaired = [RepairStep([EditCandidate(rule, start, start, b"", message=text)]) for rule, start, text in remaining]
    return sorted(plan.steps + unrepaired, key=lambda step: step.best.start)


def _report_unmatched_tokens(plan: RepairPlan, pairs: tuple[str, ...]) -> Iterator[tuple[str, int, str]]:
    """Yields (rule, offset, message) for each error in the repaired text, where the lexer detects it."""
    token_list = plan.repaired_tokens
    includes_indentation = not count_errors(token_list)
    for error in get_lex_errors(token_list, MAX_FAULT_COUNT):
        if includes_indentation or error.type.rule != "bad-indent":
            yield error.type.rule, error.start, error.message
    if plan.steps and sum(error.type.rule == "unterminated-string" for error in get_lex_errors(token_list)) > 1:
        return  # The search stopped among broken strings, which hide delimiters.
    for token in get_unmatched_tokens(token_list, MAX_FAULT_COUNT):
        rules, text = get_delimiter_rules(token), get_token_text(token_list, token)
        if token.type == TokenType.OPENER:
            yield rules.missing_closer, token.start, f"missing `{get_closer_text(token_list, token, pairs)}`"
        elif token.type == TokenType.CLOSER:
            yield rules.extra_closer, token.start, f"extra `{text}`"
        else:
            yield rules.missing_opener, token.start, f"`{text}` belongs to no open block"


def _create_diagnostic(tokenized: TokenizedSource, pipeline: RepairPipeline, step: RepairStep) -> Diagnostic:
    best = step.best
    alternatives = [] if pipeline.is_safe else pipeline.list_alternatives(step)
    offered = [candidate for candidate in (best, *alternatives) if pipeline.can_offer(candidate)]
    fixes = create_fixes(tokenized.source, offered, pipeline.is_safe)
    fix = fixes.pop(best, None)
    location, opener = _locate_candidate(best, tokenized.source)
    is_certain = all(best.score - other.score >= LIKELY_LOG_ODDS for other in fixes)
    return Diagnostic(
        best.rule,
        format_message(tokenized, best),
        location,
        opener,
        certain=is_certain,
        fix=fix,
        alternatives=tuple(fixes.values()),
    )


def _locate_candidate(candidate: EditCandidate, source: Source) -> tuple[Location, Location | None]:
    """Returns the locations of the diagnostic and of its opener."""
    offset = get_report_offset(candidate, source.text)
    return source.locate(offset), source.locate(candidate.partner) if NO_OFFSET < candidate.partner < offset else None


def _assign_fault_keys(diagnostics: list[Diagnostic], text_steps: list[RepairStep], tokenized: TokenizedSource) -> None:
    """Gives each diagnostic the keys of the nearest faults found from the text alone, so history changes no key."""
    source = tokenized.source

    def describe_fault(candidate: EditCandidate) -> tuple[str, Location]:
        location, opener = _locate_candidate(candidate, source)
        return candidate.rule, opener or location

    unmatched_blocks = list(filter(is_block, get_unmatched_tokens(tokenized.token_list, MAX_FAULT_COUNT)))
    offsets = [source.get_stored_offset(step.best.start) for step in text_steps]
    primary_keys = create_fault_keys([describe_fault(step.best) for step in text_steps])
    for index, step in enumerate(text_steps):
        alternatives = step.candidates[1:] + step.runners_up  # Another model may rank any of these first.
        faults = [describe_fault(other) for other in alternatives if step.best.score - other.score < MAX_MARGIN]
        if step.best.rule == DIRECTIVE_RULE:  # A baseline may have the fault at any directive that could be its cause.
            faults += map(describe_fault, step.candidates + step.runners_up)
            faults += ((DIRECTIVE_RULE, source.locate(token.start)) for token in unmatched_blocks)
        keys = (primary_keys[index], *(format_fault_key(rule, anchor.excerpt) for rule, anchor in faults))
        if len(diagnostics) == len(text_steps):
            diagnostic = diagnostics[index]
        else:
            diagnostic = min(diagnostics, key=lambda diagnostic: abs(diagnostic.location.offset - offsets[index]))
        if diagnostic.fault_keys:
            diagnostic.merged_fault_keys += (keys,)
        else:
            diagnostic.fault_keys = keys
    for diagnostic in diagnostics:
        if not diagnostic.fault_keys:  # the text alone explains several of these faults as one
            nearest = min(range(len(offsets)), key=lambda index: abs(diagnostic.location.offset - offsets[index]))
            diagnostic.fault_keys = (primary_keys[nearest],)


def _merge_repeated(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """Merges the diagnostics without a fix that have the same line and message, and counts them in `occurrences`."""
    merged: dict[object, Diagnostic] = {}
    for index, diagnostic in enumerate(diagnostics):
        first = merged.setdefault(index if diagnostic.fix else (diagnostic.line, diagnostic.message), diagnostic)
        if first is not diagnostic:
            first.occurrences += 1
            merge_fault_keys(first, diagnostic)
    return list(merged.values())
