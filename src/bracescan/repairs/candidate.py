"""The edits that generators propose, and the ranked alternatives for one fault."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import inf

from bracescan._native.lexer.scanner import TokenList
from bracescan._native.repair.validation import are_edits_equivalent

NO_OFFSET = -1
MAX_CANDIDATE_COUNT = 3  # offered for one fault
MAX_MARGIN = 12.0  # a candidate whose score is this far below the best is discarded
LIKELY_LOG_ODDS = 1.5  # below this, another candidate is about as likely
UNRATED_LOG_ODDS = -10.0


@dataclass(slots=True, eq=False)
class EditCandidate:
    """Replaces the bytes from `start` to `end` with `text`."""

    rule: str
    start: int
    end: int
    text: bytes
    partner: int = NO_OFFSET  # the offset of the other end of the pair or literal
    message: str | None = None  # overrides the message derived from the edit
    report_offset: int = NO_OFFSET  # overrides the diagnostic's location
    score: float = 0.0

    @property
    def size_delta(self) -> int:
        return len(self.text) - (self.end - self.start)

    def apply_to(self, text: bytes) -> bytes:
        return text[: self.start] + self.text + text[self.end :]

    def deletes_doubled_closer(self, text: bytes) -> bool:
        start, end = self.start, self.end
        is_deletion = self.rule == "extra-closer" and end - start == 1 and not self.text
        return is_deletion and text[start:end] in (text[start - 1 : start], text[end : end + 1])

    def tokenize_result(self, token_list: TokenList) -> TokenList:
        return TokenList(self.apply_to(token_list.text), token_list.table, True)

    def is_equivalent_to_any(self, others: Iterable[EditCandidate], text: bytes) -> bool:
        """Compares the edited texts. White space is ignored unless both edits end a string."""
        for other in others:
            if are_edits_equivalent(text, self, other):
                start, end = min(self.start, other.start), max(self.end, other.end)
                results = {text[start : edit.start] + edit.text + text[edit.end : end] for edit in (self, other)}
                if len(results) == 1 or not self.rule == other.rule == "unterminated-string":
                    return True
        return False


@dataclass(slots=True, eq=False)
class RepairStep:
    """The candidates for one fault, by descending score."""

    candidates: list[EditCandidate]
    log_odds: float = UNRATED_LOG_ODDS  # that the first candidate restores the author's text
    evidence: dict[str, float] = field(default_factory=dict)  # the inputs of `log_odds`
    runners_up: list[EditCandidate] = field(default_factory=list)  # lower scores, not yet validated

    @property
    def best(self) -> EditCandidate:
        return self.candidates[0]

    @property
    def margin(self) -> float:
        """The log of the odds ratio between the first two candidates."""
        return self.best.score - self.candidates[1].score if len(self.candidates) > 1 else inf
