"""Ranks the candidates for the first fault of an unbalanced text."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property
from itertools import islice
from operator import attrgetter

from bracescan._native.lexer.scanner import TokenList
from bracescan._native.repair.features import Feature
from bracescan._native.repair.search import EditSearch
from bracescan.repairs import scoring
from bracescan.repairs.candidate import (
    LIKELY_LOG_ODDS,
    MAX_CANDIDATE_COUNT,
    MAX_MARGIN,
    NO_OFFSET,
    EditCandidate,
    RepairStep,
)
from bracescan.repairs.generators.delimiters import create_candidate
from bracescan.repairs.generators.duplicate_lines import generate_duplicate_deletions
from bracescan.repairs.generators.fences import FENCE_RULE, locate_unterminated_fence
from bracescan.repairs.generators.indentation import generate_indent_edits
from bracescan.repairs.generators.lexical import generate_lexical_candidates
from bracescan.repairs.generators.tags import TagCorrection
from bracescan.repairs.model_loader import RepairModel
from bracescan.repairs.validation import LexerValidator
from bracescan.syntax.delimiters import get_closer_text
from bracescan.syntax.tokens import count_errors, count_unmatched, get_lex_errors, get_lexical_errors

BEAM_WIDTH = 20
_SINGLE_FAULT_LOG_ODDS = 4.0  # from here, one edit is not compared with repairs of two faults
_MAX_LEXICAL_TRIAL_BYTES = 32 << 20  # bounds the text size times the lexical candidates of one step
_MAX_LEXICAL_TRIAL_COUNT = 1200
_MAX_SCORED_COUNT = 80


class StepRanker:
    def __init__(self, token_list: TokenList, model: RepairModel, pairs: tuple[str, ...]) -> None:
        self._token_list, self._text = token_list, token_list.text
        self._model, self._pairs = model, pairs
        self._errors = get_lexical_errors(token_list)
        self.balances_text = LexerValidator(token_list).accepts
        self.lexical_trial_count = 0

    @cached_property
    def search(self) -> EditSearch:
        token_list, pairs = self._token_list, self._pairs

        @cache
        def encode_closer(opener_offset: int) -> bytes:
            return get_closer_text(token_list, token_list[token_list.find_token_index(opener_offset)], pairs).encode()

        return EditSearch(token_list, self._model.ngrams, self._model.weights.brackets, encode_closer)

    def find_next_step(self) -> RepairStep | None:
        if not count_errors(self._token_list):
            return self._rank_indent_edits()
        if self._errors and self._errors[0].type.rule == FENCE_RULE:
            return RepairStep([locate_unterminated_fence(self._token_list, self._errors[0])])
        balancing = self.rank_balancing_edits()
        step = self._rank_lexical_edits(balancing)
        if step is None and balancing is None:
            step = self._find_unterminated_literal() or self._rank_partial_edits(can_balance=False)
        elif step is None and balancing and self._may_mask_two_faults(balancing):
            step = self._rank_partial_edits(can_balance=True)
            if step and self.balances_text(step.best):
                margins = [step.best.score - other.score for other in step.candidates if not self.balances_text(other)]
                step = replace(balancing, log_odds=min([balancing.log_odds, *margins]))
        return self._add_duplicate_deletion(step or balancing)

    def rank_balancing_edits(self) -> RepairStep | None:
        """Ranks the delimiter edits that balance the whole text."""
        self.search.find_candidates(True, BEAM_WIDTH)
        step, best_index = self._collect_search_results(lambda candidate, _: self.balances_text(candidate))
        # A text with a lexical error can be balanced by a bracket by chance, so such a step is not rated.
        if step and self.search.is_exhaustive and not self._errors:
            return scoring.rate_delimiter_step(step, self.search, best_index, BEAM_WIDTH, self._model, self._text)
        return step

    def _rank_partial_edits(self, can_balance: bool) -> RepairStep | None:
        """Ranks the delimiter edits that repair the first fault. `can_balance`: some edit is known to leave none."""
        error_count = count_errors(self._token_list)

        def is_valid(candidate: EditCandidate, index: int) -> bool:
            if self.search.get_features(index)[Feature.REMAINING_ERRORS]:
                return len(get_lexical_errors(candidate.tokenize_result(self._token_list))) <= len(self._errors)
            if can_balance:
                return self.balances_text(candidate)
            return count_errors(candidate.tokenize_result(self._token_list)) < error_count

        self.search.find_candidates(False, BEAM_WIDTH)
        return self._collect_search_results(is_valid)[0]

    def _collect_search_results(self, is_valid: Callable[[EditCandidate, int], bool]) -> tuple[RepairStep | None, int]:
        """Returns the best distinct valid results of the last run, and the search index of the first."""
        step, best_index = RepairStep([]), 0
        for score, indexes in self.search.group_candidates():
            is_full = len(step.candidates) == MAX_CANDIDATE_COUNT
            is_runner_up = is_full or (step.candidates and score < step.best.score - MAX_MARGIN)
            for index in indexes[:2]:
                candidate = create_candidate(self.search, index, self._token_list)
                candidate.score = score
                if is_runner_up:
                    step.runners_up.append(candidate)
                    break
                if candidate.is_equivalent_to_any(step.candidates, self._text):
                    break
                if is_valid(candidate, index):
                    best_index = best_index if step.candidates else index
                    step.candidates.append(candidate)
                    break
        return step if step.candidates else None, best_index

    def select_lexical_candidates(self, balancing: RepairStep | None) -> tuple[list[EditCandidate], bool]:
        """Returns the valid lexical candidates with those of `balancing`, and whether every candidate was tried.

        The list is empty if the lexical candidates add nothing.
        """
        max_count = min(_MAX_LEXICAL_TRIAL_COUNT, _MAX_LEXICAL_TRIAL_BYTES // (len(self._text) + 1))
        generator = generate_lexical_candidates(self._token_list, self.search.first_mismatch_offset)
        generated = list(islice(generator, max_count + 1))
        distinct = list({(edit.start, edit.end, edit.text): edit for edit in generated[:max_count][::-1]}.values())[
            ::-1
        ]
        self.lexical_trial_count += len(distinct)
        valid = list(filter(self.balances_text, distinct))
        is_exhaustive = len(generated) <= max_count and len(valid) <= _MAX_SCORED_COUNT
        if not valid and balancing is None:
            valid, is_exhaustive = self._select_fewest_errors(distinct[: max_count // 6], count_errors), False
        others = balancing.candidates if balancing else []
        added = [edit for edit in valid[:_MAX_SCORED_COUNT] if not edit.is_equivalent_to_any(others, self._text)]
        return added and added + others, is_exhaustive

    def _select_fewest_errors(
        self, candidates: list[EditCandidate], count: Callable[[TokenList], int]
    ) -> list[EditCandidate]:
        """Returns the candidates that leave the fewest errors, if that is fewer than the text has."""
        counts = [count(candidate.tokenize_result(self._token_list)) for candidate in candidates]
        min_count = min([count(self._token_list) - 1, *counts])
        return [candidate for candidate, remaining in zip(candidates, counts, strict=True) if remaining == min_count]

    def _rank_lexical_edits(self, balancing: RepairStep | None) -> RepairStep | None:
        candidates, is_exhaustive = self.select_lexical_candidates(balancing)
        if not candidates:
            return None
        unedited_score = scoring.score_lexical_candidates(self._token_list, candidates, self._model)
        step = RepairStep([])
        for candidate in sorted(candidates, key=attrgetter("score"), reverse=True):
            if len(step.candidates) == MAX_CANDIDATE_COUNT:
                step.runners_up.append(candidate)
            elif not candidate.is_equivalent_to_any(step.candidates, self._text):
                step.candidates.append(candidate)
        best = step.best
        if best.rule.startswith("unterminated") and len(best.text) > 1:
            # A long terminator fits any line. Without a clear margin, the diagnostic is at the literal's start.
            best.report_offset = best.partner if step.margin < LIKELY_LOG_ODDS else NO_OFFSET
            return step
        if isinstance(best, TagCorrection):
            return step
        # Of the delimiter candidates, only a rated first one counts as evidence.
        is_unrated = balancing and best in balancing.candidates and not (balancing.evidence and best is balancing.best)
        return (
            scoring.rate_lexical_step(step, unedited_score, self._model) if is_exhaustive and not is_unrated else step
        )

    def _rank_indent_edits(self) -> RepairStep | None:
        candidates = list(generate_indent_edits(self._text, get_lex_errors(self._token_list, 1)[0]))
        valid = self._select_fewest_errors(candidates, attrgetter("error_count"))
        valid.sort(key=attrgetter("score"), reverse=True)
        return RepairStep(valid[:MAX_CANDIDATE_COUNT], runners_up=valid[MAX_CANDIDATE_COUNT:]) if valid else None

    def _find_unterminated_literal(self) -> RepairStep | None:
        """Finds a literal or comment that runs to the end of the text. It has no repair, and explains open pairs."""
        _, closer_count = count_unmatched(self._token_list)
        for error in self._errors:
            if error.end == len(self._text) and error.type.rule.startswith("unterminated") and not closer_count:
                return RepairStep(
                    [EditCandidate(error.type.rule, error.start, error.start, b"", message=error.message)]
                )
        return None

    def _may_mask_two_faults(self, step: RepairStep) -> bool:
        if any(step.evidence.get(name) for name in ("misaligned", "asymmetric", "additional_closers")):
            return True
        if self._token_list.unmatched_count == 1:
            return step.log_odds < 0
        return bool(step.evidence.get("underindented")) or step.log_odds < _SINGLE_FAULT_LOG_ODDS

    def _add_duplicate_deletion(self, step: RepairStep | None) -> RepairStep | None:
        """A hunk that was applied twice can also be balanced with one bracket, which would hide it."""
        for deletion in generate_duplicate_deletions(self._token_list):
            if (step and deletion.is_equivalent_to_any([step.best], self._text)) or not self.balances_text(deletion):
                continue
            if step is None:
                return RepairStep([deletion])
            # Lines that also occur elsewhere may be repeated on purpose.
            is_unique = self._text.count(self._text[deletion.start : deletion.end]) == 2
            is_likelier = is_unique or not self.balances_text(step.best) or step.log_odds < LIKELY_LOG_ODDS
            deletion.score = step.best.score
            candidates = [deletion, *step.candidates] if is_likelier else [step.best, deletion, *step.candidates[1:]]
            runners_up = candidates[MAX_CANDIDATE_COUNT:] + step.runners_up
            return RepairStep(candidates[:MAX_CANDIDATE_COUNT], runners_up=runners_up)
        return step
