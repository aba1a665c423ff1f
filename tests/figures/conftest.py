import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage

from wvexplorer.figures.specs import Bars, Dendrogram, HeatMap, Lines, Scatter, Series

KINDS = ["scatter", "solid", "lines", "bars", "heat map", "dendrogram"]


@pytest.fixture(params=KINDS)
def make(request):
    """Builds each kind of figure with n items, the first of which is called <b>."""

    def build(n):
        values, labels = np.random.default_rng(0).normal(size=(n, 3)), ["<b>", *(f"w{i}" for i in range(1, n))][:n]
        first, groups, texts = values[:, 0], np.arange(n) % 40, {"title": "A &amp; <i>", "caption": "Why\x00 not"}
        match request.param:
            case "scatter":
                return Scatter(values[:, :2], labels, groups, labels[:40], axes=True, **texts)
            case "solid":
                return Scatter(values, labels, values=first, highlighted=range(min(n, 1)), **texts)
            case "lines":
                return Lines([Series("<b>", np.arange(n), first, first - 1, first + 1)], **texts)
            case "bars":
                return Bars(labels, first, first - 1, first + 1, **texts)
            case "heat map":
                return HeatMap(values @ values.T, labels, labels, **texts)
        return Dendrogram(linkage(values) if n > 1 else np.empty((0, 4)), labels, 0.5, values @ values.T, **texts)

    return build


@pytest.fixture
def canvas(qtbot):
    from wvexplorer.figures.canvas import Canvas

    widget = Canvas()
    qtbot.addWidget(widget)
    widget.resize(700, 500)
    widget.show()
    return widget
