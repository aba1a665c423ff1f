"""Ridge regression from word vectors to ratings, checked by cross-validation."""

import numpy as np

from wvexplorer.base.progress import Progress

FOLDS = 10
PENALTIES = np.logspace(-3, 3, 13)


def cross_validated(
    vectors: np.ndarray, values: np.ndarray, seed: int, progress: Progress
) -> tuple[np.ndarray, float, np.ndarray]:
    """The weights and intercept fitted to all values, and each value as predicted by a fit that never saw it."""
    from sklearn.linear_model import Ridge, RidgeCV

    whole, predicted = RidgeCV(PENALTIES).fit(vectors.astype(float), values), np.empty(len(values))
    for fold in np.array_split(np.random.default_rng(seed).permutation(len(values)), FOLDS):
        progress.check()
        others = Ridge(whole.alpha_).fit(np.delete(vectors, fold, axis=0), np.delete(values, fold))
        predicted[fold] = others.predict(vectors[fold])
    return whole.coef_, float(whole.intercept_), predicted
