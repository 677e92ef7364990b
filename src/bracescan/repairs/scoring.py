"""Applies the repair model: scores lexical candidates, and estimates the log odds that a step's best edit is right."""

from dataclasses import replace
from math import log1p, sumprod
from operator import attrgetter

from bracescan._native.lexer.scanner import TokenList
from bracescan._native.repair.features import Feature
from bracescan._native.repair.region_features import RegionFeatureExtractor
from bracescan._native.repair.search import EditSearch
from bracescan.patterns import compile_lazily
from bracescan.repairs.candidate import MAX_MARGIN, NO_OFFSET, EditCandidate, RepairStep
from bracescan.repairs.model_loader import FEATURE_NAMES, RepairModel
from bracescan.repairs.positions import get_line_window

_DELETION_PENALTY = 1.0  # deleting a bracket whose partner was lost is the worst error, as it leaves no trace
_MAX_PARTNER_DISTANCE = 4000
_MAX_SCORED_REGION_BYTES = 1 << 20  # bounds the region size times the candidates that are compared directly
_FORMAT_STRING = compile_lazily(rb"(?<=f)[\"'][^\"'\n]{0,200}\{")


def score_lexical_candidates(token_list: TokenList, candidates: list[EditCandidate], model: RepairModel) -> float:
    """Sets the `score` of each candidate, and returns the score of the unedited text."""
    no_edit = EditCandidate("missing-closer", candidates[0].start, candidates[0].start, b"")
    clusters = _cluster_candidates(candidates)
    if len(clusters) == 1:
        _score_edits(token_list, [*candidates, no_edit], model)
        return no_edit.score
    # Only the best of each cluster is scored over the whole region. The others keep their margin to it.
    for cluster in clusters:
        # Each candidate is tokenized, and the distant text after it does not change its margin.
        end = token_list.text.find(b"\n", max(edit.end for edit in cluster) + 2 * _MAX_PARTNER_DISTANCE) + 1
        prefix_tokens = TokenList(token_list.text[:end], token_list.table, True) if end else token_list
        _score_edits(prefix_tokens, cluster, model)
    leaders = [replace(max(cluster, key=attrgetter("score"))) for cluster in clusters]
    _score_edits(token_list, [*leaders, no_edit], model)
    for cluster, leader in zip(clusters, leaders, strict=True):
        score_delta = leader.score - max(edit.score for edit in cluster)
        for edit in cluster:
            edit.score += score_delta
    return no_edit.score


def _cluster_candidates(candidates: list[EditCandidate]) -> list[list[EditCandidate]]:
    """Splits `candidates` at gaps so large that scoring each of them across one exceeds the limit."""
    first, *others = sorted(candidates, key=attrgetter("start"))
    clusters = [[first]]
    for edit in others:
        if (edit.start - clusters[-1][-1].start) * len(candidates) > _MAX_SCORED_REGION_BYTES:
            clusters.append([])
        clusters[-1].append(edit)
    return clusters


def _score_edits(token_list: TokenList, edits: list[EditCandidate], model: RepairModel) -> None:
    for edit, features in zip(edits, compute_region_features(token_list, edits, model), strict=True):
        edit.score = sumprod(features, model.weights.relexed)


def compute_region_features(
    token_list: TokenList, candidates: list[EditCandidate], model: RepairModel
) -> list[list[float]]:
    """Returns the features of each candidate, over the lines that any of them touches."""
    text = token_list.text
    offsets = [offset for edit in candidates for offset in (edit.start, edit.end)]
    offsets += [
        edit.partner
        for edit in candidates
        if edit.partner != NO_OFFSET and abs(edit.partner - edit.start) < _MAX_PARTNER_DISTANCE
    ]
    start = get_line_window(text, min(offsets))[0]
    end = get_line_window(text, min(len(text), get_line_window(text, max(offsets))[1] + 2))[1]
    extractor = RegionFeatureExtractor(token_list, model.ngrams, start, max(end, *offsets))
    rows = [extractor.compute_features(edit.tokenize_result(token_list)) for edit in candidates]
    for edit, row in zip(candidates, rows, strict=True):
        row[_get_edit_type(edit)] = 1
        row[Feature.ADDS_LINE] = b"\n" in edit.text
        row[Feature.REPLACES_TEXT] = edit.start < edit.end and bool(edit.text) and edit.rule != "wrong-closer"
    return rows


def rate_delimiter_step(
    step: RepairStep, search: EditSearch, index: int, beam_width: int, model: RepairModel, text: bytes
) -> RepairStep:
    """Returns `step` with its log odds. `index` is that of its best candidate in `search`."""
    best, rule = step.best, _get_rated_rule(step.best)
    # Either tag may have the wrong name, an opener is seldom mistyped, and an `f` may be a string's prefix.
    replaces_opener = rule == "wrong-closer" and best.partner > best.start
    if rule == "wrong-end-tag" or replaces_opener or _FORMAT_STRING.match(text, best.start):
        return step
    features = search.get_features(index)
    misaligned, underindented, asymmetric, surprisal = search.get_residual_features(index)
    # A candidate outside a full beam may score just below its last.
    beam_margin = (
        best.score - search.get_candidate(beam_width - 1)[0] + 2 if search.candidate_count == beam_width else MAX_MARGIN
    )
    margin = min(step.margin, beam_margin)
    edit_features = range(Feature.LANGUAGE_LOG_PROBABILITY, Feature.FEATURE_COUNT)
    evidence = {
        **{FEATURE_NAMES[feature]: features[feature] for feature in edit_features if features[feature]},
        **_split_margin(margin),
        "misaligned": min(misaligned, 2),
        "underindented": min(underindented, 2),
        "asymmetric": min(asymmetric, 1),
        "misaligned_total": log1p(features[Feature.MISALIGNED]),
        f"{rule}_margin": min(margin, 8) / 4,
        f"{rule}_gain": (features[Feature.LANGUAGE_LOG_PROBABILITY] + features[Feature.FILE_CLASS_LOG_PROBABILITY])
        / 10,
        f"{rule}_surprisal": surprisal / 10,
        f"{rule}_over_{_get_rated_rule(step.candidates[1]) if len(step.candidates) > 1 else 'none'}": 1,
        f"in_{model.name}": 1,
    }
    return _rate_step(step, evidence, model)


def rate_lexical_step(step: RepairStep, unedited_score: float, model: RepairModel) -> RepairStep:
    evidence = {
        **_split_margin(min(step.margin, MAX_MARGIN)),
        FEATURE_NAMES[_get_edit_type(step.best)]: 1,
        f"in_{model.name}": 1,
        "alone": len(step.candidates) == 1,
        "gain": max(-2, min((step.best.score - unedited_score) / 5, 3)),
    }
    return _rate_step(step, {f"relexed_{name}": value for name, value in evidence.items()}, model)


def _get_rated_rule(edit: EditCandidate) -> str:
    """Returns the rule whose confidence weights apply. Blocks share those of tags."""
    if not edit.rule.endswith(("-keyword", "-directive")):
        return edit.rule
    return "missing-end-tag" if edit.start == edit.end else "wrong-end-tag" if edit.text.strip() else "extra-end-tag"


def _rate_step(step: RepairStep, evidence: dict[str, float], model: RepairModel) -> RepairStep:
    log_odds = sum(model.weights.confidence[name] * value for name, value in evidence.items())
    return replace(step, log_odds=log_odds - _DELETION_PENALTY * (not step.best.text.strip()), evidence=evidence)


def _split_margin(margin: float) -> dict[str, float]:
    """Splits `margin` into three ranges, so that its weight can level off."""
    return {
        "margin": min(margin, 3),
        "margin_over_3": min(max(margin - 3, 0), 3),
        "margin_over_6": min(max(margin - 6, 0), 6),
    }


def _get_edit_type(edit: EditCandidate) -> Feature:
    if edit.rule.startswith("unterminated"):
        return Feature.ADDS_QUOTE if edit.text else Feature.DROPS_QUOTE
    if edit.rule in ("missing-opener", "extra-opener"):
        return Feature.ADDS_OPENER if edit.text else Feature.DROPS_OPENER
    if edit.start == edit.end:
        return Feature.ADDS_CLOSER
    return Feature.SWAPS_CLOSER if edit.text else Feature.DROPS_CLOSER
