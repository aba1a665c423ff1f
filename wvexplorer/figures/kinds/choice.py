"""Which drawing shows which figure."""

from wvexplorer.figures.drawing import Drawing
from wvexplorer.figures.items import Medium
from wvexplorer.figures.kinds.bars import BarsDrawing
from wvexplorer.figures.kinds.dendrogram import DendrogramDrawing
from wvexplorer.figures.kinds.heat_map import HeatMapDrawing
from wvexplorer.figures.kinds.lines import LinesDrawing
from wvexplorer.figures.kinds.scatter import ScatterDrawing
from wvexplorer.figures.kinds.scatter_paper import PaperScatter
from wvexplorer.figures.kinds.strips import StripsDrawing
from wvexplorer.figures.specs import Bars, Dendrogram, Figure, HeatMap, Lines, Scatter, Strips

_DRAWINGS: dict[type, type[Drawing]] = {
    Scatter: ScatterDrawing,
    Lines: LinesDrawing,
    Bars: BarsDrawing,
    Strips: StripsDrawing,
    HeatMap: HeatMapDrawing,
    Dendrogram: DendrogramDrawing,
}


def drawing_of(figure: Figure, medium: Medium) -> Drawing:
    if medium.paper and isinstance(figure, Scatter):
        return PaperScatter(figure, medium)
    return _DRAWINGS[type(figure)](figure, medium)
