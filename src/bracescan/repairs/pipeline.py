"""The repair pipeline: generates candidates, validates and ranks them, and decides safety once."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import combinations, islice, pairwise

from bracescan._native.lexer.scanner import TokenList
from bracescan.languages.registry import get_language_spec
from bracescan.model import PreviousVersion
from bracescan.patterns import compile_lazily
from bracescan.repairs.applicability import MIN_SAFE_MARGIN, is_plan_safe
from bracescan.repairs.candidate import LIKELY_LOG_ODDS, MAX_CANDIDATE_COUNT, EditCandidate, RepairStep
from bracescan.repairs.edit_context import rerank_candidates
from bracescan.repairs.generators.previous_version import generate_reverts
from bracescan.repairs.model_loader import get_error_language, load_model
from bracescan.repairs.parsers import Parser, create_parser
from bracescan.repairs.plan import RepairPlan
from bracescan.repairs.search import PlanSearch
from bracescan.repairs.validation import PlanValidator, Validator
from bracescan.repairs.version_diff import VersionDiff, compare_with_previous
from bracescan.syntax.tokens import TokenizedSource, is_delimiter

_MAX_REVERT_TRIAL_BYTES = 64 << 20
_MAX_REVERT_TRIAL_COUNT = 200
_MAX_COMBINED_REVERT_COUNT = 3
_MAX_VALIDATED_STEP_COUNT = 5
_MAX_VALIDATED_CANDIDATE_COUNT = 24  # for one step
_OPENER_RUN = compile_lazily(rb"[(\[{]{4,}")  # the merged steps for a run of stray closers; nobody loses these
_REPEATED_EMPTY_PAIR = compile_lazily(rb"\{\}\{\}|\(\)\(\)")
_DOUBLE_BYTE_CHARACTER = compile_lazily(rb"[\x81-\xfe][\x40-\xfe]")


class RepairPipeline:
    """The repair of one unbalanced text. `versions` are its previous versions, latest first, and are read lazily."""

    def __init__(self, tokenized: TokenizedSource, pairs: tuple[str, ...], versions: Iterable[PreviousVersion]) -> None:
        self._tokenized, self._token_list = tokenized, tokenized.token_list
        self._pairs, self._versions = pairs, versions
        self._spec = get_language_spec(tokenized.language)
        self._error_language = get_error_language(self._token_list, tokenized.language)

    @cached_property
    def text_plan(self) -> RepairPlan:
        """The plan from the text alone, without history or parsers. Fingerprints are derived from it."""
        return PlanSearch(load_model(self._error_language), self._pairs).find_plan(self._token_list)

    @cached_property
    def plan(self) -> RepairPlan:
        """The likeliest plan."""
        if self._revert_plan:
            return self._revert_plan
        plan = self._validated_text_plan
        return self._prefer_changed_lines(plan, self._diff) if self._diff else plan

    @property
    def reverts_changes(self) -> bool:
        return self._revert_plan is not None

    @cached_property
    def is_safe(self) -> bool:
        return all(map(self.can_offer, self.plan.edits)) and is_plan_safe(
            self.plan, self._diff, self._parser, self._spec.has_c_macros
        )

    @cached_property
    def may_be_valid(self) -> bool:
        """Whether the text may be Shift JIS, GBK or Big5 with a trail byte that the lexer took for a delimiter."""
        text = self._token_list.text
        if text.decode(errors="ignore").encode() == text:
            return False
        masked = TokenList(_DOUBLE_BYTE_CHARACTER.sub(b"xx", text), self._token_list.table, True)
        return _count_all_errors(masked) < _count_all_errors(self._token_list)

    def list_alternatives(self, step: RepairStep) -> list[EditCandidate]:
        """Returns the other candidates of a step of `plan`. A revert has those of the text alone."""
        if self.reverts_changes:
            if len(self.plan.steps) != 1 or len(self.text_plan.steps) != 1 or not self.text_plan.is_complete:
                return []
            [text_step] = self._validated_text_plan.steps
            text = self._token_list.text
            others = [other for other in text_step.candidates[:1] if not other.is_equivalent_to_any([step.best], text)]
            return [replace(other, score=step.best.score - LIKELY_LOG_ODDS) for other in others]
        others = [other for other in step.candidates[1:] if step.best.score - other.score < MIN_SAFE_MARGIN]
        return [other for other in others if not _is_implausible_alternative(other, self._token_list.text)]

    def can_offer(self, candidate: EditCandidate) -> bool:
        """Returns whether the candidate is an edit that can be made to the file itself."""
        if self.may_be_valid or not (candidate.text or candidate.start < candidate.end):
            return False
        # The search saw blanks for suppressed regions and brackets for macros: an edit there would hit other text.
        span = slice(max(candidate.start - 1, 0), candidate.end + 1)
        is_unmasked = self._token_list.text[span] == self._tokenized.source.text[span]
        return is_unmasked and not (self._revert_plan is None and _OPENER_RUN.fullmatch(candidate.text))

    @cached_property
    def _diff(self) -> VersionDiff | None:
        return compare_with_previous(self._tokenized, self._pairs, self._versions)

    @cached_property
    def _parser(self) -> Parser | None:
        # A parser would read the blanks and macro expansions that the lexer was given, not the file.
        is_masked = self._token_list.text != self._tokenized.source.text
        return create_parser(self._spec.parser) if self._spec.parser and not is_masked else None

    def get_only_revert_plan(self) -> RepairPlan | None:
        """Returns the fewest reverts that balance the text, if no others do. No parser has validated them."""
        return _set_partners(self._revert_plans[0]) if len(self._revert_plans) == 1 else None

    @cached_property
    def _revert_plans(self) -> list[RepairPlan]:
        """The plans that balance the text with the fewest reverts."""
        if self._diff is None:
            return []
        reverts = sorted(generate_reverts(self._diff), key=lambda revert: (revert.start, revert.end))
        sizes = dict.fromkeys([*range(1, _MAX_COMBINED_REVERT_COUNT + 1), len(reverts) or 1])
        subsets = (subset for size in sizes for subset in combinations(reverts, size))
        max_count = min(_MAX_REVERT_TRIAL_COUNT, _MAX_REVERT_TRIAL_BYTES // (len(self._token_list.text) + 1))
        plans: list[RepairPlan] = []
        for subset in islice(subsets, max_count):
            if plans and len(subset) > len(plans[0].steps):
                break
            if all(first.end <= second.start != first.start for first, second in pairwise(subset)):
                plan = RepairPlan(self._token_list, [RepairStep([revert]) for revert in subset])
                plans += [plan] * plan.is_complete
        return plans

    @cached_property
    def _revert_plan(self) -> RepairPlan | None:
        """The smallest of `_revert_plans`, unless only the repair from the text alone parses."""
        plans = self._revert_plans
        if len(plans) > 1 and self._parser:
            plans = [plan for plan in plans if self._parser.find_errors(plan.text) == []] or plans
        if not (plans and self._diff):
            return None
        plan = min(plans, key=lambda plan: sum(edit.end - edit.start + len(edit.text) for edit in plan.edits))
        if (
            self._parser
            and self._parser.find_errors(plan.text)
            and self._parser.find_errors(self._diff.previous.text) == []
        ):
            alternative = self._validated_text_plan
            if alternative.is_complete and self._parser.find_errors(alternative.text) == []:
                return None
        return _set_partners(plan)

    @cached_property
    def _validated_text_plan(self) -> RepairPlan:
        """`text_plan` ranked again by context, and with only the candidates that the parser accepts, if any."""
        plan = self.text_plan
        if len(plan.steps) > _MAX_VALIDATED_STEP_COUNT or not plan.is_complete:
            return plan
        for step in list(plan.steps):
            candidates = rerank_candidates(step, self._token_list.text, self._error_language)
            accepted = _select_accepted(candidates, PlanValidator(plan, step, self._parser), self._token_list.text)
            accepted = accepted or _select_accepted(candidates, PlanValidator(plan, step, None), self._token_list.text)
            if accepted:
                keeps_best = accepted[0].is_equivalent_to_any([step.best], self._token_list.text)
                plan = plan.replace_step(
                    step, replace(step, candidates=accepted) if keeps_best else RepairStep(accepted)
                )
        return plan

    def _prefer_changed_lines(self, plan: RepairPlan, diff: VersionDiff) -> RepairPlan:
        """The previous version balanced, so a candidate at a changed line goes before the others."""
        for step in list(plan.steps) if plan.is_complete else ():
            if not diff.find_touched_hunks(step.best):
                validator = PlanValidator(plan, step, self._parser)
                others = step.candidates[1:] + step.runners_up
                touching = [other for other in others if diff.find_touched_hunks(other)][:MAX_CANDIDATE_COUNT]
                if best := next(filter(validator.accepts, touching), None):
                    plan = plan.replace_step(
                        step, RepairStep([best, *(other for other in step.candidates if other is not best)])
                    )
        return plan


def _select_accepted(candidates: list[EditCandidate], validator: Validator, text: bytes) -> list[EditCandidate]:
    """Returns the first distinct candidates that `validator` does not reject, up to a safe margin below the best."""
    accepted: list[EditCandidate] = []
    for candidate in candidates[:_MAX_VALIDATED_CANDIDATE_COUNT]:
        if len(accepted) == MAX_CANDIDATE_COUNT or (
            accepted and accepted[0].score - candidate.score >= MIN_SAFE_MARGIN
        ):
            break
        if not candidate.is_equivalent_to_any(accepted, text) and validator.accepts(candidate) is not False:
            accepted.append(candidate)
    return accepted


def _is_implausible_alternative(candidate: EditCandidate, text: bytes) -> bool:
    """Recognizes a closer inside a word, as in `re]opened`, and an empty pair after another, as in `{}{}`."""
    start, end = candidate.start, candidate.end
    before, after = text[max(0, start - 3) : start], text[end : end + 3]
    if candidate.rule == "missing-closer" and before[-1:].isalpha() and after[:1].islower():
        return True
    return bool(_REPEATED_EMPTY_PAIR.search(before + candidate.text + after)) and bool(candidate.text)


def _count_all_errors(token_list: TokenList) -> int:
    return token_list.unmatched_count + token_list.error_count


def _set_partners(plan: RepairPlan) -> RepairPlan:
    for edit in plan.edits:
        _set_partner(edit, plan)
    return plan


def _set_partner(edit: EditCandidate, plan: RepairPlan) -> None:
    """Sets `partner` from the first delimiter, or the literal, of the text that the edit restores."""
    tokens = plan.repaired_tokens
    offset = plan.get_repaired_offset(edit) + len(edit.text) - len(edit.text.lstrip(b" \t\r\n;,"))
    index = tokens.find_token_index(offset)
    if not edit.text.strip() or index == len(tokens):
        return
    token = tokens[index]
    if is_delimiter(token) and token.start <= offset and token.partner >= 0:
        edit.partner = plan.get_original_offset(tokens[token.partner].start)
    elif token.start < offset:
        edit.partner = plan.get_original_offset(token.start)
