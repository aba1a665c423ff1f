"""Which documents belong together, and so count as one piece of evidence: an author's, say, or a novel's chapters."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wvexplorer.base.cache import cached
from wvexplorer.base.compute.arrays import unique
from wvexplorer.base.io.table_files import column_key
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.filters import as_numbers, column_name
from wvexplorer.corpus.grammar.tags import TAGGER
from wvexplorer.corpus.values import label_key

NONE = "none"
Texts = Sequence[tuple[Corpus, np.ndarray]]  # each side's corpus and documents

_PEOPLE = "author|writer|poet|speaker|who|president|user|participant|informant|reviewer|aut(or|eur|ore)|sprecher|автор"
_WORKS = "partof|title|novel|book|work|play|text|document|roman|titel|titre|t[ií]tulo"
_PERSON, _WORK = (re.compile(f"({names})(id|name)?") for names in (_PEOPLE, _WORKS))
_POOLED = 0.9  # a column, unless of people, must leave at most this many units for each document
_NESTED, _NESTED_PERSON = 0.5, 0.1
_FEWEST, _FEWEST_KNOWN = 3, 2  # values for each side; fewer may as well be kinds of text, such as ratings


@dataclass(frozen=True)
class Together:
    columns: tuple[str, ...] = ()  # coarsest first; a side's units come from the first that parts it
    too_few: str = ""  # a column of people or works that has too few values to give the units
    within_people: bool = False  # the groups compared are people

    def generalises(self, column: str) -> bool:
        """Whether its values stand for their group, as authors do. A few works may be studied for their own sake."""
        return bool(column) and not self.within_people and not _WORK.fullmatch(column_key(column))


@dataclass(frozen=True)
class _Candidate:
    name: str
    person: bool
    known: bool  # by its name, as one of people or of works
    units: float  # for each side, on average


def choose_together(texts: Texts, split: str | None, asked: str) -> Together:
    """The column that was `asked` for; or else those whose values each keep to one side, with people before all others.

    `split` is the column whose groups are compared. Neither it nor a coarser one can give the units.
    """
    if asked.casefold() == NONE:
        return Together()
    names = {name: () for corpus, _ in texts for name in corpus.metadata}
    within_people = bool(_PERSON.fullmatch(column_key(split or "")))
    if asked:
        return Together((column_name(names, asked),), "", within_people)
    found = [each for name in names if name != TAGGER and (each := _candidate(texts, name, split))]
    found.sort(key=lambda each: (not each.person, each.units))
    enough = [each for each in found if each.units >= (_FEWEST_KNOWN if each.known else _FEWEST)]
    return Together(
        tuple(each.name for each in enough if each.units >= enough[0].units),
        next((each.name for each in found if each.known and each not in enough), ""),
        within_people,
    )


def units_of(corpus: Corpus, column: str = "") -> np.ndarray:
    """For each document, a number that it shares with those of the same value, and with passages of the same text."""

    def make() -> np.ndarray:
        codes, labels = _values(corpus, column)
        return np.where(codes >= 0, codes, len(labels) + np.unique(corpus.extent.rows, return_inverse=True)[1])

    return cached(corpus, ("units", column), make)


def _values(corpus: Corpus, name: str) -> tuple[np.ndarray, list[object]]:
    """The number of each document's value, or -1; and the values."""

    def make() -> tuple[np.ndarray, list[object]]:
        numbers: dict[object, int] = {None: -1}
        codes = [numbers.setdefault(value, len(numbers) - 1) for value in corpus.metadata[name].labels]
        return corpus.metadata[name].spread(codes, int), list(numbers)[1:]

    return cached(corpus, ("values", name), make) if name in corpus.metadata else (np.full(corpus.n_documents, -1), [])


def _candidate(texts: Texts, name: str, split: str | None) -> _Candidate | None:
    key, corpus = column_key(name), texts[0][0]
    person = bool(_PERSON.fullmatch(key))
    known = person or bool(_WORK.fullmatch(key))
    if not known:
        if not all(name in each.metadata for each, _ in texts):
            return None
        column = corpus.metadata[name]
        measured = not key.endswith("id") and as_numbers(column) is not None  # as years and ratings are
        if measured or len(column.distinct) > _POOLED * corpus.n_documents:
            return None
    sides, values = _by_text(texts, name)
    given = values >= 0
    pairs, sizes = np.unique(values[given] * len(texts) + sides[given], return_counts=True)
    units = len(pairs) + np.count_nonzero(~given)
    most = len(values) - 1 if person else _POOLED * len(values)
    if not given.any() or units > most or (split and _is_coarser(corpus, name, split)):
        return None
    if _nesting(pairs // len(texts), sizes, np.bincount(sides[given])) < (_NESTED_PERSON if person else _NESTED):
        return None
    lacking = np.count_nonzero(~given & np.isin(sides, sides[given]))  # on the sides where some have a value
    return _Candidate(name, person, known, (len(pairs) + (lacking if known else 0)) / len(texts))


def _by_text(texts: Texts, name: str) -> tuple[np.ndarray, np.ndarray]:
    """The side and the value of each whole text, numbered alike in all corpora."""
    corpora = list(dict.fromkeys(corpus for corpus, _ in texts))
    codes, numbers = {corpus: _values(corpus, name)[0] for corpus in corpora}, dict[str, int]()
    for corpus in corpora if len(corpora) > 1 else ():
        shared = [numbers.setdefault(label_key(label), len(numbers)) for label in _values(corpus, name)[1]]
        codes[corpus] = np.array([*shared, -1])[codes[corpus]]
    found = [codes[corpus][each[np.diff(corpus.extent.rows[each], prepend=-1) != 0]] for corpus, each in texts]
    return np.repeat(np.arange(len(texts)), [len(each) for each in found]), np.concatenate(found)


def _is_coarser(corpus: Corpus, name: str, split: str) -> bool:
    (values, labels), (groups, _) = _values(corpus, name), _values(corpus, split)
    both = (values >= 0) & (groups >= 0)
    return len(unique(groups[both] * len(labels) + values[both])) == len(unique(groups[both]))


def _nesting(values: np.ndarray, sizes: np.ndarray, totals: np.ndarray) -> float:
    """How often two texts of one value are on the same side: 1 if always, 0 if as often as any two texts are.

    `sizes` has the texts of each of the `values` on one side, and `totals` those of each side.
    """
    siblings = np.bincount(values, sizes)[values] - 1
    same = np.average((sizes - 1) / np.maximum(siblings, 1), weights=sizes * (siblings > 0))
    chance = np.square(totals / totals.sum()).sum()
    return 1 if chance == 1 else (same - chance) / (1 - chance)
