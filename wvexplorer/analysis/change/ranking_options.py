"""What the ways of ranking words share: their options and their result."""

from collections.abc import Sequence
from dataclasses import dataclass

from wvexplorer.analysis.change.contexts import REACH
from wvexplorer.analysis.change.design import DesignOptions, window_option
from wvexplorer.analysis.change.measures import (
    MEASURES,
)
from wvexplorer.analysis.change.periods import SLICE_ALGORITHMS
from wvexplorer.analysis.change.survey import RankedWords, SurveyOptions
from wvexplorer.analysis.compare.sides import Comparison
from wvexplorer.base.options import option
from wvexplorer.base.table import Result
from wvexplorer.base.wording import counted

_ALL_MEASURES = {"contexts": "Contexts", **MEASURES}
_PHRASES = {"cosine": "ranking by cosine", "overlap": "ranking by the overlap of neighbours (Gonen et al. 2020)"}
_ALIGNED = {"measure": (*MEASURES, None)}
_SHUFFLES = 24
RERANKED = 50  # words that an encoder reads, unless others are named


@dataclass(frozen=True)
class MeasureOptions(RankedWords):
    measure: str = option(
        "cosine",
        "Rank by",
        "The angle between a word's two vectors once the models are aligned, or how few neighbours they share.",
        phrase=_PHRASES,
        choices=MEASURES,
    )


@dataclass(frozen=True)
class ChangeOptions(SurveyOptions, DesignOptions):
    measure: str | None = option(
        None,
        "Rank by",
        "A word's contexts in one model; or, in a model for each side, its aligned cosine or shared neighbours.",
        phrase=_PHRASES,
        choices=_ALL_MEASURES,
        advanced=True,
    )
    window: int | None = window_option(None)
    algorithm: str | None = option(
        None,
        "Method",
        "For aligned models. The default, PPMI + SVD, is by far the quickest.",
        phrase="",
        choices=SLICE_ALGORITHMS,
        advanced=True,
        when=_ALIGNED,
    )
    shuffles: int | None = option(
        None,
        "Shuffles",
        f"For aligned models: how many times the control deals out the documents anew; by default, {_SHUFFLES}.",
        phrase="",
        low=5,
        high=500,
        advanced=True,
        when=_ALIGNED,
    )

    encoder: str = option(
        "",
        "Encoder",
        f"Rank the words named, or else the first {RERANKED}, anew with this contextual encoder: a name or a folder.",
        phrase="the encoder {}",
    )
    download: bool = option(False, "Download", "Fetch the encoder if it is not on this computer.", phrase="")

    def resolved(self) -> "ChangeOptions":
        """Left open, the measure is the contexts, unless a setting of the aligned models is given."""
        measure = self.measure or ("cosine" if self.algorithm or self.shuffles else "contexts")
        usual = {"window": REACH} if measure == "contexts" else {"window": 3, "algorithm": "svd", "shuffles": _SHUFFLES}
        return self.replace(measure=measure, **{name: getattr(self, name) or value for name, value in usual.items()})


@dataclass(frozen=True, eq=False, kw_only=True)
class Change(Result):
    sides: tuple[str, str]
    measure: str
    controlled: bool  # whether the words were tested
    compared: Comparison | None = None  # None for two finished models


def sizes_of(sides: Sequence[tuple[int, int]]) -> str:
    return " and ".join(f"{tokens:,} tokens in {counted(documents, 'document')}" for tokens, documents in sides)
