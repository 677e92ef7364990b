"""Rebuilds the repair model: python bench/repair/train.py DIRECTORY

DIRECTORY caches the packages of packages.toml. The weights are fitted on faults injected into one half of them, under
priors from the other half, starting from the current weights. The saved priors are built from both halves.
"""

import argparse
import random
import re
from array import array
from pathlib import Path

import faults
from fitting import fit_confidence, fit_ranking, fit_score_adjustments
from packages import download_packages
from priors import build_prior, sample_token_lists
from texts import load_texts_by_language

from bracescan._native.lexer.scanner import TokenList
from bracescan._native.repair.features import Feature
from bracescan._native.repair.ngram_language import LanguageNgramModel
from bracescan.languages.compile import get_table
from bracescan.languages.registry import DEFAULT_PAIRS
from bracescan.repairs import model_loader
from bracescan.repairs.edit_context import hash_context, select_close_candidates
from bracescan.repairs.generators.delimiters import create_candidate
from bracescan.repairs.ranking import StepRanker
from bracescan.repairs.scoring import compute_region_features

_MIN_PRIOR_BYTES, _MIN_PRIOR_TOKEN_COUNT = 60_000, 2000  # for a language to have its own prior
_BEAM_WIDTH = 48
_RANKING_STRIDE = 3  # The few dense ranking weights need only every third fault.
_MAX_CONTEXT_WEIGHT_COUNT = 65_536
# Languages with shared syntax that the key's own packages rarely use.
_RELATED_LANGUAGES = {
    "javascript": ["tsx"],
    "typescript": ["javascript"],
    "tsx": ["typescript"],
    "yaml": ["json"],
    "c": ["cpp"],
    "elm": ["haskell"],
    "elisp": ["common-lisp"],
}
_CONFIDENCE_ONLY_KINDS = {"badly indented", "minified", "lost opening line", "lost start tag"}
_MULTI_EDIT_KINDS = {"cut short", "hunk applied twice", "lost hunk"}


def build_priors(packages_by_language):
    """Returns the n-gram table of each language that has enough text, and the general table."""
    samples = {
        language: list(sample_token_lists(packages, language, random.Random(language)))
        for language, packages in packages_by_language.items()
    }
    tables = {}
    for language, token_lists in samples.items():
        size = sum(len(token_list.text) for token_list in token_lists)
        if size >= _MIN_PRIOR_BYTES and sum(map(len, token_lists)) > _MIN_PRIOR_TOKEN_COUNT:
            related = [item for other in _RELATED_LANGUAGES.get(language, ()) for item in samples.get(other, [])[:50]]
            tables[language] = build_prior(token_lists + related)
    general = [token_list for token_lists in samples.values() for token_list in token_lists[:16]]
    return tables | {model_loader.GENERAL_MODEL: build_prior(general)}


def split_packages(packages):
    """Splits by package if there are enough, because scanned code is never from a package of the prior."""
    ranked = sorted(packages, key=len, reverse=True)
    if len(ranked) > 1 and len(ranked[1]) >= 15:
        return ranked[0::2], ranked[1::2]
    return [texts[0::2] for texts in ranked], [texts[1::2] for texts in ranked]


def generate_samples(packages_by_language, max_count):
    """Yields (fault kind, language, original, broken, edits), up to `max_count` for each language."""
    sampling_weights = [weight for weight, _, _ in faults.FAULT_KINDS.values()]
    for language, packages in packages_by_language.items():
        rng = random.Random(language)
        token_lists = list(sample_token_lists(packages, language, rng))
        remaining_count = min(max_count, 20 * len(token_lists))
        for kind in rng.choices(list(faults.FAULT_KINDS), sampling_weights, k=3 * remaining_count):
            text = rng.choice(token_lists).text
            if remaining_count and (fault := faults.inject_fault(kind, text, get_table(language), rng)):
                remaining_count -= 1
                yield kind, language, *fault


def remove_blank_lines(text):
    """Also removes trailing whitespace."""
    return re.sub(rb"\s*\n", b"\n", text).rstrip()


class CandidateLabeler:
    """Decides whether a candidate reverts one of the injected edits."""

    def __init__(self, original, broken, edits):
        self._broken = broken
        expected = [
            faults.apply_byte_edits(original, [other for other in edits if other is not edit]) for edit in edits
        ]
        self._expected_without_whitespace = set(map(faults.remove_whitespace, expected))
        self._expected_lines = set(map(remove_blank_lines, expected))

    def is_correct(self, candidate):
        return faults.remove_whitespace(candidate.apply_to(self._broken)) in self._expected_without_whitespace

    def label_candidates(self, candidates):
        """If some correct candidates also restore the original spacing, only those are labelled True."""
        is_correct = list(map(self.is_correct, candidates))
        is_exact = [
            label and remove_blank_lines(candidate.apply_to(self._broken)) in self._expected_lines
            for candidate, label in zip(candidates, is_correct, strict=True)
        ]
        return is_exact if any(is_exact) else is_correct


def list_delimiter_candidates(token_list, model):
    """Returns the candidates of the native search, and their feature vectors."""
    ranker = StepRanker(token_list, model, DEFAULT_PAIRS)
    ranker.search.find_candidates(False, _BEAM_WIDTH)
    candidates, rows = [], []
    for index in range(ranker.search.candidate_count):
        candidate, row = create_candidate(ranker.search, index, token_list), ranker.search.get_features(index)
        if row[Feature.REMAINING_ERRORS] or ranker.balances_text(candidate):
            candidates.append(candidate)
            rows.append(row)
    return candidates, rows


def list_lexical_candidates(token_list, model):
    ranker = StepRanker(token_list, model, DEFAULT_PAIRS)
    candidates, _ = ranker.select_lexical_candidates(ranker.rank_balancing_edits())
    return candidates, candidates and compute_region_features(token_list, candidates, model)


def generate_cases(samples, priors, weights):
    for _, host_language, original, broken, edits in samples:
        token_list = TokenList(broken, get_table(host_language))
        if token_list.balanced:  # The fault is in embedded code.
            continue
        language = model_loader.get_error_language(token_list, host_language)
        name = next(name for name in model_loader.get_fallback_model_names(language) if name in priors)
        model = model_loader.RepairModel(
            name if name == language else model_loader.GENERAL_MODEL, priors[name], weights
        )
        yield token_list, language, model, CandidateLabeler(original, broken, edits)


def fit_ranking_weights(list_candidates, cases):
    groups = []
    for token_list, _, model, labeler in cases:
        candidates, rows = list_candidates(token_list, model)
        labels = labeler.label_candidates(candidates)
        if any(labels) and not all(labels):
            groups.append((rows, labels))
    return dict(zip(model_loader.FEATURE_NAMES, fit_ranking(groups), strict=True))


def fit_step_weights(cases):
    """Returns the confidence weights and the context weights, which both apply to the ranked candidates of a step."""
    examples, groups = [], []
    for token_list, language, model, labeler in cases:
        if not (step := StepRanker(token_list, model, DEFAULT_PAIRS).find_next_step()):
            continue
        if step.evidence:
            examples.append((step.evidence, labeler.is_correct(step.best)))
        candidates = select_close_candidates(step)
        labels = list(map(labeler.is_correct, candidates))
        if any(labels) and not all(labels):
            groups.append(
                [
                    (
                        edit.score,
                        array("I", (key & ~255 for key in hash_context(edit, token_list.text, language))),
                        label,
                    )
                    for edit, label in zip(candidates, labels, strict=True)
                ]
            )
    return fit_confidence(examples), fit_score_adjustments(groups)


def format_context_weights(weights):
    """Returns the table of a `ContextWeights` with the largest of `weights`."""
    keys = sorted(weights, key=lambda key: -abs(weights[key]))[:_MAX_CONTEXT_WEIGHT_COUNT]
    steps = {key: max(-126, min(round(weights[key] / model_loader.CONTEXT_WEIGHT_STEP), 126)) for key in keys}
    return array("I", sorted(key + 128 + step for key, step in steps.items() if step)).tobytes()


def format_weights(sections):
    return "\n".join(
        "".join([f"[{section}]\n", *(f"{name} = {value:.3f}\n" for name, value in weights.items())])
        for section, weights in sections.items()
    )


def fit_weights(samples, priors):
    """Returns the text of weights.toml, and the table of the context weights."""
    samples = [sample for sample in samples if sample[0] not in _MULTI_EDIT_KINDS]
    ranked_samples = [sample for sample in samples if sample[0] not in _CONFIDENCE_ONLY_KINDS][::_RANKING_STRIDE]
    weights = model_loader.load_weights()
    sections = {
        "brackets": fit_ranking_weights(list_delimiter_candidates, generate_cases(ranked_samples, priors, weights)),
        "relexed": fit_ranking_weights(list_lexical_candidates, generate_cases(ranked_samples, priors, weights)),
        "confidence": dict.fromkeys(model_loader.get_evidence_names(), 0),
    }
    weights = model_loader.Weights(format_weights(sections))
    weights.confidence["margin"] = 100  # so that no rated step is replaced for its low log odds
    confidence_weights, context_weights = fit_step_weights(generate_cases(samples, priors, weights))
    for name, weight in confidence_weights.items():
        sections.setdefault("confidence" if name in sections["confidence"] else "languages", {})[name] = weight
    return format_weights(sections), format_context_weights(context_weights)


def train_model(source_directory, output_directory, fault_count):
    """Writes the model for the packages in `source_directory`. With a `fault_count` of 0, writes only the priors."""
    texts = {name: list(packages.values()) for name, packages in load_texts_by_language(source_directory).items()}
    if fault_count:
        halves = {language: split_packages(packages) for language, packages in texts.items()}
        tables = build_priors({language: first for language, (first, _) in halves.items()})
        samples = generate_samples({language: second for language, (_, second) in halves.items()}, fault_count)
        priors = {name: LanguageNgramModel(table) for name, table in tables.items()}
        weights_text, context_table = fit_weights(samples, priors)
        (output_directory / "weights.toml").write_text(weights_text)
        (output_directory / model_loader.CONTEXT_WEIGHTS_FILE).write_bytes(context_table)
    tables = build_priors(texts)
    for stale_path in output_directory.glob("*.prior"):
        stale_path.unlink()
    for name, table in tables.items():
        (output_directory / f"{name}.prior").write_bytes(table)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path)
    parser.add_argument("--faults", type=int, default=2000, help="to inject in each language; 0 keeps the weights")
    parser.add_argument("--output", type=Path, default=Path(model_loader.MODEL_DIRECTORY))
    parser.add_argument("--base-url", default="https://github.com", help="download from URL/OWNER/NAME.git")
    arguments = parser.parse_args()
    download_packages(arguments.directory, arguments.base_url)
    train_model(arguments.directory, arguments.output, arguments.faults)


if __name__ == "__main__":
    main()
