"""The sides of a comparison: two groups, one against the rest, a series of periods, or a reference corpus."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.parts_of_speech import has_tags
from wvexplorer.analysis.procedure import Given
from wvexplorer.base.cache import cached
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import Options, option
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import GroupOptions, group_column, group_documents, is_ordered

REST = "the rest"


@dataclass(frozen=True)
class SideOptions(Options):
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


@dataclass(frozen=True, eq=False)
class Side:
    label: str
    corpus: Corpus  # the whole corpus, or the reference: word ids and document numbers are this one's
    documents: np.ndarray  # ascending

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
            others = [Side(REST, others[0].corpus, np.sort(np.concatenate([side.documents for side in others])))]
        return Comparison((self.sides[index], *others), self.by)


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
    groups, sides = groups or GroupOptions(), sides or SideOptions()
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


def idle_groups(given: Given) -> Collection[str]:
    """For `procedure`: the split has no say where all the texts are set against a reference corpus."""
    if given.get("reference") is not None and not given.get("group"):
        return GroupOptions().to_dict()
    return () if given.get("equal_size") else ("seed",)
