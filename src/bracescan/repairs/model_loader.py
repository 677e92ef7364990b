"""Loads the n-gram models and weights that bench/repair/train.py writes to model/."""

import os
from array import array
from bisect import bisect_left
from functools import cache
from typing import NamedTuple

from bracescan._native.lexer.scanner import TokenList
from bracescan._native.repair.features import Feature
from bracescan._native.repair.ngram_language import LanguageNgramModel
from bracescan.languages.registry import LANGUAGES, get_family_members
from bracescan.syntax.tokens import get_unmatched_tokens

MODEL_DIRECTORY = os.path.join(os.path.dirname(__file__), "model")
GENERAL_MODEL = "general"
CONTEXT_WEIGHTS_FILE = "context.weights"
CONTEXT_WEIGHT_STEP = 1 / 24
FEATURE_NAMES = [Feature(index).name.lower() for index in range(Feature.FEATURE_COUNT)]
_RATED_RULES = (
    *("missing-closer", "missing-end-tag", "missing-opener", "wrong-closer"),
    *("extra-closer", "extra-end-tag", "extra-opener"),
)


class Weights:
    """`brackets` and `relexed` are indexed by `Feature`; `confidence` is keyed by `get_evidence_names()`."""

    __slots__ = ("brackets", "confidence", "relexed")

    def __init__(self, text: str) -> None:
        """Parses weights.toml without tomllib, whose import takes longer than a repair."""
        sections: dict[str, dict[str, float]] = {}
        for section in text.split("[")[1:]:
            name, *words = section.split()
            sections[name.rstrip("]")] = dict(zip(words[::3], map(float, words[2::3]), strict=True))
        self.brackets = array("f", _select_weights(sections, "brackets", FEATURE_NAMES).values())
        self.relexed = list(_select_weights(sections, "relexed", FEATURE_NAMES).values())
        self.confidence = _select_weights(sections, "confidence", get_evidence_names())
        # A language without training faults has no weight.
        names = [f"{prefix}in_{name}" for prefix in ("", "relexed_") for name in _list_model_names()]
        self.confidence |= dict.fromkeys(names, 0.0) | sections.get("languages", {})


class ContextWeights:
    """`table` has ascending 32-bit entries: the top 24 bits of a feature's hash, then 128 plus its weight in steps."""

    def __init__(self, table: bytes) -> None:
        self._entries = memoryview(table + b"\xff\xff\xff\xff").cast("I")  # The sentinel bounds each search.

    def sum_weights(self, hashes: list[int]) -> float:
        entries, total = self._entries, 0
        for feature_hash in hashes:
            key = feature_hash & ~255
            if (code := entries[bisect_left(entries, key)] - key) < 255:
                total += code - 128
        return total * CONTEXT_WEIGHT_STEP


class RepairModel(NamedTuple):
    name: str  # of the language, or GENERAL_MODEL if it uses another language's n-grams
    ngrams: LanguageNgramModel
    weights: Weights


def get_evidence_names() -> list[str]:
    """Returns every key that `RepairStep.evidence` can have, except that of the language."""
    comparisons = [f"over_{rule}" for rule in (*_RATED_RULES, "wrong-end-tag", "none")]
    shared = [*FEATURE_NAMES[Feature.LANGUAGE_LOG_PROBABILITY :], "margin", "margin_over_3", "margin_over_6"]
    return [
        *shared,
        *("misaligned", "underindented", "asymmetric", "misaligned_total"),
        *(f"{rule}_{name}" for rule in _RATED_RULES for name in ("margin", "gain", "surprisal", *comparisons)),
        *(f"relexed_{name}" for name in (*shared, "alone", "gain")),
    ]


def get_fallback_model_names(language: str) -> list[str]:
    """Returns the n-gram models that can serve `language`, in order of preference."""
    return [language, *get_family_members(language), GENERAL_MODEL]


def get_error_language(token_list: TokenList, host_language: str) -> str:
    """Returns the language of the first unmatched token, which may be in a script or in front matter."""
    numbers = [token.language for token in get_unmatched_tokens(token_list, 1) if token.language]
    return list(LANGUAGES)[numbers[0] - 1] if numbers else host_language


@cache
def load_weights() -> Weights:
    return Weights(_read_model_file("weights.toml").decode())


@cache
def load_context_weights() -> ContextWeights:
    return ContextWeights(_read_model_file(CONTEXT_WEIGHTS_FILE))


@cache
def load_model(language: str) -> RepairModel:
    name = next(name for name in get_fallback_model_names(language) if name in _list_model_names())
    ngrams = LanguageNgramModel(_read_model_file(f"{name}.prior"))
    return RepairModel(name if name == language else GENERAL_MODEL, ngrams, load_weights())


def _select_weights(sections: dict[str, dict[str, float]], section: str, names: list[str]) -> dict[str, float]:
    """Returns the weights of `section` in the order of `names`. Raises ValueError unless the names are the same."""
    weights = sections.get(section, {})
    missing, unknown = sorted(set(names) - weights.keys()), sorted(weights.keys() - set(names))
    if missing or unknown:
        raise ValueError(f"[{section}] of the repair model has missing weights {missing} and unknown weights {unknown}")
    return {name: weights[name] for name in names}


@cache
def _list_model_names() -> list[str]:
    return [name.removesuffix(".prior") for name in os.listdir(MODEL_DIRECTORY) if name.endswith(".prior")]


def _read_model_file(name: str) -> bytes:
    with open(os.path.join(MODEL_DIRECTORY, name), "rb") as file:
        return file.read()
