"""Suggest groups of spellings, such as “queene” and “queen”, for the tokeniser's `variants`."""

import numpy as np

from wvexplorer.analysis.procedure import procedure
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.base.wording import counted
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.tokenise.languages import has_lemmas

MOST_WORDS = 50_000
# No numbers, Arabic or Roman, nor marks for lost letters.
_SPELLING = r"(?!(?i:[ivx]+)$)[\p{Ll}\p{Lu}\p{Lo}][\p{Ll}\p{Lu}\p{Lo}\p{M}'-]{1,30}"


@procedure(
    "Variant spellings were suggested from pairs of words that differ in a letter or two, scored by the words just "
    "before and after them, by the other pairs that differ in the same way and, where the language has one, by "
    "simplemma's dictionary."
)
def suggest_variants(corpus: Corpus, *, progress: Progress | None = None) -> Result:
    """Spellings that may be one word, a variant and its standard on each row. Nothing is merged."""
    import regex

    from wvexplorer.analysis.spelling.evidence import links

    progress = progress or Progress()
    # Variants apply to forms, and stop words are the best of contexts.
    as_written = corpus.options.replace(unit="form", phrases=False, stop_words=False, stop_list=())
    forms = corpus.with_options(as_written, progress)
    words, counts, is_spelling = forms.words, forms.frequencies, regex.compile(_SPELLING).fullmatch
    nearer: dict[int, int] = {}  # each variant's best link, which may be a variant too
    scores: dict[int, float] = {}

    def way(word: int) -> list[int]:
        """From a word to its standard."""
        return [word, *way(nearer[word])] if word in nearer else [word]

    for link in links(forms, [i for i, word in enumerate(words[:MOST_WORDS]) if is_spelling(word)], progress):
        if link.variant not in nearer and link.variant not in way(link.standard):
            nearer[link.variant], scores[link.variant] = link.standard, link.score

    rows = np.array([(variant, way(variant)[-1]) for variant in nearer], np.int64).reshape(-1, 2)
    moved = np.bincount(rows[:, 1], counts[rows[:, 0]])
    variants, standards = rows[np.lexsort((rows[:, 0], rows[:, 1], -moved[rows[:, 1]]))].T
    weakest = [min(scores[word] for word in way(variant)[:-1]) for variant in variants.tolist()]
    notes = []
    if len(words) > MOST_WORDS:
        notes.append(f"Only the {MOST_WORDS:,} commonest of {len(words):,} spellings were compared.")
    if not has_lemmas(forms.options.language):
        notes.append("There is no dictionary for this language, so inflected forms may be taken for variants.")
    found = f"{counted(len(variants), 'spelling')} of {counted(len(set(standards)), 'word')}"
    return Result(
        title=f"Suggested variants in “{corpus.name}”",
        table=Table(
            Column("variant", [words[i] for i in variants], "word"),
            Column("standard", [words[i] for i in standards], "word", help="The spelling that it would count as."),
            Column("variant_count", counts[variants], "count", "Uses", "Of the variant."),
            Column("standard_count", counts[standards], "count", "Standard's uses"),
            Column("score", weakest, "number", help="From 0.5 to 1, by spelling and contexts.", digits=2),
        ),
        summary=f"{found}, with {counted(int(counts[variants].sum()), 'use')}. Some will be other words: check them."
        if len(variants)
        else "No spellings look like variants of each other.",
        notes=tuple(notes),
    )
