"""Fits regressions: dense ones by Newton's method, and a sparse one by AdaGrad."""

import numpy as np

_MAX_ITERATIONS = 30
_SPARSE_ITERATIONS, _LEARNING_RATE = 150, 0.15


def _maximize_likelihood(compute_objective, weights, penalty):
    """`compute_objective` returns (log likelihood, gradient, negative Hessian). `penalty` is the L2 coefficient."""

    def compute_penalized_objective(weights):
        value, gradient, curvature = compute_objective(weights)
        return value - penalty * weights @ weights / 2, gradient - penalty * weights, curvature

    value, gradient, curvature = compute_penalized_objective(weights)
    for _ in range(_MAX_ITERATIONS):
        step = np.linalg.solve(curvature + penalty * np.eye(len(weights)), gradient)
        while (candidate := compute_penalized_objective(weights + step))[0] < value - 1e-9:
            step /= 2
        if candidate[0] - value < 0.01:
            break
        weights, (value, gradient, curvature) = weights + step, candidate
    return weights


def _create_group_softmax(sizes):
    """Returns the first row of each group, and a function from scores to (probabilities, log total of each group)."""
    starts, group_indexes = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(sizes)), sizes)

    def compute_softmax(scores):
        max_scores = np.maximum.reduceat(scores, starts)
        odds = np.exp(scores - max_scores[group_indexes])
        totals = np.add.reduceat(odds, starts)
        return odds / totals[group_indexes], max_scores + np.log(totals)

    return starts, compute_softmax


def fit_ranking(groups, penalty=1.0):
    """Fits a softmax regression. Each of `groups` is (feature vector per candidate, is_correct per candidate)."""
    rows = np.concatenate([np.array(features) - features[0] for features, _ in groups])
    is_correct = np.concatenate([labels for _, labels in groups])
    starts, compute_softmax = _create_group_softmax([len(labels) for _, labels in groups])

    def compute_objective(weights):
        scores = rows @ weights
        probabilities, log_total = compute_softmax(scores)
        correct_probabilities, log_correct_total = compute_softmax(np.where(is_correct, scores, -np.inf))
        weighted = rows * probabilities[:, None]
        means = np.add.reduceat(weighted, starts)
        return (
            (log_correct_total - log_total).sum(),
            rows.T @ (correct_probabilities - probabilities),
            weighted.T @ rows - means.T @ means,
        )

    return _maximize_likelihood(compute_objective, np.zeros(rows.shape[1]), penalty)


def fit_score_adjustments(groups, penalty=4.0):
    """Fits a softmax regression on top of fixed scores, and returns the weight of each feature.

    Each of `groups` has a (score, integer features, is_correct) for each candidate.
    """
    scores, features, is_correct = zip(*(candidate for group in groups for candidate in group), strict=True)
    keys, columns = np.unique(np.concatenate(features), return_inverse=True)
    rows = np.repeat(np.arange(len(features)), list(map(len, features)))
    scores, is_correct = np.array(scores), np.array(is_correct)
    _, compute_softmax = _create_group_softmax(list(map(len, groups)))
    weights, squared_gradients = np.zeros(len(keys)), np.ones(len(keys))
    for _ in range(_SPARSE_ITERATIONS):
        adjusted = scores + np.bincount(rows, weights[columns])
        residuals = compute_softmax(np.where(is_correct, adjusted, -np.inf))[0] - compute_softmax(adjusted)[0]
        gradient = np.bincount(columns, residuals[rows]) - penalty * weights
        squared_gradients += gradient**2
        weights += _LEARNING_RATE * gradient / np.sqrt(squared_gradients)
    return dict(zip(keys.tolist(), weights.tolist(), strict=True))


def fit_confidence(examples, penalty=1.0):
    """Fits a logistic regression. Each of `examples` is (features by name, is_correct)."""
    names = sorted({name for features, _ in examples for name in features})
    rows = np.array([[features.get(name, 0) for name in names] for features, _ in examples])
    is_correct = np.array([label for _, label in examples], float)

    def compute_objective(weights):
        log_odds = rows @ weights
        probabilities = np.exp(-np.logaddexp(0, -log_odds))
        value = (is_correct * log_odds - np.logaddexp(0, log_odds)).sum()
        return value, rows.T @ (is_correct - probabilities), (rows.T * probabilities * (1 - probabilities)) @ rows

    return dict(zip(names, _maximize_likelihood(compute_objective, np.zeros(len(names)), penalty), strict=True))
