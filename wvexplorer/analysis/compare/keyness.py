"""Keywords: the words or phrases that some texts use more than others do."""

from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.compare.key_items import KEY_METHOD, Counted, KeyOptions, key_items
from wvexplorer.analysis.compare.rates import TEST_METHOD
from wvexplorer.analysis.compare.sides import Comparison, SideOptions, comparison, idle_groups, together_method
from wvexplorer.analysis.compare.units import Units, passage_notes
from wvexplorer.analysis.parts_of_speech import tag_option, tagged_words
from wvexplorer.analysis.procedure import procedure
from wvexplorer.base.options import option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Advice, Column, Result, Table
from wvexplorer.base.wording import counted, listed
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import GroupOptions
from wvexplorer.corpus.tokenise.lexicon import END

KEYNESS_METHOD = (
    KEY_METHOD,
    TEST_METHOD,
    together_method,
    "Effect sizes are binary logarithms of the ratio of frequencies, and dispersion is DP (Gries 2008).",
)


@dataclass(frozen=True)
class KeynessOptions(KeyOptions):
    length: int = option(
        1,
        "Words in a phrase",
        "1 for keywords; 2 to 4 for key phrases, within sentences.",
        phrase={1: "", ...: "phrases of {} words"},
        low=1,
        high=4,
    )
    tag: str = tag_option()


@dataclass(frozen=True, eq=False, kw_only=True)
class Keywords(Result):
    labels: list[str]  # of the sides
    sides: np.ndarray  # for each row, the side whose keyword it is
    each: bool  # whether every side was studied in turn

    def side_by_side(self) -> Table:
        """A column of words for each side."""
        words, sizes = self.table["word"], np.bincount(self.sides, minlength=len(self.labels))
        return Table(
            *(
                Column(label, words[end - size : end] + [None] * (sizes.max() - size), "word", label)
                for label, size, end in zip(self.labels, sizes, np.cumsum(sizes), strict=True)
            )
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class Keyness(Keywords):
    compared: Comparison


@procedure(*KEYNESS_METHOD, idle=idle_groups)
def keyness(
    corpus: Corpus,
    groups: GroupOptions | None = None,
    sides: SideOptions | None = None,
    reference: Corpus | None = None,
    options: KeynessOptions | None = None,
    *,
    progress: Progress | None = None,
) -> Keyness:
    """The keywords of the group that is named or else of each group in turn, strongest first."""
    options, progress = options or KeynessOptions(), progress or Progress()
    compared = comparison(corpus, groups, sides, reference, progress)
    units = [Units.of(side) for side in compared.sides]
    counts, items = _count(corpus, units, options, progress)
    eligible = [tagged_words(corpus, options.tag)[items].any(axis=1)] * len(units)

    def spell(item: int) -> str:
        return " ".join(corpus.words[word] for word in items[item].tolist())

    studied = 1 if reference is not None or (sides and sides.group) else len(units)
    found = key_items(counts, studied, spell, options, progress, eligible)
    kind = "keyword" if options.length == 1 else "key phrase"
    notes = [*compared.notes, *passage_notes(units), *found.notes]
    if not len(found.table):
        notes.insert(
            0, "Nothing differs by more than chance would explain; under More options, list all that is more frequent."
        )
    elif lacking := [compared.labels[i] for i in np.setdiff1d(np.arange(studied), found.sides)]:
        notes.insert(0, f"The evidence is too little for any {kind} of {listed(lacking, 5)}.")
    if any(side.unit for side in compared.sides) and len(set(found.sides.tolist())) < studied:
        notes.insert(1, Advice("To describe just these texts, whoever wrote them, choose “Evidence by document”."))
    sizes = " against ".join(
        f"{counted(side.n_tokens, 'word')} in {counted(len(side.documents), 'document')}" for side in compared.sides[:2]
    )
    rows = counted(len(found.table), kind if options.show == "key" else "candidate")
    return Keyness(
        title=f"{kind.capitalize()}s {f'of {compared.title}' if studied == 1 else f'by {compared.by}'}",
        table=found.table,
        summary=f"{rows}, from {sizes}." if studied == 1 else f"{rows}, of each group against the rest.",
        notes=tuple(notes),
        labels=compared.labels,
        compared=compared,
        sides=found.sides,
        each=studied > 1,
    )


def _count(
    corpus: Corpus, units: list[Units], options: KeynessOptions, progress: Progress
) -> tuple[list[Counted], np.ndarray]:
    """Each side's counts of the words of `corpus`, or of their phrases; and the words of each."""
    from wvexplorer.corpus.counts.matrices import term_document

    def type_ids(other: Corpus) -> np.ndarray:
        """A word that `corpus` lacks is neither counted nor passed over, so it reads as a sentence's end."""
        if other is corpus:
            return corpus.type_ids
        own = np.array([corpus.index.get(word, END) for word in other.words], np.int32)
        return np.where(other.type_ids < 0, other.type_ids, own[other.type_ids.clip(0)])

    streams, starts = zip(
        *(each.stream(type_ids(each.side.corpus)) for each in progress.each(units, "Reading")), strict=True
    )
    items = np.arange(len(corpus.terms))[:, None]
    if options.length > 1:
        from wvexplorer.analysis.compare.phrases import number_phrases

        numbered, items = number_phrases(np.concatenate(streams), options.length, options.min_count, progress)
        streams = tuple(np.split(numbered, np.cumsum([len(stream) for stream in streams[:-1]])))
    counts = [
        each.counted(term_document(stream, edges, len(items), progress), each.lengths)
        for each, stream, edges in zip(units, streams, starts, strict=True)
    ]
    return counts, items
