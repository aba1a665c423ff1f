"""The loss curves of training runs."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wvexplorer.analysis.learning.runs import Curve
from wvexplorer.figures.specs import Lines, Series

_SHOWN = 6
_MEASURES = {"glove": "Squared error", **dict.fromkeys(("svd", "lsa", "positional", "positions"), "Unexplained")}


def draw_loss(curves: Sequence[Curve]) -> Lines:
    """The last curve stands out. Methods differ in scale, so among several each is shown relative to its start.

    The last blend has a curve for each of its parts, and earlier ones for their last part.
    """
    curves = [curve for curve in curves if curve.points][-_SHOWN:]
    latest = curves[-1].by_view() if curves else []
    curves = [*(replace(curve.by_view()[-1], name=curve.name) for curve in curves[:-1]), *latest]
    methods = {curve.algorithm for curve in curves}
    series = []
    for curve in curves:
        done, losses = np.array(curve.points).T
        if len(methods) > 1:
            losses = 100 * losses / (losses[0] or 1)
        series.append(Series(curve.name, 100 * done, losses, emphasis=any(curve is each for each in latest)))
    measure = "% of first loss" if len(methods) > 1 else _MEASURES.get(min(methods, default=""), "Loss")
    return Lines(series, x_range=(0, 100), x_label="Progress (%)", y_label=measure)
