"""The loss curves of training runs."""

from collections.abc import Sequence

from wvexplorer.analysis.learning.runs import Curve
from wvexplorer.figures.specs import Lines, Series

_SHOWN = 8
_FACTORISED = "Share left unexplained"
_MEASURES = {"glove": "Weighted squared error", "svd": _FACTORISED, "lsa": _FACTORISED}


def draw_loss(curves: Sequence[Curve]) -> Lines:
    """The last curve stands out."""
    curves = [curve for curve in curves if curve.points][-_SHOWN:]
    measures = {_MEASURES.get(curve.algorithm, "Loss") for curve in curves}
    series = [
        Series(
            curve.name, [100 * x for x, _ in curve.points], [y for _, y in curve.points], emphasis=curve is curves[-1]
        )
        for curve in curves
    ]
    mixed = len({curve.algorithm for curve in curves}) > 1
    return Lines(
        series,
        x_range=(0, 100),
        x_label="Progress (%)",
        y_label=measures.pop() if len(measures) == 1 else "Loss",
        caption="Losses of different methods are on different scales." if mixed else "",
    )
