"""Builds a repair plan from the broken text alone, one fault at a time."""

from itertools import chain, combinations, islice

from bracescan._native.lexer.scanner import TokenList
from bracescan.errors import LimitError
from bracescan.repairs.model_loader import RepairModel
from bracescan.repairs.plan import RepairPlan
from bracescan.repairs.ranking import StepRanker

MAX_SEARCH_BYTES = 8 << 20  # bounds the text size times the step count
_MAX_STEP_COUNT = 40
_MAX_REMAINING_ERRORS = 2000  # Stop the search if unmatched_count + error_count exceeds this after two steps.
_MAX_REVISED_STEP_COUNT = 5
_MAX_SUBSET_COUNT = 60
_MAX_TRIAL_BYTES = 8 << 20  # bounds the text size times the lexical candidates of all steps
_MIN_STEP_COUNT = 3  # that are searched regardless of _MAX_TRIAL_BYTES


class PlanSearch:
    def __init__(self, model: RepairModel, pairs: tuple[str, ...]) -> None:
        self._model = model
        self._pairs = pairs
        self._trial_bytes = 0

    def find_plan(self, token_list: TokenList) -> RepairPlan:
        """Returns a plan that balances the text, or the steps found within the limits."""
        plan, self._trial_bytes = RepairPlan(token_list), 0
        for _ in range(min(_MAX_STEP_COUNT, MAX_SEARCH_BYTES // max(len(plan.text), 1))):
            extended = self._extend(plan)
            if extended is None or extended.text == plan.text:
                return extended or plan
            plan = extended
            if plan.is_complete:
                return self._revise(_minimize_plan(plan))
            remaining = plan.repaired_tokens
            if len(plan.steps) > 1 and remaining.unmatched_count + remaining.error_count > _MAX_REMAINING_ERRORS:
                break
        return plan

    def _extend(self, plan: RepairPlan) -> RepairPlan | None:
        if self._trial_bytes > _MAX_TRIAL_BYTES and len(plan.steps) >= _MIN_STEP_COUNT:
            return None
        try:
            ranker = StepRanker(plan.repaired_tokens, self._model, self._pairs)
            step = ranker.find_next_step()
        except LimitError:  # a trial edit took the text past a lexer limit
            return None
        self._trial_bytes += ranker.lexical_trial_count * len(plan.text)
        return plan.add_step(step) if step else None

    def _revise(self, plan: RepairPlan) -> RepairPlan:
        """Ranks each step again with all the others applied, when only candidates that balance the text compete."""
        step_count = len(plan.steps)
        if not 1 < step_count <= _MAX_REVISED_STEP_COUNT or step_count * len(plan.text) > MAX_SEARCH_BYTES:
            return plan
        for step in list(plan.steps):
            others = plan.replace_step(step)
            if others.is_complete:  # after the revision of another step
                return self._revise(others)
            revised = self._extend(others)
            if revised and revised.is_complete:
                plan = revised
        return plan


def _minimize_plan(plan: RepairPlan) -> RepairPlan:
    """Drops each step, and each two steps, that the others do not need: one may only undo what another did."""
    subsets = chain.from_iterable(combinations(plan.steps, size) for size in (1, 2) if size < len(plan.steps))
    for subset in islice(subsets, min(_MAX_SUBSET_COUNT, MAX_SEARCH_BYTES // (len(plan.text) + 1))):
        smaller = RepairPlan(plan.original, [step for step in plan.steps if step not in subset])
        if smaller.is_complete:
            return _minimize_plan(smaller)
    return plan
