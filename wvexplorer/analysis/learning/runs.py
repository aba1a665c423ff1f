"""Training runs as the Train page shows them: those planned, those finished, and the one under way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from wvexplorer.analysis.evidence import neighbours_of
from wvexplorer.base.errors import UnknownWord, UserError
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.training.plan import plan
from wvexplorer.training.settings import Settings
from wvexplorer.vectors.embedding import Embedding

if TYPE_CHECKING:
    from wvexplorer.corpus.corpus import Corpus

_WATCHED_NEIGHBOURS = 5


@dataclass(frozen=True)
class Curve:
    name: str
    algorithm: str
    points: tuple[tuple[float, float], ...]  # (fraction of the run, mean loss)
    views: tuple[tuple[str, float], ...] = ()  # the parts of a blend, and the fraction at which each ends

    def by_view(self) -> "list[Curve]":
        """A curve for each part that has begun, since their losses are not comparable."""
        starts = (0, *(end for _, end in self.views))
        parts = [
            Curve(view, view, tuple(point for point in self.points if start < point[0] <= end))
            for (view, end), start in zip(self.views, starts, strict=False)
        ]
        return [part for part in parts or [self] if part.points]


@dataclass(frozen=True, eq=False, kw_only=True)
class RunsResult(Result):
    curves: tuple[Curve, ...]
    runs: tuple[Settings, ...]
    problem: str  # why the planned runs cannot start


def loss_curves(provenances: Mapping[str, Mapping[str, Any]]) -> list[Curve]:
    """One a run: a copy of a model, or the same model with other vectors, would only cover the first one's curve."""
    curves: dict[object, Curve] = {}
    for name, provenance in provenances.items():
        if (points := tuple(map(tuple, provenance.get("loss", ())))) and not provenance.get("derived"):
            views = tuple(sorted(provenance.get("views", {}).items(), key=lambda view: view[1]))
            curves.setdefault(points, Curve(name, provenance["settings"]["algorithm"], points, views))
    return list(curves.values())


def departures(settings: Settings) -> list[str]:
    """The first few settings that are not the usual ones, such as "window 2", to tell a run from an earlier one."""
    usual = Settings(algorithm=settings.algorithm).to_dict()
    changed = [(name, value) for name, value in settings.to_dict().items() if value != usual[name]]
    return [f"{name.replace('_', ' ')} {value}" for name, value in changed[:3]]


def planned_runs(corpus: "Corpus", runs: Sequence[Settings], curves: Sequence[Curve], problem: str = "") -> RunsResult:
    """What the largest of `runs` would take, with the losses of earlier runs as the table."""
    summary = ""
    notes: tuple[str, ...] = ()
    try:
        if runs:
            largest = max((plan(corpus, settings) for settings in runs), key=lambda each: each.memory)
            summary, notes = f"This will learn {largest.summary}.", largest.notes
            largest.require_memory()
    except UserError as error:
        problem = str(error)
    points = [(curve.name, *point) for curve in curves for point in curve.points]
    names, fractions, losses = zip(*points, strict=True) if points else ((), (), ())
    table = Table(Column("model", names), Column("progress", fractions, "percent"), Column("loss", losses, "number"))
    details: dict[str, Any] = {"curves": tuple(curves), "runs": tuple(runs), "problem": problem}
    return RunsResult(title=f"Train on “{corpus.name}”", table=table, summary=summary, notes=notes, **details)


def watched_neighbours(model: Embedding, words: Sequence[str]) -> Table:
    """A column of neighbours for each word; an unknown word's is empty."""
    columns = []
    for word in words:
        try:
            near, label = [other for other, _ in neighbours_of(model, word, _WATCHED_NEIGHBOURS)], word
        except UnknownWord:
            near, label = [], f"{word} (too rare)"
        columns.append(Column(word, near + [""] * (_WATCHED_NEIGHBOURS - len(near)), "word", label))
    return Table(*columns)
