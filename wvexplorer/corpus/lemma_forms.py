"""The word forms that a corpus counts under each of its lemmas."""

from collections.abc import Mapping

import numpy as np

from wvexplorer.base.cache import cached
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.tokenise.lexicon import make_lexicon
from wvexplorer.corpus.tokenise.tokeniser import TokeniserOptions


def as_forms(corpus: Corpus) -> Corpus:
    """The same tokens, with every form a word of its own."""

    def make() -> Corpus:
        options = corpus.options.replace(unit="form", phrases=False, stop_words=False, stop_list=())
        return Corpus(corpus.store, make_lexicon(corpus.store, options, Progress()), corpus.extent, corpus.name)

    return cached(corpus, "forms", make)


def lemma_forms(corpus: Corpus) -> list[dict[str, int]]:
    """For each word of the corpus, its forms and their counts, commonest first. A joined phrase has none."""
    forms = as_forms(corpus)
    size = len(forms.type_ids)
    lemmas, counts = corpus.type_ids[:size].astype(np.int64), corpus.type_counts[:size]
    used = (lemmas >= 0) & (forms.type_ids >= 0) & (counts > 0)
    pairs, which = np.unique(lemmas[used] * size + forms.type_ids[used], return_inverse=True)
    totals = np.bincount(which, counts[used]).astype(np.int64)
    found: list[dict[str, int]] = [{} for _ in corpus.words]
    order = np.argsort(-totals, kind="stable")
    for pair, total in zip(pairs[order].tolist(), totals[order].tolist(), strict=True):
        found[pair // size][forms.words[pair % size]] = total
    return found


def bare_lemma(word: str, options: TokeniserOptions) -> str:
    """A word of a corpus, without any part of speech."""
    return (options.unit == "lemma_pos" and word.rpartition("_")[0]) or word


def with_forms_moved(corpus: Corpus, lemma: str, moves: Mapping[str, str], progress: Progress) -> Corpus:
    """`moves` gives the right lemma for forms of a wrong one. Where such a form has other lemmas too, these stay."""
    options = corpus.options
    for form, right in moves.items():
        if len(right.split()) != 1 or set(form + right) & set("=,;"):
            raise UserError(f"“{form}” cannot have the lemma “{right}”; give one word, without commas or semicolons.")
    wrong = bare_lemma(lemma, options)
    entries = []
    for form, right in moves.items():
        earlier = [key for key, value in options.corrected.items() if value == wrong and key.split("/")[0] == form]
        entries += [f"{key}={right}" for key in (*earlier, f"{form}/{wrong}")]
    return corpus.with_options(options.replace(lemma_corrections=(*options.lemma_corrections, *entries)), progress)
