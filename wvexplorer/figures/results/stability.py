"""The picture of a word's neighbours over resampled runs."""

import numpy as np

from wvexplorer.analysis.stability.stability import STEADY, Stability
from wvexplorer.base.wording import counted
from wvexplorer.figures.specs import Bars


def draw_stability(result: Stability) -> Bars:
    table = result.table
    cosine, low, high = (np.array(table[name], float) for name in ("cosine", "low", "high"))
    return Bars(
        table["word"],
        cosine,
        low,
        high,
        groups=[int(share < STEADY) for share in table["share"]],
        group_names=(f"In {STEADY:.0%} of runs or more", "Less often"),
        title=f"Neighbours of “{result.word}”",
        x_label=f"Cosine with “{result.word}”",
        caption=f"Lines: 95% of {counted(result.runs, 'run')}.",
    )
