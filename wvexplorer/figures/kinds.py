"""Which drawing shows which figure."""

from wvexplorer.figures.bars import BarsDrawing
from wvexplorer.figures.dendrogram import DendrogramDrawing
from wvexplorer.figures.drawing import Drawing
from wvexplorer.figures.heat_map import HeatMapDrawing
from wvexplorer.figures.items import Medium
from wvexplorer.figures.lines import LinesDrawing
from wvexplorer.figures.scatter import ScatterDrawing
from wvexplorer.figures.specs import Bars, Dendrogram, Figure, HeatMap, Lines, Scatter, Strips
from wvexplorer.figures.strips import StripsDrawing

_DRAWINGS: dict[type, type[Drawing]] = {
    Scatter: ScatterDrawing,
    Lines: LinesDrawing,
    Bars: BarsDrawing,
    Strips: StripsDrawing,
    HeatMap: HeatMapDrawing,
    Dendrogram: DendrogramDrawing,
}


def drawing_of(figure: Figure, medium: Medium) -> Drawing:
    return _DRAWINGS[type(figure)](figure, medium)
