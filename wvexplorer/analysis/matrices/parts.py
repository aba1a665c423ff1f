"""What counts as a document in a matrix: the documents themselves, their passages, or groups of them."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

import numpy as np

from wvexplorer.analysis.matrices.counting import document_counts, in_passages, passage_length
from wvexplorer.base.cache import cached
from wvexplorer.base.io.table_files import distinct_names
from wvexplorer.base.options import option
from wvexplorer.base.progress import Progress
from wvexplorer.base.wording import counted
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import GroupOptions, group_documents

if TYPE_CHECKING:
    from scipy.sparse import csr_array

T = TypeVar("T")
_MOST_GROUPS = 5000  # a group is only a column here, not a model
_LONG = 1000  # words; a shorter single text is cut only where its weights would otherwise be zero


def by_option(**when: tuple[str, ...]) -> Any:
    explained = "A column of the metadata: each group's documents count as one."
    return option(None, "Group by", explained, phrase="the texts divided by {}", when=when)


def period_option(**when: tuple[str, ...]) -> Any:
    return option(
        None, "Period", "How many years make one group.", phrase="periods of {} year{s}", low=1, high=10**9, when=when
    )


def passages_option() -> Any:
    explained = "Cut the documents into passages of about this many words. A single text is cut in any case."
    return option(
        None, "Passage length", explained, phrase="passages of about {} words", low=5, high=10**9, advanced=True
    )


class Division(Protocol):
    @property
    def by(self) -> str | None: ...
    @property
    def period(self) -> int | None: ...
    @property
    def periods(self) -> int | None: ...
    @property
    def breaks(self) -> tuple[str, ...]: ...
    @property
    def passages(self) -> int | None: ...


@dataclass(frozen=True, eq=False)
class Parts:
    corpus: Corpus
    key: Hashable  # tells this division of the corpus from others
    unit: str
    names: list[str]  # distinct
    counts: "csr_array"  # words by parts
    lengths: np.ndarray
    notes: tuple[str, ...] = ()
    passages: int | None = None  # their length
    members: Sequence[np.ndarray] | None = None  # the documents of each group

    @property
    def document_frequency(self) -> np.ndarray:
        """The document frequency: in how many parts each word occurs."""
        return np.diff(self.counts.indptr)

    def kept(self, name: Hashable, make: Callable[[], T]) -> T:
        return cached(self.corpus, (name, self.key), make)

    def lines(self, parts: list[int]) -> dict[str, Any]:
        """What narrows a concordance to these parts."""
        documents = parts if self.members is None else np.concatenate([self.members[i] for i in parts]).tolist()
        return {"options": {"match": "exact"}, "documents": documents, "passages": self.passages}


def divide(corpus: Corpus, division: Division, weighted: bool, progress: Progress) -> Parts:
    """`weighted` says that TF-IDF or PPMI will follow, which are zero throughout a single document."""
    if division.by:
        parts = _grouped(
            corpus, GroupOptions(division.by, division.periods, division.period, division.breaks), progress
        )
    else:
        automatic = not division.passages and corpus.n_documents == 1 and (weighted or corpus.n_tokens >= _LONG)
        length = passage_length(corpus) if automatic else division.passages
        texts = in_passages(corpus, length) if length else corpus
        names = cached(texts, "names", lambda: _distinct(texts.document_names))
        parts = Parts(corpus, length, "document", names, document_counts(texts, progress), texts.document_lengths)
        if texts.n_documents > corpus.n_documents:
            cause = "A single text has nothing to be compared with, so it is" if automatic else "The texts are"
            note = f"{cause} cut into {counted(len(names), 'passage')} of about {length:,} words."
            parts = replace(parts, unit="passage", notes=(note,), passages=length)
    if weighted and len(parts.names) == 1:
        return replace(parts, notes=(*parts.notes, f"There is only one {parts.unit}, so no word stands out in it."))
    return parts


def _distinct(names: list[str]) -> list[str]:
    """Hashes show that millions of names differ in a fraction of the time and memory that a dictionary takes."""
    hashes = np.sort(np.fromiter((hash(name) for name in names), np.int64, len(names)))
    return names if np.diff(hashes).all() else distinct_names(names)


def _grouped(corpus: Corpus, split: GroupOptions, progress: Progress) -> Parts:
    from scipy.sparse import csr_array

    groups = group_documents(corpus, split, most=_MOST_GROUPS)
    members, key = list(groups.values()), ("groups", split)
    documents = np.concatenate(members)

    def add_up() -> csr_array:
        places = documents, np.repeat(np.arange(len(members)), list(map(len, members)))
        membership = csr_array((np.ones(len(documents)), places), shape=(corpus.n_documents, len(members)))
        return (document_counts(corpus, progress) @ membership).sorted_indices()

    lengths = np.array([corpus.document_lengths[each].sum() for each in members])
    left_out = corpus.n_documents - len(documents)
    notes = (f"Left out for having no {split.by}: {counted(left_out, 'document')}.",) if left_out else ()
    return Parts(corpus, key, "group", list(groups), cached(corpus, key, add_up), lengths, notes, members=members)
