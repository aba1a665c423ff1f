"""The sides of a comparison: two groups, one against the rest, a series of periods, or a reference corpus."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from wvexplorer.analysis.compare.together import NONE, Together, choose_together, units_of
from wvexplorer.analysis.parts_of_speech import has_tags
from wvexplorer.analysis.procedure import Given
from wvexplorer.base.cache import cached
from wvexplorer.base.compute.arrays import unique
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import Options, option
from wvexplorer.base.progress import Progress
from wvexplorer.base.wording import joined, listed
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import GroupOptions, group_column, group_documents, is_ordered

REST = "the rest"


@dataclass(frozen=True)
class NamedSides(Options):
    group: str = option(
        "",
        "Group",
        "The group or period to study. Left empty, all are compared; or all these texts with the reference corpus.",
        phrase="{} as the group studied",
    )
    against: str = option(
        "",
        "Against",
        "The group or period to compare it with. Left empty, it is all the others together.",
        phrase="{} as the reference",
    )


@dataclass(frozen=True)
class SideOptions(NamedSides):
    together: str = option(
        "",
        "Evidence by",
        f"A column, such as author, whose documents count as one in tests; or {NONE}. Left empty, it is found.",
        phrase="",
    )


@dataclass(frozen=True, eq=False)
class Side:
    label: str
    corpus: Corpus  # the whole corpus, or the reference: word ids and document numbers are this one's
    documents: np.ndarray  # ascending
    together: Together = field(default_factory=Together)

    @cached_property
    def unit(self) -> str:
        """The column whose documents count as one here, if any."""
        parting = (name for name in self.together.columns if name in self.corpus.metadata and self.count(name) > 1)
        return next(parting, "")

    @cached_property
    def units(self) -> np.ndarray:
        """For each document of the corpus, the number of its unit of sampling."""
        return units_of(self.corpus, self.unit)

    @property
    def is_lone(self) -> bool:
        """Whether all its documents belong together, so that smaller units have to stand in."""
        return any(name in self.corpus.metadata and name != self.unit for name in self.together.columns[:1])

    def count(self, column: str) -> int:
        """How many units a column would give here."""
        return len(unique(units_of(self.corpus, column)[self.documents[self.lengths > 0]]))

    @property
    def lengths(self) -> np.ndarray:
        return self.corpus.document_lengths[self.documents]

    @property
    def n_tokens(self) -> int:
        return int(self.lengths.sum())

    def texts(self) -> Corpus:
        """As a corpus, with word ids of its own."""
        if len(self.documents) == self.corpus.n_documents:
            return self.corpus.renamed(self.corpus.name)  # a copy, which a cache can hold without holding its owner
        return self.corpus.select(self.documents, f"{self.corpus.name}, {self.label}")


@dataclass(frozen=True, eq=False)
class Comparison:
    sides: tuple[Side, ...]  # two or more, with no text in common; the group studied comes first
    by: str | None = None  # the column that parts them
    ordered: bool = False  # they are a series of periods

    @property
    def labels(self) -> list[str]:
        return [side.label for side in self.sides]

    @property
    def title(self) -> str:
        """To follow a heading: "Austen against the rest", or "by year"."""
        return " against ".join(self.labels) if len(self.sides) == 2 else f"by {self.by}"

    def against_rest(self, index: int) -> "Comparison":
        """One side, and all the others as one."""
        others = [side for i, side in enumerate(self.sides) if i != index]
        if len(others) > 1:
            documents = np.sort(np.concatenate([side.documents for side in others]))
            others = [replace(others[0], label=REST, documents=documents)]
        return Comparison((self.sides[index], *others), self.by)

    def with_units(self, together: str = "") -> "Comparison":
        """With the documents that share a value of this column as one unit. Left empty, the column is found."""
        texts = [(side.corpus, side.documents) for side in self.sides]
        dated = self.by is None or is_ordered(texts[0][0], GroupOptions(self.by))
        chosen = choose_together(texts, None if dated else self.by, together)
        return replace(self, sides=tuple(replace(side, together=chosen) for side in self.sides))

    @property
    def notes(self) -> tuple[str, ...]:
        """What counts as one piece of evidence, and how far a result then reaches."""
        together, notes = self.sides[0].together, []
        for unit in dict.fromkeys(side.unit for side in self.sides if side.unit):
            sizes = [f"{side.count(unit):,} in {side.label}" for side in self.sides[:2] if side.unit == unit]
            told = f": {joined(sizes)}" if len(self.sides) == 2 else ""
            notes.append(f"Documents with the same “{unit}” count as one in tests{told}.")
        if together.too_few:
            notes.append(
                f"“{together.too_few}” has too few values to generalise from, so the result is about these only."
            )
        elif lone := [side.label for side in self.sides if side.is_lone]:
            notes.append(f"For {listed(lone, 3)}, the result is about a single “{together.columns[0]}”.")
        return tuple(notes)


def comparison(
    corpus: Corpus,
    groups: GroupOptions | None = None,
    sides: SideOptions | None = None,
    reference: Corpus | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """All the groups, unless `sides` names one or there is a `reference`. A group without words is left out.

    The reference is tokenised as `corpus` is, so that words count alike, and loses the documents that both have.
    """
    sides = sides or SideOptions()
    return _parted(corpus, groups or GroupOptions(), sides, reference, progress).with_units(sides.together)


def _parted(
    corpus: Corpus, groups: GroupOptions, sides: SideOptions, reference: Corpus | None, progress: Progress | None
) -> Comparison:
    if sides.against and (reference is not None or not sides.group):
        remedy = "name the group to compare with it" if reference is None else "leave out that or the reference corpus"
        raise UserError(f"“{sides.against}” is given as the group to compare against; {remedy}.")
    if reference is not None and not sides.group:
        return _with_reference(Side(corpus.name, corpus, np.arange(corpus.n_documents)), reference, progress)
    by = group_column(corpus, groups)
    if sides.against or reference is not None:
        groups = groups.replace(groups=tuple(filter(None, (sides.group, sides.against))))
    found = [Side(label, corpus, documents) for label, documents in group_documents(corpus, groups).items()]
    if empty := next((side for side in found if not side.n_tokens and (sides.against or reference)), None):
        raise UserError(f"“{empty.label}” has no words; choose another group.")
    if reference is not None:
        return _with_reference(found[0], reference, progress)
    every = Comparison(
        tuple(side for side in found if side.n_tokens), by, not sides.group and is_ordered(corpus, groups)
    )
    if len(every.sides) < 2:
        raise UserError(f"This leaves only one group of “{by}”; choose a second, another column or a reference corpus.")
    if sides.against or not sides.group:
        return every
    (label,) = group_documents(corpus, groups.replace(groups=(sides.group,)))
    if label not in every.labels:
        raise UserError(f"“{label}” has no words, or is not among the groups kept; choose another group.")
    return every.against_rest(every.labels.index(label))


def _with_reference(studied: Side, reference: Corpus, progress: Progress | None) -> Comparison:
    corpus, documents = studied.corpus, np.arange(reference.n_documents)
    if reference.store.id == corpus.store.id:
        documents = documents[~np.isin(reference.extent.rows, corpus.extent.rows[studied.documents])]
    if not len(documents):
        raise UserError(f"“{reference.name}” has no texts but those of “{studied.label}”; choose another reference.")
    if corpus.options.unit == "lemma_pos" and has_tags(corpus) != has_tags(reference):
        raise UserError("Only one of the two corpora has tags, so no word would match; tag both, or count lemmas.")
    alike = reference
    if reference.options != corpus.options:
        alike = cached(reference, corpus.options, lambda: reference.with_options(corpus.options, progress), progress)
    label = reference.name if reference.name != studied.label else "the reference"
    return Comparison((studied, Side(label, alike, documents)))


def together_method(given: Given) -> str:
    """For `procedure`: names the column that was used, whether or not it was asked for."""
    compared = getattr(given.get("result"), "compared", None)
    units = dict.fromkeys(f"“{side.unit}”" for side in compared.sides if side.unit) if compared else ()
    return f"Documents with the same {' or '.join(units)} were treated as one unit of sampling." if units else ""


def idle_groups(given: Given) -> Collection[str]:
    """For `procedure`: the split has no say where all the texts are set against a reference corpus."""
    if given.get("reference") is not None and not given.get("group"):
        return GroupOptions().to_dict()
    return () if given.get("equal_size") else ("seed",)
