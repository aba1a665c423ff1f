"""The picture of a map."""

from wvexplorer.analysis.maps.coloured import ColouredMap, Marks
from wvexplorer.figures.specs import Scatter


def draw_map(result: ColouredMap, marks: Marks | None = None) -> Scatter:
    colouring, solid = result.colouring, result.points.shape[1] == 3
    point, neighbours, explanation = (marks.point, marks.neighbours.tolist(), marks.text) if marks else (None, [], "")
    axes = "; ".join(result.axis_labels) + "." if solid and any(result.axis_labels) else ""
    depth = "Nearer points are drawn larger." * solid
    return Scatter(
        result.points,
        result.words,
        groups=colouring.groups,
        group_names=colouring.names,
        name_groups=colouring.kind == "cluster",
        values=colouring.values,
        value_label=colouring.label,
        log_values=True,
        highlighted=[] if point is None else [point],
        marked=neighbours,
        links=[] if point is None else [(point, each) for each in neighbours],
        axes=any(result.axis_labels),
        equal_aspect=result.method == "pca",
        title=result.title,
        x_label="" if solid else result.axis_labels[0],
        y_label="" if solid else result.axis_labels[1],
        caption=" ".join(filter(None, (result.summary, axes, depth, explanation, *result.notes, result.recipe))),
    )
