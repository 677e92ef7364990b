"""Decides whether a repair is safe. Each of its edits needs a proof, from the previous version or from a parser."""

import re
from itertools import pairwise

from bracescan._native.lexer.scanner import TokenList
from bracescan._native.lexer.tokens import TokenType
from bracescan.patterns import compile_lazily
from bracescan.repairs.candidate import NO_OFFSET, EditCandidate, RepairStep
from bracescan.repairs.changes import WORD, Change
from bracescan.repairs.generators.previous_version import DelimiterRevert, is_duplicate
from bracescan.repairs.parsers import Parser
from bracescan.repairs.plan import RepairPlan
from bracescan.repairs.positions import get_indent, get_line_window
from bracescan.repairs.version_diff import BLOCK_CLOSER, VersionDiff, compute_depth_delta, is_delimiter_only_change
from bracescan.syntax.delimiters import is_block
from bracescan.syntax.tokens import get_token_type, is_delimiter

MIN_SAFE_MARGIN = 4.0  # over the next candidate that the parser accepts
_MIN_SAFE_LOG_ODDS = 1.5
_MIN_LINES_BETWEEN_EDITS = 3  # closer edits may be parts of one larger loss
_MAX_CONTEXT_SIZE = 2000
# A line that ends so has lost its continuation, if it has lost anything.
_OPEN_LINE_END = compile_lazily(rb"(?:[(\[{,=+*/%&|^.:?\\<>~-]|\b(?:and|or|not|in|is|if|else|new|await))\s*\Z")
_LEADING_OPENER = compile_lazily(rb"[ \t]*[(\[{] ")  # of a list whose further items start their lines with a comma
# An apostrophe, an escaped quote or a typographic quote: the line's quotes may not be delimiters.
_AMBIGUOUS_QUOTE = compile_lazily(
    rb"(?<=\w)(?<!\b[bfruLBFRU])(?<!\b[bfr][bfr])['\"]\w|\\['\"`]|\xe2\x80[\x98-\x9f]|[\x91-\x94]"
)
_MACRO_STATEMENT = compile_lazily(rb"^[ \t]*[A-Z_][A-Z\d_]{2,}\b(?:\([^\n]*\))?;?\s*?$", re.MULTILINE)
_HIDDEN_MARKER = compile_lazily(rb"<{7}|>{7}|bracescan:")
_OPENING_TAG_LINE = compile_lazily(rb"<[A-Za-z][^<>]*(?:\s[^<>]*>|>[ \t]*\r?\n)")


def is_plan_safe(plan: RepairPlan, diff: VersionDiff | None, parser: Parser | None, has_c_macros: bool) -> bool:
    """Safe repairs leave the file balanced, so the steps of a plan are safe together or not at all."""
    if not plan.steps or not plan.is_complete:
        return False
    # A lost quote can hide a conflict marker or a `bracescan:` comment, which the plan does not account for.
    if _HIDDEN_MARKER.search(plan.text) and _list_marker_types(plan.original) != _list_marker_types(
        plan.repaired_tokens
    ):
        return False
    reverts = [edit for edit in plan.edits if isinstance(edit, DelimiterRevert)]
    if diff and len(reverts) == len(plan.edits):
        is_proven = all(_is_proven_by_previous_version(edit, plan, diff) for edit in reverts)
        # Grammars accept a doubled `end` or `#endif` as a name or as an unknown directive.
        deletes_block_ends = all(edit.change.marked_new.strip() == BLOCK_CLOSER and not edit.text for edit in reverts)
        return is_proven and (parser is None or deletes_block_ends or parser.find_errors(plan.original.text) != [])
    text = plan.original.text
    return (
        parser is not None
        and all(
            text.count(b"\n", first.end, second.start) >= _MIN_LINES_BETWEEN_EDITS
            for first, second in pairwise(plan.edits)
        )
        and all(
            _is_unambiguous(step) and _excludes_lost_lines(step.best, plan, diff, has_c_macros) for step in plan.steps
        )
        and not any(_may_be_mistyped_closer(edit, plan) for edit in plan.edits)
        and parser.find_errors(plan.text) == []
        and bool(parser.find_errors(text))
        and not any(_may_end_at_space(edit, plan, parser) for edit in plan.edits)
    )


def _list_marker_types(token_list: TokenList) -> list[int | None]:
    return [get_token_type(token_list, marker.start()) for marker in _HIDDEN_MARKER.finditer(token_list.text)]


def _is_proven_by_previous_version(edit: DelimiterRevert, plan: RepairPlan, diff: VersionDiff) -> bool:
    """Returns whether nothing else was lost at the edit, and no other change could be its counterpart."""
    if _OPENING_TAG_LINE.search(edit.text) or edit.rule == "wrong-end-tag":  # half of an unwrapping or of a rename
        return False
    reverted = [other.change for other in plan.edits if isinstance(other, DelimiterRevert)]
    kinds = compute_depth_delta(edit.change.marked_old, edit.change.marked_new).keys()
    remaining = [change for change in diff.changes if change not in reverted]
    # The lexer may not see a remaining delimiter change, which would then stay in a file that passes.
    delimiter_changes = [change for change in remaining if is_delimiter_only_change(change)]
    if compute_depth_delta(*_concatenate_sides(delimiter_changes)):
        return False
    for hunk in diff.hunks:
        changes = [change for change in remaining if hunk.old_start <= change.old_start <= hunk.old_end]
        if kinds & compute_depth_delta(*_concatenate_sides(changes)).keys():
            return False
    nearby = [change for change in remaining if _count_lines_between(diff, change, edit) <= 2]
    touching = [
        change for change in nearby if diff.is_adjacent(change, edit.start) or diff.is_adjacent(change, edit.end)
    ]
    return not any(map(_loses_words, nearby)) and all(
        len(WORD.findall(change.old)) == len(WORD.findall(change.new)) <= 1 for change in touching
    )


def _is_unambiguous(step: RepairStep) -> bool:
    return step.margin >= MIN_SAFE_MARGIN and step.log_odds >= _MIN_SAFE_LOG_ODDS


def _may_be_mistyped_closer(edit: EditCandidate, plan: RepairPlan) -> bool:
    """Returns whether the text also balances without a closer beside the edit, as `${f(x)}}` does in a template."""
    start = plan.get_repaired_offset(edit)
    return any(
        plan.text[offset : offset + 1] in (b")", b"]", b"}")
        and TokenList(plan.text[:offset] + plan.text[offset + 1 :], plan.original.table, True).balanced
        for offset in (start - 1, start + len(edit.text))
    )


def _may_end_at_space(edit: EditCandidate, plan: RepairPlan, parser: Parser) -> bool:
    """Returns whether the string that the edit closes also parses without its last word, as a shell's argument does."""
    if edit.rule != "unterminated-string" or (span := _find_pair_span(edit, plan)) is None:
        return False
    text, end = plan.text, span[1] - len(edit.text)
    space = text.rfind(b" ", span[0] + 2, end - 1)
    return space >= 0 and not parser.find_errors(text[:space] + edit.text + text[space:end] + text[span[1] :])


def _precedes_multiline_closer(edit: EditCandidate, plan: RepairPlan) -> bool:
    """Returns whether the closers after the edit end a pair of several lines, whose own closer may be the lost one."""
    tokens, end = plan.repaired_tokens, plan.get_repaired_offset(edit) + len(edit.text)
    for index in range(tokens.find_token_index(end), len(tokens)):
        if (closer := tokens[index]).type != TokenType.CLOSER or closer.start != end:
            break
        if plan.text.find(b"\n", tokens[closer.partner].start, end) >= 0:
            return True
        end = closer.end
    return False


def _excludes_lost_lines(edit: EditCandidate, plan: RepairPlan, diff: VersionDiff | None, has_c_macros: bool) -> bool:
    """Returns whether the edit completes a pair from which no line can have been lost."""
    text, span = plan.original.text, _find_pair_span(edit, plan)
    if span is None or not text[edit.end :].strip(b" \t"):  # a text without a final line ending may be cut short
        return False
    hunks = diff.find_touched_hunks(edit) if diff else []
    if diff and (not hunks or any(map(_loses_words, hunks))):
        return False
    if b"\n" in plan.text[slice(*span)] or (edit.rule == "missing-closer" and _precedes_multiline_closer(edit, plan)):
        return diff is not None and _is_complete_addition(edit, diff, hunks, has_c_macros)
    start, end = span
    if (
        edit.text == b"]"
        and b"[[" in plan.text[max(start - 1, 0) : start + 2]
        and b"]]" in plan.text[end - 2 : end + 1]
    ):
        return False  # `[[name]` may have a doubled opener, and the two repairs differ in meaning
    if not edit.text and plan.text[start:end] == b"()":
        return False  # `Ok())` may be `Ok(())`
    line_start, line_end = get_line_window(text, edit.start)
    if edit.end >= line_end and _LEADING_OPENER.match(text, line_start) and not text[line_start:start].strip():
        return False
    if edit.rule == "unterminated-string":
        if edit.start < edit.end:  # either quote may be the mistyped one, or be content
            return False
        # The quote of an edited line may have been added on purpose, so where its string ends is a guess.
        if _AMBIGUOUS_QUOTE.search(text, line_start, line_end) or any(hunk.old.strip() for hunk in hunks):
            return False
        content = plan.text[span[0] + 1 : span[1] - 1]
        following = plan.text[span[1] : span[1] + 1]
        if any((content + following).count(quote) % 2 for quote in b"\"'`"):  # that quote may be the closer, mistyped
            return False
        return edit.end < line_end or not _OPEN_LINE_END.search(text, line_start, line_end)
    code = plan.original.sanitize()
    if edit.rule.startswith(("missing-opener", "extra-")):
        return _starts_statement(code, line_start, edit.start)
    # Blanking a final literal exposes the punctuation before it, so the line end is read from the text.
    last_code_offset = line_start + len(code[line_start:line_end].rstrip())
    ends_in_literal = get_token_type(plan.original, line_end - 1) == TokenType.STRING_SPAN
    line = text[line_start : line_end if ends_in_literal else last_code_offset]
    opens_other_pair = edit.end < last_code_offset and line.endswith((b"(", b"[", b"{"))
    if edit.rule == "missing-end-tag" and edit.start == edit.end:  # unless the line stopped at the start tag
        return edit.end < last_code_offset or text.find(b">", edit.partner, edit.start - 1) >= 0
    return edit.start < edit.end or opens_other_pair or not _OPEN_LINE_END.search(line)


def _find_pair_span(edit: EditCandidate, plan: RepairPlan) -> tuple[int, int] | None:
    """Returns the span, in the repaired text, of the pair or string that the edit completes with one delimiter.

    For the deletion of a doubled closer, that is the pair of the other copy.
    """
    tokens, delimiter = plan.repaired_tokens, edit.text.strip()
    start = plan.get_repaired_offset(edit) + edit.text.find(delimiter)
    if edit.deletes_doubled_closer(plan.original.text):
        delimiter = plan.original.text[edit.start : edit.end]
        start -= not plan.text.startswith(delimiter, start)
    index = tokens.find_token_index(start)
    if not delimiter or index == len(tokens) or (token := tokens[index]).end != start + len(delimiter):
        return None
    if token.type == TokenType.STRING_SPAN and token.start < start and edit.partner != NO_OFFSET:
        return token.start, token.end
    # A block's header shows no sign of a lost body, as `def run` does not.
    if not is_delimiter(token) or is_block(token) or token.start != start or token.partner < 0:
        return None
    partner = tokens[token.partner]
    return min(token.start, partner.start), max(token.end, partner.end)


def _starts_statement(code: bytes, line_start: int, offset: int) -> bool:
    """Returns whether the line is no continuation line, whose opener may have been on a lost line above it."""
    above = code[max(0, line_start - _MAX_CONTEXT_SIZE) : line_start].rstrip().rpartition(b"\n")[2]
    indent, above_indent = get_indent(code[line_start : offset + 1]), get_indent(above)
    return (
        bool(code[line_start:offset].strip())
        and len(indent) <= len(above_indent)
        and not compute_depth_delta(b"", above)
    )


def _is_complete_addition(edit: EditCandidate, diff: VersionDiff, hunks: list[Change], has_c_macros: bool) -> bool:
    """Returns whether an uncommitted edit only added the lines at the pair, and they are not a copy or cut short."""
    if not diff.version.is_uncommitted or any(hunk.trim().old.strip() for hunk in diff.hunks):
        return False
    if edit.start != edit.end or not edit.rule.startswith(("missing-closer", "missing-end")):
        return False
    return any(diff.is_adjacent(hunk, edit.start) for hunk in hunks) and not any(
        is_duplicate(diff, hunk)
        or not hunk.new.endswith(b"\n")
        or _OPEN_LINE_END.search(diff.current.text, hunk.start, max(hunk.start, edit.start))
        or (has_c_macros and _MACRO_STATEMENT.search(hunk.new))  # a macro from a header may close the block
        for hunk in hunks
    )


def _loses_words(change: Change) -> bool:
    return len(WORD.findall(change.old)) > len(WORD.findall(change.new))


def _concatenate_sides(changes: list[Change]) -> tuple[bytes, bytes]:
    return b" ".join(change.marked_old for change in changes), b" ".join(change.marked_new for change in changes)


def _count_lines_between(diff: VersionDiff, change: Change, edit: EditCandidate) -> int:
    start, end = min(change.end, edit.end), max(change.start, edit.start)
    return diff.current.text.count(b"\n", start, min(end, start + _MAX_CONTEXT_SIZE))
