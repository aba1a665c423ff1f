"""The units of sampling on each side of a comparison, and the counts of things in them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from wvexplorer.analysis.compare.key_items import Counted
from wvexplorer.analysis.compare.rates import Sums
from wvexplorer.analysis.compare.sides import Side
from wvexplorer.base.cache import cached
from wvexplorer.base.progress import Progress
from wvexplorer.base.wording import listed
from wvexplorer.corpus import passes
from wvexplorer.corpus.extent import Extent
from wvexplorer.corpus.search import Hits

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_PASSAGES = 20


@dataclass(frozen=True, eq=False)
class Units:
    """A side's documents, where those that belong together count as one. A lone text is cut into passages instead."""

    side: Side
    extent: Extent  # of the documents or passages, unit by unit
    firsts: np.ndarray  # the one with which each unit begins
    lengths: np.ndarray  # of each unit, in words
    are_passages: bool

    @classmethod
    def of(cls, side: Side) -> "Units":
        documents = side.documents[side.lengths > 0]
        documents = documents[np.argsort(side.units[documents], kind="stable")]
        firsts = np.flatnonzero(np.diff(side.units[documents], prepend=-1))
        if len(firsts) > 1:
            lengths = np.add.reduceat(side.corpus.document_lengths[documents], firsts)
            return cls(side, side.corpus.extent.take(documents), firsts, lengths, False)
        cut = side.texts().passages(max(1, side.n_tokens // _PASSAGES))
        return cls(side, cut.extent, np.arange(cut.n_documents), cut.document_lengths, True)

    @property
    def stand_in(self) -> bool:
        """Whether these are the parts of what, beside others, would be one unit."""
        return self.are_passages or self.side.is_lone

    def counted(self, counts: "csr_array", lengths: np.ndarray) -> Counted:
        side = self.side
        return Counted(side.label, counts, lengths, self.stand_in, side.together.generalises(side.unit))

    def stream(self, type_ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """As `Corpus.document_stream`, with these ids for the types of token."""
        most = self.extent.edges[-1] + len(self.extent)
        stream, starts = passes.stream(self.side.corpus.lexicon.tokens, self.extent, type_ids, most)
        return stream, np.append(starts[self.firsts], starts[-1])

    def all_words(self, progress: Progress) -> Sums:
        """Of every word of the side's corpus."""
        from wvexplorer.corpus.counts.matrices import term_document

        corpus = self.side.corpus

        def count() -> Sums:
            return Sums.of(term_document(*self.stream(corpus.type_ids), len(corpus.terms), progress), self.lengths)

        return cached(corpus, ("sums", self.side.unit, self.side.documents.tobytes()), count, progress)

    def holding(self, hits: Hits) -> np.ndarray:
        """The unit of each hit."""
        order = np.argsort(self.extent.starts, kind="stable")
        stretches = order[np.searchsorted(self.extent.starts[order], hits.firsts, "right") - 1]
        return np.searchsorted(self.firsts, stretches, "right") - 1

    def counts(self, items: np.ndarray, units: np.ndarray, n_items: int) -> "csr_array":
        """How often each item goes with each unit."""
        from scipy.sparse import csr_array

        return csr_array((np.ones(len(items)), (items, units)), shape=(n_items, len(self.lengths)))


def passage_notes(units: Sequence[Units]) -> list[str]:
    lone = [each.side.label for each in units if each.are_passages]
    if not lone:
        return []
    return [
        f"{listed(lone, 3)} {'has' if len(lone) == 1 else 'each have'} a single text, whose passages stand in for "
        "documents; so the result is about that text, not about others like it."
    ]
