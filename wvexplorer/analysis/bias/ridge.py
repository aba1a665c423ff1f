"""Ridge regression from sums, so that cross-validation passes over the words only once."""

import numpy as np

from wvexplorer.base.progress import Progress

FOLDS = 10
PENALTIES = np.logspace(-3, 3, 13)


def cross_validated(
    vectors: np.ndarray, values: np.ndarray, seed: int, progress: Progress
) -> tuple[np.ndarray, float, np.ndarray]:
    """The weights and intercept fitted to all values, and each value as predicted by a fit that never saw it."""
    data = np.column_stack([np.ones(len(values)), vectors, values - values.mean()])
    folds = np.array_split(np.random.default_rng(seed).permutation(len(values)), FOLDS)
    products = [(part := data[fold]).T @ part for fold in folds]
    total, predicted = np.sum(products, axis=0), np.empty(len(values))
    for fold, product in zip(folds, products, strict=True):
        weights, intercept = _fit(total - product)
        predicted[fold] = vectors[fold] @ weights + intercept
        progress.check()
    weights, intercept = _fit(total)
    return weights, intercept + values.mean(), predicted + values.mean()


def _fit(products: np.ndarray) -> tuple[np.ndarray, float]:
    """From the products of the columns (1, vector, value). Generalised cross-validation picks the penalty."""
    n, means = products[0, 0], products[0, 1:] / products[0, 0]
    centred = products[1:, 1:] - n * np.outer(means, means)
    variances, axes = np.linalg.eigh(centred[:-1, :-1])
    along, damped = axes.T @ centred[:-1, -1], variances + PENALTIES[:, None]
    errors = centred[-1, -1] - (along**2 * (2 * damped - variances) / damped**2).sum(axis=1)
    free = n - 1 - (variances / damped).sum(axis=1)
    scores = np.where(free >= 1, errors / np.maximum(free, 1) ** 2, np.inf)
    weights = axes @ (along / damped[np.argmin(scores)])
    return weights, float(means[-1] - means[:-1] @ weights)
