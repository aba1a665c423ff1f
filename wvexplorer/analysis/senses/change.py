"""How far some words differ between two sides, measured on each use in its context, and which sense came or went."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from wvexplorer.analysis.change.permutation_test import benjamini_hochberg
from wvexplorer.analysis.change.sizes import two_groups
from wvexplorer.analysis.compare.sides import Comparison, Side, SideOptions, comparison, together_method
from wvexplorer.analysis.procedure import procedure
from wvexplorer.analysis.senses.caching import cached_encoding
from wvexplorer.analysis.senses.clustering import find_senses
from wvexplorer.analysis.senses.encoders.encode import encode, fitting_encoder, language_notes
from wvexplorer.analysis.senses.encoders.interface import Encoded, LayerOptions, Use
from wvexplorer.analysis.senses.naming import sense_names, typical_uses
from wvexplorer.analysis.senses.typography import evenly_cased, is_prose, without_position
from wvexplorer.analysis.senses.uses import read_uses
from wvexplorer.analysis.texts.concordance import concordance
from wvexplorer.base.cache import NO_PROJECT, Arrays, Cache
from wvexplorer.base.errors import UnknownWord, UserError
from wvexplorer.base.options import option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.base.wording import counted, listed
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import GroupOptions

MOST_WORDS = 1000
METHOD = (
    "Each sampled use was given a vector by the encoder, standardised over all the ranked words. "
    "A word's score is the mean of the cosine distance between its mean vectors on the two sides and the mean cosine "
    "distance between its uses across them. "
    "The shift in the shares of its automatic senses was tested by permuting documents, and corrected "
    "for the false discovery rate (Benjamini and Hochberg 1995)."
)
_FEWEST = 5  # uses on each side
_SHUFFLES, _LEVEL = 4999, 0.05
_SHIFT = 0.15  # in its share of the uses, for a sense to have come or gone
_ALIKE = 1.5  # finer senses than usual: one that is cut in two does little harm here, but a hidden one is missed
_PRIOR = 3  # ranked words that the text round about counts as, in the common scale
_PLAIN_SHIFT = 0.4  # for a division that is otherwise too faint to count
_LINES = 5  # that name and show a sense


@dataclass(frozen=True)
class InContextOptions(LayerOptions):
    uses: int = option(
        40,
        "Uses",
        "How many uses of each word to read on each side.",
        phrase="at most {} uses a side",
        low=_FEWEST,
        high=1000,
        advanced=True,
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class ChangeInContext(Result):
    sides: tuple[str, str]
    compared: Comparison
    lines: Mapping[str, Table]  # by word: the uses that were read, with side and sense


@dataclass(frozen=True, eq=False)
class _Sample:
    uses: list[Use]
    second: np.ndarray  # whether each is of the second side
    documents: list[str]
    units: np.ndarray  # which uses are of one document
    counts: tuple[int, int]  # of all uses, by side


class _Row(NamedTuple):
    word: str
    score: float
    control: float
    p: float
    count_first: int
    count_second: int
    came: str
    came_line: str
    went: str
    went_line: str


@procedure(METHOD, together_method)
def change_in_context(
    corpus: Corpus,
    words: Sequence[str],
    groups: GroupOptions | None = None,
    sides: SideOptions | None = None,
    reference: Corpus | None = None,
    options: InContextOptions | None = None,
    *,
    cache: Cache = NO_PROJECT,
    progress: Progress | None = None,
) -> ChangeInContext:
    """Rank some words by how differently two sides use them. The sides are those that `change` compares."""
    groups, sides = groups or GroupOptions(), sides or SideOptions()
    pair = two_groups(corpus, groups) if reference is None and not sides.group else groups
    compared, seed = comparison(corpus, pair, sides, reference, progress), groups.seed
    return rank_in_context(compared, words, options or InContextOptions(), seed, cache, progress or Progress())


def rank_in_context(
    compared: Comparison, words: Sequence[str], options: InContextOptions, seed: int, cache: Cache, progress: Progress
) -> ChangeInContext:
    """Each word's vectors are cached as soon as they are made, so that stopping loses little."""
    words, (first, second) = list(dict.fromkeys(filter(None, map(str.strip, words)))), compared.labels
    options, corpus = options.replace(layers=options.layers or "upper"), compared.sides[0].corpus
    if not 0 < len(words) <= MOST_WORDS:
        raise UserError(f"An encoder ranks a list of words; give between 1 and {MOST_WORDS:,}.")
    if not options.encoder.strip():
        raise UserError(f"Reading words in context needs an encoder; choose one, such as {fitting_encoder(corpus)}.")
    samples, encoded = {}, {}
    progress.stage("Reading the uses of each word", len(words))
    for word in words:
        if sample := _sample(compared.sides, word, options, seed, progress.part()):
            samples[word], encoded[word] = sample, _encoded(sample.uses, options, cache, progress.part())
        progress.advance()
    if not samples:
        raise UserError(f"None of these words has {_FEWEST} uses in both “{first}” and “{second}”; choose other words.")
    (centre, spread), method = _common_scale(list(encoded.values())), next(iter(encoded.values())).description
    rows, lines = [], {}
    for word in progress.each(list(samples), "Finding the senses that came or went"):
        sample, vectors = samples[word], without_position(encoded[word].standardised, samples[word].uses)
        labels = _senses(vectors, sample, progress.part())
        before, after = _shares(labels, sample.second)
        names = [f"Sense {number + 1}" for number in range(len(before))]
        if np.abs(after - before).max() >= _SHIFT:
            names = sense_names(corpus, sample.uses, vectors, labels, _LINES, options, cache, progress.part())
        told = [f"{name} ({a:.0%} → {b:.0%})" for name, a, b in zip(names, before, after, strict=True)]
        came = _gained(after - before, told, sample.uses, vectors, np.where(sample.second, labels, -1))
        went = _gained(before - after, told, sample.uses, vectors, np.where(sample.second, -1, labels))
        scored = _scored(replace(encoded[word], centre=centre, spread=spread).standardised, labels, sample, seed)
        rows.append(_Row(word, *scored, *sample.counts, *came, *went))
        lines[word] = _lines(sample, labels, names, (first, second))
    table, lacking = (
        _table(sorted(rows, key=lambda row: -row.score), first, second),
        [w for w in words if w not in lines],
    )
    notes = [f"Left out, with under {_FEWEST} uses on a side: {listed(lacking, 12)}."] if lacking else []
    return ChangeInContext(
        title=f"Words in context: {compared.title}",
        table=table,
        summary=f"The senses of {sum(table['significant']):,} of {counted(len(rows), 'word')} shift significantly, in "
        f"up to {options.uses} uses a side, by {method}. A word with many senses scores high even without change: "
        "compare its score with the control.",
        notes=(*language_notes(corpus, options.encoder), *compared.notes, *notes),
        sides=(first, second),
        lines=lines,
        compared=compared,
    )


def _sample(
    sides: Sequence[Side], word: str, options: InContextOptions, seed: int, progress: Progress
) -> _Sample | None:
    """Drawn from each document in turn, so that no long text speaks for its side. None if a side has too few."""
    random, uses, names, units, counts = np.random.default_rng(seed), [], [], [], []
    for number, side in enumerate(sides):
        try:
            lines = concordance(side.corpus, word, documents=side.documents, progress=progress)
        except UnknownWord:
            return None
        if len(lines.hits) < _FEWEST:
            return None
        documents, drawn = side.units[lines.documents], random.random(len(lines.hits))
        order = np.lexsort((drawn, documents))
        turns = np.arange(len(order)) - np.searchsorted(documents[order], documents[order])
        rows = np.sort(order[np.argsort(turns + drawn[order])[: options.uses]])
        uses += read_uses(lines, rows, options, progress)
        names += [side.corpus.document_name(each) for each in lines.documents[rows]]
        units.append(2 * documents[rows].astype(int) + number)
        counts.append(len(lines.hits))
    joined = np.concatenate(units)
    return _Sample(uses, joined % 2 == 1, names, joined, (counts[0], counts[1]))


def _encoded(uses: Sequence[Use], options: LayerOptions, cache: Cache, progress: Progress) -> Encoded:
    def make() -> tuple[Arrays, str]:
        made = encode(evenly_cased(uses), None, options, options.layers, progress)
        return {"vectors": made.vectors, "centre": made.centre, "spread": made.spread}, made.description

    arrays, description = cached_encoding(["change", uses], options, make, cache, progress)
    return Encoded(arrays["vectors"], arrays["centre"], arrays["spread"], (), description)


def _common_scale(words: Sequence[Encoded]) -> tuple[np.ndarray, np.ndarray]:
    """Each dimension's mean and standard deviation over the words' uses, which takes out what they all share.

    A short list would take out its words' own meanings, so the text round about them counts too.
    """
    own = np.sum([(each.vectors.mean(axis=0), np.square(each.vectors).mean(axis=0)) for each in words], axis=0)
    around = np.mean([(each.centre, each.spread**2 + each.centre**2) for each in words], axis=0)
    mean, square = (own + _PRIOR * around) / (len(words) + _PRIOR)
    return mean, np.sqrt(np.maximum(square - mean**2, 1e-8))


def _senses(vectors: np.ndarray, sample: _Sample, progress: Progress) -> np.ndarray:
    """What looks like one sense is still cut in two if its halves, found without regard to the sides, follow them."""
    prose = is_prose(sample.uses)
    if (labels := find_senses(vectors, None, prose, progress, _ALIKE)).any():
        return labels
    halves = find_senses(vectors, 2, prose, progress)
    return halves if np.ptp(_shares(halves, sample.second), axis=0).max() >= _PLAIN_SHIFT else labels


def _shares(labels: np.ndarray, second: np.ndarray) -> np.ndarray:
    """(sides, senses)"""
    return np.array([np.bincount(labels[side], minlength=labels.max() + 1) / side.sum() for side in (~second, second)])


def _gained(
    gains: np.ndarray, senses: Sequence[str], uses: Sequence[Use], vectors: np.ndarray, labels: np.ndarray
) -> tuple[str, str]:
    """The sense that gains most, if it gains enough, and its most typical line among those with a label."""
    if gains[sense := int(gains.argmax())] < _SHIFT:
        return "", ""
    return senses[sense], typical_uses(uses, vectors, labels, 1)[sense][0].text


def _scored(vectors: np.ndarray, labels: np.ndarray, sample: _Sample, seed: int) -> tuple[float, float, float]:
    """The score, its mean when the documents are shuffled between the sides, and a p-value for the senses' shares.

    The score itself is not tested: style alone makes nearly every word's contexts differ between two periods.
    """
    _, firsts, unit = np.unique(sample.units, return_index=True, return_inverse=True)
    members = (unit == np.arange(len(firsts))[:, None]).astype(np.float32)
    sums, sizes, true = members @ vectors, members.sum(axis=1), sample.second[firsts]
    second = np.vstack([true, np.random.default_rng(seed).permuted(np.tile(true, (_SHUFFLES, 1)), axis=1)]) * 1.0
    products, first = (sums @ sums.T).astype(float), 1 - second
    across, own_first, own_second = (
        ((a @ products) * b).sum(axis=1) for a, b in ((first, second), (first, first), (second, second))
    )
    between_means = 1 - across / np.sqrt(own_first * own_second).clip(1e-9)
    between_uses = 1 - across / ((first @ sizes) * (second @ sizes))
    scores = (between_means + between_uses) / 2
    senses = members @ np.eye(labels.max() + 1)[labels]
    shifts = np.abs(first @ senses / (first @ sizes)[:, None] - second @ senses / (second @ sizes)[:, None]).sum(axis=1)
    return float(scores[0]), float(scores[1:].mean()), float((shifts >= shifts[0] - 1e-9).mean())


def _lines(sample: _Sample, labels: np.ndarray, names: Sequence[str], sides: tuple[str, str]) -> Table:
    order = np.lexsort((sample.second, labels))
    left, word, right = zip(*(sample.uses[row] for row in order), strict=True)
    return Table(
        Column("sense", [names[each] for each in labels[order]]),
        Column("side", [sides[each] for each in sample.second[order].tolist()]),
        Column("left", [text[-60:].strip() for text in left], align="right"),
        Column("word", word, align="centre"),
        Column("right", [text[:60].strip() for text in right]),
        Column("document", [sample.documents[row] for row in order]),
    )


def _table(rows: Sequence[_Row], first: str, second: str) -> Table:
    word, score, control, p, in_first, in_second, came, came_line, went, went_line = map(list, zip(*rows, strict=True))
    q = benjamini_hochberg(np.array(p))
    return Table(
        Column("word", word, "word"),
        Column("score", np.array(score), "number", digits=3),
        Column(
            "significant",
            q <= _LEVEL,
            "flag",
            help=f"Its senses' shares differ, at a false discovery rate of {_LEVEL:g}.",
        ),
        Column("control", np.array(control), "number", digits=3, help="The score when the documents are shuffled."),
        Column("came", came, label="Sense that came", help=f"Commoner in {second}."),
        Column("went", went, label="Sense that went", help=f"Commoner in {first}."),
        Column("p_value", np.array(p), "number", "p", digits=4),
        Column("q_value", q, "number", "q", "The p-value after Benjamini and Hochberg's correction.", 4),
        Column("count_first", np.array(in_first), "count", f"Uses, {first}"),
        Column("count_second", np.array(in_second), "count", f"Uses, {second}"),
        Column("came_line", came_line, label=f"Line of {second}"),
        Column("went_line", went_line, label=f"Line of {first}"),
    )
