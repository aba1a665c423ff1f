"""The split of the texts into periods or groups, which all pages share."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any

from wvexplorer.corpus.grammar.tags import TAGGER
from wvexplorer.corpus.groups import GroupOptions

if TYPE_CHECKING:
    from wvexplorer.corpus.corpus import Corpus

SHARED = ("by", "periods", "period_length", "breaks", "equal_size")  # the `GroupOptions` that no page offers itself
EXAMPLE_LENGTH = "50"  # years; an empty box stands for the example that it shows
_SAMPLED = 500  # documents that show what a column holds
_NO_COLUMN = (None, True, False, "split", "document")
_OWN_SPLITS = ("change", "word_change", "bias_by_period", "sense_shares", "frequency", "matrices", "matrix_documents")


@dataclass(frozen=True)
class Split:
    """As the user gave it. It outlasts a change of texts, and then applies as far as it can."""

    by: str = ""
    cut: str = "periods"  # which of the `GroupOptions` the amount is
    amount: str = ""
    equal_size: bool = False

    @classmethod
    def stored(cls, setting: Callable[[str], Any]) -> "Split":
        """Release 1.0 stored one for each page: that of the page last open counts, or else the first that has one."""
        pages = sorted(_OWN_SPLITS, key=lambda key: key != setting("page"))
        own = (each for key in pages if (each := setting(f"page/{key}")) and each.get("by") not in _NO_COLUMN)
        saved: dict[str, Any] = setting("split") or next(own, {})
        length: dict[str, Any] = {"cut": "period_length", "amount": str(saved["period"])} if saved.get("period") else {}
        return cls(**{each.name: saved[each.name] for each in fields(cls) if each.name in saved} | length)

    def column(self, corpus: "Corpus | None") -> str | None:
        return self.by if corpus and self.by in corpus.metadata else next(iter(split_columns(corpus)), None)

    def has_periods(self, corpus: "Corpus | None") -> bool:
        values = _sample(corpus, column) if corpus and (column := self.column(corpus)) else []
        return sum(isinstance(value, int | float) for value in values) * 2 > len(values)

    def options(self, corpus: "Corpus") -> GroupOptions | None:
        """None if the texts have no metadata. Raises `UserError`."""
        if (column := self.column(corpus)) is None:
            return None
        options = GroupOptions(column, equal_size=self.equal_size)
        text = self.amount or (EXAMPLE_LENGTH if self.cut == "period_length" else "")
        if not text or not self.has_periods(corpus):
            return options
        if self.cut == "breaks":
            return options.replace(breaks=(text,))
        return options.replace(**{self.cut: int(text) if text.isdecimal() else text})


def split_columns(corpus: "Corpus | None") -> list[str]:
    """The year first, then columns of a few groups; names and identifiers last."""
    kinds = {name: len(set(_sample(corpus, name))) for name in corpus.metadata if name != TAGGER} if corpus else {}
    return sorted(kinds, key=lambda name: (kinds[name] < 2, name != "year", kinds[name]))


def _sample(corpus: "Corpus", column: str) -> list[Any]:
    values = corpus.metadata[column]
    return [value for value in values[:: len(values) // _SAMPLED + 1] if value is not None]
