"""First-order associates, which occur near a word, beside second-order ones, which are used like it."""

from dataclasses import dataclass, replace
from itertools import chain, repeat

from wvexplorer.analysis.evidence import ranking_method
from wvexplorer.analysis.neighbours.nearest import NeighbourOptions, NeighbourResult, neighbours
from wvexplorer.analysis.procedure import procedure
from wvexplorer.analysis.texts.collocates import CollocateOptions, collocates
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Table
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.vectors.embedding import Embedding

_WINDOW = 5  # where the model does not say


@dataclass(frozen=True, eq=False, kw_only=True)
class AssociatesResult(NeighbourResult):
    similar: Table
    near: Table
    in_both: frozenset[str]
    query: str  # the word as the corpus spells it
    window: int


def trained_window(model: Embedding) -> int:
    return model.provenance.get("settings", {}).get("window") or _WINDOW


def spelling_in(corpus: Corpus, word: str) -> str | None:
    found = corpus.find(word)
    return None if found is None else corpus.words[found]


def other_texts(model: Embedding, corpus: Corpus) -> list[str]:
    """A note, unless the model learnt from this corpus."""
    trained_on = model.provenance.get("corpus")
    same = trained_on.get("hash") == corpus.hash if trained_on else model.corpus is corpus
    return [] if same else [f"The contexts come from “{corpus.name}”, on which this model was not trained."]


def padded(column: Column, length: int) -> Column:
    """With empty cells at its end, to stand beside a longer one."""
    return replace(column, values=list(chain(column.values, repeat(None, length - len(column.values)))))


@procedure("The words found near a word were ranked by logDice (Rychlý 2008).", ranking_method)
def associates(
    model: Embedding,
    corpus: Corpus,
    word: str,
    options: NeighbourOptions | None = None,
    *,
    progress: Progress | None = None,
) -> AssociatesResult:
    """The neighbours, and the collocates by logDice within the model's window. The filters apply to the neighbours."""
    options, window = options or NeighbourOptions(), trained_window(model)
    similar = neighbours(model, word, options, progress=progress)
    notes, words, scores, counts = [*similar.notes, *other_texts(model, corpus)], [], [], []
    if (query := spelling_in(corpus, similar.word)) is None:
        notes.append(f"“{similar.word}” does not occur in “{corpus.name}”, so no word occurs near it.")
    else:
        asked = CollocateOptions(match="exact", window=window, min_count=2, n=options.n)
        found = collocates(corpus, query, asked, progress=progress).table
        words, scores, counts = found["word"], found["log_dice"], found["count"]
    near = (
        Column("associate", words, "word", "Word"),
        Column("log_dice", scores, "number", "logDice", "How strongly the two go together.", digits=2, bar=True),
        Column("together", counts, "count", "Lines", "How often it is in the word's window."),
    )
    length, in_both = max(len(similar.table), len(words)), frozenset(words).intersection(similar.table["word"])
    return AssociatesResult(
        title=f"Associates of “{similar.word}”",
        table=Table(*(padded(column, length) for column in (*similar.table.columns, *near))),
        summary=f"{similar.summary} Beside them are the words that most typically occur within {window} of it; "
        f"the lists have {len(in_both):,} in common.",
        notes=tuple(notes),
        word=similar.word,
        graph=similar.graph,
        similar=similar.table,
        near=Table(*near),
        in_both=in_both,
        query=query or similar.word,
        window=window,
    )
