"""The picture of an analogy."""

from wvexplorer.analysis.analogies.analogy import AnalogyResult
from wvexplorer.figures.specs import Scatter


def draw_offsets(result: AnalogyResult) -> Scatter:
    inputs = len(result.labels) if result.answer is None else result.answer
    return Scatter(
        result.points,
        result.labels,
        groups=[int(i >= inputs) for i in range(len(result.labels))],
        group_names=("Input words", "Answers"),
        highlighted=() if result.answer is None else (result.answer,),
        arrows=result.arrows,
        title=result.title,
        caption="A flat view of many dimensions: the scores decide, not these distances.",
    )
