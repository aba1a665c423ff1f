"""A corpus: some documents of a store, seen under one set of tokeniser options."""

import copy
import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from wvexplorer.base.errors import UserError, too_new
from wvexplorer.base.progress import Progress
from wvexplorer.base.wording import counted
from wvexplorer.corpus import filters, passes
from wvexplorer.corpus.document import Account, Document
from wvexplorer.corpus.extent import Extent
from wvexplorer.corpus.lazy import lazy
from wvexplorer.corpus.store import BREAK, CorpusAccount, Store, damaged_corpus
from wvexplorer.corpus.tokenise.detect_language import LOOK_AHEAD, detect_language
from wvexplorer.corpus.tokenise.languages import DETECT
from wvexplorer.corpus.tokenise.lexicon import END, Lexicon, idle_lists, make_lexicon
from wvexplorer.corpus.tokenise.tokeniser import REASONS, TokeniserOptions, normalise
from wvexplorer.corpus.values import Values
from wvexplorer.corpus.writing import building

VERSION = 2  # of a description with corrected metadata; one without is still written as version 1


def _fixed(array: np.ndarray) -> np.ndarray:
    array.flags.writeable = False
    return array


class Corpus:
    """Immutable and safe to share between threads. Whatever takes a pass over the tokens waits for its first use."""

    def __init__(self, store: Store, lexicon: Lexicon, extent: Extent, name: str) -> None:
        self.store, self.lexicon, self.extent, self.name = store, lexicon, extent, name

    @classmethod
    def of(cls, store: Store) -> "Corpus":
        """All of a store, as it was imported."""
        corpus = cls(store, Lexicon.stored(store), Extent.whole(store), store.manifest["name"])
        corpus._tally = passes.Tally(store.array("type_counts.npy"), store.array("document_lengths.npy"))
        return corpus

    def __repr__(self) -> str:
        return f"<Corpus “{self.name}”: {counted(self.n_documents, 'document')}, {counted(self.n_tokens, 'token')}>"

    # How it was made

    @property
    def options(self) -> TokeniserOptions:
        return self.lexicon.options

    @property
    def read_options(self) -> dict[str, Any]:
        return dict(self.store.manifest["read_options"])

    @lazy
    def hash(self) -> str:
        """Of the content, the options and the choice of documents, but not the name or corrected metadata."""
        digest = hashlib.sha256(json.dumps([self.store.manifest["content"], self.options.to_dict()]).encode())
        starts = self.store.addresses(self.extent.starts)
        digest.update(np.array([starts, starts + np.diff(self.extent.edges)], "<i8").tobytes())
        return digest.hexdigest()[:24]

    @lazy
    def account(self) -> CorpusAccount:
        """The files of the import, and in `dropped` the tokens that this view leaves out, by reason."""
        stored = self.store.manifest["account"]
        dropped = {why: int(self._tally.types[self.lexicon.mapping == code].sum()) for code, why in REASONS.items()}
        dropped["blanked out with @"] = self.store.manifest["gaps"] if self._is_whole else 0
        read, skipped = ([tuple(entry) for entry in stored[key]] for key in ("read", "skipped"))
        notes = [*stored["notes"], *idle_lists(self.store, self.options)]
        return CorpusAccount(read, skipped, notes, {why: n for why, n in dropped.items() if n})

    # Words

    @lazy
    def _tally(self) -> passes.Tally:
        return passes.tally(self.lexicon, self.extent, Progress())

    @property
    def type_counts(self) -> np.ndarray:
        """How often each type of token occurs, whatever it counts as."""
        return _fixed(self._tally.types)

    @lazy
    def _ranking(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The term and count of each word, and the word of each term (`DROPPED` where it does not occur)."""
        mapping = self.lexicon.mapping
        counts = np.zeros(mapping.max() + 1, np.int64)
        np.add.at(counts, mapping[mapping >= 0], self._tally.types[mapping >= 0])
        present = np.flatnonzero(counts)
        terms = present[np.argsort(-counts[present], kind="stable")]
        ids = np.full(len(counts), passes.DROPPED, np.int32)
        ids[terms] = np.arange(len(terms))
        return _fixed(terms), _fixed(counts[terms]), _fixed(ids)

    @property
    def terms(self) -> np.ndarray:
        """The place of each word in the lexicon's alphabetical order."""
        return self._ranking[0]

    @property
    def frequencies(self) -> np.ndarray:
        return self._ranking[1]

    @lazy
    def type_ids(self) -> np.ndarray:
        """The word that each type of token counts as: -1 for a sentence end, -2 if it is dropped."""
        mapping = self.lexicon.mapping
        ids = np.where(mapping == END, END, passes.DROPPED).astype(np.int32)
        ids[mapping >= 0] = self._ranking[2][mapping[mapping >= 0]]
        return _fixed(ids)

    def ids_below(self, n_words: int | None) -> np.ndarray:
        """`type_ids`, with all but the most frequent words dropped."""
        return self.type_ids if n_words is None else np.where(self.type_ids < n_words, self.type_ids, passes.DROPPED)

    @lazy
    def words(self) -> list[str]:
        """Most frequent first, then in the order of their characters."""
        return list(map(self.lexicon.spellings().__getitem__, self.terms.tolist()))

    @lazy
    def index(self) -> Mapping[str, int]:
        return {word: i for i, word in enumerate(self.words)}

    @property
    def counts(self) -> Mapping[str, int]:
        return _Counts(self)

    @lazy
    def document_frequencies(self) -> np.ndarray:
        if self.n_documents == 1:
            return _fixed(np.ones(len(self.terms), np.int64))
        return _fixed(passes.count_documents(self.lexicon.tokens, self.extent, self.type_ids, len(self.terms)))

    def frequencies_in(self, documents: np.ndarray) -> np.ndarray:
        """How often each word occurs in some of the documents."""
        types, kept = self.select(documents).type_counts, self.type_ids >= 0
        return np.bincount(self.type_ids[kept], types[kept], len(self.terms)).astype(np.int64)

    @lazy
    def tags(self) -> list[str | None] | None:
        """The most frequent part of speech of each word, if the source has any."""
        names, tags = np.unique(self.store.lines("tags.txt"), return_inverse=True)
        if not len(tags):
            return None
        ids = self.type_ids[: len(tags)].astype(np.int64)
        used = (ids >= 0) & (names != "")[tags]
        pairs, which = np.unique(ids[used] * len(names) + tags[used], return_inverse=True)
        best: list[str | None] = [None] * len(self.terms)
        labels = names.tolist()
        for pair in pairs[np.argsort(np.bincount(which, self._tally.types[: len(tags)][used]), kind="stable")].tolist():
            best[pair // len(names)] = labels[pair % len(names)]
        return best

    def exactly(self, word: str) -> int | None:
        """The id of a word that is spelled just so."""
        term = self.lexicon.term(word)
        return None if term is None or self._ranking[2][term] < 0 else int(self._ranking[2][term])

    def beginning(self, prefix: str) -> np.ndarray:
        """The ids of the words that start with some letters, most frequent first."""
        terms = self.lexicon.beginning(prefix)
        ids = self._ranking[2][terms.start : terms.stop]
        return np.sort(ids[ids >= 0])

    @lazy
    def _form_options(self) -> TokeniserOptions:
        return self.options.replace(unit="form")

    def find_all(self, word: str) -> list[int]:
        """The ids that a typed word may mean: several if it is a lemma that lacks its part of speech."""
        for options in (None, self._form_options, self.options):
            spelling = normalise(word, options) if options else word
            if (found := self.exactly(spelling)) is not None:
                return [found]
            if self.options.unit == "lemma_pos":
                tagged = self.beginning(spelling + "_").tolist()
                if tagged := [i for i in tagged if self.words[i].rpartition("_")[0] == spelling]:
                    return tagged
        return []

    def find(self, word: str) -> int | None:
        """The id of a typed word, normalised as the corpus was."""
        return next(iter(self.find_all(word)), None)

    # Documents

    @property
    def n_documents(self) -> int:
        return len(self.extent)

    @property
    def document_lengths(self) -> np.ndarray:
        return _fixed(self._tally.lengths)

    @lazy
    def n_tokens(self) -> int:
        return int(self._tally.lengths.sum())

    def document_name(self, i: int) -> str:
        name, part = self.store.documents["names"][self.extent.rows[i]], self.extent.parts[i]
        return f"{name} ({part})" if part else name

    @lazy
    def document_names(self) -> list[str]:
        if self.extent.parts.any():
            return list(map(self.document_name, range(self.n_documents)))
        return self.store.documents["names"].take(self.extent.rows)

    @lazy
    def metadata(self) -> Mapping[str, Values]:
        return {name: values.take(self.extent.rows) for name, values in self.store.documents["metadata"].items()}

    def byte_range(self, i: int) -> tuple[int, int]:
        """Where a document lies in the store's text."""
        first, last = self.store.byte_ranges(self.extent.rows[i], self.extent.starts[i], self.extent.ends[i])
        return int(first), int(last)

    def document_text(self, i: int) -> str:
        return self.store.read(*self.byte_range(i))

    def stream(self, n_words: int | None = None) -> np.ndarray:
        """The ids of the words in text order, less those from `n_words` on, with -1 after each sentence."""
        return self.document_stream(n_words)[0]

    def document_stream(self, n_words: int | None = None) -> tuple[np.ndarray, np.ndarray]:
        """The stream, and where in it each document starts and the last one ends."""
        most = self.frequencies[:n_words].sum() + self._tally.types[BREAK] + self.n_documents
        return passes.stream(self.lexicon.tokens, self.extent, self.ids_below(n_words), most)

    # Views

    def renamed(self, name: str) -> "Corpus":
        other = copy.copy(self)
        other.name = name
        return other

    def with_stored_metadata(self, columns: Mapping[str, Sequence[Any]] | None) -> "Corpus":
        """With these columns, which have a value for every document of the store. Nothing is counted again."""
        other = copy.copy(self)
        other.store = self.store.with_metadata(columns)
        vars(other).pop("metadata", None)
        return other

    def checked(self, document_indices: Sequence[int] | np.ndarray) -> np.ndarray:
        """A choice of documents, by index or by a flag for each, as an array of valid indices."""
        indices = np.asarray(document_indices)
        if indices.dtype == bool and len(indices) == self.n_documents:
            indices = np.flatnonzero(indices)
        if not len(indices):
            raise UserError("No document matches this choice; widen it.")
        if indices.dtype.kind not in "iu" or indices.min() < 0 or indices.max() >= self.n_documents:
            raise UserError(f"There is no such document; give whole numbers from 0 to {self.n_documents - 1:,}.")
        return indices

    def select(self, document_indices: Sequence[int] | np.ndarray, name: str | None = None) -> "Corpus":
        """These documents, in this order; one may come several times."""
        return Corpus(self.store, self.lexicon, self.extent.take(self.checked(document_indices)), name or self.name)

    def where(self, conditions: Mapping[str, Any], name: str | None = None) -> "Corpus":
        """The documents whose metadata matches, as in `{"party": ["Whig"], "year": (1840, 1849)}`."""
        return self.select(filters.matching(self.metadata, self.n_documents, conditions), name)

    def passages(self, tokens: int) -> "Corpus":
        """The documents cut into passages of about this many words, at sentence ends where possible."""
        if tokens < 1:
            raise UserError(f"A passage cannot have {tokens} words; give 1 or more.")
        extent = passes.cut(self.lexicon, self.extent, self.document_lengths, int(tokens))
        return Corpus(self.store, self.lexicon, extent, self.name)

    def resolved(self, options: TokeniserOptions) -> TokeniserOptions:
        """With the language of these texts, if the options leave it to be detected."""
        if options.language != DETECT:
            return options
        return options.replace(language=detect_language(self.store.read(0, LOOK_AHEAD)))

    def with_options(self, options: TokeniserOptions, progress: Progress | None = None) -> "Corpus":
        """The same documents under other options. Another way of splitting gives a new store."""
        options = self.resolved(options)
        if options == self.options:
            return self
        progress = progress or Progress()
        if options.splitting != self.options.splitting and not self.store.presplit[:-1].all():
            account = Account(**self.store.facts_of(self.extent.rows)["account"])
            origin = building.Origin(self.name, options, self.read_options, account)
            return Corpus.of(building.build(self._documents(progress), origin, progress))
        view = Corpus(self.store, make_lexicon(self.store, options, progress), self.extent, self.name)
        progress.stage("Counting the words", self.extent.edges[-1])
        view._tally = passes.tally(view.lexicon, view.extent, progress)
        if not view.n_tokens:
            raise building.no_words(self.name)
        return view

    def _documents(self, progress: Progress) -> Iterator[Document]:
        store, extent = self.store, self.extent
        kept_lines = self.options.tokeniser == "whitespace"
        line_breaks = self.read_options.get("line_breaks", "keep") if kept_lines else "keep"
        types = [store.lines(name) for name in ("forms.txt", "lemmas.txt", "tags.txt") if store.presplit.any()]
        for i, name in enumerate(progress.each(self.document_names, "Splitting the texts again")):
            metadata = {column: values[i] for column, values in self.metadata.items()}
            if store.presplit[extent.rows[i]]:
                yield Document(
                    name, (), building.stored_sentences(store, types, extent.starts[i], extent.ends[i]), metadata
                )
            else:
                text = building.stored_text(store, *self.byte_range(i))
                yield Document(name, building.rejoined(text, line_breaks), metadata=metadata)

    # Storage

    @property
    def _is_whole(self) -> bool:
        return np.array_equal(self.extent.rows, np.arange(len(self.store.presplit) - 1)) and not self.extent.parts.any()

    def save_store(self, folder: str | Path) -> None:
        """Copy the data that all views share. `describe` gives the rest."""
        self.store.save(folder)

    def describe(self) -> dict[str, Any]:
        """This view of its store, as JSON."""
        described = {"version": 1, "store": self.store.id, "name": self.name, "options": self.options.to_dict()}
        described = json.loads(json.dumps(described))
        if not self._is_whole:
            described["documents"] = self.extent.rows.tolist()
        if self.extent.parts.any():
            described["passages"] = [
                each.tolist() for each in (self.extent.starts, self.extent.ends, self.extent.parts)
            ]
        corrected = {} if self.store.corrected is None else {"version": VERSION, "metadata": self.store.corrected}
        return described | corrected

    @classmethod
    def open(
        cls, folder: str | Path, description: Mapping[str, Any] | None = None, progress: Progress | None = None
    ) -> "Corpus":
        """A stored corpus: as it was imported, or the view that `describe` gave."""
        store = Store.open(folder)
        try:
            return cls.of(store).view(description, progress) if description else cls.of(store)
        except (ValueError, KeyError, TypeError, IndexError, EOFError):
            raise damaged_corpus(store.folder, "its description cannot be read") from None

    def view(self, description: Mapping[str, Any], progress: Progress | None = None) -> "Corpus":
        """Another view of the same store, from what its `describe` gave."""
        if description["version"] > VERSION:
            raise too_new(self.name)
        if description["store"] != self.store.id:
            raise damaged_corpus(self.store.folder, "it holds other texts than expected")
        corpus = self.with_options(TokeniserOptions.pick(description["options"]), progress)
        corpus = corpus.with_stored_metadata(description.get("metadata"))
        if "documents" not in description and corpus._is_whole:
            return corpus.renamed(description["name"])
        extent = Extent.whole(self.store)
        extent = extent.take(np.array(description.get("documents", extent.rows), np.int64))
        if "passages" in description:
            extent = Extent(extent.rows, *np.array(description["passages"], np.int64))
        return Corpus(corpus.store, corpus.lexicon, extent, description["name"])


class _Counts(Mapping[str, int]):
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus

    def __getitem__(self, word: str) -> int:
        found = self._corpus.exactly(word) if isinstance(word, str) else None
        if found is None:
            raise KeyError(word)
        return int(self._corpus.frequencies[found])

    def __iter__(self) -> Iterator[str]:
        return iter(self._corpus.words)

    def __len__(self) -> int:
        return len(self._corpus.terms)
