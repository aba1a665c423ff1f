"""Words and their vectors, from any trainer or file."""

import dataclasses
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from wvexplorer.base.errors import UnknownWord, UserError
from wvexplorer.base.spelling import unknown_word
from wvexplorer.corpus.tokenise.tokeniser import TokeniserOptions, normalise
from wvexplorer.vectors.arithmetic import SPARE_COPY, best, contenders, exact_cosines, row_lengths, unit_rows
from wvexplorer.vectors.coarse import CoarseRows
from wvexplorer.vectors.combination import combine
from wvexplorer.vectors.subwords import Subwords

if TYPE_CHECKING:
    from wvexplorer.corpus.corpus import Corpus

Terms = str | np.ndarray | Sequence[str | np.ndarray]
_NARROW = 128  # dimensions, up to which a search is quicker through a coarse copy
_ROUNDING = 1e-4  # more than a cosine in float32 is out by


def _plainest(word: str) -> str:
    """Lower case, composed accents, straight apostrophes, and underscores for spaces."""
    if not word.isascii():
        word = unicodedata.normalize("NFC", word).replace("’", "'").replace("\xa0", "_")
    return word.lower().replace(" ", "_")


def _terms(given: Terms) -> Iterable[Any]:
    one = isinstance(given, str) or (isinstance(given, np.ndarray) and given.ndim == 1 and given.dtype.kind == "f")
    return [given] if one else given


def index_words(words: Sequence[str]) -> dict[str, int]:
    """The row of each word, found in pieces so that other threads run meanwhile."""
    index: dict[str, int] = {}
    for start in range(0, len(words), 50_000):
        index.update(zip(words[start : start + 50_000], range(start, len(words)), strict=False))
    return index


@dataclass(frozen=True, eq=False, repr=False)
class Embedding:
    """Read-only. Words come most frequent first. A word whose vector is all zeros has no data."""

    words: Sequence[str]
    vectors: np.ndarray  # float32, one row a word
    counts: np.ndarray | None = None
    target: np.ndarray | None = None  # a trainer's two matrices, which `vectors` combines; a blend's are one view's
    context: np.ndarray | None = None
    provenance: Mapping[str, Any] = field(default_factory=dict)  # JSON; docs/formats.md lists the keys
    name: str = "Model"
    corpus: "Corpus | None" = None  # the texts behind it, while they are open; never saved in a model's file
    subwords: Subwords | None = None  # fastText's; with them `[]` also answers for a word that is not `in` the model

    def __post_init__(self) -> None:
        for array in (self.vectors, self.counts, self.target, self.context):
            if array is not None:
                array.flags.writeable = False

    def __repr__(self) -> str:
        return f"<Embedding {self.name!r}: {len(self):,} words, {self.dim} dimensions>"

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.find(word) is not None

    def __getitem__(self, words: str | int | Iterable[str]) -> np.ndarray:
        if isinstance(words, int | np.integer):
            return self.vectors[words]
        if not isinstance(words, str):
            return np.stack([self[word] for word in words])
        if self.subwords and words.strip() and words not in self:
            spelled = normalise(words.strip(), self.tokeniser) if "tokeniser" in self.provenance else words.strip()
            return self.subwords.average([unicodedata.normalize("NFC", spelled).encode(errors="replace")])[0]
        return self.vectors[self.row(words)]

    @property
    def dim(self) -> int:
        return self.vectors.shape[1]

    @property
    def partial(self) -> bool:
        """Whether its training was stopped before the end."""
        return bool(self.provenance.get("partial"))

    @cached_property
    def index(self) -> Mapping[str, int]:
        return index_words(self.words)

    def indexed(self, index: Mapping[str, int]) -> "Embedding":
        """Take an `index` that is already built."""
        self.__dict__["index"] = index
        return self

    @cached_property
    def _other_spellings(self) -> Mapping[str, int]:
        """The first row of each word that is not spelled in its plainest form, by that form."""
        rows: dict[str, int] = {}
        for row, word in enumerate(self.words):
            if (plain := _plainest(word)) != word:
                rows.setdefault(plain, row)
        return rows

    @cached_property
    def unit(self) -> np.ndarray:
        """The vectors at length 1."""
        return unit_rows(self.vectors)

    @cached_property
    def lengths(self) -> np.ndarray:
        return row_lengths(self.vectors)

    @cached_property
    def has_data(self) -> np.ndarray:
        return self.lengths > 0

    @cached_property
    def tokeniser(self) -> TokeniserOptions:
        return TokeniserOptions.pick(self.provenance.get("tokeniser", {}))

    @cached_property
    def tagged(self) -> bool:
        """Whether its words end in their part of speech, like “walk_VERB”."""
        if "tokeniser" in self.provenance and self.tokeniser.unit == "lemma_pos":
            return True
        first = self.words[:200]
        return sum(bool(re.search(r"._[A-Z]+$", word)) for word in first) > 0.8 * len(first)

    @cached_property
    def _untagged(self) -> Mapping[str, int]:
        """The row of each word's most frequent part of speech."""
        rows: dict[str, int] = {}
        for row, word in enumerate(self.words):
            rows.setdefault(word.rpartition("_")[0] or word, row)
        return rows

    def find(self, word: str) -> int | None:
        """The row of a typed word: as spelled, as the corpus was normalised, or else in another letter case.

        Among tagged words, one without its tag stands for its most frequent part of speech.
        """
        if word in self.index:
            return self.index[word]
        word = word.strip().replace(" ", "_")
        spellings = (word, normalise(word, self.tokeniser), word.lower(), word.title(), word.upper())
        for rows in (self.index, self._untagged) if self.tagged else (self.index,):
            for spelling in spellings:
                if spelling in rows:
                    return rows[spelling]
        if "settings" in self.provenance:  # trained here, so the tokeniser has said which spellings agree
            return None
        plain = _plainest(word)
        return self.index.get(plain, self._other_spellings.get(plain))

    def row(self, word: str) -> int:
        """Like `find`, but an unknown word raises `UnknownWord`, which says why."""
        row = self.find(word)
        if row is not None:
            return row
        minimum = self.provenance.get("settings", {}).get("min_count", 1)
        count = self.corpus.counts.get(normalise(word, self.tokeniser), 0) if self.corpus else None
        if count and count < minimum:
            times = "once" if count == 1 else f"{count} times"
            cause, remedy = f"occurs {times}; the minimum count is {minimum}", "train again with a lower minimum"
            raise UnknownWord(f"“{word}” {cause}, so {remedy} to include it.", word)
        if count == 0:
            raise unknown_word(word, "does not occur in the texts", self.words)
        kept = f", whose words occur at least {minimum} times" if minimum > 1 else ""
        raise unknown_word(word, f"is not in this model{kept}", self.words)

    def direction(self, word: str) -> np.ndarray:
        """The word's vector at length 1."""
        vector = self[word]
        if not vector.any():
            raise UnknownWord(f"The model has no data on “{word}” (its vector is all zeros); try another word.", word)
        return unit_rows(vector[None])[0]

    def similarity(self, first: str, second: str) -> float:
        return float(self.direction(first) @ self.direction(second))

    def cosines(self, vector: np.ndarray) -> np.ndarray:
        """The cosine of every word with `vector`, without the second matrix that `unit` takes; 0 without data."""
        return self.vectors @ unit_rows(vector[None])[0] / np.where(self.has_data, self.lengths, 1)

    @cached_property
    def _coarse(self) -> CoarseRows:
        return CoarseRows(self.vectors)

    def _contenders(
        self, vector: np.ndarray, n: int, exclude: list[int], allowed: np.ndarray, weights: np.ndarray | None
    ) -> np.ndarray:
        """A few rows that include the `n` nearest. A model that is searched only once needs no coarse copy."""
        worth_a_copy = self.__dict__.get("_searched") and self.dim <= _NARROW and self.vectors.nbytes <= 2 * SPARE_COPY
        self.__dict__["_searched"] = True

        def within(scores: np.ndarray, margin: float) -> np.ndarray:
            if weights is not None:
                scores *= weights
            scores[exclude] = -np.inf
            return contenders(scores, n, allowed, margin)

        if worth_a_copy:
            scores, error = self._coarse.scores(vector)
            rows = within(scores, 2 * error)
            if len(rows) <= n + len(self) // 20:  # or else the vectors are too alike for it to tell apart
                return rows
        return within(self.cosines(vector), _ROUNDING)

    def nearest(
        self,
        vector: np.ndarray,
        n: int,
        exclude: Iterable[int] = (),
        allowed: np.ndarray | None = None,
        weights: np.ndarray | None = None,
    ) -> tuple[np.ndarray, np.ndarray]:
        """The rows with the highest cosine to `vector`, and those cosines. `allowed` has a flag for each word.

        With `weights`, one from 0 to 1 for each word, the order is that of cosine times weight.
        The few rows that a quick pass leaves are scored again in float64, so its rounding never shows.
        """
        allowed = self.has_data if allowed is None else self.has_data & allowed
        rows = self._contenders(vector, n, list(exclude), allowed, weights)
        cosines = np.empty(len(rows), np.float32)
        for start in range(0, len(rows), 10_000):
            cosines[start : start + 10_000] = exact_cosines(self.vectors[rows[start : start + 10_000]], vector)
        order = best(cosines if weights is None else cosines * weights[rows], n)
        return rows[order], cosines[order]

    def most_similar(self, positive: Terms = (), negative: Terms = (), topn: int = 10) -> list[tuple[str, float]]:
        """The words nearest to the sum of the positive unit vectors minus the negative ones, themselves left out.

        A vector may stand in place of a word, and counts at its own length.
        """
        terms = [(sign, term) for sign, given in ((1, positive), (-1, negative)) for term in _terms(given)]
        if not terms:
            raise UserError("There is nothing to compare with; give at least one word.")
        vectors = [sign * (self.direction(term) if isinstance(term, str) else term) for sign, term in terms]
        own = {row for _, term in terms if isinstance(term, str) and (row := self.find(term)) is not None}
        rows, cosines = self.nearest(np.array(vectors, np.float32).sum(axis=0), topn, own)
        return [(self.words[row], float(cosine)) for row, cosine in zip(rows, cosines, strict=True)]

    def replace(self, **changes: Any) -> "Embedding":
        """A copy with other fields. Subwords belong to the vectors, and go when those change."""
        if "vectors" in changes:
            changes.setdefault("subwords", None)
        model = dataclasses.replace(self, **changes)
        return model.indexed(self.index) if "index" in self.__dict__ and "words" not in changes else model

    def derive(self, name: str, vectors: np.ndarray, step: Mapping[str, Any]) -> "Embedding":
        """A model of the same words with other vectors; `step` records how they were made."""
        provenance = {**self.provenance, "derived": [*self.provenance.get("derived", []), dict(step)]}
        vectors = np.ascontiguousarray(vectors, np.float32)
        return Embedding(self.words, vectors, self.counts, provenance=provenance, name=name, corpus=self.corpus)

    def with_vectors(self, choice: str) -> "Embedding":
        """The same training, with another of `VECTOR_CHOICES` as its vectors."""
        if self.target is None or self.context is None:
            raise UserError("This model has only one set of vectors; train one here to choose among them.")
        vectors = combine(self.target, self.context, choice)
        name = f"{self.name} ({choice})"
        if "views" in self.provenance:  # no setting of a blend would train these
            return self.derive(name, vectors, {"step": f"taking the {choice} vectors of its wide CBOW alone"})
        if self.subwords:  # nor one of fastText, whose n-grams make target vectors only
            return self.derive(name, vectors, {"step": f"taking its {choice} vectors, without subwords"})
        provenance = {**self.provenance, "settings": {**self.provenance.get("settings", {}), "vectors": choice}}
        return self.replace(vectors=vectors, provenance=provenance, name=name)

    def save(self, path: str | Path) -> None:
        """The suffix picks the format: .wvx, .vec or .txt (word2vec text), .bin (word2vec binary), .tsv (Projector).

        The .bin of a model trained with `fasttext` is fastText's own.
        """
        from wvexplorer.vectors.formats.saving import save_vectors

        save_vectors(self, path)
